//! From an empty data folder to the end of a first match.

//! Cards, the people at this machine, and browsing that changes nothing.

//! What is drawn over a match can be read, and hides nothing that a player needs.

use serde::{Deserialize, Serialize};

/// The public half of a person's signing key, which stays when their name changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PersonKey(#[serde(with = "hex")] pub [u8; 32]);

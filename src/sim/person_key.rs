use serde::{Deserialize, Serialize};

/// The public half of a person's signing key, which stays when their name changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PersonKey(#[serde(with = "hex")] pub(crate) [u8; 32]);

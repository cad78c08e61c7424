//! The right to publish a broadcast, and the name under which anybody may watch it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BroadcastKey(pub u128);

/// A hash of the key. So a server that has restarted needs no memory of who may publish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BroadcastId([u8; 12]);

impl BroadcastKey {
    pub fn id(self) -> BroadcastId {
        let hash = Sha256::new_with_prefix("tandem broadcast").chain_update(self.0.to_le_bytes());
        BroadcastId(hash.finalize().as_chunks().0[0])
    }
}

impl fmt::Display for BroadcastId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl FromStr for BroadcastId {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self)
    }
}

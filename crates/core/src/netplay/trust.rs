//! Who may learn this machine's address. The room decides, and the network keeps to it.

use serde::{Deserialize, Serialize};

/// The same at both ends of one link, and at no other, unless somebody sits between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Binding(pub [u8; 32]);

/// Known to a room's members alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass(pub u128);

/// A person's own choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Privacy {
    #[default]
    HideFromStrangers,
    Hide,
    Direct,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trust {
    /// The links of those who have been let in and may have our address.
    pub friends: Vec<Binding>,
    /// Of those who have been let in and may not.
    pub strangers: Vec<Binding>,
    pub unmet: Unmet,
    pub pass: Option<Pass>,
}

/// With no relay, a peer needs our address even to say who it is. These may have it for that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unmet {
    #[default]
    Nobody,
    WithPass,
    /// The code alone lets people in.
    Anybody,
}

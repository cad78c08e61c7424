//! A simulated internet, and whole meshes on it.

mod carriers;
mod internet;
mod meeting;
mod peers;
mod pins;
mod pools;
mod recovery;
mod relays;
mod testimony;

pub(crate) use internet::{Internet, Node, Way, Weather};

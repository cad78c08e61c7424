//! A simulated internet, and whole meshes on it.

mod internet;
mod meeting;
mod peers;
mod recovery;
mod testimony;

pub(crate) use internet::{Internet, Node, Way, Weather};

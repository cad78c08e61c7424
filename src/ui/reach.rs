//! How the screens get on a network. Their tests put a simulated one here.

use crate::client::meet::{self, Meeting};
use crate::transport::{Nearby, Network, NetworkError};

pub(crate) trait Reach {
    fn host(&self, meeting: &Meeting, title: &str) -> Result<Box<dyn Network>, NetworkError>;

    fn join(&self, meeting: &Meeting, room: &str) -> Result<Box<dyn Network>, NetworkError>;

    fn nearby(&self) -> Option<Nearby>;
}

pub(super) struct RealNetwork;

impl Reach for RealNetwork {
    fn host(&self, meeting: &Meeting, title: &str) -> Result<Box<dyn Network>, NetworkError> {
        meet::host(meeting, title)
    }

    fn join(&self, meeting: &Meeting, room: &str) -> Result<Box<dyn Network>, NetworkError> {
        meet::join(meeting, room)
    }

    fn nearby(&self) -> Option<Nearby> {
        Some(Nearby::start())
    }
}

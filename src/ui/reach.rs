//! How the screens get on a network. Their tests put a simulated one here.

use std::sync::Arc;

use crate::client::meet::{self, Meeting};
use crate::transport::{Nearby, Network, NetworkError, Web, system_web};

pub(crate) trait Reach {
    fn host(&self, meeting: &Meeting, title: &str) -> Result<Box<dyn Network>, NetworkError>;

    fn join(&self, meeting: &Meeting, room: &str) -> Result<Box<dyn Network>, NetworkError>;

    fn nearby(&self) -> Option<Nearby>;

    fn web(&self) -> Arc<dyn Web>;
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

    fn web(&self) -> Arc<dyn Web> {
        system_web()
    }
}

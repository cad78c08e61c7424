//! Asks, on a connection of its own, which server of a pool a newcomer to the room would reach.
//!
//! A proxy leaves open connections where they are when a server returns. Members who each move to
//! where newcomers go end up together.

use std::sync::Arc;
use std::time::Duration;

use url::Url;
use web_time::Instant;

use crate::transport::platform::{Payload, Platform, Socket, SocketEvent};
use crate::transport::wire::{Extension, Instance};

const ANSWER_WAIT: Duration = Duration::from_secs(5);

/// How much hangs on our being at the right server.
#[derive(Clone, Copy)]
pub(super) enum Urgency {
    /// Somebody is missing, or has left our server.
    Searching,
    /// Newcomers look for us.
    Hosting,
    Following,
}

impl Urgency {
    fn interval(self) -> Duration {
        Duration::from_secs(match self {
            Self::Searching => 2,
            Self::Hosting => 10,
            Self::Following => 60,
        })
    }
}

pub(super) struct Scout {
    platform: Arc<dyn Platform>,
    socket: Option<Box<dyn Socket>>,
    set_out: Instant,
    is_alerted: bool,
}

impl Scout {
    pub(super) fn new(platform: Arc<dyn Platform>) -> Self {
        Self { set_out: platform.now(), platform, socket: None, is_alerted: false }
    }

    /// Our own connection is new, and so has just shown where newcomers go.
    pub(super) fn start_over(&mut self, now: Instant) {
        (self.socket, self.set_out, self.is_alerted) = (None, now, false);
    }

    /// Somebody has left our server, perhaps for another.
    pub(super) fn alert(&mut self) {
        self.is_alerted = true;
    }

    /// The server that answered, once one has.
    pub(super) fn poll(
        &mut self,
        now: Instant,
        urgency: Urgency,
        url: impl FnOnce() -> Url,
    ) -> Option<Instance> {
        self.socket.take_if(|_| now >= self.set_out + ANSWER_WAIT);
        let urgency = if self.is_alerted { Urgency::Searching } else { urgency };
        if self.socket.is_none() && now >= self.set_out + urgency.interval() {
            self.start_over(now);
            self.socket = Some(self.platform.open_socket(&url(), None));
        }
        let event = self.socket.as_mut()?.poll()?;
        self.socket.take_if(|_| !matches!(event, SocketEvent::Opened));
        let SocketEvent::Message(Payload::Text(text)) = event else { return None };
        match serde_json::from_str(&text).ok()? {
            Extension::Instance(instance) => Some(instance),
            _ => None,
        }
    }
}

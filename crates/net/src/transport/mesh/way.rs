//! What carries a link where WebRTC does not, and what people are told of that.

use tandem_core::netplay::PeerId;
use web_time::Instant;

use crate::transport::call::PATIENCE;
use crate::transport::carry::Hop;
use crate::transport::{Progress, Route};

/// Best first. When it changes, packets may be lost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Server,
    Carrier(Carrier),
    /// Which relay, and which login there.
    Fallback((usize, u32)),
}

/// Our link to a third peer, and its link to this one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Carrier {
    pub(super) first: Hop,
    pub(super) second: Hop,
}

/// How a packet has reached us, or is to leave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// As a signal, which is slow and may be rationed.
    Place,
    Server,
    Carrier(PeerId),
    Fallback,
}

impl Way {
    pub(super) fn source(self) -> Source {
        match self {
            Self::Server => Source::Server,
            Self::Carrier(carrier) => Source::Carrier(carrier.first.0),
            Self::Fallback(_) => Source::Fallback,
        }
    }
}

/// Follows a link's route, and says so when it is not what people would expect.
pub(super) struct RouteWatch {
    /// `None` until the link has opened.
    pub(super) route: Option<Route>,
    /// When to say that play is staying on the relay, unless that has been said or is untrue.
    explain_at: Option<Instant>,
}

fn is_roundabout(route: &Route) -> bool {
    matches!(route, Route::Peer | Route::Relay)
}

impl RouteWatch {
    pub(super) fn new(now: Instant) -> Self {
        Self { route: None, explain_at: Some(now + PATIENCE) }
    }

    pub(super) fn on_rtc(&mut self, route: Option<Route>) -> Option<Progress> {
        let before = self.route;
        self.route = route.or(before.filter(|it| !is_roundabout(it))).or(Some(Route::Direct));
        let was_explained = self.explain_at.take().is_none();
        (was_explained && before.as_ref().is_some_and(is_roundabout)).then_some(Progress::LeftRelay)
    }

    pub(super) fn on_relay(
        &mut self,
        now: Instant,
        way: Option<Way>,
        lacks_webrtc: bool,
    ) -> Option<Progress> {
        let route = match way {
            Some(Way::Carrier(_)) => Route::Peer,
            Some(_) => Route::Relay,
            None => self.route.filter(is_roundabout).unwrap_or(Route::Relay),
        };
        let has_moved = self.route.replace(route) != Some(route) && self.explain_at.is_none();
        if !has_moved {
            self.explain_at.take_if(|at| lacks_webrtc || now >= *at)?;
        }
        Some(match route {
            Route::Peer => Progress::ThroughPeer,
            _ if has_moved => Progress::MovedToRelay,
            _ if lacks_webrtc => Progress::RelayWithoutWebRtc,
            _ => Progress::RelayWithoutPath,
        })
    }
}

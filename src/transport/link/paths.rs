//! Chooses between WebRTC and the relay.

use std::time::Duration;

use web_time::Instant;

/// In play, datagrams come far more often than this, so probes cost nothing.
const PROBE_AFTER: Duration = Duration::from_millis(500);
const PROBE_EVERY: Duration = Duration::from_millis(150);
const QUIET_AFTER: Duration = Duration::from_millis(1200);
/// One stray echo should not move a match back.
const ECHOES_TO_TRUST: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::transport) enum Path {
    Rtc,
    /// A server or, failing that, another peer.
    Relay,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RtcState {
    /// Not connected, or the peer's hello has yet to come. An unreliable packet that arrives
    /// before the far end has opened its channel turns that channel reliable for good.
    Closed,
    Trusted,
    Quiet {
        echoes: u8,
    },
}

pub(super) struct Paths {
    pub(super) relay_up: bool,
    relay_greeted: bool,
    rtc: RtcState,
    rtc_heard: Instant,
    probed: Instant,
    complained: Instant,
}

impl Paths {
    pub(super) fn new(now: Instant, relay_up: bool) -> Self {
        Self {
            relay_up,
            relay_greeted: false,
            rtc: RtcState::Closed,
            rtc_heard: now,
            probed: now,
            complained: now,
        }
    }

    pub(super) fn best(&self) -> Option<Path> {
        match self.rtc {
            RtcState::Trusted => Some(Path::Rtc),
            _ if self.relay_up => Some(Path::Relay),
            RtcState::Quiet { .. } => Some(Path::Rtc),
            RtcState::Closed => None,
        }
    }

    pub(super) fn is_open(&self, path: Path) -> bool {
        match path {
            Path::Rtc => self.rtc != RtcState::Closed,
            Path::Relay => self.relay_up,
        }
    }

    pub(super) fn greeted(&mut self, path: Path) {
        match path {
            Path::Rtc => self.rtc = RtcState::Trusted,
            Path::Relay => self.relay_greeted = true,
        }
    }

    /// What comes on a path ahead of the peer's hello may be from an earlier link.
    pub(super) fn is_greeted(&self, path: Path) -> bool {
        match path {
            Path::Rtc => self.rtc != RtcState::Closed,
            Path::Relay => self.relay_greeted,
        }
    }

    pub(super) fn rtc_ended(&mut self) {
        self.rtc = RtcState::Closed;
    }

    pub(super) fn rtc_heard(&mut self, now: Instant) {
        self.rtc_heard = now;
    }

    pub(super) fn rtc_last_heard(&self) -> Instant {
        self.rtc_heard
    }

    pub(super) fn rtc_echoed(&mut self) {
        if let RtcState::Quiet { echoes } = &mut self.rtc {
            *echoes += 1;
            if *echoes == ECHOES_TO_TRUST {
                self.rtc = RtcState::Trusted;
            }
        }
    }

    pub(super) fn distrust_rtc(&mut self) {
        if self.rtc != RtcState::Closed {
            self.rtc = RtcState::Quiet { echoes: 0 };
        }
    }

    /// Whether to tell the peer that WebRTC is silent. It comes again while that lasts, since the
    /// peer may still hear us and so come to trust the path.
    pub(super) fn take_complaint(&mut self, now: Instant) -> bool {
        let since = self.rtc_heard.max(self.complained);
        let due = self.relay_up && self.rtc != RtcState::Closed && now >= since + QUIET_AFTER;
        if due {
            self.complained = now;
            self.distrust_rtc();
        }
        due
    }

    /// With no relay to move to, silence changes nothing, so only `in_doubt` asks for probes.
    pub(super) fn take_probe(&mut self, now: Instant, in_doubt: bool) -> bool {
        let wanted = match self.rtc {
            RtcState::Closed => false,
            RtcState::Trusted => in_doubt || (self.relay_up && now >= self.rtc_heard + PROBE_AFTER),
            RtcState::Quiet { .. } => true,
        };
        let due = wanted && now >= self.probed + PROBE_EVERY;
        if due {
            self.probed = now;
        }
        due
    }
}

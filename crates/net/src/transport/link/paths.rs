//! Chooses between WebRTC and the relay.

use std::time::Duration;

use tandem_core::room::IDLE_PING_INTERVAL;
use web_time::Instant;

/// In play, datagrams come far more often than this, so probes cost nothing.
const PROBE_AFTER: Duration = Duration::from_millis(500);
const PROBE_EVERY: Duration = Duration::from_millis(150);
const QUIET_AFTER: Duration = Duration::from_millis(1200);
/// A link whose datagrams are this far apart is idle, as between a hub's deputies. A late tick shortens a gap.
const IDLE_GAP: Duration = IDLE_PING_INTERVAL.saturating_sub(Duration::from_millis(100));
/// One stray echo should not move a match back.
const ECHOES_TO_TRUST: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::transport) enum Path {
    Rtc,
    /// A server, another peer or a fallback relay.
    Relay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::transport) enum Relay {
    None,
    /// There is none now, but one would be looked for.
    Standby,
    Up,
    /// It is up, and takes few bytes.
    Narrow,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RtcState {
    /// Not connected, or nothing has come on it yet. An unreliable packet that arrives
    /// before the far end has opened its channel turns that channel reliable for good.
    Closed,
    Trusted,
    Quiet {
        echoes: u8,
    },
}

pub(super) struct Paths {
    pub(super) relay: Relay,
    rtc: RtcState,
    rtc_heard: Instant,
    datagram_sent: Option<Instant>,
    is_idle: bool,
    probed: Instant,
    complained: Instant,
}

impl Paths {
    pub(super) fn new(now: Instant) -> Self {
        Self {
            relay: Relay::None,
            rtc: RtcState::Closed,
            rtc_heard: now,
            datagram_sent: None,
            is_idle: false,
            probed: now,
            complained: now,
        }
    }

    pub(super) fn best(&self) -> Option<Path> {
        match self.rtc {
            RtcState::Trusted => Some(Path::Rtc),
            _ if self.is_open(Path::Relay) => Some(Path::Relay),
            RtcState::Quiet { .. } => Some(Path::Rtc),
            RtcState::Closed => None,
        }
    }

    pub(super) fn is_open(&self, path: Path) -> bool {
        match path {
            Path::Rtc => self.rtc != RtcState::Closed,
            Path::Relay => matches!(self.relay, Relay::Up | Relay::Narrow),
        }
    }

    pub(super) fn trusts_rtc(&self) -> bool {
        self.rtc == RtcState::Trusted
    }

    pub(super) fn rtc_ended(&mut self) {
        self.rtc = RtcState::Closed;
    }

    pub(super) fn rtc_heard(&mut self, now: Instant) {
        self.rtc_heard = now;
        if self.rtc == RtcState::Closed {
            self.rtc = RtcState::Trusted;
        }
    }

    /// From now on WebRTC counts as silent since `time`, or longer.
    pub(super) fn backdate_rtc(&mut self, time: Instant) {
        (self.rtc_heard, self.is_idle) = (self.rtc_heard.min(time), false);
    }

    pub(super) fn rtc_last_heard(&self) -> Instant {
        self.rtc_heard
    }

    /// When a silence after `heard` begins to count. On an idle link, probes would cost more than the datagrams.
    pub(super) fn silent_from(&self, heard: Instant) -> Instant {
        heard + if self.is_idle { IDLE_GAP } else { Duration::ZERO }
    }

    pub(super) fn rtc_silent_from(&self) -> Instant {
        self.silent_from(self.rtc_heard)
    }

    pub(super) fn note_datagram(&mut self, now: Instant) {
        self.is_idle = self.datagram_sent.replace(now).is_some_and(|last| now >= last + IDLE_GAP);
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
        let since = self.rtc_silent_from().max(self.complained);
        let due =
            self.relay != Relay::None && self.rtc != RtcState::Closed && now >= since + QUIET_AFTER;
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
            RtcState::Trusted => {
                in_doubt
                    || (self.relay != Relay::None && now >= self.rtc_silent_from() + PROBE_AFTER)
            }
            RtcState::Quiet { .. } => true,
        };
        let due = wanted && now >= self.probed + PROBE_EVERY;
        if due {
            self.probed = now;
        }
        due
    }
}

//! A WebSocket that connects again when it closes or stops answering.
//!
//! Ordinarily it dials ever more rarely. While it is watched, or just after a change of address, it
//! dials about every second without waiting for earlier dials, and the first to open wins.

use std::sync::Arc;
use std::time::Duration;

use url::Url;
use web_time::Instant;

use super::platform::{Payload, Platform, Socket, SocketEvent};

const FIRST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(16);
/// Out of step with TCP's own retries, which come on whole seconds.
const HURRIED_WAIT: Duration = Duration::from_millis(800);
const PERSISTENT_WAIT: Duration = Duration::from_secs(2);
const HURRY_FOR: Duration = Duration::from_secs(10);
const MAX_DIALS: usize = 10;
/// A connection that lasted this long was a good one.
const STEADY: Duration = Duration::from_secs(10);
/// A flood must not hold up a tick.
const EVENTS_PER_POLL: usize = 1024;

/// How much silence draws a probe, and how much more casts doubt on the connection.
struct Vigil {
    probe_after: Duration,
    answer_within: Duration,
}

const WATCHED: Vigil =
    Vigil { probe_after: Duration::from_secs(1), answer_within: Duration::from_millis(1500) };
const RELAXED: Vigil =
    Vigil { probe_after: Duration::from_secs(25), answer_within: Duration::from_secs(10) };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    Sound,
    /// It has just come under watch, after a silence.
    Unchecked,
    /// A probe went unanswered, or this machine has moved. Only a probe's answer counts now: what else
    /// arrives may be old, and after an outage TCP can resume one way long before the other.
    Doubted,
}

struct Connection {
    socket: Box<dyn Socket>,
    opened: Instant,
    /// Other dials were under way when it opened.
    had_rivals: bool,
    /// It is to give way to a dial, however well it works.
    is_misplaced: bool,
    heard: Instant,
    probed: Option<Instant>,
    trust: Trust,
}

impl Connection {
    fn is_doubted(&self) -> bool {
        self.trust == Trust::Doubted
    }
}

pub(super) struct Redial {
    platform: Arc<dyn Platform>,
    subprotocol: Option<&'static str>,
    connection: Option<Connection>,
    dials: Vec<Box<dyn Socket>>,
    dialled: Instant,
    dial_at: Instant,
    wait: Duration,
    longest_wait: Duration,
    /// The time between dials that overlap.
    spacing: Duration,
    is_watched: bool,
    hurry_until: Instant,
    has_come_back: bool,
}

impl Redial {
    pub(super) fn new(platform: Arc<dyn Platform>) -> Self {
        let now = platform.now();
        Self {
            platform,
            subprotocol: None,
            connection: None,
            dials: Vec::new(),
            dialled: now,
            dial_at: now,
            wait: FIRST_WAIT,
            longest_wait: LONGEST_WAIT,
            spacing: HURRIED_WAIT,
            is_watched: false,
            hurry_until: now,
            has_come_back: false,
        }
    }

    pub(super) fn speaking(platform: Arc<dyn Platform>, subprotocol: &'static str) -> Self {
        Self { subprotocol: Some(subprotocol), ..Self::new(platform) }
    }

    /// Somebody waits for what only a later dial can find.
    pub(super) fn keep_trying(&mut self) {
        self.longest_wait = PERSISTENT_WAIT;
    }

    pub(super) fn watch(&mut self, closely: bool) {
        if let Some(connection) = self.connection.as_mut().filter(|_| closely && !self.is_watched)
            && connection.trust == Trust::Sound
            && self.platform.now() >= connection.heard + WATCHED.probe_after
        {
            connection.trust = Trust::Unchecked;
        }
        self.is_watched = closely;
    }

    pub(super) fn moved(&mut self, now: Instant) {
        if let Some(connection) = &mut self.connection {
            (connection.trust, connection.probed) = (Trust::Doubted, None);
        }
        self.dials.clear();
        self.hurry(now);
        self.dial_at_once(now);
    }

    pub(super) fn hurry(&mut self, now: Instant) {
        self.hurry_until = now + HURRY_FOR;
    }

    /// Dials once, and keeps the connection until that dial has opened.
    pub(super) fn replace(&mut self, now: Instant, url: &Url) {
        if let Some(connection) = &mut self.connection {
            (connection.is_misplaced, self.dialled) = (true, now);
            if self.dials.is_empty() {
                self.dials.push(self.platform.open_socket(url, self.subprotocol));
            }
        }
    }

    pub(super) fn dial_at_once(&mut self, now: Instant) {
        (self.dial_at, self.wait) = (now, FIRST_WAIT);
    }

    pub(super) fn is_alive(&self) -> bool {
        self.connection.as_ref().is_some_and(|connection| connection.trust == Trust::Sound)
    }

    /// Whether a connection has opened, or come out of doubt, since this was last asked.
    pub(super) fn take_comeback(&mut self) -> bool {
        std::mem::take(&mut self.has_come_back)
    }

    /// Whether the owner should now send something that the far end answers.
    pub(super) fn take_probe(&mut self, now: Instant) -> bool {
        let probe_after = self.vigil().probe_after;
        let Some(connection) = self.connection.as_mut().filter(|it| it.probed.is_none()) else {
            return false;
        };
        let due = connection.trust != Trust::Sound || now >= connection.heard + probe_after;
        connection.probed = due.then_some(now);
        due
    }

    pub(super) fn probe_answered(&mut self) {
        if let Some(connection) = &mut self.connection {
            self.has_come_back |= connection.is_doubted();
            (connection.trust, connection.probed) = (Trust::Sound, None);
            self.dials.retain(|_| connection.is_misplaced);
        }
    }

    pub(super) fn send(&mut self, payload: Payload) {
        if let Some(connection) = &mut self.connection {
            connection.socket.send(payload);
        }
    }

    pub(super) fn hang_up(&mut self, now: Instant) {
        let Some(connection) = self.connection.take() else { return };
        if now >= connection.opened + STEADY {
            (self.wait, self.spacing) = (FIRST_WAIT, HURRIED_WAIT);
        } else if connection.had_rivals {
            // Over a slow path a later dial reaches the server, and evicts the winner.
            self.spacing = (self.spacing * 3 / 2).min(LONGEST_WAIT);
        }
        self.back_off(now);
    }

    /// `Opened` also means that any earlier connection is over.
    pub(super) fn poll(&mut self, now: Instant, url: impl FnOnce() -> Url) -> Vec<SocketEvent> {
        let mut events = Vec::new();
        self.read(now, &mut events);
        let answer_within = self.vigil().answer_within;
        if let Some(connection) = self.connection.as_mut().filter(|it| !it.is_doubted())
            && connection.probed.is_some_and(|at| now >= at + answer_within)
        {
            connection.trust = Trust::Doubted;
        }
        // The owner first reads why a connection ended, which may change the URL.
        if events.is_empty() && self.connection.as_ref().is_none_or(Connection::is_doubted) {
            self.dial(now, url);
        }
        self.follow_dials(now, &mut events);
        events
    }

    fn vigil(&self) -> Vigil {
        if self.is_watched { WATCHED } else { RELAXED }
    }

    fn back_off(&mut self, now: Instant) {
        self.dial_at = now + self.wait;
        self.wait = (self.wait * 3 / 2).min(self.longest_wait);
    }

    fn read(&mut self, now: Instant, events: &mut Vec<SocketEvent>) {
        while events.len() < EVENTS_PER_POLL
            && let Some(connection) = &mut self.connection
            && let Some(event) = connection.socket.poll()
        {
            connection.heard = now;
            if matches!(event, SocketEvent::Closed(_)) {
                self.hang_up(now);
            } else if !connection.is_doubted() {
                self.probe_answered();
            }
            events.push(event);
        }
    }

    fn dial(&mut self, now: Instant, url: impl FnOnce() -> Url) {
        let hurries = self.is_watched || now < self.hurry_until;
        let due = if self.dials.is_empty() {
            now >= self.dial_at || (hurries && now >= self.dialled + HURRIED_WAIT)
        } else {
            hurries && now >= self.dialled + self.spacing && self.dials.len() < MAX_DIALS
        };
        if due {
            self.dialled = now;
            self.dials.push(self.platform.open_socket(&url(), self.subprotocol));
        }
    }

    fn follow_dials(&mut self, now: Instant, events: &mut Vec<SocketEvent>) {
        for index in (0..self.dials.len()).rev() {
            match self.dials[index].poll() {
                Some(SocketEvent::Opened) => {
                    let socket = self.dials.remove(index);
                    let had_rivals = !std::mem::take(&mut self.dials).is_empty();
                    let (opened, heard, trust) = (now, now, Trust::Sound);
                    self.connection = Some(Connection {
                        socket,
                        opened,
                        had_rivals,
                        is_misplaced: false,
                        heard,
                        probed: None,
                        trust,
                    });
                    self.has_come_back = true;
                    events.push(SocketEvent::Opened);
                    return self.read(now, events);
                }
                Some(closed @ SocketEvent::Closed(_)) => {
                    self.dials.remove(index);
                    self.back_off(now);
                    events.extend(self.connection.is_none().then_some(closed));
                }
                Some(SocketEvent::Message(_)) | None => {}
            }
        }
    }
}

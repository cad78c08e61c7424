//! Ticks the client: from each frame and, while frames are not coming, from a ticker. So a window
//! that is minimised, being dragged or showing a replay never holds up the other players.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use crate::client::{Client, ClientEvent};
use crate::room::Command;
use crate::sim::State;
use crate::transport::Ticker;

/// Ticking in step with the frames shows a key press soonest, so the ticker waits until one is late.
const LATE: Duration = Duration::from_millis(25);
const TICKER_INTERVAL: Duration = Duration::from_millis(4);
/// With no frames there are no key events either, so what was held may be long released.
const DEAF: Duration = Duration::from_millis(500);
const FRAMES_A_LOG_LINE: u32 = 15;
const MAX_WAITING_EVENTS: usize = 1000;

/// Hears every event as it happens, for the command line to print.
pub(crate) type Reporter = Box<dyn FnMut(&ClientEvent) + Send>;

pub(super) struct Driven {
    pub(super) client: Client,
    pub(super) events: VecDeque<ClientEvent>,
    reporter: Option<Reporter>,
    epoch: Instant,
    ticked_at: Instant,
    drawn_at: Instant,
}

impl Driven {
    pub(super) fn frame(&mut self, now: Instant) {
        self.drawn_at = now;
        self.tick(now);
    }

    pub(super) fn stand_in(&mut self, now: Instant) {
        if now > self.drawn_at + DEAF {
            self.client.release_buttons();
        }
        if now > self.drawn_at + LATE {
            self.tick(now);
        }
    }

    fn tick(&mut self, now: Instant) {
        self.ticked_at = self.ticked_at.max(now);
        let frame = |client: &Client| client.state().map_or(0, State::frame);
        let before = frame(&self.client);
        self.client.tick(self.ticked_at - self.epoch);
        if frame(&self.client) / FRAMES_A_LOG_LINE != before / FRAMES_A_LOG_LINE {
            tracing::debug!(frame = frame(&self.client), "playing");
        }
        self.collect_events();
    }

    fn collect_events(&mut self) {
        while let Some(event) = self.client.poll() {
            self.reporter.iter_mut().for_each(|report| report(&event));
            if self.events.len() == MAX_WAITING_EVENTS {
                self.events.pop_front();
            }
            self.events.push_back(event);
        }
    }
}

pub(super) struct Driver {
    driven: Arc<Mutex<Driven>>,
    /// Offline there is nobody to hold up, so there is none.
    stand_in: Option<Ticker>,
}

impl Driver {
    pub(super) fn new(client: Client, reporter: Option<Reporter>, now: Instant) -> Self {
        let (is_online, events) = (client.is_online(), VecDeque::new());
        let driven = Driven { client, events, reporter, epoch: now, ticked_at: now, drawn_at: now };
        let driven = Arc::new(Mutex::new(driven));
        let stand_in = is_online.then(|| {
            let shared = driven.clone();
            Ticker::start(TICKER_INTERVAL, move || lock(&shared).stand_in(Instant::now()))
        });
        Self { driven, stand_in }
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Driven> {
        lock(&self.driven)
    }
}

impl Drop for Driver {
    /// Stops the ticker, so that the client says goodbye before the process can end.
    fn drop(&mut self) {
        self.stand_in = None;
        if !thread::panicking() {
            let mut driven = self.lock();
            driven.client.command(Command::Leave).ok();
            driven.collect_events();
        }
    }
}

fn lock(driven: &Mutex<Driven>) -> MutexGuard<'_, Driven> {
    driven.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::{Config, Plan};
    use crate::room::{Person, RoomSettings};
    use crate::sim::Name;
    use crate::store::DataDir;
    use crate::ui::start::options;

    #[test]
    fn a_minute_is_3600_frames_at_any_rate_of_drawing() {
        for hertz in [30.0, 59.94, 144.0, 240.0] {
            let folder = tempfile::TempDir::new().unwrap();
            let person = Person::alone(Name::new("Ann"), Default::default());
            let plan = Plan::new(RoomSettings::new(options::usual(crate::games::TABLE[0], 1)));
            let mut client = Client::offline(
                Config::new(&crate::games::BUILTIN, DataDir::at(folder.path()), person),
                plan,
            );
            client.start().unwrap();
            let (start, minute) = (Instant::now(), Duration::from_millis(59_999));
            let driver = Driver::new(client, None, start);
            let draws = (0..).map(|draw| Duration::from_secs_f64(f64::from(draw) / hertz));
            for time in draws.take_while(|&time| time < minute).chain([minute]) {
                driver.lock().frame(start + time);
            }
            assert_eq!(driver.lock().client.state().unwrap().frame(), 3600, "at {hertz} Hz");
        }
    }
}

//! Plays a replay at any speed from any frame, whether it is finished or still growing.

use std::time::Duration;

use tandem_core::netplay::TICK;
use tandem_core::replay::{Divergence, Mark, Replay, ReplayError, Seeker};
use tandem_core::sim::{Cue, Cues, FRAMES_PER_SECOND, Inputs, Moment, State};

/// How much is indexed in one call, so that a long replay opens at once and no frame is late.
const SCAN_FRAMES: u32 = 4000;
/// After running dry, wait this long more, so that the next late second does not show.
const REBUFFER: Duration = Duration::from_millis(250);
/// A longer hitch is skipped, not played.
const MAX_ELAPSED: Duration = Duration::from_millis(250);
/// Cues that nobody takes are dropped past this.
const MAX_WAITING_CUES: usize = 16 * 1024;

/// How far behind a feed's end its viewer stays, in frames.
#[derive(Clone, Copy)]
pub(super) struct Lag {
    usual: u32,
    most: u32,
}

impl Lag {
    /// The feed comes a second at a time.
    const IN_ROOM: Self = Self { usual: FRAMES_PER_SECOND * 5 / 4, most: 4 * FRAMES_PER_SECOND };
    /// A cache may hold the index for up to two seconds.
    pub(super) const OF_BROADCAST: Self =
        Self { usual: FRAMES_PER_SECOND * 5 / 2, most: 8 * FRAMES_PER_SECOND };
}

pub struct Playback {
    pub(super) lag: Lag,
    replay: Replay,
    seeker: Seeker,
    state: State,
    /// The frame after it, once time has passed since a seek.
    next: Option<State>,
    speed_percent: u32,
    paused: bool,
    /// Keeping up with a match in progress.
    live: bool,
    /// It has been live, so more may come.
    is_feed: bool,
    unplayed: Duration,
    rebuffering: Duration,
    cues: Vec<Cue>,
    scratch: Cues,
    jumped: bool,
}

impl Playback {
    pub(crate) const SPEEDS_PERCENT: [u32; 7] = [25, 50, 100, 200, 400, 800, 1600];

    pub fn new(replay: Replay) -> Self {
        let mut seeker = Seeker::new(&replay);
        Self {
            state: seeker.state_at(&replay, 0),
            next: None,
            lag: Lag::IN_ROOM,
            replay,
            seeker,
            speed_percent: 100,
            paused: false,
            live: false,
            is_feed: false,
            unplayed: Duration::ZERO,
            rebuffering: Duration::ZERO,
            cues: Vec::new(),
            scratch: Cues::default(),
            jumped: false,
        }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// What to draw, which lies between two frames.
    pub fn moment(&self) -> Moment<'_> {
        let fraction = self.unplayed.div_duration_f32(TICK);
        self.next
            .as_ref()
            .map_or(Moment::at(&self.state), |next| Moment::between(&self.state, next, fraction))
    }

    /// The last frame that can be shown so far.
    pub fn end(&self) -> u32 {
        self.divergence().map_or(self.replay.frames(), |divergence| divergence.frame)
    }

    /// They fill in over the first few calls of `advance`.
    pub fn marks(&self) -> &[Mark] {
        self.seeker.marks()
    }

    pub fn divergence(&self) -> Option<Divergence> {
        self.seeker.divergence()
    }

    pub fn speed_percent(&self) -> u32 {
        self.speed_percent
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn is_live(&self) -> bool {
        self.live
    }

    pub fn is_feed(&self) -> bool {
        self.is_feed
    }

    /// Moves `steps` places along `SPEEDS_PERCENT`.
    pub fn change_speed(&mut self, steps: isize) {
        let index = Self::SPEEDS_PERCENT
            .partition_point(|&speed| speed < self.speed_percent)
            .saturating_add_signed(steps);
        self.speed_percent = Self::SPEEDS_PERCENT[index.min(Self::SPEEDS_PERCENT.len() - 1)];
        self.live = false;
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.live &= !paused;
    }

    /// Seeking is silent.
    pub fn seek(&mut self, frame: u32) {
        self.state = self.seeker.state_at(&self.replay, frame);
        (self.next, self.unplayed) = (None, Duration::ZERO);
        self.cues.clear();
        self.live = false;
        self.jumped = true;
    }

    /// Pauses, and moves by some frames either way.
    pub fn step(&mut self, frames: i32) {
        self.paused = true;
        self.seek(self.state.frame().saturating_add_signed(frames));
    }

    pub fn go_live(&mut self) {
        self.seek(self.end().saturating_sub(self.lag.usual));
        self.rebuffering = if self.end() < self.lag.usual { REBUFFER } else { Duration::ZERO };
        self.keep_up();
    }

    fn keep_up(&mut self) {
        (self.live, self.is_feed, self.paused, self.speed_percent) = (true, true, false, 100);
    }

    /// Lets `elapsed` of real time pass. Whoever shows the playback calls this once a drawn frame.
    pub fn advance(&mut self, elapsed: Duration) {
        self.scan();
        if self.live && self.end() - self.state.frame() > self.lag.most {
            self.go_live();
        }
        let has_caught_up = self.end() - self.state.frame() <= self.lag.usual;
        if self.is_feed && self.speed_percent > 100 && !self.paused && has_caught_up {
            self.keep_up();
        }
        let elapsed = elapsed.min(MAX_ELAPSED);
        if self.state.frame() == self.end() {
            self.rebuffering = if self.live { REBUFFER } else { Duration::ZERO };
        } else if !self.rebuffering.is_zero() {
            self.rebuffering = self.rebuffering.saturating_sub(elapsed);
        } else if !self.paused {
            self.unplayed += elapsed * self.speed_percent / 100;
        }
        while let Some(rest) = self.unplayed.checked_sub(TICK) {
            self.unplayed = rest;
            if let Some(inputs) = self.next_inputs() {
                self.state.step(&inputs, &mut self.scratch);
                self.next = None;
                let room = MAX_WAITING_CUES.saturating_sub(self.cues.len());
                self.cues.extend(self.scratch.as_slice().iter().take(room));
            }
        }
        if let Some(inputs) = self.next_inputs().filter(|_| self.next.is_none()) {
            self.next.insert(self.state.clone()).step(&inputs, &mut self.scratch);
        }
    }

    fn next_inputs(&self) -> Option<Inputs> {
        self.replay.inputs(self.state.frame()).filter(|_| self.state.frame() < self.end())
    }

    /// The cues of the frames played since the last call.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    /// Whether there has been a seek since the last call, after which a view must be reset.
    pub fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.jumped)
    }

    /// The same match from another source, whose last frames may differ. The view stays where it is.
    pub(super) fn start_again(&mut self, replay: Replay) {
        let (frame, live) = (self.state.frame(), self.live);
        (self.seeker, self.replay) = (Seeker::new(&replay), replay);
        self.seek(frame);
        self.live = live;
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<(), ReplayError> {
        self.replay.append(bytes)
    }

    /// Checks some more of the replay, and gives the furthest state once there is no more for now.
    pub(super) fn scan(&mut self) -> Option<&State> {
        self.seeker.scan(&self.replay, SCAN_FRAMES).then(|| self.seeker.scanned())
    }
}

#[cfg(test)]
#[path = "playback_tests.rs"]
mod tests;

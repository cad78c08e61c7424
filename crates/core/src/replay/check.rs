//! Simulates a replay from its first frame and holds it to its digests and its result.

use super::{PlayedBy, Replay};
use crate::sim::{Cue, Cues, Outcome, State};

/// Where a simulation leaves what a replay recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the simulation leaves the recording after frame {last_match}, at frame {frame} at the latest"
)]
pub struct Divergence {
    /// The last frame whose digest matched.
    pub last_match: u32,
    /// The frame at which the difference showed.
    pub frame: u32,
}

/// Simulates a replay, and holds it to its digests and its result.
///
/// ```
/// # use tandem::{Arcade, replay::Checker};
/// let replay = Arcade::builtin().read_replay(&std::fs::read("replays/blocks-r1-sprint.tandem")?)?;
/// let mut checker = Checker::new(&replay);
/// checker.run(&replay, u32::MAX)?;
/// assert_eq!(checker.state().frame(), replay.frames());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Checker {
    state: State,
    cues: Cues,
    digests_matched: usize,
}

impl Checker {
    /// Starts before the first frame.
    pub fn new(replay: &Replay) -> Self {
        Self { state: replay.first_state.clone(), cues: Cues::default(), digests_matched: 0 }
    }

    /// The state that it has come to.
    pub fn state(&self) -> &State {
        &self.state
    }

    pub(super) fn cues(&self) -> &[Cue] {
        self.cues.as_slice()
    }

    /// Plays up to `frames` more frames. `Ok(true)` means that all there is so far has been checked.
    pub fn run(&mut self, replay: &Replay, frames: u32) -> Result<bool, Divergence> {
        for _ in 0..frames {
            if !self.step(replay)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Checks the present frame, then plays the next if there is one.
    pub(super) fn step(&mut self, replay: &Replay) -> Result<bool, Divergence> {
        if let Some(&(frame, digest)) = replay.digests.get(self.digests_matched)
            && frame == self.state.frame()
        {
            if digest != self.state.digest() {
                return Err(self.divergence(replay));
            }
            self.digests_matched += 1;
        }
        match replay.inputs(self.state.frame()) {
            Some(inputs) if !self.state.has_ended() => {
                self.state.step(inputs, &mut self.cues);
                Ok(true)
            }
            None if self.fits_result(replay) => Ok(false),
            _ => Err(self.divergence(replay)),
        }
    }

    fn fits_result(&self, replay: &Replay) -> bool {
        let Some(result) = &replay.result else { return true };
        let vacant = replay.epochs.last().map(|epoch| epoch.seats_played_by(PlayedBy::Nobody));
        let verdict_fits = match self.state.verdict_without(vacant.unwrap_or_default()) {
            _ if result.outcome == Outcome::Desync => true,
            _ if result.outcome == Outcome::Interrupted => result.winners.is_empty(),
            // Older files name whoever stayed in a co-operative game as the winner of a forfeit.
            Some(_) if result.outcome == Outcome::Forfeit && !self.state.is_versus() => true,
            Some(verdict) => (verdict.outcome, verdict.winners) == (result.outcome, result.winners),
            // The recording peer left while others played on.
            None => result.outcome == Outcome::Forfeit && result.winners.is_empty(),
        };
        verdict_fits && result.scores == self.state.scores()
    }

    fn divergence(&self, replay: &Replay) -> Divergence {
        let frame = self.state.frame();
        let mut matched = replay.digests[..self.digests_matched].iter().map(|&(frame, _)| frame);
        Divergence { last_match: matched.rfind(|&matched| matched < frame).unwrap_or(0), frame }
    }
}

//! Simulates a replay from its first frame and holds it to its digests and its result.

use super::{PlayedBy, Replay};
use crate::sim::{Cue, Cues, Inputs, Outcome, State};

/// Where a simulation leaves what a replay recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the simulation leaves the recording after frame {last_match}, at frame {frame} at the latest"
)]
pub struct Divergence {
    /// The last frame that is known to match.
    pub last_match: u32,
    /// The frame at which the difference showed.
    pub frame: u32,
}

/// Simulates a replay, and holds it to its digests and its result. If the build that recorded it laid
/// the state out as this one does, every field must match too.
///
/// ```
/// # use tandem_core::replay::{Checker, Divergence, Replay};
/// fn verify(replay: &Replay) -> Result<(), Divergence> {
///     let mut checker = Checker::new(replay);
///     checker.run(replay, u32::MAX)?;
///     assert_eq!(checker.state().frame(), replay.frames());
///     Ok(())
/// }
/// ```
pub struct Checker {
    state: State,
    cues: Cues,
    inputs: Inputs,
    digests_matched: usize,
    /// `None` if it leaves them aside.
    checksums_passed: Option<usize>,
}

impl Checker {
    /// Starts before the first frame.
    pub fn new(replay: &Replay) -> Self {
        Self { checksums_passed: Some(0), ..Self::by_digests(replay) }
    }

    /// Checks only what the digests list, so that a replay can be watched if it plays out as it did.
    pub fn by_digests(replay: &Replay) -> Self {
        let (state, cues) = (replay.first_state.clone(), Cues::default());
        Self { state, cues, inputs: Inputs::default(), digests_matched: 0, checksums_passed: None }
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
            self.check_every_field(replay)?;
        }
        let is_right = match replay.inputs_into(self.state.frame(), &mut self.inputs) {
            Some(inputs) if !self.state.has_ended() => {
                self.state.step(inputs, &mut self.cues);
                return Ok(true);
            }
            Some(_) => false,
            None => self.fits_result(replay),
        };
        if is_right { Ok(false) } else { Err(self.divergence(replay)) }
    }

    /// Each checksum stands beside a digest.
    fn check_every_field(&mut self, replay: &Replay) -> Result<(), Divergence> {
        let (Some(passed), frame) = (&mut self.checksums_passed, self.state.frame()) else {
            return Ok(());
        };
        while let Some(stored) = replay.checksums.get(*passed).filter(|it| it.frame <= frame) {
            if stored.frame == frame
                && Some(stored.layout) == self.state.layout()
                && stored.checksum != self.state.checksum().0 as u32
            {
                let last_match = replay.checksums[..*passed].last().map_or(0, |it| it.frame);
                return Err(Divergence { last_match, frame });
            }
            *passed += 1;
        }
        Ok(())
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

//! What every game must pass, as one call for its tests.

use std::collections::BTreeSet;

use crate::catalogue::{Catalogue, GameEntry};
use crate::netplay::synctest;
use crate::replay::{Checker, Seeker, Writer};
use crate::sim::{Cues, Input, MAX_SEATS, Rng, Setup, State, differences};

const MATCH_FRAMES: u32 = 1500;
const SYNCTEST_FRAMES: u32 = 400;
const NOISE_FRAMES: u32 = 3000;
const SEEKS: usize = 40;
/// A desync report sends a whole state in one message.
const MAX_STATE_BYTES: usize = 16 * 1024;

/// Plays each mode, rule set and map, and each option at both ends of its range.
///
/// The game must give the same state for the same inputs, survive a rollback, a snapshot's bytes,
/// a replay, a seek and any input at all, and have the words and sounds that it and the menus use.
///
/// ```no_run
/// # let entry = *tandem::games::TABLE[0];
/// tandem::conformance::check(entry);
/// ```
///
/// # Panics
///
/// At the first fault. Where two states differ, it names the frame, the fields and both values.
pub fn check(entry: GameEntry) {
    check_with(entry, |_, _, _| Ok(()));
}

/// A front end's own check of a match, given the game and each frame's inputs.
pub type Further = fn(&Catalogue, &Setup, &[Vec<Input>]) -> Result<(), Fault>;

/// As [`check`], and `more` sees each match.
pub fn check_with(entry: GameEntry, more: Further) {
    let games = Vec::leak(vec![&*Box::leak(Box::new(entry))]);
    let catalogue = Catalogue::new(games);
    if let Err(fault) = check_entry(&catalogue) {
        panic!("{} fails the suite: {fault}", entry.id);
    }
    for mut setup in entry.variants(9) {
        setup.options.frame_limit = Some(MATCH_FRAMES);
        if let Err(fault) = check_variant(&catalogue, &setup, more) {
            panic!("{} fails the suite: {fault}\nwith {:?}", entry.id, setup.options);
        }
    }
}

/// Why a game fails.
pub type Fault = Box<dyn std::error::Error>;

macro_rules! ensure {
    ($holds:expr, $($fault:tt)+) => {
        if !$holds {
            return Err(format!($($fault)+).into());
        }
    };
}

fn check_entry(catalogue: &Catalogue) -> Result<(), Fault> {
    let entry = catalogue.games[0];
    ensure!(entry.has_sound_id(), "an id is 1 to 32 small ASCII letters, digits, - and _");
    ensure!(!entry.modes.is_empty() && !entry.rule_sets.is_empty(), "it needs a mode and rules");
    for mode in entry.modes {
        let fits =
            !mode.seats.is_empty() && *mode.seats.start() > 0 && *mode.seats.end() <= MAX_SEATS;
        ensure!(fits, "the mode {} must have from 1 to {MAX_SEATS} seats", mode.id);
    }
    ensure!((1..=Input::BUTTONS.into()).contains(&entry.buttons.len()), "it needs 1 to 15 buttons");
    for option in entry.match_options.iter().chain(entry.seat_options) {
        ensure!(option.allows(option.default), "the default of {} is out of range", option.id);
        let is_there =
            |&id| entry.mode(id).is_some() || entry.rule_sets.iter().any(|it| it.id == id);
        ensure!(
            option.only_in.iter().all(is_there),
            "{} names a mode that is not there",
            option.id
        );
    }
    Ok(())
}

fn check_variant(catalogue: &Catalogue, setup: &Setup, more: Further) -> Result<(), Fault> {
    let entry = catalogue.games[0];
    let played = Played::out(entry, setup)?;
    played.again(entry.start(setup)?, "a second match with the same inputs", Some)?;
    let through_bytes = |state: State| state.with_bytes(&state.to_bytes());
    played.again(played.states[0].clone(), "a match restored from its bytes", through_bytes)?;
    let mut recorded =
        |seat: u8, state: &State| played.log[state.frame() as usize][usize::from(seat)];
    synctest(played.states[0].clone(), setup.seats.len() as u8, SYNCTEST_FRAMES, &mut recorded)?;
    played.check_replay(catalogue, setup)?;
    played.check_figures(entry)?;
    feed_noise(entry, setup)?;
    more(catalogue, setup, &played.log)
}

/// A match with a bot in the first seat, so that it gets somewhere, and monkeys in the rest.
struct Played {
    log: Vec<Vec<Input>>,
    /// One more than the log has frames.
    states: Vec<State>,
}

impl Played {
    fn out(entry: &GameEntry, setup: &Setup) -> Result<Self, Fault> {
        let (mut bot, mut monkeys) = ((entry.bot)(setup, 0, 2), entry.monkeys(setup));
        let (mut state, mut cues) = (entry.start(setup)?, Cues::default());
        let (mut log, mut states) = (Vec::new(), vec![state.clone()]);
        while !state.has_ended() {
            let mut inputs: Vec<_> = monkeys.iter_mut().map(|monkey| monkey.input()).collect();
            inputs[0] = bot.input(&state);
            state.step(&inputs, &mut cues);
            log.push(inputs);
            states.push(state.clone());
        }
        Ok(Self { log, states })
    }

    /// Plays the log from `state`, passing it through `between` before each frame.
    fn again(
        &self,
        mut state: State,
        what: &str,
        between: impl Fn(State) -> Option<State>,
    ) -> Result<(), Fault> {
        let mut cues = Cues::default();
        for (inputs, first) in self.log.iter().zip(&self.states) {
            let (frame, bytes) = (state.frame(), state.to_bytes());
            ensure!(bytes.len() < MAX_STATE_BYTES, "a state takes over 16 KiB");
            ensure!(
                bytes == first.to_bytes(),
                "{what} differs at frame {frame}:{}",
                fields(first, &state)
            );
            state = between(state).ok_or("a state cannot read its own bytes")?;
            state.step(inputs, &mut cues);
        }
        Ok(())
    }

    fn check_replay(&self, catalogue: &Catalogue, setup: &Setup) -> Result<(), Fault> {
        let (mut writer, last) = (Writer::undated(setup), &self.states[self.log.len()]);
        self.log
            .iter()
            .zip(&self.states[1..])
            .for_each(|(inputs, state)| writer.frame(inputs, state));
        writer.flush(last);
        let replay = catalogue.read_replay(&writer.take())?;
        let mut checker = Checker::new(&replay);
        checker.run(&replay, u32::MAX)?;
        ensure!(
            checker.state().checksum() == last.checksum(),
            "its replay ends apart:{}",
            fields(last, checker.state())
        );
        let (mut seeker, mut rng) = (Seeker::new(&replay), Rng::new(1, 0));
        for _ in 0..SEEKS {
            let played = &self.states[rng.below(self.states.len() as u32) as usize];
            let sought = seeker.state_at(&replay, played.frame());
            ensure!(
                sought.checksum() == played.checksum(),
                "a seek differs:{}",
                fields(played, &sought)
            );
        }
        Ok(())
    }

    fn check_figures(&self, entry: &GameEntry) -> Result<(), Fault> {
        let first = &self.states[0];
        let flipped = first.with_bit_flipped("/seats/0/score");
        let flipped = flipped.ok_or("the state needs a number at seats[0].score")?;
        ensure!(
            flipped.checksum() != first.checksum(),
            "seats[0].score is not in the state's bytes"
        );
        ensure!(flipped.digest() != first.digest(), "the digest leaves out seats[0].score");
        let stats = first.stats(0);
        let names: BTreeSet<_> = stats.iter().map(|it| it.name).chain(["name", "score"]).collect();
        ensure!(names.len() == stats.len() + 2, "two stats share a name, or one is name or score");
        ensure!(entry.plots.iter().all(|plot| names.contains(plot)), "a plot names no stat");
        Ok(())
    }
}

fn fields(first: &State, second: &State) -> String {
    let found = differences(&first.to_json(), &second.to_json());
    found
        .iter()
        .take(20)
        .map(|it| format!("\n  {}: {}, then {}", it.path, it.ours, it.theirs))
        .collect()
}

/// A peer may send any bits, and leave at any time. The game fails by panicking.
fn feed_noise(entry: &GameEntry, setup: &Setup) -> Result<(), Fault> {
    let (mut setup, mut rng, mut cues) = (setup.clone(), Rng::new(2, 0), Cues::default());
    setup.options.frame_limit = Some(NOISE_FRAMES);
    let mut state = entry.start(&setup)?;
    while !state.has_ended() {
        let mut noise = |_| match bytemuck::cast::<_, Input>(rng.next_u32()) {
            _ if rng.below(2 * NOISE_FRAMES) == 0 => Input::DEPARTED,
            noise => noise.release(Input::BUTTONS),
        };
        state.step(&setup.seats.iter().map(&mut noise).collect::<Vec<_>>(), &mut cues);
    }
    (0..setup.seats.len() as u8).for_each(|seat| drop((state.score(seat), state.stats(seat))));
    Ok(())
}

#[cfg(test)]
pub(crate) mod tests;

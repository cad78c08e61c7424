//! What every game must pass, as one call for its tests.

use std::collections::BTreeSet;

use crate::catalogue::{Catalogue, Choices, GameEntry, Lesson};
use crate::netplay::{InputSource, Mismatch, synctest};
use crate::replay::{Checker, MAX_HEADER_BYTES, Seeker, Writer};
use crate::sim::{Cues, FRAMES_PER_SECOND, Input, Inputs, MAX_SEATS, Rng, Seat, Setup, State};

const MATCH_FRAMES: u32 = 1500;
const BOT_MATCH_FRAMES: u32 = 3 * 60 * FRAMES_PER_SECOND;
const SYNCTEST_FRAMES: u32 = 400;
const NOISE_FRAMES: u32 = 3000;
/// In a replay's header: a seat with the longest name and its key, and all but the seats with an own map.
const SEAT_BYTES: usize = 256;
const OPTIONS_BYTES: usize = 12 * 1024;
/// A state is kept this often, to hold a seek against.
const SAMPLE_FRAMES: u32 = 37;

/// Plays each mode, rule set and map, and each option at both ends of its range, mostly at random.
/// Then the game's bots play each mode to its end, or for three minutes.
///
/// The game must give the same state for the same inputs, and survive a rollback, a snapshot's bytes,
/// a replay, a seek and any input at all.
///
/// # Panics
///
/// At the first fault. Where two states differ, it names the frame, the fields and both values.
pub fn check(entry: GameEntry) {
    check_with(entry, |_, _, _| Ok(()));
}

/// A front end's own check of a match, given the game and each frame's inputs.
pub type Further = fn(&Catalogue, &Setup, &[Inputs]) -> Result<(), Fault>;

/// As [`check`], and `more` sees each match.
pub fn check_with(entry: GameEntry, more: Further) {
    let catalogue = Catalogue::of(entry);
    if let Err(fault) = check_entry(&entry) {
        panic!("{} fails the suite: {fault}", entry.id);
    }
    if let Some(Err(fault)) = entry.lesson.map(|lesson| check_lesson(&entry, lesson)) {
        panic!("{} fails the suite: in its lesson, {fault}", entry.id);
    }
    let judge = |setup: &Setup, checked: Result<(), Fault>| {
        if let Err(fault) = checked {
            panic!("{} fails the suite: {fault}\nwith {:?}", entry.id, setup.options);
        }
    };
    for mut setup in entry.variants(9) {
        setup.options.frame_limit = Some(MATCH_FRAMES);
        judge(&setup, check_variant(&catalogue, &setup, more));
    }
    for mode in entry.modes {
        let (frame_limit, seats) = (Some(BOT_MATCH_FRAMES), *mode.seats.start());
        let choices = Choices { mode: Some(mode.id.to_owned()), frame_limit, ..Choices::default() };
        let setup = entry.bot_match(&choices, seats, 9).expect("the mode is the game's own");
        judge(&setup, check_bot_match(&entry, &setup));
    }
}

/// Rolls back through every frame of a recorded match, and holds it to what was recorded. People
/// get to places that no bot does, so keep a few of their replays beside the game's tests.
///
/// # Panics
///
/// As [`check`] does.
pub fn check_replay(entry: GameEntry, replay: &[u8]) {
    let checked = || {
        let replay = Catalogue::of(entry).read_replay(replay)?;
        replay.synctest().map_err(differing("a frame that is played again"))?;
        Checker::new(&replay).run(&replay, u32::MAX)?;
        Ok::<_, Fault>(())
    };
    if let Err(fault) = checked() {
        panic!("{} fails the suite: {fault}", entry.id);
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

fn differing(what: &str) -> impl Fn(Mismatch) -> Fault {
    move |mismatch| format!("{what} {mismatch}").into()
}

fn check_lesson(entry: &GameEntry, lesson: &Lesson) -> Result<(), Fault> {
    ensure!(!lesson.steps.is_empty(), "there is no step");
    for step in lesson.steps {
        entry.start(&lesson.practice.setup(entry, step.map, 9)?)?;
        let is_there = |&button: &u8| usize::from(button) < entry.buttons.len();
        ensure!(step.buttons.iter().all(is_there), "{} names a button that is not there", step.id);
    }
    entry.start(&lesson.first_match.setup(entry, None, 9)?)?;
    for level in lesson.first_match.bots {
        ensure!(entry.bot_levels().contains(level), "the first match has no bot of level {level}");
    }
    for key in lesson.steps.iter().map(|step| step.id).chain([Lesson::FIRST_MATCH]) {
        let defines = |line: &str| line.split_once('=').is_some_and(|it| it.0.trim_end() == key);
        ensure!(lesson.words[0].lines().any(defines), "the words lack {key}");
    }
    Ok(())
}

/// Only what the entry declares, which takes no time.
pub fn check_entry(entry: &GameEntry) -> Result<(), Fault> {
    ensure!(entry.has_sound_id(), "an id is 1 to 32 small ASCII letters, digits, - and _");
    ensure!(!entry.modes.is_empty() && !entry.rule_sets.is_empty(), "it needs a mode and rules");
    for mode in entry.modes {
        let fits =
            !mode.seats.is_empty() && *mode.seats.start() > 0 && *mode.seats.end() <= MAX_SEATS;
        ensure!(fits, "the mode {} must have from 1 to {MAX_SEATS} seats", mode.id);
    }
    let stored = entry.seat_options.iter().map(|it| it.stored_key().len() + "\"\":65535,".len());
    let header = entry.max_seats() * (SEAT_BYTES + stored.sum::<usize>()) + OPTIONS_BYTES;
    ensure!(header <= MAX_HEADER_BYTES, "its seats' options may not fit a replay's header");
    ensure!(entry.buttons.len() <= Input::BUTTONS.into(), "it may have at most 15 buttons");
    ensure!(entry.buttons.len() + entry.axes.len() > 0, "it needs a button or axes");
    let (order, count) = (entry.touch_order, entry.buttons.len());
    let named = (0..count as u8).filter(|it| order.contains(it)).count();
    ensure!(named == order.len(), "its touch order must name only its buttons, and each once");
    for button in entry.buttons {
        let mut rows = button.icon.unwrap_or("#").split_whitespace().peekable();
        let width = rows.peek().map_or(0, |row| row.len());
        let is_sound = |row: &str| row.len() == width && row.chars().all(|it| "#.".contains(it));
        ensure!(width > 0 && rows.all(is_sound), "{}'s icon needs even rows of # and .", button.id);
    }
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

/// A bot has the first seat, so that the match gets somewhere, and monkeys the rest.
fn check_variant(catalogue: &Catalogue, setup: &Setup, more: Further) -> Result<(), Fault> {
    let entry = catalogue.games[0];
    let played =
        Played::out(entry, setup, &mut entry.testers(setup, |seat| (seat == 0).then_some(2)))?;
    let mut recorded =
        |seat: u8, state: &State| played.log[state.frame() as usize][usize::from(seat)];
    synctest(entry.start(setup)?, SYNCTEST_FRAMES, &mut recorded)
        .map_err(differing("a frame that is played again"))?;
    played.check_replay(catalogue)?;
    check_figures(entry, &played.samples[0])?;
    feed_noise(entry, setup)?;
    more(catalogue, setup, &played.log)
}

/// Good bots last, and so reach what random play never does.
fn check_bot_match(entry: &GameEntry, setup: &Setup) -> Result<(), Fault> {
    Played::out(entry, setup, &mut entry.testers(setup, |_| Some(Seat::TOP_COMMON_BOT_LEVEL)))
        .map(drop)
}

struct Played {
    log: Vec<Inputs>,
    /// The first state, some on the way, and the last.
    samples: Vec<State>,
    replay: Vec<u8>,
}

impl Played {
    /// A second match keeps step with it, and a third that goes through its bytes in each frame.
    fn out(entry: &GameEntry, setup: &Setup, input: InputSource) -> Result<Self, Fault> {
        let (mut state, mut second) = (entry.start(setup)?, entry.start(setup)?);
        let (mut restored, mut cues) = (state.clone(), Cues::default());
        let (mut log, mut samples, mut writer) =
            (Vec::new(), vec![state.clone()], Writer::undated(setup));
        let (twice, from_bytes) = (
            differing("a second match with the same inputs"),
            differing("a match restored from its bytes"),
        );
        while !state.has_ended() {
            let inputs: Inputs =
                (0..state.seats()).map(|seat| state.axes().keep(input(seat, &state))).collect();
            restored = Mismatch::restore(&restored).map_err(&from_bytes)?;
            for state in [&mut state, &mut second, &mut restored] {
                state.step(&inputs, &mut cues);
            }
            Mismatch::check(&state, &second).map_err(&twice)?;
            Mismatch::check(&state, &restored).map_err(&from_bytes)?;
            writer.frame(&inputs, &state);
            log.push(inputs);
            if state.has_ended()
                || state.frame() <= MATCH_FRAMES && state.frame().is_multiple_of(SAMPLE_FRAMES)
            {
                samples.push(state.clone());
            }
        }
        writer.flush(&state);
        Ok(Self { log, samples, replay: writer.take() })
    }

    fn check_replay(&self, catalogue: &Catalogue) -> Result<(), Fault> {
        let replay = catalogue.read_replay(&self.replay)?;
        let mut seeker = Seeker::new(&replay);
        for played in self.samples.iter().chain(self.samples.iter().rev()) {
            Mismatch::check(played, &seeker.state_at(&replay, played.frame()))
                .map_err(differing("its replay"))?;
        }
        Checker::new(&replay).run(&replay, u32::MAX)?;
        Ok(())
    }
}

fn check_figures(entry: &GameEntry, first: &State) -> Result<(), Fault> {
    if let Some(flipped) = first.with_bit_flipped("").filter(|it| it.score(0) != first.score(0)) {
        ensure!(flipped.digest() != first.digest(), "the digest leaves out the score");
    }
    let stats = first.stats(0);
    let names: BTreeSet<_> = stats.iter().map(|it| it.name).chain(["name", "score"]).collect();
    ensure!(names.len() == stats.len() + 2, "two stats share a name, or one is name or score");
    ensure!(entry.plots.iter().all(|plot| names.contains(plot)), "a plot names no stat");
    Ok(())
}

/// A peer may send any bits, and leave at any time. The game fails by panicking.
fn feed_noise(entry: &GameEntry, setup: &Setup) -> Result<(), Fault> {
    let (mut setup, mut rng, mut cues) = (setup.clone(), Rng::new(2, 0), Cues::default());
    setup.options.frame_limit = Some(NOISE_FRAMES);
    let mut state = entry.start(&setup)?;
    while !state.has_ended() {
        let mut noise = |_| match rng.below(2 * NOISE_FRAMES) {
            0 => Input::DEPARTED,
            _ => state.axes().keep(Input::noise(&mut rng)),
        };
        let inputs: Inputs = setup.seats.iter().map(&mut noise).collect();
        state.step(&inputs, &mut cues);
    }
    (0..setup.seats.len() as u8).for_each(|seat| drop((state.score(seat), state.stats(seat))));
    Ok(())
}

#[cfg(test)]
mod tests;

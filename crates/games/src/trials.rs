//! Ways to put a whole game on trial, for the tests of each.

use std::collections::BTreeSet;

use tandem_core::sim::{Cue, Cues, Game, Input, Setup, State};

use crate::{Choices, GameEntry, start};

/// How late the other seats' inputs come: the longest rollback there is.
const LAG_FRAMES: usize = 16;

/// Plays so many frames with one input for seat 0, and answers with their cues.
pub(crate) fn play(game: &mut impl Game, frames: u16, input: Input) -> Vec<Cue> {
    let mut cues = Cues::default();
    let step = |_| {
        cues.clear();
        let mut inputs = [Input::NONE; tandem_core::sim::MAX_SEATS];
        inputs[0] = input;
        game.step(&inputs, &mut cues);
        cues.as_slice().to_vec()
    };
    (0..frames).flat_map(step).collect()
}

pub(crate) fn count(cues: &[Cue], kind: u8) -> usize {
    cues.iter().filter(|cue| cue.kind == kind).count()
}

pub(crate) fn setup_of(entry: &GameEntry, mode: &str, seats: usize, seed: u64) -> Setup {
    let map = entry.maps.iter().cycle().nth(seed as usize).map(|&map| map.to_owned());
    let choices = Choices { mode: Some(mode.to_owned()), map, ..Choices::default() };
    entry.bot_match(&choices, seats, seed).unwrap()
}

/// Bots of these levels play to the end. Answers with the last state and every frame's inputs.
pub(crate) fn bots_play(
    entry: &GameEntry,
    setup: &Setup,
    levels: &[u8],
) -> (State, Vec<Vec<Input>>) {
    let mut bots: Vec<_> =
        (0..).zip(levels).map(|(seat, &level)| (entry.bot)(setup, seat, level)).collect();
    let (mut state, mut log, mut cues) = (start(setup).unwrap(), Vec::new(), Cues::default());
    while !state.has_ended() {
        let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.input(&state)).collect();
        state.step(&inputs, &mut cues);
        log.push(inputs);
    }
    (state, log)
}

/// What seat 0 is shown of some kinds of cue, when every frame is rolled back and predicted anew.
#[derive(Debug)]
pub(crate) struct Shown {
    pub(crate) happened: usize,
    /// Events that some prediction put in another frame or place.
    pub(crate) moved: usize,
    /// Keys that name nothing that happened. An event that changed its key would be one.
    pub(crate) extra: usize,
}

/// Also checks that no two events of the match, of any kind, share a key: one would go unshown.
pub(crate) fn under_rollback(setup: &Setup, log: &[Vec<Input>], kinds: &[u8]) -> Shown {
    let (mut confirmed, mut cues) = (start(setup).unwrap(), Cues::default());
    let (mut keys, mut happened, mut predicted) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let key = |cue: &Cue| (cue.seat, cue.kind, cue.serial);
    let note = |events: &mut BTreeSet<_>, state: &State, cues: &Cues| {
        let wanted = cues.as_slice().iter().filter(|cue| kinds.contains(&cue.kind));
        events.extend(wanted.map(|cue| (key(cue), state.frame(), cue.at)));
    };
    for (frame, inputs) in log.iter().enumerate() {
        confirmed.step(inputs, &mut cues);
        cues.as_slice().iter().for_each(|cue| assert!(keys.insert(key(cue)), "twice: {cue:?}"));
        note(&mut happened, &confirmed, &cues);
        let mut guess: Vec<_> = inputs.iter().map(|input| input.sustained()).collect();
        let mut ahead = confirmed.clone();
        for later in log[frame + 1..].iter().take(LAG_FRAMES) {
            guess[0] = later[0];
            ahead.step(&guess, &mut cues);
            note(&mut predicted, &ahead, &cues);
        }
    }
    let wrong: BTreeSet<_> = predicted.difference(&happened).map(|event| event.0).collect();
    let extra = wrong.difference(&keys).count();
    Shown { happened: happened.len(), moved: wrong.len() - extra, extra }
}

//! A number for each game and rules revision, which differs between two builds that would desync.

use serde::{Deserialize, Serialize};

use super::{Choices, GameEntry, GameOption};
use crate::sim::{
    COUNTDOWN_FRAMES, Cues, Digest, FRAMES_PER_SECOND, Input, Line, Monkey, Setup, State,
};

const SCRIPT_FRAMES: u32 = COUNTDOWN_FRAMES + 10 * FRAMES_PER_SECOND;
/// Every build plays its variants before it first connects, which must not take long.
const MOST_SEATS: usize = 10;

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    pub(crate) game: Line<32>,
    pub(crate) revision: u32,
    pub(crate) checksum: u64,
}

impl GameEntry {
    pub(super) fn fingerprints(&self) -> impl Iterator<Item = Fingerprint> {
        (1..=self.revision).map(|revision| Fingerprint {
            game: Line::new(self.id),
            revision,
            checksum: self.script_checksum(revision),
        })
    }

    /// Of every variant after a fixed script of inputs, and of what each option allows.
    fn script_checksum(&self, revision: u32) -> u64 {
        let mut digest = Digest::default();
        for option in self.match_options.iter().chain(self.seat_options) {
            format!("{}={}", option.id, option.choices()).bytes().for_each(|it| digest.number(it));
        }
        self.axes.iter().for_each(|&axes| digest.number(axes as u8));
        for setup in self.variants(1) {
            let setup = Setup { revision, ..setup };
            let (mut state, mut cues) = ((self.first_state)(&setup), Cues::default());
            let mut monkeys = self.monkeys(&setup);
            for _ in 0..SCRIPT_FRAMES {
                state.step(&monkeys.iter_mut().map(Monkey::input).collect::<Vec<_>>(), &mut cues);
            }
            digest.number(state.checksum().0);
        }
        digest.finish()
    }

    /// A full table, or ten seats of a crowd, for each mode, rule set and map. With the first map, it is there again with all
    /// options at their lowest, and at their highest.
    pub fn variants(&self, seed: u64) -> Vec<Setup> {
        let maps = || self.maps.iter().map(Some).chain(self.maps.is_empty().then_some(None));
        let mut variants = Vec::new();
        for (mode, rules) in
            self.modes.iter().flat_map(|mode| self.rule_sets.iter().map(move |rules| (mode, rules)))
        {
            let on = |map: Option<&&str>| Choices {
                mode: Some(mode.id.to_owned()),
                rules: Some(rules.id.to_owned()),
                map: map.map(|&map| map.to_owned()),
                ..Choices::default()
            };
            let seats = MOST_SEATS.min(*mode.seats.end()).max(*mode.seats.start());
            let table = |map| self.bot_match(&on(map), seats, seed);
            let mut usual: Vec<_> = maps().flat_map(table).collect();
            usual.dedup();
            let ends: [fn(&GameOption) -> u16; 2] = [|it| *it.range.start(), |it| *it.range.end()];
            let extremes = ends.map(|end| self.at_extreme(usual[0].clone(), end));
            let extremes = extremes.into_iter().filter(|setup| !setup.options.values.is_empty());
            variants.extend(usual.into_iter().chain(extremes));
        }
        variants
    }

    fn at_extreme(&self, mut setup: Setup, end: fn(&GameOption) -> u16) -> Setup {
        for option in self.options_of(&setup.options) {
            option.store(end(option), &mut setup.options.values);
        }
        self.deal_teams(&mut setup);
        setup
    }

    #[doc(hidden)]
    pub fn monkeys(&self, setup: &Setup) -> Vec<Monkey> {
        let buttons = self.buttons_in(&setup.options).len();
        (0..setup.seats.len() as u8)
            .map(|seat| Monkey::new(setup.seed, seat, buttons, self.axes))
            .collect()
    }

    /// Plays every seat: by a bot of the `level` that it is given, if the game has bots, or else at random.
    pub fn testers<L: Fn(u8) -> Option<u8>>(
        &self,
        setup: &Setup,
        level: L,
    ) -> impl FnMut(u8, &State) -> Input + use<L> {
        let bot = |seat| Some((self.bot)(setup, seat, level(seat).filter(|_| self.has_bot)?));
        let mut bots = Vec::from_iter((0..setup.seats.len() as u8).map(bot));
        let mut monkeys = self.monkeys(setup);
        move |seat, state| match &mut bots[usize::from(seat)] {
            Some(bot) => bot.input(state),
            None => monkeys[usize::from(seat)].input(),
        }
    }
}

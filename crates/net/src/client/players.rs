//! Who gives the inputs for each seat that this peer plays: a person, a bot or a recording.

use std::collections::BTreeMap;

use tandem_core::catalogue::GameEntry;
use tandem_core::replay::{Replay, TakeOver};
use tandem_core::room::MAX_PEOPLE;
use tandem_core::sim::{Input, InputQueue, Pilot, Seat, SeatSet, Setup, State};

use super::{OutsideBot, Warning};

/// Who plays the other seats after a take-over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponents {
    Bots {
        level: u8,
    },
    /// Their recorded inputs, and bots once those run out.
    Recorded,
}

pub(super) struct Players {
    autopilot: Option<u8>,
    outside_bot: Option<OutsideBot>,
    people: [InputQueue; MAX_PEOPLE],
    take_over: Option<(Replay, TakeOver, Opponents)>,
    /// The match in progress and the seats of the people here.
    table: Option<(&'static GameEntry, Setup, SeatSet)>,
    /// Made when first asked, since a departure can hand us another peer's bots.
    pilots: BTreeMap<u8, Box<dyn Pilot>>,
    /// What each bot has answered for a picture, with the frame that it saw. The tick takes that.
    answers: BTreeMap<u8, (u32, Input)>,
    failures: Vec<Warning>,
}

impl Players {
    pub(super) fn new(autopilot: Option<u8>, outside_bot: Option<OutsideBot>) -> Self {
        let (people, pilots, answers, failures) = Default::default();
        Self {
            autopilot,
            outside_bot,
            people,
            take_over: None,
            table: None,
            pilots,
            answers,
            failures,
        }
    }

    pub(super) fn take_over(&mut self, replay: Replay, from: TakeOver, opponents: Opponents) {
        self.take_over = Some((replay, from, opponents));
    }

    pub(super) fn taken_over(&self) -> Option<(&Replay, TakeOver)> {
        self.take_over.as_ref().map(|(replay, from, _)| (replay, *from))
    }

    pub(super) fn begin(&mut self, game: &'static GameEntry, setup: &Setup, own_seats: SeatSet) {
        self.table = Some((game, setup.clone(), own_seats));
        self.forget_plans();
        // Keys that are down stay down, but presses meant for the last match are dropped.
        for queue in &mut self.people {
            while queue.take().is_full() {}
        }
    }

    /// The match is no longer where the bots last saw it.
    pub(super) fn forget_plans(&mut self) {
        self.pilots.clear();
        self.answers.clear();
    }

    pub(super) fn queue(&mut self, person: usize) -> Option<&mut InputQueue> {
        self.people.get_mut(person)
    }

    pub(super) fn release_buttons(&mut self) {
        self.people.iter_mut().for_each(InputQueue::release_all);
    }

    pub(super) fn forget_presses(&mut self) {
        self.people = Default::default();
    }

    pub(super) fn input(&mut self, seat: u8, state: &State) -> Input {
        let input = self.peek(seat, state);
        self.answers.remove(&seat);
        self.queue_of(seat).map(InputQueue::take);
        input
    }

    fn queue_of(&mut self, seat: u8) -> Option<&mut InputQueue> {
        let own_seats = self.table.as_ref().filter(|_| self.autopilot.is_none())?.2;
        self.queue(own_seats.iter().position(|own| own == seat)?)
    }

    /// What `input` would give now. A bot is asked once, so pictures change none of its moves.
    pub(super) fn peek(&mut self, seat: u8, state: &State) -> Input {
        if let Some(&(_, input)) = self.answers.get(&seat).filter(|it| it.0 == state.frame()) {
            return input;
        }
        let Some((game, setup, own_seats)) =
            self.table.as_ref().filter(|_| !state.departed().contains(seat))
        else {
            return Input::DEPARTED;
        };
        let person = own_seats.iter().position(|own| own == seat);
        let level = match (person, self.autopilot, &self.take_over) {
            (Some(person), None, _) => {
                return self.people.get(person).map_or(Input::NONE, InputQueue::peek);
            }
            (Some(_), Some(level), _) | (None, _, &Some((_, _, Opponents::Bots { level }))) => {
                level
            }
            (None, _, recorded) => {
                match recorded.as_ref().and_then(|(replay, ..)| replay.inputs(state.frame())) {
                    Some(inputs) => return inputs[usize::from(seat)],
                    None => setup.seats[usize::from(seat)].bot.unwrap_or(Seat::DEFAULT_BOT_LEVEL),
                }
            }
        };
        let is_first_bot = self.pilots.is_empty() && setup.seats[usize::from(seat)].bot.is_some();
        let is_outside_seat =
            if self.autopilot.is_some() { person == Some(0) } else { is_first_bot };
        let pilot = self.pilots.entry(seat).or_insert_with(|| match &self.outside_bot {
            Some(bot) if is_outside_seat => bot.pilot(game, setup, seat),
            _ => (game.bot)(setup, seat, level),
        });
        let input = pilot.input(state);
        self.answers.insert(seat, (state.frame(), input));
        if let Some(cause) = pilot.failure().filter(|_| input.has_departed()) {
            self.failures.push(Warning::BotFailed {
                name: setup.seats[usize::from(seat)].name.clone(),
                cause,
            });
        }
        input
    }

    pub(super) fn are_ready(&mut self, state: &State) -> bool {
        self.pilots.values_mut().all(|pilot| pilot.is_ready(state))
    }

    pub(super) fn take_failures(&mut self) -> impl Iterator<Item = Warning> {
        self.failures.dedup_by_key(|failure| failure.to_string());
        self.failures.drain(..)
    }
}

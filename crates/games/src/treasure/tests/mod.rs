mod balance;
mod invariants;
mod options;
mod rules;
mod screen;
mod sight;

use tandem_core::motion::{PIXEL, Point};
use tandem_core::sim::{Bot, COUNTDOWN_FRAMES, Cue, Cues, Game, Input, Setup};

use super::ENTRY;
use super::MAX_SEATS;
use super::beetle::{Beetle, Life};
use super::bot::Forager;
use super::game::Treasure;
use super::loot::{Item, Kind};
use crate::Choices;

fn setup(map: &str, seats: usize, seed: u64) -> Setup {
    let choices = Choices { map: Some(map.to_owned()), ..Choices::default() };
    ENTRY.bot_match(&choices, seats, seed).unwrap()
}

/// A place on the garden's longest lane, which is open from one side of the map to the other.
fn lane(x: i32) -> Point {
    Point::pixels(x, 500)
}

/// The garden after the countdown, with a beetle at each place and no treasure but what is buried.
fn staged(places: &[Point]) -> Treasure {
    let mut game = Treasure::new(&setup("garden", places.len(), 1));
    game.frame = COUNTDOWN_FRAMES;
    game.field.retain(|item| item.is_buried);
    game.seats.iter_mut().zip(places).for_each(|(beetle, &at)| beetle.at = at);
    game
}

impl Treasure {
    fn place(&mut self, kind: Kind, at: Point) {
        assert!(self.field.spawn(Item { kind, at, is_buried: false }));
    }

    fn on_the_ground(&self) -> Vec<(Kind, Point)> {
        self.field.iter().filter(|item| !item.is_buried).map(|item| (item.kind, item.at)).collect()
    }

    /// Plays the first seats' inputs for some frames, and gives all the cues.
    fn run(&mut self, frames: u16, first_inputs: &[Input]) -> Vec<Cue> {
        let mut inputs = [Input::NONE; MAX_SEATS];
        inputs[..first_inputs.len()].copy_from_slice(first_inputs);
        let mut cues = Cues::default();
        (0..frames).for_each(|_| self.step(&inputs, &mut cues));
        cues.as_slice().to_vec()
    }
}

/// Plays a match of bots to its end. `shown` may change what a bot is told of the state.
fn play(
    setup: &Setup,
    levels: [u8; 2],
    shown: impl Fn(&Beetle, &Treasure) -> Option<Treasure>,
    mut watch: impl FnMut(&Treasure, &[Cue]),
) -> Treasure {
    let mut game = Treasure::new(setup);
    let mut bots: Vec<_> = (0..setup.seats.len())
        .map(|seat| Forager::new(setup, seat as u8, levels[seat % 2]))
        .collect();
    let (mut inputs, mut cues) = (Vec::new(), Cues::default());
    while game.ending().is_none() {
        inputs.clear();
        for (bot, beetle) in bots.iter_mut().zip(&game.seats) {
            inputs.push(bot.input(shown(beetle, &game).as_ref().unwrap_or(&game)));
        }
        cues.clear();
        game.step(&inputs, &mut cues);
        watch(&game, cues.as_slice());
    }
    game
}

/// Worked out apart from `Sight`, with the numbers of the rules.
fn is_hidden(game: &Treasure, viewer: u8, other: &Beetle) -> bool {
    let within = |pixels: i64, of: Point| (other.at - of).length_squared() <= (pixels * 256).pow(2);
    other.seat % 2 != viewer % 2
        && (!within(400, game.seats[usize::from(viewer)].at)
            || game.tornadoes.iter().any(|tornado| within(64, tornado.at)))
}

/// The state without the beetles and the treasure that one beetle cannot see.
fn censored(game: &Treasure, me: &Beetle) -> Treasure {
    let mut shown = *game;
    for other in shown.seats.iter_mut().filter(|other| is_hidden(game, me.seat, other)) {
        (other.life, other.load) = (Life::Dead { wait_frames: 1 }, None);
    }
    shown.field.retain(|item| {
        item.kind = if item.is_buried { Kind::Apple } else { item.kind };
        item.at.is_within(400 * PIXEL, me.at)
    });
    shown
}

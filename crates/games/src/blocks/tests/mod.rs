mod assists;
mod bots;
mod controls;
mod custom;
mod garbage;
mod league;
mod movegen;
mod preview;
mod review;
mod royale;
mod rules;
mod scoring;
mod training;

use tandem_core::sim::{Button, COUNTDOWN_FRAMES, Cues, Game, Input, Setup};

use super::Handling;
use super::board::Board;
use super::cue_kind::CueKind;
use super::falling::Falling;
use super::game::Blocks;
use super::perft::parse_board;
use super::piece::{Facing, Piece, Shape};
use super::player::Player;
use super::rules::Rules;
use super::{ENTRY, button};
use crate::Choices;

fn setup(mode: &str, rules: &str, seats: usize, seed: u64) -> Setup {
    let choices =
        Choices { mode: Some(mode.into()), rules: Some(rules.into()), ..Choices::default() };
    ENTRY.bot_match(&choices, seats, seed).unwrap()
}

fn setup_with(mode: &str, rules: &str, seats: usize, settings: &str) -> Setup {
    let mut setup = setup(mode, rules, seats, 1);
    for (key, value) in settings.split_whitespace().filter_map(|it| it.split_once('=')) {
        ENTRY.set(&mut setup, key, value).unwrap();
    }
    setup
}

fn board(rows: &str) -> Board {
    parse_board(rows).unwrap()
}

fn piece(shape: Shape, facing: Facing, x: i8, y: i8) -> Piece {
    Piece { shape, facing, x, y }
}

fn taps(buttons: &[Button]) -> Input {
    buttons.iter().fold(Input::NONE, |input, &button| input.tap(button))
}

/// A match past its countdown. Methods that name no seat are about seat 0.
struct Table {
    game: Blocks,
    cues: Cues,
}

impl Table {
    fn of(setup: &Setup) -> Self {
        let mut table = Self { game: Blocks::new(setup), cues: Cues::default() };
        table.wait(COUNTDOWN_FRAMES);
        table
    }

    fn new(mode: &str, rules: &str, seats: usize) -> Self {
        let mut table = Self::of(&setup(mode, rules, seats, 1));
        table.player().handling = Handling::default();
        table
    }

    /// With settings such as `arr=0 gravity=200`.
    fn with(mode: &str, rules: &str, seats: usize, settings: &str) -> Self {
        Self::of(&setup_with(mode, rules, seats, settings))
    }

    fn solo() -> Self {
        Self::new("marathon", "modern", 1)
    }

    fn player(&mut self) -> &mut Player {
        self.game.player_mut(0)
    }

    fn piece(&self) -> Piece {
        self.game.player(0).falling.unwrap().piece
    }

    fn arrange(&mut self, seat: u8, board: Board, piece: Piece) {
        assert!(board.fits(piece));
        let player = self.game.player_mut(seat);
        (player.field.board, player.falling) = (board, Some(Falling::new(piece)));
    }

    /// Readies the seat to clear `lines` with a hard drop, leaving cells behind.
    fn arrange_clear(&mut self, seat: u8, lines: usize) {
        let rows = "#........./".to_owned() + &"#########./".repeat(lines);
        self.arrange(seat, board(&rows), piece(Shape::I, Facing::West, 9, 2));
    }

    /// Seats past `inputs` press nothing.
    fn step_all(&mut self, inputs: &[Input]) {
        let mut all = vec![Input::NONE; self.game.players().count()];
        all[..inputs.len()].copy_from_slice(inputs);
        self.cues.clear();
        self.game.step(&all, &mut self.cues);
    }

    fn step(&mut self, input: Input) {
        self.step_all(&[input]);
    }

    fn tap(&mut self, button: Button) {
        self.step(taps(&[button]));
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.step(Input::NONE));
    }

    /// Those of the last frame.
    fn events(&self) -> Vec<CueKind> {
        self.cues.as_slice().iter().map(|cue| CueKind::of(cue).unwrap()).collect()
    }
}

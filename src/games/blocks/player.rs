//! One seat: its field, and what its own buttons do there.

use serde::{Deserialize, Serialize};

use super::Handling;
use super::auto_shift::AutoShift;
use super::board::WIDTH;
use super::button;
use super::cue_kind::CueKind;
use super::dealer::Dealer;
use super::falling::Falling;
use super::field::Field;
use super::garbage::{Batch, MOST_LINES_AT_ONCE, Pending, Travelling};
use super::piece::Shape;
use super::rotation::{Spin, Turn};
use super::rules::{HARD_DROP_GUARD_FRAMES, Mode, ROW, Rules, SPRINT_LINES, gravity};
use super::scoring::{Clear, HARD_DROP_POINTS, SOFT_DROP_POINTS, Streak};
use crate::sim::{Button, COUNTDOWN_FRAMES, Cues, Input, Rng};

/// The generator stream that deals pieces. Each seat's holes come from a stream after it.
const PIECE_STREAM: u64 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Player {
    pub(super) score: u64,
    pub(super) field: Field,
    /// `None` in the countdown and once the seat is out.
    pub(super) falling: Option<Falling>,
    pub(super) hold: Option<Shape>,
    /// Hold has been used since the last lock.
    pub(super) has_held: bool,
    pub(super) dealer: Dealer,
    pub(super) streak: Streak,
    pub(super) pending: Pending,
    pub(super) travelling: Travelling,
    /// The seat that its last attack was aimed at.
    pub(super) last_aim: u8,
    pub(super) hole_rng: Rng,
    pub(super) handling: Handling,
    auto_shift: AutoShift,
    /// How many more frames a hard drop is ignored for.
    pub(super) hard_drop_guard: u8,
    /// The frame in which it topped out, left or finished.
    pub(super) stopped_at: Option<u32>,
    pub(super) tally: Tally,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) pieces: u32,
    pub(super) lines: u32,
    /// Lines of attack made, whether they were sent or cancelled garbage.
    pub(super) attack: u32,
    /// Garbage lines that entered the field.
    pub(super) received: u32,
    pub(super) quads: u32,
    pub(super) spins: u32,
    pub(super) best_combo: u8,
    pub(super) keys: u32,
    /// These two only number the cues.
    moves: u32,
    pub(super) arrivals: u32,
}

impl Player {
    pub(super) fn new(rules: &Rules, seed: u64, seat: u8, handling: Handling) -> Self {
        Self {
            score: 0,
            field: Field::default(),
            falling: None,
            hold: None,
            has_held: false,
            dealer: Dealer::new(Rng::new(seed, PIECE_STREAM), rules.deals_bags),
            streak: Streak::default(),
            pending: Pending::default(),
            travelling: Travelling::default(),
            last_aim: seat,
            hole_rng: Rng::new(seed, PIECE_STREAM + 1 + u64::from(seat)),
            handling,
            auto_shift: AutoShift::default(),
            hard_drop_guard: 0,
            stopped_at: None,
            tally: Tally::default(),
        }
    }

    pub(super) fn is_playing(&self) -> bool {
        self.stopped_at.is_none()
    }

    pub(super) fn receive(&mut self, lines: u8) {
        let hole = self.hole_rng.below(WIDTH as u32) as u8;
        self.pending.push(Batch { lines, hole });
    }
}

/// One seat's part of one frame. It sees no other seat.
pub(super) struct SeatFrame<'a> {
    pub(super) player: &'a mut Player,
    pub(super) seat: u8,
    pub(super) rules: &'a Rules,
    pub(super) frame: u32,
    pub(super) cues: &'a mut Cues,
}

impl SeatFrame<'_> {
    /// Presses in their order, then auto-repeat, gravity and the lock delay. An attack is left in
    /// the frame's slot of `travelling`, still to be aimed.
    pub(super) fn play(&mut self, input: Input) {
        let repeat = self.player.auto_shift.step(input, self.player.handling);
        if self.frame < COUNTDOWN_FRAMES {
            if self.frame + 1 == COUNTDOWN_FRAMES {
                self.deal();
            }
            return;
        }
        input.pressed().for_each(|button| self.press(button));
        self.player.hard_drop_guard = self.player.hard_drop_guard.saturating_sub(1);
        if repeat != 0 {
            self.shift(repeat);
        }
        self.fall(input);
    }

    pub(super) fn stop(&mut self, why: CueKind) {
        self.player.falling = None;
        self.player.stopped_at = Some(self.frame);
        self.cues.push(why.cue(self.seat, 0));
    }

    fn press(&mut self, button: Button) {
        match button {
            _ if self.player.falling.is_none() => return,
            button::LEFT => self.shift(-1),
            button::RIGHT => self.shift(1),
            button::SOFT_DROP => self.start_soft_drop(),
            button::HARD_DROP => self.hard_drop(),
            button::CLOCKWISE => self.turn(Turn::Clockwise),
            button::ANTICLOCKWISE => self.turn(Turn::Anticlockwise),
            button::HALF_TURN => self.turn(Turn::Half),
            button::HOLD => self.hold(),
            _ => return,
        }
        self.player.tally.keys += 1;
    }

    fn shift(&mut self, columns: i8) {
        let Player { falling: Some(falling), field, .. } = self.player else { return };
        let steps = (1..=columns.abs()).map(|n| falling.piece.moved((n * columns.signum(), 0)));
        if let Some(piece) = steps.take_while(|&piece| field.board.fits(piece)).last() {
            falling.steer(piece, Spin::None, self.rules.lock_resets);
            self.announce_move(CueKind::Shift);
        }
    }

    fn turn(&mut self, turn: Turn) {
        let Player { falling: Some(falling), field, .. } = self.player else { return };
        if let Some((piece, spin)) = self.rules.rotation.turn(&field.board, falling.piece, turn) {
            falling.steer(piece, spin, self.rules.lock_resets);
            self.announce_move(CueKind::Turn(spin));
        }
    }

    /// The press itself moves the piece, so that a tap shorter than a frame counts.
    fn start_soft_drop(&mut self) {
        let Player { falling: Some(falling), field, handling, score, .. } = self.player else {
            return;
        };
        let rows = if handling.soft_drop == Handling::INSTANT_SOFT_DROP { i8::MAX } else { 1 };
        *score += SOFT_DROP_POINTS * u64::from(falling.descend(&field.board, rows));
        falling.fall = 0;
    }

    fn hard_drop(&mut self) {
        let Player { falling: Some(falling), field, hard_drop_guard: 0, score, .. } = self.player
        else {
            return;
        };
        let rows = falling.descend(&field.board, i8::MAX);
        *score += HARD_DROP_POINTS * u64::from(rows);
        let landed = *falling;
        self.announce(CueKind::HardDrop { piece: landed.piece, rows });
        self.lock(landed);
    }

    fn hold(&mut self) {
        let Player { falling: Some(falling), has_held: false, .. } = *self.player else { return };
        if self.rules.has_hold {
            self.player.has_held = true;
            self.announce(CueKind::Hold);
            match self.player.hold.replace(falling.piece.shape) {
                Some(shape) => self.enter(shape),
                None => self.deal(),
            }
        }
    }

    fn fall(&mut self, input: Input) {
        let gravity = gravity(self.level());
        let Player { falling: Some(falling), field, handling, score, .. } = self.player else {
            return;
        };
        let is_soft = input.is_held(button::SOFT_DROP);
        let speed = match handling.soft_drop {
            Handling::INSTANT_SOFT_DROP if is_soft => ROW * i8::MAX as u32,
            factor if is_soft => gravity * u32::from(factor),
            _ => gravity,
        };
        let rows = falling.fall(&field.board, speed);
        if is_soft {
            *score += SOFT_DROP_POINTS * u64::from(rows);
        }
        if falling.must_lock() {
            let landed = *falling;
            self.player.hard_drop_guard = HARD_DROP_GUARD_FRAMES;
            self.lock(landed);
        }
    }

    fn lock(&mut self, Falling { piece, spin, .. }: Falling) {
        self.announce(CueKind::Lock(piece));
        let rows = self.player.field.place(piece);
        let is_perfect = rows != 0 && self.player.field.board.height() == 0;
        let lines = rows.count_ones() as u8;
        let clear = self.player.streak.lock(lines, spin, is_perfect, self.rules.has_bonuses);
        if clear != Clear::default() {
            let lowest_row = piece.lowest_row() as u8;
            self.announce(CueKind::Clear { clear, lowest_row, rows: (rows >> lowest_row) as u8 });
            self.reward(clear);
        }
        if lines == 0 {
            self.take_garbage();
        }
        self.player.tally.pieces += 1;
        self.player.has_held = false;
        if self.rules.mode == Mode::Sprint && self.player.tally.lines >= SPRINT_LINES {
            self.stop(CueKind::Finish);
        } else if piece.is_out_of_sight() || self.player.field.board.height() > self.rules.rows {
            self.stop(CueKind::TopOut);
        } else {
            self.deal();
        }
    }

    fn reward(&mut self, clear: Clear) {
        let level = self.level();
        self.player.score += clear.points(level);
        let tally = &mut self.player.tally;
        tally.lines += u32::from(clear.lines);
        tally.attack += u32::from(clear.attack());
        tally.quads += u32::from(clear.lines == 4);
        tally.spins += u32::from(clear.spin != Spin::None);
        tally.best_combo = tally.best_combo.max(clear.combo);
        if self.level() > level {
            self.announce(CueKind::LevelUp);
        }
        let cancelled = self.player.pending.cancel(clear.attack());
        if cancelled > 0 {
            self.announce(CueKind::Cancel { lines: cancelled });
        }
        if self.rules.mode == Mode::Versus {
            self.player.travelling.slot(self.frame).lines += clear.attack() - cancelled;
        }
    }

    fn take_garbage(&mut self) {
        let mut lines = 0;
        for batch in self.player.pending.take(MOST_LINES_AT_ONCE) {
            self.player.field.raise(batch.lines, batch.hole);
            lines += batch.lines;
        }
        if lines > 0 {
            self.player.tally.received += u32::from(lines);
            self.announce(CueKind::Garbage { lines });
        }
    }

    fn deal(&mut self) {
        let shape = self.player.dealer.deal();
        self.enter(shape);
    }

    fn enter(&mut self, shape: Shape) {
        match self.player.field.board.enter(shape) {
            Some(piece) => self.player.falling = Some(Falling::new(piece)),
            None => self.stop(CueKind::TopOut),
        }
    }

    fn level(&self) -> u32 {
        self.rules.level(self.frame.saturating_sub(COUNTDOWN_FRAMES), self.player.tally.lines)
    }

    /// For what happens at most once a piece.
    fn announce(&mut self, event: CueKind) {
        self.cues.push(event.cue(self.seat, self.player.tally.pieces));
    }

    fn announce_move(&mut self, event: CueKind) {
        self.player.tally.moves += 1;
        self.cues.push(event.cue(self.seat, self.player.tally.moves));
    }
}

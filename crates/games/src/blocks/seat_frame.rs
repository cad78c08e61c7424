//! One seat's part of one frame: what its own buttons do. It sees no other seat.

use tandem_core::sim::{Button, COUNTDOWN_FRAMES, Cue, Cues, FRAMES_PER_SECOND, Input, Weight};

use super::assists::Early;
use super::cue_kind::CueKind;
use super::falling::Falling;
use super::field::Field;
use super::piece::Shape;
use super::player::Player;
use super::rotation::{Rotation, Spin, Turn};
use super::rules::{HARD_DROP_GUARD_FRAMES, Mode, Rules};
use super::scoring::{Clear, HARD_DROP_POINTS, SOFT_DROP_POINTS, Streak};
use super::{Handling, button, league};

const TURNS: [(Button, Turn); 3] = [
    (button::CLOCKWISE, Turn::Clockwise),
    (button::HALF_TURN, Turn::Half),
    (button::ANTICLOCKWISE, Turn::Anticlockwise),
];
/// A soft drop of more rows a frame counts as instant.
const INSTANT_ROWS: u32 = 20;
const LINES_A_SPLIT: u32 = 10;

pub(super) struct SeatFrame<'a> {
    pub(super) player: &'a mut Player,
    pub(super) seat: u8,
    pub(super) rules: &'a Rules,
    pub(super) frame: u32,
    pub(super) cues: &'a mut Cues,
    pub(super) input: Input,
    /// The columns that auto-repeat has yet to shift in this frame.
    pub(super) repeat: i8,
}

fn turn_of(button: Button) -> Option<Turn> {
    TURNS.iter().find(|it| it.0 == button).map(|it| it.1)
}

impl SeatFrame<'_> {
    /// Presses in their order, then auto-repeat, gravity and the lock delay.
    pub(super) fn play(&mut self, input: Input) {
        let Player { auto_shift, handling, assists, .. } = self.player;
        (self.input, self.repeat) = (input, auto_shift.step(input, *handling, *assists));
        if self.frame < COUNTDOWN_FRAMES {
            return self.count_down();
        }
        self.garbage_by_the_clock();
        input.pressed().for_each(|button| self.press(button));
        self.player.hard_drop_guard = self.player.hard_drop_guard.saturating_sub(1);
        if self.repeat != 0 {
            self.shift(self.repeat);
        }
        self.fall();
    }

    /// The presses of a frame whose input may yet grow, as far as nothing can change their outcome.
    /// A key that is down now may be up by the frame's end, and a soft drop may be down.
    pub(super) fn preview(&mut self, input: Input) {
        const EARLY_KEYS: [Button; 4] = [button::HOLD, TURNS[0].0, TURNS[1].0, TURNS[2].0];
        if self.frame < COUNTDOWN_FRAMES {
            return;
        }
        self.garbage_by_the_clock();
        let (input, cues) = (input.release(button::SOFT_DROP), &mut Cues::default());
        self.input = input;
        for button in input.pressed() {
            let mut outcome = |input| {
                let player = &mut self.player.clone();
                SeatFrame { player, cues, input, ..*self }.press(button);
                (player.field, player.hold, player.falling.map(|it| it.piece))
            };
            let seen = outcome(input);
            if EARLY_KEYS.into_iter().any(|key| outcome(input.release(key)) != seen) {
                return;
            }
            let may_fall =
                outcome(Input { held: input.held | 1 << button::SOFT_DROP, ..input }) != seen;
            self.press(button);
            if may_fall {
                return;
            }
        }
    }

    pub(super) fn stop(&mut self, why: CueKind) {
        self.player.falling = None;
        self.player.stopped_at = Some(self.frame);
        self.cues.push(why.cue(self.seat, 0));
    }

    fn garbage_by_the_clock(&mut self) {
        let interval = u32::from(self.rules.garbage_seconds) * FRAMES_PER_SECOND;
        if !(self.frames_played() + 1).is_multiple_of(interval) {
            return;
        }
        if self.rules.mode != Mode::Survival {
            return self.player.receive(1);
        }
        self.player.raise_row();
        self.announce_move(CueKind::Garbage { lines: 1 });
        if self.player.field.board.height() > self.rules.rows {
            self.stop(CueKind::TopOut);
        }
    }

    /// Zen only empties the board, and says that play goes on.
    fn top_out(&mut self) -> bool {
        if self.rules.mode == Mode::Zen {
            (self.player.field, self.player.pending) = (Field::default(), Default::default());
            self.announce(CueKind::Sweep);
        } else {
            self.stop(CueKind::TopOut);
        }
        self.player.is_playing()
    }

    fn count_down(&mut self) {
        let quarters: u8 = self.input.pressed().filter_map(turn_of).map(|turn| turn as u8).sum();
        self.player.early_quarters = (self.player.early_quarters + quarters) % 4;
        self.player.early_hold |= self.input.was_pressed(button::HOLD);
        if self.frame + 1 == COUNTDOWN_FRAMES {
            self.deal();
            (self.player.early_quarters, self.player.early_hold) = (0, false);
        }
    }

    fn press(&mut self, button: Button) {
        let Some(falling) = self.player.falling else { return };
        self.player.finesse.count(match button {
            button::HALF_TURN if self.rules.rotation != Rotation::Pivoting => 2,
            _ => u8::from(
                turn_of(button).is_some() || [button::LEFT, button::RIGHT].contains(&button),
            ),
        });
        match (button, turn_of(button)) {
            (_, Some(turn)) => self.turn(turn),
            (button::LEFT, _) => self.shift(-1),
            (button::RIGHT, _) => self.shift(1),
            (button::SOFT_DROP, _) => self.start_soft_drop(),
            (button::HARD_DROP, _) => self.hard_drop(),
            (button::HOLD, _) if self.can_hold() => self.hold(falling.piece.shape),
            (button::HOLD, _) => {}
            _ => return,
        }
        self.player.tally.keys += 1;
    }

    /// A cell at a time, since the piece may fall in between.
    fn shift(&mut self, columns: i8) {
        let mut moved = 0;
        while let Player { falling: Some(falling), field, auto_shift, .. } = self.player
            && moved != columns
        {
            let piece = falling.piece.moved((columns.signum(), 0));
            auto_shift.is_blocked = !field.board.fits(piece);
            if auto_shift.is_blocked {
                break;
            } else if moved == 0 || self.rules.is_league {
                falling.steer(piece, Spin::None, self.rules);
            } else {
                falling.go_to(piece, Spin::None, self.rules);
            }
            moved += columns.signum();
            self.drop_if_preferred();
        }
        if moved != 0 {
            self.announce_move(CueKind::Shift);
        }
    }

    fn turn(&mut self, turn: Turn) {
        let Player { falling: Some(falling), field, .. } = self.player else { return };
        if let Some((piece, spin)) = self.rules.rotation.turn(&field.board, falling.piece, turn) {
            let spin = self.rules.spins.judge(&field.board, piece, spin);
            falling.steer(piece, spin, self.rules);
            self.announce_move(CueKind::Turn(spin));
            self.cut_auto_shift();
        }
    }

    fn cut_auto_shift(&mut self) {
        let Player { auto_shift, handling, assists, .. } = self.player;
        if assists
            .is_some_and(|it| auto_shift.cut(*handling, it.dcd_tenths, self.rules.cuts_charging))
        {
            self.repeat = 0;
        }
    }

    /// The press itself moves the piece, so that a tap shorter than a frame counts.
    fn start_soft_drop(&mut self) {
        let is_instant = self.player.handling.soft_drop == Handling::INSTANT_SOFT_DROP;
        self.soft_drop(if is_instant { i8::MAX } else { 1 });
    }

    fn drop_if_preferred(&mut self) {
        let is_preferred = self.player.assists.is_some_and(|it| it.prefers_soft_drop);
        if is_preferred
            && self.input.is_held(button::SOFT_DROP)
            && self.speed() > INSTANT_ROWS * self.rules.row()
        {
            self.soft_drop(i8::MAX);
        }
    }

    fn soft_drop(&mut self, rows: i8) {
        let Player { falling: Some(falling), field, score, finesse, .. } = self.player else {
            return;
        };
        finesse.has_soft_dropped = true;
        *score += SOFT_DROP_POINTS * u64::from(falling.descend(&field.board, rows, self.rules));
        falling.fall = 0;
    }

    fn hard_drop(&mut self) {
        let Player { falling: Some(falling), field, hard_drop_guard: 0, score, .. } = self.player
        else {
            return;
        };
        let rows = falling.descend(&field.board, i8::MAX, self.rules);
        *score += HARD_DROP_POINTS * u64::from(rows);
        let landed = *falling;
        self.announce(CueKind::HardDrop { piece: landed.piece, rows });
        self.lock(landed);
    }

    fn can_hold(&self) -> bool {
        self.rules.has_hold && !self.player.has_held
    }

    fn hold(&mut self, shape: Shape) {
        self.player.has_held = true;
        self.announce(CueKind::Hold);
        match self.player.hold.replace(shape) {
            Some(shape) => self.enter(shape),
            None => self.deal(),
        }
    }

    /// Of this frame's fall, with the soft drop if that is held.
    fn speed(&self) -> u32 {
        let gravity = self.rules.gravity(self.frames_played(), self.player.tally.lines);
        match self.player.handling.soft_drop {
            _ if !self.input.is_held(button::SOFT_DROP) => gravity,
            Handling::INSTANT_SOFT_DROP => self.rules.row() * i8::MAX as u32,
            factor => self.rules.soft_gravity(gravity) * u32::from(factor),
        }
    }

    fn fall(&mut self) {
        let speed = self.speed();
        let Player { falling: Some(falling), field, score, assists, finesse, .. } = self.player
        else {
            return;
        };
        let (rows, must_lock) = falling.fall(&field.board, speed, self.rules);
        if self.input.is_held(button::SOFT_DROP) {
            *score += SOFT_DROP_POINTS * u64::from(rows);
            finesse.has_soft_dropped = true;
        }
        if must_lock {
            let (landed, is_guarded) = (*falling, assists.is_none_or(|it| it.guards_hard_drop));
            self.player.hard_drop_guard = if is_guarded { HARD_DROP_GUARD_FRAMES } else { 0 };
            self.lock(landed);
        }
    }

    fn lock(&mut self, Falling { piece, spin, .. }: Falling) {
        self.player.finesse.judge(self.rules.rotation, piece);
        if self.rules.mode == Mode::Finesse && self.player.finesse.missed.is_some() {
            self.announce_move(CueKind::Fault);
            return self.enter(piece.shape);
        }
        self.announce(CueKind::Lock(piece));
        let (garbage_rows, before) = (self.player.field.garbage_rows(), self.player.streak);
        let rows = self.player.field.place(piece);
        let is_perfect = rows != 0 && self.player.field.board.height() == 0;
        let lines = rows.count_ones() as u8;
        let clear = self.player.streak.lock(lines, spin, is_perfect, self.rules.scoring());
        if clear != Clear::default() {
            let lowest_row = piece.lowest_row() as u8;
            self.announce(CueKind::Clear { clear, lowest_row, rows: (rows >> lowest_row) as u8 });
            self.count(clear);
            self.attack(before, clear, (rows & garbage_rows).count_ones());
        }
        let garbage = if lines == 0 { self.player.take_garbage(self.rules) } else { 0 };
        let garbage = garbage + self.player.refill_cheese(self.rules);
        if garbage > 0 {
            self.announce(CueKind::Garbage { lines: garbage });
        }
        self.player.tally.pieces += 1;
        self.player.has_held = false;
        let is_over_top = self.rules.is_locked_out(piece, lines)
            || self.player.field.board.height() > self.rules.rows;
        if self.player.has_reached_goal(self.rules) {
            self.stop(CueKind::Finish);
        } else if !is_over_top || self.top_out() {
            self.deal();
        }
    }

    fn count(&mut self, clear: Clear) {
        let (level, clock) = (self.level(), self.frames_played() + 1);
        self.player.score += clear.points(level);
        let tally = &mut self.player.tally;
        tally.lines += u32::from(clear.lines);
        tally.quads += u32::from(clear.lines == 4);
        tally.spins += u32::from(clear.spin != Spin::None);
        tally.best_combo = tally.best_combo.max(clear.combo);
        let reached = tally.split_frames.iter_mut().take((tally.lines / LINES_A_SPLIT) as usize);
        reached.filter(|split| **split == 0).for_each(|split| *split = clock);
        if self.level() > level {
            self.announce(CueKind::LevelUp);
        }
    }

    fn attack(&mut self, before: Streak, clear: Clear, garbage_rows: u32) {
        let byte = |lines: u32| lines.try_into().unwrap_or(u8::MAX);
        let parts =
            self.rules.scoring().attack(before, clear, garbage_rows > 0, self.frames_played());
        self.player.tally.garbage_cleared += garbage_rows;
        let surge: u32 = parts[..3].iter().sum();
        if surge > 0 {
            self.player.tally.surges += 1;
            self.announce(CueKind::Surge { lines: byte(surge) });
        }
        let cancelled = self.player.strike(parts, self.rules, self.frame);
        if cancelled > 0 {
            self.announce(CueKind::Cancel { lines: byte(cancelled) });
        }
    }

    fn deal(&mut self) {
        let shape = self.player.dealer.deal(self.rules);
        let holds_at_once = match self.player.assists.map_or(Early::Off, |it| it.early_hold) {
            Early::Tap => self.player.early_hold,
            Early::Hold => self.has_been_down(button::HOLD),
            Early::Off => false,
        };
        if holds_at_once && self.can_hold() { self.hold(shape) } else { self.enter(shape) }
    }

    fn enter(&mut self, shape: Shape) {
        let Some(piece) = self.rules.enter(&self.player.field.board, shape, self.player.streak)
        else {
            if self.top_out() {
                self.enter(shape);
            }
            return;
        };
        self.player.finesse.start_piece();
        let falling = self.player.falling.insert(Falling::new(piece));
        falling.fall = if self.rules.is_league { league::FIRST_FALL } else { 0 };
        self.cut_auto_shift();
        let quarters = match self.player.assists.map_or(Early::Off, |it| it.early_turn) {
            Early::Tap => self.player.early_quarters,
            Early::Hold => {
                TURNS.iter().filter(|it| self.has_been_down(it.0)).map(|it| it.1 as u8).sum()
            }
            Early::Off => 0,
        };
        if let Some(&(_, turn)) = TURNS.iter().find(|it| it.1 as u8 == quarters % 4) {
            self.turn(turn);
        }
        self.drop_if_preferred();
    }

    /// A press in this frame acts in its own turn.
    fn has_been_down(&self, button: Button) -> bool {
        self.input.is_held(button) && !self.input.was_pressed(button)
    }

    fn frames_played(&self) -> u32 {
        self.frame.saturating_sub(COUNTDOWN_FRAMES)
    }

    fn level(&self) -> u32 {
        self.rules.level(self.frames_played(), self.player.tally.lines)
    }

    /// For what happens at most once a piece.
    fn announce(&mut self, event: CueKind) {
        let cue = event.cue(self.seat, self.player.tally.pieces);
        // The quads of a crowd would mark all of a replay's timeline.
        let weight = if self.rules.mode == Mode::Royale { Weight::Ordinary } else { cue.weight };
        self.cues.push(Cue { weight, ..cue });
    }

    fn announce_move(&mut self, event: CueKind) {
        self.player.tally.moves += 1;
        self.cues.push(event.cue(self.seat, self.player.tally.moves));
    }
}

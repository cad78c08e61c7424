//! One seat: its field, its garbage and its counts.

use serde::{Deserialize, Serialize};
use tandem_core::sim::{Rng, Setup};

use super::Handling;
use super::assists::Assists;
use super::auto_shift::AutoShift;
use super::board::WIDTH;
use super::dealer::Dealer;
use super::falling::Falling;
use super::field::Field;
use super::finesse::Finesse;
use super::garbage::{Batch, ByFrame, Pending, Travelling};
use super::league::OPENER_PIECES;
use super::options::{GARBAGE, HANDICAPS, SAME_PIECES};
use super::piece::Shape;
use super::position;
use super::rules::{Mode, Rules};
use super::scoring::Streak;

/// The generator stream that deals pieces. Each seat's holes come from a stream after it.
const PIECE_STREAM: u64 = 0;
/// The first of those that deal each seat pieces of its own.
const OWN_PIECE_STREAM: u64 = 50;
/// Added to both kinds in a royale, where the holes' streams would otherwise run into the pieces'.
const ROYALE_STREAMS: [u64; 2] = [1000, 2000];
/// An attack at its usual strength.
const FULL_STRENGTH: u32 = 100 * 100;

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
    pub(super) auto_shift: AutoShift,
    /// How many more frames a hard drop is ignored for.
    pub(super) hard_drop_guard: u8,
    /// The frame in which it topped out, left or finished.
    pub(super) stopped_at: Option<u32>,
    pub(super) tally: Tally,
    pub(super) assists: Option<Assists>,
    /// What was pressed in the countdown: quarter turns clockwise, and hold.
    pub(super) early_quarters: u8,
    pub(super) early_hold: bool,
    /// Its team or, without teams, its seat.
    pub(super) side: u8,
    /// Its own seat until an attack has arrived.
    pub(super) last_attacker: u8,
    /// For those who aim at the highest stack, each in the slot of the frame from which rivals know it.
    pub(super) heights: ByFrame<u8>,
    pub(super) finesse: Finesse,
    /// Of the last row of cheese.
    pub(super) last_hole: u8,
    /// In parts of `FULL_STRENGTH`, like what is left over from earlier attacks.
    pub(super) strength: u32,
    spare_strength: u32,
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
    pub(super) moves: u32,
    pub(super) arrivals: u32,
    pub(super) sent: u32,
    /// Lines meant for it that met its attacks, while pending or on their way.
    pub(super) cancelled: u32,
    pub(super) garbage_cleared: u32,
    pub(super) surges: u32,
    /// Its clock at each ten lines of a sprint, or 0.
    pub(super) split_frames: [u32; 3],
}

impl Player {
    pub(super) fn new(rules: &Rules, setup: &Setup, seat: u8) -> Self {
        let (Setup { options, seed, .. }, sitter) = (setup, &setup.seats[usize::from(seat)]);
        let [more_pieces, more_holes] =
            if rules.mode == Mode::Royale { ROYALE_STREAMS } else { [0; 2] };
        let pieces = if SAME_PIECES.is_on(options) {
            PIECE_STREAM
        } else {
            OWN_PIECE_STREAM + more_pieces + u64::from(seat)
        };
        let kept_percent = 100 - HANDICAPS.get(usize::from(seat)).map_or(0, |it| it.of(options));
        // In a race, everybody digs the same cheese.
        let holes =
            PIECE_STREAM + 1 + more_holes + if rules.mode.has_attacks() { seat.into() } else { 0 };
        let start = position::of(options);
        let mut player = Self {
            score: 0,
            field: position::field(&start),
            falling: None,
            hold: start.supply.hold.and_then(position::shape).filter(|_| rules.has_hold),
            has_held: false,
            dealer: Dealer::new(Rng::new(*seed, pieces), rules),
            streak: Streak::default(),
            pending: Pending::default(),
            travelling: Travelling::default(),
            last_aim: seat,
            hole_rng: Rng::new(*seed, holes),
            handling: Handling::of(sitter),
            auto_shift: AutoShift::default(),
            hard_drop_guard: 0,
            stopped_at: None,
            tally: Tally::default(),
            assists: rules.has_assists.then(|| Assists::of(sitter)),
            early_quarters: 0,
            early_hold: false,
            side: setup.side(seat),
            last_attacker: seat,
            heights: Default::default(),
            strength: u32::from(GARBAGE.of(options)) * u32::from(kept_percent),
            spare_strength: 0,
            finesse: Finesse::default(),
            last_hole: (seed % WIDTH as u64) as u8,
        };
        player.refill_cheese(rules);
        player
    }

    pub(super) fn is_playing(&self) -> bool {
        self.stopped_at.is_none()
    }

    /// Of its stack and its pending garbage.
    pub(super) fn rows(&self) -> u8 {
        (u32::from(self.field.board.height()) + self.pending.lines()).try_into().unwrap_or(u8::MAX)
    }

    pub(super) fn receive(&mut self, lines: u8) {
        let hole = self.hole_rng.below(WIDTH as u32) as u8;
        self.pending.push(Batch { lines, hole });
    }

    /// Spends each part of an attack on the pending lines, and leaves the rest in
    /// `travelling`, still to be aimed. Returns how many lines it cancelled.
    pub(super) fn strike(
        &mut self,
        parts: impl IntoIterator<Item = u32>,
        rules: &Rules,
        frame: u32,
    ) -> u32 {
        let before = self.tally.cancelled;
        for part in parts {
            let strength = part.min(u8::MAX.into()) * self.strength + self.spare_strength;
            self.spare_strength = strength % FULL_STRENGTH;
            let lines = (strength / FULL_STRENGTH).try_into().unwrap_or(u8::MAX);
            let is_opener = rules.is_league
                && self.tally.pieces < OPENER_PIECES
                && self.pending.lines() >= self.tally.sent;
            let spent = self.pending.cancel(lines);
            let for_free = if is_opener { self.pending.cancel(lines) } else { 0 };
            self.tally.attack += u32::from(lines);
            self.tally.cancelled += u32::from(spent) + u32::from(for_free);
            if rules.mode.has_attacks() {
                self.tally.sent += u32::from(lines - spent);
                self.travelling.slot(rules.arrival(frame)).add(lines - spent, rules.is_league);
            }
        }
        self.tally.cancelled - before
    }

    /// Lets pending lines into the field, and returns how many.
    pub(super) fn take_garbage(&mut self, rules: &Rules) -> u8 {
        let mut taken = 0;
        for Batch { lines, mut hole } in self.pending.take(rules.garbage_cap) {
            for _ in 0..lines {
                self.field.raise(1, hole);
                if rules.messiness_percent > 0
                    && self.hole_rng.below(100) < rules.messiness_percent.into()
                {
                    hole = (hole + 1 + self.hole_rng.below(WIDTH as u32 - 1) as u8) % WIDTH as u8;
                }
            }
            taken += lines;
        }
        self.tally.received += u32::from(taken);
        taken
    }
}

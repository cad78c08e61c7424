//! A beam search over the known pieces, which can be stopped after any position.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch};

use super::evaluate::{Outlook, evaluate, reward};
use super::weights::{LINE, Term, Weights};
use super::{Beam, Situation, Style};
use crate::blocks::board::Board;
use crate::blocks::movegen::Placement;
use crate::blocks::piece::{Piece, Shape};
use crate::blocks::rotation::Spins;
use crate::blocks::scoring::Streak;

/// Of a position from which the next piece has nowhere to go.
const LOST: i32 = -200 * LINE;
/// An attack is worth more by this share for each row that the rivals stand above `RIVAL_IN_DANGER`.
const URGENCY_PERCENT: i32 = 6;
const RIVAL_IN_DANGER: u8 = 10;

/// The first few moves.
pub(in crate::blocks) type Line = [Option<Piece>; 4];

#[derive(Clone, Copy)]
struct Position {
    board: Board,
    /// The piece that can be played instead of the queue's next. While hold is empty that is the
    /// piece in play, and the queue starts after it: the choice is the same.
    spare: Option<Shape>,
    streak: Streak,
    incoming: u8,
    /// The rewards of the moves that led here.
    earned: i32,
    /// The index of the first of those moves.
    first_move: u16,
    line: Line,
}

/// A position that may be kept, in a form that is cheap to sort.
#[derive(Clone, Copy)]
struct Candidate {
    /// Equal for two orders of moves that lead to the same position.
    key: u64,
    /// What has been earned, and what the board promises.
    value: i32,
    parent: u32,
    placement: Placement,
}

/// A move of the piece in play, and the best that has been seen to follow from it.
#[derive(Clone, Copy)]
pub(in crate::blocks) struct Finding {
    pub(in crate::blocks) placement: Placement,
    /// A line that gets further is better, whatever its value. `None` if the move is a top-out.
    pub(in crate::blocks) depth_and_value: Option<(usize, i32)>,
    pub(in crate::blocks) line: Line,
}

pub(in crate::blocks) struct Search {
    weights: Weights,
    style: Style,
    beam: Beam,
    queue: Vec<Shape>,
    /// Empty unless it guesses at the piece after `queue`.
    bag: Vec<Shape>,
    /// For each depth, the pieces from there to the next T.
    waits_for_t: Vec<u8>,
    /// How many pieces of `queue` the `parents` have used.
    depth: usize,
    findings: Vec<Finding>,
    /// The best first.
    parents: Vec<Position>,
    expanded: usize,
    candidates: Vec<Candidate>,
    /// A child that is no better than this cannot be kept.
    floor: i32,
    /// Kept for its allocation.
    placements: Vec<Placement>,
}

impl Search {
    /// `first_moves` are those within reach, each with the error made in judging it.
    pub(in crate::blocks) fn new(
        situation: &Situation,
        mut weights: Weights,
        beam: Beam,
        first_moves: impl IntoIterator<Item = (Placement, i32)>,
    ) -> Self {
        let &Situation { board, hold, streak, incoming, style, .. } = situation;
        let mut known = situation.queue.iter().copied();
        let spare = style.has_hold.then(|| hold.or_else(|| known.next())).flatten();
        let is_t = |&shape: &Shape| shape == Shape::T;
        let in_bag = situation.bag.len() / 2 + if situation.bag.iter().any(is_t) { 0 } else { 5 };
        let wait = |depth| {
            let later = || known.clone().skip(depth + 1);
            later().position(|it| is_t(&it)).unwrap_or(later().count() + in_bag).min(9) as u8
        };
        let urgency =
            URGENCY_PERCENT * i32::from(situation.rival_rows.saturating_sub(RIVAL_IN_DANGER));
        weights.0[Term::Attack as usize] += weights[Term::Attack] * urgency.min(100) / 100;
        let mut search = Self {
            weights: if style.spins == Spins::None {
                weights.without(&[Term::SlotOfTwo])
            } else {
                weights
            },
            style,
            beam,
            queue: known.clone().take(beam.depth).collect(),
            bag: if beam.depth > known.len() { situation.bag.clone() } else { Vec::new() },
            waits_for_t: (0..=beam.depth).map(wait).collect(),
            depth: 0,
            findings: Vec::new(),
            parents: Vec::new(),
            expanded: 0,
            candidates: Vec::new(),
            floor: i32::MIN,
            placements: Vec::new(),
        };
        // With no preview, the spare piece is all that there is.
        search.queue.extend(spare.filter(|_| search.queue.is_empty()));
        for (first_move, (placement, earned)) in (0..).zip(first_moves) {
            search.findings.push(Finding {
                placement,
                depth_and_value: None,
                line: Line::default(),
            });
            search.parents.push(Position {
                board,
                spare,
                streak,
                incoming,
                earned,
                first_move,
                line: Line::default(),
            });
            search.consider(first_move.into(), placement);
        }
        search.expanded = search.parents.len();
        search
    }

    /// Expands up to this many positions. False once there are none left.
    pub(in crate::blocks) fn advance(&mut self, positions: usize) -> bool {
        dispatch!(Level::new(), _ => advance(self, positions))
    }

    pub(in crate::blocks) fn best(&self) -> Option<Finding> {
        let best = self.findings.iter().min_by_key(|it| Reverse(it.depth_and_value));
        best.copied().filter(|it| it.depth_and_value.is_some())
    }

    /// The first moves, the best first.
    pub(in crate::blocks) fn ranking(&self) -> Vec<Placement> {
        let mut findings = self.findings.clone();
        findings.sort_by_key(|it| Reverse(it.depth_and_value));
        findings.iter().map(|it| it.placement).collect()
    }

    /// Makes the candidates parents. False if the search is over.
    fn go_deeper(&mut self) -> bool {
        let is_guess = self.depth + 1 == self.queue.len();
        if self.parents.is_empty()
            || self.depth + 1 > self.queue.len()
            || is_guess && self.bag.is_empty()
        {
            return false;
        }
        self.prune();
        self.candidates.sort_unstable_by_key(|it| (Reverse(it.value), it.key));
        if is_guess {
            // Each costs an expansion for every two shapes in the bag.
            self.candidates.truncate((2 * self.beam.width).div_ceil(self.bag.len() + 1));
        }
        let next = self.queue[self.depth];
        let child =
            |it: &Candidate| self.child(&self.parents[it.parent as usize], it.placement, next);
        self.parents = self.candidates.iter().map(child).collect();
        self.candidates.clear();
        let is_settled = !self.beam.needs_value
            && self.parents.iter().all(|it| it.first_move == self.parents[0].first_move);
        self.parents.truncate(if is_settled { 0 } else { usize::MAX });
        (self.depth, self.expanded, self.floor) = (self.depth + 1, 0, i32::MIN);
        !self.parents.is_empty()
    }

    /// Merges transpositions, and keeps the best. The orders are total, so every machine keeps the same.
    #[inline(never)]
    fn prune(&mut self) {
        let order = |it: &Candidate| {
            (
                Reverse(it.value),
                it.parent,
                it.placement.piece.facing as u8,
                it.placement.piece.x,
                it.placement.piece.y,
            )
        };
        self.candidates.sort_unstable_by(|one, other| {
            one.key.cmp(&other.key).then_with(|| order(one).cmp(&order(other)))
        });
        self.candidates.dedup_by_key(|it| it.key);
        if self.candidates.len() >= self.beam.width {
            let rank = |it: &Candidate| (Reverse(it.value), it.key);
            self.floor =
                self.candidates.select_nth_unstable_by_key(self.beam.width - 1, rank).1.value;
            self.candidates.truncate(self.beam.width);
        }
    }

    #[inline(always)]
    fn expand(&mut self, index: usize, found: &mut Vec<Placement>) {
        let (next, Position { board, spare, .. }) = (self.queue[self.depth], self.parents[index]);
        for shape in [spare.filter(|&spare| spare != next), Some(next)].into_iter().flatten() {
            self.style.placements(&board, shape, found);
            for &placement in &*found {
                self.consider(index, placement);
            }
        }
    }

    /// Past the previews, a position is worth the mean over the bag of its best move.
    #[inline(always)]
    fn guess(&mut self, index: usize, found: &mut Vec<Placement>) {
        let (parent, mut with_spare, mut sum) = (self.parents[index], LOST, 0);
        for (place, shape) in parent.spare.into_iter().chain(self.bag.iter().copied()).enumerate() {
            let (mut best, is_spare) = (LOST, place == 0 && parent.spare.is_some());
            self.style.placements(&parent.board, shape, found);
            for &placement in found.iter().filter(|it| !it.piece.is_out_of_sight()) {
                let mut child = self.child(&parent, placement, shape);
                child.spare = child.spare.filter(|_| !is_spare);
                best = best.max(self.value(&child));
            }
            if is_spare { with_spare = best } else { sum += best.max(with_spare) }
        }
        self.note(&parent, sum / self.bag.len() as i32);
    }

    #[inline(always)]
    fn consider(&mut self, parent: usize, placement: Placement) {
        if placement.piece.is_out_of_sight() {
            return;
        }
        let child = self.child(&self.parents[parent], placement, self.queue[self.depth]);
        let value = self.value(&child);
        self.note(&child, value);
        if value > self.floor {
            self.candidates.push(Candidate {
                key: child.key(),
                value,
                parent: parent as u32,
                placement,
            });
            if self.candidates.len() >= 3 * self.beam.width {
                self.prune();
            }
        }
    }

    #[inline(always)]
    fn note(&mut self, position: &Position, value: i32) {
        let finding = &mut self.findings[usize::from(position.first_move)];
        if finding.depth_and_value < Some((self.depth, value)) {
            (finding.depth_and_value, finding.line) = (Some((self.depth, value)), position.line);
        }
    }

    #[inline(always)]
    fn child(
        &self,
        parent: &Position,
        Placement { piece, spin }: Placement,
        next: Shape,
    ) -> Position {
        let (board, lines) = parent.board.after(piece);
        let mut child = Position { board, ..*parent };
        child.spare = if piece.shape == next { parent.spare } else { Some(next) };
        let clear = child.streak.lock(
            lines,
            spin,
            lines > 0 && child.board.height() == 0,
            self.style.scoring,
        );
        if lines > 0 {
            let attack = self
                .style
                .scoring
                .attack(parent.streak, clear, false, 0)
                .iter()
                .sum::<u32>()
                .min(99);
            child.incoming = parent.incoming.saturating_sub(attack as u8);
            child.earned += self.weights[Term::Attack] * attack as i32;
        }
        child.earned += reward(&self.weights, piece.shape, clear);
        if let Some(step) = child.line.get_mut(self.depth) {
            *step = Some(piece);
        }
        child
    }

    #[inline(always)]
    fn value(&self, &Position { board, spare, streak, incoming, earned, .. }: &Position) -> i32 {
        earned
            + evaluate(
                &self.weights,
                board,
                Outlook { spare, streak, incoming, wait_for_t: self.waits_for_t[self.depth] },
            )
    }
}

impl Position {
    #[inline(always)]
    fn key(&self) -> u64 {
        const MIX: u64 = 0x9E37_79B9_7F4A_7C15;
        let rest = self.spare.map_or(7, |it| it as u64)
            | u64::from(self.streak.clears) << 8
            | u64::from(self.streak.back_to_back) << 4;
        self.board.columns.iter().fold(rest.wrapping_mul(MIX), |key, column| {
            (key.rotate_left(23) ^ column).wrapping_mul(MIX)
        })
    }
}

#[inline(always)]
fn advance(search: &mut Search, positions: usize) -> bool {
    let mut found = std::mem::take(&mut search.placements);
    for _ in 0..positions {
        if search.expanded == search.parents.len() && !search.go_deeper() {
            return false;
        }
        if search.depth < search.queue.len() {
            search.expand(search.expanded, &mut found);
        } else {
            search.guess(search.expanded, &mut found);
        }
        search.expanded += 1;
    }
    search.placements = found;
    true
}

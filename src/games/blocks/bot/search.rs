//! A beam search over the known pieces, which can be stopped after any position.

use std::cmp::Reverse;

use super::evaluate::{Outlook, evaluate, reward};
use super::skill::Skill;
use crate::games::blocks::board::Board;
use crate::games::blocks::game::Blocks;
use crate::games::blocks::movegen::{Placement, placements};
use crate::games::blocks::piece::{Piece, Shape};
use crate::games::blocks::rotation::Spins;
use crate::games::blocks::rules::Rules;
use crate::games::blocks::scoring::Streak;

#[derive(Clone, Copy)]
struct Position {
    board: Board,
    /// The piece that can be played instead of the queue's next. While hold is empty that is the
    /// piece in play, and the queue starts after it: the choice is the same.
    spare: Option<Shape>,
    streak: Streak,
    pending_lines: u8,
    /// The rewards of the moves that led here.
    earned: i32,
    /// `earned`, and what the board promises.
    value: i32,
    /// The index of the first of those moves.
    first_move: usize,
    line: Line,
}

/// The first few moves.
pub(super) type Line = [Option<Piece>; 4];

/// The best that a search has found.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) placement: Placement,
    /// A line that gets further is better, whatever its value.
    pub(super) depth_and_value: (usize, i32),
    pub(super) line: Line,
}

/// A move of the piece in play, and the best that has been seen to follow from it.
struct FirstMove {
    placement: Placement,
    depth_and_value: Option<(usize, i32)>,
    line: Line,
}

pub(super) struct Search {
    rules: Rules,
    width: usize,
    queue: Vec<Shape>,
    /// How many pieces of `queue` the `parents` have used.
    depth: usize,
    first_moves: Vec<FirstMove>,
    /// Still to be expanded, the best last.
    parents: Vec<Position>,
    /// The best of their children so far, the best first.
    children: Vec<Position>,
    /// Kept for its allocation.
    placements: Vec<Placement>,
}

impl Search {
    /// `first_moves` are those within reach, each with the error made in judging it.
    pub(super) fn new(
        game: &Blocks,
        seat: u8,
        skill: &Skill,
        first_moves: impl Iterator<Item = (Placement, i32)>,
    ) -> Self {
        let player = game.player(seat);
        let in_play = player.falling.map(|falling| falling.piece.shape);
        let mut known = in_play.into_iter().chain(game.previews(seat).iter().copied());
        let can_hold = game.rules.has_hold && skill.uses_hold;
        let root = Position {
            board: player.field.board,
            spare: if can_hold { player.hold.or_else(|| known.next()) } else { None },
            streak: player.streak,
            pending_lines: player.pending.lines().try_into().unwrap_or(u8::MAX),
            earned: 0,
            value: 0,
            first_move: 0,
            line: Line::default(),
        };
        let mut search = Self {
            rules: game.rules,
            width: skill.width,
            queue: known.take(skill.depth).collect(),
            depth: 0,
            first_moves: Vec::new(),
            parents: Vec::new(),
            children: Vec::with_capacity(skill.width + 1),
            placements: Vec::new(),
        };
        for (first_move, (placement, earned)) in first_moves.enumerate() {
            search.first_moves.push(FirstMove {
                placement,
                depth_and_value: None,
                line: Line::default(),
            });
            search.consider(&Position { earned, first_move, ..root }, placement);
        }
        search
    }

    /// Expands up to this many positions. False once there are none left.
    pub(super) fn advance(&mut self, positions: usize) -> bool {
        for _ in 0..positions {
            if self.parents.is_empty() && self.depth + 1 < self.queue.len() {
                self.depth += 1;
                self.parents.extend(self.children.drain(..).rev());
            }
            let Some(parent) = self.parents.pop() else { return false };
            let next = self.queue[self.depth];
            let mut found = std::mem::take(&mut self.placements);
            for shape in parent.spare.filter(|&spare| spare != next).into_iter().chain([next]) {
                placements(&parent.board, shape, self.rules.rotation.into(), &mut found);
                for &Placement { piece, spin } in &found {
                    // Only a turn leads to a place that the piece cannot leave.
                    let spin = self.rules.spins.judge(&parent.board, piece, spin);
                    self.consider(&parent, Placement { piece, spin });
                }
            }
            self.placements = found;
        }
        true
    }

    pub(super) fn best(&self) -> Option<Finding> {
        let FirstMove { placement, depth_and_value, line } =
            *self.first_moves.iter().min_by_key(|it| Reverse(it.depth_and_value))?;
        Some(Finding { placement, depth_and_value: depth_and_value?, line })
    }

    /// The first moves, the best first.
    pub(super) fn ranking(&mut self) -> Vec<Placement> {
        self.first_moves.sort_by_key(|first| Reverse(first.depth_and_value));
        self.first_moves.iter().map(|first| first.placement).collect()
    }

    fn consider(&mut self, parent: &Position, placement: Placement) {
        if placement.piece.is_out_of_sight() {
            return;
        }
        let Some(child) = self.child(parent, placement) else { return };
        let first = &mut self.first_moves[child.first_move];
        if first.depth_and_value < Some((self.depth, child.value)) {
            (first.depth_and_value, first.line) = (Some((self.depth, child.value)), child.line);
        }
        if self.children.get(self.width - 1).is_some_and(|worst| worst.value >= child.value) {
            return;
        }
        let place = self.children.partition_point(|kept| kept.value > child.value);
        let mut equals = self.children[place..].iter().take_while(|kept| kept.value == child.value);
        if !equals.any(|kept| kept.board == child.board && kept.spare == child.spare) {
            self.children.insert(place, child);
            self.children.truncate(self.width);
        }
    }

    /// Below this, a child of `parent` is neither kept nor the best that its first move leads to.
    fn floor(&self, parent: &Position) -> Option<i32> {
        let worst_kept = self.children.get(self.width - 1)?.value;
        let (depth, best) = self.first_moves[parent.first_move].depth_and_value?;
        (depth == self.depth).then_some(worst_kept.min(best))
    }

    /// `None` if it is too poor to matter.
    fn child(&self, parent: &Position, Placement { piece, spin }: Placement) -> Option<Position> {
        let next = self.queue[self.depth];
        let spare = if piece.shape == next { parent.spare } else { Some(next) };
        let (board, lines) = parent.board.after(piece);
        let mut streak = parent.streak;
        let clear = streak.lock(lines, spin, lines > 0 && board.height() == 0, &self.rules);
        let attack =
            self.rules.attack(parent.streak, clear, false, 0).iter().sum::<u32>().min(99) as u8;
        let pending_lines = parent.pending_lines.saturating_sub(attack);
        let earned = parent.earned + reward(&self.rules, piece.shape, clear, attack);
        let has_style = self.rules.rewards_style();
        let outlook = Outlook {
            plays_spins: has_style && self.rules.spins != Spins::None,
            holds_t: has_style && spare == Some(Shape::T),
            back_to_back: has_style && streak.back_to_back,
            pending_lines,
        };
        let floor = self.floor(parent).map_or(i32::MIN, |floor| floor - earned);
        let value = earned + evaluate(&board, outlook, floor)?;
        let mut line = parent.line;
        line.get_mut(self.depth).into_iter().for_each(|step| *step = Some(piece));
        Some(Position { board, spare, streak, pending_lines, earned, value, line, ..*parent })
    }
}

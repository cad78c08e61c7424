//! What a player can see of a match, in the search's terms.

use crate::blocks::engine::{Situation, Style, Weights};
use crate::blocks::falling::Falling;
use crate::blocks::game::Blocks;
use crate::blocks::hands::{shape_after_hold, steering};
use crate::blocks::movegen::Placement;
use crate::blocks::player::Player;
use crate::blocks::routes::Routes;
use crate::blocks::rules::{Mode, Rules};

impl Rules {
    pub(in crate::blocks) fn style(&self) -> Style {
        Style {
            scoring: self.scoring(),
            turns: self.rotation.into(),
            spins: self.spins,
            has_hold: self.has_hold,
        }
    }

    /// In a race or a dig, one line is as good as another.
    pub(super) fn weights(&self, is_expert: bool) -> Weights {
        match self.scoring() {
            scoring if self.has_bonuses && !self.rewards_style() => {
                Weights::casual(scoring).without_style(0)
            }
            scoring if is_expert => Weights::expert(scoring),
            scoring => Weights::casual(scoring),
        }
    }
}

/// Only an expert looks up from its own board.
pub(super) fn situation(game: &Blocks, seat: u8, is_expert: bool) -> Situation {
    let (player, byte) = (game.player(seat), |lines: u32| lines.try_into().unwrap_or(u8::MAX));
    let is_rival = |other: &Player| {
        is_expert
            && game.rules.mode == Mode::Versus
            && other.is_playing()
            && other.side != player.side
    };
    let rivals = || game.players().filter(|it| is_rival(it.1));
    let attacks =
        rivals().flat_map(|(rival, _)| game.travelling(rival)).filter(|it| it.0.target == seat);
    let rows = |rival: &Player| u32::from(rival.field.board.height()) + rival.pending.lines();
    let in_play = player.falling.map(|falling| falling.piece.shape);
    Situation {
        board: player.field.board,
        hold: player.hold,
        queue: in_play.iter().chain(game.previews(seat)).copied().collect(),
        bag: player.dealer.next_draws(&game.rules),
        streak: player.streak,
        incoming: byte(
            player.pending.lines() + attacks.map(|it| u32::from(it.0.lines)).sum::<u32>(),
        ),
        rival_rows: byte(rivals().map(|it| rows(it.1)).min().unwrap_or(0)),
        style: game.rules.style(),
    }
}

/// Where the piece that hold would bring can go, and then the piece in play once it has fallen `rows`.
pub(super) fn within_reach(game: &Blocks, seat: u8, rows: i8, uses_hold: bool) -> Vec<Placement> {
    let (player, steering) = (game.player(seat), steering(game, seat));
    let (board, Some(Falling { piece, .. })) = (&player.field.board, player.falling) else {
        return Vec::new();
    };
    let from_hold = shape_after_hold(game, seat)
        .filter(|&shape| uses_hold && shape != piece.shape)
        .and_then(|shape| game.rules.enter(board, shape, player.streak))
        .map(|piece| Placement::from(piece).fallen(board, steering.rows_per_move));
    let starts = from_hold.into_iter().chain([Placement::from(piece).fallen(board, rows)]);
    starts
        .flat_map(|start| Vec::from_iter(Routes::search(board, start, steering).placements()))
        .collect()
}

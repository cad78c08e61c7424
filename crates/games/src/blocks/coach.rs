//! Blocks as the practice tools see it.

use tandem_core::catalogue::coach::{Coach, Study, Turn};
use tandem_core::diagram::{Diagram, Placed};
use tandem_core::sim::{Options, State};

use super::bot::critic::{self, Critic};
use super::cue_kind::CueKind;
use super::game::Blocks;
use super::movegen::Placement;
use super::options::GRAVITY;
use super::rotation::Spin;
use super::rules::Mode;
use super::{ZEN, position};

pub(super) struct BlocksCoach;

impl Coach for BlocksCoach {
    fn practice_mode(&self) -> &'static str {
        ZEN.id
    }

    fn switch_off_gravity(&self, options: &mut Options) {
        if GRAVITY.applies_to(options) {
            GRAVITY.store(0, &mut options.values);
        }
    }

    fn turns(&self, state: &State, seat: u8) -> u32 {
        state.game::<Blocks>().map_or(0, |game| game.player(seat).tally.pieces)
    }

    fn diagram(&self, state: &State, seat: u8) -> Diagram {
        state.game().map(|game| position::diagram(game, seat)).unwrap_or_default()
    }

    fn hint(&self, state: &State, seat: u8) -> Vec<Placed> {
        state.game().map(|game| critic::hint(game, seat)).unwrap_or_default()
    }

    fn played(&self, turn: &Turn) -> Option<Placed> {
        placement(turn).map(|it| position::placed(it.piece))
    }

    fn study(&self, turn: &Turn) -> Option<Box<dyn Study>> {
        Some(Box::new(Critic::new(turn.start.game()?, turn.seat, placement(turn)?)))
    }
}

fn placement(&Turn { seat, start, end, cues }: &Turn) -> Option<Placement> {
    let (start, end) = (start.game::<Blocks>()?, end.game::<Blocks>()?);
    let events = cues.iter().filter(|cue| cue.seat == seat).filter_map(CueKind::of);
    let mut from_lock = events.skip_while(|event| !matches!(event, CueKind::Lock(_)));
    let CueKind::Lock(piece) = from_lock.next()? else { return None };
    let spin = match from_lock.next() {
        Some(CueKind::Clear { clear, .. }) => clear.spin,
        _ => Spin::None,
    };
    // Only there does the board rise under a piece.
    let is_survival = start.rules.mode == Mode::Survival;
    let risen = (end.player(seat).tally.received - start.player(seat).tally.received)
        * u32::from(is_survival);
    let (player, piece) = (start.player(seat), piece.moved((0, -(risen as i8))));
    (player.falling.is_some() && player.field.board.fits(piece))
        .then_some(Placement { piece, spin })
}

//! The state as the first release laid it out, so that its replays keep the hashes that it printed.
//! No field that has been added since changes how those play.

use serde::Serialize;

use super::game::Blocks;
use super::player::Player;

const SEATS: usize = 4;

pub(super) fn bytes(game: &Blocks) -> Option<Vec<u8>> {
    let it = &game.rules;
    (it.revision == 1 && !it.is_league && game.seats[SEATS].is_none()).then(|| {
        let seats: [_; SEATS] = std::array::from_fn(|seat| game.seats[seat].as_ref().map(player));
        let dealing = (it.deals_bags, it.previews, it.has_hold, it.has_ghost);
        let rules = (
            it.mode,
            it.first_level,
            it.level_rises,
            it.rows,
            dealing,
            it.rotation,
            it.lock_resets,
            it.has_bonuses,
        );
        postcard::to_extend(&(seats, rules, game.frame), Vec::new()).expect("a state is plain data")
    })
}

fn player(it: &Player) -> impl Serialize {
    let Player { dealer, streak, auto_shift, tally, .. } = it;
    (
        (
            it.score,
            it.field,
            it.falling,
            it.hold,
            it.has_held,
            (dealer.rng, dealer.upcoming, dealer.deals_bags, dealer.bag, dealer.left_in_bag),
            streak.clears,
            streak.back_to_back,
        ),
        (it.pending, it.travelling.0.map(|attack| (attack.lines, attack.aimed_at, attack.target))),
        (
            it.last_aim,
            it.hole_rng,
            it.handling,
            auto_shift.charge_tenths,
            auto_shift.right_is_newer,
        ),
        (
            it.hard_drop_guard,
            it.stopped_at,
            tally.pieces,
            tally.lines,
            tally.attack,
            tally.received,
        ),
        (tally.quads, tally.spins, tally.best_combo, tally.keys, tally.moves, tally.arrivals),
    )
}

//! A seat's figures.

use tandem_core::sim::StatValue::{Count, Gauge, Hundredths};
use tandem_core::sim::{FRAMES_PER_SECOND, Stat};

use super::game::Blocks;
use super::player::Player;
use super::rules::Mode;

const SPLITS: [&str; 3] = ["lines_10_ms", "lines_20_ms", "lines_30_ms"];

pub(super) fn of(game: &Blocks, seat: u8) -> Vec<Stat> {
    let player @ Player { tally, field, finesse, .. } = game.player(seat);
    let (frames, mode) = (game.frames_played(seat), game.rules.mode);
    let rate = |count: u32, scale: u32, per: u32| {
        Hundredths((100 * u64::from(count) * u64::from(scale)).checked_div(per.into()).unwrap_or(0))
    };
    let time = |frames: u32| Gauge(u64::from(frames) * 1000 / u64::from(FRAMES_PER_SECOND));
    let mut stats = Vec::new();
    if let Some(royale) = &game.royale {
        let standing = royale.standings[usize::from(seat)];
        stats.extend([
            (Stat::PLACE, Gauge(royale.place(seat).into())),
            (Stat::ENTRANTS, Gauge(royale.sides() as u64)),
            ("knock_outs", Count(standing.knock_outs.into())),
            ("badges", Gauge(standing.badges().into())),
        ]);
    }
    stats.extend(player.has_reached_goal(&game.rules).then(|| ("time_ms", time(frames))));
    stats.extend(
        matches!(mode, Mode::Survival | Mode::Royale).then(|| ("survived_ms", time(frames))),
    );
    if mode == Mode::Sprint {
        let before_goal = usize::from(game.rules.goal - 1) / 10;
        let reached = SPLITS
            .into_iter()
            .zip(tally.split_frames)
            .take(before_goal)
            .filter(|split| split.1 > 0);
        stats.extend(reached.map(|(name, frames)| (name, time(frames))));
    }
    stats.push(("pieces_per_second", rate(tally.pieces, FRAMES_PER_SECOND, frames)));
    stats.push(("attack_per_minute", rate(tally.attack, 60 * FRAMES_PER_SECOND, frames)));
    if mode.has_attacks() {
        stats.extend([
            (
                "vs_score",
                rate(tally.attack + tally.garbage_cleared, 100 * FRAMES_PER_SECOND, frames),
            ),
            ("attack_per_piece", rate(tally.attack, 1, tally.pieces)),
            ("garbage_cleared", Count(tally.garbage_cleared.into())),
            ("cancelled", Count(tally.cancelled.into())),
        ]);
    }
    if matches!(mode, Mode::Cheese | Mode::Survival) {
        stats.push(("garbage_cleared", Count(tally.garbage_cleared.into())));
    }
    stats.extend(game.rules.is_league.then_some(("surges", Count(tally.surges.into()))));
    stats.extend([
        ("pieces", Count(tally.pieces.into())),
        ("lines", Count(tally.lines.into())),
        ("attack", Count(tally.attack.into())),
        ("received", Count(tally.received.into())),
        ("quads", Count(tally.quads.into())),
        ("spins", Count(tally.spins.into())),
        ("best_combo", Gauge(tally.best_combo.into())),
        ("level", Gauge(game.level(seat).into())),
        ("stack_height", Gauge(field.board.height().into())),
        ("keys_per_piece", rate(tally.keys, 1, tally.pieces)),
        (
            "finesse",
            rate(finesse.judged_pieces - finesse.faulty_pieces, 100, finesse.judged_pieces),
        ),
        ("finesse_faults", Count(finesse.faults.into())),
    ]);
    stats.into_iter().map(|(name, value)| Stat { name, value }).collect()
}

//! Attacks in flight. They are drawn from the state, so a rollback or a seek cannot strand one.

use tandem_core::sim::Game;
use tandem_kit::gfx::{Canvas, Color, Rect, Vec2, theme, vec2};

use super::Station;

const TAIL_PIECES: u8 = 14;
/// The share of the flight between two pieces of the tail.
const TAIL_STEP: f32 = 0.016;
const ARC_UNITS: f32 = 190.0;

/// Of those between the small boards of a royale, its `tiles`, none is drawn.
pub(super) fn draw(
    canvas: &Canvas<'_>,
    stations: &[Station<'_>],
    tiles: &[(u8, Rect)],
    frames_ahead: f32,
) {
    // The last state of a match stays on screen, and its attacks would hang in the air.
    let Some(game) = stations.first().map(|it| it.game).filter(|it| it.ending().is_none()) else {
        return;
    };
    let station = |seat| stations.iter().find(|it| it.seat == seat);
    let tile = |seat| tiles.iter().find(|it| it.0 == seat).map(|it| it.1.center());
    for (sender, _) in game.players() {
        for (attack, frames_left) in game.travelling(sender) {
            for target in game.targets(sender, attack).iter() {
                let [from, to] = [sender, target].map(station);
                let start = from.map(|it| it.layout.well.center()).or_else(|| tile(sender));
                let end = to.map(top_of_meter).or_else(|| tile(target));
                let Some((ends, large)) = start.zip(end).zip(from.or(to)) else { continue };
                let left = (frames_left as f32 - frames_ahead).max(0.0);
                let flown = 1.0 - left / f32::from(game.rules.travel_frames);
                let scale = if tiles.is_empty() { 1.0 } else { large.layout.cell / 36.0 };
                let size = scale * (12.0 + 3.0 * f32::from(attack.lines.min(8)));
                comet(canvas, ends.into(), flown, size, from.map_or(theme::DANGER, |it| it.color));
            }
        }
    }
}

pub(super) fn top_of_meter(station: &Station<'_>) -> Vec2 {
    let meter = station.layout.meter();
    let filled = station.player.pending.lines() as f32 * station.layout.cell;
    vec2(meter.center().x, (meter.bottom() - filled).max(meter.y))
}

fn comet(canvas: &Canvas<'_>, [from, to]: [Vec2; 2], flown: f32, size: f32, color: Color) {
    let at = |share: f32| from.lerp(to, share) - vec2(0.0, 4.0 * share * (1.0 - share) * ARC_UNITS);
    for piece in (1..=TAIL_PIECES).rev() {
        let share = flown - f32::from(piece) * TAIL_STEP;
        let strength = 1.0 - f32::from(piece) / f32::from(TAIL_PIECES + 1);
        if share > 0.0 {
            let side = size * strength;
            canvas.fill(
                Rect::around(at(share), side, side),
                color.lighter(0.5 * strength).alpha(strength),
            );
        }
    }
    canvas.oval(Rect::around(at(flown), size * 2.2, size * 2.2), color.alpha(0.3));
    let side = canvas.whole(size);
    canvas.block(Rect::around(at(flown), side, side), color.lighter(0.7));
}

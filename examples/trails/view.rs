//! The picture and the sound. It keeps only effects, and draws all else from the state.

use tandem::catalogue::{Scene, View};
use tandem::gfx::{Burst, Canvas, Color, Effects, Font, Rect, Sound, Vec2, WIDTH, theme, vec2};
use tandem::sim::Setup;

use crate::WORDS;
use crate::game::{COLUMNS, CRASH, ROWS, Rider, Trails, WAYS, next};

const CELL: f32 = 24.0;
const FIELD: Rect = Rect::new(64.0, 112.0, COLUMNS as f32 * CELL, ROWS as f32 * CELL);

#[derive(Default)]
pub struct Neon(Effects);

fn middle(cell: [i16; 2]) -> Vec2 {
    vec2(FIELD.x, FIELD.y) + (Vec2::from(cell.map(f32::from)) + 0.5) * CELL
}

impl View for Neon {
    fn draw(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        let (Some(game), effects) = (scene.state.game::<Trails>(), &mut self.0) else { return };
        // A crash that is only predicted may be taken back.
        let confirmed = scene.moment.confirmed().game().unwrap_or(game);
        for cue in scene.cues {
            let (at, color) = (middle(cue.at), canvas.seat_color(cue.seat));
            let (sound, count, speed) =
                if cue.kind == CRASH { ("crash", 90, 620.0) } else { ("turn", 6, 150.0) };
            canvas.play(Sound::new(sound).pan(at.x / WIDTH - 0.5));
            effects.burst(at, color, Burst { count, speed, seconds: 0.8, ..Burst::SPARKS });
            effects.shake(if cue.kind == CRASH { 10.0 } else { 0.0 });
        }
        effects.advance(scene.elapsed);
        canvas.backdrop(theme::ACCENT);
        scoreboard(canvas, setup, confirmed);
        let field = effects.shaken(canvas);
        field.panel(FIELD.inset(-6.0), theme::WELL, theme::EDGE);
        for (seat, rider) in (0..).zip(&game.seats) {
            let has_crashed = rider.has_crashed && confirmed.seats[usize::from(seat)].has_crashed;
            let color = canvas.seat_color(seat).darker(if has_crashed { 0.55 } else { 0.0 });
            let ridden = 1.0 - game.wait_frames as f32 / game.frames_a_cell as f32;
            draw_rider(&field.clipped(FIELD), rider, color, ridden.max(0.0));
        }
        effects.draw(&field);
    }
}

fn draw_rider(canvas: &Canvas<'_>, rider: &Rider, color: Color, ridden: f32) {
    for cell in (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| [x, y])) {
        let square = Rect::around(middle(cell), CELL, CELL);
        if rider.has_passed(cell) {
            canvas.fill(square.inset(-5.0), color.alpha(0.1));
            canvas.block(square.inset(1.0), color);
        } else if cell[0] % 2 + cell[1] % 2 == 0 {
            canvas.fill(square.inset(11.0), theme::EDGE.alpha(0.4));
        }
    }
    let way = rider.turns[0].unwrap_or(rider.way);
    let head = middle(rider.at).lerp(middle(next(rider.at, way)), ridden);
    canvas.oval(Rect::around(head, 3.0 * CELL, 3.0 * CELL), color.alpha(0.16));
    canvas.block(Rect::around(head, CELL + 2.0, CELL + 2.0), color.lighter(0.75));
    let lamp = head + Vec2::from(WAYS[usize::from(way)].map(f32::from)) * 6.0;
    canvas.fill(Rect::around(lamp, 8.0, 8.0), theme::WELL);
}

fn scoreboard(canvas: &Canvas<'_>, setup: &Setup, game: &Trails) {
    let round = WORDS.format("round", &[("number", game.round.into())]);
    canvas.text(&round, WIDTH / 2.0, 56.0, Font::Title.color(theme::TEXT).centered().shadowed());
    for ((seat, player), x) in (0..).zip(setup.seats()).zip([FIELD.x - 6.0, FIELD.right() - 354.0])
    {
        let (card, color) = (Rect::new(x, 18.0, 360.0, 76.0), canvas.seat_color(seat));
        canvas.panel(card, theme::PANEL, color);
        canvas.text(player.name(), x + 16.0, 40.0, Font::Body.color(color).within(card.w - 32.0));
        for win in 0..game.rounds_to_win {
            let pip = Rect::new(x + 16.0 + 30.0 * f32::from(win), 60.0, 22.0, 22.0);
            canvas.block(
                pip,
                if win < game.seats[usize::from(seat)].score { color } else { theme::RAISED },
            );
        }
    }
}

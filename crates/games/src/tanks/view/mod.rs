//! The arena in the middle, the players' cards at the sides, and the wave above.

mod cues;
mod ground;
mod hud;
mod marks;
mod rounds;
mod units;

use tandem_core::sim::{Moment, Setup};
use tandem_kit::gfx::{Canvas, Rect, Sheet, Sounds, Words, theme, vec2};
use tandem_kit::view::{Scene, View};

use super::game::Tanks;
use crate::action_view::{Banner, Fireworks, around_field};

pub(super) static WORDS: Words =
    Words::new(include_str!("../assets/en.ftl"), include_str!("../assets/zh-CN.ftl"));
pub(super) static SOUNDS: Sounds =
    Sounds::new(include_str!("../assets/sounds.txt"), include_str!("../assets/music.txt"));

static ART: Sheet = Sheet::new(include_str!("../assets/sprites.txt"));

const ARENA: Rect = Rect::new(240.0, 84.0, 800.0, 600.0);
const RIBBON: Rect = Rect::new(0.0, 50.0, ARENA.w, 60.0);
/// Units a dot of the art.
const ZOOM: f32 = 2.0;

#[derive(Default)]
pub(super) struct TanksView {
    fireworks: Fireworks,
    banner: Banner,
    marks: marks::Marks,
}

impl View for TanksView {
    fn draw(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        let Some((game, settled)) = games_of(scene.moment) else { return };
        canvas.backdrop(theme::WARNING);
        hud::draw(canvas, setup, settled);
        self.fireworks.effects.shaken(canvas).panel(ARENA.inset(-6.0), theme::WELL, theme::EDGE);
        self.draw_arena(canvas, ARENA, (setup, game), scene);
    }

    fn draw_compact(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        let Some((game, settled)) = games_of(scene.moment) else { return };
        canvas.backdrop(theme::WARNING);
        let place =
            around_field(canvas, vec2(ARENA.w, ARENA.h), &hud::badges(canvas, setup, settled));
        self.draw_arena(canvas, place, (setup, game), scene);
    }
}

/// The state for the arena, and the last one with no unconfirmed death, for the cards.
fn games_of(moment: Moment<'_>) -> Option<(&Tanks, &Tanks)> {
    moment.state().game().zip(moment.settled(|it: &Tanks| it.seats.map(|player| player.deaths)))
}

impl TanksView {
    fn draw_arena(
        &mut self,
        canvas: &Canvas<'_>,
        place: Rect,
        (setup, game): (&Setup, &Tanks),
        scene: &Scene<'_>,
    ) {
        for cue in scene.cues {
            self.present(canvas, (setup, game), scene.viewer, cue);
        }
        let arena = self.fireworks.effects.shaken(canvas).fitted(place, ARENA.w, ARENA.h).passing();
        ground::draw(&arena, game);
        self.marks.draw(&arena, game, scene.elapsed);
        ground::draw_walls(&arena, game);
        game.rounds.iter().for_each(|it| rounds::draw_things(&arena, scene.moment, game, it));
        self.draw_units(&arena, (setup, game), scene);
        game.rounds.iter().for_each(|it| rounds::draw_storm(&arena, game, it));
        self.fireworks.draw(&arena, scene.elapsed);
        self.banner.draw(&arena, RIBBON, scene.elapsed);
    }
}

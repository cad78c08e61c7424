//! The arena in the middle, the players' cards at the sides, and the wave above.

mod cues;
mod ground;
mod hud;
mod marks;
mod rounds;
mod tags;
mod units;

use tandem_core::sim::{Moment, Setup};
use tandem_kit::gfx::{Canvas, Color, Rect, Sheet, Sounds, Words, theme, vec2};
use tandem_kit::view::{Scene, View};

use super::game::Tanks;
use crate::action_view::{Banner, Fireworks, Overlay, around_field};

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
    room_to_announce: Vec<Rect>,
}

impl View for TanksView {
    fn draw(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        if canvas.is_wordless() {
            return self.draw_compact(canvas, setup, scene);
        }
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

    fn announcement_areas(&self) -> Vec<Rect> {
        self.room_to_announce.clone()
    }
}

/// Team-mates share one.
fn color_of(canvas: &Canvas<'_>, game: &Tanks, seat: u8) -> Color {
    let team = game.terms.sides.get(usize::from(seat)).filter(|_| game.terms.has_teams);
    canvas.seat_color(*team.unwrap_or(&seat))
}

/// As the room has it.
fn team_letter(team: u8) -> char {
    char::from(b'A' + team)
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
        let arena = self.fireworks.effects.shaken(canvas).fitted(place, ARENA.w, ARENA.h);
        ground::draw(&arena, game);
        self.marks.draw(&arena, game, scene.elapsed);
        ground::draw_walls(&arena, game);
        game.rounds.iter().for_each(|it| rounds::draw_things(&arena, scene.moment, game, it));
        // Under the tanks, so that it hides none.
        let banner = self.banner.draw(&arena, RIBBON, scene.elapsed);
        let players = self.draw_units(&arena, game, scene);
        game.rounds.iter().for_each(|it| rounds::draw_storm(&arena, game, it));
        self.fireworks.draw(&arena, scene.elapsed);
        let mut overlay = Overlay::new(canvas, place);
        overlay.avoid(banner.map(|words| arena.rect_on(canvas, words)));
        tags::draw(&mut overlay, [canvas, &arena], (setup, game), scene, &players);
        self.room_to_announce = overlay.room_to_announce(place);
    }
}

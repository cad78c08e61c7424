//! The sky in the middle, with the players' cards and the stage at the sides.

mod cues;
mod hud;
mod scenery;
mod units;

use tandem_core::motion::PIXEL;
use tandem_core::sim::{Input, Moment, Setup, State};
use tandem_kit::gfx::{Canvas, Rect, Sheet, Sounds, Words, theme, vec2};
use tandem_kit::view::{Scene, View};

use super::SLOW;
use super::game::Planes;
use super::rules::{HEIGHT, WIDTH};
use crate::action_view::{Banner, Fireworks, Overlay, around_field};

pub(super) static WORDS: Words =
    Words::new(include_str!("../assets/en.ftl"), include_str!("../assets/zh-CN.ftl"));
pub(super) static SOUNDS: Sounds =
    Sounds::new(include_str!("../assets/sounds.txt"), include_str!("../assets/music.txt"));

static ART: Sheet = Sheet::new(include_str!("../assets/sprites.txt"));

const SKY: Rect = Rect::new(360.0, 44.0, (WIDTH / PIXEL) as f32, (HEIGHT / PIXEL) as f32);
const RIBBON: Rect = Rect::new(0.0, 190.0, SKY.w, 60.0);
/// The side of a fighter.
const PLANE: f32 = 40.0;
/// Units a dot of the art.
const ZOOM: f32 = 2.0;

#[derive(Default)]
pub(super) struct PlanesView {
    fireworks: Fireworks,
    banner: Banner,
    /// How much larger than `SKY` it was last drawn.
    sky_zoom: f32,
    own_seat: u8,
    room_to_announce: Vec<Rect>,
}

impl View for PlanesView {
    fn drag_speed(&self, state: &State, held: Input) -> Option<f32> {
        let game = state.game::<Planes>()?;
        let speed = if held.is_held(SLOW) {
            game.rules().fighter.slow_speed
        } else {
            game.ship(self.own_seat).speed
        };
        Some(speed as f32 / PIXEL as f32 * self.sky_zoom)
    }

    fn draw(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        if canvas.is_wordless() {
            return self.draw_compact(canvas, setup, scene);
        }
        let Some(game) = &settled(scene.moment) else { return };
        canvas.backdrop(theme::ACCENT);
        hud::draw(canvas, setup, game);
        self.fireworks.effects.shaken(canvas).panel(SKY.inset(-6.0), theme::WELL, theme::EDGE);
        self.draw_sky(canvas, SKY, game, scene);
    }

    fn draw_compact(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        let Some(game) = &settled(scene.moment) else { return };
        let (area, depth) = (canvas.area(), canvas.depth());
        let place = around_field(canvas, vec2(SKY.w, SKY.h), &hud::badges(canvas, setup, game));
        // The sea goes on to the screen's edges, darker where no plane can fly.
        canvas.under(depth, |canvas| {
            let zoom = place.w / SKY.w;
            let beyond = canvas.fitted(area, area.w / zoom, area.h / zoom).dimmed(0.5);
            scenery::draw(&beyond.shifted(vec2(place.x, place.y) / zoom), scene.moment, game);
        });
        self.draw_sky(canvas, place, game, scene);
    }

    fn announcement_areas(&self) -> Vec<Rect> {
        self.room_to_announce.clone()
    }
}

/// The state to draw, with each seat as it was before any loss or rescue that is not yet confirmed.
fn settled(moment: Moment<'_>) -> Option<Planes> {
    let mut game = *moment.state().game::<Planes>()?;
    for seat in 0..game.seat_count {
        let settled = moment.settled(|it: &Planes| it.fighter(seat).life_serial())?;
        *game.fighter_mut(seat) = *settled.fighter(seat);
    }
    Some(game)
}

impl PlanesView {
    fn draw_sky(&mut self, canvas: &Canvas<'_>, place: Rect, game: &Planes, scene: &Scene<'_>) {
        self.sky_zoom = place.w / SKY.w;
        self.own_seat = scene.viewer.seats().iter().next().unwrap_or(0);
        for cue in scene.cues {
            self.present(canvas, game, cue);
        }
        let sky = self.fireworks.effects.shaken(canvas).fitted(place, SKY.w, SKY.h);
        scenery::draw(&sky, scene.moment, game);
        self.banner.draw(&sky, RIBBON, scene.elapsed);
        self.draw_units(&sky, scene.moment, game);
        self.fireworks.draw(&sky, scene.elapsed);
        // Nothing may hide what kills.
        units::draw_bullets(&sky, scene.moment, game);
        hud::draw_boss_bar(&sky, game);
        hud::draw_ending(&sky, game);
        let mut overlay = Overlay::new(canvas, place);
        for seat in scene.own_seats().iter().filter(|&seat| game.fighter(seat).is_flying()) {
            let plane = Rect::around(units::place_of(scene.moment, game, seat), PLANE, PLANE);
            overlay
                .keep_clear("the player's plane", sky.rect_on(canvas, plane.overlap(sky.area())));
        }
        self.room_to_announce = overlay.room_to_announce(place);
    }
}

//! Treasure on screen: one pane for each pair of eyes, under a common scoreboard.

mod art;
mod figures;
mod hud;
mod pane;
mod reactions;
mod scenery;
mod small_map;

use self::pane::Pane;
use super::game::Treasure;
use crate::catalogue::view::{Scene, View};
use crate::games::motion::view::Banner;
use crate::gfx::{Canvas, Rect, Sounds, Words, theme};
use crate::sim::{FRAMES_PER_SECOND, SeatSet, Setup};

pub(super) static WORDS: Words =
    Words::new(include_str!("../assets/en.ftl"), include_str!("../assets/zh-CN.ftl"));
pub(super) static SOUNDS: Sounds =
    Sounds::new(include_str!("../assets/sounds.txt"), include_str!("../assets/music.txt"));

/// The whole map fits under the scoreboard.
const OVERVIEW_ZOOM: f32 = 0.5;
/// A pane that shares the screen shrinks until a beetle's whole sight fits across it.
const SIGHT_WIDTH: f32 = 800.0;
const WARNING_SECONDS: u32 = 30;
/// The clock ticks aloud from here down.
const LAST_SECONDS: u32 = 10;

#[derive(Default)]
pub(super) struct TreasureView {
    eyes: SeatSet,
    panes: Vec<Pane>,
    seconds_left: u32,
    banner: Banner,
}

impl View for TreasureView {
    fn draw(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        let Some(game) = scene.state.game::<Treasure>() else { return };
        self.look_through(scene.viewer.seats(), game);
        self.panes.iter_mut().for_each(|pane| pane.advance(game, scene));
        for cue in scene.cues {
            let sounds = self.panes.iter_mut().filter_map(|pane| pane.react(cue, canvas.look()));
            // Every pane reacts, but there is one pair of speakers.
            sounds.reduce(|first, _| first).into_iter().for_each(|sound| canvas.play(sound));
        }
        self.tick(canvas, game);
        let count = self.panes.len();
        for (place, pane) in self.panes.iter_mut().enumerate() {
            let rect = share(canvas.visible(), place, count);
            let zoom = match pane.sight.viewer {
                Some(_) => (rect.w / SIGHT_WIDTH).min(1.0),
                None => OVERVIEW_ZOOM,
            };
            pane.draw(&canvas.fitted(rect, rect.w / zoom, rect.h / zoom), setup, scene.elapsed);
            hud::personal(canvas, share(canvas.area(), place, count), &pane.sight, setup);
            if count > 1 {
                canvas.outline(rect, 2.0, theme::WELL);
            }
        }
        self.banner.draw(canvas, Rect { y: 104.0, h: 56.0, ..canvas.visible() }, scene.elapsed);
        hud::scoreboard(canvas, game, self.seconds_left);
        if count == 1 {
            hud::rosters(canvas, game, setup);
        }
    }
}

impl TreasureView {
    /// Other eyes have other memories, so their panes start afresh.
    fn look_through(&mut self, eyes: SeatSet, game: &Treasure) {
        if self.eyes != eyes || self.panes.is_empty() {
            let seats = eyes.iter().map(Some).chain(eyes.is_empty().then_some(None));
            self.panes = seats.map(|seat| Pane::new(game, seat)).collect();
            self.eyes = eyes;
        }
    }

    fn tick(&mut self, canvas: &Canvas<'_>, game: &Treasure) {
        let seconds = game.frames_left().div_ceil(FRAMES_PER_SECOND);
        let has_ticked = seconds + 1 == self.seconds_left;
        if has_ticked && seconds == WARNING_SECONDS {
            self.banner.show(WORDS.format("hurry", &[("seconds", seconds.into())]), theme::GOLD);
            canvas.play("treasure-hurry");
        } else if has_ticked && (1..=LAST_SECONDS).contains(&seconds) {
            canvas.play("treasure-tick");
        }
        self.seconds_left = seconds;
    }
}

/// One of `count` panes, in rows of two.
fn share(whole: Rect, place: usize, count: usize) -> Rect {
    let (w, h) = (whole.w / count.min(2) as f32, whole.h / count.div_ceil(2) as f32);
    Rect::new(whole.x + (place % 2) as f32 * w, whole.y + (place / 2) as f32 * h, w, h)
}

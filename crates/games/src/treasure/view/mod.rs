//! Treasure on screen: one pane for each pair of eyes, under a common scoreboard.

mod art;
mod figures;
mod hud;
mod pane;
mod reactions;
mod scenery;
mod small_map;

use tandem_core::sim::{FRAMES_PER_SECOND, Moment, SeatSet, Setup};
use tandem_kit::gfx::{Canvas, Rect, Sounds, Vec2, Words, theme, vec2};
use tandem_kit::view::{Scene, View};

use self::pane::Pane;
use super::beetle::Beetle;
use super::game::Treasure;
use crate::action_view::{Banner, place};

pub(super) static WORDS: Words =
    Words::new(include_str!("../assets/en.ftl"), include_str!("../assets/zh-CN.ftl"));
pub(super) static SOUNDS: Sounds =
    Sounds::new(include_str!("../assets/sounds.txt"), include_str!("../assets/music.txt"));

/// The overview has this much of the world above the map, for the scoreboard, and below it.
const OVERVIEW_MARGINS: f32 = 200.0;
/// A pane shrinks until this much of the world fits, which is a beetle's whole sight across.
const SIGHT: Vec2 = vec2(800.0, 600.0);
/// Of the panels on a compact screen. Their text shrinks less.
const COMPACT_ZOOM: f32 = 0.64;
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
        let Some(game) = &settled(scene.moment) else { return };
        self.look_through(scene.viewer.seats(), game);
        self.panes.iter_mut().for_each(|pane| pane.advance(game, scene));
        for cue in scene.cues {
            let sounds = self.panes.iter_mut().filter_map(|pane| pane.react(cue, canvas.look()));
            // Every pane reacts, but there is one pair of speakers.
            sounds.reduce(|first, _| first).into_iter().for_each(|sound| canvas.play(sound));
        }
        self.tick(canvas, game);
        let (count, area) = (self.panes.len(), canvas.area());
        let hud_zoom = if canvas.is_compact() { COMPACT_ZOOM } else { 1.0 };
        let panels = canvas.fitted(area, area.w / hud_zoom, area.h / hud_zoom);
        for (index, pane) in self.panes.iter_mut().enumerate() {
            let rect = share(canvas.visible(), index, count);
            let zoom = match pane.sight.viewer {
                Some(_) => (vec2(rect.w, rect.h) / SIGHT).min_element().min(1.0),
                None => (vec2(area.w, area.h)
                    / (place(pane.sight.terrain.map.size()) + vec2(0.0, OVERVIEW_MARGINS)))
                .min_element(),
            };
            pane.draw(&canvas.fitted(rect, rect.w / zoom, rect.h / zoom).passing(), setup, scene);
            hud::personal(&panels, share(panels.area(), index, count), &pane.sight, setup);
            if count > 1 {
                canvas.outline(rect, 2.0, theme::WELL);
            }
        }
        let ribbon = Rect { y: 104.0 * hud_zoom, h: 56.0 * hud_zoom, ..canvas.visible() };
        self.banner.draw(canvas, ribbon, scene.elapsed);
        hud::scoreboard(&panels, game, self.seconds_left);
        if count == 1 {
            hud::rosters(&panels, game, setup);
        }
    }

    fn draw_compact(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        self.draw(canvas, setup, scene);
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

/// The state to draw, with each beetle as it was before any death that is not yet confirmed.
fn settled(moment: Moment<'_>) -> Option<Treasure> {
    let mut game = *moment.state().game::<Treasure>()?;
    for (seat, beetle) in game.seats.iter_mut().enumerate() {
        let settled = moment.settled(|it: &Treasure| it.seats[seat].tally.deaths)?;
        *beetle = Beetle { shots: beetle.shots, ..settled.seats[seat] };
    }
    Some(game)
}

/// One of `count` panes: in rows of two, or one above the other on an upright screen.
fn share(whole: Rect, index: usize, count: usize) -> Rect {
    let columns = if whole.is_upright() { 1 } else { count.min(2) };
    whole.cell(index, [columns, count.div_ceil(columns)], 0.0)
}

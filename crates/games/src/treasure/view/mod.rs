//! Treasure on screen: one pane for each pair of eyes, under a common scoreboard.

mod art;
mod figures;
mod hud;
mod labels;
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
use crate::action_view::{Banner, Overlay};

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
    room_to_announce: Vec<Rect>,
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
        let margins = vec2(0.0, if canvas.is_wordless() { 0.0 } else { OVERVIEW_MARGINS });
        for (index, pane) in self.panes.iter_mut().enumerate() {
            let rect = share(canvas.visible(), index, count);
            let zoom = match pane.sight.viewer {
                Some(_) => (vec2(rect.w, rect.h) / SIGHT).min_element().min(1.0),
                None => (vec2(area.w, area.h) / (pane.map_size() + margins)).min_element(),
            };
            pane.draw(canvas, rect, [zoom, hud_zoom(canvas)], scene);
            if count > 1 {
                canvas.outline(rect, 2.0, theme::WELL);
            }
        }
        if !canvas.is_wordless() {
            self.draw_over_field(canvas, (setup, game), scene);
        }
    }

    fn announcement_areas(&self) -> Vec<Rect> {
        self.room_to_announce.clone()
    }

    fn draw_compact(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        self.draw(canvas, setup, scene);
    }
}

impl TreasureView {
    fn draw_over_field(
        &mut self,
        canvas: &Canvas<'_>,
        (setup, game): (&Setup, &Treasure),
        scene: &Scene<'_>,
    ) {
        let (mut overlay, own) = (Overlay::new(canvas, canvas.visible()), scene.own_seats());
        let settled = self.panes.iter().filter(|pane| !pane.is_panning());
        for (_, figure) in settled.filter_map(Pane::own_figure).filter(|it| own.contains(it.0.seat))
        {
            overlay.keep_clear("the player's beetle", figure);
        }
        let free = self.draw_panels(canvas, &mut overlay, (setup, game));
        let strips = overlay.free_strips(free);
        if game.frame < labels::GOAL_FRAMES
            && !own.is_empty()
            && let Some(card) = labels::goal(canvas, &strips)
        {
            overlay.keep_clear("the goal", card);
        }
        let height = 56.0 * hud_zoom(canvas);
        let strip = strips.into_iter().find(|strip| strip.h >= height).unwrap_or(free);
        let ribbon = Rect { y: strip.y, h: height, ..canvas.visible() };
        overlay.avoid(self.banner.draw(&canvas.passing(), ribbon, scene.elapsed));
        for (index, pane) in self.panes.iter().enumerate() {
            overlay.field = share(canvas.visible(), index, self.panes.len());
            labels::of_pane(&mut overlay, pane, setup);
        }
        self.room_to_announce = overlay.room_to_announce(free);
    }

    /// Gives the part of the screen below the scoreboard.
    fn draw_panels(
        &self,
        canvas: &Canvas<'_>,
        overlay: &mut Overlay<'_>,
        (setup, game): (&Setup, &Treasure),
    ) -> Rect {
        let (mut area, zoom) = (canvas.area(), hud_zoom(canvas));
        let panels = canvas.fitted(area, area.w / zoom, area.h / zoom);
        let mut taken = Vec::new();
        for (index, pane) in self.panes.iter().enumerate() {
            let place = share(panels.area(), index, self.panes.len());
            taken.extend(hud::personal(&panels, place, &pane.sight, setup));
        }
        let board = hud::scoreboard(&panels, game, self.seconds_left);
        if let [pane] = &self.panes[..] {
            // On a small screen a beetle's sight reaches them, so they wait until it is dead.
            let (sight, is_alive) = (pane.in_sight(), pane.own_figure().is_some());
            let is_watching = pane.sight.viewer.is_none();
            let needed = if is_alive || is_watching { sight } else { Rect::default() };
            let barred = if is_alive && canvas.is_compact() { area } else { needed };
            canvas.keep_clear_of("the beetle's sight", needed, || {
                taken.extend(hud::rosters(&panels, game, setup, canvas.rect_on(&panels, barred)));
            });
        }
        overlay.avoid(taken.into_iter().chain([board]).map(|rect| panels.rect_on(canvas, rect)));
        area.cut_top(board.bottom() * zoom);
        area
    }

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

fn hud_zoom(canvas: &Canvas<'_>) -> f32 {
    if canvas.is_compact() { COMPACT_ZOOM } else { 1.0 }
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

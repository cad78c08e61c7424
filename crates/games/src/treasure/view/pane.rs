//! The field through one pair of eyes, in layers: floor, things by depth, effects, darkness.

use tandem_core::motion::{PIXEL, Point, Tile};
use tandem_core::sim::{FRAMES_PER_SECOND, Moment};
use tandem_kit::gfx::{Burst, Canvas, Color, Rect, Vec2, vec2};
use tandem_kit::view::Scene;

use super::{figures, scenery};
use crate::action_view::{Fireworks, flying, moving, place};
use crate::treasure::beetle::{Beetle, Team};
use crate::treasure::fight::Shot;
use crate::treasure::game::Treasure;
use crate::treasure::loot::{Hoard, Kind};
use crate::treasure::map::TILE;
use crate::treasure::sight::Sight;
use crate::treasure::tornado::Tornado;

/// The overview sits this far below the middle, clear of the scoreboard.
const OVERVIEW_DROP: f32 = 76.0;
/// How fast the camera catches up with a beetle that is back at its base, in e-folds a second.
const CAMERA_RATE: f32 = 9.0;
/// How much may show beyond the map, in the units of the panels. No beetle then gets under one.
const OVERSCAN: Vec2 = vec2(220.0, 100.0);
/// In a pane less than this wide, even the middle is behind a panel, so a beetle must stay above them.
pub(super) const NARROW: f32 = 2.0 * OVERSCAN.x + 40.0;
const NARROW_OVERSCAN: Vec2 = vec2(OVERSCAN.x, 190.0);
const PUFFS_PER_SECOND: f32 = 24.0;

pub(super) struct Pane {
    pub(super) sight: Sight,
    pub(super) fireworks: Fireworks,
    /// What lies in the bases is no secret: it is the score.
    bases: [Hoard; 2],
    /// Where each of the sight's beetles is drawn.
    places: Vec<Vec2>,
    eye: Vec2,
    camera_lag: Vec2,
    /// The whole map as last drawn, in the units of the screen.
    map_on_screen: Rect,
}

/// Something that stands on the floor and hides what is behind it.
enum Upright<'a> {
    Wall(Tile),
    Flag(Team),
    Treasure(Kind),
    Beetle(&'a Beetle),
    Shot(u8, &'a Shot),
    Tornado(&'a Tornado),
}

impl Pane {
    pub(super) fn new(game: &Treasure, seat: Option<u8>) -> Self {
        let sight = Sight::new(game, seat);
        Self {
            eye: sight.viewer.map_or(Vec2::ZERO, |viewer| place(viewer.at)),
            sight,
            fireworks: Fireworks::default(),
            bases: game.bases,
            places: Vec::new(),
            camera_lag: Vec2::ZERO,
            map_on_screen: Rect::default(),
        }
    }

    pub(super) fn advance(&mut self, game: &Treasure, scene: &Scene<'_>) {
        let was_alive = self.sight.viewer.is_some_and(|viewer| viewer.is_alive());
        self.sight.observe(game);
        self.bases = game.bases;
        self.camera_lag *= (-CAMERA_RATE * scene.elapsed).exp();
        self.places.clear();
        for beetle in &self.sight.beetles {
            let at = eased(scene.moment, &self.sight, beetle);
            self.places.push(at);
            if self.sight.is_viewer(beetle.seat) {
                self.camera_lag += if was_alive { Vec2::ZERO } else { self.eye - at };
                self.eye = at;
            }
            let is_fast = beetle.is_sprinting || beetle.timers.haste > 0;
            let is_due = self.fireworks.effects.random() < PUFFS_PER_SECOND * scene.elapsed;
            if is_fast && is_due && beetle.velocity != Point::ZERO {
                let color = if beetle.timers.haste > 0 { 0xFF9838 } else { 0xD8D0C0 };
                let puff = Burst { count: 1, size: 7.0, seconds: 0.45, ..Burst::SMOKE };
                let heels = at - place(beetle.facing.times(18 * PIXEL));
                self.fireworks.effects.burst(heels, Color::hex(color).alpha(0.6), puff);
            }
        }
    }

    /// Fills `rect` of the screen. The zooms are those of the world and of the panels.
    pub(super) fn draw(
        &mut self,
        screen: &Canvas<'_>,
        rect: Rect,
        [zoom, hud_zoom]: [f32; 2],
        scene: &Scene<'_>,
    ) {
        let canvas = screen.fitted(rect, rect.w / zoom, rect.h / zoom);
        let overscan = if rect.w < NARROW * hud_zoom { NARROW_OVERSCAN } else { OVERSCAN };
        let camera = self.camera(&canvas, overscan * hud_zoom / zoom);
        let (still, size) = (canvas.shifted(canvas.area().center() - camera), self.map_size());
        self.map_on_screen = still.rect_on(screen, Rect::new(0.0, 0.0, size.x, size.y));
        let world = self.fireworks.effects.shaken(&still);
        // The match's own clock, so that a pause stills everything.
        let seconds =
            (self.sight.frame as f32 + scene.moment.frames_ahead()) / FRAMES_PER_SECOND as f32;
        scenery::floor(&world, &self.sight.terrain, seconds);
        for team in Team::BOTH {
            scenery::hoard(&world, &self.sight.terrain.map, team, &self.bases[team as usize]);
        }
        self.draw_uprights(&world, scene.moment, seconds);
        self.fireworks.draw(&world, scene.elapsed);
        if let Some(viewer) = &self.sight.viewer {
            scenery::darkness(&world, self.eye, self.sight_range());
            figures::way_home(&world, &self.sight, viewer, self.eye, seconds);
        }
        for (beetle, &at) in self.sight.beetles.iter().zip(&self.places) {
            figures::health(&world, &self.sight, beetle, at);
        }
    }

    pub(super) fn map_size(&self) -> Vec2 {
        place(self.sight.terrain.map.size())
    }

    fn sight_range(&self) -> f32 {
        (self.sight.rules.sight_range / PIXEL) as f32
    }

    fn on_screen(&self, center: Vec2, size: Vec2) -> Rect {
        let map = self.map_on_screen;
        let zoom = map.w / self.map_size().x;
        Rect::around(vec2(map.x, map.y) + center * zoom, size.x * zoom, size.y * zoom)
    }

    /// Each beetle in sight, and the part of the screen that it takes with its load.
    pub(super) fn figures(&self) -> impl Iterator<Item = (&Beetle, Rect)> {
        self.sight.beetles.iter().zip(&self.places).map(|(beetle, &at)| {
            let load = if beetle.load.is_some() { 16.0 } else { 0.0 };
            (beetle, self.on_screen(at - vec2(0.0, load / 2.0), vec2(40.0, 52.0 + load)))
        })
    }

    pub(super) fn own_figure(&self) -> Option<(&Beetle, Rect)> {
        self.figures().find(|(beetle, _)| self.sight.is_viewer(beetle.seat) && beetle.is_alive())
    }

    /// The part of the screen in which these eyes see the map, once the camera has caught up.
    pub(super) fn in_sight(&self) -> Rect {
        let around =
            self.on_screen(self.eye + self.camera_lag, Vec2::splat(2.0 * self.sight_range()));
        self.sight.viewer.map_or(self.map_on_screen, |_| around.overlap(self.map_on_screen))
    }

    /// Whether the camera is still on its way to a beetle that has come back.
    pub(super) fn is_panning(&self) -> bool {
        self.camera_lag.length() > 8.0
    }

    /// It follows the viewer, but shows no more beyond the map than `overscan`.
    fn camera(&self, canvas: &Canvas<'_>, overscan: Vec2) -> Vec2 {
        let (size, screen) = (self.map_size(), canvas.area());
        if self.sight.viewer.is_none() {
            return size / 2.0 - vec2(0.0, if canvas.is_wordless() { 0.0 } else { OVERVIEW_DROP });
        }
        let least = (vec2(screen.w, screen.h) / 2.0 - overscan).min(size / 2.0);
        (self.eye + self.camera_lag).clamp(least, size - least)
    }

    fn draw_uprights(&self, world: &Canvas<'_>, moment: Moment<'_>, seconds: f32) {
        let sight = &self.sight;
        let mut uprights = self.uprights(world, moment);
        uprights.sort_by(|(one, _), (other, _)| one.y.total_cmp(&other.y));
        for (at, upright) in uprights {
            match upright {
                Upright::Wall(tile) => scenery::wall(world, sight, tile, seconds),
                Upright::Flag(team) => scenery::flag(world, team, at, seconds),
                Upright::Treasure(kind) => figures::treasure(world, kind, at, seconds),
                Upright::Beetle(beetle) => {
                    let is_lit = self.fireworks.is_lit(world, beetle.seat);
                    figures::beetle(world, sight, beetle, at, is_lit, seconds);
                }
                Upright::Shot(seat, shot) => figures::shot(world, sight.team_of(seat), shot, at),
                Upright::Tornado(tornado) => {
                    figures::tornado(world, sight.rules, tornado, at, seconds)
                }
            }
        }
    }

    fn uprights(&self, world: &Canvas<'_>, moment: Moment<'_>) -> Vec<(Vec2, Upright<'_>)> {
        let (sight, map) = (&self.sight, &self.sight.terrain.map);
        let walls = scenery::tiles_in_view(world)
            .filter(|&tile| map.cell(tile).is_some() && sight.terrain.stops_shots(tile))
            .map(|tile| (tile.centre(TILE), Upright::Wall(tile)));
        let flags = Team::BOTH.map(|team| (map.base(team), Upright::Flag(team)));
        let finds =
            sight.finds.iter().filter_map(|find| Some((find.at, Upright::Treasure(find.kind?))));
        let shots = sight.shots.iter().map(|(seat, shot)| {
            let step = shot.heading.times(sight.rules.shot_speed);
            (flying(moment, shot.at, step), Upright::Shot(*seat, shot))
        });
        let tornadoes = sight.tornadoes_in_sight().map(|one| {
            let step = one.heading.times(sight.rules.tornado_speed);
            (flying(moment, one.at, step), Upright::Tornado(one))
        });
        (walls.chain(flags).chain(finds))
            .map(|(at, upright)| (place(at), upright))
            .chain(shots.chain(tornadoes))
            .chain(self.places.iter().copied().zip(sight.beetles.iter().map(Upright::Beetle)))
            .collect()
    }
}

/// Where to draw a beetle. Easing never holds an enemy back in a place that cannot be seen.
fn eased(moment: Moment<'_>, sight: &Sight, beetle: &Beetle) -> Vec2 {
    let at = moving(moment, |game: &Treasure| {
        let same = &game.seats[usize::from(beetle.seat)];
        same.is_alive().then_some(same.at)
    });
    let [x, y] = (at * PIXEL as f32).to_array().map(|length| length as i32);
    if sight.sees_beetle(beetle.team, Point::new(x, y)) { at } else { place(beetle.at) }
}

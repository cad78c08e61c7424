//! Tread marks and scorches, which fade from the floor.

use std::collections::BTreeMap;

use tandem_core::motion::{PIXEL, Point};
use tandem_kit::gfx::{Canvas, Color, Rect, Vec2};

use super::{ART, ZOOM};
use crate::action_view::place;
use crate::tanks::game::Tanks;

const TREAD_GAP: i32 = 8 * PIXEL;
/// From a tank's centre to the middle of a track.
const HALF_GAUGE: i32 = 11 * PIXEL;
const TREAD_SECONDS: f32 = 2.0;
const SCORCH_SECONDS: f32 = 12.0;

#[derive(Default)]
pub(super) struct Marks {
    /// Where each tank left its last mark.
    last: BTreeMap<u16, Point>,
    /// Places, with the seconds that they have left.
    treads: Vec<(Vec2, f32)>,
    scorches: Vec<(Vec2, f32)>,
}

impl Marks {
    pub(super) fn scorch(&mut self, at: Vec2) {
        self.scorches.push((at, SCORCH_SECONDS));
    }

    /// Moves on by `seconds`, and draws.
    pub(super) fn draw(&mut self, canvas: &Canvas<'_>, game: &Tanks, seconds: f32) {
        self.last.retain(|&id, _| game.tanks().any(|tank| tank.id == id));
        for tank in game.tanks() {
            let last = self.last.entry(tank.id).or_insert(tank.at);
            if !last.is_within(TREAD_GAP, tank.at) {
                *last = tank.at;
                let track = |side| place(tank.at + tank.facing.turned(side).times(HALF_GAUGE));
                self.treads.extend([-2, 2].map(|side| (track(side), TREAD_SECONDS)));
            }
        }
        for marks in [&mut self.treads, &mut self.scorches] {
            marks.iter_mut().for_each(|(_, left)| *left -= seconds);
            marks.retain(|&(_, left)| left > 0.0);
        }
        for &(at, left) in &self.treads {
            canvas
                .fill(Rect::around(at, 4.0, 4.0), Color::BLACK.alpha(0.35 * left / TREAD_SECONDS));
        }
        for &(at, left) in &self.scorches {
            let shade = Color::WHITE.alpha(0.6 * left / SCORCH_SECONDS);
            canvas.sprite(ART.get("scorch").shaded(shade), at, ZOOM);
        }
    }
}

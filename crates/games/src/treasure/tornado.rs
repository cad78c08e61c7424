//! Tornadoes wander over everything and harm nothing. `sight` makes them hide beetles.

use serde::{Deserialize, Serialize};
use tandem_core::motion::{Direction, Point, Rect};
use tandem_core::sim::Cues;

use super::cue_kind::CueKind;
use super::game::Treasure;
use super::map::TILE;

pub(super) const MAX_TORNADOES: usize = 4;
/// Tornadoes keep this far from the edge of the map.
const MARGIN: i32 = 2 * TILE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tornado {
    pub(super) at: Point,
    pub(super) heading: Direction,
    pub(super) frames_left: u16,
}

impl Treasure {
    pub(super) fn blow(&mut self, cues: &mut Cues) {
        let (rules, size) = (self.rules(), self.terrain.map.size());
        let range = Rect::new(size.scaled(1, 2), size.x - 2 * MARGIN, size.y - 2 * MARGIN);
        let rng = &mut self.weather;
        self.tornadoes.retain(|tornado| {
            if rng.below(rules.tornado_turn_odds) == 0 {
                tornado.heading = tornado.heading.turned(rng.between(-1, 1));
            }
            let next = tornado.at + tornado.heading.times(rules.tornado_speed);
            if range.overlaps(Rect::square(next, 0)) {
                tornado.at = next;
            } else {
                tornado.heading = tornado.heading.turned(3);
            }
            tornado.frames_left -= 1;
            tornado.frames_left > 0
        });
        if rng.below(rules.tornado_odds) == 0 {
            let [x, y] = [size.x, size.y].map(|side| rng.between(MARGIN + 1, side - MARGIN - 1));
            let (at, heading) = (Point::new(x, y), Direction::North.turned(rng.between(0, 7)));
            if self.tornadoes.spawn(Tornado { at, heading, frames_left: rules.tornado_frames }) {
                self.tornadoes_formed += 1;
                cues.push(CueKind::TornadoFormed.cue(0, self.tornadoes_formed, at));
            }
        }
    }
}

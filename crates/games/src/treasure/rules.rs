//! Every number of the rules. Lengths and speeds are in `PIXEL`s, times in frames.

use tandem_core::motion::PIXEL;
use tandem_core::sim::FRAMES_PER_SECOND;

use super::loot::Kind;

const SECOND: u16 = FRAMES_PER_SECOND as u16;

#[derive(Debug)]
pub(super) struct Rules {
    pub(super) sight_range: i32,

    pub(super) beetle_size: i32,
    pub(super) speed: i32,
    /// A beetle that catches a corner by this much is steered round it.
    pub(super) corner_reach: i32,
    pub(super) health: u8,
    pub(super) respawn_shield_frames: u16,
    /// A beetle in its own base gains one health this often.
    pub(super) heal_frames: u32,

    pub(super) stamina: u16,
    /// Spent in each frame of a sprint; every other frame gives one back.
    pub(super) sprint_cost: u16,
    pub(super) sprint_percent: i32,
    pub(super) winded_frames: u16,
    pub(super) winded_percent: i32,

    pub(super) shot_size: i32,
    pub(super) shot_speed: i32,
    pub(super) shot_range: i32,
    pub(super) reload_frames: u16,
    pub(super) damage: u8,
    pub(super) dazed_frames: u16,
    pub(super) dazed_percent: i32,
    /// How many shots bring a wall of earth down.
    pub(super) earth_hits: u8,

    pub(super) reach: i32,
    /// In the order of `Kind::ALL`.
    values: [u32; Kind::ALL.len()],
    /// What the map's spots are drawn from.
    pub(super) food: &'static [Kind],
    pub(super) common: &'static [Kind],
    pub(super) rich: &'static [Kind],
    pub(super) buried: &'static [Kind],

    pub(super) haste_frames: u16,
    pub(super) haste_percent: i32,
    pub(super) shield_frames: u16,
    pub(super) rapid_frames: u16,
    pub(super) rapid_reload_frames: u16,

    pub(super) tornado_radius: i32,
    pub(super) tornado_speed: i32,
    /// One appears once in this many frames, on average.
    pub(super) tornado_odds: u32,
    pub(super) tornado_turn_odds: u32,
    pub(super) tornado_frames: u16,
}

static FIRST: Rules = Rules {
    sight_range: 400 * PIXEL,

    beetle_size: 30 * PIXEL,
    speed: 3 * PIXEL,
    corner_reach: 18 * PIXEL,
    health: 30,
    respawn_shield_frames: 2 * SECOND,
    heal_frames: 6,

    stamina: 4 * SECOND,
    sprint_cost: 2,
    sprint_percent: 150,
    winded_frames: 2 * SECOND,
    winded_percent: 55,

    shot_size: 10 * PIXEL,
    shot_speed: 10 * PIXEL,
    shot_range: 380 * PIXEL,
    reload_frames: 24,
    damage: 5,
    dazed_frames: 40,
    dazed_percent: 60,
    earth_hits: 3,

    reach: 36 * PIXEL,
    values: [10, 10, 10, 10, 20, 30, 40, 50, 60],
    food: &[Kind::Apple, Kind::Chilli, Kind::Acorn, Kind::Mushroom],
    common: &[Kind::Coin, Kind::Coin, Kind::Book],
    rich: &[Kind::Gem, Kind::Gem, Kind::Crown],
    buried: &[Kind::Book, Kind::Gem, Kind::Gem, Kind::Crown],

    haste_frames: 12 * SECOND,
    haste_percent: 135,
    shield_frames: 8 * SECOND,
    rapid_frames: 15 * SECOND,
    rapid_reload_frames: 12,

    tornado_radius: 64 * PIXEL,
    tornado_speed: PIXEL,
    tornado_odds: 6 * FRAMES_PER_SECOND,
    tornado_turn_odds: 45,
    tornado_frames: 20 * SECOND,
};

impl Rules {
    /// There is one revision so far.
    pub(super) fn at(_revision: u32) -> &'static Self {
        &FIRST
    }

    pub(super) fn value(&self, kind: Kind) -> u32 {
        self.values[kind as usize]
    }

    /// Every six points of value cost a carrier five percent of its speed.
    pub(super) fn carry_percent(&self, kind: Kind) -> i32 {
        100 - self.value(kind) as i32 * 5 / 6
    }
}

//! Every number that a replay depends on. Times are in frames and speeds are per frame.

use tandem_core::motion::{PIXEL, Point, Rect};
use tandem_core::sim::FRAMES_PER_SECOND;

use super::boss::{self, Boss};
use super::enemy::Kind;
use super::gunnery::{Pattern, Volley};
use super::stage::{Formation, Shape};
use crate::CLOSING_FRAMES;

const SECOND: u16 = FRAMES_PER_SECOND as u16;

pub(super) const WIDTH: i32 = 560 * PIXEL;
pub(super) const HEIGHT: i32 = 640 * PIXEL;
pub(super) const SCREEN: Rect = Rect::new(Point::new(WIDTH / 2, HEIGHT / 2), WIDTH, HEIGHT);

pub(super) struct Rules {
    pub(super) fighter: FighterRules,
    /// In the order of the option's choices, as are the next.
    pub(super) ships: [Ship; 3],
    pub(super) difficulties: [Difficulty; 3],
    /// Without it, whoever is out stays out.
    pub(super) rescue: Option<RescueRules>,
    /// One for each stage. With none, all stages share the last breed.
    pub(super) bosses: &'static [Boss],
    /// How long a cleared campaign goes on, for its ending.
    pub(super) ending_frames: u16,
    pub(super) stages: StageRules,
    pub(super) flight: FlightRules,
    pub(super) bullet_size: i32,
    pub(super) bullet_speed: i32,
    /// Enemies hold their fire below this line, where nobody could dodge it.
    pub(super) lowest_firing_line: i32,
    pub(super) pickup_size: i32,
    pub(super) pickup_speed: i32,
    /// The part of its full health that a bomb takes from a boss.
    pub(super) bomb_boss_percent: u16,
    pub(super) formations: &'static [Formation],
    /// A boss takes turns with as many of these as its stage's number plus one, newest first.
    pub(super) boss_volleys: [Volley; 9],
    pub(super) boss_volley_frames: u16,
    breeds: [Breed; 6],
}

pub(super) struct Ship {
    pub(super) speed: i32,
    pub(super) fire_frames: u32,
    /// It fires one shot for each of these speeds to the side.
    pub(super) drifts: &'static [i32],
    pub(super) damage: u16,
    pub(super) reach_frames: u8,
}

pub(super) struct Difficulty {
    /// Of bullets and reloading.
    pub(super) speed_percent: i32,
    pub(super) boss_health_percent: u32,
}

pub(super) struct RescueRules {
    /// Until a pilot who has bailed out can be picked up.
    pub(super) wait_frames: u16,
    pub(super) reach: i32,
    pub(super) sink_speed: i32,
}

pub(super) struct FighterRules {
    pub(super) slow_speed: i32,
    /// What stays on screen and collects pick-ups.
    pub(super) size: i32,
    /// What can be hit.
    pub(super) core_size: i32,
    pub(super) start_height: i32,
    pub(super) respawn_frames: u16,
    pub(super) shield_frames: u16,
    pub(super) shot_speed: i32,
    pub(super) shot_size: i32,
    pub(super) double_shot_frames: u16,
    pub(super) double_shot_spread: i32,
    pub(super) most_bombs: u8,
    pub(super) bomb_shield_frames: u16,
    pub(super) frames_per_metre: u32,
}

pub(super) struct StageRules {
    pub(super) last: u8,
    pub(super) rest_frames: u16,
    /// The formations of a stage are spread over this long.
    pub(super) frames: u16,
    pub(super) base_formations: u16,
    pub(super) formations_per_stage: u16,
    pub(super) formations_per_player: u16,
    /// One formation in this many carries a pick-up, and one pick-up in so many is a bomb.
    pub(super) cargo_every: u16,
    pub(super) bomb_every: u16,
    pub(super) warning_frames: u16,
    /// Of bullets and reloading, for each stage after the first.
    pub(super) speed_up_percent: i32,
    pub(super) boss_health_per_stage: u16,
    /// Then it flies off, and the stage is over all the same.
    pub(super) boss_frames: u16,
}

pub(super) struct FlightRules {
    /// Sideways, at its fastest.
    pub(super) weave_speed: i32,
    pub(super) weave_degrees: i32,
    pub(super) dive_after_frames: u16,
    pub(super) dive_speed: i32,
    pub(super) boss_height: i32,
    pub(super) boss_sway_speed: i32,
}

pub(super) struct Breed {
    /// In hits.
    pub(super) health: u16,
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) speed: i32,
    pub(super) volley: Option<Volley>,
    pub(super) points: u32,
}

impl Rules {
    pub(super) fn at(revision: u32) -> &'static Self {
        const RESCUE: RescueRules =
            RescueRules { wait_frames: 2 * SECOND, reach: 44 * PIXEL, sink_speed: 2 * PIXEL };
        const LATEST: Rules =
            Rules { rescue: Some(RESCUE), bosses: &boss::ALL, ending_frames: 6 * SECOND, ..FIRST };
        if revision == 1 { &FIRST } else { &LATEST }
    }

    pub(super) fn breed(&self, kind: Kind) -> &Breed {
        &self.breeds[kind as usize]
    }
}

const fn breed(health: u16, (width, height): (i32, i32), speed: i32, points: u32) -> Breed {
    Breed { health, width: width * PIXEL, height: height * PIXEL, speed, volley: None, points }
}

pub(super) const fn every(frames: u16, pattern: Pattern) -> Volley {
    Volley { frames, pattern }
}

const fn from(first_second: u16, count: i32, kind: Kind, shape: Shape) -> Formation {
    Formation { first_second, count, kind, shape }
}

const FIRST: Rules = Rules {
    ships: [
        Ship { speed: 9 * PIXEL / 2, fire_frames: 8, drifts: &[0], damage: 1, reach_frames: 80 },
        Ship {
            speed: 7 * PIXEL / 2,
            fire_frames: 15,
            drifts: &[0, -3 * PIXEL / 2, 3 * PIXEL / 2],
            damage: 1,
            reach_frames: 80,
        },
        Ship { speed: 11 * PIXEL / 2, fire_frames: 8, drifts: &[0], damage: 2, reach_frames: 24 },
    ],
    difficulties: [
        Difficulty { speed_percent: 100, boss_health_percent: 100 },
        Difficulty { speed_percent: 70, boss_health_percent: 75 },
        Difficulty { speed_percent: 135, boss_health_percent: 130 },
    ],
    rescue: None,
    bosses: &[],
    ending_frames: CLOSING_FRAMES,
    fighter: FighterRules {
        slow_speed: 2 * PIXEL,
        size: 36 * PIXEL,
        core_size: 8 * PIXEL,
        start_height: 560 * PIXEL,
        respawn_frames: SECOND,
        shield_frames: 3 * SECOND,
        shot_speed: 10 * PIXEL,
        shot_size: 10 * PIXEL,
        double_shot_frames: 20 * SECOND,
        double_shot_spread: 11 * PIXEL,
        most_bombs: 3,
        bomb_shield_frames: SECOND,
        frames_per_metre: 2,
    },
    stages: StageRules {
        last: 8,
        rest_frames: 2 * SECOND,
        frames: 40 * SECOND,
        base_formations: 17,
        formations_per_stage: 3,
        formations_per_player: 6,
        cargo_every: 7,
        bomb_every: 3,
        warning_frames: 3 * SECOND,
        speed_up_percent: 8,
        boss_health_per_stage: 30,
        boss_frames: 50 * SECOND,
    },
    flight: FlightRules {
        weave_speed: 5 * PIXEL / 2,
        weave_degrees: 3,
        dive_after_frames: 70,
        dive_speed: 5 * PIXEL,
        boss_height: 120 * PIXEL,
        boss_sway_speed: 2 * PIXEL,
    },
    bullet_size: 8 * PIXEL,
    bullet_speed: 5 * PIXEL / 2,
    lowest_firing_line: 400 * PIXEL,
    pickup_size: 28 * PIXEL,
    pickup_speed: 3 * PIXEL / 2,
    bomb_boss_percent: 15,
    formations: &[
        from(0, 5, Kind::Dart, Shape::Wedge),
        from(0, 4, Kind::Dart, Shape::Column),
        from(4, 5, Kind::Dart, Shape::Slant),
        from(8, 5, Kind::Weaver, Shape::Column),
        from(14, 1, Kind::Gunship, Shape::Row),
        from(24, 1, Kind::Bomber, Shape::Row),
        from(40, 3, Kind::Diver, Shape::Slant),
        from(50, 2, Kind::Gunship, Shape::Row),
        from(80, 4, Kind::Weaver, Shape::Row),
        from(100, 5, Kind::Diver, Shape::Wedge),
        from(120, 3, Kind::Gunship, Shape::Wedge),
        from(170, 2, Kind::Bomber, Shape::Row),
    ],
    boss_volleys: [
        every(50, Pattern::Fan { bullets: 3, degrees_apart: 16 }),
        every(60, Pattern::Ring { bullets: 14, degrees_turned: 13 }),
        every(8, Pattern::Ring { bullets: 2, degrees_turned: 17 }),
        every(55, Pattern::Fan { bullets: 7, degrees_apart: 13 }),
        every(12, Pattern::Ring { bullets: 4, degrees_turned: -11 }),
        every(16, Pattern::Fan { bullets: 2, degrees_apart: 12 }),
        every(45, Pattern::Ring { bullets: 24, degrees_turned: 7 }),
        every(34, Pattern::Fan { bullets: 9, degrees_apart: 15 }),
        every(12, Pattern::Ring { bullets: 6, degrees_turned: 9 }),
    ],
    boss_volley_frames: 5 * SECOND,
    // In the order of `Kind`.
    breeds: [
        breed(1, (28, 26), 2 * PIXEL, 50),
        breed(2, (30, 24), 7 * PIXEL / 4, 100),
        breed(1, (24, 28), 2 * PIXEL, 100),
        Breed {
            volley: Some(every(90, Pattern::Fan { bullets: 1, degrees_apart: 0 })),
            ..breed(5, (44, 36), 5 * PIXEL / 4, 250)
        },
        Breed {
            volley: Some(every(120, Pattern::Fan { bullets: 5, degrees_apart: 22 })),
            ..breed(14, (72, 44), 3 * PIXEL / 4, 600)
        },
        breed(70, (150, 76), 3 * PIXEL / 2, 5000),
    ],
};

//! Every number that a replay depends on. Times are in frames and speeds are per frame.

use super::MAPS;
use super::enemy::Kind;
use crate::games::motion::PIXEL;
use crate::sim::FRAMES_PER_SECOND;

const SECOND: u16 = FRAMES_PER_SECOND as u16;

pub(super) struct Rules {
    /// In the order of `MAPS`.
    pub(super) maps: [&'static str; MAPS.len()],
    pub(super) tank_size: i32,
    /// How far a tank is eased sideways round a corner.
    pub(super) corner_reach: i32,
    pub(super) shell_size: i32,
    pub(super) player: PlayerRules,
    pub(super) pack: PackRules,
    pub(super) waves: WaveRules,
    pub(super) versus: VersusRules,
    /// In overtime every player loses one health this often.
    pub(super) drain_frames: u32,
    breeds: [Breed; 5],
}

pub(super) struct PlayerRules {
    pub(super) health: u8,
    pub(super) speed: i32,
    pub(super) shell_speed: i32,
    pub(super) reload_frames: u16,
    pub(super) recharge_frames: u16,
    pub(super) respawn_frames: u16,
    pub(super) shield_frames: u16,
    /// A kill this soon after the last is worth one multiple more, up to `longest_chain`.
    pub(super) chain_frames: u16,
    pub(super) longest_chain: u8,
}

pub(super) struct PackRules {
    pub(super) size: i32,
    pub(super) track_radius: i32,
    pub(super) frames_per_degree: u32,
    pub(super) return_frames: u16,
}

pub(super) struct WaveRules {
    pub(super) last: u8,
    /// The next wave comes after this long, whether or not the arena is clear.
    pub(super) frames: u16,
    pub(super) rest_frames: u16,
    /// Between two enemies, for one player.
    pub(super) gap_frames: u16,
    /// A new enemy stands still this long.
    pub(super) arrival_frames: u16,
    /// A hunter stands and aims this long before it fires, which warns its prey.
    pub(super) aim_frames: u16,
    pub(super) base_size: u8,
    /// Clearing such a wave earns a spare tank.
    pub(super) boss_every: u8,
    /// Of the enemies, their shells and their reloading, for each wave after the first.
    pub(super) speed_up_percent: i32,
    pub(super) shell_speed: i32,
    pub(super) shell_damage: u8,
    /// Times the wave's number, for each player.
    pub(super) clear_points: u32,
    /// How long an enemy keeps a direction.
    pub(super) wander_frames: (i32, i32),
    /// One choice in this many is to stand.
    pub(super) stand_odds: u32,
}

pub(super) struct VersusRules {
    pub(super) shell_damage: u8,
    pub(super) kill_points: u32,
}

pub(super) struct Breed {
    /// In hits.
    pub(super) health: u8,
    pub(super) speed: i32,
    pub(super) reload_frames: (i32, i32),
    pub(super) hunts: bool,
    /// Every shot of this many is a super fire; 0 for none.
    pub(super) super_every: u16,
    pub(super) points: u32,
    pub(super) share: Share,
}

/// The part of a wave that a breed makes up: it grows with each wave from its first.
pub(super) struct Share {
    pub(super) first_wave: u8,
    pub(super) percent_per_wave: u32,
    pub(super) most_percent: u32,
}

impl Rules {
    pub(super) fn at(_revision: u32) -> &'static Self {
        &FIRST
    }

    pub(super) fn breed(&self, kind: Kind) -> &Breed {
        &self.breeds[kind as usize]
    }
}

const fn share(first_wave: u8, percent_per_wave: u32, most_percent: u32) -> Share {
    Share { first_wave, percent_per_wave, most_percent }
}

static FIRST: Rules = Rules {
    maps: [
        include_str!("assets/fort.txt"),
        include_str!("assets/river.txt"),
        include_str!("assets/maze.txt"),
    ],
    tank_size: 30 * PIXEL,
    corner_reach: 16 * PIXEL,
    shell_size: 8 * PIXEL,
    player: PlayerRules {
        health: 100,
        speed: 5 * PIXEL / 2,
        shell_speed: 8 * PIXEL,
        reload_frames: 8,
        recharge_frames: 5 * SECOND,
        respawn_frames: 2 * SECOND,
        shield_frames: 2 * SECOND,
        chain_frames: 2 * SECOND,
        longest_chain: 5,
    },
    pack: PackRules {
        size: 24 * PIXEL,
        track_radius: 130 * PIXEL,
        frames_per_degree: 2,
        return_frames: 15 * SECOND,
    },
    waves: WaveRules {
        last: 20,
        frames: 30 * SECOND,
        rest_frames: 2 * SECOND,
        gap_frames: 60,
        arrival_frames: 45,
        aim_frames: 14,
        base_size: 4,
        boss_every: 5,
        speed_up_percent: 3,
        shell_speed: 7 * PIXEL / 2,
        shell_damage: 20,
        clear_points: 100,
        wander_frames: (20, 80),
        stand_odds: 6,
    },
    versus: VersusRules { shell_damage: 10, kill_points: 1000 },
    drain_frames: 10,
    // In the order of `Kind`. Scouts fill what the others leave.
    breeds: [
        Breed {
            health: 1,
            speed: PIXEL,
            reload_frames: (60, 180),
            hunts: false,
            super_every: 0,
            points: 100,
            share: share(1, 100, 100),
        },
        Breed {
            health: 1,
            speed: 2 * PIXEL,
            reload_frames: (40, 120),
            hunts: false,
            super_every: 0,
            points: 150,
            share: share(2, 25, 25),
        },
        Breed {
            health: 2,
            speed: 5 * PIXEL / 4,
            reload_frames: (60, 105),
            hunts: true,
            super_every: 0,
            points: 250,
            share: share(3, 12, 40),
        },
        Breed {
            health: 5,
            speed: 3 * PIXEL / 4,
            reload_frames: (60, 105),
            hunts: true,
            super_every: 4,
            points: 500,
            share: share(4, 5, 25),
        },
        Breed {
            health: 15,
            speed: PIXEL,
            reload_frames: (45, 75),
            hunts: true,
            super_every: 3,
            points: 2000,
            share: share(1, 0, 0),
        },
    ],
};

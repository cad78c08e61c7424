//! Every number that a replay depends on. Times are in frames and speeds are per frame.

use tandem_core::motion::PIXEL;
use tandem_core::sim::FRAMES_PER_SECOND;

use super::MAPS;
use super::enemy::Kind;
use super::rounds::Weapon;

const SECOND: u16 = FRAMES_PER_SECOND as u16;

pub(super) struct Rules {
    /// In the order of `MAPS`.
    pub(super) maps: [&'static str; MAPS.len()],
    /// A held Fire goes on firing.
    pub(super) repeats_fire: bool,
    /// In versus the seed deals the starts, so that no seat keeps a good corner.
    pub(super) deals_starts: bool,
    /// After each boss wave comes a new arena, from which the team may try once more.
    pub(super) has_checkpoints: bool,
    pub(super) tank_size: i32,
    /// How far a tank is eased sideways round a corner.
    pub(super) corner_reach: i32,
    pub(super) shell_size: i32,
    pub(super) player: PlayerRules,
    pub(super) pack: PackRules,
    pub(super) waves: WaveRules,
    pub(super) versus: VersusRules,
    pub(super) rounds: RoundRules,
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

pub(super) struct RoundRules {
    /// Nobody moves for this long, to find their tank.
    pub(super) still_frames: u16,
    pub(super) shield_frames: u16,
    /// The last side must live this much longer, with the shells still flying.
    pub(super) last_stand_frames: u16,
    /// Then the storm closes in on the centre.
    pub(super) storm_after_frames: u16,
    pub(super) storm_radius: i32,
    pub(super) storm_speed: i32,
    /// After so many in a row the match goes to whoever leads.
    pub(super) most_draws: u8,
    pub(super) reload_frames: u16,
    /// Of one tank's, in flight.
    pub(super) most_shells: usize,
    pub(super) mines: u8,
    pub(super) arming_frames: u16,
    pub(super) trigger_radius: i32,
    pub(super) blast_radius: i32,
    pub(super) crate_frames: u16,
    pub(super) crate_size: i32,
    /// Each frame, as a share of its speed.
    pub(super) homing_percent: i32,
    pub(super) round_points: u32,
    pub(super) kill_points: u32,
    guns: [GunRules; 4],
}

pub(super) struct GunRules {
    pub(super) speed: i32,
    pub(super) life_frames: u16,
    /// One shell leaves at each of these angles to the barrel.
    pub(super) degrees: &'static [i32],
    /// In a crate.
    pub(super) shots: u8,
}

impl RoundRules {
    pub(super) fn gun(&self, weapon: Weapon) -> &GunRules {
        &self.guns[weapon as usize]
    }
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
    pub(super) fn at(revision: u32) -> &'static Self {
        const LATEST: Rules =
            Rules { repeats_fire: true, deals_starts: true, has_checkpoints: true, ..FIRST };
        if revision == 1 { &FIRST } else { &LATEST }
    }

    pub(super) fn breed(&self, kind: Kind) -> &Breed {
        &self.breeds[kind as usize]
    }
}

const fn share(first_wave: u8, percent_per_wave: u32, most_percent: u32) -> Share {
    Share { first_wave, percent_per_wave, most_percent }
}

const FIRST: Rules = Rules {
    maps: [
        include_str!("assets/fort.txt"),
        include_str!("assets/river.txt"),
        include_str!("assets/maze.txt"),
    ],
    repeats_fire: false,
    deals_starts: false,
    has_checkpoints: false,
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
    rounds: RoundRules {
        still_frames: 45,
        shield_frames: 90,
        last_stand_frames: 2 * SECOND,
        storm_after_frames: 22 * SECOND,
        storm_radius: 500 * PIXEL,
        storm_speed: 3 * PIXEL / 4,
        most_draws: 4,
        reload_frames: 16,
        most_shells: 3,
        mines: 2,
        arming_frames: SECOND,
        trigger_radius: 34 * PIXEL,
        blast_radius: 62 * PIXEL,
        crate_frames: 4 * SECOND,
        crate_size: 26 * PIXEL,
        homing_percent: 7,
        round_points: 1000,
        kill_points: 100,
        // In the order of `Weapon`.
        guns: [
            GunRules { speed: 4 * PIXEL, life_frames: 4 * SECOND, degrees: &[0], shots: 0 },
            GunRules {
                speed: 5 * PIXEL,
                life_frames: 70,
                degrees: &[0, -11, 11, -22, 22],
                shots: 2,
            },
            GunRules { speed: 15 * PIXEL, life_frames: 40, degrees: &[0], shots: 2 },
            GunRules { speed: 3 * PIXEL, life_frames: 7 * SECOND, degrees: &[0], shots: 1 },
        ],
    },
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

//! A player's beetle, and how it walks.

use serde::{Deserialize, Serialize};
use tandem_core::motion::{Direction, Point, Pool, Rect};
use tandem_core::sim::{Cue, Cues, Input};

use super::SPRINT;
use super::cue_kind::CueKind;
use super::fight::Shot;
use super::loot::{Effect, Kind};
use super::map::{Map, Terrain};
use super::rules::Rules;

/// More than rapid fire can have in the air.
const MAX_SHOTS: usize = 4;
/// Where each of a team's seats starts, in pixels from the centre of the ladybirds' base.
pub(super) const STARTS: [(i32, i32); 4] = [(36, -32), (36, 32), (-32, -60), (-32, 60)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Team {
    #[default]
    Ladybirds,
    StinkBeetles,
}

impl Team {
    pub(super) const BOTH: [Self; 2] = [Self::Ladybirds, Self::StinkBeetles];

    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Life {
    /// The seat is empty, or its player has left.
    #[default]
    Absent,
    Alive,
    Dead {
        wait_frames: u16,
    },
}

/// Frames left of each passing condition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Timers {
    pub(super) reload: u16,
    pub(super) dazed: u16,
    pub(super) winded: u16,
    pub(super) haste: u16,
    pub(super) shield: u16,
    pub(super) rapid: u16,
}

/// What a seat has done so far: its stats, and the serials of its cues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) shots: u32,
    pub(super) hits: u32,
    /// Hits taken, on a shield too.
    pub(super) struck: u32,
    pub(super) kills: u32,
    pub(super) deaths: u32,
    pub(super) pickups: u32,
    pub(super) deliveries: u32,
    pub(super) shells: u32,
    pub(super) walls: u32,
    pub(super) meals: u32,
    pub(super) sprints: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Beetle {
    pub(super) seat: u8,
    #[serde(skip)]
    pub(super) team: Team,
    /// How many of its team sit before it.
    #[serde(skip)]
    pub(super) berth: u8,
    /// The value that it has delivered.
    pub(super) score: u32,
    pub(super) life: Life,
    pub(super) at: Point,
    /// How far it moved in the last frame.
    pub(super) velocity: Point,
    pub(super) facing: Direction,
    pub(super) health: u8,
    pub(super) stamina: u16,
    pub(super) is_sprinting: bool,
    pub(super) load: Option<Kind>,
    pub(super) timers: Timers,
    /// Each beetle has its own, so that nobody's fire can use up another's.
    pub(super) shots: Pool<Shot, MAX_SHOTS>,
    pub(super) tally: Tally,
}

impl Beetle {
    pub(super) fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    pub(super) fn body(&self, rules: &Rules) -> Rect {
        Rect::square(self.at, rules.beetle_size)
    }

    pub(super) fn cue(&self, event: CueKind, serial: u32) -> Cue {
        event.cue(self.seat, serial, self.at)
    }

    /// Puts it in its base, as good as new.
    pub(super) fn spawn(&mut self, map: &Map, rules: &Rules) {
        let (x, y) = STARTS[usize::from(self.berth) % STARTS.len()];
        self.at = map.for_team(self.team, map.base(Team::Ladybirds) + Point::pixels(x, y));
        self.facing = [Direction::East, Direction::West][self.team as usize];
        (self.life, self.health, self.stamina) = (Life::Alive, rules.health, rules.stamina);
    }

    /// Takes it off the field.
    pub(super) fn vanish(&mut self, life: Life) {
        (self.life, self.timers) = (life, Timers::default());
        (self.velocity, self.is_sprinting) = (Point::ZERO, false);
    }

    /// Runs its timers down, the wait to come back among them.
    pub(super) fn age(&mut self, map: &Map, rules: &Rules, cues: &mut Cues) {
        let Timers { reload, dazed, winded, haste, shield, rapid } = &mut self.timers;
        for frames in [reload, dazed, winded, haste, shield, rapid] {
            *frames = frames.saturating_sub(1);
        }
        match &mut self.life {
            Life::Dead { wait_frames: 0 | 1 } => {
                self.spawn(map, rules);
                self.timers.shield = rules.respawn_shield_frames;
                cues.push(self.cue(CueKind::Respawned, self.tally.deaths));
            }
            Life::Dead { wait_frames } => *wait_frames -= 1,
            Life::Alive | Life::Absent => {}
        }
    }

    pub(super) fn walk(&mut self, input: Input, terrain: &Terrain, rules: &Rules, cues: &mut Cues) {
        let heading = Direction::held(input);
        self.breathe(heading.is_some() && input.is_held(SPRINT), rules, cues);
        let from = self.at;
        if let Some(heading) = heading {
            let (body, step) = (self.body(rules), heading.times(self.speed(rules)));
            self.at = body.slide_round_corners(step, rules.corner_reach, |at| terrain.blocks(at));
            self.facing = heading;
        }
        self.velocity = self.at - from;
    }

    fn breathe(&mut self, wants_to_sprint: bool, rules: &Rules, cues: &mut Cues) {
        let was_sprinting = self.is_sprinting;
        self.is_sprinting = wants_to_sprint && self.timers.winded == 0;
        if !self.is_sprinting {
            self.stamina = rules.stamina.min(self.stamina + 1);
            return;
        }
        if !was_sprinting {
            self.tally.sprints += 1;
            cues.push(self.cue(CueKind::Sprinted, self.tally.sprints));
        }
        self.stamina = self.stamina.saturating_sub(rules.sprint_cost);
        if self.stamina == 0 {
            (self.is_sprinting, self.timers.winded) = (false, rules.winded_frames);
            cues.push(self.cue(CueKind::Winded, self.tally.sprints));
        }
    }

    fn speed(&self, rules: &Rules) -> i32 {
        let percents = [
            self.load.map(|kind| rules.carry_percent(kind)),
            self.is_sprinting.then_some(rules.sprint_percent),
            (self.timers.haste > 0).then_some(rules.haste_percent),
            (self.timers.winded > 0).then_some(rules.winded_percent),
            (self.timers.dazed > 0).then_some(rules.dazed_percent),
        ];
        percents.into_iter().flatten().fold(rules.speed, |speed, percent| speed * percent / 100)
    }

    pub(super) fn enjoy(&mut self, effect: Effect, rules: &Rules) {
        match effect {
            Effect::Health => self.health = rules.health,
            Effect::Haste => self.timers.haste = rules.haste_frames,
            Effect::Shield => self.timers.shield = rules.shield_frames,
            Effect::RapidFire => self.timers.rapid = rules.rapid_frames,
        }
    }
}

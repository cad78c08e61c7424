//! What the host may set, and what that comes to for a match.

use tandem_core::catalogue::GameOption;
use tandem_core::sim::{FRAMES_PER_SECOND, Options, Setup};

use super::{MAPS, MAX_PLAYERS, ROUNDS, VERSUS, WAVES};

/// Against waves the team shares all but the first.
const TEAM_LIVES: GameOption = GameOption::number("lives", 1..=9, 3).only_in(&[WAVES.id]);
const LIVES: GameOption = GameOption::number("lives", 1..=9, 5).only_in(&[VERSUS.id]);
const WAVE: GameOption = GameOption::number("wave", 1..=20, 1).only_in(&[WAVES.id]);
/// In seconds, until overtime.
const TIME_LIMIT: GameOption =
    GameOption::number("time_limit", 30..=900, 180).in_steps_of(30).only_in(&[VERSUS.id]);
const WINS: GameOption = GameOption::number("wins", 1..=15, 5).only_in(&[ROUNDS.id]);
const TEAMS: GameOption = GameOption::switch("teams", false).only_in(&[VERSUS.id, ROUNDS.id]);
const FRIENDLY_FIRE: GameOption = GameOption::switch("friendly_fire", false);
pub(super) const ALL: &[GameOption] =
    &[TEAM_LIVES, LIVES, WAVE, TIME_LIMIT, WINS, TEAMS, FRIENDLY_FIRE];

pub(super) fn teams(options: &Options) -> Option<u8> {
    TEAMS.is_on(options).then_some(2)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Terms {
    pub(super) spare_tanks: u8,
    pub(super) first_wave: u8,
    /// Its place in `MAPS`, unless it is a player's own.
    pub(super) map: Option<usize>,
    pub(super) wins: u8,
    pub(super) overtime_frame: u32,
    pub(super) has_friendly_fire: bool,
    pub(super) has_teams: bool,
    /// By seat. Those with one number are friends.
    pub(super) sides: [u8; MAX_PLAYERS],
}

impl Terms {
    pub(super) fn of(setup: &Setup) -> Self {
        let (options, is_versus) = (&setup.options, !WAVES.is_chosen(&setup.options));
        Self {
            spare_tanks: if is_versus { LIVES } else { TEAM_LIVES }.of(options) as u8 - 1,
            first_wave: WAVE.of(options) as u8,
            map: MAPS
                .iter()
                .position(|&map| map == options.map)
                .filter(|_| options.own_map().is_none()),
            wins: WINS.of(options) as u8,
            overtime_frame: u32::from(TIME_LIMIT.of(options)) * FRAMES_PER_SECOND,
            has_friendly_fire: FRIENDLY_FIRE.is_on(options),
            has_teams: setup.has_teams(),
            sides: std::array::from_fn(|seat| if is_versus { setup.side(seat as u8) } else { 0 }),
        }
    }

    pub(super) fn are_friends(&self, one: u8, other: u8) -> bool {
        self.sides[usize::from(one)] == self.sides[usize::from(other)]
    }

    pub(super) fn can_hurt(&self, shooter: u8, victim: u8) -> bool {
        shooter != victim && (self.has_friendly_fire || !self.are_friends(shooter, victim))
    }
}

//! What differs between rule sets, modes and revisions.

use serde::{Deserialize, Serialize};
use tandem_core::sim::{FRAMES_PER_SECOND, Options, Setup};

use super::board::Board;
use super::garbage::{TRAVEL_FRAMES, travel_frames};
use super::options::{
    CHEESE_LINES, GARBAGE_CAP, GARBAGE_TIMER, GRAVITY as GRAVITY_PERCENT, HOLD, LOCK_DELAY,
    MESSINESS, PREVIEWS, RANDOMISER, SPINS, SPRINT_LINES, TARGETING,
};
use super::piece::{Piece, Shape};
use super::position::{self, Script};
use super::rotation::{Rotation, Spins};
use super::scoring::{Scoring, Streak};
use super::targeting::Targeting;
use super::{
    CHEESE, CLASSIC, FINESSE, LEAGUE, ROYALE, SPRINT, SURVIVAL, ULTRA, VERSUS, ZEN, league,
};

/// A hard drop meant for a piece that has just locked by itself must not throw the next one.
pub(super) const HARD_DROP_GUARD_FRAMES: u8 = 7;
const FINESSE_PIECES: u16 = 100;
pub(super) const ULTRA_FRAMES: u32 = 120 * FRAMES_PER_SECOND;
const LINES_PER_LEVEL: u32 = 10;
const VERSUS_FRAMES_PER_LEVEL: u32 = 30 * FRAMES_PER_SECOND;

/// One row, in the unit of `gravity`.
pub(super) const ROW: u32 = 1 << 16;
/// No piece has further to fall.
const MOST_ROWS_A_FRAME: u64 = 40;
/// A frame's fall at each level L, rounded up, when a row takes (0.8 - 0.007(L-1))^(L-1) seconds.
const GRAVITY: [u32; 20] = [
    1_093, 1_378, 1_769, 2_311, 3_076, 4_169, 5_759, 8_107, 11_635, 17_027, 25_416, 38_709, 60_169,
    95_484, 154_743, 256_187, 433_425, 749_597, 1_325_717, 2_398_490,
];

pub(super) fn gravity(level: u32) -> u32 {
    GRAVITY[(level as usize).clamp(1, GRAVITY.len()) - 1]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Mode {
    Versus,
    Marathon,
    Sprint,
    Ultra,
    Zen,
    Cheese,
    Survival,
    Finesse,
    Royale,
}

impl Mode {
    pub(super) fn has_attacks(self) -> bool {
        matches!(self, Self::Versus | Self::Royale)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Rules {
    pub(super) mode: Mode,
    /// A royale raises it as the field thins.
    pub(super) first_level: u8,
    pub(super) level_rises: bool,
    /// Garbage that pushes the stack past this many rows is a top-out.
    pub(super) rows: u8,
    /// Shuffled bags of seven, or else independent draws.
    pub(super) deals_bags: bool,
    pub(super) previews: u8,
    pub(super) has_hold: bool,
    pub(super) has_ghost: bool,
    pub(super) rotation: Rotation,
    pub(super) lock_resets: u8,
    /// Whether back-to-backs, combos and perfect clears count.
    pub(super) has_bonuses: bool,
    /// Its attack, lock, entry and gravity.
    pub(super) is_league: bool,
    /// A piece that locks out of sight is no top-out if it clears a line.
    pub(super) clear_saves: bool,
    pub(super) has_assists: bool,
    /// DCD also holds back a direction that is still charging.
    pub(super) cuts_charging: bool,
    pub(super) spins: Spins,
    /// A piece locks in this frame on the ground.
    pub(super) lock_frames: u8,
    gravity_percent: u16,
    /// An independent draw that repeats the last one is made once more.
    pub(super) redraws_repeats: bool,
    pub(super) garbage_cap: u8,
    pub(super) messiness_percent: u8,
    pub(super) targeting: Targeting,
    pub(super) travel_frames: u8,
    revision: u8,
    /// The lines, rows of cheese or pieces that finish the mode, or 0.
    pub(super) goal: u16,
    /// A line of garbage comes this often, or never at 0.
    pub(super) garbage_seconds: u8,
    #[serde(skip)]
    pub(super) script: Script,
}

impl Rules {
    pub(super) const MODERN: Self = Self {
        mode: Mode::Versus,
        first_level: 1,
        level_rises: true,
        rows: 40,
        deals_bags: true,
        previews: 5,
        has_hold: true,
        has_ghost: true,
        rotation: Rotation::Kicking,
        lock_resets: 15,
        has_bonuses: true,
        is_league: false,
        clear_saves: true,
        has_assists: true,
        cuts_charging: true,
        spins: Spins::OfT,
        lock_frames: 30,
        gravity_percent: 100,
        redraws_repeats: false,
        garbage_cap: 8,
        messiness_percent: 0,
        targeting: Targeting::InTurn,
        travel_frames: TRAVEL_FRAMES as u8,
        revision: 3,
        goal: 0,
        garbage_seconds: 0,
        script: Script::EMPTY,
    };

    pub(super) const CLASSIC: Self = Self {
        level_rises: false,
        rows: 24,
        deals_bags: false,
        previews: 1,
        has_hold: false,
        has_ghost: false,
        rotation: Rotation::Pivoting,
        lock_resets: 0,
        has_bonuses: false,
        has_assists: false,
        spins: Spins::None,
        ..Self::MODERN
    };

    pub(super) const LEAGUE: Self =
        Self { is_league: true, rotation: Rotation::Even, spins: Spins::All, ..Self::MODERN };

    pub(super) fn of(setup: &Setup) -> Self {
        let options = &setup.options;
        let modes = [
            (VERSUS, Mode::Versus),
            (SPRINT, Mode::Sprint),
            (ULTRA, Mode::Ultra),
            (ZEN, Mode::Zen),
            (CHEESE, Mode::Cheese),
            (SURVIVAL, Mode::Survival),
            (FINESSE, Mode::Finesse),
            (ROYALE, Mode::Royale),
        ];
        let mode =
            modes.iter().find(|it| it.0.is_chosen(options)).map_or(Mode::Marathon, |it| it.1);
        let rules = match (CLASSIC.is_chosen(options), LEAGUE.is_chosen(options)) {
            (true, _) => Self::CLASSIC,
            (_, true) => Self::LEAGUE.customised(options),
            _ => Self::MODERN.customised(options),
        };
        let rules = Self {
            mode,
            first_level: options.level,
            garbage_cap: GARBAGE_CAP.of(options) as u8,
            messiness_percent: MESSINESS.of(options) as u8,
            targeting: Targeting::ALL[usize::from(TARGETING.of(options))],
            travel_frames: travel_frames(setup.window_frames),
            goal: match mode {
                Mode::Sprint => SPRINT_LINES.of(options),
                Mode::Cheese => CHEESE_LINES.of(options),
                Mode::Finesse => FINESSE_PIECES,
                _ => 0,
            },
            garbage_seconds: if mode == Mode::Survival {
                1
            } else {
                GARBAGE_TIMER.of(options) as u8
            },
            script: Script::of(&position::of(options)),
            ..rules
        };
        rules.at(setup.revision)
    }

    fn customised(self, options: &Options) -> Self {
        Self {
            previews: PREVIEWS.of(options) as u8,
            has_hold: HOLD.is_on(options),
            gravity_percent: GRAVITY_PERCENT.of(options),
            // The league's delay must be exceeded, not only reached.
            lock_frames: LOCK_DELAY.of(options) as u8 + u8::from(self.is_league),
            deals_bags: RANDOMISER.of(options) == 0,
            redraws_repeats: RANDOMISER.of(options) == 2,
            spins: [self.spins, Spins::None, Spins::OfT, Spins::All]
                [usize::from(SPINS.of(options))],
            ..self
        }
    }

    fn at(self, revision: u32) -> Self {
        match revision {
            1 => Self { revision: 1, clear_saves: false, has_assists: false, ..self },
            2 => Self { revision: 2, cuts_charging: false, ..self.at(3) },
            _ => Self { level_rises: self.level_rises && self.speeds_up(), ..self },
        }
    }

    /// The frame that delivers an attack made in `frame`.
    pub(super) fn arrival(&self, frame: u32) -> u32 {
        frame + u32::from(self.travel_frames)
    }

    fn speeds_up(&self) -> bool {
        matches!(self.mode, Mode::Versus | Mode::Royale | Mode::Marathon | Mode::Ultra)
    }

    /// Otherwise one line is as good as another.
    pub(super) fn rewards_style(&self) -> bool {
        self.has_bonuses && (self.speeds_up() || self.mode == Mode::Zen)
    }

    /// One row, in the unit of `gravity`.
    pub(super) fn row(&self) -> u32 {
        if self.is_league { league::ROW } else { ROW }
    }

    /// A frame's fall. In royale, marathon and ultra the league goes by levels too.
    pub(super) fn gravity(&self, frames_played: u32, lines: u32) -> u32 {
        let row = u64::from(self.row());
        let usual = match self.mode {
            Mode::Versus if self.is_league => league::gravity(frames_played).into(),
            _ if self.is_league && !self.speeds_up() => league::gravity(0).into(),
            _ => u64::from(gravity(self.level(frames_played, lines))) * row / u64::from(ROW),
        };
        (usual * u64::from(self.gravity_percent) / 100).min(MOST_ROWS_A_FRAME * row) as u32
    }

    /// What a soft drop multiplies.
    pub(super) fn soft_gravity(&self, gravity: u32) -> u32 {
        gravity.max(if self.is_league { league::LEAST_SOFT_GRAVITY } else { GRAVITY[0] })
    }

    /// `None` if there is no room for it.
    pub(super) fn enter(&self, board: &Board, shape: Shape, streak: Streak) -> Option<Piece> {
        if self.is_league {
            league::enter(board, shape, streak.clears > 0)
        } else {
            board.enter(shape)
        }
    }

    pub(super) fn is_locked_out(&self, piece: Piece, lines: u8) -> bool {
        !self.is_league && piece.is_out_of_sight() && !(self.clear_saves && lines > 0)
    }

    pub(super) fn scoring(&self) -> Scoring {
        match (self.has_bonuses, self.is_league) {
            (false, _) => Scoring::Plain,
            (true, false) => Scoring::Modern,
            (true, true) => Scoring::League,
        }
    }

    pub(super) fn level(&self, frames_played: u32, lines: u32) -> u32 {
        u32::from(self.first_level)
            + match self.mode {
                _ if !self.level_rises => 0,
                Mode::Royale => 0,
                Mode::Versus => frames_played / VERSUS_FRAMES_PER_LEVEL,
                _ => lines / LINES_PER_LEVEL,
            }
    }
}

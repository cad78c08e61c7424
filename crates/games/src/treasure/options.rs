//! What the host may set, and what that comes to for a match.

use tandem_core::catalogue::GameOption;
use tandem_core::sim::{FRAMES_PER_SECOND, Options};

/// In seconds, like `RESPAWN`.
const TIME_LIMIT: GameOption = GameOption::number("time_limit", 30..=900, 180).in_steps_of(30);
const RESPAWN: GameOption = GameOption::number("respawn", 1..=15, 5);
const FRIENDLY_FIRE: GameOption = GameOption::switch("friendly_fire", false);
const TORNADOES: GameOption = GameOption::switch("tornadoes", true);
pub(super) const ALL: &[GameOption] = &[TIME_LIMIT, RESPAWN, FRIENDLY_FIRE, TORNADOES];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Terms {
    pub(super) match_frames: u32,
    pub(super) respawn_frames: u16,
    pub(super) has_friendly_fire: bool,
    pub(super) has_tornadoes: bool,
}

impl Terms {
    pub(super) fn of(options: &Options) -> Self {
        Self {
            match_frames: u32::from(TIME_LIMIT.of(options)) * FRAMES_PER_SECOND,
            respawn_frames: RESPAWN.of(options) * FRAMES_PER_SECOND as u16,
            has_friendly_fire: FRIENDLY_FIRE.is_on(options),
            has_tornadoes: TORNADOES.is_on(options),
        }
    }
}

//! Holds a bot to the pieces a second that the host has chosen, whatever its skill.

use tandem_core::sim::{COUNTDOWN_FRAMES, FRAMES_PER_SECOND, Options};

use super::skill::Skill;
use crate::blocks::options::BOT_PACE;

/// Times are in these parts of a frame, so that any pace comes out even.
const PARTS: u32 = 100;
/// Few pieces take more, the drop included.
const KEYS_A_PIECE: u32 = 7;

pub(super) struct Pace {
    /// 0 leaves the pace to the level.
    interval: u32,
    next_lock: u32,
}

impl Pace {
    pub(super) fn of(options: &Options) -> Self {
        let interval =
            (10 * FRAMES_PER_SECOND * PARTS).checked_div(BOT_PACE.of(options).into()).unwrap_or(0);
        Self { interval, next_lock: COUNTDOWN_FRAMES * PARTS + interval }
    }

    /// Shortens its thinking and its keys, if they would not fit.
    pub(super) fn quicken(&self, skill: Skill) -> Skill {
        let Some(frames) = Some(self.interval / PARTS).filter(|&frames| frames > 0) else {
            return skill;
        };
        let frames_per_key = skill.frames_per_key.min(frames / 2 / KEYS_A_PIECE).max(1);
        let to_think = frames.saturating_sub(frames_per_key * KEYS_A_PIECE + 2).max(1);
        Skill { frames_per_key, think_frames: skill.think_frames.min(to_think), ..skill }
    }

    /// A piece that was late or early is made up for, but only by the next.
    pub(super) fn piece_locked(&mut self, frame: u32) {
        let now = frame * PARTS;
        self.next_lock = (self.next_lock + self.interval).clamp(now, now + 2 * self.interval);
    }

    pub(super) fn may_steer(&self, frame: u32, skill: &Skill) -> bool {
        self.may_lock(frame + skill.frames_per_key * KEYS_A_PIECE)
    }

    pub(super) fn may_lock(&self, frame: u32) -> bool {
        self.interval == 0 || frame * PARTS >= self.next_lock
    }
}

//! What a bot does otherwise in a royale: it chooses an aim, and shares the frame with up to 98 others.

use tandem_core::sim::{Input, Rng};

use super::skill::Skill;
use crate::blocks::button;
use crate::blocks::engine::Beam;
use crate::blocks::royale::{Aim, Royale};

/// The positions that all bots together may expand for one piece each.
const POSITIONS_A_ROUND: usize = 3200;
/// A bot's turns are this many frames apart, times the root of the seats in play. With 99 that
/// makes two turns a frame.
const TURN_FRAMES: usize = 5;
/// With this many attackers, a bot answers them.
const GANG: u8 = 6;
const CALM_LEVELS: u32 = 12;

pub(super) struct Tactics {
    liking: Aim,
    /// Pressure tells on it above this level. Bots that were all alike would all go out at once.
    pub(super) calm_level: u32,
}

impl Tactics {
    /// Most leave it to chance, or the whole field would go for one board.
    pub(super) fn new(rng: &mut Rng) -> Self {
        let likings = [Aim::Attackers, Aim::Attackers, Aim::KnockOuts, Aim::Badges];
        let liking = *likings.get(rng.below(32) as usize).unwrap_or(&Aim::Random);
        Self { liking, calm_level: rng.below(CALM_LEVELS) }
    }

    /// For a frame in which it has no other key to press.
    pub(super) fn input(&self, royale: &Royale, seat: u8) -> Input {
        let is_beset = royale.standings[usize::from(seat)].attackers >= GANG;
        let wish = if is_beset { Aim::Attackers } else { self.liking };
        if royale.sights[usize::from(seat)].aim == wish {
            Input::NONE
        } else {
            Input::NONE.tap(button::NEXT_AIM)
        }
    }
}

fn seats_in(royale: &Royale) -> usize {
    royale.standings.iter().filter(|it| it.is_in).count().max(1)
}

/// Starting a search is its dearest part, so in a crowd the bots take turns, and play slower.
pub(super) fn may_start(royale: &Royale, seat: u8, frame: u32) -> bool {
    let frames = (TURN_FRAMES.pow(2) * seats_in(royale)).isqrt();
    (frame as usize + usize::from(seat)).is_multiple_of(frames)
}

/// Its search is narrower while many play.
pub(super) fn in_crowd(skill: Skill, royale: &Royale) -> Skill {
    let share = POSITIONS_A_ROUND / seats_in(royale);
    let depth = skill.beam.depth.min(share / 8);
    let width = skill.beam.width.min(share / depth);
    Skill { beam: Beam { depth, width, ..skill.beam }, ..skill }
}

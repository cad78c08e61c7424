//! Nobody is benched: a pilot with no life left bails out, and waits for a friend.

use tandem_core::sim::Cues;

use super::cue_kind::CueKind;
use super::game::Planes;

impl Planes {
    /// Whether the seat's pilot hangs from a parachute.
    pub(super) fn has_bailed_out(&self, seat: u8) -> bool {
        let fighter = self.fighter(seat);
        self.rules().rescue.is_some()
            && fighter.lives == 0
            && !fighter.has_left
            && self.seat_count > 1
    }

    pub(super) fn step_parachute(&mut self, seat: u8, cues: &mut Cues) {
        let Some(rules) = self.rules().rescue.as_ref().filter(|_| self.has_bailed_out(seat)) else {
            return;
        };
        let lowest = self.rules().fighter.start_height;
        let pilot = self.fighter_mut(seat);
        pilot.at.y += (lowest - pilot.at.y).clamp(0, rules.sink_speed);
        let (at, is_ready) = (pilot.at, pilot.respawn_frames == 0);
        let rescuer = self
            .seats
            .iter_mut()
            .find(|it| is_ready && it.is_flying() && it.at.is_within(rules.reach, at));
        if let Some(rescuer) = rescuer {
            rescuer.rescues += 1;
            self.revive(seat, cues);
        }
    }

    /// After a boss.
    pub(super) fn revive_all(&mut self, cues: &mut Cues) {
        for seat in 0..self.seat_count {
            if self.has_bailed_out(seat) {
                self.revive(seat, cues);
            }
        }
    }

    fn revive(&mut self, seat: u8, cues: &mut Cues) {
        let fighter = self.fighter_mut(seat);
        (fighter.lives, fighter.respawn_frames) = (1, 0);
        fighter.revivals += 1;
        cues.push(CueKind::Revived.cue(seat, fighter.revivals.into(), fighter.at));
    }
}

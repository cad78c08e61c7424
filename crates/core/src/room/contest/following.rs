//! The part of a member who takes the host's rows. It plays whenever they come, and waits otherwise.

use super::play::Post;
use super::regroup::Stop;
use super::{Contest, Phase};
use crate::netplay::{MemberId, RollbackFault, RowPacket, Violation};
use crate::room::epoch::EpochTag;
use crate::room::links::{AWAY_AFTER, Links};
use crate::room::message::Ending;

impl Contest {
    pub(super) fn hear_rows(
        &mut self,
        from: MemberId,
        tag: EpochTag,
        packet: RowPacket,
    ) -> Result<(), Violation> {
        if from != self.pledge.epoch().host || tag != self.pledge.reign().tag() {
            return Ok(());
        }
        self.clock.served_at = self.clock.now;
        match self.play.as_mut().map(|it| &mut it.post) {
            Some(Post::Guest(uplink)) => {
                uplink.receive(packet, &mut self.journal.log, self.clock.now)
            }
            _ => Ok(()),
        }
    }

    pub(in crate::room) fn plays_as_guest(&self) -> bool {
        self.is_hub() && self.play.as_ref().is_some_and(|it| matches!(it.post, Post::Guest(_)))
    }

    /// Whether the host is closing frames for us.
    pub(super) fn is_served(&self) -> bool {
        let host = self.pledge.epoch().host;
        self.clock.now < self.clock.served_at + AWAY_AFTER
            && !self.is_out(host)
            && self.report_of(host).is_none()
    }

    /// The one that every voter has confirmed, as far as we have heard.
    pub(super) fn standing_ending(&self) -> Option<Ending> {
        let voters = self.pledge.epoch().voters.iter();
        voters.filter_map(|voter| self.participants.get(voter)).find_map(|it| it.over.flatten())
    }

    pub(super) fn follow_host(&mut self, links: &mut Links) -> Result<(), RollbackFault> {
        if let Some(Post::Guest(uplink)) = self.play.as_ref().map(|it| &it.post) {
            self.journal.is_behind |= uplink.is_lost();
            if self.standing_ending().is_some() {
                self.rest()?;
                // The last checksums may show a desync, and the rows after it are still here.
                self.judge(links);
                self.rest()?;
            }
        }
        let can_play = self.is_served() && self.has_newest_log();
        match self.phase {
            Phase::Playing if !can_play => {
                self.play = None;
                self.phase = Phase::Stopped(Stop::new(self.clock.now, true));
                self.journal.log.flush();
            }
            Phase::Stopped(_) if can_play => self.play_epoch(links)?,
            _ => {}
        }
        Ok(())
    }
}

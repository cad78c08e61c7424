//! A desync that leaves a majority. Whoever differs puts its state right and plays on, and the states
//! that make the report are traded meanwhile.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::ending::EVIDENCE_LIMIT;
use super::{Contest, Phase};
use crate::netplay::{DesyncReport, Evidence, MemberId, Violation};
use crate::room::RoomEvent;
use crate::room::links::Links;
use crate::room::message::MatchMessage;
use crate::sim::State;

/// The second costs the seat.
const DIFFERENCES_ALLOWED: u8 = 1;

pub(super) struct Inquiry {
    alone: MemberId,
    frame: u32,
    opened_at: Duration,
    ours: Option<Arc<State>>,
    theirs: BTreeMap<MemberId, Option<Evidence>>,
}

impl Contest {
    /// Compares checksums, and draws the consequence if ours is the odd one.
    pub(super) fn judge(&mut self, links: &mut Links) {
        let is_patient = !self.has_stopped_for_good();
        let Some(frame) = self.desync_watch.compare(&self.journal.log, is_patient) else { return };
        if self.is_disqualified() {
            return;
        }
        self.open_inquiry(self.me, frame, links);
        // What is in the replay cannot be played again.
        let is_settled = frame <= self.journal.log.settled().frame();
        self.differences += if is_settled { 1 + DIFFERENCES_ALLOWED } else { 1 };
        if !self.is_disqualified() {
            self.journal.log.rebuild();
            self.play.iter_mut().for_each(|play| play.rollback.rebase(&mut self.journal.log));
        }
    }

    /// We have differed too often, and only wait for the others' states.
    pub(super) fn is_disqualified(&self) -> bool {
        self.differences > DIFFERENCES_ALLOWED
    }

    fn open_inquiry(&mut self, alone: MemberId, frame: u32, links: &mut Links) {
        let host = self.pledge.epoch().host;
        let company = match () {
            () if self.takes_rows(self.me) => vec![host],
            () if self.takes_rows(alone) => vec![alone],
            () => self.table_mates(),
        };
        let ours = self.journal.log.state_at(frame);
        for piece in Evidence::pieces(frame, ours.as_deref()) {
            for &member in &company {
                self.send(member, MatchMessage::Outvoted(alone, piece.clone()), links);
            }
        }
        let theirs = company.into_iter().map(|member| (member, None)).collect();
        self.inquiries.push(Inquiry { alone, frame, opened_at: self.clock.now, ours, theirs });
    }

    pub(super) fn hear_outvoted(
        &mut self,
        from: MemberId,
        (alone, piece): (MemberId, Evidence),
        links: &mut Links,
    ) -> Result<(), Violation> {
        let frame = piece.frame;
        // Another's state can overtake the word of the one who differs.
        let may_open = from == alone || !self.is_hub() && self.table_mates().contains(&from);
        if let Some(culprit) = self.participants.get_mut(&alone).filter(|_| may_open)
            && culprit.differences.len() <= DIFFERENCES_ALLOWED.into()
            && !culprit.differences.contains(&frame)
            && frame <= self.journal.log.frames()
        {
            culprit.differences.push(frame);
            self.open_inquiry(alone, frame, links);
        }
        let inquiry = self.inquiries.iter_mut().find(|it| (it.alone, it.frame) == (alone, frame));
        inquiry
            .and_then(|it| it.theirs.get_mut(&from))
            .map_or(Ok(()), |so_far| piece.add_to(so_far))
    }

    /// Reports those whose states have all come, or will not.
    pub(super) fn close_inquiries(&mut self, links: &mut Links) {
        let (now, is_over) = (self.clock.now, matches!(self.phase, Phase::Over { .. }));
        let is_due = |it: &mut Inquiry| {
            let is_in = |(&member, evidence): (_, &Option<Evidence>)| {
                evidence.as_ref().and_then(|all| all.whole(it.frame)).is_some()
                    || !links.has(member)
            };
            is_over || now >= it.opened_at + EVIDENCE_LIMIT || it.theirs.iter().all(is_in)
        };
        for inquiry in Vec::from_iter(self.inquiries.extract_if(.., is_due)) {
            let Inquiry { alone, frame, ours, theirs, .. } = inquiry;
            let bytes = theirs
                .iter()
                .map(|(&member, it)| (member, it.as_ref().and_then(|it| it.whole(frame))));
            let report = self.report_on(frame, ours.as_deref(), bytes).blaming(self.name_of(alone));
            if alone == self.me && self.is_disqualified() {
                return self.withdraw(report, links);
            }
            links.tell(RoomEvent::Outvoted(Box::new(report)));
        }
    }

    pub(super) fn report_on<'a>(
        &self,
        frame: u32,
        ours: Option<&State>,
        theirs: impl Iterator<Item = (MemberId, Option<&'a [u8]>)>,
    ) -> DesyncReport {
        let read = |bytes| ours.unwrap_or(self.journal.log.state()).with_bytes(bytes);
        let theirs = theirs.map(|(member, bytes)| (self.name_of(member), bytes.and_then(read)));
        let states = [(self.name_of(self.me), ours.cloned())].into_iter().chain(theirs).collect();
        DesyncReport::new(&self.header().setup, frame, states)
    }
}

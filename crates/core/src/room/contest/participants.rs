//! The other members of a match: what each has said, and what each has been told.

use std::time::Duration;

use super::deputies::Progress;
use super::waiting::AwayTime;
use super::{Contest, Phase, Report};
use crate::netplay::MemberId;
use crate::room::links::{Links, Serial};
use crate::room::message::{Ending, MatchMessage, Message, PlayMessage};
use crate::sim::SeatSet;

#[derive(Default)]
pub(super) struct Participant {
    pub(super) seats: SeatSet,
    link: Option<Serial>,
    told: Told,
    pub(super) report: Option<Report>,
    /// In the last epoch that they played with us.
    pub(super) confirmed: Option<Ending>,
    /// They take no further part, with or without an ending.
    pub(super) over: Option<Option<Ending>>,
    pub(super) away_time: AwayTime,
    /// Since when their link has answered without a break.
    pub(super) steady_since: Option<Duration>,
    /// How often play has been stopped to let them back in.
    pub(super) returns: u32,
    /// The present stop is for them.
    pub(super) is_invited: bool,
    /// The frames in which most voters had another state.
    pub(super) differences: Vec<u32>,
    /// In a hub: where their log has ended, and how they do as a deputy.
    pub(super) reached: Option<Ending>,
    pub(super) progress: Progress,
    pub(super) disfavoured_until: Duration,
}

/// On one link. A new link starts from nothing, so no message needs repeating.
#[derive(Default)]
struct Told {
    start: bool,
    certificates: usize,
    goodbyes: usize,
    report: bool,
    over: bool,
    /// When play goes on, by our clock.
    hold: Option<Duration>,
}

impl Participant {
    pub(super) fn at(seats: SeatSet) -> Self {
        Self { seats, ..Self::default() }
    }

    pub(super) fn owe_hold(&mut self) {
        self.told.hold = None;
    }

    pub(super) fn follow_link(&mut self, link: Option<Serial>) {
        if std::mem::replace(&mut self.link, link) != link {
            (self.told, self.report, self.steady_since) = Default::default();
        }
    }

    pub(super) fn link(&self) -> Option<Serial> {
        self.link
    }

    pub(super) fn owe_report(&mut self) {
        self.told.report = false;
    }
}

impl Contest {
    /// Whether `member` will never play in this match again.
    pub(super) fn is_out(&self, member: MemberId) -> bool {
        self.pledge.has_said_goodbye(member)
            || self.participants.get(&member).is_some_and(|participant| participant.over.is_some())
    }

    /// A member that broke the rules is not waited for.
    pub(in crate::room) fn bar(&mut self, member: MemberId) {
        if let Some(participant) = self.participants.get_mut(&member) {
            participant.over.get_or_insert(None);
        }
    }

    /// Sends each participant what it lacks, in the order in which it can make sense of it.
    pub(in crate::room) fn brief_participants(&mut self, links: &mut Links) {
        let pledge = &self.pledge;
        // Each part of a co-operative match that has split plays on to its own end.
        let is_shared = self.is_live() || pledge.needs_quorum();
        let (is_host, now) = (pledge.epoch().host == self.me, self.clock.now);
        for (&member, participant) in &mut self.participants {
            participant.follow_link(links.serial(member));
            if participant.link.is_none() {
                continue;
            }
            let (told, is_newcomer) = (&mut participant.told, !pledge.has_member(member));
            let shares_ending = is_shared || is_newcomer;
            if !std::mem::replace(&mut told.start, true) && pledge.has_member(self.me) {
                links.send(member, &Message::Start(Box::new(pledge.start.clone())));
            }
            let mut send = |message| links.send(member, &Message::Match(pledge.id, message));
            for certificate in
                pledge.certificates().skip(told.certificates).filter(|_| shares_ending)
            {
                send(MatchMessage::Opened(certificate.clone()));
                told.certificates += 1;
            }
            for &goodbye in pledge.goodbyes.iter().skip(told.goodbyes) {
                send(MatchMessage::Goodbye(goodbye));
                told.goodbyes += 1;
            }
            match &self.phase {
                Phase::Stopped(stop) => {
                    if let Some(report) = stop.report.as_ref().filter(|_| !told.report) {
                        send(MatchMessage::Report(report.clone()));
                        told.report = true;
                    }
                }
                Phase::Over { ending, .. } if !std::mem::replace(&mut told.over, true) => {
                    send(MatchMessage::Over(ending.filter(|_| shares_ending)))
                }
                Phase::Playing if is_host && (pledge.is_hub || is_newcomer) => {
                    let plays_from = Some(self.pauses.plays_from());
                    if std::mem::replace(&mut told.hold, plays_from) != plays_from {
                        let hold = PlayMessage::Hold(self.pauses.to_hold(now));
                        send(MatchMessage::During(pledge.epoch_id(), hold));
                    }
                }
                Phase::Playing | Phase::Over { .. } => {}
            }
        }
    }
}

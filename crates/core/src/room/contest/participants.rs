//! The other members of a match: what each has said, and what each has been told.

use std::time::Duration;

use super::waiting::AwayTime;
use super::{Contest, Phase, Report};
use crate::netplay::MemberId;
use crate::room::links::{Links, Serial};
use crate::room::message::{Ending, MatchMessage, Message};

#[derive(Default)]
pub(super) struct Participant {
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
}

/// On one link. A new link starts from nothing, so no message needs repeating.
#[derive(Default)]
struct Told {
    start: bool,
    certificates: usize,
    goodbyes: usize,
    report: bool,
    over: bool,
}

impl Participant {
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
        let shares_ending = self.is_live() || pledge.has_winner;
        for (&member, participant) in &mut self.participants {
            participant.follow_link(links.serial(member));
            if participant.link.is_none() {
                continue;
            }
            let told = &mut participant.told;
            if !std::mem::replace(&mut told.start, true) {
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
                Phase::Playing | Phase::Over { .. } => {}
            }
        }
    }
}

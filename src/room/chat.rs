//! Chat goes straight to every peer that the author has a link with, and through the host to the rest.
//! A line for the team goes to team-mates alone: never through the host, and never into the feed.

use std::collections::BTreeSet;
use std::time::Duration;

use super::limiter::Limiter;
use super::message::{ChatMessage, Message};
use super::{Refusal, Room, RoomEvent};
use crate::netplay::{MemberId, Nonsense};
use crate::replay::Chat;
use crate::sim::{ChatText, Name};

/// Well under what receivers allow.
const OWN_LINES: Limiter = Limiter::new(8, Duration::from_secs(1));

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ChatLine {
    pub(crate) name: Name,
    pub(crate) text: ChatText,
    pub(crate) team_only: bool,
}

pub(super) struct Chatter {
    own_lines: Limiter,
    pub(super) muted: BTreeSet<MemberId>,
}

impl Default for Chatter {
    fn default() -> Self {
        Self { own_lines: OWN_LINES, muted: BTreeSet::new() }
    }
}

impl Room {
    pub(crate) fn is_muted(&self, peer: MemberId) -> bool {
        self.chatter.muted.contains(&peer)
    }

    pub(crate) fn team_of(&self, peer: MemberId) -> Option<u8> {
        self.roster.as_ref()?.team_of(peer)
    }

    fn is_team_mate(&self, peer: MemberId) -> bool {
        self.team_of(peer).is_some_and(|team| Some(team) == self.team_of(self.me))
    }

    pub(super) fn say(&mut self, text: ChatText, team_only: bool) -> Result<(), Refusal> {
        if text.as_str().is_empty() {
            return Ok(());
        }
        if team_only && self.team_of(self.me).is_none() {
            return Err(Refusal::NoTeam);
        }
        if !self.chatter.own_lines.allow(self.links.now()) {
            return Err(Refusal::ChattingTooFast);
        }
        let mut reached = self.links.members();
        reached.retain(|&peer| {
            self.name_of(peer).is_some() && (!team_only || self.is_team_mate(peer))
        });
        self.links.send_to_all(
            reached.clone(),
            &Message::Chat(ChatMessage { text: text.clone(), team_only, reached }),
        );
        self.show(self.me, text, team_only);
        Ok(())
    }

    pub(super) fn handle_chat(&mut self, from: MemberId, message: Message) -> Result<(), Nonsense> {
        // The host may greet a guest before its first roster has gone out.
        let Some(roster) = &self.roster else { return Ok(()) };
        match message {
            Message::RelayedChat { author, text } if from == roster.host && author != self.me => {
                self.show(author, text, false)
            }
            Message::Chat(ChatMessage { text, team_only, reached })
                if roster.member(from).is_some() =>
            {
                self.links.admit_chat(from)?;
                if self.is_host() && !team_only {
                    let others = roster
                        .guests()
                        .into_iter()
                        .filter(|peer| *peer != from && !reached.contains(peer));
                    self.links.send_to_all(
                        others,
                        &Message::RelayedChat { author: from, text: text.clone() },
                    );
                }
                if !team_only || self.is_team_mate(from) {
                    self.show(from, text, team_only);
                }
            }
            // From somebody whom our roster does not have yet, or has no longer.
            _ => self.links.admit_chat(from)?,
        }
        Ok(())
    }

    fn name_of(&self, peer: MemberId) -> Option<&Name> {
        Some(&self.roster.as_ref()?.member(peer)?.name)
    }

    fn show(&mut self, author: MemberId, text: ChatText, team_only: bool) {
        let Some(name) = self.name_of(author).filter(|_| !self.is_muted(author)).cloned() else {
            return;
        };
        if let Some(contest) = self.contest.as_mut().filter(|it| it.is_live() && it.is_shown()) {
            let (frame, name, text) = (contest.confirmed_frames(), name.clone(), text.clone());
            contest.record_chat(Chat { frame, name, text, team_only }, &mut self.links);
        }
        self.links.tell(RoomEvent::Chat(ChatLine { name, text, team_only }));
    }
}

//! Chat goes straight to every peer that the author has a link with, and through the host to the rest.
//! A line for the team goes to team-mates alone, and never into the feed. Only a crowd's goes through the host.
//! Whoever comes back is sent the lines that were meant for them.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::links::Serial;
use super::local::Local;
use super::message::Message;
use super::{Contest, Refusal, RoomEvent, Roster};
use crate::limiter::Limiter;
use crate::netplay::{MemberId, Violation};
use crate::replay;
use crate::sim::{ChatText, Name};

/// Well under what receivers allow.
const OWN_LINES: Limiter = Limiter::new(8, Duration::from_secs(1));
/// The most that somebody who comes back is sent, and how many of them fit a message.
const LINES_SENT: usize = 48;
const LINES_A_MESSAGE: usize = 16;
/// More, so that a line that is sent again is known.
const LINES_KEPT: usize = 4 * LINES_SENT;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    pub(super) id: u64,
    pub(super) author: MemberId,
    pub name: Name,
    pub text: ChatText,
    pub team_only: bool,
}

pub struct Chat {
    own_lines: Limiter,
    muted: BTreeSet<MemberId>,
    /// Each line with those who were in the room, or on the team, when it was said.
    history: VecDeque<(ChatLine, Vec<MemberId>)>,
    /// The links that have had the history since this member became the host.
    told: (Option<MemberId>, Vec<Serial>),
}

impl Default for Chat {
    fn default() -> Self {
        let (muted, history, told) = Default::default();
        Self { own_lines: OWN_LINES, muted, history, told }
    }
}

fn audience(team_only: bool, me: MemberId, roster: &Roster) -> Vec<MemberId> {
    let team = |id| roster.table().team_of(id);
    let hears = |&id: &MemberId| !team_only || team(me).is_some() && team(id) == team(me);
    roster.members().iter().map(|member| member.id).filter(hears).collect()
}

impl Chat {
    pub(super) fn is_muted(&self, member: MemberId) -> bool {
        self.muted.contains(&member)
    }

    pub(super) fn mute(&mut self, member: MemberId, is_muted: bool) {
        self.muted.retain(|&it| it != member);
        self.muted.extend(is_muted.then_some(member));
    }

    pub(super) fn say(
        &mut self,
        text: ChatText,
        team_only: bool,
        roster: &Roster,
        contest: Option<&mut Contest>,
        local: &mut Local,
    ) -> Result<(), Refusal> {
        let mut reached = audience(team_only, local.me, roster);
        if text.is_blank() {
            return Ok(());
        } else if reached.is_empty() {
            return Err(Refusal::NoTeam);
        } else if !self.own_lines.allow(local.links.now()) {
            return Err(Refusal::ChattingTooFast);
        }
        let name = roster.member(local.me).ok_or(Refusal::NotInRoom)?.name.clone();
        let line =
            ChatLine { id: local.door.nonce() as u64, author: local.me, name, text, team_only };
        reached.retain(|&id| local.links.has(id));
        let carrier = Some(roster.host()).filter(|it| roster.is_crowd() && !reached.contains(it));
        local.links.send_to_all(
            reached.clone().into_iter().chain(carrier),
            &Message::Chat(line.clone(), reached),
        );
        self.take(local.me, line, roster, contest, local);
        Ok(())
    }

    pub(super) fn hear(
        &mut self,
        from: MemberId,
        (line, reached): (ChatLine, Vec<MemberId>),
        roster: &Roster,
        contest: Option<&mut Contest>,
        local: &mut Local,
    ) -> Result<(), Violation> {
        // What the host passes on was counted there.
        if line.author == from || from != roster.host() {
            local.links.admit_chat(from)?;
        }
        if line.team_only && line.author == from && roster.host() == local.me && roster.is_crowd() {
            let mut mates = audience(true, from, roster);
            mates.retain(|id| *id != from && !reached.contains(id));
            local.links.send_to_all(mates, &Message::Chat(line.clone(), Vec::new()));
        }
        if let Some(line) = self.take(from, line, roster, contest, local)
            && roster.host() == local.me
            && !line.team_only
        {
            let others =
                roster.guests().into_iter().filter(|id| *id != from && !reached.contains(id));
            local.links.send_to_all(others, &Message::Chat(line, Vec::new()));
        }
        Ok(())
    }

    pub(super) fn hear_history(
        &mut self,
        from: MemberId,
        lines: Vec<ChatLine>,
        roster: &Roster,
        local: &mut Local,
    ) -> Result<(), Violation> {
        local.links.admit_chat(from)?;
        for line in lines.into_iter().take(LINES_A_MESSAGE) {
            // Who else was there when it was said, we cannot know.
            if self.take(from, line, roster, None, local).is_some() {
                self.history.back_mut().into_iter().for_each(|it| it.1 = vec![from]);
            }
        }
        Ok(())
    }

    /// Shows a line, and gives it back, if it is new and may come from `from`. Only the host
    /// speaks for others.
    fn take(
        &mut self,
        from: MemberId,
        mut line: ChatLine,
        roster: &Roster,
        contest: Option<&mut Contest>,
        local: &mut Local,
    ) -> Option<ChatLine> {
        let audience = audience(line.team_only, local.me, roster);
        if from == line.author || line.team_only && from == roster.host() && roster.is_crowd() {
            line.name =
                roster.member(line.author).filter(|it| audience.contains(&it.id))?.name.clone();
        } else if from != roster.host() || line.team_only {
            return None;
        }
        if self.history.iter().any(|(old, _)| (old.id, old.author) == (line.id, line.author)) {
            return None;
        }
        self.history.drain(..usize::from(self.history.len() == LINES_KEPT));
        self.history.push_back((line.clone(), audience));
        if !self.is_muted(line.author) {
            if let Some(contest) = contest.filter(|it| it.is_shown()) {
                let ChatLine { name, text, team_only, .. } = line.clone();
                let frame = contest.confirmed_frames();
                contest
                    .record_chat(replay::Chat { frame, name, text, team_only }, &mut local.links);
            }
            local.links.tell(RoomEvent::Chat(line.clone()));
        }
        Some(line)
    }

    /// On each new link, the host sends the public lines. Everybody sends their own to the host,
    /// and those for the team to their team-mates.
    pub(super) fn share_history(&mut self, roster: &Roster, Local { me, links, .. }: &mut Local) {
        let host = roster.host();
        if self.told.0.replace(host) != Some(host) {
            self.told.1.clear();
        }
        let following = links.members().into_iter().filter(|&id| links.follows(id, host)).collect();
        for to in links.untold(&mut self.told.1, following) {
            let is_due = |(line, audience): &&(ChatLine, Vec<MemberId>)| {
                let is_own = line.author == *me && (line.team_only || to == host);
                audience.contains(&to) && (is_own || *me == host && !line.team_only)
            };
            let lines = Vec::from_iter(self.history.iter().filter(is_due).map(|it| it.0.clone()));
            for lines in lines[lines.len().saturating_sub(LINES_SENT)..].chunks(LINES_A_MESSAGE) {
                links.send(to, &Message::ChatHistory(lines.to_vec()));
            }
        }
    }
}

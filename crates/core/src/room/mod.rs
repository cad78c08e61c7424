//! A room: members, seats, chat, matches one after another, absences and the spectator feed.
//!
//! It is a state machine that is handed the time and its messages, and polled for what to send.
//! The host keeps the roster; a match belongs to its players, and both go on without the host.

mod attendance;
mod ballot;
mod broadcast;
mod builds;
mod chat;
mod circle;
mod command;
mod contest;
mod door;
mod epoch;
mod feed;
#[cfg(any(feature = "testing", fuzzing))]
pub mod fuzzing;
mod guest;
mod host;
mod identity;
mod inbox;
mod inside;
mod links;
mod local;
mod matches;
mod memory;
mod message;
mod output;
mod pause;
mod pledge;
mod refusal;
mod roster;
mod spectating;
mod start;
mod succession;
mod witnesses;

#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use attendance::{Absence, Cause};
pub use broadcast::Footage;
pub use chat::ChatLine;
pub use circle::{Approach, Exposure};
pub use command::Command;
pub use contest::{Contest, NetStats};
pub use inbox::Entrance;
pub use links::IDLE_PING_INTERVAL;
pub use memory::Startup;
pub use message::Farewell;
pub use output::{Closed, Conclusion, FeedPart, Notice, Output, RoomEvent};
pub use pause::PauseStatus;
pub use refusal::Refusal;
pub use roster::{
    Access, Bout, BoutId, Bracket, Companion, Contestant, Edit, Format, Holder, Lock, MAX_PEOPLE,
    Manner, Person, RoomSettings, Roster, Rotation, Section, Seed, SeriesResult, Side, Standstill,
    System, Tournament,
};

use self::ballot::Ballots;
use self::chat::Chat;
use self::door::Door;
use self::identity::Identity;
use self::inside::Inside;
use self::links::Links;
use self::local::Local;
use self::matches::Matches;
use self::memory::Memory;
use self::message::Arrival;
use self::roster::{Listener, RoomId};
use self::witnesses::Witnesses;
use crate::catalogue::{Catalogue, GameEntry};
use crate::netplay::{BroadcastKey, InputSource, MemberId, Pass, PeerId, Privacy};
use crate::sim::Name;

/// Silence is looked for this often. All else is reviewed at the tick after it is heard.
const REVIEW_EVERY: Duration = Duration::from_millis(100);

/// What a guest asks for on arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Wish {
    Play { ready: bool },
    Watch,
}

pub struct Room {
    local: Local,
    state: RoomState,
    matches: Matches,
    ballots: Ballots,
    chat: Chat,
    review_at: Duration,
}

enum RoomState {
    Joining {
        /// From the first link on, when to stop waiting to be let in.
        deadline: Option<Duration>,
        /// The room as we last saw it, before a restart.
        saved: Option<Box<Roster>>,
    },
    Member(Box<Inside>),
    Closed {
        last: Option<Box<Roster>>,
    },
}

impl RoomState {
    fn inside(&self) -> Option<&Inside> {
        if let Self::Member(inside) = self { Some(inside) } else { None }
    }

    fn inside_mut(&mut self) -> Result<&mut Inside, Refusal> {
        if let Self::Member(inside) = self { Ok(inside) } else { Err(Refusal::NotInRoom) }
    }
}

impl Room {
    /// With no network, this is also how an offline match runs.
    pub fn host(
        catalogue: &'static Catalogue,
        startup: Startup,
        person: Person,
        settings: RoomSettings,
    ) -> Self {
        let game = catalogue.find(&settings.options.game).expect("options come from the catalogue");
        let mut room = Self::guest(catalogue, startup, person, Wish::Play { ready: false });
        let local = &mut room.local;
        let owner = local.arrival.member(local.me, local.identity.credential.key);
        let (id, pass) = (RoomId(local.door.nonce() as u64), Pass(local.door.nonce()));
        let roster = Roster::new(id, pass, owner, game, settings);
        room.state = RoomState::Member(Box::new(Inside::hosting(roster)));
        room.review();
        room
    }

    pub fn guest(
        catalogue: &'static Catalogue,
        startup: Startup,
        person: Person,
        wish: Wish,
    ) -> Self {
        let mut door = Door::new(startup.entropy);
        let memory = Memory::read(&startup.memory, catalogue);
        let memory = memory.unwrap_or_else(|| Memory::new(door.nonce() as u32));
        let identity = Identity::new(startup.secret, memory.slot);
        let me = identity.credential.id();
        let pledge = memory.pledge.filter(|pledge| pledge.members().contains(&me));
        let saved = memory.roster.filter(|roster| roster.member(me).is_some());
        let Startup { privacy, approach, .. } = startup;
        let mut circle = memory.circle;
        if approach != Approach::Invitation {
            circle.close();
        }
        // A listener's address is told to everybody.
        let can_listen = startup.can_listen && privacy != Privacy::Hide;
        let local = Local {
            catalogue,
            me,
            identity,
            run: door.nonce() as u64,
            arrival: Arrival { person, wish, approach, can_listen },
            privacy,
            input_delay: None,
            circle,
            listener: None,
            door,
            links: Links::default(),
            witnesses: Witnesses::default(),
            is_unsaved: false,
        };
        Self {
            local,
            state: RoomState::Joining { deadline: None, saved: saved.map(Box::new) },
            matches: Matches::new(pledge, startup.replay, memory.result),
            ballots: memory.ballots,
            chat: Chat::default(),
            review_at: Duration::ZERO,
        }
    }

    pub fn me(&self) -> MemberId {
        self.local.me
    }

    pub fn is_host(&self) -> bool {
        self.state.inside().is_some_and(Inside::is_host)
    }

    /// Whether the room's settings, kicks and awards are this member's to make.
    pub fn has_controls(&self) -> bool {
        self.state.inside().is_some_and(|it| it.roster.controller() == self.me())
    }

    pub fn roster(&self) -> Option<&Roster> {
        match &self.state {
            RoomState::Joining { .. } => None,
            RoomState::Member(inside) => Some(&inside.roster),
            RoomState::Closed { last } => last.as_deref(),
        }
    }

    /// The game that the room is set to.
    pub fn game(&self) -> Option<&'static GameEntry> {
        self.local.catalogue.find(&self.roster()?.settings().options.game).ok()
    }

    /// Somebody in the room whose build cannot play `game` with ours.
    pub fn who_lacks(&self, game: &GameEntry) -> Option<&Name> {
        builds::who_lacks(self.roster()?, game, &self.local)
    }

    /// The match being played here or, once it is over, the last one.
    pub fn contest(&self) -> Option<&Contest> {
        self.matches.contest.as_ref().filter(|contest| contest.is_shown())
    }

    pub fn contest_mut(&mut self) -> Option<&mut Contest> {
        self.matches.contest.as_mut().filter(|contest| contest.is_shown())
    }

    pub fn is_playing(&self) -> bool {
        self.contest().is_some_and(Contest::is_live)
    }

    /// Unlike `is_playing`, also while the log is still being fetched after a restart.
    pub fn is_in_live_match(&self) -> bool {
        self.matches.live().is_some()
    }

    /// The players who are away, and the host if it is. This member is listed while it comes back.
    pub fn absences(&self) -> &[Absence] {
        self.state.inside().map_or(&[], |it| it.attendance.absences())
    }

    /// The round trip to a member that we have a link with.
    pub fn ping(&self, member: MemberId) -> Option<Duration> {
        self.local.links.ping(member)
    }

    pub fn peer_of(&self, member: MemberId) -> Option<PeerId> {
        self.local.links.peer_of(member)
    }

    pub fn is_muted(&self, member: MemberId) -> bool {
        self.chat.is_muted(member)
    }

    /// For each seat that this machine has in the latest match, the number of its person. The member's is 0.
    pub fn people_here(&self) -> Vec<usize> {
        self.roster()
            .and_then(Roster::last_match)
            .map(|it| it.people_at(self.me()))
            .unwrap_or_default()
    }

    /// The name that somebody at this machine goes by here. The room may have put a number after it.
    pub fn companion_name(&self, number: usize) -> Option<&Name> {
        Some(&self.local.arrival.person.couch.get(number.checked_sub(1)?)?.name)
    }

    /// If this peer is the one to publish.
    pub fn broadcast_key(&self) -> Option<BroadcastKey> {
        self.state.inside().filter(|it| it.is_host()).and_then(|it| it.key.to(&it.roster))
    }

    pub fn footage(&self) -> Option<Footage<'_>> {
        Footage::of(self.contest()?, self.roster()?)
    }

    /// Whether the others have all of the roster and the last match, so that this peer can go.
    pub fn has_told_all(&self) -> bool {
        self.feed_is_delivered() && self.state.inside().is_none_or(Inside::has_published)
    }

    pub fn feed_is_delivered(&self) -> bool {
        self.matches.contest.as_ref().is_none_or(|contest| contest.feed().is_delivered())
    }

    /// The next thing to do. What must be saved comes ahead of all that is to be sent.
    pub fn poll(&mut self) -> Option<Output> {
        let has_pledged = self.matches.contest.as_mut().is_some_and(Contest::take_unsaved);
        if has_pledged | std::mem::take(&mut self.local.is_unsaved) {
            let roster = self.state.inside().map(|it| &it.roster);
            let slot = self.local.identity.slot();
            return Some(Output::Save(Memory::write(
                (slot, &self.local.circle),
                &self.matches,
                &self.ballots,
                roster,
            )));
        }
        self.local.links.next_output()
    }

    /// This peer can be met at `address`, in a room that has no code.
    pub fn listens_at(&mut self, address: &str) {
        self.local.listener = Some(Listener::new(address));
    }

    /// For a host that has restarted and finds nobody: goes on with the room as it was saved.
    /// Says whether there was one.
    pub fn reopen(&mut self) -> bool {
        let RoomState::Joining { saved, .. } = &mut self.state else { return false };
        let Some(roster) = saved.take_if(|it| it.host() == self.local.me) else { return false };
        self.enter(*roster);
        true
    }

    fn enter(&mut self, told: Roster) {
        let RoomState::Joining { saved, .. } = &mut self.state else { return };
        // Whoever tells us may have missed a step that we have signed.
        let is_newer =
            |it: &mut Box<Roster>| it.room() == told.room() && it.has_steps_beyond(&told);
        let roster = saved.take_if(is_newer).map_or(told, |saved| *saved);
        self.local.circle.follow(&roster, self.local.me);
        self.matches.enter_during(&roster);
        self.state = RoomState::Member(Box::new(Inside::following(roster, &mut self.local)));
    }

    /// This peer's input delay in frames, in the games that have one. With none, it follows its links.
    pub fn set_input_delay(&mut self, frames: Option<u8>) {
        self.local.input_delay = frames;
    }

    /// Lets time pass. `source` gives the inputs of the seats that this peer plays.
    pub fn tick(&mut self, now: Duration, source: InputSource) {
        let Local { links, witnesses, input_delay, .. } = &mut self.local;
        links.set_time(now);
        if let (Some(contest), RoomState::Member(inside)) = (&mut self.matches.contest, &self.state)
        {
            let delay =
                Duration::from_secs(inside.roster.settings().spectator_delay_seconds.into());
            contest.choose_delay(*input_delay, links);
            if let Err(fault) = contest.tick(source, witnesses, delay, links) {
                return self.close(Closed::Fault(fault));
            }
        }
        if self.matches.pass_on_conclusion(&mut self.local) || now >= self.review_at {
            self.review();
        }
        self.local.links.is_thrifty = self.matches.live().is_some_and(Contest::plays_as_guest);
        self.local.links.send_heartbeats();
        self.settle_partings();
    }

    /// Turns what has been heard, and what has not, into edits and messages.
    fn review(&mut self) {
        let now = self.local.links.now();
        self.review_at = now + REVIEW_EVERY;
        let local = &mut self.local;
        local.door.drop_silent(&mut local.links);
        let verdict = match &mut self.state {
            RoomState::Joining { deadline: Some(at), .. } if now >= *at => {
                if self.reopen() {
                    Ok(())
                } else {
                    Err(Closed::HostGone(Farewell::Silent))
                }
            }
            RoomState::Member(inside) => {
                let verdict = inside.review(&mut self.matches, &mut self.ballots, local);
                local.is_unsaved |= local.circle.follow(&inside.roster, local.me);
                self.chat.share_history(&inside.roster, local);
                verdict
            }
            RoomState::Joining { .. } | RoomState::Closed { .. } => Ok(()),
        };
        verdict.unwrap_or_else(|why| self.close(why));
    }

    /// Draws the consequences of links that one end has closed for a reason.
    fn settle_partings(&mut self) {
        while let Some(parting) = self.local.links.next_parting() {
            self.review_at = Duration::ZERO;
            self.matches.bar(parting.member, &parting.farewell);
            let verdict = match &mut self.state {
                RoomState::Member(inside) => {
                    inside.hear_parting(parting, &self.matches, &mut self.local)
                }
                _ if parting.we_were_dropped => Err(Closed::Removed(parting.farewell)),
                _ => Ok(()),
            };
            verdict.unwrap_or_else(|why| self.close(why));
        }
    }

    fn close(&mut self, why: Closed) {
        let local = &mut self.local;
        if let Some(contest) = &mut self.matches.contest {
            if why == Closed::Left {
                contest.leave(&mut local.links);
            }
            contest.interrupt(&mut local.links);
        }
        self.matches.pass_on_conclusion(local);
        let last = match std::mem::replace(&mut self.state, RoomState::Closed { last: None }) {
            RoomState::Closed { last } => return self.state = RoomState::Closed { last },
            RoomState::Joining { .. } => None,
            RoomState::Member(inside) => {
                Some(Box::new(inside.leave(&why, &self.matches, &mut self.ballots, local)))
            }
        };
        self.state = RoomState::Closed { last };
        local.links.close_all();
        local.links.ask_network(Output::Presence(Default::default()));
        local.links.tell(RoomEvent::Closed(why));
    }
}

//! What the person at this peer can do in a room.

use std::time::Duration;

use super::broadcast::Keyholder;
use super::message::Message;
use super::roster::{End, Resumption};
use super::{Closed, Contest, Edit, Person, Refusal, Room, builds, start};
use crate::netplay::{BroadcastKey, MemberId};
use crate::replay::{Header, Replay, TakeOver};
use crate::sim::ChatText;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Made at once by the host, and asked of it by a guest.
    Edit(Edit),
    /// For the rules as they are now. Also how to ask for a rematch.
    Ready(bool),
    /// A new name, couch or options for the seat, from the next match on.
    Update(Person),
    Chat {
        text: ChatText,
        team_only: bool,
    },
    Mute(MemberId, bool),
    Pause,
    Resume,
    /// Gives up the match and stays in the room. While the match is stopped, it ends our wait instead.
    EndGame,
    /// Only in a test room.
    InjectDesync,
    /// Starts a broadcast under a new key, or ends it.
    Broadcast(Option<BroadcastKey>),
    Leave,
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl Room {
    pub fn command(&mut self, now: Duration, command: impl Into<Command>) -> Result<(), Refusal> {
        self.act(now, |room| room.carry_out(command.into()))
    }

    fn act(
        &mut self,
        now: Duration,
        action: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.local.links.set_time(now);
        let done = action(self);
        self.matches.pass_on_conclusion(&mut self.local);
        self.review();
        self.settle_partings();
        done
    }

    fn carry_out(&mut self, command: Command) -> Result<(), Refusal> {
        if command == Command::Leave {
            self.close(Closed::Left);
            return Ok(());
        }
        let (inside, local) = (self.state.inside_mut()?, &mut self.local);
        let contest = self.matches.live_mut().ok_or(Refusal::NotPlaying);
        match command {
            Command::Edit(edit) => inside.submit(edit, local)?,
            Command::Ready(true) if self.ballots.is_ahead_of(&inside.roster) => {
                return Err(Refusal::EntrantsAway);
            }
            Command::Ready(ready) => {
                inside.submit(Edit::Ready(ready.then_some(inside.roster.edition())), local)?
            }
            Command::Update(person) => {
                local.links.send_to_all(local.links.members(), &Message::Update(person.clone()));
                local.arrival.person = person;
            }
            Command::Chat { text, team_only } => {
                self.chat.say(text, team_only, &inside.roster, contest.ok(), local)?
            }
            Command::Mute(member, is_muted) => self.chat.mute(member, is_muted),
            Command::Pause => contest?.pause(&mut local.links)?,
            Command::Resume => contest?.resume(&mut local.links)?,
            Command::EndGame => contest?.resign(&mut local.links),
            Command::InjectDesync if !inside.roster.settings().test => {
                return Err(Refusal::NotATestRoom);
            }
            Command::InjectDesync => contest.map(Contest::inject_desync_now)?,
            Command::Broadcast(key) => {
                inside.submit(Edit::Broadcast(key.map(BroadcastKey::id)), local)?;
                inside.key = Keyholder::holding(key);
            }
            Command::Leave => {}
        }
        Ok(())
    }

    /// Whether this member could make that edit now, for a screen to offer only what can be done.
    pub fn allows(&self, edit: &Edit) -> bool {
        self.state
            .inside()
            .is_some_and(|it| it.roster.allows(self.local.catalogue, self.me(), edit))
    }

    /// Why the next match cannot start yet, if there is a reason.
    pub fn check_start(&self) -> Result<(), Refusal> {
        let roster = &self.state.inside().ok_or(Refusal::NotInRoom)?.roster;
        match roster.check_start(self.local.catalogue) {
            Ok(()) if self.is_in_live_match() => Err(Refusal::InMatch),
            Ok(()) if self.ballots.is_ahead_of(roster) => Err(Refusal::EntrantsAway),
            checked => checked,
        }
    }

    /// For whoever has the controls, or a host that keeps an evening going. `started_at` is the
    /// date for the replay, in seconds since 1970.
    pub fn start(&mut self, now: Duration, seed: u64, started_at: i64) -> Result<(), Refusal> {
        self.act(now, |room| {
            room.check_start()?;
            let (inside, local) = (room.state.inside_mut()?, &mut room.local);
            if !inside.is_host() {
                return inside.ask_for_start(seed, started_at, local);
            }
            let opening = start::next_match(inside, seed, started_at, local)?;
            opening.open(inside, &mut room.matches, local)
        })
    }

    /// The next match goes on from a frame of `replay`, with its rules and its seats. Only this
    /// peer has the replay, so it becomes the host.
    pub fn play_on_from(&mut self, replay: Replay, frame: u32) -> Result<(), Refusal> {
        self.act(self.local.links.now(), |room| {
            let (inside, local) = (room.state.inside_mut()?, &mut room.local);
            let (mut options, revision) = (replay.setup().options.clone(), replay.setup().revision);
            builds::shared_revision(&inside.roster, &options, Some(revision), local)?;
            if !replay.goes_on_from(frame) {
                return Err(Refusal::NothingToPlayOn);
            }
            options.frame_limit.take_if(|limit| *limit <= frame);
            inside.resume(
                Edit::Resume(Box::new((options, Resumption::of(&replay, frame)))),
                replay,
                local,
            )
        })
    }

    /// Plays on from a frame of a replay, in a room that has no guests.
    pub fn take_over(
        &mut self,
        now: Duration,
        replay: &Replay,
        from: TakeOver,
        started_at: i64,
    ) -> Result<(), Refusal> {
        let seats = 0..replay.setup().seats.len() as u8;
        if !replay.goes_on_from(from.frame)
            || !seats.contains(&from.seat)
            || replay.departed_by(from.frame).contains(from.seat)
        {
            return Err(Refusal::NothingToTakeOver);
        }
        let mut header =
            Header { taken_over: Some(from), ..Header::new(replay.setup().clone(), started_at) };
        header.setup.options.frame_limit = None;
        let owners = seats.map(|seat| (seat == from.seat).then_some(self.me())).collect();
        let opening = start::Opening::of(header, owners, Some((replay, from.frame)), &self.local)?;
        self.act(now, |room| {
            opening.open(room.state.inside_mut()?, &mut room.matches, &mut room.local)
        })
    }

    /// The match in progress, as a replay.
    pub fn log_so_far(&mut self) -> Option<Replay> {
        let bytes = self.matches.contest.as_mut()?.log_so_far(&mut self.local.links);
        self.local.catalogue.read_replay(bytes).ok()
    }

    /// Offline: drops the match in progress with no result, and plays on from a frame of `line`.
    pub fn rewind(&mut self, now: Duration, line: &Replay, frame: u32) -> Result<(), Refusal> {
        let contest = self.matches.contest.as_ref().ok_or(Refusal::NothingToTakeOver)?;
        let (id, owners) = (contest.id(), contest.pledge().start.owners.clone());
        let opening =
            start::Opening::of(line.header.clone(), owners, Some((line, frame)), &self.local)?;
        self.act(now, |room| {
            let (inside, local) = (room.state.inside_mut()?, &mut room.local);
            inside.submit(Edit::End(id, End::CalledOff), local).ok();
            opening.open(inside, &mut room.matches, local)?;
            room.matches.contest.iter_mut().for_each(Contest::skip_count);
            Ok(())
        })
    }

    /// Offline: gives up the match in progress. Unless it `counts`, the score never hears of it.
    pub fn abandon_match(&mut self, counts: bool) {
        let Some(contest) = self.matches.live_mut() else { return };
        contest.leave(&mut self.local.links);
        if !counts {
            contest.call_off();
        }
        self.act(self.local.links.now(), |_| Ok(())).ok();
    }
}

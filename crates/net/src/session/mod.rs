//! One game's netcode, for a program that has its own loop and renderer.

mod event;
mod setup;
#[cfg(test)]
mod tests;

use std::any::TypeId;
use std::collections::{BTreeMap, VecDeque};
use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

pub use event::{Event, Finish};
pub use setup::{Player, Table};
use tandem_core::catalogue::{Catalogue, GameEntry};
use tandem_core::replay::Checker;
use tandem_core::room::{Command, Contest, Wish};
use tandem_core::sim::{ChatText, Checksum, Cue, Game, Input, Moment, SeatSet, Setup, State};

use crate::client::{Client, ClientEvent, Playback, meet};
use crate::transport::{Network, NetworkError, page_address};

/// A word to the host may be lost with its link.
const ASK_AGAIN: Duration = Duration::from_secs(1);
/// Events that nobody polls are dropped past this, the oldest first.
const MAX_WAITING_EVENTS: usize = 1000;

/// A [`Game`] that a [`Session`] can play.
pub trait Playable: Game {
    /// Its id, modes and controls. An arcade takes the same entry.
    const ENTRY: GameEntry;
}

/// Why a session cannot be opened, or a request cannot be met. Its text gives the cause.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// A `main` that returns it shows the plain text.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// In a browser, the invite link that the page was opened with. There is none in a native program.
pub fn page_invite() -> Option<String> {
    page_address().filter(|address| address.contains("room="))
}

/// A room and its matches, or a replay.
///
/// In each turn of your loop, call [`set_input`](Self::set_input), [`tick`](Self::tick) and
/// [`poll`](Self::poll), and draw the [`picture`](Self::picture). Nothing blocks. Dropping it leaves
/// the room; a program that is killed keeps its seat, and gets it back by joining again.
pub struct Session<G> {
    source: Source,
    events: VecDeque<Event>,
    /// The caller's clock at the first tick, and the time since.
    clock: Option<(f64, Duration)>,
    game: PhantomData<fn() -> G>,
}

enum Source {
    Room(Box<Seated>),
    Replay { playback: Box<Playback>, has_told_end: bool },
}

struct Seated {
    client: Client,
    /// How many people the next match waits for, if this peer comes to start it.
    people: usize,
    /// While this peer wants a match: when to say so again.
    ready_at: Option<Duration>,
}

/// One for each game, since making its fingerprints plays it.
fn catalogue<G: Playable>() -> Result<&'static Catalogue, Error> {
    static KNOWN: Mutex<BTreeMap<TypeId, &Catalogue>> = Mutex::new(BTreeMap::new());
    tandem_core::conformance::check_entry(&G::ENTRY)
        .map_err(|it| Error::new(format!("the game's entry is faulty: {it}")))?;
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    Ok(known
        .entry(TypeId::of::<G>())
        .or_insert_with(|| Box::leak(Box::new(Catalogue::of(G::ENTRY)))))
}

type Connected = Result<Box<dyn Network>, NetworkError>;

impl<G: Playable> Session<G> {
    /// Opens a room. [`Event::Opened`] brings its invite, and the match starts once the table is full.
    pub fn host(me: Player, table: Table) -> Result<Self, Error> {
        let meeting = me.meeting();
        Self::host_over(&me, &table, || meet::host(&meeting, &meeting.title))
    }

    /// Takes a seat by a room's code or link, or the seat that this folder had there before a restart.
    pub fn join(invite: &str, me: Player) -> Result<Self, Error> {
        Self::visit(invite, &me, Wish::Play { ready: true })
    }

    /// Spectates, also from mid-match, about a second behind the players.
    pub fn watch(invite: &str, me: Player) -> Result<Self, Error> {
        Self::visit(invite, &me, Wish::Watch)
    }

    /// Plays on this machine alone, with no socket.
    pub fn offline(me: Player, table: Table) -> Result<Self, Error> {
        let mut config = me.config(catalogue::<G>()?)?;
        let plan = table.plan(&G::ENTRY, 1 + config.person.couch.len(), false)?;
        config.seed = table.seed;
        let mut client = Client::offline(config, plan);
        client.start().map_err(Error::new)?;
        Ok(Self::in_room(client, 0, false))
    }

    /// Plays the bytes of a `.tandem` file. [`playback`](Self::playback) seeks and pauses it.
    pub fn replay(file: &[u8]) -> Result<Self, Error> {
        let playback =
            Box::new(Playback::new(catalogue::<G>()?.read_replay(file).map_err(Error::new)?));
        let mut session = Self::of(Source::Replay { playback, has_told_end: false });
        session.events.push_back(Event::Started);
        Ok(session)
    }

    /// Simulates a replay at once, holds it to what was recorded, and gives its last state's hash.
    pub fn verify(file: &[u8]) -> Result<Checksum, Error> {
        let replay = catalogue::<G>()?.read_replay(file).map_err(Error::new)?;
        let mut checker = Checker::new(&replay);
        checker.run(&replay, u32::MAX).map_err(Error::new)?;
        Ok(checker.state().checksum())
    }

    fn host_over(
        me: &Player,
        table: &Table,
        connect: impl FnOnce() -> Connected,
    ) -> Result<Self, Error> {
        let mut config = me.config(catalogue::<G>()?)?;
        let plan = table.plan(&G::ENTRY, 1 + config.person.couch.len(), true)?;
        config.seed = table.seed;
        let network = me.impair(connect().map_err(Error::new)?);
        Ok(Self::in_room(Client::host(config, plan, network), table.people(), true))
    }

    fn visit(invite: &str, me: &Player, wish: Wish) -> Result<Self, Error> {
        Self::visit_over(invite, me, wish, |listeners| {
            meet::join(&meet::Meeting { listeners, ..me.meeting() }, invite)
        })
    }

    fn visit_over(
        invite: &str,
        me: &Player,
        wish: Wish,
        connect: impl FnOnce(Vec<String>) -> Connected,
    ) -> Result<Self, Error> {
        let connect = |listeners| Ok(me.impair(connect(listeners)?));
        let client = Client::join_over(me.config(catalogue::<G>()?)?, wish, invite, connect);
        Ok(Self::in_room(client.map_err(Error::new)?, 0, wish != Wish::Watch))
    }

    fn in_room(client: Client, people: usize, wants_match: bool) -> Self {
        let ready_at = wants_match.then_some(Duration::ZERO);
        Self::of(Source::Room(Box::new(Seated { client, people, ready_at })))
    }

    fn of(source: Source) -> Self {
        Self { source, events: VecDeque::new(), clock: None, game: PhantomData }
    }

    /// The controls as they are now. No press is lost, however seldom or often a frame is due.
    pub fn set_input(&mut self, input: Input) {
        self.set_input_of(0, input);
    }

    /// The same for each person at this machine, from 0. See [`Player::and`].
    pub fn set_input_of(&mut self, person: usize, input: Input) {
        self.client_mut().into_iter().for_each(|client| client.set_input(person, input));
    }

    /// Plays the frames that are due, 60 a second whatever the display does, and sends and receives.
    /// `seconds` is any steady clock. A peer that does not tick for a few seconds counts as away.
    pub fn tick(&mut self, seconds: f64) {
        let (first, before) = *self.clock.get_or_insert((seconds, Duration::ZERO));
        let now = Duration::try_from_secs_f64((seconds - first).min(u32::MAX.into()));
        let now = now.ok().filter(|_| seconds.is_finite()).map_or(before, |now| now.max(before));
        self.clock = first.is_finite().then_some((first, now));
        match &mut self.source {
            Source::Room(seated) => seated.tick(now, now - before, &mut self.events),
            Source::Replay { playback, has_told_end } => {
                playback.advance(now - before);
                let is_at_end = playback.state().frame() == playback.end();
                if is_at_end && !*has_told_end {
                    self.events.push_back(end_of(playback));
                }
                *has_told_end = is_at_end;
            }
        }
        self.events.drain(..self.events.len().saturating_sub(MAX_WAITING_EVENTS));
    }

    /// The next thing that has happened.
    pub fn poll(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// The state to draw. It may rest on predictions, and holds a press before any tick has taken it.
    /// There is none before the first match.
    pub fn picture(&self) -> Option<&G> {
        self.moment()?.state().game()
    }

    /// The same instant, with where things are between two frames, and what is confirmed.
    pub fn moment(&self) -> Option<Moment<'_>> {
        self.watched().map(Playback::moment).or_else(|| self.client()?.moment())
    }

    /// The newest frame that has been played, with its number and its checksum.
    pub fn state(&self) -> Option<&State> {
        self.watched().map(Playback::state).or_else(|| self.client()?.state())
    }

    /// The seed, the options and the seats' names of that match.
    pub fn setup(&self) -> Option<&Setup> {
        let watched = self.watched().map(|playback| playback.replay().setup());
        watched.or_else(|| Some(&self.client()?.contest()?.header().setup))
    }

    /// The seats of the people at this machine. A spectator has none.
    pub fn seats(&self) -> SeatSet {
        let own = |client: &Client| Some(client.contest()?.seats_of(client.room()?.me()));
        self.client().filter(|_| self.watched().is_none()).and_then(own).unwrap_or_default()
    }

    /// What deserves a sound or an effect since the last call: each once, whatever has been rolled back.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        match self.playback() {
            Some(playback) => playback.take_cues(),
            None => self.client_mut().map(Client::take_cues).unwrap_or_default(),
        }
    }

    /// The room's link, or its code where it has no link.
    pub fn invite(&self) -> Option<&str> {
        self.client()?.invite().map(|it| it.link.as_deref().unwrap_or(&it.room))
    }

    /// The longest round trip to another player.
    pub fn ping(&self) -> Option<Duration> {
        self.client()?.contest()?.stats().ping
    }

    /// How many frames this peer's input waits online, up to 6. That spares it as many frames of each
    /// rollback. With `None`, as at first, it follows the ping.
    pub fn set_input_delay(&mut self, frames: Option<u8>) {
        self.client_mut().into_iter().for_each(|client| client.set_input_delay(frames));
    }

    /// Asks for another match, which starts once every player has. In mid-match it does nothing.
    pub fn rematch(&mut self) {
        if let Source::Room(seated) = &mut self.source
            && !seated.client.contest().is_some_and(Contest::is_live)
        {
            seated.ready_at.get_or_insert_default();
        }
    }

    /// Says a line of up to 300 characters to the room. The replay keeps it.
    pub fn chat(&mut self, text: &str) -> Result<(), Error> {
        self.command(Command::Chat { text: ChatText::new(text), team_only: false })
    }

    /// Pauses or resumes the match for everybody. Online, each player has a few pauses.
    pub fn set_paused(&mut self, is_paused: bool) -> Result<(), Error> {
        match self.playback() {
            Some(playback) => playback.set_paused(is_paused),
            None => self.command(if is_paused { Command::Pause } else { Command::Resume })?,
        }
        Ok(())
    }

    /// Gives up the match, and stays in the room.
    pub fn resign(&mut self) -> Result<(), Error> {
        self.command(Command::EndGame)
    }

    /// Makes this peer play wrongly, to try out what a desync looks like. The table must be
    /// [`for_testing`](Table::for_testing).
    pub fn inject_desync(&mut self) -> Result<(), Error> {
        self.command(Command::InjectDesync)
    }

    /// Seeking and speed, for a replay or a spectator.
    pub fn playback(&mut self) -> Option<&mut Playback> {
        match &mut self.source {
            Source::Room(seated) => seated.client.watching(),
            Source::Replay { playback, .. } => Some(playback),
        }
    }

    /// All that the arcade works with: the roster, series, tournaments and figures of the network.
    /// Unlike the rest of a session, it may change in any release. A replay has none.
    pub fn client(&self) -> Option<&Client> {
        if let Source::Room(seated) = &self.source { Some(&seated.client) } else { None }
    }

    /// The same, for commands.
    pub fn client_mut(&mut self) -> Option<&mut Client> {
        if let Source::Room(seated) = &mut self.source { Some(&mut seated.client) } else { None }
    }

    fn watched(&self) -> Option<&Playback> {
        match &self.source {
            Source::Room(seated) => seated.client.watched(),
            Source::Replay { playback, .. } => Some(playback),
        }
    }

    fn command(&mut self, command: Command) -> Result<(), Error> {
        let client = self.client_mut().ok_or(Error::new("a replay has no room"))?;
        client.command(command).map_err(Error::new)
    }
}

fn end_of(playback: &Playback) -> Event {
    let (state, winners) = (playback.state(), playback.replay().credit().map(|it| it.winners));
    let finish = Finish {
        winners: winners.unwrap_or_default(),
        frames: state.frame(),
        hash: state.checksum(),
        replay: None,
    };
    playback.divergence().map_or(Event::Finished(finish), Event::from)
}

impl Seated {
    fn tick(&mut self, now: Duration, elapsed: Duration, events: &mut VecDeque<Event>) {
        self.client.tick(now);
        self.client.look_ahead();
        self.client.watching().into_iter().for_each(|playback| playback.advance(elapsed));
        while let Some(event) = self.client.poll() {
            if matches!(event, ClientEvent::Started(_)) && self.client.watched().is_none() {
                // A rematch is for those who have stayed.
                (self.ready_at, self.people) = (None, 0);
            }
            events.extend(Event::of(event));
        }
        self.ask_for_match(now);
    }

    fn ask_for_match(&mut self, now: Duration) {
        let (Some(ready_at), Some(room)) = (self.ready_at, self.client.room()) else { return };
        let Some(roster) = room.roster().filter(|it| !it.in_match()) else { return };
        let people: usize = roster.players().map(|member| 1 + member.couch.len()).sum();
        let is_unready = roster.players().any(|member| member.id == room.me() && !member.ready);
        let can_start = room.has_controls() && people >= self.people && room.check_start().is_ok();
        if now >= ready_at && (can_start || is_unready) {
            self.ready_at = Some(now + ASK_AGAIN);
            // A refusal means that the room has just changed, and it is asked again.
            if can_start { self.client.start() } else { self.client.command(Command::Ready(true)) }
                .ok();
        }
    }
}

//! Drives one room and its match, with no drawing. The window and the command line are shells over it.
//!
//! Call `tick` often with the time since any fixed moment, then `poll` until it gives nothing.
//! Offline play is a room with no network, so every mode has the same commands and events.

mod broadcast;
mod config;
mod directory;
mod event;

pub mod impair;
mod lister;
pub mod meet;
mod membership;
mod night;
mod online;
mod outage;
mod outside_bot;
mod phase;
mod playback;
mod players;
mod practice;
mod quick;
mod recording;
mod results;

mod tick;
mod unattended;
mod visit;

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use std::time::Duration;

pub use config::{Config, Plan};
pub use directory::Directory;
pub use event::{ClientEvent, Exemption, Record, Stop, Summary, Warning};
pub use night::Queue;
pub use online::new_gallery_code;
#[cfg(not(target_family = "wasm"))]
pub use outside_bot::arena;
pub use outside_bot::{BotCommand, OutsideBot, SAYS_GOODBYE, read_lines};
pub use playback::Playback;
pub use players::Opponents;
pub use practice::Rewind;
pub use unattended::Unattended;

use self::broadcast::Tuner;
use self::meet::Meeting;
use self::online::Online;
use self::phase::Phase;
use self::players::Players;
use self::practice::Practice;
use self::quick::Seeker;
use self::visit::Visit;
use tandem_core::catalogue::GameEntry;
use tandem_core::netplay::{BroadcastKey, MemberId};
use tandem_core::replay::{Replay, TakeOver};
use tandem_core::room::{Approach, Command, Contest, Exposure, Refusal, Room, Roster, Wish};
use tandem_core::sim::{Axes, Button, Cue, Input, Moment, State};

use crate::store::standings::Standings;
use crate::transport::live::Station;
use crate::transport::{Invite, Network, NetworkError, Progress, Route};

pub struct Client {
    config: Config,
    source: Source,
    /// Until a quick match has found company.
    seeker: Option<Box<Seeker>>,
    players: Players,
    practice: Practice,
    phase: Phase,
    stop: Option<Stop>,
    events: VecDeque<ClientEvent>,
    now: Duration,
}

/// Where a client's matches come from.
enum Source {
    Room(Box<Visit>),
    Broadcast(Box<Tuner>),
    /// Its page is closing.
    #[cfg(any(feature = "testing", target_family = "wasm"))]
    Gone,
}

impl Source {
    fn visit(&self) -> Option<&Visit> {
        if let Self::Room(visit) = self { Some(visit) } else { None }
    }

    fn visit_mut(&mut self) -> Option<&mut Visit> {
        if let Self::Room(visit) = self { Some(visit) } else { None }
    }

    fn room_mut(&mut self) -> Result<&mut Room, Refusal> {
        self.visit_mut().map(|visit| &mut visit.room).ok_or(Refusal::NotInRoom)
    }

    fn online(&self) -> Option<&Online> {
        self.visit()?.online.as_ref()
    }

    fn online_mut(&mut self) -> Option<&mut Online> {
        self.visit_mut()?.online.as_mut()
    }
}

impl Client {
    /// A room on this machine alone. `start` begins the match.
    pub fn offline(config: Config, plan: Plan) -> Self {
        Self::new(Source::Room(Box::new(Visit::host(&config, plan, None))), config)
    }

    /// An offline match that goes on from a frame of a replay. `start` begins it, again and again.
    pub fn take_over(config: Config, replay: Replay, from: TakeOver, opponents: Opponents) -> Self {
        let plan = Plan::like(&replay);
        let mut client = Self::offline(Config { keeps_records: false, ..config }, plan);
        client.players.take_over(replay, from, opponents);
        client
    }

    pub fn host(config: Config, plan: Plan, network: Box<dyn Network>) -> Self {
        Self::new(Source::Room(Box::new(Visit::host(&config, plan, Some(network)))), config)
    }

    /// `room` is a code, an invite link, an address or, to watch, a broadcast.
    pub fn join(
        config: Config,
        wish: Wish,
        room: &str,
        meeting: &Meeting,
    ) -> Result<Self, NetworkError> {
        let title = config.person.name.to_string();
        Self::join_over(config, wish, room, |listeners| {
            meet::join(&Meeting { listeners, title, ..meeting.clone() }, room)
        })
    }

    /// `connect` is given the other addresses that the room has had.
    pub fn join_over(
        mut config: Config,
        wish: Wish,
        room: &str,
        connect: impl FnOnce(Vec<String>) -> Result<Box<dyn Network>, NetworkError>,
    ) -> Result<Self, NetworkError> {
        if Invite::is_to_watch(room) {
            config.approach = Approach::WatchLink;
        }
        let source = match (Station::find(room), wish) {
            (Some(station), Wish::Watch) => Source::Broadcast(Box::new(Tuner::new(station))),
            (Some(_), Wish::Play { .. }) => return Err(NetworkError::IsBroadcast),
            (None, Wish::Play { .. }) if config.approach == Approach::WatchLink => {
                return Err(NetworkError::IsWatchLink);
            }
            (None, _) => Source::Room(Box::new(Visit::join(&config, wish, room, connect)?)),
        };
        Ok(Self::new(source, config))
    }

    /// Sits in a listed room that plays `game`, or any. Failing that it opens one for two, and waits.
    pub fn quick(
        config: Config,
        game: Option<&GameEntry>,
        meeting: Meeting,
    ) -> Result<Self, NetworkError> {
        let seeker = Seeker::new(config.catalogue, game, meeting)?;
        let mut client = Self::new(Source::Room(Box::new(seeker.visit(&config)?)), config);
        client.seeker = Some(Box::new(seeker));
        Ok(client)
    }

    fn new(source: Source, config: Config) -> Self {
        let players = Players::new(config.autopilot, config.outside_bot.clone());
        let (seeker, practice, phase, stop, events, now) = Default::default();
        Self { config, source, seeker, players, practice, phase, stop, events, now }
    }

    pub fn poll(&mut self) -> Option<ClientEvent> {
        self.events.pop_front()
    }

    pub fn command(&mut self, command: impl Into<Command>) -> Result<(), Refusal> {
        let mut command = command.into();
        if let Command::Update(person) = &mut command {
            // The name that the room has given us is not one that we have chosen.
            let given = self.room().and_then(|room| room.roster()?.member(room.me()));
            if given.is_none_or(|given| given.name != person.name) {
                self.config.person.name = person.name.clone();
            }
            person.name = self.config.person.name.clone();
            self.source
                .online_mut()
                .into_iter()
                .for_each(|it| it.membership.set_name(&person.name));
        }
        let done = self.source.room_mut()?.command(self.now, command);
        self.read_room();
        done
    }

    /// Starts the next match. Offline, that first drops the one in progress: an instant restart.
    pub fn start(&mut self) -> Result<(), Refusal> {
        if !self.source.room_mut()?.has_controls() {
            return Err(Refusal::NotOwner);
        } else if !self.is_online() {
            self.drop_match();
        }
        self.begin()
    }

    fn begin(&mut self) -> Result<(), Refusal> {
        let (room, started_at) = (self.source.room_mut()?, jiff::Timestamp::now().as_second());
        let started = match self.players.taken_over() {
            Some((replay, from)) => room.take_over(self.now, replay, from, started_at),
            None => room.start(self.now, self.config.seed.unwrap_or_else(random_seed), started_at),
        };
        self.read_room();
        started
    }

    /// For whoever has the controls: the next match goes on from a frame of `replay`, with its
    /// rules and its seats.
    pub fn play_on_from(&mut self, replay: Replay, frame: u32) -> Result<(), Refusal> {
        self.source.room_mut()?.play_on_from(replay, frame)
    }

    /// Starting again gives a new address.
    pub fn set_broadcast(&mut self, is_on: bool) -> Result<(), Refusal> {
        self.command(Command::Broadcast(
            is_on.then(|| BroadcastKey(uuid::Uuid::new_v4().as_u128())),
        ))
    }

    /// Goes without a word, as a crash would, so that a page that is reloaded finds its seat kept.
    #[cfg(any(feature = "testing", target_family = "wasm"))]
    pub fn vanish(&mut self) {
        if let Source::Room(visit) = std::mem::replace(&mut self.source, Source::Gone) {
            visit.online.into_iter().for_each(Online::vanish);
        }
        self.stop.get_or_insert(Stop::Room(tandem_core::room::Closed::Left));
    }

    /// The seed of the matches to come, as for racing a replay; `None` for a new one each time.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.config.seed = seed;
    }

    /// As in [`Config::input_delay`]. It counts at once, also in mid-match.
    pub fn set_input_delay(&mut self, frames: Option<u8>) {
        self.config.input_delay = frames;
    }

    /// A key or pad button of the first (0) or second (1) person at this machine has gone down or up.
    pub fn set_button(&mut self, person: usize, button: Button, down: bool) {
        self.players.queue(person).into_iter().for_each(|queue| queue.set(button, down));
    }

    /// A stick or the pointer of that person has moved.
    pub fn set_axes(&mut self, person: usize, axes: Axes, value: [f32; 2]) {
        self.players.queue(person).into_iter().for_each(|queue| queue.set_axes(axes, value));
    }

    /// All of that person's controls as they are now, for a shell that polls them.
    pub fn set_input(&mut self, person: usize, input: Input) {
        self.players.queue(person).into_iter().for_each(|queue| queue.follow(input));
    }

    /// It is down, but was pressed before the match could hear of it.
    pub fn hold_button(&mut self, person: usize, button: Button) {
        self.players.queue(person).into_iter().for_each(|queue| queue.hold(button));
    }

    pub fn release_buttons(&mut self) {
        self.players.release_buttons();
    }

    /// Also drops the presses that no frame has taken yet, as pile up while a match stands still.
    pub fn forget_presses(&mut self) {
        self.players.forget_presses();
    }

    /// Whether every bot has its next move, which a match that is not in real time waits for.
    pub fn bots_are_ready(&mut self) -> bool {
        let state = self.source.visit().and_then(|it| it.room.contest()).map(Contest::state);
        state.is_none_or(|state| self.players.are_ready(state))
    }

    pub fn is_online(&self) -> bool {
        self.source.online().is_some() || matches!(self.source, Source::Broadcast(_))
    }

    pub fn is_seeking(&self) -> bool {
        self.seeker.is_some()
    }

    /// There is one once the network is open; it has a roster once we are admitted.
    pub fn room(&self) -> Option<&Room> {
        self.source.visit().filter(|it| it.is_open()).map(|it| &it.room)
    }

    pub fn roster(&self) -> Option<&Roster> {
        self.room()?.roster()
    }

    /// The match that this peer is playing, or the last that it played.
    pub fn contest(&self) -> Option<&Contest> {
        self.room()?.contest()
    }

    /// That match's newest state.
    pub fn state(&self) -> Option<&State> {
        self.contest().map(Contest::state)
    }

    /// Plays the provisional frame for a picture. Call it after `tick`, before `moment` and `take_cues`.
    pub fn look_ahead(&mut self) {
        if let Some(contest) = self.source.room_mut().ok().and_then(Room::contest_mut) {
            contest.look_ahead(&mut |seat, state| self.players.peek(seat, state));
        }
    }

    /// What to draw of that match.
    pub fn moment(&self) -> Option<Moment<'_>> {
        self.contest().map(Contest::moment)
    }

    /// That match's cues since the last call, each event once.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.source
            .room_mut()
            .ok()
            .and_then(Room::contest_mut)
            .map(Contest::take_cues)
            .unwrap_or_default()
    }

    /// The match that this peer is watching, or the last, until it plays one itself.
    pub fn watching(&mut self) -> Option<&mut Playback> {
        self.phase.attended_mut()?.playback.as_deref_mut()
    }

    pub(crate) fn watched(&self) -> Option<&Playback> {
        self.phase.attended()?.playback.as_deref()
    }

    /// How the latest match ended, until the next one starts.
    pub fn summary(&self) -> Option<&Summary> {
        match &self.phase {
            Phase::Finished { summary, .. } => Some(summary),
            Phase::BeforeFirstMatch | Phase::Live(_) => None,
        }
    }

    pub fn invite(&self) -> Option<&Invite> {
        self.source.online()?.invite.as_ref()
    }

    /// Once we are in a room that is on the internet.
    pub fn exposure(&self) -> Option<Exposure> {
        self.invite().filter(|invite| invite.has_code())?;
        self.room()?.exposure()
    }

    /// The latest word on connecting.
    pub fn progress(&self) -> Option<&Progress> {
        self.source.online()?.progress.as_ref()
    }

    pub fn route(&self, member: MemberId) -> Option<Route> {
        self.source.online()?.route(self.room()?.peer_of(member)?)
    }

    /// Where this room's broadcast is, or the one being watched.
    pub fn station(&self) -> Option<Station> {
        match &self.source {
            Source::Broadcast(tuner) => Some(tuner.station.clone()),
            source => source.online()?.station(self.room()?),
        }
    }

    /// Of the match on screen, in a room or a broadcast.
    pub fn scoreboard(&self) -> crate::transport::live::Scoreboard {
        match &self.source {
            Source::Broadcast(tuner) => tuner.scoreboard().cloned(),
            _ => self.roster().map(|roster| broadcast::scoreboard(roster, 0)),
        }
        .unwrap_or_default()
    }

    /// Those of the room's tournament, once it is drawn.
    pub fn standings(&self) -> Option<Standings> {
        night::standings(self.roster()?)
    }

    /// A zip file of the standings, and of their replays that this machine has.
    pub fn export_standings(&self) -> Option<std::io::Result<Vec<u8>>> {
        Some(self.standings()?.archive(&self.config.data_dir, self.config.catalogue))
    }

    /// Why this client has nothing more to do.
    pub fn stopped(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.leave();
        }
    }
}

/// Small enough to type, and for any JSON reader to keep exact.
pub fn random_seed() -> u64 {
    getrandom::u32().expect("the system has a source of randomness").into()
}

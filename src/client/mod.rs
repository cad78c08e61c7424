//! Drives one room and its match, with no drawing. The window and the command line are shells over it.
//!
//! Call `tick` often with the time since any fixed moment, then `poll` until it gives nothing.
//! Offline play is a room with no network, so every mode has the same commands and events.

mod broadcast;
mod directory;
mod event;
pub(crate) mod gallery;
pub(crate) mod impair;
mod lister;
pub(crate) mod meet;
mod membership;
mod night;
mod outage;
mod outside_bot;
mod phase;
mod playback;
mod players;
mod practice;
mod recording;
mod results;
pub(crate) mod review;
mod routing;
mod unattended;

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use directory::Directory;
pub(crate) use event::{ClientEvent, Record, Stop, Summary, Warning};
pub(crate) use night::Queue;
#[cfg(not(target_family = "wasm"))]
pub(crate) use outside_bot::arena;
pub(crate) use outside_bot::{BotCommand, OutsideBot, read_lines};
pub(crate) use playback::Playback;
pub(crate) use players::Opponents;
pub(crate) use practice::Rewind;
pub(crate) use unattended::Unattended;

use self::broadcast::{Publisher, Tuner};
use self::lister::{Lister, Seeker};
use self::meet::Meeting;
use self::membership::Membership;
use self::night::Night;
use self::phase::Phase;
use self::players::Players;
use self::practice::Practice;
use crate::catalogue::Catalogue;
use crate::netplay::{MemberId, PeerId, Presence};
use crate::replay::{Replay, TakeOver};
use crate::room::{Command, Contest, Papers, Person, Refusal, Room, RoomSettings, Wish};
use crate::sim::{Button, Cue, State};
use crate::store::DataDir;
use crate::transport::live::Station;
use crate::transport::{Invite, Network, NetworkError, Progress, RoomCode, Route, Web, system_web};

/// This peer's own choices.
#[derive(Clone)]
pub(crate) struct Config {
    pub(crate) catalogue: &'static Catalogue,
    pub(crate) data_dir: DataDir,
    pub(crate) person: Person,
    /// Where the first match's replay goes, instead of the replay folder.
    pub(crate) record: Option<PathBuf>,
    /// The seed of every match that this peer starts, instead of a new one each time.
    pub(crate) seed: Option<u64>,
    /// The level of the bot that plays this peer's seat, when no person does.
    pub(crate) autopilot: Option<u8>,
    /// It plays this peer's seat if there is an autopilot, and otherwise the first bot's.
    pub(crate) outside_bot: Option<OutsideBot>,
    pub(crate) inject_desync: Option<u32>,
    /// Whether results go into the profile.
    pub(crate) keeps_records: bool,
    /// The most that the replay folder may hold, or 0 for no limit.
    pub(crate) replay_megabytes: u16,
    /// What a room draws its challenges from. Only a simulation chooses it.
    pub(crate) entropy: Option<u128>,
    pub(crate) web: Arc<dyn Web>,
}

/// The room that a host opens.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) settings: RoomSettings,
    /// The level of each bot to seat.
    pub(crate) bots: Vec<u8>,
}

pub(crate) struct Client {
    config: Config,
    room: Room,
    online: Option<Online>,
    players: Players,
    practice: Practice,
    night: Night,
    publisher: Option<Publisher>,
    /// If it views a broadcast.
    tuner: Option<Tuner>,
    lister: Lister,
    /// Until a quick match has found company.
    seeker: Option<Box<Seeker>>,
    /// Names this run to a server, as its room's publisher or lister.
    token: u64,
    phase: Phase,
    stop: Option<Stop>,
    events: VecDeque<ClientEvent>,
    now: Duration,
}

struct Online {
    network: Box<dyn Network>,
    membership: Membership,
    /// Once the meeting place has let us in.
    invite: Option<Invite>,
    progress: Option<Progress>,
    presence: Presence,
    gallery_code: Option<RoomCode>,
    /// While this peer hosts a room that has a watch link.
    gallery: Option<Box<dyn Network>>,
}

impl Online {
    fn new(network: Box<dyn Network>, membership: Membership) -> Self {
        let (invite, progress, presence, gallery_code, gallery) = Default::default();
        Self { network, membership, invite, progress, presence, gallery_code, gallery }
    }

    /// The network that `peer` is on.
    fn towards(&mut self, peer: PeerId, room: &Room) -> &mut dyn Network {
        self.gallery
            .as_mut()
            .filter(|_| room.is_in_gallery(peer))
            .unwrap_or(&mut self.network)
            .as_mut()
    }
}

impl Config {
    pub(crate) fn new(catalogue: &'static Catalogue, data_dir: DataDir, person: Person) -> Self {
        Self {
            catalogue,
            data_dir,
            person,
            record: None,
            seed: None,
            autopilot: None,
            outside_bot: None,
            inject_desync: None,
            keeps_records: true,
            replay_megabytes: 0,
            entropy: None,
            web: system_web(),
        }
    }

    fn entropy(&self) -> u128 {
        self.entropy.unwrap_or_else(|| uuid::Uuid::new_v4().as_u128())
    }
}

impl Plan {
    /// A room with the rules of a replay.
    pub(crate) fn like(replay: &Replay) -> Self {
        Self { settings: RoomSettings::new(replay.setup().options.clone()), bots: Vec::new() }
    }

    fn open(self, papers: Papers, config: &Config) -> Room {
        let mut room = Room::host(config.catalogue, papers, config.person.clone(), self.settings);
        // A bot for which the game has no seat is left out.
        self.bots
            .into_iter()
            .try_for_each(|level| room.command(Duration::ZERO, Command::AddBot { level }))
            .ok();
        room
    }
}

impl Client {
    /// A room on this machine alone. `start` begins the match.
    pub(crate) fn offline(config: Config, plan: Plan) -> Self {
        let room = plan.open(Papers { entropy: config.entropy(), ..Papers::default() }, &config);
        Self::new(config, room, None)
    }

    /// An offline match that goes on from a frame of a replay. `start` begins it, again and again.
    pub(crate) fn take_over(
        config: Config,
        replay: Replay,
        from: TakeOver,
        opponents: Opponents,
    ) -> Self {
        let plan = Plan::like(&replay);
        let mut client = Self::offline(Config { keeps_records: false, ..config }, plan);
        client.players.take_over(replay, from, opponents);
        client
    }

    pub(crate) fn host(config: Config, plan: Plan, network: Box<dyn Network>) -> Self {
        let wish = Wish::Play { ready: true };
        let membership = Membership::take(&config.data_dir, None, &config.person.name, wish);
        let room = plan.open(membership.papers(&config), &config);
        Self::new(config, room, Some(Online::new(network, membership)))
    }

    /// `room` is a code, an invite link, an address or, to watch, a broadcast. Whoever was in it on this data folder, and
    /// is not running, takes up their place again.
    pub(crate) fn join(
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
    pub(crate) fn join_over(
        config: Config,
        wish: Wish,
        room: &str,
        connect: impl FnOnce(Vec<String>) -> Result<Box<dyn Network>, NetworkError>,
    ) -> Result<Self, NetworkError> {
        match (Station::find(room), wish) {
            (Some(station), Wish::Watch) => return Ok(Self::tune_in(config, station)),
            (Some(_), Wish::Play { .. }) => return Err(NetworkError::IsBroadcast),
            (None, _) => {}
        }
        let membership = Membership::take(&config.data_dir, Some(room), &config.person.name, wish);
        let network = connect(membership.listeners())?;
        let room =
            Room::guest(config.catalogue, membership.papers(&config), config.person.clone(), wish);
        Ok(Self::new(config, room, Some(Online::new(network, membership))))
    }

    fn new(config: Config, room: Room, online: Option<Online>) -> Self {
        Self {
            players: Players::new(config.autopilot, config.outside_bot.clone()),
            token: uuid::Uuid::new_v4().as_u64_pair().1,
            config,
            room,
            online,
            practice: Practice::default(),
            night: Night::default(),
            publisher: None,
            tuner: None,
            lister: Lister::default(),
            seeker: None,
            phase: Phase::default(),
            stop: None,
            events: VecDeque::new(),
            now: Duration::ZERO,
        }
    }

    /// Until the meeting place has let us in, the room stands still.
    fn is_open(&self) -> bool {
        self.online.as_ref().is_none_or(|online| online.invite.is_some())
    }

    pub(crate) fn tick(&mut self, now: Duration) {
        self.now = now;
        self.read_gallery();
        self.read_network();
        if self.is_open() {
            self.room.tick(now, &mut |seat, state| self.players.input(seat, state));
        }
        self.read_room();
        self.read_station();
        self.follow_feed();
        self.tell_of_series();
        self.follow_night();
        self.publish();
        self.follow_search();
        self.keep_listed();
        let unsaved = self.online.as_mut().and_then(|online| online.membership.take_warning());
        self.events.extend(self.players.take_failures().chain(unsaved).map(ClientEvent::Warning));
    }

    pub(crate) fn poll(&mut self) -> Option<ClientEvent> {
        self.events.pop_front()
    }

    pub(crate) fn command(&mut self, command: Command) -> Result<(), Refusal> {
        // The name that the room has given us is not one that we have chosen.
        let given = self.room.roster().and_then(|roster| roster.member(self.room.me()));
        if let Command::Update(person) = &command
            && given.is_none_or(|given| given.name != person.name)
        {
            self.config.person.name = person.name.clone();
        }
        let done = self.room.command(self.now, command);
        self.read_room();
        done
    }

    /// Starts the next match. Offline, that first drops the one in progress: an instant restart.
    pub(crate) fn start(&mut self) -> Result<(), Refusal> {
        if self.online.is_none() {
            self.drop_match();
        }
        let room = &mut self.room;
        let started_at = jiff::Timestamp::now().as_second();
        let started = match self.players.taken_over() {
            Some((replay, from)) => room.take_over(self.now, replay, from, started_at),
            None => room.start(self.now, self.config.seed.unwrap_or_else(random_seed), started_at),
        };
        self.read_room();
        started
    }

    /// For the host: the next match goes on from a frame of `replay`, with its rules and its seats.
    pub(crate) fn play_on_from(&mut self, replay: Replay, frame: u32) -> Result<(), Refusal> {
        self.room.play_on_from(replay, frame)
    }

    /// Goes without a word, as a crash would, so that a page that is reloaded finds its seat kept.
    #[cfg(any(test, target_family = "wasm"))]
    pub(crate) fn vanish(&mut self) {
        // Closing its links in good order would tell the others nothing, and a page cannot wait for it.
        std::mem::forget(self.online.take().map(|online| (online.network, online.gallery)));
        self.stop.get_or_insert(Stop::Room(crate::room::Closed::Left));
        self.room = Room::guest(
            self.config.catalogue,
            Papers::default(),
            self.config.person.clone(),
            Wish::Watch,
        );
    }

    /// The seed of the matches to come, as for racing a replay; `None` for a new one each time.
    pub(crate) fn set_seed(&mut self, seed: Option<u64>) {
        self.config.seed = seed;
    }

    /// A key or pad button of the first (0) or second (1) person at this machine has gone down or up.
    pub(crate) fn set_button(&mut self, person: usize, button: Button, down: bool) {
        self.players.set_button(person, button, down);
    }

    /// It is down, but was pressed before the match could hear of it.
    pub(crate) fn hold_button(&mut self, person: usize, button: Button) {
        self.players.hold_button(person, button);
    }

    pub(crate) fn release_buttons(&mut self) {
        self.players.release_buttons();
    }

    /// Also drops the presses that no frame has taken yet, as pile up while a match stands still.
    pub(crate) fn forget_presses(&mut self) {
        self.players.forget_presses();
    }

    /// Whether every bot has its next move, which a match that is not in real time waits for.
    pub(crate) fn bots_are_ready(&mut self) -> bool {
        let state = self.room.contest().map(Contest::state);
        state.is_none_or(|state| self.players.are_ready(state))
    }

    pub(crate) fn is_online(&self) -> bool {
        self.online.is_some() || self.tuner.is_some()
    }

    /// There is one once the network is open; it has a roster once we are admitted.
    pub(crate) fn room(&self) -> Option<&Room> {
        Some(&self.room).filter(|_| self.is_open())
    }

    /// The match that this peer is playing, or the last that it played.
    pub(crate) fn contest(&self) -> Option<&Contest> {
        self.room.contest()
    }

    /// That match's state to show.
    pub(crate) fn state(&self) -> Option<&State> {
        self.contest().map(Contest::state)
    }

    /// That match's cues since the last call, each event once.
    pub(crate) fn take_cues(&mut self) -> Vec<Cue> {
        self.room.contest_mut().map(Contest::take_cues).unwrap_or_default()
    }

    /// The match that this peer is watching, or the last, until it plays one itself.
    pub(crate) fn watching(&mut self) -> Option<&mut Playback> {
        self.phase.attended_mut()?.playback.as_deref_mut()
    }

    /// How the latest match ended, until the next one starts.
    pub(crate) fn summary(&self) -> Option<&Summary> {
        match &self.phase {
            Phase::Finished { summary, .. } => Some(summary),
            Phase::BeforeFirstMatch | Phase::Live(_) => None,
        }
    }

    pub(crate) fn invite(&self) -> Option<&Invite> {
        self.online.as_ref()?.invite.as_ref()
    }

    /// The latest word on connecting.
    pub(crate) fn progress(&self) -> Option<&Progress> {
        self.online.as_ref()?.progress.as_ref()
    }

    pub(crate) fn route(&self, member: MemberId) -> Option<Route> {
        let (online, peer) = (self.online.as_ref()?, self.room.peer_of(member)?);
        online.network.route(peer).or_else(|| online.gallery.as_ref()?.route(peer))
    }

    /// Why this client has nothing more to do.
    pub(crate) fn stopped(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }
}

impl Drop for Client {
    /// Tells the others at once, and completes the replay.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.command(Command::Leave).ok();
            self.publish();
            self.advertise(None);
        }
    }
}

/// Small enough to type, and for any JSON reader to keep exact.
pub(crate) fn random_seed() -> u64 {
    getrandom::u32().expect("the system has a source of randomness").into()
}

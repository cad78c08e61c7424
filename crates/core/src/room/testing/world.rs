//! Peers, each with a room, stepped together. Peer 0 is the host.

use std::collections::BTreeMap;
use std::time::Duration;

use super::seconds;
use super::wires::{Parcel, Weather, Wires};
use crate::catalogue::{Catalogue, Choices, SeatOptions};
use crate::netplay::{Channel, MemberId, PeerId, Presence};
use crate::replay::{Checker, Replay};
#[cfg(test)]
use crate::room::message::{Message, encode};
use crate::room::*;
use crate::sim::{Cue, Input, InputQueue, Monkey, Name, Pilot, Setup, State};
use crate::toys::TOYS;

type Hand = Box<dyn FnMut(&State) -> Input>;

/// How a peer's seats are played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Cheap, and hard to predict.
    Monkey,
    Bot,
    /// Only what a test puts in `Peer::script`.
    Scripted,
    /// From `Peer::keys`, with a picture after each tick.
    Keys,
}

pub struct Peer {
    pub room: Room,
    /// A peer that is not running neither reads nor ticks: it has crashed or is frozen.
    pub running: bool,
    pub clock_percent: u32,
    pub script: BTreeMap<u32, Input>,
    pub keys: InputQueue,
    setup: Option<Setup>,
    hands: BTreeMap<u8, Hand>,
    /// The latest match's replay, whether played or watched.
    pub recorded: Vec<u8>,
    pub conclusions: Vec<Conclusion>,
    /// Of the desyncs that play went on past.
    pub reports: Vec<crate::netplay::DesyncReport>,
    pub notices: Vec<Notice>,
    pub chat: Vec<ChatLine>,
    pub cues: Vec<Cue>,
    pub memory: Vec<u8>,
    pub presence: Presence,
    pub closed: Option<Closed>,
}

/// A message as it left a peer.
#[derive(Clone)]
pub struct Tapped {
    pub from: usize,
    pub to: usize,
    pub channel: Channel,
    pub bytes: Vec<u8>,
}

pub struct World {
    pub now: Duration,
    /// Between two pictures.
    pub step: Duration,
    pub peers: Vec<Peer>,
    pub wires: Wires,
    pub style: Style,
    pub tap: Option<Vec<Tapped>>,
    /// The peers that come by the watch link.
    pub gallery: Vec<usize>,
    catalogue: &'static Catalogue,
    seed: u64,
}

pub fn id(peer: usize) -> PeerId {
    PeerId(peer as u128)
}

pub fn binding(one: usize, other: usize) -> crate::netplay::Binding {
    crate::netplay::Binding(std::array::from_fn(|at| {
        [one.min(other), one.max(other)][at % 2] as u8
    }))
}

pub fn startup(peer: usize) -> Startup {
    Startup { secret: [peer as u8; 32], entropy: peer as u128, ..Startup::default() }
}

pub fn configure(settings: RoomSettings) -> Edit {
    Edit::Configure(Box::new(settings))
}

impl Catalogue {
    /// With the options of a bot.
    pub fn person(&self, peer: usize) -> Person {
        Person::alone(Name::new(&format!("p{peer}")), SeatOptions::of_bots(self.games))
    }

    pub fn settings(&self, game: &str, frame_limit: Option<u32>) -> RoomSettings {
        let choices = Choices { frame_limit, ..Choices::default() };
        RoomSettings::new(self.find(game).unwrap().options(&choices, 2).unwrap())
    }

    /// Checks a whole replay, and gives it with its last state.
    pub fn verified(&self, bytes: &[u8]) -> (Replay, State) {
        let replay = self.read_replay(bytes).unwrap();
        let mut checker = Checker::new(&replay);
        assert_eq!(checker.run(&replay, u32::MAX), Ok(true));
        (replay, checker.state().clone())
    }
}

impl World {
    /// A room of toy games in which `players` peers have seats and are ready to start.
    pub fn new(seed: u64, weather: Weather, settings: RoomSettings, players: usize) -> Self {
        Self::of(&TOYS, seed, weather, settings, players)
    }

    pub fn of(
        catalogue: &'static Catalogue,
        seed: u64,
        weather: Weather,
        settings: RoomSettings,
        players: usize,
    ) -> Self {
        let wires = Wires::new(seed, weather);
        let mut world = Self {
            now: Duration::ZERO,
            step: Duration::from_millis(8),
            peers: Vec::new(),
            wires,
            style: Style::Monkey,
            tap: None,
            gallery: Vec::new(),
            catalogue,
            seed,
        };
        world.add(Room::host(catalogue, startup(0), catalogue.person(0), settings));
        for seated in 2..=players {
            world.join(Wish::Play { ready: true });
            world.run_until(|world| world.roster(0).table().seats().len() == seated);
        }
        world
    }

    /// The same, with bots in mid-match.
    pub fn playing(seed: u64, weather: Weather, settings: RoomSettings, players: usize) -> Self {
        Self::new(seed, weather, settings, players).with_bots_playing()
    }

    pub fn with_bots_playing(mut self) -> Self {
        self.style = Style::Bot;
        self.start();
        self
    }

    fn add(&mut self, room: Room) {
        let (script, setup, hands, recorded, conclusions, notices, chat, cues) = Default::default();
        self.peers.push(Peer {
            room,
            running: true,
            clock_percent: 100,
            script,
            keys: InputQueue::default(),
            setup,
            hands,
            recorded,
            conclusions,
            reports: Vec::new(),
            notices,
            chat,
            cues,
            memory: Vec::new(),
            presence: Presence::default(),
            closed: None,
        });
    }

    pub fn join(&mut self, wish: Wish) -> usize {
        self.join_with(startup(self.peers.len()), wish)
    }

    pub fn join_with(&mut self, startup: Startup, wish: Wish) -> usize {
        let peer = self.peers.len();
        self.add(Room::guest(self.catalogue, startup, self.catalogue.person(peer), wish));
        self.wires.call(self.now, peer, 0);
        peer
    }

    pub fn join_from(&mut self, build: &'static Catalogue, wish: Wish) -> usize {
        let peer = self.peers.len();
        self.add(Room::guest(build, startup(peer), build.person(peer), wish));
        self.wires.call(self.now, peer, 0);
        peer
    }

    fn clock(&self, peer: usize) -> Duration {
        self.now * self.peers[peer].clock_percent / 100
    }

    pub fn member(&self, peer: usize) -> MemberId {
        self.peers[peer].room.me()
    }

    pub fn roster(&self, peer: usize) -> &Roster {
        self.peers[peer].room.roster().unwrap()
    }

    pub fn contest(&self, peer: usize) -> &Contest {
        self.peers[peer].room.contest().unwrap()
    }

    pub fn try_command(&mut self, peer: usize, command: impl Into<Command>) -> Result<(), Refusal> {
        let now = self.clock(peer);
        let done = self.peers[peer].room.command(now, command);
        self.drain(peer);
        done
    }

    #[track_caller]
    pub fn command(&mut self, peer: usize, command: impl Into<Command>) {
        self.try_command(peer, command).unwrap();
    }

    pub fn try_start(&mut self) -> Result<(), Refusal> {
        let now = self.clock(0);
        self.seed += 1;
        let started = self.peers[0].room.start(now, self.seed, 0);
        self.drain(0);
        started
    }

    /// Starts a match as soon as that is allowed, and waits until all its players know.
    pub fn start(&mut self) {
        self.run_until(|world| world.peers[0].room.check_start().is_ok());
        self.try_start().unwrap();
        self.run_until(|world| {
            world.roster(0).players().all(|member| {
                world.peers.iter().any(|it| it.room.me() == member.id && it.room.is_playing())
            })
        });
    }

    pub fn rematch(&mut self) {
        for peer in 1..self.peers.len() {
            self.try_command(peer, Command::Ready(true)).ok();
        }
        self.start();
    }

    /// Sends something that the peer's own room never would.
    #[cfg(test)]
    pub(in crate::room) fn forge(&mut self, from: usize, to: usize, message: &Message) {
        self.wires.send(self.now, from, to, Parcel::Message(Channel::Reliable, encode(message)));
    }

    pub fn run(&mut self, time: Duration) {
        let end = self.now + time;
        while self.now < end {
            self.step();
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let limit = self.now + seconds(900);
        while !done(self) {
            assert!(self.now < limit, "this never happened");
            self.step();
        }
    }

    pub fn run_to_frame(&mut self, frame: u32) {
        self.run_until(|world| world.contest(0).confirmed_frames() >= frame);
    }

    /// Runs until no running peer is in a match.
    pub fn finish(&mut self) {
        self.run_until(|world| {
            world.peers.iter().all(|peer| !peer.running || !peer.room.is_playing())
        });
    }

    /// The conclusion that `peers` share, whose replays must all verify.
    #[track_caller]
    pub fn agreed(&self, peers: impl IntoIterator<Item = usize>) -> &Conclusion {
        let peers: Vec<_> = peers.into_iter().map(|peer| &self.peers[peer]).collect();
        let first = peers[0].conclusions.last().unwrap();
        for peer in peers {
            assert_eq!(peer.conclusions.last().unwrap().result, first.result);
            assert_eq!(self.catalogue.verified(&peer.recorded).1.checksum(), first.result.hash);
        }
        first
    }

    pub fn step(&mut self) {
        self.now += self.step;
        for index in 0..self.peers.len() {
            if !self.peers[index].running {
                continue;
            }
            let now = self.clock(index);
            for (from, parcel) in self.wires.arrivals(self.now, index) {
                let room = &mut self.peers[index].room;
                match parcel {
                    Parcel::Linked if self.gallery.contains(&from) => {
                        room.linked(now, id(from), binding(from, index), Entrance::Gallery)
                    }
                    Parcel::Linked => {
                        room.linked(now, id(from), binding(from, index), Entrance::Main)
                    }
                    Parcel::Unlinked => room.unlinked(now, id(from)),
                    Parcel::Message(channel, bytes) => room.receive(now, id(from), channel, &bytes),
                }
            }
            self.drain(index);
            self.peers[index].tick(now, self.style);
            self.drain(index);
        }
    }

    pub fn drain(&mut self, from: usize) {
        while let Some(output) = self.peers[from].room.poll() {
            match output {
                Output::Send { to, channel, bytes } => {
                    let to = to.0 as usize;
                    assert!(bytes.len() <= channel.max_bytes());
                    self.tap.iter_mut().for_each(|tap| {
                        tap.push(Tapped { from, to, channel, bytes: bytes.clone() })
                    });
                    self.wires.send(self.now, from, to, Parcel::Message(channel, bytes));
                }
                Output::Link(to) => self.wires.call(self.now, from, to.0 as usize),
                Output::Unlink(to) => self.wires.hang_up(self.now, from, to.0 as usize),
                Output::Save(memory) => self.peers[from].memory = memory,
                Output::Presence(presence) => self.peers[from].presence = presence,
                Output::Event(event) => self.peers[from].note(event),
            }
        }
    }
}

impl Peer {
    fn tick(&mut self, now: Duration, style: Style) {
        let catalogue = self.room.local.catalogue;
        self.room.tick(now, &mut |seat, state| {
            match style {
                Style::Scripted => return self.script.remove(&state.frame()).unwrap_or_default(),
                Style::Keys => return self.keys.take(),
                Style::Monkey | Style::Bot => {}
            }
            self.hands
                .entry(seat)
                .or_insert_with(|| hand(catalogue, self.setup.as_ref().unwrap(), seat, style))(
                state,
            )
        });
        if let Some(contest) = self.room.contest_mut().filter(|_| style == Style::Keys) {
            contest.look_ahead(&mut |_, _| self.keys.peek());
        }
        self.cues.extend(self.room.contest_mut().map(Contest::take_cues).unwrap_or_default());
    }

    fn note(&mut self, event: RoomEvent) {
        match event {
            RoomEvent::Notice(notice) => self.notices.push(notice),
            RoomEvent::Chat(line) => self.chat.push(line),
            RoomEvent::Started(header) => {
                self.setup = Some(header.setup);
                (self.hands, self.recorded, self.cues) = Default::default();
            }
            RoomEvent::Recorded(bytes) | RoomEvent::Feed { part: FeedPart::More, bytes } => {
                self.recorded.extend(bytes)
            }
            RoomEvent::Feed { bytes, .. } | RoomEvent::Rewritten(bytes) => self.recorded = bytes,
            RoomEvent::Outvoted(report) => self.reports.push(*report),
            RoomEvent::Concluded(conclusion) => self.conclusions.push(*conclusion),
            RoomEvent::Closed(why) => self.closed = Some(why),
        }
    }
}

fn hand(catalogue: &Catalogue, setup: &Setup, seat: u8, style: Style) -> Hand {
    let game = catalogue.find(&setup.options.game).unwrap();
    if style == Style::Bot {
        let mut bot: Box<dyn Pilot> = (game.bot)(setup, seat, 3);
        Box::new(move |state| bot.input(state))
    } else {
        let mut monkey = Monkey::new(setup.seed, seat, game.buttons.len(), game.axes);
        Box::new(move |_| monkey.input())
    }
}

/// A stat added up over all seats.
pub fn total(state: &State, name: &str) -> u64 {
    let stats = (0..state.scores().len() as u8).flat_map(|seat| state.stats(seat));
    let counts = stats.filter_map(|stat| match stat.value {
        crate::sim::StatValue::Count(count) if stat.name == name => Some(count),
        _ => None,
    });
    counts.sum()
}

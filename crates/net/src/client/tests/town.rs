//! People, each with a machine and a data folder, who meet in one room. A restart keeps only the folder.

use std::time::Duration;

use tandem_core::netplay::Privacy;
use tandem_core::room::testing::seconds;
use tandem_core::room::{
    Approach, Command, Contest, Notice, Refusal, Room, RoomSettings, Roster, SeriesResult, Wish,
};
use tandem_core::sim::{Axes, Rng};
use tempfile::TempDir;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::client::tests::GAMES;
use crate::client::tests::{person, verified};
use crate::client::{Client, ClientEvent, Config, Plan, Summary, Unattended, Warning};
use crate::server::simulated::SimulatedWeb;
use crate::store::profile::{Profile, Profiles};
use crate::store::{DataDir, replays};
use crate::transport::testing::{Internet, Node, Way, Weather};
use crate::transport::{Progress, Role};

const STEP: Duration = Duration::from_millis(16);
const CODE: &str = "7KQ2M-X9TB4";
/// The code of the watch link.
pub(super) const GALLERY: &str = "WATCH-00000";
pub(super) const PLAY: Wish = Wish::Play { ready: true };

pub(super) struct Resident {
    pub(super) machine: Node,
    pub(super) wish: Wish,
    code: &'static str,
    approach: Approach,
    pub(super) privacy: Privacy,
    pub(super) client: Option<Client>,
    /// Without one, the test says when to be ready and when to start.
    unattended: Option<Unattended>,
    pub(super) is_frozen: bool,
    /// It runs for only a fifth of a second in every so many.
    pub(super) stutters_every: Option<Duration>,
    launched_at: Duration,
    exits_at: Option<Duration>,
    pub(super) summaries: Vec<Summary>,
    /// Of the desyncs that play went on past.
    pub(super) reports: Vec<tandem_core::netplay::DesyncReport>,
    pub(super) notices: Vec<Notice>,
    pub(super) progress: Vec<Progress>,
    pub(super) chat: Vec<String>,
    pub(super) starts: usize,
    pub(super) series: Vec<SeriesResult>,
    pub(super) standings: Vec<crate::store::standings::Standings>,
    pub(super) stops: Vec<crate::client::Stop>,
    /// Last, so that the client has gone before its folder does.
    folder: TempDir,
}

pub(super) struct Town {
    pub(super) residents: Vec<Resident>,
    pub(super) internet: Internet,
    pub(super) web: SimulatedWeb,
    pub(super) way: Way,
    /// The level of the bots that play for people. Without one, keys are pressed at random.
    pub(super) autopilot: Option<u8>,
    pub(super) is_unattended: bool,
    /// Dealt in turn to those who come from now on.
    pub(super) privacies: Vec<Privacy>,
    rng: Rng,
    /// Printed if the test fails.
    diary: Vec<String>,
}

impl Drop for Town {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("{}", self.diary.join("\n"));
        }
    }
}

/// Signatures are synced to the disk, which would take most of a simulation's time.
fn folder() -> TempDir {
    TempDir::new_in("/dev/shm").or_else(|_| TempDir::new()).unwrap()
}

impl Town {
    pub(super) fn new(seed: u64, way: Way, weather: Weather) -> Self {
        if let Ok(Ok(filter)) = std::env::var("TANDEM_LOG").map(|it| it.parse::<Targets>()) {
            let log =
                tracing_subscriber::fmt::layer().without_time().with_target(false).with_ansi(false);
            tracing_subscriber::registry()
                .with(log.with_test_writer())
                .with(filter)
                .try_init()
                .ok();
        }
        let (internet, rng) = (Internet::new(seed, weather), Rng::new(seed, 2));
        let (residents, diary) = Default::default();
        Self {
            residents,
            internet,
            web: SimulatedWeb::new(),
            way,
            autopilot: Some(2),
            is_unattended: false,
            privacies: vec![Privacy::default()],
            rng,
            diary,
        }
    }

    /// `players` bots in mid-match, at 100 ms of round trip.
    pub(super) fn playing(way: Way, settings: RoomSettings, players: usize) -> Self {
        let mut town = Self::new(1, way, Weather::clear(100));
        town.gather(settings, players);
        town.start(0);
        town.run_to_frame(0, 400);
        town
    }

    /// Resident 0 opens the room, and the others sit down in order.
    pub(super) fn gather(&mut self, settings: RoomSettings, players: usize) {
        self.gather_for(Plan::new(settings), players);
    }

    pub(super) fn gather_for(&mut self, mut plan: Plan, players: usize) {
        plan.settings.max_players = players as u8;
        let host = self.move_in(PLAY);
        let network = self.internet.network(
            self.residents[host].machine,
            Role::Host { chosen_code: false },
            self.way,
        );
        let client = Client::host(self.config(host), plan, network);
        self.launch(host, client);
        self.run_until(|town| town.client(0).exposure().is_some());
        for seated in 2..=players {
            self.arrive(PLAY);
            // The rest of a crowd comes all at once.
            if seated <= 8 || seated == players {
                self.run_until(|town| town.roster(0).players().count() == seated);
            }
        }
    }

    /// More people come to play, until the room has so many.
    pub(super) fn fill_to(&mut self, people: usize) {
        for there in self.residents.len() + 1..=people {
            self.arrive(PLAY);
            self.run_until(|town| town.roster(0).members().len() == there);
        }
    }

    pub(super) fn move_in(&mut self, wish: Wish) -> usize {
        let (folder, machine) = (folder(), self.internet.machine());
        let key: String = (0..8).map(|_| format!("{:08x}", self.rng.next_u32())).collect();
        std::fs::create_dir(folder.path().join("identity")).unwrap();
        std::fs::write(folder.path().join("identity/key"), key).unwrap();
        let (client, unattended, launched_at, summaries, notices, series, stops) =
            Default::default();
        self.residents.push(Resident {
            machine,
            wish,
            code: CODE,
            approach: Approach::Invitation,
            privacy: self.privacies[self.residents.len() % self.privacies.len()],
            client,
            unattended,
            is_frozen: false,
            stutters_every: None,
            launched_at,
            exits_at: None,
            summaries,
            reports: Vec::new(),
            notices,
            series,
            progress: Vec::new(),
            chat: Vec::new(),
            starts: 0,
            standings: Vec::new(),
            stops,
            folder,
        });
        self.residents.len() - 1
    }

    pub(super) fn config(&mut self, who: usize) -> Config {
        Config {
            autopilot: self.autopilot,
            privacy: self.residents[who].privacy,
            approach: self.residents[who].approach,
            web: std::sync::Arc::new(self.web.clone()),
            entropy: Some(self.rng.next_u32().into()),
            ..Config::new(&GAMES, self.data_dir(who), person(who))
        }
    }

    fn launch(&mut self, who: usize, client: Client) {
        let resident = &mut self.residents[who];
        (resident.client, resident.launched_at, resident.is_frozen) =
            (Some(client), self.internet.elapsed(), false);
        resident.exits_at = None;
        resident.unattended = self.is_unattended.then(Unattended::default);
    }

    pub(super) fn arrive(&mut self, wish: Wish) -> usize {
        self.arrive_by(CODE, wish)
    }

    pub(super) fn arrive_by(&mut self, code: &'static str, wish: Wish) -> usize {
        let who = self.move_in(wish);
        self.residents[who].code = code;
        self.join(who);
        who
    }

    /// The link says what it is, which its bare code does not.
    pub(super) fn arrive_by_watch_link(&mut self) {
        let who = self.move_in(Wish::Watch);
        (self.residents[who].code, self.residents[who].approach) = (GALLERY, Approach::WatchLink);
        self.join(who);
    }

    pub(super) fn is_in_gallery(&self, who: usize) -> bool {
        self.residents[who].code == GALLERY
    }

    /// A viewer of the broadcast of `host`'s room.
    pub(super) fn tune_in(&mut self, host: usize) -> usize {
        let who = self.move_in(Wish::Watch);
        let station = self.client(host).station().unwrap().to_string();
        let client =
            Client::join_over(self.config(who), Wish::Watch, &station, |_| unreachable!()).unwrap();
        self.launch(who, client);
        who
    }

    pub(super) fn join(&mut self, who: usize) {
        let config = self.config(who);
        self.join_as(who, config);
    }

    pub(super) fn join_as(&mut self, who: usize, config: Config) {
        self.note(format_args!("p{who} joins"));
        let Resident { machine, wish, code, .. } = self.residents[who];
        let network = self.internet.network_for(code, machine, Role::Guest, self.way);
        let client = Client::join_over(config, wish, code, |_| Ok(network));
        self.launch(who, client.unwrap());
    }

    /// As `kill -9` does.
    pub(super) fn crash(&mut self, who: usize) {
        self.note(format_args!("p{who} crashes"));
        self.internet.crash(self.residents[who].machine);
        if let Some(mut client) = self.residents[who].client.take() {
            client.vanish();
        }
    }

    pub(super) fn leave(&mut self, who: usize) {
        self.note(format_args!("p{who} leaves"));
        self.residents[who].client.iter_mut().for_each(|client| _ = client.command(Command::Leave));
        self.thaw(who);
    }

    pub(super) fn thaw(&mut self, who: usize) {
        (self.residents[who].is_frozen, self.residents[who].stutters_every) = (false, None);
    }

    pub(super) fn set_online(&mut self, who: usize, is_online: bool) {
        self.note(format_args!("p{who} online: {is_online}"));
        self.internet.set_online(self.residents[who].machine, is_online);
    }

    pub(super) fn note(&mut self, line: impl std::fmt::Display) {
        self.diary.push(format!("{:7.2} {line}", self.now().as_secs_f32()));
    }

    pub(super) fn now(&self) -> Duration {
        self.internet.elapsed()
    }

    #[track_caller]
    pub(super) fn client(&self, who: usize) -> &Client {
        self.residents[who].client.as_ref().unwrap()
    }

    #[track_caller]
    pub(super) fn command(&mut self, who: usize, command: impl Into<Command>) {
        self.try_command(who, command).unwrap();
    }

    pub(super) fn try_command(
        &mut self,
        who: usize,
        command: impl Into<Command>,
    ) -> Result<(), Refusal> {
        self.residents[who].client.as_mut().unwrap().command(command)
    }

    #[track_caller]
    pub(super) fn room(&self, who: usize) -> &Room {
        &self.client(who).source.visit().unwrap().room
    }

    /// Those who are in the room, or on their way there.
    pub(super) fn running(&self) -> impl Iterator<Item = (usize, &Client)> {
        let clients = self
            .residents
            .iter()
            .enumerate()
            .filter_map(|(who, it)| Some((who, it.client.as_ref()?)));
        clients.filter(|(_, client)| client.stopped().is_none())
    }

    /// How many matches have been seen to begin.
    pub(super) fn starts_seen(&self) -> usize {
        self.residents.iter().map(|it| it.starts).sum()
    }

    #[track_caller]
    pub(super) fn roster(&self, who: usize) -> &Roster {
        self.room(who).roster().unwrap()
    }

    pub(super) fn live_contest(&self, who: usize) -> Option<&Contest> {
        self.residents[who].client.as_ref()?.contest().filter(|contest| contest.is_live())
    }

    /// With the history under the other name that the simulator's people take.
    pub(super) fn profile(&self, who: usize) -> Profile {
        let mut profile = self.profile_of(who, person(who).name.as_str());
        profile.history.extend(self.profile_of(who, &format!("p{who} again")).history);
        profile
    }

    pub(super) fn profile_of(&self, who: usize, name: &str) -> Profile {
        Profiles::at(&self.data_dir(who)).load(&tandem_core::sim::Name::new(name))
    }

    pub(super) fn data_dir(&self, who: usize) -> DataDir {
        DataDir::at(self.residents[who].folder.path())
    }

    pub(super) fn replay_files(&self, who: usize) -> Vec<std::path::PathBuf> {
        replays::list(&self.data_dir(who).replays())
    }

    /// Everybody gets ready, and `owner` starts as soon as it may.
    pub(super) fn start(&mut self, owner: usize) {
        for client in self.residents.iter_mut().filter_map(|resident| resident.client.as_mut()) {
            client.command(Command::Ready(true)).ok();
        }
        self.run_until(|town| town.room(owner).check_start().is_ok());
        self.residents[owner].client.as_mut().unwrap().start().unwrap();
    }

    pub(super) fn run(&mut self, time: Duration) {
        let end = self.now() + time;
        while self.now() < end {
            self.step();
        }
    }

    /// Says how long it took.
    #[track_caller]
    pub(super) fn run_until(&mut self, done: impl Fn(&Self) -> bool) -> Duration {
        let began = self.now();
        while !done(self) {
            assert!(self.now() < began + seconds(400), "this never happened");
            self.step();
        }
        self.now() - began
    }

    #[track_caller]
    pub(super) fn run_to_frame(&mut self, who: usize, frame: u32) {
        self.run_until(|town| {
            town.live_contest(who).is_some_and(|it| it.confirmed_frames() >= frame)
        });
    }

    /// Runs until each of `who` has ended one more match.
    #[track_caller]
    pub(super) fn finish(&mut self, who: impl IntoIterator<Item = usize>) -> Duration {
        let counts: Vec<_> =
            who.into_iter().map(|who| (who, self.residents[who].summaries.len())).collect();
        self.run_until(|town| {
            counts.iter().all(|&(who, count)| town.residents[who].summaries.len() > count)
        })
    }

    /// The last summary of `who`, who must all have one result, and whole replays that verify to it.
    #[track_caller]
    pub(super) fn agreed(&self, who: impl IntoIterator<Item = usize>) -> &Summary {
        let summaries: Vec<_> =
            who.into_iter().map(|who| self.residents[who].summaries.last().unwrap()).collect();
        for summary in &summaries {
            assert_eq!(summary.result, summaries[0].result);
            verified(summary);
        }
        summaries[0]
    }

    pub(super) fn step(&mut self) {
        self.internet.advance(STEP);
        let now = self.now();
        self.web.set_time(now);
        for (who, resident) in self.residents.iter_mut().enumerate() {
            if let Some(every) = resident.stutters_every {
                resident.is_frozen = now.as_millis() % every.as_millis() >= 200;
            }
            let Some(client) = resident.client.as_mut().filter(|_| !resident.is_frozen) else {
                continue;
            };
            let _span = tracing::debug_span!("at", ms = now.as_millis(), who).entered();
            // So that the seed tells matches apart.
            client.set_seed(Some(self.rng.next_u32().into()));
            if self.autopilot.is_none() && self.rng.below(3) == 0 {
                let game =
                    client.contest().map(|it| GAMES.find(&it.header().setup.options.game).unwrap());
                let button = self.rng.below(game.map_or(1, |game| game.buttons.len() as u32));
                client.set_button(0, button as u8, self.rng.below(2) == 0);
                for &axes in game.into_iter().flat_map(|game| game.axes) {
                    let reach = if axes == Axes::Pointer { 700.0 } else { 1.0 };
                    let value = [(); 2].map(|()| self.rng.between(-9, 9) as f32 / 9.0 * reach);
                    client.set_axes(0, axes, value);
                }
            }
            client.tick(now - resident.launched_at);
            // Every other one has a window, whose pictures must change nothing.
            if who % 2 == 1 {
                client.look_ahead();
            }
            if resident.unattended.as_mut().is_some_and(|it| !it.step(client).unwrap()) {
                client.command(Command::Leave).ok();
            }
            while let Some(event) = client.poll() {
                let line = match event {
                    ClientEvent::Progress(progress) => {
                        kept(&mut resident.progress, progress).to_string()
                    }
                    ClientEvent::Started(header) => {
                        resident.starts += 1;
                        format!("started {}", header.setup.seed)
                    }
                    ClientEvent::Outvoted(report, _) => {
                        kept(&mut resident.reports, *report).to_string()
                    }
                    ClientEvent::CaughtUp => "caught up".to_owned(),
                    ClientEvent::Notice(notice) => kept(&mut resident.notices, notice).to_string(),
                    ClientEvent::Finished(summary) => {
                        format!("{:?}", kept(&mut resident.summaries, *summary).result)
                    }
                    ClientEvent::Series(series) => {
                        format!("{:?}", kept(&mut resident.series, series))
                    }
                    ClientEvent::Queue(queue) => format!("{queue:?}"),
                    ClientEvent::Standings(standings) => {
                        format!("{:?}", kept(&mut resident.standings, standings).bouts.last())
                    }
                    ClientEvent::Stopped(stop) => kept(&mut resident.stops, stop).to_string(),
                    // Two parts of a split room contend for its entry and its broadcast.
                    ClientEvent::Warning(
                        it @ (Warning::NotListed(_) | Warning::NotBroadcast(_)),
                    ) => it.to_string(),
                    ClientEvent::Warning(warning) => panic!("{warning}"),
                    ClientEvent::Chat(line) => {
                        kept(&mut resident.chat, format!("{}: {}", line.name, line.text)).clone()
                    }
                    ClientEvent::Opened(..) | ClientEvent::Exposure(_) => continue,
                };
                self.diary.push(format!("{:7.2}     p{who}: {line}", now.as_secs_f32()));
            }
            // A real process stays a moment for its last words to arrive.
            if client.stopped().is_some() {
                resident.exits_at.get_or_insert(now + seconds(1));
            }
            if resident.exits_at.take_if(|at| now >= *at).is_some() {
                resident.client = None;
            }
        }
    }
}

fn kept<T>(list: &mut Vec<T>, item: T) -> &T {
    list.push(item);
    list.last().unwrap()
}

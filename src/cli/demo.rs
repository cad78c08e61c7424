//! `demo`: a whole online match in one process. The peers share nothing but the loopback network.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use indicatif::ProgressBar;

use super::files::Files;
use super::flags::{MeetingFlags, PeerFlags, SetupFlags, WaitFlag};
use super::signals::Signals;
use super::{Context, Failure, headless, replay};
use crate::catalogue::SeatOptions;
use crate::client::impair::Impaired;
use crate::client::meet::{self, Meeting};
use crate::client::{Client, ClientEvent, Config, Summary, Unattended, random_seed};
use crate::room::{Person, Roster, Wish};
use crate::sim::{FRAMES_PER_SECOND, Name, Rng, Seat};
use crate::store::settings::Settings;
use crate::transport::Network;

/// Spectators arrive this far into the match, unless it is too short to be late for.
const SPECTATOR_FRAME: u32 = 4 * FRAMES_PER_SECOND;
const CONNECT_LIMIT: Duration = Duration::from_secs(60);
/// How long the others may take to finish after the host.
const FINISH_LIMIT: Duration = Duration::from_secs(40);
const MAX_LOSS_PERCENT: f64 = 90.0;

#[derive(Args)]
pub(super) struct DemoArgs {
    /// Peers with a seat, the host included
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = super::flags::parse_players)]
    players: u8,
    /// Peers that watch. They arrive a few seconds into the match
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(..=Roster::MAX_SPECTATORS as i64))]
    spectators: u8,
    /// Add this round trip, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u64).range(..=5000))]
    rtt: u64,
    /// Lose this share of the game packets, each way
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = parse_loss)]
    loss: f64,
    #[command(flatten)]
    wait: WaitFlag,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    peer: PeerFlags,
    #[command(flatten)]
    meeting: MeetingFlags,
}

impl DemoArgs {
    pub(super) fn list_files(&self, files: &mut Files, context: &Context) {
        self.setup.list_files(files, context);
        self.peer.list_files(files);
    }
}

fn parse_loss(text: &str) -> Result<f64, String> {
    let percent = text.trim().trim_end_matches('%').parse().ok();
    percent
        .filter(|percent| (0.0..=MAX_LOSS_PERCENT).contains(percent))
        .ok_or(format!("give a number from 0 to {MAX_LOSS_PERCENT}"))
}

struct Peer {
    client: Client,
    unattended: Unattended,
    goes_on: bool,
    /// Not printed yet: a match's results wait until all are in.
    results: VecDeque<Summary>,
}

impl Peer {
    fn new(client: Client) -> Self {
        Self { client, unattended: Unattended::default(), goes_on: true, results: VecDeque::new() }
    }
}

struct Demo<'a> {
    args: &'a DemoArgs,
    config: Config,
    meeting: Meeting,
    /// The host first.
    peers: Vec<Peer>,
    players: u8,
    spectators: u8,
}

pub(super) fn run(args: &DemoArgs, context: &Context) -> Result<(), Failure> {
    let mut plan = args.setup.plan(args.players, args.peer.bot_level, context)?;
    plan.settings.wait_seconds = args.wait.seconds;
    // The demo is the same for everyone, so the user's settings play no part.
    let settings = Settings::new(context.catalogue);
    let mut config = args.peer.config(&settings, context)?;
    config.person.seat_options = SeatOptions::of_bots(context.catalogue.games);
    args.setup.rules.set.set_seat(context.catalogue.games, &mut config.person.seat_options)?;
    if config.inject_desync.is_some() && args.players < 2 {
        return Err(Failure::usage(
            "--inject-desync acts on the second peer; use --players 2 or more",
        ));
    }
    (config.autopilot, config.keeps_records) = (Some(args.peer.bot_level), false);
    let meeting = Meeting { unlisted: true, ..args.meeting.meeting(&settings) };
    let mut demo = Demo { args, config, meeting, peers: Vec::new(), players: 1, spectators: 0 };

    let listen = (demo.meeting.server.is_none() && demo.meeting.nostr.is_empty())
        .then(|| "127.0.0.1:0".to_owned());
    let network = demo.impair(meet::host(&Meeting { listen, ..demo.meeting.clone() }, "demo")?);
    let mut host = Config {
        seed: args.setup.rules.seed,
        record: demo.config.record.clone(),
        ..demo.player(0)
    };
    host.person.name = args.peer.name.clone().unwrap_or(host.person.name);
    demo.peers.push(Peer::new(Client::host(host, plan, network)));

    demo.play(context)
}

impl Drop for Demo<'_> {
    /// Each peer waits for the others to acknowledge its goodbye, so they all go at once.
    fn drop(&mut self) {
        std::thread::scope(|scope| {
            self.peers.drain(..).for_each(|peer| drop(scope.spawn(move || drop(peer))))
        });
    }
}

impl Demo<'_> {
    fn player(&self, seat: u8) -> Config {
        let inject_desync = self.config.inject_desync.filter(|_| seat == 1);
        Config {
            person: Person { name: Seat::bot_name(seat.into()), ..self.config.person.clone() },
            record: None,
            inject_desync,
            outside_bot: self.config.outside_bot.clone().filter(|_| seat == 0),
            ..self.config.clone()
        }
    }

    fn impair(&self, network: Box<dyn Network>) -> Box<dyn Network> {
        let rng = Rng::new(
            self.args.setup.rules.seed.unwrap_or_else(random_seed),
            self.peers.len() as u64,
        );
        Box::new(Impaired::new(network, Duration::from_millis(self.args.rtt), self.args.loss, rng))
    }

    fn play(&mut self, context: &Context) -> Result<(), Failure> {
        let printer = context.printer;
        let (epoch, progress) = (Instant::now(), ProgressBar::new_spinner());
        let mut deadline = CONNECT_LIMIT;
        let mut shown_second = 0;
        let (mut series, mut has_differed) = (None, false);
        let signals = Signals::catch()?;
        while self.peers.iter().any(|peer| peer.goes_on) {
            if signals.ask_to_stop() {
                return Err(Failure::new("the demo was stopped before its end"));
            }
            std::thread::sleep(headless::POLL_INTERVAL);
            let now = epoch.elapsed();
            for (index, peer) in self.peers.iter_mut().enumerate() {
                peer.client.tick(now);
                peer.goes_on = peer.unattended.step(&mut peer.client)?;
                while let Some(event) = peer.client.poll() {
                    match event {
                        ClientEvent::Finished(summary) => peer.results.push_back(*summary),
                        ClientEvent::Series(result) => series = Some(result),
                        ClientEvent::Outvoted(..) => {
                            has_differed = true;
                            progress.suspend(|| printer.client_event(&event))
                        }
                        // The other peers would repeat what the host says.
                        event if index == 0 || matches!(event, ClientEvent::Warning(_)) => {
                            progress.suspend(|| printer.client_event(&event))
                        }
                        _ => {}
                    }
                }
                if peer.client.summary().is_none() {
                    headless::verdict(&peer.client)?;
                }
            }
            if self.peers.iter().all(|peer| !peer.results.is_empty()) {
                progress.suspend(|| self.report(context))?;
            }
            self.invite()?;
            if let Some(contest) =
                self.peers[0].client.contest().filter(|contest| contest.is_live())
            {
                deadline = now + FINISH_LIMIT;
                let second = contest.confirmed_frames() / FRAMES_PER_SECOND;
                if std::mem::replace(&mut shown_second, second) != second {
                    let line = format!(
                        "{second} s: scores {:?}, {} rollbacks",
                        contest.state().scores(),
                        contest.stats().rollbacks
                    );
                    // A log has no spinner, but should still show signs of life.
                    if progress.is_hidden() && second.is_multiple_of(10) {
                        printer.note(&line);
                    }
                    progress.set_message(line);
                }
            }
            if now > deadline {
                return Err(Failure::new(
                    "a peer of the demo stopped answering; run it again with TANDEM_LOG=debug",
                ));
            }
        }
        progress.finish_and_clear();
        series.iter().for_each(|series| printer.series(series));
        if has_differed {
            return Err(Failure::desync(
                "a peer's state differed, though play went on; see docs/desyncs.md",
            ));
        }
        self.peers.iter().try_for_each(|peer| headless::verdict(&peer.client))
    }

    /// Brings in the next peers that are due. Players come one at a time, so that their seats are in order.
    fn invite(&mut self) -> Result<(), Failure> {
        let host = &self.peers[0].client;
        let (Some(invite), Some(roster)) = (host.invite().cloned(), host.roster()) else {
            return Ok(());
        };
        let all_admitted = roster.members().len() == self.peers.len();
        let short = self.args.players == 1
            || self.args.setup.frames.is_some_and(|frames| frames < 2 * SPECTATOR_FRAME);
        let short =
            short || self.config.inject_desync.is_some_and(|frame| frame < 2 * SPECTATOR_FRAME);
        let late_enough =
            host.contest().is_some_and(|contest| contest.confirmed_frames() >= SPECTATOR_FRAME);
        if self.spectators < self.args.spectators && (short || late_enough) {
            self.spectators += 1;
            let mut config = self.player(0);
            config.person.name = Name::new(&format!("spectator {}", self.spectators));
            self.join(config, Wish::Watch, &invite.room)?;
        } else if self.players < self.args.players && all_admitted {
            self.join(self.player(self.players), Wish::Play { ready: true }, &invite.room)?;
            self.players += 1;
        }
        Ok(())
    }

    fn join(&mut self, config: Config, wish: Wish, room: &str) -> Result<(), Failure> {
        let connect = |_| Ok(self.impair(meet::join(&self.meeting, room)?));
        let client = Client::join_over(config, wish, room, connect)?;
        self.peers.push(Peer::new(client));
        Ok(())
    }

    fn report(&mut self, context: &Context) -> Result<(), Failure> {
        let printer = context.printer;
        let mut summaries: Vec<_> =
            self.peers.iter_mut().filter_map(|peer| peer.results.pop_front()).collect();
        summaries.sort_by_key(|summary| summary.own_seats.is_empty());
        summaries.iter().for_each(|summary| printer.summary(summary));
        self.peers.iter().try_for_each(|peer| headless::verdict(&peer.client))?;
        if summaries.iter().any(|summary| summary.result != summaries[0].result) {
            return Err(Failure::desync(
                "the peers ended with different results; keep their replays and report it",
            ));
        }
        summaries
            .first()
            .and_then(|host| host.replay.as_deref())
            .map_or(Ok(()), |file| replay::verify(file, context, &ProgressBar::hidden()))
    }
}

//! Groups of flags that several commands share, and what they come to.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, value_parser};

use super::files::Files;
use super::rule_flags::RuleFlags;
use super::{Context, Failure};
use crate::catalogue::{GameEntry, SeatOptions};
use crate::client::meet::{Meeting, Saved};
use crate::client::{BotCommand, Config, OutsideBot, Plan};
use crate::netplay::{MAX_DELAY_FRAMES, Privacy};
use crate::room::{Person, RoomSettings};
use crate::sim::{FRAMES_PER_SECOND, MAX_FRAMES, MAX_SEATS, Name, Options, Seat};
use crate::store::reports;
use crate::store::settings::Settings;

/// How long a bot plays a mode that has no end of its own.
const ENDLESS_FRAMES: u32 = 5 * 60 * FRAMES_PER_SECOND;

#[derive(Args)]
pub(super) struct SetupFlags {
    /// One that `tandem games` lists [default: the first]
    game: Option<String>,
    #[command(flatten)]
    pub(super) rules: RuleFlags,
    /// Extra seats for bots [default: as many as the mode needs]
    #[arg(long, value_name = "N", value_parser = |typed: &str| parse_seats(typed, 0))]
    bots: Option<u8>,
    /// End the match after exactly N frames (60 a second), if nothing has ended it before
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_FRAMES)))]
    pub(super) frames: Option<u32>,
    /// Play a series: the first to win N matches takes it
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    first_to: Option<u8>,
    /// The series goes on until its winner also leads by two
    #[arg(long, requires = "first_to")]
    win_by_two: bool,
}

#[derive(Args)]
pub(super) struct WaitFlag {
    /// How long the seat of somebody who is away is kept
    #[arg(long = "wait", value_name = "SECONDS", default_value_t = RoomSettings::DEFAULT_WAIT_SECONDS)]
    #[arg(value_parser = value_parser!(u16).range(..=i64::from(RoomSettings::MAX_WAIT_SECONDS)))]
    pub(super) seconds: u16,
}

#[derive(Args)]
#[command(next_help_heading = "This player")]
pub(super) struct PeerFlags {
    /// No window: a bot plays this seat, and the command ends with the match or the series
    #[arg(long)]
    pub(super) headless: bool,
    /// This player's name [default: from the settings]
    #[arg(long, value_parser = parse_name)]
    pub(super) name: Option<Name>,
    /// The strength of this machine's bots
    #[arg(long, value_name = "1..6", default_value_t = Seat::DEFAULT_BOT_LEVEL, value_parser = parse_bot_level)]
    pub(super) bot_level: u8,
    /// Seat an outside bot (TBP): in this seat with --headless or join, else as an opponent
    #[arg(long, value_name = "'PROGRAM ARGS'", value_parser = parse_bot_command)]
    bot_command: Option<(BotCommand, Vec<String>)>,
    /// How long that bot thinks about each piece
    #[arg(long, value_name = "MS", default_value_t = 150, requires = "bot_command", value_parser = parse_think_ms)]
    think_ms: u16,
    /// Frames that this peer's input waits online, in the action games [default: from the settings]
    #[arg(long, value_name = "auto|0..6", value_parser = parse_input_delay)]
    input_delay: Option<InputDelay>,
    /// Write the replay here instead of the replay folder
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Spoil this peer's state in that frame, to test desync detection
    #[arg(long, value_name = "FRAME", value_parser = value_parser!(u32).range(1..))]
    inject_desync: Option<u32>,
}

#[derive(Args)]
#[command(next_help_heading = "Meeting")]
pub(super) struct MeetingFlags {
    /// Meet at this server (ws:// or wss://)
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    /// Meet through this Nostr relay instead of the public ones; repeatable
    #[arg(long, value_name = "URL")]
    nostr: Vec<String>,
    /// A STUN or TURN server, or `none`; repeatable
    #[arg(long, value_name = "URL")]
    ice: Vec<String>,
    /// A relay in iroh's protocol, for when no other route works, or `none`; repeatable
    #[arg(long, value_name = "URL")]
    fallback: Vec<String>,
    /// Do not ask the router for a port
    #[arg(long)]
    no_port_mapping: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Meeting")]
pub(super) struct PrivacyFlags {
    /// Show this machine's address to no other player: play goes through TURN or a relay
    #[arg(long, conflicts_with = "direct")]
    hide_address: bool,
    /// Show it to strangers and watchers too, once they are in the room
    #[arg(long)]
    direct: bool,
}

impl PrivacyFlags {
    pub(super) fn privacy(&self, settings: &Settings) -> Privacy {
        match (self.hide_address, self.direct) {
            (true, _) => Privacy::Hide,
            (_, true) => Privacy::Direct,
            _ => settings.privacy,
        }
    }
}

pub(super) fn parse_name(text: &str) -> Result<Name, String> {
    let name = Name::new(text);
    if name.is_blank() || text.trim().chars().count() > Name::MAX_CHARS {
        return Err(format!(
            "a name has 1 to {} characters, and not only invisible ones",
            Name::MAX_CHARS
        ));
    }
    Ok(name)
}

pub(super) fn parse_players(text: &str) -> Result<u8, String> {
    parse_seats(text, 1)
}

fn parse_seats(text: &str, least: u8) -> Result<u8, String> {
    let seats = text.trim().parse().ok().filter(|it| (least..=MAX_SEATS as u8).contains(it));
    seats.ok_or(format!("choose {least} to {MAX_SEATS}; `tandem games` gives each mode's seats"))
}

pub(super) fn parse_bot_level(text: &str) -> Result<u8, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|level| Seat::BOT_LEVELS.contains(level))
        .ok_or("choose 1, 2, 3, 4 or 5, or 6 where the game has it")
}

/// Also gives its words, any of which may name a file that the bot needs.
fn parse_bot_command(text: &str) -> Result<(BotCommand, Vec<String>), &'static str> {
    Ok((BotCommand::parse(text)?, shlex::split(text).unwrap_or_default()))
}

pub(super) fn parse_think_ms(text: &str) -> Result<u16, &'static str> {
    text.trim().parse().ok().filter(|&millis| millis <= 5000).ok_or("choose 0 to 5000 milliseconds")
}

impl SetupFlags {
    fn game(&self, context: &Context) -> Result<&'static GameEntry, Failure> {
        let Context { catalogue, .. } = context;
        Ok(self.game.as_deref().map_or(Ok(catalogue.games[0]), |id| catalogue.find(id))?)
    }

    pub(super) fn list_files(&self, files: &mut Files, context: &Context) {
        let map = self.game(context).ok().and_then(|game| self.rules.map_file(game, context));
        files.reads("the file of --map", map);
    }

    /// A room for `players` peers and the bots.
    pub(super) fn plan(
        &self,
        players: u8,
        bot_level: u8,
        context: &Context,
    ) -> Result<Plan, Failure> {
        self.plan_with(self.bots, players, bot_level, context)
    }

    /// The same for a room that this peer opens, in which an outside bot needs a seat.
    pub(super) fn plan_for(
        &self,
        players: u8,
        peer: &PeerFlags,
        context: &Context,
    ) -> Result<Plan, Failure> {
        let needs_seat = peer.bot_command.is_some() && !peer.headless;
        let bots = if needs_seat { self.bots.max(Some(1)) } else { self.bots };
        let (mut plan, game) =
            (self.plan_with(bots, players, peer.bot_level, context)?, self.game(context)?);
        let options = &mut plan.settings.options;
        if peer.bot_command.is_some() {
            game.interpreter(options, 0)?;
        }
        if peer.headless && game.mode(&options.mode).is_some_and(|mode| mode.is_endless) {
            options.frame_limit.get_or_insert(ENDLESS_FRAMES);
        }
        Ok(plan)
    }

    fn plan_with(
        &self,
        bots: Option<u8>,
        players: u8,
        bot_level: u8,
        context: &Context,
    ) -> Result<Plan, Failure> {
        let (game, players) = (self.game(context)?, usize::from(players));
        if bot_level > game.top_bot_level {
            return Err(Failure::usage(format!(
                "{} has no bots of level {bot_level}; choose 1 to {}",
                game.id, game.top_bot_level
            )));
        }
        let seats = players + usize::from(bots.unwrap_or(0));
        let options = self.rules.options(game, seats, self.frames, context)?;
        let least = game.mode(&options.mode).map_or(0, |mode| *mode.seats.start());
        let bots = bots.map_or(least.saturating_sub(players), usize::from);
        game.check_seats(&options, players + bots)?;
        let mut settings =
            RoomSettings { max_players: players as u8, ..RoomSettings::new(options) };
        self.set_series(&mut settings, players + bots, context)?;
        Ok(Plan { bots: vec![bot_level; bots], ..Plan::new(settings) })
    }

    pub(super) fn set_series(
        &self,
        settings: &mut RoomSettings,
        seats: usize,
        context: &Context,
    ) -> Result<(), Failure> {
        let Options { game, mode, .. } = &settings.options;
        if self.first_to.is_some()
            && !context.catalogue.find(game)?.has_winner(&settings.options, seats)
        {
            let advice = "choose a versus mode, with --bots or --players";
            return Err(Failure::usage(format!(
                "{game} {mode} has no winner to count for --first-to; {advice}"
            )));
        }
        (settings.first_to, settings.win_by_two) = (self.first_to.unwrap_or(0), self.win_by_two);
        Ok(())
    }

    /// That of `peer`, with the seed and the options for its seat.
    pub(super) fn config(
        &self,
        peer: &PeerFlags,
        settings: &Settings,
        context: &Context,
    ) -> Result<Config, Failure> {
        let mut config = Config { seed: self.rules.seed, ..peer.config(settings, context)? };
        self.rules.set.set_seat(&[self.game(context)?], &mut config.person.seat_options)?;
        Ok(config)
    }
}

#[derive(Clone, Copy)]
struct InputDelay(Option<u8>);

fn parse_input_delay(typed: &str) -> Result<InputDelay, String> {
    let frames = typed.trim().parse().ok().filter(|&frames| frames <= MAX_DELAY_FRAMES);
    let is_known = frames.is_some() || crate::catalogue::is_typed("auto", typed);
    is_known
        .then_some(InputDelay(frames))
        .ok_or(format!("choose auto, or 0 to {MAX_DELAY_FRAMES} frames"))
}

impl PeerFlags {
    pub(super) fn list_files(&self, files: &mut Files) {
        let words = self.bot_command.iter().flat_map(|(_, words)| words);
        files.reads("a file of --bot-command", words.filter(|word| Path::new(word).is_file()));
        files.writes("--record", &self.record);
        files.writes(
            "the desync report beside --record",
            self.record.as_deref().map(reports::beside),
        );
    }

    pub(super) fn config(&self, settings: &Settings, context: &Context) -> Result<Config, Failure> {
        let name = self.name.clone().unwrap_or_else(|| settings.name.clone());
        let seat_options = if self.headless {
            SeatOptions::of_bots(context.catalogue.games)
        } else {
            settings.seat_options()
        };
        let outside_bot = self
            .bot_command
            .as_ref()
            .map(|(it, _)| OutsideBot::launch(it, Duration::from_millis(self.think_ms.into())))
            .transpose();
        Ok(Config {
            record: self.record.clone(),
            autopilot: self.headless.then_some(self.bot_level),
            outside_bot: outside_bot.map_err(Failure::new)?,
            inject_desync: self.inject_desync,
            input_delay: self.input_delay.map_or(settings.input_delay, |it| it.0),
            replay_megabytes: settings.replay_megabytes,
            ..Config::new(context.catalogue, context.data_dir()?, Person::alone(name, seat_options))
        })
    }
}

impl MeetingFlags {
    pub(super) fn meeting(&self, settings: &Settings) -> Meeting {
        Meeting {
            server: self.server.clone(),
            nostr: self.nostr.clone(),
            ice: self.ice.clone(),
            port_mapping: settings.port_mapping && !self.no_port_mapping,
            fallback: self.fallback.clone(),
            saved: Saved::from(settings),
            ..Meeting::default()
        }
    }
}

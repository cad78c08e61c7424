//! Groups of flags that several commands share, and what they come to.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::{Context, Failure};
use crate::client::meet::{Meeting, Saved};
use crate::client::{BotCommand, Config, OutsideBot, Plan};
use crate::games::{self, Choices, GameEntry};
use crate::room::{Person, RoomSettings};
use crate::sim::{Handling, MAX_FRAMES, MAX_SEATS, Name, Options, Seat};
use crate::store::settings::Settings;

#[derive(Args)]
#[command(next_help_heading = "Match")]
pub(super) struct RuleFlags {
    /// Such as versus, marathon, sprint or ultra [default: the first that fits the seats]
    #[arg(long)]
    mode: Option<String>,
    /// In Blocks: modern or classic
    #[arg(long)]
    rules: Option<String>,
    /// In Tanks and Treasure: the arena
    #[arg(long)]
    map: Option<String>,
    /// The starting level
    #[arg(long, value_name = "N")]
    level: Option<u8>,
    /// The same seed gives the same pieces and events [default: random]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

#[derive(Args)]
pub(super) struct SetupFlags {
    /// blocks, tanks, treasure or planes
    #[arg(default_value = games::TABLE[0].id)]
    game: String,
    #[command(flatten)]
    pub(super) rules: RuleFlags,
    /// Extra seats for bots [default: as many as the mode needs]
    #[arg(long, value_name = "N")]
    bots: Option<u8>,
    /// End the match after exactly N frames (60 a second), if nothing has ended it before
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_FRAMES)))]
    pub(super) frames: Option<u32>,
    /// Play a series: the first to win N matches takes it
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    first_to: Option<u8>,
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
    #[arg(long, value_name = "1..5", default_value_t = Seat::DEFAULT_BOT_LEVEL, value_parser = parse_bot_level)]
    pub(super) bot_level: u8,
    /// Seat an outside Blocks bot (TBP): in this seat with --headless or join, else as an opponent
    #[arg(long, value_name = "'PROGRAM ARGS'", value_parser = BotCommand::parse)]
    bot_command: Option<BotCommand>,
    /// Write the replay here instead of the replay folder
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Flip one bit of this peer's state in that frame, to test desync detection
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
    /// Do not ask the router for a port
    #[arg(long)]
    no_port_mapping: bool,
}

pub(super) fn parse_name(text: &str) -> Result<Name, String> {
    let name = Name::new(text);
    if name.as_str().is_empty() || text.trim().chars().count() > Name::MAX_CHARS {
        return Err(format!("a name has 1 to {} characters", Name::MAX_CHARS));
    }
    Ok(name)
}

fn parse_bot_level(text: &str) -> Result<u8, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|level| Seat::BOT_LEVELS.contains(level))
        .ok_or("choose 1, 2, 3, 4 or 5")
}

impl RuleFlags {
    pub(super) fn choices(&self, frame_limit: Option<u32>) -> Choices {
        Choices {
            mode: self.mode.clone(),
            rules: self.rules.clone(),
            map: self.map.clone(),
            level: self.level,
            frame_limit,
        }
    }
}

impl SetupFlags {
    /// A room for `players` peers and the bots.
    pub(super) fn plan(&self, players: u8, bot_level: u8) -> Result<Plan, Failure> {
        self.plan_with(self.bots, players, bot_level)
    }

    /// The same for a room that this peer opens, in which an outside bot needs a seat.
    pub(super) fn plan_for(&self, players: u8, peer: &PeerFlags) -> Result<Plan, Failure> {
        if peer.bot_command.is_none() {
            return self.plan(players, peer.bot_level);
        }
        let bots = if peer.headless { self.bots } else { self.bots.max(Some(1)) };
        let plan = self.plan_with(bots, players, peer.bot_level)?;
        games::interpreter(&plan.settings.options, 0)?;
        Ok(plan)
    }

    fn plan_with(&self, bots: Option<u8>, players: u8, bot_level: u8) -> Result<Plan, Failure> {
        let game: &GameEntry = games::find(&self.game)?;
        let players = usize::from(players);
        let options = game
            .options(&self.rules.choices(self.frames), players + usize::from(bots.unwrap_or(0)))?;
        let least = game.mode(&options.mode).map_or(0, |mode| *mode.seats.start());
        let bots = bots.map_or(least.saturating_sub(players), usize::from);
        game.check_seats(&options, players + bots)?;
        let mut settings = RoomSettings {
            max_players: players.min(MAX_SEATS) as u8,
            ..RoomSettings::new(options)
        };
        self.set_series(&mut settings)?;
        Ok(Plan { settings, bots: vec![bot_level; bots] })
    }

    pub(super) fn set_series(&self, settings: &mut RoomSettings) -> Result<(), Failure> {
        let Options { game, mode, .. } = &settings.options;
        if self.first_to.is_some()
            && games::find(game)?.mode(mode).is_some_and(|mode| !mode.has_winner)
        {
            let advice = "choose a versus mode, with --bots or --players";
            return Err(Failure::usage(format!(
                "{game} {mode} has no winner to count for --first-to; {advice}"
            )));
        }
        settings.first_to = self.first_to.unwrap_or(0);
        Ok(())
    }
}

impl PeerFlags {
    pub(super) fn config(&self, settings: &Settings, context: &Context) -> Result<Config, Failure> {
        let name = self.name.clone().unwrap_or_else(|| settings.name.clone());
        let handling = if self.headless { Handling::BOT } else { settings.handling };
        let outside_bot = self.bot_command.as_ref().map(OutsideBot::launch).transpose();
        Ok(Config {
            record: self.record.clone(),
            autopilot: self.headless.then_some(self.bot_level),
            outside_bot: outside_bot.map_err(Failure::new)?,
            inject_desync: self.inject_desync,
            ..Config::new(context.data_dir()?, Person { name, handling })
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
            saved: Saved {
                server: settings.server.clone(),
                relays: settings.relays.clone(),
                ice: settings.ice.clone(),
                web: settings.web.clone(),
            },
            ..Meeting::default()
        }
    }
}

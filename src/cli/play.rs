//! `play`, `host`, `join` and `watch`: each builds a client and hands it to a window or to a bot.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::files::Files;
use super::flags::{MeetingFlags, PeerFlags, PrivacyFlags, SetupFlags, WaitFlag};
use super::night_flags::NightFlags;
use super::rule_flags::SetFlags;
use super::standings::StandingsFile;
use super::{Context, Failure, headless, replay, window};
use crate::client::meet::{self, Meeting};
use crate::client::{Client, Config, Plan};
use crate::replay::Replay;
use crate::room::{RoomSettings, Wish};
use crate::store::settings::SettingsFile;

#[derive(Args)]
pub(super) struct PlayArgs {
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    peer: PeerFlags,
}

#[derive(Args)]
pub(super) struct HostArgs {
    /// Seats for peers, the host included [default: 2; with --from, one for each person in it]
    #[arg(long, value_name = "N", value_parser = super::flags::parse_players)]
    players: Option<u8>,
    /// Play on from a frame of this replay, with its rules and seats
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "mode", "rules", "map", "fumen", "level", "settings", "seed", "bots"])]
    from: Option<PathBuf>,
    /// With --from: the frame to play on from [default: the last]
    #[arg(long, value_name = "N", requires = "from")]
    frame: Option<u32>,
    #[command(flatten)]
    wait: WaitFlag,
    /// Embed the server on this address, for play on this network
    #[arg(long, value_name = "ADDR", conflicts_with_all = ["server", "nostr", "hide_address"])]
    listen: Option<String>,
    /// With --listen: also give out the browser build in this folder, and link to it
    #[cfg(feature = "server")]
    #[arg(long, value_name = "DIR", requires = "listen")]
    web: Option<PathBuf>,
    /// Make invite links that open the browser build at this address [default: from the settings]
    #[arg(long, value_name = "URL")]
    web_url: Option<String>,
    /// Use this room code instead of a new one
    #[arg(long, value_name = "CODE")]
    room: Option<String>,
    /// Refuse spectators
    #[arg(long)]
    no_spectators: bool,
    /// Hold the spectators' feed back by this long
    #[arg(long, value_name = "SECONDS", default_value_t = 0)]
    #[arg(value_parser = value_parser!(u16).range(..=i64::from(RoomSettings::MAX_SPECTATOR_DELAY_SECONDS)))]
    spectator_delay: u16,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    night: NightFlags,
    #[command(flatten)]
    peer: PeerFlags,
    #[command(flatten)]
    meeting: MeetingFlags,
    #[command(flatten)]
    privacy: PrivacyFlags,
}

#[derive(Args)]
pub(super) struct JoinArgs {
    /// A room code, an invite link or host:port
    #[arg(required_unless_present = "quick")]
    room: Option<String>,
    /// Sit in a room that the server lists, or open one and wait [default: any game]
    #[arg(long, value_name = "GAME", conflicts_with = "room")]
    quick: Option<Option<String>>,
    #[command(flatten)]
    pub(super) guest: GuestFlags,
}

#[derive(Args)]
pub(super) struct WatchArgs {
    /// A room code, an invite link, host:port or the address of a broadcast
    room: String,
    /// For streaming: large names and the score, with no controls and no room code
    #[arg(long, conflicts_with = "headless")]
    clean: bool,
    #[command(flatten)]
    pub(super) guest: GuestFlags,
}

#[derive(Args)]
pub(super) struct GuestFlags {
    #[command(flatten)]
    pub(super) peer: PeerFlags,
    #[command(flatten)]
    set: SetFlags,
    #[command(flatten)]
    meeting: MeetingFlags,
    #[command(flatten)]
    privacy: PrivacyFlags,
}

pub(super) fn offline(args: &PlayArgs, context: &Context) -> Result<(), Failure> {
    let plan = args.setup.plan_for(1, &args.peer, context)?;
    let file = context.settings()?;
    let config = args.setup.config(&args.peer, &file.settings, context)?;
    let mut client = Client::offline(config, plan);
    client.start()?;
    drive(client, &args.peer, file, context)
}

pub(super) fn host(args: &HostArgs, context: &Context) -> Result<(), Failure> {
    let from = args.from.as_deref().map(|file| args.moment_in(file, context)).transpose()?;
    let mut plan = match &from {
        Some((replay, _)) => args.plan_from(replay, context)?,
        None => args.setup.plan_for(args.players.unwrap_or(2), &args.peer, context)?,
    };
    plan.settings.wait_seconds = args.wait.seconds;
    plan.settings.spectators = !args.no_spectators;
    plan.settings.spectator_delay_seconds = args.spectator_delay;
    args.night.apply(&mut plan, context)?;
    let file = context.settings()?;
    let mut config = args.setup.config(&args.peer, &file.settings, context)?;
    config.privacy = args.privacy.privacy(&file.settings);
    let meeting = Meeting {
        listen: args.listen.clone(),
        room: args.room.clone(),
        web_url: args.web_url.clone(),
        #[cfg(feature = "server")]
        site: super::serve::load_site(args.web.as_deref())?,
        ..args.meeting.meeting(&file.settings)
    };
    if args.night.broadcast || args.night.public {
        meeting.server_address()?;
    }
    let open = |path| StandingsFile::open(path, config.record.clone(), context);
    let export = args.night.standings.as_deref().map(open).transpose()?;
    let network = meet::host(&meeting, config.person.name.as_str())?;
    let options = plan.settings.options.clone();
    let mut client = Client::host(config, plan, network);
    client.set_broadcast(args.night.broadcast)?;
    if let Some((mut replay, frame)) = from {
        replay.header.setup.options = options;
        client.play_on_from(replay, frame)?;
    }
    let Some(export) = export else { return drive(client, &args.peer, file, context) };
    let played = headless::run(client, context.printer, |event, it| export.follow(event, it));
    export.close().and(played)
}

impl PlayArgs {
    pub(super) fn list_files(&self, files: &mut Files, context: &Context) {
        self.setup.list_files(files, context);
        self.peer.list_files(files);
    }
}

impl HostArgs {
    pub(super) fn list_files(&self, files: &mut Files, context: &Context) {
        self.setup.list_files(files, context);
        self.peer.list_files(files);
        files.reads("the replay of --from", &self.from);
        #[cfg(feature = "server")]
        files.reads("a file of --web", &self.web);
        files.writes("--standings", &self.night.standings);
    }

    fn moment_in(&self, file: &Path, context: &Context) -> Result<(Replay, u32), Failure> {
        let replay = replay::load(file, context)?;
        let frame = replay::frame_in(file, &replay, self.frame)?;
        if !replay.goes_on_from(frame) {
            let advice = "choose an earlier one with --frame";
            return Err(Failure::in_file(
                file,
                format_args!("the match is over by frame {frame}; {advice}"),
            ));
        }
        if self.setup.frames.is_some_and(|limit| limit <= frame) {
            return Err(Failure::usage(format!(
                "--frames must lie beyond frame {frame}, where play goes on"
            )));
        }
        Ok((replay, frame))
    }

    fn plan_from(&self, replay: &Replay, context: &Context) -> Result<Plan, Failure> {
        let mut plan = Plan::like(replay);
        let (settings, seats) = (&mut plan.settings, replay.setup().seats.len());
        let left = replay.departed_by(self.frame.unwrap_or(u32::MAX));
        let playing = || (0..).zip(&replay.setup().seats).filter(|(seat, _)| !left.contains(*seat));
        let people =
            playing().filter(|(_, seat)| seat.bot.is_none()).count().max(2).min(playing().count());
        settings.max_players = self.players.unwrap_or(people as u8).clamp(1, seats as u8);
        settings.options.frame_limit = self.setup.frames.or(settings.options.frame_limit);
        self.setup.set_series(settings, seats, context)?;
        Ok(plan)
    }
}

impl GuestFlags {
    fn read(&self, context: &Context) -> Result<(SettingsFile, Config, Meeting), Failure> {
        let file = context.settings()?;
        let mut config = self.peer.config(&file.settings, context)?;
        self.set.set_seat_only(context.catalogue, &mut config.person.seat_options)?;
        config.privacy = self.privacy.privacy(&file.settings);
        // A guest has no seat but its own to give an outside bot.
        if config.outside_bot.is_some() {
            config.autopilot = Some(self.peer.bot_level);
        }
        let meeting = self.meeting.meeting(&file.settings);
        Ok((file, config, meeting))
    }
}

pub(super) fn join(args: &JoinArgs, context: &Context) -> Result<(), Failure> {
    let (peer, (file, config, meeting)) = (&args.guest.peer, args.guest.read(context)?);
    let client = match &args.room {
        Some(room) => Client::join(config, Wish::Play { ready: peer.headless }, room, &meeting)?,
        None => {
            let game = args.quick.iter().flatten().next().map(|id| context.catalogue.find(id));
            Client::quick(config, game.transpose()?, meeting)?
        }
    };
    drive(client, peer, file, context)
}

pub(super) fn watch(args: &WatchArgs, context: &Context) -> Result<(), Failure> {
    let (file, config, meeting) = args.guest.read(context)?;
    let client = Client::join(config, Wish::Watch, &args.room, &meeting)?;
    if args.clean {
        return window::client(client, true, file, context);
    }
    drive(client, &args.guest.peer, file, context)
}

fn drive(
    client: Client,
    peer: &PeerFlags,
    settings: SettingsFile,
    context: &Context,
) -> Result<(), Failure> {
    if peer.headless {
        headless::run(client, context.printer, |_, _| {})
    } else {
        window::client(client, false, settings, context)
    }
}

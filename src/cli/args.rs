//! The commands. Scripts rely on these names: add to them, and never rename or remove one.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::files::Files;
use super::{Context, arena, bot, demo, perft, play, records, replay, synctest};

/// A peer-to-peer arcade. With no command, opens the window at the main menu.
#[derive(Parser)]
#[command(name = "tandem", version)]
pub(super) struct Args {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    /// Print JSON lines on standard output, and all else on standard error
    #[arg(long, global = true)]
    pub(super) json: bool,
    /// Where settings, records, replays and reports live [default: the platform's folders]
    #[arg(long, global = true, value_name = "DIR")]
    pub(super) data_dir: Option<PathBuf>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play offline, alone or with bots
    Play(play::PlayArgs),
    /// Open a room and print how to join it
    Host(Box<play::HostArgs>),
    /// Take a seat in a room
    Join(play::JoinArgs),
    /// Spectate, also in mid-match
    Watch(play::WatchArgs),
    /// Open the window on an invite link or a replay, as a click on either does
    Open { link_or_file: Option<PathBuf> },
    /// Add Tandem to the desktop, so that it opens tandem:// links and .tandem files
    #[cfg(feature = "gui")]
    Register {
        /// Take it off again
        #[arg(long)]
        undo: bool,
    },
    /// Print the rooms that a server lists
    Rooms(super::flags::MeetingFlags),
    /// Play a whole online match between bots on this machine, with no window
    Demo(demo::DemoArgs),
    /// View, describe, verify, compare, dump or review replays
    #[command(subcommand)]
    Replay(replay::ReplayCommand),
    /// Read desync reports
    #[command(subcommand)]
    Desync(DesyncCommand),
    /// Run the room server
    #[cfg(feature = "server")]
    Serve(super::serve::ServeArgs),
    /// Say whether this network can play, and what to do if not
    Doctor(super::flags::MeetingFlags),
    /// Print best results, opponents, latest matches and totals
    Records(records::RecordsArgs),
    /// List each game with its modes and options
    Games,
    /// Be the built-in bot, as a TBP program on standard input and output
    Bot(bot::BotArgs),
    /// Play two TBP programs against each other on equal terms
    Arena(arena::ArenaArgs),
    /// Count the ways to place a queue of falling pieces
    Perft(perft::PerftArgs),
    /// Run the rollback self-check
    Synctest(synctest::SynctestArgs),
    /// Print a script that completes these commands in a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub(super) enum DesyncCommand {
    /// Print a saved report: the frame, the fields and both values
    Explain { report: PathBuf },
}

impl Command {
    /// Only a command that writes where it is told to needs to list its files.
    pub(super) fn files(&self, context: &Context) -> Files {
        let mut files = Files::default();
        match self {
            Self::Play(args) => args.list_files(&mut files, context),
            Self::Host(args) => args.list_files(&mut files, context),
            Self::Join(args) => args.guest.peer.list_files(&mut files),
            Self::Watch(args) => args.guest.peer.list_files(&mut files),
            Self::Demo(args) => args.list_files(&mut files, context),
            #[cfg(feature = "gui")]
            Self::Replay(replay::ReplayCommand::Clip(args)) => args.list_files(&mut files),
            _ => {}
        }
        files
    }
}

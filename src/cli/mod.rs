//! The command line. `docs/commands.md` is its manual.

mod arena;
mod args;
mod bot;
#[cfg(feature = "gui")]
mod clip;
mod coach;
mod demo;
mod desktop;
mod diff;
mod doctor;
mod failure;
mod files;
mod flags;
mod games;
mod headless;
mod night_flags;
mod perft;
mod play;
mod printer;
mod records;
mod replay;
mod rooms;
mod rule_flags;
#[cfg(feature = "server")]
mod serve;
mod signals;
mod standings;
mod synctest;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use self::args::{Args, Command, DesyncCommand};
use self::failure::Failure;
use self::printer::Printer;
use crate::catalogue::Catalogue;
use crate::store::settings::SettingsFile;
use crate::store::{DataDir, reports};

/// What every command is given.
struct Context {
    catalogue: &'static Catalogue,
    printer: Printer,
    data_dir: Option<PathBuf>,
}

/// Each link takes a few sockets, and a full room's host has more links than the usual limit allows for.
#[cfg(feature = "server")]
const OPEN_FILES: u64 = 8192;

pub(crate) fn run(catalogue: &'static Catalogue) -> ExitCode {
    let (printer, outcome) = match Args::try_parse() {
        Ok(Args { json, data_dir, command }) => {
            start_logging();
            #[cfg(feature = "server")]
            rlimit::increase_nofile_limit(OPEN_FILES).ok();
            let context = Context { catalogue, printer: Printer { json }, data_dir };
            (context.printer, dispatch(command, &context))
        }
        Err(error) if error.use_stderr() => error.exit(),
        // Help or the version, which `exit` would lose in silence on a full disk.
        Err(text) => {
            Printer::note_output(text.print());
            (Printer { json: false }, Ok(()))
        }
    };
    match outcome.and_then(|()| printer.check_output()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            printer.failure(&failure);
            ExitCode::from(failure.exit_code())
        }
    }
}

fn start_logging() {
    let filter = std::env::var("TANDEM_LOG").ok().filter(|filter| !filter.trim().is_empty());
    let filter: Targets = filter.and_then(|filter| filter.parse().ok()).unwrap_or_default();
    // These log whole messages, with logins and codes, so they say more only if they are named.
    let level = filter.default_level().unwrap_or(LevelFilter::OFF);
    let capped =
        ["tungstenite", "matchbox", "webrtc", "rtc"].map(|it| (it, level.min(LevelFilter::WARN)));
    let filter = Targets::new().with_default(level).with_targets(capped).with_targets(filter);
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    tracing_subscriber::registry().with(lines).with(filter).try_init().ok();
}

fn dispatch(command: Option<Command>, context: &Context) -> Result<(), Failure> {
    let Some(command) = command else { return window::menu(context) };
    command.files(context).check(context)?;
    match command {
        Command::Play(args) => play::offline(&args, context),
        Command::Host(args) => play::host(&args, context),
        Command::Join(args) => play::join(&args, context),
        Command::Watch(args) => play::watch(&args, context),
        Command::Open { link_or_file } => desktop::open(link_or_file.as_deref(), context),
        #[cfg(feature = "gui")]
        Command::Register { undo } => desktop::register(!undo, context),
        Command::Rooms(flags) => rooms::run(&flags, context),
        Command::Demo(args) => demo::run(&args, context),
        Command::Replay(command) => replay::run(command, context),
        Command::Desync(DesyncCommand::Explain { report: path }) => {
            let report = reports::load(&path).map_err(|error| Failure::in_file(&path, error))?;
            context.printer.desync(&report, Some(&path));
            Ok(())
        }
        #[cfg(feature = "server")]
        Command::Serve(args) => serve::run(&args, context.printer),
        Command::Doctor(flags) => doctor::run(&flags, context),
        Command::Records(args) => records::run(&args, context),
        Command::Games => {
            games::run(context);
            Ok(())
        }
        Command::Bot(args) => bot::run(&args, context),
        Command::Arena(args) => arena::run(&args, context),
        Command::Perft(args) => perft::run(&args, context),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "tandem", &mut script);
            context.printer.raw(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
        Command::Synctest(args) => synctest::run(&args, context),
    }
}

impl Context {
    fn data_dir(&self) -> Result<DataDir, Failure> {
        let no_home = |error| Failure::new(format!("{error}; name a folder with --data-dir"));
        self.data_dir.as_deref().map_or_else(
            || DataDir::of_platform().map_err(no_home),
            |folder| Ok(DataDir::at(folder)),
        )
    }

    /// Problems in the file are reported, and defaults stand in.
    fn settings(&self) -> Result<SettingsFile, Failure> {
        let file = SettingsFile::load(self.data_dir()?.settings_file(), self.catalogue);
        file.warnings().for_each(|warning| self.printer.warning(warning));
        Ok(file)
    }
}

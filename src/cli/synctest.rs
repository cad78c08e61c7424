//! `synctest`: rolls every frame back and plays it again, to catch a game that is not deterministic.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use serde_json::json;

use super::printer::shown;
use super::rule_flags::RuleFlags;
use super::{Context, Failure, Printer, replay};
use crate::catalogue::{Choices, GameEntry};
use crate::client::random_seed;
use crate::netplay::{Mismatch, synctest};
use crate::sim::{Checksum, MAX_FRAMES, Seat, Setup};

#[derive(Args)]
pub(super) struct SynctestArgs {
    /// One that `tandem games` lists [default: all]
    game: Option<String>,
    /// How many frames of each game at random, and as many with its bots
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = value_parser!(u32).range(1..=i64::from(MAX_FRAMES)))]
    frames: u32,
    /// How many seats [default: all that the mode has]
    #[arg(long, value_name = "N")]
    players: Option<u8>,
    /// Roll back through this match's inputs instead
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["game", "frames", "players", "mode", "rules", "map", "fumen", "level", "settings", "seed"])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(super) fn run(args: &SynctestArgs, context: &Context) -> Result<(), Failure> {
    let Context { catalogue, printer, .. } = context;
    if let Some(file) = &args.replay {
        return check_replay(file, context);
    }
    let entries = args.game.as_deref().map_or(Ok(catalogue.games.to_vec()), |game| {
        catalogue.find(game).map(|entry| vec![entry])
    })?;
    let seed = args.rules.seed.unwrap_or_else(random_seed);
    for entry in entries {
        let most = args.players.map_or(*entry.modes[0].seats.end(), usize::from);
        let options = args.rules.options(entry, most, None, context)?;
        let seats = args
            .players
            .map(usize::from)
            .or(entry.mode(&options.mode).map(|mode| *mode.seats.end()))
            .unwrap_or(1);
        let mut setup = entry.bot_match(&Choices::from(&options), seats, seed)?;
        setup.options = options;
        for (key, value) in &args.rules.set.settings {
            entry.set(&mut setup, key, value)?;
        }
        // Random play tries odd inputs, and good bots last long enough to reach the late game.
        let mixed = |seat: u8| seat.is_multiple_of(2).then_some(Seat::DEFAULT_BOT_LEVEL);
        let hash = check(entry, setup.clone(), args.frames, mixed, *printer)?;
        check(entry, setup.clone(), args.frames, |_| Some(Seat::TOP_COMMON_BOT_LEVEL), *printer)?;
        pass(&setup, args.frames, hash, *printer);
    }
    Ok(())
}

/// Plays as many matches as `frames` take. `level` is that of a seat's bot, if it has one.
fn check(
    entry: &GameEntry,
    mut setup: Setup,
    mut frames: u32,
    level: fn(u8) -> Option<u8>,
    printer: Printer,
) -> Result<Checksum, Failure> {
    loop {
        let last = synctest(entry.start(&setup)?, frames, &mut entry.testers(&setup, level));
        let last = last.map_err(|mismatch| fail(&setup, &mismatch, printer))?;
        frames -= last.frame();
        if frames == 0 {
            return Ok(last.checksum());
        }
        setup.seed = setup.seed.wrapping_add(1);
    }
}

fn check_replay(file: &Path, context: &Context) -> Result<(), Failure> {
    let (replay, printer) = (replay::load(file, context)?, context.printer);
    let last = replay.synctest().map_err(|mismatch| fail(replay.setup(), &mismatch, printer))?;
    if last.frame() < replay.frames() {
        let (file, frame) = (shown(file), last.frame());
        return Err(Failure::desync(format!(
            "{file} goes on after frame {frame}, where this build ends it; try `replay diff`"
        )));
    }
    pass(replay.setup(), last.frame(), last.checksum(), printer);
    Ok(())
}

fn pass(Setup { options, seed, .. }: &Setup, frames: u32, hash: Checksum, printer: Printer) {
    let game = &options.game;
    printer.emit(
        "synctest",
        json!({"game": game, "seed": seed, "frames": frames, "hash": hash}),
        format_args!("{game} passes: {frames} frames from seed {seed}, hash {hash}"),
    );
}

fn fail(setup: &Setup, mismatch: &Mismatch, printer: Printer) -> Failure {
    printer.mismatch(setup, mismatch, ["first", "again"]);
    Failure::desync(
        "a frame that is played again gives another state; look for a global, a clock or a field that serde skips",
    )
}

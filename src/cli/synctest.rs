//! `synctest`: rolls every frame back and plays it again, to catch a game that is not deterministic.

use clap::{Args, value_parser};
use serde_json::json;

use super::rule_flags::RuleFlags;
use super::{Context, Failure};
use crate::catalogue::{Choices, GameEntry};
use crate::client::random_seed;
use crate::netplay::synctest;
use crate::sim::{Checksum, MAX_FRAMES, Seat, Setup};

#[derive(Args)]
pub(super) struct SynctestArgs {
    /// One that `tandem games` lists [default: all]
    game: Option<String>,
    /// How many frames of each game, over as many matches as that takes
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = value_parser!(u32).range(1..=i64::from(MAX_FRAMES)))]
    frames: u32,
    /// How many seats [default: all that the mode has]
    #[arg(long, value_name = "N")]
    players: Option<u8>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(super) fn run(args: &SynctestArgs, context: &Context) -> Result<(), Failure> {
    let Context { catalogue, printer, .. } = context;
    let entries = args.game.as_deref().map_or(Ok(catalogue.games.to_vec()), |game| {
        catalogue.find(game).map(|entry| vec![entry])
    })?;
    let seed = args.rules.seed.unwrap_or_else(random_seed);
    for entry in entries {
        let most = args.players.map_or(entry.max_seats(), usize::from);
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
        let hash = check(entry, setup, args.frames)?;
        let fields = json!({"game": entry.id, "seed": seed, "frames": args.frames, "hash": hash});
        printer.emit(
            "synctest",
            fields,
            format_args!(
                "{} passes: {} frames from seed {seed}, hash {hash}",
                entry.id, args.frames
            ),
        );
    }
    Ok(())
}

/// Bots play the even seats, so that matches get somewhere, and monkeys the odd ones.
fn check(entry: &GameEntry, mut setup: Setup, mut frames: u32) -> Result<Checksum, Failure> {
    loop {
        let seats = setup.seats.len() as u8;
        let mut bots: Vec<_> = (0..seats)
            .step_by(2)
            .map(|seat| (entry.bot)(&setup, seat, Seat::DEFAULT_BOT_LEVEL))
            .collect();
        let mut monkeys = entry.monkeys(&setup);
        let last =
            synctest(
                entry.start(&setup)?,
                seats,
                frames,
                &mut |seat, state| match usize::from(seat) {
                    seat if seat.is_multiple_of(2) => bots[seat / 2].input(state),
                    seat => monkeys[seat].input(),
                },
            );
        let last = last.map_err(|error| {
            Failure::desync(format!(
                "{} with seed {} fails: {error}; please report it",
                entry.id, setup.seed
            ))
        })?;
        frames -= last.frame();
        if frames == 0 {
            return Ok(last.checksum());
        }
        setup.seed = setup.seed.wrapping_add(1);
    }
}

//! `arena`: two outside bots play each seed from both sides.

use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::Duration;

use clap::{Args, value_parser};
use indicatif::ProgressBar;
use serde_json::json;

use super::flags::parse_think_ms;
use super::{Context, Failure, bot};
use crate::catalogue::{Choices, GameEntry};
use crate::client::arena::{self, Showing};
use crate::client::{BotCommand, OutsideBot};
use crate::sim::Setup;

/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.96;

#[derive(Args)]
pub(super) struct ArenaArgs {
    /// A TBP program; give two
    #[arg(long, value_name = "'PROGRAM ARGS'", required = true, value_parser = BotCommand::parse)]
    bot_command: Vec<BotCommand>,
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    matches: u32,
    /// The time for each piece; give two for unequal terms
    #[arg(long, value_name = "MS", default_value = "50", value_delimiter = ',', value_parser = parse_think_ms)]
    think_ms: Vec<u16>,
    /// A rule set that the protocol can describe
    #[arg(long)]
    rules: Option<String>,
    /// The first seed. Each is played twice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// A match in which both place this many pieces is a draw
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..=20_000))]
    pieces: u32,
    /// Matches at a time. Each needs a core to itself
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..))]
    jobs: u8,
}

pub(super) fn run(args: &ArenaArgs, context: &Context) -> Result<(), Failure> {
    if cfg!(not(unix)) {
        return Err(Failure::new(
            "this system cannot suspend a program, as the arena must; use Linux or macOS",
        ));
    }
    let ([first, second], 1..=2) = (args.bot_command.as_slice(), args.think_ms.len()) else {
        return Err(Failure::usage("give --bot-command twice, and --think-ms once or twice"));
    };
    let (game, setup) = setup(args, context)?;
    let launch = |command, millis: u16| {
        OutsideBot::launch(command, Duration::from_millis(millis.into())).map_err(Failure::new)
    };
    let bots =
        [launch(first, args.think_ms[0])?, launch(second, args.think_ms[args.think_ms.len() - 1])?];
    let (next, progress) = (AtomicU32::new(0), ProgressBar::new(args.matches.into()));
    let play = |number: u32| {
        let (setup, seat) = (
            Setup { seed: u64::from(args.seed) + u64::from(number / 2), ..setup.clone() },
            number as usize % 2,
        );
        let mut showings = arena::play(game, &setup, [&bots[seat], &bots[1 - seat]], args.pieces);
        showings.rotate_left(seat);
        for (name, cause) in ["first", "second"]
            .iter()
            .zip(&showings)
            .filter_map(|(name, it)| Some((name, it.forfeit.as_ref()?)))
        {
            progress.suspend(|| {
                context
                    .printer
                    .warning(format_args!("the {name} bot forfeits match {}: {cause}", number + 1))
            });
        }
        tracing::debug!(number, won = ?showings.each_ref().map(|it| it.has_won), pieces = showings[0].pieces, "played");
        progress.inc(1);
        showings
    };
    let job = || {
        Vec::from_iter(
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&it| it < args.matches)
                .map(&play),
        )
    };
    let matches: Vec<_> = thread::scope(|scope| {
        let jobs = Vec::from_iter((0..args.jobs).map(|_| scope.spawn(job)));
        jobs.into_iter().flat_map(|job| job.join().expect("a match does not panic")).collect()
    });
    progress.finish_and_clear();
    report(&matches, context);
    Ok(())
}

fn setup(args: &ArenaArgs, context: &Context) -> Result<(&'static GameEntry, Setup), Failure> {
    let (game, protocol) = bot::game_with_protocol(context)?;
    let mut setup =
        game.bot_match(&Choices { rules: args.rules.clone(), ..Choices::default() }, 2, 0)?;
    game.interpreter(&setup.options, 0)?;
    protocol.arena.iter().try_for_each(|(key, value)| game.set(&mut setup, key, value))?;
    Ok((game, setup))
}

/// Wilson's, for the share of `wins` in `matches`.
fn interval(wins: f64, matches: f64) -> [f64; 2] {
    let margin = Z * (wins * (matches - wins) / matches + Z * Z / 4.0).sqrt();
    [-margin, margin].map(|margin| (wins + Z * Z / 2.0 + margin) / (matches + Z * Z))
}

fn report(matches: &[[Showing; 2]], context: &Context) {
    let sums = |figure: fn(&Showing) -> u64| {
        [0, 1].map(|bot| matches.iter().map(|it| figure(&it[bot])).sum::<u64>())
    };
    let means = |sums: [u64; 2], counts: [u64; 2], unit: f64| {
        [0, 1].map(|bot| {
            (100.0 * sums[bot] as f64 / unit / counts[bot].max(1) as f64).round() / 100.0
        })
    };
    let (wins, pieces, forfeits) = (
        sums(|it| it.has_won.into()),
        sums(|it| it.pieces),
        sums(|it| it.forfeit.is_some().into()),
    );
    let attack = means(sums(|it| it.attack), pieces, 1.0);
    let think = means(sums(|it| it.thought.as_micros() as u64), sums(|it| it.turns.into()), 1000.0);
    let (count, draws) = (matches.len(), matches.len() as u64 - wins[0] - wins[1]);
    let [low, high] = interval(wins[0] as f64 + draws as f64 / 2.0, count as f64)
        .map(|it| (1000.0 * it).round() / 10.0);
    let fields = json!({
        "matches": count, "wins": wins, "draws": draws, "interval": [low, high], "forfeits": forfeits,
        "pieces": pieces, "attack_per_piece": attack, "think_ms": think,
    });
    let line = |bot: usize| {
        format!("{} wins, {:.2} attack and {:.1} ms a piece", wins[bot], attack[bot], think[bot])
    };
    let words = format!(
        "First:  {}\nSecond: {}\n{count} matches, {draws} drawn. The first's share is {low}% to {high}%, with 95% confidence.",
        line(0),
        line(1)
    );
    context.printer.emit("arena", fields, words);
}

#[cfg(test)]
#[test]
fn the_interval_is_wilsons() {
    assert_eq!(interval(131.0, 200.0).map(|it| (1000.0 * it).round()), [587.0, 717.0]);
    assert_eq!(interval(0.0, 10.0).map(|it| (1000.0 * it).round()), [0.0, 278.0]);
}

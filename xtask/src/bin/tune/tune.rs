//! SPSA: each duel is between the weights nudged at random one way and the opposite way.

use std::thread;

use anyhow::{Context, Result, bail};

use super::duel::{self, Tally};
use super::engine::weights::Term;
use super::engine::{Beam, Style, Weights};
use super::movegen::Turns;
use super::rotation::Spins;
use super::scoring::Scoring;
use crate::rng::Rng;

/// Seeds below this are left for measuring.
const FIRST_SEED: u64 = 1 << 40;
const DUELS_A_ROUND: u64 = 16;
const PIECES_A_DUEL: u32 = 200;
/// Top-outs alone would take far more duels to show a trend, so attack counts too.
const LINES_A_TOP_OUT: f64 = 25.0;
/// Of a nudge, for each line by which the duel was won. It falls to a fifth by the last round.
const RATE: f64 = 0.0005;

fn nudge(term: Term) -> f64 {
    use Term::*;
    match term {
        Attack => 0.0,
        CellOverTopHole | BumpSquared | Cell => 12.0,
        WaitForT | CellOverHole | RowTransition | Bump => 40.0,
        Combo | WellRow | WellFromWall | Row | RowAbove6 | MiddleAbove8 => 70.0,
        TInHold | IInHold | WastedI | Hole | Roof | Tuck | Shaft | RowAbove10 => 150.0,
        PerfectClear | RowAbove14 | RowAbove18 => 700.0,
        _ => 300.0,
    }
}

pub fn run(arguments: &[String]) -> Result<()> {
    let (scoring, turns, spins) = match arguments.first().map(String::as_str) {
        Some("modern") => (Scoring::Modern, Turns::Quarter, Spins::OfT),
        Some("league") => (Scoring::League, Turns::Even, Spins::All),
        _ => bail!("usage: cargo tune modern|league ROUNDS [WIDTH [SEED]]"),
    };
    let number = |place: usize| arguments.get(place).map(|it| it.parse::<u64>()).transpose();
    let rounds = number(1)?.context("say how many rounds")?;
    let beam =
        Beam { depth: 6, width: number(2)?.unwrap_or(12).max(1) as usize, needs_value: false };
    let (style, first) = (
        Style { scoring, turns, spins, has_hold: true },
        FIRST_SEED * (1 + number(3)?.unwrap_or(0)),
    );
    let start = Weights::expert(scoring);
    let mut tuned = start.0.map(f64::from);
    for round in 0..rounds {
        let trial = |seed: u64| {
            let mut rng = Rng::new(seed, 9);
            let nudges = Vec::from_iter(
                Term::ALL.iter().map(|&term| nudge(term) * f64::from(2 * rng.below(2) as i32 - 1)),
            );
            let side = |sign: f64| {
                (Weights(std::array::from_fn(|at| (tuned[at] + sign * nudges[at]) as i32)), beam)
            };
            (lead(duel::play([side(1.0), side(-1.0)], style, seed, PIECES_A_DUEL)), nudges)
        };
        let rate = RATE * (1.0 - 0.8 * round as f64 / rounds as f64);
        for (lead, nudges) in in_parallel(first + round * DUELS_A_ROUND, DUELS_A_ROUND, trial) {
            tuned.iter_mut().zip(nudges).for_each(|(weight, nudge)| *weight += rate * lead * nudge);
        }
        eprint!("\rround {} of {rounds}", round + 1);
    }
    let tuned = Weights(tuned.map(|weight| weight.round() as i32));
    Term::ALL.iter().for_each(|&term| println!("{term:?}: {}", tuned[term]));
    let duels = in_parallel(first - 200, 200, |seed| {
        duel::play([(tuned, beam), (start, beam)], style, seed, PIECES_A_DUEL)
    });
    let sums = |count: fn(&Tally) -> u32| {
        [0, 1].map(|seat| duels.iter().map(|it| count(&it[seat])).sum::<u32>())
    };
    eprintln!(
        "\nnew against old: attack {:?}, top-outs {:?}",
        sums(|it| it.attack),
        sums(|it| it.top_outs)
    );
    Ok(())
}

fn lead([ours, theirs]: [Tally; 2]) -> f64 {
    let score = |it: Tally| f64::from(it.attack) - LINES_A_TOP_OUT * f64::from(it.top_outs);
    score(ours) - score(theirs)
}

/// In the order of the seeds, so the number of cores makes no difference.
fn in_parallel<T: Send>(first: u64, count: u64, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let seeds = Vec::from_iter(first..first + count);
    let share = seeds.len().div_ceil(thread::available_parallelism().map_or(1, usize::from));
    thread::scope(|scope| {
        let run = |part: &[u64]| Vec::from_iter(part.iter().map(|&seed| work(seed)));
        let threads =
            Vec::from_iter(seeds.chunks(share).map(|part| scope.spawn(move || run(part))));
        threads.into_iter().flat_map(|it| it.join().expect("a duel does not panic")).collect()
    })
}

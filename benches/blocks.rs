//! The move generator and the bot of Blocks.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tandem::games::{self, Choices, blocks};
use tandem::sim::Cues;

fn perft(criterion: &mut Criterion) {
    let count = || blocks::perft(black_box("IOLJSZ"), "").unwrap();
    let mut group = criterion.benchmark_group("perft");
    group.sample_size(10).throughput(Throughput::Elements(count()));
    group.bench_function("IOLJSZ", |bencher| bencher.iter(count));
}

/// The time that each call of a level 6 bot takes, over the first half minute of a duel.
fn bot_calls() -> Vec<Duration> {
    let choices = Choices { frame_limit: Some(1800), ..Choices::default() };
    let setup = blocks::ENTRY.bot_match(&choices, 2, 1).unwrap();
    let (mut state, mut cues) = (games::start(&setup).unwrap(), Cues::default());
    let mut bots = [0, 1].map(|seat| (blocks::ENTRY.bot)(&setup, seat, 6));
    let mut calls = Vec::new();
    while !state.has_ended() {
        let inputs = bots.each_mut().map(|bot| {
            let started = Instant::now();
            let input = bot.input(&state);
            calls.push(started.elapsed());
            input
        });
        state.step(&inputs, &mut cues);
    }
    calls
}

/// Each call counts at its best of three runs, which leaves out the system's interruptions.
fn slowest_bot_call() -> Duration {
    let runs = [bot_calls(), bot_calls(), bot_calls()];
    (0..runs[0].len()).filter_map(|call| runs.iter().map(|run| run[call]).min()).max().unwrap()
}

fn bot(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("level 6 bot");
    group.sample_size(10).sampling_mode(criterion::SamplingMode::Flat);
    group.bench_function("slowest call", |bencher| {
        bencher.iter_custom(|runs| (0..runs).map(|_| slowest_bot_call()).sum());
    });
}

criterion_group!(benches, perft, bot);
criterion_main!(benches);

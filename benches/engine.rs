//! What all games share: rolling back, verifying and seeking. `docs/performance.md` has the figures.

mod lasting;

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use lasting::MINUTE_FRAMES;
use tandem::Arcade;
use tandem::games::{self, Choices, GameEntry};
use tandem::replay::{Checker, Replay, Seeker, Writer};
use tandem::sim::{Cues, Input, Setup, State};

const WINDOW_FRAMES: usize = 16;
const HOUR_FRAMES: u32 = 60 * MINUTE_FRAMES;
/// Each game at its fullest table, and Blocks as it is most often played.
const TABLES: [(&str, usize); 6] =
    [("blocks", 2), ("blocks", 8), ("tanks", 4), ("tanks", 8), ("treasure", 8), ("planes", 4)];

/// Plays a match of bots, showing each frame's inputs with the state before them, and gives its replay.
fn play(
    entry: &GameEntry,
    setup: &Setup,
    seats: usize,
    mut visit: impl FnMut(&State, &[Input]),
) -> Vec<u8> {
    let mut bots: Vec<_> = (0..seats as u8).map(|seat| (entry.bot)(setup, seat, 4)).collect();
    let (mut state, mut cues, mut writer) =
        (games::start(setup).unwrap(), Cues::default(), Writer::undated(setup));
    while !state.has_ended() {
        let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.input(&state)).collect();
        visit(&state, &inputs);
        state.step(&inputs, &mut cues);
        writer.frame(&inputs, &state);
    }
    writer.take()
}

fn verify(bytes: &[u8]) -> u32 {
    let replay = Arcade::builtin().read_replay(bytes).unwrap();
    assert_eq!(Checker::new(&replay).run(&replay, u32::MAX), Ok(true));
    replay.frames()
}

/// As a session does: each frame is copied and stepped, and one that is now confirmed gets its checksum.
fn roll_back(frames: &[(State, Vec<Input>)], cues: &mut Cues) {
    let mut saved: Vec<State> = Vec::with_capacity(frames.len());
    for (_, inputs) in frames {
        let mut state = saved.last().unwrap_or(&frames[0].0).clone();
        state.step(inputs, cues);
        saved.push(state);
    }
    black_box((saved[0].checksum(), saved));
}

fn every_game(criterion: &mut Criterion) {
    for (game, seats) in TABLES {
        let entry = games::find(game).unwrap();
        let setup = entry
            .bot_match(
                &Choices {
                    mode: ((game, seats) == ("tanks", 8)).then(|| "rounds".into()),
                    rules: (game == "blocks").then(|| "league".into()),
                    frame_limit: Some(5 * MINUTE_FRAMES),
                    ..Choices::default()
                },
                seats,
                1,
            )
            .unwrap();
        let mut frames = Vec::new();
        let bytes = play(entry, &setup, seats, |state, inputs| {
            frames.push((state.clone(), inputs.to_vec()))
        });

        // The fullest moment is the stretch that costs most, by the best of a few tries.
        let mut cues = Cues::default();
        let cost = |stretch: &&[(State, Vec<Input>)]| {
            let time = |_| {
                let start = std::time::Instant::now();
                roll_back(stretch, &mut cues);
                start.elapsed()
            };
            (0..5).map(time).min()
        };
        let fullest = frames.chunks_exact(WINDOW_FRAMES).max_by_key(cost).unwrap();
        let mut state = frames[0].0.clone();
        let steps = allocation_counter::measure(|| {
            frames.iter().for_each(|(_, inputs)| state.step(inputs, &mut cues))
        });
        assert_eq!(steps.count_total, 0, "a step allocates");
        criterion.bench_function(&format!("rollback/{game}/{seats}"), |bencher| {
            bencher.iter(|| roll_back(fullest, &mut cues))
        });

        let mut group = criterion.benchmark_group("verify");
        group.throughput(Throughput::Elements(verify(&bytes).into()));
        group.bench_function(BenchmarkId::new(game, seats), |bencher| {
            bencher.iter(|| verify(&bytes))
        });
    }
}

fn marathon(hours: u32) -> Vec<u8> {
    lasting::blocks(1, 60 * hours as usize)
}

fn load(bytes: &[u8]) -> (Replay, Seeker) {
    let replay = Arcade::builtin().read_replay(bytes).unwrap();
    let mut seeker = Seeker::new(&replay);
    seeker.scan(&replay, u32::MAX);
    (replay, seeker)
}

fn long_replays(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("long");
    group.sample_size(10);
    for hours in [1, 10] {
        let mut bytes = None;
        group.bench_function(format!("load/{hours}h"), |bencher| {
            let bytes = bytes.get_or_insert_with(|| {
                let bytes = marathon(hours);
                let peak = allocation_counter::measure(|| drop(load(&bytes))).bytes_max;
                println!("\n{hours} h: {} bytes on disk, {peak} in memory", bytes.len());
                bytes
            });
            bencher.iter(|| load(bytes));
        });
    }
    let mut loaded = None;
    group.bench_function("worst seek/1h", |bencher| {
        let (replay, seeker) = loaded.get_or_insert_with(|| load(&marathon(1)));
        // The frame before a keyframe is the furthest from the one before that.
        bencher.iter(|| seeker.state_at(replay, HOUR_FRAMES - 1));
    });
}

criterion_group!(benches, every_game, long_replays);
criterion_main!(benches);

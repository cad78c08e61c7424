//! What a frame of a royale costs, at the moment when that is most. `docs/performance.md` has the figures.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use tandem::games::{Choices, blocks};
use tandem::gfx::{Frame, Look, vec2};
use tandem::sim::{COUNTDOWN_FRAMES, Cues, Input, Pilot, SeatSet, Setup, State};
use tandem_kit::view::{MatchView, Scene, Viewer};

const SEATS: [usize; 3] = [8, 32, 99];
const WINDOW_FRAMES: usize = Setup::WIDEST_WINDOW_FRAMES as usize;
/// The stacks have grown by then, and nearly all still play.
const WARM_FRAMES: u32 = COUNTDOWN_FRAMES + 1200;

struct Match {
    setup: Setup,
    state: State,
    bots: Vec<Box<dyn Pilot>>,
    cues: Cues,
}

impl Match {
    fn new(seats: usize, level: u8) -> Self {
        let choices = Choices { mode: Some("royale".into()), ..Choices::default() };
        let mut setup = blocks::ENTRY.bot_match(&choices, seats, 1).unwrap();
        setup.window_frames = Setup::WIDEST_WINDOW_FRAMES;
        let bots = (0..seats as u8).map(|seat| (blocks::ENTRY.bot)(&setup, seat, level)).collect();
        Self { state: blocks::ENTRY.start(&setup).unwrap(), setup, bots, cues: Cues::default() }
    }

    fn warm(seats: usize, level: u8) -> Self {
        let mut warm = Self::new(seats, level);
        (0..WARM_FRAMES).for_each(|_| drop(warm.tick()));
        warm
    }

    /// As offline or on a host: the bots think, and the frame is copied, played and checksummed.
    fn tick(&mut self) -> Vec<Input> {
        let inputs = Vec::from_iter(self.bots.iter_mut().map(|bot| bot.input(&self.state)));
        self.state = self.state.clone();
        self.state.step(&inputs, &mut self.cues);
        black_box(self.state.checksum());
        inputs
    }
}

/// Each frame is copied and stepped, and one that is now confirmed gets its checksum.
fn rollback(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("royale/rollback");
    for seats in SEATS {
        group.bench_function(BenchmarkId::from_parameter(seats), |bencher| {
            let mut played = Match::warm(seats, 3);
            let (first, mut cues) = (played.state.clone(), Cues::default());
            let log = Vec::from_iter((0..WINDOW_FRAMES).map(|_| played.tick()));
            // A session frees each old frame as it saves the new one.
            let mut saved = vec![first; WINDOW_FRAMES + 1];
            bencher.iter(|| {
                for (frame, inputs) in log.iter().enumerate() {
                    let mut state = saved[frame].clone();
                    state.step(inputs, &mut cues);
                    saved[frame + 1] = state;
                }
                saved[1].checksum()
            });
        });
    }
}

/// The mean is of the first twenty seconds. The slowest frames are of one whole match.
fn tick(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("royale/tick");
    for (seats, level) in SEATS.into_iter().flat_map(|seats| [(seats, 3), (seats, 6)]) {
        let (mut played, mut has_told) = (Match::new(seats, level), false);
        group.bench_function(BenchmarkId::new(format!("level {level}"), seats), |bencher| {
            if !std::mem::replace(&mut has_told, true) {
                tell_slowest(Match::new(seats, level));
            }
            bencher.iter(|| {
                if played.state.frame() == WARM_FRAMES || played.state.has_ended() {
                    played = Match::new(seats, level);
                }
                played.tick()
            });
        });
    }
}

fn tell_slowest(mut played: Match) {
    let mut times = Vec::<Duration>::new();
    while !played.state.has_ended() {
        let start = Instant::now();
        played.tick();
        times.push(start.elapsed());
    }
    times.sort();
    let [most, slowest] = [times[times.len() * 999 / 1000], times[times.len() - 1]];
    println!(
        "\n{} s of play: 99.9% of ticks within {most:?}, all within {slowest:?}",
        times.len() / 60
    );
}

/// Up to the quads that the window is handed.
fn draw(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("royale/draw");
    for seats in SEATS {
        group.bench_function(BenchmarkId::from_parameter(seats), |bencher| {
            let (played, mut frame) = (Match::warm(seats, 3), Frame::new());
            let mut view = MatchView::new(&blocks::ENTRY, &played.setup);
            let scene =
                Scene::new(&played.state, &[], Viewer::Playing(SeatSet::from_iter([0])), 0.0);
            bencher.iter(|| {
                view.draw(&frame.begin(vec2(1280.0, 720.0), Look::default(), 0.0), &scene)
            });
        });
    }
}

criterion_group!(benches, rollback, tick, draw);
criterion_main!(benches);

//! Tandem's netplay beside ggrs and fortress-rollback, on the same game, keys and network traces.
//! `netcode-bench [SEED]` prints the table in `docs/performance.md`. It opens no socket.

mod libraries;
mod ours;
mod rivals;
mod trace;

use std::time::Duration;

use libraries::{Fortress, Ggrs};
use tandem_core::catalogue::Choices;
use tandem_core::sim::{Rng, Setup};
use trace::{Kind, Trace};

const MEASURED: Duration = Duration::from_secs(30);
/// Past the countdown, and long enough for the peers to get level.
const WARM_UP: Duration = Duration::from_secs(4);
/// The default of both.
const STOCK_WINDOW_FRAMES: u8 = 8;

/// One match, as every contender plays it.
struct Case {
    trace: Trace,
    setup: Setup,
    /// The buttons that each seat holds in each frame.
    keys: Vec<Vec<u8>>,
}

/// Of all peers together, over the measured time.
#[derive(Clone, Copy, Default)]
struct Tally {
    stalled_ticks: u32,
    bytes: usize,
    work: Duration,
}

impl Case {
    /// Blocks with no gravity, so that it never ends.
    fn new(kind: Kind, peers: usize, seed: u64) -> Self {
        let game = tandem_games::find("blocks").unwrap();
        let mut setup = game.bot_match(&Choices::default(), peers, seed).unwrap();
        game.set(&mut setup, "gravity", "0").unwrap();
        let keys = (0..peers as u64).map(|seat| keys(Rng::new(seed, seat))).collect();
        Self { trace: Trace::new(kind, peers, seed), setup, keys }
    }

    fn peers(&self) -> usize {
        self.keys.len()
    }

    fn held(&self, seat: usize, frame: u32) -> u8 {
        self.keys[seat][frame as usize % self.keys[seat].len()]
    }
}

/// Five presses a second, of left, right and the two turns.
fn keys(mut rng: Rng) -> Vec<u8> {
    let mut press = || {
        let held = std::iter::repeat_n(
            1 << [0, 1, 4, 5][rng.below(4) as usize],
            rng.between(3, 7) as usize,
        );
        held.chain(std::iter::repeat_n(0, rng.between(1, 13) as usize))
    };
    (0..400).flat_map(|_| press()).collect()
}

fn main() {
    let seed = std::env::args().nth(1).map_or(1, |it| it.parse().expect("a seed is a number"));
    let cases = Kind::ALL.map(|kind| [2, 4, 8].map(|peers| Case::new(kind, peers, seed)));
    let cases = cases.as_flattened();
    let (ours, windows): (Vec<_>, Vec<_>) = cases.iter().map(ours::play).unzip();
    let stock = vec![STOCK_WINDOW_FRAMES; cases.len()];
    let columns = [
        ours,
        rivals::play::<Ggrs>(cases, &stock),
        rivals::play::<Fortress>(cases, &stock),
        rivals::play::<Ggrs>(cases, &windows),
        rivals::play::<Fortress>(cases, &windows),
    ];
    println!("Each cell: stalled ticks a minute / kB sent a second / µs a frame, for one peer.\n");
    println!("| Trace | Peers | Tandem | ggrs | fortress | ggrs, wide | fortress, wide |");
    println!("|---|---|---|---|---|---|---|");
    for (row, case) in cases.iter().enumerate() {
        let seconds = MEASURED.as_secs_f64() * case.peers() as f64;
        let cell = |Tally { stalled_ticks, bytes, work }| {
            let (stalls, rate) =
                (f64::from(stalled_ticks) * 60.0 / seconds, bytes as f64 / seconds);
            format!(
                "{stalls:.0} / {:.1} / {:.0}",
                rate / 1e3,
                work.as_secs_f64() / seconds / 60.0 * 1e6
            )
        };
        let cells = columns.each_ref().map(|column| cell(column[row])).join(" | ");
        println!("| {} | {} | {cells} |", case.trace.kind.name(), case.peers());
    }
}

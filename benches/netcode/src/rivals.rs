//! The other libraries read the wall clock, so their matches run in real time, all at once.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tandem_core::netplay::TICK;
use tandem_core::sim::{Cues, Input, Inputs, State};

use crate::trace::Trace;
use crate::{Case, MEASURED, Tally, WARM_UP};

/// They are given plain UDP over IPv4.
const UDP_BYTES: usize = 28;
/// Five round trips at 600 ms, with time to spare.
const HANDSHAKE: Duration = Duration::from_secs(6);

pub trait Library: Sized {
    type Message;

    fn start(socket: Socket<Self::Message>, peers: usize, window_frames: u8) -> Self;

    /// Receives, and says whether the handshake is done.
    fn poll(&mut self) -> bool;

    fn advance(&mut self, seat: usize, held: u8, game: &mut Game);

    fn is_ahead(&self) -> bool;
}

/// Their input is one byte, so presses are worked out from the frame before.
#[derive(Clone)]
pub struct Game {
    state: State,
    inputs: Inputs,
}

impl Game {
    pub fn step(&mut self, held: impl Iterator<Item = u8>) {
        thread_local!(static CUES: std::cell::RefCell<Cues> = Default::default());
        self.inputs =
            self.inputs.iter().zip(held).map(|(it, held)| it.then_holding(held.into())).collect();
        CUES.with_borrow_mut(|cues| self.state.step(&self.inputs, cues));
    }
}

struct Network<M> {
    trace: Trace,
    began: Instant,
    bytes: usize,
    /// By receiver, each with its sender and when it arrives.
    flying: Vec<Vec<(Instant, usize, M)>>,
}

pub struct Socket<M> {
    pub me: usize,
    network: Arc<Mutex<Network<M>>>,
}

impl<M> Socket<M> {
    pub fn send(&self, to: usize, message: M, bytes: usize) {
        let (network, now) = (&mut *self.network.lock().unwrap(), Instant::now());
        network.bytes += bytes + UDP_BYTES;
        let trip = network.trace.trip(now - network.began, self.me, to);
        network.flying[to].extend(trip.map(|trip| (now + trip, self.me, message)));
    }

    pub fn receive(&self) -> Vec<(usize, M)> {
        let (network, now) = (&mut *self.network.lock().unwrap(), Instant::now());
        network.flying[self.me].extract_if(.., |it| it.0 <= now).map(|it| (it.1, it.2)).collect()
    }
}

struct Peer<L> {
    library: L,
    game: Game,
    next_tick: Instant,
}

struct Table<'a, L: Library> {
    case: &'a Case,
    network: Arc<Mutex<Network<L::Message>>>,
    peers: Vec<Peer<L>>,
    tally: Tally,
}

pub fn play<L: Library>(cases: &[Case], windows: &[u8]) -> Vec<Tally> {
    let mut tables = Vec::from_iter(
        cases.iter().zip(windows).map(|(case, &window)| Table::<L>::new(case, window)),
    );
    for time in [HANDSHAKE + WARM_UP, MEASURED] {
        let began = Instant::now();
        for table in &mut tables {
            let network = &mut *table.network.lock().unwrap();
            (network.began, network.bytes, table.tally) = (began, 0, Tally::default());
        }
        while began.elapsed() < time {
            tables.iter_mut().for_each(Table::tick);
            std::thread::sleep(Duration::from_micros(500));
        }
    }
    let tally = |table: &Table<'_, L>| {
        assert!(table.peers.iter().all(|peer| peer.game.state.frame() > 300), "they hardly played");
        Tally { bytes: table.network.lock().unwrap().bytes, ..table.tally }
    };
    tables.iter().map(tally).collect()
}

impl<'a, L: Library> Table<'a, L> {
    fn new(case: &'a Case, window_frames: u8) -> Self {
        let (peers, began) = (case.peers(), Instant::now());
        let flying = (0..peers).map(|_| Vec::new()).collect();
        let network =
            Arc::new(Mutex::new(Network { trace: case.trace.clone(), began, bytes: 0, flying }));
        let (state, inputs) =
            (tandem_games::start(&case.setup).unwrap(), (0..peers).map(|_| Input::NONE).collect());
        let game = Game { state, inputs };
        let peer = |me| {
            let library = L::start(Socket { me, network: network.clone() }, peers, window_frames);
            Peer { library, game: game.clone(), next_tick: began }
        };
        Self { case, peers: (0..peers).map(peer).collect(), network, tally: Tally::default() }
    }

    /// As in ggrs's example, a peer that is ahead runs a tenth slower.
    fn tick(&mut self) {
        for (seat, Peer { library, game, next_tick }) in self.peers.iter_mut().enumerate() {
            let (began, frame) = (Instant::now(), game.state.frame());
            if began >= *next_tick {
                if library.poll() {
                    library.advance(seat, self.case.held(seat, frame), game);
                }
                self.tally.stalled_ticks += u32::from(game.state.frame() == frame);
                self.tally.work += began.elapsed();
                *next_tick += if library.is_ahead() { TICK * 11 / 10 } else { TICK };
            }
        }
    }
}

//! Whole clients, with the real transport, on the simulated internet and its clock.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tandem_core::netplay::TICK;
use tandem_core::room::{RoomSettings, Wish};
use tandem_core::sim::{Input, State};
use tandem_games::BUILTIN;
use tandem_net::client::{Client, Config, Plan};
use tandem_net::store::DataDir;
use tandem_net::transport::Role;
use tandem_net::transport::testing::{Internet, Way, Weather};

use crate::{Case, MEASURED, Tally, WARM_UP};

/// IP, UDP, DTLS and SCTP, and half of the packet that acknowledges every second one.
const WEBRTC_BYTES: usize = 93 + 47;
const CODE: &str = "7KQ2M-X9TB4";

struct Table<'a> {
    case: &'a Case,
    internet: Internet,
    clients: Vec<Client>,
    now: Duration,
    work: Duration,
}

/// Gives the tally, and the rollback window that the host chose.
pub fn play(case: &Case) -> (Tally, u8) {
    let internet = Internet::new(1, Weather::clear(case.trace.kind.round_trip_ms()));
    let machines = Vec::from_iter((0..case.peers()).map(|_| internet.machine()));
    let folders = Vec::from_iter(machines.iter().map(|_| tempfile::tempdir().unwrap()));
    let config = |peer: usize| {
        Config::new(&BUILTIN, DataDir::at(folders[peer].path()), BUILTIN.person(peer))
    };
    // When the trace began, and the bytes since.
    let meter = Arc::new(Mutex::new((Duration::ZERO, 0)));
    let (trace, nodes, shared) = (case.trace.clone(), machines.clone(), meter.clone());
    internet.shape(move |now, ends, bytes| {
        let [from, to] = ends.map(|end| nodes.iter().position(|&it| it == end).unwrap());
        let (began, sent) = &mut *shared.lock().unwrap();
        *sent += bytes + WEBRTC_BYTES;
        trace.trip(now - *began, from, to)
    });

    let mut settings = RoomSettings::new(case.setup.options.clone());
    settings.max_players = case.peers() as u8;
    let network = internet.network(machines[0], Role::Host { chosen_code: true }, Way::Server);
    let clients = vec![Client::host(config(0), Plan::new(settings), network)];
    let mut table = Table { case, internet, clients, now: Duration::ZERO, work: Duration::ZERO };
    table.run(Duration::from_secs(5));
    for (peer, &machine) in machines.iter().enumerate().skip(1) {
        let network = table.internet.network(machine, Role::Guest, Way::Server);
        let client =
            Client::join_over(config(peer), Wish::Play { ready: true }, CODE, |_| Ok(network));
        table.clients.push(client.unwrap());
        table.run(Duration::from_secs(15));
    }
    table.clients[0].start().unwrap();
    table.run(WARM_UP);

    let before = table.stalled_ticks();
    (*meter.lock().unwrap(), table.work) = ((table.now, 0), Duration::ZERO);
    table.run(MEASURED);
    let host = table.clients[0].contest().unwrap();
    assert!(
        host.confirmed_frames() > 1800 && table.clients[0].room().unwrap().absences().is_empty()
    );
    let (stalled_ticks, bytes) = (table.stalled_ticks() - before, meter.lock().unwrap().1);
    (Tally { stalled_ticks, bytes, work: table.work }, host.header().setup.window_frames)
}

impl Table<'_> {
    fn run(&mut self, time: Duration) {
        for _ in 0..time.as_nanos() / TICK.as_nanos() {
            self.now += TICK;
            self.internet.advance(TICK);
            for (seat, client) in self.clients.iter_mut().enumerate() {
                let held = self.case.held(seat, client.state().map_or(0, State::frame));
                let began = Instant::now();
                client.set_input(0, Input { held: held.into(), ..Input::NONE });
                client.tick(self.now);
                self.work += began.elapsed();
                while client.poll().is_some() {}
            }
        }
    }

    fn stalled_ticks(&self) -> u32 {
        self.clients.iter().map(|it| it.contest().unwrap().stats().stalled_ticks).sum()
    }
}

//! Loads a real `tandem serve`: memory for waiting rooms, and the delay that its relay adds.
//! Run it with `cargo bench --bench server`. It reads memory from /proc, so that figure needs Linux.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use futures::future::join_all;
use futures::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};
use uuid::Uuid;

const WAITING_ROOMS: usize = 2000;
const MATCHES: u32 = 100;
const TICK: Duration = Duration::from_micros(16_667);
const TICKS: usize = 600;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start() -> Self {
        let mut process = Command::new(env!("CARGO_BIN_EXE_tandem"))
            .args("serve --json --listen 127.0.0.1:0 --max-connections-per-address 9999".split(' '))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let event: Value = serde_json::from_str(&line).unwrap();
        Self { process, address: event["address"].as_str().unwrap().to_owned() }
    }

    fn peak_memory(&self) -> Option<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        Some(status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().to_owned())
    }

    async fn enter(&self, room: &str, role: &str) -> (Socket, Uuid) {
        let url = format!("ws://{}/{room}?role={role}", self.address);
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (mut socket, _) = connect_async_with_config(url, Some(config), true).await.unwrap();
        loop {
            let message = socket.next().await.unwrap().unwrap().into_data();
            if let Some(id) =
                serde_json::from_slice::<Value>(&message).unwrap()["IdAssigned"].as_str()
            {
                return (socket, id.parse().unwrap());
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// Sends a datagram of the usual size each tick, and returns how long each of the other's took.
async fn play(socket: Socket, other: Uuid, epoch: Instant, phase: Duration) -> Vec<Duration> {
    let (mut sink, stream) = socket.split();
    let send = async {
        let mut ticks = tokio::time::interval_at((epoch + phase).into(), TICK);
        for _ in 0..TICKS {
            ticks.tick().await;
            let packet = [*other.as_bytes(), epoch.elapsed().as_nanos().to_le_bytes()].concat();
            sink.send(Message::binary(packet)).await.unwrap();
        }
    };
    let delays = stream.filter_map(|message| async move {
        let Message::Binary(packet) = message.unwrap() else { return None };
        Some(
            epoch.elapsed() - Duration::from_nanos_u128(u128::from_le_bytes(*packet.last_chunk()?)),
        )
    });
    tokio::join!(send, delays.take(TICKS).collect()).1
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = Server::start();
    let mut waiting = Vec::new();
    for room in 0..WAITING_ROOMS {
        waiting.push(server.enter(&format!("waiting-{room}"), "host").await);
    }
    println!(
        "{WAITING_ROOMS} waiting rooms: {}",
        server.peak_memory().as_deref().unwrap_or("unknown")
    );

    let mut players = Vec::new();
    for room in (0..MATCHES).map(|number| format!("match-{number}")) {
        let (host, host_id) = server.enter(&room, "host").await;
        let (guest, guest_id) = server.enter(&room, "returning").await;
        players.extend([(host, guest_id), (guest, host_id)]);
    }
    let epoch = Instant::now();
    let playing = players.into_iter().zip(0..).map(|((socket, other), number)| {
        tokio::spawn(play(socket, other, epoch, TICK * number / (2 * MATCHES)))
    });
    let mut delays: Vec<_> = join_all(playing).await.into_iter().flat_map(Result::unwrap).collect();
    assert_eq!(delays.len(), 2 * MATCHES as usize * TICKS, "packets were lost");
    delays.sort();
    let [median, tail] = [50, 99].map(|percent| delays[delays.len() * percent / 100]);
    println!(
        "{MATCHES} relayed matches, sender to receiver: median {median:.2?}, 99th percentile {tail:.2?}"
    );
}

//! Meeting by code: at a Tandem server, at a plain matchbox server and through Nostr.

use std::net::{SocketAddr, TcpStream};

use futures::{SinkExt, StreamExt};
use matchbox_signaling::SignalingServer;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::broadcast;
use tokio_tungstenite::tungstenite::{self, Message};

use super::*;
use crate::server::{Config, Server};

const CODE: &str = "7KQ2M-X9TB4";

fn at_server(address: SocketAddr) -> Meeting {
    Meeting {
        server: Some(format!("ws://{address}")),
        room: Some(CODE.into()),
        ..Meeting::default()
    }
}

fn serve() -> (Server, Meeting) {
    let server = Server::start("127.0.0.1:0", Config::default()).unwrap();
    let meeting = at_server(server.address());
    (server, meeting)
}

/// Passes every event to every client, or refuses them all. The lab uses a real relay.
fn nostr_relay(runtime: &Runtime, accepts: bool) -> String {
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("ws://{}", listener.local_addr().unwrap());
    let everybody = broadcast::Sender::<Value>::new(256);
    runtime.spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let (everybody, mut events) = (everybody.clone(), everybody.subscribe());
            tokio::spawn(async move {
                let mut socket = tokio_tungstenite::accept_async(stream).await.ok()?;
                loop {
                    let reply = tokio::select! {
                        event = events.recv() => json!(["EVENT", "room", event.ok()?]),
                        message = socket.next() => {
                            let message: Value = serde_json::from_slice(&message?.ok()?.into_data()).ok()?;
                            if message[0] == "EVENT" && accepts {
                                everybody.send(message[1].clone()).ok()?;
                            }
                            if message[0] == "REQ" {
                                json!(["EOSE", message[1]])
                            } else {
                                json!(["OK", message[1]["id"], accepts, "restricted: pay first"])
                            }
                        }
                    };
                    if socket.send(Message::text(reply.to_string())).await.is_err() {
                        return Some(());
                    }
                }
            });
        }
    });
    url
}

/// A guest finds the host among others, and nobody else can host the code.
fn meet(meeting: &Meeting) {
    let mut first = Peer::hosting(meeting);
    let mut guests = ["7kq2m x9tb4", CODE].map(|code| Peer::new(join(meeting, code)));
    let mut rival = Peer::new(host(meeting, ""));
    let [one, other] = &mut guests;
    run([&mut first, one, other, &mut rival], |[host, guests @ .., rival]| {
        let is_in = |it: &Peer| it.is_settled() && host.links.contains(&it.id());
        rival.failure.is_some()
            && guests.iter().all(|it| is_in(it) || it.failure.is_some() && it.lacks_webrtc())
    });
    assert!(
        matches!(rival.failure, Some(NetworkError::CodeTaken { .. })) && rival.opened.is_none()
    );
    for guest in guests.iter_mut().filter(|guest| guest.failure.is_none()) {
        assert_eq!(guest.links, [first.id()]);
        exchange(&mut first, guest);
    }
}

#[test]
fn at_a_tandem_server() {
    let (_server, meeting) = serve();
    assert!(matches!(failure(join(&meeting, CODE)), NetworkError::NoSuchRoom { .. }));
    meet(&meeting);
}

#[test]
fn at_a_plain_matchbox_server() {
    let runtime = Runtime::new().unwrap();
    let mut server = SignalingServer::full_mesh_builder(([127, 0, 0, 1], 0)).build();
    let meeting = at_server(server.bind().unwrap());
    runtime.spawn(server.serve());
    meet(&meeting);
}

#[test]
fn through_nostr_while_any_relay_works() {
    let runtime = Runtime::new().unwrap();
    let nostr = [false, true, true].map(|accepts| nostr_relay(&runtime, accepts)).to_vec();
    meet(&Meeting { nostr, room: Some(CODE.into()), ..Meeting::default() });
}

#[test]
fn a_relay_that_refuses_is_quoted() {
    let runtime = Runtime::new().unwrap();
    let meeting = Meeting { nostr: vec![nostr_relay(&runtime, false)], ..Meeting::default() };
    assert!(failure(host(&meeting, "")).to_string().contains("restricted: pay first"));
}

#[test]
fn a_room_comes_back_with_its_server() {
    let (server, meeting) = serve();
    let mut host = Peer::hosting(&meeting);
    let mut guest = Peer::new(join(&meeting, CODE));
    run([&mut host, &mut guest], |[host, guest]| guest.is_settled() && !host.links.is_empty());
    let address = server.address().to_string();
    drop(server);
    guest.network.send(host.id(), Channel::Reliable, b"meanwhile");
    let _server = Server::start(&address, Config::default()).unwrap();
    run([&mut host, &mut guest], |[host, guest]| {
        !host.reliable.is_empty()
            && [host, guest].iter().all(|it| it.progress.contains(&Progress::MeetingBack))
    });
    assert_eq!(host.reliable, [b"meanwhile"]);
    let mut newcomer = Peer::new(join(&meeting, CODE));
    run([&mut host, &mut guest, &mut newcomer], |[host, ..]| host.links.len() == 2);
    assert!(host.unlinked.is_empty() && guest.unlinked.is_empty());
}

#[test]
fn a_malformed_offer_costs_only_that_link() {
    let (server, meeting) = serve();
    let mut host = Peer::hosting(&meeting);
    let mut guest = Peer::new(join(&meeting, CODE));
    run([&mut host, &mut guest], |[host, guest]| guest.is_settled() && host.is_settled());

    let stream = TcpStream::connect(server.address()).unwrap();
    let (mut bad, _) = tungstenite::client(
        format!(
            "ws://server/{}",
            crate::transport::Secret::derive(CODE.parse().unwrap()).room_id()
        ),
        stream,
    )
    .unwrap();
    let host_id = uuid::Uuid::from_u128(host.id().0);
    let hello = crate::transport::tests::greeting_with_offer(CODE, "nonsense");
    bad.send(Message::binary(crate::transport::wire::address_packet(host_id, &hello))).unwrap();
    run([&mut host, &mut guest], |[host, _]| host.links.len() == 2 && host.lacks_webrtc());
    exchange(&mut host, &mut guest);

    drop(bad);
    run([&mut host, &mut guest], |[host, _]| !host.unlinked.is_empty());
    assert_eq!(host.unlinked, host.links[1..]);
}

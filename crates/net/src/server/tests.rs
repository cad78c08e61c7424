//! The server as a plain WebSocket client sees it.

use std::io::{Read, Write};
use std::net::TcpStream;

use ed25519_dalek::SigningKey;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};
use uuid::Uuid;

use super::*;
use crate::transport::Secret;
use crate::transport::wire::{self, Claim, Hosting, Proof};

struct Client(WebSocket<TcpStream>);

fn serve(limits: Limits) -> Server {
    Server::start("127.0.0.1:0", Config { limits, ..Config::default() }).unwrap()
}

fn connect(server: &Server) -> TcpStream {
    let stream = TcpStream::connect(server.address()).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    stream
}

fn get(server: &Server, path: &str) -> String {
    let (mut stream, mut page) = (connect(server), String::new());
    write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
    stream.read_to_string(&mut page).unwrap();
    page
}

impl Client {
    fn new(server: &Server, path: &str) -> Self {
        Self::forwarded(server, path, "192.0.2.1")
    }

    /// It names the id of one key, and signs with another or the same.
    fn signing(server: &Server, path: &str, [named, signer]: [u8; 2]) -> Self {
        let [named, signer] = [named, signer].map(|it| SigningKey::from_bytes(&[it; 32]));
        let id = wire::id_of(named.verifying_key().as_bytes());
        let mut client = Self::new(server, &format!("{path}&id={id}"));
        let challenge = serde_json::from_value(client.find("Challenge")).unwrap();
        client.claim(&Claim::Proof(Proof::new(&signer, challenge)));
        client
    }

    fn keyed(server: &Server, path: &str, key: u8) -> Self {
        Self::signing(server, path, [key; 2])
    }

    fn claim(&mut self, claim: &Claim) {
        self.0.send(Message::text(json!(claim).to_string())).unwrap();
    }

    /// Says that it hosts the room, and gives the voucher that it gets for that, if any.
    fn vouched(&mut self, id: Uuid, code: &str) -> Option<Value> {
        self.claim(&Claim::Hosts(Hosting::Yes));
        self.claim(&Claim::Vouch(tandem_core::sim::Line::new(code)));
        self.signal(id, "done");
        let answers =
            std::iter::repeat_with(|| self.next()).take_while(|it| it["Signal"].is_null());
        answers.filter_map(|it| it.get("Voucher").cloned()).last()
    }

    fn forwarded(server: &Server, path: &str, chain: &str) -> Self {
        let mut request = format!("ws://server{path}").into_client_request().unwrap();
        request.headers_mut().insert("x-forwarded-for", chain.parse().unwrap());
        Self(tungstenite::client(request, connect(server)).unwrap().0)
    }

    fn next(&mut self) -> Value {
        match self.0.read().unwrap() {
            Message::Text(text) => serde_json::from_str(&text).unwrap(),
            other => panic!("the server sent {other:?}"),
        }
    }

    /// Skips to the first message of this kind.
    fn find(&mut self, kind: &str) -> Value {
        (0..100).find_map(|_| self.next().get(kind).cloned()).unwrap()
    }

    fn id(&mut self) -> Uuid {
        serde_json::from_value(self.find("IdAssigned")).unwrap()
    }

    fn signal(&mut self, to: Uuid, data: &str) {
        let request = json!({"Signal": {"receiver": to, "data": data}});
        self.0.send(Message::text(request.to_string())).unwrap();
    }

    fn relay(&mut self, to: Uuid, payload: &[u8]) {
        _ = self.0.send(Message::binary(wire::address_packet(to, payload)));
    }
}

#[test]
fn speaks_matchbox_to_a_plain_client() {
    let server = serve(Limits::default());
    let mut first = Client::new(&server, "/room");
    let first_id: Uuid = serde_json::from_value(first.next()["IdAssigned"].clone()).unwrap();
    let mut second = Client::new(&server, "/room?next=2");
    let second_id = second.id();
    assert_eq!(first.next(), json!({"NewPeer": second_id}));
    for ignored in ["\"KeepAlive\"", "not JSON", "{\"Signal\":7}", &"[".repeat(9999)] {
        second.0.send(Message::text(ignored)).unwrap();
    }
    second.0.send(Message::binary(vec![1, 2, 3])).unwrap();
    second.signal(first_id, "offer");
    assert_eq!(first.next(), json!({"Signal": {"sender": second_id, "data": "offer"}}));
    drop(second);
    assert_eq!(first.next(), json!({"PeerLeft": second_id}));
}

#[test]
fn a_peer_reaches_only_its_own_room() {
    let server = serve(Limits::default());
    let [mut inside, mut outside] = ["/a", "/b"].map(|room| Client::new(&server, room));
    let (inside_id, outside_id) = (inside.id(), outside.id());
    outside.signal(inside_id, "intrusion");
    outside.relay(inside_id, b"intrusion");
    // Its own message comes back only after those two have been dealt with.
    outside.signal(outside_id, "done");
    outside.find("Signal");
    inside.relay(inside_id, b"own");
    assert_eq!(inside.0.read().unwrap().into_data(), wire::address_packet(inside_id, b"own"));

    assert!(get(&server, "/health").starts_with("HTTP/1.0 200"));
    let metrics = get(&server, "/metrics");
    for line in ["\ntandem_rooms 2\n", "\ntandem_peers 2\n", "\ntandem_signals_total 1\n"] {
        assert!(metrics.contains(line), "{metrics}");
    }
}

#[test]
fn a_room_stays_its_hosts_while_anybody_is_in_it() {
    let server = serve(Limits::default());
    let refusal = |path| Client::new(&server, path).find("Refused");
    assert_eq!(refusal("/r?role=returning"), "no_such_room");
    let mut host = Client::keyed(&server, "/r?role=host", 1);
    let host_id = host.id();
    let mut guest = Client::keyed(&server, "/r?role=returning", 2);
    assert_eq!(guest.find("Welcome")["host"], json!(host_id));
    host.find("NewPeer");
    assert_eq!(Client::signing(&server, "/r?role=host", [1, 3]).find("Refused"), "unproved");
    assert_eq!(refusal("/r?role=host"), "code_taken");
    drop(host);
    guest.find("PeerLeft");
    assert_eq!(refusal("/r?role=host"), "code_taken");
    assert_eq!(Client::new(&server, "/r?role=returning").find("Welcome")["host"], json!(host_id));
    assert_eq!(Client::keyed(&server, "/r?role=host", 1).id(), host_id);
}

#[test]
fn only_a_rooms_connected_host_gets_a_voucher() {
    const CODE: &str = "7KQ2M-X9TB4";
    let server = serve(Limits::default());
    let path = |role| format!("/{}?role={role}", Secret::derive(CODE.parse().unwrap()).room_id());
    let [mut host, mut guest] = [(1, "host"), (2, "returning")].map(|(key, role)| {
        let mut client = Client::keyed(&server, &path(role), key);
        (client.id(), client)
    });
    assert!(host.1.vouched(host.0, CODE).is_some());
    assert_eq!(guest.1.vouched(guest.0, CODE), None);
    let mut late = Client::new(&server, &path("returning"));
    assert_eq!([late.next(), late.next()][1], "Listed");
    host.1.claim(&Claim::Vouch(tandem_core::sim::Line::new("00000-00000")));
    assert_eq!(host.1.find("Refused"), "unproved");
    guest.1.find("PeerLeft");
    assert!(guest.1.vouched(guest.0, CODE).is_some());
}

#[test]
fn a_phones_room_is_remembered_when_its_connection_has_gone() {
    let server = serve(Limits::default());
    let mut host = Client::keyed(&server, "/r?role=host", 1);
    host.claim(&Claim::Hosts(Hosting::OnPhone));
    host.0.close(None).unwrap();
    while host.0.read().is_ok() {}
    let mut guest = Client::new(&server, "/r?role=returning");
    assert_eq!([guest.next(), guest.next()][1], "HostMaySleep");
    assert_eq!(guest.find("Refused"), "no_such_room");
}

#[test]
fn a_scout_learns_which_run_of_a_server_it_has_reached_and_enters_no_room() {
    let limits = Limits { max_rooms: 1, ..Limits::default() };
    let start =
        || Server::start("127.0.0.1:0", Config { limits, behind_proxy: true, ..Config::default() });
    let (server, other) = (start().unwrap(), start().unwrap());
    let scout = |server| Client::new(server, "/r?role=scout").next()["Instance"].clone();
    let mut host = Client::new(&server, "/r?role=host");
    let ours = host.next()["Instance"].clone();
    let host_id = host.id();
    assert!(ours["may_be_pooled"] == true && ours["settles_in_ms"].as_u64() > Some(0));
    assert_eq!(scout(&server)["id"], ours["id"]);
    assert_ne!(scout(&other)["id"].as_u64().unwrap(), ours["id"].as_u64().unwrap());
    host.signal(host_id, "nobody came");
    assert_eq!(host.next()["Signal"]["data"], "nobody came");
    assert!(get(&other, "/metrics").contains("\ntandem_rooms 0\n"));
    // It has no place for a second room.
    assert!(Client::new(&server, "/s?role=scout").0.read().unwrap().is_close());
}

#[test]
fn a_new_connection_replaces_the_old_without_a_departure() {
    let server = serve(Limits::default());
    let mut watcher = Client::new(&server, "/r");
    let watcher_id = watcher.id();
    let mut old = Client::keyed(&server, "/r?any", 1);
    let id = old.id();
    let mut new = Client::keyed(&server, "/r?any", 1);
    assert!(old.0.read().unwrap().is_close());
    new.signal(watcher_id, "here");
    assert_eq!([watcher.next(), watcher.next()], [json!({"NewPeer": id}), json!({"NewPeer": id})]);
    assert_eq!(watcher.next()["Signal"]["data"], "here");
}

#[test]
fn counts_are_limited() {
    let usual = Limits::default();
    for (limits, second, reason) in [
        (Limits { max_peers_per_room: 1, ..usual }, "/a?role=returning", "room_full"),
        (Limits { max_rooms: 1, ..usual }, "/b?role=host", "too_many_rooms"),
        (
            Limits { max_connections_per_address: 1, ..usual },
            "/b?role=host",
            "too_many_connections",
        ),
    ] {
        let server = serve(limits);
        let mut first = Client::new(&server, "/a?role=host");
        first.id();
        assert_eq!(Client::forwarded(&server, second, "192.0.2.2").find("Refused"), reason);
        assert!(get(&server, "/metrics").contains(&format!("{{reason=\"{reason}\"}} 1")));
    }
}

#[test]
fn behind_a_proxy_only_its_own_entry_names_the_client() {
    let limits = Limits { max_connections_per_address: 1, ..Limits::default() };
    let config = Config { limits, behind_proxy: true, ..Config::default() };
    let server = Server::start("127.0.0.1:0", config).unwrap();
    let mut held = ["192.0.2.1", "192.0.2.2"].map(|from| Client::forwarded(&server, "/a", from));
    assert_ne!(held[0].id(), held[1].id());
    let mut forger = Client::forwarded(&server, "/b?role=host", "192.0.2.3, 192.0.2.1");
    assert_eq!(forger.find("Refused"), "too_many_connections");
}

#[test]
fn size_rate_and_idle_time_are_limited() {
    let usual = Limits::default();
    for (limits, count, size, reason) in [
        (Limits { max_message_bytes: 100, ..usual }, 1, 100, "too_big"),
        (Limits { max_messages_per_second: 2, ..usual }, 100, 1, "too_fast"),
        (Limits { max_bytes_per_second: 100, ..usual }, 5, 1000, "too_fast"),
        (Limits { idle_seconds: 1, ..usual }, 0, 0, "idle"),
    ] {
        let server = serve(limits);
        let mut client = Client::new(&server, "/a?role=host");
        (0..count).for_each(|_| client.relay(Uuid::nil(), &vec![0; size]));
        assert_eq!(client.find("Refused"), reason);
    }
}

#[test]
fn a_peer_that_never_reads_is_cut_off() {
    let server = serve(Limits { max_bytes_per_second: u32::MAX, ..Limits::default() });
    let mut sender = Client::new(&server, "/a");
    sender.id();
    let mut deaf = Client::new(&server, "/a");
    let deaf_id = deaf.id();
    (0..400).for_each(|_| sender.relay(deaf_id, &[0; 60_000]));
    assert_eq!(sender.find("PeerLeft"), json!(deaf_id));
}

#[test]
fn stopping_closes_each_connection_and_reports_no_departure() {
    let server = serve(Limits::default());
    let mut first = Client::new(&server, "/a");
    first.id();
    let mut second = Client::new(&server, "/a");
    second.id();
    first.find("NewPeer");
    drop(server);
    assert!([first, second].iter_mut().all(|client| client.0.read().unwrap().is_close()));
}

#[test]
fn a_file_in_a_folder_of_the_site_is_given_out() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    for name in ["index.html", "art/ship.txt"] {
        std::fs::write(folder.path().join(name), name).unwrap();
    }
    let site = Some(Site::load(folder.path()).unwrap());
    let server = Server::start("127.0.0.1:0", Config { site, ..Config::default() }).unwrap();
    assert!(get(&server, "/art/ship.txt").ends_with("art/ship.txt"));
    assert!(get(&server, "/art/other.txt").contains("404"));
}

#[test]
fn by_default_a_full_room_at_one_address_relays_all_its_play() {
    let server = serve(Limits::default());
    let mut host = Client::keyed(&server, "/room?role=host", 0);
    // Until its proof has been checked, there is no room.
    host.id();
    let mut guests = Vec::from_iter((1..160).map(|_| {
        let mut guest = Client::new(&server, "/room?role=returning");
        (guest.id(), guest)
    }));
    assert_eq!(Client::new(&server, "/room?role=returning").find("Refused"), "room_full");
    // A match's start, and then four seconds of play, as after a freeze.
    for (bytes, count) in [(20 << 10, 2), (250, 240)] {
        for (id, _) in &guests[..131] {
            (0..count).for_each(|_| host.relay(*id, &vec![0; bytes]));
        }
    }
    for (_, guest) in &mut guests[..131] {
        let messages = std::iter::repeat_with(|| guest.0.read().unwrap());
        assert_eq!(messages.filter(Message::is_binary).take(242).count(), 242);
    }
}

//! Strangers at a server: its list of rooms, quick matches and broadcasts.

use std::collections::BTreeMap;
use std::thread::sleep;
use std::time::Duration;

use crate::peers::{assert_played_together, join, result_of};
use crate::support::{Home, Running};

fn serve(home: &Home) -> (Running, String) {
    let mut server = home.start("serve --listen 127.0.0.1:0 --json");
    let flag = format!("--server {}", server.wait_for("serving")["url"]);
    (server, flag)
}

#[test]
fn only_a_room_that_asks_is_listed_and_its_name_stays_text() {
    let home = Home::new();
    let (_server, at) = serve(&home);
    let mut hosts = ["--name quiet", "tanks --public --name '<b>\u{1b}[2JAnn'"]
        .map(|flags| home.start(&format!("host {flags} {at} --headless --json")));
    let rooms = hosts.each_mut().map(|host| host.wait_for("room"));
    let ask = |_| {
        sleep(Duration::from_millis(100));
        Some(home.run(&format!("rooms {at} --json")).succeeded()).filter(|it| !it.stdout.is_empty())
    };
    let listed = (0..100).find_map(ask).unwrap().event("listed");
    assert_eq!((&listed["room"], &listed["game"]), (&rooms[1]["room"], &"tanks".into()));
    assert_eq!((&listed["people"], &listed["seats"]), (&1.into(), &2.into()));
    let words = home.run(&format!("rooms {at}")).succeeded().stdout;
    assert!(words.contains("<b>") && !words.contains('\u{1b}'), "{words}");
    home.run("host --public --headless --nostr ws://127.0.0.1:1").failed(1, "server");
}

fn seek(people: usize, is_played_out: bool) {
    let home = Home::new();
    let (_server, at) = serve(&home);
    let start = |peer| {
        home.start(&format!(
            "join --quick blocks {at} --headless --json --bot-level 1 --name p{peer}"
        ))
    };
    let mut peers = Vec::from_iter((0..people).map(start));
    let mut matches = BTreeMap::<_, Vec<_>>::new();
    let seeds =
        Vec::from_iter(peers.iter_mut().map(|it| it.wait_for("started")["seed"].to_string()));
    seeds.into_iter().zip(peers).for_each(|(seed, it)| matches.entry(seed).or_default().push(it));
    assert!(matches.values().all(|pair| pair.len() == 2));
    for pair in matches.into_values().filter(|_| is_played_out) {
        assert_played_together(&home, &Vec::from_iter(pair.into_iter().map(result_of)));
    }
}

#[test]
fn four_who_seek_a_quick_match_at_once_pair_off() {
    seek(4, false);
}

#[test]
#[ignore = "takes two minutes, and needs --release"]
fn twenty_who_seek_a_quick_match_at_once_play_ten() {
    seek(20, true);
}

#[test]
fn a_broadcast_is_watched_by_its_address_alone() {
    let home = Home::new();
    let (_server, at) = serve(&home);
    let mut host = home
        .start(&format!("host {at} --broadcast --no-spectators --frames 480 --headless --json"));
    let room = host.wait_for("room");
    let address = room["broadcast"].as_str().unwrap();
    assert!(!address.contains(room["room"].as_str().unwrap()));
    let viewer = home.start(&format!("watch {address} --headless --json"));
    home.run(&format!("join {address} --headless")).failed(1, "broadcast");
    let guest = join(&home, &room["link"].to_string(), "guest");
    assert_played_together(&home, &[host, guest, viewer].map(result_of));
}

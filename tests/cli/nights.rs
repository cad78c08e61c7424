//! More people than seats. The ignored tests play whole evenings, one at a time on a release build.

use std::collections::VecDeque;

use serde_json::{Value, json};

use crate::peers::{assert_played_together, join_as, total};
use crate::support::{Finished, Home, Running};

/// Weak bots under this gravity soon top out.
const SHORT: &str = "--level 20 --bot-level 1 --name p0";

/// The server, the invite link, and the peers in their order of arrival.
fn gather(home: &Home, flags: &str, people: usize) -> (Running, String, Vec<Running>) {
    let (server, host, link) = home.host_at_server(&format!("{SHORT} {flags}"));
    let mut peers = vec![host];
    for peer in 1..people {
        peers.push(join_as(home, &link, &format!("p{peer}"), "--bot-level 1"));
        peers[0].wait_for_note(&format!("p{peer} joined"));
    }
    (server, link, peers)
}

fn names(result: &Value) -> Vec<Value> {
    result["seats"].as_array().unwrap().iter().map(|seat| seat["name"].clone()).collect()
}

fn winner_stays(people: usize, turns: usize) {
    let home = Home::new();
    let flags = format!("--queue winner-stays --turns {turns}");
    let (_server, _, peers) = gather(&home, &flags, people);
    let peers: Vec<Finished> = peers.into_iter().map(|peer| peer.finish().succeeded()).collect();
    let played = peers[0].events("result");
    assert_eq!(played.len(), turns);
    let mut waiting = VecDeque::from_iter((0..people).map(|peer| json!(format!("p{peer}"))));
    let mut seated = Vec::from_iter(waiting.drain(..2));
    for result in &played {
        assert_eq!(names(result), seated);
        assert!(total(result, "pieces") > 10);
        for seat in (0..2).filter(|&seat| result["winners"] != json!([seat])) {
            let next = waiting.pop_front().unwrap();
            waiting.push_back(std::mem::replace(&mut seated[seat], next));
        }
    }
    for peer in &peers {
        assert!(peer.events("result").iter().any(|result| result["role"] == "player"));
        let last_pair = json!(names(&played[turns - 1]));
        assert!(peer.events("queue").iter().any(|queue| queue["seated"] == last_pair));
    }
    let last = Vec::from_iter(peers.iter().map(|peer| peer.events("result").pop().unwrap()));
    assert_played_together(&home, &last);
}

#[test]
fn a_third_person_waits_and_plays_the_winner() {
    winner_stays(3, 2);
}

#[test]
#[ignore = "takes two minutes"]
fn six_people_take_two_seats_in_order_for_ten_matches() {
    winner_stays(6, 10);
}

#[test]
fn a_knockout_of_three_has_a_bye_and_exports_its_replays() {
    let home = Home::new();
    let (_server, _, peers) =
        gather(&home, "--tournament single --entrants 3 --standings a.zip", 3);
    let last = |peer: Running| peer.finish().succeeded().events("standings").pop().unwrap();
    let standings = Vec::from_iter(peers.into_iter().map(last));
    assert!(standings.iter().all(|it| *it == standings[0] && it["finished"] == true));
    assert!(
        ![&standings[0]["bouts"][0]["winner"], &standings[0]["bouts"][0]["loser"]]
            .contains(&&json!("p0"))
    );
    let archive = zip::ZipArchive::new(std::fs::File::open(home.path("a.zip")).unwrap()).unwrap();
    assert_eq!(archive.file_names().filter(|name| name.ends_with(".tandem")).count(), 2);
}

#[test]
#[ignore = "takes three minutes"]
fn a_double_elimination_of_eight_outlives_a_player_and_then_its_host() {
    let home = Home::new();
    let (_server, link, mut peers) = gather(&home, "--tournament double --entrants 8 --wait 20", 8);
    let mut witness = peers.pop().unwrap();
    let return_of =
        |name| home.start(&format!("join {link} --headless --json --bot-level 1 --name {name}"));
    // The second bout is its own.
    (0..2).for_each(|_| drop(peers[3].wait_for("started")));
    peers.remove(3).kill();
    assert_eq!(witness.wait_for("away")["name"], "p3");
    peers.push(return_of("p3"));
    while witness.wait_for("standings")["bouts"].as_array().unwrap().len() < 5 {}
    peers.remove(0).kill();
    assert_ne!(witness.wait_for("host")["name"], "p0");
    peers.push(return_of("p0"));
    let witness = witness.finish().succeeded();
    let last = witness.events("standings").pop().unwrap();
    for peer in peers {
        assert_eq!(peer.finish().succeeded().events("standings").last(), Some(&last));
    }
    let places = last["standings"].as_array().unwrap();
    assert!(places.iter().map(|it| it["place"].as_u64().unwrap()).eq([1, 2, 3, 4, 5, 5, 7, 7]));
    assert!(places[1..].iter().all(|it| it["losses"] == 2), "{last}");
    let won = witness
        .events("result")
        .into_iter()
        .filter_map(|result| Some(names(&result).remove(result["winners"][0].as_u64()? as usize)));
    let bouts = last["bouts"].as_array().unwrap();
    let sorted = |mut names: Vec<String>| {
        names.sort();
        names
    };
    assert_eq!(
        sorted(won.map(|name| name.to_string()).collect()),
        sorted(bouts.iter().map(|bout| bout["winner"].to_string()).collect())
    );
}

#[test]
fn a_new_watch_link_gives_no_seat() {
    let home = Home::new();
    let mut server = home.start("serve --listen 127.0.0.1:0 --json");
    let url = &server.wait_for("serving")["url"];
    let mut host =
        home.start(&format!("host --server {url} --watch-link --frames 420 --headless --json"));
    let room = host.wait_for("room");
    let watch_link = room["watch_link"].as_str().unwrap();
    assert!(!watch_link.contains(room["room"].as_str().unwrap()));
    let watcher = home.start(&format!("watch '{watch_link}' --headless --json --name watcher"));
    host.wait_for_note("watcher");
    let altered = watch_link.replace(",watch=1", "");
    home.run(&format!("join '{altered}' --headless")).failed(1, "for watching only");
    let guest = join_as(&home, &room["link"].to_string(), "guest", "");
    let results = [host, guest, watcher].map(crate::peers::result_of);
    assert_played_together(&home, &results);
}

#[test]
fn a_playlist_is_played_in_turn_with_one_score() {
    let home = Home::new();
    let (host, room) = home.host("--playlist Blocks,tanks:rounds --first-to 2 --frames 300");
    let guest = join_as(&home, &room, "guest", "").finish().succeeded();
    let games =
        |peer: &Finished| Vec::from_iter(peer.events("result").iter().map(|it| it["mode"].clone()));
    assert_eq!(games(&host.finish().succeeded()), ["versus", "rounds", "versus"]);
    assert_eq!(games(&guest).len(), 3);
    home.run("host --playlist blocks,chess --headless --listen 127.0.0.1:0").failed(2, "chess");
}

#[test]
#[ignore = "takes a minute"]
fn a_knockout_of_eight_finishes_though_each_loser_is_killed() {
    let home = Home::new();
    let (_server, _, peers) = gather(&home, "--tournament single --entrants 8 --wait 5", 8);
    let mut peers = Vec::from_iter((0..).map(|it| json!(format!("p{it}"))).zip(peers));
    while peers.len() > 1 {
        let decided = 9 - peers.len();
        let bouts = loop {
            let standings = peers.last_mut().unwrap().1.wait_for("standings");
            if standings["bouts"].as_array().unwrap().len() >= decided {
                break standings["bouts"].as_array().unwrap().clone();
            }
        };
        let loser = peers.iter().position(|it| bouts.iter().any(|bout| bout["loser"] == it.0));
        peers.remove(loser.unwrap()).1.kill();
    }
    let (name, champion) = peers.pop().unwrap();
    let champion = champion.finish().succeeded();
    let last = champion.events("standings").pop().unwrap();
    assert_eq!((&last["finished"], &last["standings"][0]["name"]), (&json!(true), &name));
    assert!(last["bouts"].as_array().unwrap().iter().all(|it| it["how"] == "played"), "{last}");
    let played = champion.events("result").into_iter().filter(|it| it["role"] == "player");
    assert!(played.filter(|it| total(it, "pieces") > 10).count() >= 3);
}

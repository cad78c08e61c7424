//! Most of a room's players are left, and play on, under a new host if need be.

use serde_json::{Value, json};

use crate::peers::{
    assert_agree, assert_played_together, comings_and_goings, join, join_as, person, replay_of,
    standings, wait_for_frames,
};
use crate::support::{Finished, Home, Running};

#[test]
fn a_stand_in_plays_for_somebody_who_is_killed_until_the_wait_runs_out() {
    let victim = 2;
    let home = Home::new();
    let (_server, host, room) = home
        .host_at_server("--players 4 --seed 5 --frames 660 --wait 3 --name p0 --record p0.tandem");
    let mut peers = vec![host];
    for peer in 1..4 {
        peers.push(join_as(&home, &room, &format!("p{peer}"), ""));
        // Seats and seniority go by the order of arrival.
        peers[0].wait_for_note(&format!("p{peer} joined"));
    }
    wait_for_frames(&home, &format!("p{victim}.tandem"), 240);
    peers.remove(victim).kill();

    let survivors: Vec<_> = peers.into_iter().map(|peer| peer.finish().succeeded()).collect();
    let results: Vec<_> = survivors.iter().map(|peer| peer.event("result")).collect();
    assert_played_together(&home, &results);
    assert_eq!(results[0]["frames"], 660);
    for told in survivors.iter().map(comings_and_goings) {
        assert!(told.contains(&format!("away p{victim}")), "{told:?}");
    }
    let replay = replay_of(&home, &results[0]);
    let (epoch, departure) = (&replay["epochs"][0], &replay["departures"][0]);
    assert_eq!((&epoch["seats"][victim], &departure["seat"]), (&json!("stand_in"), &json!(victim)));
    assert!(epoch["frame"].as_u64() < departure["frame"].as_u64(), "{replay}");
}

#[test]
fn a_stand_in_that_comes_first_wins_nothing_and_is_named_to_players_and_spectators() {
    let home = Home::new();
    // The stand-in outlasts weak bots under this gravity.
    let (_server, mut host, room) =
        home.host_at_server("--players 3 --seed 5 --level 20 --bot-level 1 --name p0");
    let spectator = home.start(&format!("watch {room} --headless --json --name eye"));
    host.wait_for_note("eye joined");
    let in_words = home.start(&format!("join {room} --headless --name p1 --bot-level 1"));
    host.wait_for_note("p1 joined");
    let victim = join_as(&home, &room, "p2", "--bot-level 4");
    // The replay is half a second behind, so play is about to begin.
    wait_for_frames(&home, "p2.tandem", 60);
    victim.kill();

    for result in [host, spectator].map(|peer| peer.finish().succeeded().event("result")) {
        let told = [&result["outcome"], &result["winners"], &result["stood_in"]];
        assert_eq!(json!(told), json!(["win", [], [2]]));
        home.assert_verifies(&result);
    }
    let words = in_words.finish().succeeded().stdout;
    let is_marked = |line: &str| line.starts_with("  p2: ") && line.ends_with(", a bot stood in");
    assert!(words.contains("p1: no winner") && words.lines().any(is_marked), "{words}");
}

#[test]
fn a_series_outlives_its_host_and_a_newcomer_joins_with_the_old_code() {
    let home = Home::new();
    let (_server, host, link) = home.host_at_server(&series_flags(&home));
    finish_series(&home, host, &link, |_| link.clone());
}

#[test]
fn a_room_on_one_network_moves_to_its_new_hosts_address() {
    let home = Home::new();
    let (host, old_address) = home.host(&series_flags(&home));
    finish_series(&home, host, &old_address, |heir| {
        let address = heir.wait_for("room")["room"].as_str().unwrap().to_owned();
        assert_ne!(address, old_address);
        address
    });
}

/// Weak bots under this gravity top out within seconds, which the strong one outlasts.
fn series_flags(home: &Home) -> String {
    let rules = "--players 3 --first-to 3 --level 20 --seed 1 --wait 2 --bot-level 1";
    format!("{rules} {}", person(home, "p0"))
}

/// `room_now` gives what the newcomer joins, once the host is dead.
fn finish_series(
    home: &Home,
    mut host: Running,
    room: &str,
    room_now: impl FnOnce(&mut Running) -> String,
) {
    let homes = [Home::new(), Home::new(), Home::new(), Home::new()];
    let spectator = homes[3].start(&format!("watch {room} --headless --json --name eye"));
    host.wait_for_note("eye joined");
    let mut heir = join(&homes[0], room, "p1 --bot-level 4");
    host.wait_for_note("p1 joined");
    let third = join(&homes[1], room, "p2 --bot-level 1");
    wait_for_frames(home, "p0.tandem", 120);
    host.kill();
    let room = room_now(&mut heir);
    heir.wait_for("result");
    let newcomer = join(&homes[2], &room, "new --bot-level 1");

    let [heir, third, newcomer, spectator] =
        [heir, third, newcomer, spectator].map(|peer| peer.finish().succeeded());
    let series = heir.event("series");
    let champion = series["winners"][0].as_u64().unwrap_or_else(|| panic!("{heir:#?}")) as usize;
    assert_eq!(series["wins"][champion], 3);
    for peer in [&third, &newcomer, &spectator] {
        assert_eq!(peer.event("series"), series);
    }
    for peer in [&heir, &third, &spectator] {
        assert!(comings_and_goings(peer).contains(&"host p1".to_owned()), "{peer:#?}");
    }

    let results = [&heir, &third, &spectator].map(|peer| peer.events("result"));
    let count = results[0].len();
    assert!(count >= 3 && results.iter().all(|all| all.len() == count), "{results:#?}");
    for index in 0..count {
        assert_played_together(home, &results.each_ref().map(|all| all[index].clone()));
    }
    let last = [&heir, &newcomer].map(last_result);
    assert_agree(&last);
    assert_eq!((&last[1]["role"], &last[1]["seats"][2]["name"]), (&json!("player"), &json!("new")));
    let champions_wins = standings(&homes[champion]).into_iter().filter(|it| it == "won").count();
    assert_eq!(champions_wins, 3);
}

fn last_result(peer: &Finished) -> Value {
    peer.events("result").pop().unwrap()
}

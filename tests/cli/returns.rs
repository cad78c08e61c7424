//! One side of a duel is killed, and runs `join` again on the same data folder.

use std::thread::{scope, sleep};
use std::time::Duration;

use serde_json::json;

use crate::peers::{
    assert_played_together, comings_and_goings, join, join_as, person, replay_of, standings,
    wait_for_frames,
};
use crate::support::{Home, Running};

const KILLED_AT: u64 = 240;

#[test]
fn a_player_who_is_killed_at_a_server_comes_back_and_the_duel_is_played_out() {
    for_each_victim(|home, flags, victim| {
        let (_server, host, link) = home.host_at_server(flags);
        kill_and_return(home, host, &link, victim);
    });
}

#[test]
fn a_player_who_is_killed_on_one_network_comes_back_by_the_first_address() {
    for_each_victim(|home, flags, victim| {
        let (host, address) = home.host(flags);
        kill_and_return(home, host, &address, victim);
    });
}

/// `case` gets the host's home and flags, and the seat to kill.
fn for_each_victim(case: fn(&Home, &str, usize)) {
    scope(|scope| {
        for victim in [0, 1] {
            scope.spawn(move || {
                let home = Home::new();
                let flags = format!("--seed 5 --frames 540 --bot-level 2 {}", person(&home, "p0"));
                case(&home, &flags, victim);
            });
        }
    });
}

fn kill_and_return(hosts_home: &Home, host: Running, room: &str, victim: usize) {
    let homes = [hosts_home, &Home::new()];
    let mut peers = vec![host, join_as(homes[1], room, "p1", "")];
    let (home, name) = (homes[victim], format!("p{victim}"));
    wait_for_frames(home, &format!("{name}.tandem"), KILLED_AT);
    peers.remove(victim).kill();
    sleep(Duration::from_secs(5));
    let returner = join(home, room, &name).finish().succeeded();
    let stayer = peers.remove(0).finish().succeeded();

    let results = [returner.event("result"), stayer.event("result")];
    assert_eq!((&results[0]["outcome"], &results[0]["frames"]), (&json!("limit"), &json!(540)));
    assert_eq!(results[0]["role"], "player");
    assert_played_together(home, &results);
    assert!(results[0]["replay"].as_str().unwrap().ends_with(&format!("{name}.tandem")));
    let replay = replay_of(home, &results[0]);
    let last_epoch = replay["epochs"].as_array().unwrap().last().unwrap();
    assert!(last_epoch["frame"].as_u64() >= Some(KILLED_AT), "{replay}");
    assert_eq!(last_epoch["seats"], json!(["person", "person"]));

    let told = comings_and_goings(&stayer);
    for event in ["away", "back"] {
        assert!(told.contains(&format!("{event} {name}")), "{told:?}");
        assert!(stayer.events(event).iter().all(|event| event["seat"] == victim), "{told:?}");
    }
    assert_eq!(told.contains(&"host p1".to_owned()), victim == 0, "{told:?}");
    homes.iter().for_each(|home| assert_eq!(standings(home).len(), 1));
}

//! Real processes in a hub, and playing on past a desync.

use std::thread::{scope, sleep};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Finished, Home, Running};

fn finish_alike(home: &Home, peers: Vec<Running>) -> Vec<Finished> {
    let finished = Vec::from_iter(peers.into_iter().map(|peer| peer.finish().succeeded()));
    for result in finished.iter().map(|it| it.event("result")) {
        assert_eq!(result["hash"], finished[0].event("result")["hash"]);
        assert_eq!(result["outcome"], "limit");
        home.assert_verifies(&result);
    }
    finished
}

#[cfg(unix)]
#[test]
fn six_play_through_a_hub_and_only_the_one_who_freezes_is_late() {
    let home = Home::new();
    let (host, room) = home.host("blocks --mode royale --players 6 --bots 4 --frames 720");
    let join = |_| home.start(&format!("join {room} --headless --json"));
    let mut peers = Vec::from_iter([host].into_iter().chain((1..6).map(join)));
    peers[5].wait_for("started");
    for _ in 0..3 {
        sleep(Duration::from_millis(2500));
        peers[5].signal("STOP");
        sleep(Duration::from_millis(500));
        peers[5].signal("CONT");
    }
    let results = Vec::from_iter(finish_alike(&home, peers).iter().map(|it| it.event("result")));
    assert_eq!((&results[0]["stalled_ticks"], &results[0]["late_frames"]), (&json!(0), &json!(0)));
    let frozen = &results[5];
    assert!(frozen["late_frames"].as_u64() > Some(30), "{frozen}");
    assert!(frozen["rollbacks"].as_u64() > Some(0), "{frozen}");
    let has_played = |seat: &Value| seat["pieces"].as_u64() > Some(0);
    assert!(results[0]["seats"].as_array().unwrap().iter().all(has_played));
}

#[test]
fn three_of_four_play_on_past_a_desync_and_the_fourth_recovers() {
    scope(|scope| {
        for odd in [0, 2] {
            scope.spawn(move || {
                let home = Home::new();
                let flags = |peer| {
                    let fault = if peer == odd { "--inject-desync 300" } else { "" };
                    format!("--name p{peer} --bot-level 1 {fault}")
                };
                let (host, room) = home.host(&format!("--players 4 --frames 600 {}", flags(0)));
                let join =
                    |peer| home.start(&format!("join {room} --headless --json {}", flags(peer)));
                for peer in
                    finish_alike(&home, [host].into_iter().chain((1..4).map(join)).collect())
                {
                    let desync = peer.event("desync");
                    assert_eq!(
                        (&desync["frame"], &desync["alone"]),
                        (&json!(300), &json!(format!("p{odd}")))
                    );
                    assert_eq!(desync["fields"][0]["path"], "seats[0].score");
                }
            });
        }
    });
}

//! Steps and checks that the tests of online play share.
//!
//! A peer of a dev build takes about a tenth of a core, and one that is starved counts as away.
//! So a test runs few cases side by side.

use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::support::{Finished, Home, Running};

pub fn total(result: &Value, stat: &str) -> u64 {
    result["seats"].as_array().unwrap().iter().map(|seat| seat[stat].as_u64().unwrap()).sum()
}

#[track_caller]
pub fn assert_agree(results: &[Value]) {
    for key in ["hash", "frames", "outcome", "winners", "seats"] {
        assert!(
            results.iter().all(|result| result[key] == results[0][key]),
            "{key} in {results:#?}"
        );
    }
}

pub fn join(home: &Home, room: &str, name: &str) -> Running {
    home.start(&format!("join {room} --headless --json --name {name}"))
}

/// Flags for a player whose first match goes to `NAME.tandem` in its home.
pub fn person(home: &Home, name: &str) -> String {
    let file = home.path(&format!("{name}.tandem"));
    format!("--name {name} --record {}", shlex::try_quote(file.to_str().unwrap()).unwrap())
}

pub fn join_as(home: &Home, room: &str, name: &str, flags: &str) -> Running {
    home.start(&format!("join {room} --headless --json {} {flags}", person(home, name)))
}

/// Waits until the replay in `file` has this many frames.
pub fn wait_for_frames(home: &Home, file: &str, frames: u64) {
    let recorded = || {
        home.run(&format!("replay info --json {file}"))
            .events("replay")
            .first()
            .and_then(|info| info["frames"].as_u64())
    };
    // Starting a process costs more than a peer's play does, so ask only when the file has grown.
    let mut known_size = 0;
    let reached = (0..2400).any(|_| {
        sleep(Duration::from_millis(50));
        let size = home.path(file).metadata().map_or(0, |file| file.len());
        std::mem::replace(&mut known_size, size) != size && recorded() >= Some(frames)
    });
    assert!(reached, "the match did not reach frame {frames}");
}

#[track_caller]
pub fn result_of(peer: Running) -> Value {
    peer.finish().succeeded().event("result")
}

/// What `replay info` says of the replay of a `result` event.
pub fn replay_of(home: &Home, result: &Value) -> Value {
    home.run(&format!("replay info --json {}", result["replay"])).succeeded().event("replay")
}

/// One match of Blocks: every seat locked pieces, rollbacks ran, and each replay verifies to one hash.
#[track_caller]
pub fn assert_played_together(home: &Home, results: &[Value]) {
    assert_agree(results);
    let seats = results[0]["seats"].as_array().unwrap();
    assert!(seats.iter().all(|seat| seat["pieces"].as_u64() > Some(1)), "{seats:#?}");
    assert!(results.iter().any(|result| result["rollbacks"].as_u64() > Some(0)), "{results:#?}");
    results.iter().for_each(|result| home.assert_verifies(result));
}

/// The `away`, `back` and `host` events in order, each as its name and whom it is about.
pub fn comings_and_goings(peer: &Finished) -> Vec<String> {
    let describe = |line: Value| match line["event"].as_str()? {
        event @ ("away" | "back" | "host") => Some(format!("{event} {}", line["name"].as_str()?)),
        _ => None,
    };
    peer.lines().filter_map(describe).collect()
}

/// The `standing` of each match in the home's one profile, the latest first.
pub fn standings(home: &Home) -> Vec<Value> {
    let profiles = home.run("records --json").succeeded().events("records");
    let history = profiles.iter().flat_map(|profile| profile["history"].as_array().unwrap());
    history.map(|played| played["standing"].clone()).collect()
}

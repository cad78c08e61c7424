//! A data folder that the first release wrote must open whole, and be fit to play on with.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::Home;

fn released(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/released-1").join(path)
}

fn old_home() -> Home {
    let home = Home::new();
    fs::copy(released("home/settings.toml"), home.path("settings.toml")).unwrap();
    for folder in ["profiles", "replays"] {
        fs::create_dir(home.path(folder)).unwrap();
        for file in fs::read_dir(released("home").join(folder)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), home.path(folder).join(file.file_name())).unwrap();
        }
    }
    home
}

fn printed(command: &str) -> Vec<Value> {
    let text = fs::read_to_string(released(&format!("printed/{command}.jsonl"))).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// An object may have gained keys, and a replay's path its folder. All else is as it was.
#[track_caller]
fn assert_holds(now: &Value, then: &Value) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                assert_holds(now.get(key).unwrap_or_else(|| panic!("{key} is gone")), then);
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then));
        }
        (Value::String(now), Value::String(then)) if then.starts_with("replays/") => {
            assert!(Path::new(now).ends_with(then), "{now} was {then}");
        }
        _ => assert_eq!(now, then),
    }
}

#[test]
fn records_hold_all_that_they_did() {
    let records = old_home().run("records --json").succeeded();
    assert_eq!(records.stderr, "");
    assert_holds(&records.events("records").into(), &printed("records").into());
}

#[test]
fn replays_verify_and_are_described_as_before() {
    let home = old_home();
    let (verified, described) = (printed("verify"), printed("info"));
    assert_eq!((verified.len(), described.len()), (12, 12));
    for (command, events) in [("verify", verified), ("info", described)] {
        for mut then in events {
            if command == "verify" {
                // It follows the state's layout, which may change. The digests do not.
                then.as_object_mut().unwrap().remove("hash");
            }
            let event = then["event"].as_str().unwrap();
            let now = home.run(&format!("replay {command} --json {}", then["file"]));
            assert_holds(&now.exited(if event == "mismatch" { 3 } else { 0 }).event(event), &then);
        }
    }
}

#[test]
fn desync_reports_are_explained_as_before() {
    let (home, reports) = (old_home(), printed("explain"));
    assert_eq!(reports.len(), 2);
    for then in reports {
        let now = home.run(&format!("desync explain --json {}", then["report"]));
        assert_holds(&now.succeeded().event("desync"), &then);
    }
}

#[test]
fn settings_are_used_with_no_warning_and_left_as_they_are() {
    let home = old_home();
    let played = home.run("play --mode marathon --headless --frames 200 --json").succeeded();
    assert!(!played.stderr.contains("warning"), "{}", played.stderr);
    assert_eq!(played.event("result")["seats"][0]["name"], "Ann");
    let [now, then] = [home.path("settings.toml"), released("home/settings.toml")].map(fs::read);
    assert_eq!(now.unwrap(), then.unwrap());
}

#[test]
fn playing_on_adds_to_the_old_rival() {
    let (home, bobs_home) = (old_home(), Home::new());
    // Weak bots under this gravity soon top out.
    let (host, room) = home.host("--ice none --seed 1 --level 20 --bot-level 1");
    let bob = format!("join {room} --ice none --headless --json --name Bob --bot-level 1");
    bobs_home.run(&bob).succeeded();
    host.finish().succeeded();

    let now = home.run("records --json --name Ann").succeeded().event("records");
    let [rival] = &now["rivals"].as_array().unwrap()[..] else { panic!("{}", now["rivals"]) };
    let counts = ["wins", "losses", "draws"].map(|count| rival[count].as_u64().unwrap());
    assert!(rival["name"] == "Bob" && counts[0] >= 1 && counts.iter().sum::<u64>() == 2, "{rival}");
    let older = now["history"].as_array().unwrap()[1..].to_vec();
    assert_holds(&older.into(), &printed("records")[0]["history"]);
}

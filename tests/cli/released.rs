//! A data folder that an earlier release wrote must open whole, and be fit to play on with.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::Home;

const RELEASES: [u8; 2] = [1, 2];

fn released(release: u8, path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/released-{release}/{path}"))
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy_folder(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
    }
}

fn old_home(release: u8) -> Home {
    let home = Home::new();
    copy_folder(&released(release, "home"), &home.path(""));
    home
}

fn printed(release: u8, command: &str) -> Vec<Value> {
    let text = fs::read_to_string(released(release, &format!("printed/{command}.jsonl"))).unwrap();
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
    for release in RELEASES {
        let records = old_home(release).run("records --json").succeeded();
        assert_eq!(records.stderr, "");
        assert_holds(&records.events("records").into(), &printed(release, "records").into());
    }
}

const GIVEN_UP_TOGETHER: &str = "replays/2027-01-01-082225-tanks.tandem";
const WON_BY_STAND_IN: &str = "replays/2027-01-01-082301-blocks.tandem";

#[test]
fn replays_verify_and_are_described_as_before() {
    for (release, command) in RELEASES.into_iter().flat_map(|it| [(it, "verify"), (it, "info")]) {
        let (home, events) = (old_home(release), printed(release, command));
        assert_eq!(events.len(), 12);
        for mut then in events {
            if command == "verify" {
                // It follows the state's layout, which may change. The digests do not.
                then.as_object_mut().unwrap().remove("hash");
            } else if then["file"] == GIVEN_UP_TOGETHER {
                (then["outcome"], then["winners"]) = (json!("over"), json!([]));
            } else if then["file"] == WON_BY_STAND_IN {
                (then["stood_in"], then["winners"]) = (json!([2]), json!([]));
            }
            let event = then["event"].as_str().unwrap();
            let now = home.run(&format!("replay {command} --json {}", then["file"]));
            assert_holds(&now.exited(if event == "mismatch" { 3 } else { 0 }).event(event), &then);
        }
    }
}

#[test]
fn an_old_replay_names_no_winner_who_was_absent_or_a_partner() {
    let home = old_home(2);
    let info = |file| home.run(&format!("replay info {file}")).succeeded().stdout;
    assert!(info(GIVEN_UP_TOGETHER).contains("Result  game over"));
    let words = info(WON_BY_STAND_IN);
    assert!(words.contains("Result  no winner"), "{words}");
    let marked = Vec::from_iter(words.lines().filter(|line| line.ends_with(", a bot stood in")));
    assert!(matches!(marked[..], [line] if line.starts_with("Seat 2  Cy")), "{words}");
}

#[test]
fn desync_reports_are_explained_as_before() {
    for release in RELEASES {
        let (home, reports) = (old_home(release), printed(release, "explain"));
        assert_eq!(reports.len(), 2);
        for then in reports {
            let now = home.run(&format!("desync explain --json {}", then["report"]));
            assert_holds(&now.succeeded().event("desync"), &then);
        }
    }
}

#[test]
fn settings_are_used_with_no_warning_and_left_as_they_are() {
    for release in RELEASES {
        let home = old_home(release);
        let played = home.run("play --mode marathon --headless --frames 200 --json").succeeded();
        assert!(!played.stderr.contains("warning"), "{}", played.stderr);
        assert_eq!(played.event("result")["seats"][0]["name"], "Ann");
        let files = [home.path("settings.toml"), released(release, "home/settings.toml")];
        let [now, then] = files.map(fs::read);
        assert_eq!(now.unwrap(), then.unwrap());
    }
}

#[test]
fn a_kept_map_is_the_map_that_it_was() {
    let home = old_home(2);
    home.run("play tanks --map moat --headless --frames 1 --record new.tandem").succeeded();
    let now = home.run("replay info --json new.tandem").succeeded().event("replay");
    assert!(now["map"].as_str().unwrap().starts_with("moat #"));
    assert!(printed(2, "info").iter().any(|then| then["map"] == now["map"]));
}

#[test]
fn an_exported_tournament_holds_replays_that_bear_out_its_bouts() {
    let home = Home::new();
    let file = fs::File::open(released(2, "standings.zip")).unwrap();
    zip::ZipArchive::new(file).unwrap().extract(home.path("")).unwrap();
    let json: Value =
        serde_json::from_slice(&fs::read(home.path("standings.json")).unwrap()).unwrap();
    let bouts = json["bouts"].as_array().unwrap();
    assert_eq!(bouts.len(), 2);
    for bout in bouts {
        let file = &bout["replays"][0];
        home.run(&format!("replay verify {file}")).succeeded();
        let info = home.run(&format!("replay info --json {file}")).succeeded().event("replay");
        let winner = info["winners"][0].as_u64().unwrap() as usize;
        assert_eq!(info["seats"][winner]["name"], bout["winner"]);
    }
}

#[test]
fn playing_on_adds_to_the_old_rival() {
    let (home, bobs_home) = (old_home(1), Home::new());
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
    assert_holds(&older.into(), &printed(1, "records")[0]["history"]);
}

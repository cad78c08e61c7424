//! `games`, `--set` and a player's own map.

use std::fs;

use serde_json::json;

use crate::support::Home;

const FORT: &str = include_str!("../../crates/games/src/tanks/assets/fort.txt");

#[test]
fn every_listed_option_takes_its_own_default() {
    let home = Home::new();
    let games = home.run("games --json").succeeded().events("game");
    assert_eq!(games.len(), 4);
    let previews =
        games[0]["options"].as_array().unwrap().iter().find(|it| it["key"] == "previews");
    assert_eq!(json!([&games[0]["modes"][0], &previews.unwrap()["default"]]), json!(["versus", 5]));
    for game in &games {
        for option in game["options"].as_array().unwrap() {
            let mode =
                game["modes"].as_array().unwrap().iter().find(|&it| *it == option["only_in"][0]);
            let (id, mode) = (&game["game"], mode.unwrap_or(&game["modes"][0]));
            let set = format!("--set {}={}", option["key"], option["default"]);
            home.run(&format!(
                "play {id} --mode {mode} {set} --headless --frames 1 --record r.tandem"
            ))
            .succeeded();
            let info = home.run("replay info --json r.tandem").succeeded().event("replay");
            assert_eq!(info["options"], json!({}));
        }
    }
}

#[test]
fn one_life_is_obeyed_verifies_with_no_flag_and_has_its_own_records() {
    let home = Home::new();
    for (set, deaths) in [("--set 'Lives = 1'", 1), ("", 3)] {
        let played =
            home.run(&format!("play tanks {set} --bot-level 1 --seed 2 --headless --json"));
        let result = played.succeeded().event("result");
        assert_eq!(result["seats"][0]["deaths"], deaths);
        home.assert_verifies(&result);
    }
    let boards = home.run("records --json").succeeded().event("records")["leaderboards"].clone();
    assert_eq!(json!([boards[0]["options"], boards[1]["options"]]), json!([null, {"lives": 1}]));
}

#[test]
fn a_wrong_setting_is_refused_with_the_choices() {
    let home = Home::new();
    for (arguments, cause) in [
        ("play tanks --set livs=1", "no option \"livs\"; choose from lives, wave, friendly_fire"),
        ("play tanks --set lives=0", "lives cannot be \"0\"; choose 1 to 9"),
        ("play tanks --set teams=on", "has the option teams only in versus"),
        ("play tanks --set lives", "write KEY=VALUE"),
        ("play blocks --set das=0.55", "choose 1.0 to 20.0 frames"),
        ("join 127.0.0.1:9 --set lives=1", "choose from das, arr, dcd, soft_drop"),
    ] {
        let failed = home.run(&format!("{arguments} --headless")).exited(2);
        assert!(failed.stderr.contains(cause), "{}", failed.stderr);
    }
}

#[test]
fn an_own_map_and_a_seats_option_reach_a_peer_who_has_no_file() {
    let (home, guests_home) = (Home::new(), Home::new());
    let map = format!("\u{feff}{}\r\n\r\n", FORT.replace('B', "~").replace('\n', "\r\n"));
    fs::write(home.path("moat.txt"), map).unwrap();
    let rules = "--mode versus --bots 2 --set teams=on --map moat.txt --frames 420 --ice none";
    let (host, room) = home.host(&format!("tanks {rules}"));
    let join = format!("join {room} --ice none --headless --json --record r.tandem --set das=7.5");
    let result = guests_home.run(&join).succeeded().event("result");
    assert_eq!(host.finish().succeeded().event("result")["hash"], result["hash"]);
    guests_home.assert_verifies(&result);
    let info = guests_home.run("replay info --json r.tandem").succeeded().event("replay");
    assert!(info["map"].as_str().unwrap().starts_with("moat #"));
    let teams: Vec<_> =
        info["seats"].as_array().unwrap().iter().map(|seat| &seat["team"]).collect();
    assert_eq!(json!(teams), json!([0, 1, 0, 1]));
    assert!(guests_home.run("replay dump r.tandem").succeeded().stdout.contains("Water"));
}

#[test]
fn a_european_thousand_is_no_whole_number() {
    Home::new().run("play --set soft_drop=20.000 --headless").failed(2, "no thousands separator");
}

#[test]
fn a_faulty_map_is_refused_with_its_line() {
    let home = Home::new();
    fs::write(home.path("bad.txt"), FORT.replace("..#4", "..#?")).unwrap();
    home.run("play tanks --map bad.txt --headless").failed(2, "bad.txt: line 14: '?' in column 4");
    home.run("play tanks --map gone.txt --headless").failed(2, "gone.txt: it cannot be read");
}

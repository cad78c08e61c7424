//! `--first-to` with nobody going away.

use serde_json::{Value, json};

use crate::peers::{assert_played_together, standings, total};
use crate::support::Home;

/// Weak bots under this gravity soon top out.
const SHORT: &str = "--level 20 --bot-level 1 --json";

#[track_caller]
fn assert_counts(series: &Value, results: &[Value], goal: usize) {
    let wins =
        [0, 1].map(|seat| results.iter().filter(|it| it["winners"] == json!([seat])).count());
    let champion = wins.iter().position(|&wins| wins == goal).unwrap();
    assert_eq!((&series["wins"], &series["winners"]), (&json!(wins), &json!([champion])));
    assert_eq!(results.last().unwrap()["winners"], series["winners"]);
}

#[test]
fn an_offline_series_is_played_to_its_end() {
    let home = Home::new();
    let play = home.run(&format!("play --headless --bots 1 --first-to 3 --seed 1 {SHORT}"));
    let (play, records) = (play.succeeded(), standings(&home));
    let results = play.events("result");
    assert_counts(&play.event("series"), &results, 3);
    assert_eq!(records.len(), results.len());
    assert!(results.iter().all(|result| total(result, "pieces") > 10));
    results.iter().for_each(|result| home.assert_verifies(result));
}

#[test]
fn three_matches_in_a_row_with_no_winner_end_a_series_undecided() {
    let play = Home::new().run("play --headless --json --bots 1 --first-to 2 --frames 200");
    let play = play.succeeded();
    assert_eq!(play.events("result").len(), 3);
    assert_eq!(play.event("series"), json!({"event": "series", "winners": [], "wins": [0, 0]}));
}

#[test]
fn a_demo_plays_a_whole_series() {
    let home = Home::new();
    let demo = home.run(&format!("demo --first-to 2 --rtt 60 --seed 1 {SHORT}")).succeeded();
    let results = demo.events("result");
    results.chunks(2).for_each(|pair| assert_played_together(&home, pair));
    let hosts: Vec<_> = results.into_iter().step_by(2).collect();
    assert_counts(&demo.event("series"), &hosts, 2);
    assert_eq!(demo.events("verified").len(), hosts.len());
}

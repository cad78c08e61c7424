//! `perft`, `records` and `--bot-command`.

use std::path::PathBuf;
use std::process::Command;

use serde_json::json;

use crate::support::Home;

/// Builds the test bot into the home, where `./bot` runs it.
fn build_bot(home: &Home) -> PathBuf {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/outside_bot.rs");
    let program = home.path(&format!("bot{}", std::env::consts::EXE_SUFFIX));
    let built = Command::new("rustc")
        .args(["--edition=2024", "-Copt-level=1", source, "-o"])
        .arg(&program)
        .status();
    assert!(built.unwrap().success());
    program
}

#[test]
fn perft_counts_and_refuses_bad_input() {
    let home = Home::new();
    assert_eq!(
        home.run("perft iol --json").succeeded().stdout,
        r#"{"event":"perft","nodes":5266}"#
    );
    assert_eq!(home.run("perft I --board '#........./.#........'").succeeded().stdout, "17");
    home.run("perft IQ").failed(2, "\"Q\" is not a piece");
    home.run("perft I --board '##'").failed(2, "row 1 of the board has 2 cells");
}

#[test]
fn a_record_survives_a_restart_and_opens_its_replay() {
    let home = Home::new();
    assert!(home.run("records").succeeded().stderr.contains("No records yet"));
    let play = |flags| home.run(&format!("play --headless --json --name Ann --seed 1 {flags}"));
    play("--frames 400").succeeded();
    let result = play("--frames 900").succeeded().event("result");
    play("--frames 300 --bots 1").succeeded();

    let profile = home.run("records --json --name ann").succeeded().event("records");
    let marathon = &profile["leaderboards"][0];
    assert_eq!((&marathon["mode"], &result["record"]), (&json!("marathon"), &json!(1)));
    let best = &marathon["best"][0];
    assert_eq!(best["score"], result["seats"][0]["score"]);
    assert_eq!(best["bot"], 3);
    home.assert_verifies(&json!({"replay": best["replay"], "hash": result["hash"], "frames": 900}));
    assert_eq!(profile["totals"]["blocks"]["matches"], 3);
    assert!(home.run("records").succeeded().stdout.contains("Best at blocks marathon"));
}

#[test]
fn a_royale_gives_a_place_and_other_modes_none() {
    let home = Home::new();
    let play =
        |flags| home.run(&format!("play --headless --name Ann --seed 1 --bot-level 1 {flags}"));
    let result = play("--json --mode royale --level 12 --bots 11").succeeded().event("result");
    let places = result["seats"].as_array().unwrap().iter().map(|seat| seat["place"].as_u64());
    assert_eq!(places.flatten().min(), Some(1));
    assert_eq!(result["place"], result["seats"][0]["place"]);
    home.assert_verifies(&result);
    let kept = format!("place {} of 12", result["place"]);
    assert!(home.run("records").succeeded().stdout.contains(&kept));
    assert!(
        play("--mode royale --bots 98 --frames 200").succeeded().stdout.contains("place 99 of 99")
    );
    assert!(play("--json --bots 1 --frames 200").succeeded().event("result")["place"].is_null());
}

#[test]
fn an_outside_bot_plays_a_whole_match_whose_replay_outlives_it() {
    let home = Home::new();
    let program = build_bot(&home);
    let run = home
        .run("play --headless --json --seed 3 --bots 1 --think-ms 0 --bot-command ./bot")
        .succeeded();
    assert_eq!(run.stderr.trim(), "bot quit; restarted: true; played: true");
    let result = run.event("result");
    assert_eq!(result["outcome"], "win");
    let count = |stat| result["seats"][0][stat].as_u64().unwrap();
    assert!(count("lines") > 10 && count("received") > 0 && count("attack") > 0, "{result}");
    std::fs::remove_file(program).unwrap();
    home.assert_verifies(&result);
}

#[test]
fn an_outside_bot_plays_online() {
    let home = Home::new();
    build_bot(&home);
    let (host, room) = home.host("--frames 420");
    let guest = home.run(&format!("join {room} --headless --json --bot-command ./bot"));
    let (guest, host) = (guest.succeeded().event("result"), host.finish().event("result"));
    assert_eq!((&guest["hash"], &guest["outcome"]), (&host["hash"], &json!("limit")));
    assert!(guest["seats"][1]["pieces"].as_u64().unwrap() > 3, "{guest}");
}

#[test]
fn an_outside_bot_that_fails_forfeits_with_the_cause() {
    let home = Home::new();
    build_bot(&home);
    let matches = [
        ("hang", "no \"suggestion\" message for 10 seconds"),
        ("crash", "its program ended (exit"),
        ("flood", "over 1000 lines"),
        ("ramble", "a line of over 256 KiB"),
        ("babble", "not JSON: [2Jthinking"),
        ("float", "an impossible move"),
        ("overflow", "an impossible move"),
        ("shrug", "no move"),
        ("refuse", "unsupported_rules"),
    ]
    .map(|(failure, cause)| {
        let flags = format!("--bots 1 --bot-level 1 --think-ms 0 --bot-command './bot {failure}'");
        (home.start(&format!("play --headless --json {flags}")), cause)
    });
    for (running, cause) in matches {
        let run = running.finish().succeeded();
        let warns = |line: &str| line.contains("forfeits") && line.contains(cause);
        assert!(run.stderr.lines().any(warns), "{cause} in {run:?}");
        let result = run.event("result");
        assert_eq!((&result["outcome"], &result["winners"]), (&json!("forfeit"), &json!([1])));
    }
}

#[test]
fn a_bot_command_that_cannot_work_is_refused_before_the_match() {
    let home = Home::new();
    home.run("play --headless --bot-command ./missing").failed(1, "cannot start ./missing");
    home.run("play --headless --bot-command ''").failed(2, "name a program");
    home.run("play --headless --bot-command \"a 'b\"").failed(2, "quote is not closed");
    home.run("play tanks --headless --bot-command x").failed(2, "cannot play tanks");
    home.run("play --rules classic --headless --bot-command x").failed(2, "classic rules");
}

#[test]
fn a_sprint_leads_with_its_time_and_its_splits() {
    let played =
        Home::new().run("play --mode sprint --headless --seed 1 --bot-level 4").succeeded();
    let line = played.stdout.lines().find(|line| line.starts_with("Result")).unwrap();
    assert!(line.contains(": finished in 0:"), "{line}");
    assert!(played.stdout.contains("\n  lines 30: 0:"), "{}", played.stdout);
}

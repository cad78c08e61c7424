//! Training modes, fumen and the review.

use serde_json::json;

use crate::support::Home;

/// Four grey rows with the last column open, and the quiz `[O](I)T`.
const WELL: &str = "v115@9gI8AeI8AeI8AeI8KeAgWWAFLDmClcJSAVjiSAVG88?A4N88AZOBAA";

fn kept(name: &str) -> String {
    shlex::try_quote(&format!("{}/replays/{name}.tandem", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
        .into()
}

#[test]
fn each_training_mode_is_played_verified_and_ranked_on_its_own() {
    let home = Home::new();
    for mode in
        ["zen", "cheese", "cheese --set lines=10", "survival", "finesse", "sprint --set lines=20"]
    {
        let result = home
            .run(&format!("play --mode {mode} --seed 1 --headless --json"))
            .succeeded()
            .event("result");
        assert!(result["record"] == 1 && result["seats"][0]["finesse_faults"].is_u64(), "{result}");
        home.assert_verifies(&result);
    }
}

#[test]
fn cheese_is_raced_online() {
    let home = Home::new();
    let results = home
        .run("demo --mode cheese --set lines=4 --bot-level 5 --seed 2 --json")
        .succeeded()
        .events("result");
    assert_eq!(results[0]["hash"], results[1]["hash"]);
    assert!(
        results[0]["seats"]
            .as_array()
            .unwrap()
            .iter()
            .any(|seat| seat["garbage_cleared"] == 4 && seat["time_ms"].is_u64())
    );
}

#[test]
fn a_fumen_is_played_sets_no_record_and_is_printed_again() {
    let home = Home::new();
    let played = home.run(&format!("play --fumen 'https://example.org/?{WELL}' --frames 400 --record r.tandem --headless --json"));
    let result = played.succeeded().event("result");
    assert_eq!(
        json!([result["mode"], result["record"], result["seats"][0]["quads"]]),
        json!(["zen", null, 1])
    );
    let printed = home.run("replay fumen r.tandem --frame 120 --json").succeeded().event("fumen");
    assert!(printed["fumen"].as_str().unwrap().starts_with(&WELL[..26]), "{printed}");
}

#[test]
fn what_cannot_be_shown_or_played_is_refused_with_its_cause() {
    let (home, sprint) = (Home::new(), kept("blocks-r1-sprint"));
    for (arguments, code, cause) in [
        (format!("play --headless --fumen '{}'", &WELL[..20]), 2, "cut off in page 1"),
        ("play --headless --fumen v110@7eAA4G".to_owned(), 2, "version 110"),
        ("play --headless --fumen hello".to_owned(), 2, "no fumen"),
        (format!("play tanks --headless --fumen '{WELL}'"), 2, "tanks has no boards"),
        (format!("replay review {sprint} --seat 1"), 2, "no seat 1"),
        (format!("replay fumen {sprint} --frame 99999"), 1, "no frame 99999"),
        (format!("replay review {}", kept("tanks-r1-waves")), 1, "tanks has no boards"),
    ] {
        home.run(&arguments).failed(code, cause);
    }
}

#[test]
fn a_released_replay_gets_the_same_review_on_every_machine() {
    let arguments = format!("replay review {} --seat 1 --json", kept("blocks-r1-versus"));
    let review = Home::new().run(&arguments).succeeded().event("review");
    let marks = review["marks"].as_array().unwrap();
    assert_eq!(
        json!([review["seat"], review["pieces"], review["accuracy"], marks.len(), marks[0]]),
        json!([1, 80, 77, 23, {"frame": 174, "kind": "inaccuracy", "loss": 1.38, "piece": 3}])
    );
}

#[cfg(feature = "gui")]
#[test]
fn a_clip_is_written_with_no_window_and_never_over_its_replay() {
    let (home, replay) = (Home::new(), kept("blocks-r1-versus"));
    let clip =
        home.run(&format!("replay clip {replay} --out a.gif --frame 600 --seconds 1 --json"));
    let (clip, bytes) =
        (clip.succeeded().event("clip"), std::fs::read(home.path("a.gif")).unwrap());
    assert_eq!(
        json!([clip["frame"], clip["frames"], clip["bytes"]]),
        json!([600, 60, bytes.len()])
    );
    assert!(bytes.starts_with(b"GIF89a") && bytes.len() > 10_000);
    home.run("play --headless --frames 200 --record b.tandem").succeeded();
    home.run("replay clip b.tandem --out ./b.tandem").failed(2, "the replay itself");
    home.run("replay clip b.tandem --out b.gif --seconds 31").failed(2, "1..=30");
    home.run("replay clip b.tandem --out b.gif --frame 201").failed(1, "no frame 201");
}

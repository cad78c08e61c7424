//! `host --from`: a room that plays on from a frame of a replay.

use std::thread::scope;

use serde_json::{Value, json};

use crate::peers::{
    assert_played_together, join, replay_of, result_of, standings, wait_for_frames,
};
use crate::support::Home;

#[test]
fn an_interrupted_duel_is_played_on_with_each_key_in_its_old_seat() {
    let (anns, bobs) = (Home::new(), Home::new());
    let (ann, room) = anns.host("--seed 5 --wait 0 --bot-level 2 --name Ann");
    let bob = join(&bobs, &room, "Bob --bot-level 2 --record old.tandem");
    wait_for_frames(&bobs, "old.tandem", 300);
    ann.kill();
    let old = result_of(bob);
    assert_eq!(old["outcome"], "interrupted");

    let end = old["frames"].as_u64().unwrap();
    scope(|scope| {
        scope.spawn(|| play_on(&bobs, &anns, "", end));
        scope.spawn(|| play_on(&bobs, &anns, "--frame 200", 200));
    });
    assert_eq!([standings(&anns).len(), standings(&bobs).len()], [0, 0]);
}

/// Bob hosts this time, and both have new names: only their keys say who sat where.
fn play_on(bobs: &Home, anns: &Home, flags: &str, frame: u64) {
    let limit = frame + 300;
    let (bob, room) = bobs.host(&format!(
        "--from old.tandem {flags} --frames {limit} --name Robert --record bob-{frame}.tandem"
    ));
    let ann = join(anns, &room, "Anna");
    let results = [bob, ann].map(result_of);
    assert_eq!((&results[0]["frames"], &results[0]["seed"]), (&json!(limit), &json!(5)));
    let seats = &results[0]["seats"];
    assert_eq!([&seats[0]["name"], &seats[1]["name"]], ["Anna", "Robert"]);
    assert_played_together(bobs, &results);
    assert_eq!(replay_of(bobs, &results[1])["resumed_at"], frame);

    let boards = |file: &str| {
        let dump = bobs.run(&format!("replay dump {file} --frame {frame}")).succeeded();
        serde_json::from_str::<Value>(&dump.stdout).unwrap()["seats"].take()
    };
    let then = boards("old.tandem");
    assert_eq!(boards(&results[1]["replay"].to_string()), then);
    assert!((0..2).all(|seat| seats[seat]["score"].as_u64() > then[seat]["score"].as_u64()));
}

#[test]
fn a_moment_that_cannot_be_played_on_from_is_refused() {
    let home = Home::new();
    let play = "play --headless --json --bots 1 --level 20 --bot-level 1 --seed 1";
    let won = home.run(&format!("{play} --record won.tandem")).succeeded().event("result");
    let frames = won["frames"].as_u64().unwrap();
    for (flags, code, cause) in [
        ("--from won.tandem", 1, &*format!("over by frame {frames}")),
        ("--from won.tandem --frame 99999", 1, &format!("from 0 to {frames}")),
        ("--from missing.tandem", 1, "cannot be read"),
        ("--from won.tandem --frame 200 --frames 200", 2, "beyond frame 200"),
        ("--from won.tandem --frame 200 --seed 1", 2, "cannot be used with"),
        ("tanks --from won.tandem --frame 200", 2, "cannot be used with"),
        ("--frame 200", 2, "required"),
    ] {
        home.run(&format!("host --headless --listen 127.0.0.1:0 {flags}")).failed(code, cause);
    }
}

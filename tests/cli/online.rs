//! Whole matches between real peers, in real time. The tests mostly wait, so each runs its cases side by side.

use std::thread::scope;

use serde_json::{Value, json};

use crate::peers::{assert_agree, assert_played_together, join, result_of, total, wait_for_frames};
use crate::support::Home;

#[test]
fn demos_of_every_game_agree_under_delay_and_loss() {
    let cases = [
        ("blocks", 2, "received"),
        ("tanks", 4, "kills"),
        ("planes", 2, "kills"),
        ("treasure", 4, "score"),
    ];
    scope(|scope| {
        for (game, players, proof_of_play) in cases {
            scope.spawn(move || {
                let home = Home::new();
                let impaired = "--rtt 200 --loss 10 --spectators 1 --seed 7 --frames 1500 --bot-level 4 --json";
                let demo = home.run(&format!("demo {game} --players {players} {impaired}")).succeeded();
                let results = demo.events("result");
                assert_agree(&results);
                let (spectator, peers) = results.split_last().unwrap();
                assert_eq!((peers.len(), &spectator["role"]), (players, &json!("spectator")));
                assert!(peers.iter().all(|peer| peer["rollbacks"].as_u64() > Some(0)), "{peers:#?}");
                assert!(total(spectator, proof_of_play) > 0, "{spectator:#}");
                assert_eq!(demo.event("verified")["hash"], spectator["hash"]);
                results.iter().for_each(|result| home.assert_verifies(result));
            });
        }
    });
}

#[test]
fn separate_processes_finish_a_match_and_a_late_spectator_with_them() {
    let home = Home::new();
    let (mut host, room) = home.host("--seed 3 --frames 900 --name Ada --record host.tandem");
    let guest = join(&home, &room, "小明");
    assert_eq!(host.wait_for("started")["seats"], 2);
    join(&home, &room, "Third").finish().failed(1, "the room is full");
    wait_for_frames(&home, "host.tandem", 180);
    let spectator = home.start(&format!("watch {room} --headless --json"));

    let results = [host, guest, spectator].map(|peer| peer.finish().succeeded().event("result"));
    assert_agree(&results);
    assert_eq!(
        results.each_ref().map(|result| result["role"].as_str().unwrap()),
        ["player", "player", "spectator"]
    );
    assert_eq!((&results[0]["frames"], &results[0]["outcome"]), (&json!(900), &json!("limit")));
    assert_eq!(results[0]["seats"][1]["name"], "小明");
    assert!(total(&results[0], "lines") > 0);
    assert!(results[..2].iter().any(|result| result["rollbacks"].as_u64() > Some(0)));
    results.iter().for_each(|result| home.assert_verifies(result));
}

#[test]
fn two_people_with_the_default_name_each_find_the_match_under_it() {
    let homes = [Home::new(), Home::new()];
    let (host, room) = homes[0].host("--seed 3 --frames 420");
    let guest = homes[1].start(&format!("join {room} --headless --json"));
    let results = [host, guest].map(result_of);
    assert_played_together(&homes[0], &results);

    let seats = &results[0]["seats"];
    assert_ne!(seats[0]["name"], seats[1]["name"]);
    for (seat, home) in homes.iter().enumerate() {
        let profile = home.run("records --json").succeeded().event("records");
        let [played] = &profile["history"].as_array().unwrap()[..] else { panic!("{profile}") };
        assert_eq!(profile["name"], seats[0]["name"]);
        assert_eq!(played["score"], seats[seat]["score"]);
        assert_eq!(played["replay"], results[seat]["replay"]);
    }
}

#[test]
fn an_injected_desync_is_named_by_every_peer() {
    scope(|scope| {
        for (players, impairment) in [(2, ""), (2, "--rtt 200 --loss 10"), (3, "--rtt 100")] {
            scope.spawn(move || {
                let home = Home::new();
                let demo = home
                    .run(&format!(
                        "demo --players {players} --inject-desync 300 --frames 600 {impairment} --json"
                    ))
                    .exited(3);
                let desyncs = demo.events("desync");
                assert_eq!(desyncs.len(), players);
                for desync in &desyncs {
                    let [field] = &desync["fields"].as_array().unwrap()[..] else {
                        panic!("{desync}")
                    };
                    assert_eq!(
                        (&desync["frame"], &field["path"]),
                        (&json!(300), &json!("seats[0].score"))
                    );
                    assert_eq!(
                        field["ours"].as_u64().unwrap() ^ field["theirs"].as_u64().unwrap(),
                        1
                    );
                    assert_eq!(
                        desync["alone"],
                        if players == 3 { json!("bot 2") } else { Value::Null }
                    );
                    let explained = home
                        .run(&format!("desync explain {}", desync["report"]))
                        .succeeded()
                        .stdout;
                    assert!(
                        explained.contains("frame 300")
                            && explained
                                .contains(&format!("seats[0].score: ours {}", field["ours"]))
                    );
                }
                let results = demo.events("result");
                let outcome = if players == 3 { "limit" } else { "desync" };
                assert!(results.iter().all(|result| result["outcome"] == outcome));
                home.assert_verifies(&results[0]);
                if players == 3 {
                    return home.assert_verifies(&results[1]);
                }
                home.run(&format!("replay verify {}", results[1]["replay"]))
                    .failed(3, "at frame 300 at the latest");
            });
        }
    });
}

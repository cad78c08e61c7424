//! Somebody stays away for longer than the wait: a forfeit if a server can witness it, and else no result.

use std::thread::scope;

use serde_json::{Value, json};

use crate::peers::{join, replay_of, result_of, standings, total, wait_for_frames};
use crate::support::{Home, Running};

/// The wait leaves a server time to be a witness, even on a busy machine.
const MATCH: &str = "--seed 5 --frames 3600 --wait 7 --name p0 --record p0.tandem";

struct Duel {
    stayer: Running,
    victim: Running,
    stayers_home: Home,
    victims_home: Home,
    server: Option<Running>,
}

impl Duel {
    fn in_mid_match(has_server: bool, victim: usize) -> Self {
        let mut homes = vec![Home::new(), Home::new()];
        let (server, host, room) = if has_server {
            let (server, host, link) = homes[0].host_at_server(MATCH);
            (Some(server), host, link)
        } else {
            let (host, address) = homes[0].host(MATCH);
            (None, host, address)
        };
        let mut peers = vec![host, join(&homes[1], &room, "p1 --record p1.tandem")];
        wait_for_frames(&homes[victim], &format!("p{victim}.tandem"), 240);
        let (victims_home, victim) = (homes.remove(victim), peers.remove(victim));
        Self {
            stayer: peers.remove(0),
            victim,
            stayers_home: homes.remove(0),
            victims_home,
            server,
        }
    }
}

#[track_caller]
fn assert_ended(home: &Home, result: &Value, winner: Option<usize>) {
    let (outcome, winners, recorded) = match winner {
        Some(seat) => ("forfeit", json!([seat]), vec![json!("won")]),
        None => ("interrupted", json!([]), vec![]),
    };
    assert_eq!((&result["outcome"], &result["winners"]), (&json!(outcome), &winners));
    assert!(total(result, "pieces") > 4, "{result}");
    home.assert_verifies(result);
    assert_eq!(replay_of(home, result)["outcome"], outcome);
    assert_eq!(standings(home), recorded);
}

#[test]
fn a_duel_that_is_not_taken_up_again_has_at_most_one_winner() {
    scope(|scope| {
        for (has_server, victim) in [(true, 0), (true, 1), (false, 1)] {
            scope.spawn(move || kill_for_good(has_server, victim));
        }
    });
}

fn kill_for_good(has_server: bool, victim: usize) {
    let duel = Duel::in_mid_match(has_server, victim);
    duel.victim.kill();
    let result = result_of(duel.stayer);
    assert_ended(&duel.stayers_home, &result, duel.server.is_some().then_some(1 - victim));

    let verify = format!("replay verify --json p{victim}.tandem");
    let cut_off = duel.victims_home.run(&verify).succeeded().event("verified");
    let lacking = result["frames"].as_i64().unwrap() - cut_off["frames"].as_i64().unwrap();
    assert!(
        cut_off["complete"] == false && lacking <= 120,
        "the victim's replay lacks {lacking} frames"
    );
}

#[cfg(unix)]
#[test]
fn a_process_that_was_frozen_for_longer_than_the_wait_claims_nothing() {
    scope(|scope| {
        for (has_server, victim) in [(true, 0), (true, 1), (false, 0)] {
            scope.spawn(move || {
                let duel = Duel::in_mid_match(has_server, victim);
                duel.victim.signal("STOP");
                let stayer = result_of(duel.stayer);
                duel.victim.signal("CONT");
                let frozen = result_of(duel.victim);
                assert_ended(&duel.stayers_home, &stayer, has_server.then_some(1 - victim));
                assert_ended(&duel.victims_home, &frozen, None);
            });
        }
    });
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_sigterm_say_goodbye() {
    for (signal, victim) in [("INT", 1), ("TERM", 0)] {
        // With no server a crash would give nobody the win.
        let duel = Duel::in_mid_match(false, victim);
        duel.victim.signal(signal);
        let left = duel.victim.finish().failed(1, "you left the room");
        duel.victims_home.assert_verifies(&left.event("result"));
        assert_eq!(standings(&duel.victims_home), ["lost"]);
        let stayer = duel.stayer.finish().succeeded();
        assert_eq!(stayer.events("away"), [] as [Value; 0]);
        assert_ended(&duel.stayers_home, &stayer.event("result"), Some(1 - victim));
    }
}

#[cfg(unix)]
#[test]
fn a_peer_with_an_outside_bot_says_goodbye_too() {
    let (home, guests_home) = (Home::new(), Home::new());
    let (host, room) = home.host(MATCH);
    let bot = format!("--bot-command '\"{}\" bot'", env!("CARGO_BIN_EXE_tandem"));
    let guest = join(&guests_home, &room, &format!("p1 --record p1.tandem {bot}"));
    wait_for_frames(&guests_home, "p1.tandem", 240);
    guest.signal("INT");
    guest.finish().failed(1, "you left the room");
    assert_ended(&home, &result_of(host), Some(0));
}

#[test]
fn a_spectator_whose_host_dies_is_told_where_its_replay_is() {
    let home = Home::new();
    let (_server, host, room) = home.host_at_server("--players 1 --bots 1 --bot-level 1 --wait 0");
    let spectator = home.start(&format!("watch {room} --headless --record seen.tandem"));
    wait_for_frames(&home, "seen.tandem", 120);
    host.kill();
    spectator.finish().failed(1, "the match so far is in seen.tandem");
    let verified = home.run("replay verify --json seen.tandem").succeeded().event("verified");
    assert_eq!(verified["complete"], false);
}

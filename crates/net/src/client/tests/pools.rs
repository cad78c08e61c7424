//! Duels whose meeting place is several processes, at once or one after another.

use tandem_core::room::testing::seconds;
use tandem_core::room::testing::world::configure;
use tandem_core::room::testing::world::total;
use tandem_core::room::{RoomSettings, Wish};
use tandem_core::sim::{Outcome, SeatSet};

use super::town::{PLAY, Town};
use super::verified;
use crate::client::tests::settings;
use crate::transport::Route;
use crate::transport::testing::{Way, Weather};

const FRAMES: u32 = 1800;

fn blocks(frames: u32, wait_seconds: u16) -> RoomSettings {
    RoomSettings { wait_seconds, ..settings("blocks", Some(frames)) }
}

/// A relayed duel and its spectator, who have all moved to the pool's other server. New
/// connections go to the room's own again, but nobody has looked yet.
fn astray() -> Town {
    let mut town = Town::new(1, Way::Pool, Weather::clear(100));
    town.gather(blocks(FRAMES, 10), 1);
    town.command(0, configure(blocks(FRAMES, 10)));
    for wish in [PLAY, Wish::Watch] {
        let who = town.arrive(wish);
        for other in &town.residents[..who] {
            town.internet.block_webrtc(other.machine, town.residents[who].machine);
        }
    }
    town.run(seconds(2));
    town.start(0);
    town.run_to_frame(0, 300);
    let [own, other] = Way::Pool.places()[..] else { panic!() };
    town.internet.kill(own);
    town.run(seconds(3));
    town.internet.restart(own);
    town.internet.reset_connections(town.residents[0].machine);
    town.run(seconds(8));
    assert_eq!([own, other].map(|it| town.internet.peers_at(it)), [0, 3]);
    town
}

#[track_caller]
fn assert_played_out(town: &mut Town) {
    town.finish(0..3);
    let summary = town.agreed(0..3);
    assert_eq!((summary.result.outcome, summary.result.frames), (Outcome::Limit, FRAMES));
    assert!(summary.state.departed().is_empty() && total(&summary.state, "pieces") > 20);
    assert!(summary.route == Some(Route::Relay) && summary.stats.rollbacks > 0);
}

fn outcomes(town: &Town) -> [Outcome; 2] {
    [0, 1].map(|who| town.agreed([who]).result.outcome)
}

#[test]
fn a_duel_that_is_split_between_two_servers_is_played_out() {
    for movers in [[1, 2], [0, 2]] {
        let mut town = astray();
        movers.iter().for_each(|&who| town.internet.reset_connections(town.residents[who].machine));
        assert_played_out(&mut town);
    }
}

#[test]
fn a_split_that_cannot_heal_has_one_winner_at_most() {
    let mut town = astray();
    town.internet.cut(town.residents[0].machine, Way::Pool.places()[0]);
    (1..3).for_each(|who| town.internet.reset_connections(town.residents[who].machine));
    town.finish(0..2);
    // Only the host is still at the server that both had named.
    assert_eq!(outcomes(&town), [Outcome::Forfeit, Outcome::Interrupted]);
}

#[test]
fn a_crashed_player_finds_the_room_at_the_other_server() {
    for victim in [0, 1] {
        let mut town = astray();
        town.crash(victim);
        town.join(victim);
        assert_played_out(&mut town);
    }
}

#[test]
fn a_restarted_server_is_a_witness_once_both_have_named_it() {
    for (victim, both_reach_it) in [(0, true), (1, true), (1, false)] {
        let mut town = Town::playing(Way::Server, blocks(9000, 10), 2);
        let server = Way::Server.places()[0];
        town.internet.kill(server);
        town.internet.restart(server);
        if !both_reach_it {
            town.internet.cut(town.residents[victim].machine, server);
        }
        town.arrive(Wish::Watch);
        // Naming it takes no count of three.
        let took = town.run_until(|it| it.live_contest(0).unwrap().confirmed_frames() >= 700);
        assert!(took < seconds(6), "{took:?}");
        town.crash(victim);
        town.finish([1 - victim]);
        let summary = town.agreed([1 - victim]);
        let expected = match both_reach_it {
            true => (Outcome::Forfeit, SeatSet::from_iter([1 - victim as u8]), 2),
            false => (Outcome::Interrupted, SeatSet::EMPTY, 0),
        };
        let epochs = verified(summary).epochs.len();
        assert_eq!((summary.result.outcome, summary.result.winners, epochs), expected);
    }
}

#[test]
fn a_server_that_gives_no_id_is_no_witness() {
    let mut town = Town::playing(Way::Stock, blocks(9000, 10), 2);
    town.crash(1);
    town.finish([0]);
    let result = &town.agreed([0]).result;
    assert!(result.outcome == Outcome::Interrupted && result.frames >= 400);
}

#[test]
fn a_relay_counts_only_if_it_has_brought_the_opponent_on_this_connection() {
    for (is_heard, outcome) in [(true, Outcome::Forfeit), (false, Outcome::Interrupted)] {
        let way = Way::Nostr { relays: 1 };
        let mut town = Town::playing(way, blocks(9000, 40), 2);
        town.run(seconds(10));
        if !is_heard {
            town.internet.cut(town.residents[1].machine, way.places()[0]);
        }
        town.internet.reset_connections(town.residents[0].machine);
        town.run(seconds(3));
        town.crash(1);
        town.finish([0]);
        let summary = town.agreed([0]);
        assert!(summary.result.frames > 1000 && total(&summary.state, "pieces") > 20);
        assert_eq!(summary.result.outcome, outcome);
    }
}

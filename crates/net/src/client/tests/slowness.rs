//! Slow players and slow links: the stall budget, the rollback window and the input delay.

use std::time::Duration;

use tandem_core::room::testing::seconds;
use tandem_core::room::testing::world::total;
use tandem_core::room::{Cause, Edit, Format, RoomSettings, Rotation};
use tandem_core::sim::{Name, Setup};

use super::settings;
use super::town::Town;
use crate::client::Plan;
use crate::transport::testing::{Way, Weather};

/// Stops `who` for 2.3 s of every 2.5 s, so many times. Gives the names that the others were shown as slow.
fn stutter(town: &mut Town, who: usize, times: u32) -> Vec<Vec<Name>> {
    let mut shown = vec![Vec::new(); town.residents.len()];
    for _ in 0..times {
        for (is_frozen, millis) in [(true, 2300), (false, 200)] {
            town.residents[who].is_frozen = is_frozen;
            town.run(Duration::from_millis(millis));
            for (peer, names) in shown.iter_mut().enumerate().filter(|it| it.1.is_empty()) {
                *names = town.live_contest(peer).map_or_else(Vec::new, |it| it.slow());
            }
        }
    }
    shown
}

fn frames(town: &Town, who: usize) -> u32 {
    town.live_contest(who).unwrap().confirmed_frames()
}

#[test]
fn a_guest_or_host_who_keeps_stalling_gets_a_stand_in_until_they_are_steady() {
    for (game, players, slow) in [("treasure", 4, 2), ("treasure", 4, 0), ("planes", 3, 1)] {
        let mut town = Town::playing(Way::Server, settings(game, Some(3600)), players);
        let (other, name) = ((slow + 1) % players, Name::new(&format!("p{slow}")));
        let before = frames(&town, other);
        let shown = stutter(&mut town, slow, 12);
        assert!(shown.iter().all(|names| names[..] == [name.clone()]), "{shown:?}");
        let played = frames(&town, other) - before;
        println!("{game}: {played} frames in 30 s");
        // The budget, and a count of three.
        assert!(played > 1800 - 420);
        for who in 0..players {
            let [absence] = town.room(who).absences() else { panic!("{game} at p{who}") };
            assert_eq!(
                (&absence.name, absence.cause, absence.has_stand_in),
                (&name, Cause::Slow, true)
            );
        }
        let waited = town.run_until(|town| town.room(other).absences().is_empty());
        assert!((seconds(4)..seconds(7)).contains(&waited));
        town.finish(0..players);
        assert_eq!(town.agreed(0..players).credit.stood_in.len(), 1);
    }
}

#[test]
fn two_wait_for_each_other_however_slow_one_is() {
    for game in ["blocks", "planes"] {
        let mut town = Town::playing(Way::Server, settings(game, Some(900)), 2);
        assert_eq!(stutter(&mut town, 1, 6), vec![vec![Name::new("p1")]; 2]);
        town.finish(0..2);
        assert!(town.agreed(0..2).credit.stood_in.is_empty());
    }
}

#[test]
fn a_slow_player_keeps_a_duel_beside_a_host_with_no_seat() {
    let mut town = Town::new(1, Way::Server, Weather::clear(100));
    town.gather(settings("blocks", Some(900)), 3);
    town.command(0, Edit::Sit(false));
    town.run(seconds(1));
    town.start(0);
    town.run_to_frame(0, 300);
    stutter(&mut town, 2, 6);
    town.finish(0..3);
    assert!(town.agreed(0..3).credit.stood_in.is_empty());
}

#[test]
fn a_queue_moves_on_after_a_turn_in_which_a_slow_player_was_left_out() {
    let mut town = Town::new(1, Way::Server, Weather::clear(100));
    let format = Format::Queue { rotation: Rotation::Rotate, turns_left: None };
    town.gather_for(Plan { format, ..Plan::new(settings("planes", Some(1200))) }, 3);
    town.fill_to(4);
    town.start(0);
    town.run_to_frame(0, 300);
    stutter(&mut town, 2, 3);
    town.finish(0..3);
    town.run(seconds(2));
    assert_eq!(town.agreed(0..3).credit.stood_in.len(), 1);
    assert!(town.roster(0).seat_of(town.room(3).me()).is_some());
}

#[test]
fn hitches_within_the_budget_cost_nobody_their_seat() {
    let mut town = Town::playing(Way::Server, settings("treasure", Some(4000)), 4);
    for _ in 0..4 {
        town.residents[3].is_frozen = true;
        town.run(seconds(1));
        town.residents[3].is_frozen = false;
        town.run(seconds(12));
    }
    town.finish(0..4);
    let summary = town.agreed(0..4);
    assert!(summary.credit.stood_in.is_empty() && summary.stats.stalled_ticks > 120);
}

fn playing_at(round_trip_ms: u64, settings: RoomSettings) -> Town {
    let mut town = Town::new(1, Way::Server, Weather::clear(round_trip_ms));
    town.gather(settings, 2);
    // Until the direct path is up, the round trip is that of the relay.
    town.run(seconds(15));
    town.start(0);
    town
}

#[test]
fn only_a_slow_link_widens_the_window_and_then_nothing_stalls() {
    for (round_trip_ms, window_frames) in [(300, 19), (450, 32), (600, 32), (1000, 40)] {
        let mut town = playing_at(round_trip_ms, settings("blocks", Some(1800)));
        town.finish(0..2);
        let summary = town.agreed(0..2);
        assert!(summary.result.frames > 1200 && total(&summary.state, "pieces") > 20);
        assert_eq!(summary.header.setup.window_frames, window_frames);
        let stalls = [0, 1].map(|who| town.residents[who].summaries[0].stats.stalled_ticks);
        assert_eq!(stalls, [0; 2], "at {round_trip_ms} ms");
    }
}

/// Two guests are far from each other, and near the host.
fn triangle(settings: RoomSettings, round_trip_ms: u64) -> Town {
    let mut town = Town::new(1, Way::Server, Weather::clear(10));
    town.gather(settings, 3);
    let host = town.residents[0].machine;
    town.internet.shape(move |_, ends, _| {
        Some(Duration::from_millis(if ends.contains(&host) { 1 } else { round_trip_ms / 2 }))
    });
    town.run(seconds(8));
    town.start(0);
    town.run_to_frame(0, 300);
    town
}

#[test]
fn the_window_covers_a_link_between_two_guests() {
    let town = triangle(settings("blocks", None), 600);
    let contest = town.live_contest(1).unwrap();
    assert!(contest.header().setup.window_frames > Setup::USUAL_WINDOW_FRAMES);
    assert_eq!(contest.stats().stalled_ticks, 0);
}

#[test]
fn each_peers_input_delay_follows_its_own_links_or_its_setting() {
    let mut town = triangle(settings("planes", Some(1500)), 200);
    let delays =
        |town: &Town| [0, 1, 2].map(|who| town.live_contest(who).unwrap().stats().delay_frames);
    assert_eq!(delays(&town), [0, 3, 3]);
    town.internet.shape(|_, _, _| Some(Duration::from_millis(1)));
    town.residents[2].client.as_mut().unwrap().set_input_delay(Some(5));
    town.run(seconds(8));
    assert_eq!(delays(&town), [0, 0, 5]);
    town.finish(0..3);
    assert!(total(&town.agreed(0..3).state, "kills") > 5);
}

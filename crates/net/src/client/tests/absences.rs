//! Matches that lose somebody, for a while or for good.

use tandem_core::replay::{DepartureReason, PlayedBy};
use tandem_core::room::Edit;
use tandem_core::room::testing::seconds;
use tandem_core::room::testing::world::configure;
use tandem_core::room::testing::world::total;
use tandem_core::room::{Cause, Command, Farewell, Notice, PauseStatus, RoomSettings, Wish};
use tandem_core::sim::{Name, Outcome, SeatSet};

use super::town::{PLAY, Town};
use super::verified;
use crate::client::tests::settings;
use crate::store::profile::Standing;
use crate::transport::Route;
use crate::transport::testing::{Way, Weather};

const NOSTR: Way = Way::Nostr { relays: 2 };
const WAYS: [Way; 3] = [Way::Server, Way::Stock, NOSTR];

fn blocks(frames: u32, wait_seconds: u16) -> RoomSettings {
    RoomSettings { wait_seconds, ..settings("blocks", Some(frames)) }
}

fn standings(town: &Town, who: usize) -> Vec<Standing> {
    town.profile(who).history.iter().map(|played| played.standing).collect()
}

fn is_counting(town: &Town, who: usize) -> bool {
    town.live_contest(who)
        .is_some_and(|it| matches!(it.pause_status(), Some(PauseStatus::Resuming { .. })))
}

#[track_caller]
fn assert_played_out(town: &mut Town, players: usize, frames: u32) {
    town.finish(0..players);
    let summary = town.agreed(0..players);
    assert_eq!((summary.result.outcome, summary.result.frames), (Outcome::Limit, frames));
    assert!(summary.state.departed().is_empty() && total(&summary.state, "pieces") > 20);
    assert!((0..players).all(|who| town.residents[who].summaries[0].stats.rollbacks > 0));
}

#[test]
fn a_killed_guest_or_host_of_a_duel_comes_back_to_the_same_replay() {
    for (way, victim) in WAYS.into_iter().flat_map(|way| [(way, 0), (way, 1)]) {
        let mut town = Town::playing(way, blocks(1200, 60), 2);
        town.crash(victim);
        town.run(seconds(5));
        let [absence] = town.room(1 - victim).absences() else { panic!() };
        assert!(absence.seat == Some(victim as u8) && absence.time_left > Some(seconds(57)));
        town.join(victim);
        assert_played_out(&mut town, 2, 1200);
        assert!(town.room(1 - victim).is_host() && !town.room(victim).is_host());
        assert_eq!(town.replay_files(victim).len(), 1);
        let back =
            Notice::Back { name: Name::new(&format!("p{victim}")), seat: Some(victim as u8) };
        assert!(town.residents[1 - victim].notices.contains(&back));
    }
}

#[test]
fn an_outage_or_a_new_address_is_counted_back_in_within_five_seconds() {
    for way in WAYS {
        for (who, outage) in [(0, 25), (1, 25), (0, 0), (1, 0), (1, 12)] {
            let mut town = Town::playing(way, blocks(1200, 60), 2);
            town.internet.make_relays_strict();
            town.set_online(who, false);
            town.run(seconds(outage));
            town.set_online(who, true);
            if outage != 25 {
                town.internet.change_address(town.residents[who].machine);
            }
            let frames = town.live_contest(0).unwrap().confirmed_frames();
            // A new address may be found so quickly that play never stops for it.
            let took = town.run_until(|town| {
                is_counting(town, 0)
                    || town.live_contest(0).unwrap().confirmed_frames() > frames + 60
            });
            assert!(took < seconds(5), "{took:?} by {way:?} after {outage} s");
            assert_played_out(&mut town, 2, 1200);
        }
    }
}

#[test]
fn a_relayed_match_outlasts_a_blackout_and_a_restart_of_its_server() {
    let mut town = Town::new(1, Way::Server, Weather::clear(100));
    town.gather(blocks(1500, 60), 1);
    town.command(0, configure(blocks(1500, 60)));
    town.arrive(PLAY);
    town.internet.block_webrtc(town.residents[0].machine, town.residents[1].machine);
    town.run(seconds(2));
    town.start(0);
    town.run_to_frame(0, 300);
    town.set_online(1, false);
    town.run(seconds(12));
    town.set_online(1, true);
    town.run_to_frame(0, 600);
    let server = Way::Server.places()[0];
    town.internet.kill(server);
    town.run(seconds(20));
    assert!((0..2).all(|who| town.room(who).absences()[0].cause == Cause::MeetingPlace));
    town.internet.restart(server);
    assert_played_out(&mut town, 2, 1500);
    assert_eq!(town.agreed(0..2).route, Some(Route::Relay));
}

#[test]
fn a_machine_seems_offline_only_when_several_places_fail_it() {
    let mut town = Town::playing(Way::Nostr { relays: 3 }, blocks(1500, 60), 2);
    town.set_online(1, false);
    town.run(seconds(25));
    let causes = [0, 1].map(|who| town.room(who).absences()[0].cause);
    assert_eq!(causes, [Cause::Silent, Cause::OurConnection]);
}

#[test]
fn past_the_wait_only_the_side_that_a_witness_vouches_for_wins() {
    for (way, victim) in [Way::Server, NOSTR].into_iter().flat_map(|way| [(way, 0), (way, 1)]) {
        for is_frozen in [false, true] {
            let mut town = Town::playing(way, blocks(9000, 40), 2);
            town.internet.make_relays_strict();
            town.residents[victim].is_frozen = is_frozen;
            town.set_online(victim, is_frozen);
            town.run(seconds(50));
            town.residents[victim].is_frozen = false;
            town.set_online(victim, true);
            town.run(seconds(20));
            let (stayer, cut_off) = (town.agreed([1 - victim]), town.agreed([victim]));
            assert_eq!(
                (stayer.result.outcome, stayer.result.winners),
                (Outcome::Forfeit, SeatSet::from_iter([1 - victim as u8]))
            );
            assert_eq!(
                (cut_off.result.outcome, cut_off.result.winners),
                (Outcome::Interrupted, SeatSet::EMPTY)
            );
            assert_eq!(
                [standings(&town, 1 - victim), standings(&town, victim)],
                [vec![Standing::Won], vec![]]
            );
            // The room is one again, and knows the score.
            assert!(town.room(1 - victim).is_host() && town.roster(0) == town.roster(1));
            assert_eq!(town.roster(0).score_by_side().iter().sum::<u32>(), 1);
        }
    }
}

#[test]
fn nobody_wins_where_the_fault_is_unknown() {
    let faults: [fn(&mut Town); 3] = [
        // Both still reach the relays, and hear each other there.
        |town| town.internet.cut(town.residents[0].machine, town.residents[1].machine),
        |town| (0..2).for_each(|who| town.set_online(who, false)),
        |town| {
            town.crash(1);
            NOSTR.places().into_iter().for_each(|relay| town.internet.kill(relay));
        },
    ];
    for fault in faults {
        let mut town = Town::playing(NOSTR, blocks(9000, 40), 2);
        fault(&mut town);
        let took = town.finish([0]);
        assert!((seconds(42)..seconds(44)).contains(&took), "{took:?}");
        town.run(seconds(2));
        for (who, resident) in town.residents.iter().enumerate() {
            assert!(
                resident
                    .summaries
                    .iter()
                    .all(|it| verified(it).result.unwrap().outcome == Outcome::Interrupted)
            );
            assert_eq!(standings(&town, who), []);
        }
    }
}

#[test]
fn two_who_each_reach_a_different_relay_do_not_both_win() {
    let mut town = Town::playing(NOSTR, blocks(9000, 40), 2);
    town.internet.cut(town.residents[0].machine, town.residents[1].machine);
    (0..2).for_each(|who| town.internet.cut(town.residents[who].machine, NOSTR.places()[who]));
    town.finish(0..2);
    assert_eq!([standings(&town, 0), standings(&town, 1)].concat(), [Standing::Won]);
}

#[test]
fn a_stand_in_keeps_the_seat_and_sets_no_record() {
    let mut town = Town::playing(Way::Server, blocks(2400, 60), 4);
    town.set_online(2, false);
    let score = town.live_contest(0).unwrap().state().score(2);
    town.run_until(|town| !town.room(1).absences().is_empty());
    assert!((seconds(59)..=seconds(60)).contains(&town.room(1).absences()[0].time_left.unwrap()));
    town.run(seconds(17));
    assert!(town.live_contest(0).unwrap().state().score(2) > score);
    assert!(town.room(1).absences()[0].has_stand_in);
    town.set_online(2, true);
    assert_played_out(&mut town, 4, 2400);
    let seats: Vec<_> =
        verified(town.agreed([2])).epochs.iter().map(|epoch| epoch.seats[2]).collect();
    assert_eq!(seats, [PlayedBy::StandIn, PlayedBy::Person]);
    assert_eq!([1, 2].map(|who| town.profile(who).leaderboards.len()), [1, 0]);
}

#[test]
fn one_of_four_who_is_cut_off_for_too_long_wins_nothing_and_then_watches() {
    let mut town = Town::playing(NOSTR, blocks(3000, 15), 4);
    town.set_online(3, false);
    town.run(seconds(25));
    assert_eq!(town.agreed([3]).result.outcome, Outcome::Interrupted);
    town.set_online(3, true);
    town.finish(0..4);
    let summary = town.agreed(0..4);
    assert_eq!((summary.state.departed(), standings(&town, 3)), (SeatSet::from_iter([3]), vec![]));
    assert!(town.agreed([3]).own_seats.is_empty() && town.roster(0).players().count() == 4);
}

#[test]
fn a_flapping_link_stops_the_others_only_a_few_times() {
    let mut town = Town::playing(Way::Server, settings("treasure", Some(7200)), 3);
    for _ in 0..15 {
        for (is_online, time) in [(false, 4), (true, 4)] {
            town.set_online(2, is_online);
            town.run(seconds(time));
        }
    }
    town.run_until(|town| town.residents[..2].iter().all(|it| !it.summaries.is_empty()));
    let epochs = verified(town.agreed(0..2)).epochs.len();
    assert!((2..=4).contains(&epochs), "{epochs}");
}

#[test]
fn leaving_loses_at_once_and_writes_no_frame_that_nobody_played() {
    for (command, reason) in
        [(Command::Leave, DepartureReason::Left), (Command::EndGame, DepartureReason::Resigned)]
    {
        let mut town = Town::playing(Way::Server, blocks(9000, 60), 2);
        town.command(1, Command::Pause);
        town.run(seconds(2));
        let confirmed = town.live_contest(1).unwrap().confirmed_frames();
        town.command(1, command);
        town.run(seconds(1));
        let (stayer, leaver) = (verified(town.agreed([0])), verified(town.agreed([1])));
        assert_eq!(stayer.result.as_ref().unwrap().winners, SeatSet::from_iter([0]));
        assert!(
            leaver.agrees_with(&stayer)
                && (reason == DepartureReason::Resigned || leaver.frames() == confirmed)
        );
        assert_eq!([stayer.departures[0].reason, leaver.departures[0].reason], [reason; 2]);
        assert_eq!([standings(&town, 0), standings(&town, 1)], [[Standing::Won], [Standing::Lost]]);
        assert_eq!((town.profile(0).rivals[0].wins, town.profile(1).rivals[0].losses), (1, 1));
    }
}

#[test]
fn anybody_can_stop_waiting() {
    let mut town = Town::playing(Way::Server, blocks(9000, 600), 2);
    town.set_online(1, false);
    town.run(seconds(5));
    town.command(0, Command::EndGame);
    town.set_online(1, true);
    town.run(seconds(5));
    assert!((0..2).all(|who| town.agreed([who]).result.outcome == Outcome::Interrupted
        && standings(&town, who).is_empty()));
}

#[test]
fn when_the_host_leaves_its_bot_its_spectator_and_its_room_go_on() {
    let mut town = Town::new(1, NOSTR, Weather::clear(100));
    town.gather(blocks(1500, 60), 3);
    town.command(0, Edit::AddBot { level: 3 });
    town.start(0);
    let spectator = town.arrive(Wish::Watch);
    town.run_to_frame(0, 600);
    let bots_score = town.live_contest(0).unwrap().state().score(3);
    town.leave(0);
    town.finish([1, 2, spectator]);
    let summary = town.agreed([1, 2, spectator]);
    assert!(summary.result.frames == 1500 && summary.result.scores[3] > bots_score);
    assert_eq!(
        (standings(&town, 0), town.replay_files(spectator).len()),
        (vec![Standing::Lost], 1)
    );
    for resident in &town.residents[1..] {
        assert!(
            resident.notices.contains(&Notice::NewHost(Name::new("p1")))
                && resident.stops.is_empty()
        );
    }
}

#[test]
fn a_broken_link_is_bridged_by_a_third_player() {
    for ends in [[1, 2], [0, 3]] {
        let mut town = Town::playing(NOSTR, blocks(1500, 5), 4);
        town.internet.cut(town.residents[ends[0]].machine, town.residents[ends[1]].machine);
        assert_played_out(&mut town, 4, 1500);
        assert_eq!(ends.map(|who| town.agreed([who]).route), [Some(Route::Peer); 2]);
        assert!(verified(town.agreed(0..4)).epochs.is_empty());
    }
}

#[test]
fn a_broken_link_that_nobody_can_bridge_costs_one_of_its_ends_and_never_the_host() {
    for [end, other_end, between] in [[1, 2, 0], [0, 2, 1]] {
        let mut town = Town::playing(Way::Server, blocks(2400, 5), 3);
        let machines = [0, 1, 2].map(|who| town.residents[who].machine);
        town.internet.cut(machines[between], machines[other_end]);
        town.run(seconds(3));
        town.internet.cut(machines[end], Way::Server.places()[0]);
        town.internet.cut(machines[end], machines[other_end]);
        town.finish(0..2);
        let summary = town.agreed(0..2);
        assert!(summary.state.has_ended() && summary.result.frames > 1500);
        assert_eq!(summary.state.departed(), SeatSet::from_iter([2]));
    }
}

#[test]
fn in_a_co_operative_game_whoever_is_left_goes_on_and_nobody_forfeits() {
    let mut town = Town::playing(
        Way::Server,
        RoomSettings { wait_seconds: 5, ..settings("planes", Some(2400)) },
        2,
    );
    town.set_online(0, false);
    town.run(seconds(20));
    assert!((0..2).all(|who| town.live_contest(who).unwrap().confirmed_frames() > 1000));
    town.set_online(0, true);
    town.finish(0..2);
    assert!(town.agreed(0..2).state.departed().is_empty());
    assert_eq!([standings(&town, 0), standings(&town, 1)], [[Standing::Finished]; 2]);
}

#[test]
fn a_claim_that_arrives_together_with_the_start_is_no_forgery() {
    for tenths in (70..110).step_by(10) {
        let mut town = Town::new(tenths, Way::Server, Weather::clear(30));
        town.gather(blocks(900, 6), 2);
        town.command(0, Edit::AddBot { level: 1 });
        town.run(seconds(5));
        town.set_online(1, false);
        town.run(seconds(2));
        town.start(0);
        town.run(seconds(tenths) / 10);
        town.set_online(1, true);
        town.run(seconds(20));
        assert!(town.residents[0].summaries[0].state.departed().contains(1));
        let blames = |it: &Notice| matches!(it, Notice::Parted(_, Farewell::Violation(_)));
        assert!(!town.residents[1].notices.iter().any(blames));
        assert!(town.roster(0) == town.roster(1) && town.room(0).is_host());
    }
}

//! Rooms that outlast their hosts: series, newcomers, kicks, and playing on from a replay.

use tandem_core::room::Edit;
use tandem_core::room::testing::seconds;
use tandem_core::room::testing::world::configure;
use tandem_core::room::testing::world::total;
use tandem_core::room::{Closed, Command, Farewell, Refusal, RoomSettings, Wish};
use tandem_core::sim::{Outcome, SeatSet};

use super::town::{PLAY, Town};
use super::verified;
use crate::client::tests::{person, settings};
use crate::client::{Config, Stop};
use crate::transport::testing::{Way, Weather};

const NOSTR: Way = Way::Nostr { relays: 1 };

fn gathered(way: Way, settings: RoomSettings, players: usize) -> Town {
    let mut town = Town::new(1, way, Weather::clear(100));
    town.gather(settings, players);
    town.run(seconds(5));
    town
}

fn names(town: &Town, who: usize) -> Vec<String> {
    town.roster(who).lineup().iter().map(|seat| seat.name.to_string()).collect()
}

#[test]
fn a_series_is_finished_under_a_new_host_with_a_newcomer_and_a_spectator() {
    for way in [Way::Server, NOSTR] {
        let mut town = Town::new(1, way, Weather::clear(100));
        (town.is_unattended, town.autopilot) = (true, None);
        town.gather(RoomSettings { first_to: 3, wait_seconds: 10, ..settings("blocks", None) }, 3);
        let spectator = town.arrive(Wish::Watch);
        town.run_to_frame(0, 400);
        town.crash(0);
        town.run_until(|town| town.room(1).is_host());
        let newcomer = town.arrive(PLAY);
        town.run_until(|town| town.residents.iter().all(|resident| resident.client.is_none()));

        let [series] = &town.residents[1].series[..] else { panic!() };
        assert!(series.wins.contains(&3) && series.names.contains(&person(newcomer).name));
        assert!(town.residents[2..].iter().all(|resident| resident.series == [series.clone()]));
        let results = |who: usize| {
            town.residents[who].summaries.iter().map(|it| verified(it).result).collect::<Vec<_>>()
        };
        assert!(
            results(1).len() >= 3 && results(2) == results(1) && results(spectator) == results(1)
        );
    }
}

#[test]
fn a_restart_between_matches_keeps_the_seat_and_the_score() {
    for (victim, absence) in [(0, 1), (1, 1), (0, 10), (1, 90)] {
        let mut town =
            Town::playing(Way::Server, RoomSettings { first_to: 3, ..settings("blocks", None) }, 2);
        town.command(1 - victim, Command::EndGame);
        town.finish(0..2);
        town.crash(victim);
        town.run(seconds(absence));
        town.join(victim);
        town.run(seconds(8));
        assert!(town.room(1 - victim).is_host() && town.roster(0) == town.roster(1));
        town.start(0);
        town.run(seconds(1));
        let (roster, me) = (town.roster(victim), town.room(victim).me());
        assert_eq!(roster.contestants()[roster.seat_of(me).unwrap()].wins, 1);
    }
}

#[test]
fn a_guest_who_is_cut_off_in_the_lobby_does_not_take_the_room() {
    let mut town = gathered(NOSTR, settings("blocks", None), 3);
    town.set_online(1, false);
    town.run(seconds(30));
    town.set_online(1, true);
    town.run(seconds(15));
    assert!(town.room(0).is_host() && (1..3).all(|who| town.roster(who) == town.roster(0)));
    assert_eq!(names(&town, 0), ["p0", "p1", "p2"]);
}

#[test]
fn a_waiting_host_outlasts_its_meeting_place() {
    for way in [Way::Server, Way::Stock, NOSTR] {
        let mut town = gathered(way, settings("blocks", None), 1);
        town.internet.kill(way.places()[0]);
        town.run(seconds(120));
        town.internet.restart(way.places()[0]);
        town.run(seconds(20));
        town.arrive(Wish::Watch);
        town.run_until(|town| town.roster(0).members().len() == 2);
        assert!(town.residents[0].stops.is_empty());
    }
}

#[test]
fn a_kick_outlasts_a_restart_and_a_change_of_host() {
    let mut town = gathered(Way::Server, settings("blocks", None), 3);
    town.command(0, Edit::Kick(town.room(2).me()));
    for host_leaves in [false, true] {
        if host_leaves {
            town.leave(0);
        }
        town.run(seconds(3));
        town.join(2);
        town.run(seconds(3));
    }
    assert_eq!(town.residents[2].stops, vec![Stop::Room(Closed::Removed(Farewell::Kicked)); 3]);
    assert_eq!(names(&town, 1), ["p1"]);
}

#[test]
fn a_leaver_moves_nobody_to_the_other_team() {
    let mut town = gathered(Way::Server, settings("treasure", None), 4);
    town.leave(1);
    town.run(seconds(2));
    assert_eq!(names(&town, 3), ["p0", "p2", "p3"]);
    assert_eq!(town.roster(3).table().teams(), [0, 0, 1].map(Some));
    town.arrive(PLAY);
    town.run(seconds(3));
    assert_eq!(names(&town, 3), ["p0", "p2", "p3", "p4"]);
    assert_eq!(town.roster(3).table().teams(), [0, 0, 1, 1].map(Some));
}

#[test]
fn it_is_the_newcomer_who_cannot_sit() {
    let mut town = gathered(Way::Server, settings("blocks", None), 2);
    town.command(0, configure(settings("blocks", None)));
    town.run(seconds(2));
    let newcomer = town.arrive(PLAY);
    // Neither the server nor the host can carry for the two.
    town.internet.cut(town.residents[1].machine, Way::Server.places()[0]);
    town.internet.block_webrtc(town.residents[0].machine, town.residents[newcomer].machine);
    town.run(seconds(30));
    assert_eq!(
        town.residents[newcomer].stops,
        [Stop::Room(Closed::Removed(Farewell::Unreachable))]
    );
    assert_eq!(names(&town, 1), ["p0", "p1"]);
}

#[test]
fn nobody_stays_ready_for_other_rules() {
    let mut town = gathered(Way::Server, settings("blocks", None), 2);
    assert_eq!(town.room(0).check_start(), Ok(()));
    // This one is still on its way when the rules change.
    town.command(1, Command::Ready(true));
    town.command(0, configure(settings("tanks", None)));
    town.run(seconds(1));
    assert_eq!(town.room(0).check_start(), Err(Refusal::NotReady(person(1).name)));
}

#[test]
fn a_result_is_filed_under_the_name_at_this_machine() {
    let mut town = gathered(Way::Server, settings("blocks", Some(300)), 2);
    town.leave(1);
    town.run(seconds(2));
    town.command(0, Command::Update(person(1)));
    let config = Config { person: person(1), ..town.config(1) };
    town.join_as(1, config);
    town.run(seconds(3));
    town.start(0);
    town.finish(0..2);
    assert_eq!(
        (names(&town, 1), town.profile(1).history.len()),
        (vec!["p1".to_owned(), "p1 2".to_owned()], 1)
    );
}

#[test]
fn people_play_on_from_a_replay_in_their_old_seats() {
    let mut town = Town::playing(Way::Server, settings("blocks", Some(900)), 3);
    town.finish(0..3);
    let original = verified(town.agreed(0..3));
    town.leave(0);
    town.leave(2);
    town.run(seconds(2));
    let client = town.residents[1].client.as_mut().unwrap();
    assert_eq!(client.play_on_from(original.clone(), 901), Err(Refusal::NothingToPlayOn));
    client.play_on_from(original.clone(), 437).unwrap();
    let stranger = town.arrive(PLAY);
    town.run(seconds(3));
    town.command(stranger, Edit::TakeSeat(2));
    town.run(seconds(1));
    assert_eq!(names(&town, 1), ["bot 1", "p1", "p3"]);
    town.join(2);
    town.run(seconds(3));
    assert_eq!(names(&town, 1), ["p3", "p1", "p2"]);

    town.start(1);
    town.finish(1..4);
    let summary = town.agreed(1..4);
    let branch = verified(summary);
    assert!((0..437).all(|frame| branch.inputs(frame) == original.inputs(frame)));
    assert_eq!(
        (branch.header.resumed_at, summary.result.outcome, summary.state.departed()),
        (Some(437), Outcome::Limit, SeatSet::EMPTY)
    );
    assert!(total(&summary.state, "pieces") > 20 && town.profile(1).history.len() == 1);
}

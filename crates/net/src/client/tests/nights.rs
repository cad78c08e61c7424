//! More people than seats: queues, tournaments and locked rooms.

use std::collections::VecDeque;

use tandem_core::room::testing::seconds;
use tandem_core::room::testing::world::configure;
use tandem_core::room::testing::world::total;
use tandem_core::room::{
    Closed, Edit, Farewell, Format, Lock, Refusal, RoomSettings, Rotation, System, Wish,
};
use tandem_core::sim::Name;

use super::town::{PLAY, Town};
use super::verified;
use crate::client::tests::{person, settings};
use crate::client::{Plan, Stop};
use crate::transport::testing::{Outfit, Way, Weather};

/// Random keys top a board out within seconds.
pub(super) fn crowd(way: Way, plan: Plan, seats: usize, people: usize) -> Town {
    let mut town = Town::new(3, way, Weather::clear(60));
    (town.is_unattended, town.autopilot) = (true, None);
    town.gather_for(plan, seats);
    town.fill_to(people);
    town
}

pub(super) fn queue(rotation: Rotation, turns_left: Option<u32>) -> Plan {
    Plan { format: Format::Queue { rotation, turns_left }, ..Plan::new(settings("blocks", None)) }
}

pub(super) fn tournament(system: System, entrants: u8, first_to: u8) -> Plan {
    let format = Format::SignUp { system, entrants: Some(entrants) };
    Plan {
        format,
        ..Plan::new(RoomSettings { first_to, wait_seconds: 20, ..settings("blocks", None) })
    }
}

fn wait_for_all_to_go(town: &mut Town) {
    for _ in 0..8 {
        let seen = town.residents[1].summaries.len();
        town.run_until(|town| {
            town.residents[1].summaries.len() > seen + 3
                || town.residents.iter().all(|resident| resident.client.is_none())
        });
    }
    assert!(town.residents.iter().all(|resident| resident.client.is_none()));
}

/// The players of each match that `who` saw, and its winner.
fn matches(town: &Town, who: usize) -> Vec<(Vec<Name>, Option<Name>)> {
    let describe = |summary| {
        let replay = verified(summary);
        let names = Vec::from_iter(replay.setup().seats.iter().map(|seat| seat.name.clone()));
        let winner = replay.result.unwrap().winners.iter().next();
        (names.clone(), winner.map(|seat| names[usize::from(seat)].clone()))
    };
    town.residents[who].summaries.iter().map(describe).collect()
}

#[test]
fn with_winner_stays_six_people_take_two_seats_in_order_for_ten_matches() {
    for way in [Way::Server, Way::Nostr { relays: 1 }] {
        let mut town = crowd(way, queue(Rotation::WinnerStays, Some(10)), 2, 6);
        wait_for_all_to_go(&mut town);
        let played = matches(&town, 0);
        assert_eq!(played.len(), 10);
        let mut waiting = VecDeque::from_iter((2..6).map(|who| person(who).name));
        let mut seated = vec![person(0).name, person(1).name];
        for (players, winner) in &played {
            assert_eq!(*players, seated);
            let loser = seated.iter_mut().find(|name| Some(&**name) != winner.as_ref()).unwrap();
            waiting.push_back(loser.clone());
            *loser = waiting.pop_front().unwrap();
        }
        for (who, resident) in town.residents.iter().enumerate() {
            assert!(played.ends_with(&matches(&town, who)) && resident.summaries.len() >= 9);
            let mut own = resident.summaries.iter().filter(|it| !it.own_seats.is_empty());
            assert!(own.any(|it| total(&it.state, "pieces") > 0 && it.stats.rollbacks > 0));
        }
    }
}

#[test]
fn a_rotation_passes_over_somebody_who_is_away_and_keeps_their_place() {
    let mut plan = queue(Rotation::Rotate, Some(4));
    plan.settings.spectators = false;
    let mut town = crowd(Way::Server, plan, 2, 5);
    town.crash(2);
    town.finish([0]);
    town.join(2);
    wait_for_all_to_go(&mut town);
    let numbers = |(names, _): &(Vec<Name>, _)| {
        let mut numbers = Vec::from_iter((0..5).filter(|&who| names.contains(&person(who).name)));
        numbers.sort();
        numbers
    };
    let played = Vec::from_iter(matches(&town, 0).iter().map(numbers));
    assert_eq!(played, [[0, 1], [3, 4], [0, 2], [1, 3]]);
}

#[test]
fn a_double_elimination_of_eight_outlives_a_player_and_then_its_host() {
    let mut town = crowd(Way::Server, tournament(System::Double, 8, 2), 2, 8);
    let decided =
        |town: &Town, who: usize| town.residents[who].standings.last().unwrap().bouts.len();
    town.run_until(|town| !town.residents[7].standings.is_empty() && decided(town, 7) == 1);
    town.run_until(|town| town.live_contest(3).is_some_and(|it| it.confirmed_frames() > 200));
    town.crash(3);
    town.run(seconds(4));
    town.join(3);
    town.run_until(|town| decided(town, 7) == 5);
    town.crash(0);
    town.run_until(|town| (1..8).any(|who| town.room(who).is_host()));
    town.join(0);
    wait_for_all_to_go(&mut town);

    let result = town.residents[7].standings.last().unwrap();
    assert!(result.finished && town.residents.iter().all(|it| it.standings.last() == Some(result)));
    assert!(result.standings.iter().map(|it| it.place).eq([1, 2, 3, 4, 5, 5, 7, 7]));
    assert!(result.standings[1..].iter().all(|it| it.losses == 2));
    // Somebody who was there throughout has seen every bout won as the standings say.
    let seen = &town.residents[7].summaries;
    for bout in &result.bouts {
        let of_bout = seen.iter().filter(|it| it.header.round.map(|it| it.series) == bout.series);
        let winners = Vec::from_iter(of_bout.flat_map(|it| {
            it.result.winners.iter().map(|seat| &it.header.setup.seats[usize::from(seat)].name)
        }));
        let wins = |name| winners.iter().filter(|&&it| it == name).count() as u8;
        assert_eq!(Some([2, wins(&bout.loser)]), bout.score, "{bout}");
        assert_eq!(wins(&bout.winner), 2, "{bout}");
    }
}

#[test]
fn the_owner_corrects_a_result_and_exports_the_standings_with_their_replays() {
    let mut town = crowd(Way::Server, tournament(System::Single, 3, 1), 2, 3);
    town.run_until(|town| town.client(0).standings().is_some_and(|it| it.bouts.len() == 1));
    let late = town.arrive(PLAY);
    let played = town.client(0).standings().unwrap().bouts.remove(0);
    let winner = (1..3).find(|&seed| person(seed).name == played.loser).unwrap() as u8;
    let correction = Edit::Award { bout: 1, winner };
    let guest = town.residents[1].client.as_mut().unwrap();
    assert_eq!(guest.command(correction.clone()), Err(Refusal::NotOwner));
    assert_eq!(guest.command(Edit::Sit(false)), Err(Refusal::InTournament));
    town.command(0, correction);
    town.run_until(|town| town.client(0).standings().unwrap().finished);

    let archive = town.client(0).export_standings().unwrap().unwrap();
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(archive)).unwrap();
    let json: serde_json::Value =
        serde_json::from_reader(archive.by_name("standings.json").unwrap()).unwrap();
    assert_eq!(json["bouts"][0]["winner"], played.loser.as_str());
    assert_eq!(json["standings"][2]["name"], played.winner.as_str());
    for (bout, summary) in
        json["bouts"].as_array().unwrap().iter().zip(&town.residents[0].summaries)
    {
        let mut bytes = Vec::new();
        let mut file = archive.by_name(bout["replays"][0].as_str().unwrap()).unwrap();
        std::io::copy(&mut file, &mut bytes).unwrap();
        assert_eq!(
            tandem_games::BUILTIN.read_replay(&bytes).unwrap().result,
            verified(summary).result
        );
    }
    assert_eq!(archive.len(), 4);
    town.run_until(|town| !town.residents[late].summaries.is_empty());
    assert!(town.residents[late].summaries.iter().all(|it| it.own_seats.is_empty()));
}

#[test]
fn an_entrant_who_leaves_forfeits_and_the_round_robin_ends() {
    let mut town = crowd(Way::Server, tournament(System::RoundRobin, 4, 1), 2, 4);
    town.run_until(|town| town.client(0).standings().is_some());
    town.leave(2);
    wait_for_all_to_go(&mut town);
    let result = town.residents[1].standings.last().unwrap();
    let (last, played) =
        (&result.standings[3], result.bouts.iter().filter(|it| it.score.is_some()));
    assert_eq!((&last.name, last.losses, played.count()), (&person(2).name, 3, 3));
    assert!(result.finished);
}

#[test]
fn a_locked_room_takes_back_its_own_and_nobody_else() {
    let locking = RoomSettings { lock: Lock::AtFirstMatch, ..settings("blocks", None) };
    let mut town = Town::playing(Way::Server, locking, 2);
    let strangers = [town.arrive(PLAY), town.arrive(Wish::Watch)];
    town.crash(1);
    town.run(seconds(3));
    town.join(1);
    town.run_to_frame(1, 900);
    for who in strangers {
        assert_eq!(town.residents[who].stops, [Stop::Room(Closed::Removed(Farewell::Locked))]);
    }
}

#[test]
fn a_watch_link_gives_no_seat_and_follows_the_room_to_its_next_host() {
    const GALLERY: &str = "WATCH-00000";
    for way in [Way::Server, Way::Stock, Way::Nostr { relays: 1 }] {
        let gallery = Some(tandem_core::sim::Line::new(GALLERY));
        let mut town = Town::new(1, way, Weather::clear(100));
        town.internet.set_outfit(Outfit { has_fallbacks: true, ..Outfit::default() });
        town.gather(RoomSettings { gallery, wait_seconds: 5, ..settings("blocks", Some(3000)) }, 3);
        let link = town.client(0).invite().unwrap().watch_link.clone().unwrap();
        assert!(link.contains(GALLERY) && !link.contains(&town.client(0).invite().unwrap().room));
        let settings = RoomSettings { max_players: 8, ..town.roster(0).settings().clone() };
        town.command(0, configure(settings));
        let [watcher, intruder] = [Wish::Watch, PLAY].map(|wish| town.arrive_by(GALLERY, wish));
        town.run(seconds(10));
        let refusal = Stop::Room(Closed::Removed(Farewell::WatchOnly));
        assert_eq!(town.residents[intruder].stops, [refusal]);

        let changed = town.residents[watcher].client.as_mut().unwrap();
        assert_eq!(changed.command(Edit::Sit(true)), Err(Refusal::WatchOnly));
        changed.source.room_mut().unwrap().grab_at_a_seat();
        town.run(seconds(5));
        assert!(town.room(0).is_host() && town.roster(0).players().count() == 3);
        assert!(town.roster(0).queue().is_empty() && town.roster(0).members().len() == 4);

        town.start(0);
        town.run_to_frame(0, 400);
        town.crash(0);
        town.finish([1, 2, watcher]);
        assert!(total(&town.agreed([1, 2, watcher]).state, "pieces") > 50);
    }
}

//! Tournaments and queues whose people are cut off, leave, sleep or cause desyncs.

use tandem_core::room::testing::seconds;
use tandem_core::room::testing::world::{configure, total};
use tandem_core::room::{Command, Edit, Format, Refusal, RoomSettings, Standstill, System};

use super::nights::{crowd, tournament};
use super::town::Town;
use crate::client::tests::{person, settings};
use crate::client::{Config, Stop};
use crate::store::standings::{How, Standings};
use crate::transport::testing::{Way, Weather};

fn knockout(entrants: u8) -> Town {
    let mut town = crowd(Way::Server, tournament(System::Single, entrants, 1), 2, entrants.into());
    town.run_until(|town| town.residents.iter().all(|it| !it.standings.is_empty()));
    town
}

fn last(town: &Town, who: usize) -> &Standings {
    town.residents[who].standings.last().unwrap()
}

/// Their last standings, which must be the same.
#[track_caller]
fn see_out(town: &mut Town, who: impl Iterator<Item = usize> + Clone) -> Standings {
    town.run_until(|town| who.clone().all(|who| town.residents[who].client.is_none()));
    let first = last(town, who.clone().next().unwrap());
    who.for_each(|who| assert_eq!(last(town, who), first));
    first.clone()
}

fn record(standings: &Standings, who: usize) -> (usize, usize) {
    let own = standings.standings.iter().find(|it| it.name == person(who).name).unwrap();
    (own.wins, own.losses)
}

fn desyncs_in_every_match(town: &mut Town, who: usize) {
    town.crash(who);
    let config = Config { inject_desync: Some(200), ..town.config(who) };
    town.join_as(who, config);
}

#[test]
fn whoever_is_cut_off_or_asleep_awards_nothing_and_the_others_finish() {
    for (victim, is_asleep) in [(0, false), (2, false), (0, true)] {
        let mut town = knockout(4);
        town.run_to_frame(0, 200);
        town.residents[victim].is_frozen = is_asleep;
        town.set_online(victim, is_asleep);
        let result = see_out(&mut town, (0..4).filter(|&who| who != victim));
        assert!(result.finished && record(&result, victim) == (0, 1), "{result}");
        assert!(result.bouts.iter().filter(|it| it.how == How::Played).count() >= 2);
        town.residents[victim].is_frozen = false;
        let alone = see_out(&mut town, victim..=victim);
        assert!(!alone.finished && alone.bouts.is_empty(), "{alone}");
        assert_eq!(town.residents[victim].stops, [Stop::Standstill(Standstill::TooFewVoters)]);
    }
}

#[test]
fn a_finalist_who_is_cut_off_during_the_other_semi_final_loses_the_final() {
    let mut town = knockout(4);
    town.run_until(|town| last(town, 1).bouts.len() == 1);
    let finalist = (0..4).find(|&who| person(who).name == last(&town, 1).bouts[0].winner).unwrap();
    town.run_to_frame(1, 200);
    town.set_online(finalist, false);
    let result = see_out(&mut town, 1..3);
    assert!(result.finished && record(&result, finalist) == (1, 1), "{result}");
    assert_eq!(result.bouts[2].how, How::Absence);
    assert!(!see_out(&mut town, finalist..=finalist).finished);
}

#[test]
fn a_knockout_of_eight_finishes_though_each_loser_is_killed_at_its_result() {
    let mut town = knockout(8);
    let mut standing = Vec::from_iter(0..8);
    for _ in 0..7 {
        let loser = |town: &Town| {
            town.running().map(|it| it.0).find(|&who| {
                let summary = town.residents[who].summaries.last();
                summary
                    .is_some_and(|it| !it.own_seats.is_empty() && it.own_seats != it.credit.winners)
            })
        };
        town.run_until(|town| loser(town).is_some());
        let loser = loser(&town).unwrap();
        town.run(seconds(1) / 10);
        town.crash(loser);
        standing.retain(|&who| who != loser);
    }
    let champion = standing[0];
    let result = see_out(&mut town, champion..=champion);
    assert!(result.finished && result.bouts.iter().all(|it| it.how == How::Played), "{result}");
    assert_eq!(record(&result, champion), (3, 0));
}

#[test]
fn the_waiting_entrants_go_on_when_both_seated_players_die() {
    let mut town = knockout(8);
    town.run_to_frame(0, 200);
    [0, 7].into_iter().for_each(|who| town.crash(who));
    let result = see_out(&mut town, 1..7);
    assert!(result.finished && result.abandoned.len() == 1, "{result}");
    assert_eq!([0, 7].map(|who| record(&result, who)), [(0, 1); 2]);
}

#[test]
fn of_two_entrants_who_have_both_left_neither_wins() {
    let mut town = knockout(4);
    town.leave(1);
    town.run_to_frame(0, 200);
    town.leave(2);
    let result = see_out(&mut town, [0, 3].into_iter());
    assert!(result.finished && result.standings[0].wins == 1, "{result}");
    assert_eq!([1, 2].map(|who| record(&result, who)), [(0, 1); 2]);
    assert!(result.standings.iter().map(|it| it.place).eq([1, 2, 2, 2]));
}

#[test]
fn a_bout_with_a_third_voter_is_played_out_past_a_desync() {
    let mut town = knockout(3);
    desyncs_in_every_match(&mut town, 1);
    let result = see_out(&mut town, 0..3);
    assert_eq!((result.bouts[0].how, result.finished), (How::Played, true));
    assert_eq!(town.residents[0].reports[0].alone, Some(person(1).name));
}

#[test]
fn a_desync_with_no_evidence_is_played_again_and_then_left_to_the_owner() {
    let mut town = knockout(2);
    desyncs_in_every_match(&mut town, 1);
    let disputed = Err(Refusal::Standstill(Standstill::Disputed));
    town.run_until(|town| town.room(0).check_start() == disputed);
    assert_eq!(town.residents[0].summaries.iter().filter(|it| it.desync.is_some()).count(), 2);
    town.command(0, Edit::Award { bout: 0, winner: 0 });
    let result = see_out(&mut town, 0..2);
    assert!(result.to_string().starts_with("Final standings, with a bout awarded by hand"));
}

#[test]
fn a_knockout_passes_over_a_game_of_its_playlist_that_has_no_winner() {
    let mut plan = tournament(System::Single, 3, 1);
    plan.settings.playlist = vec![plan.settings.options.clone(), settings("planes", None).options];
    let mut town = crowd(Way::Server, plan, 2, 3);
    assert!(see_out(&mut town, 0..3).finished);
    assert!(town.residents[0].summaries.iter().all(|it| total(&it.state, "pieces") > 0));
}

#[test]
fn a_sign_up_leaves_the_seats_and_the_score_alone_until_the_draw() {
    let mut town = Town::playing(Way::Server, settings("blocks", None), 3);
    (1..3).for_each(|who| town.command(who, tandem_core::room::Command::EndGame));
    town.finish(0..3);
    town.command(0, Edit::AddBot { level: 1 });
    for format in [Format::SignUp { system: System::Double, entrants: None }, Format::Fixed] {
        town.command(0, Edit::SetFormat(format));
        assert_eq!(town.roster(0).score_by_side(), [1, 0, 0, 0]);
    }
}

#[test]
fn a_listed_room_with_five_bots_can_change_to_a_game_for_two() {
    let listed = |game| RoomSettings { is_listed: true, ..settings(game, None) };
    let mut town = Town::new(1, Way::Server, Weather::clear(60));
    town.gather(listed("blocks"), 1);
    (0..5).for_each(|_| town.command(0, Edit::AddBot { level: 1 }));
    town.command(0, configure(listed("planes")));
    let server = town.client(0).invite().unwrap().server().unwrap();
    let mut directory =
        crate::client::Directory::of(&server, std::sync::Arc::new(town.web.clone()));
    town.run(seconds(2));
    let rooms = (0..9).find_map(|_| directory.poll(town.now())).unwrap().unwrap();
    assert_eq!((rooms[0].game.as_str(), rooms[0].people, rooms[0].seats), ("planes", 1, 1));
}

#[test]
fn a_bout_that_an_award_brings_up_waits_its_own_three_seconds() {
    let mut town = Town::new(1, Way::Server, Weather::clear(60));
    town.gather_for(tournament(System::Single, 8, 1), 2);
    town.fill_to(8);
    town.run(seconds(5));
    (1..8).for_each(|who| town.command(who, Command::Ready(true)));
    // The first is the owner's own.
    for (bout, winner) in [(0, 7), (1, 3), (2, 1)] {
        town.command(0, Edit::Award { bout, winner });
        town.run(seconds(2));
        assert!(!town.roster(0).in_match(), "after bout {bout}");
    }
    assert!(town.run_until(|town| town.roster(0).in_match()) < seconds(2));
    assert_eq!(town.roster(0).tournament().unwrap().on_stage(), Some(3));
}

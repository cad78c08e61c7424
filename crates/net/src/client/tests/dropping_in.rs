//! A newcomer takes a seat in mid-match, and nobody stops for it.

use tandem_core::room::testing::seconds;
use tandem_core::room::{Command, Edit, RoomSettings, Wish};
use tandem_core::sim::{Input, Setup};

use super::settings;
use super::town::{PLAY, Town};
use super::verified;
use crate::client::Exemption;
use crate::transport::testing::{Way, Weather};

/// The last resident has come in at about frame 400.
fn dropped_in(game: &str, people: usize, bots: usize) -> Town {
    dropped_into(settings(game, Some(1800)), people, bots)
}

fn dropped_into(settings: RoomSettings, people: usize, bots: usize) -> Town {
    let mut town = Town::new(1, Way::Server, Weather::clear(80));
    town.gather(settings.clone(), people);
    town.command(0, Edit::Configure(Box::new(RoomSettings { max_players: 8, ..settings })));
    (0..bots).for_each(|_| town.command(0, Edit::AddBot { level: 2 }));
    town.run(seconds(1));
    town.start(0);
    town.run_to_frame(0, 400);
    if bots == 0 {
        town.leave(people - 1);
        town.run(seconds(2));
    }
    // Its hands are off the keys, which no bot's are.
    let newcomer = town.move_in(PLAY);
    let config = crate::client::Config { autopilot: None, ..town.config(newcomer) };
    town.join_as(newcomer, config);
    town
}

#[test]
fn a_newcomer_plays_a_bots_seat_in_a_mesh_and_in_a_hub() {
    for (game, people, bots) in
        [("tanks", 1, 1), ("tanks", 3, 1), ("treasure", 2, 6), ("treasure", 6, 2)]
    {
        let mut town = dropped_in(game, people, bots);
        town.finish(0..=people);
        let summary = town.agreed((0..=people).rev());
        assert!(summary.own_seats.iter().eq([people as u8]), "{game} for {people}");
        let replay = verified(town.agreed([0]));
        let is_still = |frames: std::ops::Range<u32>| {
            frames.filter_map(|it| replay.inputs(it)).all(|row| row[people] == Input::NONE)
        };
        assert!(!is_still(0..400) && is_still(600..1800) && replay.frames() > 900);
        let name = |setup: &Setup| setup.seats[people].name.to_string();
        let at_end = town.residents.iter().map(|it| &it.summaries[0].shown_setup);
        assert!(
            at_end.chain([&replay.shown_setup(600)]).all(|it| name(it) == format!("p{people}"))
        );
        assert!(replay.epochs.is_empty() && name(&replay.shown_setup(400)).starts_with("bot"));
        let stalls =
            Vec::from_iter(town.residents.iter().map(|it| it.summaries[0].stats.stalled_ticks));
        assert!(stalls.iter().all(|&it| it == 0), "{game} for {people}: {stalls:?}");
        assert!(
            town.profile(people).history.is_empty()
                && town.roster(0).players().count() == people + 1
        );
    }
}

#[test]
fn a_newcomer_takes_the_seat_of_a_leaver_and_outlasts_the_host() {
    let mut town = dropped_in("tanks", 3, 0);
    town.run_to_frame(3, 800);
    town.crash(0);
    town.finish([1, 3]);
    assert!(town.agreed([3, 1]).own_seats.iter().eq([2]));
}

#[test]
fn a_seat_keeps_the_name_of_a_newcomer_who_has_left_again() {
    for (people, bots) in [(2, 2), (6, 2)] {
        let mut town = dropped_in("treasure", people, bots);
        town.run_to_frame(people, 700);
        town.leave(people);
        let spectator = town.arrive(Wish::Watch);
        // This one has only the log to go by.
        town.crash(1);
        town.run(seconds(1));
        town.join(1);
        town.finish((0..people).chain([spectator]));
        for who in (0..people).chain([spectator]) {
            let summary = town.agreed([who]);
            assert_eq!(summary.shown_setup.seats[people].name.as_str(), format!("p{people}"));
            assert_eq!(summary.shown_setup, verified(summary).shown_setup(u32::MAX));
        }
    }
}

#[test]
fn a_newcomer_records_nothing_though_the_next_match_begins_as_theirs_ends() {
    let mut town = dropped_into(settings("treasure", Some(900)), 1, 3);
    town.run_to_frame(1, 700);
    town.command(1, Command::Ready(true));
    town.run_until(|town| !town.residents[0].summaries.is_empty());
    town.residents[1].is_frozen = true;
    town.start(0);
    town.run(seconds(1) / 2);
    town.residents[1].is_frozen = false;
    town.finish([1]);
    let (newcomer, summary) = (&town.residents[1], town.agreed([1, 0]));
    assert_eq!((newcomer.starts, summary.result.frames), (2, 900));
    assert_eq!(summary.exemption, Some(Exemption::DroppedIn));
    assert!(town.profile(1).history.is_empty() && town.profile(0).history.len() == 1);
}

#[test]
fn a_newcomer_only_watches_where_the_mode_does_not_allow_it() {
    let mut town = dropped_in("blocks", 2, 1);
    town.finish(0..3);
    assert!(town.agreed([2, 0]).own_seats.is_empty());
}

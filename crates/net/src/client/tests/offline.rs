//! Offline clients: people's keys, restarts and take-overs.

use std::time::Duration;

use tandem_core::netplay::TICK;
use tandem_core::replay::{Checker, Seeker};
use tandem_core::room::{Person, RoomSettings};
use tandem_core::sim::{Input, Name, Outcome};
use tandem_games::{self as games, Choices};
use tempfile::TempDir;

use crate::client::*;
use crate::store::DataDir;
use crate::store::replays;

fn person(name: &str) -> Person {
    Person::alone(Name::new(name), Default::default())
}

fn config(folder: &TempDir, autopilot: Option<u8>) -> Config {
    Config {
        seed: Some(1),
        autopilot,
        ..Config::new(&tandem_games::BUILTIN, DataDir::at(folder.path()), person("Ada"))
    }
}

fn plan(game: &str, bots: usize) -> Plan {
    let choices = Choices { frame_limit: Some(900), ..Choices::default() };
    Plan {
        bots: vec![3; bots],
        ..Plan::new(RoomSettings::new(games::find(game).unwrap().options(&choices, 2).unwrap()))
    }
}

fn run(client: &mut Client, ticks: u32) {
    for _ in 0..ticks {
        client.tick(client.now + TICK);
    }
}

/// The saved replay of the match that has ended, which must verify.
fn saved(client: &Client) -> Replay {
    let summary = client.summary().unwrap();
    let replay = replays::load(summary.replay.as_ref().unwrap(), &tandem_games::BUILTIN).unwrap();
    let mut checker = Checker::new(&replay);
    assert_eq!(
        (checker.run(&replay, u32::MAX), checker.state().checksum()),
        (Ok(true), summary.result.hash)
    );
    replay
}

#[test]
fn two_people_at_one_machine_each_play_their_own_seat() {
    let folder = TempDir::new().unwrap();
    let mut client = Client::offline(config(&folder, None), plan("blocks", 0));
    let couch = vec![tandem_core::room::Companion {
        name: Name::new("Bo"),
        seat_options: Default::default(),
    }];
    client.command(Command::Update(Person { couch, ..person("Ann") })).unwrap();
    client.start().unwrap();
    client.tick(Duration::ZERO);
    client.set_button(1, 2, true);
    client.set_button(1, 2, false);
    run(&mut client, 900);
    assert_eq!(*saved(&client).inputs(1).unwrap(), [Input::NONE, Input::NONE.tap(2)]);
}

#[test]
fn an_ended_match_and_a_long_one_that_is_restarted_keep_their_replays_whole() {
    let folder = TempDir::new().unwrap();
    let mut client = Client::offline(config(&folder, Some(3)), plan("planes", 2));
    for ticks in [3900, 200, 200] {
        client.start().unwrap();
        run(&mut client, ticks);
    }
    client.command(Command::Pause).unwrap();
    client.command(Command::EndGame).unwrap();
    run(&mut client, 2);
    assert_eq!(saved(&client).result.unwrap().outcome, Outcome::Forfeit);
    let files = replays::list(&client.config.data_dir.replays());
    assert!(
        files.len() == 2
            && files
                .iter()
                .all(|file| replays::load(file, &tandem_games::BUILTIN).unwrap().result.is_some())
    );
}

#[test]
fn a_take_over_shares_the_past_and_verifies_on_its_own() {
    let folder = TempDir::new().unwrap();
    for entry in games::TABLE {
        let mut first = Client::offline(config(&folder, Some(3)), plan(entry.id, 1));
        first.start().unwrap();
        run(&mut first, 901);
        let original = saved(&first);
        for opponents in [Opponents::Recorded, Opponents::Bots { level: 1 }] {
            let from = TakeOver { frame: 437, seat: 1 };
            let mut client =
                Client::take_over(config(&folder, None), original.clone(), from, opponents);
            client.start().unwrap();
            assert_eq!(
                client.state().unwrap().checksum(),
                Seeker::new(&original).state_at(&original, 437).checksum()
            );
            client.set_button(0, 0, true);
            run(&mut client, 170);
            assert_eq!(client.state().unwrap().frame(), 437, "it counts down first");
            run(&mut client, 210);
            client.command(Command::EndGame).unwrap();
            run(&mut client, 2);

            let branch = saved(&client);
            assert!((0..437).all(|frame| branch.inputs(frame) == original.inputs(frame)));
            assert_eq!(
                (branch.header.taken_over, branch.inputs(437).unwrap()[1]),
                (Some(from), Input::NONE.press(0))
            );
            let follows_recording = (437..630).all(|frame| {
                branch.inputs(frame).unwrap()[0] == original.inputs(frame).unwrap()[0]
            });
            assert_eq!(follows_recording, opponents == Opponents::Recorded, "{}", entry.id);
        }
        let mut past_the_end = Client::take_over(
            config(&folder, None),
            original,
            TakeOver { frame: 901, seat: 0 },
            Opponents::Recorded,
        );
        assert_eq!(past_the_end.start(), Err(Refusal::NothingToTakeOver));
    }
}

#[test]
fn a_time_is_compared_with_the_best_run_before_it() {
    let folder = TempDir::new().unwrap();
    let sprint = |level: u8, is_person: bool| {
        let choices = Choices { mode: Some("sprint".into()), ..Choices::default() };
        let options = games::find("blocks").unwrap().options(&choices, 1).unwrap();
        let plan = Plan::new(tandem_core::room::RoomSettings::new(options));
        let mut client = Client::offline(config(&folder, Some(level)), plan);
        client.config.autopilot = client.config.autopilot.filter(|_| !is_person);
        client.start().unwrap();
        run(&mut client, 6000);
        let summary = client.summary().unwrap();
        Vec::from_iter(summary.state.stats(0).into_iter().filter_map(|it| summary.time_text(it)))
    };
    let first = sprint(3, true);
    assert!(first.len() == 4 && first.iter().all(|it| it.len() == "0:00.000".len()), "{first:?}");
    assert!(sprint(5, false).iter().all(|it| it.contains(" (-")));
    assert!(sprint(2, false).iter().all(|it| it.contains(" (+")));
}

#[test]
fn a_restart_against_a_bot_gives_the_bot_nothing() {
    let (folder, mut plan) = (TempDir::new().unwrap(), plan("blocks", 1));
    plan.settings.first_to = 2;
    let mut client = Client::offline(config(&folder, Some(3)), plan);
    for _ in 0..4 {
        client.start().unwrap();
        run(&mut client, 300);
        assert_eq!(client.contest().unwrap().header().round.unwrap().number, 1);
    }
    let roster = client.roster().unwrap();
    assert_eq!((roster.score_by_side(), roster.series_result()), (vec![0, 0], None));
}

//! Rooms of builds that have different games.

use super::hostile::CALM;
use super::seconds;
use super::settings;
use super::world::{World, total};
use crate::catalogue::{Catalogue, GameEntry};
use crate::room::testing::world::configure;
use crate::room::{Command, Farewell, Notice, Refusal, Wish};
use crate::sim::{Line, Name};
use crate::toys::{DRIFT, TAPS, TOYS};

const PLAY: Wish = Wish::Play { ready: true };

fn build(games: impl IntoIterator<Item = GameEntry>) -> &'static Catalogue {
    let games: Vec<_> = games.into_iter().map(|game| &*Box::leak(Box::new(game))).collect();
    Box::leak(Box::new(Catalogue::new(games.leak())))
}

/// Tanks as an older build would have it.
fn fewer_maps() -> GameEntry {
    TOYS.find("maze").unwrap().with_maps(&["fort"])
}

#[test]
fn two_builds_play_what_they_share_and_are_told_what_they_do_not() {
    let mut world = World::new(1, CALM, settings("taps", Some(900)), 1);
    world.join_from(build([TAPS, fewer_maps(), GameEntry { id: "race", ..DRIFT }]), PLAY);
    world.style = super::world::Style::Bot;
    world.start();
    world.finish();
    assert!(total(&world.agreed(0..2).state, "taps") > 20);
    let unshared = |peer: usize| -> Vec<_> {
        let notices = world.peers[peer].notices.iter();
        let game =
            |it: &Notice| if let Notice::Unshared { game, .. } = it { Some(game.id) } else { None };
        notices.filter_map(game).collect()
    };
    assert_eq!(
        [unshared(0), unshared(1)],
        [vec!["tug", "maze", "drift", "throng"], vec!["maze", "race"]]
    );
    assert_eq!(
        world.try_command(0, configure(settings("maze", None))),
        Err(Refusal::NotShared { name: Name::new("p1"), game: Line::new("maze") })
    );
}

#[test]
fn a_build_without_the_rooms_game_is_turned_away_by_its_name() {
    let cases = [
        (TAPS, Farewell::Lacks(Line::new("maze")), "the room plays maze, which"),
        (fewer_maps(), Farewell::Rules(Line::new("maze")), "plays maze differently"),
    ];
    for (game, farewell, cause) in cases {
        let mut world = World::new(2, CALM, settings("maze", None), 1);
        let guest = world.join_from(build([game]), Wish::Watch);
        world.run(seconds(2));
        assert!(world.peers[guest].closed.as_ref().unwrap().to_string().contains(cause));
        assert_eq!(world.peers[0].notices, [Notice::TurnedAway(farewell)]);
    }
}

#[test]
fn a_match_takes_the_newest_revision_that_all_have() {
    let mut world = World::new(3, CALM, settings("taps", Some(200)), 1);
    world.peers[0].room.local.catalogue = build([TAPS.with_revision(4)]);
    world.join_from(build([TAPS.with_revision(3)]), PLAY);
    world.start();
    assert_eq!(world.contest(1).header().setup.revision, 3);
    let late = world.join(Wish::Watch);
    world.run(seconds(1));
    assert!(
        world.peers[late].closed.as_ref().unwrap().to_string().contains("plays taps differently")
    );
}

#[test]
fn a_seats_options_reach_the_match_and_those_out_of_range_do_not() {
    let mut world = World::new(4, CALM, settings("taps", Some(200)), 2);
    let options =
        r#"{"taps": {"delay_tenths": 67, "repeat_tenths": 999, "new": 1}, "other": {"x": 1}}"#;
    let seat_options = serde_json::from_str(options).unwrap();
    let person = crate::room::Person { seat_options, ..super::person(1) };
    world.run(seconds(1));
    world.command(1, Command::Update(person));
    world.run(seconds(1));
    world.start();
    let values = serde_json::json!(world.contest(0).header().setup.seats[1].values);
    assert_eq!(values, serde_json::json!({"delay_tenths": 67}));
}

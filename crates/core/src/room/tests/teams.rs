//! Who is on which team.

use super::hostile::CALM;
use super::seconds;
use super::settings;
use super::world::World;
use crate::room::Edit;
use crate::room::testing::world::configure;
use crate::room::{Command, Refusal};

#[test]
fn people_choose_their_teams_and_the_match_and_its_replay_have_them() {
    let mut world = World::new(1, CALM, settings("tug", Some(300)), 3);
    world.run(seconds(1));
    assert_eq!(world.roster(2).table().teams(), [0, 1, 0].map(Some));
    assert_eq!(world.try_command(1, Edit::SetTeam { seat: 2, team: 1 }), Err(Refusal::NotOwner));
    assert_eq!(world.try_command(1, Edit::SetTeam { seat: 1, team: 2 }), Err(Refusal::OutOfRange));
    world.command(1, Edit::SetTeam { seat: 1, team: 0 });
    world.run(seconds(1));
    assert!(world.try_start().unwrap_err().to_string().starts_with("everybody is on one team"));
    world.command(0, Edit::AddBot { level: 1 });
    world.command(0, Edit::SetTeam { seat: 0, team: 1 });
    world.start();
    world.finish();
    let seats = &world.agreed(0..3).header.setup.seats;
    assert_eq!(seats.iter().map(|seat| seat.team).collect::<Vec<_>>(), [1, 0, 0, 1].map(Some));
}

#[test]
fn teams_are_dealt_anew_when_one_has_nobody_left_and_go_with_the_game() {
    let mut world = World::new(2, CALM, settings("tug", None), 3);
    world.command(1, Command::Leave);
    world.run(seconds(1));
    assert_eq!(world.roster(2).table().teams(), [0, 1].map(Some));
    world.command(0, Edit::SetTeam { seat: 0, team: 1 });
    world.command(0, configure(settings("taps", None)));
    world.run(seconds(1));
    assert_eq!(world.roster(2).table().teams(), [None; 2]);
}

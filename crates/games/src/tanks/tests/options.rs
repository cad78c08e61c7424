//! Each option changes what it says.

use tandem_core::sim::{Ending, Outcome, Setup};

use super::*;
use crate::Choices;
use crate::trials::bots_play;

fn setup(mode: &str, seats: usize, settings: &[(&str, &str)]) -> Setup {
    let choices = Choices { mode: Some(mode.to_owned()), ..Choices::default() };
    let mut setup = ENTRY.bot_match(&choices, seats, 3).unwrap();
    settings.iter().for_each(|(key, value)| ENTRY.set(&mut setup, key, value).unwrap());
    setup
}

/// Seat 0 fires once along the line of tanks.
fn health_after_a_shot(mode: &str, settings: &[(&str, &str)], teams: [u8; 3]) -> [u8; 2] {
    let mut setup = setup(mode, 3, settings);
    setup
        .seats
        .iter_mut()
        .zip(teams)
        .for_each(|(seat, team)| seat.team = seat.team.and(Some(team)));
    let mut game = bare(mode, 3);
    game.terms = Tanks::new(&setup).terms;
    play(&mut game, 1, SHOOT);
    play(&mut game, 80, Input::NONE);
    [1, 2].map(|seat| tank(&game, seat).health)
}

#[test]
fn shells_pass_through_friends_unless_friendly_fire_is_on() {
    let (teams, fire) = (("teams", "on"), ("friendly_fire", "on"));
    assert_eq!(health_after_a_shot("versus", &[teams], [0, 0, 1]), [100, 90]);
    assert_eq!(health_after_a_shot("versus", &[teams, fire], [0, 0, 1]), [90, 100]);
    assert_eq!(health_after_a_shot("waves", &[], [0; 3]), [100, 100]);
    assert_eq!(health_after_a_shot("waves", &[fire], [0; 3]), [90, 100]);
}

#[test]
fn a_team_wins_together_even_with_one_of_it_out() {
    let mut game = Tanks::new(&setup("versus", 4, &[("teams", "on"), ("lives", "1")]));
    [0, 1].into_iter().for_each(|seat| destroy(&mut game, seat));
    assert_eq!(game.decision(), None);
    destroy(&mut game, 3);
    assert_eq!(game.decision(), Some(Ending::Win([0, 2].into_iter().collect())));
}

#[test]
fn bots_fight_the_other_team_to_the_end_with_the_lives_that_were_set() {
    let setup = setup("versus", 4, &[("teams", "on"), ("lives", "2")]);
    let last = bots_play(&ENTRY, &setup, &[4; 4]).0;
    let (verdict, game) = (last.verdict().unwrap(), last.game::<Tanks>().unwrap());
    assert!(verdict.outcome == Outcome::Win && verdict.winners.len() == 2 && !game.is_overtime());
    let losers = (0..4).filter(|&seat| !verdict.winners.contains(seat));
    assert_eq!(losers.map(|seat| game.player(seat).deaths).collect::<Vec<_>>(), [2, 2]);
}

#[test]
fn the_first_wave_and_the_time_limit_are_obeyed() {
    let mut game = Tanks::new(&setup("waves", 1, &[("wave", "20")]));
    play(&mut game, COUNTDOWN_FRAMES as u16 + 1, Input::NONE);
    assert!(game.waves.unwrap().number == 20 && !game.is_overtime());
    let mut game = Tanks::new(&setup("versus", 2, &[("time_limit", "30")]));
    play(&mut game, 1799, Input::NONE);
    assert!(!game.is_overtime());
    play(&mut game, 1, Input::NONE);
    assert!(game.is_overtime());
}

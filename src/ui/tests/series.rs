//! A series from its first round to its replays, and the rules that it is played by.

use super::audit::{Audit, long_name};
use super::*;
use crate::room::Wish;

/// Presses nothing once the round is over.
fn lose_round(user: &mut User) {
    user.wait_for("match");
    user.top_out();
}

#[test]
fn rounds_follow_by_themselves_up_to_a_final_screen_and_one_entry_in_replays() {
    let (mut audit, mut ann) = (Audit::default(), User::named(&long_name(0)));
    ann.host("blocks");
    ann.click("game first_to win_by_two use");
    let bob = ann.invite("Bob", Wish::Play { ready: true });
    ann.click("go");
    lose_round(&mut ann);
    ann.reads("Next round in");
    ann.wait_for("countdown");
    ann.reads("0 - 1, first to 2");
    ann.reads("Match point: Bob");
    audit.check(&mut ann, "match-point");
    ann.as_friend(bob, lose_round);
    ann.wait_for("countdown");
    assert!(!ann.text().contains("Match point"), "at 1 - 1 it takes two more");
    (0..2).for_each(|_| ann.as_friend(bob, lose_round));
    ann.pass(8.0);
    assert_eq!(ann.screen(), "result");
    ["3 - 1 Bob", "wins the series", "Rounds", "VS score", "4.  0:0"]
        .into_iter()
        .for_each(|words| ann.reads(words));
    audit.check(&mut ann, "series-result");
    ann.click("back back confirm back replays");
    ann.reads("Series 3-1");
    assert_eq!((ann.replays().len(), ann.place("replay-1")), (4, None));
    ann.click("replay-0");
    audit.check(&mut ann, "series-replay");
    ann.reads("Round 1/4");
    ann.wait_until(|ann| ann.text().contains("Round 4/4"));
    ann.click("back more-0 delete confirm");
    assert!(ann.replays().is_empty());
    audit.finish();
}

#[test]
fn anybody_can_hold_up_the_next_round() {
    let mut ann = User::named("Ann");
    ann.host("blocks");
    ann.click("game first_to use");
    let bob = ann.invite("Bob", Wish::Play { ready: true });
    ann.click("go");
    ann.as_friend(bob, |bob| {
        lose_round(bob);
        bob.click("rematch");
        bob.pass(8.0);
        assert_eq!(bob.screen(), "result");
        bob.click("rematch");
        bob.wait_for("match");
    });
    lose_round(&mut ann);
    ann.click("rematch");
    ann.pass(8.0);
    ann.reads("Everyone is ready");
}

#[test]
fn each_offline_series_is_an_entry_of_its_own() {
    let mut user = User::new();
    user.click("play first_to");
    for _ in 0..2 {
        user.click("go");
        (0..2).for_each(|_| lose_round(&mut user));
        user.click("back");
    }
    user.click("back replays");
    assert_eq!(user.text().matches("Series 0-2").count(), 2, "{}", user.text());
}

#[test]
fn versus_opens_on_the_league_and_a_preset_reaches_the_guests() {
    let mut ann = User::named("Ann");
    ann.click("play");
    ann.reads("League");
    ann.click("mode-marathon");
    ann.reads("Modern");
    ann.click("mode-versus options gravity handicap_1 preset-name");
    assert!(ann.place("handicap_3").is_none());
    ann.write("Friday <night>/..");
    ann.click("preset-save done back");
    ann.host("blocks");
    ann.click("game preset preset-0");
    ann.reads("Friday <night>/..");
    ann.click("use");
    let bob = ann.invite("Bob", Wish::Play { ready: false });
    ann.as_friend(bob, |bob| bob.reads("Gravity: 150% · Handicap, seat 1: 5%"));
    ann.click("game options preset-delete done");
    assert!(ann.place("preset").is_none());
}

#[test]
fn a_direction_that_is_held_through_a_restart_a_pause_or_a_chat_still_acts() {
    let last_input = |user: &mut User| {
        user.tap("Escape");
        user.wait_for("pause");
        let replay = &user.replays()[0];
        replay.inputs(replay.frames() - 1).unwrap()[0].held
    };
    let mut user = User::new();
    user.click("play mode-marathon go");
    user.send([down("Left")]);
    user.tap("R");
    user.wait_for("match");
    assert_eq!(last_input(&mut user), 0b01);
    user.click("resume");
    user.wait_for("match");
    assert_eq!(last_input(&mut user), 0b01);

    let mut ann = User::named("Ann");
    ann.host("blocks");
    ann.invite("Bob", Wish::Play { ready: true });
    ann.click("go");
    ann.wait_for("match");
    ann.tap("Enter");
    ann.send([down("Right")]);
    ann.tap("Escape");
    ann.pass(2.0);
    assert_eq!(last_input(&mut ann), 0b10);
}

//! What people in a room are told, and what a slip of theirs cannot do.

use super::*;
use crate::room::Wish;

const READY: Wish = Wish::Play { ready: true };

fn duel() -> (User, usize) {
    let mut ann = User::named("Ann");
    ann.host("blocks");
    let bob = ann.invite("Bob", READY);
    (ann, bob)
}

/// Ann and Cy against Bob and Di, in play.
fn teams() -> (User, [usize; 3]) {
    let mut ann = User::named("Ann");
    ann.host("treasure");
    let friends = ["Bob", "Cy", "Di"].map(|name| ann.invite(name, READY));
    ann.click("go");
    ann.wait_for("match");
    (ann, friends)
}

fn finish(ann: &mut User, loser: usize) {
    ann.click("go");
    ann.wait_for("match");
    ann.as_friend(loser, User::top_out);
    ann.wait_for("result");
}

#[test]
fn enter_readies_a_guest_who_has_just_come_and_escape_asks_before_leaving() {
    let mut ann = User::named("Ann");
    ann.host("blocks");
    let bob = ann.invite("Bob", Wish::Play { ready: false });
    ann.as_friend(bob, |bob| {
        bob.tap("Enter");
        bob.pass(0.5);
        bob.reads("Waiting for the host");
        bob.tap("Escape");
        bob.reads("Leave the room?");
        bob.tap("Enter Escape Escape");
        assert_eq!(bob.screen(), "room");
        bob.click("back confirm");
        assert_eq!(bob.screen(), "menu");
    });
}

#[test]
fn a_double_click_on_room_stays_in_the_room() {
    let (mut ann, bob) = duel();
    finish(&mut ann, bob);
    let at = ann.reveal("back");
    (0..2).for_each(|_| ann.press_at(at));
    assert_eq!((ann.screen().as_str(), ann.shell.focus().dialog()), ("room", None));
}

#[test]
fn a_guest_hears_of_the_hosts_wish_for_a_rematch_and_of_a_kick() {
    let (mut ann, bob) = duel();
    finish(&mut ann, bob);
    ann.click("rematch");
    ann.as_friend(bob, |bob| bob.reads("The host wants to play again"));
    ann.click("back");
    ann.as_friend(bob, |bob| assert!(!bob.text().contains("wants to play")));
    ann.click("person-1 kick");
    ann.as_friend(bob, |bob| bob.reads("The host removed you"));
}

#[test]
fn a_room_for_two_is_full_with_two() {
    let (mut ann, _) = duel();
    ann.click("players players");
    ann.reads("Seats 2/2");
}

#[test]
fn a_team_draft_never_reaches_the_opponents() {
    let (mut ann, [bob, cy, _]) = teams();
    let key = ann.shell.app.general_key("team_chat");
    ann.tap(&key);
    ann.write("go left");
    ann.reads("Team");
    ann.tap("Escape Enter");
    ann.write("good luck");
    ann.reads("All");
    ann.tap(&format!("Enter {key} Enter"));
    ann.pass(1.0);
    for (friend, is_mate) in [(bob, false), (cy, true)] {
        ann.as_friend(friend, |friend| {
            friend.tap("Enter");
            friend.reads("Ann: good luck");
            assert_eq!(friend.text().contains("go left"), is_mate);
        });
    }
}

#[test]
fn whoever_gives_up_in_a_team_is_asked_first_and_told_after() {
    let (mut ann, _) = teams();
    ann.tap("Escape");
    ann.click("end-game");
    ann.reads("Give up?");
    ann.click("confirm");
    ann.wait_until(|ann| ann.text().contains("You have left this match"));
    assert!(ann.text().contains("No load"), "she sees through a team-mate's eyes");
}

#[test]
fn a_latecomer_is_told_that_they_sit_next_and_that_a_paused_picture_is_not_live() {
    let (mut ann, _) = duel();
    ann.click("go");
    ann.wait_for("match");
    let cy = ann.invite("Cy", READY);
    ann.pass(12.0);
    ann.as_friend(cy, |cy| {
        cy.reads("play in the next");
        cy.reads("● Live");
    });
    ann.tap("Escape");
    ann.pass(4.0);
    ann.as_friend(cy, |cy| {
        cy.reads("The match is paused");
        assert!(!cy.text().contains("● Live"));
    });
}

#[test]
fn a_delayed_feed_says_so() {
    let (mut ann, bob) = duel();
    ann.click("spectators");
    let cy = ann.invite("Cy", Wish::Watch);
    ann.as_friend(bob, |bob| {
        if bob.text().contains("Press Ready") {
            bob.click("go");
        }
    });
    ann.click("go");
    ann.pass(5.0);
    ann.as_friend(cy, |cy| cy.reads("shows the match 10 s late"));
    ann.pass(12.0);
    ann.as_friend(cy, |cy| {
        assert!(cy.text().contains("10 s late") && !cy.text().contains("● Live"))
    });
}

#[test]
fn a_spectator_who_was_frozen_is_not_told_that_the_room_is_closed() {
    let (mut ann, _) = duel();
    let cy = ann.invite("Cy", Wish::Watch);
    ann.as_friend(cy, |cy| cy.is_frozen = true);
    ann.frame_time *= 6;
    ann.pass(100.0);
    ann.as_friend(cy, |cy| {
        (cy.is_frozen, cy.frame_time) = (false, 6 * TICK);
        for _ in 0..90 {
            cy.pass(1.0);
            assert!(!cy.text().contains("is closed"), "{}", cy.text());
        }
        assert!(cy.text().contains("Ann") || cy.text().contains("dropped"), "{}", cy.text());
    });
}

#[test]
fn the_score_starts_again_with_new_teams() {
    let (mut ann, [bob, _, di]) = teams();
    for friend in [bob, di] {
        ann.as_friend(friend, |friend| {
            friend.wait_for("match");
            friend.tap("Escape");
            friend.click("end-game confirm");
        });
    }
    ann.wait_for("result");
    ann.click("back");
    ann.reads("Wins 1 - 0");
    ann.click("person-0 change-team");
    assert!(!ann.text().contains("Wins"), "{}", ann.text());
}

//! What people in a room are told, and what a slip of theirs cannot do.

use super::audit::Audit;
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
        bob.reads("Waiting for Ann");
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
    ann.as_friend(bob, |bob| bob.reads("Ann wants to play again"));
    ann.click("back");
    ann.as_friend(bob, |bob| assert!(!bob.text().contains("wants to play")));
    ann.click("person-1 kick");
    ann.as_friend(bob, |bob| bob.reads("You were removed"));
}

#[test]
fn a_room_for_two_is_full_with_two() {
    let (mut ann, _) = duel();
    ann.click("more players players use");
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
    ann.click("more spectators use");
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
    ann.reads("Team A 1 - 0 Team B");
    ann.click("person-0 change-team");
    assert!(!ann.text().contains("Team A"), "{}", ann.text());
}

#[test]
fn the_seat_of_somebody_who_has_gone_can_be_freed() {
    for is_on_result in [false, true] {
        let (mut audit, (mut ann, bob)) = (Audit::default(), duel());
        if is_on_result {
            finish(&mut ann, bob);
        }
        ann.as_friend(bob, |bob| bob.is_frozen = true);
        ann.wait_until(|ann| ann.place("free-seat").is_some());
        audit.check(&mut ann, &format!("free-seat-{is_on_result}"));
        ann.click("free-seat add-bot level-1 go");
        ann.wait_for("match");
        audit.finish();
    }
}

#[test]
fn a_result_offers_no_rematch_under_rules_that_it_does_not_show() {
    let (mut audit, (mut ann, bob)) = (Audit::default(), duel());
    finish(&mut ann, bob);
    ann.click("back game tanks use");
    ann.as_friend(bob, |bob| {
        bob.reads("The rules have changed");
        audit.check(bob, "result-new-rules");
        assert!(bob.place("rematch").is_none());
        bob.click("see-rules");
        bob.reads("Tanks");
    });
    ann.reads("Waiting for Bob");
    audit.finish();
}

#[test]
fn a_team_line_stays_one_when_the_teams_are_switched_off() {
    let mut ann = User::named("Ann");
    ann.host("treasure");
    let bob = ann.invite("Bob", READY);
    ann.as_friend(bob, |bob| {
        bob.click("audience chat");
        bob.write("go left");
    });
    ann.click("game blocks use");
    ann.pass(1.0);
    ann.as_friend(bob, |bob| {
        bob.write(" now");
        bob.tap("Enter");
        bob.reads("You have no team to write to.");
    });
    ann.pass(1.0);
    assert!(ann.text().contains("Blocks") && !ann.text().contains("now"), "{}", ann.text());
}

#[test]
fn a_guest_who_is_made_the_owner_sets_the_rules_and_starts() {
    let (mut audit, (mut ann, bob)) = (Audit::default(), duel());
    ann.click("person-1");
    audit.check(&mut ann, "person-actions");
    ann.click("hand-over");
    ann.as_friend(bob, |bob| {
        bob.reads("Bob has the controls now");
        bob.click("game treasure use");
    });
    ann.reads("Treasure");
    ann.click("game");
    assert!(ann.place("tanks").is_none());
    audit.check(&mut ann, "room-game-guest");
    ann.click("cancel go");
    ann.as_friend(bob, |bob| {
        bob.reads("Everyone is ready");
        bob.click("go");
    });
    ann.wait_for("match");
    audit.finish();
}

#[test]
fn everybody_reads_who_is_slow_and_then_that_a_bot_stands_in() {
    let (mut audit, (mut ann, [bob, cy, _])) = (Audit::default(), teams());
    let stutter = |ann: &mut User| {
        ann.as_friend(bob, |bob| bob.is_frozen = true);
        ann.pass(2.0);
        ann.as_friend(bob, |bob| bob.is_frozen = false);
        ann.pass(0.5);
    };
    stutter(&mut ann);
    ann.reads("Bob · holding the match up");
    ann.as_friend(cy, |cy| cy.reads("Bob · holding the match up"));
    audit.check(&mut ann, "slow");
    stutter(&mut ann);
    ann.reads("Bob keeps holding the match up. A bot stands in");
    audit.check(&mut ann, "too-slow");
    ann.as_friend(bob, |bob| bob.reads("keeps holding the match up"));
    audit.finish();
}

#[test]
fn the_input_delay_is_set_in_the_settings_and_shown_in_the_overlay() {
    let mut ann = User::with_settings("language = 'en'\n[network]\ninput_delay = '4'");
    ann.click("settings network");
    ann.reads("4 frames");
    ann.click("input_delay back");
    assert_eq!(ann.shell.app.settings_file.settings.input_delay, Some(5));
    ann.host("tanks");
    ann.invite("Bob", READY);
    ann.click("go");
    ann.wait_for("match");
    ann.tap("F3");
    ann.reads("5 Input delay");
}

#[test]
fn two_presses_from_the_menu_open_a_room_and_copy_its_link() {
    for by_touch in [false, true] {
        let mut ann = User::named("Ann");
        crate::ui::clipboard::set("");
        ann.shell.app.uses_touch = by_touch;
        ann.click("host");
        if by_touch {
            ann.click("go")
        } else {
            ann.tap("Enter")
        }
        ann.wait_for("room");
        let link = crate::ui::clipboard::get().unwrap();
        assert!(link.contains("#room=7KQ2M-X9TB4"), "{link}");
        ann.click("copy-code");
        assert_eq!(crate::ui::clipboard::get().unwrap(), "7KQ2M-X9TB4");
        ann.click("copy");
        assert_eq!(crate::ui::clipboard::get().unwrap(), link);
    }
}

#[test]
fn a_room_opens_on_no_setting_and_with_game_night_and_the_lock_in_view() {
    let (mut ann, _) = duel();
    for size in [DESKTOP, UPRIGHT, vec2(568.0, 320.0)] {
        ann.size = size;
        ann.send([]);
        assert!(
            ["copy", "game", "game-night", "lock", "chat"].iter().all(|id| ann.place(id).is_some()),
            "{size}"
        );
        ann.does_not_read("◀");
    }
}

#[test]
fn whoever_finds_the_room_full_can_watch_with_one_press() {
    let (mut audit, (mut ann, _)) = (Audit::default(), duel());
    ann.click("more players players use");
    let cy = ann.invite("Cy", READY);
    ann.as_friend(cy, |cy| {
        cy.reads("no free seat");
        audit.check(cy, "room-is-full");
        cy.click("watch");
        cy.wait_for("room");
    });
    ann.reads("1 watching");
    audit.finish();
}

#[test]
fn a_lost_meeting_place_is_told_only_while_it_lasts() {
    let mut ann = User::with_settings("language = 'en'\nnetwork.server = 'ws://club.test/'");
    ann.click("host");
    ann.reads("You meet at club.test.");
    ann.click("go");
    ann.wait_for("room");
    ann.internet.set_online(ann.machine, false);
    ann.wait_until(|ann| ann.text().contains("Nobody new can join"));
    ann.internet.set_online(ann.machine, true);
    ann.wait_until(|ann| !ann.text().contains("Nobody new can join"));
    ann.does_not_read("meeting place");
}

#[test]
fn a_change_of_route_is_no_news() {
    use crate::transport::Progress::*;
    for progress in [RelayWithoutPath, RelayWithoutWebRtc, MovedToRelay, LeftRelay, ThroughPeer] {
        assert_eq!(crate::ui::words::trouble(&progress), None);
    }
}

#[test]
fn a_locked_room_is_not_called_listed() {
    let mut ann = User::with_settings("language = 'en'\nnetwork.server = 'ws://club.test'");
    ann.host("blocks");
    ann.click("more public use lock more");
    ann.reads("Not while locked");
    ann.click("cancel lock more");
    ann.does_not_read("Not while locked");
}

#[test]
fn a_playlist_names_only_its_own_games() {
    let (mut ann, _) = duel();
    ann.click("game playlist tanks use");
    ann.reads("After this game, the playlist: Blocks");
    ann.does_not_read("Tanks ·");
}

#[test]
fn go_live_is_offered_only_behind_the_match() {
    let (mut ann, _) = duel();
    let cy = ann.invite("Cy", Wish::Watch);
    ann.click("go");
    ann.pass(6.0);
    ann.as_friend(cy, |cy| {
        assert_eq!((cy.screen().as_str(), cy.place("live")), ("spectating", None));
        cy.click("pause live");
        cy.reads("● Live");
    });
}

#[test]
fn chat_from_the_pause_menu_takes_the_very_next_key_and_a_pads_keyboard() {
    let (mut ann, _) = duel();
    ann.click("go");
    ann.wait_for("match");
    ann.tap("Escape");
    ann.wait_for("pause");
    ann.tap("Down");
    ann.frame([down("Enter"), up("Enter")]);
    ann.frame([]);
    assert_eq!(ann.focus(), "chat");
    ann.size = UPRIGHT;
    ann.send([]);
    super::audit::Audit::default().checked(&mut ann, "pause-chat").finish();
    ann.write("one moment");
    ann.tap("Enter");
    ann.reads("one moment");

    ann.tap("DPadDown South South South Start");
    ann.reads("Ann: 11");
}

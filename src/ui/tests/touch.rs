//! Fingers on an upright phone.

use super::*;
use crate::room::Wish;
use crate::sim::Input;
use crate::ui::input::TouchPhase::{Ended, Moved, Started};

fn phone() -> User {
    let mut user = User::new().in_page();
    (user.size, user.shell.app.uses_touch) = (UPRIGHT, true);
    user.send([]);
    user
}

fn playing(game: &str) -> User {
    let mut user = phone();
    user.click(&format!("play {game}"));
    assert_eq!(user.place("people"), None, "two cannot share a screen");
    user.click("go");
    user.wait_for("match");
    user
}

/// Pauses, which writes the replay out.
fn inputs(user: &mut User) -> Vec<Input> {
    user.click("touch-pause");
    let replay = &user.replays()[0];
    (0..replay.frames()).map(|frame| replay.inputs(frame).unwrap()[0]).collect()
}

#[test]
fn a_thumb_slides_from_left_to_right_but_not_onto_a_hard_drop() {
    let mut user = playing("blocks");
    let [left, right, drop] =
        ["left", "right", "hard_drop"].map(|id| user.reveal(&format!("touch-{id}")));
    for (phase, at) in [(Started, left), (Moved, right), (Moved, drop), (Ended, drop)] {
        user.send([finger(7, phase, at)]);
    }
    let mut held: Vec<_> = inputs(&mut user).iter().map(|input| input.held).collect();
    held.dedup();
    assert_eq!(held, [0, 0b01, 0b10, 0]);
}

#[test]
fn a_stick_that_is_held_through_a_pause_steers_on() {
    let mut user = playing("tanks");
    user.send([finger(7, Started, vec2(100.0, 400.0)), finger(7, Moved, vec2(160.0, 400.0))]);
    let before = inputs(&mut user);
    user.click("resume");
    user.wait_for("match");
    let after = inputs(&mut user);
    assert!(after.len() > before.len());
    assert_eq!([before.last().unwrap().held, after.last().unwrap().held], [0b10; 2]);
}

#[test]
fn a_plane_goes_as_far_as_the_finger_with_slow_held_too() {
    let frames_flown = |is_slow: bool| {
        let mut user = playing("planes");
        let slow = user.reveal("touch-slow");
        user.send(is_slow.then_some(finger(6, Started, slow)));
        user.send([finger(7, Started, vec2(100.0, 400.0)), finger(7, Moved, vec2(200.0, 400.0))]);
        user.pass(2.0);
        inputs(&mut user).iter().filter(|input| input.is_held(1)).count() as f32
    };
    // The sky of 560 fills the phone's width, and a slow plane makes 2 of those a frame.
    let slow = frames_flown(true);
    assert!((slow * 2.0 * UPRIGHT.x / 560.0 - 100.0).abs() < 4.0, "{slow} frames");
    assert!(frames_flown(false) < 0.6 * slow);
}

#[test]
fn a_near_miss_on_the_left_arrow_goes_down() {
    let mut user = phone();
    user.click("play");
    let right_arrow = user.reveal("bot-level");
    user.press_at(right_arrow - vec2(215.0, 0.0));
    user.reads("1 Beginner");
}

#[test]
fn help_speaks_of_fingers() {
    let mut user = phone();
    user.click("help");
    assert!(user.text().contains("Each thumb") && !user.text().contains("Gamepad"));
}

#[test]
fn a_guest_gives_a_name_chats_to_the_team_and_still_has_the_controls() {
    let mut user = phone();
    let ann = user.befriend("Ann");
    user.as_friend(ann, |ann| ann.host("treasure"));
    let bob = user.invite("Bob", Wish::Play { ready: true });
    user.follow_link(Wish::Play { ready: false });
    user.click("name");
    user.write("Cy");
    user.click("go");
    user.wait_for("room");
    user.click("audience go");
    user.as_friend(ann, |ann| ann.click("go"));
    user.wait_for("match");
    user.click("touch-chat close-chat touch-chat");
    assert!(user.place("touch-fire").is_some());
    user.write("behind you");
    user.tap("Enter");
    user.pass(0.5);
    assert!(user.place("chat").is_none() && user.place("touch-fire").is_some());
    for (friend, is_mate) in [(ann, true), (bob, false)] {
        user.as_friend(friend, |friend| {
            friend.tap("Enter");
            assert_eq!(friend.text().contains("(team) Cy: behind you"), is_mate);
        });
    }
}

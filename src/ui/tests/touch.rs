//! Fingers on an upright phone.

use super::audit::Audit;
use super::*;
use crate::room::{RoomSettings, Wish};
use crate::sim::Input;
use crate::store::settings::{Side, TouchSettings};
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

fn rect(user: &User, id: &str) -> crate::gfx::Rect {
    let id = format!("touch-{id}");
    user.shell.focus().widgets().iter().find(|it| it.id == id).unwrap().rect
}

#[test]
fn hard_drop_is_under_no_button_at_any_size_or_side() {
    let (mut user, mut audit) = (playing("blocks"), Audit::default());
    for (size, moving_thumb) in [(80, Side::Left), (100, Side::Right), (140, Side::Left)] {
        user.shell.app.settings.touch = TouchSettings { swipes: false, size, moving_thumb };
        for screen in [vec2(844.0, 390.0), UPRIGHT] {
            user.size = screen;
            user.send([]);
            let [left, right, drop] = ["left", "right", "hard_drop"].map(|id| rect(&user, id));
            assert!(left.x < right.x && drop.bottom() < left.y);
            assert_eq!(right.right() < screen.x / 2.0, moving_thumb == Side::Left);
            assert_eq!(drop.x > screen.x / 2.0, moving_thumb == Side::Left);
        }
        assert!((rect(&user, "left").h - 0.62 * f32::from(size)).abs() < 4.0);
        audit.check(&mut user, &format!("thumbs-{size}"));
    }
    audit.finish();
}

#[test]
fn steering_changes_sides_too() {
    let (mut user, mut audit) = (playing("treasure"), Audit::default());
    for size in [80, 140] {
        user.shell.app.settings.touch =
            TouchSettings { swipes: false, size, moving_thumb: Side::Right };
        audit.check(&mut user, &format!("steering-{size}"));
        assert!(rect(&user, "fire").right() < UPRIGHT.x / 2.0);
    }
    audit.finish();
}

#[test]
fn swipes_are_chosen_in_settings_and_press_the_buttons() {
    let mut user = phone();
    user.click("settings controls swipes");
    let audit = Audit::default().checked(&mut user, "touch-settings");
    user.click("back play blocks go");
    user.wait_for("match");
    assert!(user.place("touch-left").is_none() && user.place("touch-half_turn").is_some());
    user.reads("Drag ← Left");
    audit.checked(&mut user, "swipes").finish();
    // From where, how far, and in how many frames.
    let strokes = [
        (300.0, vec2(-85.0, 12.0), 10),
        (100.0, vec2(30.0, 0.0), 10),
        (300.0, Vec2::ZERO, 3),
        (100.0, vec2(3.0, 3.0), 3),
        (100.0, Vec2::ZERO, 60),
        (200.0, vec2(0.0, 60.0), 30),
        (200.0, vec2(10.0, -90.0), 4),
        (200.0, vec2(35.0, 70.0), 3),
    ];
    for (x, way, frames) in strokes {
        let start = vec2(x, 400.0);
        user.frame([finger(7, Started, start)]);
        (1..=frames)
            .for_each(|it| user.frame([finger(7, Moved, start + way * it as f32 / frames as f32)]));
        user.send([finger(7, Ended, start + way)]);
    }
    let buttons = crate::games::TABLE[0].buttons;
    let pressed = inputs(&mut user).into_iter().flat_map(Input::pressed);
    assert_eq!(
        Vec::from_iter(pressed.map(|it| buttons[usize::from(it)].id)).join(" "),
        "left left left right clockwise anticlockwise soft_drop soft_drop hold soft_drop soft_drop hard_drop"
    );
}

#[test]
fn the_mine_button_says_so() {
    let mut user = phone();
    let tanks = crate::games::find("tanks").unwrap();
    let choices = crate::games::Choices { mode: Some("rounds".into()), ..Default::default() };
    super::first_minutes::start_duel(
        &mut user,
        RoomSettings::new(tanks.options(&choices, 2).unwrap()),
    );
    user.reads("Mine");
    assert!(!user.text().contains("Super fire"));
}

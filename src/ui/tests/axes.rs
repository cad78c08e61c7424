//! A game with axes, by keys, mouse, pad and touch.

use tandem_core::toys::{DRIFT, Drift};

use super::audit::Audit;
use super::*;
use crate::catalogue::{Scene, View};
use crate::gfx::{Canvas, Sounds, Words};
use crate::sim::{Axes, Input, Setup};
use crate::ui::input::{Device, TouchPhase};

static WORDS: Words = Words::new(
    "name = Drift\nabout = Drift about\nhelp = Drift.\nmode-versus = Versus\nmode-solo = Solo\nbutton-mark = Mark\nstat-marks = Marks",
    "",
);
static SOUNDS: Sounds = Sounds::new("", "");

thread_local! {
    static SEEN: std::cell::RefCell<Vec<Input>> = Default::default();
}

#[derive(Default)]
struct Spy;

impl View for Spy {
    fn draw(&mut self, _: &Canvas<'_>, _: &Setup, scene: &Scene<'_>) {
        SEEN.set(scene.state.game::<Drift>().unwrap().inputs.clone());
    }
}

/// What the first seat's axes were in the frame that was last drawn.
fn seen() -> [[i16; 2]; 3] {
    SEEN.with_borrow(|inputs| inputs[0].analog)
}

fn playing(axes: &'static [Axes], size: Vec2, uses_touch: bool) -> User {
    // With no line of hints, the picture is in the middle of the window.
    let settings = "language = 'en'\nvideo.key_hints = false";
    let mut user = User::of_game(DRIFT.with_axes(axes).with_view::<Spy>(&WORDS, &SOUNDS), settings);
    (user.size, user.shell.app.uses_touch) = (size, uses_touch);
    user.send([]);
    user.click("play go");
    user.wait_for("match");
    user
}

#[test]
fn keys_the_mouse_and_both_sticks_reach_the_next_frame() {
    // The picture is twice its size here, with a bar of 80 above it.
    let mut user = playing(&Axes::ALL, vec2(2560.0, 1600.0), false);
    assert_eq!(seen(), [[0, 0], [0, 0], [640, 360]]);
    user.frame([down("W"), down("D"), InputEvent::Pointer(vec2(200.0, 280.0))]);
    assert_eq!(seen(), [[90, -90], [0, 0], [100, 100]]);
    user.frame([up("W"), up("D"), down("Down")]);
    user.pass(0.5);
    let [left, right, [x, y]] = seen();
    assert!((left, right, x) == ([0, 0], [0, 127], 100) && (550..600).contains(&y), "{y}");
    let tilt = |stick, x, y| InputEvent::Tilt(Device::Pad(0), stick, vec2(x, y));
    user.frame([up("Down"), tilt(0, -0.5, 0.0), tilt(1, 0.0, -1.0)]);
    assert_eq!(seen()[..2], [[-64, 0], [0, -127]]);

    // A stick that is let go during a pause is at rest after it, and one that is kept still counts.
    user.tap("Escape");
    user.send([tilt(0, 0.0, 0.0)]);
    user.tap("Escape");
    user.wait_for("match");
    assert_eq!(seen()[..2], [[0, 0], [0, -127]]);
}

#[test]
fn the_mouse_tilts_the_right_stick_of_a_game_with_no_pointer() {
    let mut user = playing(&[Axes::RightStick], DESKTOP, false);
    user.frame([down("W"), InputEvent::Pointer(vec2(740.0, 360.0))]);
    assert_eq!(seen(), [[0, 0], [64, 0], [0, 0]]);
}

#[test]
fn the_left_thumb_steers_and_the_right_one_aims() {
    let mut user = playing(&Axes::ALL, UPRIGHT, true);
    user.reads("Steer left, aim right");
    let [left, right] = [vec2(80.0, 600.0), vec2(292.5, 400.0)];
    user.send([
        finger(0, TouchPhase::Started, left),
        finger(1, TouchPhase::Started, right + vec2(0.0, 20.0)),
    ]);
    user.send([
        finger(0, TouchPhase::Moved, left + vec2(99.0, 0.0)),
        finger(1, TouchPhase::Moved, right),
    ]);
    let [steering, aim, pointer] = seen();
    assert_eq!((steering, aim, pointer[0]), ([127, 0], [0, -64], 960));
    user.send([0, 1].map(|it| finger(it, TouchPhase::Ended, right)));
    assert_eq!(seen()[..2], [[0; 2]; 2]);
}

#[test]
fn the_match_and_its_help_are_laid_out() {
    let (mut audit, mut user) = (Audit::default(), playing(&Axes::ALL, DESKTOP, false));
    audit.check(&mut user, "axes");
    user.tap("Escape");
    user.click("help");
    user.reads("Aim with the mouse");
    audit.check(&mut user, "axes-help");
    audit.finish();
}

//! Synthetic events from the libraries' edge to the game's buttons, with the default Blocks keys.

use std::time::Duration;

use gilrs::{Axis, Button};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};
use web_time::Instant;

use super::keyboard::Recorder;
use super::pads::{Change, Mapper};
use super::*;
use crate::store::settings::{Layout, Settings};
use crate::ui::desktop::System;

/// One like Windows.
#[derive(Default)]
struct Desktop {
    silently_up: Option<Control>,
}

impl System for Desktop {
    const NOTCH: f32 = 120.0;

    fn has_lost_release(&self, key: Control) -> bool {
        self.silently_up == Some(key)
    }
}

struct Rig {
    now: Instant,
    keys: Recorder<Desktop>,
    pads: Mapper,
    players: Players,
}

impl Rig {
    fn new(players: usize) -> Self {
        let players = Players::new("blocks", players);
        let keys = Recorder::new(Desktop::default());
        Self { now: Instant::now(), keys, pads: Mapper::default(), players }
    }

    fn key(&mut self, key: KeyCode, down: bool) -> String {
        if down {
            self.keys.key_down_event(key, KeyMods::default(), true);
        } else {
            self.keys.key_up_event(key, KeyMods::default());
        }
        self.buttons()
    }

    fn pad(&mut self, id: usize, after_ms: u64, change: Change) -> String {
        self.now += Duration::from_millis(after_ms);
        self.pads.apply(self.now, id, change);
        self.buttons()
    }

    /// Such as `0+left 1-hold`: the player, down or up, and the button.
    fn buttons(&mut self) -> String {
        let bindings = Settings::default().bindings;
        let ids: Vec<_> = bindings.of("blocks", Layout::Keys).map(|bound| bound.0.id).collect();
        let events = self.keys.end_frame().into_iter().chain(self.pads.take(self.now));
        let changes = events.flat_map(|event| self.players.handle(self.now, &bindings, event));
        let words = changes.map(|change| {
            let sign = if change.down { '+' } else { '-' };
            format!("{}{sign}{}", change.player, ids[usize::from(change.button)])
        });
        words.collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn losing_focus_lets_go_and_the_next_press_counts() {
    let mut rig = Rig::new(1);
    assert_eq!(rig.key(KeyCode::Left, true), "0+left");
    assert_eq!(rig.key(KeyCode::Left, true), "", "key repeat is no press");
    rig.keys.window_minimized_event();
    assert_eq!(rig.buttons(), "0-left");
    assert_eq!(rig.key(KeyCode::Left, true), "0+left");
}

#[test]
fn a_button_with_two_keys_answers_each_and_is_up_when_both_are() {
    let mut rig = Rig::new(1);
    assert_eq!(rig.key(KeyCode::C, true), "0+hold");
    assert_eq!(rig.key(KeyCode::LeftShift, true), "0-hold 0+hold");
    assert_eq!(rig.key(KeyCode::C, false), "");
    assert_eq!(rig.key(KeyCode::LeftShift, false), "0-hold");
}

#[test]
fn two_players_share_the_keyboard() {
    let mut rig = Rig::new(2);
    assert_eq!(rig.key(KeyCode::A, true), "0+left");
    assert_eq!(rig.key(KeyCode::Left, true), "1+left");
}

#[test]
fn a_shift_key_whose_release_is_lost_lets_go_and_the_next_press_counts() {
    let mut rig = Rig::new(2);
    assert_eq!(rig.key(KeyCode::LeftShift, true), "0+hold");
    assert_eq!(rig.key(KeyCode::RightShift, true), "1+hard_drop");
    rig.keys.desktop.silently_up = Control::key("RightShift");
    assert_eq!(rig.buttons(), "1-hard_drop");
    rig.keys.desktop.silently_up = None;
    assert_eq!(rig.key(KeyCode::RightShift, true), "1+hard_drop");
    assert_eq!(rig.key(KeyCode::LeftShift, false), "0-hold");
}

#[test]
fn the_wheel_turns_by_parts_of_a_notch_and_by_several() {
    let mut keys = Recorder::new(Desktop::default());
    for turn in [30.0, 0.0, -240.0] {
        keys.mouse_wheel_event(0.0, turn);
    }
    assert_eq!(keys.end_frame(), [InputEvent::Wheel(0.25), InputEvent::Wheel(-2.0)]);
}

#[test]
fn rolling_the_d_pad_through_a_diagonal_drops_nothing() {
    let mut rig = Rig::new(1);
    let mut step = |after_ms, button, down| rig.pad(0, after_ms, Change::Button(button, down));
    assert_eq!(step(0, Button::DPadLeft, true), "0+left");
    assert_eq!(step(90, Button::DPadUp, true), "");
    assert_eq!(step(20, Button::DPadLeft, false), "0-left");
    assert_eq!(step(10, Button::DPadUp, false), "");
    assert_eq!(step(10, Button::DPadUp, true), "", "a brush just after letting go");
    assert_eq!(step(10, Button::DPadUp, false), "");
    assert_eq!(step(80, Button::DPadUp, true), "0+hard_drop");
}

#[test]
fn the_stick_is_a_d_pad_that_does_not_flutter() {
    let mut rig = Rig::new(1);
    let tilts = [-0.5, -0.6, -0.5, -0.6, 0.9, 0.1];
    let seen = tilts.map(|tilt| rig.pad(0, 10, Change::Axis(Axis::LeftStickX, tilt)));
    assert_eq!(seen, ["", "0+left", "", "", "0-left 0+right", "0-right"]);
}

#[test]
fn an_unplugged_pad_lets_go_and_the_next_one_takes_its_player() {
    let mut rig = Rig::new(2);
    let left = Change::Button(Button::DPadLeft, true);
    assert_eq!(rig.pad(7, 0, left), "0+left");
    assert_eq!(rig.pad(3, 0, left), "1+left");
    assert_eq!(rig.pad(7, 0, Change::Unplugged), "0-left");
    assert_eq!(rig.pad(9, 0, Change::Plugged), "");
    assert_eq!(rig.pad(9, 0, left), "0+left");
}

#[test]
fn both_sticks_tilt_past_a_dead_zone_and_come_to_rest_when_unplugged() {
    let (mut mapper, now) = (Mapper::default(), Instant::now());
    let mut tilts = |change| {
        mapper.apply(now, 0, change);
        let tilt = |event| match event {
            InputEvent::Tilt(_, stick, tilt) => Some((stick, tilt.to_array())),
            _ => None,
        };
        Vec::from_iter(mapper.take(now).into_iter().filter_map(tilt))
    };
    assert_eq!(tilts(Change::Axis(Axis::RightStickY, 0.1)), []);
    assert_eq!(tilts(Change::Axis(Axis::RightStickY, 1.0)), [(1, [0.0, -1.0])]);
    assert_eq!(tilts(Change::Axis(Axis::LeftStickX, -1.0)), [(0, [-1.0, 0.0])]);
    assert_eq!(tilts(Change::Unplugged), [(0, [0.0; 2]), (1, [0.0; 2])]);
}

//! The window's events, in order: polling would miss a tap shorter than a frame.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::math::vec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::{Device, InputEvent, Press, Touch, TouchPhase};
use crate::store::settings::Control;
use crate::ui::desktop::{Desktop, System};

pub(crate) struct Keyboard {
    subscriber: usize,
    recorder: Recorder<Desktop>,
}

impl Keyboard {
    pub(crate) fn new() -> Self {
        macroquad::input::simulate_mouse_with_touch(false);
        Self { subscriber: register_input_subscriber(), recorder: Recorder::new(Desktop::attach()) }
    }

    pub(crate) fn poll(&mut self) -> Vec<InputEvent> {
        repeat_all_miniquad_input(&mut self.recorder, self.subscriber);
        self.recorder.end_frame()
    }

    /// Whether the poll after this picture will bring a key.
    pub(crate) fn has_new_keys(&mut self) -> bool {
        self.recorder.desktop.has_new_keys()
    }
}

pub(super) struct Recorder<S> {
    events: Vec<InputEvent>,
    /// miniquad's own `repeat` stays set for a key that was released in another window.
    held: Vec<Control>,
    pub(super) desktop: S,
}

impl<S: System> Recorder<S> {
    pub(super) fn new(desktop: S) -> Self {
        Self { events: Vec::new(), held: Vec::new(), desktop }
    }

    pub(super) fn end_frame(&mut self) -> Vec<InputEvent> {
        let lost = self.held.extract_if(.., |key| self.desktop.has_lost_release(*key));
        self.events.extend(lost.map(|key| InputEvent::Release(Device::Keyboard, key)));
        self.desktop.follow_layout(&self.events);
        std::mem::take(&mut self.events)
    }

    fn place(&mut self, key: KeyCode, is_down: bool) -> String {
        let reported = format!("{key:?}");
        let place = self.desktop.locate(&reported, is_down);
        place.map_or(reported, |place| place.to_string())
    }

    fn press(&mut self, name: &str, mods: KeyMods) {
        let Some(control) = Control::key(name) else { return };
        let repeat = self.held.contains(&control);
        if !repeat {
            self.held.push(control);
        }
        let press = Press::plain(Device::Keyboard, control);
        let (shift, command) = (mods.shift, is_command(mods));
        self.events.push(InputEvent::Press(Press { repeat, shift, command, ..press }));
    }

    fn release(&mut self, name: &str) {
        let Some(control) = Control::key(name) else { return };
        self.held.retain(|held| *held != control);
        self.events.push(InputEvent::Release(Device::Keyboard, control));
    }
}

/// Windows reports AltGr, which types characters, as Control with Alt.
fn is_command(mods: KeyMods) -> bool {
    (mods.ctrl && !mods.alt) || mods.logo
}

impl<S: System> EventHandler for Recorder<S> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, _repeat: bool) {
        let place = self.place(key, true);
        self.press(&place, mods);
    }

    fn key_up_event(&mut self, key: KeyCode, _mods: KeyMods) {
        let place = self.place(key, false);
        self.release(&place);
    }

    fn char_event(&mut self, typed: char, mods: KeyMods, _repeat: bool) {
        // macOS types its arrow and function keys as these private characters.
        let is_function_key = ('\u{F700}'..='\u{F8FF}').contains(&typed);
        if !typed.is_control() && !is_function_key && !is_command(mods) {
            self.events.push(InputEvent::Char(typed));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(InputEvent::Pointer(vec2(x, y)));
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        if y != 0.0 {
            self.events.push(InputEvent::Wheel(y / S::NOTCH));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        // A mouse button never repeats, and its release may have happened outside the window.
        self.held.retain(|held| !held.name().starts_with("Mouse"));
        self.press(&format!("Mouse{button:?}"), KeyMods::default());
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _x: f32, _y: f32) {
        self.release(&format!("Mouse{button:?}"));
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        self.events.push(InputEvent::Touch(Touch { finger, phase, at: vec2(x, y) }));
    }

    /// Despite its name, this comes whenever the window loses focus.
    fn window_minimized_event(&mut self) {
        self.held.clear();
        self.events.push(InputEvent::FocusLost);
    }
}

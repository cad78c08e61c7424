//! Gamepads. The only user of gilrs.

use std::collections::BTreeMap;
use std::time::Duration;

use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use macroquad::math::Vec2;
use web_time::Instant;

use super::{Device, InputEvent, Press};
use crate::store::settings::Control;

/// A stick must pass the first to press a direction and fall below the second to release it.
const STICK_PRESS: f32 = 0.55;
const STICK_RELEASE: f32 = 0.35;
/// A stick at rest is seldom quite in the middle.
const DEAD_ZONE: f32 = 0.15;
/// A held direction repeats for menus, as a key would.
const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_PERIOD: Duration = Duration::from_millis(70);

pub(crate) struct Pads {
    gilrs: Option<Gilrs>,
    mapper: Mapper,
}

impl Pads {
    pub(crate) fn new() -> Self {
        let gilrs = GilrsBuilder::new().with_force_feedback(false).build();
        let gilrs = gilrs.inspect_err(|error| tracing::debug!("no gamepads: {error}")).ok();
        Self { gilrs, mapper: Mapper::default() }
    }

    pub(crate) fn poll(&mut self, now: Instant) -> Vec<InputEvent> {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            let change = match event.event {
                EventType::ButtonPressed(button, _) => Change::Button(button, true),
                EventType::ButtonReleased(button, _) => Change::Button(button, false),
                EventType::AxisChanged(axis, value, _) => Change::Axis(axis, value),
                EventType::Connected => Change::Plugged,
                EventType::Disconnected => Change::Unplugged,
                _ => continue,
            };
            self.mapper.apply(now, event.id.into(), change);
        }
        self.mapper.take(now)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Button(Button, bool),
    Axis(Axis, f32),
    Plugged,
    Unplugged,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Button,
    Stick,
}

#[derive(Default)]
pub(super) struct Mapper {
    /// gilrs's id of the pad that has each number.
    numbers: Vec<Option<usize>>,
    held: Vec<(Device, Control, Source)>,
    /// Of each pad and stick that has moved.
    tilts: BTreeMap<(usize, usize), Vec2>,
    repeating: Option<(Press, Instant)>,
    events: Vec<InputEvent>,
}

impl Mapper {
    pub(super) fn apply(&mut self, now: Instant, id: usize, change: Change) {
        let number = self.number(id);
        let pad = Device::Pad(number);
        self.follow_sticks(number, change);
        match change {
            Change::Button(button, down) => self.set(now, pad, button, Source::Button, down),
            Change::Axis(Axis::LeftStickX, tilt) => {
                self.tilt(now, pad, [Button::DPadLeft, Button::DPadRight], tilt);
            }
            Change::Axis(Axis::LeftStickY, tilt) => {
                self.tilt(now, pad, [Button::DPadDown, Button::DPadUp], tilt);
            }
            Change::Axis(..) => {}
            Change::Plugged => self.events.push(InputEvent::PadPlugged(true)),
            Change::Unplugged => {
                let held = self.held.extract_if(.., |held| held.0 == pad);
                self.events.extend(held.map(|held| InputEvent::Release(pad, held.1)));
                self.events.push(InputEvent::PadPlugged(false));
                self.numbers[number] = None;
            }
        }
    }

    fn follow_sticks(&mut self, number: usize, change: Change) {
        let moves: &[_] = match change {
            Change::Axis(Axis::LeftStickX, tilt) => &[(0, 0, tilt)],
            Change::Axis(Axis::LeftStickY, tilt) => &[(0, 1, -tilt)],
            Change::Axis(Axis::RightStickX, tilt) => &[(1, 0, tilt)],
            Change::Axis(Axis::RightStickY, tilt) => &[(1, 1, -tilt)],
            Change::Unplugged => &[(0, 0, 0.0), (0, 1, 0.0), (1, 0, 0.0), (1, 1, 0.0)],
            _ => &[],
        };
        let live = |raw: Vec2| {
            raw.normalize_or_zero()
                * ((raw.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
        };
        for &(stick, axis, value) in moves {
            let raw = self.tilts.entry((number, stick)).or_default();
            let before = live(*raw);
            raw[axis] = value;
            if live(*raw) != before {
                self.events.push(InputEvent::Tilt(Device::Pad(number), stick, live(*raw)));
            }
        }
    }

    pub(super) fn take(&mut self, now: Instant) -> Vec<InputEvent> {
        if let Some((press, due)) = self.repeating
            && now >= due
            && self.is_down(press.device, press.control)
        {
            self.events.push(InputEvent::Press(Press { repeat: true, ..press }));
            self.repeating = Some((press, now + REPEAT_PERIOD));
        }
        std::mem::take(&mut self.events)
    }

    fn number(&mut self, id: usize) -> usize {
        let find = |wanted| self.numbers.iter().position(|slot| *slot == wanted);
        let number = find(Some(id)).or(find(None)).unwrap_or(self.numbers.len());
        self.numbers.resize(self.numbers.len().max(number + 1), None);
        self.numbers[number] = Some(id);
        number
    }

    fn tilt(&mut self, now: Instant, pad: Device, [low, high]: [Button; 2], tilt: f32) {
        let (towards, away) = if tilt < 0.0 { (low, high) } else { (high, low) };
        self.set(now, pad, away, Source::Stick, false);
        if !(STICK_RELEASE..STICK_PRESS).contains(&tilt.abs()) {
            self.set(now, pad, towards, Source::Stick, tilt.abs() >= STICK_PRESS);
        }
    }

    fn set(&mut self, now: Instant, pad: Device, button: Button, source: Source, down: bool) {
        let Some(control) = Control::pad_button(&format!("{button:?}")) else { return };
        let was_down = self.is_down(pad, control);
        self.held.retain(|held| *held != (pad, control, source));
        self.held.extend(down.then_some((pad, control, source)));
        match (was_down, self.is_down(pad, control)) {
            (false, true) => {
                let press = Press::plain(pad, control);
                self.repeating = button.is_dpad().then_some((press, now + REPEAT_DELAY));
                self.events.push(InputEvent::Press(press));
            }
            (true, false) => self.events.push(InputEvent::Release(pad, control)),
            _ => {}
        }
    }

    fn is_down(&self, pad: Device, control: Control) -> bool {
        self.held.iter().any(|held| (held.0, held.1) == (pad, control))
    }
}

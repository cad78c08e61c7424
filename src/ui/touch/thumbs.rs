//! The fingers on a match, and the buttons that they hold.

use tandem_kit::presentation::Presentation;

use super::face;
use super::layout::{DIRECTIONS, Key, Stage, TOOLS, has_directions, is_steered};
use super::swipes::Stroke;
use crate::catalogue::{ButtonEntry, GameEntry, Swipe};
use crate::gfx::{Canvas, Font, Rect, Vec2, theme};
use crate::sim::{Axes, Button, FRAMES_PER_SECOND, Input, Options};
use crate::ui::input::{ButtonChange, Thumbsticks, Touch, TouchPhase};
use crate::ui::widgets::Ui;

/// A finger this near a button is on it.
const BUTTON_SLACK: f32 = 6.0;
const STICK_SLACK: f32 = 12.0;
const STICK_REACH: f32 = 40.0;
/// The sine of 22.5 degrees, which makes eight equal sectors.
const DIAGONAL: f32 = 0.38;
/// How far a dragged figure may fall behind the finger.
const MAX_LAG: f32 = 160.0;

struct Finger {
    id: u64,
    at: Vec2,
    grip: Grip,
}

#[derive(Clone, Copy)]
enum Grip {
    /// It may slide to another.
    Key {
        first: Key,
        now: Option<Key>,
    },
    /// `offset` is the stick's tilt, or the way that a dragged figure has yet to go.
    Steering {
        offset: Vec2,
        heading: Vec2,
    },
    /// With the right stick's tilt.
    Aiming {
        offset: Vec2,
    },
    Swiping(Stroke),
}

pub(in crate::ui) struct Thumbs {
    game: &'static GameEntry,
    pub(in crate::ui) stage: Stage,
    fingers: Vec<Finger>,
    /// See `View::drag_speed`.
    drag_speed: Option<f32>,
    /// The buttons that the match has been told are down.
    told: u16,
    /// The presses that swipes have made since then.
    swiped: Vec<Button>,
}

impl Thumbs {
    pub(in crate::ui) fn new(game: &'static GameEntry) -> Self {
        Self {
            game,
            stage: Stage::default(),
            fingers: Vec::new(),
            drag_speed: None,
            told: 0,
            swiped: Vec::new(),
        }
    }

    pub(in crate::ui) fn is_on_a_key(&self, at: Vec2) -> bool {
        self.key_at(at).is_some()
    }

    pub(in crate::ui) fn has(&self, finger: u64) -> bool {
        self.fingers.iter().any(|it| it.id == finger)
    }

    /// Gives the general action whose button was tapped.
    pub(in crate::ui) fn handle(
        &mut self,
        Touch { finger: id, phase, at }: Touch,
    ) -> Option<&'static str> {
        let (key, place) = (self.key_at(at), self.fingers.iter().position(|it| it.id == id));
        match (phase, place) {
            (TouchPhase::Started, None) => {
                let free = match (self.stage.swipes, self.stage.aims_from) {
                    (Some(ruler), _) => Grip::Swiping(Stroke::new(ruler, at)),
                    (_, Some(from)) if at.x >= from => Grip::Aiming { offset: Vec2::ZERO },
                    _ => Grip::Steering { offset: Vec2::ZERO, heading: Vec2::ZERO },
                };
                let grip = key.map_or(free, |first| Grip::Key { first, now: key });
                self.fingers.push(Finger { id, at, grip });
            }
            (TouchPhase::Moved, Some(place)) => self.slide(place, at, key),
            (TouchPhase::Cancelled, Some(place)) => drop(self.fingers.remove(place)),
            (TouchPhase::Ended, Some(place)) => match self.fingers.remove(place).grip {
                Grip::Key { now: Some(Key::General(action)), .. } => return Some(action),
                Grip::Swiping(stroke) => self.swipe(stroke.lift()?, 1),
                _ => {}
            },
            _ => {}
        }
        None
    }

    fn slide(&mut self, place: usize, at: Vec2, key: Option<Key>) {
        let finger = &mut self.fingers[place];
        let step = at - std::mem::replace(&mut finger.at, at);
        match &mut finger.grip {
            Grip::Key { first, now } => {
                // What cannot be taken back, such as a hard drop, needs a press of its own.
                let is_safe = |key| matches!(key, Key::Game(it) if !self.game.buttons[usize::from(it)].is_guarded);
                *now = key.filter(|&key| is_safe(key) || key == *first && *now == Some(key));
            }
            Grip::Swiping(stroke) => {
                let (drag, steps) = stroke.slide(step, at);
                self.swipe(drag, steps);
            }
            Grip::Aiming { offset } => *offset = (*offset + step).clamp_length_max(STICK_REACH),
            Grip::Steering { offset, .. } if self.drag_speed.is_some() => *offset += step,
            Grip::Steering { offset, heading } => {
                *offset = (*offset + step).clamp_length_max(STICK_REACH);
                *heading = sector(*offset, STICK_SLACK);
            }
        }
    }

    fn swipe(&mut self, swipe: Swipe, times: usize) {
        if let Some(button) = self.game.buttons.iter().position(|it| it.swipe == Some(swipe)) {
            self.swiped.extend(std::iter::repeat_n(button as Button, times));
        }
    }

    /// Once a frame of play. A drag holds directions until the figure has gone as far as the finger.
    pub(in crate::ui) fn advance(&mut self, drag_speed: Option<f32>, seconds: f32) {
        self.drag_speed = drag_speed;
        for finger in &mut self.fingers {
            if let Grip::Swiping(stroke) = &mut finger.grip {
                stroke.age(seconds);
            }
            if let (Grip::Steering { offset, heading }, Some(speed)) =
                (&mut finger.grip, drag_speed)
            {
                let stride = speed * seconds * FRAMES_PER_SECOND as f32;
                *offset =
                    (*offset - heading.normalize_or_zero() * stride).clamp_length_max(MAX_LAG);
                *heading = sector(*offset, stride.max(speed));
            }
        }
    }

    pub(in crate::ui) fn held(&self) -> Input {
        let of_direction = |id| self.game.buttons.iter().position(|button| button.id == id);
        let mut held = 0;
        for finger in &self.fingers {
            match finger.grip {
                Grip::Key { now: Some(Key::Game(button)), .. } => held |= 1 << button,
                Grip::Steering { heading, .. } if has_directions(self.game) => {
                    let axes =
                        DIRECTIONS.into_iter().zip(heading.to_array()).filter(|it| it.1 != 0.0);
                    let buttons =
                        axes.filter_map(|(ends, sign)| of_direction(ends[usize::from(sign > 0.0)]));
                    buttons.for_each(|button| held |= 1 << button);
                }
                _ => {}
            }
        }
        Input { held, ..Input::NONE }
    }

    pub(in crate::ui) fn sticks(&self) -> Thumbsticks {
        let mut sticks = Thumbsticks::default();
        for finger in &self.fingers {
            match finger.grip {
                Grip::Steering { offset, .. } => sticks.tilts[0] = offset / STICK_REACH,
                Grip::Aiming { offset } => {
                    (sticks.tilts[1], sticks.aimed_at) = (offset / STICK_REACH, Some(finger.at))
                }
                Grip::Key { .. } | Grip::Swiping(_) => {}
            }
        }
        sticks
    }

    /// What the match has not been told yet.
    pub(in crate::ui) fn changes(&mut self) -> Vec<ButtonChange> {
        let held = self.held();
        let changed =
            Input { held: held.held ^ std::mem::replace(&mut self.told, held.held), ..Input::NONE };
        let buttons = (0..self.game.buttons.len() as Button).filter(|&it| changed.is_held(it));
        let taps = self.swiped.drain(..).flat_map(|button| [(button, true), (button, false)]);
        let all = buttons.map(|button| (button, held.is_held(button))).chain(taps);
        all.map(|(button, down)| ButtonChange { player: 0, button, down }).collect()
    }

    /// A swipe that was made while the match stood still must not land when it goes on.
    pub(in crate::ui) fn forget_swipes(&mut self) {
        self.swiped.clear();
    }

    /// Makes these buttons glow.
    pub(in crate::ui) fn point_at(&self, canvas: &Canvas<'_>, buttons: &[Button]) {
        let glow = theme::GOLD.alpha(0.75 + 0.25 * (6.0 * canvas.time()).sin());
        for (key, rect) in &self.stage.keys {
            if matches!(key, Key::Game(button) if buttons.contains(button)) {
                canvas.outline(rect.inset(-2.0), 4.0, glow);
            }
        }
    }

    /// The match has let go of all buttons. Those that are still held will be told to it anew.
    pub(in crate::ui) fn forget_told(&mut self) {
        self.told = 0;
    }

    /// Gives the tool that the mouse has clicked.
    pub(in crate::ui) fn draw(
        &self,
        ui: &mut Ui<'_>,
        options: &Options,
        names_keys: bool,
    ) -> Option<&'static str> {
        let (canvas, mut clicked) = (ui.canvas, None);
        for &(key, rect) in &self.stage.keys {
            let (id, label, icon, is_guarded) = match key {
                Key::General(id) => (id, tr!(format!("action-{id}")), None, false),
                Key::Game(number) => {
                    let ButtonEntry { id, icon, is_guarded, .. } =
                        self.game.buttons[usize::from(number)];
                    (id, self.game.button(options, id), icon, is_guarded)
                }
            };
            let tool = TOOLS.into_iter().find(|tool| tool.0 == id);
            let label = tool
                .filter(|_| names_keys)
                .map_or(label.clone(), |tool| format!("{label} ({})", tool.1));
            let is_held =
                |it: &Finger| matches!(it.grip, Grip::Key { now, .. } if now == Some(key));
            let edge = if self.fingers.iter().any(is_held) { theme::ACCENT } else { theme::EDGE };
            canvas.panel(rect, theme::RAISED.mix(edge, 0.2), edge);
            face::draw(
                &canvas,
                rect,
                icon,
                &label,
                if is_guarded { theme::WARNING } else { theme::TEXT },
            );
            let is_clicked = ui.area(&format!("touch-{id}"), rect);
            clicked = clicked.or(tool.filter(|_| is_clicked).map(|tool| tool.0));
        }
        if let Some(zone) = self.stage.steering {
            let key = match self.stage {
                Stage { swipes: Some(_), .. } => "touch-swipe",
                Stage { aims_from: Some(_), .. } => "touch-steer-aim",
                _ => "touch-steer",
            };
            canvas.fit(&tr!(key), zone, Font::Body.color(theme::MUTED).centered());
        }
        self.draw_stick(&canvas);
        clicked
    }

    /// It appears under the finger and follows it.
    fn draw_stick(&self, canvas: &Canvas<'_>) {
        for finger in &self.fingers {
            let offset = match finger.grip {
                Grip::Steering { offset, .. }
                    if is_steered(self.game) && self.drag_speed.is_none() =>
                {
                    offset
                }
                Grip::Aiming { offset } if self.game.axes.contains(&Axes::RightStick) => offset,
                _ => continue,
            };
            let disc = |at, radius: f32| Rect::around(at, 2.0 * radius, 2.0 * radius);
            canvas.oval(disc(finger.at - offset, STICK_REACH), theme::TEXT.alpha(0.12));
            canvas.oval(disc(finger.at, STICK_REACH / 2.0), theme::TEXT.alpha(0.25));
        }
    }

    fn key_at(&self, at: Vec2) -> Option<Key> {
        let within =
            |slack: f32| self.stage.keys.iter().find(|key| key.1.inset(-slack).contains(at));
        within(0.0).or_else(|| within(BUTTON_SLACK)).map(|key| key.0)
    }
}

/// -1, 0 or 1 on each axis.
fn sector(offset: Vec2, slack: f32) -> Vec2 {
    let length = offset.length();
    let sign = |along: f32| {
        if length > slack && along.abs() > DIAGONAL * length { along.signum() } else { 0.0 }
    };
    offset.to_array().map(sign).into()
}

//! Turns sticks, keys, the mouse and fingers into the axes that a game has declared.
//!
//! Each person has a way to steer and a way to aim, on every device. Steering is the left stick.
//! Aiming is the right stick, and moves the pointer too.

use super::{Device, InputEvent, Players};
use crate::catalogue::GameEntry;
use crate::gfx::{Canvas, HEIGHT, Vec2, WIDTH, vec2};
use crate::sim::Axes;
use crate::store::settings::{Control, Layout};

/// Left, right, up and down.
const LETTERS: [&str; 4] = ["A", "D", "W", "S"];
const ARROWS: [&str; 4] = ["Left", "Right", "Up", "Down"];
const PICTURE: Vec2 = vec2(WIDTH, HEIGHT);
/// In the picture's units a second, at full tilt.
const POINTER_SPEED: f32 = 900.0;
/// In a game with no pointer, the mouse tilts the right stick fully this far from the middle.
const MOUSE_REACH: f32 = 200.0;

pub(crate) fn is_aimed(game: &GameEntry) -> bool {
    game.axes.iter().any(|&axes| axes != Axes::LeftStick)
}

/// What the first person's fingers do.
#[derive(Clone, Copy, Default)]
pub(crate) struct Thumbsticks {
    pub(crate) tilts: [Vec2; 2],
    /// Where the finger that aims is, on the screen.
    pub(crate) aimed_at: Option<Vec2>,
}

#[derive(Clone, Copy)]
struct Hands {
    pointer: Vec2,
    /// The mouse was the last thing to aim.
    aims_by_mouse: bool,
}

pub(crate) struct Analog {
    game: &'static GameEntry,
    /// By player.
    hands: Vec<Hands>,
    /// The picture's point at the screen's corner, and its units to one of the screen's.
    picture: (Vec2, f32),
}

/// What is held and tilted now.
#[derive(Clone, Copy)]
pub(crate) struct Controls<'a> {
    pub(crate) players: &'a Players,
    pub(crate) held: &'a [(Device, Control)],
    pub(crate) tilts: &'a [(Device, usize, Vec2)],
    pub(crate) thumbs: Thumbsticks,
}

impl Analog {
    pub(crate) fn new(game: &'static GameEntry, people: usize) -> Self {
        let hands = vec![Hands { pointer: PICTURE / 2.0, aims_by_mouse: false }; people];
        Self { game, hands, picture: (Vec2::ZERO, 1.0) }
    }

    /// `canvas` is the part of the screen that the match is drawn on.
    pub(crate) fn place(&mut self, canvas: &Canvas<'_>) {
        let picture = canvas.picture();
        self.picture = (picture.locate(Vec2::ZERO), canvas.scale() / picture.scale());
    }

    pub(crate) fn hear(&mut self, event: InputEvent, players: &Players) {
        // Of two at the keys, the mouse lies by the right-hand one.
        if let InputEvent::Pointer(at) = event
            && let Some(&(player, _)) = players.users_of(Device::Keyboard).last()
            && let Some(hands) = self.hands.get_mut(player)
        {
            *hands = Hands { pointer: self.picture.0 + at * self.picture.1, aims_by_mouse: true };
        }
    }

    /// Each person's declared axes, `seconds` after they were last read.
    pub(crate) fn read(
        &mut self,
        controls: Controls<'_>,
        seconds: f32,
    ) -> Vec<(usize, Axes, Vec2)> {
        let mut all = Vec::new();
        for (player, hands) in
            self.hands.iter_mut().enumerate().filter(|_| !self.game.axes.is_empty())
        {
            let [steering, mut aim] = controls.sticks(player, is_aimed(self.game));
            hands.aims_by_mouse &= aim == Vec2::ZERO;
            hands.pointer = match controls.thumbs.aimed_at.filter(|_| player == 0) {
                Some(at) => self.picture.0 + at * self.picture.1,
                None => hands.pointer + aim * POINTER_SPEED * seconds,
            };
            hands.pointer = hands.pointer.clamp(Vec2::ZERO, PICTURE);
            if hands.aims_by_mouse && !self.game.axes.contains(&Axes::Pointer) {
                aim = ((hands.pointer - PICTURE / 2.0) / MOUSE_REACH).clamp_length_max(1.0);
            }
            let values = [steering, aim, hands.pointer];
            all.extend(self.game.axes.iter().map(|&axes| (player, axes, values[axes as usize])));
        }
        all
    }
}

impl Controls<'_> {
    /// How a person steers and aims, on all their devices together.
    fn sticks(&self, player: usize, is_aimed: bool) -> [Vec2; 2] {
        let layout = |device| self.players.users_of(device).into_iter().find(|it| it.0 == player);
        let mut sticks = if player == 0 { self.thumbs.tilts } else { Default::default() };
        for &(_, stick, tilt) in self.tilts.iter().filter(|it| layout(it.0).is_some()) {
            sticks[stick] += tilt;
        }
        let keys: &[_] = match layout(Device::Keyboard).map(|it| it.1) {
            Some(Layout::Keys) => &[(0, LETTERS), (usize::from(is_aimed), ARROWS)],
            Some(Layout::LeftPlayer) => &[(0, LETTERS)],
            Some(Layout::RightPlayer) => &[(0, ARROWS)],
            _ => &[],
        };
        for &(stick, names) in keys {
            let is_held =
                |name| self.held.iter().any(|it| it.0 == Device::Keyboard && it.1.name() == name);
            let [left, right, up, down] = names.map(|name| f32::from(u8::from(is_held(name))));
            sticks[stick] += vec2(right - left, down - up);
        }
        sticks.map(|tilt| tilt.clamp_length_max(1.0))
    }
}

//! Turns presses into the game buttons of the people at this machine.

use std::time::Duration;

use web_time::Instant;

use super::{Device, InputEvent};
use crate::sim::Button;
use crate::store::couch::Post;
use crate::store::settings::{Action, Bindings, Control, Layout};

/// Rocking from left to right can brush up this soon after letting go; no deliberate press does.
const ROLL: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ButtonChange {
    /// Counts the seats of this machine from 0.
    pub(crate) player: usize,
    pub(crate) button: Button,
    pub(crate) down: bool,
}

struct Held {
    device: Device,
    control: Control,
    player: usize,
    button: Button,
}

pub(crate) struct Players {
    game: &'static str,
    /// How many of its buttons are live.
    buttons: usize,
    /// By player.
    posts: Vec<Post>,
    held: Vec<Held>,
    direction_released: Option<(Device, Instant)>,
}

impl Players {
    pub(crate) fn new(game: &'static str, count: usize) -> Self {
        Self::at(game, Post::USUAL.into_iter().take(count).collect())
    }

    pub(crate) fn at(game: &'static str, posts: Vec<Post>) -> Self {
        Self { game, buttons: usize::MAX, posts, held: Vec::new(), direction_released: None }
    }

    /// The controls of the later ones are left to whatever else wants them.
    pub(crate) fn with_buttons(self, buttons: usize) -> Self {
        Self { buttons, ..self }
    }

    pub(crate) fn handle(
        &mut self,
        now: Instant,
        bindings: &Bindings,
        event: InputEvent,
    ) -> Vec<ButtonChange> {
        match event {
            InputEvent::Press(press) if !press.repeat => {
                let bound = self.bound(bindings, press.device, press.control);
                bound.map_or_else(Vec::new, |(player, action)| {
                    self.press(now, press.device, press.control, player, action)
                })
            }
            InputEvent::Release(device, control) => {
                let released =
                    self.release(|held| (held.device, held.control) == (device, control));
                if is_direction(control) && !released.is_empty() {
                    self.direction_released = Some((device, now));
                }
                released
            }
            InputEvent::FocusLost => self.release_all(),
            _ => Vec::new(),
        }
    }

    /// Takes over controls that went down while the match was not listening. Gives their buttons.
    pub(crate) fn adopt(
        &mut self,
        bindings: &Bindings,
        down: &[(Device, Control)],
    ) -> Vec<ButtonChange> {
        let held = |&(device, control): &_| {
            let (player, action) = self.bound(bindings, device, control)?;
            Some(Held { device, control, player, button: action.number })
        };
        self.held = down.iter().filter_map(held).collect();
        let press = |&Held { player, button, .. }| ButtonChange { player, button, down: true };
        self.held.iter().map(press).collect()
    }

    pub(crate) fn release_all(&mut self) -> Vec<ButtonChange> {
        self.release(|_| true)
    }

    /// Alone, a player has every device. Pads that nobody has claimed go to those at the keys, in turn.
    pub(crate) fn users_of(&self, device: Device) -> Vec<(usize, Layout)> {
        let is_alone = self.posts.len() == 1;
        let at_keys =
            Vec::from_iter(self.posts.iter().enumerate().filter_map(|(player, post)| match post {
                Post::LeftKeys => Some((player, Layout::LeftPlayer)),
                Post::RightKeys => Some((player, Layout::RightPlayer)),
                Post::Pad(_) => is_alone.then_some((player, Layout::Keys)),
            }));
        match (device, &at_keys[..]) {
            (Device::Keyboard, &[(player, _)]) => vec![(player, Layout::Keys)],
            (Device::Keyboard, _) => at_keys,
            (Device::Pad(number), _) => {
                let spare = number.checked_rem(at_keys.len()).map(|turn| at_keys[turn].0);
                let player =
                    self.posts.iter().position(|&post| post == Post::Pad(number)).or(spare);
                Vec::from_iter(player.map(|player| (player, Layout::Pad)))
            }
        }
    }

    fn bound(&self, all: &Bindings, device: Device, control: Control) -> Option<(usize, Action)> {
        self.users_of(device).into_iter().find_map(|(player, layout)| {
            let bound = all
                .of(self.game, layout)
                .take(self.buttons)
                .find(|bound| bound.1.contains(&control));
            bound.map(|(action, _)| (player, action))
        })
    }

    fn press(
        &mut self,
        now: Instant,
        device: Device,
        control: Control,
        player: usize,
        action: Action,
    ) -> Vec<ButtonChange> {
        if action.is_guarded() && is_direction(control) && self.is_rolling(now, device) {
            return Vec::new();
        }
        let change = |down| ButtonChange { player, button: action.number, down };
        // A second key for a button that is down is a press of its own.
        let again = self.is_down(player, action.number).then(|| change(false));
        self.held.push(Held { device, control, player, button: action.number });
        again.into_iter().chain([change(true)]).collect()
    }

    fn is_rolling(&self, now: Instant, device: Device) -> bool {
        self.held.iter().any(|held| held.device == device && is_direction(held.control))
            || self.direction_released.is_some_and(|(pad, at)| pad == device && now < at + ROLL)
    }

    fn release(&mut self, lets_go: impl Fn(&Held) -> bool) -> Vec<ButtonChange> {
        let released: Vec<_> = self.held.extract_if(.., |held| lets_go(held)).collect();
        let up = released.iter().filter(|held| !self.is_down(held.player, held.button));
        up.map(|held| ButtonChange { player: held.player, button: held.button, down: false })
            .collect()
    }

    fn is_down(&self, player: usize, button: Button) -> bool {
        self.held.iter().any(|held| (held.player, held.button) == (player, button))
    }
}

fn is_direction(control: Control) -> bool {
    control.name().starts_with("DPad")
}

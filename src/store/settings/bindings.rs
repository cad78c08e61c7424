//! Which controls do what.

use super::Control;
use crate::catalogue::{ButtonEntry, Catalogue, GameEntry};

/// The group of actions that every game shares. Any other group is a game's id.
pub(crate) const GENERAL: &str = "general";

const GENERAL_BUTTONS: &[ButtonEntry] = &[
    general("pause", &["Escape"], &["Start"]),
    general("chat", &["Enter"], &["LeftThumb"]),
    general("team_chat", &["Tab"], &[]),
    general("restart", &["R"], &["Select"]),
    general("overlay", &["F3"], &["RightThumb"]),
    general("desync", &["F4"], &[]),
    general("full_screen", &["F11"], &[]),
];

const fn general(
    id: &'static str,
    keys: &'static [&'static str],
    pad: &'static [&'static str],
) -> ButtonEntry {
    ButtonEntry::new(id, keys, [""; 2], pad)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Keys,
    Pad,
    LeftPlayer,
    RightPlayer,
}

impl Layout {
    /// Those that a group has.
    pub(crate) fn of(group: &str) -> &'static [Self] {
        match group {
            GENERAL => &[Self::Keys, Self::Pad],
            _ => &[Self::Keys, Self::Pad, Self::LeftPlayer, Self::RightPlayer],
        }
    }

    /// Those of the keyboard, one for each person at it.
    pub(crate) fn of_people(count: usize) -> &'static [Self] {
        if count > 1 { &[Self::LeftPlayer, Self::RightPlayer] } else { &[Self::Keys] }
    }

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Keys => "keys",
            Self::Pad => "pad",
            Self::LeftPlayer => "left_player",
            Self::RightPlayer => "right_player",
        }
    }

    pub(super) fn control(self, typed: &str) -> Option<Control> {
        if self == Self::Pad { Control::pad_button(typed) } else { Control::key(typed) }
    }

    fn is_shared(self) -> bool {
        matches!(self, Self::LeftPlayer | Self::RightPlayer)
    }

    fn defaults(self, button: &'static ButtonEntry) -> &'static [&'static str] {
        match self {
            Self::Keys => button.keys,
            Self::Pad => button.pad,
            Self::LeftPlayer => &button.shared_keys[..1],
            Self::RightPlayer => &button.shared_keys[1..],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}.{}.{id}", self.group(), layout.id())]
pub(crate) struct Action {
    /// `None` for a general action.
    pub(crate) game: Option<&'static GameEntry>,
    pub(crate) layout: Layout,
    pub(crate) id: &'static str,
    /// Its place in the group's list, which in a game is the button's number.
    pub(crate) number: u8,
}

impl Action {
    pub(crate) fn group(self) -> &'static str {
        self.game.map_or(GENERAL, |game| game.id)
    }

    pub(crate) fn is_guarded(self) -> bool {
        self.game.is_some_and(|game| game.buttons[usize::from(self.number)].is_guarded)
    }

    pub(super) fn is_of_one_mode(self) -> bool {
        self.game.is_some_and(|game| game.buttons[usize::from(self.number)].mode.is_some())
    }

    /// Whether one press could mean both.
    fn is_live_with(self, other: Self) -> bool {
        let both_shared = self.layout.is_shared() && other.layout.is_shared();
        let same_game = self.game == other.game && (self.layout == other.layout || both_shared);
        self != other && (same_game || self.game.is_none() != other.game.is_none())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bindings(pub(super) Vec<(Action, Vec<Control>)>);

impl Bindings {
    pub(crate) const MAX_CONTROLS: usize = 4;

    pub(crate) fn of(
        &self,
        group: &str,
        layout: Layout,
    ) -> impl Iterator<Item = (Action, &[Control])> {
        let wanted = move |action: &Action| action.group() == group && action.layout == layout;
        self.all().filter(move |(action, _)| wanted(action))
    }

    pub(crate) fn set(&mut self, action: Action, controls: Vec<Control>) {
        if let Some(binding) = self.0.iter_mut().find(|binding| binding.0 == action) {
            binding.1 = controls;
        }
    }

    pub(super) fn take_away(&mut self, action: Action, control: Control) {
        let own = self.0.iter_mut().filter(|binding| binding.0 == action);
        own.for_each(|binding| binding.1.retain(|&it| it != control));
    }

    pub(crate) fn has_same_keys(&self, other: &Self) -> bool {
        self.all().zip(other.all()).all(|(ours, its)| ours == its || ours.0.layout == Layout::Pad)
    }

    pub(crate) fn move_keys(&mut self, place_of: impl Fn(Control) -> Control) {
        self.0.iter_mut().flat_map(|it| &mut it.1).for_each(|key| *key = place_of(*key));
    }

    /// Another action that this control also does.
    pub(crate) fn clash(&self, action: Action, control: Control) -> Option<Action> {
        let holders = self.all().filter(|(_, controls)| controls.contains(&control));
        holders.map(|(other, _)| other).find(|&other| action.is_live_with(other))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (Action, &[Control])> {
        self.0.iter().map(|(action, controls)| (*action, controls.as_slice()))
    }

    /// The defaults.
    pub(crate) fn new(catalogue: &Catalogue) -> Self {
        let games = catalogue.games.iter().map(|&game| (Some(game), game.id, game.buttons));
        let mut bindings = Vec::new();
        for (game, group, buttons) in [(None, GENERAL, GENERAL_BUTTONS)].into_iter().chain(games) {
            for &layout in Layout::of(group) {
                bindings.extend((0..).zip(buttons).map(|(number, button)| {
                    let names = layout.defaults(button).iter();
                    let controls = names.filter_map(|name| layout.control(name)).collect();
                    (Action { game, layout, id: button.id, number }, controls)
                }));
            }
        }
        Self(bindings)
    }

    /// A default that is no control, or that does two things at once.
    pub(crate) fn fault_of(catalogue: &Catalogue) -> Option<String> {
        let bindings = Self::new(catalogue);
        bindings.all().find_map(|(action, controls)| {
            let buttons = action.game.map_or(GENERAL_BUTTONS, |game| game.buttons);
            let mut names = action.layout.defaults(&buttons[usize::from(action.number)]).iter();
            if let Some(name) = names.find(|name| action.layout.control(name).is_none()) {
                return Some(match *name {
                    "" => format!(
                        "{action} has no key; give the button its keys by `ButtonEntry::new`"
                    ),
                    name => format!("{action} has the unknown control {name}"),
                });
            }
            let clash = |&control| Some((control, bindings.clash(action, control)?));
            let (control, other) = controls.iter().find_map(clash)?;
            Some(format!("{control} is both {action} and {other}"))
        })
    }
}

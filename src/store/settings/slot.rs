//! Each setting's place in the file, and its spelling there.

use std::ops::RangeInclusive;

use toml_edit::Value;

use super::control::same_word;
use super::{
    Bindings, Control, Expected, FULL_VOLUME, LanguageChoice, Layout, MAX_FPS, PIECES,
    PaletteChoice, SeatSetting, Settings, Side, TOUCH_SIZES,
};
use crate::catalogue::{GameOption, OptionKind, has_thousands_separator};
use crate::netplay::{MAX_DELAY_FRAMES, Privacy};
use crate::sim::Name;
use crate::store::library::CAP;

pub(super) type KeyPath = Vec<&'static str>;

const LANGUAGES: [(&str, LanguageChoice); 3] = [
    ("system", LanguageChoice::System),
    ("en", LanguageChoice::English),
    ("zh-CN", LanguageChoice::Chinese),
];
const PALETTES: [(&str, PaletteChoice); 3] = [
    ("house", PaletteChoice::House),
    ("familiar", PaletteChoice::Familiar),
    ("colour-blind", PaletteChoice::ColourBlind),
];
const PRIVACIES: [(&str, Privacy); 3] = [
    ("strangers", Privacy::HideFromStrangers),
    ("everybody", Privacy::Hide),
    ("nobody", Privacy::Direct),
];
const SIDES: [(&str, Side); 2] = [("left", Side::Left), ("right", Side::Right)];
const SWITCH: [(&str, bool); 2] = [("true", true), ("false", false)];
const AUTO: &str = "auto";
/// Under it, each game has its options for a seat.
pub(super) const SEAT: &str = "seat";
pub(super) const CONTROLS: &str = "controls";
const SOCKET_SCHEMES: &[&str] = &["ws://", "wss://"];
const WEB_SCHEMES: &[&str] = &["http://", "https://"];
const FALLBACK_SCHEMES: &[&str] = &["https://", "http://", "public", "none"];
const ICE_SCHEMES: &[&str] = &["stun:", "turn:", "turns:", "none"];

pub(super) enum Slot<'a> {
    Name(&'a mut Name),
    NameOrNone(&'a mut Name),
    Language(&'a mut LanguageChoice),
    Switch(&'a mut bool),
    Palette(&'a mut PaletteChoice),
    Privacy(&'a mut Privacy),
    Side(&'a mut Side),
    Delay(&'a mut Option<u8>),
    Whole(&'a mut u8, RangeInclusive<u8>),
    Declared(&'a mut u16, &'static GameOption),
    Colour(&'a mut Option<[u8; 3]>),
    Address(&'a mut Option<String>, &'static [&'static str]),
    Addresses(&'a mut Vec<String>, &'static [&'static str]),
    Controls(&'a mut Vec<Control>, Layout),
}

impl Settings {
    pub(super) fn slots(&mut self) -> Vec<(KeyPath, Slot<'_>)> {
        let mut slots = vec![
            (vec!["version"], Slot::Whole(&mut self.version, 1..=u8::MAX)),
            (vec!["name"], Slot::Name(&mut self.name)),
            (vec!["first_launch"], Slot::Switch(&mut self.first_launch)),
            (vec!["language"], Slot::Language(&mut self.language)),
            (vec!["video", "full_screen"], Slot::Switch(&mut self.full_screen)),
            (vec!["video", "max_fps"], Slot::Whole(&mut self.max_fps, MAX_FPS)),
            (vec!["video", "shake"], Slot::Switch(&mut self.shake)),
            (vec!["video", "flashes"], Slot::Switch(&mut self.flashes)),
            (vec!["video", "particles"], Slot::Switch(&mut self.particles)),
            (vec!["video", "high_contrast"], Slot::Switch(&mut self.high_contrast)),
            (vec!["video", "all_figures"], Slot::Switch(&mut self.all_figures)),
            (vec!["video", "key_hints"], Slot::Switch(&mut self.key_hints)),
            (vec!["video", "ghost"], Slot::Whole(&mut self.ghost, 0..=100)),
            (vec!["video", "grid"], Slot::Whole(&mut self.grid, 0..=100)),
            (vec!["video", "palette"], Slot::Palette(&mut self.palette)),
            (vec!["touch", "swipes"], Slot::Switch(&mut self.touch.swipes)),
            (vec!["touch", "size"], Slot::Whole(&mut self.touch.size, TOUCH_SIZES)),
            (vec!["touch", "moving_thumb"], Slot::Side(&mut self.touch.moving_thumb)),
            (vec!["volume", "effects"], Slot::Whole(&mut self.effects_volume, 0..=FULL_VOLUME)),
            (vec!["volume", "music"], Slot::Whole(&mut self.music_volume, 0..=FULL_VOLUME)),
            (vec!["replays", CAP.id], Slot::Declared(&mut self.replay_megabytes, &CAP)),
            (vec!["network", "server"], Slot::Address(&mut self.server, SOCKET_SCHEMES)),
            (vec!["network", "relays"], Slot::Addresses(&mut self.relays, SOCKET_SCHEMES)),
            (vec!["network", "ice"], Slot::Addresses(&mut self.ice, ICE_SCHEMES)),
            (vec!["network", "fallback"], Slot::Addresses(&mut self.fallback, FALLBACK_SCHEMES)),
            (vec!["network", "hide_address_from"], Slot::Privacy(&mut self.privacy)),
            (vec!["network", "input_delay"], Slot::Delay(&mut self.input_delay)),
            (vec!["network", "web"], Slot::Address(&mut self.web, WEB_SCHEMES)),
            (vec!["network", "port_mapping"], Slot::Switch(&mut self.port_mapping)),
        ];
        for (key, name) in super::OTHER_NAMES.into_iter().zip(&mut self.other_names) {
            slots.push((vec![key], Slot::NameOrNone(name)));
        }
        for SeatSetting { game, option, value } in &mut self.seat_settings {
            let mut path = game.seat_section.map_or(vec![SEAT, game.id], |section| vec![section]);
            path.push(option.id);
            slots.push((path, Slot::Declared(value, option)));
        }
        for (piece, colour) in PIECES.into_iter().zip(&mut self.colours) {
            slots.push((vec!["colours", piece], Slot::Colour(colour)));
        }
        for (action, controls) in &mut self.bindings.0 {
            let path = vec![CONTROLS, action.group(), action.layout.id(), action.id];
            slots.push((path, Slot::Controls(controls, action.layout)));
        }
        slots
    }

    /// Sets the setting at `path` from text typed on screen, by the same rules as the file.
    pub(crate) fn enter(&mut self, path: &[&str], typed: &str) -> Result<(), Expected> {
        match self.slots().into_iter().find(|(key, _)| key == path) {
            Some((_, mut slot @ Slot::Addresses(..))) => {
                slot.read(&typed.split_whitespace().collect(), typed)
            }
            Some((_, mut slot)) => slot.read(&typed.into(), typed),
            None => Err(Expected::Section),
        }
    }
}

impl Slot<'_> {
    pub(super) fn value(&self) -> Value {
        match self {
            Self::Name(name) | Self::NameOrNone(name) => name.as_str().into(),
            Self::Language(language) => word_for(&LANGUAGES, language).into(),
            Self::Switch(on) => (**on).into(),
            Self::Palette(palette) => word_for(&PALETTES, palette).into(),
            Self::Privacy(privacy) => word_for(&PRIVACIES, privacy).into(),
            Self::Side(side) => word_for(&SIDES, side).into(),
            Self::Declared(value, option) => {
                option.spell(**value).to_string().parse().expect("these are alike in JSON and TOML")
            }
            Self::Delay(frames) => frames.map_or(AUTO.into(), |it| i64::from(it).into()),
            Self::Whole(number, _) => i64::from(**number).into(),
            Self::Colour(Some([r, g, b])) => format!("#{r:02x}{g:02x}{b:02x}").into(),
            Self::Colour(None) | Self::Address(None, _) => "".into(),
            Self::Address(Some(address), _) => address.into(),
            Self::Addresses(addresses, _) => addresses.iter().collect(),
            Self::Controls(controls, _) => controls.iter().map(|control| control.name()).collect(),
        }
    }

    /// Leaves the setting as it was if the value will not do. Only the text as `written` tells
    /// `1.000` from `1.0`.
    pub(super) fn read(&mut self, value: &Value, written: &str) -> Result<(), Expected> {
        let expected = self.expected();
        let is_whole = matches!(expected, Expected::Whole(..) | Expected::WholeOr(..));
        if is_whole && has_thousands_separator(value.as_str().unwrap_or(written)) {
            return Err(Expected::NoSeparator);
        }
        self.assign(value).ok_or(expected)
    }

    pub(super) fn expected(&self) -> Expected {
        match self {
            Self::Name(_) | Self::NameOrNone(_) => Expected::Name,
            Self::Language(_) => one_of(&LANGUAGES),
            Self::Switch(_) => one_of(&SWITCH),
            Self::Palette(_) => one_of(&PALETTES),
            Self::Privacy(_) => one_of(&PRIVACIES),
            Self::Side(_) => one_of(&SIDES),
            Self::Delay(_) => Expected::WholeOr(0, MAX_DELAY_FRAMES.into(), AUTO),
            Self::Whole(_, range) => {
                Expected::Whole((*range.start()).into(), (*range.end()).into())
            }
            Self::Declared(_, option) => {
                let (low, high) = (*option.range.start(), *option.range.end());
                match (option.kind, option.zero) {
                    (OptionKind::Switch, _) => one_of(&SWITCH),
                    (OptionKind::Choice(words), _) => Expected::OneOf(words.join(", ")),
                    (OptionKind::Frames | OptionKind::Tenths, _) => {
                        Expected::Tenths(low / 10, high / 10)
                    }
                    (OptionKind::Number, Some(word)) => Expected::WholeOr(low, high, word),
                    (OptionKind::Number, None) => Expected::Whole(low, high),
                }
            }
            Self::Colour(_) => Expected::Colour,
            Self::Address(_, schemes) | Self::Addresses(_, schemes) => {
                Expected::Address(schemes.join(", "))
            }
            Self::Controls(_, Layout::Pad) => Expected::PadButtons,
            Self::Controls(..) => Expected::Keys,
        }
    }

    fn assign(&mut self, value: &Value) -> Option<()> {
        let text = value.as_str().map(str::trim);
        match self {
            Self::NameOrNone(name) if text == Some("") => **name = Name::default(),
            Self::Name(name) | Self::NameOrNone(name) => **name = text.and_then(whole_name)?,
            Self::Language(language) => **language = choose(&LANGUAGES, text?)?,
            Self::Switch(on) => **on = value.as_bool().or_else(|| choose(&SWITCH, text?))?,
            Self::Palette(palette) => **palette = choose(&PALETTES, text?)?,
            Self::Privacy(privacy) => **privacy = choose(&PRIVACIES, text?)?,
            Self::Side(side) => **side = choose(&SIDES, text?)?,
            Self::Delay(frames) if text.is_some_and(|it| same_word(AUTO, it)) => **frames = None,
            Self::Delay(frames) => **frames = Some(whole(value, &(0..=MAX_DELAY_FRAMES))?),
            Self::Whole(number, range) => **number = whole(value, range)?,
            Self::Declared(chosen, option) => {
                let word = text.map(String::from).or(value.as_bool().map(|it| it.to_string()));
                let by_number =
                    || option.parse(format!("{:.6}", number(value)?).trim_end_matches('0'));
                **chosen = word.and_then(|word| option.parse(&word)).or_else(by_number)?;
            }
            Self::Colour(colour) if text == Some("") => **colour = None,
            Self::Colour(colour) => **colour = Some(rgb(text?)?),
            Self::Address(place, _) if text == Some("") => **place = None,
            Self::Address(place, schemes) => **place = Some(address(text?, schemes)?),
            Self::Addresses(addresses, schemes) => {
                **addresses = list(value, |text| address(text, schemes))?;
            }
            Self::Controls(controls, layout) => {
                let read = list(value, |name| layout.control(name))?;
                **controls = (read.len() <= Bindings::MAX_CONTROLS).then_some(read)?;
            }
        }
        Some(())
    }
}

fn word_for<T: PartialEq>(words: &[(&'static str, T)], meaning: &T) -> &'static str {
    words.iter().find(|word| word.1 == *meaning).map_or("", |word| word.0)
}

fn choose<T: Copy>(words: &[(&str, T)], typed: &str) -> Option<T> {
    words.iter().find(|word| same_word(word.0, typed)).map(|word| word.1)
}

fn one_of<T>(words: &[(&str, T)]) -> Expected {
    Expected::OneOf(words.iter().map(|word| word.0).collect::<Vec<_>>().join(", "))
}

fn whole_name(text: &str) -> Option<Name> {
    let name = Name::new(text);
    (!name.is_blank() && text.chars().count() <= Name::MAX_CHARS).then_some(name)
}

/// Quoted or not.
fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Integer(whole) => Some(*whole.value() as f64),
        Value::Float(float) => Some(*float.value()),
        other => other.as_str()?.trim().parse().ok(),
    }
}

fn whole(value: &Value, range: &RangeInclusive<u8>) -> Option<u8> {
    let number = number(value)?;
    range.clone().find(|&whole| (f64::from(whole) - number).abs() < 1e-6)
}

fn rgb(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    (digits.len() == 6 && !digits.starts_with('+')).then_some(rgb)
}

fn address(text: &str, schemes: &[&str]) -> Option<String> {
    let lower = text.to_ascii_lowercase();
    let is_plain = !text.contains(|c: char| c.is_whitespace() || c.is_control());
    (is_plain && schemes.iter().any(|scheme| lower.starts_with(scheme))).then(|| text.to_owned())
}

/// A list of strings. One string alone is a list of one, and an empty string a list of none.
fn list<T>(value: &Value, read: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
    match value {
        Value::Array(items) => items.iter().map(|item| read(item.as_str()?.trim())).collect(),
        single => match single.as_str()?.trim() {
            "" => Some(Vec::new()),
            text => Some(vec![read(text)?]),
        },
    }
}

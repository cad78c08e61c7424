//! A game's names, options and figures as text.

use std::any::Any;

use tandem_core::catalogue::{GameEntry, GameOption, OptionKind};
use tandem_core::sim::{FRAMES_PER_SECOND, Options, Stat, StatValue};

use crate::gfx::{Sounds, Words};

/// Messages that any game may leave out of its own, such as those of the four directions.
pub static COMMON_WORDS: Words =
    Words::new(include_str!("../assets/text/en.ftl"), include_str!("../assets/text/zh-CN.ftl"));
static NO_WORDS: Words = Words::new("", "");
static NO_SOUNDS: Sounds = Sounds::new("", "");

/// What the menus say of a game, in the player's language.
pub trait Presentation {
    /// The game's messages. A game with no view has none.
    fn words(&self) -> &'static Words;

    /// Its effects and its music.
    fn sounds(&self) -> &'static Sounds;

    /// Its name, or its id if it has no words.
    fn name(&self) -> String;

    /// The game's message `KIND-ID`, or else the common one. The kinds are `mode`, `rules`, `map`,
    /// `button`, `option` and `stat`.
    fn text(&self, kind: &str, id: &str) -> String {
        let (key, own) = (format!("{kind}-{id}"), self.words());
        if own.has(&key) || !COMMON_WORDS.has(&key) {
            own.get(&key)
        } else {
            COMMON_WORDS.get(&key)
        }
    }

    /// A button's name in the chosen mode: the message `button-ID-in-MODE`, or else `button-ID`.
    fn button(&self, options: &Options, id: &str) -> String {
        let key = format!("button-{id}-in-{}", options.mode);
        if self.words().has(&key) { self.words().get(&key) } else { self.text("button", id) }
    }

    /// The game in one line.
    fn about(&self) -> String {
        self.words().get("about")
    }

    /// The rules, in paragraphs.
    fn help(&self) -> String {
        self.words().get("help")
    }

    /// What explains an option, if anything does.
    fn option_note(&self, option: &GameOption) -> Option<String> {
        let key = format!("option-{}-note", option.id);
        self.words().has(&key).then(|| self.words().get(&key))
    }

    /// An option's value as people see it.
    fn option_value(&self, option: &GameOption, value: u16) -> String {
        let (key, words) = (format!("option-{}-value", option.id), self.words());
        let word = |word| words.get(&format!("option-{}-{word}", option.id));
        match option.kind {
            OptionKind::Switch => COMMON_WORDS.get(if value == 0 { "off" } else { "on" }),
            OptionKind::Choice(_) => word(option.typed(value)),
            _ if value == 0 && option.zero.is_some() => word(option.typed(value)),
            OptionKind::Frames
                if value == 0 && words.has(&format!("option-{}-zero", option.id)) =>
            {
                word("zero".into())
            }
            OptionKind::Frames if value == 0 => COMMON_WORDS.get("instant"),
            OptionKind::Frames => {
                let millis = (u32::from(value) * 100 + FRAMES_PER_SECOND / 2) / FRAMES_PER_SECOND;
                format!("{}F {millis}ms", option.typed(value))
            }
            OptionKind::Number if words.has(&key) => words.format(&key, &[("value", value.into())]),
            OptionKind::Tenths if words.has(&key) => {
                words.format(&key, &[("value", option.typed(value).into())])
            }
            OptionKind::Number | OptionKind::Tenths => option.typed(value),
        }
    }
}

impl Presentation for GameEntry {
    fn words(&self) -> &'static Words {
        self.looks.and_then(|it| <dyn Any>::downcast_ref(it.words)).unwrap_or(&NO_WORDS)
    }

    fn sounds(&self) -> &'static Sounds {
        self.looks.and_then(|it| <dyn Any>::downcast_ref(it.sounds)).unwrap_or(&NO_SOUNDS)
    }

    fn name(&self) -> String {
        self.looks.map_or_else(|| self.id.to_owned(), |_| self.words().get("name"))
    }
}

/// Such as `1:05`, or `1:02:05` from an hour on.
pub fn clock(frames: u32) -> String {
    clock_of_seconds((frames / FRAMES_PER_SECOND).into())
}

fn clock_of_seconds(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A gauge whose name ends in `_ms` is shown as a time.
pub fn gauge_text(name: &str, value: u64) -> String {
    if name.ends_with("_ms") {
        format!("{}.{:03}", clock_of_seconds(value / 1000), value % 1000)
    } else {
        value.to_string()
    }
}

/// A figure as the result screen shows it.
pub fn stat_text(Stat { name, value }: Stat) -> String {
    match value {
        StatValue::Count(count) => count.to_string(),
        StatValue::Gauge(value) => gauge_text(name, value),
        StatValue::Hundredths(rate) => format!("{}.{:02}", rate / 100, rate % 100),
    }
}

//! Text on screen, from Fluent files.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::panic::RefUnwindSafe;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language::English) };
    static MISSED: RefCell<BTreeSet<String>> = const { RefCell::new(BTreeSet::new()) };
}

/// A game's text in each language, written in [Fluent](https://projectfluent.org).
///
/// ```
/// # use tandem_kit::gfx::Words;
/// static WORDS: Words = Words::new("round = Round { $number }", "round = 第 { $number } 局");
/// assert_eq!(WORDS.format("round", &[("number", 2.into())]), "Round 2");
/// ```
pub struct Words {
    /// In the order of `Language::ALL`.
    files: [&'static str; 2],
    bundles: OnceLock<[FluentBundle<FluentResource>; 2]>,
}

// Nothing changes once it is parsed.
impl RefUnwindSafe for Words {}

/// A number or a text to put into a message. Make one with `.into()`.
pub struct Argument<'a>(FluentValue<'a>);

impl<'a, T: Into<FluentValue<'a>>> From<T> for Argument<'a> {
    fn from(value: T) -> Self {
        Self(value.into())
    }
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    #[doc(hidden)]
    English,
    #[doc(hidden)]
    Chinese,
}

impl Language {
    #[doc(hidden)]
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    #[doc(hidden)]
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
        }
    }

    /// Reads a tag such as `en`, `zh-Hans` or `zh_CN.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let primary = |tag: &str| tag.trim().split(['-', '_', '.']).next().map(str::to_lowercase);
        Self::ALL.into_iter().find(|language| primary(language.tag()) == primary(tag))
    }

    #[doc(hidden)]
    pub fn of_system() -> Self {
        sys_locale::get_locales().find_map(|tag| Self::from_tag(&tag)).unwrap_or(Self::English)
    }

    /// From now on `tr!` speaks this language on this thread.
    pub fn select(self) {
        CURRENT.set(self);
    }
}

impl Words {
    /// What the Chinese file lacks is shown in English, so it may be empty.
    pub const fn new(english: &'static str, chinese: &'static str) -> Self {
        Self { files: [english, chinese], bundles: OnceLock::new() }
    }

    /// The message in the player's language. A missing one shows as its key, and fails the
    /// [suite](tandem_core::conformance).
    pub fn get(&self, key: &str) -> String {
        self.format(key, &[])
    }

    /// The same, for a message with variables.
    pub fn format(&self, key: &str, arguments: &[(&str, Argument<'_>)]) -> String {
        let arguments: FluentArgs<'_> =
            arguments.iter().map(|(name, value)| (*name, value.0.clone())).collect();
        let (bundle, mut errors) = (self.bundle(), Vec::new());
        let pattern = bundle.get_message(key).and_then(|message| message.value());
        let text = pattern.map(|it| bundle.format_pattern(it, Some(&arguments), &mut errors));
        if text.is_none() || !errors.is_empty() {
            if cfg!(feature = "testing") {
                panic!("the message {key} is missing or wrong: {errors:?}");
            }
            MISSED.with_borrow_mut(|missed| missed.insert(key.to_owned()));
        }
        text.map_or_else(|| key.to_owned(), String::from)
    }

    #[doc(hidden)]
    pub fn has(&self, key: &str) -> bool {
        self.bundle().has_message(key)
    }

    /// The keys that this thread has asked any `Words` for in vain, since the last call.
    pub fn take_missed() -> BTreeSet<String> {
        MISSED.take()
    }

    /// What is wrong with the files themselves. A translation is whole or absent.
    pub fn fault(&self) -> Option<String> {
        let broken = |file: &&str| FluentResource::try_new((*file).to_owned()).err();
        if let Some((_, errors)) = self.files.iter().find_map(broken) {
            return Some(format!("a file is not Fluent: {errors:?}"));
        }
        let [english, chinese] = self.files.map(keys);
        let twice = |keys: &Vec<&str>| {
            keys.windows(2).find(|two| two[0] == two[1]).map(|two| two[0].to_owned())
        };
        if let Some(key) = twice(&english).or(twice(&chinese)) {
            return Some(format!("{key} is defined twice"));
        }
        let is_lonely = |key: &&&str| english.contains(key) != chinese.contains(key);
        let lonely = english.iter().chain(&chinese).find(is_lonely).filter(|_| !chinese.is_empty());
        lonely.map(|key| format!("{key} is in one language only"))
    }

    fn bundle(&self) -> &FluentBundle<FluentResource> {
        let bundles = self.bundles.get_or_init(|| Language::ALL.map(|it| self.load(it)));
        &bundles[CURRENT.get() as usize]
    }

    fn load(&self, language: Language) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(language.tag().parse().into_iter().collect());
        // The font would draw the isolation marks.
        bundle.set_use_isolating(false);
        for file in &self.files[..=language as usize] {
            let parsed = FluentResource::try_new((*file).to_owned());
            bundle.add_resource_overriding(parsed.unwrap_or_else(|(sound_part, _)| sound_part));
        }
        bundle
    }
}

/// Sorted.
fn keys(file: &str) -> Vec<&str> {
    let starts = file.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let mut keys: Vec<_> = starts.filter_map(|line| Some(line.split_once('=')?.0.trim())).collect();
    keys.sort_unstable();
    keys
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::presentation::COMMON_WORDS;

    #[test]
    fn the_common_words_have_the_same_keys_in_both_languages() {
        assert_eq!(COMMON_WORDS.fault(), None);
        assert_eq!(Words::new("a = 1", "").fault(), None);
        assert_eq!(
            Words::new("a = 1\nb = 2", "a = 1").fault().unwrap(),
            "b is in one language only"
        );
        assert_eq!(Words::new("a = 1\na = 2", "").fault().unwrap(), "a is defined twice");
    }

    #[test]
    fn speaks_the_selected_language_or_else_english() {
        assert_eq!(COMMON_WORDS.get("stat-score"), "Score");
        Language::from_tag(" ZH_cn.UTF-8").unwrap().select();
        assert_eq!(COMMON_WORDS.get("stat-score"), "得分");
        assert_eq!(Words::new("name = Trails", "").get("name"), "Trails");
        assert_eq!(Language::from_tag("fr"), None);
    }
}

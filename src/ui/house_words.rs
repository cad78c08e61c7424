//! The words of the screens round the games.

use crate::gfx::Words;

macro_rules! house_files {
    ($language:literal) => {
        concat!(
            include_str!(concat!("../../assets/text/", $language, "/ui.ftl")),
            include_str!(concat!("../../assets/text/", $language, "/replays.ftl")),
            include_str!(concat!("../../assets/text/", $language, "/practice.ftl")),
            include_str!(concat!("../../assets/text/", $language, "/night.ftl")),
            include_str!(concat!("../../assets/text/", $language, "/first.ftl")),
        )
    };
}

pub(super) static HOUSE_WORDS: Words = Words::new(house_files!("en"), house_files!("zh-CN"));

/// `tr!(KEY)` or `tr!(KEY, name = text, count = 3)`: one of the house's messages.
macro_rules! tr {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::ui::house_words::HOUSE_WORDS.format(&$key, &[$((stringify!($name), $value.into())),*])
    };
}

#[test]
fn both_languages_have_the_same_keys() {
    assert_eq!(HOUSE_WORDS.fault(), None);
}

//! Text from people, made safe to print wherever it enters.

use std::fmt;

use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use serde::{Deserialize, Serialize};

/// One trimmed line of at most `MAX` characters, with none that can steer a terminal or reorder
/// its neighbours. Deserializing cleans it too, so no file or peer can get round that.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Line<const MAX: usize>(String);

/// A person's name.
pub type Name = Line<32>;
#[doc(hidden)]
pub type ChatText = Line<300>;

impl<const MAX: usize> Line<MAX> {
    #[doc(hidden)]
    pub const MAX_CHARS: usize = MAX;

    /// Drops control characters, and cuts it to `MAX` characters.
    pub fn new(text: &str) -> Self {
        let printable = text.chars().filter_map(|c| match c {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(' '),
            '\u{061C}'
            | '\u{200E}'
            | '\u{200F}'
            | '\u{202A}'..='\u{202E}'
            | '\u{2066}'..='\u{2069}'
            | '\u{FEFF}' => None,
            _ => (!c.is_control()).then_some(c),
        });
        let line: String = printable.skip_while(|c| c.is_whitespace()).take(MAX).collect();
        Self(line.trim_end().to_owned())
    }

    /// The cleaned text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The characters that leave a mark. The rest stay in the text, since emoji and some scripts need them.
    pub(crate) fn visible(&self) -> impl Iterator<Item = char> {
        const BRAILLE_BLANK: char = '\u{2800}';
        let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>();
        self.0
            .chars()
            .filter(move |&c| !(c.is_whitespace() || c == BRAILLE_BLANK || ignorable.contains(c)))
    }

    #[doc(hidden)]
    pub fn is_blank(&self) -> bool {
        self.visible().next().is_none()
    }
}

impl<const MAX: usize> From<String> for Line<MAX> {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl<const MAX: usize> fmt::Display for Line<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_any_script_and_drops_what_steers() {
        assert_eq!(Name::new("  方块\u{1b}[2J\u{202E}\nمرحبا\u{9b} ").as_str(), "方块[2J مرحبا");
        let read: Name = serde_json::from_str(&format!("\"\\u0007{}\"", "é".repeat(99))).unwrap();
        assert_eq!(read.as_str(), "é".repeat(32));
    }

    #[test]
    fn invisible_characters_alone_are_blank() {
        for blank in
            ["", "\u{200B}", "\u{3164} \u{FFA0}", "\u{2800}\u{AD}", "\u{FE0F}\u{E0020}", "\u{115F}"]
        {
            assert!(Name::new(blank).is_blank(), "{blank:?}");
        }
        assert!(!["\u{200B}a", "👩\u{200D}🚀", "."].iter().any(|it| Name::new(it).is_blank()));
    }
}

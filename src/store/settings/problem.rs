//! What can be wrong with a settings file.

use std::fmt;

use super::lookalike::Lookalike;
use super::{Action, Control};
use crate::sim::Line;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    /// Counted from 1. A file that cannot be read has none.
    pub(crate) line: Option<usize>,
    pub(crate) fault: Fault,
}

pub(super) type Excerpt = Line<80>;

#[derive(Clone, Debug, PartialEq, derive_more::Display)]
pub(crate) enum Fault {
    #[display("cannot be read ({_0}); using the defaults")]
    Unreadable(String),
    #[display("is not UTF-8; save it as UTF-8. Using the defaults")]
    Encoding,
    #[display("is over 1 MB, so it is no settings file; using the defaults")]
    TooLarge,
    #[display("has too many lines that contradict each other; using the defaults")]
    NotToml,
    #[display("is not valid TOML ({_0}); passing over it")]
    Syntax(Line<200>),
    #[display(
        "has {}, which only looks like `{}`; type the plain one. Passing over it",
        _0.code_point(),
        _0.plain
    )]
    Lookalike(Lookalike),
    #[display("{key} must be {expected}, not {found}; using its default")]
    Value { key: String, expected: Expected, found: Excerpt },
    #[display("{_0} is set twice; using the first")]
    Repeated(String),
    #[display("{_0} is not a setting; it is kept, and has no effect")]
    Unknown(Excerpt),
    #[display("{control} is bound to both {first} and {second}")]
    Clash { control: Control, first: Action, second: Action },
}

#[derive(Clone, Debug, PartialEq, derive_more::Display)]
pub(crate) enum Expected {
    #[display("a section")]
    Section,
    #[display("1 to 32 characters in quotes")]
    Name,
    #[display("one of {_0}")]
    OneOf(String),
    #[display("a whole number from {_0} to {_1}")]
    Whole(u16, u16),
    #[display("a number from {_0} to {_1}, in tenths")]
    Tenths(u16, u16),
    #[display("a whole number from {_0} to {_1}, or \"{_2}\"")]
    WholeOr(u16, u16, &'static str),
    #[display("a whole number with no thousands separator")]
    NoSeparator,
    #[display("a colour such as \"#ff8800\"")]
    Colour,
    #[display("an address that starts with {_0}")]
    Address(String),
    #[display("up to four keys, such as \"Left\", \"X\" or \"LeftShift\"")]
    Keys,
    #[display("up to four pad buttons, such as \"DPadLeft\" or \"South\"")]
    PadButtons,
}

impl Problem {
    /// Whether a default stands in for something that the user wrote.
    pub(super) fn costs_a_setting(&self) -> bool {
        !matches!(self.fault, Fault::Unknown(_) | Fault::Clash { .. })
    }
}

/// Reads on from the file's name.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.fault),
            None => self.fault.fmt(f),
        }
    }
}

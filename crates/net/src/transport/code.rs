//! Room codes: ten characters of Crockford's base 32.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::{Detail, NetworkError};

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RoomCode([u8; LENGTH]);

impl RoomCode {
    pub(crate) fn random() -> Self {
        Self(super::random().map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()]))
    }

    /// For a log: `text` without whatever is written as a code is.
    pub fn mask(text: &str) -> String {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        let codes =
            words.filter(|word| word.parse().is_ok_and(|code: Self| code.to_string() == *word));
        codes.fold(text.to_owned(), |text, code| text.replace(code, "*****-*****"))
    }
}

/// Spaces, dashes and the invisible characters that ride along when text is copied.
fn separates(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '-' | '_' | '\u{AD}' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{30FC}')
        || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

impl FromStr for RoomCode {
    type Err = NetworkError;

    fn from_str(typed: &str) -> Result<Self, NetworkError> {
        let text = || Detail::new(typed);
        let digit = |character: char| match character.to_ascii_uppercase() {
            'O' => Ok(b'0'),
            'I' | 'L' => Ok(b'1'),
            upper => u8::try_from(upper)
                .ok()
                .filter(|byte| ALPHABET.contains(byte))
                .ok_or_else(|| NetworkError::CodeCharacter { text: text(), character }),
        };
        let digits: Vec<u8> =
            typed.nfkc().filter(|&c| !separates(c)).map(digit).collect::<Result<_, _>>()?;
        let length = digits.len();
        digits.try_into().map(Self).map_err(|_| NetworkError::CodeLength { text: text(), length })
    }
}

/// A log must not let its reader in.
impl fmt::Debug for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RoomCode").finish_non_exhaustive()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, right) = self.0.split_at(LENGTH / 2);
        write!(f, "{}-{}", left.escape_ascii(), right.escape_ascii())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_code_as_people_type_it() {
        for typed in [
            "7KQ2M-X0TB1",
            "7kq2mx0tb1",
            " 7kq2m xOtbI\r\n",
            "\u{FEFF}7KQ2M\u{2013}XoTBl\u{200B}",
            "７ＫＱ２Ｍ－Ｘ０ＴＢ１",
            "７ｋｑ２ｍー\u{3000}ｘｏｔｂｌ",
        ] {
            assert_eq!(typed.parse::<RoomCode>().unwrap().to_string(), "7KQ2M-X0TB1", "{typed}");
        }
    }

    #[test]
    fn says_what_is_wrong_with_a_code() {
        let fault = |typed: &str| typed.parse::<RoomCode>().unwrap_err().to_string();
        assert!(fault("7KQ2M-X9TB").contains("it has 9 "));
        assert!(fault("7KQ2M-X9TBU").contains("contains 'U'"));
        assert!(!fault("7KQ2M\u{1b}[2J").contains('\u{1b}'));
    }

    #[test]
    fn random_codes_differ_and_read_back() {
        let code = RoomCode::random();
        assert_ne!(code, RoomCode::random());
        assert_eq!(code.to_string().parse(), Ok(code));
    }
}

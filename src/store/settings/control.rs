//! The names of keys, mouse buttons and pad buttons.

/// Something to press, by its name in the settings file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
pub(crate) struct Control(&'static str);

/// As miniquad's `KeyCode` spells them, then the mouse.
const KEYS: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z \
    Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9 \
    Space Apostrophe Comma Minus Period Slash Semicolon Equal LeftBracket Backslash RightBracket \
    GraveAccent World1 World2 Escape Enter Tab Backspace Insert Delete Right Left Down Up \
    PageUp PageDown Home End CapsLock ScrollLock NumLock PrintScreen Pause \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25 \
    Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9 \
    KpDecimal KpDivide KpMultiply KpSubtract KpAdd KpEnter KpEqual \
    LeftShift LeftControl LeftAlt LeftSuper RightShift RightControl RightAlt RightSuper Menu \
    MouseLeft MouseMiddle MouseRight";

/// As gilrs's `Button` spells them. The left stick counts as the d-pad.
const PAD_BUTTONS: &str = "South East North West LeftTrigger LeftTrigger2 RightTrigger \
    RightTrigger2 Select Start Mode LeftThumb RightThumb DPadUp DPadDown DPadLeft DPadRight";

/// What is printed on a US key, where that differs from its name. The file accepts either.
const CAPS: &[(&str, &str)] = &[
    ("Apostrophe", "'"),
    ("Comma", ","),
    ("Minus", "-"),
    ("Period", "."),
    ("Slash", "/"),
    ("Semicolon", ";"),
    ("Equal", "="),
    ("LeftBracket", "["),
    ("Backslash", "\\"),
    ("RightBracket", "]"),
    ("GraveAccent", "`"),
    ("World1", "<"),
    ("Escape", "Esc"),
    ("Left", "←"),
    ("Right", "→"),
    ("Up", "↑"),
    ("Down", "↓"),
    ("LeftShift", "L Shift"),
    ("RightShift", "R Shift"),
    ("LeftControl", "L Ctrl"),
    ("RightControl", "R Ctrl"),
    ("LeftAlt", "L Alt"),
    ("RightAlt", "R Alt"),
    ("South", "Ⓐ"),
    ("East", "Ⓑ"),
    ("West", "Ⓧ"),
    ("North", "Ⓨ"),
    ("LeftTrigger", "LB"),
    ("RightTrigger", "RB"),
    ("LeftTrigger2", "LT"),
    ("RightTrigger2", "RT"),
    ("LeftThumb", "L3"),
    ("RightThumb", "R3"),
    ("DPadLeft", "◀"),
    ("DPadRight", "▶"),
    ("DPadUp", "▲"),
    ("DPadDown", "▼"),
];

impl Control {
    pub(crate) fn key(typed: &str) -> Option<Self> {
        Self::among(KEYS, typed)
    }

    pub(crate) fn pad_button(typed: &str) -> Option<Self> {
        Self::among(PAD_BUTTONS, typed)
    }

    pub(crate) fn name(self) -> &'static str {
        self.0
    }

    pub(crate) fn cap(self) -> &'static str {
        let cap = CAPS.iter().find(|(name, _)| *name == self.0);
        cap.map_or(self.0.trim_start_matches("Key"), |(_, cap)| cap)
    }

    fn among(names: &'static str, typed: &str) -> Option<Self> {
        let mut all = names.split(' ').map(Self);
        let by_name = all.clone().find(|control| same_word(control.0, typed));
        by_name.or_else(|| all.find(|control| control.cap().eq_ignore_ascii_case(typed.trim())))
    }
}

/// Equal but for letter case and what stands between the parts: `Left Shift`, `left_shift`.
pub(super) fn same_word(a: &str, b: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = char> {
        let separates = |c: &char| c.is_whitespace() || matches!(c, '-' | '_');
        word.chars().filter(move |c| !separates(c)).map(|c| c.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

//! What the keyboard's layout prints on its keys. A `Control` names a place, as on a US keyboard.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::iter::successors;

use crate::store::settings::Control;

/// The keys that a layout arranges: each row, and the PC scan code of its first key.
#[cfg(any(test, target_os = "linux", windows))]
const ROWS: [(u8, &str); 4] =
    [(2, "1234567890-="), (16, "QWERTYUIOP[]"), (30, "ASDFGHJKL;'`"), (43, "\\ZXCVBNM,./")];

thread_local!(static LEGENDS: RefCell<BTreeMap<Control, char>> = RefCell::default());

/// Each key that a layout arranges, by its scan code.
#[cfg(any(test, target_os = "linux", windows))]
pub(in crate::ui) fn places() -> impl Iterator<Item = (u8, Control)> {
    // Beside the left Shift of an ISO keyboard.
    let extra = (86, Control::key(if cfg!(windows) { "World2" } else { "World1" }));
    let rows = ROWS.into_iter().flat_map(|(first, row)| (first..).zip(row.chars().map(named)));
    rows.chain([extra]).filter_map(|(code, place)| Some((code, place?)))
}

/// `typed` is what the key types with no modifier.
pub(in crate::ui) fn learn(place: Control, typed: char) {
    if !typed.is_whitespace() && !typed.is_control() && legend(place) != Some(typed) {
        LEGENDS.with_borrow_mut(|all| all.insert(place, typed));
        tracing::debug!("the key {place} shows {}", label(place));
    }
}

pub(in crate::ui) fn label(place: Control) -> String {
    // French keyboards have digits there too, though they take Shift.
    match legend(place).filter(|_| !place.name().starts_with("Key")) {
        Some(typed) if typed.to_uppercase().len() == 1 => typed.to_uppercase().collect(),
        Some(typed) => typed.into(),
        None => place.cap().to_owned(),
    }
}

/// The US key that types the same as this one.
pub(super) fn namesake(place: Control) -> Option<Control> {
    named(legend(place)?)
}

/// Where the key is that types what `name` does on a US keyboard. A name that the layout lacks
/// takes a place that is left free, so no two names ever share one.
pub(in crate::ui) fn place_of(name: Control) -> Control {
    let all: Vec<_> = LEGENDS.with_borrow(|all| all.keys().copied().collect());
    let typing = |name| [name].iter().chain(&all).copied().find(|&it| namesake(it) == Some(name));
    let occupant = |&place: &Control| namesake(place).filter(|&it| typing(it) == Some(place));
    let free = || successors(Some(name), occupant).take(all.len() + 1).last();
    typing(name).or_else(free).unwrap_or(name)
}

fn legend(place: Control) -> Option<char> {
    LEGENDS.with_borrow(|all| all.get(&place).copied())
}

fn named(typed: char) -> Option<Control> {
    Control::key(typed.encode_utf8(&mut [0; 4]))
}

#[cfg(test)]
pub(in crate::ui) mod tests {
    use std::collections::BTreeSet;

    use super::*;

    pub(in crate::ui) const FRENCH: &str = "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!<";
    const GERMAN: &str = "1234567890ß´qwertzuiopü+asdfghjklöä^#yxcvbnm,.-<";
    const RUSSIAN: &str = "1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю./";
    const DVORAK: &str = "1234567890[]',.pyfgcrl/=aoeuidhtns-`\\;qjkxbmwvz<";

    pub(in crate::ui) fn plug_in(layout: &str) {
        assert_eq!(layout.chars().count(), places().count());
        places().zip(layout.chars()).for_each(|((_, place), typed)| learn(place, typed));
    }

    fn each(names: &str, show: impl Fn(Control) -> String) -> String {
        Vec::from_iter(names.split(' ').map(|name| show(Control::key(name).unwrap()))).join(" ")
    }

    #[test]
    fn a_key_shows_what_its_layout_prints_on_it() {
        let keys = "Z A Slash Minus Key1 Left";
        assert_eq!(each(keys, label), "Z A / - 1 ←");
        for (layout, labels) in [
            (FRENCH, "W Q ! ) 1 ←"),
            (GERMAN, "Y A - ß 1 ←"),
            (RUSSIAN, "Я Ф . - 1 ←"),
            (DVORAK, "; A Z [ 1 ←"),
        ] {
            plug_in(layout);
            assert_eq!(each(keys, label), labels);
        }
    }

    #[test]
    fn a_name_finds_the_key_that_types_it_and_no_two_share_one() {
        for (layout, moved) in [
            (FRENCH, "W Q Slash Left"),
            (GERMAN, "Y A Minus Left"),
            (RUSSIAN, "Z A World1 Left"),
            (DVORAK, "Slash A LeftBracket Left"),
        ] {
            plug_in(layout);
            assert_eq!(each("Z A Slash Left", |name| place_of(name).to_string()), moved);
            let taken = BTreeSet::from_iter(places().map(|(_, name)| place_of(name)));
            assert_eq!(taken.len(), places().count());
        }
    }
}

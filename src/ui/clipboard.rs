//! The system's clipboard. Tests get one of their own.

pub(super) use system::get;
#[cfg(test)]
pub(super) use system::set;

use super::notice::Toasts;

/// `done` is the key of what to say.
pub(super) fn copy(text: &str, done: &str, toasts: &mut Toasts) {
    if system::set(text) { toasts.tell(tr!(done)) } else { toasts.warn(tr!("not-copied")) }
}

#[cfg(not(any(test, target_family = "wasm")))]
mod system {
    use std::cell::RefCell;

    use arboard::Clipboard;

    // On X11, what was copied lasts only as long as this does.
    thread_local!(static CLIPBOARD: RefCell<Option<Clipboard>> = Clipboard::new().ok().into());

    pub(in crate::ui) fn get() -> Option<String> {
        CLIPBOARD.with_borrow_mut(|clipboard| clipboard.as_mut()?.get_text().ok())
    }

    pub(in crate::ui) fn set(text: &str) -> bool {
        CLIPBOARD.with_borrow_mut(|it| it.as_mut().is_some_and(|it| it.set_text(text).is_ok()))
    }
}

#[cfg(all(not(test), target_family = "wasm"))]
mod system {
    pub(in crate::ui) use macroquad::miniquad::window::clipboard_get as get;

    pub(in crate::ui) fn set(text: &str) -> bool {
        macroquad::miniquad::window::clipboard_set(text);
        true
    }
}

#[cfg(test)]
mod system {
    thread_local!(static TEXT: std::cell::RefCell<Option<String>> = Default::default());

    pub(in crate::ui) fn get() -> Option<String> {
        TEXT.with_borrow(Clone::clone)
    }

    pub(in crate::ui) fn set(text: &str) -> bool {
        TEXT.set(Some(text.to_owned()));
        true
    }
}

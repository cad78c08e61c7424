//! The system's clipboard. Tests have no window to ask, and so get one of their own.

#[cfg(not(test))]
pub(super) use macroquad::miniquad::window::{clipboard_get as get, clipboard_set as set};

#[cfg(test)]
thread_local!(static TEXT: std::cell::RefCell<Option<String>> = Default::default());

#[cfg(test)]
pub(super) fn get() -> Option<String> {
    TEXT.with_borrow(Clone::clone)
}

#[cfg(test)]
pub(super) fn set(text: &str) {
    TEXT.set(Some(text.to_owned()));
}

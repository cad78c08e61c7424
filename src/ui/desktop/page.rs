//! A browser, whose legends come as requests from `web/keys.js`.

use super::System;
use crate::store::settings::Control;
use crate::ui::widgets::WHEEL_NOTCH;

pub(in crate::ui) struct Desktop;

impl Desktop {
    pub(in crate::ui) fn attach() -> Self {
        Self
    }
}

impl System for Desktop {
    /// `web/wheel.js` gives the distance in hundredths of a pixel.
    const NOTCH: f32 = 100.0 * WHEEL_NOTCH;

    /// miniquad has no codes for these two in a browser, so the page lends them others.
    fn locate(&mut self, reported: &str, _: bool) -> Option<Control> {
        match reported {
            "F23" => Control::key("GraveAccent"),
            "F24" => Control::key("World1"),
            _ => None,
        }
    }
}

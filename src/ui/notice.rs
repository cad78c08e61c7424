//! Ways to tell the user something: a screen to dismiss, and lines that fade.

use std::collections::VecDeque;

use super::app::App;
use super::screen::{Go, Screen};
use super::start::Door;
use super::widgets::{Button, GAP, Ui};
use crate::gfx::{Canvas, Color, Font, Rect, theme, vec2};
use crate::transport::RoomCode;

pub(crate) struct Notice {
    title: String,
    text: String,
    /// The way to watch a room that had no seat.
    door: Option<Door>,
}

impl Notice {
    pub(crate) fn new(title: String, text: String) -> Self {
        tracing::debug!("notice: {}", RoomCode::mask(&text));
        Self { title, text, door: None }
    }

    pub(super) fn offering(self, door: Option<Door>) -> Self {
        Self { door, ..self }
    }
}

impl Screen for Notice {
    fn name(&self) -> &'static str {
        "notice"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.backdrop();
        let buttons = match self.door {
            Some(_) => {
                vec![Button::way_out("ok", tr!("back")), Button::main("watch", tr!("watch"))]
            }
            None => vec![Button::way_out("ok", tr!("ok"))],
        };
        let pressed =
            ui.dialog(&self.title, 900.0, &buttons, |ui| ui.note(&self.text, theme::TEXT))?;
        match self.door.as_ref().filter(|_| pressed == "watch").map(|door| door.watch(app)) {
            Some(Go::Open(screen)) => Some(Go::Replace(screen)),
            _ => Some(Go::Back),
        }
    }
}

struct Toast {
    text: String,
    color: Color,
    seconds_left: f32,
}

#[derive(Default)]
pub(crate) struct Toasts(VecDeque<Toast>);

impl Toasts {
    const MAX_SHOWN: usize = 3;
    const MAX_WIDTH: f32 = 860.0;

    pub(crate) fn tell(&mut self, text: String) {
        self.add(text, theme::ACCENT);
    }

    pub(crate) fn warn(&mut self, text: String) {
        self.add(text, theme::WARNING);
    }

    fn add(&mut self, text: String, color: Color) {
        tracing::debug!("toast: {}", RoomCode::mask(&text));
        self.0.retain(|toast| toast.text != text);
        if self.0.len() == Self::MAX_SHOWN {
            self.0.pop_front();
        }
        // Long enough to read.
        let seconds_left = 2.0 + text.len() as f32 / 25.0;
        self.0.push_back(Toast { text, color, seconds_left });
    }

    pub(super) fn draw(&mut self, canvas: &Canvas<'_>) {
        let (canvas, middle, mut top) = (canvas.passing(), canvas.area().center().x, GAP);
        let most = Self::MAX_WIDTH.min(2.0 * middle - 7.0 * GAP);
        self.0.retain_mut(|toast| {
            let fade = (toast.seconds_left * 4.0).min(1.0);
            let width = canvas.text_width(&toast.text, Font::Body).min(most) + GAP;
            let lines = canvas.wrap(&toast.text, Font::Body, width).len() as f32;
            let height = lines * canvas.line_height(Font::Body) + 2.0 * GAP;
            let rect = Rect::around(vec2(middle, top + height / 2.0), width + 32.0, height);
            canvas.panel(rect, theme::PANEL.alpha(fade), toast.color.alpha(fade));
            let style = Font::Body.color(theme::TEXT.alpha(fade)).centered().within(width);
            canvas.paragraph(&toast.text, middle, top + GAP, style);
            top += height + GAP;
            toast.seconds_left -= canvas.elapsed();
            toast.seconds_left > 0.0
        });
    }
}

//! The on-screen keyboard, for typing with a pad.

use super::{Command, GAP, Intent, ROW};
use crate::gfx::{Canvas, Font, Rect, Vec2, theme, vec2};

const SHIFT: char = '⇧';
const SPACE: char = '␣';
const ERASE: char = '⌫';
const DONE: char = '✓';
const COLUMNS: usize = 12;
const KEYS: &str = "1234567890-⌫qwertyuiop:/asdfghjkl_?!⇧zxcvbnm,.␣✓";
const MAX_SIZE: Vec2 = vec2(792.0, 332.0);

#[derive(Default)]
pub(super) struct Keypad {
    /// A copy of the field's text, which the keypad may cover.
    pub(super) text: String,
    place: usize,
    is_shifted: bool,
}

impl Keypad {
    /// Turns the pad's command into what a keyboard would have sent. False once it has closed.
    pub(super) fn operate(&mut self, intent: &mut Intent) -> bool {
        if intent.press.is_some() && !intent.uses_pad {
            return false;
        }
        let count = KEYS.chars().count();
        let (row_start, column) = (self.place / COLUMNS * COLUMNS, self.place % COLUMNS);
        let is_start = intent.press.is_some_and(|press| press.control.name() == "Start");
        match intent.command.take() {
            Some(Command::Left) => self.place = row_start + (column + COLUMNS - 1) % COLUMNS,
            Some(Command::Right) => self.place = row_start + (column + 1) % COLUMNS,
            Some(Command::Up) => self.place = (self.place + count - COLUMNS) % count,
            Some(Command::Down) => self.place = (self.place + COLUMNS) % count,
            Some(Command::Back) => return false,
            Some(Command::Accept) => match self.keys().nth(self.place).filter(|_| !is_start) {
                Some(SHIFT) => self.is_shifted ^= true,
                Some(SPACE) => intent.typed.push(' '),
                Some(ERASE) => intent.command = Some(Command::Backspace),
                Some(DONE) | None => {
                    (intent.command, intent.uses_pad) = (Some(Command::Accept), false);
                    return false;
                }
                Some(letter) => intent.typed.push(letter),
            },
            other => intent.command = other,
        }
        true
    }

    pub(super) fn draw(&self, canvas: &Canvas<'_>) {
        let mut screen = canvas.area().inset(GAP);
        let size = MAX_SIZE.min(vec2(screen.w, 0.7 * screen.h));
        let panel = Rect::around(screen.cut_bottom(size.y).center(), size.x, size.y);
        canvas.cover(panel, theme::PANEL);
        canvas.panel(panel, theme::PANEL, theme::ACCENT);
        let mut inside = panel.inset(GAP);
        let (line, hint) = (inside.cut_top(ROW - GAP), inside.cut_bottom(ROW - GAP / 2.0));
        inside.cut_top(GAP);
        canvas.fill(line, theme::WELL);
        let text = format!("{}_", self.text);
        let overflow = (canvas.text_width(&text, Font::Body) + 2.0 * GAP - line.w).max(0.0);
        let style = Font::Body.color(theme::TEXT);
        canvas.clipped(line).passing().text(&text, line.x + GAP - overflow, line.center().y, style);
        for (place, key) in self.keys().enumerate() {
            let rect = inside.cell(place, [COLUMNS, KEYS.chars().count() / COLUMNS], GAP / 2.0);
            let border = if place == self.place { theme::ACCENT } else { theme::EDGE };
            canvas.panel(rect, theme::RAISED.mix(border, 0.25), border);
            canvas.text(&key.to_string(), rect.center().x, rect.center().y, style.centered());
        }
        canvas.fit(&tr!("keypad-hint"), hint, Font::Small.color(theme::MUTED).centered());
    }

    fn keys(&self) -> impl Iterator<Item = char> + use<> {
        let is_shifted = self.is_shifted;
        KEYS.chars().map(move |key| if is_shifted { key.to_ascii_uppercase() } else { key })
    }
}

//! One line of text to type or paste.

use super::keypad::Keypad;
use super::{Command, GAP, ROW, Ui};
use crate::gfx::{Font, Rect, theme};
use crate::sim::Line;
use crate::ui::clipboard;
use crate::ui::page;

/// A paste is cut here before any field's own limit applies.
const MAX_PASTE_CHARS: usize = 2 << 20;

/// The text of a field.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) text: String,
    max_chars: usize,
}

impl Entry {
    pub(crate) fn new(text: &str, max_chars: usize) -> Self {
        Self { text: text.to_owned(), max_chars }
    }

    pub(crate) fn paste(&mut self) {
        self.text = pasted().chars().take(self.max_chars).collect();
    }

    fn caret(&self, after_caret: usize) -> usize {
        let after = self.text.char_indices().rev().take(after_caret);
        after.last().map_or(self.text.len(), |(index, _)| index)
    }

    fn insert(&mut self, after_caret: usize, text: &str) {
        let room = self.max_chars.saturating_sub(self.text.chars().count());
        let fitting: String = text.chars().take(room).collect();
        self.text.insert_str(self.caret(after_caret), &fitting);
    }

    /// Removes the character that has this many after it.
    fn remove(&mut self, after: usize) {
        if let Some((index, _)) = self.text.char_indices().nth_back(after) {
            self.text.remove(index);
        }
    }
}

fn pasted() -> String {
    Line::<MAX_PASTE_CHARS>::new(&clipboard::get().unwrap_or_default()).as_str().to_owned()
}

impl Ui<'_> {
    /// `hint` shows while it is empty. True when the text is sent with Enter.
    pub(crate) fn field(
        &mut self,
        id: &str,
        rect: Rect,
        [label, hint]: [&str; 2],
        entry: &mut Entry,
    ) -> bool {
        let is_enter = self.intent.command == Some(Command::Accept);
        let (is_pressed, before) = (self.area(id, rect), entry.text.clone());
        let mut is_sent = is_pressed && is_enter;
        self.focus.is_editing |= is_pressed && self.has_focus(id);
        let has_caret = self.has_focus(id) && (self.focus.is_editing || !self.intent.uses_touch);
        if has_caret {
            self.focus.is_on_field = true;
            self.edit(entry);
            if is_sent && self.intent.uses_pad {
                is_sent = false;
                self.open_keypad();
            }
            if let Some(keypad) = &mut self.focus.keypad {
                keypad.text.clone_from(&entry.text);
            }
        }
        let well = match label {
            "" => rect,
            _ => {
                let value = self.labelled(id, rect, label);
                Rect { w: value.w + GAP / 2.0, ..value }
            }
        };
        if has_caret
            && self.focus.keypad.is_none()
            && self.canvas.visible().contains(well.center())
            && let Some(text) = page::edit(&self.canvas, well, &entry.text, entry.max_chars)
        {
            entry.text = text;
        }
        self.focus.is_editing |= entry.text != before;
        self.draw_entry(has_caret, well, label.is_empty(), entry, hint);
        is_sent
    }

    /// From the first click or letter in a field until the user goes elsewhere on purpose.
    pub(crate) fn is_editing(&self, id: &str) -> bool {
        self.has_focus(id) && self.focus.is_editing
    }

    pub(crate) fn start_editing(&mut self, id: &str) {
        self.set_focus(id);
        self.focus.is_editing = true;
    }

    pub(crate) fn stop_editing(&mut self) {
        self.focus.is_editing = false;
    }

    /// Opens the on-screen keyboard for the focused field.
    pub(crate) fn open_keypad(&mut self) {
        self.focus.keypad = Some(Keypad::default());
    }

    fn edit(&mut self, entry: &mut Entry) {
        let length = entry.text.chars().count();
        let mut after = self.focus.after_caret.min(length);
        entry.insert(after, &std::mem::take(&mut self.intent.typed));
        match self.intent.command.take() {
            // At either end of the text, the arrows move the focus.
            Some(Command::Left) if after < length && !self.intent.uses_pad => after += 1,
            Some(Command::Right) if after > 0 => after -= 1,
            Some(Command::Home) => after = entry.text.chars().count(),
            Some(Command::End) => after = 0,
            Some(Command::Backspace) => entry.remove(after),
            Some(Command::Delete) if after > 0 => {
                after -= 1;
                entry.remove(after);
            }
            Some(Command::Clear) => entry.text.clear(),
            Some(Command::Paste) => entry.insert(after, &pasted()),
            other => self.intent.command = other,
        }
        self.focus.after_caret = after;
    }

    fn draw_entry(&self, has_focus: bool, rect: Rect, is_bare: bool, entry: &Entry, hint: &str) {
        let well = if is_bare { rect } else { Rect { y: rect.y + 6.0, h: rect.h - 12.0, ..rect } };
        self.canvas.fill(well, theme::WELL);
        if is_bare {
            self.canvas.outline(well, 2.0, if has_focus { theme::ACCENT } else { theme::EDGE });
        }
        let line = Rect { x: well.x + GAP + 2.0, w: well.w - 2.0 * GAP - 4.0, ..well };
        // A tall field is for a room code, which is easier to check when large.
        let is_large = rect.h > ROW && self.canvas.text_width(&entry.text, Font::Title) < line.w;
        let font = if is_large { Font::Title } else { Font::Body };
        if entry.text.is_empty() {
            let color = theme::MUTED.alpha(if is_large { 0.3 } else { 0.7 });
            self.canvas.fit(
                hint,
                Rect { h: rect.h, ..line }.moved(0.0, rect.y - line.y),
                font.color(color),
            );
        }
        if !has_focus {
            let style = font.color(theme::GOLD).within(line.w);
            self.canvas.passing().text(&entry.text, line.x, line.center().y, style);
            return;
        }
        let before = &entry.text[..entry.caret(self.focus.after_caret)];
        let width = self.canvas.text_width(before, font);
        let start = line.x - (width - line.w).max(0.0);
        let style = font.color(theme::TEXT);
        self.canvas.clipped(line).passing().text(&entry.text, start, line.center().y, style);
        if self.canvas.time().fract() < 0.6 {
            let caret = Rect::new(start + width, line.center().y - 12.0, 2.0, 24.0);
            self.canvas.fill(caret, theme::ACCENT);
        }
    }
}

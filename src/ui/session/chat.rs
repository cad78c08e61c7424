//! What has been said in the room, and the line being written.

use std::collections::VecDeque;

use super::Table;
use super::status::Captions;
use crate::client::ClientEvent;
use crate::gfx::{Canvas, Color, Font, Rect, theme};
use crate::room::{ChatLine, Command, Notice};
use crate::sim::ChatText;
use crate::transport::RoomCode;
use crate::ui::widgets::{self, Entry, GAP, ROW, Ui};
use crate::ui::words;

const LINES_KEPT: usize = 100;
const FIELD: &str = "chat";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    All,
    Team,
}

pub(super) struct Chat {
    said: VecDeque<(String, Color)>,
    pub(super) unread: Captions,
    /// One for each audience, so that what was meant for the team cannot reach the others.
    drafts: [Entry; 2],
    audience: Audience,
    /// In the last picture.
    had_team: bool,
    /// Over a match, whether the field is open.
    pub(super) is_open: bool,
    wants_keypad: bool,
}

impl Default for Chat {
    fn default() -> Self {
        Self {
            said: VecDeque::new(),
            unread: Captions::default(),
            drafts: std::array::from_fn(|_| Entry::new("", ChatText::MAX_CHARS)),
            audience: Audience::All,
            had_team: false,
            is_open: false,
            wants_keypad: false,
        }
    }
}

impl Chat {
    /// False for an event that is no line of the chat.
    pub(super) fn hear(&mut self, event: &ClientEvent, canvas: &Canvas<'_>) -> bool {
        match event {
            ClientEvent::Notice(notice) => {
                use Notice::*;
                canvas.play(match notice {
                    Joined(_)
                    | Back { .. }
                    | DroppedIn { .. }
                    | NewHost(_)
                    | NewController(_)
                    | Unshared { .. } => "menu-join",
                    Parted(..) | Away(_) | TurnedAway(_) | Overloaded => "menu-leave",
                });
                self.add_notice(words::notice(notice));
            }
            ClientEvent::Outvoted(report, _) => self.add_notice(super::desync::in_brief(report)),
            ClientEvent::Chat(line) => {
                canvas.play("menu-chat");
                self.add_line(line);
            }
            _ => return false,
        }
        true
    }

    fn add_line(&mut self, line: &ChatLine) {
        let (key, color) = if line.team_only {
            ("chat-team-line", theme::GOOD)
        } else {
            ("chat-line", theme::TEXT)
        };
        let author = tr!(key, name = words::short(&line.name), text = "");
        self.unread.add(author, line.text.to_string(), color);
        self.add(tr!(key, name = line.name.as_str(), text = line.text.as_str()), color);
    }

    pub(super) fn add_notice(&mut self, text: String) {
        self.unread.add(String::new(), text.clone(), theme::MUTED);
        self.add(text, theme::MUTED);
    }

    /// With no `audience`, for the one chosen last.
    pub(super) fn open(&mut self, audience: Option<Audience>, by_pad: bool) {
        self.audience = audience.unwrap_or(self.audience);
        (self.is_open, self.wants_keypad) = (true, by_pad);
    }

    /// Where it opens over a match: away from one's own board, and above a phone's keyboard.
    pub(super) fn place(mut picture: Rect, is_compact: bool) -> Rect {
        let (w, h) = if is_compact { (420.0, 132.0) } else { (600.0, 250.0) };
        picture.cut_right(picture.w.min(w)).cut_top(h).inset(GAP / 4.0)
    }

    fn add(&mut self, text: String, color: Color) {
        tracing::debug!("chat: {}", RoomCode::mask(&text));
        if self.said.len() == LINES_KEPT {
            self.said.pop_front();
        }
        self.said.push_back((text, color));
    }

    /// Gives the row under the lines.
    fn show_lines(&mut self, ui: &mut Ui<'_>, rect: Rect) -> Rect {
        if !ui.is_covered() {
            self.unread = Captions::default();
        }
        ui.canvas.cover(rect, theme::PANEL);
        ui.canvas.panel(rect, theme::PANEL, theme::EDGE);
        let mut inside = rect.inset(GAP);
        let row = inside.cut_bottom(ROW + GAP / 2.0).cut_bottom(ROW);
        ui.log("said", inside.narrowed(GAP / 2.0), |ui| {
            for (text, color) in &self.said {
                ui.note(text, *color);
                ui.strip(-2.0 * GAP);
            }
            ui.strip(0.0);
        });
        row
    }
}

impl Table<'_> {
    /// Between matches: a `page` that scrolls, and beside or under it the chat, which stays in view.
    pub(super) fn beside_chat(
        &mut self,
        ui: &mut Ui<'_>,
        mut room: Rect,
        page: impl FnOnce(&mut Ui<'_>, &mut Self),
    ) {
        if !self.has_chat() {
            return ui.scrolled("page", room, |ui| page(ui, self));
        }
        let rect = if room.is_upright() {
            let height =
                (0.28 * room.h).max(2.0 * ui.canvas.line_height(Font::Body) + ROW + 2.5 * GAP);
            room.cut_bottom(height + GAP).cut_bottom(height)
        } else {
            let width = (0.38 * room.w).floor();
            room.cut_right(width + 2.0 * GAP).cut_right(width)
        };
        let row = self.chat.show_lines(ui, rect);
        ui.scrolled("page", room, |ui| page(ui, self));
        // A line that was begun over the match goes on here, even while the buttons wait.
        if std::mem::take(&mut self.chat.is_open) {
            ui.start_editing(FIELD);
        }
        let is_held = ui.is_held() && !ui.is_editing(FIELD);
        ui.held(is_held, |ui| self.chat_field(ui, row, false));
    }

    pub(super) fn chat_overlay(&mut self, ui: &mut Ui<'_>, rect: Rect) {
        let mut row = self.chat.show_lines(ui, rect);
        let closes = ui.button("close-chat", row.cut_right(ROW + GAP / 2.0).cut_right(ROW), "×");
        // Tab opens the team's chat too, and may still be held.
        let switches = ui.take(widgets::Command::Next) && ui.press().is_some_and(|it| !it.repeat);
        ui.start_editing(FIELD);
        if std::mem::take(&mut self.chat.wants_keypad) {
            ui.open_keypad();
        }
        if self.chat_field(ui, row, switches) || closes || ui.take(widgets::Command::Back) {
            self.chat.is_open = false;
        }
    }

    /// Who will get the line, and the line. True once it has gone.
    fn chat_field(&mut self, ui: &mut Ui<'_>, mut row: Rect, switches: bool) -> bool {
        let has_team =
            self.client.room().and_then(|room| room.roster()?.table().team_of(room.me())).is_some();
        // A line that is being written for the team stays for the team, even if there is none any more.
        let is_writing = ui.is_editing(FIELD) || !self.chat.drafts[1].text.is_empty();
        let mut team_only =
            self.chat.audience == Audience::Team && (has_team || is_writing && self.chat.had_team);
        let has_team = has_team || team_only;
        self.chat.had_team = has_team;
        let width = if ui.canvas.is_compact() { 64.0 } else { 104.0 };
        if has_team {
            let place = row.cut_left(width + GAP / 2.0).cut_left(width);
            team_only ^= switches
                | match team_only {
                    true => ui.main_button("audience", place, &tr!("chat-team")),
                    false => ui.button("audience", place, &tr!("chat-all")),
                };
        }
        self.chat.audience = if team_only { Audience::Team } else { Audience::All };
        let (hint, draft) =
            (tr!(if team_only { "chat-team-hint" } else { "chat-hint" }), usize::from(team_only));
        let is_sent = ui.field(FIELD, row, ["", &hint], &mut self.chat.drafts[draft])
            && self.command(Command::Chat {
                text: ChatText::new(&self.chat.drafts[draft].text),
                team_only,
            });
        if is_sent {
            self.chat.drafts[draft].text.clear();
        }
        is_sent
    }
}

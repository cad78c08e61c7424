//! What is drawn over any game: the countdown, and the state of the connection.

use std::time::Duration;

use super::Table;
use crate::client::Client;
use crate::gfx::{Canvas, Color, Font, Rect, theme, vec2};
use crate::netplay::MemberId;
use crate::room::{PauseStatus, Room};
use crate::sim::{COUNTDOWN_FRAMES, FRAMES_PER_SECOND, TABLE_SEATS};
use crate::ui::widgets::GAP;
use crate::ui::words;

const BEATS: u32 = 3;
const GO_FRAMES: u32 = FRAMES_PER_SECOND / 2;
/// Up to the first, rollbacks are hard to see. Past the second, the match starts to stall.
const PING_GRADES: [Duration; 2] = [Duration::from_millis(120), Duration::from_millis(300)];

pub(super) struct Countdown {
    /// The number on show, with 0 for "Go".
    beat: Option<u32>,
}

impl Default for Countdown {
    fn default() -> Self {
        Self { beat: Some(u32::MAX) }
    }
}

impl Countdown {
    pub(super) fn is_running(&self) -> bool {
        self.beat > Some(0)
    }

    /// Once in each of `areas`.
    pub(super) fn show(
        &mut self,
        canvas: &Canvas<'_>,
        areas: &[Rect],
        frame: u32,
        pause: Option<&PauseStatus>,
    ) {
        let beats_left = match pause {
            Some(PauseStatus::Paused { .. }) => None,
            Some(PauseStatus::Resuming { ends_in }) => Some(ends_in.as_secs_f32()),
            None => (frame < COUNTDOWN_FRAMES + GO_FRAMES)
                .then(|| (1.0 - frame as f32 / COUNTDOWN_FRAMES as f32) * BEATS as f32),
        };
        let before = std::mem::replace(&mut self.beat, beats_left.map(|left| left.ceil() as u32));
        let Some((beat, left)) = self.beat.zip(beats_left) else { return };
        if before != self.beat {
            canvas.play(if beat == 0 { "go" } else { "countdown" });
        }
        let age = beat as f32 - left;
        let (text, color) = match beat {
            0 => (tr!("go"), theme::GOOD.alpha(2.0 - 2.6 * age)),
            _ => (beat.to_string(), theme::GOLD),
        };
        let drop = 40.0 * (1.0 - 5.0 * age).max(0.0).powi(2);
        let style = Font::Huge.color(color).centered().shadowed();
        for &area in areas {
            let middle = vec2(area.center().x, area.y + 0.4 * area.h - drop.min(0.15 * area.h));
            canvas.passing().fit(&text, Rect::around(middle, area.w, 0.3 * area.h), style);
        }
    }
}

/// The ping and route to a peer that we have a link with, and how good they are.
pub(super) fn link(client: &Client, peer: MemberId) -> Option<(String, Color)> {
    let (ping, route) = client.room()?.ping(peer).zip(client.route(peer))?;
    let grade = PING_GRADES.iter().filter(|&&limit| ping > limit).count();
    let text = format!("{} ms {}", ping.as_millis(), words::route(route));
    Some((text, [theme::GOOD, theme::WARNING, theme::DANGER][grade]))
}

/// A few lines over the middle of the picture.
pub(super) fn card(canvas: &Canvas<'_>, lines: &[(String, Color)]) {
    let area = canvas.area();
    let width = (area.w - 5.0 * GAP).min(760.0);
    let rows: usize = lines.iter().map(|line| canvas.wrap(&line.0, Font::Body, width).len()).sum();
    let height = rows as f32 * canvas.line_height(Font::Body);
    let text = Rect::around(vec2(area.w / 2.0, 0.4 * area.h), width, height);
    canvas.cover(text.inset(-2.0 * GAP), theme::PANEL);
    canvas.panel(text.inset(-2.0 * GAP), theme::PANEL, theme::WARNING);
    lines.iter().fold(text.y, |top, (line, color)| {
        top + canvas.paragraph(
            line,
            text.center().x,
            top,
            Font::Body.color(*color).centered().within(width),
        )
    });
}

/// True if somebody is holding up the match who does not count as away yet.
pub(super) fn stall_notice(canvas: &Canvas<'_>, client: &Client) -> bool {
    let awaited = client.contest().filter(|c| c.is_live()).map(|c| c.waiting_for());
    let Some(names) = awaited.filter(|names| !names.is_empty()) else { return false };
    let text = tr!("hud-waiting", names = words::names(&names));
    card(canvas, &[(text, theme::TEXT), (tr!("hud-waiting-note"), theme::MUTED)]);
    true
}

const MOST_LINKS: usize = 4;

fn figures(table: &Table<'_>, room: &Room) -> Vec<(String, String)> {
    let mut figures = Vec::new();
    let mut members = Vec::from_iter(room.roster().iter().flat_map(|roster| roster.players()));
    // A crowd's host has too many links to list, so the slowest stand for them.
    members.sort_by_key(|member| std::cmp::Reverse(room.ping(member.id)));
    for member in members.into_iter().take(MOST_LINKS) {
        let link = link(table.client, member.id);
        figures.extend(link.map(|(text, _)| (member.name.to_string(), text)));
    }
    figures.truncate(TABLE_SEATS);
    if let Some(contest) = room.contest().filter(|contest| contest.is_live()) {
        let (stats, frame) = (contest.stats(), contest.state().frame());
        let numbers = [
            ("hud-frame", frame.to_string()),
            ("hud-predicted", frame.saturating_sub(contest.confirmed_frames()).to_string()),
            ("hud-rollbacks", stats.rollbacks.to_string()),
            ("hud-depth", format!("{} / {}", stats.last_rollback, stats.max_rollback)),
            ("hud-stalls", stats.stalled_ticks.to_string()),
            ("hud-late", stats.late_frames.to_string()),
            ("hud-delay", stats.delay_frames.to_string()),
        ];
        figures.extend(numbers.map(|(key, figure)| (tr!(key), figure)));
        if room.roster().is_some_and(|roster| roster.settings().test) {
            figures.push((tr!("action-desync"), table.app.general_key("desync")));
        }
    }
    figures
}

pub(super) fn network(canvas: &Canvas<'_>, table: &Table<'_>) {
    let figures = table.client.room().map(|room| figures(table, room)).unwrap_or_default();
    let pitch = canvas.line_height(Font::Small);
    let (width, height) = (13.0 * pitch, figures.len() as f32 * pitch + 2.0 * GAP);
    let rect = Rect::new(canvas.area().w - GAP - width, GAP, width, height);
    canvas.cover(rect, theme::WELL.alpha(0.88));
    canvas.outline(rect, 2.0, theme::EDGE);
    let inside = rect.inset(GAP);
    for (row, (name, figure)) in figures.iter().enumerate() {
        let y = inside.y + (row as f32 + 0.5) * pitch;
        let used = canvas.text(figure, inside.right(), y, Font::Small.color(theme::TEXT).right());
        canvas.text(
            name,
            inside.x,
            y,
            Font::Small.color(theme::MUTED).within(inside.w - used - GAP),
        );
    }
}

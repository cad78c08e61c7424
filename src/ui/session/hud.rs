//! What is drawn over any game: the countdown, and the state of the connection.

use std::time::Duration;

use super::Table;
use crate::client::Client;
use crate::gfx::{Canvas, Color, Font, HEIGHT, Rect, WIDTH, theme, tr, vec2};
use crate::netplay::MemberId;
use crate::room::{PauseStatus, Room};
use crate::sim::{COUNTDOWN_FRAMES, FRAMES_PER_SECOND};
use crate::ui::widgets::{GAP, Ui};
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

    pub(super) fn show(&mut self, canvas: &Canvas<'_>, frame: u32, pause: Option<&PauseStatus>) {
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
        canvas.text(&text, WIDTH / 2.0, HEIGHT / 2.0 - 60.0 - drop, style);
    }
}

/// The ping and route to a peer that we have a link with, and how good they are.
pub(super) fn link(client: &Client, peer: MemberId) -> Option<(String, Color)> {
    let (ping, route) = client.room()?.ping(peer).zip(client.route(peer))?;
    let grade = PING_GRADES.iter().filter(|&&limit| ping > limit).count();
    let text = format!("{} ms {}", ping.as_millis(), words::route(route));
    Some((text, [theme::GOOD, theme::WARNING, theme::DANGER][grade]))
}

pub(super) fn connection(ui: &Ui<'_>, table: &Table<'_>, in_full: bool) {
    let (canvas, client) = (&ui.canvas, &*table.client);
    let Some((room, roster)) = client.room().and_then(|room| Some((room, room.roster()?))) else {
        return;
    };
    let slowest = roster.players().map(|member| member.id).max_by_key(|&peer| room.ping(peer));
    if let Some((text, color)) =
        slowest.filter(|_| room.is_playing()).and_then(|peer| link(client, peer))
    {
        canvas.text(&text, WIDTH - GAP, 14.0, Font::Small.color(color).right().shadowed());
    }
    let audience = roster.spectators().count();
    if audience > 0 {
        let style = Font::Small.color(theme::MUTED).shadowed();
        canvas.text(&tr!("hud-watching", count = audience), GAP, 14.0, style);
    }
    if in_full {
        overlay(canvas, &figures(table, room));
    }
}

/// True if somebody is holding up the match who does not count as away yet.
pub(super) fn stall_notice(canvas: &Canvas<'_>, client: &Client) -> bool {
    let awaited = client.contest().filter(|c| c.is_live()).map(|c| c.waiting_for());
    let Some(names) = awaited.filter(|names| !names.is_empty()) else { return false };
    let rect = Rect::around(vec2(WIDTH / 2.0, 250.0), 760.0, 96.0);
    canvas.panel(rect, theme::PANEL, theme::WARNING);
    let style = |color| Font::Body.color(color).centered().within(rect.w - 4.0 * GAP);
    let text = tr!("hud-waiting", names = words::names(&names));
    canvas.text(&text, WIDTH / 2.0, rect.y + 30.0, style(theme::TEXT));
    canvas.text(&tr!("hud-waiting-note"), WIDTH / 2.0, rect.y + 66.0, style(theme::MUTED));
    true
}

fn figures(table: &Table<'_>, room: &Room) -> Vec<(String, String)> {
    let mut figures = Vec::new();
    for member in room.roster().iter().flat_map(|roster| roster.players()) {
        let link = link(table.client, member.id);
        figures.extend(link.map(|(text, _)| (member.name.to_string(), text)));
    }
    if let Some(contest) = room.contest().filter(|contest| contest.is_live()) {
        let (stats, frame) = (contest.stats(), contest.state().frame());
        let numbers = [
            ("hud-frame", frame.to_string()),
            ("hud-predicted", frame.saturating_sub(contest.confirmed_frames()).to_string()),
            ("hud-rollbacks", stats.rollbacks.to_string()),
            ("hud-depth", format!("{} / {}", stats.last_rollback, stats.max_rollback)),
            ("hud-stalls", stats.stalled_ticks.to_string()),
            ("hud-delay", stats.delay_frames.to_string()),
        ];
        figures.extend(numbers.map(|(key, figure)| (tr!(key), figure)));
        if room.roster().is_some_and(|roster| roster.settings.test) {
            figures.push((tr!("action-desync"), table.app.general_key("desync").to_owned()));
        }
    }
    figures
}

fn overlay(canvas: &Canvas<'_>, figures: &[(String, String)]) {
    let pitch = canvas.line_height(Font::Small);
    let (width, height) = (13.0 * pitch, figures.len() as f32 * pitch + 2.0 * GAP);
    let rect = Rect::new(WIDTH - GAP - width, 32.0, width, height);
    canvas.panel(rect, theme::WELL.alpha(0.88), theme::EDGE);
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

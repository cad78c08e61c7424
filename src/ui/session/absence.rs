//! Who is away, over a match: a panel while it stands still, and one line while it goes on.

use std::time::Duration;

use web_time::Instant;

use crate::gfx::{Canvas, Font, Rect, WIDTH, theme, tr, vec2};
use crate::room::Absence;
use crate::ui::widgets::{GAP, ROW, Rows, Ui, columns};
use crate::ui::words;

/// The players regroup faster than this when all of them are there, which is not worth a panel.
const BRIEF: Duration = Duration::from_millis(500);
/// The buttons come once no key has been pressed for this long, so play cannot hit them.
const CALM: Duration = Duration::from_secs(1);
const PANEL_WIDTH: f32 = 900.0;
const LINE: f32 = 32.0;
/// Seven who are away would not fit at two lines each, so they take turns.
const MAX_LISTED: usize = 4;
const SECONDS_A_TURN: f32 = 3.0;
/// Above every game's boards, between the audience and the ping.
const STRIP: Rect = Rect::new(240.0, 0.0, 800.0, 26.0);
const MAX_NAME_WIDTH: f32 = 260.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Chat,
    StopWaiting,
}

/// A player's match has stopped.
pub(super) struct Wait {
    began: Instant,
    /// Until the buttons are there.
    last_press: Option<Instant>,
}

impl Wait {
    pub(super) fn new(now: Instant) -> Self {
        Self { began: now, last_press: Some(now) }
    }

    pub(super) fn has_buttons(&self) -> bool {
        self.last_press.is_none()
    }

    pub(super) fn hear_press(&mut self, now: Instant) {
        self.last_press = self.last_press.and(Some(now));
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        absences: &[Absence],
        now: Instant,
    ) -> Option<Choice> {
        if absences.is_empty() && now < self.began + BRIEF {
            return None;
        }
        self.last_press.take_if(|at| now >= *at + CALM);
        let mut rows = panel(ui, absences, LINE + ROW + 2.0 * GAP);
        ui.centered_label(rows.strip(LINE), &tr!("stop-waiting-note"), theme::MUTED);
        if !self.has_buttons() {
            return None;
        }
        let [_, say, stop, _] = columns(rows.row(), [0.4, 1.0, 1.0, 0.4]);
        let chats = ui.button("say", say, &tr!("say")).then_some(Choice::Chat);
        ui.button("stop-waiting", stop, &tr!("stop-waiting"))
            .then_some(Choice::StopWaiting)
            .or(chats)
    }
}

/// Returns `spare` of height under the list.
fn panel(ui: &Ui<'_>, absences: &[Absence], spare: f32) -> Rows {
    let count = absences.len().clamp(1, MAX_LISTED);
    let height = count as f32 * (2.0 * LINE + GAP) + spare + 88.0;
    let mut rows = ui.dialog(PANEL_WIDTH, height, &tr!("waiting"));
    if absences.is_empty() {
        ui.centered_label(rows.strip(2.0 * LINE), &tr!("waiting-to-agree"), theme::TEXT);
    }
    for absence in in_turn(&ui.canvas, absences, MAX_LISTED) {
        let first = Rect { h: LINE, ..rows.strip(2.0 * LINE) };
        let cause = words::cause(absence.cause);
        named_line(&ui.canvas, first, Font::Body, absence, &cause);
        ui.centered_label(first.moved(0.0, LINE), &words::keeping(absence), theme::GOLD);
    }
    rows
}

/// For a spectator whose feed has run dry. The viewer's controls stay within reach.
pub(super) fn card(canvas: &Canvas<'_>, absences: &[Absence]) {
    for absence in in_turn(canvas, absences, 1) {
        let rect = Rect::around(vec2(WIDTH * 0.4, 250.0), PANEL_WIDTH, 2.0 * LINE + 4.0 * GAP);
        canvas.panel(rect, theme::PANEL, theme::WARNING);
        let first = Rect { h: LINE, ..rect.inset(2.0 * GAP) };
        named_line(canvas, first, Font::Body, absence, &words::cause(absence.cause));
        let style = Font::Body.color(theme::GOLD).centered().within(first.w);
        canvas.text(&words::keeping(absence), first.center().x, first.center().y + LINE, style);
    }
}

/// One line, which covers no board.
pub(super) fn strip(canvas: &Canvas<'_>, absences: &[Absence]) {
    for absence in in_turn(canvas, absences, 1) {
        canvas.panel(STRIP, theme::PANEL.alpha(0.88), theme::WARNING);
        let text = format!("· {} · {}", words::brief_cause(absence.cause), words::keeping(absence));
        named_line(canvas, STRIP.inset(GAP), Font::Small, absence, &text);
    }
}

fn in_turn<'a>(canvas: &Canvas<'_>, all: &'a [Absence], at_once: usize) -> &'a [Absence] {
    let turn = (canvas.time() / SECONDS_A_TURN) as usize % all.len().div_ceil(at_once).max(1);
    all.chunks(at_once).nth(turn).unwrap_or_default()
}

/// Centred. A long name is cut, so that what is said of it is not.
fn named_line(canvas: &Canvas<'_>, rect: Rect, font: Font, absence: &Absence, text: &str) {
    let (name, y) = (absence.name.as_str(), rect.center().y);
    let name_width = canvas.text_width(name, font).min(MAX_NAME_WIDTH) + GAP;
    let text_width = canvas.text_width(text, font).min(rect.w - name_width);
    let x = rect.center().x - (name_width + text_width) / 2.0;
    let used = canvas.text(name, x, y, font.color(theme::WARNING).within(MAX_NAME_WIDTH)) + GAP;
    canvas.text(text, x + used, y, font.color(theme::TEXT).within(rect.right() - x - used));
}

//! Who is away, over a match that stands still for them.

use std::time::Duration;

use web_time::Instant;

use super::calm::Calm;
use super::hud;
use crate::gfx::{Canvas, Color, theme};
use crate::room::Absence;
use crate::ui::widgets::{Button, Ui};
use crate::ui::words;

/// The players regroup faster than this when all of them are there, which is not worth a panel.
const BRIEF: Duration = Duration::from_millis(500);
/// Seven who are away would not fit at two lines each, so they take turns.
const MAX_LISTED: usize = 3;
const SECONDS_A_TURN: f32 = 6.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Chat,
    StopWaiting,
}

/// A player's match has stopped.
pub(super) struct Wait {
    began: Instant,
    calm: Calm,
}

impl Wait {
    pub(super) fn new(now: Instant) -> Self {
        Self { began: now, calm: Calm::after(now) }
    }

    pub(super) fn has_buttons(&self) -> bool {
        self.calm.has_come()
    }

    pub(super) fn hear_press(&mut self, now: Instant) {
        self.calm.hear_press(now);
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
        self.calm.advance(now);
        let buttons = ["say", "stop-waiting"].map(Button::named);
        let pressed = ui.dialog(
            &tr!("waiting"),
            900.0,
            if self.has_buttons() { &buttons } else { &[] },
            |ui| {
                if absences.is_empty() {
                    ui.centered_note(&tr!("waiting-to-agree"), theme::TEXT);
                }
                let listed =
                    in_turn(&ui.canvas, absences, if ui.is_short() { 1 } else { MAX_LISTED });
                listed
                    .iter()
                    .flat_map(lines)
                    .for_each(|(text, color)| ui.centered_note(&text, color));
                ui.centered_note(&tr!("stop-waiting-note"), theme::MUTED);
            },
        );
        pressed.map(|id| if id == "say" { Choice::Chat } else { Choice::StopWaiting })
    }
}

fn lines(absence: &Absence) -> [(String, Color); 2] {
    let cause = format!("{} {}", absence.name, words::cause(absence.cause));
    [(cause, theme::TEXT), (words::keeping(absence), theme::GOLD)]
}

/// For a spectator whose feed has run dry. The viewer's controls stay within reach.
pub(super) fn card(canvas: &Canvas<'_>, absences: &[Absence]) {
    in_turn(canvas, absences, 1).iter().for_each(|absence| hud::card(canvas, &lines(absence)));
}

pub(super) fn in_turn<'a>(
    canvas: &Canvas<'_>,
    all: &'a [Absence],
    at_once: usize,
) -> &'a [Absence] {
    let turn = (canvas.time() / SECONDS_A_TURN) as usize % all.len().div_ceil(at_once).max(1);
    all.chunks(at_once).nth(turn).unwrap_or_default()
}

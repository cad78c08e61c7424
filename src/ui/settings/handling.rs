//! Handling, with a board to try it on.

use crate::games::TABLE;
use crate::gfx::{Rect, theme, tr};
use crate::sim::{FRAMES_PER_SECOND, Handling};
use crate::store::settings::Settings;
use crate::ui::app::App;
use crate::ui::input::{InputEvent, Players};
use crate::ui::rehearsal::Rehearsal;
use crate::ui::widgets::{Ui, columns};

/// On the slider, instant comes after the fastest speed.
const INSTANT_NOTCH: u8 = *Handling::SOFT_DROP.end() + 1;

#[derive(Default)]
pub(super) struct HandlingTab {
    board: Option<Rehearsal>,
    /// While the board has the keys.
    players: Option<Players>,
}

impl HandlingTab {
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, area: Rect, settings: &mut Settings) {
        let [left, right] = columns(area, [1.6, 1.0]);
        let mut rows = ui.panel(left, "");
        let before = settings.handling;
        let Handling { das_tenths, arr_tenths, soft_drop } = &mut settings.handling;
        for (id, tenths, range) in
            [("das", das_tenths, Handling::DAS_TENTHS), ("arr", arr_tenths, Handling::ARR_TENTHS)]
        {
            ui.slider(id, rows.row(), &tr!(format!("handling-{id}")), tenths, (range, 1), frames);
            ui.note(&mut rows, &tr!(format!("handling-{id}-note")), theme::MUTED);
        }
        let is_instant = *soft_drop == Handling::INSTANT_SOFT_DROP;
        let mut notch = if is_instant { INSTANT_NOTCH } else { *soft_drop };
        let notches = (*Handling::SOFT_DROP.start()..=INSTANT_NOTCH, 1);
        ui.slider("soft_drop", rows.row(), &tr!("handling-soft_drop"), &mut notch, notches, speed);
        *soft_drop = if notch == INSTANT_NOTCH { Handling::INSTANT_SOFT_DROP } else { notch };
        ui.note(&mut rows, &tr!("handling-soft_drop-note"), theme::MUTED);

        let Some(game) = TABLE.first() else { return };
        let [try_it, reset] = columns(rows.row(), [1.0; 2]);
        if ui.main_button("try", try_it, &tr!("handling-try")) {
            self.players = Some(Players::new(game.id, 1));
        }
        if ui.button("reset", reset, &tr!("controls-reset")) {
            settings.handling = Handling::default();
        }
        if settings.handling != before || self.board.as_ref().is_none_or(Rehearsal::has_ended) {
            self.board = Rehearsal::alone(game, settings.name.clone(), settings.handling);
        }
        let inside = ui.panel(right, "").0;
        if self.players.is_some() {
            ui.canvas.outline(right, 2.0, theme::GOLD);
            ui.note(&mut rows, &tr!("handling-trying"), theme::GOLD);
        }
        if let Some(board) = &mut self.board {
            board.show(&ui.canvas.fitted(inside, inside.w, inside.h));
        }
    }

    pub(super) fn intercept(&mut self, event: InputEvent, app: &App) -> bool {
        let (Some(players), Some(board)) = (&mut self.players, &mut self.board) else {
            return false;
        };
        for change in players.handle(app.now, &app.settings.bindings, event) {
            board.keys.set(change.button, change.down);
        }
        if let InputEvent::Press(press) = event {
            let is_click = press.control.name() == "MouseLeft";
            if is_click
                || press.control.name() == "Escape"
                || app.general_action(press) == Some("pause")
            {
                board.keys.release_all();
                self.players = None;
                return !is_click;
            }
        }
        true
    }
}

fn frames(tenths: u8) -> String {
    if tenths == 0 {
        return tr!("handling-instant");
    }
    let milliseconds = (u32::from(tenths) * 100 + FRAMES_PER_SECOND / 2) / FRAMES_PER_SECOND;
    format!("{}.{}F {milliseconds}ms", tenths / 10, tenths % 10)
}

fn speed(notch: u8) -> String {
    if notch == INSTANT_NOTCH { tr!("handling-instant") } else { format!("×{notch}") }
}

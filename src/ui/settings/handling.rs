//! The options that games declare for a seat, with a match to try them in.

use crate::catalogue::OptionKind;
use crate::gfx::{Rect, theme, tr};
use crate::store::settings::SeatSetting;
use crate::ui::app::App;
use crate::ui::input::{InputEvent, Players};
use crate::ui::rehearsal::Rehearsal;
use crate::ui::widgets::{Ui, columns};

#[derive(Default)]
pub(super) struct HandlingTab {
    /// A place among the games that have such options.
    game: usize,
    board: Option<Rehearsal>,
    /// While the board has the keys.
    players: Option<Players>,
}

impl HandlingTab {
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, area: Rect, app: &mut App) {
        let [left, right] = columns(area, [1.6, 1.0]);
        let mut rows = ui.panel(left, "");
        let games: Vec<_> =
            app.catalogue.games.iter().filter(|it| !it.seat_options.is_empty()).collect();
        let before = (self.game, app.settings.seat_options());
        if games.len() > 1 {
            let all = Vec::from_iter(0..games.len());
            ui.choice("game", rows.row(), &tr!("game"), &mut self.game, &all, |&it| {
                games[it].name()
            });
        }
        let game = *games[self.game];
        let mut own: Vec<_> =
            app.settings.seat_settings.iter_mut().filter(|it| it.game == game).collect();
        for setting in &mut own {
            edit(ui, rows.row(), setting);
            if let Some(note) = game.option_note(setting.option) {
                ui.note(&mut rows, &note, theme::MUTED);
            }
        }
        let [try_it, reset] = columns(rows.row(), [1.0; 2]);
        if self.board.is_some() && ui.main_button("try", try_it, &tr!("handling-try")) {
            self.players = Some(Players::new(game.id, 1));
        }
        if ui.button("reset", reset, &tr!("controls-reset")) {
            own.into_iter().for_each(|setting| setting.value = setting.option.default);
        }
        let has_changed = before != (self.game, app.settings.seat_options());
        if has_changed || self.board.as_ref().is_none_or(Rehearsal::has_ended) {
            self.board = Rehearsal::alone(game, app.person());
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

fn edit(ui: &mut Ui<'_>, row: Rect, SeatSetting { game, option, value }: &mut SeatSetting) {
    let (label, notches) = (game.text("option", option.id), option.notches());
    let name = |&value: &u16| game.option_value(option, value);
    if matches!(option.kind, OptionKind::Switch | OptionKind::Choice(_)) {
        ui.choice(option.id, row, &label, value, &notches, name);
        return;
    }
    // The file may hold a value between two notches, which stays until the slider moves.
    let nearest = (0..=u16::MAX).zip(&notches).min_by_key(|(_, notch)| notch.abs_diff(*value));
    let (mut place, last) = (nearest.map_or(0, |it| it.0), (notches.len() - 1) as u16);
    let (start, now) = (place, *value);
    let at = |place| if place == start { now } else { notches[usize::from(place)] };
    ui.slider(option.id, row, &label, &mut place, (0..=last, 1), |place| name(&at(place)));
    *value = at(place);
}

//! The options that games declare for a seat, with a match to try them in.

use tandem_kit::presentation::Presentation;

use crate::catalogue::{GameEntry, OptionKind};
use crate::gfx::{Font, theme};
use crate::store::settings::SeatSetting;
use crate::ui::app::App;
use crate::ui::input::{InputEvent, Players};
use crate::ui::rehearsal::Rehearsal;
use crate::ui::widgets::{Button, Ui};

#[derive(Default)]
pub(super) struct HandlingTab {
    /// A place among the games that have such options.
    game: usize,
    board: Option<Rehearsal>,
    /// While the board has the keys.
    players: Option<Players>,
}

impl HandlingTab {
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) {
        let games: Vec<_> =
            app.catalogue.games.iter().filter(|it| !it.seat_options.is_empty()).copied().collect();
        let before = (self.game, app.settings.seat_options());
        // The board is played by keys or a pad.
        if app.uses_touch {
            return ui.full_panel("", |ui| self.options(ui, &games, app));
        }
        let mut columns = ui.columns([1.6, 1.0]);
        columns.panel(ui, "", |ui| self.options(ui, &games, app));
        let has_changed = before != (self.game, app.settings.seat_options());
        if has_changed || self.board.as_ref().is_none_or(Rehearsal::has_ended) {
            self.board = Rehearsal::alone(games[self.game], app.person());
        }
        columns.panel(ui, "", |ui| {
            self.buttons(ui, games[self.game], app);
            let mut inside = ui.rest(320.0);
            let note = inside.cut_bottom(3.0 * ui.canvas.line_height(Font::Small) + 2.0);
            self.board.iter_mut().for_each(|board| board.show(&ui.canvas.part(inside)));
            let mut options = games[self.game].seat_options.iter();
            let explained = options
                .find(|it| ui.has_focus(it.id))
                .and_then(|it| games[self.game].option_note(it));
            if self.players.is_some() {
                ui.canvas.outline(inside, 2.0, theme::GOLD);
                ui.centered_label(note, &tr!("handling-trying"), theme::GOLD);
            } else {
                ui.centered_label(note, &explained.unwrap_or_default(), theme::MUTED);
            }
        });
    }

    fn options(&mut self, ui: &mut Ui<'_>, games: &[&'static GameEntry], app: &mut App) {
        if games.len() > 1 {
            let all = Vec::from_iter(0..games.len());
            ui.choice("game", &tr!("game"), &mut self.game, &all, |&it| games[it].name());
        }
        let game = games[self.game];
        for setting in app.settings.seat_settings.iter_mut().filter(|it| it.game == game) {
            edit_seat_setting(ui, setting);
            let note = game.option_note(setting.option).filter(|_| app.uses_touch);
            note.inspect(|note| ui.note(note, theme::MUTED));
        }
        if app.uses_touch {
            self.buttons(ui, game, app);
        }
    }

    fn buttons(&mut self, ui: &mut Ui<'_>, game: &'static GameEntry, app: &mut App) {
        let can_try = self.board.is_some() && !app.uses_touch;
        let buttons =
            [Button::new("try", tr!("handling-try")), Button::new("reset", tr!("controls-reset"))];
        let own = app.settings.seat_settings.iter_mut().filter(|it| it.game == game);
        match ui.buttons(&buttons[usize::from(!can_try)..]) {
            Some("try") => self.players = Some(Players::new(game.id, 1)),
            Some(_) => own.for_each(|setting| setting.value = setting.option.default),
            None => {}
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
            let is_click = press.is_click();
            if is_click
                || press.control.name() == "Escape"
                || app.general_action(press) == Some("pause")
            {
                board.keys.release_all();
                self.players = None;
                return !is_click;
            }
        }
        !matches!(event, InputEvent::Touch(_))
    }
}

pub(in crate::ui) fn edit_seat_setting(
    ui: &mut Ui<'_>,
    SeatSetting { game, option, value }: &mut SeatSetting,
) {
    let (label, notches) = (game.text("option", option.id), option.notches());
    let name = |&value: &u16| game.option_value(option, value);
    if matches!(option.kind, OptionKind::Switch | OptionKind::Choice(_)) {
        ui.choice(option.id, &label, value, &notches, name);
        return;
    }
    // The file may hold a value between two notches, which stays until the slider moves.
    let nearest = (0..=u16::MAX).zip(&notches).min_by_key(|(_, notch)| notch.abs_diff(*value));
    let (mut place, last) = (nearest.map_or(0, |it| it.0), (notches.len() - 1) as u16);
    let (start, now) = (place, *value);
    let at = |place| if place == start { now } else { notches[usize::from(place)] };
    ui.slider(option.id, &label, &mut place, (0..=last, 1), |place| name(&at(place)));
    *value = at(place);
}

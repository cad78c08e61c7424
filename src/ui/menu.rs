//! The main menu, with bots playing beside it.

use super::about::About;
use super::app::App;
use super::help::Help;
use super::records::Records;
use super::rehearsal::Rehearsal;
use super::replays::Replays;
use super::screen::{Go, Screen};
use super::settings::SettingsScreen;
use super::start::rejoin::Rejoin;
use super::start::{Host, Join, Play};
use super::widgets::{Button, Command, GAP, Ui};
use crate::gfx::{HEIGHT, Rect, WIDTH, theme};
use crate::room::Wish;

const COLUMN_WIDTH: f32 = 400.0;
const SECONDS_A_GAME: u32 = 40;

/// The name in blocks, a colour to each letter.
const LOGO: [[&str; 5]; 6] = [
    ["###", ".#.", ".#.", ".#.", ".#."],
    [".##.", "#..#", "####", "#..#", "#..#"],
    ["#..#", "##.#", "#.##", "#..#", "#..#"],
    ["###.", "#..#", "#..#", "#..#", "###."],
    ["###", "#..", "##.", "#..", "###"],
    ["#...#", "##.##", "#.#.#", "#...#", "#...#"],
];

#[derive(Default)]
pub(super) struct MainMenu {
    show: Option<Rehearsal>,
    games_shown: usize,
    rejoin: Rejoin,
}

impl MainMenu {
    fn stage(&mut self, ui: &Ui<'_>, area: Rect, app: &App) {
        if self.show.as_ref().is_none_or(|s| s.has_ended() || s.seconds() > SECONDS_A_GAME) {
            let game = app.catalogue.games.iter().cycle().nth(self.games_shown);
            self.show = game.and_then(|game| Rehearsal::of_bots(game));
            self.games_shown += 1;
        }
        let width = (area.w - 12.0).min((area.h - 12.0) * WIDTH / HEIGHT).min(1000.0);
        if let Some(show) = self.show.as_mut().filter(|_| width > 200.0) {
            let screen = Rect::around(area.center(), width, width * HEIGHT / WIDTH);
            ui.canvas.panel(screen.inset(-6.0), theme::PANEL, theme::EDGE);
            show.show(&ui.canvas.part(screen));
        }
    }

    fn items(ui: &mut Ui<'_>, app: &App) -> Option<&'static str> {
        let tall = if ui.is_short() { 0.0 } else { GAP };
        let plays = ui.main_button("play", ui.strip(44.0 + 2.0 * tall), &tr!("play"));
        let online = ["host", "join", "watch"].map(Button::named);
        let others = ["replays", "records", "settings", "help", "about", "quit"].map(Button::named);
        // A page cannot close itself.
        let others = &others[..others.len() - usize::from(app.is_in_page())];
        let (first, second) = if ui.is_short() { (3, 3) } else { (1, 2) };
        let lines = online.chunks(first).chain(others.chunks(second));
        lines.filter_map(|line| ui.buttons(line)).last().or(plays.then_some("play"))
    }
}

impl Screen for MainMenu {
    fn name(&self) -> &'static str {
        "menu"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.backdrop();
        ui.prefer("play");
        let (mut stage, padding) = (ui.canvas.area(), ui.padding());
        let is_wide = ui.is_wide() && !stage.is_upright();
        let side = if is_wide { stage.cut_left(COLUMN_WIDTH + 6.0 * padding) } else { stage };
        ui.canvas.fill(side, theme::WELL.alpha(0.6));
        let column =
            side.inset(padding).narrowed(((side.w - COLUMN_WIDTH) / 2.0 - padding).max(0.0));
        let (rejoins, chosen) = ui.scrolled("page", column, |ui| {
            let spare = (ui.height() - if ui.canvas.is_compact() { 540.0 } else { 600.0 }).max(0.0);
            ui.strip(if is_wide { spare / 2.0 } else { 0.0 } - GAP);
            logo(ui, if ui.is_short() { 240.0 } else { COLUMN_WIDTH });
            ui.centered_note(&tr!("tagline"), theme::MUTED);
            let rejoins = self.rejoin.show(ui, app);
            if !is_wide {
                self.stage(ui, ui.strip(ui.height().max(430.0) - 430.0 - GAP), app);
            }
            let chosen = Self::items(ui, app);
            ui.centered_note(&tr!("playing-as", name = app.settings.name.as_str()), theme::MUTED);
            (rejoins, chosen)
        });
        if is_wide {
            ui.canvas.fill(Rect { w: 2.0, ..stage }, theme::RAISED);
            let mut stage = stage.inset(padding);
            let hint = stage.cut_bottom(0.14 * stage.h);
            self.stage(ui, stage, app);
            if let Some(id) = ui.focused().filter(|_| !app.uses_touch) {
                ui.centered_label(hint, &tr!(format!("{id}-hint")), theme::MUTED);
            }
        }
        if ui.take(Command::Back) && !app.is_in_page() {
            ui.set_focus("quit");
        }
        let Some(chosen) = chosen else { return rejoins };
        Some(match chosen {
            "replays" => Go::open(Replays::default()),
            "records" => Go::open(Records::new(app)),
            "play" => Go::open(Play::new(app)),
            "host" => Go::open(Host::new(app)),
            "join" => Go::open(Join::new(Wish::Play { ready: false }, app)),
            "watch" => Go::open(Join::new(Wish::Watch, app)),
            "settings" => Go::open(SettingsScreen::new(app)),
            "help" => Go::open(Help::new(None, 1, app)),
            "about" => Go::open(About),
            "quit" => Go::Quit,
            _ => return None,
        })
    }
}

/// Takes a strip for the name, at most `width` wide and rippling gently.
pub(super) fn logo(ui: &Ui<'_>, width: f32) {
    let cells: usize = LOGO.iter().map(|letter| letter[0].len() + 1).sum::<usize>() - 1;
    let (canvas, side) = (ui.canvas, ui.canvas.whole(width.min(ui.width()) / cells as f32));
    let rect = ui.strip(6.0 * side).moved(0.0, side / 2.0);
    let mut left = rect.center().x - side * cells as f32 / 2.0;
    for (index, letter) in LOGO.iter().enumerate() {
        let top = rect.y + (4.0 * (canvas.time() * 2.0 - index as f32 * 0.7).sin()).round();
        for (row, line) in letter.iter().enumerate() {
            for (column, _) in line.match_indices('#') {
                let cell =
                    Rect::new(left + column as f32 * side, top + row as f32 * side, side, side);
                canvas.piece_block(cell, [0, 6, 4, 2, 5, 3][index], 1.0);
            }
        }
        left += side * (letter[0].len() + 1) as f32;
    }
}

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
use super::widgets::{Command, GAP, Rows, Ui, columns};
use crate::gfx::{Canvas, Font, HEIGHT, Rect, WIDTH, page, theme, tr};
use crate::room::Wish;

const COLUMN: Rect = Rect::new(48.0, 196.0, 400.0, 480.0);
/// Above the game on show.
const REJOIN: Rect = Rect::new(514.0, 64.0, 748.0, 60.0);
const SIDE_WIDTH: f32 = 496.0;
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
    fn background(&mut self, ui: &Ui<'_>, app: &App) {
        if self.show.as_ref().is_none_or(|s| s.has_ended() || s.seconds() > SECONDS_A_GAME) {
            let game = app.catalogue.games.iter().cycle().nth(self.games_shown);
            self.show = game.and_then(|game| Rehearsal::of_bots(game));
            self.games_shown += 1;
        }
        ui.backdrop();
        let stage = Rect::new(SIDE_WIDTH, 0.0, WIDTH - SIDE_WIDTH, HEIGHT);
        let sky = ui.canvas.visible();
        if let Some(show) = &mut self.show {
            let screen = Rect::around(stage.center(), 736.0, 414.0);
            ui.canvas.panel(screen.inset(-6.0), theme::PANEL, theme::EDGE);
            show.show(&ui.canvas.fitted(screen, WIDTH, HEIGHT));
        }
        ui.canvas.fill(Rect { w: SIDE_WIDTH - sky.x, ..sky }, theme::WELL.alpha(0.6));
        ui.canvas.fill(Rect { x: SIDE_WIDTH, w: 2.0, ..sky }, theme::RAISED);
    }
}

impl Screen for MainMenu {
    fn name(&self) -> &'static str {
        "menu"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        self.background(ui, app);
        logo(&ui.canvas, Rect { y: 52.0, h: 72.0, ..COLUMN });
        let tagline = Font::Body.color(theme::MUTED).centered().within(SIDE_WIDTH - GAP);
        ui.canvas.text(&tr!("tagline"), COLUMN.center().x, 156.0, tagline);

        let rejoins = self.rejoin.show(ui, REJOIN, app);
        let mut rows = Rows(COLUMN);
        let mut chosen = ui.main_button("play", rows.strip(60.0), &tr!("play")).then_some("play");
        let mut item = |id, rect| {
            if ui.button(id, rect, &tr!(id)) {
                chosen = Some(id);
            }
        };
        for id in ["host", "join", "watch"] {
            item(id, rows.strip(52.0));
        }
        rows.strip(GAP);
        for pair in [["replays", "records"], ["settings", "help"], ["about", "quit"]] {
            for (id, rect) in pair.into_iter().zip(columns(rows.row(), [1.0; 2])) {
                if id != "quit" || !page::IS_PRESENT {
                    item(id, rect);
                }
            }
        }
        if ui.take(Command::Back) && !page::IS_PRESENT {
            ui.set_focus("quit");
        }
        let hint = Font::Body.color(theme::MUTED).centered().within(WIDTH - SIDE_WIDTH - 32.0);
        if let Some(id) = ui.focused() {
            ui.canvas.text(&tr!(format!("{id}-hint")), (WIDTH + SIDE_WIDTH) / 2.0, 620.0, hint);
        }
        let name = tr!("playing-as", name = app.settings.name.as_str());
        ui.canvas.text(&name, COLUMN.center().x, 660.0, tagline);
        let Some(chosen) = chosen else { return rejoins };
        Some(match chosen {
            "replays" => Go::open(Replays::default()),
            "records" => Go::open(Records::new(app)),
            "play" => Go::open(Play::new(app)),
            "host" => Go::open(Host::new(app)),
            "join" => Go::open(Join::new(Wish::Play { ready: false }, app)),
            "watch" => Go::open(Join::new(Wish::Watch, app)),
            "settings" => Go::open(SettingsScreen::new(app)),
            "help" => Go::open(Help::default()),
            "about" => Go::open(About),
            "quit" => Go::Quit,
            _ => return None,
        })
    }
}

/// As wide as `rect`, rippling gently.
pub(super) fn logo(canvas: &Canvas<'_>, rect: Rect) {
    let cells: usize = LOGO.iter().map(|letter| letter[0].len() + 1).sum::<usize>() - 1;
    let side = canvas.whole(rect.w / cells as f32);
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

//! Where people join with a button of their own, and choose a name and their options.

use crate::catalogue::GameEntry;
use crate::gfx::theme;
use crate::room::MAX_PEOPLE;
use crate::store::couch::Post;
use crate::store::settings::{Layout, SeatSetting};
use crate::ui::app::App;
use crate::ui::input::{Device, InputEvent, Press};
use crate::ui::screen::{Go, Screen};
use crate::ui::settings::{Typed, edit_seat_setting};
use crate::ui::widgets::{Button, Footer, ROW, Ui};
use crate::ui::words;

const HALVES: [(Post, Layout); 2] =
    [(Post::LeftKeys, Layout::LeftPlayer), (Post::RightKeys, Layout::RightPlayer)];
/// The buttons before this one steer, and their keys also work the menus.
const FIRST_ACTION: usize = 4;

pub(in crate::ui) struct CouchScreen {
    game: &'static GameEntry,
    chosen: usize,
    name: Typed,
    is_typing: bool,
}

fn label(post: Post) -> String {
    match post {
        Post::LeftKeys => tr!("post-left"),
        Post::RightKeys => tr!("post-right"),
        Post::Pad(number) => tr!("post-pad", number = number + 1),
    }
}

impl CouchScreen {
    pub(in crate::ui) fn new(game: &'static GameEntry, app: &App) -> Self {
        Self { game, chosen: 0, name: app.name_field(0), is_typing: false }
    }

    fn choose(&mut self, person: usize, app: &App) {
        (self.chosen, self.name) = (person, app.name_field(person));
    }

    fn join(&mut self, post: Post, app: &mut App) -> bool {
        let is_new = !app.couch.posts.contains(&post) && app.couch.posts.len() < MAX_PEOPLE;
        if is_new {
            app.set_posts([&app.couch.posts[..], &[post]].concat());
            self.choose(app.couch.people() - 1, app);
        }
        is_new
    }

    fn post_of(&self, press: Press, app: &App) -> Option<Post> {
        match press.device {
            Device::Pad(number) => {
                let leaves =
                    press.control.name() == "East" || press.control.name().starts_with("DPad");
                (!leaves).then_some(Post::Pad(number))
            }
            Device::Keyboard => HALVES.into_iter().find_map(|(post, layout)| {
                let mut actions = app.settings.bindings.of(self.game.id, layout).skip(FIRST_ACTION);
                (!self.is_typing && actions.any(|it| it.1.contains(&press.control))).then_some(post)
            }),
        }
    }

    fn list(&mut self, ui: &mut Ui<'_>, app: &mut App) {
        let names = app.names_here();
        for (person, row) in ui.list(app.couch.posts.len(), ROW) {
            if ui.tile(&format!("couch-{person}"), row) {
                self.choose(person, app);
            }
            let color = if person == self.chosen { theme::ACCENT } else { theme::TEXT };
            let post = (1.0, label(app.couch.posts[person]), theme::MUTED);
            ui.cells(row, &[(1.0, names[person].to_string(), color), post]);
        }
        if app.couch.posts.len() == MAX_PEOPLE {
            return;
        }
        ui.note(&tr!("couch-join"), theme::GOLD);
        for ((post, layout), id) in HALVES.into_iter().zip(["join-left", "join-right"]) {
            let mut actions = app.settings.bindings.of(self.game.id, layout).skip(FIRST_ACTION);
            let key = actions.find_map(|it| it.1.first().copied()).map(words::control);
            drop(actions);
            let text = key.map_or_else(|| label(post), |key| format!("{}: {key}", label(post)));
            if !app.couch.posts.contains(&post) && ui.button(id, ui.row(), &text) {
                self.join(post, app);
            }
        }
    }

    fn details(&mut self, ui: &mut Ui<'_>, app: &mut App) {
        self.name.show_name(ui, &tr!("player-name", number = self.chosen + 1), &mut app.settings);
        self.is_typing = ui.focused().is_some_and(|id| ui.is_editing(id));
        let party = app.party();
        let Some(companion) = self.chosen.checked_sub(1).and_then(|other| party.couch.get(other))
        else {
            let own = app.settings.seat_settings.iter_mut().filter(|it| it.game == self.game);
            return own.for_each(|setting| edit_seat_setting(ui, setting));
        };
        let mut options = companion.seat_options.clone();
        for option in self.game.seat_options {
            let mut setting =
                SeatSetting { game: self.game, option, value: options.get(self.game, option) };
            edit_seat_setting(ui, &mut setting);
            options.set(self.game, option, setting.value);
        }
        if options != companion.seat_options {
            app.couch.set_options(&companion.name, options);
        }
    }

    /// Those after them move up, with their names.
    fn remove_chosen(&mut self, app: &mut App) {
        let mut posts = app.couch.posts.clone();
        posts.remove(self.chosen);
        if let Some(other) = self.chosen.checked_sub(1) {
            app.settings.other_names[other..].rotate_left(1);
        }
        app.set_posts(posts);
        self.choose(0, app);
    }
}

impl Screen for CouchScreen {
    fn name(&self) -> &'static str {
        "couch"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let mut footer = Footer::back();
        footer
            .buttons
            .extend((self.chosen < app.couch.posts.len()).then(|| Button::named("remove")));
        let pressed = ui.page(&tr!("couch"), &footer, |ui| {
            let mut columns = ui.columns([1.0; 2]);
            columns.panel(ui, "", |ui| self.list(ui, app));
            columns.panel(ui, "", |ui| self.details(ui, app));
        })?;
        if pressed == "remove" {
            self.remove_chosen(app);
            return None;
        }
        app.save_settings();
        app.save_couch();
        Some(Go::Back)
    }

    fn intercept(&mut self, event: InputEvent, app: &mut App) -> bool {
        let InputEvent::Press(press) = event else { return false };
        self.post_of(press, app).is_some_and(|post| self.join(post, app))
    }
}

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
use crate::ui::widgets::{Footer, GAP, ROW, Ui};
use crate::ui::words;

const HALVES: [(Post, Layout); 2] =
    [(Post::LeftKeys, Layout::LeftPlayer), (Post::RightKeys, Layout::RightPlayer)];
/// The buttons before this one steer, and their keys also work the menus.
const FIRST_ACTION: usize = 4;

pub(in crate::ui) struct CouchScreen {
    game: &'static GameEntry,
    /// By person. The first is whoever opened the screen, and so has a post before anybody joins.
    posts: Vec<Post>,
    chosen: usize,
    name: Typed,
    is_typing: bool,
    /// The next press is the chosen person's new post.
    is_moving: bool,
}

fn label(post: Post) -> String {
    match post {
        Post::LeftKeys => tr!("post-left"),
        Post::RightKeys => tr!("post-right"),
        Post::Pad(number) => tr!("post-pad", number = number + 1),
    }
}

impl CouchScreen {
    pub(in crate::ui) fn new(game: &'static GameEntry, ui: &Ui<'_>, app: &App) -> Self {
        let posts = match ui.press().map(|press| press.device) {
            _ if app.couch.people() > 1 => app.couch.posts.clone(),
            Some(Device::Pad(number)) => vec![Post::Pad(number)],
            _ => vec![Post::LeftKeys],
        };
        let name = app.name_field(0);
        Self { game, posts, chosen: 0, name, is_typing: false, is_moving: false }
    }

    fn choose(&mut self, person: usize, app: &App) {
        (self.chosen, self.name, self.is_moving) = (person, app.name_field(person), false);
    }

    /// False if the post is somebody's already, so that its keys go on working the screen.
    fn claim(&mut self, post: Post, app: &mut App) -> bool {
        let mut person = self.chosen;
        match (self.is_moving, self.posts.iter().position(|&it| it == post)) {
            (true, Some(other)) => self.posts.swap(person, other),
            (true, None) => self.posts[person] = post,
            (false, None) if self.posts.len() < MAX_PEOPLE => {
                person = self.posts.len();
                self.posts.push(post);
            }
            (false, _) => return false,
        }
        app.set_posts(self.posts.clone());
        self.choose(person, app);
        true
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
        let (names, mut leaving) = (app.names_here(), None);
        for (person, mut row) in ui.list(self.posts.len(), ROW) {
            let cross = (person > 0).then(|| row.cut_right(ROW + GAP / 2.0).cut_right(ROW));
            if ui.tile(&format!("couch-{person}"), row) {
                self.choose(person, app);
            }
            let color = if person == self.chosen { theme::ACCENT } else { theme::TEXT };
            let post = if names.len() == 1 { tr!("post-all") } else { label(self.posts[person]) };
            ui.cells(row, &[(1.0, names[person].to_string(), color), (1.0, post, theme::MUTED)]);
            if cross.is_some_and(|it| ui.button(&format!("remove-{person}"), it, "×")) {
                leaving = Some(person);
            }
        }
        leaving.into_iter().for_each(|person| self.remove(person, app));
        if self.is_moving {
            let name = names.get(self.chosen).map(words::short).unwrap_or_default();
            ui.note(&tr!("couch-move", name = name), theme::GOLD);
        } else if self.posts.len() < MAX_PEOPLE {
            ui.note(&tr!("couch-join"), theme::GOLD);
        } else {
            return;
        }
        for ((post, layout), id) in HALVES.into_iter().zip(["join-left", "join-right"]) {
            let mut actions = app.settings.bindings.of(self.game.id, layout).skip(FIRST_ACTION);
            let key = actions.find_map(|it| it.1.first().copied()).map(words::control);
            drop(actions);
            let text = key.map_or_else(|| label(post), |key| format!("{}: {key}", label(post)));
            let is_free = self.is_moving || !self.posts.contains(&post);
            if is_free && !app.uses_touch && ui.button(id, ui.row(), &text) {
                self.claim(post, app);
            }
        }
    }

    fn details(&mut self, ui: &mut Ui<'_>, app: &mut App) {
        self.name.show_name(ui, &tr!("player-name", number = self.chosen + 1), &mut app.settings);
        self.is_typing = ui.focused().is_some_and(|id| ui.is_editing(id));
        if self.posts.len() > 1 {
            let post = if self.is_moving { "?".to_owned() } else { label(self.posts[self.chosen]) };
            self.is_moving ^= ui.opener("post", &tr!("post"), (&post, theme::GOLD));
        }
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

    /// Those after them move up, with their names. The first cannot go, since the settings are theirs.
    fn remove(&mut self, person: usize, app: &mut App) {
        self.posts.remove(person);
        app.settings.other_names[person - 1..].rotate_left(1);
        app.set_posts(self.posts.clone());
        self.choose(0, app);
    }
}

impl Screen for CouchScreen {
    fn name(&self) -> &'static str {
        "couch"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.page(&tr!("couch"), &Footer::back(), |ui| {
            let mut columns = ui.columns([1.0; 2]);
            columns.panel(ui, "", |ui| self.list(ui, app));
            columns.panel(ui, "", |ui| self.details(ui, app));
        })?;
        app.save_settings();
        app.save_couch();
        Some(Go::Back)
    }

    fn intercept(&mut self, event: InputEvent, app: &mut App) -> bool {
        let InputEvent::Press(press) = event else { return false };
        self.post_of(press, app).is_some_and(|post| self.claim(post, app))
    }
}

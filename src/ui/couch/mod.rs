//! Up to four people at this machine.

mod screen;

pub(super) use screen::CouchScreen;

use super::app::App;
use super::settings::Typed;
use super::widgets::Ui;
use super::words;
use crate::catalogue::GameEntry;
use crate::client::Config;
use crate::gfx::theme;
use crate::room::{Companion, Person};
use crate::sim::Name;
use crate::store::couch::{Couch, Post};
use crate::store::profile::is_same_player;
use crate::store::settings::OTHER_NAMES;

impl App {
    /// No two are the same, or they would share their records.
    pub(super) fn names_here(&self) -> Vec<Name> {
        let mut names = vec![self.settings.name.clone()];
        for (number, chosen) in (2..=self.couch.people()).zip(&self.settings.other_names) {
            let is_usable =
                |name: &Name| !name.is_blank() && !names.iter().any(|it| is_same_player(it, name));
            let numbered =
                (number..).map(|number| Name::new(&tr!("numbered-player", number = number)));
            let name = [chosen.clone()].into_iter().chain(numbered).find(is_usable);
            names.extend(name);
        }
        names
    }

    /// With the others on the couch.
    pub(super) fn party(&self) -> Person {
        let person = self.person();
        let companion = |name: Name| {
            let seat_options = self.couch.options_of(&name).unwrap_or(&person.seat_options).clone();
            Companion { name, seat_options }
        };
        let couch = self.names_here().into_iter().skip(1).map(companion).collect();
        Person { couch, ..person }
    }

    pub(super) fn party_config(&self) -> Config {
        Config { person: self.party(), ..self.client_config() }
    }

    /// The names are kept, so that records stay under them if the language changes.
    pub(super) fn set_posts(&mut self, posts: Vec<Post>) {
        self.couch.posts = if posts.len() > 1 { posts } else { Vec::new() };
        for (name, kept) in
            self.names_here().into_iter().skip(1).zip(&mut self.settings.other_names)
        {
            *kept = name;
        }
        self.save_settings();
        self.save_couch();
    }

    /// After a crash, those who were here come back too.
    pub(super) fn restore_couch(&mut self) {
        self.couch = Couch::load(&self.data_dir);
    }

    fn save_couch(&mut self) {
        if let Err(error) = self.couch.save(&self.data_dir) {
            self.toasts.warn(tr!("not-exported", cause = error.to_string()));
        }
    }

    /// The field for the name of a person, from 0.
    fn name_field(&self, person: usize) -> Typed {
        match person.checked_sub(1) {
            None => Typed::name("name", &self.settings.name),
            Some(other) => Typed::name(OTHER_NAMES[other], &self.settings.other_names[other]),
        }
    }
}

/// The row that says who plays here, and leads to the couch. True when pressed. Two cannot share
/// one touch screen, so there it is only for a game's seat options.
pub(super) fn row(ui: &mut Ui<'_>, app: &App, game: &GameEntry) -> bool {
    let names = match app.names_here().as_slice() {
        _ if app.uses_touch && app.couch.people() == 1 && game.seat_options.is_empty() => {
            return false;
        }
        [alone] if !app.uses_touch => tr!("couch-alone", name = words::short(alone)),
        names => words::regulars(names),
    };
    ui.opener("couch", &tr!("couch"), (&names, theme::GOLD))
}

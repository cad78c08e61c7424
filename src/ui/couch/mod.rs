//! Up to four people at this machine.

mod screen;

pub(super) use screen::CouchScreen;

use super::app::App;
use super::settings::Typed;
use super::widgets::Ui;
use crate::client::Config;
use crate::room::{Companion, Person};
use crate::sim::Name;
use crate::store::couch::{Couch, Post};
use crate::store::profile::is_same_player;
use crate::store::settings::OTHER_NAMES;

impl App {
    /// No two are the same, or they would share their records.
    fn names_here(&self) -> Vec<Name> {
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
    fn set_posts(&mut self, posts: Vec<Post>) {
        self.couch.posts = posts;
        for (name, kept) in
            self.names_here().into_iter().skip(1).zip(&mut self.settings.other_names)
        {
            *kept = name;
        }
        self.save_settings();
        self.save_couch();
    }

    /// Those who have chosen a post keep it.
    pub(super) fn set_people(&mut self, people: usize) {
        let chosen = self.couch.posts.iter().copied();
        let usual = Post::USUAL.into_iter().filter(|post| !self.couch.posts.contains(post));
        self.set_posts(chosen.chain(usual).take(people).filter(|_| people > 1).collect());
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
    pub(super) fn name_field(&self, person: usize) -> Typed {
        match person.checked_sub(1) {
            None => Typed::name("name", &self.settings.name),
            Some(other) => Typed::name(OTHER_NAMES[other], &self.settings.other_names[other]),
        }
    }
}

/// The row that leads to the couch. Says whether it was pressed. Two cannot share one touch screen.
pub(super) fn button(ui: &mut Ui<'_>, app: &App) -> bool {
    (!app.uses_touch || app.couch.people() > 1)
        && ui.button("couch", ui.row(), &tr!("couch-button", count = app.couch.people()))
}

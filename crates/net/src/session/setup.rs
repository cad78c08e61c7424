//! What a session is opened with.

use std::path::PathBuf;
use std::time::Duration;

use tandem_core::catalogue::{Catalogue, Choices, GameEntry};
use tandem_core::netplay::Privacy;
use tandem_core::room::{Companion, MAX_PEOPLE, Person, RoomSettings};
use tandem_core::sim::{Name, Rng, Seat};

use super::Error;
use crate::client::impair::Impaired;
use crate::client::meet::Meeting;
use crate::client::{Config, Plan, random_seed};
use crate::store::DataDir;
use crate::transport::{Network, page_address};

/// Who is at this machine, and how it meets the others.
///
/// By default peers meet through public Nostr relays, and play over a public relay if they find no
/// direct path. Whoever joins by a link goes where the link says.
#[derive(Clone, Debug)]
pub struct Player {
    names: Vec<String>,
    folder: Option<PathBuf>,
    meeting: Meeting,
    privacy: Privacy,
    bad_network: Option<(Duration, f64)>,
}

impl Player {
    /// A name is cut to one line of 32 characters.
    pub fn new(name: &str) -> Self {
        let page = page_address().and_then(|it| Some(it.split(['?', '#']).next()?.to_owned()));
        let meeting = Meeting { port_mapping: true, web_url: page, ..Meeting::default() };
        let (folder, privacy, bad_network) = Default::default();
        Self { names: vec![name.to_owned()], folder, meeting, privacy, bad_network }
    }

    /// One more person at this machine, up to four in all. See [`set_input_of`](super::Session::set_input_of).
    pub fn and(mut self, name: &str) -> Self {
        self.names.push(name.to_owned());
        self
    }

    /// Where the key, the replays and the desync reports are kept, instead of the platform's data
    /// folder for `tandem-ID`. Rejoining takes the same folder.
    pub fn folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Meets at this `tandem serve`, and contacts nothing else.
    pub fn server(mut self, url: &str) -> Self {
        self.meeting.server = Some(url.to_owned());
        self
    }

    /// Meets through this Nostr relay instead of the public ones. It can be given several.
    pub fn nostr(mut self, url: &str) -> Self {
        self.meeting.nostr.push(url.to_owned());
        self
    }

    /// A STUN or TURN server, or `none`. It can be given several.
    pub fn ice(mut self, url: &str) -> Self {
        self.meeting.ice.push(url.to_owned());
        self
    }

    /// A relay in iroh's protocol for when no other route works, or `none`. It can be given several.
    pub fn fallback(mut self, url: &str) -> Self {
        self.meeting.fallback.push(url.to_owned());
        self
    }

    /// Asks the home router for no port.
    pub fn without_port_mapping(mut self) -> Self {
        self.meeting.port_mapping = false;
        self
    }

    /// Shows this machine's address to no other player. Play then needs TURN or a relay.
    pub fn hiding_address(self) -> Self {
        Self { privacy: Privacy::Hide, ..self }
    }

    /// For testing: all that arrives is late by half of `round_trip`, and some game packets are lost.
    pub fn on_bad_network(self, round_trip: Duration, loss_percent: f64) -> Self {
        Self { bad_network: Some((round_trip, loss_percent)), ..self }
    }

    pub(super) fn meeting(&self) -> Meeting {
        Meeting { title: self.names[0].clone(), ..self.meeting.clone() }
    }

    pub(super) fn impair(&self, network: Box<dyn Network>) -> Box<dyn Network> {
        let Some((round_trip, loss)) = self.bad_network else { return network };
        Box::new(Impaired::new(network, round_trip, loss, Rng::new(random_seed(), 0)))
    }

    pub(super) fn config(&self, catalogue: &'static Catalogue) -> Result<Config, Error> {
        let names = Vec::from_iter(self.names.iter().map(|it| Name::new(it)));
        if names.len() > MAX_PEOPLE || names.iter().any(Name::is_blank) {
            return Err(Error::new(format!(
                "one machine takes 1 to {MAX_PEOPLE} people, each with a name"
            )));
        }
        let companion =
            |name: &Name| Companion { name: name.clone(), seat_options: Default::default() };
        let couch = names[1..].iter().map(companion).collect();
        let person = Person { couch, ..Person::alone(names[0].clone(), Default::default()) };
        let data_dir = match &self.folder {
            Some(folder) => DataDir::at(folder),
            None => DataDir::of_app(&format!("tandem-{}", catalogue.games[0].id))
                .map_err(|cause| Error::new(format!("{cause}; name one with `Player::folder`")))?,
        };
        Ok(Config {
            privacy: self.privacy,
            keeps_records: false,
            ..Config::new(catalogue, data_dir, person)
        })
    }
}

/// The match that a host sets up.
#[derive(Clone, Debug)]
pub struct Table {
    people: u8,
    bots: Vec<u8>,
    choices: Choices,
    settings: Vec<(String, String)>,
    pub(super) seed: Option<u64>,
    wait: Duration,
    is_test: bool,
}

impl Table {
    /// It starts once so many people have sat down, those at the host's machine included. Offline,
    /// bots take the seats that are left.
    pub fn of(people: u8) -> Self {
        let (bots, choices, settings, seed, is_test) = Default::default();
        let wait = Duration::from_secs(RoomSettings::DEFAULT_WAIT_SECONDS.into());
        Self { people, bots, choices, settings, seed, wait, is_test }
    }

    /// One more seat, for the game's bot at a level from 1 to 5.
    pub fn bot(mut self, level: u8) -> Self {
        self.bots.push(level);
        self
    }

    /// The mode, rules, map, level and frame limit. By default it is the first mode that fits the seats.
    pub fn choices(self, choices: Choices) -> Self {
        Self { choices, ..self }
    }

    /// Sets one of the game's options for the match, as `--set KEY=VALUE` does.
    pub fn set(mut self, key: &str, value: &str) -> Self {
        self.settings.push((key.to_owned(), value.to_owned()));
        self
    }

    /// The seed of every match, instead of a new one each time.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// How long the seat of somebody who is away is kept: a minute by default, and ten at most.
    pub fn wait(self, wait: Duration) -> Self {
        Self { wait, ..self }
    }

    /// Lets any player [cause a desync](super::Session::inject_desync).
    pub fn for_testing(self) -> Self {
        Self { is_test: true, ..self }
    }

    pub(super) fn people(&self) -> usize {
        self.people.into()
    }

    /// `here` people are at this machine. If nobody else `can_come`, bots sit for the rest.
    pub(super) fn plan(
        &self,
        game: &GameEntry,
        here: usize,
        can_come: bool,
    ) -> Result<Plan, Error> {
        let Some(others) = self.people().checked_sub(here) else {
            return Err(Error::new(format!(
                "a table of {} has no room for the {here} at this machine",
                self.people
            )));
        };
        if let Some(level) = self.bots.iter().find(|level| !game.bot_levels().contains(level)) {
            return Err(Error::new(format!("{} has no bots of level {level}", game.id)));
        }
        let seats = self.people() + self.bots.len();
        let mut options = game.options(&self.choices, seats).map_err(Error::new)?;
        game.check_seats(&options, seats).map_err(Error::new)?;
        for (key, value) in &self.settings {
            let (option, value) = game.read_setting(&options, key, value).map_err(Error::new)?;
            if !game.match_options.contains(option) {
                return Err(Error::new(format!(
                    "{} is an option of a seat, not of the match",
                    option.id
                )));
            }
            option.store(value, &mut options.values);
        }
        let wait_seconds = self.wait.as_secs().min(RoomSettings::MAX_WAIT_SECONDS.into()) as u16;
        let settings = RoomSettings {
            max_players: self.people,
            wait_seconds,
            test: self.is_test,
            ..RoomSettings::new(options)
        };
        let stand_ins =
            std::iter::repeat_n(Seat::DEFAULT_BOT_LEVEL, if can_come { 0 } else { others });
        Ok(Plan { bots: stand_ins.chain(self.bots.clone()).collect(), ..Plan::new(settings) })
    }
}

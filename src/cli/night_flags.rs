//! The flags of `host` for more people than seats, for strangers and for an audience.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::{Context, Failure};
use crate::catalogue::Choices;
use crate::client::{Plan, new_gallery_code};
use crate::room::{Format, Lock, Rotation, System};

const PARTY_WINS: u8 = 3;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    /// The losers make way
    WinnerStays,
    /// Whoever has sat longest makes way
    Rotate,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Pairing {
    /// One lost series puts an entrant out
    Single,
    /// Two lost series do
    Double,
    /// Everybody meets everybody
    RoundRobin,
}

impl From<Order> for Rotation {
    fn from(order: Order) -> Self {
        match order {
            Order::WinnerStays => Self::WinnerStays,
            Order::Rotate => Self::Rotate,
        }
    }
}

impl From<Pairing> for System {
    fn from(pairing: Pairing) -> Self {
        match pairing {
            Pairing::Single => Self::Single,
            Pairing::Double => Self::Double,
            Pairing::RoundRobin => Self::RoundRobin,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Game night")]
pub(super) struct NightFlags {
    /// Whoever finds the seats full waits for a turn: one match, or one series
    #[arg(long, value_name = "ORDER", ignore_case = true, conflicts_with = "from")]
    queue: Option<Order>,
    /// With --queue and --headless: everybody stops after so many turns [default: never]
    #[arg(long, value_name = "N", requires_all = ["queue", "headless"], value_parser = value_parser!(u32).range(1..))]
    turns: Option<u32>,
    /// Play a tournament, each pairing a series of --first-to [default: 1]
    #[arg(long, value_name = "SYSTEM", ignore_case = true, requires = "entrants")]
    #[arg(conflicts_with_all = ["queue", "from", "players", "bots"])]
    tournament: Option<Pairing>,
    /// With --tournament: it is drawn once so many have come, the host included
    #[arg(long, value_name = "2..32", requires = "tournament", value_parser = value_parser!(u8).range(2..=32))]
    entrants: Option<u8>,
    /// With --tournament and --headless: write the standings and their replays to this zip file
    #[arg(long, value_name = "FILE", requires_all = ["tournament", "headless"])]
    pub(super) standings: Option<PathBuf>,
    /// Play these in turn with one score, as a series of --first-to [default: 3]
    #[arg(long, value_name = "GAME[:MODE],...", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["from", "game", "mode", "rules", "map", "level", "tournament"])]
    playlist: Vec<String>,
    /// Let nobody new in once the first match has begun
    #[arg(long)]
    lock: bool,
    /// Also print a link with which people can watch and never sit [default: if links open a page]
    #[arg(long, conflicts_with_all = ["listen", "no_spectators"])]
    watch_link: bool,
    /// Publish the matches at the server, and print the address to `watch`
    #[arg(long)]
    pub(super) broadcast: bool,
    /// Put the room in the server's list, where anybody can join it
    #[arg(long)]
    pub(super) public: bool,
}

impl NightFlags {
    pub(super) fn apply(&self, plan: &mut Plan, context: &Context) -> Result<(), Failure> {
        let settings = &mut plan.settings;
        for entry in &self.playlist {
            let (game, mode) =
                entry.split_once(':').map_or((&**entry, None), |it| (it.0, Some(it.1.to_owned())));
            let (game, seats) = (
                context.catalogue.find(game)?,
                usize::from(settings.max_players) + plan.bots.len(),
            );
            let choices =
                Choices { mode, frame_limit: settings.options.frame_limit, ..Choices::default() };
            let options = game.options(&choices, seats)?;
            game.check_seats(&options, seats)?;
            if !settings.playlist.contains(&options) {
                settings.playlist.push(options);
            }
        }
        if let Some(first) = settings.playlist.first() {
            settings.options = first.clone();
            settings.first_to = if settings.first_to == 0 { PARTY_WINS } else { settings.first_to };
        }
        if self.lock {
            settings.lock = Lock::AtFirstMatch;
        }
        settings.is_listed = self.public;
        settings.gallery = self.watch_link.then(new_gallery_code);
        if let Some(rotation) = self.queue.map(Rotation::from) {
            plan.format = Format::Queue { rotation, turns_left: self.turns };
        }
        if let Some(system) = self.tournament.map(System::from) {
            plan.format = Format::SignUp { system, entrants: self.entrants };
        }
        settings.check(context.catalogue).map_err(Failure::usage)?;
        plan.format.check(settings, context.catalogue).map_err(Failure::usage)
    }
}

//! The flags that choose a match's options, and what they come to.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Context, Failure};
use crate::catalogue::{Catalogue, Choices, GameEntry, SeatOptions, is_typed};
use crate::games::blocks::fumen;
use crate::sim::{Line, Options};
use crate::store::maps;

#[derive(Args)]
#[command(next_help_heading = "Match")]
pub(super) struct RuleFlags {
    /// One of the game's modes [default: the first that fits the seats]
    #[arg(long)]
    mode: Option<String>,
    /// One of the game's rule sets
    #[arg(long)]
    rules: Option<String>,
    /// One of the game's maps, or a file with your own
    #[arg(long, value_name = "NAME|FILE")]
    map: Option<String>,
    /// Start from this board and queue: a v115@ text, or a link that holds one
    #[arg(long, value_name = "TEXT", conflicts_with = "map")]
    fumen: Option<String>,
    /// The starting level
    #[arg(long, value_name = "N")]
    level: Option<u8>,
    #[command(flatten)]
    pub(super) set: SetFlags,
    /// The same seed gives the same pieces and events [default: random]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

#[derive(Args)]
pub(super) struct SetFlags {
    /// Set an option that `tandem games` lists; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = parse_setting)]
    pub(super) settings: Vec<(String, String)>,
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) =
        text.split_once('=').ok_or("write KEY=VALUE; `tandem games` lists the keys")?;
    Ok((key.to_owned(), value.to_owned()))
}

impl RuleFlags {
    /// `seats` only picks the default mode.
    pub(super) fn options(
        &self,
        game: &GameEntry,
        seats: usize,
        frame_limit: Option<u32>,
        context: &Context,
    ) -> Result<Options, Failure> {
        let file = self.map_file(game, context);
        let pages = self.fumen.as_deref().map(fumen::read).transpose().map_err(Failure::usage)?;
        let no_boards = || Failure::usage(format!("{} has no boards; leave out --fumen", game.id));
        let coach = pages.as_ref().map(|_| game.coach.ok_or_else(no_boards)).transpose()?;
        let practice = coach.filter(|_| seats == 1).map(|coach| coach.practice_mode().to_owned());
        let choices = Choices {
            mode: self.mode.clone().or(practice),
            rules: self.rules.clone(),
            map: self.map.clone().filter(|_| file.is_none()),
            level: self.level,
            frame_limit,
        };
        let mut options = game.options(&choices, seats)?;
        if let Some(path) = file {
            let faulty = |error| Failure::usage(format!("{}: {error}", path.display()));
            options.play_on(maps::load(&path, game).map_err(faulty)?);
        }
        if let Some(pages) = pages {
            game.start_from(&fumen::position(&pages), &mut options);
        }
        for (key, value) in &self.set.settings {
            let (option, value) = game.read_setting(&options, key, value)?;
            if game.match_options.contains(option) {
                option.store(value, &mut options.values);
            }
        }
        Ok(options)
    }

    /// A path, or the name of a file in the game's map folder. The game's own maps come first.
    pub(super) fn map_file(&self, game: &GameEntry, context: &Context) -> Option<PathBuf> {
        let asked = self.map.as_deref().filter(|_| game.check_map.is_some())?;
        if game.maps.iter().any(|map| is_typed(map, asked)) {
            return None;
        }
        if asked.contains(['.', '/', '\\']) || Path::new(asked).is_file() {
            return Some(asked.into());
        }
        let kept = maps::list(&context.data_dir().ok()?.maps(game));
        kept.into_iter()
            .find(|it| is_typed(&it.file_stem().unwrap_or_default().to_string_lossy(), asked))
    }
}

impl SetFlags {
    /// Sets those that are a seat's, in each game that has them, and gives the first key that is not.
    pub(super) fn set_seat(
        &self,
        games: &[&'static GameEntry],
        chosen: &mut SeatOptions,
    ) -> Result<Option<&str>, Failure> {
        let mut other = None;
        for (key, value) in &self.settings {
            let declared =
                games.iter().flat_map(|&game| game.seat_options.iter().map(move |it| (game, it)));
            let named: Vec<_> = declared.filter(|(_, option)| is_typed(option.id, key)).collect();
            other = other.or(named.is_empty().then_some(key.as_str()));
            for (game, option) in named {
                chosen.set(game, option, option.read(value)?);
            }
        }
        Ok(other)
    }

    /// For whoever does not choose the match's options.
    pub(super) fn set_seat_only(
        &self,
        catalogue: &Catalogue,
        chosen: &mut SeatOptions,
    ) -> Result<(), Failure> {
        let Some(key) = self.set_seat(catalogue.games, chosen)? else { return Ok(()) };
        let keys: Vec<_> = catalogue.seat_options().map(|(_, option)| option.id).collect();
        Err(Failure::usage(format!(
            "\"{}\" is no option of your own seat, and the match's are set already; choose from {}",
            Line::<40>::new(key),
            keys.join(", ")
        )))
    }
}

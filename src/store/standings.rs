//! A tournament's results, as they are printed and exported.

use std::fmt;
use std::io::{self, Cursor, Write};

use serde::Serialize;
use zip::write::SimpleFileOptions;

use super::{DataDir, bounded, replays};
use crate::catalogue::Catalogue;
use crate::replay::MAX_FILE_BYTES;
use crate::sim::Name;

/// Only the newest are looked through. The largest round robin, first to three, has 2,480 matches.
const MAX_SEARCHED: usize = 5000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Standings {
    pub(crate) finished: bool,
    pub(crate) standings: Vec<StandingRecord>,
    /// Those that are decided, in the bracket's order.
    pub(crate) bouts: Vec<BoutRecord>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct StandingRecord {
    pub(crate) place: usize,
    pub(crate) name: Name,
    pub(crate) wins: usize,
    pub(crate) losses: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct BoutRecord {
    pub(crate) stage: String,
    pub(crate) round: u8,
    pub(crate) winner: Name,
    pub(crate) loser: Name,
    /// `None` if it was awarded.
    pub(crate) score: Option<[u8; 2]>,
    #[serde(skip)]
    pub(crate) series: Option<u64>,
    /// Only in an archive: the names of its files there.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) replays: Vec<String>,
}

impl fmt::Display for BoutRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stage, round, winner, loser, score, .. } = self;
        let how = score.map_or("awarded".to_owned(), |[won, lost]| format!("{won}-{lost}"));
        write!(f, "{stage} {round}: {winner} beat {loser}, {how}")
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.finished { "Final standings" } else { "Standings so far" })?;
        self.standings.iter().try_for_each(|StandingRecord { place, name, wins, losses }| {
            write!(f, "\n  {place:>2}. {name} ({wins} won, {losses} lost)")
        })
    }
}

impl Standings {
    /// No file in it is named for anything that a person typed.
    pub(crate) fn archive(
        mut self,
        data_dir: &DataDir,
        catalogue: &Catalogue,
    ) -> io::Result<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let mut add = |name: &str, bytes: &[u8]| {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(bytes)
        };
        let newest = replays::stamped(&data_dir.replays()).into_iter().take(MAX_SEARCHED);
        for (_, path) in newest {
            let Ok(bytes) = bounded::read(&path, MAX_FILE_BYTES) else { continue };
            let Some(round) = catalogue.read_replay(&bytes).ok().and_then(|it| it.header.round)
            else {
                continue;
            };
            let mut bouts = (1..).zip(&mut self.bouts);
            let Some((number, bout)) = bouts.find(|(_, it)| it.series == Some(round.series)) else {
                continue;
            };
            let name = format!("replays/bout-{number:03}-match-{:02}.tandem", round.number);
            if let Err(index) = bout.replays.binary_search(&name) {
                add(&name, &bytes)?;
                bout.replays.insert(index, name);
            }
        }
        let bouts: String =
            (1..).zip(&self.bouts).map(|(number, bout)| format!("{number:03} {bout}\n")).collect();
        add("standings.txt", format!("{self}\n\n{bouts}").as_bytes())?;
        add("standings.json", &serde_json::to_vec_pretty(&self)?)?;
        Ok(zip.finish()?.into_inner())
    }
}

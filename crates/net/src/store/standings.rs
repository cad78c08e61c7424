//! A tournament's results, as they are printed and exported.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Cursor, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use tandem_core::catalogue::Catalogue;
use tandem_core::replay::{Credit, MAX_FILE_BYTES};
use tandem_core::sim::Name;
use zip::write::SimpleFileOptions;

use super::{DataDir, bounded, replays};

/// Only the newest are looked through. The largest round robin, first to three, has 2,480 matches.
const MAX_SEARCHED: usize = 5000;
const JSON_FILE: &str = "standings.json";

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Standings {
    pub finished: bool,
    pub(crate) standings: Vec<StandingRecord>,
    /// Those that are decided, in the bracket's order.
    pub bouts: Vec<BoutRecord>,
    pub(crate) abandoned: Vec<AbandonedBout>,
}

/// Both of its entrants had left, so both have lost it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct AbandonedBout {
    pub(crate) stage: String,
    pub(crate) round: u8,
    pub(crate) losers: [Name; 2],
}

/// How a bout was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, derive_more::Display)]
#[serde(rename_all = "lowercase")]
pub(crate) enum How {
    #[display("")]
    Played,
    #[display(", awarded to the earlier seed")]
    Seed,
    #[display(", awarded for absence")]
    Absence,
    #[display(", awarded for a desync")]
    Desync,
    #[display(", awarded by hand")]
    Hand,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct StandingRecord {
    pub(crate) place: usize,
    pub(crate) name: Name,
    pub(crate) wins: usize,
    pub(crate) losses: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BoutRecord {
    pub(crate) stage: String,
    pub(crate) round: u8,
    pub(crate) winner: Name,
    pub(crate) loser: Name,
    /// `None` if it was awarded.
    pub(crate) score: Option<[u8; 2]>,
    pub(crate) how: How,
    #[serde(skip)]
    pub(crate) series: Option<u64>,
    /// Only in an archive: the names of its files there.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) replays: Vec<String>,
}

impl fmt::Display for BoutRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stage, round, winner, loser, score, how, .. } = self;
        let score = score.map(|[won, lost]| format!(", {won}-{lost}")).unwrap_or_default();
        write!(f, "{stage} {round}: {winner} beat {loser}{score}{how}")
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.finished { "Final standings" } else { "Standings so far" })?;
        if self.bouts.iter().any(|it| it.how == How::Hand) {
            f.write_str(", with a bout awarded by hand")?;
        }
        self.standings.iter().try_for_each(|StandingRecord { place, name, wins, losses }| {
            write!(f, "\n  {place:>2}. {name} ({wins} won, {losses} lost)")
        })
    }
}

/// `standings.json`.
#[derive(Serialize, Deserialize)]
struct Exported<S> {
    #[serde(flatten)]
    standings: S,
    /// Those that the archive does not have to their end, by the names that they would have.
    missing_replays: Vec<String>,
}

/// A replay of one of a bout's matches.
struct Found {
    bytes: Vec<u8>,
    /// None if the file is cut off.
    result: Option<Credit>,
}

impl Standings {
    pub(crate) fn archive(self, data_dir: &DataDir, catalogue: &Catalogue) -> io::Result<Vec<u8>> {
        self.archive_with(None, data_dir, catalogue)
    }

    /// A zip file, in which nothing is named for anything that a person typed. `recorded` is a replay
    /// to look at besides those in the replay folder.
    pub fn archive_with(
        mut self,
        recorded: Option<&Path>,
        data_dir: &DataDir,
        catalogue: &Catalogue,
    ) -> io::Result<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let mut add = |name: &str, bytes: &[u8]| {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(bytes)
        };
        let found = self.find_replays(recorded, data_dir, catalogue);
        let mut missing_replays = Vec::new();
        for ((number, bout), found) in (1..).zip(&mut self.bouts).zip(found) {
            let name = |round| format!("replays/bout-{number:03}-match-{round:02}.tandem");
            for (&round, replay) in &found {
                add(&name(round), &replay.bytes)?;
                bout.replays.push(name(round));
            }
            let is_missing = |round: &u32| found.get(round).is_none_or(|it| it.result.is_none());
            missing_replays.extend((1..=bout.matches_known(&found)).filter(is_missing).map(name));
        }
        let bouts: String =
            (1..).zip(&self.bouts).map(|(number, bout)| format!("{number:03} {bout}\n")).collect();
        let missing: String =
            missing_replays.iter().map(|name| format!("Missing or cut off: {name}\n")).collect();
        add("standings.txt", format!("{self}\n\n{bouts}{missing}").as_bytes())?;
        add(
            JSON_FILE,
            &serde_json::to_vec_pretty(&Exported { standings: self, missing_replays })?,
        )?;
        Ok(zip.finish()?.into_inner())
    }

    /// By bout, and then by the match's number in it.
    fn find_replays(
        &self,
        recorded: Option<&Path>,
        data_dir: &DataDir,
        catalogue: &Catalogue,
    ) -> Vec<BTreeMap<u32, Found>> {
        let mut found = Vec::from_iter(self.bouts.iter().map(|_| BTreeMap::<_, Found>::new()));
        let newest = replays::stamped(&data_dir.replays()).into_iter().take(MAX_SEARCHED);
        // Reading a pipe would block.
        let recorded = recorded.filter(|path| path.is_file()).map(Path::to_owned);
        for path in recorded.into_iter().chain(newest.map(|(_, path)| path)) {
            let Ok(bytes) = bounded::read(&path, MAX_FILE_BYTES) else { continue };
            let Ok(replay) = catalogue.read_replay(&bytes) else { continue };
            if let Some(round) = replay.header.round
                && let Some(bout) = self.bouts.iter().position(|it| it.series == Some(round.series))
                && found[bout].get(&round.number).is_none_or(|it| it.result.is_none())
            {
                found[bout].insert(round.number, Found { bytes, result: replay.credit() });
            }
        }
        found
    }
}

impl BoutRecord {
    /// The score counts only the matches that somebody won, so the replays must tell of the others.
    fn matches_known(&self, found: &BTreeMap<u32, Found>) -> u32 {
        let results = found.values().filter_map(|it| it.result.as_ref());
        let undecided = results.filter(|it| it.winners.is_empty()).count() as u32;
        let scored = |[won, lost]: [u8; 2]| (u32::from(won) + u32::from(lost) + undecided).max(1);
        // A number comes from a file, and so may be anything.
        let last_found = found.keys().last().map_or(0, |&last| last.min(MAX_SEARCHED as u32));
        self.score.map_or(0, scored).max(last_found)
    }
}

/// The replays that an archive says it lacks.
pub fn missing_replays(archive: &[u8]) -> io::Result<Vec<String>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(archive))?;
    let exported: Exported<()> = serde_json::from_reader(zip.by_name(JSON_FILE)?)?;
    Ok(exported.missing_replays)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use tandem_core::replay::{Header, MatchResult, Round, Writer};
    use tandem_core::sim::{Outcome, SeatSet, Verdict};
    use tandem_games::{self as games, BUILTIN, Choices};

    /// With no `outcome` it is cut off.
    fn replay(series: u64, number: u32, outcome: Option<Outcome>) -> Vec<u8> {
        let setup = games::TABLE[0].bot_match(&Choices::default(), 2, 1).unwrap();
        let state = games::start(&setup).unwrap();
        let round = Some(Round { series, number });
        let mut writer = Writer::new(&Header { round, ..Header::new(setup, 0) });
        if let Some(outcome) = outcome {
            let winners = SeatSet::from_iter((outcome == Outcome::Win).then_some(0));
            writer.finish(&state, &MatchResult::new(&state, Verdict { outcome, winners }));
        }
        writer.take()
    }

    #[test]
    fn an_archive_names_the_replays_that_it_lacks_or_has_only_in_part() {
        let home = tempfile::TempDir::new().unwrap();
        let (data_dir, recorded) = (DataDir::at(home.path()), home.path().join("first.tandem"));
        let (won, drawn) = (Some(Outcome::Win), Some(Outcome::Draw));
        fs::write(&recorded, replay(1, 1, won)).unwrap();
        fs::create_dir(data_dir.replays()).unwrap();
        let kept = [(1, 3, won), (1, 3, None), (2, 1, drawn), (2, 2, won), (3, 1, None)];
        for (index, (series, number, outcome)) in kept.into_iter().enumerate() {
            let path = data_dir.replays().join(format!("{index}.tandem"));
            fs::write(path, replay(series, number, outcome)).unwrap();
        }
        let bout = |(series, score)| BoutRecord {
            stage: "winners".to_owned(),
            round: 1,
            winner: Name::new("Ann"),
            loser: Name::new("Bo"),
            score,
            how: How::Played,
            series: Some(series),
            replays: Vec::new(),
        };
        let scores = [Some([2, 1]), Some([2, 0]), Some([1, 0]), None];
        let bouts = (1..).zip(scores).map(bout).collect();
        let standings =
            Standings { finished: true, standings: Vec::new(), bouts, abandoned: Vec::new() };
        let archive = standings.archive_with(Some(&recorded), &data_dir, &BUILTIN).unwrap();
        assert_eq!(
            missing_replays(&archive).unwrap(),
            ["001-match-02", "002-match-03", "003-match-01"]
                .map(|it| format!("replays/bout-{it}.tandem"))
        );
        let zip = zip::ZipArchive::new(Cursor::new(archive)).unwrap();
        assert_eq!(zip.file_names().filter(|name| name.ends_with(".tandem")).count(), 5);
    }
}

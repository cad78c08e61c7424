//! What must hold whatever happens.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use tandem_core::netplay::{Privacy, Violation};
use tandem_core::replay::PlayedBy;
use tandem_core::room::testing::seconds;
use tandem_core::room::testing::world::total;
use tandem_core::room::{Closed, Farewell, Notice, Roster};
use tandem_core::sim::{Checksum, Name, Outcome, Setup};

use super::faults::Tainted;
use super::{LONGEST_WAIT, Tally};
use crate::client::tests::GAMES;
use crate::client::tests::town::Town;
use crate::client::tests::verified;
use crate::client::{Stop, Summary};
use crate::store::profile::Standing;
use crate::store::standings::{How, Standings};

#[derive(Default)]
pub(super) struct Watch {
    /// For each match, the epochs in which frames were played, each with all its ancestors.
    played: BTreeMap<u128, Vec<Vec<u128>>>,
    /// Each resident's epoch and whether it is stopped, and since when both are so.
    states: BTreeMap<usize, ((u128, bool), Duration)>,
    /// The epochs in which somebody took their seat again, after a restart or a stand-in or a wait.
    pub(super) returns: BTreeSet<u128>,
    /// Each resident's roster when it was last checked.
    rosters: BTreeMap<usize, Roster>,
    /// By tournament, who is first in its final standings.
    pub(super) champions: BTreeMap<u128, Vec<String>>,
    pub(super) signed_awards: BTreeSet<String>,
    /// The final states that hubs have been seen in, by match and frame, and each resident's latest.
    finals: BTreeMap<(u128, u32), Checksum>,
    settled: BTreeMap<usize, (u128, u32)>,
    /// The hubs' epochs that have changed only the deputies.
    pub(super) reliefs: BTreeSet<u128>,
    /// When each person was last in the room.
    seen_at: BTreeMap<String, Duration>,
}

fn has_winner(setup: &Setup) -> bool {
    GAMES.find(&setup.options.game).unwrap().has_winner(&setup.options, setup.seats.len())
}

/// Every name of a person begins alike, and all bots are one.
fn person(name: &Name) -> String {
    name.as_str().split(' ').next().unwrap_or_default().to_owned()
}

/// The matches that anybody has seen this person win, and be there for the end of.
fn wins(town: &Town, name: &Name, series: Option<u64>) -> usize {
    let summaries = town.residents.iter().flat_map(|it| &it.summaries);
    let is_won = |it: &&Summary| {
        let seats = &it.header.setup.seats;
        (series.is_none() || it.header.round.map(|it| it.series) == series)
            && it
                .credit
                .winners
                .iter()
                .any(|seat| person(&seats[usize::from(seat)].name) == person(name))
    };
    let mark =
        |it: &Summary| (it.header.setup.seed, it.header.resumed_at, it.result.hash.to_string());
    BTreeSet::from_iter(summaries.filter(is_won).map(mark)).len()
}

impl Watch {
    /// Checks each roster that has changed, with its score and its standings.
    pub(super) fn check_rosters(&mut self, town: &Town) {
        for (who, client) in town.running() {
            self.seen_at.insert(format!("p{who}"), town.now());
            let Some(roster) = client.roster().filter(|&it| self.rosters.get(&who) != Some(it))
            else {
                continue;
            };
            roster.assert_valid(&GAMES);
            assert!(!town.is_in_gallery(who) || *roster == roster.for_gallery(), "p{who} has keys");
            for seat in roster
                .contestants()
                .iter()
                .chain(roster.last_match().iter().flat_map(|it| &it.seats))
            {
                assert!(
                    seat.wins as usize <= wins(town, &seat.name, None),
                    "p{who} has a false score for {}",
                    seat.name
                );
            }
            if let Some((tournament, standings)) = roster.tournament().zip(client.standings()) {
                self.check_standings(town, tournament.id(), &standings);
            }
            self.rosters.insert(who, roster.clone());
        }
    }

    fn check_standings(&mut self, town: &Town, tournament: u128, standings: &Standings) {
        for bout in &standings.bouts {
            let [won, lost] = bout.score.unwrap_or_default().map(usize::from);
            assert!(bout.how != How::Played || won > lost, "an award is not marked: {bout}");
            assert!(won <= wins(town, &bout.winner, bout.series), "a false result: {bout}");
            let mark = format!("{} {} {}", bout.stage, bout.round, person(&bout.winner));
            if matches!(bout.how, How::Absence | How::Desync) && self.signed_awards.insert(mark) {
                let is_there = town.now() < self.seen_at[&person(&bout.winner)] + seconds(15);
                assert!(is_there || bout.how == How::Desync, "an absent entrant wins: {bout}");
            }
        }
        if standings.finished {
            let first = standings.standings.iter().filter(|it| it.place == 1);
            let champions = Vec::from_iter(first.map(|it| person(&it.name)));
            assert_eq!(
                *self.champions.entry(tournament).or_insert(champions.clone()),
                champions,
                "two champions"
            );
        }
    }

    /// No final row is taken back, and no two peers settle on different ones.
    pub(super) fn check_finals(&mut self, town: &Town, tainted: &Tainted) {
        for who in 0..town.residents.len() {
            let Some(contest) = town.live_contest(who).filter(|it| it.is_hub()) else {
                self.settled.remove(&who);
                continue;
            };
            let (id, state) = (contest.match_hash(), contest.final_state());
            let before = self.settled.insert(who, (id, state.frame()));
            if before == Some((id, state.frame())) {
                continue;
            }
            assert!(
                before.is_none_or(|it| it.0 != id || it.1 < state.frame()),
                "p{who} takes back"
            );
            // Two whose states were changed alike can outvote a third.
            if tainted.get(&contest.header().setup.seed).is_none_or(|it| it.len() < 2) {
                let first = self.finals.entry((id, state.frame())).or_insert(state.checksum());
                assert_eq!(*first, state.checksum(), "p{who} has other final rows");
            }
            self.reliefs.extend(contest.is_seamless().then(|| contest.epoch_hash()));
        }
    }

    /// Says whether an epoch is changing or a match is in its last frames.
    pub(super) fn observe(&mut self, town: &mut Town) -> bool {
        let mut is_delicate = false;
        for who in 0..town.residents.len() {
            let Some(contest) = town.live_contest(who).filter(|_| !town.residents[who].is_frozen)
            else {
                self.states.remove(&who);
                continue;
            };
            let (epoch, is_stopped) = (contest.epoch_hash(), contest.is_stopped());
            let (before, since) =
                *self.states.entry(who).or_insert(((epoch, is_stopped), town.now()));
            let is_back =
                town.room(who).absences().iter().all(|it| it.member != town.room(who).me());
            let frame_limit = contest.header().setup.options.frame_limit.unwrap_or(u32::MAX);
            is_delicate |= !is_stopped
                && (contest.state().is_decided() || contest.confirmed_frames() + 2 >= frame_limit);
            assert!(
                !is_stopped
                    || before != (epoch, true)
                    || town.now() < since + seconds(LONGEST_WAIT + 45)
                    || !is_back,
                "p{who} waits for ever"
            );
            if let Some(lineage) = contest.lineage_if_played() {
                let known = self.played.entry(contest.match_hash()).or_default();
                if !known.contains(&lineage) {
                    let is_akin =
                        |other: &Vec<u128>| other.contains(&epoch) || lineage.contains(&other[0]);
                    assert!(
                        !has_winner(&contest.header().setup) && !contest.is_hub()
                            || known.iter().all(is_akin),
                        "two groups go on"
                    );
                    known.push(lineage);
                }
            }
            if before != (epoch, is_stopped) {
                if !is_stopped && contest.is_return() {
                    self.returns.insert(epoch);
                }
                self.states.insert(who, ((epoch, is_stopped), town.now()));
                let line = format!("    p{who}: {}", contest.describe());
                town.note(line);
                is_delicate = true;
            }
        }
        is_delicate
    }
}

/// Only a headless peer gives up on a room that it could host.
pub(super) fn assert_no_heir_is_shut_out(town: &Town) {
    for (who, client) in
        town.residents.iter().enumerate().filter_map(|it| Some((it.0, it.1.client.as_ref()?)))
    {
        let has_seat = || {
            client.roster().is_some_and(|it| {
                it.seat_of(town.room(who).me()).is_some() || it.is_waiting(town.room(who).me())
            })
        };
        let has_given_up = matches!(client.stopped(), Some(Stop::Room(Closed::HostGone(_))));
        assert!(!(has_given_up && has_seat()), "p{who} could have taken over");
    }
}

/// `is_listed` says whether the room was listed before anybody came.
pub(super) fn assert_no_address_leaks(town: &Town, is_listed: bool) {
    let at = |machine| town.residents.iter().position(|it| it.machine == machine).unwrap();
    for (shown, seer) in town.internet.sightings().into_iter().map(|it| (at(it.0), at(it.1))) {
        let is_stranger = is_listed || [shown, seer].iter().any(|&it| town.is_in_gallery(it));
        let may_see = match town.residents[shown].privacy {
            Privacy::Hide => false,
            Privacy::HideFromStrangers => !is_stranger,
            Privacy::Direct => true,
        };
        assert!(may_see, "p{seer} has seen the address of p{shown}");
    }
}

pub(super) fn assert_nobody_is_blamed(town: &Town, tainted: &Tainted) {
    // Two whose states were changed alike agree on a log that really does not replay.
    let has_forgers = tainted.values().any(|changed| changed.len() > 1);
    for resident in &town.residents {
        let is_blame = |farewell: &Farewell| match farewell {
            Farewell::Violation(Violation::ForgedLog) => !has_forgers,
            _ => {
                matches!(farewell, Farewell::Violation(_) | Farewell::Stalling | Farewell::Replaced)
            }
        };
        let accuses = |notice: &Notice| matches!(notice, Notice::Parted(_, why) | Notice::TurnedAway(why) if is_blame(why));
        let fails = |stop: &Stop| match stop {
            Stop::Room(Closed::Removed(why)) => is_blame(why),
            Stop::Room(Closed::Fault(_)) | Stop::Feed(_) => true,
            _ => false,
        };
        assert!(
            !resident.notices.iter().any(accuses) && !resident.stops.iter().any(fails),
            "an honest peer was blamed"
        );
    }
}

pub(super) fn assert_results_agree(town: &Town, tainted: &Tainted, tally: &mut Tally) {
    let reports = town.residents.iter().flat_map(|it| &it.reports);
    let outvoted = BTreeSet::from_iter(reports.map(|it| it.seed));
    let mut matches = BTreeMap::<u64, Vec<(usize, &Summary)>>::new();
    for (who, resident) in town.residents.iter().enumerate() {
        tally.outvoted += resident.reports.len();
        for summary in &resident.summaries {
            tally.late_frames += u64::from(summary.stats.late_frames);
            let changed = tainted.get(&summary.header.setup.seed).map_or(0, BTreeSet::len);
            // A match that is played out past one desync must be as sound as any.
            let is_unfinished =
                matches!(summary.result.outcome, Outcome::Desync | Outcome::Interrupted);
            let is_put_right = changed == 1 && outvoted.contains(&summary.header.setup.seed);
            if changed > 0 && (!is_put_right || is_unfinished || !summary.state.has_ended()) {
                tally.desyncs += usize::from(summary.desync.is_some());
                continue;
            }
            assert_ne!(summary.result.outcome, Outcome::Desync);
            // One that plays on from a replay has that replay's seed, and enters no profile.
            if summary.header.resumed_at.is_some() {
                verified(summary);
                continue;
            }
            matches.entry(summary.header.setup.seed).or_default().push((who, summary));
            tally.rollbacks += u64::from(summary.stats.rollbacks);
        }
    }
    let profiles: Vec<_> = (0..town.residents.len()).map(|who| town.profile(who)).collect();
    for (&seed, summaries) in &matches {
        let has_winner = has_winner(&summaries[0].1.header.setup);
        let replays: Vec<_> = summaries.iter().map(|(_, summary)| verified(summary)).collect();
        let has_ended = |index: &usize| {
            summaries[*index].1.state.has_ended()
                && summaries[*index].1.result.outcome != Outcome::Interrupted
        };
        let ended: Vec<_> = (0..summaries.len()).filter(has_ended).collect();
        let standing = ended.first().map(|&first| (summaries[first].1, &replays[first]));
        tally.matches += 1;
        tally.finished_together += usize::from(ended.len() > 1);
        let is_wide = summaries[0].1.header.setup.window_frames > Setup::USUAL_WINDOW_FRAMES;
        tally.finished_far_apart += usize::from(ended.len() > 1 && is_wide);
        tally.interrupted +=
            usize::from(summaries.iter().any(|it| it.1.result.outcome == Outcome::Interrupted));
        if let Some((agreed, _)) = standing.filter(|_| has_winner) {
            assert!(
                ended.iter().all(|&index| summaries[index].1.result == agreed.result),
                "two results for {seed}"
            );
            let credits =
                Vec::from_iter(ended.iter().map(|&index| summaries[index].1.credit.winners));
            assert!(credits.iter().all(|&it| it == credits[0]), "two winners of {seed}");
            tally.forfeits += usize::from(agreed.result.outcome == Outcome::Forfeit);
            tally.pieces += total(&agreed.state, "pieces");
            tally.attack += total(&agreed.state, "attack");
            tally.marks += total(&agreed.state, "marks");
        }
        let is_credited = |seat: u8| {
            standing.is_some_and(|(agreed, replay)| {
                let mut handed = replay.handovers.iter().rev().filter(|it| it.name.is_none());
                let player = handed.find(|it| it.seat == seat).map(|it| it.to);
                let player = player.or(replay.epochs.last().map(|it| it.seats[usize::from(seat)]));
                let is_there = player.is_none_or(|it| it == PlayedBy::Person);
                has_winner && agreed.result.winners.contains(seat) && is_there
            })
        };
        for (who, profile) in profiles.iter().enumerate() {
            let recorded: Vec<_> =
                profile.history.iter().filter(|played| played.seed == seed).collect();
            let seat = summaries.iter().filter(|it| it.0 == who).find_map(|it| {
                it.1.own_seats.iter().find(|&seat| {
                    person(&it.1.header.setup.seats[usize::from(seat)].name) == format!("p{who}")
                })
            });
            let has_resigned =
                |seat| standing.is_some_and(|(agreed, _)| agreed.state.departed().contains(seat));
            match (
                recorded.iter().map(|played| played.standing).collect::<Vec<_>>().as_slice(),
                seat,
            ) {
                ([], _) => {}
                ([_], None) if tainted.contains_key(&seed) => {}
                ([Standing::Won], Some(seat)) => {
                    assert!(is_credited(seat), "p{who} wins {seed} alone")
                }
                ([_], Some(seat)) => assert!(
                    !is_credited(seat) || has_resigned(seat),
                    "p{who} denies winning {seed}"
                ),
                ([_], None) => panic!("p{who} has recorded {seed}, and had no seat in it"),
                _ => panic!("p{who} has recorded {seed} twice"),
            }
        }
    }
}

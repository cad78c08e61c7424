//! The fault simulator: a seed decides who is cut off, frozen, restarted or moved, and when.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::time::Duration;

use super::town::{PLAY, Town, verified};
use crate::client::{Stop, Summary, random_seed};
use crate::replay::PlayedBy;
use crate::room::tests::world::{settings, total};
use crate::room::tests::{run_seeds, scale, seconds};
use crate::room::{Closed, Command, Farewell, Notice, RoomSettings, Wish};
use crate::sim::{ChatText, Outcome, Rng};
use crate::store::profile::Standing;
use crate::transport::tests::{Way, Weather};

/// Faults begin only within this time of the first match's start.
const STORM: Duration = seconds(25);
const LONGEST_WAIT: u64 = 35;

#[derive(Debug, Default)]
struct Tally {
    seeds: usize,
    faults: usize,
    matches: usize,
    finished_together: usize,
    interrupted: usize,
    forfeits: usize,
    returns: usize,
    new_hosts: usize,
    rollbacks: u64,
    pieces: u64,
    attack: u64,
}

#[test]
fn no_fault_makes_two_winners_or_an_endless_wait() {
    let fresh = (0..4).map(|_| random_seed());
    let tally = Mutex::new(Tally::default());
    run_seeds((0..scale(48, 5000)).chain(fresh).collect(), |seed| simulate(seed, &tally));
    let tally = tally.into_inner().unwrap();
    println!("{tally:#?}");
    let counts = [
        tally.returns,
        tally.new_hosts,
        tally.interrupted,
        tally.forfeits,
        tally.finished_together,
    ];
    assert!(
        tally.seeds == 1
            || counts.iter().all(|&count| count >= 2)
                && tally.rollbacks > 10_000
                && tally.pieces > 1000
                && tally.attack > 5
    );
}

type Repair = Box<dyn FnOnce(&mut Town)>;

struct Storm {
    rng: Rng,
    repairs: Vec<(Duration, Repair)>,
    faults: usize,
}

fn simulate(seed: u64, tally: &Mutex<Tally>) {
    let mut rng = Rng::new(seed, 0);
    let mut millis = |most| Duration::from_millis(rng.below(most).into());
    let (round_trip, jitter) = (millis(250), millis(60));
    let weather = Weather {
        round_trip,
        jitter,
        loss_percent: rng.below(10),
        duplicate_percent: rng.below(5),
    };
    let way =
        [Way::Server, Way::Server, Way::Stock, Way::Nostr { relays: 1 }, Way::Nostr { relays: 3 }]
            [rng.below(5) as usize];
    let (game, players) = match rng.below(12) {
        0..2 => ("treasure", 3 + rng.below(6)),
        2 => ("planes", 2),
        3..7 => ("blocks", 2),
        _ => ("blocks", 3 + rng.below(2)),
    };
    let frames = 300 + rng.below(900);
    let wait_seconds = [0, 6, 12, 20, LONGEST_WAIT as u16][rng.below(5) as usize];
    let settings =
        RoomSettings { first_to: rng.below(3) as u8, wait_seconds, ..settings(game, Some(frames)) };

    let mut town = Town::new(seed, way, weather);
    town.note(format_args!("{players} play {game} by {way:?} in {weather:?}: {settings:?}"));
    (town.is_unattended, town.autopilot) = (true, seed.is_multiple_of(8).then_some(3));
    town.gather(settings, players as usize);
    town.run_until(|town| town.live_contest(0).is_some());
    if rng.below(2) == 0 {
        town.internet.make_relays_strict();
    }

    let mut storm = Storm { rng, repairs: Vec::new(), faults: 0 };
    let mut watch = Watch::default();
    let calm_at = town.now() + STORM;
    while town.residents.iter().any(|it| it.client.is_some()) || !storm.repairs.is_empty() {
        town.step();
        let is_delicate = watch.observe(&mut town, frames);
        if town.now() < calm_at && storm.rng.below(if is_delicate { 6 } else { 450 }) == 0 {
            storm.strike(&mut town);
        }
        let now = town.now();
        for (_, repair) in storm.repairs.extract_if(.., |(at, _)| now >= *at).collect::<Vec<_>>() {
            repair(&mut town);
        }
        assert!(now < calm_at + seconds(600), "the evening never ends");
    }
    assert_nobody_is_blamed(&town);
    let tally = &mut *tally.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    assert_results_agree(&town, game != "planes", tally);
    (tally.seeds, tally.faults) = (tally.seeds + 1, tally.faults + storm.faults);
    if tally.seeds.is_multiple_of(250) {
        println!("{} seeds done", tally.seeds);
    }
    tally.returns += watch.returns.len();
    tally.new_hosts += town
        .residents
        .iter()
        .enumerate()
        .map(|(who, resident)| {
            resident
                .notices
                .iter()
                .filter(
                    |it| matches!(it, Notice::NewHost(name) if name.as_str() == format!("p{who}")),
                )
                .count()
        })
        .sum::<usize>();
}

impl Storm {
    fn strike(&mut self, town: &mut Town) {
        let rng = &mut self.rng;
        let running: Vec<_> =
            (0..town.residents.len()).filter(|&who| town.residents[who].client.is_some()).collect();
        let mut anyone = || running.get(rng.below(running.len() as u32) as usize).copied();
        let (Some(who), Some(other)) = (anyone(), anyone()) else { return };
        let (machine, places) = (town.residents[who].machine, town.way.places());
        let (others, place) =
            (town.residents[other].machine, places[rng.below(places.len() as u32) as usize]);
        let longest_ms = [2000, 10_000, 10_000, 45_000][rng.below(4) as usize];
        let lasts = Duration::from_millis(rng.below(longest_ms).into());
        let kind = rng.below(20);
        town.note(format_args!("fault {kind} on p{who} and p{other} or {place:?}, for {lasts:?}"));
        let repair: Repair = match kind {
            0..3 => {
                town.set_online(who, false);
                Box::new(move |town| town.set_online(who, true))
            }
            3..7 => {
                town.crash(who);
                Box::new(move |town| town.join(who))
            }
            7..9 => {
                town.residents[who].is_frozen = true;
                Box::new(move |town| town.residents[who].is_frozen = false)
            }
            9..11 => {
                town.internet.change_address(machine);
                Box::new(|_| ())
            }
            11..13 => {
                // Each place stays with one side, or with both.
                let machines = town.residents.iter().map(|it| (it.machine, 2));
                let nodes = machines.chain(places.iter().map(|&place| (place, 3)));
                let sides: Vec<_> =
                    nodes.map(|(node, choices)| (node, rng.below(choices))).collect();
                let across = sides.iter().flat_map(|a| {
                    sides.iter().filter(move |b| (a.1, b.1) == (0, 1)).map(move |b| (a.0, b.0))
                });
                let cuts: Vec<_> = across.collect();
                town.note(format_args!("cuts {cuts:?}"));
                cuts.iter().for_each(|&(a, b)| town.internet.cut(a, b));
                Box::new(move |town| cuts.iter().for_each(|&(a, b)| town.internet.mend(a, b)))
            }
            13 => {
                town.internet.cut_one_way(machine, others);
                Box::new(move |town| town.internet.mend(machine, others))
            }
            14 => {
                town.internet.cut(machine, place);
                Box::new(move |town| town.internet.mend(machine, place))
            }
            15 => {
                town.internet.kill(place);
                Box::new(move |town| town.internet.restart(place))
            }
            16 => {
                town.leave(who);
                Box::new(|_| ())
            }
            17 if town.residents.len() < 10 => {
                town.arrive(if rng.below(2) == 0 { PLAY } else { Wish::Watch });
                Box::new(|_| ())
            }
            _ => {
                let chat =
                    Command::Chat { text: ChatText::new("gg"), team_only: rng.below(2) == 0 };
                let command =
                    [Command::Pause, Command::EndGame, chat][rng.below(3) as usize].clone();
                town.note(format_args!("{command:?}"));
                let resident = &mut town.residents[who];
                resident
                    .client
                    .iter_mut()
                    .filter(|_| !resident.is_frozen)
                    .for_each(|client| _ = client.command(command.clone()));
                Box::new(move |town| {
                    for resident in town.residents.iter_mut().filter(|it| !it.is_frozen) {
                        resident
                            .client
                            .iter_mut()
                            .for_each(|client| _ = client.command(Command::Resume));
                    }
                })
            }
        };
        self.faults += 1;
        self.repairs.push((town.now() + lasts, repair));
    }
}

/// What holds at every moment.
#[derive(Default)]
struct Watch {
    /// For each match, the epochs in which frames were played, each with all its ancestors.
    played: BTreeMap<u64, Vec<Vec<u128>>>,
    /// Each resident's epoch and whether it is stopped, and since when both are so.
    states: BTreeMap<usize, ((u128, bool), Duration)>,
    /// The epochs in which somebody took their seat again, after a restart or a stand-in or a wait.
    returns: BTreeSet<u128>,
}

impl Watch {
    /// Says whether an epoch is changing or a match is in its last frames.
    fn observe(&mut self, town: &mut Town, frame_limit: u32) -> bool {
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
            let is_back = town
                .client(who)
                .room
                .absences()
                .iter()
                .all(|it| it.member != town.client(who).room.me());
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
                let known = self.played.entry(contest.header().setup.seed).or_default();
                if !known.contains(&lineage) {
                    let is_akin =
                        |other: &Vec<u128>| other.contains(&epoch) || lineage.contains(&other[0]);
                    assert!(
                        contest.header().setup.options.game == "planes"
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

fn assert_nobody_is_blamed(town: &Town) {
    for resident in &town.residents {
        let is_blame = |farewell: &Farewell| {
            matches!(farewell, Farewell::Nonsense(_) | Farewell::Stalling | Farewell::Replaced)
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

fn assert_results_agree(town: &Town, has_winner: bool, tally: &mut Tally) {
    let mut matches = BTreeMap::<u64, Vec<(usize, &Summary)>>::new();
    for (who, resident) in town.residents.iter().enumerate() {
        for summary in &resident.summaries {
            assert_ne!(summary.result.outcome, Outcome::Desync);
            matches.entry(summary.header.setup.seed).or_default().push((who, summary));
            tally.rollbacks += u64::from(summary.stats.rollbacks);
        }
    }
    let profiles: Vec<_> = (0..town.residents.len()).map(|who| town.profile(who)).collect();
    for (&seed, summaries) in &matches {
        let replays: Vec<_> = summaries.iter().map(|(_, summary)| verified(summary)).collect();
        let has_ended = |index: &usize| {
            summaries[*index].1.state.has_ended()
                && summaries[*index].1.result.outcome != Outcome::Interrupted
        };
        let ended: Vec<_> = (0..summaries.len()).filter(has_ended).collect();
        let standing = ended.first().map(|&first| (summaries[first].1, &replays[first]));
        tally.matches += 1;
        tally.finished_together += usize::from(ended.len() > 1);
        tally.interrupted +=
            usize::from(summaries.iter().any(|it| it.1.result.outcome == Outcome::Interrupted));
        if let Some((agreed, _)) = standing.filter(|_| has_winner) {
            assert!(
                ended.iter().all(|&index| summaries[index].1.result == agreed.result),
                "two results for {seed}"
            );
            tally.forfeits += usize::from(agreed.result.outcome == Outcome::Forfeit);
            tally.pieces += total(&agreed.state, "pieces");
            tally.attack += total(&agreed.state, "attack");
        }
        let is_credited = |seat: u8| {
            standing.is_some_and(|(agreed, replay)| {
                let is_there = replay
                    .epochs
                    .last()
                    .is_none_or(|last| last.seats[usize::from(seat)] == PlayedBy::Person);
                has_winner && agreed.result.winners.contains(seat) && is_there
            })
        };
        for (who, profile) in profiles.iter().enumerate() {
            let recorded: Vec<_> =
                profile.history.iter().filter(|played| played.seed == seed).collect();
            let seat = summaries
                .iter()
                .filter(|it| it.0 == who)
                .find_map(|it| it.1.own_seats.iter().next());
            let has_resigned =
                |seat| standing.is_some_and(|(agreed, _)| agreed.state.departed().contains(seat));
            match (
                recorded.iter().map(|played| played.standing).collect::<Vec<_>>().as_slice(),
                seat,
            ) {
                ([], _) => {}
                ([Standing::Won], Some(seat)) => {
                    assert!(is_credited(seat), "p{who} wins {seed} alone")
                }
                ([_], Some(seat)) => assert!(
                    !is_credited(seat) || has_resigned(seat),
                    "p{who} denies winning {seed}"
                ),
                _ => panic!("p{who} has recorded {seed} twice"),
            }
        }
    }
}

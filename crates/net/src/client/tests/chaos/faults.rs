//! What goes wrong: who is cut off, frozen, restarted or moved, and which server stops.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use tandem_core::room::{Command, Wish};
use tandem_core::sim::{ChatText, Rng};

use crate::client::tests::town::{PLAY, Town};

type Repair = Box<dyn FnOnce(&mut Town)>;

pub(super) struct Storm {
    rng: Rng,
    repairs: Vec<(Duration, Repair)>,
    most_residents: usize,
    pub(super) faults: usize,
    pub(super) tainted: Tainted,
}

/// Those whose state was changed, by the seed of the match.
pub(super) type Tainted = BTreeMap<u64, BTreeSet<usize>>;

impl Storm {
    pub(super) fn new(rng: Rng, town: &Town) -> Self {
        let most_residents = (town.residents.len() + 2).max(10);
        Self { rng, most_residents, repairs: Vec::new(), faults: 0, tainted: Tainted::new() }
    }

    pub(super) fn is_over(&self) -> bool {
        self.repairs.is_empty()
    }

    /// Mends what is due, and with odds of one in `odds` breaks something.
    pub(super) fn step(&mut self, town: &mut Town, odds: Option<u32>) {
        if odds.is_some_and(|odds| self.rng.below(odds) == 0) {
            self.strike(town);
        }
        let now = town.now();
        for (_, repair) in Vec::from_iter(self.repairs.extract_if(.., |(at, _)| now >= *at)) {
            repair(town);
        }
    }

    fn strike(&mut self, town: &mut Town) {
        let rng = &mut self.rng;
        let running: Vec<_> =
            (0..town.residents.len()).filter(|&who| town.residents[who].client.is_some()).collect();
        // In a crowd, most faults are for the few who vote.
        let is_voter = |&&who: &&usize| {
            town.live_contest(who)
                .is_some_and(|it| it.is_hub() && it.voters().contains(&town.room(who).me()))
        };
        let voters = Vec::from_iter(running.iter().filter(is_voter).copied());
        let running = if !voters.is_empty() && rng.below(3) > 0 { voters } else { running };
        let mut anyone = || running.get(rng.below(running.len() as u32) as usize).copied();
        let (Some(who), Some(other)) = (anyone(), anyone()) else { return };
        let (machine, places) =
            (town.residents[who].machine, [town.way.places(), town.internet.fallbacks()].concat());
        let (others, place) =
            (town.residents[other].machine, places[rng.below(places.len() as u32) as usize]);
        let longest_ms = [2000, 10_000, 10_000, 45_000][rng.below(4) as usize];
        let mut lasts = Duration::from_millis(rng.below(longest_ms).into());
        let kind = rng.below(33);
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
            17 if town.residents.len() < self.most_residents => {
                town.arrive(if rng.below(2) == 0 { PLAY } else { Wish::Watch });
                Box::new(|_| ())
            }
            20 | 21 => {
                town.internet.reset_connections(machine);
                Box::new(|_| ())
            }
            22 => {
                let room =
                    town.residents[who].client.as_mut().and_then(|it| it.source.room_mut().ok());
                if let Some(contest) =
                    room.and_then(|it| it.contest_mut()).filter(|it| it.is_live())
                {
                    self.tainted.entry(contest.header().setup.seed).or_default().insert(who);
                    contest.inject_desync_now();
                }
                Box::new(|_| ())
            }
            23 => {
                // A phone in another app stands still, and may lose its sockets.
                town.residents[who].is_frozen = true;
                town.internet.reset_connections(machine);
                Box::new(move |town| town.residents[who].is_frozen = false)
            }
            24 | 25 => {
                // With no path to anybody, play goes to the relays that throttle.
                let all = Vec::from_iter(town.residents.iter().map(|it| it.machine));
                all.iter().for_each(|&other| town.internet.cut(machine, other));
                throttle(town, Some(500 + rng.below(2000)));
                lasts += Duration::from_secs(10);
                Box::new(move |town| {
                    all.iter().for_each(|&other| town.internet.mend(machine, other));
                    throttle(town, None);
                })
            }
            26 | 27 if town.residents.len() < self.most_residents => {
                town.arrive_by_watch_link();
                Box::new(|_| ())
            }
            28 | 29 => {
                let every = Duration::from_millis(500 + u64::from(rng.below(2000)));
                town.residents[who].stutters_every = Some(every);
                lasts += Duration::from_secs(5);
                Box::new(move |town| town.thaw(who))
            }
            30 => {
                let frames = Some(rng.below(9) as u8).filter(|&frames| frames < 8);
                town.residents[who].client.iter_mut().for_each(|it| it.set_input_delay(frames));
                Box::new(|_| ())
            }
            31 | 32 => {
                town.internet.choke(machine, 15 + rng.below(35));
                lasts += Duration::from_secs(10);
                Box::new(move |town| town.internet.choke(machine, 0))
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

fn throttle(town: &Town, bytes_per_second: Option<u32>) {
    for relay in town.internet.fallbacks() {
        town.internet.slow_down(relay, Duration::ZERO, bytes_per_second);
    }
}

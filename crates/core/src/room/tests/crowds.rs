//! Hubs of 5 to 30 people that are split, and lose hosts and deputies. With no transport under them,
//! thousands of seeds are quick.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::wires::Weather;
use super::world::{World, id, startup};
use super::{seconds, settings, verified};
use crate::room::testing::for_each_seed;
use crate::room::{Command, Entrance, RoomSettings, Startup, Wish};
use crate::sim::{Checksum, Outcome, Rng};
use crate::toys::TOYS;

const STORM: Duration = seconds(14);

struct Crowd {
    world: World,
    rng: Rng,
    /// The first peer of each peer's person. A restart is a new peer with the same key.
    people: Vec<usize>,
    /// Who is cut off from the rest, and until when.
    splits: Vec<(BTreeSet<usize>, Duration)>,
    thaws: Vec<(usize, Duration)>,
    restarts: Vec<(usize, Duration)>,
    finals: BTreeMap<u32, Checksum>,
    settled: BTreeMap<usize, u32>,
    lineages: Vec<Vec<u128>>,
    hosts: BTreeSet<usize>,
    reliefs: BTreeSet<u128>,
}

#[test]
fn no_split_or_loss_of_voters_makes_two_logs_or_two_results() {
    let [played_out, new_hosts, reliefs, seeds] = [0; 4].map(AtomicUsize::new);
    for_each_seed(24, 2000, |seed| {
        let mut crowd = Crowd::gather(seed);
        let calm_at = crowd.world.now + STORM;
        while crowd.world.now < calm_at || crowd.is_busy() {
            assert!(crowd.world.now < calm_at + seconds(200), "somebody waits for ever");
            crowd.step(crowd.world.now < calm_at);
        }
        played_out.fetch_add(crowd.assert_results_agree().into(), Relaxed);
        new_hosts.fetch_add(crowd.hosts.len().saturating_sub(1), Relaxed);
        reliefs.fetch_add(crowd.reliefs.len(), Relaxed);
        seeds.fetch_add(1, Relaxed);
    });
    let [played_out, new_hosts, reliefs, seeds] =
        [played_out, new_hosts, reliefs, seeds].map(AtomicUsize::into_inner);
    println!(
        "{played_out} of {seeds} played out, with {new_hosts} new hosts and {reliefs} changes of deputies"
    );
    assert!(seeds == 1 || 3 * played_out > 2 * seeds && 4 * new_hosts > seeds && reliefs > seeds);
}

impl Crowd {
    fn gather(seed: u64) -> Self {
        let mut rng = Rng::new(seed, 0);
        let weather = Weather {
            jitter_ms: rng.below(40),
            duplicate_percent: rng.below(3),
            ..Weather::new(20 + rng.below(380), rng.below(6))
        };
        let people = 5 + rng.below(26).min(rng.below(26)) as usize;
        let settings =
            RoomSettings { wait_seconds: 15, ..settings("throng", Some(720 + rng.below(480))) };
        let mut world = World::new(seed, weather, settings, 1);
        world.step = Duration::from_millis(16);
        (1..people).for_each(|_| _ = world.join(Wish::Play { ready: true }));
        world.run_until(|world| world.roster(0).players().count() == people);
        world.start();
        let (splits, thaws, restarts, finals, settled, lineages, hosts, reliefs) =
            Default::default();
        let people = (0..people).collect();
        Self {
            world,
            rng,
            people,
            splits,
            thaws,
            restarts,
            finals,
            settled,
            lineages,
            hosts,
            reliefs,
        }
    }

    fn running(&self) -> Vec<usize> {
        let peers = self.world.peers.iter().enumerate();
        peers.filter(|(_, it)| it.running && it.closed.is_none()).map(|it| it.0).collect()
    }

    fn is_busy(&self) -> bool {
        !self.thaws.is_empty()
            || !self.restarts.is_empty()
            || self.running().iter().any(|&it| self.world.peers[it].room.is_in_live_match())
    }

    fn are_split(&self, one: usize, other: usize) -> bool {
        let sides = |side: &BTreeSet<usize>| [one, other].map(|it| side.contains(&self.people[it]));
        self.splits.iter().any(|(side, _)| sides(side)[0] != sides(side)[1])
    }

    fn step(&mut self, is_stormy: bool) {
        if is_stormy && self.rng.below(170) == 0 {
            self.strike();
        }
        let now = self.world.now;
        self.splits.retain(|it| now < it.1);
        self.thaws
            .extract_if(.., |it| now >= it.1)
            .for_each(|it| self.world.peers[it.0].running = true);
        for (peer, _) in Vec::from_iter(self.restarts.extract_if(.., |it| now >= it.1)) {
            self.restart(peer);
        }
        if now.as_millis() % 512 < 16 {
            self.pass_beacons();
        }
        self.world.step();
        self.check();
    }

    fn strike(&mut self) {
        let (running, rng) = (self.running(), &mut self.rng);
        let votes = |&&peer: &&usize| {
            let room = &self.world.peers[peer].room;
            room.contest().is_some_and(|it| it.voters().contains(&room.me()))
        };
        let voters = Vec::from_iter(running.iter().filter(votes).copied());
        let among = if voters.is_empty() || rng.below(5) == 0 { &running } else { &voters };
        let host = running.iter().find(|&&it| self.world.peers[it].room.is_host());
        let anyone = among.get(rng.below(among.len() as u32) as usize);
        let Some(&victim) = host.filter(|_| rng.below(5) == 0).or(anyone) else { return };
        let until = self.world.now + Duration::from_millis(rng.below(12_000).into());
        match rng.below(8) {
            0..3 => {
                let others = self.people.iter().copied().filter(|_| rng.below(3) == 0);
                self.splits.push((others.chain([self.people[victim]]).collect(), until));
                (0..self.people.len()).for_each(|peer| self.apply_splits(peer));
            }
            3 => {
                self.world.peers[victim].running = false;
                self.thaws.push((victim, until));
            }
            4 => self.world.command(victim, Command::Leave),
            crash => {
                self.world.peers[victim].running = false;
                self.restarts.extend((crash > 5).then_some((victim, until)));
            }
        }
    }

    fn apply_splits(&mut self, peer: usize) {
        for (side, until) in &self.splits {
            let is_inside = |peer: usize| side.contains(&self.people[peer]);
            for other in (0..self.people.len()).filter(|&it| is_inside(it) != is_inside(peer)) {
                self.world.wires.cut(peer, other, *until);
            }
        }
    }

    fn restart(&mut self, old: usize) {
        let (peer, was) = (self.world.peers.len(), &self.world.peers[old]);
        let (memory, replay) = (was.memory.clone(), TOYS.read_replay(&was.recorded).ok());
        let startup =
            Startup { memory, replay, entropy: peer as u128, ..startup(self.people[old]) };
        self.world.join_with(startup, Wish::Play { ready: false });
        self.people.push(self.people[old]);
        self.apply_splits(peer);
        let answering =
            self.running().into_iter().filter(|&it| self.world.peers[it].presence.answers);
        for other in Vec::from_iter(answering) {
            self.world.wires.call(self.world.now, peer, other);
        }
    }

    /// As a meeting place does.
    fn pass_beacons(&mut self) {
        let running = self.running();
        for &from in &running {
            let presence = self.world.peers[from].presence.clone();
            for &to in running.iter().filter(|&&to| presence.is_missing_someone && to != from) {
                if !self.are_split(from, to) {
                    let now = self.world.now;
                    self.world.peers[to].room.heard(
                        now,
                        id(from),
                        Some(&presence.note),
                        Entrance::Main,
                    );
                }
            }
        }
    }

    fn check(&mut self) {
        for (peer, it) in self.world.peers.iter().enumerate() {
            let Some(contest) = it.room.contest().filter(|it| it.is_live()) else { continue };
            let state = contest.final_state();
            let before = self.settled.insert(peer, state.frame());
            assert!(before <= Some(state.frame()), "p{peer} takes back a final row");
            if before == Some(state.frame()) {
                continue;
            }
            let first = self.finals.entry(state.frame()).or_insert(state.checksum());
            assert_eq!(*first, state.checksum(), "p{peer} has other final rows");
            if let Some(lineage) =
                contest.lineage_if_played().filter(|it| !self.lineages.contains(it))
            {
                let is_akin = |it: &Vec<u128>| it.contains(&lineage[0]) || lineage.contains(&it[0]);
                assert!(self.lineages.iter().all(is_akin), "two groups go on");
                self.reliefs.extend(contest.is_seamless().then_some(lineage[0]));
                self.lineages.push(lineage);
            }
            self.hosts.extend(it.room.is_host().then_some(peer));
        }
    }

    /// Says whether the match was played out.
    fn assert_results_agree(&self) -> bool {
        let ends = self.world.peers.iter().filter_map(|it| Some((it.conclusions.first()?, it)));
        let ends = Vec::from_iter(ends.map(|(end, peer)| (end, verified(&peer.recorded))));
        let has_ended = |end: &crate::room::Conclusion| end.state.has_ended() && end.has_result();
        let Some(longest) = ends.iter().map(|it| &it.1.0).max_by_key(|it| it.frames()) else {
            assert!(self.running().iter().all(|&it| self.world.peers[it].room.contest().is_none()));
            return false;
        };
        let standing = ends.iter().map(|it| it.0).find(|it| has_ended(it));
        for (end, (replay, state)) in &ends {
            assert!(replay.agrees_with(longest), "two replays differ");
            // Whoever has given up waiting may have watched the rest, into the same buffer.
            let has_watched = replay.header != end.header && !end.has_result();
            assert!(has_watched || state.checksum() == end.result.hash, "{:?}", end.result);
            assert_ne!(end.result.outcome, Outcome::Desync);
            let Some(standing) = standing else { continue };
            if has_ended(end) {
                assert_eq!((&end.result, end.credit), (&standing.result, standing.credit));
            } else if end.has_result() {
                assert!(end.own_seats.iter().all(|it| !standing.credit.winners.contains(it)));
            }
        }
        for peer in &self.world.peers {
            let blames = |it: &crate::room::Notice| matches!(it, crate::room::Notice::Parted(_, why) if why.is_for_misconduct());
            assert!(!peer.notices.iter().any(blames), "an honest peer was blamed");
        }
        standing.is_some_and(|it| it.state.score(0) + it.state.score(1) > 0)
    }
}

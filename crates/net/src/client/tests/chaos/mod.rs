//! The simulator: a seed decides who comes to an evening, what they do, and what goes wrong.

mod checks;
mod crowd;
mod faults;
mod people;

use std::sync::Mutex;
use std::time::Duration;

use tandem_core::netplay::Privacy;
use tandem_core::room::testing::{run_seeds, scale, seconds};
use tandem_core::room::{Format, Notice, RoomSettings};
use tandem_core::sim::{Line, Rng};

use self::checks::Watch;
use self::faults::Storm;
use self::people::People;
use super::town::{GALLERY, Town};
use crate::client::tests::settings;
use crate::client::{Plan, Summary};
use crate::transport::Progress;
use crate::transport::testing::{Outfit, Way, Weather};

/// Faults begin, and people do as they please, only within this time of the start.
const STORM: Duration = seconds(25);
const LONGEST_WAIT: u64 = 35;
/// For all that may follow from the last fault: a wait in a match, one for a host and one for a seat.
const TIME_TO_SETTLE: Duration = seconds(300);

#[derive(Debug, Default)]
struct Tally {
    seeds: usize,
    faults: usize,
    commands: usize,
    refusals: usize,
    format_changes: usize,
    finished_tournaments: usize,
    signed_awards: usize,
    matches: usize,
    finished_together: usize,
    /// Those of them that had a wider rollback window than usual.
    finished_far_apart: usize,
    interrupted: usize,
    forfeits: usize,
    desyncs: usize,
    /// Reports of desyncs that play went on past.
    outvoted: usize,
    /// Changes of a hub's deputies with no stop.
    reliefs: usize,
    late_frames: u64,
    /// Matches that somebody has played to the end after dropping in.
    drop_ins: usize,
    returns: usize,
    new_hosts: usize,
    hidden_players: usize,
    watchers_by_link: usize,
    throttled_peers: usize,
    rollbacks: u64,
    pieces: u64,
    attack: u64,
    /// Made with the pointer, in the game of axes.
    marks: u64,
}

#[test]
fn no_fault_makes_two_winners_or_an_endless_wait() {
    let tally = Mutex::new(Tally::default());
    run_seeds(scale(0..99, 0..5000).collect(), |seed| simulate(seed, gather, &tally));
    let it = tally.into_inner().unwrap();
    println!("{it:#?}");
    let counts = [
        it.returns,
        it.new_hosts,
        it.interrupted,
        it.forfeits,
        it.finished_together,
        it.finished_far_apart,
        it.desyncs,
        it.format_changes,
        it.finished_tournaments,
        it.signed_awards,
        it.hidden_players,
        it.watchers_by_link,
        it.throttled_peers,
    ];
    let has_play = it.rollbacks > 10_000 && it.pieces > 1000 && it.attack > 5 && it.marks > 100;
    let has_commands = it.refusals > 100 && it.commands - it.refusals > 1000;
    assert!(it.seeds == 1 || counts.iter().all(|&count| count >= 2) && has_play && has_commands);
}

struct Evening {
    town: Town,
    storm: Storm,
    watch: Watch,
    calm_at: Duration,
}

/// An even seed has headless peers, and an odd one people at windows.
fn simulate(seed: u64, gather: fn(u64, bool, &mut Rng) -> Town, tally: &Mutex<Tally>) {
    let (mut rng, is_unattended) = (Rng::new(seed, 0), seed.is_multiple_of(2));
    let town = gather(seed, is_unattended, &mut rng);
    let is_listed = town.roster(0).settings().is_listed;
    if rng.below(2) == 0 {
        town.internet.make_relays_strict();
    }
    let (calm_at, mut people) = (town.now() + STORM, People::new(Rng::new(seed, 3)));
    let storm = Storm::new(rng, &town);
    let mut evening = Evening { town, storm, watch: Watch::default(), calm_at };
    if is_unattended {
        evening.run_to_its_end(is_listed)
    } else {
        evening.attend(&mut people)
    }

    let Evening { town, storm, watch, .. } = evening;
    checks::assert_no_address_leaks(&town, is_listed);
    checks::assert_nobody_is_blamed(&town, &storm.tainted);
    let tally = &mut *tally.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    checks::assert_results_agree(&town, &storm.tainted, tally);
    (tally.seeds, tally.faults) = (tally.seeds + 1, tally.faults + storm.faults);
    tally.commands += people.commands;
    tally.refusals += people.refusals;
    tally.format_changes += people.format_changes;
    tally.finished_tournaments += watch.champions.len();
    tally.signed_awards += watch.signed_awards.len();
    tally.reliefs += watch.reliefs.len();
    tally.returns += watch.returns.len();
    for (who, resident) in town.residents.iter().enumerate() {
        let is_own = |it: &&Notice| matches!(it, Notice::NewHost(name) if name.as_str() == format!("p{who}"));
        tally.new_hosts += resident.notices.iter().filter(is_own).count();
        let has_dropped_in = |it: &&Summary| {
            let is_renamed = |seat| it.shown_setup.seats[seat] != it.header.setup.seats[seat];
            it.state.has_ended() && it.own_seats.iter().map(usize::from).any(is_renamed)
        };
        tally.drop_ins += resident.summaries.iter().filter(has_dropped_in).count();
        let has_played = resident.summaries.iter().any(|it| it.stats.rollbacks > 0);
        tally.hidden_players += usize::from(resident.privacy == Privacy::Hide && has_played);
        tally.watchers_by_link +=
            usize::from(town.is_in_gallery(who) && !resident.summaries.is_empty());
        tally.throttled_peers +=
            usize::from(resident.progress.iter().any(|it| matches!(it, Progress::Throttled(_))));
    }
    if tally.seeds.is_multiple_of(250) {
        println!("{} seeds done", tally.seeds);
    }
}

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len() as u32) as usize].clone()
}

fn gather(seed: u64, is_unattended: bool, rng: &mut Rng) -> Town {
    let mut millis = |most| Duration::from_millis(rng.below(most).into());
    let (round_trip, jitter) = (millis(250), millis(60));
    // Far enough for each of the wider rollback windows.
    let detour = Duration::from_millis([350, 350, 600].get(seed as usize % 23).map_or(0, |&it| it));
    let weather = Weather {
        round_trip: round_trip + detour,
        jitter,
        loss_percent: rng.below(10),
        duplicate_percent: rng.below(5),
    };
    let relays = |relays| Way::Nostr { relays };
    let way = pick(rng, &[Way::Server, Way::Server, Way::Pool, Way::Stock, relays(1), relays(3)]);
    let (crowd, mut format) = (3 + rng.below(3), Format::Fixed);
    let (game, seats, people) = match rng.below(16) {
        0 => ("treasure", 3 + rng.below(6), 0),
        1 => ("planes", 2, 0),
        2..6 => ("blocks", 2, 0),
        6..10 => ("blocks", 3 + rng.below(2), 0),
        _ => {
            format = people::format(rng, Some(crowd as u8), Some(3));
            ("blocks", 2, if format == Format::Fixed { 0 } else { crowd })
        }
    };
    let game = if matches!(seed % 19, 3..6) { "drift" } else { game };
    let wait_seconds = pick(rng, &[0, 6, 12, 20, LONGEST_WAIT as u16]);
    let first_to = rng.below(if format == Format::Fixed { 3 } else { 2 }) as u8;
    let (has_fallbacks, has_turn, is_phone) = (seed % 5 < 2, seed % 7 < 2, seed % 11 < 3);
    let has_server = matches!(way, Way::Server | Way::Pool);
    let settings = RoomSettings {
        first_to,
        wait_seconds,
        is_listed: seed.is_multiple_of(3) && has_server,
        gallery: (seed % 13 < 7).then(|| Line::new(GALLERY)),
        ..settings(game, Some(300 + rng.below(900)))
    };
    let mut town = Town::new(seed, way, weather);
    town.internet.set_outfit(Outfit {
        has_fallbacks,
        has_turn,
        is_phone,
        has_phones_link: is_phone,
    });
    // With nothing to play through, whoever hides is refused.
    if seed % 17 < 8 && (has_server || has_fallbacks || has_turn) {
        let (mut rng, all) =
            (Rng::new(seed, 4), [Privacy::Hide, Privacy::HideFromStrangers, Privacy::Direct]);
        town.privacies = (0..5).map(|_| pick(&mut rng, &all)).collect();
    }
    let privacies = town.privacies.clone();
    town.note(format_args!(
        "{people} on {seats} seats by {way:?} in {weather:?}: {format:?}, {settings:?}, {privacies:?}"
    ));
    (town.is_unattended, town.autopilot) = (is_unattended, seed.is_multiple_of(16).then_some(3));
    town.gather_for(Plan { format, ..Plan::new(settings) }, seats as usize);
    town.fill_to(people as usize);
    town.run_until(|town| !is_unattended || town.roster(0).in_match());
    town
}

impl Evening {
    fn step(&mut self) {
        self.town.step();
        self.watch.check_rosters(&self.town);
        self.watch.check_finals(&self.town, &self.storm.tainted);
        if !self.town.is_unattended {
            checks::assert_no_heir_is_shut_out(&self.town);
        }
        let odds = match self.watch.observe(&mut self.town) {
            // A crowd is seldom without somebody who stops or starts.
            true if self.town.residents.len() > 10 => 30,
            true => 6,
            false => 450,
        };
        let is_stormy = self.town.now() < self.calm_at;
        self.storm.step(&mut self.town, is_stormy.then_some(odds));
    }

    fn is_calm(&self) -> bool {
        self.town.now() >= self.calm_at && self.storm.is_over()
    }

    /// A queue waits for company without limit, so a lone host's evening is over too.
    fn run_to_its_end(&mut self, is_listed: bool) {
        let is_waiting = |(_, client): (_, &crate::client::Client)| {
            client.roster().is_some_and(|it| {
                matches!(it.format(), Format::Queue { .. }) && it.players().count() < 2
            })
        };
        while !(self.is_calm() && self.town.running().all(is_waiting)) {
            self.step();
            // Hidden addresses may play over TCP, which crawls on a far and lossy line.
            let has_hidden = is_listed || self.town.privacies.contains(&Privacy::Hide);
            let crawled = if has_hidden { self.stalls_in_ended_matches() } else { Duration::ZERO };
            let deadline = self.calm_at + seconds(900) + crawled;
            assert!(self.town.now() < deadline, "the evening never ends");
        }
    }

    fn stalls_in_ended_matches(&self) -> Duration {
        let summaries = self.town.residents.iter().flat_map(|it| &it.summaries);
        // Every player counts each stall.
        let shares =
            summaries.map(|it| it.stats.stalled_ticks / it.header.setup.seats.len() as u32);
        seconds(1) * shares.sum::<u32>() / tandem_core::sim::FRAMES_PER_SECOND
    }

    fn attend(&mut self, people: &mut People) {
        while !self.is_calm() {
            self.step();
            if self.town.now() < self.calm_at {
                people.meddle(&mut self.town, &mut self.storm.tainted);
            }
            people.keep_playing(&mut self.town);
        }
        self.until("the members never agree", TIME_TO_SETTLE, |town| {
            people.resume(town);
            let Some((_, first)) = town.running().min_by_key(|it| town.is_in_gallery(it.0)) else {
                return true;
            };
            first.roster().is_some_and(|first| {
                let members = first.members();
                !first.in_match()
                    && members.len() == town.running().count()
                    && members.iter().all(|it| it.away.is_none())
                    && town.running().all(|(who, it)| {
                        let shown =
                            if town.is_in_gallery(who) { &first.for_gallery() } else { first };
                        it.roster() == Some(shown) && !town.room(who).is_in_live_match()
                    })
            })
        });
        people.assert_owner_has_controls(&self.town);
        let seen = self.town.starts_seen();
        // A crowd's tournament has many bouts.
        let limit = seconds(360) * self.town.residents.len().max(10) as u32;
        self.until("the room never gets to its next match", limit, |town| {
            people.keep_playing(town);
            people.put_things_right(town);
            let is_done = |(_, it): (_, &crate::client::Client)| {
                it.roster().is_some_and(|it| match it.tournament() {
                    Some(tournament) => tournament.is_final(),
                    None => town.starts_seen() != seen,
                })
            };
            town.running().all(is_done)
        });
    }

    #[track_caller]
    fn until(
        &mut self,
        otherwise: &str,
        limit: Duration,
        mut is_done: impl FnMut(&mut Town) -> bool,
    ) {
        let end = self.town.now() + limit;
        while !is_done(&mut self.town) {
            assert!(self.town.now() < end, "{otherwise}");
            self.step();
        }
    }
}

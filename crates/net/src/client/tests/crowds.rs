//! Matches of five or more, which go through a hub.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tandem_core::netplay::Privacy;
use tandem_core::replay::PlayedBy;
use tandem_core::room::testing::world::total;
use tandem_core::room::testing::{scale, seconds};
use tandem_core::room::{Command, Edit, Notice, Refusal, RoomSettings, Wish};
use tandem_core::sim::{ChatText, Outcome, Rng};

use super::town::Town;
use super::verified;
use super::{in_mode, settings};
use crate::transport::testing::{Node, Way, Weather};

fn playing(settings: RoomSettings, people: usize) -> Town {
    let mut town = Town::new(1, Way::Server, Weather::clear(80));
    town.gather(settings, people);
    town.start(0);
    town.run_to_frame(0, 300);
    town
}

fn throng(frames: u32) -> RoomSettings {
    in_mode("throng", "crowd", Some(frames))
}

fn assert_undisturbed(town: &Town, who: impl IntoIterator<Item = usize>) {
    for who in who {
        let stats = town.residents[who].summaries[0].stats;
        assert_eq!((stats.stalled_ticks, stats.late_frames), (0, 0), "p{who} was disturbed");
    }
}

fn voters(town: &Town, seen_by: usize) -> Vec<usize> {
    let voters = town.live_contest(seen_by).unwrap().voters();
    town.running().map(|it| it.0).filter(|&who| voters.contains(&town.room(who).me())).collect()
}

#[test]
fn a_frozen_player_holds_nobody_up() {
    let mut town = playing(settings("treasure", Some(1500)), 6);
    for _ in 0..6 {
        town.residents[2].is_frozen = true;
        town.run(Duration::from_millis(500));
        town.thaw(2);
        town.run(Duration::from_millis(2500));
    }
    town.finish(0..6);
    let summary = town.agreed(0..6);
    assert!(summary.credit.stood_in.is_empty() && summary.header.setup.window_frames == 40);
    assert_undisturbed(&town, [0, 1, 3, 4, 5]);
    let [frozen, other] = [2, 3].map(|who| town.residents[who].summaries[0].stats);
    assert!((60..240).contains(&frozen.late_frames) && other.rollbacks > 100, "{frozen:?}");
}

#[test]
fn a_freeze_counts_once_whether_the_rows_or_the_first_tick_come_first() {
    let late = [true, false].map(|hears_first| {
        let mut town = playing(throng(900), 6);
        let [host, frozen] = [0, 5].map(|who| town.residents[who].machine);
        town.residents[5].is_frozen = true;
        if !hears_first {
            town.internet.cut_one_way(host, frozen);
        }
        town.run(Duration::from_millis(400));
        town.thaw(5);
        town.step();
        town.internet.mend(host, frozen);
        town.finish(0..6);
        town.agreed([5, 0]).stats.late_frames
    });
    // Of the 24 frames, its lead covers a few.
    assert!(late.iter().all(|it| (12..=24).contains(it)), "{late:?}");
}

/// Each machine's round trip to the host is from 20 to 400 ms. Those further down the list lose more.
fn spread_out(town: &Town) {
    let machines = Vec::from_iter(town.residents.iter().map(|it| it.machine));
    let mut rng = Rng::new(7, 0);
    town.internet.shape(move |_, ends, _| {
        let place = |node: Node| machines.iter().position(|&it| it == node).unwrap_or(0) as u32;
        let place = place(ends[0]).max(place(ends[1]));
        let micros = 10_000 + 190_000 * place / (machines.len() as u32 - 1) + rng.below(20_000);
        (rng.below(100) >= place % 4).then(|| Duration::from_micros(micros.into()))
    });
}

#[test]
fn a_full_royale_ends_on_one_hash_whatever_happens_to_a_few() {
    let people = scale(12, 99);
    let mut town = Town::new(3, Way::Server, Weather::clear(40));
    town.autopilot = None;
    town.gather(in_mode("blocks", "royale", None), people);
    spread_out(&town);
    town.run(seconds(3));
    town.start(0);
    town.run_to_frame(0, 200);
    // Deputies, and guests.
    let (frozen, crashed) = ([1, 7], [2, 3, 9]);
    for (freezing, crashing) in [(1, 2), (7, 9), (1, 3)] {
        town.residents[freezing].is_frozen = true;
        town.crash(crashing);
        town.run(Duration::from_millis(1200));
        town.thaw(freezing);
        town.run(seconds(2));
    }
    crashed.into_iter().for_each(|who| town.join(who));
    while town.residents.iter().any(|it| it.summaries.is_empty()) {
        assert!(town.now() < seconds(900), "the match never ends");
        town.step();
    }
    let summary = town.agreed(0..people);
    println!("{:?}, {} pieces", summary.result, total(&summary.state, "pieces"));
    assert_eq!(summary.result.outcome, Outcome::Win);
    assert!(total(&summary.state, "pieces") > 5 * people as u64);
    assert_undisturbed(
        &town,
        (0..people).filter(|it| !frozen.contains(it) && !crashed.contains(it)),
    );
}

#[test]
fn a_silent_seat_gets_a_stand_in_and_comes_back_with_no_stop() {
    let mut town = playing(throng(1500), 7);
    town.crash(6);
    town.run(seconds(5));
    let absences = town.room(5).absences();
    assert!(absences.len() == 1 && absences[0].has_stand_in && absences[0].seat == Some(6));
    town.join(6);
    town.finish(0..7);
    let replay = verified(town.agreed(0..7));
    let players = Vec::from_iter(replay.handovers.iter().map(|it| (it.seat, it.to)));
    assert_eq!(players, [(6, PlayedBy::StandIn), (6, PlayedBy::Person)]);
    assert!(replay.epochs.is_empty() && replay.stood_in().iter().eq([6]));
    assert!(town.residents[5].notices.iter().any(|it| matches!(it, Notice::Back { .. })));
    assert_undisturbed(&town, 0..6);
}

#[test]
fn deputies_are_replaced_while_rows_keep_closing_and_the_new_ones_outlive_the_host() {
    let mut town = playing(in_mode("throng", "choir", Some(1800)), 10);
    town.crash(1);
    town.leave(2);
    town.run(seconds(6));
    town.crash(3);
    town.run(seconds(8));
    assert!(voters(&town, 0).len() == 5 && voters(&town, 0).iter().all(|it| !(1..4).contains(it)));
    assert!((4..10).all(|who| town.live_contest(who).unwrap().stats().stalled_ticks == 0));
    town.crash(0);
    town.finish(4..10);
    assert!(town.agreed(4..10).state.has_ended());
}

#[test]
fn play_goes_on_within_eight_seconds_of_losing_the_host() {
    let people = scale(12, 32);
    let mut town = playing(throng(1500), people);
    let frame = town.live_contest(0).unwrap().confirmed_frames();
    town.crash(0);
    let has_gone_on =
        |town: &Town, who| town.live_contest(who).unwrap().confirmed_frames() > frame + 10;
    let took = town.run_until(|town| (1..people).all(|who| has_gone_on(town, who)));
    assert!(took < seconds(8), "{took:?}");
    town.run(seconds(4));
    let is_back = |it: &Notice| matches!(it, Notice::Back { .. });
    assert!(!town.residents.iter().flat_map(|it| &it.notices).any(is_back));
    town.join(0);
    town.finish(0..people);
    assert!(town.agreed(0..people).credit.stood_in.iter().eq([0]) && town.room(1).is_host());
}

#[test]
fn a_host_that_is_cut_off_from_its_deputies_makes_nothing_final() {
    let mut town = playing(throng(1800), 8);
    let machine = |town: &Town, who: usize| town.residents[who].machine;
    let across = || [0, 7].into_iter().flat_map(|one| (1..7).map(move |other| (one, other)));
    across().for_each(|(one, other)| town.internet.cut(machine(&town, one), machine(&town, other)));
    for place in [town.way.places(), town.internet.fallbacks()].concat() {
        [0, 7].into_iter().for_each(|who| town.internet.cut(machine(&town, who), place));
    }
    town.run(seconds(14));
    let [host, guest] = [0, 7].map(|who| town.live_contest(who).unwrap());
    assert!(
        host.is_stopped() && guest.confirmed_frames() > 800 && guest.final_state().frame() <= 300
    );
    for place in [town.way.places(), town.internet.fallbacks()].concat() {
        [0, 7].into_iter().for_each(|who| town.internet.mend(machine(&town, who), place));
    }
    across()
        .for_each(|(one, other)| town.internet.mend(machine(&town, one), machine(&town, other)));
    town.finish(0..8);
    assert!(town.agreed(0..8).credit.absent.is_empty());
}

#[test]
fn only_the_owner_and_the_host_pause_a_crowd() {
    let mut town = playing(throng(600), 6);
    assert_eq!(town.try_command(3, Command::Pause), Err(Refusal::NoRightToPause));
    town.command(0, Edit::HandOver(town.room(5).me()));
    town.run(seconds(1));
    town.command(5, Command::Pause);
    town.run(seconds(5));
    let frame = town.live_contest(0).unwrap().confirmed_frames();
    for contest in (0..6).map(|who| town.live_contest(who).unwrap()) {
        assert!(contest.pause_status().is_some() && contest.confirmed_frames() == frame);
    }
    town.command(5, Command::Resume);
    town.finish(0..6);
    town.agreed(0..6);
    assert_undisturbed(&town, 0..6);
}

#[test]
fn a_host_on_a_thin_line_is_told_and_passes_the_job_to_a_peer_with_no_seat() {
    let mut town = Town::new(1, Way::Server, Weather::clear(60));
    town.privacies = vec![Privacy::Direct, Privacy::Direct, Privacy::Direct, Privacy::Hide];
    town.gather(throng(900), 7);
    let (server, host) = (town.arrive(Wish::Watch), town.residents[0].machine);
    town.start(0);
    town.internet.choke(host, 33);
    town.finish(0..8);
    let told = |who: usize| town.residents[who].notices.contains(&Notice::Overloaded);
    assert!(told(0) && !(1..8).any(told));

    town.internet.choke(host, 0);
    town.run_until(|town| !town.roster(0).in_match());
    town.command(0, Edit::PassHost(town.room(server).me()));
    town.run(seconds(2));
    assert!((0..8).all(|who| town.roster(who).host() == town.room(server).me()));
    town.start(0);
    town.finish(0..8);
    assert!(town.room(server).is_host() && town.room(0).has_controls());
    let summary = town.agreed(0..8);
    assert!(summary.header.setup.seats.len() == 7 && summary.credit.stood_in.is_empty());
    assert!(total(&summary.state, "taps") > 100);
}

#[test]
fn a_line_for_the_team_reaches_mates_who_have_no_link() {
    let mut town = playing(settings("treasure", Some(600)), 8);
    town.command(7, Command::Chat { text: ChatText::new("left!"), team_only: true });
    town.run(seconds(1));
    let team = |who| town.roster(0).table().team_of(town.room(who).me());
    assert!(
        town.room(7).ping(town.room(5).me()).is_none() && team(7) == team(5) && team(7) != team(0)
    );
    assert!((0..8).all(|who| town.residents[who].chat.len() == usize::from(team(who) == team(7))));
}

/// In IP bytes a second, for each machine: what it sends, and what it receives.
fn traffic(settings: RoomSettings, people: usize) -> Vec<[usize; 2]> {
    // IP, UDP, DTLS and SCTP. Every second packet is acknowledged by one of that size.
    const HEADERS: usize = 93;
    let mut town = Town::new(1, Way::Server, Weather::clear(100));
    town.autopilot = Some(3);
    town.gather(settings, people);
    town.start(0);
    town.run_to_frame(0, 600);
    let machines = Vec::from_iter(town.residents.iter().map(|it| it.machine));
    let meter = Arc::new(Mutex::new(vec![[0; 2]; people]));
    let shared = meter.clone();
    town.internet.shape(move |_, ends, bytes| {
        let [from, to] = ends.map(|end| machines.iter().position(|&it| it == end).unwrap());
        let meter = &mut *shared.lock().unwrap();
        for (from, to, bytes) in [(from, to, bytes + HEADERS), (to, from, HEADERS / 2)] {
            meter[from][0] += bytes;
            meter[to][1] += bytes;
        }
        Some(Duration::from_millis(50))
    });
    town.run(seconds(10));
    assert!(town.live_contest(people - 1).unwrap().confirmed_frames() > 1150);
    meter.lock().unwrap().iter().map(|it| it.map(|bytes| bytes / 10)).collect()
}

#[test]
fn a_hub_keeps_to_its_bytes() {
    let most = |guests: &[[usize; 2]], way: usize| guests.iter().map(|it| it[way]).max().unwrap();
    for people in scale(vec![8], vec![8, 32, 99]) {
        let all = traffic(in_mode("blocks", "royale", None), people);
        let ([host_sends, host_gets], [sends, gets]) =
            (all[0], [0, 1].map(|it| most(&all[1..], it)));
        println!(
            "{people} in a royale: the host sends {host_sends} and gets {host_gets}, a guest {sends} and {gets}"
        );
        assert!(gets < 8000 && host_sends < 800_000);
    }
    let all = traffic(settings("treasure", None), 8);
    println!("8 in Treasure: the host sends {}, a guest {}", all[0][0], most(&all[1..], 0));
    assert!(most(&all[1..], 0) < 25_000 / 4);
}

#[test]
fn deputies_send_each_other_little_more_than_a_packet_a_second() {
    let mut town = playing(throng(1200), 6);
    let deputies = [1, 2].map(|who| town.residents[who].machine);
    let count = Arc::new(Mutex::new(0));
    let shared = count.clone();
    town.internet.shape(move |_, ends, _| {
        *shared.lock().unwrap() += u32::from(ends == deputies);
        Some(Duration::from_millis(40))
    });
    town.run(seconds(10));
    let count = *count.lock().unwrap();
    assert!((10..=15).contains(&count), "{count}");
}

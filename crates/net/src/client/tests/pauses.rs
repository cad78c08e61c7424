//! A pause outlasts a change of epoch.

use std::time::Duration;

use tandem_core::room::testing::seconds;
use tandem_core::room::testing::world::total;
use tandem_core::room::{Command, PauseStatus};
use tandem_core::sim::{Name, Outcome};

use super::town::Town;
use super::verified;
use crate::client::tests::settings;
use crate::transport::testing::Way;

const FRAMES: u32 = 900;

fn playing(way: Way, players: usize) -> Town {
    Town::playing(way, settings("blocks", Some(FRAMES)), players)
}

fn hiccup(town: &mut Town, who: usize, meanwhile: Option<Command>) {
    town.set_online(who, false);
    meanwhile.into_iter().for_each(|command| town.command(who, command));
    town.run(seconds(5));
    town.set_online(who, true);
}

fn reload(town: &mut Town, who: usize) {
    town.crash(who);
    town.run(seconds(5));
    town.join(who);
}

/// The time that is left of the pause, at each member.
#[track_caller]
fn paused_by(town: &Town, author: &str) -> Vec<Duration> {
    let left = |who| match town.live_contest(who).unwrap().pause_status() {
        Some(PauseStatus::Paused { by, ends_in }) if by == Name::new(author) => ends_in.unwrap(),
        status => panic!("p{who}: {status:?}"),
    };
    (0..town.residents.len()).map(left).collect()
}

#[track_caller]
fn assert_played_out(town: &mut Town) -> Duration {
    let took = town.finish(0..town.residents.len());
    let summary = town.agreed(0..town.residents.len());
    assert_eq!((summary.result.outcome, summary.result.frames), (Outcome::Limit, FRAMES));
    assert!(total(&summary.state, "pieces") > 10 && !verified(summary).epochs.is_empty());
    took
}

#[test]
fn a_pause_keeps_its_author_and_its_time_through_a_reload_or_a_hiccup() {
    for (players, victim) in [(2, 0), (2, 1), (3, 0), (3, 2)] {
        for fault in [reload, |town: &mut Town, who| hiccup(town, who, None)] {
            let mut town = playing(Way::Server, players);
            town.command(1, Command::Pause);
            town.run(seconds(5));
            let frame = town.live_contest(1).unwrap().state().frame();
            fault(&mut town, victim);
            town.run(seconds(20));
            for left in paused_by(&town, "p1") {
                assert!(left.abs_diff(seconds(90)) < seconds(1), "{left:?}");
            }
            assert!(town.live_contest(victim).unwrap().confirmed_frames() <= frame + 16);
            town.command(victim, Command::Resume);
            assert!(assert_played_out(&mut town) < seconds(15));
        }
    }
}

#[test]
fn a_pause_that_was_carried_over_runs_out_by_itself() {
    let mut town = playing(Way::Server, 2);
    town.command(0, Command::Pause);
    town.run(seconds(5));
    reload(&mut town, 1);
    let took = assert_played_out(&mut town);
    assert!((seconds(118)..seconds(125)).contains(&took), "{took:?}");
}

#[test]
fn a_pause_or_a_resume_that_was_lost_in_the_hiccup_still_counts() {
    for way in [Way::Server, Way::Stock] {
        let mut town = playing(way, 2);
        hiccup(&mut town, 1, Some(Command::Pause));
        town.run(seconds(15));
        assert!(paused_by(&town, "p1").iter().all(|&left| left > seconds(95)));
        hiccup(&mut town, 1, Some(Command::Resume));
        assert!(assert_played_out(&mut town) < seconds(20));
    }
}

#[test]
fn a_pause_does_not_hold_up_the_win_over_somebody_who_leaves() {
    let mut town = playing(Way::Server, 2);
    town.command(0, Command::Pause);
    town.run(seconds(1));
    town.leave(1);
    assert!(town.finish([0]) < seconds(1));
    assert_eq!(town.agreed([0]).result.outcome, Outcome::Forfeit);
}

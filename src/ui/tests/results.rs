//! A result credits only what people did.

use super::audit::{Audit, long_name};
use super::*;
use crate::replay::Checker;
use crate::room::Wish;
use crate::sim::Outcome;
use crate::store::profile::{Profiles, Standing};
use crate::store::settings::LanguageChoice;

const READY: Wish = Wish::Play { ready: true };

fn give_up(user: &mut User) {
    user.tap("Escape");
    user.click("end-game confirm");
}

#[track_caller]
fn reads_with_no_star(user: &User, lines: &[&str]) {
    lines.iter().for_each(|line| user.reads(line));
    assert!(!user.text().contains('★'), "{}", user.text());
}

#[test]
fn a_seat_that_a_stand_in_wins_has_no_star_and_everybody_is_told_of_the_bot() {
    let (mut audit, mut ann) = (Audit::default(), User::named("Ann"));
    ann.host("blocks");
    let [bob, away] = ["Bob".to_owned(), long_name(1)].map(|name| ann.invite(&name, READY));
    let [watcher, streamer] = ["Di", "Eve"].map(|name| ann.invite(name, Wish::Watch));
    ann.as_friend(streamer, |eve| eve.click("game-night stream"));
    ann.click("go");
    ann.wait_for("match");
    ann.as_friend(away, |it| it.is_frozen = true);
    ann.wait_until(|ann| ann.text().contains("A bot stands in") && ann.screen() == "match");
    ann.pass(4.0);
    for _ in 0..25 {
        ann.tap("Space");
    }
    ann.as_friend(bob, |bob| (0..25).for_each(|_| bob.tap("Space")));

    let told = ["No winner", "A bot stood in for "];
    ann.as_friend(streamer, |eve| {
        eve.wait_until(|eve| eve.text().contains("A bot stood in"));
        reads_with_no_star(eve, &told);
        assert_eq!(eve.screen(), "streaming");
        let inked = eve.frame.inked.borrow();
        assert!(inked.iter().take(6).step_by(2).all(|it| it.text == "0"), "{}", eve.text());
    });
    ann.wait_for("result");
    assert!(ann.replays()[0].result.as_ref().unwrap().winners.contains(2));
    reads_with_no_star(&ann, &told);
    audit.check(&mut ann, "result-stand-in");
    ann.as_friend(watcher, |di| {
        di.wait_for("result");
        reads_with_no_star(di, &told);
        di.shell.app.settings.language = LanguageChoice::Chinese;
        di.send([]);
        reads_with_no_star(di, &["无人获胜", "曾由电脑代打"]);
    });
    audit.finish();
}

#[test]
fn whoever_walks_out_on_a_team_that_wins_has_no_star() {
    let mut ann = User::named("Ann");
    ann.host("treasure");
    let [bob, cy, di] = ["Bob", "Cy", "Di"].map(|name| ann.invite(name, READY));
    let watcher = ann.invite("Eve", Wish::Watch);
    ann.click("go");
    ann.wait_for("match");
    [cy, bob, di].into_iter().for_each(|friend| ann.as_friend(friend, give_up));
    let check = |user: &mut User| {
        user.wait_for("result");
        user.reads("★A·Ann");
        assert!(!user.text().contains("★A·Cy"), "{}", user.text());
    };
    check(&mut ann);
    ann.as_friend(watcher, check);
}

#[test]
fn nobody_wins_or_loses_a_co_operative_game_by_giving_it_up() {
    for game in ["tanks", "planes"] {
        let mut ann = User::named("Ann");
        ann.host(game);
        let bob = ann.invite("Bob", READY);
        ann.click("go");
        ann.wait_for("match");
        ann.as_friend(bob, give_up);
        ann.wait_for("result");
        ann.reads("Game over");
        ann.reads("Bob left the match.");
        ann.as_friend(bob, |bob| {
            bob.wait_for("result");
            bob.reads("Game over");
        });
        let text = ann.text();
        assert!(["★Ann", "1 - 0", "forfeit"].iter().all(|it| !text.contains(it)), "{text}");
        let replay = ann.replays().remove(0);
        assert_eq!(replay.result.as_ref().unwrap().winners.len(), 0);
        assert_eq!(replay.credit().unwrap().outcome, Outcome::Over);
        assert_eq!(Checker::new(&replay).run(&replay, u32::MAX), Ok(true));
    }
}

#[test]
fn a_duel_at_one_machine_that_is_ended_sets_no_record() {
    let mut user = User::named("Ann");
    user.click("play people go");
    user.wait_for("match");
    user.tap("Space RightShift Space RightShift Escape");
    user.click("end-game");
    user.wait_for("result");
    reads_with_no_star(&user, &["Game over"]);
    let profiles = Profiles::at(&user.shell.app.data_dir).load_all();
    assert_eq!(profiles.len(), 2);
    for profile in profiles {
        let [played] = &profile.history[..] else { panic!("{profile:?}") };
        assert!(played.score > 0 && played.standing == Standing::Finished, "{played:?}");
        assert_eq!(profile.leaderboards, []);
    }
}

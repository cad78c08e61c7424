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
    ann.as_friend(streamer, |eve| eve.click("more stream"));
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
    user.click("play");
    user.share_keyboard();
    user.click("go");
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

/// Ann hosts, and Bob sits on the right.
fn duel_in_play() -> (User, usize) {
    let mut ann = User::named("Ann");
    ann.host("blocks");
    let bob = ann.invite("Bob", READY);
    ann.click("go");
    ann.wait_for("match");
    (ann, bob)
}

#[test]
fn a_result_leads_with_the_score_by_name_and_three_figures() {
    let (mut audit, (mut ann, bob)) = (Audit::default(), duel_in_play());
    ann.top_out();
    ann.as_friend(bob, |bob| {
        bob.wait_for("result");
        ["You win!", "Ann 0 - 1 Bob", "Attack Pieces a second Lines"]
            .into_iter()
            .for_each(|it| bob.reads(it));
        bob.does_not_read("Stack height");
        audit.check(bob, "result-duel");
        bob.click("figures");
        bob.reads("Stack height");
        bob.does_not_read("Surges");
        audit.check(bob, "result-figures");
        bob.click("done rematch");
        bob.reads("Waiting for Ann");
    });
    audit.finish();
}

#[test]
fn a_result_names_all_who_are_waited_for() {
    let mut ann = User::named("Ann");
    ann.host("blocks");
    let friends = ["Bob", "Cy"].map(|name| ann.invite(name, READY));
    ann.click("go");
    ann.wait_for("match");
    friends
        .into_iter()
        .for_each(|it| ann.as_friend(it, |it| (0..25).for_each(|_| it.tap("Space"))));
    ann.wait_for("result");
    ann.reads("Ann 1 · Bob 0 · Cy 0");
    ann.click("rematch");
    ann.reads("Waiting for Bob, Cy");
}

#[test]
fn a_new_opponent_is_no_rematch() {
    let (mut ann, bob) = duel_in_play();
    ann.as_friend(bob, |bob| {
        bob.top_out();
        bob.click("back back confirm");
    });
    ann.invite("Cy", READY);
    ann.wait_for("result");
    ann.reads("Next: Ann and Cy");
    assert!(!ann.text().to_lowercase().contains("rematch"), "{}", ann.text());
}

#[test]
fn a_line_that_is_typed_through_the_end_of_a_match_is_sent_and_presses_nothing() {
    let (mut ann, bob) = duel_in_play();
    ann.tap("Enter");
    ann.write("that was ");
    ann.as_friend(bob, |bob| (0..25).for_each(|_| bob.tap("Space")));
    for letter in "a very close game".chars() {
        ann.write(&letter.to_string());
        ann.pass(0.3);
    }
    ann.reads("You win!");
    ann.tap("Enter");
    ann.wait_for("result");
    ann.tap("Enter");
    ann.as_friend(bob, |bob| {
        bob.reads("Ann: that was a very close game");
        bob.does_not_read("wants to play");
    });
}

#[test]
fn taps_that_go_on_past_the_end_press_nothing_until_they_pause() {
    let mut user = User::named("Ann").in_page();
    (user.size, user.shell.app.uses_touch) = (UPRIGHT, true);
    user.send([]);
    user.click("play go");
    user.wait_for("match");
    let drop = user.reveal("touch-hard_drop");
    (0..60).for_each(|_| user.press_at(drop));
    // All over the screen, so that this holds wherever the buttons are.
    for row in 0..20 {
        user.press_at(vec2(drop.x, 100.0 + 37.0 * row as f32));
        user.pass(0.4);
        assert_eq!(user.screen(), "ending");
    }
    user.reads("Replay");
    user.pass(1.0);
    user.click("replay");
    assert_eq!(user.screen(), "viewer");
}

#[test]
fn a_run_that_sets_no_record_says_why() {
    let mut user = User::named("Ann");
    user.click("play mode-zen go");
    user.wait_for("match");
    user.tap("Space Space Escape");
    user.reads("counts as played");
    user.click("resume");
    user.wait_for("match");
    user.tap("U Escape");
    user.reads("undo or a hint sets no record");
    user.does_not_read("counts");
    user.click("end-game");
    user.wait_for("result");
    user.reads("undo or a hint sets no record");

    user.click("back mode-sprint go");
    user.wait_for("match");
    user.top_out();
    user.reads("the goal was not reached");
    user.click("back mode-marathon go");
    user.wait_for("match");
    user.tap("Escape");
    user.click("end-game");
    user.wait_for("result");
    user.reads("nothing was scored");
}

#[test]
fn somebody_who_is_knocked_out_by_bots_and_ends_the_game_has_lost() {
    let mut user = User::named("Ann");
    user.click("play bots go");
    user.wait_for("match");
    (0..30).for_each(|_| user.tap("Space"));
    user.tap("Escape");
    user.leave_match();
    user.click("back replays");
    user.reads("Ann lost");
    user.does_not_read("Left early");
}

#[test]
fn a_plots_scale_stands_outside_it_with_its_zero() {
    let mut user = User::named("Ann");
    user.click("play go");
    user.wait_for("match");
    user.top_out();
    user.click("figures");
    let inked = user.frame.inked.borrow();
    assert!(!inked.iter().any(|it| it.text == "Attack"), "nobody attacked");
    let title = inked.iter().position(|it| it.text == "Stack height").unwrap();
    let [top, zero] = [1, 2].map(|next| &inked[title + next]);
    assert!(top.text.parse::<u32>().unwrap() >= 18 && zero.text == "0");
    assert!(top.rect.right() == zero.rect.right() && top.rect.x < inked[title].rect.x + 8.0);
}

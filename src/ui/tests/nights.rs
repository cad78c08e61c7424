//! The screens of a game night, each also through the layout check.

use super::audit::{Audit, long_name};
use super::*;
use crate::room::Wish;

const UNREADY: Wish = Wish::Play { ready: false };
const AT_CLUB: &str = "language = 'en'\nnetwork.server = 'ws://club.test'";

fn host_with_format(format: &str) -> User {
    let mut ann = User::with_settings(&format!("name = '{}'\n{AT_CLUB}", long_name(0)));
    ann.host("blocks");
    ann.click(&format!("game-night format-{format}"));
    ann.click(if format == "fixed" { "cancel" } else { "use" });
    ann
}

#[test]
fn whoever_waits_sees_their_place_and_then_takes_the_losers_seat() {
    let (mut audit, mut ann) = (Audit::default(), host_with_format("winner-stays"));
    let [bob, cy, di] = [1, 2, 3].map(|number| ann.invite(&long_name(number), UNREADY));
    ann.as_friend(di, |di| {
        di.reads("You are number 2 in the queue.");
        audit.check(di, "night-queue");
    });
    ann.as_friend(bob, |bob| bob.click("go"));
    ann.click("go");
    ann.wait_for("match");
    ann.as_friend(cy, |cy| {
        cy.reads("You are next in the queue.");
        audit.check(cy, "night-queue-watching");
    });
    ann.as_friend(bob, User::top_out);
    ann.as_friend(bob, |bob| {
        bob.reads("You are number 2 in the queue.");
        bob.reads("… 1 - 0 鑫");
        bob.reads("Next: WWWWWWWWWWWWWWWW… and WWWWWWWWWWWWWWWW…. Then: 鑫");
        audit.check(bob, "night-queue-result");
    });
    ann.as_friend(cy, |cy| {
        cy.wait_for("result");
        cy.reads("It is your turn.");
        cy.click("rematch");
    });
    ann.click("rematch");
    ann.as_friend(cy, |cy| cy.wait_for("match"));
    audit.finish();
}

#[test]
fn the_host_draws_corrects_and_exports_each_kind_of_tournament() {
    let mut audit = Audit::default();
    for format in ["single", "double", "round-robin"] {
        let mut ann = host_with_format(format);
        let friends = [1, 2, 3, 4].map(|number| ann.invite(&long_name(number), UNREADY));
        ann.click("game-night");
        audit.check(&mut ann, &format!("night-{format}-dialog"));
        ann.click("cancel go");
        audit.check(&mut ann, &format!("night-{format}-drawn"));
        assert!(!ann.text().contains("/8"), "{}", ann.text());
        for bout in (0..16).map(|id| format!("bout-{id}")) {
            let is_there = [30.0, -3.0, -3.0, -3.0].into_iter().any(|notches| {
                ann.send([InputEvent::Pointer(vec2(1.0, 1.0)), InputEvent::Wheel(notches)]);
                ann.reveal_if_there(&bout).is_some()
            });
            if is_there {
                ann.click(&bout);
                audit.check(&mut ann, &format!("night-{format}-award"));
                ann.click("winner-0");
            }
        }
        ann.as_friend(friends[3], |friend| {
            friend.reads("Every match has been played.");
            audit.check(friend, &format!("night-{format}-final"));
        });
        ann.click("export-standings");
        ann.reads("standings.zip");
    }
    audit.finish();
}

#[test]
fn a_stranger_finds_a_listed_room_and_later_finds_it_among_the_recent() {
    let (mut audit, mut ann) = (Audit::default(), host_with_format("fixed"));
    let bob = ann.befriend_with(&format!("name = 'Bob'\n{AT_CLUB}"));
    ann.as_friend(bob, |bob| {
        bob.click("join");
        bob.wait_until(|bob| bob.text().contains("No room is listed"));
    });
    ann.click("more public use");
    ann.as_friend(bob, |bob| {
        bob.wait_until(|bob| bob.text().contains("1/8 open"));
        bob.click("listed-7KQ2M-X9TB4");
        bob.wait_for("room");
        bob.click("back confirm");
        if bob.screen() == "menu" {
            bob.click("join");
        }
        bob.pass(3.0);
        audit.check(bob, "night-browser");
        bob.click("recent-0");
        bob.wait_for("room");
    });
    audit.finish();
}

#[test]
fn the_streaming_view_has_names_and_the_score_but_no_code_and_no_control() {
    let (mut audit, mut ann) = (Audit::default(), host_with_format("fixed"));
    ann.click("more broadcast use share");
    audit.check(&mut ann, "night-share");
    ann.click("ok");
    ann.invite(&long_name(1), Wish::Play { ready: true });
    let cy = ann.invite("Cy", Wish::Watch);
    ann.as_friend(cy, |cy| {
        cy.click("more stream");
        cy.reads("The next match begins soon");
    });
    ann.click("go");
    ann.pass(8.0);
    ann.as_friend(cy, |cy| {
        assert_eq!(cy.screen(), "streaming");
        cy.reads("WWWW");
        assert!(!cy.text().contains("7KQ2M") && cy.shell.focus().widgets().len() <= 1);
        audit.check(cy, "night-streaming");
        cy.tap("Escape");
        assert_ne!(cy.screen(), "streaming");
    });
    audit.finish();
}

#[test]
fn looking_at_the_formats_changes_nothing_and_choosing_a_queue_makes_one() {
    let (mut audit, mut ann) = (Audit::default(), host_with_format("fixed"));
    let [bob, ..] = ["Bob", "Cy", "Di"].map(|name| ann.invite(name, Wish::Play { ready: true }));
    ann.click("add-bot level-1 game-night");
    ann.click("format-rotate format-single format-winner-stays");
    audit.check(&mut ann, "night-browsing");
    ann.tap("Escape");
    ann.as_friend(bob, |bob| bob.reads("Seats 5/8"));
    ann.reads("Everyone is ready");
    ann.click("person-4 remove game-night format-winner-stays use");
    ann.as_friend(bob, |bob| {
        bob.reads("Seats 2/2");
        bob.reads("and Bob. Then: Cy, Di");
    });
    audit.finish();
}

#[test]
fn a_spectator_joins_the_queue_during_a_match() {
    let (mut audit, mut ann) = (Audit::default(), host_with_format("winner-stays"));
    ann.invite("Bob", Wish::Play { ready: true });
    let cy = ann.invite("Cy", Wish::Watch);
    ann.click("go");
    ann.as_friend(cy, |cy| {
        cy.wait_for("spectating");
        cy.tap("Escape");
        audit.check(cy, "night-spectator-menu");
        cy.click("join-queue");
        cy.reads("You are next in the queue.");
    });
    audit.finish();
}

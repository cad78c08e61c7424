//! What must be in view without scrolling, for the layout check: a screen's main action, the name of
//! the game, and the chat with its latest line.

use tandem_kit::presentation::Presentation;

use super::audit::{Audit, long_name};
use super::*;
use crate::gfx::Inked;
use crate::room::Wish;

const ABOUT_A_GAME: [&str; 6] = ["play", "host", "room", "room-game", "result", "interrupted"];
const WITH_CHAT: [&str; 4] = ["room", "result", "interrupted", "desync"];
const STARTING: [&str; 4] = ["play", "host", "join", "watch"];

fn is_in_view(user: &User, words: &str) -> bool {
    let is_whole = |it: &Inked| it.rect.overlap(it.clip).h + 1.0 >= it.rect.h;
    let inked = user.frame.inked.borrow();
    let seen = Vec::from_iter(inked.iter().filter(|it| is_whole(it)).map(|it| it.shown.as_str()));
    // A line may be wrapped anywhere.
    seen.concat().replace(' ', "").contains(&words.replace(' ', ""))
}

pub(super) fn faults(user: &User) -> Vec<String> {
    let (focus, screen, app) = (user.shell.focus(), user.screen(), &user.shell.app);
    let starts_in_view =
        |id: &str| focus.widgets().iter().find(|it| it.id == id).map(|it| focus.starts_in_view(it));
    let is_one_of = |screens: &[&str]| focus.dialog().is_none() && screens.contains(&&*screen);
    let mut faults = Vec::new();
    for id in focus.main_buttons.iter().filter(|id| starts_in_view(id) == Some(false)) {
        faults.push(format!("the main action, {id}, is out of view"));
    }
    if is_one_of(&STARTING) && focus.main_buttons.is_empty() {
        faults.push("there is no main action".to_owned());
    }
    if is_one_of(&ABOUT_A_GAME)
        && !app.catalogue.games.iter().any(|it| is_in_view(user, &it.name()))
    {
        faults.push("the game's name is out of view".to_owned());
    }
    let field = focus.widgets().iter().find(|it| it.id == "chat" && it.scroller.is_none());
    if is_one_of(&WITH_CHAT) && app.activity.is_in_room && field.is_none() {
        faults.push("the chat's field is out of view".to_owned());
    }
    if user.awaited_line.is_some_and(|line| !is_in_view(user, line)) {
        faults.push("the new line of chat is out of view".to_owned());
    }
    faults
}

/// A friend says something, and the user must see it.
fn hear(user: &mut User, friend: usize, line: &'static str) {
    user.as_friend(friend, |friend| friend.say(line));
    user.pass(0.3);
    user.awaited_line = Some(line);
}

#[test]
fn the_action_the_game_and_the_chat_are_in_view_with_2_people_and_with_32() {
    let mut audit = Audit::default();
    for people in [2, 32] {
        let mut ann = User::named(&long_name(0)).in_page();
        ann.host("blocks");
        if people > 2 {
            ann.click("game-night format-winner-stays use");
        }
        let bob = ann.invite(&long_name(1), Wish::Play { ready: true });
        let crowd = Vec::from_iter((2..people).map(|number| {
            let friend = ann.befriend(&format!("Guest {number}"));
            ann.as_friend(friend, |friend| friend.follow_link(Wish::Play { ready: false }));
            friend
        }));
        ann.pass(4.0);
        ann.reads(if people > 2 { "Seats 2/2, 30 watching" } else { "Seats 2/8" });
        let last = crowd.last().copied().unwrap_or(bob);

        hear(&mut ann, bob, "good luck");
        audit.check(&mut ann, &format!("room-of-{people}"));
        ann.as_friend(last, |guest| {
            guest.awaited_line = Some("good luck");
            audit.check(guest, &format!("room-of-{people}-guest"));
        });
        for (way, line) in [("game", "which game?"), ("more", "any time")] {
            ann.click(way);
            hear(&mut ann, bob, line);
            audit.check(&mut ann, &format!("room-of-{people}-{way}"));
            ann.click("cancel");
        }

        ann.click("settings");
        hear(&mut ann, bob, "still there?");
        audit.check(&mut ann, &format!("room-of-{people}-settings"));
        ann.click("back go");
        ann.wait_for("match");
        ann.tap("Escape");
        ann.wait_for("pause");
        ann.as_friend(bob, |bob| {
            bob.wait_for("pause");
            bob.click("say");
        });
        hear(&mut ann, bob, "one moment");
        audit.check(&mut ann, &format!("pause-of-{people}"));
        ann.click("resume");
        ann.as_friend(bob, |bob| bob.wait_for("match"));
        ann.as_friend(bob, User::top_out);
        ann.wait_for("result");
        hear(&mut ann, bob, "well played");
        audit.check(&mut ann, &format!("result-of-{people}"));
        ann.as_friend(last, |guest| {
            guest.wait_for("result");
            guest.awaited_line = Some("well played");
            audit.check(guest, &format!("result-of-{people}-guest"));
        });
    }
    audit.finish();
}

#[test]
fn the_check_misses_none_of_them() {
    use crate::ui::screen::{Activity, Go, Screen};
    use crate::ui::widgets::{Button, Footer, Ui};

    struct Buried;

    impl Screen for Buried {
        fn name(&self) -> &'static str {
            "room"
        }

        fn show(&mut self, ui: &mut Ui<'_>, _: &mut App) -> Option<Go> {
            ui.page("Room", &Footer::back(), |ui| {
                ui.strip(2000.0);
                ui.note("Blocks, and a new line", crate::gfx::theme::TEXT);
                ui.area("chat", ui.row());
                ui.buttons(&[Button::main("go", String::new())]);
            });
            None
        }

        fn activity(&self) -> Activity {
            Activity { is_in_room: true, ..Activity::default() }
        }
    }

    let mut user = User::new();
    user.shell.open(Box::new(Buried));
    user.awaited_line = Some("a new line");
    user.send([]);
    assert_eq!(faults(&user).len(), 4, "{:?}", faults(&user));
}

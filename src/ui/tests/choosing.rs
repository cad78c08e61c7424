//! Cards, the people at this machine, and browsing that changes nothing.

use tandem_kit::presentation::Presentation;

use super::audit::Audit;
use super::*;
use crate::games::TABLE;
use crate::sim::Setup;
use crate::store::couch::Post;
use crate::ui::words;

fn started(user: &mut User) -> Setup {
    user.click("go");
    user.wait_for("match");
    user.tap("Escape");
    let setup = user.replays()[0].setup().clone();
    user.leave_match();
    setup
}

fn names(setup: &Setup) -> Vec<&str> {
    setup.seats.iter().map(|seat| seat.name.as_str()).collect()
}

#[test]
fn each_mode_and_rule_set_has_a_line_of_its_own() {
    for game in TABLE {
        let modes = game.modes.iter().map(|it| ("mode", it.id)).filter(|_| game.modes.len() > 1);
        let rules = game.rule_sets.iter().map(|it| ("rules", it.id));
        let all = Vec::from_iter(modes.chain(rules.filter(|_| game.rule_sets.len() > 1)));
        let notes = all.iter().filter_map(|&(kind, id)| words::note(game, kind, id));
        assert_eq!(std::collections::BTreeSet::from_iter(notes).len(), all.len(), "{}", game.id);
    }
    let (mut audit, mut user) = (Audit::default(), User::named("Ann"));
    user.click("play");
    ["Sprint", "Clear 40 lines", "Zen", "Solo"].into_iter().for_each(|words| user.reads(words));
    audit.check(&mut user, "play-cards");
    user.click("rules");
    user.reads("One preview");
    audit.check(&mut user, "play-rules");
    audit.finish();
}

#[test]
fn going_through_every_game_and_mode_keeps_the_second_player_and_the_rules() {
    let (mut audit, mut user) = (Audit::default(), User::named("Ann"));
    user.click("play rules rules-classic");
    user.share_keyboard();
    audit.check(&mut user, "play-two");
    user.click("mode-zen");
    user.reads("Sitting out: player 2");
    assert_eq!(names(&started(&mut user)), ["Ann"]);
    for game in TABLE.iter().rev() {
        user.click(game.id);
        let modes = game.modes.iter().rev().filter(|_| game.modes.len() > 1);
        modes.for_each(|mode| user.click(&format!("mode-{}", mode.id)));
    }
    let setup = started(&mut user);
    assert_eq!((&*setup.options.rules, names(&setup)), ("classic", vec!["Ann", "player 2"]));
    audit.finish();
}

#[test]
fn play_opens_on_what_was_last_started_and_not_on_what_was_looked_at() {
    let mut user = User::named("Ann");
    user.click("play bots bot-level rules rules-modern");
    let versus = started(&mut user);
    user.click("tanks mode-rounds");
    let rounds = started(&mut user);
    user.click("planes back play");
    assert_eq!(started(&mut user).options, rounds.options);
    user.click("blocks");
    let again = started(&mut user);
    assert_eq!((again.options, again.seats), (versus.options, versus.seats));
}

#[test]
fn a_file_of_last_choices_that_is_damaged_or_out_of_range_does_no_harm() {
    let mut user = User::named("Ann");
    user.click("play");
    let usual = started(&mut user);
    let path = user.shell.app.data_dir.last_choices();
    let sound = std::fs::read_to_string(&path).unwrap();
    let wild =
        sound.replace("\"bots\": null", "\"bots\": 200").replace("level\": 2", "level\": 99");
    for (text, seats) in [("{".to_owned(), 2), (sound.replace("league", "gone"), 2), (wild, 8)] {
        std::fs::write(&path, text).unwrap();
        user.click("back play");
        let setup = started(&mut user);
        assert_eq!((&setup.options, setup.seats.len()), (&usual.options, seats));
    }
}

#[test]
fn play_shows_every_key_at_1280_by_720_for_one_and_for_two() {
    for people in [1, 2] {
        let mut user = User::named("Ann");
        user.click("play");
        if people == 2 {
            user.share_keyboard();
        }
        for game in TABLE {
            user.click(game.id);
            let last =
                game.text("button", game.buttons.iter().rfind(|it| it.mode.is_none()).unwrap().id);
            let inked = user.frame.inked.borrow();
            let whole =
                inked.iter().filter(|it| it.shown == last && it.rect.bottom() <= it.clip.bottom());
            assert_eq!(whole.count(), people, "{last}");
        }
    }
}

#[test]
fn a_friend_who_presses_first_is_the_second_player_on_the_right() {
    let mut user = User::named("Ann");
    user.click("play");
    assert_eq!(user.place("people"), None, "the row of names is the only control");
    user.click("couch");
    user.tap("Period");
    assert_eq!(user.shell.app.couch.posts, [Post::LeftKeys, Post::RightKeys]);
    assert_eq!(user.place("remove-0"), None);
    user.click("back");
    assert_eq!(names(&started(&mut user)), ["Ann", "player 2"]);
}

#[test]
fn a_third_player_is_one_who_has_a_pad_and_remove_drops_the_name_beside_it() {
    let settings = "language = 'en'\nname = 'Ann'\nsecond_name = 'Bob'\nthird_name = 'Cy'";
    let (mut audit, mut user) = (Audit::default(), User::with_settings(settings));
    user.click("play couch join-right");
    assert_eq!([user.place("join-left"), user.place("join-right")], [None; 2]);
    user.tap("South");
    assert_eq!(user.shell.app.couch.posts[2], Post::Pad(0));
    audit.check(&mut user, "couch-three");
    user.click("remove-1 couch-0 post");
    user.tap("South");
    assert_eq!(user.shell.app.couch.posts, [Post::Pad(0), Post::LeftKeys], "they have swapped");
    user.click("back");
    assert_eq!(names(&started(&mut user)), ["Ann", "Cy"]);
    audit.finish();
}

#[test]
fn the_pad_that_opens_the_couch_is_the_first_players() {
    let mut user = User::named("Ann");
    user.click("play");
    user.send([InputEvent::Pointer(user.place("couch").unwrap())]);
    user.tap("South South");
    assert_eq!((user.screen().as_str(), user.shell.app.couch.people()), ("couch", 1));
    user.tap("Q");
    assert_eq!(user.shell.app.couch.posts, [Post::Pad(0), Post::LeftKeys]);
}

#[test]
fn a_pause_has_one_way_out() {
    let ways = |user: &User| {
        Vec::from_iter(
            ["end-game", "leave-game", "leave-room", "quit"]
                .into_iter()
                .filter(|id| user.place(id).is_some()),
        )
    };
    let mut user = User::named("Ann");
    user.click("play go");
    user.tap("Escape");
    assert_eq!(ways(&user), ["end-game"]);

    let mut ann = User::named("Ann");
    ann.host("treasure");
    for name in ["Bob", "Cy"] {
        ann.invite(name, crate::room::Wish::Play { ready: true });
    }
    ann.click("go");
    ann.wait_for("match");
    ann.tap("Escape");
    assert_eq!(ways(&ann), ["end-game"]);
    ann.click("end-game confirm");
    ann.wait_until(|ann| ann.text().contains("You have left this match"));
    ann.tap("Escape");
    assert_eq!(ways(&ann), ["leave-room"]);
}

#[test]
fn escape_in_the_editor_asks_before_it_throws_a_board_away() {
    let (mut audit, mut user) = (Audit::default(), User::named("Ann"));
    user.click("play editor back editor board");
    user.tap("Escape");
    user.reads("Throw this board away?");
    audit.check(&mut user, "editor-leave");
    user.tap("Escape");
    assert_eq!((user.screen().as_str(), user.shell.focus().dialog()), ("editor", None));
    user.click("back confirm editor board copy back");
    assert_eq!(user.screen(), "play", "a board that was copied is not lost");
    audit.finish();
}

#[test]
fn the_menu_speaks_of_four_at_a_machine() {
    let mut user = User::new();
    user.send([]);
    user.reads("up to four");
    assert_eq!(crate::room::MAX_PEOPLE, 4);
}

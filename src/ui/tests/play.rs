use super::*;
use crate::games::TABLE;
use crate::store::profile::{Profiles, Standing};

#[test]
fn a_pad_alone_starts_pauses_and_ends_every_game_in_both_languages() {
    for (place, game) in TABLE.iter().enumerate() {
        for language in ["en", "zh-CN"] {
            let mut user = User::with_settings(&format!("language = '{language}'"));
            user.frame_time *= 6;
            user.tap("South DPadDown");
            (0..TABLE.len()).for_each(|_| user.tap("DPadLeft"));
            (0..place).for_each(|_| user.tap("DPadRight"));
            user.tap("DPadUp DPadRight DPadRight DPadRight South");
            user.wait_for("match");
            user.tap("Start DPadUp South");
            user.wait_for("result");
            assert_eq!(user.replays()[0].setup().options.game, game.id);
            user.tap("East East");
            assert_eq!(user.screen(), "menu");
        }
    }
}

#[test]
fn losing_focus_pauses_and_lets_go_of_the_keys() {
    let mut user = User::new();
    user.click("play mode-marathon go");
    user.wait_for("match");
    user.send([down("Left")]);
    user.send([InputEvent::FocusLost]);
    assert_eq!(user.screen(), "pause");
    user.tap("Escape");
    assert_eq!(user.screen(), "resuming");
    user.tap("Space");
    user.send([down("Right")]);
    user.wait_for("match");
    user.tap("Escape");
    let replay = &user.replays()[0];
    let held: Vec<_> = (0..replay.frames()).map(|frame| replay.inputs(frame).unwrap()[0]).collect();
    let presses: Vec<_> = held.iter().flat_map(|input| input.pressed()).collect();
    assert_eq!((presses, held[held.len() - 1].held), (vec![0], 0b10), "left, then right alone");
}

#[test]
fn two_people_share_the_keyboard_and_restart_only_from_the_pause() {
    let mut user = User::new();
    user.click("play");
    user.share_keyboard();
    user.click("go");
    user.wait_for("match");
    user.tap("A Right R");
    assert_eq!(user.screen(), "match");
    user.tap("Escape");
    let replay = &user.replays()[0];
    let pressed = |seat: usize| {
        let inputs = (0..replay.frames()).map(|frame| replay.inputs(frame).unwrap()[seat]);
        inputs.flat_map(|input| input.pressed()).collect::<Vec<_>>()
    };
    assert_eq!((pressed(0), pressed(1)), (vec![0], vec![1]));
    user.click("help");
    user.reads("Right player");
    user.tap("Escape R");
    assert_eq!(user.screen(), "countdown");
}

#[test]
fn the_second_player_has_a_name_the_handling_and_records_of_their_own() {
    let mut user = User::named("Ann");
    user.click("play couch join-right second_name");
    (0..10).for_each(|_| user.tap("Backspace"));
    user.write("Bob");
    user.click("back go");
    user.wait_for("match");
    user.tap("Escape");
    user.click("settings handling das back restart");
    user.wait_for("match");
    let setup = user.replays()[0].setup().clone();
    assert!(!setup.seats[0].values.is_empty() && setup.seats[0].values == setup.seats[1].values);
    let keys =
        user.shell.app.settings.bindings.of("blocks", crate::store::settings::Layout::LeftPlayer);
    let hard_drop = keys.filter(|bound| bound.0.id == "hard_drop").last().unwrap().1[0].name();
    (0..60).for_each(|_| user.tap(hard_drop));
    user.wait_for("result");
    user.reads("Bob wins");
    assert!(!user.text().contains("record for Ann"), "a defeat is no record");
    let profiles = Profiles::at(&user.shell.app.data_dir).load_all();
    assert_eq!(Vec::from_iter(profiles.iter().map(|it| it.name.as_str())), ["Ann", "Bob"]);
}

#[test]
fn a_restart_books_nothing_and_giving_up_to_bots_is_a_defeat() {
    let mut user = User::new();
    user.click("play bots bots go");
    user.tap("R");
    user.wait_for("match");
    user.tap("Space R");
    user.wait_for("match");
    assert_eq!((user.replays().len(), user.profile().history.len()), (1, 0));
    (0..30).for_each(|_| user.tap("Space"));
    user.tap("Escape");
    user.click("end-game");
    user.wait_for("result");
    user.reads("Defeat");
    assert!(!user.text().contains("record"));
    let profile = user.profile();
    assert_eq!((profile.history.len(), profile.history[0].standing), (1, Standing::Lost));
    assert_eq!(
        profile.total("blocks", "frames"),
        u64::from(profile.history[0].frames - crate::sim::COUNTDOWN_FRAMES)
    );
}

#[test]
fn a_failed_sprint_is_not_shown_as_finished_or_by_points() {
    let mut user = User::new();
    user.click("play mode-sprint go");
    user.wait_for("match");
    user.top_out();
    user.reads("Game over");
    user.reads("Sprint");
    for way in ["replay", "back back back replays", "back records history"] {
        user.click(way);
        user.tap("End");
        user.reads("Not finished");
    }
}

#[test]
fn a_file_that_is_dropped_on_a_match_pauses_it_and_is_kept() {
    let mut user = User::new().in_page();
    user.click("play go");
    user.wait_for("match");
    for _ in 0..2 {
        user.shell.app.given_file =
            Some(concat!(env!("CARGO_MANIFEST_DIR"), "/replays/blocks-r1-classic.tandem").into());
        user.send([]);
        assert_eq!((user.screen().as_str(), user.replays().len()), ("viewer", 2));
        user.click("back");
        assert_eq!(user.screen(), "pause");
    }
}

#[test]
fn a_best_run_can_be_raced_with_the_same_pieces() {
    let mut user = User::new();
    user.click("play mode-marathon");
    assert_eq!(user.place("race"), None);
    user.click("go");
    user.wait_for("match");
    user.top_out();
    user.click("back race go");
    user.wait_for("match");
    user.tap("Escape");
    let seeds: Vec<_> = user.replays().iter().map(|replay| replay.setup().seed).collect();
    assert_eq!(seeds, [seeds[0]; 2]);
}

#[test]
fn records_that_were_stored_with_no_replay_find_it_again() {
    let mut user = User::new();
    user.click("play mode-marathon");
    for _ in 0..2 {
        user.click("go");
        user.wait_for("match");
        user.top_out();
        user.click("back");
    }
    let replays =
        |user: &User| Vec::from_iter(user.profile().history.into_iter().map(|it| it.replay));
    let (before, data_dir) = (replays(&user), &user.shell.app.data_dir);
    let folder = data_dir.replays().with_file_name("profiles").read_dir().unwrap();
    let file = folder
        .map(|it| it.unwrap().path())
        .find(|it| it.extension().is_some_and(|it| it == "json"))
        .unwrap();
    let mut text = std::fs::read_to_string(&file).unwrap();
    for path in before.iter().flatten() {
        text = text.replace(&format!("{:?}", path.file_name().unwrap()), "null");
    }
    std::fs::write(file, text).unwrap();
    assert_eq!(replays(&user), [None, None]);
    std::fs::remove_file(before[1].as_ref().unwrap()).unwrap();
    Profiles::at(data_dir).link_replays(&crate::games::BUILTIN);
    assert_eq!(replays(&user), [before[0].clone(), None]);
}

#[test]
fn a_press_is_drawn_and_heard_in_its_own_picture_whatever_the_tick_does() {
    let mut user = User::new();
    user.click("play go");
    user.wait_for("match");
    user.frame_time = TICK / 4;
    for key in ["Left", "Right"].repeat(4) {
        user.frame([down(key), up(key)]);
        assert_eq!(user.frame.played().len(), 1);
        for _ in 0..4 {
            user.frame([]);
            assert!(user.frame.played().is_empty());
        }
    }
}

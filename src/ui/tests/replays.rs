use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use super::*;
use crate::client::Playback;
use crate::games::{self, Choices};
use crate::replay::{Chat, Checker, Header, MatchResult, Writer};
use crate::sim::{ChatText, Cues, Name, SeatSet};
use crate::store::profile::{Finished, Profiles};
use crate::store::replays::{self, ReplayFile};
use crate::ui::screen::{Go, Screen};
use crate::ui::viewer::Deck;
use crate::ui::widgets::Ui;

const FRAMES: u32 = 1500;

/// Saves a match of bots, with the user's name on the first seat, and records it in their profile.
fn save_match(user: &User, game: &str, mode: &str, seats: usize, seed: u64) -> PathBuf {
    let (app, entry) = (&user.shell.app, games::find(game).unwrap());
    let choices =
        Choices { mode: Some(mode.into()), frame_limit: Some(FRAMES), ..Choices::default() };
    let mut setup = entry.bot_match(&choices, seats, seed).unwrap();
    (setup.seats[0].name, setup.seats[0].bot) = (app.settings.name.clone(), None);
    let header = Header::new(setup.clone(), 1_800_000_000);
    let (mut state, mut writer) = (games::start(&setup).unwrap(), Writer::new(&header));
    let mut bots: Vec<_> =
        (0..seats as u8).map(|seat| (entry.bot)(&setup, seat, 3 + seat % 2)).collect();
    let text = ChatText::new("Good luck, and have fun! 加油");
    let chat = Chat { frame: 200, name: Name::new("bot 2"), text, team_only: false };
    let mut bytes = [writer.take(), chat.to_record()].concat();
    while !state.has_ended() {
        let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.input(&state)).collect();
        state.step(&inputs, &mut Cues::default());
        writer.frame(&inputs, &state);
    }
    writer.finish(&state, &MatchResult::new(&state, state.verdict().unwrap()));
    bytes.extend(writer.take());
    let mut file = ReplayFile::in_folder(&app.data_dir.replays(), &header).unwrap();
    file.append(&bytes).unwrap();
    let finished = Finished {
        replay: Some(file.path()),
        ..Finished::offline(tandem_games::find(&setup.options.game).unwrap(), &setup, &state)
    };
    Profiles::at(&app.data_dir).record(&finished, 0, &app.settings.name);
    file.path().to_owned()
}

/// A deck whose playback the test can read.
struct Probe(Deck, Rc<RefCell<Playback>>);

impl Screen for Probe {
    fn name(&self) -> &'static str {
        "probe"
    }

    fn show(&mut self, ui: &mut Ui<'_>, _: &mut App) -> Option<Go> {
        let area = ui.canvas.area();
        self.0.show(ui, area, &mut self.1.borrow_mut()).map(|_| Go::Back)
    }
}

fn watching() -> (User, Rc<RefCell<Playback>>) {
    let mut user = User::new();
    let path = save_match(&user, "blocks", "versus", 2, 1);
    let playback =
        Rc::new(RefCell::new(Playback::new(replays::load(&path, &crate::games::BUILTIN).unwrap())));
    let probe = Probe(Deck::new(&playback.borrow(), &games::BUILTIN), Rc::clone(&playback));
    user.shell.open(Box::new(probe));
    user.send([]);
    (user, playback)
}

#[test]
fn keys_and_pad_pause_step_skip_and_find_marks() {
    let (mut user, playback) = watching();
    let mut frame_after = |keys| {
        user.tap(keys);
        playback.borrow().state().frame()
    };
    assert_eq!(frame_after("Space Home Period Period RightTrigger2 Comma"), 2);
    assert_eq!(frame_after("Right DPadRight Left"), 302);
    let mark = playback.borrow().marks()[0].frame;
    assert_eq!(frame_after("Home"), 0);
    assert_eq!(frame_after("RightTrigger"), mark - 120);
    assert_eq!(frame_after("End"), playback.borrow().end());
    assert!((1..9).contains(&frame_after("South")), "playing at the end starts again");
}

#[test]
fn the_mouse_seeks_by_click_and_drag_and_sets_the_speed() {
    let (mut user, playback) = watching();
    user.click("pause faster faster slower timeline");
    assert_eq!(playback.borrow().state().frame(), playback.borrow().end().div_ceil(2));
    assert_eq!(playback.borrow().speed_percent(), 200);
    user.send([down("MouseLeft")]);
    user.send([InputEvent::Pointer(vec2(1270.0, 100.0))]);
    assert_eq!(playback.borrow().state().frame(), playback.borrow().end());
}

#[test]
fn a_spectator_rewinds_and_returns_to_live() {
    let (mut user, playback) = watching();
    playback.borrow_mut().go_live();
    user.tap("Left");
    assert!(!playback.borrow().is_live() && user.place("play-from").is_none());
    user.click("live");
    assert!(playback.borrow().is_live());
}

#[test]
fn escape_brings_the_controls_back_before_it_leaves() {
    let (mut user, _) = watching();
    user.tap("H");
    assert_eq!(user.place("timeline"), None);
    user.tap("Escape");
    assert!(user.place("timeline").is_some());
    user.tap("Escape");
    assert_eq!(user.screen(), "menu");
}

#[test]
fn the_list_opens_a_replay_and_explains_a_file_that_is_none() {
    for language in ["en", "zh-CN"] {
        let mut user = User::with_settings(&format!("language = '{language}'"));
        let path = save_match(&user, "blocks", "versus", 2, 1);
        user.click("replays replay-0");
        assert_eq!(user.screen(), "viewer");
        std::fs::write(path, "not a replay").unwrap();
        user.click("follow back replay-0");
        assert_eq!(user.screen(), "notice");
    }
}

#[test]
fn a_replay_is_deleted_only_when_confirmed() {
    let mut user = User::new();
    (1..=2).for_each(|seed| drop(save_match(&user, "blocks", "marathon", 1, seed)));
    let folder = user.shell.app.data_dir.replays();
    let before = replays::list(&folder);
    user.click("replays");
    user.tap("Down Right Enter");
    user.click("delete");
    assert_eq!(user.screen(), "deletion");
    user.tap("Enter");
    assert_eq!(replays::list(&folder), before, "Cancel has the focus");
    user.click("delete confirm");
    assert_eq!(replays::list(&folder), before[..1]);
    assert!(user.place("replay-0").is_some() && user.place("replay-1").is_none());
}

#[test]
fn a_record_opens_its_replay_unless_that_is_gone() {
    let mut user = User::new();
    let path = save_match(&user, "blocks", "marathon", 1, 1);
    user.click("records rivals totals history match-0");
    assert_eq!(user.screen(), "viewer");
    user.click("back best place-1");
    assert_eq!(user.screen(), "viewer");
    std::fs::remove_file(path).unwrap();
    user.click("back place-1");
    assert_eq!(user.screen(), "records");
}

#[test]
fn a_take_over_plays_on_and_leaves_a_replay_that_verifies_alone() {
    for opponents in ["seat", "seat others"] {
        let mut user = User::new();
        let original = save_match(&user, "blocks", "versus", 2, 1);
        user.click("replays replay-0 pause timeline play-from take-over");
        std::fs::remove_file(original).unwrap();
        user.click(opponents);
        user.click("start");
        for _ in 0..400 {
            if user.screen() != "ending" {
                user.tap("Space");
            }
        }
        user.wait_for("result");
        let replay = replays::load(
            &replays::list(&user.shell.app.data_dir.replays())[0],
            &crate::games::BUILTIN,
        )
        .unwrap();
        let from = replay.header.taken_over.unwrap();
        assert!(from.seat == 1 && (500..replay.frames()).contains(&from.frame));
        assert_eq!(Checker::new(&replay).run(&replay, u32::MAX), Ok(true));
        assert_eq!(replay.result.unwrap().winners, SeatSet::from_iter([0]));
    }
}

#[test]
fn a_seat_that_is_out_cannot_be_taken_over() {
    let mut user = User::named("Ann");
    user.click("play bots go");
    user.wait_for("match");
    (0..30).for_each(|_| user.tap("Space"));
    user.pass(8.0);
    user.tap("Escape");
    user.click("end-game");
    user.wait_for("result");
    user.click("replay");
    user.tap("Space End Left T");
    assert_eq!(user.screen(), "take-over");
    for _ in 0..3 {
        assert!(!user.text().contains("Ann"), "{}", user.text());
        user.click("seat");
    }
}

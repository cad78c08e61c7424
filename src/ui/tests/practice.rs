//! Undo and hints, the editor, the review and the library.

use super::audit::{Audit, long_name};
use super::*;
use crate::games::blocks::fumen;
use crate::replay::{Checker, Replay};
use crate::ui::clipboard;
use crate::ui::input::TouchPhase;

const ZEN: &str = "play mode-zen go";

/// The first seat's board at the end of a replay, which must verify.
fn last_board(replay: &Replay) -> String {
    let mut checker = Checker::new(replay);
    assert_eq!(checker.run(replay, u32::MAX), Ok(true));
    crate::games::blocks::ENTRY.coach.unwrap().diagram(checker.state(), 0).to_string()
}

fn end(user: &mut User) -> String {
    user.tap("Escape");
    user.click("end-game");
    user.wait_for("result");
    last_board(&user.replays()[0])
}

fn filled(board: &str) -> usize {
    board.lines().skip(2).flat_map(str::chars).filter(|&it| it != '.').count()
}

fn copied() -> String {
    fumen::position(&fumen::read(&clipboard::get().unwrap()).unwrap()).to_string()
}

#[test]
fn undo_and_redo_leave_the_line_that_was_kept_and_no_record() {
    for (keys, pieces, has_record) in [
        ("Space Space Space", 3, true),
        ("U Y Space", 1, true),
        ("Space Space Space U U", 1, false),
        ("Space Space Space LeftTrigger2 Backspace U U Y RightTrigger2", 2, false),
        ("Space Space Space U U Left Space Y Y", 2, false),
        ("H Space", 1, false),
    ] {
        let mut user = User::new();
        user.click(ZEN);
        user.wait_for("match");
        user.tap(keys);
        assert_eq!(filled(&end(&mut user)), 4 * pieces, "{keys}");
        assert_eq!(
            (user.replays().len(), user.profile().leaderboards.len()),
            (1, usize::from(has_record)),
            "{keys}"
        );
    }
}

#[test]
fn the_tools_have_buttons_for_mouse_and_finger_but_not_in_a_sprint() {
    for uses_touch in [false, true] {
        let (mut audit, mut user) = (Audit::default(), User::new());
        user.click(ZEN);
        user.wait_for("match");
        user.tap("Space Space Space");
        user.shell.app.uses_touch = uses_touch;
        user.send([]);
        user.click("touch-undo touch-undo touch-redo touch-hint");
        user.reads("1 2 3 4");
        audit.check(&mut user, "zen-hint");
        assert_eq!(filled(&end(&mut user)), 8);
        audit.finish();
    }
    let mut user = User::new();
    user.click("play mode-sprint go");
    user.wait_for("match");
    user.tap("Space U");
    assert_eq!((user.place("touch-undo"), filled(&end(&mut user))), (None, 4));
}

#[test]
fn each_training_mode_is_laid_out_and_keeps_its_own_records() {
    let (mut audit, mut user) = (Audit::default(), User::named(&long_name(0)));
    user.click("play mode-cheese go");
    user.wait_for("match");
    audit.check(&mut user, "cheese");
    user.top_out();
    user.click("back mode-survival");
    for seconds in [1.0, 3.0] {
        user.click("go");
        user.wait_for("match");
        user.pass(seconds);
        user.top_out();
        user.reads("New record");
        user.click("back");
    }
    user.click("mode-finesse go");
    user.wait_for("match");
    user.tap("Left Left Left Left Right Left Space");
    user.reads("Hold left Hard drop");
    audit.check(&mut user, "finesse");
    user.tap("Escape");
    user.leave_match();
    user.click("back records progress mode");
    ["Survival", "2 matches", "0:03."].into_iter().for_each(|words| user.reads(words));
    audit.check(&mut user, "progress");
    audit.finish();
}

#[test]
fn a_board_is_painted_by_any_hand_and_played_again_at_once() {
    let (mut audit, mut user) = (Audit::default(), User::new());
    user.click("play editor");
    user.tap("Enter Right PageDown South Right Enter Enter");
    let board = user.shell.focus().widgets()[0].rect;
    let cell = |x: f32, y: f32| {
        vec2(board.x + (x + 0.5) * board.w / 10.0, board.bottom() - (y + 0.5) * board.h / 23.0)
    };
    user.click("brush-2");
    user.send([InputEvent::Pointer(cell(3.0, 0.0)), down("MouseLeft")]);
    user.send([InputEvent::Pointer(cell(8.0, 0.0))]);
    user.send([up("MouseLeft")]);
    user.click("hold queue");
    user.write("o, z");
    let stroke = [
        (TouchPhase::Started, 0.0),
        (TouchPhase::Moved, 1.0),
        (TouchPhase::Moved, 2.0),
        (TouchPhase::Ended, 2.0),
    ];
    stroke.into_iter().for_each(|(phase, x)| user.send([finger(0, phase, cell(x, 1.0))]));
    user.click("copy");
    let painted = "hold I\nqueue OZ\nTTT.......\n#I.TTTTTT.\n";
    assert_eq!(copied(), painted);
    audit.check(&mut user, "editor");
    user.click("editor-clear editor-restore go");
    user.wait_for("match");
    user.tap("Space Space R");
    assert_eq!(user.screen(), "match");
    let board = end(&mut user);
    assert!(
        board.starts_with("hold I\nqueue Z") && board.ends_with("TTT.......\n#I.TTTTTT.\n"),
        "{board}"
    );
    assert!(user.profile().history.is_empty());
    audit.finish();
}

#[test]
fn a_pasted_fumen_is_loaded_or_refused_with_its_cause_and_nothing_is_lost() {
    let mut user = User::new();
    user.click("play editor");
    user.tap("Enter");
    clipboard::set("v115@vhBAgH");
    user.click("paste");
    user.reads("cut off in page 2");
    clipboard::set("https://example.org/?v115%40vhBRQJ\r\nUmB");
    user.click("fumen");
    user.tap("North");
    user.click("page copy");
    assert_eq!(copied(), "hold \nqueue Z\n...IIII...\n");
    user.click("editor-restore copy");
    assert_eq!(copied(), "hold \nqueue \n#.........\n");
}

#[test]
fn a_lost_duel_is_reviewed_and_a_blunder_retried_undone_and_copied() {
    let (mut audit, mut user) = (Audit::default(), User::named(&long_name(0)));
    user.click("play go");
    user.wait_for("match");
    user.top_out();
    user.click("review");
    user.wait_for("review");
    user.click("blunder");
    user.reads("Blunder Piece");
    audit.check(&mut user, "review");
    user.click("editor copy back");
    let position = copied();
    user.tap("R");
    user.wait_for("match");
    user.tap("Left Left Left Left Space U Escape");
    user.click("editor copy back");
    user.leave_match();
    assert_eq!((copied(), user.screen().as_str()), (position, "review"));
    user.click("back replay");
    user.tap("End S");
    audit.check(&mut user, "study");
    user.click("copy-match");
    assert!(fumen::read(&clipboard::get().unwrap()).unwrap().len() > 9);
    audit.finish();
}

#[test]
fn replays_are_starred_named_found_and_capped() {
    let (mut audit, mut user) = (Audit::default(), User::new());
    user.click("play");
    for mode in ["go", "mode-marathon go"] {
        user.click(mode);
        user.wait_for("match");
        user.top_out();
        user.click("back");
    }
    user.click("back replays more-1 star title");
    user.write(&long_name(0));
    audit.check(&mut user, "details");
    user.click("back");
    audit.check(&mut user, "library");
    for (choices, text) in
        [("filter-result filter-result", ""), ("game mode", ""), ("starred", ""), ("search", "BOT")]
    {
        user.click(&format!("filter {choices}"));
        user.write(text);
        user.click("done");
        user.reads("★");
        assert!(user.place("replay-1").is_none(), "{choices}");
        user.click("filter reset");
    }
    user.click("filter game");
    audit.check(&mut user, "filter");
    user.click("done disk-use cap cancel disk-use cap cap");
    audit.check(&mut user, "disk-use");
    user.click("save");
    assert_eq!(user.shell.app.client_config().replay_megabytes, 50);
    audit.finish();
}

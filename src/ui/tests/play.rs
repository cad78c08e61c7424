use super::*;
use crate::games::TABLE;
use crate::replay::Replay;
use crate::store::replays;

impl User {
    fn wait_for(&mut self, screen: &str) {
        for _ in 0..3000 {
            if self.screen() == screen {
                return self.frame([]);
            }
            self.frame([]);
        }
        panic!("no {screen}: {}", self.shell.describe());
    }

    fn top_out(&mut self) {
        (0..60).for_each(|_| self.tap(if self.screen() == "match" { "Space" } else { "F12" }));
        self.wait_for("result");
    }

    fn replays(&self) -> Vec<Replay> {
        let paths = replays::list(&self.shell.app.data_dir.replays());
        paths.iter().map(|path| replays::load(path, &crate::games::BUILTIN).unwrap()).collect()
    }
}

#[test]
fn a_pad_alone_starts_pauses_and_ends_every_game_in_both_languages() {
    for (place, game) in TABLE.iter().enumerate() {
        for language in ["en", "zh-CN"] {
            let mut user = User::with_settings(&format!("language = '{language}'"));
            user.frame_time *= 6;
            user.tap("South DPadDown");
            (0..TABLE.len()).for_each(|_| user.tap("DPadLeft"));
            (0..place).for_each(|_| user.tap("DPadRight"));
            user.tap("DPadUp DPadRight DPadRight South");
            user.wait_for("match");
            user.tap("Start DPadDown DPadDown South");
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
    user.click("play mode go");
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
    assert_eq!((presses, held[held.len() - 1].held), (vec![0, 1], 0b10), "left, then right alone");
}

#[test]
fn two_people_share_the_keyboard_and_restart_at_once() {
    let mut user = User::new();
    user.click("play people go");
    user.wait_for("match");
    user.tap("A Right");
    user.tap("R");
    assert_eq!(user.screen(), "countdown");
    let replays = user.replays();
    let first = replays.iter().max_by_key(|replay| replay.frames()).unwrap();
    let pressed = |seat: usize| {
        let inputs = (0..first.frames()).map(|frame| first.inputs(frame).unwrap()[seat]);
        inputs.flat_map(|input| input.pressed()).collect::<Vec<_>>()
    };
    assert_eq!((replays.len(), pressed(0), pressed(1)), (2, vec![0], vec![1]));
}

#[test]
fn a_best_run_can_be_raced_with_the_same_pieces() {
    let mut user = User::new();
    user.click("play mode");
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

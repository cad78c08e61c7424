//! The first five minutes: the first launch, the lessons and the hints.

use super::audit::Audit;
use super::*;
use crate::catalogue::{GameEntry, Lesson};
use crate::games::{self, TABLE};
use crate::gfx::Words;
use crate::sim::{COUNTDOWN_FRAMES, Cues, FRAMES_PER_SECOND, Setup, StatValue, State};
use crate::ui::input::TouchPhase::{Ended, Moved, Started};

fn on_a_phone(mut user: User) -> User {
    (user.size, user.shell.app.uses_touch) = (UPRIGHT, true);
    user.send([]);
    user
}

fn hold(user: &mut User, keys: &str, seconds: f32) {
    user.send(keys.split(' ').map(down));
    user.pass(seconds);
    user.send(keys.split(' ').map(up));
}

/// Each step's words, and what does it by keys and by touch.
const BLOCKS: [(&str, &str, &str); 5] = [
    ("Move the piece", "Left Left Left Left", "left left left left"),
    ("Drop it into the gap", "Space", "hard_drop"),
    ("Turn the long piece", "X", "clockwise"),
    ("slot on the right", "Right Right Right Right Space", "right right right right hard_drop"),
    ("Hold it for later", "C", "hold"),
];

fn learn_blocks(user: &mut User) {
    for (words, keys, buttons) in BLOCKS {
        user.wait_until(|user| user.text().contains(words));
        match user.shell.app.uses_touch {
            true => buttons.split(' ').for_each(|id| user.click(&format!("touch-{id}"))),
            false => user.tap(keys),
        }
    }
    user.reads("Lower this one");
    match user.place("touch-soft_drop") {
        Some(at) => user.send([finger(1, Started, at)]),
        None => user.send([down("Down")]),
    }
    user.wait_for("lesson-end");
    user.send(
        [finger(1, Ended, Vec2::ZERO), up("Down")]
            .into_iter()
            .skip(usize::from(!user.shell.app.uses_touch)),
    );
    user.reads("You are ready");
}

fn in_lesson(user: User, game: &str) -> User {
    let mut user = user;
    user.click(&format!("help {game} lesson"));
    assert_eq!(user.screen(), "lesson");
    user
}

/// As the lesson's last screen starts it.
fn first_match(game: &str) -> Setup {
    let mut user = in_lesson(User::named("Ann"), game);
    user.click("skip go");
    user.wait_for("match");
    user.tap("Escape");
    user.replays()[0].setup().clone()
}

/// With a bot of level 1 in the learner's seat. `watch` sees each frame.
fn play_out(game: &GameEntry, setup: &Setup, mut watch: impl FnMut(&State)) -> State {
    let bot = |(seat, it): (u8, &crate::sim::Seat)| (game.bot)(setup, seat, it.bot.unwrap_or(1));
    let mut bots = Vec::from_iter((0..).zip(&setup.seats).map(bot));
    let (mut state, mut cues) = (game.start(setup).unwrap(), Cues::default());
    while !state.has_ended() {
        let inputs = Vec::from_iter(bots.iter_mut().map(|bot| bot.input(&state)));
        state.step(&inputs, &mut cues);
        watch(&state);
    }
    state
}

fn stat(state: &State, name: &str) -> u64 {
    match state.stats(0).into_iter().find(|it| it.name == name).unwrap().value {
        StatValue::Count(value) | StatValue::Gauge(value) | StatValue::Hundredths(value) => value,
    }
}

/// `MATCHES=400` plays more, and `--nocapture` shows the figures.
#[test]
fn a_beginner_wins_most_first_matches_and_gets_no_early_garbage() {
    let count: u64 = std::env::var("MATCHES").map_or(20, |count| count.parse().unwrap());
    for game in TABLE {
        let setup = first_match(game.id);
        let (mut wins, mut frames, mut first_garbage) = (0, 0, u32::MAX);
        for seed in 0..count {
            let end = play_out(game, &Setup { seed, ..setup.clone() }, |state| {
                if game.id == "blocks"
                    && state.frame() < first_garbage
                    && stat(state, "received") + stat(state, "cancelled") > 0
                {
                    first_garbage = state.frame();
                }
            });
            frames += u64::from(end.frame() - COUNTDOWN_FRAMES);
            wins += u64::from(match end.is_versus() {
                true => end.verdict().unwrap().winners.contains(0),
                false => stat(&end, "stage") > 1,
            });
        }
        println!("{}: {wins} of {count}, in {} s each", game.id, frames / count / 60);
        assert!(2 * wins > count, "{}: {wins} of {count}", game.id);
        if game.id == "blocks" {
            let calm = (first_garbage - COUNTDOWN_FRAMES) / FRAMES_PER_SECOND;
            println!("no garbage for {calm} s");
            assert!(calm > 13);
        }
    }
}

#[test]
fn a_miss_goes_back_to_the_start_of_its_step() {
    let mut user = in_lesson(User::new(), "blocks");
    user.tap("Left Left Left Left Right Space");
    user.reads("Not quite");
    user.pass(1.2);
    user.reads("Drop it into the gap");
    user.tap("Space");
    user.reads("Well done");
    Audit::default().checked(&mut user, "lesson-done").finish();
}

#[test]
fn a_step_names_the_players_own_key_pad_button_or_swipe() {
    let mut user = in_lesson(
        User::with_settings(
            "language = 'en'\ncontrols.blocks.keys.left = ['J']\ntouch.swipes = true",
        ),
        "blocks",
    );
    user.reads("J Left → Right");
    user.tap("DPadRight");
    user.reads("◀ Left ▶ Right");
    user.tap("South");
    let mut user = on_a_phone(user);
    user.reads("Drag ← Left");
    user.send([finger(1, Started, vec2(300.0, 400.0)), finger(1, Moved, vec2(100.0, 400.0))]);
    user.reads("Flick ↓ Hard drop");
    user.tap("Start");
    assert_eq!(user.screen(), "lesson-end");
}

#[test]
fn the_action_games_lessons_are_done_by_playing() {
    let steps: [(_, &[_]); 3] = [
        ("tanks", &[("Drive", "Up", 1.1), ("Fire three", "Space", 2.0), ("eight ways", "X", 0.1)]),
        (
            "planes",
            &[
                ("Fly around", "Down", 0.8),
                ("shoot down three", "", 0.0),
                ("Hold Slow", "Z", 1.1),
                ("Drop a bomb", "X", 0.1),
            ],
        ),
        (
            "treasure",
            &[
                ("Walk out", "D", 0.5),
                ("pick it up", "D", 0.45),
                ("pick it up", "X", 0.1),
                ("Carry it", "A", 1.6),
                ("Sprint as", "LeftShift W", 0.7),
                ("Fire three", "C", 1.5),
            ],
        ),
    ];
    let mut audit = Audit::default();
    for (game, steps) in steps {
        let mut user = in_lesson(User::new(), game);
        // What has to be hit comes by sooner or later.
        let sweep = |user: &mut User, words: &str| {
            for keys in ["Left J", "Right J", "Up J", "Right J", "Left J", "Down J"]
                .iter()
                .cycle()
                .take(200)
            {
                if user.text().contains(words) && user.screen() == "lesson" {
                    hold(user, keys, 0.6);
                }
            }
        };
        for (place, &(words, keys, seconds)) in steps.iter().enumerate() {
            user.reads(words);
            audit.check(&mut user, &format!("lesson-{game}-{place}"));
            if keys.is_empty() { sweep(&mut user, words) } else { hold(&mut user, keys, seconds) }
        }
        sweep(&mut user, "destroy it");
        user.wait_for("lesson-end");
        user.reads("You are ready");
        assert!(user.replays().is_empty());
    }
    audit.finish();
}

#[test]
fn the_blocks_lesson_fits_and_is_recorded_nowhere() {
    for user in [User::new(), on_a_phone(User::new())] {
        let mut user = in_lesson(user, "blocks");
        let audit = Audit::default().checked(&mut user, "lesson-blocks");
        learn_blocks(&mut user);
        audit.checked(&mut user, "lesson-end").finish();
        let folder = user.shell.app.data_dir.settings_file().with_file_name("");
        assert_eq!(folder.read_dir().unwrap().count(), 1, "only the settings");
        user.click("again");
        user.reads("Move the piece");
    }
}

#[test]
fn every_lesson_has_both_languages_and_a_game_needs_none() {
    for game in TABLE {
        let [english, chinese] = game.lesson.unwrap().words;
        assert!(!chinese.is_empty() && Words::new(english, chinese).fault().is_none(), "{game:?}");
    }
    let bare = GameEntry { lesson: None, ..*games::find("tanks").unwrap() };
    let mut user = User::of_game(bare, "language = 'en'");
    user.click("help");
    assert_eq!(user.place("lesson"), None);
}

#[test]
#[should_panic(expected = "in its lesson, the words lack drive")]
fn the_suite_names_a_step_with_no_words() {
    let tanks = games::find("tanks").unwrap();
    let mute = Lesson { words: ["", ""], ..*tanks.lesson.unwrap() };
    crate::conformance::check(tanks.with_lesson(Box::leak(Box::new(mute))));
}

impl Audit {
    fn checked(mut self, user: &mut User, scene: &str) -> Self {
        self.check(user, scene);
        self
    }
}

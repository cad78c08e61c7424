//! The first five minutes: the first launch, the lessons and the hints.

use super::audit::Audit;
use super::*;
use crate::catalogue::{GameEntry, Lesson};
use crate::client::{Client, Plan};
use crate::games::{self, TABLE};
use crate::gfx::Words;
use crate::room::{Edit, RoomSettings};
use crate::sim::{COUNTDOWN_FRAMES, Cues, FRAMES_PER_SECOND, Setup, StatValue, State};
use crate::store::couch::Post;
use crate::store::settings::{LanguageChoice, PaletteChoice, Settings, SettingsFile};
use crate::ui::Opening;
use crate::ui::input::TouchPhase::{Ended, Moved, Started};
use crate::ui::shell::Shell;

/// Opens the window or the page again, with only what was stored.
pub(super) fn reopen(user: &mut User, opening: Opening) {
    let App { catalogue, data_dir, site, now, .. } = &mut user.shell.app;
    let settings = SettingsFile::load(data_dir.settings_file(), catalogue);
    let mut app = App::new(catalogue, data_dir.clone(), settings);
    (app.site, app.now) = (std::mem::take(site), *now);
    user.shell = Shell::new(app, opening);
    user.send([]);
}

/// With an empty data folder, whatever the language of the machine.
fn newcomer() -> User {
    let mut user = User::with_settings("");
    user.shell.app.settings.language = LanguageChoice::English;
    user.send([]);
    assert_eq!(user.screen(), "first-launch");
    user
}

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
fn a_lesson_is_steered_by_a_finger_while_another_fires() {
    let mut user = in_lesson(on_a_phone(User::new()), "tanks");
    user.reads("Drag a finger");
    user.send([finger(1, Started, vec2(100.0, 600.0)), finger(1, Moved, vec2(160.0, 600.0))]);
    user.wait_until(|user| user.text().contains("Fire three"));
    user.send([finger(2, Started, user.place("touch-fire").unwrap())]);
    user.wait_until(|user| user.text().contains("eight ways"));
    user.click("touch-super_fire");
    user.reads("destroy it");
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
    let mut paused = in_match(User::new(), "blocks");
    paused.tap("Escape");
    paused.click("help");
    assert_eq!((paused.screen().as_str(), paused.place("lesson")), ("help", None));
}

#[test]
#[should_panic(expected = "in its lesson, the words lack drive")]
fn the_suite_names_a_step_with_no_words() {
    let tanks = games::find("tanks").unwrap();
    let mute = Lesson { words: ["", ""], ..*tanks.lesson.unwrap() };
    crate::conformance::check(tanks.with_lesson(Box::leak(Box::new(mute))));
}

#[test]
fn from_an_empty_folder_keys_alone_or_fingers_alone_reach_a_first_match() {
    let gentle = first_match("blocks");
    for is_phone in [false, true] {
        let mut user = newcomer();
        if is_phone {
            user = on_a_phone(user.in_page());
            user.click("name");
            user.write("Ann");
            user.click("new");
        } else {
            user.write("Ann");
            user.tap("Enter Enter");
        }
        learn_blocks(&mut user);
        if is_phone {
            user.click("go")
        } else {
            user.tap("Enter")
        }
        user.wait_for("match");
        user.tap("Escape");
        let setup = user.replays()[0].setup().clone();
        assert_eq!((setup.options, setup.seats), (gentle.options.clone(), gentle.seats.clone()));
        reopen(&mut user, Opening::Menu);
        assert_eq!(
            (user.screen().as_str(), user.shell.app.settings.name.as_str()),
            ("menu", "Ann")
        );
    }
}

#[test]
fn a_pad_alone_chooses_a_language_and_a_veterans_settings() {
    let mut user = newcomer();
    let audit = Audit::default().checked(&mut user, "first-launch");
    user.tap("DPadDown DPadDown");
    assert_eq!(user.focus(), "language");
    user.tap("DPadRight");
    user.reads("我是新手");
    user.tap("DPadUp DPadRight");
    assert_eq!(user.focus(), "veteran");
    user.tap("South");
    assert_eq!(user.screen(), "import");
    audit.checked(&mut user, "first-import").finish();
    user.tap("East");
    reopen(&mut user, Opening::Menu);
    let Settings { palette, all_figures, key_hints, language, .. } = user.shell.app.settings;
    assert_eq!((palette, all_figures, key_hints), (PaletteChoice::Familiar, true, false));
    assert_eq!((language, user.screen().as_str()), (LanguageChoice::Chinese, "menu"));
}

#[test]
fn one_press_skips_the_first_launch_for_good_and_keeps_a_name() {
    for is_by_key in [true, false] {
        let mut user = newcomer();
        user.write("Bo");
        if is_by_key {
            user.tap("Escape")
        } else {
            user.click("skip")
        }
        assert_eq!(user.screen(), "menu");
        reopen(&mut user, Opening::Menu);
        assert_eq!((user.screen().as_str(), user.shell.app.settings.name.as_str()), ("menu", "Bo"));
    }
}

#[test]
fn a_reload_goes_on_with_the_first_launch_and_a_link_or_old_settings_have_none() {
    let mut user = newcomer().in_page();
    user.write("Cy");
    user.tap("Enter");
    user.shell.app.save_settings();
    reopen(&mut user, Opening::Menu);
    assert_eq!(user.screen(), "first-launch");
    user.reads("Cy");

    let mut guest = newcomer();
    reopen(&mut guest, Opening::Link("7KQ2M-X9TB4".to_owned()));
    assert_eq!(guest.screen(), "welcome");
    guest.click("cancel");
    assert_eq!(guest.screen(), "menu");

    let released = include_str!("../../../tests/data/released-2/home/settings.toml");
    assert_eq!(User::with_settings(released).screen(), "menu");
}

pub(super) fn start_duel(user: &mut User, settings: RoomSettings) {
    let mut client = Client::offline(user.shell.app.client_config(), Plan::new(settings));
    client.command(Edit::AddBot { level: 1 }).unwrap();
    client.start().unwrap();
    user.shell.open(Box::new(crate::ui::session::Session::new(client, &user.shell.app)));
    user.pass(0.3);
}

fn in_match(mut user: User, game: &str) -> User {
    user.click(&format!("play {game} go"));
    user.wait_for("match");
    user
}

#[test]
fn keys_show_until_they_are_used_for_each_device_and_stay_learnt() {
    let mut user = in_match(User::named("Ann"), "blocks");
    user.reads("← Left → Right ↓ Soft drop Space Hard drop");
    Audit::default().checked(&mut user, "hints").finish();
    user.tap("Left Down");
    user.reads("→ Right Space Hard drop");
    assert!(!user.text().contains("← Left"));
    user.tap("DPadRight");
    user.reads("◀ Left ▼ Soft drop");
    user.tap("Escape");
    user.shell.go(crate::ui::screen::Go::Back);
    user.send([]);
    reopen(&mut user, Opening::Menu);
    let mut user = in_match(user, "blocks");
    user.reads("→ Right Space Hard drop");
    user.tap("Right Space X Z A C");
    assert!(!user.text().contains("Turn") && !user.text().contains("Hard drop"), "{}", user.text());

    let veteran =
        in_match(User::with_settings("language = 'en'\nvideo.key_hints = false"), "blocks");
    assert!(!veteran.text().contains("Hard drop"));
}

#[test]
fn each_of_two_people_has_their_own_hints() {
    let mut user = User::named("Ann");
    user.shell.app.couch.posts = vec![Post::LeftKeys, Post::RightKeys];
    let mut user = in_match(user, "tanks");
    user.reads("Ann:  W A S D Move F Fire");
    user.reads("↑ ← ↓ → Move . Fire");
    Audit::default().checked(&mut user, "hints-two").finish();
    user.tap("W Period");
    user.reads("Ann:  F Fire");
    user.reads("↑ ← ↓ → Move / Super fire");
}

#[test]
fn the_hints_of_four_people_cover_nothing() {
    let mut user = User::named(&super::audit::long_name(1));
    user.shell.app.couch.posts = Post::USUAL.into();
    let mut user = in_match(user, "blocks");
    user.reads("◀ Left");
    Audit::default().checked(&mut user, "hints-four").finish();
}

#[test]
fn the_count_and_the_score_by_name_keep_to_the_own_board() {
    let mut user = User::named("Ann");
    let options = crate::ui::start::options::usual(TABLE[0], 2);
    start_duel(&mut user, RoomSettings { first_to: 1, ..RoomSettings::new(options) });
    user.reads("0 Ann 0 bot");
    let inked = user.frame.inked.borrow().clone();
    let [hold, next] = ["HOLD", "NEXT"]
        .map(|it| inked.iter().find(|ink| ink.text.eq_ignore_ascii_case(it)).unwrap().rect);
    let passing = Vec::from_iter(inked.iter().filter(|it| it.is_passing));
    assert!(
        passing.iter().any(|it| it.text == "3")
            && passing.iter().any(|it| it.text == "Match point")
    );
    for it in passing {
        assert!(
            hold.right() < it.rect.x && it.rect.right() < next.x,
            "{} is off the board",
            it.text
        );
    }
    Audit::default().checked(&mut user, "count").finish();
}

impl Audit {
    pub(super) fn checked(mut self, user: &mut User, scene: &str) -> Self {
        self.check(user, scene);
        self
    }
}

use std::fs;
use std::path::{Path, PathBuf};

use tandem_core::sim::{Cues, Input, Setup, State};
use tandem_games::{self as games, Choices, blocks};
use tempfile::TempDir;

use super::*;
use crate::store::DataDir;

fn setup(mode: &str, names: &[&str]) -> Setup {
    let choices = Choices { mode: Some(mode.to_owned()), ..Choices::default() };
    let mut setup = blocks::ENTRY.bot_match(&choices, names.len(), 1).unwrap();
    for (seat, name) in setup.seats.iter_mut().zip(names) {
        (seat.name, seat.bot) = (Name::new(name), None);
    }
    setup
}

/// Bots play until the match ends by itself, or until `leaver` gives up at `frames`.
fn play(setup: &Setup, frames: u32, leaver: u8) -> State {
    let mut state = games::start(setup).unwrap();
    let seats = 0..setup.seats.len() as u8;
    let mut bots: Vec<_> = seats.map(|seat| (blocks::ENTRY.bot)(setup, seat, 3)).collect();
    while !state.has_ended() {
        let mut inputs: Vec<_> = bots.iter_mut().map(|bot| bot.input(&state)).collect();
        if state.frame() >= frames {
            inputs[usize::from(leaver)] = Input::DEPARTED;
        }
        state.step(&inputs, &mut Cues::default());
    }
    state
}

fn profiles(folder: &Path) -> Profiles {
    Profiles::at(&DataDir::at(folder))
}

fn marathon(folder: &Path, name: &str, frames: u32, replay: Option<&Path>) -> Option<usize> {
    let setup = setup("marathon", &[name]);
    let state = play(&setup, frames, 0);
    profiles(folder).record(
        &Finished {
            replay,
            ..Finished::offline(tandem_games::find(&setup.options.game).unwrap(), &setup, &state)
        },
        0,
        &Name::new(name),
    )
}

fn load(folder: &Path, name: &str) -> Profile {
    profiles(folder).load(&Name::new(name))
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder.join("profiles")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| !path.ends_with("lock")).collect()
}

#[test]
fn the_best_ten_survive_a_restart_in_order() {
    let dir = TempDir::new().unwrap();
    for run in 3..15 {
        assert_eq!(marathon(dir.path(), "Ann", 100 * run, None), Some(1));
    }
    assert_eq!(marathon(dir.path(), "Ann", 1400, None), Some(2), "the older stays ahead");
    assert_eq!(marathon(dir.path(), "Ann", 300, None), None);
    let profile = load(dir.path(), "Ann");
    let best = profile.best(&Category::from(&setup("marathon", &["Ann"]).options));
    assert_eq!(best.len(), 10);
    assert!(best.is_sorted_by_key(|played| Reverse(played.score)));
    assert_eq!((profile.history.len(), profile.totals["blocks"]["matches"]), (14, 14));
    let pieces = profile.history.iter().map(|played| played.stats["pieces"].as_u64().unwrap());
    assert_eq!(profile.totals["blocks"]["pieces"], pieces.sum::<u64>());
    assert!(!profile.totals["blocks"].contains_key("stack_height"));
}

#[test]
fn a_royale_keeps_a_defeat_and_ranks_a_place_by_the_size_of_the_field() {
    let dir = TempDir::new().unwrap();
    let record = |seats: usize, outlasted: usize| {
        let setup = setup("royale", &vec!["Ann"; seats]);
        let (mut state, mut inputs) = (games::start(&setup).unwrap(), vec![Input::NONE; seats]);
        (0..200).for_each(|_| state.step(&inputs, &mut Cues::default()));
        for leaver in (1..=outlasted).chain([0]).chain(outlasted + 1..seats) {
            inputs[leaver] = Input::DEPARTED;
            state.step(&inputs, &mut Cues::default());
        }
        let finished = Finished::offline(&blocks::ENTRY, &setup, &state);
        profiles(dir.path()).record(&finished, 0, &Name::new("Ann"))
    };
    assert_eq!([record(2, 1), record(99, 92), record(99, 0)], [1, 1, 3].map(Some));
    let profile = load(dir.path(), "Ann");
    let places = Vec::from_iter(profile.leaderboards[0].best.iter().map(Played::place));
    assert_eq!(places, [[7, 99], [1, 2], [99, 99]].map(Some));
    assert_eq!(profile.history[0].others.len(), 8);
}

#[test]
fn bots_never_push_out_a_persons_record() {
    let dir = TempDir::new().unwrap();
    let setup = setup("marathon", &["Ann"]);
    let state = play(&setup, 900, 0);
    let by_bot = Finished {
        autopilot: Some(3),
        ..Finished::offline(tandem_games::find(&setup.options.game).unwrap(), &setup, &state)
    };
    assert_eq!(profiles(dir.path()).record(&by_bot, 0, &Name::new("Ann")), Some(1));
    assert_eq!(marathon(dir.path(), "Ann", 300, None), Some(1));
    (0..10).for_each(|_| _ = profiles(dir.path()).record(&by_bot, 0, &Name::new("Ann")));
    let profile = load(dir.path(), "Ann");
    let boards = profile.leaderboards.iter().map(|board| (board.by_bots, board.best.len()));
    assert_eq!(boards.collect::<Vec<_>>(), [(false, 1), (true, 10)]);
    assert_eq!(profile.best(&Category::from(&setup.options))[0].frames, 301);
}

#[test]
fn a_result_is_filed_under_its_owner_and_a_stand_in_sets_no_record() {
    let dir = TempDir::new().unwrap();
    let setup = setup("marathon", &["player 2"]);
    let state = play(&setup, 600, 0);
    let stood_in = [0].into_iter().collect();
    let finished = Finished {
        stood_in,
        ..Finished::offline(tandem_games::find(&setup.options.game).unwrap(), &setup, &state)
    };
    assert_eq!(profiles(dir.path()).record(&finished, 0, &Name::new("Ann")), None);
    let [profile] = &profiles(dir.path()).load_all()[..] else { panic!() };
    assert_eq!((profile.name.as_str(), profile.leaderboards.len()), ("Ann", 0));
    assert!(profile.history[0].score > 0 && profile.totals["blocks"]["matches"] == 1);
}

#[test]
fn a_sprint_ranks_by_time_and_only_when_finished() {
    let dir = TempDir::new().unwrap();
    let mut setup = setup("sprint", &["Ann"]);
    for (seed, frames) in [(1, 600), (2, 9000), (3, 9000), (4, 9000)] {
        setup.seed = seed;
        let state = play(&setup, frames, 0);
        let finished =
            Finished::offline(tandem_games::find(&setup.options.game).unwrap(), &setup, &state);
        assert_eq!(
            profiles(dir.path()).record(&finished, 0, &Name::new("Ann")).is_some(),
            seed > 1
        );
    }
    let best = &load(dir.path(), "Ann").leaderboards[0].best;
    assert!(best.len() == 3 && best.is_sorted_by_key(|played| played.frames));
}

#[test]
fn a_replay_follows_a_moved_data_folder_and_is_dropped_when_overwritten() {
    let dir = TempDir::new().unwrap();
    let (old, new) = (dir.path().join("old"), dir.path().join("new"));
    let elsewhere = dir.path().join("kept.tandem");
    marathon(&old, "Ann", 300, Some(&elsewhere));
    marathon(&old, "Ann", 400, Some(&elsewhere));
    marathon(&old, "Ann", 500, Some(&old.join("replays/a.tandem")));
    fs::rename(&old, &new).unwrap();
    let best = load(&new, "Ann").leaderboards.remove(0).best;
    assert_eq!(
        best.into_iter().map(|played| played.replay).collect::<Vec<_>>(),
        [Some(new.join("replays/a.tandem")), Some(elsewhere), None]
    );
}

#[test]
fn each_opponent_has_a_score() {
    let dir = TempDir::new().unwrap();
    for (rival, leaver) in [("Bob", 1), ("bob", 1), ("Cy", 1), ("BOB", 0)] {
        let setup = setup("versus", &["Ann", rival]);
        let state = play(&setup, 200, leaver);
        profiles(dir.path()).record(
            &Finished::offline(tandem_games::find(&setup.options.game).unwrap(), &setup, &state),
            0,
            &Name::new("Ann"),
        );
    }
    let profile = load(dir.path(), "Ann");
    let scores = profile.rivals.iter().map(|rival| (rival.name.as_str(), rival.wins, rival.losses));
    assert_eq!(scores.collect::<Vec<_>>(), [("BOB", 2, 1), ("Cy", 1, 0)]);
    assert_eq!(profile.totals["blocks"]["wins"], 3);
}

#[test]
fn any_name_has_a_profile_of_its_own_inside_the_folder() {
    let dir = TempDir::new().unwrap();
    for name in ["../../x", "x", "方块", "坦克", "CON", "", "Zoe\u{308}", "ZOË"] {
        marathon(dir.path(), name, 300, None);
    }
    assert_eq!(files(dir.path()).len(), 7);
    assert_eq!(profiles(dir.path()).load_all().len(), 7);
    assert_eq!(load(dir.path(), "zoë").history.len(), 2);
}

#[test]
fn copies_that_write_at_once_lose_nothing() {
    let dir = TempDir::new().unwrap();
    let setup = setup("marathon", &["Ann"]);
    let state = play(&setup, 300, 0);
    let finished =
        Finished::offline(tandem_games::find(&setup.options.game).unwrap(), &setup, &state);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                (0..8)
                    .for_each(|_| _ = profiles(dir.path()).record(&finished, 0, &Name::new("Ann")))
            });
        }
    });
    assert_eq!(load(dir.path(), "Ann").history.len(), 32);
}

#[test]
fn a_damaged_file_is_set_aside_whole_and_reported() {
    let dir = TempDir::new().unwrap();
    marathon(dir.path(), "Ann", 300, None);
    let file = files(dir.path()).remove(0);
    let whole = fs::read(&file).unwrap();
    for damage in [&whole[..whole.len() / 2], b"", b"\xFF\xFE", b"{\"version\":1}"] {
        fs::write(&file, damage).unwrap();
        let mut profiles = profiles(dir.path());
        assert_eq!(profiles.load(&Name::new("Ann")).history, []);
        let [ProfileError::SetAside { kept, .. }] = &profiles.take_problems()[..] else { panic!() };
        assert_eq!(fs::read(kept).unwrap(), damage);
    }
    fs::write(&file, "[").unwrap();
    assert_eq!(marathon(dir.path(), "Ann", 300, None), Some(1));
    assert_eq!(files(dir.path()).len(), 6);

    fs::write(&file, ["\u{FEFF}".as_bytes(), &whole, b"\r\n"].concat()).unwrap();
    assert_eq!(load(dir.path(), "Ann").history.len(), 1);
}

#[test]
fn a_leaderboard_stored_without_by_bots_is_the_persons() {
    let dir = TempDir::new().unwrap();
    marathon(dir.path(), "Ann", 300, None);
    let (file, whole) = (files(dir.path()).remove(0), load(dir.path(), "Ann"));
    let json = fs::read_to_string(&file).unwrap();
    let (before, after) = json.split_once(r#""by_bots":false,"#).unwrap();
    fs::write(&file, [before, after].concat()).unwrap();
    assert_eq!(load(dir.path(), "Ann"), whole);
}

#[test]
fn a_newer_file_is_left_as_it_is() {
    let dir = TempDir::new().unwrap();
    marathon(dir.path(), "Ann", 300, None);
    let (file, newer) = (files(dir.path()).remove(0), r#"{"version":2}"#);
    fs::write(&file, newer).unwrap();
    assert_eq!(marathon(dir.path(), "Ann", 400, None), None);
    let mut profiles = profiles(dir.path());
    assert_eq!(profiles.load_all(), []);
    assert!(profiles.take_problems()[0].to_string().contains("newer Tandem"));
    assert_eq!(fs::read_to_string(file).unwrap(), newer);
}

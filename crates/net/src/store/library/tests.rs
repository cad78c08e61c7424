use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use tandem_core::replay::Seeker;
use tandem_core::sim::Name;
use tandem_games::BUILTIN;
use tempfile::TempDir;

use super::*;
use crate::store::profile::{Finished, ProfileError, Standing};

/// Copies of kept replays, called `0.tandem` and so on from the oldest.
fn folder(kept: &[&str]) -> (TempDir, DataDir, Vec<PathBuf>) {
    let home = TempDir::new().unwrap();
    let data_dir = DataDir::at(home.path());
    fs::create_dir(data_dir.replays()).unwrap();
    let copy = |(number, name)| {
        let path = data_dir.replays().join(format!("{number}.tandem"));
        fs::copy(format!("{}/../../replays/{name}.tandem", env!("CARGO_MANIFEST_DIR")), &path)
            .unwrap();
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(number);
        File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
        path
    };
    let paths = (0..).zip(kept).map(copy).collect();
    (home, data_dir, paths)
}

fn read_all(data_dir: &DataDir) -> Index {
    let mut index = Index::open(data_dir);
    while index.read_next(&BUILTIN) {}
    index
}

#[test]
fn filters_go_by_game_mode_opponent_result_star_and_name() {
    let (_home, data_dir, paths) =
        folder(&["blocks-r1-versus", "blocks-r1-sprint", "tanks-r1-waves"]);
    let label = Label { is_starred: true, title: Name::new("My ../Best") };
    Labels::set(&data_dir, &paths[1..2], &label).unwrap();
    let duel = replays::load(&paths[0], &BUILTIN).unwrap();
    let winner = usize::from(duel.result.as_ref().unwrap().winners.iter().next().unwrap());
    let [winner, loser] = [winner, 1 - winner].map(|seat| &duel.setup().seats[seat].name);
    let (index, labels, all) =
        (read_all(&data_dir), Labels::load(&data_dir).unwrap(), Filter::default);
    let found = |filter: Filter, player| {
        let entries = index.entries(&filter, player, &labels).concat();
        Vec::from_iter(entries.iter().map(|it| paths.iter().position(|path| path == it).unwrap()))
    };
    assert_eq!(found(all(), winner), [2, 1, 0]);
    assert_eq!(found(Filter { game: Some("blocks"), ..all() }, winner), [1, 0]);
    assert_eq!(found(Filter { mode: Some("waves"), ..all() }, winner), [2]);
    assert_eq!(found(Filter { standing: Some(Standing::Won), ..all() }, winner), [0]);
    assert_eq!(found(Filter { standing: Some(Standing::Won), ..all() }, loser), [0; 0]);
    assert_eq!(found(Filter { standing: Some(Standing::Lost), ..all() }, loser), [0]);
    assert_eq!(found(Filter { is_starred: true, ..all() }, winner), [1]);
    assert_eq!(found(Filter { text: Name::new("bEST"), ..all() }, winner), [1]);
    let text = Name::new(&loser.as_str().to_uppercase());
    assert_eq!(found(Filter { text, mode: Some("versus"), ..all() }, winner), [0]);
}

#[test]
fn only_new_and_changed_files_are_read_again_and_a_damaged_cache_costs_only_time() {
    let (_home, data_dir, paths) = folder(&["blocks-r1-sprint"; 120]);
    drop(read_all(&data_dir));
    fs::write(&paths[7], "changed").unwrap();
    assert_eq!(Index::open(&data_dir).progress(), [119, 120]);
    fs::write(data_dir.replay_index(), [1, 255, 255, 255, 255, 15]).unwrap();
    assert_eq!(Index::open(&data_dir).progress(), [0, 120]);
}

#[test]
fn the_cap_removes_the_oldest_but_no_star_no_record_and_not_the_latest() {
    let (_home, data_dir, paths) = folder(&["blocks-r1-sprint"; 6]);
    let replay = replays::load(&paths[0], &BUILTIN).unwrap();
    let state = Seeker::new(&replay).state_at(&replay, replay.frames());
    let finished = Finished {
        replay: Some(&paths[0]),
        ..Finished::offline(
            tandem_games::find(&replay.setup().options.game).unwrap(),
            replay.setup(),
            &state,
        )
    };
    assert_eq!(Profiles::at(&data_dir).record(&finished, 0, &Name::new("Ann")), Some(1));
    Labels::set(&data_dir, &paths[1..2], &Label { is_starred: true, ..Label::default() }).unwrap();
    for (age, path) in (0..).zip(&paths) {
        let file = File::options().write(true).open(path).unwrap();
        file.set_len(MEGABYTE).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(age)).unwrap();
    }
    let left_by = |megabytes| {
        trim(&data_dir, megabytes, Some(&paths[5])).unwrap();
        Vec::from_iter((0..6).filter(|&place| paths[place].exists()))
    };
    assert_eq!(left_by(0), [0, 1, 2, 3, 4, 5]);
    assert_eq!(left_by(4), [0, 1, 4, 5]);
    assert_eq!(left_by(1), [0, 1, 5]);

    fs::write(data_dir.labels(), "{\"1.tandem\": {\"starred\": tr").unwrap();
    assert!(trim(&data_dir, 1, None).unwrap_err().to_string().contains("library.json"));
    assert!(Labels::set(&data_dir, &paths[..1], &Label::default()).is_err() && paths[1].exists());
}

/// Three replays of a megabyte. The oldest holds a record, in the profile whose file is given.
fn full_folder() -> (TempDir, DataDir, Vec<PathBuf>, PathBuf) {
    let (home, data_dir, paths) = folder(&["blocks-r1-sprint"; 3]);
    let replay = replays::load(&paths[0], &BUILTIN).unwrap();
    let state = Seeker::new(&replay).state_at(&replay, replay.frames());
    let finished = Finished {
        replay: Some(&paths[0]),
        ..Finished::offline(
            tandem_games::find(&replay.setup().options.game).unwrap(),
            replay.setup(),
            &state,
        )
    };
    Profiles::at(&data_dir).record(&finished, 0, &Name::new("Ann"));
    for path in &paths {
        File::options().write(true).open(path).unwrap().set_len(MEGABYTE).unwrap();
    }
    let mut files = fs::read_dir(data_dir.profiles()).unwrap().map(|it| it.unwrap().path());
    let profile = files.find(|it| it.extension().is_some_and(|it| it == "json")).unwrap();
    (home, data_dir, paths, profile)
}

#[test]
fn the_cap_deletes_nothing_while_a_profile_is_damaged_or_set_aside() {
    let (_home, data_dir, paths, profile) = full_folder();
    let whole = fs::read(&profile).unwrap();
    fs::write(&profile, &whole[..whole.len() - 1]).unwrap();
    let refusal = || trim(&data_dir, 1, None).unwrap_err().to_string();
    assert!(refusal().contains(".json is a damaged profile"));

    let mut profiles = Profiles::at(&data_dir);
    assert_eq!(profiles.load_all(), []);
    let [ProfileError::SetAside { kept, .. }] = &profiles.take_problems()[..] else { panic!() };
    assert!(refusal().starts_with(&format!("{} is a damaged profile", kept.display())));
    assert!(paths.iter().all(|path| path.exists()));

    fs::remove_file(kept).unwrap();
    fs::write(&profile, whole).unwrap();
    trim(&data_dir, 1, None).unwrap();
    assert_eq!(replays::list(&data_dir.replays()), paths[..1]);
}

#[cfg(unix)]
#[test]
fn the_cap_deletes_nothing_while_a_link_to_profiles_or_stars_leads_nowhere() {
    for broken in 0..3 {
        let (home, data_dir, paths, profile) = full_folder();
        Labels::set(&data_dir, &paths[1..2], &Label { is_starred: true, ..Label::default() })
            .unwrap();
        let link = &[profile, data_dir.profiles(), data_dir.labels()][broken];
        fs::rename(link, home.path().join("elsewhere")).unwrap();
        std::os::unix::fs::symlink(home.path().join("unmounted"), link).unwrap();
        let refusal = trim(&data_dir, 1, None).unwrap_err().to_string();
        assert!(refusal.contains(link.to_str().unwrap()), "{refusal}");
        assert!(paths.iter().all(|path| path.exists()));
    }
}

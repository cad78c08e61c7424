//! The files of an earlier release that no command prints must open whole too.

use std::fs;
use std::path::{Path, PathBuf};

use super::couch::{Couch, Post};
use super::library::{Filter, Index, Label, Labels};
use super::profile::Standing;
use super::settings::SettingsFile;
use super::slot::Slot;
use super::{DataDir, presets, recent, replays};
use crate::games::{self, BUILTIN};
use crate::replay::Checker;
use crate::sim::Name;

fn released(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/released-2").join(path)
}

fn home() -> DataDir {
    DataDir::at(&released("home"))
}

#[test]
fn settings_of_version_2_keep_every_choice() {
    let SettingsFile { settings, defaults, problems, .. } =
        SettingsFile::load(home().settings_file(), &BUILTIN);
    assert_eq!(problems, []);
    assert_eq!((settings.name.as_str(), settings.max_fps, settings.shake), ("Ann", 20, false));
    assert_eq!(settings.replay_megabytes, 500);
    assert_eq!(settings.server.as_deref(), Some("ws://127.0.0.1:3600"));
    assert_eq!(settings.seat_settings.iter().find(|it| it.option.id == "das").unwrap().value, 73);
    let pairs = settings.bindings.all().zip(defaults.bindings.all());
    let changed = pairs.filter(|(now, usual)| now.1 != usual.1).map(|((action, controls), _)| {
        (action.id, Vec::from_iter(controls.iter().map(|it| it.name())))
    });
    assert_eq!(Vec::from_iter(changed), [("left", vec!["Left", "J"])]);
}

#[test]
fn the_preset_the_couch_and_the_recent_room_are_as_they_were_left() {
    let (presets, faults) = presets::list(&home(), games::find("tanks").unwrap());
    let ([preset], []) = (&presets[..], &faults[..]) else { panic!("{presets:?} {faults:?}") };
    assert_eq!((preset.name.as_str(), preset.options.mode.as_str()), ("Long night", "waves"));
    assert_eq!(preset.options.values["lives"], 4);

    assert_eq!(Couch::load(&home()).posts, [Post::LeftKeys, Post::RightKeys]);

    let [visit] = &recent::list(&home())[..] else { panic!() };
    assert_eq!((visit.room.as_str(), &visit.people[..]), ("7KQ2M-X9TB4", &[Name::new("Bob")][..]));
    assert_eq!(visit.link.as_str(), "tandem://join#room=7KQ2M-X9TB4,server=ws://127.0.0.1:3600");
}

#[test]
fn the_library_has_its_star_and_counts_no_win_of_a_stand_in() {
    let (labels, mut index) = (Labels::load(&home()).unwrap(), Index::open(&home()));
    while index.read_next(&BUILTIN) {}
    let found = |filter, player| index.entries(&filter, &Name::new(player), &labels).concat();
    assert_eq!(found(Filter::default(), "Ann").len(), 12);
    let [starred] = &found(Filter { is_starred: true, ..Filter::default() }, "Ann")[..] else {
        panic!()
    };
    assert_eq!(labels.of(starred), Label { is_starred: true, title: Name::new("Sofa") });
    let wins =
        |player| found(Filter { standing: Some(Standing::Won), ..Filter::default() }, player);
    assert_eq!([wins("Bob").len(), wins("Cy").len()], [3, 0]);
}

#[test]
fn a_killed_peer_has_its_key_its_ticket_and_its_replay() {
    for (moment, room) in [("mid-match", "X3V4J-17S1R"), ("between-matches", "FFQN8-YKW7Z")] {
        for (role, name) in [("host", "Ann"), ("guest", "Bob")] {
            let old = DataDir::at(&released(&format!("{moment}/{role}")));
            // Taking a slot writes locks.
            let folder = tempfile::TempDir::new().unwrap();
            let copy = DataDir::at(folder.path());
            fs::create_dir(copy.identity()).unwrap();
            let [key, saved] = ["key", "slot-0.ticket"].map(|file| {
                fs::copy(old.identity().join(file), copy.identity().join(file)).unwrap();
                fs::read(old.identity().join(file)).unwrap()
            });
            let (slot, problem) = Slot::take(&copy, Some(room));
            assert!(problem.is_none(), "{problem:?}");
            assert_eq!(hex::encode(slot.secret()).as_bytes(), key.trim_ascii());

            let ticket = slot.ticket().unwrap();
            assert_eq!((ticket.name.as_str(), ticket.has_left), (name, false));
            assert_eq!(
                ticket.link,
                format!("tandem://join#room={room},server=ws://127.0.0.1:3600")
            );
            assert!(ticket.pledge.len() > 500 && saved.ends_with(&ticket.pledge));

            let file = replays::file_name(ticket.replay.as_ref().unwrap());
            let replay = replays::load(&old.replays().join(file), &BUILTIN).unwrap();
            assert_eq!(Checker::new(&replay).run(&replay, u32::MAX), Ok(true));
            assert_eq!(replay.result.is_none(), moment == "mid-match");
        }
    }
}

use std::collections::BTreeSet;
use std::fs;

use tandem_core::sim::Name;
use tempfile::TempDir;

use super::folder::SLOTS;
use super::ticket::{DAY_MICROS, MAX_BYTES};
use super::*;

const MINUTE: i64 = 60_000_000;
const OVER_A_DAY: i64 = DAY_MICROS as i64 + MINUTE;

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn dir(&self) -> DataDir {
        DataDir::at(self.0.path())
    }

    fn file(&self, name: &str) -> PathBuf {
        self.dir().identity().join(name)
    }

    fn take(&self, room: Option<&str>) -> Slot {
        let (slot, problem) = Slot::take(&self.dir(), room);
        assert!(problem.is_none(), "{problem:?}");
        slot
    }

    /// Leaves these tickets, each of its age, in the slots from 0.
    fn leave(&self, tickets: impl IntoIterator<Item = (Ticket, i64)>) {
        let hold = |(ticket, age)| {
            let (slot, mut saved) = (self.take(None), Saved::now(ticket));
            saved.unix_micros -= age;
            slot.held.as_ref().unwrap().write(&saved, &slot.secret).unwrap();
            slot
        };
        drop(tickets.into_iter().map(hold).collect::<Vec<_>>());
    }
}

fn ticket(room: &str) -> Ticket {
    Ticket {
        rooms: vec![room.to_owned(), format!("{room}:4000")],
        link: format!("tandem:{room}"),
        listeners: vec!["0.0.0.0:4000".to_owned()],
        name: Name::new("小明"),
        is_watching: true,
        has_left: false,
        replay: Some("replays/a.tandem".into()),
        pledge: vec![1, 2, 3],
    }
}

fn left(room: &str) -> Ticket {
    Ticket { has_left: true, ..ticket(room) }
}

fn number(slot: &Slot) -> u8 {
    let name = slot.held.as_ref().unwrap().ticket_file.file_stem().unwrap().to_str().unwrap();
    name.trim_start_matches("slot-").parse().unwrap()
}

#[test]
fn copies_that_start_at_once_share_a_key_and_no_slot() {
    let home = Home::new();
    let slots: Vec<_> = std::thread::scope(|scope| {
        let copies: Vec<_> = (0..40).map(|_| scope.spawn(|| home.take(None))).collect();
        copies.into_iter().map(|copy| copy.join().unwrap()).collect()
    });
    assert_eq!(slots.iter().map(number).collect::<BTreeSet<_>>(), (0..40).collect());
    let secret = home.take(None).secret();
    assert!(slots.iter().all(|slot| slot.secret() == secret));
    assert_ne!(Home::new().take(None).secret(), secret);
}

#[test]
fn a_restart_finds_its_slot_and_ticket_by_any_name_of_the_room() {
    let home = Home::new();
    let (first, mut second) = (home.take(None), home.take(Some("a")));
    second.save(ticket("a")).unwrap();
    assert_eq!(home.take(Some("a")).ticket(), None, "its holder still runs");
    drop((first, second));
    for room in ["a", "a:4000"] {
        let slot = home.take(Some(room));
        assert_eq!(slot.ticket(), Some(&ticket("a")));
    }
}

#[test]
fn slots_go_in_the_order_of_who_will_miss_them_least() {
    let home = Home::new();
    home.leave([
        (ticket("b"), MINUTE),
        (ticket("c"), 2 * MINUTE),
        (ticket("d"), OVER_A_DAY),
        (left("a"), 0),
        (ticket("a"), 2 * MINUTE),
        (ticket("a"), MINUTE),
    ]);
    let slots: Vec<_> = (0..SLOTS).map(|_| home.take(Some("a"))).collect();
    let expected: Vec<_> = [5, 4, 3, 2].into_iter().chain(6..SLOTS).chain([1, 0]).collect();
    assert_eq!(slots.iter().map(number).collect::<Vec<_>>(), expected);
    assert_eq!(slots.iter().filter_map(Slot::ticket).count(), 3);

    let (extra, problem) = Slot::take(&home.dir(), None);
    assert!(problem.unwrap().to_string().contains("too many copies"));
    assert_ne!(extra.secret(), slots[0].secret());
}

#[test]
fn rejoin_offers_the_newest_free_ticket_until_it_is_dismissed() {
    let home = Home::new();
    assert_eq!(rejoinable(&home.dir()), None);
    assert!(!home.dir().identity().exists());
    home.leave([
        (ticket("older"), 2 * MINUTE),
        (ticket("newer"), MINUTE),
        (left("left"), 0),
        (ticket("stale"), OVER_A_DAY),
        (ticket("held"), 0),
    ]);
    let _held = home.take(Some("held"));
    for room in ["newer", "older"] {
        assert_eq!(rejoinable(&home.dir()), Some(ticket(room)));
        dismiss(&home.dir(), &Ticket { pledge: Vec::new(), ..ticket(room) });
    }
    assert_eq!(rejoinable(&home.dir()), None);
    assert_eq!(home.take(Some("newer")).ticket(), Some(&left("newer")), "the pledge stays");
}

#[test]
fn a_ticket_that_is_cut_off_altered_or_newer_is_ignored() {
    let home = Home::new();
    home.leave([(ticket("a"), 0)]);
    let file = home.file("slot-0.ticket");
    let whole = fs::read(&file).unwrap();
    for index in 0..whole.len() {
        let mut altered = whole.clone();
        altered[index] = altered[index].wrapping_add(1);
        for damaged in [&whole[..index], &altered] {
            fs::write(&file, damaged).unwrap();
            assert_eq!(home.take(Some("a")).ticket(), None);
        }
    }
    fs::write(&file, whole).unwrap();
    assert_eq!(rejoinable(&home.dir()), Some(ticket("a")));
}

#[test]
fn a_full_pledge_is_kept_and_a_failed_save_keeps_the_last() {
    let home = Home::new();
    let full = Ticket { pledge: vec![0xFF; 8 << 20], ..ticket("a") };
    let mut slot = home.take(None);
    slot.save(full.clone()).unwrap();
    let too_large = slot.save(Ticket { pledge: vec![0; MAX_BYTES], ..ticket("a") });
    assert!(matches!(too_large, Err(SlotError::TooLarge)));
    fs::create_dir(home.file("slot-0.new")).unwrap();
    assert!(matches!(slot.save(ticket("a")), Err(SlotError::Io { .. })));
    assert!(slot.ticket() == Some(&full));
    drop(slot);
    assert!(home.take(Some("a")).ticket() == Some(&full));
}

#[test]
fn a_damaged_key_is_set_aside_and_its_tickets_are_void() {
    let home = Home::new();
    for damage in [&b""[..], b"0123", &[0xFF; 64], &[b'a'; 5000]] {
        home.take(Some("a")).save(ticket("a")).unwrap();
        fs::write(home.file("key"), damage).unwrap();
        let (slot, problem) = Slot::take(&home.dir(), Some("a"));
        let Some(SlotError::KeySetAside { kept }) = problem else { panic!("{problem:?}") };
        assert_eq!(fs::read(kept).unwrap(), damage);
        assert_eq!((slot.ticket(), slot.secret()), (None, home.take(None).secret()));
    }
}

#[test]
fn an_unusable_folder_gives_a_key_for_this_run() {
    let home = Home::new();
    fs::write(home.dir().identity(), "in the way").unwrap();
    let (mut slot, problem) = Slot::take(&home.dir(), Some("a"));
    assert!(problem.unwrap().to_string().contains("this run only"));
    assert_ne!(slot.secret(), Slot::take(&home.dir(), None).0.secret());
    slot.save(ticket("a")).unwrap();
    assert_eq!(rejoinable(&home.dir()), None);
}

#[cfg(unix)]
#[test]
fn only_the_owner_reads_the_key_and_the_tickets() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    home.leave([(ticket("a"), 0)]);
    for name in ["key", "slot-0.ticket"] {
        assert_eq!(fs::metadata(home.file(name)).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[cfg(unix)]
#[test]
fn a_replay_path_that_is_not_unicode_does_not_cost_the_pledge() {
    use std::os::unix::ffi::OsStrExt;

    let home = Home::new();
    let replay = Some(std::ffi::OsStr::from_bytes(b"\xFF").into());
    home.take(None).save(Ticket { replay, ..ticket("a") }).unwrap();
    assert_eq!(rejoinable(&home.dir()), Some(Ticket { replay: None, ..ticket("a") }));
}

//! The rooms that this player has lately been in, and with whom.

use std::io;

use serde::{Deserialize, Serialize};

use super::{DataDir, fs, json};
use crate::sim::{Line, Name};

const MAX_ROOMS: usize = 6;
const MAX_PEOPLE: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Visit {
    /// A code or an address.
    pub(crate) room: Line<64>,
    /// Also says where to meet.
    pub(crate) link: Line<2000>,
    /// The others, those of the latest visit first.
    pub(crate) people: Vec<Name>,
    /// In seconds since 1970.
    pub(crate) at: i64,
}

/// The latest first.
pub(crate) fn list(data_dir: &DataDir) -> Vec<Visit> {
    json::read::<Vec<_>>(&data_dir.recent()).into_iter().flatten().take(MAX_ROOMS).collect()
}

pub(crate) fn remember(data_dir: &DataDir, mut visit: Visit) -> io::Result<()> {
    json::update(&data_dir.recent(), |visits: &mut Vec<Visit>| {
        let earlier = visits.extract_if(.., |it| it.room == visit.room).flat_map(|it| it.people);
        for name in earlier.collect::<Vec<_>>() {
            if !visit.people.contains(&name) {
                visit.people.push(name);
            }
        }
        visit.people.truncate(MAX_PEOPLE);
        visits.insert(0, visit);
        visits.truncate(MAX_ROOMS);
    })
}

pub(crate) fn forget(data_dir: &DataDir) -> io::Result<()> {
    fs::remove_file(data_dir.recent())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_keeps_its_regulars_and_a_damaged_file_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let data_dir = DataDir::at(folder.path());
        let visit = |room: &str, name| Visit {
            room: Line::new(room),
            link: Line::new(room),
            people: vec![Name::new(name)],
            at: 0,
        };
        std::fs::write(data_dir.recent(), "[{").unwrap();
        for (room, name) in [("A", "Ann"), ("B", "Bo"), ("A", "Cy"), ("A", "Ann")] {
            remember(&data_dir, visit(room, name)).unwrap();
        }
        let people = ["Ann", "Cy"].map(Name::new).into();
        assert_eq!(list(&data_dir), [Visit { people, ..visit("A", "") }, visit("B", "Bo")]);
        assert_eq!(std::fs::read(folder.path().join("recent.damaged")).unwrap(), b"[{");
    }
}

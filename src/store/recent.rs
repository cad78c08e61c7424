//! The rooms that this player has lately been in, and with whom.

use std::io;

use serde::{Deserialize, Serialize};

use super::{DataDir, bounded, fs};
use crate::sim::{Line, Name};

const MAX_ROOMS: usize = 6;
const MAX_PEOPLE: usize = 32;
const MAX_BYTES: usize = 256 << 10;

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

fn read(data_dir: &DataDir) -> io::Result<Vec<Visit>> {
    let bytes = bounded::read(&data_dir.recent(), MAX_BYTES)?;
    Ok(serde_json::from_slice(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes))?)
}

/// The latest first.
pub(crate) fn list(data_dir: &DataDir) -> Vec<Visit> {
    read(data_dir).into_iter().flatten().take(MAX_ROOMS).collect()
}

/// A file that is damaged is set aside.
pub(crate) fn remember(data_dir: &DataDir, mut visit: Visit) -> io::Result<()> {
    let path = data_dir.recent();
    let mut visits = match read(data_dir) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        Err(_) => fs::rename(&path, path.with_extension("damaged")).map(|()| Vec::new())?,
        Ok(visits) => visits,
    };
    for name in visits
        .extract_if(.., |it| it.room == visit.room)
        .flat_map(|it| it.people)
        .collect::<Vec<_>>()
    {
        if !visit.people.contains(&name) {
            visit.people.push(name);
        }
    }
    visit.people.truncate(MAX_PEOPLE);
    visits.insert(0, visit);
    visits.truncate(MAX_ROOMS);
    path.parent().into_iter().try_for_each(fs::create_dir_all)?;
    fs::replace(&path, &serde_json::to_vec_pretty(&visits)?)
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

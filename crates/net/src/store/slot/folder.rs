//! Slots in a data folder: a lock file and a ticket for each.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::private_file::{self, at};
use super::{Saved, Secret, SlotError, Ticket, key, ticket};
use crate::store::DataDir;
use crate::store::bounded;

pub(super) const SLOTS: u8 = 64;
/// About five seconds in all: a copy that froze with the folder's lock must not freeze the others.
const LOCK_TRIES: u32 = 2500;
const LOCK_PAUSE: Duration = Duration::from_millis(2);

pub(super) struct Held {
    pub(super) ticket_file: PathBuf,
    _lock: Lock,
}

struct Lock(File);

/// The order in which free slots are taken.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Preference {
    WasInRoom { has_left: bool, saved: Reverse<i64> },
    Unused,
    WasElsewhere { saved: i64 },
}

pub(super) fn take(
    data_dir: &DataDir,
    room: Option<&str>,
) -> Result<(Held, Secret, Option<SlotError>), SlotError> {
    let folder = data_dir.identity();
    fs::create_dir_all(&folder).map_err(at(&folder))?;
    let _turn = Lock::whole(&folder)?;
    let (secret, problem) = key::read_or_make(&folder)?;
    let mut numbers: Vec<_> = (0..SLOTS).collect();
    numbers.sort_by_cached_key(|&number| {
        Preference::of(read(&ticket_file(&folder, number), &secret), room)
    });
    let held = numbers.into_iter().find_map(|number| Held::if_free(&folder, number).transpose());
    Ok((held.ok_or(SlotError::AllTaken)??, secret, problem))
}

/// What Rejoin offers: the newest ticket of a free slot that did not leave, if it was saved within
/// the last day.
pub fn rejoinable(data_dir: &DataDir) -> Option<Ticket> {
    let mut offers = Vec::new();
    each_offer(data_dir, |_, saved, _| offers.push(saved));
    offers.into_iter().max_by_key(|saved| saved.unix_micros).map(|saved| saved.ticket)
}

/// Stops offering `ticket`, as when its room is gone. A slot that is held is left to its holder.
pub fn dismiss(data_dir: &DataDir, ticket: &Ticket) {
    each_offer(data_dir, |held, saved, secret| {
        if saved.ticket.is_same_visit(ticket)
            && let Err(problem) = held.write(&saved.dismissed(), secret)
        {
            tracing::warn!("Rejoin stays on offer: {problem}");
        }
    });
}

/// Holds each free slot that could rejoin, in turn. A folder that cannot be used has none.
fn each_offer(data_dir: &DataDir, mut visit: impl FnMut(&Held, Saved, &Secret)) {
    let folder = data_dir.identity();
    let Ok(Some(secret)) = key::read(&folder) else { return };
    let Ok(_turn) = Lock::whole(&folder) else { return };
    for number in (0..SLOTS).filter(|&number| ticket_file(&folder, number).exists()) {
        if let Ok(Some(held)) = Held::if_free(&folder, number)
            && let Some(saved) = held.read(&secret).filter(Saved::is_rejoinable)
        {
            visit(&held, saved, &secret);
        }
    }
}

impl Held {
    fn if_free(folder: &Path, number: u8) -> Result<Option<Self>, SlotError> {
        let path = folder.join(format!("slot-{number}.lock"));
        let lock = Lock::if_free(&path).map_err(at(&path))?;
        Ok(lock.map(|_lock| Self { ticket_file: ticket_file(folder, number), _lock }))
    }

    pub(super) fn read(&self, secret: &Secret) -> Option<Saved> {
        read(&self.ticket_file, secret)
    }

    pub(super) fn write(&self, saved: &Saved, secret: &Secret) -> Result<(), SlotError> {
        let path = &self.ticket_file;
        private_file::replace(path, &saved.to_bytes(secret)?).map_err(at(path))
    }
}

impl Lock {
    fn if_free(path: &Path) -> io::Result<Option<Self>> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// Copies take turns, so that only one makes the key, and none passes over its own slot because
    /// another is looking at it.
    fn whole(folder: &Path) -> Result<Self, SlotError> {
        let path = folder.join("lock");
        for _ in 0..LOCK_TRIES {
            if let Some(lock) = Self::if_free(&path).map_err(at(&path))? {
                return Ok(lock);
            }
            std::thread::sleep(LOCK_PAUSE);
        }
        Err(at(&path)(io::Error::new(ErrorKind::TimedOut, "another copy keeps it locked")))
    }
}

impl Drop for Lock {
    /// Closing is not enough while a child process that is starting still shares the file.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

impl Preference {
    fn of(saved: Option<Saved>, room: Option<&str>) -> Self {
        match saved {
            Some(Saved { unix_micros, ticket }) if ticket.is_for(room) => {
                Self::WasInRoom { has_left: ticket.has_left, saved: Reverse(unix_micros) }
            }
            Some(saved) if saved.is_recent() => Self::WasElsewhere { saved: saved.unix_micros },
            _ => Self::Unused,
        }
    }
}

fn ticket_file(folder: &Path, number: u8) -> PathBuf {
    folder.join(format!("slot-{number}.ticket"))
}

fn read(path: &Path, secret: &Secret) -> Option<Saved> {
    Saved::from_bytes(&bounded::read(path, ticket::MAX_BYTES).ok()?, secret)
}

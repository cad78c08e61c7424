//! Who this running copy is in a room: the data folder's key, and a slot that it alone holds.

#[cfg(not(target_family = "wasm"))]
mod folder;
#[cfg(not(target_family = "wasm"))]
mod key;
#[cfg(not(target_family = "wasm"))]
mod private_file;
#[cfg(target_family = "wasm")]
mod tab;
#[cfg(test)]
mod tests;
mod ticket;

use std::io;
use std::path::PathBuf;

#[cfg(not(target_family = "wasm"))]
use folder as place;
pub use place::{dismiss, rejoinable};
#[cfg(target_family = "wasm")]
use tab as place;
use ticket::Saved;
pub use ticket::Ticket;

use super::DataDir;

type Secret = [u8; 32];

#[derive(Debug, thiserror::Error)]
pub enum SlotError {
    #[error("cannot use {}: {cause}; check its permissions and the free space", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("too many copies of Tandem use this data folder; close one")]
    AllTaken,
    #[error("your key was damaged, so others will meet you as somebody new; the old file is kept as {}", kept.display())]
    KeySetAside { kept: PathBuf },
    #[error("your place in the room is too large to save")]
    TooLarge,
    #[cfg(target_family = "wasm")]
    #[error("the browser's storage is blocked or full, or another tab has taken this one's place")]
    Browser,
    #[error("your key lasts for this run only, so you cannot rejoin after a restart: {0}")]
    ForThisRun(Box<SlotError>),
}

/// Holds its lock until it is dropped.
pub struct Slot {
    secret: Secret,
    /// None if the key is for this run only.
    held: Option<place::Held>,
    ticket: Option<Ticket>,
}

impl Slot {
    /// Takes the free slot that was last in `room`, or else the one that will be missed least.
    /// Never fails: with an unusable folder it has a key for this run only, and the problem says so.
    pub fn take(data_dir: &DataDir, room: Option<&str>) -> (Self, Option<SlotError>) {
        match place::take(data_dir, room) {
            Ok((held, secret, problem)) => {
                let ticket = held.read(&secret).map(|saved| saved.ticket);
                let ticket = ticket.filter(|ticket| ticket.is_for(room));
                (Self { secret, held: Some(held), ticket }, problem)
            }
            // The folder's key without a slot could be the same member as another copy.
            Err(cause) => (
                Self { secret: new_secret(), held: None, ticket: None },
                Some(SlotError::ForThisRun(Box::new(cause))),
            ),
        }
    }

    pub fn secret(&self) -> [u8; 32] {
        self.secret
    }

    /// What the last holder saved, if it was in the room asked for, until `save` replaces it.
    pub fn ticket(&self) -> Option<&Ticket> {
        self.ticket.as_ref()
    }

    /// Atomic and durable before it returns: signatures are saved before they are sent. A key for
    /// this run only has no later run to keep its word, so it writes nothing and succeeds.
    pub(crate) fn save(&mut self, ticket: Ticket) -> Result<(), SlotError> {
        let saved = Saved::now(ticket);
        if let Some(held) = &self.held {
            held.write(&saved, &self.secret)?;
        }
        self.ticket = Some(saved.ticket);
        Ok(())
    }
}

fn new_secret() -> Secret {
    let mut secret = Secret::default();
    getrandom::fill(&mut secret).expect("the system has a source of randomness");
    secret
}

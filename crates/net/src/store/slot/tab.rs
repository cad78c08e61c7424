//! A browser tab's slot. Claiming one takes time, so `js/slot.js` does it before the game starts,
//! and the tab keeps it until it closes.

use super::{Saved, Secret, SlotError, Ticket};
use crate::store::DataDir;

mod page {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(module = "/js/slot.js")]
    extern "C" {
        pub(super) fn secret() -> Option<Vec<u8>>;
        pub(super) fn ticket() -> Option<Vec<u8>>;
        pub(super) fn save(ticket: &[u8], rooms: Vec<String>, has_left: bool) -> bool;
        #[wasm_bindgen(js_name = ready)]
        fn load_and_claim() -> JsValue;
    }

    // wasm-bindgen copies only the files that Rust names, and `slot.js` imports this one.
    #[wasm_bindgen(module = "/js/locks.js")]
    extern "C" {
        #[wasm_bindgen(js_name = isOurs)]
        fn is_ours(name: &str) -> bool;
    }

    /// A promise, which a page awaits before it opens a session.
    #[wasm_bindgen(js_name = tandemReady)]
    pub fn ready() -> JsValue {
        load_and_claim()
    }
}

pub(super) struct Held;

pub(super) fn take(
    _: &DataDir,
    _room: Option<&str>,
) -> Result<(Held, Secret, Option<SlotError>), SlotError> {
    let (held, secret) = own().ok_or(SlotError::Browser)?;
    Ok((held, secret, None))
}

/// What Rejoin offers: this tab's ticket, if it did not leave and was saved within the last day.
pub fn rejoinable(_: &DataDir) -> Option<Ticket> {
    let (held, secret) = own()?;
    held.read(&secret).filter(Saved::is_rejoinable).map(|saved| saved.ticket)
}

/// Stops offering `ticket`, as when its room is gone.
pub fn dismiss(_: &DataDir, ticket: &Ticket) {
    if let Some((held, secret)) = own()
        && let Some(saved) = held.read(&secret).filter(|saved| saved.ticket.is_same_visit(ticket))
        && let Err(problem) = held.write(&saved.dismissed(), &secret)
    {
        tracing::warn!("Rejoin stays on offer: {problem}");
    }
}

fn own() -> Option<(Held, Secret)> {
    Some((Held, page::secret()?.try_into().ok()?))
}

impl Held {
    pub(super) fn read(&self, secret: &Secret) -> Option<Saved> {
        Saved::from_bytes(&page::ticket()?, secret)
    }

    pub(super) fn write(&self, saved: &Saved, secret: &Secret) -> Result<(), SlotError> {
        let Ticket { rooms, has_left, .. } = &saved.ticket;
        let is_saved = page::save(&saved.to_bytes(secret)?, rooms.clone(), *has_left);
        is_saved.then_some(()).ok_or(SlotError::Browser)
    }
}

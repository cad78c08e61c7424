//! This copy's place in a room, kept on disk so that a restart can take it up again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tandem_core::room::{Startup, Wish};
use tandem_core::sim::Name;

use super::{Config, Warning, meet};
use crate::store::slot::{Slot, Ticket};
use crate::store::{DataDir, replays};
use crate::transport::Invite;

pub(super) struct Membership {
    slot: Slot,
    ticket: Ticket,
    /// Of the last match that this member played in the room, until the next begins.
    pub(super) replay_before_restart: Option<PathBuf>,
    warning: Option<Warning>,
    has_warned: bool,
}

/// `watch` must not take up the seat that `join` left on the same data folder.
fn visit(room: &str, is_watching: bool) -> String {
    if is_watching { format!("watch {room}") } else { room.to_owned() }
}

impl Membership {
    /// `room` is as it was typed, and `None` for a room that is about to be opened.
    pub(super) fn take(data_dir: &DataDir, room: Option<&str>, name: &Name, wish: Wish) -> Self {
        let is_watching = wish == Wish::Watch;
        let room = room.and_then(meet::room_name).map(|room| visit(&room, is_watching));
        let (slot, problem) = Slot::take(data_dir, room.as_deref());
        let before = slot.ticket().cloned().unwrap_or_default();
        let ticket = Ticket { name: name.clone(), is_watching, has_left: false, ..before };
        let warning = problem.map(|problem| Warning::Slot(Arc::new(problem)));
        let replay_before_restart = ticket.replay.clone();
        Self { slot, ticket, replay_before_restart, has_warned: warning.is_some(), warning }
    }

    pub(super) fn startup(&self, config: &Config) -> Startup {
        let replay = self.replay_before_restart.as_deref();
        Startup {
            secret: self.slot.secret(),
            entropy: config.entropy(),
            memory: self.ticket.pledge.clone(),
            replay: replay.and_then(|path| replays::load(path, config.catalogue).ok()),
            can_listen: meet::CAN_LISTEN,
            privacy: config.privacy,
            approach: config.approach,
        }
    }

    /// Where else the room may be by now, if it has no code.
    pub(super) fn listeners(&self) -> Vec<String> {
        self.ticket.listeners.clone()
    }

    pub(super) fn set_invite(&mut self, invite: &Invite) {
        self.ticket.link = invite.link.clone().unwrap_or_else(|| invite.room.clone());
        self.answer_to(&invite.room);
    }

    pub(super) fn set_listeners(&mut self, listeners: &[String]) {
        if !listeners.is_empty() && self.ticket.listeners != listeners {
            self.ticket.listeners = listeners.to_vec();
            listeners.iter().for_each(|address| self.answer_to(address));
            self.save();
        }
    }

    fn answer_to(&mut self, room: &str) {
        const MAX_NAMES: usize = 16;
        let name = visit(room, self.ticket.is_watching);
        if !self.ticket.rooms.contains(&name) && self.ticket.rooms.len() < MAX_NAMES {
            self.ticket.rooms.push(name);
        }
    }

    /// Rejoin goes by it, and results are filed under it.
    pub(super) fn set_name(&mut self, name: &Name) {
        if std::mem::replace(&mut self.ticket.name, name.clone()) != *name {
            self.save();
        }
    }

    pub(super) fn set_replay(&mut self, path: Option<&Path>) {
        // A browser has no working directory, and needs none.
        self.ticket.replay = path.map(|path| std::path::absolute(path).unwrap_or(path.to_owned()));
        self.save();
    }

    pub(super) fn remember(&mut self, memory: Vec<u8>) {
        self.ticket.pledge = memory;
        self.save();
    }

    /// The room is no longer offered for Rejoin. What was promised in it still holds.
    pub(super) fn end(&mut self) {
        if !std::mem::replace(&mut self.ticket.has_left, true) {
            self.save();
        }
    }

    fn save(&mut self) {
        let has_entered = !self.ticket.pledge.is_empty();
        if has_entered
            && let Err(problem) = self.slot.save(self.ticket.clone())
            && !std::mem::replace(&mut self.has_warned, true)
        {
            self.warning = Some(Warning::Slot(Arc::new(problem)));
        }
    }

    pub(super) fn take_warning(&mut self) -> Option<Warning> {
        self.warning.take()
    }
}

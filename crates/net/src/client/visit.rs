//! A client's stay in one room.

use std::collections::VecDeque;
use std::time::Duration;

use tandem_core::room::{Edit, Output, Room, RoomEvent, Startup, Wish};

use super::membership::Membership;
use super::night::Night;
use super::online::Online;
use super::{ClientEvent, Config, Plan};
use crate::transport::{Network, NetworkError};

pub(super) struct Visit {
    pub(super) room: Room,
    /// Offline play is a room with none.
    pub(super) online: Option<Online>,
    pub(super) night: Night,
}

impl Visit {
    pub(super) fn host(config: &Config, plan: Plan, network: Option<Box<dyn Network>>) -> Self {
        let online = network.map(|network| {
            let wish = Wish::Play { ready: false };
            let membership = Membership::take(&config.data_dir, None, &config.person.name, wish);
            Online::new(network, membership, config)
        });
        let offline = || Startup { entropy: config.entropy(), ..Startup::default() };
        let startup = online.as_ref().map_or_else(offline, |it| it.membership.startup(config));
        let mut room = Room::host(config.catalogue, startup, config.person.clone(), plan.settings);
        // A bot for which the game has no seat is left out.
        for edit in plan
            .bots
            .into_iter()
            .map(|level| Edit::AddBot { level })
            .chain([Edit::SetFormat(plan.format)])
        {
            room.command(Duration::ZERO, edit).ok();
        }
        Self { room, online, night: Night::default() }
    }

    /// Whoever was in `room` on this data folder, and is not running, takes up their place again.
    /// `connect` is given the other addresses that the room has had.
    pub(super) fn join(
        config: &Config,
        wish: Wish,
        room: &str,
        connect: impl FnOnce(Vec<String>) -> Result<Box<dyn Network>, NetworkError>,
    ) -> Result<Self, NetworkError> {
        let membership = Membership::take(&config.data_dir, Some(room), &config.person.name, wish);
        let network = connect(membership.listeners())?;
        let room =
            Room::guest(config.catalogue, membership.startup(config), config.person.clone(), wish);
        Ok(Self {
            room,
            online: Some(Online::new(network, membership, config)),
            night: Night::default(),
        })
    }

    /// Until the meeting place has let us in, the room stands still.
    pub(super) fn is_open(&self) -> bool {
        self.online.as_ref().is_none_or(|online| online.invite.is_some())
    }

    /// Sends and saves what the room has for the network and the disk, up to its next event.
    pub(super) fn next_event(&mut self) -> Option<RoomEvent> {
        while self.is_open() {
            let event = match (self.room.poll()?, &mut self.online) {
                (output, Some(online)) => online.carry_out(output, &self.room),
                (Output::Event(event), None) => Some(event),
                (_, None) => None,
            };
            if event.is_some() {
                return event;
            }
        }
        None
    }

    /// Keeps the room's broadcast going, and says what has gone wrong with it or with the ticket.
    pub(super) fn publish(&mut self, now: Duration, events: &mut VecDeque<ClientEvent>) {
        let Some(online) = &mut self.online else { return };
        let warning = online.studio.tick(&self.room, online.invite.as_ref(), now);
        events.extend(
            warning.into_iter().chain(online.membership.take_warning()).map(ClientEvent::Warning),
        );
    }
}

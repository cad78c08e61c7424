//! Who may learn this member's address. Each member judges that for itself, so no host can give it away.

use serde::{Deserialize, Serialize};

use super::{Access, Edit, Entrance, Room, RoomState, Roster};
use crate::netplay::{MemberId, Pass, Privacy, Trust, Unmet};

/// How somebody has found the room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Approach {
    #[default]
    Invitation,
    WatchLink,
    List,
}

/// Who sees this member's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Exposure {
    #[display("your address is hidden from everybody here, so play goes through TURN or a relay")]
    Nobody,
    #[display("your address is hidden from those who have come since the room was listed")]
    OldFriends,
    #[display("those who come in by the room's code see your address, so that play can be direct")]
    Friends,
    #[display("everybody who comes in sees your address, so that play can be direct")]
    Everybody,
}

/// Those who came by the room's code, for as long as only friends could have had it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Circle {
    friends: Vec<MemberId>,
    is_closed: bool,
    pass: Option<Pass>,
}

impl Circle {
    pub(super) fn close(&mut self) {
        self.is_closed = true;
    }

    /// Says whether it has just closed.
    pub(super) fn follow(&mut self, roster: &Roster, me: MemberId) -> bool {
        let is_watcher = roster.member(me).is_some_and(|it| it.access == Access::WatchOnly);
        self.pass = roster.pass();
        if self.is_closed {
            return false;
        }
        self.is_closed = roster.was_listed() || is_watcher;
        if !self.is_closed {
            let invited = roster.members().iter().filter(|it| it.access != Access::WatchOnly);
            self.friends = invited.map(|it| it.id).collect();
        }
        self.is_closed
    }
}

impl Room {
    /// For the network at that entrance.
    pub fn trust(&self, entrance: Entrance) -> Trust {
        let (local, is_main) = (&self.local, entrance == Entrance::Main);
        let last_seen = match &self.state {
            RoomState::Joining { saved, .. } => saved.as_deref(),
            _ => self.roster(),
        };
        let unmet = match local.privacy {
            Privacy::Hide => Unmet::Nobody,
            Privacy::HideFromStrangers if local.circle.is_closed || !is_main => Unmet::Nobody,
            _ if last_seen.is_none_or(Roster::takes_newcomers) => Unmet::Anybody,
            _ => Unmet::WithPass,
        };
        let mut trust =
            Trust { unmet, pass: local.circle.pass.filter(|_| is_main), ..Trust::default() };
        for member in self.roster().iter().flat_map(|roster| roster.members()) {
            let Some(link) = local.links.get(member.id) else { continue };
            let is_friend = match local.privacy {
                Privacy::Hide => false,
                Privacy::HideFromStrangers => is_main && local.circle.friends.contains(&member.id),
                Privacy::Direct => true,
            };
            if is_friend { &mut trust.friends } else { &mut trust.strangers }.push(link.binding);
        }
        trust
    }

    /// `None` outside the room, and while a server is being asked to list it.
    pub fn exposure(&self) -> Option<Exposure> {
        let Circle { friends, is_closed, .. } = &self.local.circle;
        self.roster().filter(|it| *is_closed || !it.settings().is_listed)?;
        Some(match self.local.privacy {
            Privacy::Direct => Exposure::Everybody,
            Privacy::HideFromStrangers if !is_closed => Exposure::Friends,
            Privacy::HideFromStrangers if friends.iter().any(|&id| id != self.me()) => {
                Exposure::OldFriends
            }
            Privacy::HideFromStrangers | Privacy::Hide => Exposure::Nobody,
        })
    }

    /// From the server, whose word counts whatever the host's is.
    pub fn hear_of_listing(&mut self) {
        self.local.is_unsaved |= self.state.inside().is_some() && !self.local.circle.is_closed;
        self.local.circle.close();
        if let Some(inside) = self.state.inside_mut().ok().filter(|it| it.is_host()) {
            inside.submit(Edit::Listed, &mut self.local).ok();
        }
    }
}

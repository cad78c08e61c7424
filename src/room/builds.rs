//! Which games the builds in a room share. A guest needs only the one that the room plays.

use super::{Farewell, Notice, Refusal, Room, RoomEvent, Roster};
use crate::catalogue::GameEntry;
use crate::netplay::MemberId;
use crate::sim::{Line, Name};

impl Room {
    /// The game that the room is set to.
    pub(crate) fn game(&self) -> Option<&'static GameEntry> {
        self.catalogue.find(&self.roster.as_ref()?.settings.options.game).ok()
    }

    /// Somebody in the room whose build cannot play `game` with ours.
    pub(crate) fn who_lacks(&self, game: &GameEntry) -> Option<&Name> {
        let mut members = self.roster.iter().flat_map(|roster| &roster.members);
        members.find(|member| !self.shares_any(member.id, game)).map(|member| &member.name)
    }

    /// The newest of `revisions` that everybody in the room plays alike.
    pub(super) fn shared_revision(
        &self,
        game: &GameEntry,
        mut revisions: impl DoubleEndedIterator<Item = u32>,
    ) -> Result<u32, Refusal> {
        let members = || self.roster.iter().flat_map(|roster| &roster.members);
        let mut odd_one = None;
        let shared = revisions.rfind(|&revision| {
            let lacking = members().find(|member| !self.shares(member.id, game, revision));
            odd_one = odd_one.or(lacking);
            lacking.is_none()
        });
        let name = odd_one.map(|member| member.name.clone()).unwrap_or_default();
        shared.ok_or(Refusal::NotShared { name, game: Line::new(game.id) })
    }

    /// Without a link there is no telling, and the next link is checked when it opens.
    fn shares(&self, member: MemberId, game: &GameEntry, revision: u32) -> bool {
        let mut ours = self.catalogue.fingerprints().iter();
        self.links.get(member).is_none_or(|link| {
            ours.any(|it| {
                (it.game.as_str(), it.revision) == (game.id, revision) && link.games.contains(it)
            })
        })
    }

    fn shares_any(&self, member: MemberId, game: &GameEntry) -> bool {
        (1..=game.revision).any(|revision| self.shares(member, game, revision))
    }

    /// For the host, ahead of letting anybody in.
    pub(super) fn turn_away_other_builds(&mut self) {
        let Some(game) = self.game() else { return };
        let playing = self.contest.as_ref().filter(|contest| contest.is_live());
        let revision = playing.map(|contest| contest.header().setup.revision);
        for member in self.links.members() {
            if revision.map_or(self.shares_any(member, game), |it| self.shares(member, game, it)) {
                continue;
            }
            let mut theirs = self.links.get(member).into_iter().flat_map(|link| &link.games);
            let has_game = theirs.any(|it| it.game.as_str() == game.id);
            let farewell =
                if has_game { Farewell::Rules } else { Farewell::Lacks }(Line::new(game.id));
            if self.roster.as_ref().is_some_and(|roster| roster.member(member).is_none()) {
                self.links.tell(RoomEvent::Notice(Notice::TurnedAway(farewell.clone())));
            }
            self.links.part(member, farewell);
        }
    }

    /// Once for each member.
    pub(super) fn tell_of_unshared_games(&mut self) {
        let Some(Roster { members, .. }) = &self.roster else { return };
        self.compared.retain(|&id| members.iter().any(|member| member.id == id));
        for member in members {
            if !self.links.has(member.id) || !self.compared.insert(member.id) {
                continue;
            }
            for &game in self.catalogue.games {
                if !self.shares_any(member.id, game) {
                    let name = member.name.clone();
                    self.links.tell(RoomEvent::Notice(Notice::Unshared { name, game }));
                }
            }
        }
    }
}

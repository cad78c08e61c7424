//! Which games the builds in a room share. A guest needs only those that the room plays.

use std::collections::BTreeSet;

use super::local::Local;
use super::{Contest, Edit, Farewell, Notice, Refusal, Roster};
use crate::catalogue::GameEntry;
use crate::netplay::MemberId;
use crate::sim::{Line, Name, Options};

/// In that revision, or in any. Without a link there is no telling, and the next link is checked
/// when it opens.
fn shares(member: MemberId, game: &str, revision: Option<u32>, local: &Local) -> bool {
    let mut ours = local.catalogue.fingerprints().iter();
    local.links.get(member).is_none_or(|link| {
        ours.any(|it| {
            it.game.as_str() == game
                && revision.is_none_or(|wanted| it.revision == wanted)
                && link.games.contains(it)
        })
    })
}

pub(super) fn who_lacks<'a>(
    roster: &'a Roster,
    game: &GameEntry,
    local: &Local,
) -> Option<&'a Name> {
    roster.members().iter().find(|it| !shares(it.id, game.id, None, local)).map(|it| &it.name)
}

/// The `wanted` revision, or else the newest, if everybody in the room plays it alike.
pub(super) fn shared_revision(
    roster: &Roster,
    options: &Options,
    wanted: Option<u32>,
    local: &Local,
) -> Result<u32, Refusal> {
    let (game, mut odd_one) = (local.catalogue.find(&options.game)?, None);
    let shared = wanted.map_or(1..=game.revision, |it| it..=it).rfind(|&revision| {
        let lacking =
            roster.members().iter().find(|it| !shares(it.id, game.id, Some(revision), local));
        odd_one = odd_one.or(lacking);
        lacking.is_none()
    });
    let name = odd_one.map(|member| member.name.clone()).unwrap_or_default();
    shared.ok_or(Refusal::NotShared { name, game: Line::new(game.id) })
}

/// The roster knows nothing of builds, so new games are checked before they reach it.
pub(super) fn check_edit(roster: &Roster, edit: &Edit, local: &Local) -> Result<(), Refusal> {
    let Edit::Configure(settings) = edit else { return Ok(()) };
    settings.check(local.catalogue)?;
    settings.games().try_for_each(|options| shared_revision(roster, options, None, local).map(drop))
}

/// For the host, ahead of letting anybody in.
pub(super) fn turn_away_others(roster: &Roster, playing: Option<&Contest>, local: &mut Local) {
    let playing = playing.map(|it| (&it.header().setup.options, Some(it.header().setup.revision)));
    let needed = Vec::from_iter(roster.settings().games().map(|it| (it, None)).chain(playing));
    for member in local.links.members() {
        let lacks = |it: &&(&Options, _)| !shares(member, &it.0.game, it.1, local);
        let Some((Options { game, .. }, _)) = needed.iter().find(lacks) else { continue };
        let mut theirs = local.links.get(member).into_iter().flat_map(|link| &link.games);
        let has_game = theirs.any(|it| it.game.as_str() == game);
        let farewell = if has_game { Farewell::Rules } else { Farewell::Lacks }(Line::new(game));
        if roster.member(member).is_none() {
            local.notify(Notice::TurnedAway(farewell.clone()));
        }
        local.links.part(member, farewell);
    }
}

/// Once for each member, whom `compared` then has.
pub(super) fn tell_of_unshared(
    roster: &Roster,
    compared: &mut BTreeSet<MemberId>,
    local: &mut Local,
) {
    compared.retain(|&id| roster.member(id).is_some());
    for member in roster.members() {
        if local.links.has(member.id) && compared.insert(member.id) {
            for &game in local.catalogue.games {
                if !shares(member.id, game.id, None, local) {
                    local.notify(Notice::Unshared { name: member.name.clone(), game });
                }
            }
        }
    }
}

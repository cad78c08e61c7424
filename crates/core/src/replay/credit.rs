//! Who is credited with a match. Its result is about seats, and a seat's person may have been elsewhere.

use std::collections::BTreeMap;

use super::{MatchResult, PlayedBy, Replay};
use crate::sim::{Name, Outcome, SeatSet, Setup};

/// What to show and to count, in place of a [`MatchResult`]'s outcome and winners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Credit {
    #[doc(hidden)]
    pub outcome: Outcome,
    /// An absent seat wins nothing.
    pub winners: SeatSet,
    /// Seats that were given up, or whose person was away at the end.
    pub absent: SeatSet,
    /// Seats that a stand-in bot played at any time.
    pub stood_in: SeatSet,
    /// Every seat that won by the rules was absent.
    pub is_unclaimed: bool,
}

impl Credit {
    pub(crate) fn new(
        result: &MatchResult,
        is_versus: bool,
        absent: SeatSet,
        stood_in: SeatSet,
    ) -> Self {
        let (outcome, first) = match result.outcome {
            // Leaving only ends a co-operative game, though older files name whoever stayed as its winner.
            Outcome::Forfeit if !is_versus => (Outcome::Over, SeatSet::EMPTY),
            outcome => (outcome, result.winners),
        };
        let winners: SeatSet = first.iter().filter(|&it| !absent.contains(it)).collect();
        let is_unclaimed = winners.is_empty() && !first.is_empty();
        Self { outcome, winners, absent, stood_in, is_unclaimed }
    }
}

impl Replay {
    /// Seats that a stand-in bot played at any time.
    pub fn stood_in(&self) -> SeatSet {
        let handed = self.handovers.iter().filter(|it| it.to == PlayedBy::StandIn);
        let by_epoch =
            self.epochs.iter().flat_map(|it| it.seats_played_by(PlayedBy::StandIn).iter());
        by_epoch.chain(handed.map(|it| it.seat)).collect()
    }

    /// The setup as it is to be shown at `frame`, with those who have dropped in by then.
    #[doc(hidden)]
    pub fn shown_setup(&self, frame: u32) -> Setup {
        self.setup().with_newcomers(self.newcomers(frame))
    }

    /// Who has dropped in at which seat by `frame`.
    #[doc(hidden)]
    pub fn newcomers(&self, frame: u32) -> impl Iterator<Item = (u8, &Name)> {
        let handed = self.handovers.iter().filter(move |it| it.frame <= frame);
        handed.filter_map(|it| Some((it.seat, it.name.as_ref()?)))
    }

    fn played_at_end_by(&self, who: PlayedBy) -> SeatSet {
        let handed = self.handovers.iter().filter(|it| it.name.is_none());
        let mut players = BTreeMap::new();
        players.extend(self.epochs.last().into_iter().flat_map(|it| (0..).zip(it.seats.clone())));
        players.extend(handed.map(|it| (it.seat, it.to)));
        players.into_iter().filter(|it| it.1 == who).map(|it| it.0).collect()
    }

    /// None if it has no result.
    pub fn credit(&self) -> Option<Credit> {
        Some(self.credit_for(self.result.as_ref()?))
    }

    #[doc(hidden)]
    pub fn credit_for(&self, result: &MatchResult) -> Credit {
        let at_end = |who| self.played_at_end_by(who).iter();
        // A winner may skip the closing moments, but a team can also win after a walk-out.
        let is_shared =
            !self.header.keys.is_empty() && self.header.keys.iter().flatten().count() != 1;
        let has_left =
            |&seat: &u8| is_shared && self.setup().has_teams() || !result.winners.contains(seat);
        let left = self.departures.iter().map(|it| it.seat).filter(has_left);
        let absent =
            left.chain(at_end(PlayedBy::StandIn)).chain(at_end(PlayedBy::Nobody)).collect();
        Credit::new(result, self.first_state.is_versus(), absent, self.stood_in())
    }
}

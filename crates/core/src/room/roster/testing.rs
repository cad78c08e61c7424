//! What tests ask of a roster.

use std::collections::BTreeSet;

use super::*;

impl Roster {
    /// Beyond what a guest checks, all that follows from being made by `apply`.
    #[track_caller]
    pub fn assert_valid(&self, catalogue: &Catalogue) {
        assert!(self.is_valid(catalogue), "{self:#?}");
        assert_eq!(self.lineup().len(), self.table().seats().len());
        assert_eq!(
            BTreeSet::from_iter(self.members.iter().map(|it| it.name.as_str())).len(),
            self.members.len()
        );
        let mut settled = self.clone();
        settled.settle();
        assert_eq!(&settled, self, "something is left to follow");
        let is_present = |&id: &MemberId| self.member(id).unwrap().away.is_none();
        match &self.format {
            _ if self.in_match() => {}
            Format::Tournament(it) if self.check_start(catalogue).is_ok() => {
                let pair = it.bracket().due(it.on_stage().unwrap()).unwrap();
                let seated = self.players().map(|member| it.seed_of(member.id).unwrap());
                assert_eq!(BTreeSet::from_iter(seated), pair.into());
            }
            Format::Tournament(_) => {}
            Format::Queue { .. } if self.players().count() > self.settings.max_players.into() => {
                panic!("no queue")
            }
            _ => assert!(!self.has_seat_for_peer() || !self.queue.iter().any(is_present)),
        }
    }

    /// As a changed client might claim it to be.
    pub(in crate::room) fn usurped_by(&self, member: MemberId, catalogue: &Catalogue) -> Self {
        let term = Term { host: member, number: 9, ..self.term };
        let mut roster = Self { term, matches: self.matches + 9, ..self.clone() };
        roster.members.iter_mut().for_each(|it| it.access = Access::Plays);
        roster.apply(catalogue, member, &Edit::Sit(true)).ok();
        roster
    }
}

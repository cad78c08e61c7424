//! Goes through a replay turn by turn for one seat: to rate its moves, or to write them down.

use tandem_core::catalogue::coach::{Coach, Rating, Study, Turn, Turns};
use tandem_core::diagram::Placed;
use tandem_core::replay::Replay;
use tandem_core::sim::{Fate, Stat};

use crate::blocks::fumen::Page;

/// No step of a review plays more frames, however long the seat is idle or out.
const FRAMES_A_STEP: u32 = 1000;

/// One for each piece, or the last board if there was none.
pub fn pages(coach: &'static dyn Coach, replay: &Replay, seat: u8) -> Vec<Page> {
    let (mut turns, mut pages) = (Turns::new(coach, replay, seat), Vec::new());
    while turns.step(replay, |turn| {
        pages.push(Page::new(coach.diagram(turn.start, seat), coach.played(turn)))
    }) {}
    if pages.is_empty() {
        pages.push(Page::new(coach.diagram(&turns.state, seat), None));
    }
    pages
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reviewed {
    /// From 1.
    pub number: u32,
    /// At which the turn began.
    pub frame: u32,
    pub played: Option<Placed>,
    pub rating: Rating,
}

/// A turn that is being rated.
struct Pending {
    study: Box<dyn Study>,
    number: u32,
    frame: u32,
    played: Option<Placed>,
}

pub struct Review {
    turns: Turns,
    pending: Option<Pending>,
    reviewed: Vec<Reviewed>,
}

impl Review {
    pub fn new(coach: &'static dyn Coach, replay: &Replay, seat: u8) -> Self {
        Self { turns: Turns::new(coach, replay, seat), pending: None, reviewed: Vec::new() }
    }

    /// Works for a fraction of a millisecond. False once there is no more to do.
    pub fn advance(&mut self, replay: &Replay) -> bool {
        if let Some(Pending { study, number, frame, played }) = &mut self.pending {
            if let Some(rating) = study.advance() {
                self.reviewed.push(Reviewed {
                    number: *number,
                    frame: *frame,
                    played: *played,
                    rating,
                });
                self.pending = None;
            }
            return true;
        }
        let coach = self.turns.coach;
        for _ in 0..FRAMES_A_STEP {
            let begin = |turn: &Turn| {
                let (number, frame) = (coach.turns(turn.start, turn.seat) + 1, turn.start.frame());
                self.pending = coach.study(turn).map(|study| Pending {
                    study,
                    number,
                    frame,
                    played: coach.played(turn),
                });
            };
            if !self.turns.step(replay, begin) || self.pending.is_some() {
                return self.pending.is_some();
            }
        }
        true
    }

    /// How far it has come.
    pub fn frame(&self) -> u32 {
        self.turns.state.frame()
    }

    pub fn turns(&self) -> &[Reviewed] {
        &self.reviewed
    }

    pub fn marks(&self) -> impl Iterator<Item = &Reviewed> {
        self.reviewed.iter().filter(|turn| turn.rating.lapse.is_some())
    }

    /// In percent.
    pub fn accuracy(&self) -> Option<usize> {
        let sum: usize = self.reviewed.iter().map(|turn| usize::from(turn.rating.accuracy)).sum();
        (sum + self.reviewed.len() / 2).checked_div(self.reviewed.len())
    }

    pub fn finesse(&self) -> Option<Stat> {
        self.turns.state.stats(self.turns.seat).into_iter().find(|stat| stat.name == "finesse")
    }

    /// The costliest mark. For a seat that went out, that is the costliest just before it got into
    /// trouble for good, since by the end any move looks bad.
    pub fn turning_point(&self) -> Option<&Reviewed> {
        const RUN_UP: usize = 10;
        fn costliest(turns: &[Reviewed]) -> Option<&Reviewed> {
            turns.iter().filter(|it| it.rating.lapse.is_some()).max_by_key(|it| it.rating.loss)
        }
        let is_out = self.turns.state.fate(self.turns.seat) == Fate::Out;
        let last_calm = self.reviewed.iter().rposition(|it| it.rating.was_calm).filter(|_| is_out);
        let slide = last_calm.map(|last| &self.reviewed[last.saturating_sub(RUN_UP)..=last]);
        slide.and_then(costliest).or_else(|| costliest(&self.reviewed))
    }
}

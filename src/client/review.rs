//! Goes through a replay turn by turn for one seat: to rate its moves, or to write them down.

use crate::catalogue::coach::{Coach, Rating, Study, Turn};
use crate::diagram::Placed;
use crate::diagram::fumen::Page;
use crate::replay::Replay;
use crate::sim::{COUNTDOWN_FRAMES, Cues, Fate, Stat, State};

/// No step of a review plays more frames, however long the seat is idle or out.
const FRAMES_A_STEP: u32 = 1000;

pub(super) struct Turns {
    coach: &'static dyn Coach,
    seat: u8,
    /// Of the turn that is under way.
    start: State,
    state: State,
    cues: Cues,
}

impl Turns {
    pub(super) fn new(coach: &'static dyn Coach, replay: &Replay, seat: u8) -> Self {
        let first = || replay.first_state.clone();
        Self { coach, seat, start: first(), state: first(), cues: Cues::default() }
    }

    /// Plays a frame, and shows `observe` the turn that it ends. False at the end of the replay.
    pub(super) fn step(&mut self, replay: &Replay, observe: impl FnOnce(&Turn)) -> bool {
        let Self { coach, seat, start, state, cues } = self;
        let Some(inputs) = replay.inputs(state.frame()).filter(|_| !state.has_ended()) else {
            return false;
        };
        let before = coach.turns(state, *seat);
        state.step(inputs, cues);
        let has_turned = coach.turns(state, *seat) != before;
        if has_turned {
            observe(&Turn { seat: *seat, start, end: state, cues: cues.as_slice() });
        }
        if has_turned || state.frame() == COUNTDOWN_FRAMES {
            *start = state.clone();
        }
        true
    }
}

/// One for each piece, or the last board if there was none.
pub(crate) fn pages(coach: &'static dyn Coach, replay: &Replay, seat: u8) -> Vec<Page> {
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
pub(crate) struct Reviewed {
    /// From 1.
    pub(crate) number: u32,
    /// At which the turn began.
    pub(crate) frame: u32,
    pub(crate) played: Option<Placed>,
    pub(crate) rating: Rating,
}

/// A turn that is being rated.
struct Pending {
    study: Box<dyn Study>,
    number: u32,
    frame: u32,
    played: Option<Placed>,
}

pub(crate) struct Review {
    turns: Turns,
    pending: Option<Pending>,
    reviewed: Vec<Reviewed>,
}

impl Review {
    pub(crate) fn new(coach: &'static dyn Coach, replay: &Replay, seat: u8) -> Self {
        Self { turns: Turns::new(coach, replay, seat), pending: None, reviewed: Vec::new() }
    }

    /// Works for a fraction of a millisecond. False once there is no more to do.
    pub(crate) fn advance(&mut self, replay: &Replay) -> bool {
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
    pub(crate) fn frame(&self) -> u32 {
        self.turns.state.frame()
    }

    pub(crate) fn turns(&self) -> &[Reviewed] {
        &self.reviewed
    }

    pub(crate) fn marks(&self) -> impl Iterator<Item = &Reviewed> {
        self.reviewed.iter().filter(|turn| turn.rating.lapse.is_some())
    }

    /// In percent.
    pub(crate) fn accuracy(&self) -> Option<usize> {
        let sum: usize = self.reviewed.iter().map(|turn| usize::from(turn.rating.accuracy)).sum();
        (sum + self.reviewed.len() / 2).checked_div(self.reviewed.len())
    }

    pub(crate) fn finesse(&self) -> Option<Stat> {
        self.turns.state.stats(self.turns.seat).into_iter().find(|stat| stat.name == "finesse")
    }

    /// The costliest mark. For a seat that went out, that is the costliest just before it got into
    /// trouble for good, since by the end any move looks bad.
    pub(crate) fn turning_point(&self) -> Option<&Reviewed> {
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

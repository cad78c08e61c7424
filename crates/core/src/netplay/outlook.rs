//! What lies between two ticks: a provisional frame, and the corrections that are still being eased.

use std::sync::Arc;
use std::time::Duration;

use super::confirmed_log::{ConfirmedLog, Frame};
use super::rollback::{InputSource, Rollback};
use super::{CueFilter, TICK};
use crate::sim::{Correction, Input, Moment, SeatSet, State};

/// A correction is spread over this long, at an even speed.
const EASING: Duration = TICK.saturating_mul(16);

/// When a picture is drawn, and for whom.
#[derive(Clone, Copy)]
pub(crate) struct Glance {
    pub(crate) now: Duration,
    /// Of the way to the next frame. There is none while the match is held.
    pub(crate) fraction: Option<f32>,
    /// The seats of the people who see it.
    pub(crate) people: SeatSet,
}

#[derive(Default)]
pub(crate) struct Outlook {
    shown: Option<Shown>,
    unconfirmed: Vec<Arc<State>>,
    corrections: Vec<Correction>,
    /// When each of those was drawn.
    drawn_at: Vec<Duration>,
}

struct Shown {
    played: Arc<State>,
    next: Frame,
    shows_next: bool,
    fraction: f32,
    at: Duration,
}

impl Outlook {
    /// `peek` gives what a local seat would do if the tick came now, and must take nothing.
    pub(crate) fn update(
        &mut self,
        glance: Glance,
        peek: InputSource,
        rollback: &Rollback,
        log: &mut ConfirmedLog,
        cues: &mut CueFilter,
    ) {
        let (Glance { now, fraction, people }, played) = (glance, rollback.newest().clone());
        let unconfirmed = rollback.tentative().map(|frame| &frame.state);
        self.unconfirmed = unconfirmed.filter(|it| it.frame() > log.frames()).cloned().collect();
        let Some(fraction) = fraction.filter(|_| !played.has_ended()) else {
            (self.shown, self.corrections, self.drawn_at) = Default::default();
            return;
        };
        let (inputs, news) = rollback.upcoming(peek);
        let next = match &self.shown {
            Some(it) if Arc::ptr_eq(&it.played, &played) && it.next.inputs == inputs => {
                it.next.clone()
            }
            _ => log.preview(&played, inputs),
        };
        let shows_next = people.iter().any(|seat| news.contains(seat));
        if shows_next {
            cues.provisional(&next, people);
        }
        let shown = Shown { played, next, shows_next, fraction, at: now };
        if let Some(before) = self.shown.take()
            && let Some(correction) = correction(&before, &shown, people, rollback, log)
        {
            self.corrections.push(correction);
            self.drawn_at.push(before.at);
        }
        let spent = self.drawn_at.partition_point(|&at| at + EASING <= now);
        self.drawn_at.drain(..spent);
        self.corrections.drain(..spent);
        for (correction, &at) in self.corrections.iter_mut().zip(&self.drawn_at) {
            correction.left = 1.0 - now.saturating_sub(at).div_duration_f32(EASING);
        }
        self.shown = Some(shown);
    }

    pub(crate) fn moment<'a>(&'a self, newest: &'a State, confirmed: &'a State) -> Moment<'a> {
        let still = Moment { confirmed, unconfirmed: &self.unconfirmed, ..Moment::at(newest) };
        match self.shown.as_ref().filter(|it| std::ptr::eq(&*it.played, newest)) {
            Some(&Shown { ref next, shows_next, fraction, .. }) => {
                let (next, corrections) = (&*next.state, &self.corrections[..]);
                Moment { next, shows_next, fraction, corrections, ..still }
            }
            None => still,
        }
    }
}

/// What the last picture had wrong. A press of our own is no error: it shows at once.
fn correction(
    before: &Shown,
    now: &Shown,
    people: SeatSet,
    rollback: &Rollback,
    log: &ConfirmedLog,
) -> Option<Correction> {
    let recall = |frame| {
        let mut open = rollback.tentative().chain([&now.next]);
        match open.find(|it| it.state.frame() == frame) {
            Some(it) => Some((&it.inputs, &it.state)),
            None => log.recall(frame).and_then(|it| Some((&it.inputs, it.state.as_ref()?))),
        }
    };
    let (played, (inputs, next)) =
        (recall(before.played.frame())?.1, recall(before.played.frame() + 1)?);
    let surprises = |(seat, (was, is)): (u8, (&Input, &Input))| match people.contains(seat) {
        true => was.held & !is.held != 0,
        false => was != is,
    };
    let is_wrong = !Arc::ptr_eq(played, &before.played)
        || (0..).zip(before.next.inputs.iter().zip(inputs.iter())).any(surprises);
    is_wrong.then(|| Correction {
        drawn: [before.played.clone(), before.next.state.clone()],
        true_ones: [played.clone(), next.clone()],
        fraction: before.fraction,
        left: 1.0,
    })
}

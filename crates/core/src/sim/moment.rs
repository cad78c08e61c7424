//! A match at the instant of one picture, which may lie between two frames.

use std::sync::Arc;

use super::{Game, State};

/// What to draw now, for motion that is smooth at any rate of pictures.
///
/// ```
/// # use tandem_core::sim::*;
/// # #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// # struct Ships { at: Vec<[f32; 2]> }
/// # impl Game for Ships { fn new(_: &Setup) -> Self { Self { at: vec![] } } fn step(&mut self, _: &[Input], _: &mut Cues) {} }
/// fn ship(moment: Moment<'_>, seat: usize) -> Option<[f32; 2]> {
///     moment.place(100.0, |game: &Ships| game.at.get(seat).copied())
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub(crate) confirmed: &'a State,
    /// The frames after that, up to `played`.
    pub(crate) unconfirmed: &'a [Arc<State>],
    pub(crate) played: &'a State,
    /// The provisional frame after it.
    pub(crate) next: &'a State,
    /// It holds something that the people here have just done.
    pub(crate) shows_next: bool,
    /// How far it is from the one to the other.
    pub(crate) fraction: f32,
    pub(crate) corrections: &'a [Correction],
}

/// The two frames of an earlier picture, as they were drawn and as they have turned out.
pub(crate) struct Correction {
    pub(crate) drawn: [Arc<State>; 2],
    pub(crate) true_ones: [Arc<State>; 2],
    pub(crate) fraction: f32,
    /// How much of the difference still shows, from 1 down to 0.
    pub(crate) left: f32,
}

impl<'a> Moment<'a> {
    /// Exactly at a frame that is certain.
    pub fn at(state: &'a State) -> Self {
        Self::between(state, state, 0.0)
    }

    #[doc(hidden)]
    pub fn between(played: &'a State, next: &'a State, fraction: f32) -> Self {
        let (confirmed, unconfirmed, corrections) = (played, &[], &[]);
        Self { confirmed, unconfirmed, played, next, shows_next: false, fraction, corrections }
    }

    /// The state to draw. It may rest on predictions, and it holds a press that no tick has taken yet.
    pub fn state(&self) -> &'a State {
        if self.shows_next { self.next } else { self.played }
    }

    /// The newest state that no rollback can change. Draw knock-outs and results from it.
    pub fn confirmed(&self) -> &'a State {
        self.confirmed
    }

    /// How many frames this instant is past [`state`](Self::state), from about -1 to 1. What flies
    /// straight is drawn this many steps further.
    pub fn frames_ahead(&self) -> f32 {
        self.fraction - f32::from(self.shows_next)
    }

    /// The newest frame in which `fact`, such as a seat's lives, is still as it is confirmed to be.
    /// What is drawn from that is never seen to die and then come back.
    pub fn settled<G: Game, T: PartialEq>(&self, fact: impl Fn(&G) -> T) -> Option<&'a G> {
        let certain = fact(self.confirmed.game()?);
        self.newest_first().find(|game| fact(game) == certain)
    }

    fn newest_first<G: Game>(&self) -> impl Iterator<Item = &'a G> {
        let earlier = self.unconfirmed.iter().rev().map(Arc::as_ref).chain([self.confirmed]);
        [self.state()].into_iter().chain(earlier).filter_map(State::game)
    }

    /// Where to draw the thing that `find` picks out of any frame: between its two places, and
    /// gliding where a rollback has moved it. A move of over `longest`, as a respawn is, shows at once.
    /// What has gone in a frame that is not yet confirmed stays where it last was.
    pub fn place<G: Game, V>(&self, longest: f32, find: impl Fn(&G) -> Option<V>) -> Option<V>
    where
        V: Into<[f32; 2]> + From<[f32; 2]>,
    {
        let at = |state: &State| state.game().and_then(&find).map(V::into);
        let step = |from: [f32; 2], to: [f32; 2]| {
            Some([to[0] - from[0], to[1] - from[1]]).filter(|[x, y]| x.hypot(*y) <= longest)
        };
        let moved =
            |from: [f32; 2], by: [f32; 2], times: f32| [0, 1].map(|i| from[i] + by[i] * times);
        let between = |from: &State, to: &State, fraction| {
            let from = at(from)?;
            Some(moved(from, step(from, at(to)?)?, fraction))
        };
        let mut place = between(self.played, self.next, self.fraction)
            .or_else(|| self.newest_first().find_map(&find).map(V::into))?;
        for Correction { drawn, true_ones, fraction, left } in self.corrections {
            let [drawn, true_one] = [drawn, true_ones].map(|[a, b]| between(a, b, *fraction));
            if let Some(error) = drawn.zip(true_one).and_then(|(to, from)| step(from, to)) {
                place = moved(place, error, *left);
            }
        }
        Some(place.into())
    }
}

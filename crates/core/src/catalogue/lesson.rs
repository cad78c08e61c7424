//! A game's first minutes: a few steps that are played, and then a gentle match.

use super::{Choices, GameEntry, Mode, RuleSet};
use crate::sim::{Button, Game, Setup, SetupError, State};

/// What a newcomer plays first. The arcade names each step's controls, on whatever device is in use.
///
/// ```
/// # use tandem_core::catalogue::{Fixture, Lesson, Mode, Step};
/// const DUEL: Mode = Mode::versus("duel", 2..=2);
/// const JUMP: u8 = 0;
/// static LESSON: Lesson = Lesson::new(
///     ["jump = Jump for a point.\nfirst-match = Now beat a bot to ten.", ""],
///     Fixture::new(&DUEL).with_bots(&[Fixture::STILL]),
///     &[Step::new("jump", &[JUMP], |it| it.now.score(0) > it.before.score(0))],
///     Fixture::new(&DUEL).with_bots(&[1]).with_settings(&[("goal", "10")]),
/// );
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    #[doc(hidden)]
    pub words: [&'static str; 2],
    #[doc(hidden)]
    pub practice: Fixture,
    #[doc(hidden)]
    pub steps: &'static [Step],
    #[doc(hidden)]
    pub first_match: Fixture,
}

impl Lesson {
    /// The message that says what the first match is.
    pub const FIRST_MATCH: &str = "first-match";

    /// `words` are Fluent files in English and Chinese, of which the second may be empty. They have
    /// a message for each step's id, and `first-match`. The steps are played in `practice`.
    pub const fn new(
        words: [&'static str; 2],
        practice: Fixture,
        steps: &'static [Step],
        first_match: Fixture,
    ) -> Self {
        Self { words, practice, steps, first_match }
    }
}

/// A match of a lesson. The learner has seat 0.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    mode: &'static str,
    rules: Option<&'static str>,
    settings: &'static [(&'static str, &'static str)],
    #[doc(hidden)]
    pub bots: &'static [u8],
}

impl Fixture {
    /// In place of a bot's level, for a seat of the practice that does nothing.
    pub const STILL: u8 = 0;

    /// The learner alone, with the game's defaults.
    pub const fn new(mode: &Mode) -> Self {
        Self { mode: mode.id, rules: None, settings: &[], bots: &[] }
    }

    /// Otherwise they are the game's first.
    pub const fn with_rules(self, rules: &RuleSet) -> Self {
        Self { rules: Some(rules.id), ..self }
    }

    /// Options of the match and their values, as `--set` takes them.
    pub const fn with_settings(self, settings: &'static [(&'static str, &'static str)]) -> Self {
        Self { settings, ..self }
    }

    /// The levels of the other seats. Teams are dealt in turn, so the second is a team-mate.
    pub const fn with_bots(self, bots: &'static [u8]) -> Self {
        Self { bots, ..self }
    }

    #[doc(hidden)]
    pub fn setup(
        &self,
        game: &GameEntry,
        map: Option<&str>,
        seed: u64,
    ) -> Result<Setup, SetupError> {
        let (mode, rules) = (Some(self.mode.to_owned()), self.rules.map(str::to_owned));
        let choices = Choices { mode, rules, ..Choices::default() };
        let mut setup = game.bot_match(&choices, 1 + self.bots.len(), seed)?;
        for (key, value) in self.settings {
            game.set(&mut setup, key, value)?;
        }
        if let Some(rows) = map {
            let map = game.read_map("lesson", rows.as_bytes());
            setup.options.play_on(map.map_err(|fault| SetupError(fault.to_string()))?);
        }
        Ok(setup)
    }
}

/// One thing to do. It goes on from where the last step left the practice, which starts again if it ends.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The key of its message.
    pub id: &'static str,
    #[doc(hidden)]
    pub buttons: &'static [Button],
    #[doc(hidden)]
    pub map: Option<&'static str>,
    #[doc(hidden)]
    pub is_done: fn(&Attempt<'_>) -> bool,
    #[doc(hidden)]
    pub is_missed: fn(&Attempt<'_>) -> bool,
}

impl Step {
    /// The buttons of a game that lists left, right, up and down first.
    pub const DIRECTIONS: &[Button] = &[0, 1, 2, 3];

    /// `buttons` are those to show. `is_done` is asked after each frame.
    pub const fn new(
        id: &'static str,
        buttons: &'static [Button],
        is_done: fn(&Attempt<'_>) -> bool,
    ) -> Self {
        Self { id, buttons, map: None, is_done, is_missed: |_| false }
    }

    /// The practice starts anew, on this text of a [map file](GameEntry::with_own_maps).
    pub const fn on_map(self, map: &'static str) -> Self {
        Self { map: Some(map), ..self }
    }

    /// When this holds and the step is not done, the practice goes back to where the step began.
    pub const fn missed_when(self, is_missed: fn(&Attempt<'_>) -> bool) -> Self {
        Self { is_missed, ..self }
    }
}

/// A step so far.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    /// As the step began.
    pub before: &'a State,
    /// After the latest frame.
    pub now: &'a State,
    /// In how many of its frames one of the step's buttons was down.
    pub held_frames: u32,
}

impl Attempt<'_> {
    /// The game's own state before and now. With any other type than the game's, it is false.
    pub fn shows<G: Game>(&self, holds: impl Fn(&G, &G) -> bool) -> bool {
        self.before.game().zip(self.now.game()).is_some_and(|(before, now)| holds(before, now))
    }

    /// Whether one of the learner's stats has risen by so much.
    pub fn has_gained(&self, stat: &str, amount: u64) -> bool {
        use crate::sim::StatValue::{Count, Gauge, Hundredths};
        let [before, now] = [self.before, self.now].map(|state| {
            let (Count(value) | Gauge(value) | Hundredths(value)) =
                state.stats(0).into_iter().find(|it| it.name == stat)?.value;
            Some(value)
        });
        now.is_some_and(|now| now >= before.unwrap_or(0) + amount)
    }
}

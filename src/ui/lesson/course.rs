//! A lesson's practice match, and the step that it has reached. Nothing of it is recorded.

use crate::catalogue::{Attempt, Fixture, GameEntry, Lesson, Step};
use crate::room::Person;
use crate::sim::{
    COUNTDOWN_FRAMES, Cue, Cues, FRAMES_PER_SECOND, Input, Pilot, Seat, Setup, State,
};

/// The same practice for everybody.
const SEED: u64 = 1;
/// What a step came to stays in view this long, before the board changes.
const REST_FRAMES: u32 = FRAMES_PER_SECOND;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Trying,
    /// Each of these has its frames left.
    Done(u32),
    Missed(u32),
    Finished,
}

/// What a frame has brought.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum News {
    Done,
    Missed,
    /// The state is another, so the view must forget its effects.
    Jumped,
}

struct Practice {
    setup: Setup,
    state: State,
    /// For the seats after the first.
    bots: Vec<Option<Box<dyn Pilot>>>,
}

pub(super) struct Course {
    game: &'static GameEntry,
    lesson: &'static Lesson,
    learner: Person,
    practice: Practice,
    pub(super) place: usize,
    pub(super) phase: Phase,
    /// As the step began.
    before: State,
    held_frames: u32,
    cues: Cues,
}

impl Practice {
    /// On the latest map of `steps`, and past the countdown.
    fn new(game: &GameEntry, fixture: Fixture, steps: &[Step], learner: &Person) -> Option<Self> {
        let mut setup = fixture.setup(game, steps.iter().rev().find_map(|it| it.map), SEED).ok()?;
        let (name, values) = (learner.name.clone(), learner.seat_options.for_seat(game));
        setup.seats[0] = Seat { name, bot: None, values, ..setup.seats[0] };
        let (mut state, mut cues) = (game.start(&setup).ok()?, Cues::default());
        let idle = vec![Input::NONE; setup.seats.len()];
        (0..=COUNTDOWN_FRAMES).for_each(|_| state.step(&idle, &mut cues));
        let bot =
            |(seat, &level)| (level != Fixture::STILL).then(|| (game.bot)(&setup, seat, level));
        Some(Self { bots: (1..).zip(fixture.bots).map(bot).collect(), setup, state })
    }
}

impl Course {
    pub(super) fn new(game: &'static GameEntry, learner: Person) -> Option<Self> {
        let lesson = game.lesson?;
        let practice = Practice::new(game, lesson.practice, lesson.steps.get(..1)?, &learner)?;
        let (before, cues) = (practice.state.clone(), Cues::default());
        Some(Self {
            game,
            lesson,
            learner,
            practice,
            place: 0,
            phase: Phase::Trying,
            before,
            held_frames: 0,
            cues,
        })
    }

    pub(super) fn step(&self) -> &'static Step {
        &self.lesson.steps[self.place]
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.practice.setup
    }

    pub(super) fn state(&self) -> &State {
        &self.practice.state
    }

    /// Plays one frame, and adds its cues.
    pub(super) fn play(&mut self, input: Input, cues: &mut Vec<Cue>) -> Option<News> {
        let Practice { state, bots, .. } = &mut self.practice;
        let others =
            bots.iter_mut().map(|bot| bot.as_mut().map_or(Input::NONE, |it| it.input(state)));
        let inputs = Vec::from_iter([input].into_iter().chain(others));
        state.step(&inputs, &mut self.cues);
        cues.extend_from_slice(self.cues.as_slice());
        match &mut self.phase {
            Phase::Trying => return self.judge(input),
            Phase::Done(0) if self.place + 1 == self.lesson.steps.len() => {
                self.phase = Phase::Finished
            }
            Phase::Done(0) => {
                self.place += 1;
                return self.start_anew();
            }
            Phase::Missed(0) if state.is_decided() => return self.start_anew(),
            Phase::Missed(0) => {
                *state = self.before.clone();
                self.begin_step();
                return Some(News::Jumped);
            }
            Phase::Done(frames) | Phase::Missed(frames) => *frames -= 1,
            Phase::Finished => {}
        }
        None
    }

    fn judge(&mut self, input: Input) -> Option<News> {
        let step = self.step();
        let is_held = step.buttons.iter().any(|&it| input.is_held(it) || input.was_pressed(it));
        self.held_frames += u32::from(is_held);
        let attempt =
            Attempt { before: &self.before, now: self.state(), held_frames: self.held_frames };
        if (step.is_done)(&attempt) {
            if self.lesson.steps.get(self.place + 1).is_some_and(|next| next.map.is_none()) {
                self.place += 1;
                self.begin_step();
            } else {
                self.phase = Phase::Done(REST_FRAMES);
            }
            Some(News::Done)
        } else if (step.is_missed)(&attempt) || self.state().is_decided() {
            self.phase = Phase::Missed(REST_FRAMES);
            Some(News::Missed)
        } else {
            None
        }
    }

    fn begin_step(&mut self) {
        (self.before, self.held_frames, self.phase) = (self.state().clone(), 0, Phase::Trying);
    }

    /// A map that the game refuses ends the lesson.
    fn start_anew(&mut self) -> Option<News> {
        self.phase = Phase::Finished;
        let steps = &self.lesson.steps[..=self.place];
        self.practice = Practice::new(self.game, self.lesson.practice, steps, &self.learner)?;
        self.begin_step();
        Some(News::Jumped)
    }
}

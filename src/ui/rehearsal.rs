//! A match for show, which nobody records: behind the menu, in Help, and to try handling on.

use tandem_kit::view::{MatchView, Scene, Viewer};

use crate::catalogue::{Choices, GameEntry};
use crate::gfx::Canvas;
use crate::room::Person;
use crate::sim::{COUNTDOWN_FRAMES, Cues, FRAMES_PER_SECOND, Input, InputQueue, Moment, Pilot};
use crate::sim::{Options, Seat, SeatSet, Setup, State, TABLE_SEATS};

/// Lively, and cheap enough to leave the menu at full speed.
const BOT_LEVEL: u8 = 3;

pub(super) struct Rehearsal {
    state: State,
    /// The frame before it, which is where the picture of the bots comes from.
    before: State,
    view: MatchView,
    /// With none, the one seat is played through `keys`.
    bots: Vec<Box<dyn Pilot>>,
    pub(super) keys: InputQueue,
    frames_owed: f32,
    cues: Cues,
}

impl Rehearsal {
    pub(super) fn of_bots(game: &'static GameEntry) -> Option<Self> {
        let seats = game.modes.iter().map(|mode| *mode.seats.start()).max()?;
        let seats = seats.max(2).min(game.max_seats());
        Self::of_options(game, &game.options(&Choices::default(), seats).ok()?)
    }

    pub(super) fn of_options(game: &'static GameEntry, options: &Options) -> Option<Self> {
        let range = &game.mode(&options.mode)?.seats;
        let wanted = if *range.end() > TABLE_SEATS { TABLE_SEATS + 1 } else { 2 };
        let seats = (*range.start()).max(wanted).min(*range.end());
        let setup = Setup {
            options: options.clone(),
            ..game.bot_match(&options.into(), seats, seed()).ok()?
        };
        let bots = (0..seats as u8).map(|seat| (game.bot)(&setup, seat, BOT_LEVEL)).collect();
        Self::new(game, &setup, bots)
    }

    pub(super) fn alone(game: &'static GameEntry, person: Person) -> Option<Self> {
        let mut setup = game.bot_match(&Choices::default(), 1, seed()).ok()?;
        setup.seats[0] = Seat {
            name: person.name,
            bot: None,
            values: person.seat_options.for_seat(game),
            team: None,
        };
        Self::new(game, &setup, Vec::new())
    }

    fn new(game: &'static GameEntry, setup: &Setup, bots: Vec<Box<dyn Pilot>>) -> Option<Self> {
        let (mut state, mut cues) = (game.start(setup).ok()?, Cues::default());
        let idle = vec![Input::NONE; setup.seats.len()];
        // Past the countdown, and the "Go" that follows it.
        (0..COUNTDOWN_FRAMES + FRAMES_PER_SECOND).for_each(|_| state.step(&idle, &mut cues));
        let view = MatchView::new(game, setup);
        Some(Self {
            before: state.clone(),
            state,
            view,
            bots,
            keys: InputQueue::default(),
            frames_owed: 0.0,
            cues,
        })
    }

    pub(super) fn options(&self) -> &Options {
        &self.view.setup().options
    }

    pub(super) fn has_ended(&self) -> bool {
        self.state.has_ended()
    }

    pub(super) fn seconds(&self) -> u32 {
        self.state.frame() / FRAMES_PER_SECOND
    }

    /// Plays the frames that are due, and draws them.
    pub(super) fn show(&mut self, canvas: &Canvas<'_>) {
        let mut cues = Vec::new();
        self.frames_owed += canvas.elapsed() * FRAMES_PER_SECOND as f32;
        while self.frames_owed >= 1.0 {
            self.frames_owed -= 1.0;
            let mut inputs: Vec<_> = self.bots.iter_mut().map(|b| b.input(&self.state)).collect();
            inputs.extend(self.bots.is_empty().then(|| self.keys.take()));
            self.before = self.state.clone();
            self.state.step(&inputs, &mut self.cues);
            cues.extend_from_slice(self.cues.as_slice());
        }
        let elapsed = canvas.elapsed();
        if self.bots.is_empty() {
            let (viewer, input) = (Viewer::Playing(SeatSet::from_iter([0])), self.keys.peek());
            let next =
                (input != input.sustained()).then(|| self.state.preview(&[input], &mut self.cues));
            let scene = Scene::new(next.as_ref().unwrap_or(&self.state), &cues, viewer, elapsed);
            self.view.draw_inset(canvas, &scene);
        } else {
            let moment = Moment::between(&self.before, &self.state, self.frames_owed);
            let scene = Scene::at(moment, &cues, Viewer::Everything, elapsed);
            self.view.draw(&canvas.silent().miniature(), &scene);
        }
    }
}

fn seed() -> u64 {
    getrandom::u64().unwrap_or_default()
}

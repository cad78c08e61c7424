//! Undo, redo and hints. Undo cuts the log back, so the replay is the line that was kept.

use tandem_core::catalogue::coach::{Advice, Coach, Turns};
use tandem_core::replay::Replay;
use tandem_core::sim::{COUNTDOWN_FRAMES, State};

use super::Client;

/// Of the match in progress.
#[derive(Default)]
pub(super) struct Practice {
    /// It then sets no record.
    pub(super) was_helped: bool,
    /// The match that the room announces next is this one, cut back.
    pub(super) is_rewinding: bool,
    /// The line to redo, for as long as the seat stays in this turn.
    undone: Option<(Replay, u32)>,
    /// With the turn that it is for.
    hint: Option<(Advice, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewind {
    Undo,
    Redo,
    /// To the first turn, with no countdown.
    Retry,
}

impl Client {
    /// The coach, the seat and its turn, if the match in progress is one for practice.
    fn coached(&self) -> Option<(&'static dyn Coach, u8, u32)> {
        let contest = self.contest().filter(|it| it.is_live() && !self.is_online())?;
        let (header, own) = (contest.header(), contest.seats_of(self.room()?.me()));
        let (options, seat) =
            (&header.setup.options, own.iter().next().filter(|_| own.len() == 1)?);
        let game = self.config.catalogue.find(&options.game).ok()?;
        let coach = game.coach?;
        let is_practice = options.mode == coach.practice_mode()
            || header.taken_over.is_some()
            || game.is_from_position(options);
        is_practice.then(|| (coach, seat, coach.turns(contest.state(), seat)))
    }

    pub fn is_practising(&self) -> bool {
        self.coached().is_some()
    }

    pub fn ask_for_hint(&mut self) {
        if let Some(((coach, seat, turn), state)) = self.coached().zip(self.state()) {
            let advice = Advice { seat, best: coach.hint(state, seat), played: None };
            self.practice.was_helped |= !advice.best.is_empty();
            self.practice.hint = Some((advice, turn));
        }
    }

    pub fn hint(&self) -> Option<&Advice> {
        let (advice, turn) = self.practice.hint.as_ref()?;
        (self.coached()?.2 == *turn).then_some(advice)
    }

    /// Goes to the start of another turn. False if there is none to go to.
    pub fn rewind(&mut self, how: Rewind) -> bool {
        let Some((coach, seat, turn)) = self.coached() else { return false };
        let undone = self.practice.undone.take().filter(|it| it.1 == turn).map(|it| it.0);
        let Some(line) = undone.or_else(|| self.source.room_mut().ok()?.log_so_far()) else {
            return false;
        };
        let starts = turn_starts(coach, &line, seat);
        let target = match how {
            Rewind::Undo => starts.iter().rfind(|start| start.0 < turn),
            Rewind::Redo => starts.iter().find(|start| start.0 > turn),
            Rewind::Retry => starts.first(),
        };
        let target = target.filter(|start| start.1 <= line.frames());
        let is_done = target
            .zip(self.source.room_mut().ok())
            .is_some_and(|(start, room)| room.rewind(self.now, &line, start.1).is_ok());
        let turn = target.filter(|_| is_done).map_or(turn, |start| start.0);
        self.practice = Practice {
            was_helped: self.practice.was_helped || is_done,
            is_rewinding: is_done,
            undone: Some((line, turn)),
            hint: None,
        };
        self.read_room();
        is_done
    }
}

/// Each turn's number and first frame, from where the person began to play.
fn turn_starts(coach: &'static dyn Coach, line: &Replay, seat: u8) -> Vec<(u32, u32)> {
    let first_frame = line.header.taken_over.map_or(0, |from| from.frame).max(COUNTDOWN_FRAMES);
    let (mut turns, mut starts) = (Turns::new(coach, line, seat), vec![(0, first_frame)]);
    let mut note = |end: &State| match (coach.turns(end, seat), end.frame()) {
        (turn, frame) if frame <= first_frame => starts[0].0 = turn,
        start => starts.push(start),
    };
    while turns.step(line, |turn| note(turn.end)) {}
    starts
}

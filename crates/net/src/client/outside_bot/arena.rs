//! A match between two programs on equal terms: piece for piece, each thinking while the other is suspended.

use std::thread;
use std::time::{Duration, Instant};

use tandem_core::catalogue::GameEntry;
use tandem_core::sim::{COUNTDOWN_FRAMES, Cues, Input, Setup, StatValue, State};

use super::OutsideBot;
use super::link::Link;

const POLL: Duration = Duration::from_millis(50);
/// No route to a piece's place takes as many.
const MOST_FRAMES_A_PIECE: u32 = 200;

/// One program's part in a match.
#[derive(Clone, Default)]
pub struct Showing {
    pub has_won: bool,
    pub pieces: u64,
    pub attack: u64,
    /// How often it was asked, and how long it ran until it had answered.
    pub turns: u32,
    pub thought: Duration,
    pub forfeit: Option<String>,
}

struct Entrant {
    link: Result<Link, String>,
    think: Duration,
    turns: u32,
    thought: Duration,
}

fn count(state: &State, seat: usize, name: &str) -> u64 {
    match state.stats(seat as u8).into_iter().find(|stat| stat.name == name).map(|it| it.value) {
        Some(StatValue::Count(count)) => count,
        _ => 0,
    }
}

/// `setup` has the protocol's settings for an arena. Nobody has won if both place `most_pieces`.
pub fn play(
    game: &GameEntry,
    setup: &Setup,
    bots: [&OutsideBot; 2],
    most_pieces: u32,
) -> [Showing; 2] {
    let (mut state, mut cues) = ((game.first_state)(setup), Cues::default());
    let mut entrants = [0, 1].map(|seat| {
        Entrant::new(bots[seat].link(game, setup, seat as u8), bots[seat].think, &state)
    });
    let mut rest = COUNTDOWN_FRAMES;
    for _ in 0..most_pieces {
        (0..rest).for_each(|_| state.step(&[Input::NONE; 2], &mut cues));
        if state.has_ended() {
            break;
        }
        entrants.iter_mut().for_each(|entrant| entrant.take_turn(&state));
        let placed = [0, 1].map(|seat| count(&state, seat, "pieces"));
        for _ in 0..MOST_FRAMES_A_PIECE {
            if state.has_ended() || (0..2).all(|seat| count(&state, seat, "pieces") > placed[seat])
            {
                break;
            }
            let inputs = entrants.each_mut().map(|it| {
                it.link.as_mut().map_or(Input::DEPARTED, |link| link.interpreter.input(&state))
            });
            state.step(&inputs, &mut cues);
        }
        rest = game.protocol.map_or(0, |protocol| protocol.settling_frames);
    }
    [0, 1].map(|seat| Showing {
        has_won: state.verdict().is_some_and(|verdict| verdict.winners.contains(seat as u8)),
        pieces: count(&state, seat, "pieces"),
        attack: count(&state, seat, "attack"),
        turns: entrants[seat].turns,
        thought: entrants[seat].thought,
        forfeit: entrants[seat].link.as_ref().err().cloned(),
    })
}

impl Entrant {
    /// Its start is not timed, and it learns of no piece meanwhile.
    fn new(link: Result<Link, String>, think: Duration, first: &State) -> Self {
        let link = link.and_then(|mut link| {
            while link.interpreter.awaited().is_some() {
                link.exchange(first, POLL)?;
            }
            link.set_suspended(true);
            Ok(link)
        });
        Self { link, think, turns: 0, thought: Duration::ZERO }
    }

    /// What it has overrun so far comes off its time, so that slow answers gain nothing.
    fn take_turn(&mut self, state: &State) {
        let Ok(link) = &mut self.link else { return };
        self.turns += 1;
        let (began, allowance) =
            (Instant::now(), (self.think * self.turns).saturating_sub(self.thought));
        link.set_suspended(false);
        let answered = link.exchange(state, Duration::ZERO).and_then(|()| {
            thread::sleep(allowance.saturating_sub(began.elapsed()));
            while link.interpreter.is_thinking() || link.interpreter.awaited().is_some() {
                if link.interpreter.is_thinking() {
                    link.ask()?;
                }
                link.exchange(state, POLL)?;
            }
            Ok(())
        });
        link.set_suspended(true);
        self.thought += began.elapsed();
        if let Err(cause) = answered {
            self.link = Err(cause);
        }
    }
}

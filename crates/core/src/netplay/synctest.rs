//! ggrs's self-check: every frame is rolled back and played again, and must give the same checksum.

use std::sync::Arc;

use ggrs::{GgrsError, GgrsRequest, SessionBuilder};

use super::rollback::{Config, InputSource};
use crate::sim::{Cues, State};

/// How far each rollback goes. Below 2, ggrs would check nothing.
const CHECK_DISTANCE: usize = 7;

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct SynctestFailure(#[from] GgrsError);

/// Plays up to `frames` frames, or to the end of the match, and gives the last state.
pub fn synctest(
    first: State,
    seats: u8,
    frames: u32,
    source: InputSource,
) -> Result<Arc<State>, SynctestFailure> {
    let mut session = SessionBuilder::<Config>::new()
        .with_num_players(seats.into())?
        .with_check_distance(CHECK_DISTANCE)
        .start_synctest_session()?;
    let (mut state, mut cues) = (Arc::new(first), Cues::default());
    while state.frame() < frames && !state.has_ended() {
        for seat in 0..seats {
            session.add_local_input(seat.into(), source(seat, &state))?;
        }
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    // Saving through bytes also shows that no field is left out of the checksum.
                    cell.save(
                        frame,
                        state.with_bytes(&state.to_bytes()).map(Arc::new),
                        Some(state.checksum().0.into()),
                    );
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    state = cell.load().expect("a state reads its own bytes")
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let inputs: Vec<_> = inputs.iter().map(|input| input.0).collect();
                    Arc::make_mut(&mut state).step(&inputs, &mut cues);
                }
            }
        }
    }
    Ok(state)
}

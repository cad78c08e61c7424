//! Real matches of Blocks that last for as long as asked.

use tandem::games::{self, Choices};
use tandem::replay::Writer;
use tandem::sim::{Cues, Input, State};

pub const MINUTE_FRAMES: u32 = 3600;

/// Classic rules keep one speed, and where the bot tops out all the same, a bot of another level
/// plays the last minutes again. Every seat presses the same keys, so in a duel all attacks cancel.
pub fn blocks(seats: usize, length_minutes: usize) -> Vec<u8> {
    let entry = games::find("blocks").unwrap();
    let choices = Choices { rules: Some("classic".to_owned()), ..Choices::default() };
    let setup = entry.bot_match(&choices, seats, 1).unwrap();
    let (first, mut cues) = (games::start(&setup).unwrap(), Cues::default());
    let mut minutes: Vec<(Vec<Vec<Input>>, State)> = Vec::new();
    let mut top_outs = 0;
    while minutes.len() < length_minutes {
        let mut state = minutes.last().map_or(&first, |minute| &minute.1).clone();
        let mut bot = (entry.bot)(&setup, 0, 3 + top_outs % 3);
        let play_frame = |_| {
            let inputs = vec![bot.input(&state); seats];
            state.step(&inputs, &mut cues);
            inputs
        };
        let frames = (0..MINUTE_FRAMES).map(play_frame).collect();
        if state.has_ended() {
            top_outs = top_outs.checked_add(1).expect("some bot gets past that point");
            minutes.truncate(minutes.len().saturating_sub(1 + usize::from(top_outs % 4)));
        } else {
            minutes.push((frames, state));
        }
    }
    let (mut state, mut writer) = (first, Writer::undated(&setup));
    for inputs in minutes.iter().flat_map(|minute| &minute.0) {
        state.step(inputs, &mut cues);
        writer.frame(inputs, &state);
    }
    writer.take()
}

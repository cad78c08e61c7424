//! The public suite on each built-in game, and what only these games promise.

use std::collections::VecDeque;

use super::{Choices, TABLE, start};
use crate::conformance;
use crate::sim::{Cues, Input, Rng};

#[test]
fn every_game_passes_the_suite() {
    TABLE.iter().for_each(|&&entry| conformance::check(entry));
}

#[test]
fn a_hundred_thousand_frames_of_any_input_neither_panic_nor_allocate() {
    for entry in TABLE {
        let (mut rng, mut cues, mut frames) = (Rng::new(2, 0), Cues::default(), 0);
        for mut setup in (0..).flat_map(|seed| entry.variants(seed)) {
            let least = *entry.mode(&setup.options.mode).unwrap().seats.start();
            setup
                .seats
                .truncate(least + rng.below((setup.seats.len() - least + 1) as u32) as usize);
            setup.options.frame_limit = Some(6000);
            let (mut state, mut monkeys) = (start(&setup).unwrap(), entry.monkeys(&setup));
            let mut inputs = vec![Input::NONE; monkeys.len()];
            let usage = allocation_counter::measure(|| {
                while !state.has_ended() {
                    for (input, monkey) in inputs.iter_mut().zip(&mut monkeys) {
                        let noise: Input = bytemuck::cast(rng.next_u32());
                        *input = match rng.below(20_000) {
                            0 => Input::DEPARTED,
                            1..2000 if !noise.has_departed() => noise,
                            _ => monkey.input(),
                        };
                    }
                    state.step(&inputs, &mut cues);
                }
            });
            assert_eq!(usage.count_total, 0, "{} allocates in a step", entry.id);
            (0..inputs.len() as u8).for_each(|seat| drop(state.stats(seat)));
            frames += state.frame();
            if frames >= 100_000 {
                break;
            }
        }
    }
}

#[test]
fn leaving_a_decided_match_changes_no_result() {
    let cases = [("tanks", "versus"), ("tanks", "waves"), ("planes", "")];
    for (game, mode) in cases {
        let entry = super::find(game).unwrap();
        let mode = Some(mode.to_owned()).filter(|mode| !mode.is_empty());
        let setup = entry.bot_match(&Choices { mode, ..Choices::default() }, 2, 1).unwrap();
        let (mut state, mut cues) = (start(&setup).unwrap(), Cues::default());
        let (mut bot, mut last_second) = ((entry.bot)(&setup, 0, 1), VecDeque::new());
        while !state.has_ended() {
            last_second.truncate(59);
            last_second.push_front(state.clone());
            state.step(&[bot.input(&state), Input::NONE], &mut cues);
        }
        for inputs in [[Input::DEPARTED, Input::NONE], [Input::NONE, Input::DEPARTED]] {
            let mut left_early = last_second[59].clone();
            left_early.step(&inputs, &mut cues);
            assert_eq!(left_early.verdict(), state.verdict(), "{:?}", setup.options);
        }
    }
}

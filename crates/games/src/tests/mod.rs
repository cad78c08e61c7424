//! What only the built-in games promise. The arcade's tests put them through the suite.

mod desyncs;
pub(crate) mod pictures;
mod rollback;

use std::collections::VecDeque;

use tandem_core::replay::{MatchResult, Writer};
use tandem_core::room::RoomSettings;
use tandem_core::room::testing::wires::Weather;
use tandem_core::room::testing::world::World;
use tandem_core::sim::{Cues, Input, Outcome, Rng, SeatSet, Setup, Verdict};
use tandem_kit::presentation::Presentation;

use super::{BUILTIN, Choices, TABLE, start};

fn settings(game: &str, frame_limit: Option<u32>) -> RoomSettings {
    BUILTIN.settings(game, frame_limit)
}

fn seated(seed: u64, weather: Weather, settings: RoomSettings, players: usize) -> World {
    World::of(&BUILTIN, seed, weather, settings, players)
}

fn playing(seed: u64, weather: Weather, settings: RoomSettings, players: usize) -> World {
    seated(seed, weather, settings, players).with_bots_playing()
}

#[test]
fn every_effect_and_tune_is_heard() {
    TABLE.iter().for_each(|game| game.sounds().assert_heard());
}

#[test]
fn two_players_pressing_five_keys_a_second_fill_under_3_kb_a_minute() {
    let choices = Choices { frame_limit: Some(3600), ..Choices::default() };
    let (setup, mut rng) = (TABLE[0].bot_match(&choices, 2, 1).unwrap(), Rng::new(5, 0));
    let (mut state, mut writer) = (start(&setup).unwrap(), Writer::undated(&setup));
    let mut inputs = [Input::NONE; 2];
    while state.frame() < 3600 {
        // Every twelfth frame has a press; the sideways keys keep the match from ending.
        for input in &mut inputs {
            *input = match state.frame() % 12 {
                0 => Input::NONE.press(rng.below(2) as u8),
                11 => Input::NONE,
                _ if rng.below(5) == 0 => Input::NONE,
                _ => input.sustained(),
            };
        }
        state.step(&inputs, &mut Cues::default());
        assert!(!state.has_ended() || state.frame() == 3600);
        writer.frame(&inputs, &state);
    }
    writer.finish(
        &state,
        &MatchResult::new(&state, Verdict { outcome: Outcome::Limit, winners: SeatSet::EMPTY }),
    );
    let size = writer.take().len();
    println!("{size} bytes for the first minute, with the header and the result");
    assert!(size < 3000);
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
                        let noise = Input {
                            held: rng.next_u32() as u16,
                            presses: rng.next_u32() as u16,
                            ..Input::NONE
                        };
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

#[test]
fn nobody_wins_a_co_operative_mode_by_a_partners_leaving() {
    let modes = TABLE.iter().flat_map(|entry| entry.modes.iter().map(move |mode| (entry, mode)));
    let tables = modes.flat_map(|(entry, mode)| mode.seats.clone().map(move |n| (entry, mode, n)));
    let together = tables.filter(|(_, mode, seats)| (2..mode.seats_for_a_winner).contains(seats));
    let together = Vec::from_iter(together);
    assert!(together.len() >= 6);
    for (entry, mode, seats) in together {
        let choices = Choices { mode: Some(mode.id.to_owned()), ..Choices::default() };
        let mut setup = entry.bot_match(&choices, seats, 1).unwrap();
        setup.options.frame_limit = Some(1);
        let all_but_one = (1..seats as u8).collect();
        for (input, outcome) in [(Input::DEPARTED, Outcome::Forfeit), (Input::NONE, Outcome::Limit)]
        {
            let (mut state, mut inputs) = (start(&setup).unwrap(), vec![input; seats]);
            inputs[0] = Input::NONE;
            state.step(&inputs, &mut Cues::default());
            let nobody = Some(Verdict::without_winner(outcome));
            assert_eq!([state.verdict(), state.verdict_without(all_but_one)], [nobody; 2]);
        }
    }
}

fn wins_by_seat(
    entry: &super::GameEntry,
    setups: impl Iterator<Item = Setup>,
    levels: &[u8],
) -> Vec<u32> {
    let mut wins = vec![0; levels.len()];
    for mut setup in setups {
        setup.revision = std::env::var("REVISION").map_or(setup.revision, |it| it.parse().unwrap());
        let (end, _) = crate::trials::bots_play(entry, &setup, levels);
        end.verdict().unwrap().winners.iter().for_each(|seat| wins[usize::from(seat)] += 1);
    }
    wins
}

/// `FAIR=WORD` takes only the cases whose names hold the word, and `REVISION=1` older rules.
#[test]
#[ignore = "takes a quarter of an hour with --release"]
fn no_seat_wins_much_more_than_its_share_and_the_better_bot_wins() {
    let mut faults = Vec::new();
    for (entry, mode) in
        TABLE.iter().flat_map(|entry| entry.modes.iter().map(move |mode| (entry, mode)))
    {
        let maps = entry.maps.iter().filter(|_| mode.uses_maps).map(|&map| Some(map.to_owned()));
        let maps =
            Vec::from_iter(maps.chain((entry.maps.is_empty() || !mode.uses_maps).then_some(None)));
        for map in maps.into_iter().filter(|_| mode.seats_for_a_winner == 0) {
            let name = format!("{} {} {}", entry.id, mode.id, map.as_deref().unwrap_or(""));
            if !name.contains(&std::env::var("FAIR").unwrap_or_default()) {
                continue;
            }
            let choices = Choices { mode: Some(mode.id.to_owned()), map, ..Choices::default() };
            let setups = |seats, count| {
                (0..count)
                    .map(|seed| entry.bot_match(&choices, seats, seed).unwrap())
                    .collect::<Vec<_>>()
                    .into_iter()
            };
            let wins = wins_by_seat(entry, setups(4, 400), &[3; 4]);
            let [first, second] =
                [[4, 2], [2, 4]].map(|levels| wins_by_seat(entry, setups(2, 10), &levels));
            let (better, worse) = (first[0] + second[1], first[1] + second[0]);
            println!("{name}: {wins:?}; level 4 beats level 2 by {better} to {worse}");
            let (most, all) = (*wins.iter().max().unwrap(), wins.iter().sum::<u32>());
            faults.extend((100 * 4 * most > 135 * all || better <= 2 * worse).then_some(name));
        }
    }
    assert!(faults.is_empty(), "{faults:?}");
}

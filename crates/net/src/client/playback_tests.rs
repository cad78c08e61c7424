use tandem_core::replay::Writer;
use tandem_core::sim::Pilot;
use tandem_games::{self as games, Choices, blocks};

use super::*;

/// A bot's marathon as a feed brings it: the header, then a piece each second.
fn feed(seconds: u32) -> Vec<Vec<u8>> {
    let setup = blocks::ENTRY.bot_match(&Choices::default(), 1, 3).unwrap();
    let mut bot: Box<dyn Pilot> = (blocks::ENTRY.bot)(&setup, 0, 2);
    let (mut state, mut writer) = (games::start(&setup).unwrap(), Writer::undated(&setup));
    let mut pieces = vec![writer.take()];
    for _ in 0..seconds {
        for _ in 0..FRAMES_PER_SECOND {
            let inputs = [bot.input(&state)];
            state.step(&inputs, &mut Cues::default());
            writer.frame(&inputs, &state);
        }
        pieces.push(writer.take());
    }
    pieces
}

fn playback(pieces: &[Vec<u8>]) -> Playback {
    Playback::new(games::BUILTIN.read_replay(&pieces.concat()).unwrap())
}

/// How many frames it moved on.
fn run(playback: &mut Playback, ticks: u32) -> u32 {
    let before = playback.state().frame();
    (0..ticks).for_each(|_| playback.advance(TICK));
    playback.state().frame() - before
}

#[test]
fn each_speed_plays_its_share_of_frames() {
    let mut playback = playback(&feed(40));
    playback.change_speed(-9);
    for frames in [15, 30, 60, 120, 240, 480, 960, 960] {
        playback.seek(0);
        assert!(run(&mut playback, 60).abs_diff(frames) <= 1, "{frames}");
        playback.change_speed(1);
    }
    run(&mut playback, 600);
    assert_eq!(playback.state().frame(), playback.end());
}

#[test]
fn seeks_and_steps_are_silent_and_reach_the_state_that_play_does() {
    let mut playback = playback(&feed(12));
    run(&mut playback, 601);
    let played = playback.state().checksum();
    assert!(!playback.take_cues().is_empty() && !playback.take_jump());
    playback.seek(603);
    playback.step(-2);
    assert_eq!(playback.state().checksum(), played);
    assert_eq!(run(&mut playback, 30), 0);
    assert!(playback.take_cues().is_empty() && playback.take_jump());
    playback.step(-9999);
    assert_eq!(playback.state().frame(), 0);
}

#[test]
fn a_feed_that_comes_unevenly_plays_without_a_stutter() {
    let pieces = feed(30);
    for joined_at in [0, 10] {
        let mut playback = playback(&pieces[..=joined_at]);
        playback.go_live();
        let mut moves = Vec::new();
        for (second, piece) in pieces[joined_at + 1..].iter().enumerate() {
            let lateness = [0, 12, 3, 9][second % 4];
            moves.push(run(&mut playback, lateness));
            playback.append(piece).unwrap();
            moves[second] += run(&mut playback, FRAMES_PER_SECOND - lateness);
        }
        assert!(moves[1..].iter().all(|&frames| frames == FRAMES_PER_SECOND), "{moves:?}");
    }
}

#[test]
fn a_spectator_who_rewinds_stays_behind_until_catching_up() {
    let mut playback = playback(&feed(30));
    playback.go_live();
    playback.seek(300);
    assert!(run(&mut playback, 60) == 60 && !playback.is_live());
    playback.change_speed(9);
    run(&mut playback, 100);
    assert!(playback.is_live() && playback.speed_percent() == 100);
}

#[test]
fn slow_motion_moves_on_in_every_picture_and_a_seek_lands_on_a_frame() {
    let mut playback = playback(&feed(3));
    playback.change_speed(-9);
    for picture in 1..=100 {
        playback.advance(TICK);
        let moment = playback.moment();
        let shown = moment.state().frame() as f32 + moment.frames_ahead();
        assert!((shown - picture as f32 / 4.0).abs() < 0.001);
    }
    playback.advance(TICK);
    playback.step(1);
    playback.advance(TICK);
    assert_eq!(playback.moment().frames_ahead(), 0.0);
}

//! The review's calibration.

use tandem_core::catalogue::coach::{Lapse, Rating, Turn};
use tandem_core::replay::{Replay, Seeker, Writer};
use tandem_core::sim::State;

use super::*;
use crate::BUILTIN;
use crate::blocks::hands::{Hands, steering};
use crate::blocks::review::Review;
use crate::blocks::routes::Routes;

/// Against a bot of level 3.
fn duel(level: u8, seed: u64, frames: u32) -> Replay {
    let mut setup = setup("versus", ["modern", "league"][seed as usize % 2], 2, seed);
    setup.options.frame_limit = Some(frames);
    let (mut state, mut writer) = (ENTRY.start(&setup).unwrap(), Writer::undated(&setup));
    let mut bots = [(ENTRY.bot)(&setup, 0, level), (ENTRY.bot)(&setup, 1, 3)];
    while !state.has_ended() {
        let inputs = bots.each_mut().map(|bot| bot.input(&state));
        state.step(&inputs, &mut Cues::default());
        writer.frame(&inputs, &state);
    }
    writer.flush(&state);
    BUILTIN.read_replay(&writer.take()).unwrap()
}

fn review(replay: &Replay) -> Review {
    let mut review = Review::new(ENTRY.coach.unwrap(), replay, 0);
    while review.advance(replay) {}
    review
}

/// Plays the piece where it buries the most empty cells.
fn planted(start: &State) -> Option<Rating> {
    let (coach, game) = (ENTRY.coach?, start.game::<Blocks>()?);
    let (board, piece) = (game.player(0).field.board, game.player(0).falling?.piece);
    let buried = |board: Board| {
        board
            .columns
            .iter()
            .map(|it| it.checked_ilog2().map_or(0, |top| top + 1) - it.count_ones())
            .sum::<u32>()
    };
    let routes = Routes::search(&board, piece.into(), steering(game, 0));
    let worst = routes.placements().max_by_key(|it| buried(board.after(it.piece).0))?;
    let (mut hands, mut end, mut cues) = (Hands::new(vec![worst]), start.clone(), Cues::default());
    while coach.turns(&end, 0) == coach.turns(start, 0) && !end.has_ended() {
        end.step(&[hands.input(end.game()?, 0), Input::NONE], &mut cues);
    }
    let mut study = coach.study(&Turn { seat: 0, start, end: &end, cues: cues.as_slice() })?;
    std::iter::repeat_with(|| study.advance()).flatten().next()
}

/// Gives the accuracy by level, level 5's blunders in 1,000 pieces, and of the planted ones in 100
/// those that are marked at all and as blunders.
fn calibrate(matches: u64, frames: u32) -> (Vec<usize>, usize, [usize; 2]) {
    let (mut accuracies, mut blunders, mut plants) = (Vec::new(), 0, Vec::new());
    for level in 1..=5 {
        let mut ratings = Vec::new();
        for replay in (0..matches).map(|seed| duel(level, seed, frames)) {
            let (review, mut seeker) = (review(&replay), Seeker::new(&replay));
            ratings.extend(review.turns().iter().map(|turn| turn.rating.clone()));
            let starts = review.turns().iter().step_by(3).filter(|_| level == 5);
            plants.extend(starts.filter_map(|turn| planted(&seeker.state_at(&replay, turn.frame))));
        }
        let count = |lapse| ratings.iter().filter(|it| it.lapse == Some(lapse)).count();
        println!(
            "level {level}: {} pieces, {:?}",
            ratings.len(),
            Lapse::ALL.map(|it| (it, count(it)))
        );
        accuracies
            .push(ratings.iter().map(|it| usize::from(it.accuracy)).sum::<usize>() / ratings.len());
        blunders = 1000 * count(Lapse::Blunder) / ratings.len();
    }
    let share = |is_found: fn(&&Rating) -> bool| {
        100 * plants.iter().filter(is_found).count() / plants.len()
    };
    let found = [share(|it| it.lapse.is_some()), share(|it| it.lapse == Some(Lapse::Blunder))];
    println!(
        "accuracy {accuracies:?}; of {} planted, {found:?}% marked and blunders",
        plants.len()
    );
    (accuracies, blunders, found)
}

fn assert_calibrated(matches: u64, frames: u32) {
    let (accuracies, blunders, [marked, _]) = calibrate(matches, frames);
    assert!(accuracies.is_sorted_by(|lower, higher| lower < higher), "{accuracies:?}");
    assert!(blunders < 10 && marked >= 95, "{blunders} {marked}");
}

#[test]
fn accuracy_rises_with_the_level_and_a_planted_blunder_is_marked() {
    assert_calibrated(6, 3600);
}

#[test]
#[ignore = "takes two minutes with --release"]
fn the_review_is_calibrated_over_20_matches_a_level() {
    assert_calibrated(20, 10_800);
}

#[test]
fn a_line_is_drawn_in_the_rows_that_the_board_has_now() {
    let mut setup = setup("sprint", "modern", 1, 1);
    let rows = "queue IOOOOO\n########..\n########..\n######....";
    ENTRY.start_from(&tandem_core::diagram::Diagram::parse(rows).unwrap(), &mut setup.options);
    let mut state = ENTRY.start(&setup).unwrap();
    (0..COUNTDOWN_FRAMES).for_each(|_| state.step(&[Input::NONE], &mut Cues::default()));
    let (line, board) = (
        ENTRY.coach.unwrap().hint(&state, 0),
        state.game::<Blocks>().unwrap().player(0).field.board,
    );
    let cells = std::collections::BTreeSet::from_iter(line.iter().flat_map(|piece| piece.cells));
    assert!(cells.len() == 16 && cells.iter().all(|&at| !board.is_filled(at)), "{line:?}");
    assert!(cells.contains(&(9, 1)), "{line:?}");
}

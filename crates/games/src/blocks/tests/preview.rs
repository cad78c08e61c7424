//! The provisional frame, which must show nothing that the real one takes back.

use tandem_core::sim::Rng;

use super::button::*;
use super::*;

fn previewed(game: &Blocks, input: Input) -> (Blocks, Vec<tandem_core::sim::Cue>) {
    let (mut game, mut cues) = (game.clone(), Cues::default());
    game.preview(&[input], &mut cues);
    (game, cues.as_slice().to_vec())
}

#[test]
fn it_has_the_presses_and_no_timer() {
    let mut table = Table::with("marathon", "modern", 1, "arr=0 das=1");
    table.step(Input::NONE.press(RIGHT));
    let (next, _) = previewed(&table.game, Input::NONE.press(RIGHT).sustained().tap(CLOCKWISE));
    let piece = next.player(0).falling.unwrap().piece;
    assert_eq!((piece.x, piece.facing), (table.piece().x, Facing::East));
}

/// Every move makes a cue that says what it did, so the real frame must begin with the same cues.
#[test]
fn whatever_comes_later_in_the_frame_only_adds_to_it() {
    let (mut rng, mut shown) = (Rng::new(1, 0), 0);
    let handlings =
        ["", "arr=0 irs=hold ihs=hold", "soft_drop=40 prefer_soft_drop=off gravity=1000"];
    for (rules, handling) in
        ["modern", "league"].into_iter().flat_map(|it| handlings.map(|h| (it, h)))
    {
        let (mut table, mut input) = (Table::with("zen", rules, 1, handling), Input::NONE);
        for _ in 0..4000 {
            let (before, mut previews) = (table.game.clone(), Vec::new());
            input = input.sustained();
            for _ in 0..rng.below(5) {
                let button = rng.below(8) as u8;
                input =
                    if input.is_held(button) { input.release(button) } else { input.press(button) };
                previews.push(previewed(&before, input));
            }
            table.step(input);
            for (preview, cues) in previews {
                assert!(table.cues.as_slice().starts_with(&cues), "{input:?} with {handling}");
                let (seen, real) = (preview.player(0), table.game.player(0));
                assert!(
                    seen.tally.pieces < real.tally.pieces
                        || seen.field == real.field
                        || table.events().contains(&CueKind::Sweep)
                );
                shown += cues.len();
            }
        }
    }
    assert!(shown > 10_000);
}

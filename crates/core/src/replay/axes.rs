//! One pair of a seat's axes as runs of moves, at about two bytes for each frame in which it moves.

use crate::sim::Word;

/// How many frames it rests, and then its move in each frame of the run.
type Runs = Vec<(u32, Vec<[i16; 2]>)>;

/// `before` is the pair's word in the frame before the first of `words`.
pub(super) fn encode(mut before: Word, words: impl Iterator<Item = Word>) -> Vec<u8> {
    let (mut runs, mut rest) = (Runs::new(), 0);
    for word in words {
        let step = [0, 1].map(|axis| word[axis].wrapping_sub(before[axis]).cast_signed());
        before = word;
        match runs.last_mut() {
            _ if step == [0; 2] => rest += 1,
            Some((_, steps)) if rest == 0 => steps.push(step),
            _ => runs.push((std::mem::take(&mut rest), vec![step])),
        }
    }
    postcard::to_stdvec(&runs).expect("a vector has room")
}

/// Fills `words` and gives the bytes that follow, or `None` if the runs pass the last frame.
pub(super) fn decode<'a, 'b>(
    mut word: Word,
    bytes: &'b [u8],
    mut words: impl Iterator<Item = &'a mut Word>,
) -> Option<&'b [u8]> {
    let (runs, after) = postcard::take_from_bytes::<Runs>(bytes).ok()?;
    for (rest, steps) in runs {
        for step in std::iter::repeat_n([0; 2], rest as usize).chain(steps) {
            word = [0, 1].map(|axis| word[axis].wrapping_add_signed(step[axis]));
            *words.next()? = word;
        }
    }
    words.for_each(|it| *it = word);
    Some(after)
}

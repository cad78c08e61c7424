//! A row is one frame's input for each of some seats. On the wire it is what differs from the
//! prediction, at two bytes for a press, a tap or a release.

use serde::{Deserialize, Serialize};

use super::Violation;
use crate::replay::PlayedBy;
use crate::sim::{AxesSet, Input, Inputs};

/// The high half of the byte after a seat's number. Its low half is a button, or an index.
const PRESS: u8 = 0x00;
const TAP: u8 = 0x10;
const RELEASE: u8 = 0x20;
/// Four bytes follow.
const WORD: u8 = 0x30;
const HANDOVER: u8 = 0x40;
const PLAYERS: [PlayedBy; 4] =
    [PlayedBy::Person, PlayedBy::Bot, PlayedBy::StandIn, PlayedBy::Nobody];

/// Rows that follow one another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Run {
    pub(super) first: u32,
    pub(super) rows: Vec<Vec<u8>>,
}

impl Run {
    pub(super) fn end(&self) -> u32 {
        self.first.saturating_add(self.rows.len() as u32)
    }

    /// The first of `rows`, and as many more as fit.
    pub(super) fn within(bytes: usize, first: u32, rows: impl Iterator<Item = Vec<u8>>) -> Self {
        let mut used = 0;
        let fits = |row: &Vec<u8>| {
            let is_first = used == 0;
            used += size(row);
            is_first || used <= bytes
        };
        Self { first, rows: rows.take_while(fits).collect() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.rows.iter().map(|row| size(row)).sum()
    }
}

/// With its length.
fn size(row: &[u8]) -> usize {
    row.len() + if row.len() < 128 { 1 } else { 2 }
}

pub(super) fn idle(seats: usize) -> Inputs {
    std::iter::repeat_n(Input::NONE, seats).collect()
}

pub(super) fn sustained(row: &[Input]) -> Inputs {
    row.iter().map(|input| input.sustained()).collect()
}

pub(super) fn encode(axes: AxesSet, before: &[Input], row: &[Input]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (seat, (before, &input)) in (0..).zip(before.iter().zip(row)) {
        let (mut built, start) = (before.sustained(), bytes.len());
        if built == input {
            continue;
        }
        let pressed = input.pressed().map(|it| it | if input.is_held(it) { PRESS } else { TAP });
        let released = (0..Input::BUTTONS)
            .filter(|&it| before.is_held(it) && !input.is_held(it) && !input.was_pressed(it));
        for code in pressed.chain(released.map(|it| it | RELEASE)) {
            built = with_button(built, code);
            bytes.extend([seat, code]);
        }
        if (built.held, built.presses) != (input.held, input.presses) {
            built = before.sustained();
            bytes.truncate(start);
        }
        for (index, (was, is)) in (0..).zip(axes.pack(built).zip(axes.pack(input))) {
            if was != is {
                bytes.extend([seat, WORD | index]);
                bytes.extend(is.map(u16::to_le_bytes).as_flattened());
            }
        }
    }
    bytes
}

pub(super) fn handover(seat: u8, to: PlayedBy) -> [u8; 2] {
    [seat, HANDOVER | PLAYERS.iter().position(|&it| it == to).unwrap_or(0) as u8]
}

fn with_button(input: Input, code: u8) -> Input {
    match (code & 0xF0, code & 0x0F) {
        (PRESS, button) => input.press(button),
        (TAP, button) => input.tap(button),
        (_, button) => input.release(button),
    }
}

pub(super) fn decode(
    axes: AxesSet,
    before: &[Input],
    mut bytes: &[u8],
    mut hand_over: impl FnMut(u8, PlayedBy),
) -> Result<Inputs, Violation> {
    let mut row = sustained(before);
    while !bytes.is_empty() {
        let &[seat, code] = take(&mut bytes)?;
        let input = row.get_mut(usize::from(seat)).ok_or(Violation::OutOfRange)?;
        match (code & 0xF0, usize::from(code & 0x0F)) {
            (PRESS | TAP | RELEASE, ..15) => *input = with_button(*input, code),
            (WORD, index) if index < axes.words_a_seat() => {
                let (mut words, &[a, b, c, d]) =
                    (Vec::from_iter(axes.pack(*input)), take(&mut bytes)?);
                words[index] = [[a, b], [c, d]].map(u16::from_le_bytes);
                *input = axes.unpack(&words);
            }
            (HANDOVER, index @ ..4) => hand_over(seat, PLAYERS[index]),
            _ => return Err(Violation::OutOfRange),
        }
    }
    Ok(row)
}

fn take<'a, const N: usize>(bytes: &mut &'a [u8]) -> Result<&'a [u8; N], Violation> {
    let (first, rest) = bytes.split_first_chunk().ok_or(Violation::Unreadable)?;
    *bytes = rest;
    Ok(first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Axes, Rng};

    #[test]
    fn any_row_comes_back_as_it_was() {
        let mut rng = Rng::new(1, 0);
        for axes in [AxesSet::default(), AxesSet::of(&[Axes::Pointer]), AxesSet::of(&Axes::ALL)] {
            let mut before = idle(99);
            for _ in 0..200 {
                let next = |input: &Input| match (rng.below(6), rng.below(15) as u8) {
                    (0, _) => axes.keep(Input::noise(&mut rng)),
                    (1, _) => input.then_holding(rng.next_u32() as u16 & 0x7FFF),
                    (2, button) => input.sustained().tap(button).press(button),
                    (3, 0) => Input::DEPARTED,
                    _ => input.sustained(),
                };
                let row: Inputs = before.iter().map(next).collect();
                let bytes = encode(axes, &before, &row);
                assert_eq!(decode(axes, &before, &bytes, |_, _| ()), Ok(row.clone()));
                before = row;
            }
        }
    }

    #[test]
    fn a_change_takes_two_bytes_and_any_bytes_are_safe() {
        let (axes, held) = (AxesSet::default(), Input::NONE.press(3));
        let row = [held.sustained(), Input::NONE.tap(1), Input::NONE, Input::NONE.press(0)];
        assert_eq!(encode(axes, &[held, Input::NONE, held, Input::NONE], &row).len(), 6);
        let mut rng = Rng::new(2, 0);
        let refused = (0..5000).filter(|_| {
            let bytes = Vec::from_iter((0..rng.below(8)).map(|_| rng.below(0x60) as u8));
            decode(axes, &idle(50), &bytes, |seat, _| assert!(seat < 50)).is_err()
        });
        assert!((1000..5000).contains(&refused.count()));
    }
}

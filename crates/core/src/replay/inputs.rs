//! One seat's buttons as key events, most of which fit in a byte: frames to wait, then a button.

use crate::sim::{Button, Input, Word};

/// As the wait: let this many frames pass, and do nothing.
const LONG_WAIT: u8 = 15;
/// As the button: the whole input follows.
const RAW: u8 = 15;

fn toggle(input: Input, button: Button) -> Input {
    if input.is_held(button) { input.release(button) } else { input.press(button) }
}

/// The buttons to toggle to get from `from` to `to`, if fingers could have done that.
fn toggles(from: Input, to: Input) -> Option<Vec<Button>> {
    let mut buttons = Vec::new();
    let mut input = from;
    for button in to.pressed() {
        if input.is_held(button) {
            buttons.push(button);
        }
        buttons.push(button);
        input = input.press(button);
    }
    buttons
        .extend((0..Input::BUTTONS).filter(|&button| input.is_held(button) && !to.is_held(button)));
    (buttons.iter().copied().fold(from, toggle) == to).then_some(buttons)
}

fn buttons([held, presses]: Word) -> Input {
    Input { held, presses, ..Input::NONE }
}

/// `before` is the seat's word in the frame before the first of `words`.
pub(super) fn encode(before: Word, words: impl Iterator<Item = Word>) -> Vec<u8> {
    let (mut before, mut bytes) = (buttons(before), Vec::new());
    let mut wait = 0_usize;
    for input in words.map(buttons) {
        if input != before.sustained() {
            bytes.extend(std::iter::repeat_n(LONG_WAIT << 4, wait / usize::from(LONG_WAIT)));
            let first_event = bytes.len();
            match toggles(before.sustained(), input) {
                Some(buttons) => bytes.extend(buttons),
                None => {
                    bytes.push(RAW);
                    bytes
                        .extend([input.held, input.presses].into_iter().flat_map(u16::to_le_bytes));
                }
            }
            bytes[first_event] |= ((wait % usize::from(LONG_WAIT)) as u8) << 4;
            wait = 0;
        }
        wait += 1;
        before = input;
    }
    bytes
}

/// Fills `words`, or gives `None` if the events are cut short or run past the last frame.
pub(super) fn decode<'a>(
    [held, _]: Word,
    mut events: &[u8],
    mut words: impl Iterator<Item = &'a mut Word>,
) -> Option<()> {
    let mut current = words.next()?;
    *current = [held, 0];
    while let Some(&event) = events.split_off_first() {
        let (wait, button) = (event >> 4, event & 0xF);
        for _ in 0..wait {
            let sustained = [current[0], 0];
            current = words.next()?;
            *current = sustained;
        }
        if wait == LONG_WAIT {
            continue;
        }
        *current = if button == RAW {
            let &[a, b, c, d] = events.split_off(..4)? else { return None };
            [u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d])]
        } else {
            let toggled = toggle(buttons(*current), button);
            [toggled.held, toggled.presses]
        };
    }
    words.for_each(|word| *word = [current[0], 0]);
    Some(())
}

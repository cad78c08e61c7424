//! The 255 colours of a GIF, taken up as they are met. It only grows, so no pixel ever flickers.

use super::Frame;

const CLEAR: u8 = Indexed::CLEAR;
const BITS: usize = 6;

/// Pictures in those colours.
#[doc(hidden)]
pub struct Indexed {
    colors: Vec<[u8; 3]>,
    /// By the top bits of a colour. `CLEAR` for one that has not been met.
    known: Vec<u8>,
    /// What the pictures so far add up to.
    shown: Vec<u8>,
}

impl Indexed {
    /// The index that lets the last picture show through.
    pub const CLEAR: u8 = 255;

    pub fn new(pixels: usize) -> Self {
        Self { colors: Vec::new(), known: vec![CLEAR; 1 << (3 * BITS)], shown: vec![CLEAR; pixels] }
    }

    /// The next picture, clear where it is like the last.
    pub fn changes(&mut self, frame: &Frame) -> Vec<u8> {
        let change = |(place, color)| {
            let index = self.index_of(color);
            if std::mem::replace(&mut self.shown[place], index) == index { CLEAR } else { index }
        };
        frame.pixels().enumerate().map(change).collect()
    }

    fn index_of(&mut self, color: [u8; 3]) -> u8 {
        let key =
            color.iter().fold(0, |key, &channel| key << BITS | usize::from(channel) >> (8 - BITS));
        if self.known[key] == CLEAR {
            self.known[key] = self.nearest_or_new(color);
        }
        self.known[key]
    }

    /// The fuller it is, the farther a colour must be from the rest, which keeps room for late ones.
    fn nearest_or_new(&mut self, color: [u8; 3]) -> u8 {
        let gap = |other: &[u8; 3]| {
            color.iter().zip(other).map(|(a, &b)| usize::from(a.abs_diff(b)).pow(2)).sum::<usize>()
        };
        let count = self.colors.len();
        match self.colors.iter().map(gap).zip(0..=CLEAR).min() {
            Some((gap, index))
                if count == usize::from(CLEAR) || gap.isqrt() < 6 + count * count / 1400 =>
            {
                index
            }
            _ => {
                self.colors.push(color);
                count as u8
            }
        }
    }

    pub fn table(&self) -> Vec<u8> {
        let mut table = self.colors.as_flattened().to_vec();
        table.resize(3 * 256, 0);
        table
    }
}

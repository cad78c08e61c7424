use serde::{Deserialize, Serialize};

use super::MAX_SEATS;

/// A set of seat numbers, stored as a list of them.
///
/// ```
/// # use tandem_core::sim::SeatSet;
/// let winners = SeatSet::from_iter([0, 2]);
/// assert!(winners.contains(2) && !winners.contains(1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u8>", into = "Vec<u8>")]
pub struct SeatSet(u128);

impl SeatSet {
    /// No seats.
    pub const EMPTY: Self = Self(0);

    /// `seat` is below [`MAX_SEATS`].
    #[inline]
    pub fn insert(&mut self, seat: u8) {
        self.0 |= 1 << seat;
    }

    /// Whether it holds the seat.
    #[inline]
    pub fn contains(self, seat: u8) -> bool {
        usize::from(seat) < MAX_SEATS && self.0 & (1 << seat) != 0
    }

    /// How many seats it holds.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The seats, the lowest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u8> {
        let rest = std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as u8)
    }
}

impl FromIterator<u8> for SeatSet {
    fn from_iter<I: IntoIterator<Item = u8>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat))
    }
}

impl From<SeatSet> for Vec<u8> {
    fn from(seats: SeatSet) -> Self {
        seats.iter().collect()
    }
}

impl TryFrom<Vec<u8>> for SeatSet {
    type Error = String;

    fn try_from(seats: Vec<u8>) -> Result<Self, String> {
        match seats.iter().find(|&&seat| usize::from(seat) >= MAX_SEATS) {
            Some(seat) => Err(format!("there is no seat {seat}")),
            None => Ok(seats.into_iter().collect()),
        }
    }
}

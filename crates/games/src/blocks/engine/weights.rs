//! What each feature of a move or a board is worth. `cargo tune` prints the expert's columns.

use std::ops::Index;

use crate::blocks::scoring::Scoring;

/// A line of attack.
pub(in crate::blocks) const LINE: i32 = 1000;

#[derive(Clone, Copy, Debug)]
pub(in crate::blocks) struct Weights(pub(in crate::blocks) [i32; Term::ALL.len()]);

macro_rules! terms {
    ($($(#[$about:meta])* $term:ident: $values:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(in crate::blocks) enum Term {
            $($(#[$about])* $term,)*
        }

        impl Term {
            pub(in crate::blocks) const ALL: &[Self] = &[$(Self::$term,)*];
            const VALUES: &[[i32; 3]] = &[$($values,)*];
        }
    };
}

// For levels 1 to 5; for level 6 under modern rules; for level 6 under league rules.
terms! {
    /// A line. It sets the unit, so it is not tuned.
    Attack: [1000, 1000, 1000],
    /// Clears that are no spin.
    Single: [-1700, -107, -205],
    Double: [-2200, -541, -687],
    Triple: [-2600, -1518, -1394],
    Quad: [0, -521, -403],
    /// Spins that clear.
    MiniSpin: [-1200, -687, 234],
    SpinSingle: [-1200, -56, -86],
    SpinDouble: [0, -364, -504],
    SpinTriple: [0, -775, -622],
    PerfectClear: [0, 788, 1361],
    /// A T or an I that is used for nothing better.
    WastedT: [-1500, -1134, -1254],
    WastedI: [0, 91, -33],
    BackToBack: [1200, 257, 1025],
    /// For each clear of a run that can go on.
    Combo: [0, 378, 360],
    TInHold: [400, 272, 300],
    IInHold: [0, 313, 421],
    /// A slot for a T, by the lines that its spin would clear.
    Slot: [600, 702, 1134],
    SlotOfOne: [1500, 2172, 2467],
    SlotOfTwo: [3300, 2716, 2654],
    /// The same for one that takes the last kick.
    KickSlot: [0, 706, 532],
    KickSlotOfTwo: [0, 2204, 2082],
    KickSlotOfThree: [0, 3552, 3390],
    /// With a slot, for each piece until a T comes.
    WaitForT: [0, -24, -77],
    /// An empty cell under a filled one.
    Hole: [-1100, -385, -523],
    /// A filled cell on a hole.
    Roof: [0, -593, -596],
    /// A hole that is open to the side.
    Tuck: [0, 74, 384],
    RowWithHoles: [-1300, 250, 366],
    /// Up to six over a column's highest hole.
    CellOverHole: [-180, -109, -188],
    /// In any column, above the board's highest hole.
    CellOverTopHole: [0, 24, 37],
    RowTransition: [-120, -342, -402],
    /// Between two columns, leaving out the well.
    Bump: [-140, -46, -29],
    BumpSquared: [-40, -26, -27],
    /// Up to five rows that wait only for the lowest column.
    WellRow: [400, 302, 265],
    /// By columns, up to three.
    WellFromWall: [0, 159, 122],
    /// A column that only an I can fill, besides the well.
    Shaft: [0, -424, -456],
    /// Under the surface.
    Cell: [0, -3, -19],
    /// The highest column, with the garbage to come.
    Row: [-150, 44, -3],
    RowAbove6: [0, -110, -157],
    RowAbove10: [-700, -589, -495],
    RowAbove14: [-2500, -1742, -1773],
    RowAbove18: [-20000, -11065, -11514],
    /// The highest of the four columns where pieces enter.
    MiddleAbove8: [0, -74, -113],
}

impl Weights {
    fn column(column: usize) -> Self {
        Self(std::array::from_fn(|term| Term::VALUES[term][column]))
    }

    pub(in crate::blocks) fn casual(scoring: Scoring) -> Self {
        match scoring {
            Scoring::Plain => Self::column(0).without_style(LINE),
            Scoring::Modern => Self::column(0),
            // Each spin charges the surge.
            Scoring::League => Self::column(0).without(&[Term::MiniSpin, Term::SpinSingle]),
        }
    }

    pub(in crate::blocks) fn expert(scoring: Scoring) -> Self {
        match scoring {
            Scoring::Plain => Self::casual(scoring),
            Scoring::Modern => Self::column(1),
            Scoring::League => Self::column(2),
        }
    }

    /// For where one line is as good as another.
    pub(in crate::blocks) fn without_style(mut self, attack: i32) -> Self {
        self.0[..=Term::WaitForT as usize].fill(0);
        self.0[Term::Attack as usize] = attack;
        self
    }

    pub(super) fn without(mut self, terms: &[Term]) -> Self {
        terms.iter().for_each(|&term| self.0[term as usize] = 0);
        self
    }
}

impl Index<Term> for Weights {
    type Output = i32;

    #[inline(always)]
    fn index(&self, term: Term) -> &i32 {
        &self.0[term as usize]
    }
}

//! What a grid is made of: 64 bits of one board, or of each of several boards side by side.

use fearless_simd::prelude::*;

pub(super) trait Word: Copy {
    /// A constant. Only a vector that exists proves that the processor has such vectors.
    fn like(self, bits: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    /// By fewer than 64 bits.
    fn rotate_left(self, bits: u32) -> Self;
    fn count_ones(self) -> Self;
    /// For every board.
    fn is_zero(self) -> bool;
}

#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd>(pub(super) S::u64s);

/// A call that was not inlined would leave the code that is compiled for the processor's vectors.
macro_rules! inlined {
    ($($function:item)*) => { $(#[inline(always)] $function)* };
}

impl Word for u64 {
    inlined! {
        fn like(self, bits: u64) -> Self { bits }
        fn and(self, other: Self) -> Self { self & other }
        fn or(self, other: Self) -> Self { self | other }
        fn without(self, other: Self) -> Self { self & !other }
        fn wrapping_add(self, other: Self) -> Self { u64::wrapping_add(self, other) }
        fn rotate_left(self, bits: u32) -> Self { u64::rotate_left(self, bits) }
        fn count_ones(self) -> Self { u64::count_ones(self).into() }
        fn is_zero(self) -> bool { self == 0 }
    }
}

impl<S: Simd> Word for Lanes<S> {
    inlined! {
        fn like(self, bits: u64) -> Self { Self(S::u64s::splat(self.0.token(), bits)) }
        fn and(self, other: Self) -> Self { Self(self.0 & other.0) }
        fn or(self, other: Self) -> Self { Self(self.0 | other.0) }
        fn without(self, other: Self) -> Self { Self(self.0 & !other.0) }
        fn wrapping_add(self, other: Self) -> Self { Self(self.0 + other.0) }
        fn rotate_left(self, bits: u32) -> Self { Self(self.0 << bits | self.0 >> (bits.wrapping_neg() % 64)) }
        fn count_ones(self) -> Self { Self(self.0.count_ones()) }
        fn is_zero(self) -> bool { self.0.simd_eq(0).all_true() }
    }
}

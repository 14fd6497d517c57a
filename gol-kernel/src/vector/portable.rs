use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::Vector;

/// Two words in safe Rust, which the compiler fits to SSE2 or NEON. It is the other vectors' safe twin.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Portable(u64, u64);

macro_rules! lanewise {
    ($($name:ident::$method:ident),*) => {$(
        impl $name for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}

lanewise!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Portable {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl Vector for Portable {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(word, word)
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0 << bits, self.1 << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits, self.1 >> bits)
    }

    #[inline(always)]
    fn previous_lanes(self) -> Self {
        Self(self.1, self.0)
    }

    #[inline(always)]
    fn next_lanes(self) -> Self {
        Self(self.1, self.0)
    }

    #[inline(always)]
    fn transpose(square: &mut [Self]) {
        (square[0].1, square[1].0) = (square[1].0, square[0].1);
    }

    #[inline(always)]
    fn intersects(self, other: Self) -> bool {
        (self.0 & other.0) | (self.1 & other.1) != 0
    }
}

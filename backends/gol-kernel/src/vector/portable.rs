//! The vector traits, implemented in safe Rust for any processor.
//!
//! The types wrap those of the `wide` crate, which uses whatever 128-bit registers the target has.
//! Plain arrays would be simpler. But with arrays the compiler vectorises only Conway's circuit,
//! and runs the larger circuits one word at a time, at a quarter of the speed.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable};
use wide::{u32x8, u64x2};

use super::{EightRows, Gates, RowVector, Vector};

/// Two lanes of 64 bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Portable(u64x2);

/// Eight lanes of 32 bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PortableRows(u32x8);

/// Implements `&`, `|`, `^` and `!` for a type that wraps one of `wide`'s vectors.
macro_rules! forward_bit_operators {
    ($register:ident) => {
        impl BitAnd for $register {
            type Output = Self;

            #[inline(always)]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl BitOr for $register {
            type Output = Self;

            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitXor for $register {
            type Output = Self;

            #[inline(always)]
            fn bitxor(self, other: Self) -> Self {
                Self(self.0 ^ other.0)
            }
        }

        impl Not for $register {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
}

forward_bit_operators!(Portable);
forward_bit_operators!(PortableRows);

impl Gates for Portable {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(u64x2::splat(word))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

impl Vector for Portable {
    type EightRows = PortableRows;
    type WidestRows = PortableRows;

    // With only two lanes, `previous_lanes` and `next_lanes` are the same: a swap.
    #[inline(always)]
    fn previous_lanes(self) -> Self {
        let [first, second] = self.0.to_array();
        Self([second, first].into())
    }

    #[inline(always)]
    fn next_lanes(self) -> Self {
        let [first, second] = self.0.to_array();
        Self([second, first].into())
    }

    #[inline(always)]
    fn transpose(matrix: &mut [Self]) {
        let [top_left, top_right] = matrix[0].0.to_array();
        let [bottom_left, bottom_right] = matrix[1].0.to_array();
        matrix[0] = Self([top_left, bottom_left].into());
        matrix[1] = Self([top_right, bottom_right].into());
    }
}

impl Gates for PortableRows {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        bytemuck::cast([word; 4])
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.shl_lanes(bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.shr_lanes(bits)
    }
}

impl RowVector for PortableRows {
    #[inline(always)]
    fn previous_lanes(self) -> Self {
        let [row0, row1, row2, row3, row4, row5, row6, row7] = self.0.to_array();
        Self([row7, row0, row1, row2, row3, row4, row5, row6].into())
    }

    #[inline(always)]
    fn next_lanes(self) -> Self {
        let [row0, row1, row2, row3, row4, row5, row6, row7] = self.0.to_array();
        Self([row1, row2, row3, row4, row5, row6, row7, row0].into())
    }
}

impl EightRows for PortableRows {
    #[inline(always)]
    fn with_end_lanes(self, first: u32, last: u32) -> Self {
        let [_, row1, row2, row3, row4, row5, row6, _] = self.0.to_array();
        Self([first, row1, row2, row3, row4, row5, row6, last].into())
    }

    #[inline(always)]
    fn shl_lanes(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn shr_lanes(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }

    #[inline(always)]
    fn lanes_with_any(self, mask: u32) -> u8 {
        let mut matching_lanes = 0;
        for lane in 0..8 {
            let is_match = self.0.as_array()[lane] & mask != 0;
            matching_lanes |= u8::from(is_match) << lane;
        }
        matching_lanes
    }
}

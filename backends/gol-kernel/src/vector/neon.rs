//! The vector traits, implemented with the NEON instructions of 64-bit ARM.
//!
//! This file is compiled only for targets that always have NEON, so the processor has every
//! instruction that is used here.
#![expect(unsafe_code, reason = "SIMD intrinsics are unsafe to call")]

#[allow(clippy::wildcard_imports, reason = "dozens of intrinsics are used")]
use std::arch::aarch64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable, cast};

use super::intrinsics::{impl_bit_operators, intrinsic_methods};
use super::{EightRows, Gates, RowVector, Vector};

/// A 128-bit register, as two lanes of 64 bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Neon(uint64x2_t);

impl_bit_operators!(Neon, and = vandq_u64, or = vorrq_u64, xor = veorq_u64);

impl Gates for Neon {
    const HAS_FAST_SELECT: bool = true;

    intrinsic_methods! {
        fn splat(word: u64) -> Self {
            Self(vdupq_n_u64(word))
        }

        fn shl(self, bits: u32) -> Self {
            Self(vshlq_u64(self.0, vdupq_n_s64(bits.into())))
        }

        // On NEON, a right shift by a variable distance is a left shift by a negative distance.
        fn shr(self, bits: u32) -> Self {
            Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))))
        }

        fn select(a: Self, b: Self, c: Self) -> Self {
            Self(vbslq_u64(a.0, b.0, c.0))
        }
    }

    /// Where `a` and `b` differ, `c` decides. A full adder needs this gate and `parity`, which
    /// share `a ^ b`, so it takes only three instructions.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        Self::select(a ^ b, c, a)
    }
}

impl Vector for Neon {
    type EightRows = NeonRows;
    type WidestRows = NeonRows;

    intrinsic_methods! {
        // With only two lanes, `previous_lanes` and `next_lanes` can both swap them.
        fn previous_lanes(self) -> Self {
            Self(vextq_u64::<1>(self.0, self.0))
        }

        fn next_lanes(self) -> Self {
            Self(vextq_u64::<1>(self.0, self.0))
        }

        fn transpose(matrix: &mut [Self]) {
            let upper = matrix[0].0;
            let lower = matrix[1].0;
            matrix[0] = Self(vzip1q_u64(upper, lower));
            matrix[1] = Self(vzip2q_u64(upper, lower));
        }
    }
}

/// Eight lanes of 32 bits, in two registers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct NeonRows {
    /// Lanes 0 to 3.
    low: Neon,
    /// Lanes 4 to 7.
    high: Neon,
}

impl NeonRows {
    #[inline(always)]
    fn from_halves(low: uint32x4_t, high: uint32x4_t) -> Self {
        cast([low, high])
    }

    /// The two registers, `[low, high]`, in the type that the intrinsics for 32-bit lanes take.
    #[inline(always)]
    fn halves(self) -> [uint32x4_t; 2] {
        cast(self)
    }
}

/// Implements a binary operator for [`NeonRows`] by applying it to both registers.
macro_rules! impl_operator_on_both_registers {
    ($operator:ident, $method:ident) => {
        impl $operator for NeonRows {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self {
                    low: self.low.$method(other.low),
                    high: self.high.$method(other.high),
                }
            }
        }
    };
}

impl_operator_on_both_registers!(BitAnd, bitand);
impl_operator_on_both_registers!(BitOr, bitor);
impl_operator_on_both_registers!(BitXor, bitxor);

impl Not for NeonRows {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self {
            low: !self.low,
            high: !self.high,
        }
    }
}

impl Gates for NeonRows {
    const HAS_FAST_SELECT: bool = true;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self {
            low: Neon::splat(word),
            high: Neon::splat(word),
        }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self {
            low: self.low.shl(bits),
            high: self.high.shl(bits),
        }
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self {
            low: self.low.shr(bits),
            high: self.high.shr(bits),
        }
    }

    #[inline(always)]
    fn select(a: Self, b: Self, c: Self) -> Self {
        Self {
            low: Neon::select(a.low, b.low, c.low),
            high: Neon::select(a.high, b.high, c.high),
        }
    }

    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        Self {
            low: Neon::majority(a.low, b.low, c.low),
            high: Neon::majority(a.high, b.high, c.high),
        }
    }
}

impl RowVector for NeonRows {
    // `vextq_u32::<N>(a, b)` lays `a` and `b` end to end, and takes four lanes from lane `N` on.
    intrinsic_methods! {
        fn previous_lanes(self) -> Self {
            let [low, high] = self.halves();
            Self::from_halves(vextq_u32::<3>(high, low), vextq_u32::<3>(low, high))
        }

        fn next_lanes(self) -> Self {
            let [low, high] = self.halves();
            Self::from_halves(vextq_u32::<1>(low, high), vextq_u32::<1>(high, low))
        }
    }
}

impl EightRows for NeonRows {
    intrinsic_methods! {
        fn with_end_lanes(self, first: u32, last: u32) -> Self {
            let [low, high] = self.halves();
            Self::from_halves(vsetq_lane_u32::<0>(first, low), vsetq_lane_u32::<3>(last, high))
        }

        fn shl_lanes(self, bits: u32) -> Self {
            let [low, high] = self.halves();
            let distance = vdupq_n_s32(bits as i32);
            Self::from_halves(vshlq_u32(low, distance), vshlq_u32(high, distance))
        }

        fn shr_lanes(self, bits: u32) -> Self {
            let [low, high] = self.halves();
            let distance = vdupq_n_s32(-(bits as i32));
            Self::from_halves(vshlq_u32(low, distance), vshlq_u32(high, distance))
        }

        // NEON has no instruction that gathers a bit from each lane. So each lane that matches is
        // given the value of its own bit in the result, and the lanes are added up.
        fn lanes_with_any(self, mask: u32) -> u8 {
            const LANE_BITS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
            let [low, high] = self.halves();
            let mask = vdupq_n_u32(mask);
            let matches = Self::from_halves(vtstq_u32(low, mask), vtstq_u32(high, mask));
            let bits = matches & cast(LANE_BITS);
            vaddvq_u32(cast(bits.low | bits.high)) as u8
        }
    }
}

//! NEON, on 64-bit ARM.
//!
//! This file is compiled only for targets that always have it, so there is nothing to detect.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::cast;

use super::{Gates, Octet, Rows, Vector};

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Neon(uint64x2_t);

/// Two registers.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct NeonOctet(Neon, Neon);

operators!(Neon: BitAnd::bitand = vandq_u64, BitOr::bitor = vorrq_u64, BitXor::bitxor = veorq_u64);

impl Gates for Neon {
    const HAS_SELECT: bool = true;

    intrinsics! {
        fn splat(word: u64) -> Self { Self(vdupq_n_u64(word)) }
        fn shl(self, bits: u32) -> Self { Self(vshlq_u64(self.0, vdupq_n_s64(bits.into()))) }
        fn shr(self, bits: u32) -> Self { Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits)))) }
        fn select(a: Self, b: Self, c: Self) -> Self { Self(vbslq_u64(a.0, b.0, c.0)) }
    }

    /// With the gate that `parity` shares, a full adder is three instructions.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        Self::select(a ^ b, c, a)
    }
}

impl Vector for Neon {
    type Octet = NeonOctet;
    type Octets = NeonOctet;

    intrinsics! {
            fn previous_lanes(self) -> Self { Self(vextq_u64::<1>(self.0, self.0)) }
            fn next_lanes(self) -> Self { Self(vextq_u64::<1>(self.0, self.0)) }

            fn transpose(square: &mut [Self]) {
    let one = square[0].0;
    let other = square[1].0;
                (square[0], square[1]) = (Self(vzip1q_u64(one, other)), Self(vzip2q_u64(one, other)));
            }
        }
}

/// Methods that do the same to both registers.
macro_rules! on_both {
    ($(fn $name:ident($($register:ident),* $(; $number:ident: $type:ty)?);)*) => {$(
        #[inline(always)]
        fn $name($($register: Self,)* $($number: $type)?) -> Self {
            Self(Neon::$name($($register.0,)* $($number)?), Neon::$name($($register.1,)* $($number)?))
        }
    )*};
}

macro_rules! operators_on_both {
    ($($name:ident::$method:ident($($register:ident),*)),*) => {$(
        impl $name for NeonOctet {
            type Output = Self;

            on_both! { fn $method($($register),*); }
        }
    )*};
}

operators_on_both!(
    BitAnd::bitand(self, other),
    BitOr::bitor(self, other),
    BitXor::bitxor(self, other),
    Not::not(self)
);

impl Gates for NeonOctet {
    const HAS_SELECT: bool = true;

    on_both! {
        fn splat(; word: u64);
        fn shl(self; bits: u32);
        fn shr(self; bits: u32);
        fn select(a, b, c);
        fn majority(a, b, c);
    }
}

impl NeonOctet {
    #[inline(always)]
    fn new(halves: [uint32x4_t; 2]) -> Self {
        cast(halves)
    }

    #[inline(always)]
    fn halves(self) -> [uint32x4_t; 2] {
        cast(self)
    }
}

impl Rows for NeonOctet {
    intrinsics! {
        fn previous_lanes(self) -> Self {
            let [low, high] = self.halves();
            Self::new([vextq_u32::<3>(high, low), vextq_u32::<3>(low, high)])
        }
        fn next_lanes(self) -> Self {
            let [low, high] = self.halves();
            Self::new([vextq_u32::<1>(low, high), vextq_u32::<1>(high, low)])
        }
    }
}

impl Octet for NeonOctet {
    intrinsics! {
            fn with_ends(self, first: u32, last: u32) -> Self {
                let [low, high] = self.halves();
                Self::new([vsetq_lane_u32::<0>(first, low), vsetq_lane_u32::<3>(last, high)])
            }
            fn shl_lanes(self, bits: u32) -> Self {
    let [low, high] = self.halves();
    let by = vdupq_n_s32(bits as i32);
                Self::new([vshlq_u32(low, by), vshlq_u32(high, by)])
            }
            fn shr_lanes(self, bits: u32) -> Self {
    let [low, high] = self.halves();
    let by = vdupq_n_s32(-(bits as i32));
                Self::new([vshlq_u32(low, by), vshlq_u32(high, by)])
            }
            fn lanes_with(self, mask: u32) -> u8 {
    let [low, high] = self.halves();
    let mask = vdupq_n_u32(mask);
                let lanes = Self::new([vtstq_u32(low, mask), vtstq_u32(high, mask)]);
                let bits = lanes & cast([1u32, 2, 4, 8, 16, 32, 64, 128]);
                vaddvq_u32(cast(bits.0 | bits.1)) as u8
            }
        }
}

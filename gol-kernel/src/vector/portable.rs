//! Vectors in safe Rust, for any processor. They are the other vectors' safe twins.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Gates, Octet, Vector};

/// Two words, which the compiler fits to whatever 128-bit registers there are.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Portable([u64; 2]);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(crate) struct PortableOctet([u32; 8]);

macro_rules! lanewise {
    ($register:ident: $($name:ident::$method:ident),*) => {
        $(impl $name for $register {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                let mut lane = 0;
                while lane < self.0.len() {
                    self.0[lane] = self.0[lane].$method(other.0[lane]);
                    lane += 1;
                }
                self
            }
        })*

        impl Not for $register {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
}

lanewise!(Portable: BitAnd::bitand, BitOr::bitor, BitXor::bitxor);
lanewise!(PortableOctet: BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Gates for Portable {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 2])
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self([self.0[0] << bits, self.0[1] << bits])
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self([self.0[0] >> bits, self.0[1] >> bits])
    }
}

impl Vector for Portable {
    type Octet = PortableOctet;

    #[inline(always)]
    fn previous_lanes(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    #[inline(always)]
    fn next_lanes(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    #[inline(always)]
    fn transpose(square: &mut [Self]) {
        (square[0].0[1], square[1].0[0]) = (square[1].0[0], square[0].0[1]);
    }

    #[inline(always)]
    fn intersects(self, other: Self) -> bool {
        (self.0[0] & other.0[0]) | (self.0[1] & other.0[1]) != 0
    }
}

impl Gates for PortableOctet {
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

impl Octet for PortableOctet {
    #[inline(always)]
    fn previous_lanes(self) -> Self {
        Self(from_fn(|lane| self.0[(lane + 7) % 8]))
    }

    #[inline(always)]
    fn next_lanes(self) -> Self {
        Self(from_fn(|lane| self.0[(lane + 1) % 8]))
    }

    #[inline(always)]
    fn with_ends(mut self, first: u32, last: u32) -> Self {
        (self.0[0], self.0[7]) = (first, last);
        self
    }

    #[inline(always)]
    fn shl_lanes(self, bits: u32) -> Self {
        Self(from_fn(|lane| self.0[lane] << bits))
    }

    #[inline(always)]
    fn shr_lanes(self, bits: u32) -> Self {
        Self(from_fn(|lane| self.0[lane] >> bits))
    }

    #[inline(always)]
    fn lanes_with(self, mask: u32) -> u8 {
        (0..8).fold(0, |lanes, lane| lanes | u8::from(self.0[lane] & mask != 0) << lane)
    }
}

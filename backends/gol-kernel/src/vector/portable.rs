//! Vectors in safe Rust, for any processor. They are the other vectors' safe twins.
//!
//! They are `wide`'s, which uses whatever 128-bit registers the target has. Given plain arrays, the
//! compiler finds those registers for Conway's circuit, but runs the larger ones a word at a time,
//! at a quarter of the speed.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use wide::{u32x8, u64x2};

use super::{Gates, Octet, Rows, Vector};

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Portable(u64x2);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct PortableOctet(u32x8);

macro_rules! lanewise {
    ($register:ident: $($name:ident::$method:ident),*) => {
        $(impl $name for $register {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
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
    type Octet = PortableOctet;
    type Octets = PortableOctet;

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
    fn transpose(square: &mut [Self]) {
        let [a, b] = square[0].0.to_array();
        let [c, d] = square[1].0.to_array();
        (square[0], square[1]) = (Self([a, c].into()), Self([b, d].into()));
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

impl Rows for PortableOctet {
    #[inline(always)]
    fn previous_lanes(self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0.to_array();
        Self([h, a, b, c, d, e, f, g].into())
    }

    #[inline(always)]
    fn next_lanes(self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0.to_array();
        Self([b, c, d, e, f, g, h, a].into())
    }
}

impl Octet for PortableOctet {
    #[inline(always)]
    fn with_ends(self, first: u32, last: u32) -> Self {
        let [_, b, c, d, e, f, g, _] = self.0.to_array();
        Self([first, b, c, d, e, f, g, last].into())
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
    fn lanes_with(self, mask: u32) -> u8 {
        (0..8).fold(0, |lanes, lane| {
            lanes | (u8::from(self.0.as_array()[lane] & mask != 0) << lane)
        })
    }
}

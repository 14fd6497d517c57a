//! The few operations that the circuits need of a processor.
//!
//! Everything that is generic over [`Vector`] is `#[inline(always)]`, so that it is compiled inside
//! the one function that enables an instruction set.

/// Lists the gates of three inputs, once. They become methods of [`Gates`] in terms of gates of two
/// inputs, and single instructions on AVX-512, whose truth tables come from the same expressions.
macro_rules! gates {
    ($define:ident $($argument:ident)?) => {
        $define! {
            $($argument)?
            parity(a, b, c) = a ^ b ^ c;
            majority(a, b, c) = (a & b) | ((a ^ b) & c);
            disagree(a, b, c) = (a ^ b) | (a ^ c);
            select(a, b, c) = c ^ (a & (b ^ c));
            xor_and(a, b, c) = a ^ (b & c);
            xor_and_not(a, b, c) = a ^ (b & !c);
            and_same(a, b, c) = a & !(b ^ c);
            and_either(a, b, c) = a & (b | c);
        }
    };
}

/// Methods whose bodies are intrinsics that work on registers alone.
#[allow(unused_macros)]
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $result)? {
            // SAFETY: the processor has the instructions (see the top of the file that uses this),
            // and they touch no memory.
            unsafe { $body }
        }
    )*};
}

#[allow(unused_macros)]
macro_rules! operators {
    ($vector:ident: $($name:ident::$method:ident = $intrinsic:ident),*) => {
        $(impl $name for $vector {
            type Output = Self;

            intrinsics! { fn $method(self, other: Self) -> Self { Self($intrinsic(self.0, other.0)) } }
        })*

        impl Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
}

#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor, Not};

#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
pub(crate) use neon::Neon;
pub(crate) use portable::{Portable, PortableOctet};
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{with_avx2, with_avx512};

macro_rules! from_two_input_gates {
    ($($name:ident($a:ident, $b:ident, $c:ident) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($a: Self, $b: Self, $c: Self) -> Self {
            $body
        }
    )*};
}

/// A register in which each bit is a cell.
pub(crate) trait Gates:
    bytemuck::Pod
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// Whether `select` is one instruction.
    const HAS_SELECT: bool = false;

    fn splat(word: u64) -> Self;
    /// Shifts each 64 bits towards their high bit, by less than 64.
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;

    gates!(from_two_input_gates);
}

/// Several 64-bit lanes.
pub(crate) trait Vector: Gates {
    const LANES: usize = size_of::<Self>() / 8;
    /// The register of this instruction set for small tiles.
    type Octet: Octet;
    /// Its widest register of rows: one octet, or two.
    type Octets: Rows;

    /// Each lane takes the value of the lane before it. What the first takes is not specified.
    fn previous_lanes(self) -> Self;
    /// Each lane takes the value of the lane after it. What the last takes is not specified.
    fn next_lanes(self) -> Self;
    /// Swaps vectors for lanes, in a slice of `LANES` vectors.
    fn transpose(square: &mut [Self]);

    /// The high bit of each byte, the first lowest.
    #[inline(always)]
    fn high_bits_of_bytes(self) -> u64 {
        let sixteens = bytemuck::bytes_of(&self).as_chunks::<16>().0.iter().rev();
        sixteens.fold(0, |bits, &bytes| {
            (bits << 16) | u64::from(wide::u8x16::from(bytes).to_bitmask())
        })
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::LANES]))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..Self::LANES].copy_from_slice(bytemuck::cast_slice(&[self]));
    }

    /// Loads half a word into each lane.
    #[inline(always)]
    fn widen(halves: &[u32]) -> Self {
        let mut words = [0; 8];
        for lane in 0..Self::LANES {
            words[lane] = halves[lane].into();
        }
        Self::load(&words)
    }

    /// Stores the low half of each lane.
    #[inline(always)]
    fn narrow(self, halves: &mut [u32]) {
        let mut words = [0; 8];
        self.store(&mut words);
        for lane in 0..Self::LANES {
            halves[lane] = words[lane] as u32;
        }
    }
}

/// Lanes of 32 bits, each a row of cells.
///
/// Its shifts may carry bits from one lane to the next, so the first and last bit of a lane must
/// not matter.
pub(crate) trait Rows: Gates {
    /// Each lane takes the value of the lane before it. What the first takes is not specified.
    fn previous_lanes(self) -> Self;
    /// Each lane takes the value of the lane after it. What the last takes is not specified.
    fn next_lanes(self) -> Self;
}

/// Eight rows.
pub(crate) trait Octet: Rows {
    /// The same, with other values in its first and last lanes.
    fn with_ends(self, first: u32, last: u32) -> Self;
    /// Shifts each lane on its own towards its high bit, by less than 32.
    fn shl_lanes(self, bits: u32) -> Self;
    fn shr_lanes(self, bits: u32) -> Self;
    /// A bit for each lane that has any of the bits of `mask`.
    fn lanes_with(self, mask: u32) -> u8;
}

/// Work that can be compiled for any vector.
pub(crate) trait Job {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

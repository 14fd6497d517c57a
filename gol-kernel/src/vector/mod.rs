//! The few operations that the circuits need of a processor.
//!
//! Everything that is generic over [`Vector`] is `#[inline(always)]`, so that it is compiled inside
//! the one function that enables an instruction set.

/// Lists the gates of three inputs, once. They become methods of [`Vector`] in terms of gates of two
/// inputs, and single instructions on AVX-512, whose truth tables come from the same expressions.
macro_rules! gates {
    ($define:ident) => {
        $define! {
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

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub(crate) use portable::Portable;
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

/// Several 64-bit lanes.
pub(crate) trait Vector:
    bytemuck::Pod + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const LANES: usize = size_of::<Self>() / 8;
    /// Whether each of the gates is one instruction.
    const HAS_GATES_OF_THREE: bool = false;

    fn splat(word: u64) -> Self;
    /// Shifts each lane towards its high bit, by less than 64.
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// Each lane takes the value of the lane before it. What the first takes is not specified.
    fn previous_lanes(self) -> Self;
    /// Each lane takes the value of the lane after it. What the last takes is not specified.
    fn next_lanes(self) -> Self;
    /// Swaps vectors for lanes, in a slice of `LANES` vectors.
    fn transpose(square: &mut [Self]);
    fn intersects(self, other: Self) -> bool;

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

    gates!(from_two_input_gates);
}

/// Work that can be compiled for any vector.
pub(crate) trait Job {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

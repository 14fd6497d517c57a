//! The few SIMD operations that the circuits need, as traits that each instruction set implements.
//!
//! | Trait | A register seen as |
//! |---|---|
//! | [`Gates`] | bits, each of which is a cell |
//! | [`Vector`] | lanes of 64 bits |
//! | [`RowVector`] | lanes of 32 bits, each of which is a row of a [window](crate::window) |
//! | [`EightRows`] | exactly eight such rows |
//!
//! Every function that is generic over these traits is `#[inline(always)]`. The compiler uses AVX
//! instructions only inside a function that has `#[target_feature]`, so all such code must be
//! inlined into the one function that enables its instruction set.

mod gates;
#[cfg(any(
    target_arch = "x86_64",
    all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    )
))]
mod intrinsics;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use wide::u8x16;

pub(crate) use gates::Gates;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
pub(crate) use neon::Neon;
pub(crate) use portable::{Portable, PortableRows};
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{run_with_avx2, run_with_avx512};

/// The number of 64-bit lanes in the widest vector, which is that of AVX-512.
pub(crate) const MAX_LANES: usize = 8;

/// A register of 64-bit lanes. There is one such type for each instruction set.
pub(crate) trait Vector: Gates {
    const LANES: usize = size_of::<Self>() / size_of::<u64>();

    /// This instruction set's register of eight rows. Four such registers hold a window.
    type EightRows: EightRows;
    /// This instruction set's widest register of rows. On AVX-512 it has sixteen rows, so two
    /// windows can be advanced at once. Elsewhere it has eight.
    type WidestRows: RowVector;

    /// Each lane takes the value of the lane before it. The first lane's value is unspecified.
    fn previous_lanes(self) -> Self;

    /// Each lane takes the value of the lane after it. The last lane's value is unspecified.
    fn next_lanes(self) -> Self;

    /// Transposes a square matrix of `LANES` vectors: lane `j` of vector `i` is swapped with lane
    /// `i` of vector `j`.
    fn transpose(matrix: &mut [Self]);

    /// A mask in which bit `i` is the high bit of byte `i` of the vector.
    #[inline(always)]
    fn high_bits_of_bytes(self) -> u64 {
        let (chunks, _) = bytemuck::bytes_of(&self).as_chunks::<16>();
        let mut mask = 0;
        for &chunk in chunks.iter().rev() {
            let chunk_mask = u8x16::from(chunk).to_bitmask();
            mask = (mask << 16) | u64::from(chunk_mask);
        }
        mask
    }

    /// Loads the first `LANES` words of a slice.
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::LANES]))
    }

    /// Overwrites the first `LANES` words of a slice.
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..Self::LANES].copy_from_slice(bytemuck::cast_slice(&[self]));
    }

    /// Loads the first `LANES` values of a slice, each into the low half of a lane.
    #[inline(always)]
    fn load_low_halves(halves: &[u32]) -> Self {
        let mut words = [0; MAX_LANES];
        for lane in 0..Self::LANES {
            words[lane] = u64::from(halves[lane]);
        }
        Self::load(&words)
    }

    /// Overwrites the first `LANES` values of a slice with the low half of each lane.
    #[inline(always)]
    fn store_low_halves(self, halves: &mut [u32]) {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        for lane in 0..Self::LANES {
            halves[lane] = words[lane] as u32;
        }
    }
}

/// A register of 32-bit lanes, each of which is a row of cells.
///
/// [`Gates::shl`] and [`Gates::shr`] may carry bits from one row into the next, so after a shift
/// the first and last cell of each row are invalid.
pub(crate) trait RowVector: Gates {
    /// Each lane takes the value of the lane before it. The first lane's value is unspecified.
    fn previous_lanes(self) -> Self;

    /// Each lane takes the value of the lane after it. The last lane's value is unspecified.
    fn next_lanes(self) -> Self;
}

/// A [`RowVector`] that has exactly eight lanes.
pub(crate) trait EightRows: RowVector {
    /// A copy in which the first and the last lane have the given values.
    fn with_end_lanes(self, first: u32, last: u32) -> Self;

    /// Computes `lane << bits` for each 32-bit lane separately. `bits` must be less than 32.
    fn shl_lanes(self, bits: u32) -> Self;

    /// Computes `lane >> bits` for each 32-bit lane separately. `bits` must be less than 32.
    fn shr_lanes(self, bits: u32) -> Self;

    /// A byte in which bit `i` is set if lane `i` has any of the bits of `mask`.
    fn lanes_with_any(self, mask: u32) -> u8;
}

/// Work that is generic over the vector type. It stands in for a closure, which cannot be generic.
///
/// [`InstructionSet::run`](crate::InstructionSet::run) chooses the type. Even a job that never uses
/// `V` runs faster, because its plain loops are compiled for the chosen instruction set.
pub(crate) trait VectorJob {
    type Output;

    /// Does the work. Implementations must be `#[inline(always)]`.
    fn run<V: Vector>(self) -> Self::Output;
}

//! The vector traits, implemented with the AVX2 and AVX-512 instructions of x86-64.
//!
//! The register types are private to this file, and are reached only through [`run_with_avx2`] and
//! [`run_with_avx512`], which enable their instruction sets. So whenever a method of one of these
//! types runs, the processor has the instructions that the method uses.
//!
//! A register is divided into *lanes*. These have 64 bits in the methods of [`Vector`], and 32 bits
//! in those of [`RowVector`] and [`EightRows`].
#![expect(unsafe_code, reason = "SIMD intrinsics are unsafe to call")]

#[allow(clippy::wildcard_imports, reason = "dozens of intrinsics are used")]
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable};

use super::gates::with_three_input_gates;
use super::intrinsics::{impl_bit_operators, intrinsic_methods};
use super::{EightRows, Gates, RowVector, Vector, VectorJob};

/// Runs a job that is compiled for AVX2.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(crate) fn run_with_avx2<J: VectorJob>(job: J) -> J::Output {
    job.run::<Avx2>()
}

/// Runs a job that is compiled for AVX-512.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,bmi2,popcnt")]
pub(crate) fn run_with_avx512<J: VectorJob>(job: J) -> J::Output {
    job.run::<Avx512>()
}

/// A 256-bit register of AVX2.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx2(__m256i);

/// A 512-bit register of AVX-512.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx512(__m512i);

/// A 256-bit register of AVX-512. Unlike [`Avx2`], it has an instruction for three-input gates.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct HalfAvx512(__m256i);

impl_bit_operators!(
    Avx2,
    and = _mm256_and_si256,
    or = _mm256_or_si256,
    xor = _mm256_xor_si256
);
impl_bit_operators!(
    HalfAvx512,
    and = _mm256_and_si256,
    or = _mm256_or_si256,
    xor = _mm256_xor_si256
);
impl_bit_operators!(
    Avx512,
    and = _mm512_and_si512,
    or = _mm512_or_si512,
    xor = _mm512_xor_si512
);

/// Defines each three-input gate as one call of `$ternary_logic`. That AVX-512 intrinsic takes the
/// gate's truth table as a byte.
macro_rules! define_ternary_logic_methods {
    ($ternary_logic:ident $(
        $(#[$doc:meta])*
        $gate:ident($a:ident, $b:ident, $c:ident) = $expression:expr;
    )*) => {$(
        intrinsic_methods! {
            fn $gate($a: Self, $b: Self, $c: Self) -> Self {
                // Read downwards, the bits of these three bytes list all eight possible inputs. So
                // applying the gate to the bytes gives its truth table.
                const TRUTH_TABLE: i32 = {
                    let $a = 0b1111_0000;
                    let $b = 0b1100_1100;
                    let $c = 0b1010_1010;
                    $expression
                };
                Self($ternary_logic::<TRUTH_TABLE>($a.0, $b.0, $c.0))
            }
        }
    )*};
}

/// Defines the required methods of [`Gates`] for a 256-bit register.
macro_rules! splat_and_shifts_for_256_bits {
    () => {
        intrinsic_methods! {
            fn splat(word: u64) -> Self {
                Self(_mm256_set1_epi64x(word as i64))
            }

            fn shl(self, bits: u32) -> Self {
                Self(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
            }

            fn shr(self, bits: u32) -> Self {
                Self(_mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
            }
        }
    };
}

impl Gates for Avx2 {
    splat_and_shifts_for_256_bits!();
}

impl Gates for HalfAvx512 {
    const HAS_FAST_SELECT: bool = true;

    splat_and_shifts_for_256_bits!();
    with_three_input_gates!(define_ternary_logic_methods, _mm256_ternarylogic_epi64);
}

impl Gates for Avx512 {
    const HAS_FAST_SELECT: bool = true;

    with_three_input_gates!(define_ternary_logic_methods, _mm512_ternarylogic_epi64);

    intrinsic_methods! {
        fn splat(word: u64) -> Self {
            Self(_mm512_set1_epi64(word as i64))
        }

        fn shl(self, bits: u32) -> Self {
            Self(_mm512_sllv_epi64(self.0, _mm512_set1_epi64(bits.into())))
        }

        fn shr(self, bits: u32) -> Self {
            Self(_mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into())))
        }
    }
}

/// Implements [`RowVector`] and [`EightRows`] for a 256-bit register.
macro_rules! impl_rows_for_256_bits {
    ($register:ident) => {
        impl RowVector for $register {
            intrinsic_methods! {
                fn previous_lanes(self) -> Self {
                    let source_lanes = _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6);
                    Self(_mm256_permutevar8x32_epi32(self.0, source_lanes))
                }

                fn next_lanes(self) -> Self {
                    let source_lanes = _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0);
                    Self(_mm256_permutevar8x32_epi32(self.0, source_lanes))
                }
            }
        }

        impl EightRows for $register {
            intrinsic_methods! {
                fn with_end_lanes(self, first: u32, last: u32) -> Self {
                    const FIRST_LANE: i32 = 0b0000_0001;
                    const LAST_LANE: i32 = 0b1000_0000;
                    let first = _mm256_set1_epi32(first as i32);
                    let last = _mm256_set1_epi32(last as i32);
                    let with_first = _mm256_blend_epi32::<FIRST_LANE>(self.0, first);
                    Self(_mm256_blend_epi32::<LAST_LANE>(with_first, last))
                }

                fn shl_lanes(self, bits: u32) -> Self {
                    Self(_mm256_sllv_epi32(self.0, _mm256_set1_epi32(bits as i32)))
                }

                fn shr_lanes(self, bits: u32) -> Self {
                    Self(_mm256_srlv_epi32(self.0, _mm256_set1_epi32(bits as i32)))
                }

                fn lanes_with_any(self, mask: u32) -> u8 {
                    let masked = _mm256_and_si256(self.0, _mm256_set1_epi32(mask as i32));
                    let is_zero = _mm256_cmpeq_epi32(masked, _mm256_setzero_si256());
                    // Take one bit from each lane. AVX2 has that instruction for 32-bit floats but
                    // not for 32-bit integers, hence the cast.
                    let zero_lanes = _mm256_movemask_ps(_mm256_castsi256_ps(is_zero));
                    !zero_lanes as u8
                }
            }
        }
    };
}

impl_rows_for_256_bits!(Avx2);
impl_rows_for_256_bits!(HalfAvx512);

impl RowVector for Avx512 {
    // Given the same register twice, `alignr::<N>` rotates it: lane `i` takes lane `(i + N) % 16`.
    intrinsic_methods! {
        fn previous_lanes(self) -> Self {
            Self(_mm512_alignr_epi32::<15>(self.0, self.0))
        }

        fn next_lanes(self) -> Self {
            Self(_mm512_alignr_epi32::<1>(self.0, self.0))
        }
    }
}

impl Vector for Avx2 {
    type EightRows = Self;
    type WidestRows = Self;

    intrinsic_methods! {
        // Each pair of bits in the constant names a source lane. The leftmost pair is for lane 3.
        fn previous_lanes(self) -> Self {
            Self(_mm256_permute4x64_epi64::<0b10_01_00_11>(self.0))
        }

        fn next_lanes(self) -> Self {
            Self(_mm256_permute4x64_epi64::<0b00_11_10_01>(self.0))
        }

        fn high_bits_of_bytes(self) -> u64 {
            u64::from(_mm256_movemask_epi8(self.0) as u32)
        }

        fn transpose(matrix: &mut [Self]) {
            // Transpose each of the four 2x2 quarters of the matrix.
            for row in [0, 2] {
                let upper = matrix[row].0;
                let lower = matrix[row + 1].0;
                matrix[row] = Self(_mm256_unpacklo_epi64(upper, lower));
                matrix[row + 1] = Self(_mm256_unpackhi_epi64(upper, lower));
            }

            // Swap the top right quarter with the bottom left quarter.
            const LOW_HALVES: i32 = 0x20;
            const HIGH_HALVES: i32 = 0x31;
            for row in [0, 1] {
                let upper = matrix[row].0;
                let lower = matrix[row + 2].0;
                matrix[row] = Self(_mm256_permute2x128_si256::<LOW_HALVES>(upper, lower));
                matrix[row + 2] = Self(_mm256_permute2x128_si256::<HIGH_HALVES>(upper, lower));
            }
        }
    }
}

impl Vector for Avx512 {
    type EightRows = HalfAvx512;
    type WidestRows = Self;

    intrinsic_methods! {
        // Given the same register twice, `alignr::<N>` rotates it: lane `i` takes `(i + N) % 8`.
        fn previous_lanes(self) -> Self {
            Self(_mm512_alignr_epi64::<7>(self.0, self.0))
        }

        fn next_lanes(self) -> Self {
            Self(_mm512_alignr_epi64::<1>(self.0, self.0))
        }

        fn high_bits_of_bytes(self) -> u64 {
            _mm512_movepi8_mask(self.0)
        }

        // Number the 64 words in binary as `rrrlll`, by row and lane. Interleaving the first 32
        // words with the last 32 moves each word to `rrlllr`. After three such passes the word is
        // at `lllrrr`, so its row and lane have swapped.
        fn transpose(matrix: &mut [Self]) {
            // These pick lanes from two registers: 0 to 7 from one, and 8 to 15 from the other.
            let low_lanes = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
            let high_lanes = _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15);
            for _ in 0..3 {
                let top_rows = [matrix[0], matrix[1], matrix[2], matrix[3]];
                let bottom_rows = [matrix[4], matrix[5], matrix[6], matrix[7]];
                for row in 0..4 {
                    let top = top_rows[row].0;
                    let bottom = bottom_rows[row].0;
                    matrix[2 * row] = Self(_mm512_permutex2var_epi64(top, low_lanes, bottom));
                    matrix[2 * row + 1] = Self(_mm512_permutex2var_epi64(top, high_lanes, bottom));
                }
            }
        }
    }
}

//! AVX2 and AVX-512.
//!
//! The types are private to this file, and are reached only from the two functions that enable
//! their instruction sets. So whenever one of their methods runs, the processor has its
//! instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Gates, Job, Octet, Rows, Vector};

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(crate) fn with_avx2<J: Job>(job: J) -> J::Output {
    job.run::<Avx2>()
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,bmi2,popcnt")]
pub(crate) fn with_avx512<J: Job>(job: J) -> J::Output {
    job.run::<Avx512>()
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Avx2(__m256i);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Avx512(__m512i);

/// Half a register of AVX-512, which still has its gates of three inputs.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct HalfAvx512(__m256i);

operators!(Avx2: BitAnd::bitand = _mm256_and_si256, BitOr::bitor = _mm256_or_si256, BitXor::bitxor = _mm256_xor_si256);
operators!(HalfAvx512:
    BitAnd::bitand = _mm256_and_si256, BitOr::bitor = _mm256_or_si256, BitXor::bitxor = _mm256_xor_si256
);
operators!(Avx512:
    BitAnd::bitand = _mm512_and_si512, BitOr::bitor = _mm512_or_si512, BitXor::bitxor = _mm512_xor_si512
);

/// What [`Avx2`] and [`HalfAvx512`] have in common, which is all but their gates.
macro_rules! of_256_bits {
    ($register:ident { $($gates:tt)* }) => {
        impl Gates for $register {
            $($gates)*

            intrinsics! {
                fn splat(word: u64) -> Self { Self(_mm256_set1_epi64x(word as i64)) }
                fn shl(self, bits: u32) -> Self { Self(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into()))) }
                fn shr(self, bits: u32) -> Self { Self(_mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into()))) }
            }
        }

        impl Rows for $register {
            intrinsics! {
                fn previous_lanes(self) -> Self {
                    Self(_mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6)))
                }
                fn next_lanes(self) -> Self {
                    Self(_mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0)))
                }
            }
        }

        impl Octet for $register {
            intrinsics! {
                fn with_ends(self, first: u32, last: u32) -> Self {
                    let started = _mm256_blend_epi32::<0x01>(self.0, _mm256_set1_epi32(first as i32));
                    Self(_mm256_blend_epi32::<0x80>(started, _mm256_set1_epi32(last as i32)))
                }
                fn shl_lanes(self, bits: u32) -> Self {
                    Self(_mm256_sllv_epi32(self.0, _mm256_set1_epi32(bits as i32)))
                }
                fn shr_lanes(self, bits: u32) -> Self {
                    Self(_mm256_srlv_epi32(self.0, _mm256_set1_epi32(bits as i32)))
                }
                fn lanes_with(self, mask: u32) -> u8 {
                    let masked = _mm256_and_si256(self.0, _mm256_set1_epi32(mask as i32));
                    !_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(masked, _mm256_setzero_si256()))) as u8
                }
            }
        }
    };
}

of_256_bits!(Avx2 {});

impl Vector for Avx2 {
    type Octet = Self;
    type Octets = Self;

    intrinsics! {
            fn previous_lanes(self) -> Self { Self(_mm256_permute4x64_epi64::<0b10_01_00_11>(self.0)) }
            fn next_lanes(self) -> Self { Self(_mm256_permute4x64_epi64::<0b00_11_10_01>(self.0)) }
            fn high_bits_of_bytes(self) -> u64 { (_mm256_movemask_epi8(self.0) as u32).into() }

            fn transpose(square: &mut [Self]) {
                for at in [0, 2] {
    let one = square[at].0;
    let other = square[at + 1].0;
                    square[at] = Self(_mm256_unpacklo_epi64(one, other));
                    square[at + 1] = Self(_mm256_unpackhi_epi64(one, other));
                }
                for at in [0, 1] {
    let one = square[at].0;
    let other = square[at + 2].0;
                    square[at] = Self(_mm256_permute2x128_si256::<0x20>(one, other));
                    square[at + 2] = Self(_mm256_permute2x128_si256::<0x31>(one, other));
                }
            }
        }
}

macro_rules! as_single_instructions {
    ($instruction:ident $($name:ident($a:ident, $b:ident, $c:ident) = $body:expr;)*) => {$(
        intrinsics! {
            fn $name($a: Self, $b: Self, $c: Self) -> Self {
                // These three bytes run through all eight inputs, so the gate turns them into its
                // truth table.
                const TABLE: i32 = {
let $a = 0xF0;
let $b = 0xCC;
let $c = 0xAA;
                    $body
                };
                Self($instruction::<TABLE>($a.0, $b.0, $c.0))
            }
        }
    )*};
}

of_256_bits!(HalfAvx512 {
    const HAS_SELECT: bool = true;

    gates!(as_single_instructions _mm256_ternarylogic_epi64);
});

impl Gates for Avx512 {
    const HAS_SELECT: bool = true;

    gates!(as_single_instructions _mm512_ternarylogic_epi64);

    intrinsics! {
        fn splat(word: u64) -> Self { Self(_mm512_set1_epi64(word as i64)) }
        fn shl(self, bits: u32) -> Self { Self(_mm512_sllv_epi64(self.0, _mm512_set1_epi64(bits.into()))) }
        fn shr(self, bits: u32) -> Self { Self(_mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into()))) }
    }
}

impl Rows for Avx512 {
    intrinsics! {
        fn previous_lanes(self) -> Self { Self(_mm512_alignr_epi32::<15>(self.0, self.0)) }
        fn next_lanes(self) -> Self { Self(_mm512_alignr_epi32::<1>(self.0, self.0)) }
    }
}

impl Vector for Avx512 {
    type Octet = HalfAvx512;
    type Octets = Self;

    intrinsics! {
        fn previous_lanes(self) -> Self { Self(_mm512_alignr_epi64::<7>(self.0, self.0)) }
        fn next_lanes(self) -> Self { Self(_mm512_alignr_epi64::<1>(self.0, self.0)) }
        fn high_bits_of_bytes(self) -> u64 { _mm512_movepi8_mask(self.0) }

        fn transpose(square: &mut [Self]) {
            // Three perfect shuffles exchange the three bits of a vector's number for those of a
            // lane's.
            let low = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
            let high = _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15);
            for _ in 0..3 {
                let before = [square[0], square[1], square[2], square[3], square[4], square[5], square[6], square[7]];
                for at in 0..4 {
                    square[2 * at] = Self(_mm512_permutex2var_epi64(before[at].0, low, before[at + 4].0));
                    square[2 * at + 1] = Self(_mm512_permutex2var_epi64(before[at].0, high, before[at + 4].0));
                }
            }
        }
    }
}

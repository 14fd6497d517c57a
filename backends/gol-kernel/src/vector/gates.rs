//! Logic gates that work on every bit of a SIMD register at once.
//!
//! AVX-512 can compute any function of three inputs in one instruction. The circuits are therefore
//! written in gates of three inputs, which other instruction sets build from `&`, `|`, `^` and `!`.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Passes the list of three-input gates to the macro `$define`, which makes a method for each gate.
/// An optional `$argument` is passed before the list. AVX-512 uses it to name an intrinsic.
///
/// The default methods of [`Gates`] and the truth tables for AVX-512 both come from this one list,
/// so they cannot differ.
macro_rules! with_three_input_gates {
    ($define:ident $(, $argument:ident)?) => {
        $define! {
            $($argument)?

            /// Set where an odd number of the inputs are set.
            parity(a, b, c) = a ^ b ^ c;
            /// Set where at least two of the inputs are set.
            majority(a, b, c) = (a & b) | ((a ^ b) & c);
            /// Set where one or two of the inputs are set.
            not_all_equal(a, b, c) = (a ^ b) | (a ^ c);
            /// `b` where `a` is set, and `c` elsewhere.
            select(a, b, c) = c ^ (a & (b ^ c));
            /// `a`, inverted where both `b` and `c` are set.
            xor_and(a, b, c) = a ^ (b & c);
            /// `a`, inverted where `b` is set and `c` is not.
            xor_and_not(a, b, c) = a ^ (b & !c);
            /// Set where `a` is set and `b` equals `c`.
            and_equal(a, b, c) = a & !(b ^ c);
            /// Set where `a` is set and at least one of `b` and `c` is set.
            and_or(a, b, c) = a & (b | c);
        }
    };
}

#[cfg(target_arch = "x86_64")]
pub(super) use with_three_input_gates;

/// Defines each gate as a method that evaluates the gate's expression.
macro_rules! define_default_methods {
    ($(
        $(#[$doc:meta])*
        $gate:ident($a:ident, $b:ident, $c:ident) = $expression:expr;
    )*) => {$(
        $(#[$doc])*
        #[inline(always)]
        fn $gate($a: Self, $b: Self, $c: Self) -> Self {
            $expression
        }
    )*};
}

/// A SIMD register in which each bit is a cell.
pub(crate) trait Gates:
    bytemuck::Pod
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// Whether [`select`](Self::select) takes only one instruction.
    const HAS_FAST_SELECT: bool = false;

    /// A register that is filled with copies of `word`.
    fn splat(word: u64) -> Self;

    /// Shifts each lane towards its high bit. `bits` must be less than the width of a lane.
    fn shl(self, bits: u32) -> Self;

    /// Shifts each lane towards its low bit. `bits` must be less than the width of a lane.
    fn shr(self, bits: u32) -> Self;

    with_three_input_gates!(define_default_methods);
}

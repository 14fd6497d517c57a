//! The integer types in which running sums of cells are kept.
//!
//! A running sum may overflow and wrap round. That is harmless, because a count of cells is a
//! difference of sums, and so comes out right provided that the count itself fits in the type. The
//! narrowest such type is used, as it puts the most sums in one SIMD vector.

use bytemuck::Pod;

/// An unsigned integer with wrapping arithmetic.
pub(super) trait WrappingSum: Pod + Ord {
    /// Keeps as many of the low bits of `count` as fit.
    fn from_count(count: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! impl_wrapping_sum {
    ($integer:ty) => {
        impl WrappingSum for $integer {
            #[inline(always)]
            fn from_count(count: u32) -> Self {
                count as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    };
}

impl_wrapping_sum!(u8);
impl_wrapping_sum!(u16);
impl_wrapping_sum!(u32);

//! Macros that wrap SIMD intrinsics in safe methods, for the x86 and NEON register types.

/// Defines methods that are `#[inline(always)]`, and whose bodies are each in an `unsafe` block.
///
/// The only unsafe calls in a body must be intrinsics that work on registers alone. The module that
/// uses this macro must explain, in its first comment, how it knows that the processor has those
/// instructions.
macro_rules! intrinsic_methods {
    ($(
        fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block
    )*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $result)? {
            // SAFETY: the module that uses this macro guarantees that the processor has the
            // instructions, and the instructions touch no memory.
            unsafe { $body }
        }
    )*};
}

/// Implements `&`, `|`, `^` and `!` for a type that wraps a register, given the intrinsics for the
/// first three.
macro_rules! impl_bit_operators {
    ($register:ident, and = $and:ident, or = $or:ident, xor = $xor:ident) => {
        impl BitAnd for $register {
            type Output = Self;

            intrinsic_methods! {
                fn bitand(self, other: Self) -> Self {
                    Self($and(self.0, other.0))
                }
            }
        }

        impl BitOr for $register {
            type Output = Self;

            intrinsic_methods! {
                fn bitor(self, other: Self) -> Self {
                    Self($or(self.0, other.0))
                }
            }
        }

        impl BitXor for $register {
            type Output = Self;

            intrinsic_methods! {
                fn bitxor(self, other: Self) -> Self {
                    Self($xor(self.0, other.0))
                }
            }
        }

        impl Not for $register {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
}

pub(super) use {impl_bit_operators, intrinsic_methods};

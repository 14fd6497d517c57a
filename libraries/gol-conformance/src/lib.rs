//! The test suite that every backend passes. A backend is a way to store and advance Life's cells:
//! either a grid, which implements [`Backend`](gol_core::Backend), or an
//! [`Engine`](gol_core::Engine). One line gives a grid the whole suite, as a `#[test]`:
//!
//! ```
//! # use gol_grid_set::SetGrid as MyGrid;
//! #[cfg(test)]
//! gol_conformance::conformance!(MyGrid, [Unbounded]);
//! ```
//!
//! The list in brackets declares the backend's [`Capability`]s, or the [`BoardShape`] of a backend
//! that has a fixed size. A declared capability must work. A case that needs any other capability
//! must either work or be refused. The error must then say what is unsupported, or which limit was
//! reached.
//!
//! The suite stops at the first failure. It shrinks that case to the fewest cells, draws them, and
//! names the likely cause where it can tell. A call that panics is reported in the same way.
//!
//! The macros also report a call that does not return. A grid has 3 seconds for a call and an
//! engine has 20, with more for large cases. For a debugger or a very slow machine, set the
//! environment variable `GOL_PATIENCE` to another number of seconds.
//!
//! The checks are the functions in [`grid`] and [`engine`], which return a `Result`. Their random
//! cases are seeded, and their expected cells come from an **oracle**: a plain implementation of
//! Life that shares no code with `gol-core`. For tests of your own there is [`assert_grid_eq!`].

#[doc(hidden)]
pub mod assertion;
mod broken_rule;
mod call;
mod capability;
mod cases;
mod convert;
pub mod engine;
mod failure;
mod fault;
mod figure;
pub mod grid;
mod oracle;
mod panics;
mod require;
mod shrink;
mod states;
mod watchdog;

pub use capability::{BoardShape, Capability};
pub use failure::Failure;

/// Gives a [`Backend`](gol_core::Backend) the whole suite, as one test in a module named
/// `conformance`.
///
/// ```
/// # use gol_grid_set::SetGrid as Board;
/// #[cfg(test)]
/// gol_conformance::conformance!(Board, [Wrapping(64, 48)]);
/// ```
///
/// To test several backends in one file, give each its own module name:
/// `conformance!(my_tests: MyGrid, [Unbounded])`.
#[macro_export]
macro_rules! conformance {
    ($module:ident: $grid:ty, $capabilities:tt) => {
        #[cfg(test)]
        mod $module {
            #[allow(unused_imports, reason = "the arguments may need nothing from the parent")]
            use super::*;

            #[test]
            fn every_check() -> ::core::result::Result<(), $crate::Failure> {
                $crate::conformance!(@check $grid, $capabilities)
            }
        }
    };

    // The rules that start with `@` are internal. `@check` runs the suite: on a board if the
    // declaration looks like `[Fixed(64, 48)]`, and otherwise with a list of capabilities.
    (@check $grid:ty, [$shape:ident($width:expr, $height:expr) $(,)?]) => {{
        let width = $crate::conformance!(@side $width);
        let height = $crate::conformance!(@side $height);
        $crate::grid::every_check_on_board::<$grid>($crate::BoardShape::$shape(width, height))
    }};
    (@check $grid:ty, $capabilities:tt) => {
        $crate::grid::every_check::<$grid>($crate::conformance!(@list $capabilities))
    };

    // `@list` turns `[Unbounded, Finite]` into a slice of `Capability`s.
    (@list [$($capability:ident),* $(,)?]) => {
        &[$($crate::Capability::$capability),*]
    };
    (@list $other:tt) => {
        ::core::compile_error!(
            "declare capabilities, as in [Unbounded], or for a grid one board: [Fixed(64, 48)]"
        )
    };

    // `@side` turns a width or height of any integer type into a `usize`. A value that does not fit
    // becomes 0, which the suite reports as an invalid size.
    (@side $side:expr) => {
        <usize as ::core::convert::TryFrom<_>>::try_from($side).unwrap_or(0)
    };

    // With no module name given, the module is named `conformance`.
    ($grid:ty, $capabilities:tt) => {
        $crate::conformance!(conformance: $grid, $capabilities);
    };
}

/// Gives an [`Engine`](gol_core::Engine) the whole suite, as one test in a module with the given
/// name.
///
/// The second argument is an expression that makes a new engine. To test several variants of the
/// engine, add a last argument such as `for set in InstructionSet::available()`, and use `set` in
/// the expression. Each check then runs once for each variant. The suite varies the number of
/// threads itself.
///
/// ```
/// # use gol_grid_set::SetGrid;
/// #[cfg(test)]
/// gol_conformance::engine_conformance!(stepper, gol_core::Stepper::<SetGrid>::new(), [Unbounded]);
/// ```
#[macro_export]
macro_rules! engine_conformance {
    // With no `for` clause, add one that runs once.
    ($module:ident, $engine:expr, $capabilities:tt) => {
        $crate::engine_conformance!($module, $engine, $capabilities, for _only in [()]);
    };
    ($module:ident, $engine:expr, $capabilities:tt, for $variant:ident in $variants:expr) => {
        #[cfg(test)]
        mod $module {
            #[allow(unused_imports, reason = "the arguments may need nothing from the parent")]
            use super::*;

            #[test]
            fn every_check() -> ::core::result::Result<(), $crate::Failure> {
                $crate::engine::every_check($crate::conformance!(@list $capabilities), |check| {
                    for $variant in $variants {
                        check(&mut $engine)?;
                    }
                    ::core::result::Result::Ok(())
                })
            }
        }
    };
}

/// Asserts that two grids have the same alive cells in the same places, and otherwise shows both as
/// pictures.
///
/// The actual grid comes first, and the expected grid second. Either may be a grid of any backend,
/// a [`Pattern`](gol_core::Pattern), or a text picture whose first symbol is at the origin. A
/// message may follow, as in [`assert_eq!`].
///
/// ```
/// use gol_conformance::assert_grid_eq;
/// use gol_core::{Backend, tick};
/// use gol_grid_set::SetGrid;
///
/// let blinker = SetGrid::from_picture("...\nOOO")?;
/// assert_grid_eq!(tick(&blinker), ".O.\n.O.\n.O.");
/// assert_grid_eq!(blinker.after(2), blinker, "its period is {}", 2);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[macro_export]
macro_rules! assert_grid_eq {
    ($got:expr, $expected:expr $(,)?) => {
        $crate::assert_grid_eq!($got, $expected, "the grids differ")
    };
    ($got:expr, $expected:expr, $($message:tt)+) => {{
        #[allow(unused_imports, reason = "both arguments may use the same trait")]
        use $crate::assertion::{GridCells as _, OtherCells as _};
        if let ::core::result::Result::Err(failure) =
            $crate::assertion::same_grids($got.asserted_cells(), $expected.asserted_cells())
        {
            ::core::panic!("{}\n{}", ::core::format_args!($($message)+), failure);
        }
    }};
}

//! The suite that every backend passes. One line gives a backend all of it, as a `#[test]`:
//!
//! ```
//! # use gol_grid_set::SetGrid as MyGrid;
//! #[cfg(test)]
//! gol_conformance::conformance!(MyGrid, [Unbounded]);
//! ```
//!
//! The list names the backend's [`Capability`]s, or its one [`BoardShape`]. A declared capability
//! must work. An undeclared one must work, or be refused with an error that names it or a limit.
//!
//! The suite stops at the first thing that is wrong. It cuts that case down to the fewest cells,
//! shows them as pictures, and names the likely cause where it can tell. A call that panics is
//! shown in the same way. The macros also report one that does not return: a grid has 3 seconds for
//! a call and an engine 20, and more for large cases. The environment variable `GOL_PATIENCE` gives
//! another number of seconds, for a debugger or a very slow machine.
//!
//! The checks are the functions in [`grid`] and [`engine`], which return a `Result`. They are
//! seeded, and compare with an oracle, a plain Life that shares no code with `gol-core`. For tests
//! of your own there is [`assert_grid_eq!`].

#[doc(hidden)]
pub mod assertion;
mod capability;
mod cases;
pub mod engine;
mod failure;
mod fault;
mod figure;
pub mod grid;
mod oracle;
mod shrink;
mod states;
mod watch;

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
/// For several backends in one module, name each: `conformance!(my_tests: MyGrid, [Unbounded])`.
#[macro_export]
macro_rules! conformance {
    ($module:ident: $grid:ty, $capabilities:tt) => {
        #[cfg(test)]
        mod $module {
            #[allow(unused_imports)]
            use super::*;

            #[test]
            fn every_check() -> ::core::result::Result<(), $crate::Failure> {
                $crate::conformance!(@check $grid, $capabilities)
            }
        }
    };
    (@check $grid:ty, [$shape:ident($width:expr, $height:expr) $(,)?]) => {{
let width = $crate::conformance!(@side $width);
let height = $crate::conformance!(@side $height);
        $crate::grid::every_check_on_board::<$grid>($crate::BoardShape::$shape(width, height))
    }};
    (@check $grid:ty, $capabilities:tt) => {
        $crate::grid::every_check::<$grid>($crate::conformance!(@list $capabilities))
    };
    (@list [$($capability:ident),* $(,)?]) => { &[$($crate::Capability::$capability),*] };
    (@list $other:tt) => {
        ::core::compile_error!("declare capabilities, as in [Unbounded], or for a grid one board: [Fixed(64, 48)]")
    };
    // A side is a constant of any integer type. The suite refuses 0.
    (@side $side:expr) => { <usize as ::core::convert::TryFrom<_>>::try_from($side).unwrap_or(0) };
    ($grid:ty, $capabilities:tt) => { $crate::conformance!(conformance: $grid, $capabilities); };
}

/// Gives an [`Engine`](gol_core::Engine) the whole suite, as one test in a module with the given
/// name.
///
/// The expression makes an engine. With a `for` clause, each check runs once for each variant, such
/// as each SIMD kernel. The suite varies the number of threads itself.
///
/// ```
/// # use gol_grid_set::SetGrid;
/// #[cfg(test)]
/// gol_conformance::engine_conformance!(stepper, gol_core::Stepper::<SetGrid>::new(), [Unbounded]);
/// ```
#[macro_export]
macro_rules! engine_conformance {
    ($module:ident, $engine:expr, $capabilities:tt) => {
        $crate::engine_conformance!($module, $engine, $capabilities, for _only in [()]);
    };
    ($module:ident, $engine:expr, $capabilities:tt, for $variant:ident in $variants:expr) => {
        #[cfg(test)]
        mod $module {
            #[allow(unused_imports)]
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
/// The grid that was got comes first. Either may be of any backend, a
/// [`Pattern`](gol_core::Pattern), or a text picture whose first symbol is at the origin. A message
/// may follow, as in [`assert_eq!`].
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
    ($got:expr, $expected:expr $(,)?) => { $crate::assert_grid_eq!($got, $expected, "the grids differ") };
    ($got:expr, $expected:expr, $($message:tt)+) => {{
        #[allow(unused_imports)]
        use $crate::assertion::{GridCells as _, OtherCells as _};
        if let ::core::result::Result::Err(failure) =
            $crate::assertion::same_grids($got.asserted_cells(), $expected.asserted_cells())
        {
            ::core::panic!("{}\n{}", ::core::format_args!($($message)+), failure);
        }
    }};
}

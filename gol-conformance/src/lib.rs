//! The suite that every backend passes. One line gives a backend all of it, as `#[test]`s:
//!
//! ```
//! # use gol_grid_set::SetGrid as MyGrid;
//! gol_conformance::conformance!(MyGrid, [Unbounded]);
//! ```
//!
//! The list names the backend's [`Capability`]s. A declared capability must work. An undeclared one
//! must work, or be refused with an error that names it or a limit.
//!
//! The macros only name tests. The checks are the functions in [`grid`] and [`engine`], which return a
//! `Result`. They are seeded, and compare with an oracle that shares no code with `gol-core`.

mod cases;
pub mod engine;
pub mod grid;
mod oracle;

use std::fmt;

/// What a backend says that it can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Capability {
    /// The unbounded plane, within ±2^62.
    Unbounded,
    /// The finite torus and the bounded plane.
    Finite,
    /// Cells beyond ±2^62.
    HugeCoordinates,
    /// Every other bounded grid: shifted, twisted, spherical, or infinite one way.
    AllGrids,
    /// For engines: every two-state rule, and not only the Life-like ones.
    AllRules,
    /// For engines: a million cells, and thousands of generations, in the time of a test.
    Fast,
    /// For engines: far more cells than memory could list, if they are copies of a few.
    HugePopulations,
}

/// A check that did not hold: the case, and the reason.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure(String);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// As `Display`, because this is what a failed test prints.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Failure {}

impl From<gol_core::Error> for Failure {
    fn from(error: gol_core::Error) -> Self {
        Self(format!("unexpected error: {error}"))
    }
}

/// Gives a [`Backend`](gol_core::Backend) the whole suite, in a module of tests named `conformance`.
///
/// For several backends in one module, name each: `conformance!(my_tests: MyGrid, [Unbounded])`.
#[macro_export]
macro_rules! conformance {
    ($module:ident: $grid:ty, $capabilities:tt) => {
        $crate::conformance!(@tests $module $grid, $capabilities:
            four_rules known_patterns queries other_rules closures questions symmetries values edges topologies);
    };
    (@tests $module:ident $grid:ty, $capabilities:tt: $($check:ident)*) => {
        #[cfg(test)]
        mod $module {
            #[allow(unused_imports)]
            use super::*;

            $(#[test]
            fn $check() -> ::core::result::Result<(), $crate::Failure> {
                $crate::grid::$check::<$grid>($crate::conformance!(@list $capabilities))
            })*
        }
    };
    (@list [$($capability:ident),* $(,)?]) => { &[$($crate::Capability::$capability),*] };
    ($grid:ty, $capabilities:tt) => { $crate::conformance!(conformance: $grid, $capabilities); };
}

/// Gives an [`Engine`](gol_core::Engine) the whole suite, in a module of tests with the given name.
///
/// The expression makes an engine. With a `for` clause, each test runs once for each variant, such as
/// each SIMD kernel. The suite varies the number of threads itself.
///
/// ```
/// # use gol_grid_set::SetGrid;
/// gol_conformance::engine_conformance!(stepper, gol_core::Stepper::<SetGrid>::new(), [Unbounded]);
/// ```
#[macro_export]
macro_rules! engine_conformance {
    ($module:ident, $engine:expr, $capabilities:tt) => {
        $crate::engine_conformance!($module, $engine, $capabilities, for _only in [()]);
    };
    ($module:ident, $engine:expr, $capabilities:tt, for $variant:ident in $variants:expr) => {
        $crate::engine_conformance!(@tests $module, $engine, $capabilities, $variant, $variants;
            known_patterns rules_and_grids views interruptions limits large_soups escaping_ships);
    };
    (@tests $module:ident, $engine:expr, $capabilities:tt, $variant:ident, $variants:expr; $($check:ident)*) => {
        #[cfg(test)]
        mod $module {
            #[allow(unused_imports)]
            use super::*;

            $(#[test]
            fn $check() -> ::core::result::Result<(), $crate::Failure> {
                for $variant in $variants {
                    $crate::engine::$check(&mut $engine, $crate::conformance!(@list $capabilities))?;
                }
                ::core::result::Result::Ok(())
            })*
        }
    };
}

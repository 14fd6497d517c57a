//! Races backends of your own against the built-in ones. See [`compare!`].

mod baseline;
mod bench_support;
mod board;
mod chart;
mod comparison;
mod contender;
mod grid_engine;
mod guard;
mod results;
mod table;
mod timer;
mod workload;

pub use bench_support::{is_wanted, soup, time_run, torus};
pub use comparison::Comparison;
pub use table::Table;

/// The whole of a benchmark that races these backends beside the built-in ones.
///
/// It writes `main`, so the file needs `harness = false` in its `[[bench]]` entry:
///
/// ```no_run
/// # use gol::grids::{ListGrid as MyOtherGrid, SetGrid as MyGrid};
/// gol_bench::compare!(MyGrid, MyOtherGrid);
/// ```
///
/// Each backend runs the workloads that fit it and that it can finish within a second. A grid is
/// run by [`Backend::after`](gol::Backend::after). A board of fixed size is measured up, and gets a
/// soup of its own size too. Every result is checked, and a wrong one or a panic fails the
/// benchmark. It ends with one table, and the path of an SVG chart. A backend that is stuck for a
/// minute ends it early, with an error.
///
/// Two more rows are a baseline: Life in fifteen lines with a hash map, with `i64` and with
/// `BigInt` coordinates.
///
/// The timing is criterion's, and so are the arguments: `cargo bench -- glider` runs only what has
/// that in its name.
///
/// After a semicolon come expressions that each make an [`Engine`](gol::Engine):
///
/// ```no_run
/// # use gol::{engines::TileEngine as MyEngine, grids::SetGrid as MyGrid};
/// gol_bench::compare!(MyGrid; MyEngine::new());
/// ```
#[macro_export]
macro_rules! compare {
    ($($grid:ty),* $(,)?) => { $crate::compare!($($grid),*;); };
    ($($grid:ty),* ; $($engine:expr),* $(,)?) => {
        fn main() -> ::std::process::ExitCode {
            $crate::Comparison::default()
                $(.grid::<$grid>(::core::stringify!($grid)))*
                $(.engine(::core::stringify!($engine), || $engine))*
                .run(::core::option_env!("CARGO_TARGET_TMPDIR").unwrap_or("target"), ::core::env!("CARGO_CRATE_NAME"))
        }
    };
}

//! Benchmarks your own Game of Life backends against the built-in ones. Start with [`compare!`].

mod baseline;
mod bench_support;
mod chart;
mod comparison;
mod contender;
mod fitted;
mod fixed_board;
mod grid_engine;
mod guard;
mod results;
mod single_call;
mod table;
mod timer;
mod workload;

pub use bench_support::{is_wanted, soup, time_run, torus};
pub use comparison::Comparison;
pub use table::Table;

/// Defines a complete benchmark, which compares the given backends with the built-in ones.
///
/// The macro writes `main`, so the file needs `harness = false` in its `[[bench]]` entry:
///
/// ```no_run
/// # use gol::grids::{ListGrid as MyOtherGrid, SetGrid as MyGrid};
/// gol_bench::compare!(MyGrid, MyOtherGrid);
/// ```
///
/// A *workload* is a pattern and a number of generations. Each backend runs the workloads that it
/// has room for and can finish within a second. A grid is run by
/// [`Backend::after`](gol::Backend::after). If a backend turns out to have a board of fixed size,
/// it also runs a random pattern that fills that board.
///
/// Every result is checked, and a wrong result or a panic fails the benchmark. A backend that is
/// stuck for a minute ends the benchmark early, with an error.
///
/// The benchmark ends by printing one table, and the path of an SVG chart. The table's last two
/// rows are a baseline: Life written in fifteen lines with a hash map. One row uses `i64`
/// coordinates, and the other `BigInt`.
///
/// The `criterion` crate does the timing, and reads the command line. For example,
/// `cargo bench -- glider` runs only the cases that have `glider` in their names.
///
/// To benchmark an [`Engine`](gol::Engine), put an expression that creates it after a semicolon:
///
/// ```no_run
/// # use gol::{engines::TileEngine as MyEngine, grids::SetGrid as MyGrid};
/// gol_bench::compare!(MyGrid; MyEngine::new());
/// ```
#[macro_export]
macro_rules! compare {
    // Grids only: add the semicolon, followed by no engines.
    ($($grid:ty),* $(,)?) => {
        $crate::compare!($($grid),*;);
    };
    ($($grid:ty),* ; $($engine:expr),* $(,)?) => {
        fn main() -> ::std::process::ExitCode {
            let chart_folder = ::core::option_env!("CARGO_TARGET_TMPDIR").unwrap_or("target");
            let benchmark_name = ::core::env!("CARGO_CRATE_NAME");
            $crate::Comparison::default()
                $(.grid::<$grid>(::core::stringify!($grid)))*
                $(.engine(::core::stringify!($engine), || $engine))*
                .run(chart_folder, benchmark_name)
        }
    };
}

//! Times every built-in backend on the same patterns, and ends with one table and a chart.
//!
//! Run it with `cargo bench`. To time only one backend, name it: `cargo bench -- tile`.

gol_bench::compare!();

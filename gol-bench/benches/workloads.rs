//! Every registered backend on the same workloads, ending with one table and a chart.
//!
//! `cargo bench`, or `cargo bench -- tile` for some of it.

gol_bench::compare!();

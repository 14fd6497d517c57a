//! Tests of the `gol` command, which run it as a separate process, as a user would.

// Helpers.
mod golly_comparison;
mod golly_support;
mod random;
mod support;

// Tests.
mod building;
mod census;
mod census_input;
mod contract;
mod golly;
mod golly_states;
mod golly_tables;
mod identify;
mod long_runs;
mod manual;
mod many_patterns;
#[cfg(target_os = "linux")]
mod memory;
mod pictures;
mod replacing;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod slurm;
mod states;
#[cfg(unix)]
mod targets;
#[cfg(target_os = "linux")]
mod terminal;

//! `gol census` and `gol merge`.
//!
//! A *census* runs many soups, which are patches of random cells, and counts the objects that they
//! leave. It can be split into *shards*, to be run on separate machines and merged afterwards. The
//! crate `gol-census` does the counting, and `docs/census.md` is the manual.

mod count;
mod merge;
mod output;
mod soup_splitter;
mod stdin_soups;

pub(crate) use count::CensusArgs;
pub(crate) use merge::MergeArgs;

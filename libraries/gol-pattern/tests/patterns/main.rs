//! Tests of patterns and grids. Most compare a result with one that is worked out from a plain
//! collection of cells.

mod edges;
mod pictures;
mod rasters;
mod soups;
mod states;
mod support;
mod two_states;

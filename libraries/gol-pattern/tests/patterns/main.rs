//! Patterns and grids, against plain lists of cells.

mod edges;
mod states;
mod two_states;

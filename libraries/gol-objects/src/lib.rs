//! Separates the cells of a settled pattern into objects, such as blocks and gliders, and names
//! them. `gol-identify` and `gol-census` build on this crate.
//!
//! There are three steps:
//!
//! 1. The [`finder`] cuts the cells into [clusters](cluster), which are groups of cells that each
//!    repeat when left alone. The sequence of phases that a cluster repeats is its [`orbit`].
//! 2. A cluster may be several objects that lie close together, so [`separate`] splits it further.
//! 3. [`apgcode`] gives each object its standard code, and [`names`] its common name.

pub mod apgcode;
pub mod cells;
pub mod cluster;
mod compact;
pub mod finder;
pub mod grid_symmetry;
pub mod list_rule;
pub mod meetings;
pub mod memory;
pub mod names;
pub mod near;
mod neighbourhood;
pub mod orbit;
pub mod separate;
mod shape_cache;
pub mod union_find;

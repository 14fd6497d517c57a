//! The exact separation of settled cells into objects, and their names. `gol-identify` and
//! `gol-census` build on it.
//!
//! `finder` cuts cells into `cluster`s that never touch, each of which goes round an `orbit` of
//! phases. `separate` splits a cluster into objects, and `apgcode` names them.

pub mod apgcode;
pub mod cells;
pub mod cluster;
pub mod finder;
pub mod list_rule;
pub mod meetings;
pub mod memory;
pub mod names;
pub mod near;
pub mod orbit;
pub mod separate;
pub mod turn;
pub mod union_find;

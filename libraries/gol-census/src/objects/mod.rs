//! The exact separation of settled cells into objects, and their names.
//!
//! `finder` cuts cells into `cluster`s that never touch, each of which goes round an `orbit` of phases. `separate`
//! splits a cluster into objects, and `apgcode` names them.

pub(crate) mod apgcode;
pub(crate) mod cells;
pub(crate) mod cluster;
pub(crate) mod finder;
pub(crate) mod list_rule;
pub(crate) mod meetings;
pub(crate) mod names;
pub(crate) mod near;
pub(crate) mod orbit;
pub(crate) mod separate;
pub(crate) mod turn;
pub(crate) mod union_find;

//! The cases that the checks run: known patterns, seeded random patterns, and where to put them.

pub(crate) mod known;
pub(crate) mod placement;
pub(crate) mod random;

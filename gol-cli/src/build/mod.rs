//! The commands that build a pattern from others, and the one that finds the parts again.

mod convert;
pub(crate) mod find;
mod place;

pub(crate) use {convert::Convert, find::Find, place::Place};

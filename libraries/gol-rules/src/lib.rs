//! The rules of Life and of related cellular automata: how each is written, and what it does to a
//! cell.
//!
//! This crate knows no pattern and reads no file. It is given a rule file's text. `gol-core`
//! exports all of it.
//!
//! A [`Rule`] belongs to one family, such as Generations or Larger than Life. `families.rs` lists
//! them, and says how to add one.

mod cell;
mod colours;
mod families;
mod file;
mod generations;
mod hensel;
mod hexagonal;
mod history;
mod larger_than_life;
mod life_like;
mod names;
mod notation;
mod orientation;
mod parse_error;
mod rule;
#[cfg(feature = "serde")]
mod serialise;
mod summable;
mod table;
mod transition;
mod turn;
mod von_neumann;

pub use cell::CellState;
pub use larger_than_life::LargerThanLife;
pub use life_like::LifeLike;
pub use orientation::{Orientation, UnknownOrientation};
pub use parse_error::ParseRuleError;
pub use rule::Rule;
pub use summable::Summable;
pub use table::RuleTable;
pub use transition::Transition;

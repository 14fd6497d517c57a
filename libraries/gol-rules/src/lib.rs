//! The rules of Life and of related cellular automata: how each rule is written, and what it does
//! to a cell.
//!
//! The main type is [`Rule`]. A rule is parsed from a *rule string*, such as `B3/S23`, or from the
//! text of a *rule file*. Rule files come from the program Golly, and can define arbitrary rules.
//! This crate has no patterns and opens no files. `gol-core` re-exports all of its public items.
//!
//! Every rule belongs to one *family*, such as Generations or Larger than Life. `families.rs` lists
//! the families, and says how to add one.

mod background;
mod cell;
mod colours;
mod families;
mod file;
mod generations;
mod history;
mod larger_than_life;
mod life_like;
mod names;
mod neighbourhood;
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
mod unsupported;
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

//! The logic of a viewer and editor for Life patterns, for any front end. This crate uses no
//! terminal, thread, clock or file.
//!
//! ```text
//! keys -> Action -> reduce -> State -> screen
//!           ^         |
//!           |       Order
//!           +---- Player
//! ```
//!
//! The work is divided in two:
//!
//! - [`reduce`], the *reducer*, applies an [`Action`] to the [`State`]. It is pure and quick.
//!   Whenever the pattern must be run or changed, the reducer also returns an [`Order`].
//! - The [`Player`] owns the pattern, carries out orders, and answers with more actions. An order
//!   may take a long time, so a front end gives the player a thread of its own.
//!
//! The player sends each generation as a whole quadtree. So panning and zooming never wait for the
//! player, and the cost of drawing depends on the size of the screen and not on the population.
//!
//! A front end turns its input into actions, draws the state, times the frames, and implements
//! [`Host`].

mod actions;
mod camera;
mod edited_pattern;
mod editor;
mod history;
mod host;
mod player;
mod reducer;
mod remainder;
mod scene;
mod state;
#[cfg(test)]
mod tests;
mod timeline;
mod tool;
mod tool_reducer;

pub use actions::{Action, Edit, Order, Pointer, Question, SelectionAction};
pub use camera::{Camera, Cell, Patch};
pub use edited_pattern::EditedPattern;
pub use host::{Host, HostResult};
pub use player::Player;
pub use reducer::reduce;
pub use scene::{Scene, Speed};
pub use state::{Mode, State};
pub use tool::Floating;

//! Watching and editing a pattern, apart from any front end. It knows no terminal, thread, clock or
//! file.
//!
//! ```text
//! keys -> Action -> reduce -> State -> screen
//!           ^         |
//!           |       Order
//!           +---- Player
//! ```
//!
//! [`reduce`] is pure and quick. The [`Player`] obeys its orders, which may take long, so a front
//! end gives that a thread of its own. The player sends each generation as a quadtree. So panning
//! and zooming never wait for it, and drawing costs what the screen does, whatever the population.
//!
//! A front end turns its input into [`Action`]s, draws the [`State`], keeps the time, and is the
//! [`Host`].

mod actions;
mod camera;
mod edited;
mod editing;
mod editor;
mod history;
mod host;
mod player;
mod reducer;
mod scene;
mod state;
#[cfg(test)]
mod tests;
mod timeline;
mod tool;

pub use actions::{Action, Edit, Order, Pointer, Question, SelectionAction};
pub use camera::{Camera, Cell, Patch};
pub use edited::EditedPattern;
pub use host::{Host, Outcome};
pub use player::Player;
pub use reducer::reduce;
pub use scene::{Scene, Speed};
pub use state::{Mode, State};
pub use tool::Floating;

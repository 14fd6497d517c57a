//! Life as a comonad: write the rule for one cell, and let the grid apply it to every cell.
//!
//! A [`FocusedGrid`] is a rectangle of values with one of them in focus. [`conway_step`] returns
//! the next state of the focused cell. [`coflat_map`](FocusedGrid::coflat_map) calls it with the
//! focus on each cell in turn, and the results are the next generation. A *comonad* is a type that
//! has such a `coflat_map`, and a way to [`extract`](FocusedGrid::extract) the value in focus.
//!
//! ```
//! use gol_core::{Backend, CellState, Topology, tick};
//! use gol_grid_focused::{FocusedGrid, conway_step};
//!
//! let blinker = FocusedGrid::<CellState>::builder()
//!     .picture("OOO")
//!     .topology(Topology::torus(8, 8)?)
//!     .build()?;
//! assert_eq!(blinker.coflat_map(conway_step), tick(&blinker));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comonad;
mod life;

pub use comonad::{Boundary, FocusedGrid, ShapeError};
pub use life::conway_step;

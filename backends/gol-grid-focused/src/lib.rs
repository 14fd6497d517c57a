//! Life as a comonad: think locally, act globally.
//!
//! A [`FocusedGrid`] is a rectangle of values with one of them in focus. [`conway_step`] says what
//! becomes of the focused cell, and [`coflat_map`](FocusedGrid::coflat_map) asks that with the
//! focus on each cell in turn. The answers are the next generation.
//!
//! ```
//! use gol_core::{Backend, CellState, Topology, tick};
//! use gol_grid_focused::{FocusedGrid, conway_step};
//!
//! let blinker = FocusedGrid::<CellState>::builder().picture("OOO").topology(Topology::torus(8, 8)?).build()?;
//! assert_eq!(blinker.coflat_map(conway_step), tick(&blinker));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comonad;
mod life;

pub use comonad::{Boundary, FocusedGrid, ShapeError};
pub use life::conway_step;

//! A pattern's position and generation: when they matter, and the line that records them.
//!
//! A "frame" is the rectangle that a file covers, and the position is the frame's top left cell. An
//! empty pattern may have no frame, and its position is then the origin.

use gol_core::{BigUint, Bounds, Coordinate, Universe};

/// The line that gives the position and the generation, such as `#CXRLE Pos=5,-7 Gen=77`. It is the
/// program Golly's extension to RLE. Generation 0 is left out.
pub(super) fn cxrle_line(universe: &Universe, frame: Option<&Bounds>) -> String {
    let Coordinate { x, y } = match frame {
        Some(frame) => frame.top_left.clone(),
        None => Coordinate::default(),
    };
    if is_at_generation_zero(universe) {
        format!("#CXRLE Pos={x},{y}")
    } else {
        format!("#CXRLE Pos={x},{y} Gen={}", universe.generation())
    }
}

pub(super) fn is_at_origin(frame: Option<&Bounds>) -> bool {
    frame.is_none_or(|frame| frame.top_left == Coordinate::default())
}

pub(super) fn is_at_generation_zero(universe: &Universe) -> bool {
    *universe.generation() == BigUint::ZERO
}

/// Whether the cells would evolve differently if they were read back as generation 0.
///
/// Under a B0 rule, a cell with no alive neighbours is born. With some such rules all of empty
/// space "flashes": it is alive in odd generations and dead in even ones. The same stored cells
/// then mean something else in an odd generation.
pub(super) fn depends_on_generation(universe: &Universe) -> bool {
    let is_odd_generation = universe.generation().bit(0);
    is_odd_generation && universe.rule().background_flashes()
}

/// Whether the cells could evolve differently if they were read back without their position and
/// generation. The position matters only on a bounded grid.
pub(super) fn position_or_generation_matters(universe: &Universe) -> bool {
    let is_bounded = !universe.topology().is_unbounded();
    is_bounded || depends_on_generation(universe)
}

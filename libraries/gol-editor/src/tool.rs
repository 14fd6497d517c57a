//! What the cursor and the mouse are being used for: to draw, to select, or to move a pattern that
//! has been pasted.

use gol::{BigInt, Bounds, Universe};

use crate::camera::Cell;

/// What the cursor and the mouse are being used for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Tool {
    /// Nothing is in progress, and a click toggles a cell.
    Pen,
    /// A click has toggled a cell, and dragging draws a line onwards from `last_cell`.
    Stroke { last_cell: Cell },
    /// The selection is the smallest rectangle around its two ends. Each end is a rectangle and not
    /// a single cell, because one point on the screen may show many cells.
    Selection {
        /// Where the selection was started.
        anchor_bounds: Bounds,
        /// The end that moves with the cursor.
        end_bounds: Bounds,
    },
    /// A pattern moves with the cursor.
    Floating(Floating),
}

impl Tool {
    /// A selection of exactly `bounds`, which is both its anchor and its end.
    pub(crate) fn selection_of(bounds: Bounds) -> Self {
        Self::Selection {
            anchor_bounds: bounds.clone(),
            end_bounds: bounds,
        }
    }
}

/// Cells that are drawn over the pattern but are not yet part of it, because the user is still
/// choosing where to put them.
#[derive(Clone, Debug, PartialEq)]
pub struct Floating {
    /// The cells, with their top left at (0, 0).
    pub cells: Box<Universe>,
    /// The rectangle in which the cells are shown.
    pub bounds: Bounds,
}

impl Floating {
    /// Returns `None` if there are no cells.
    pub(crate) fn new(cells: Box<Universe>) -> Option<Self> {
        let bounds = cells.pattern().bounds()?;
        Some(Self { cells, bounds })
    }

    pub(crate) fn centre(&self) -> Cell {
        let top_left = &self.bounds.top_left;
        let (width, height) = self.size();
        Cell::new(&top_left.x + width / 2, &top_left.y + height / 2)
    }

    pub(crate) fn centre_on(&mut self, cell: &Cell) {
        let (width, height) = self.size();
        self.move_top_left_to(Cell::new(&cell.x - width / 2, &cell.y - height / 2));
    }

    pub(crate) fn move_top_left_to(&mut self, cell: Cell) {
        let (width, height) = self.size();
        self.bounds =
            Bounds::new(cell.x, cell.y, width, height).expect("a floating pattern is not empty");
    }

    /// The width and the height, in cells.
    fn size(&self) -> (BigInt, BigInt) {
        (self.bounds.width().into(), self.bounds.height().into())
    }
}

//! What the cursor and the mouse do: draw, select, or carry a pattern.

use gol::{BigInt, Bounds, Universe};

use crate::camera::Cell;

/// What the cursor and the mouse do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Tool {
    /// With the cell that a drag has come to.
    Pen(Option<Cell>),
    /// The rectangle around the dots or patches at its two ends.
    Selection {
        anchor: Bounds,
        end: Bounds,
    },
    Floating(Floating),
}

/// A pattern that has been pasted, and has not landed.
#[derive(Clone, Debug, PartialEq)]
pub struct Floating {
    /// With its top left at (0, 0).
    pub cells: Box<Universe>,
    /// Where it is now.
    pub bounds: Bounds,
}

impl Floating {
    pub(crate) fn at(
        cells: Box<Universe>,
        corner: impl FnOnce([BigInt; 2]) -> Cell,
    ) -> Option<Self> {
        let [width, height] = size_of(&cells.pattern().bounds()?);
        let Cell { x, y } = corner([width.clone(), height.clone()]);
        Some(Self {
            cells,
            bounds: Bounds::new(x, y, width, height)?,
        })
    }

    pub(crate) fn middle(&self) -> Cell {
        let corner = &self.bounds.top_left;
        let [width, height] = size_of(&self.bounds);
        Cell::new(&corner.x + width / 2, &corner.y + height / 2)
    }

    pub(crate) fn centre_on(&mut self, cell: &Cell) {
        let [width, height] = size_of(&self.bounds);
        self.bounds = Bounds::new(&cell.x - &width / 2, &cell.y - &height / 2, width, height)
            .expect("it had a cell");
    }
}

fn size_of(bounds: &Bounds) -> [BigInt; 2] {
    [bounds.width(), bounds.height()].map(BigInt::from)
}

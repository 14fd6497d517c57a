//! Experiments that find what a faulty backend does wrong at one edge of a finite grid. They put
//! alive cells near the **centre**, the cell halfway along the edge, and ask the backend about it.
//!
//! A position is given by its **depth**, which is the number of steps inwards from the edge, and by
//! its distance along the edge. Depth -1 wraps round to the opposite edge. At the left edge, with
//! `C` for the centre:
//!
//! ```text
//! depth:  0 1 2       -1
//!        |. . . ~ . . .|
//!        |C . . ~ . . .|
//!        |. . . ~ . . .|
//! ```

use std::ops::RangeInclusive;

use super::probes::{build_unverified, skipped_cells};
use crate::cases::placement::middle;
use crate::fault::FaultKind;
use crate::grid::erased::AnyBackend;
use crate::grid::test_grid::TestGrid;
use crate::oracle::{Cell, Cells, Space};

/// What is wrong at one edge, in words that can follow "At the left, ".
pub(super) type Symptom = &'static str;

pub(super) const DOES_NOT_WRAP: Symptom =
    "`number_of_alive_neighbours` sees nothing past the edge, and should see the opposite edge";
pub(super) const WRONG_TICK: Symptom =
    "a tick goes wrong, though the counts of neighbours are right";

// The depths that the experiments use.
const ON_EDGE: i64 = 0;
const JUST_INSIDE: i64 = 1;
const ON_OPPOSITE_EDGE: i64 = -1;

// The lines of cells that the experiments use, as distances along the edge from the centre.
const THREE_CELLS: RangeInclusive<i64> = -1..=1;
const SEVEN_CELLS: RangeInclusive<i64> = -3..=3;

/// One edge of the grid of a backend.
pub(super) struct Edge<'a> {
    backend: AnyBackend,
    space: &'a Space,
    /// The step that leads off the grid.
    outwards: Cell,
    centre: Cell,
}

impl<'a> Edge<'a> {
    pub(super) fn new(outwards: Cell, backend: AnyBackend, space: &'a Space) -> Self {
        let (middle_x, middle_y) = middle(space);
        let centre = match outwards {
            (-1, _) => (space.left(), middle_y),
            (1, _) => (space.left() + space.width - 1, middle_y),
            (_, -1) => (middle_x, space.top()),
            _ => (middle_x, space.top() + space.height - 1),
        };
        Self {
            backend,
            space,
            outwards,
            centre,
        }
    }

    /// The cell that is `depth` steps inwards from the centre, and `along` steps along the edge.
    fn cell(&self, depth: i64, along: i64) -> Cell {
        let (x, y) = self.centre;
        let (dx, dy) = self.outwards;
        let is_left_or_right = dx != 0;
        if is_left_or_right {
            self.space.wrap((x - dx * depth, y + along))
        } else {
            self.space.wrap((x + along, y - dy * depth))
        }
    }

    /// A line of cells that is parallel to the edge.
    fn line(&self, depth: i64, along: RangeInclusive<i64>) -> Cells {
        along.map(|along| self.cell(depth, along)).collect()
    }

    /// The line of cells that runs from the centre straight across the grid, without the centre and
    /// its neighbours. None of these cells should be counted for the centre.
    fn distant_cells_across(&self) -> Cells {
        let longer_side = self.space.width.max(self.space.height);
        let mut cells: Cells = (0..longer_side).map(|depth| self.cell(depth, 0)).collect();
        for depth in [ON_OPPOSITE_EDGE, ON_EDGE, JUST_INSIDE] {
            cells.remove(&self.cell(depth, 0));
        }
        cells
    }

    /// The backend's count for the centre when just `cells` are alive, unless the backend panics.
    fn count_with(&self, cells: &Cells) -> Option<u8> {
        let grid = build_unverified(self.backend, cells, self.space)?;
        grid.count_neighbours(self.centre).ok()
    }

    /// The backend's count for the centre in each of several cases, unless the backend panics.
    fn counts(&self) -> Option<CentreCounts> {
        Some(CentreCounts {
            three_inside: self.count_with(&self.line(JUST_INSIDE, THREE_CELLS))?,
            three_on_edge: self.count_with(&self.line(ON_EDGE, THREE_CELLS))?,
            three_opposite: self.count_with(&self.line(ON_OPPOSITE_EDGE, THREE_CELLS))?,
            seven_opposite: self.count_with(&self.line(ON_OPPOSITE_EDGE, SEVEN_CELLS))?,
        })
    }

    /// What is wrong at this edge, or `None` if nothing is seen to be.
    pub(super) fn symptom(&self) -> Option<Symptom> {
        let three_on_edge = self.line(ON_EDGE, THREE_CELLS);
        let grid = match TestGrid::new(self.backend, &three_on_edge, self.space) {
            Ok(grid) => grid,
            Err(fault) if fault.kind == FaultKind::Panic => {
                return Some("storing or reading a cell panics");
            }
            Err(_) => {
                return Some(
                    "a cell on the edge is refused, lost or misread: a bound is off by one",
                );
            }
        };
        if grid.count_neighbours(self.centre).is_err() {
            return Some(
                "counting neighbours panics: it steps off the grid, below 0 or past the last index",
            );
        }

        let counts = self.counts()?;
        if self.count_with(&Cells::new())? > 0 {
            return Some("a place past the edge is counted as alive");
        }
        if self.count_with(&self.distant_cells_across())? > 0 {
            return Some(
                "it wraps to the wrong place: check which size goes with x and y, and use \
                 `rem_euclid`",
            );
        }
        counts
            .symptom(self.space)
            .or_else(|| self.tick_symptom(&grid))
    }

    /// What is wrong with a tick of `grid`, which has three alive cells on this edge.
    fn tick_symptom(&self, grid: &TestGrid) -> Option<Symptom> {
        let Some(skipped) = skipped_cells(grid) else {
            return Some("`map_participating_cells` panics: it steps off the grid");
        };
        if skipped.contains(&self.centre) {
            return Some(
                "`map_participating_cells` never visits the cells on the edge: a loop's range is \
                 off by one",
            );
        }
        if !skipped.is_empty() {
            return Some("`map_participating_cells` does not visit the cells across the edge");
        }
        let Err(fault) = grid.verified_tick() else {
            return None;
        };
        let wrong_cell = fault.focus();
        if wrong_cell.is_some_and(|cell| !self.space.contains(cell)) {
            Some("cells are born past the edge, and kept there")
        } else {
            Some(WRONG_TICK)
        }
    }
}

/// The neighbours that a backend counts for the centre of an edge, when the only alive cells are a
/// short line that is parallel to the edge and level with the centre.
struct CentreCounts {
    /// For three cells just inside the edge. The correct count is 3.
    three_inside: u8,
    /// For three cells on the edge, one of which is the centre. The correct count is 2.
    three_on_edge: u8,
    /// For three cells on the opposite edge. The correct count is 3 if the grid wraps, or else 0.
    three_opposite: u8,
    /// For seven cells on the opposite edge. The correct count is the same as for three.
    seven_opposite: u8,
}

impl CentreCounts {
    fn symptom(&self, space: &Space) -> Option<Symptom> {
        let symptom = if self.three_on_edge == 0 && self.three_inside == 0 {
            "`number_of_alive_neighbours` gives 0 for a cell on the edge"
        } else if self.three_on_edge == 0 {
            "a cell on the edge is not counted as a neighbour: a bound is off by one"
        } else if self.three_on_edge > 2 {
            "a place past the edge is clamped to the edge, so cells there are counted twice"
        } else if self.three_inside > 3 {
            "a place past the edge is mirrored back, so cells inside are counted twice"
        } else if self.three_opposite == 2 && self.seven_opposite == 3 {
            // The backend reads three cells of the opposite edge, but they are off-centre by one.
            // So all three are in the line of seven, and only two are in the line of three.
            "it sees the opposite edge, shifted by one: an index such as y * width + x runs into \
             the next row"
        } else if space.wraps() && self.three_opposite == 0 {
            DOES_NOT_WRAP
        } else if !space.wraps() && self.three_opposite > 0 {
            "it wraps round to the opposite edge, and should see dead cells"
        } else {
            return None;
        };
        Some(symptom)
    }
}

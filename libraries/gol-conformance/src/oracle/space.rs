//! The grid that the oracle's cells lie on: its size, and what is past its edges.
//!
//! There are two kinds of grid with edges. A **bounded grid** is centred on the origin, and is
//! named by a suffix on the rule string, such as `:T30,20` (see `docs/rules.md`). A **board** is
//! the grid of a backend that has only one fixed size. A board's top left cell is the origin.

use std::ops::Range;

use super::cells::{Cell, Cells, OFFSETS_3X3, Region};

/// The size of a grid, and how its edges are joined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Space {
    pub(crate) surface: Surface,
    /// The number of columns, or [`Space::INFINITE`].
    pub(crate) width: i64,
    /// The number of rows, or [`Space::INFINITE`].
    pub(crate) height: i64,
}

/// How a grid's edges are joined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Surface {
    /// The edges are not joined, and the cells past them are dead.
    Plane,
    /// Each edge is joined to the opposite edge.
    Torus,
    /// A torus on which crossing the bottom edge adds `dx` to x, and crossing the right edge adds
    /// `dy` to y. Crossing the opposite edges subtracts them.
    ShiftedTorus { dx: i64, dy: i64 },
    /// A Klein bottle: a torus on which crossing the top or bottom edge mirrors x, and then
    /// subtracts `shift`, which is 0 or 1.
    KleinMirroringX { shift: i64 },
    /// A Klein bottle on which crossing the left or right edge mirrors y, and then subtracts
    /// `shift`.
    KleinMirroringY { shift: i64 },
    /// A cross-surface: a torus on which crossing any edge mirrors the position along that edge.
    Cross,
    /// A square whose top edge is joined to its left, and whose bottom edge is joined to its right.
    Sphere,
    /// A board of fixed size, with dead cells past its edges.
    FixedBoard,
    /// A board of fixed size, on which each edge is joined to the opposite edge.
    WrappingBoard,
}

impl Surface {
    /// A torus with these shifts. With both 0, that is the ordinary torus.
    pub(crate) fn torus_shifted_by(dx: i64, dy: i64) -> Self {
        if dx == 0 && dy == 0 {
            Self::Torus
        } else {
            Self::ShiftedTorus { dx, dy }
        }
    }
}

impl Space {
    /// The width or height of a grid that goes on for ever along that axis. It is 0, as in the
    /// suffix `:T0,20`.
    pub(crate) const INFINITE: i64 = 0;

    /// The plane with no edges.
    pub(crate) const UNBOUNDED: Self = Self::new(Surface::Plane, Self::INFINITE, Self::INFINITE);

    pub(crate) const fn new(surface: Surface, width: i64, height: i64) -> Self {
        Self {
            surface,
            width,
            height,
        }
    }

    /// The suffix that gives a rule string this grid, such as `:T30,20`. A board has no suffix.
    pub(crate) fn suffix(&self) -> String {
        let Self { width, height, .. } = self;
        match self.surface {
            Surface::Plane => format!(":P{width},{height}"),
            Surface::Torus => format!(":T{width},{height}"),
            Surface::ShiftedTorus { dx, dy } => {
                format!(":T{width}{},{height}{}", shift_text(dx), shift_text(dy))
            }
            Surface::KleinMirroringX { shift } => {
                format!(":K{width}*{},{height}", shift_text(shift))
            }
            Surface::KleinMirroringY { shift } => {
                format!(":K{width},{height}*{}", shift_text(shift))
            }
            Surface::Cross => format!(":C{width},{height}"),
            Surface::Sphere => format!(":S{width}"),
            Surface::FixedBoard | Surface::WrappingBoard => String::new(),
        }
    }

    pub(crate) fn is_board(&self) -> bool {
        matches!(self.surface, Surface::FixedBoard | Surface::WrappingBoard)
    }

    /// Whether the grid has edges on all four sides.
    pub(crate) fn is_finite(&self) -> bool {
        self.width != Self::INFINITE && self.height != Self::INFINITE
    }

    /// Whether each edge is joined straight to the opposite edge, with no shift or mirroring.
    pub(crate) fn wraps(&self) -> bool {
        matches!(self.surface, Surface::Torus | Surface::WrappingBoard)
    }

    /// Whether each edge has dead cells past it, or is joined straight to the opposite edge.
    pub(crate) fn has_simple_edges(&self) -> bool {
        self.wraps() || matches!(self.surface, Surface::Plane | Surface::FixedBoard)
    }

    /// The x of the first column, or 0 if there is no first column.
    pub(crate) fn left(&self) -> i64 {
        if self.is_board() {
            0
        } else {
            -(self.width / 2)
        }
    }

    /// The y of the first row, or 0 if there is no first row.
    pub(crate) fn top(&self) -> i64 {
        if self.is_board() {
            0
        } else {
            -(self.height / 2)
        }
    }

    /// The range of x, or `None` if the columns go on for ever.
    pub(crate) fn columns(&self) -> Option<Range<i64>> {
        let left = self.left();
        (self.width != Self::INFINITE).then_some(left..left + self.width)
    }

    /// The range of y, or `None` if the rows go on for ever.
    pub(crate) fn rows(&self) -> Option<Range<i64>> {
        let top = self.top();
        (self.height != Self::INFINITE).then_some(top..top + self.height)
    }

    pub(crate) fn contains(&self, (x, y): Cell) -> bool {
        self.columns().is_none_or(|columns| columns.contains(&x))
            && self.rows().is_none_or(|rows| rows.contains(&y))
    }

    /// A region that holds every cell within `distance` of `cells`. Along an axis that has edges,
    /// the region spans the whole grid.
    pub(crate) fn reachable_region(&self, cells: &Cells, distance: i64) -> Region {
        let around = Region::around(cells).widened(distance);
        Region {
            columns: self.columns().unwrap_or(around.columns),
            rows: self.rows().unwrap_or(around.rows),
        }
    }

    /// The position wrapped onto the grid as on a torus, whether or not the edges are joined.
    pub(crate) fn wrap(&self, (x, y): Cell) -> Cell {
        (wrap_into(x, self.columns()), wrap_into(y, self.rows()))
    }

    /// All the cells wrapped onto the grid as on a torus, whether or not the edges are joined.
    pub(crate) fn wrap_all(&self, cells: &Cells) -> Cells {
        cells.iter().map(|&cell| self.wrap(cell)).collect()
    }

    /// The cell of the grid that is seen at `position`, or `None` if `position` is past an edge
    /// that is not joined to another.
    ///
    /// Unless the grid [has simple edges](Self::has_simple_edges), the position must be at most one
    /// step off the grid.
    pub(crate) fn resolve(&self, position: Cell) -> Option<Cell> {
        if self.contains(position) {
            return Some(position);
        }
        let (x, y) = position;
        let (column, row) = self.cross_edge(x - self.left(), y - self.top())?;
        Some(self.wrap((self.left() + column, self.top() + row)))
    }

    /// Shifts or mirrors a position that is off the grid, as the edge that it crosses requires.
    /// Returns `None` if the cells past that edge are dead.
    ///
    /// Both the position and the result are counted from the top left cell. The result may still be
    /// off the grid, so the caller must wrap it.
    fn cross_edge(&self, column: i64, row: i64) -> Option<(i64, i64)> {
        let last_column = self.width - 1;
        let last_row = self.height - 1;
        let rightward_crossings = edge_crossings(column, self.width);
        let downward_crossings = edge_crossings(row, self.height);
        let crosses_left_or_right = rightward_crossings != 0;
        let crosses_top_or_bottom = downward_crossings != 0;

        let crossed = match self.surface {
            Surface::Plane | Surface::FixedBoard => return None,
            Surface::Torus | Surface::WrappingBoard => (column, row),
            Surface::ShiftedTorus { dx, dy } => (
                column + downward_crossings * dx,
                row + rightward_crossings * dy,
            ),
            Surface::KleinMirroringX { shift } if crosses_top_or_bottom => {
                (last_column - column - shift, row)
            }
            Surface::KleinMirroringY { shift } if crosses_left_or_right => {
                (column, last_row - row - shift)
            }
            Surface::KleinMirroringX { .. } | Surface::KleinMirroringY { .. } => (column, row),
            // On these two surfaces, a corner cell is its own diagonal neighbour.
            Surface::Cross | Surface::Sphere if crosses_left_or_right && crosses_top_or_bottom => {
                (column.clamp(0, last_column), row.clamp(0, last_row))
            }
            Surface::Cross if crosses_top_or_bottom => (last_column - column, row),
            Surface::Cross => (column, last_row - row),
            // On a sphere, take the edge cell that was stepped off, and swap its column and row.
            Surface::Sphere if crosses_top_or_bottom => (row.clamp(0, last_row), column),
            Surface::Sphere => (row, column.clamp(0, last_column)),
        };
        Some(crossed)
    }

    /// How many of the eight neighbours of `(x, y)` are in `cells`.
    pub(crate) fn alive_neighbours(&self, cells: &Cells, (x, y): Cell) -> u8 {
        OFFSETS_3X3
            .into_iter()
            .filter(|&offset| offset != (0, 0))
            .filter_map(|(dx, dy)| self.resolve((x + dx, y + dy)))
            .filter(|neighbour| cells.contains(neighbour))
            .count() as u8
    }
}

/// A shift as a grid's suffix writes it: `+5`, `-2`, or nothing for 0.
fn shift_text(shift: i64) -> String {
    if shift == 0 {
        String::new()
    } else {
        format!("{shift:+}")
    }
}

/// Wraps a coordinate into `range`, if there is a range.
fn wrap_into(coordinate: i64, range: Option<Range<i64>>) -> i64 {
    match range {
        Some(Range { start, end }) => start + (coordinate - start).rem_euclid(end - start),
        None => coordinate,
    }
}

/// How many edges lie between `index` and the range `0..size`: -1 just before the range, 0 inside
/// it, and 1 just after it. An infinite axis has no edges.
fn edge_crossings(index: i64, size: i64) -> i64 {
    if size == Space::INFINITE {
        0
    } else {
        index.div_euclid(size)
    }
}

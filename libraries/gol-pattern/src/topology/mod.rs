//! `Topology`: the unbounded plane, a torus and the rest, and which cell a coordinate past an edge
//! stands for.

mod suffix;
mod turn;
mod windows;

use std::ops::Range;

use crate::coordinate::NEIGHBOUR_OFFSETS;
use crate::{Axis, Coordinate, ParseRuleError};

/// The shape of a grid: the unbounded plane, or one of Golly's bounded grids.
///
/// It is named by the suffix of a rule string, such as `:T30,20` for a torus. The top left cell of
/// a bounded grid is (-⌊width/2⌋, -⌊height/2⌋).
///
/// ```
/// use gol_pattern::{Coordinate, Topology};
///
/// let torus: Topology = ":T10,6".parse()?;
/// assert_eq!(torus.as_torus(), Some((10, 6)));
/// assert_eq!(torus.resolve(Coordinate::new(5, 0)), Some(Coordinate::new(-5, 0)));
/// # Ok::<(), gol_rules::ParseRuleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    shape: Shape,
    /// Along the top and bottom edges.
    across: Side,
    /// Along the left and right edges.
    down: Side,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Shape {
    #[default]
    Plane,
    Torus,
    KleinBottle,
    CrossSurface,
    Sphere,
}

/// A pair of opposite edges, and what happens to a place along one on the way to the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Side {
    /// 0 is infinite.
    length: u32,
    twisted: bool,
    shift: i64,
}

/// What lies past a pair of opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// There are no such edges: the grid is infinite this way.
    Open,
    /// Dead cells.
    Dead,
    /// The cell straight across, at the other edge.
    Joined,
    /// Some other cell of the grid. [`Topology::resolve`] says which.
    Skewed,
}

impl Topology {
    /// The infinite plane.
    pub const UNBOUNDED: Self = Self::plain(Shape::Plane, 0, 0);

    const fn plain(shape: Shape, width: u32, height: u32) -> Self {
        let side = Side {
            length: width,
            twisted: false,
            shift: 0,
        };
        let shape = if width == 0 && height == 0 {
            Shape::Plane
        } else {
            shape
        };
        Self {
            shape,
            across: side,
            down: Side {
                length: height,
                ..side
            },
        }
    }

    /// A grid whose opposite edges are joined. A size of 0 is infinite.
    ///
    /// # Errors
    /// If a size is more than 2,000,000,000.
    pub fn torus(width: u32, height: u32) -> Result<Self, ParseRuleError> {
        format!(":T{width},{height}").parse()
    }

    /// A grid with dead cells past its edges. A size of 0 is infinite.
    ///
    /// # Errors
    /// If a size is more than 2,000,000,000.
    pub fn bounded_plane(width: u32, height: u32) -> Result<Self, ParseRuleError> {
        format!(":P{width},{height}").parse()
    }

    /// The width and height, if this is a finite torus with no shift.
    pub fn as_torus(&self) -> Option<(u32, u32)> {
        self.size_with(Edges::Joined)
    }

    /// The width and height, if this is a finite plane.
    pub fn as_bounded_plane(&self) -> Option<(u32, u32)> {
        self.size_with(Edges::Dead)
    }

    fn size_with(&self, edges: Edges) -> Option<(u32, u32)> {
        (self.left_and_right() == edges && self.top_and_bottom() == edges)
            .then_some((self.across.length, self.down.length))
    }

    /// Whether the grid is infinite both ways.
    pub fn is_unbounded(&self) -> bool {
        *self == Self::UNBOUNDED
    }

    /// Whether the grid is finite both ways. A strip is neither finite nor unbounded.
    pub fn is_finite(&self) -> bool {
        self.across.length != 0 && self.down.length != 0
    }

    /// Whether either pair of edges is [skewed](Edges::Skewed), as on a shifted torus, a Klein
    /// bottle or a sphere.
    ///
    /// ```
    /// use gol_pattern::Topology;
    ///
    /// assert!(":K30*,20".parse::<Topology>()?.is_skewed());
    /// assert!(":T30,20+1".parse::<Topology>()?.is_skewed());
    /// assert!(!Topology::torus(30, 20)?.is_skewed());
    /// # Ok::<(), gol_rules::ParseRuleError>(())
    /// ```
    pub fn is_skewed(&self) -> bool {
        self.left_and_right() == Edges::Skewed || self.top_and_bottom() == Edges::Skewed
    }

    /// Whether a shifted pattern does, shifted, what it did before. That is so of the plane, a
    /// plain torus and a tube, and not where there is a wall or a skewed edge.
    pub fn is_the_same_everywhere(&self) -> bool {
        self.is_the_same_along(Axis::X) && self.is_the_same_along(Axis::Y)
    }

    /// The values of `x` on the grid, unless there is no end to them.
    pub fn columns(&self) -> Option<Range<i64>> {
        self.across.range()
    }

    /// The values of `y` on the grid, unless there is no end to them.
    pub fn rows(&self) -> Option<Range<i64>> {
        self.down.range()
    }

    /// The [columns](Self::columns) or the [rows](Self::rows).
    pub fn range(&self, axis: Axis) -> Option<Range<i64>> {
        match axis {
            Axis::X => self.columns(),
            Axis::Y => self.rows(),
        }
    }

    /// What lies past the two ends of an axis.
    pub fn ends(&self, axis: Axis) -> Edges {
        match axis {
            Axis::X => self.left_and_right(),
            Axis::Y => self.top_and_bottom(),
        }
    }

    /// Whether a pattern that is shifted along this axis does, shifted, what it did before.
    pub fn is_the_same_along(&self, axis: Axis) -> bool {
        self.ends(axis) != Edges::Dead && !self.is_skewed()
    }

    /// The length of an axis, if a shift by that much brings every cell back to its place.
    pub fn circumference(&self, axis: Axis) -> Option<i64> {
        let range = self.range(axis)?;
        self.is_the_same_along(axis)
            .then_some(range.end - range.start)
    }

    /// Where a cell is on the grid, however far past its [joined](Edges::Joined) edges it has been
    /// carried.
    pub fn wrapped(&self, cell: Coordinate) -> Coordinate {
        Coordinate::from_fn(|axis| match self.range(axis) {
            Some(Range { start, end }) if self.ends(axis) == Edges::Joined => {
                start + (cell[axis] - start).rem_euclid(end - start)
            }
            _ => cell[axis],
        })
    }

    /// What lies past the left and right edges.
    pub fn left_and_right(&self) -> Edges {
        self.edges(self.down, self.across)
    }

    /// What lies past the top and bottom edges.
    pub fn top_and_bottom(&self) -> Edges {
        self.edges(self.across, self.down)
    }

    fn edges(&self, along: Side, between: Side) -> Edges {
        match self.shape {
            _ if between.length == 0 => Edges::Open,
            Shape::Plane => Edges::Dead,
            Shape::Torus | Shape::KleinBottle if !along.twisted && along.shift == 0 => {
                Edges::Joined
            }
            _ => Edges::Skewed,
        }
    }

    /// Whether the cell is on the grid.
    pub fn contains(&self, cell: Coordinate) -> bool {
        self.across.overshoot(cell.x) == 0 && self.down.overshoot(cell.y) == 0
    }

    /// The cell of the grid that is found at a place on the grid or one step past its edge.
    /// `None` past a dead edge, and further out.
    pub fn resolve(&self, place: Coordinate) -> Option<Coordinate> {
        let across = self.across;
        let down = self.down;
        let past_side = across.overshoot(place.x);
        let past_end = down.overshoot(place.y);
        let Coordinate { mut x, mut y } = place;
        match (self.shape, past_side, past_end) {
            (_, 0, 0) => {}
            (Shape::Plane, ..) | (_, ..=-2 | 2.., _) | (_, _, ..=-2 | 2..) => return None,
            (Shape::CrossSurface | Shape::Sphere, -1 | 1, -1 | 1) => {
                (x, y) = (x - past_side, y - past_end);
            }
            (Shape::Sphere, ..) => (x, y) = (y - past_end, x - past_side),
            _ => (x, y) = (across.carry(x, past_end), down.carry(y, past_side)),
        }
        Some(Coordinate::new(x, y))
    }

    /// The cells of the grid that are the eight neighbours of a cell. On a small grid they repeat.
    /// A cell that is not on the grid has none.
    pub fn neighbours(&self, cell: Coordinate) -> impl Iterator<Item = Coordinate> + use<> {
        let topology = *self;
        let on_grid = self.contains(cell);
        let place = move |(dx, dy): (i64, i64)| {
            Some(Coordinate::new(
                cell.x.checked_add(dx)?,
                cell.y.checked_add(dy)?,
            ))
        };
        NEIGHBOUR_OFFSETS
            .into_iter()
            .filter(move |_| on_grid)
            .filter_map(move |step| topology.resolve(place(step)?))
    }

    pub(crate) fn description(&self) -> String {
        let shape = match self.shape {
            _ if self.is_unbounded() => return "the unbounded plane".into(),
            _ if !self.is_finite() => return format!("the strip {self}"),
            Shape::Plane => "bounded plane",
            Shape::Torus if self.as_torus().is_none() => "shifted torus",
            Shape::Torus => "torus",
            Shape::KleinBottle => "Klein bottle",
            Shape::CrossSurface => "cross-surface",
            Shape::Sphere => "sphere",
        };
        let corner = Coordinate::new(self.across.start(), self.down.start());
        format!(
            "the {}x{} {shape} {self}, whose top left cell is {corner}",
            self.across.length, self.down.length
        )
    }
}

impl Side {
    fn start(&self) -> i64 {
        -i64::from(self.length / 2)
    }

    fn range(&self) -> Option<Range<i64>> {
        (self.length != 0).then(|| self.start()..self.start() + i64::from(self.length))
    }

    /// How far `at` is before the start (negative) or after the end.
    fn overshoot(&self, at: i64) -> i64 {
        self.range()
            .map_or(0, |range| at - at.clamp(range.start, range.end - 1))
    }

    /// Where a place along this side comes out, having crossed it forwards (1), backwards (-1) or
    /// not at all.
    fn carry(&self, at: i64, crossing: i64) -> i64 {
        let length = i64::from(self.length);
        if length == 0 {
            return at;
        }
        let from_start = match (crossing, self.twisted) {
            (0, _) | (_, false) => at - self.start() + crossing * self.shift,
            (_, true) => length - 1 - self.shift - (at - self.start()),
        };
        self.start() + from_start.rem_euclid(length)
    }
}

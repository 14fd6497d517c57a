//! [`Topology`]: the shape of a grid, such as the unbounded plane or a torus.
//!
//! A bounded grid is a rectangle, and its topology says what lies past each edge: dead cells, or
//! the cells along another edge. The kinds of grid, and the suffixes that name them in a rule
//! string, are those of the program Golly. `docs/rules.md` lists them.

mod edge_pair;
mod fit;
mod margin;
mod resolve;
mod suffix;
mod turn;
mod windows;

use std::ops::Range;

use self::edge_pair::EdgePair;
use crate::{Axis, Coordinate, ParseRuleError};

/// The shape of a grid: the unbounded plane, or one of the bounded grids of the program Golly.
///
/// A topology is named by the suffix of a rule string, such as `:T30,20` for a torus. The top left
/// cell of a bounded grid is (-⌊width/2⌋, -⌊height/2⌋).
///
/// ```
/// use gol_pattern::{Coordinate, Topology};
///
/// let torus: Topology = ":T10,6".parse()?;
/// assert_eq!(torus.as_torus(), Some((10, 6)));
/// assert_eq!(
///     torus.resolve(Coordinate::new(5, 0)),
///     Some(Coordinate::new(-5, 0))
/// );
/// # Ok::<(), gol_rules::ParseRuleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    surface: Surface,
    /// These edges are as long as the grid is wide.
    top_and_bottom_pair: EdgePair,
    /// These edges are as long as the grid is tall.
    left_and_right_pair: EdgePair,
}

/// The surface that a rectangle becomes when its edges are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Surface {
    /// No edges are joined.
    #[default]
    Plane,
    /// Opposite edges are joined.
    Torus,
    /// Opposite edges are joined, and one pair is twisted: an edge is reversed before the join.
    KleinBottle,
    /// Opposite edges are joined, and both pairs are twisted.
    #[expect(clippy::enum_variant_names, reason = "cross-surface is its usual name")]
    CrossSurface,
    /// The top edge is joined to the left edge, and the bottom edge to the right edge.
    Sphere,
}

/// What lies past a pair of opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// There are no such edges: the grid is infinite in this direction.
    Open,
    /// The cells past the edges are always dead.
    Dead,
    /// Past each edge is the cell straight across the grid, at the opposite edge.
    Joined,
    /// Past each edge is a cell of the grid, but not the one straight across, because the join has
    /// a shift or a twist, or is that of a sphere. [`Topology::resolve`] finds the cell.
    Skewed,
}

impl Topology {
    /// The infinite plane.
    pub const UNBOUNDED: Self = Self {
        surface: Surface::Plane,
        // A length of 0 means infinite.
        top_and_bottom_pair: EdgePair::plain(0),
        left_and_right_pair: EdgePair::plain(0),
    };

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
        self.size_if_all_edges_are(Edges::Joined)
    }

    /// The width and height, if this is a finite plane.
    pub fn as_bounded_plane(&self) -> Option<(u32, u32)> {
        self.size_if_all_edges_are(Edges::Dead)
    }

    fn size_if_all_edges_are(&self, edges: Edges) -> Option<(u32, u32)> {
        if self.left_and_right() == edges && self.top_and_bottom() == edges {
            Some((self.width(), self.height()))
        } else {
            None
        }
    }

    /// The number of columns, where 0 means infinite.
    fn width(&self) -> u32 {
        self.top_and_bottom_pair.length
    }

    /// The number of rows, where 0 means infinite.
    fn height(&self) -> u32 {
        self.left_and_right_pair.length
    }

    fn is_infinitely_wide(&self) -> bool {
        self.top_and_bottom_pair.is_infinite()
    }

    fn is_infinitely_tall(&self) -> bool {
        self.left_and_right_pair.is_infinite()
    }

    /// Whether this is the [unbounded plane](Self::UNBOUNDED), which is infinite along both axes.
    pub fn is_unbounded(&self) -> bool {
        *self == Self::UNBOUNDED
    }

    /// Whether the grid is finite along both axes. A strip, which is infinite along only one axis,
    /// is neither finite nor unbounded.
    pub fn is_finite(&self) -> bool {
        !self.is_infinitely_wide() && !self.is_infinitely_tall()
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

    /// Whether a pattern evolves in the same way wherever it is put on the grid. This is true of
    /// the unbounded plane, a torus with no shift, and a strip with joined edges. It is false if
    /// any edges are [dead](Edges::Dead) or [skewed](Edges::Skewed).
    pub fn is_translation_invariant(&self) -> bool {
        self.is_translation_invariant_along(Axis::X) && self.is_translation_invariant_along(Axis::Y)
    }

    /// Whether a pattern evolves in the same way after it is moved any distance along this axis.
    pub fn is_translation_invariant_along(&self, axis: Axis) -> bool {
        self.edges_along(axis) != Edges::Dead && !self.is_skewed()
    }

    /// The values of `x` on the grid, or `None` if the grid is infinitely wide.
    pub fn columns(&self) -> Option<Range<i64>> {
        self.top_and_bottom_pair.range()
    }

    /// The values of `y` on the grid, or `None` if the grid is infinitely tall.
    pub fn rows(&self) -> Option<Range<i64>> {
        self.left_and_right_pair.range()
    }

    /// The [columns](Self::columns) for [`Axis::X`], or the [rows](Self::rows) for [`Axis::Y`].
    pub fn range(&self, axis: Axis) -> Option<Range<i64>> {
        match axis {
            Axis::X => self.columns(),
            Axis::Y => self.rows(),
        }
    }

    /// The distance along an axis after which the grid wraps around. A move by that distance brings
    /// every cell back to where it was. Returns `None` if the axis is infinite or ends in
    /// [dead](Edges::Dead) edges, or if the grid is skewed.
    pub fn circumference(&self, axis: Axis) -> Option<i64> {
        let range = self.range(axis)?;
        if self.is_translation_invariant_along(axis) {
            Some(range.end - range.start)
        } else {
            None
        }
    }

    /// What lies past the two ends of an axis.
    pub fn edges_along(&self, axis: Axis) -> Edges {
        match axis {
            Axis::X => self.left_and_right(),
            Axis::Y => self.top_and_bottom(),
        }
    }

    /// What lies past the left and right edges.
    pub fn left_and_right(&self) -> Edges {
        if self.is_infinitely_wide() {
            return Edges::Open;
        }
        self.what_lies_past(self.left_and_right_pair)
    }

    /// What lies past the top and bottom edges.
    pub fn top_and_bottom(&self) -> Edges {
        if self.is_infinitely_tall() {
            return Edges::Open;
        }
        self.what_lies_past(self.top_and_bottom_pair)
    }

    fn what_lies_past(&self, pair: EdgePair) -> Edges {
        let joins_straight_across = !pair.is_twisted && pair.shift == 0;
        match self.surface {
            Surface::Plane => Edges::Dead,
            Surface::Torus | Surface::KleinBottle if joins_straight_across => Edges::Joined,
            _ => Edges::Skewed,
        }
    }

    /// Describes the grid for an error message, such as "the 10x6 torus :T10,6, whose top left cell
    /// is (-5, -3)".
    pub(crate) fn description(&self) -> String {
        if self.is_unbounded() {
            return "the unbounded plane".into();
        }
        if !self.is_finite() {
            return format!("the strip {self}");
        }
        let surface = match self.surface {
            Surface::Plane => "bounded plane",
            Surface::Torus if self.is_skewed() => "shifted torus",
            Surface::Torus => "torus",
            Surface::KleinBottle => "Klein bottle",
            Surface::CrossSurface => "cross-surface",
            Surface::Sphere => "sphere",
        };
        let width = self.width();
        let height = self.height();
        let first_column = self.top_and_bottom_pair.start();
        let first_row = self.left_and_right_pair.start();
        let corner = Coordinate::new(first_column, first_row);
        format!("the {width}x{height} {surface} {self}, whose top left cell is {corner}")
    }
}

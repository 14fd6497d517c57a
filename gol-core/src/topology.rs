//! The shapes of grid, and the suffix that names one.

use std::fmt::{self, Display};
use std::ops::Range;
use std::str::FromStr;

use crate::{Coordinate, Error, ParseRuleError, Pattern};

const LARGEST_SIDE: u32 = 2_000_000_000;

/// The shape of a grid: the unbounded plane, or one of Golly's bounded grids.
///
/// It is named by the suffix of a rule string, such as `:T30,20` for a torus. The top left cell of a
/// bounded grid is (-⌊width/2⌋, -⌊height/2⌋).
///
/// ```
/// use gol_core::{Coordinate, Topology};
///
/// let torus: Topology = ":T10,6".parse()?;
/// assert_eq!(torus.as_torus(), Some((10, 6)));
/// assert_eq!(torus.resolve(Coordinate::new(5, 0)), Some(Coordinate::new(-5, 0)));
/// # Ok::<(), gol_core::ParseRuleError>(())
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
        let side = Side { length: width, twisted: false, shift: 0 };
        let shape = if width == 0 && height == 0 { Shape::Plane } else { shape };
        Self { shape, across: side, down: Side { length: height, ..side } }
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

    /// The values of `x` on the grid, unless there is no end to them.
    pub fn columns(&self) -> Option<Range<i64>> {
        self.across.range()
    }

    /// The values of `y` on the grid, unless there is no end to them.
    pub fn rows(&self) -> Option<Range<i64>> {
        self.down.range()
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
            Shape::Torus | Shape::KleinBottle if !along.twisted && along.shift == 0 => Edges::Joined,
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
        let (across, down) = (self.across, self.down);
        let (past_side, past_end) = (across.overshoot(place.x), down.overshoot(place.y));
        let Coordinate { mut x, mut y } = place;
        match (self.shape, past_side, past_end) {
            (_, 0, 0) => {}
            (Shape::Plane, ..) | (_, ..=-2 | 2.., _) | (_, _, ..=-2 | 2..) => return None,
            (Shape::CrossSurface | Shape::Sphere, -1 | 1, -1 | 1) => (x, y) = (x - past_side, y - past_end),
            (Shape::Sphere, ..) => (x, y) = (y - past_end, x - past_side),
            _ => (x, y) = (across.carry(x, past_end), down.carry(y, past_side)),
        }
        Some(Coordinate::new(x, y))
    }

    /// The cells of the grid that are the eight neighbours of a cell. On a small grid they repeat.
    /// A cell that is not on the grid has none.
    pub fn neighbours(&self, cell: Coordinate) -> impl Iterator<Item = Coordinate> + use<> {
        let (topology, on_grid) = (*self, self.contains(cell));
        cell.neighbours().filter(move |_| on_grid).filter_map(move |place| topology.resolve(place))
    }

    /// For backends with no bounded grids.
    ///
    /// # Errors
    /// [`Error::UnsupportedTopology`] unless this is the unbounded plane.
    pub fn require_unbounded(&self) -> Result<(), Error> {
        if self.is_unbounded() { Ok(()) } else { Err(Error::UnsupportedTopology(*self)) }
    }

    /// For backends with bounded grids.
    ///
    /// # Errors
    /// [`Error::DoesNotFit`] unless every cell of the pattern is on the grid.
    pub fn require_fit(&self, pattern: &Pattern) -> Result<(), Error> {
        let Some(bounds) = (!self.is_unbounded()).then(|| pattern.bounds()).flatten() else { return Ok(()) };
        let within = |range: Option<Range<i64>>, at: &num_bigint::BigInt| {
            range.is_none_or(|range| i64::try_from(at).is_ok_and(|at| range.contains(&at)))
        };
        let corners = [bounds.top_left(), bounds.bottom_right()];
        if corners.iter().all(|corner| within(self.columns(), &corner.x) && within(self.rows(), &corner.y)) {
            return Ok(());
        }
        Err(Error::DoesNotFit { bounds: Box::new(bounds), topology: *self })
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
        format!("the {}x{} {shape} {self}, whose top left cell is {corner}", self.across.length, self.down.length)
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
        self.range().map_or(0, |range| at - at.clamp(range.start, range.end - 1))
    }

    /// Where a place along this side comes out, having crossed it forwards (1), backwards (-1) or not at all.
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

    fn parse(text: &str) -> Result<Self, String> {
        let (size, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = size.strip_suffix('*').unwrap_or(size);
        let length = digits.parse().ok().filter(|&length| length <= LARGEST_SIDE);
        let length = length.ok_or_else(|| format!("{digits:?} is not a size from 0 to 2,000,000,000"))?;
        let shift =
            if shift.is_empty() { 0 } else { shift.parse().map_err(|_| format!("{shift:?} is not a shift"))? };
        Ok(Self { length, twisted: digits != size, shift })
    }
}

/// Reads a grid suffix, with or without its colon. An empty one is the unbounded plane.
impl FromStr for Topology {
    type Err = ParseRuleError;

    fn from_str(suffix: &str) -> Result<Self, ParseRuleError> {
        let text: String = suffix.split_whitespace().collect();
        parse(text.strip_prefix(':').unwrap_or(&text)).map_err(|reason| ParseRuleError::grid(suffix, &reason))
    }
}

fn parse(text: &str) -> Result<Topology, String> {
    let mut symbols = text.chars();
    let shape = match symbols.next().map(|letter| letter.to_ascii_uppercase()) {
        None => return Ok(Topology::UNBOUNDED),
        Some('P') => Shape::Plane,
        Some('T') => Shape::Torus,
        Some('K') => Shape::KleinBottle,
        Some('C') => Shape::CrossSurface,
        Some('S') => Shape::Sphere,
        Some(_) => return Err("it must start with P, T, K, C or S, as in :T64,48".into()),
    };
    let (mut across, mut down) = match symbols.as_str().split_once(',') {
        Some(_) if shape == Shape::Sphere => return Err("a sphere has one size, as in :S30".into()),
        Some((across, down)) => (Side::parse(across)?, Side::parse(down)?),
        None => Side::parse(symbols.as_str()).map(|side| (side, Side { length: side.length, ..Side::default() }))?,
    };
    let (infinite, shifted) = (across.length == 0 || down.length == 0, across.shift != 0 || down.shift != 0);
    let mistakes = [
        (infinite && !matches!(shape, Shape::Plane | Shape::Torus), "only P and T can be infinite one way"),
        ((across.twisted || down.twisted) && shape != Shape::KleinBottle, "only K takes a *"),
        (across.twisted && down.twisted, "K twists one pair of edges; C twists both"),
        (shifted && !matches!(shape, Shape::Torus | Shape::KleinBottle), "only T and K take a shift"),
        (shifted && infinite, "an infinite grid takes no shift"),
        (across.shift != 0 && down.shift != 0, "only one size takes a shift"),
    ];
    if let Some((_, reason)) = mistakes.iter().find(|(made, _)| *made) {
        return Err((*reason).into());
    }
    down.twisted |= shape == Shape::CrossSurface || (shape == Shape::KleinBottle && !across.twisted);
    across.twisted |= shape == Shape::CrossSurface;
    for side in [&mut across, &mut down].into_iter().filter(|side| side.shift != 0) {
        side.shift = match shape {
            Shape::Torus => side.shift % i64::from(side.length),
            _ if side.twisted => (side.shift % i64::from(side.length) != 0 && side.length % 2 == 0).into(),
            _ => return Err("on K the shift goes with the twisted size, as in :K30*+1,20".into()),
        };
    }
    Ok(if across.length == 0 && down.length == 0 { Topology::UNBOUNDED } else { Topology { shape, across, down } })
}

/// The grid suffix with its colon, or nothing for the unbounded plane.
impl Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.shape {
            _ if self.is_unbounded() => return Ok(()),
            Shape::Sphere => return write!(f, ":S{}", self.across.length),
            Shape::Plane => 'P',
            Shape::Torus => 'T',
            Shape::KleinBottle => 'K',
            Shape::CrossSurface => 'C',
        };
        let [across, down] = [self.across, self.down].map(|side| {
            let twist = if side.twisted && self.shape == Shape::KleinBottle { "*" } else { "" };
            let shift = if side.shift == 0 { String::new() } else { format!("{:+}", side.shift) };
            format!("{}{twist}{shift}", side.length)
        });
        write!(f, ":{letter}{across},{down}")
    }
}

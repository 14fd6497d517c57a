//! The neighbourhood shapes that a Larger than Life rule can name by a symbol. For example, a rule
//! string that ends in `NM` has the shape `M`, which is a square.
//!
//! A shape's size comes from the rule's *range*, which is how far it reaches along each axis.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum NamedShape {
    Square,
    Diamond,
    /// A circle whose radius is the range plus one half.
    WideCircle,
    /// A circle whose radius is the range.
    Circle,
    UprightCross,
    DiagonalCross,
    /// Both crosses together.
    Star,
    /// The two rows and the two columns next to the centre, which together look like `#`.
    HashSign,
    /// The squares of a chequerboard that do not have the centre's colour.
    OddChequerboard,
    /// The squares of a chequerboard that have the centre's colour.
    EvenChequerboard,
    /// The square without its north-east and south-west corners.
    Hexagon,
    /// The six rays from the centre to the corners of the hexagon.
    Asterisk,
    /// The three rays to the north, the west and the south-east.
    Tripod,
}

impl NamedShape {
    pub(super) const ALL: [Self; 13] = [
        Self::Square,
        Self::Diamond,
        Self::WideCircle,
        Self::Circle,
        Self::UprightCross,
        Self::DiagonalCross,
        Self::Star,
        Self::HashSign,
        Self::OddChequerboard,
        Self::EvenChequerboard,
        Self::Hexagon,
        Self::Asterisk,
        Self::Tripod,
    ];

    /// What follows `N` in a rule string.
    pub(super) fn symbol(self) -> &'static str {
        match self {
            Self::Square => "M",
            Self::Diamond => "N",
            Self::WideCircle => "C",
            Self::Circle => "2",
            Self::UprightCross => "+",
            Self::DiagonalCross => "X",
            Self::Star => "*",
            Self::HashSign => "#",
            Self::OddChequerboard => "B",
            Self::EvenChequerboard => "D",
            Self::Hexagon => "H",
            Self::Asterisk => "A",
            Self::Tripod => "3",
        }
    }

    pub(super) fn from_symbol(symbol: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| shape.symbol() == symbol)
    }

    /// Whether the shape includes the cell `dx` to the right of the centre and `dy` below it. That
    /// cell must be within range, and must not be the centre.
    #[inline]
    pub(super) fn contains(self, dx: i32, dy: i32, range: i32) -> bool {
        let is_on_axis = dx == 0 || dy == 0;
        let is_on_diagonal = dx.abs() == dy.abs();
        match self {
            Self::Square => true,
            Self::Diamond => dx.abs() + dy.abs() <= range,
            // `range * range + range` is (range + ½)², rounded down.
            Self::WideCircle => dx * dx + dy * dy <= range * range + range,
            Self::Circle => dx * dx + dy * dy <= range * range,
            Self::UprightCross => is_on_axis,
            Self::DiagonalCross => is_on_diagonal,
            Self::Star => is_on_axis || is_on_diagonal,
            Self::HashSign => dx.abs() == 1 || dy.abs() == 1,
            Self::OddChequerboard => (dx + dy) % 2 != 0,
            Self::EvenChequerboard => (dx + dy) % 2 == 0,
            Self::Hexagon => (dx - dy).abs() <= range,
            Self::Asterisk => is_on_axis || dx == dy,
            Self::Tripod => {
                let is_north = dx == 0 && dy < 0;
                let is_west = dy == 0 && dx < 0;
                let is_south_east = dx == dy && dx > 0;
                is_north || is_west || is_south_east
            }
        }
    }
}

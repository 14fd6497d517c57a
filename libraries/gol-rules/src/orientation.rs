//! `Orientation`: the eight ways to rotate and reflect a square.
//!
//! x grows to the right and y grows downwards.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::neighbourhood::{
    mask_of_position, offset_of_position, position_at_offset, positions_in,
};

/// One of the eight rotations and reflections about the cell (0, 0). Rotations and reflections are
/// both called *turns*.
///
/// As text, an orientation is a list of steps with colons between them, such as `rotate-90` or
/// `flip-x:rotate-90`.
///
/// ```
/// use gol_rules::Orientation;
///
/// assert_eq!(Orientation::ROTATE_90.apply((5, 1)), (-1, 5));
/// assert_eq!(
///     Orientation::FLIP_X.then(Orientation::FLIP_Y),
///     Orientation::ROTATE_180
/// );
/// assert_eq!("flip-x:rotate-270".parse(), Ok(Orientation::TRANSPOSE));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation {
    // The three operations are applied in this order.
    swaps_axes: bool,
    negates_x: bool,
    negates_y: bool,
}

impl Orientation {
    /// Leaves every cell where it is.
    pub const UPRIGHT: Self = Self {
        swaps_axes: false,
        negates_x: false,
        negates_y: false,
    };
    /// Takes x to -x.
    pub const FLIP_X: Self = Self {
        swaps_axes: false,
        negates_x: true,
        negates_y: false,
    };
    /// Takes y to -y.
    pub const FLIP_Y: Self = Self {
        swaps_axes: false,
        negates_x: false,
        negates_y: true,
    };
    /// A quarter turn clockwise, which takes (x, y) to (-y, x).
    pub const ROTATE_90: Self = Self {
        swaps_axes: true,
        negates_x: true,
        negates_y: false,
    };
    /// Takes (x, y) to (-x, -y).
    pub const ROTATE_180: Self = Self {
        swaps_axes: false,
        negates_x: true,
        negates_y: true,
    };
    /// A quarter turn anticlockwise, which takes (x, y) to (y, -x).
    pub const ROTATE_270: Self = Self {
        swaps_axes: true,
        negates_x: false,
        negates_y: true,
    };
    /// Takes (x, y) to (y, x).
    pub const TRANSPOSE: Self = Self {
        swaps_axes: true,
        negates_x: false,
        negates_y: false,
    };
    /// Takes (x, y) to (-y, -x).
    pub const ANTI_TRANSPOSE: Self = Self {
        swaps_axes: true,
        negates_x: true,
        negates_y: true,
    };

    /// The four rotations, starting with [`UPRIGHT`](Self::UPRIGHT), and then the four reflections.
    pub const ALL: [Self; 8] = [
        Self::UPRIGHT,
        Self::ROTATE_90,
        Self::ROTATE_180,
        Self::ROTATE_270,
        Self::FLIP_X,
        Self::FLIP_Y,
        Self::TRANSPOSE,
        Self::ANTI_TRANSPOSE,
    ];

    /// The single turn that has the same effect as this turn followed by `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        // If `next` swaps the axes, this turn's changes of sign end up on the opposite axes.
        let [negates_x, negates_y] = next.permute_axes(self.negated_axes());
        // Two swaps cancel each other out, and so do two changes of sign.
        Self {
            swaps_axes: self.swaps_axes ^ next.swaps_axes,
            negates_x: negates_x ^ next.negates_x,
            negates_y: negates_y ^ next.negates_y,
        }
    }

    /// The turn that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        // To undo the turn, change the signs and then swap. But an orientation always swaps first,
        // so the changes of sign must move to the opposite axes.
        let [negates_x, negates_y] = self.permute_axes(self.negated_axes());
        Self {
            swaps_axes: self.swaps_axes,
            negates_x,
            negates_y,
        }
    }

    /// Applies the turn to the position of a cell, which is a pair of integers or a `Coordinate`.
    ///
    /// # Panics
    /// If the turn would change the sign of `i64::MIN`.
    #[inline]
    pub fn apply<C: From<(i64, i64)> + Into<(i64, i64)>>(self, cell: C) -> C {
        let (x, y) = cell.into();
        let [x, y] = self.permute_axes([x, y]);
        let x = if self.negates_x { x.strict_neg() } else { x };
        let y = if self.negates_y { y.strict_neg() } else { y };
        C::from((x, y))
    }

    /// Whether x and y change places.
    pub fn swaps_axes(self) -> bool {
        self.swaps_axes
    }

    /// Whether x changes sign, and whether y does. The signs change after any swap of the axes.
    pub fn negated_axes(self) -> [bool; 2] {
        [self.negates_x, self.negates_y]
    }

    /// Swaps a pair of values, such as a width and a height, if the turn swaps the axes.
    #[inline]
    pub fn permute_axes<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.swaps_axes { [y, x] } else { [x, y] }
    }

    /// Applies the turn to a neighbour's offset from a cell.
    #[inline]
    pub(crate) fn of_offset(self, (dx, dy): (i32, i32)) -> (i32, i32) {
        let (dx, dy) = self.apply((i64::from(dx), i64::from(dy)));
        (dx as i32, dy as i32)
    }

    /// Applies the turn to a position among 3x3 cells, which are numbered in reading order.
    pub(crate) fn of_position(self, position: usize) -> usize {
        let (dx, dy) = self.of_offset(offset_of_position(position));
        position_at_offset(dx, dy)
    }

    /// Applies the turn to a set of positions among 3x3 cells. See [`crate::neighbourhood`].
    pub(crate) fn of_mask(self, mask: u16) -> u16 {
        let mut turned_mask = 0;
        for position in positions_in(mask) {
            turned_mask |= mask_of_position(self.of_position(position));
        }
        turned_mask
    }
}

const NAMES: [(Orientation, &str); 8] = [
    (Orientation::UPRIGHT, "upright"),
    (Orientation::ROTATE_90, "rotate-90"),
    (Orientation::ROTATE_180, "rotate-180"),
    (Orientation::ROTATE_270, "rotate-270"),
    (Orientation::FLIP_X, "flip-x"),
    (Orientation::FLIP_Y, "flip-y"),
    (Orientation::TRANSPOSE, "flip-x:rotate-270"),
    (Orientation::ANTI_TRANSPOSE, "flip-x:rotate-90"),
];

impl Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, name) = NAMES
            .iter()
            .find(|(orientation, _)| orientation == self)
            .expect("all eight orientations have a name");
        f.pad(name)
    }
}

impl FromStr for Orientation {
    type Err = UnknownOrientation;

    fn from_str(steps: &str) -> Result<Self, UnknownOrientation> {
        let mut combined = Self::UPRIGHT;
        for step in steps.split(':') {
            combined = combined.then(parse_step(step)?);
        }
        Ok(combined)
    }
}

fn parse_step(step: &str) -> Result<Orientation, UnknownOrientation> {
    for (orientation, name) in NAMES {
        if name.eq_ignore_ascii_case(step.trim()) {
            return Ok(orientation);
        }
    }
    Err(UnknownOrientation(step.to_owned()))
}

/// The error for text that is not the name of an [`Orientation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not flip-x, flip-y, rotate-90, rotate-180 or rotate-270")]
pub struct UnknownOrientation(String);

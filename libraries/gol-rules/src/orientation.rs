//! `Orientation`: the eight ways to rotate and reflect a square.

use std::fmt::{self, Display};
use std::str::FromStr;

/// One of the eight rotations and reflections about the cell (0, 0). Either kind is called a
/// *turn*.
///
/// It reads and prints as the steps that lead to it, such as `rotate-90` or `flip-x:rotate-90`.
///
/// ```
/// use gol_rules::Orientation;
///
/// assert_eq!(Orientation::ROTATE_90.of((5, 1)), (-1, 5));
/// assert_eq!(Orientation::FLIP_X.then(Orientation::FLIP_Y), Orientation::ROTATE_180);
/// assert_eq!("flip-x:rotate-270".parse(), Ok(Orientation::TRANSPOSE));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation {
    /// Whether x and y change places. That comes first.
    swaps: bool,
    /// Whether x, and whether y, then changes sign.
    negates: [bool; 2],
}

impl Orientation {
    /// Leaves every cell where it is.
    pub const UPRIGHT: Self = Self {
        swaps: false,
        negates: [false, false],
    };
    /// Takes x to -x.
    pub const FLIP_X: Self = Self {
        swaps: false,
        negates: [true, false],
    };
    /// Takes y to -y.
    pub const FLIP_Y: Self = Self {
        swaps: false,
        negates: [false, true],
    };
    /// A quarter turn clockwise, which takes (x, y) to (-y, x).
    pub const ROTATE_90: Self = Self {
        swaps: true,
        negates: [true, false],
    };
    /// Takes (x, y) to (-x, -y).
    pub const ROTATE_180: Self = Self {
        swaps: false,
        negates: [true, true],
    };
    /// A quarter turn anticlockwise, which takes (x, y) to (y, -x).
    pub const ROTATE_270: Self = Self {
        swaps: true,
        negates: [false, true],
    };
    /// Takes (x, y) to (y, x).
    pub const TRANSPOSE: Self = Self {
        swaps: true,
        negates: [false, false],
    };
    /// Takes (x, y) to (-y, -x).
    pub const ANTI_TRANSPOSE: Self = Self {
        swaps: true,
        negates: [true, true],
    };

    /// The four rotations, from [`UPRIGHT`](Self::UPRIGHT), and then the four reflections.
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

    /// The one turn that does this one and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let [x, y] = next.in_order(self.negates);
        let [next_x, next_y] = next.negates;
        Self {
            swaps: self.swaps != next.swaps,
            negates: [x != next_x, y != next_y],
        }
    }

    /// The turn that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self {
            negates: self.in_order(self.negates),
            ..self
        }
    }

    /// Where it takes a cell, which is a pair of integers or a `Coordinate`.
    ///
    /// # Panics
    /// If it would change the sign of `i64::MIN`.
    #[inline]
    pub fn of<C: From<(i64, i64)> + Into<(i64, i64)>>(self, cell: C) -> C {
        let (x, y) = cell.into();
        let [x, y] = self.in_order([x, y]);
        let signed = |at: i64, negates: bool| if negates { at.strict_neg() } else { at };
        C::from((signed(x, self.negates[0]), signed(y, self.negates[1])))
    }

    /// Whether x and y change places.
    pub fn swaps_axes(self) -> bool {
        self.swaps
    }

    /// Whether x, and whether y, changes sign after any swap.
    pub fn negates(self) -> [bool; 2] {
        self.negates
    }

    /// Puts something for x and something for y in the order that those axes have afterwards.
    #[inline]
    pub fn in_order<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.swaps { [y, x] } else { [x, y] }
    }

    /// Where it takes one of 3x3 places, which are numbered in reading order.
    pub(crate) fn of_place(self, at: usize) -> usize {
        let (x, y) = self.of((at as i64 % 3 - 1, at as i64 / 3 - 1));
        (3 * y + x + 4) as usize
    }

    /// Turns a neighbourhood, as a [`RuleTable`](crate::RuleTable) numbers it.
    pub(crate) fn of_neighbourhood(self, cells: u16) -> u16 {
        (0..9)
            .filter(|at| cells & (256 >> at) != 0)
            .map(|at| 256 >> self.of_place(at))
            .sum()
    }
}

/// In the order of [`Orientation::ALL`].
const NAMES: [&str; 8] = [
    "upright",
    "rotate-90",
    "rotate-180",
    "rotate-270",
    "flip-x",
    "flip-y",
    "flip-x:rotate-270",
    "flip-x:rotate-90",
];

impl Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            NAMES[Self::ALL
                .iter()
                .position(|one| one == self)
                .expect("there are only eight")],
        )
    }
}

impl FromStr for Orientation {
    type Err = UnknownOrientation;

    fn from_str(steps: &str) -> Result<Self, UnknownOrientation> {
        steps.split(':').try_fold(Self::UPRIGHT, |so_far, step| {
            let at = NAMES
                .iter()
                .position(|name| name.eq_ignore_ascii_case(step.trim()));
            Ok(so_far.then(Self::ALL[at.ok_or_else(|| UnknownOrientation(step.into()))?]))
        })
    }
}

/// Some text names no [`Orientation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not flip-x, flip-y, rotate-90, rotate-180 or rotate-270")]
pub struct UnknownOrientation(String);

//! [`Motion`]: the period of a pattern, and how far the pattern moves in that time.

use std::fmt;

use gol::Coordinate;
use gol_objects::cells::scaled;
use num_integer::gcd;

/// When and where a periodic pattern returns to its shape.
///
/// It displays as a speed in lowest terms, where `c` is one cell a generation: `stationary`,
/// `2c/5 orthogonal`, `c/4 diagonal` or `(2,1)c/6 oblique`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Motion {
    /// The smallest number of generations after which the pattern has the same shape.
    pub period: u64,
    /// The number of cells that the pattern moves to the right in one period.
    pub dx: i64,
    /// The number of cells that the pattern moves down in one period.
    pub dy: i64,
}

impl Motion {
    /// The motion of a pattern that moves by `shift` in each `period`.
    pub(crate) fn new(period: u64, shift: Coordinate) -> Self {
        Self {
            period,
            dx: shift.x,
            dy: shift.y,
        }
    }

    /// How far the pattern moves in `generations`, which must be a multiple of the period.
    pub(crate) fn shift_after(&self, generations: u64) -> Coordinate {
        let periods = generations / self.period;
        scaled(Coordinate::new(self.dx, self.dy), periods as i64)
    }

    /// Whether the pattern is a spaceship.
    pub fn moves(&self) -> bool {
        self.dx != 0 || self.dy != 0
    }

    /// The kind of pattern that has this motion: `still-life`, `oscillator` or `spaceship`.
    pub fn kind(&self) -> &'static str {
        if self.moves() {
            "spaceship"
        } else if self.period == 1 {
            "still-life"
        } else {
            "oscillator"
        }
    }
}

impl fmt::Display for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.moves() {
            return f.write_str("stationary");
        }

        // Reduce the speed to its lowest terms.
        let horizontal = self.dx.unsigned_abs();
        let vertical = self.dy.unsigned_abs();
        let divisor = gcd(gcd(horizontal, vertical), self.period);
        let longer_distance = horizontal.max(vertical) / divisor;
        let shorter_distance = horizontal.min(vertical) / divisor;
        let generations = self.period / divisor;

        // A numerator or a denominator of 1 is not written.
        let numerator = match longer_distance {
            1 => String::new(),
            _ => longer_distance.to_string(),
        };
        let unit = match generations {
            1 => "c".to_owned(),
            _ => format!("c/{generations}"),
        };

        if shorter_distance == 0 {
            write!(f, "{numerator}{unit} orthogonal")
        } else if shorter_distance == longer_distance {
            write!(f, "{numerator}{unit} diagonal")
        } else {
            write!(f, "({longer_distance},{shorter_distance}){unit} oblique")
        }
    }
}

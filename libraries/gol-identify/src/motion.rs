//! `Motion`: a period and a displacement.

use std::fmt;

/// How a periodic pattern comes back. It displays as a speed, such as `c/4 diagonal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Motion {
    /// The least number of generations that it takes.
    pub period: u64,
    /// Cells moved to the right in that time.
    pub dx: i64,
    /// Cells moved down in that time.
    pub dy: i64,
}

impl Motion {
    /// Whether the pattern is a spaceship.
    pub fn moves(&self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    /// What a pattern that comes back in this way is: `still-life`, `oscillator` or `spaceship`.
    pub fn kind(&self) -> &'static str {
        match self.period {
            _ if self.moves() => "spaceship",
            1 => "still-life",
            _ => "oscillator",
        }
    }
}

impl fmt::Display for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let x = self.dx.unsigned_abs();
        let y = self.dy.unsigned_abs();
        let common = num_integer::gcd(num_integer::gcd(x, y), self.period);
        let far = x.max(y) / common;
        let near = x.min(y) / common;
        let period = self.period / common;
        let per = if period == 1 {
            String::new()
        } else {
            format!("/{period}")
        };
        let cells = if far == 1 {
            String::new()
        } else {
            far.to_string()
        };
        match near {
            _ if far == 0 => f.write_str("stationary"),
            0 => write!(f, "{cells}c{per} orthogonal"),
            _ if near == far => write!(f, "{cells}c{per} diagonal"),
            _ => write!(f, "({far},{near})c{per} oblique"),
        }
    }
}

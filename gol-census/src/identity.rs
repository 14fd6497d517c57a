//! The answers that `identify` can give: periodic, dies, settles or unknown.

use std::collections::BTreeMap;
use std::fmt;

use gol::BigUint;

/// What a pattern is. Generations count from the pattern's own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Identity {
    /// It comes back as it is: a still life, an oscillator or a spaceship.
    #[non_exhaustive]
    Periodic {
        /// Its period and displacement.
        motion: Motion,
        /// Catagolue's name for it. One that is too large to encode starts with `ov_`. It is empty under a rule of more
        /// than two states or of a longer range.
        apgcode: String,
    },
    /// No cell is left.
    #[non_exhaustive]
    Dies {
        /// The first empty generation.
        lifespan: u64,
    },
    /// It becomes objects that repeat for ever.
    #[non_exhaustive]
    Settles {
        /// The first generation from which every object's cells are periodic.
        lifespan: u64,
        /// The population at that generation.
        population: BigUint,
        /// How many there are of each object, by apgcode. It is empty under a rule that has no apgcodes.
        objects: BTreeMap<String, u64>,
        /// How the whole pattern then comes back, if it was seen to.
        motion: Option<Motion>,
    },
    /// None of those could be shown.
    #[non_exhaustive]
    Unknown {
        /// How far it was run.
        generations: u64,
        /// The population then.
        population: BigUint,
        /// What the population was doing.
        trend: Trend,
    },
}

/// What the population did in the second half of a run. It is an observation, and proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trend {
    /// It rose by about the same in each stretch, as a gun's or a puffer's does.
    SteadyGrowth,
    /// It rose by more in each stretch, as a breeder's does.
    FasterGrowth,
    /// It showed neither.
    Irregular,
}

impl fmt::Display for Trend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::SteadyGrowth => "steady growth",
            Self::FasterGrowth => "ever faster growth",
            Self::Irregular => "no steady growth",
        })
    }
}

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
}

impl fmt::Display for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        let common = num_integer::gcd(num_integer::gcd(x, y), self.period);
        let (far, near, period) = (x.max(y) / common, x.min(y) / common, self.period / common);
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        let cells = if far == 1 { String::new() } else { far.to_string() };
        match near {
            _ if far == 0 => f.write_str("stationary"),
            0 => write!(f, "{cells}c{per} orthogonal"),
            _ if near == far => write!(f, "{cells}c{per} diagonal"),
            _ => write!(f, "({far},{near})c{per} oblique"),
        }
    }
}

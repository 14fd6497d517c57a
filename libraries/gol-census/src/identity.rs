//! The answers that `identify` can give: periodic, dies, settles or unknown.

use std::collections::BTreeMap;
use std::fmt;

use gol::BigUint;

use crate::{Growth, Measures, Trend};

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
        /// How many there are of each object in it, as when a pattern [settles](Self::Settles).
        objects: BTreeMap<String, u64>,
        /// Its populations, heat, symmetry and so on, unless they would take too much work.
        measures: Option<Box<Measures>>,
    },
    /// No cell is left.
    #[non_exhaustive]
    Dies {
        /// The first empty generation.
        lifespan: u64,
        /// Its greatest population, unless that would take too much work to find.
        peak: Option<Peak>,
    },
    /// It becomes objects that repeat for ever.
    #[non_exhaustive]
    Settles {
        /// The first generation from which every object's cells are periodic.
        lifespan: u64,
        /// The population at that generation.
        population: BigUint,
        /// How many there are of each object, by apgcode. It is empty under a rule that has no apgcodes, and if they
        /// would take too much work to separate.
        objects: BTreeMap<String, u64>,
        /// How the whole pattern then comes back, if it does so within 2^63 generations.
        motion: Option<Motion>,
        /// Its greatest population up to its lifespan, unless that would take too much work to find.
        peak: Option<Peak>,
    },
    /// None of those could be shown. A gun, a puffer or a breeder is this, with its `growth`.
    #[non_exhaustive]
    Unknown {
        /// How far it was run.
        generations: u64,
        /// The population then.
        population: BigUint,
        /// What the population was doing.
        trend: Trend,
        /// How it grows, if that is regular.
        growth: Option<Growth>,
    },
}

/// The most cells that a pattern has on its way to settling or dying.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Peak {
    /// How many.
    pub population: BigUint,
    /// The first generation that has them.
    pub generation: u64,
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

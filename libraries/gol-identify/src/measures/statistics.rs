//! [`Measures`] and [`Activity`]: the statistics of a periodic pattern, as LifeWiki defines them.
//!
//! A *phase* is one of the shapes that the pattern takes during its period.

use super::rule_range::RuleRange;
use crate::Symmetry;

/// The statistics of a still life, an oscillator or a spaceship.
///
/// ```
/// use gol_identify::{Identity, identify};
///
/// let pulsar = gol::load("pulsar", &gol::Reader::new())?.file.universe;
/// let identity = identify(&pulsar, None, &gol::Control::new())?;
/// let Identity::Periodic {
///     measures: Some(measures),
///     ..
/// } = identity
/// else {
///     panic!("the pulsar is periodic, and small enough to measure");
/// };
/// assert_eq!((measures.min_population, measures.max_population), (48, 72));
/// assert_eq!(format!("{:.1}", measures.heat()), "42.7");
/// # Ok::<(), gol::FileError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measures {
    /// The smallest population of any phase.
    pub min_population: u64,
    /// The largest population of any phase.
    pub max_population: u64,
    /// The width of the box around all phases. For a spaceship, the width of its widest phase.
    pub width: u64,
    /// The height of the box around all phases. For a spaceship, the height of its tallest phase.
    pub height: u64,
    /// The pattern's *mod*: the first generation at which its shape returns, perhaps moved, rotated
    /// or reflected. Only the rotations and reflections that leave the rule unchanged count.
    pub modulus: u64,
    /// The symmetry of the pattern's cells. It is `None` if the rule has more than two states, or a
    /// neighbourhood that is hexagonal or asymmetric.
    pub symmetry: Option<Symmetry>,
    /// How many of the pattern's cells change. It is `None` for a spaceship.
    pub activity: Option<Activity>,
    /// The rules in which the pattern behaves the same. For the glider, they go from `B3/S23` to
    /// `B3678/S0235678`. Only rules that count alive neighbours, in the same neighbourhood as the
    /// pattern's own rule, are included.
    ///
    /// It is `None` if the pattern's own rule does not just count neighbours, or has B0 (birth with
    /// no alive neighbours). It is also `None` if the pattern depends on the edges of its grid.
    pub rules: Option<RuleRange>,
    /// Like [`rules`](Self::rules), but among all *isotropic* rules: those that no rotation or
    /// reflection changes. It is `None` if the pattern's own rule is not isotropic, or has B0.
    pub isotropic_rules: Option<RuleRange>,
    /// The number of times that any cell changes state in one period.
    pub(super) changes: u128,
    pub(super) period: u64,
}

/// The cell counts of an oscillator or a still life. A cell is counted if it is alive in at least
/// one phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Activity {
    /// The number of cells that change. Together they are called the *rotor*.
    pub rotor: u64,
    /// The number of cells that never change. Together they are called the *stator*.
    pub stator: u64,
    /// The number of rotor cells that have the period of the whole pattern, and no shorter one.
    pub full_period_cells: u64,
}

impl Measures {
    /// The mean number of cells that change in a generation.
    pub fn heat(&self) -> f64 {
        self.changes as f64 / self.period as f64
    }
}

impl Activity {
    /// The fraction of the cells that are in the rotor.
    pub fn volatility(&self) -> f64 {
        self.rotor as f64 / (self.rotor + self.stator) as f64
    }

    /// The fraction of the cells that have the [full period](Self::full_period_cells).
    pub fn strict_volatility(&self) -> f64 {
        let cells_with_full_period = self.full_period_cells;
        cells_with_full_period as f64 / (self.rotor + self.stator) as f64
    }
}

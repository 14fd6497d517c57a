//! The figures that describe a periodic pattern, as LifeWiki defines them.
//!
//! A pattern is measured one independent *part* at a time, each over its own period. So a
//! collection of oscillators can be measured although it would take for ever to come back as a
//! whole.

mod part;
mod populations;
mod rule_range;

use gol::{Coordinate, Rectangle, Rule};
use gol_objects::cells::moved;
use gol_objects::turn::Turn;
use hashbrown::HashMap;

use crate::{Motion, Symmetry};
pub(crate) use part::{Part, Phase};
pub use rule_range::RuleRange;

/// A spaceship's parts' boxes are compared at most so many times.
const MAX_BOXES: u128 = 1 << 26;

/// The figures of a still life, an oscillator or a spaceship.
///
/// ```
/// use gol_identify::{Identity, identify};
///
/// let pulsar = gol::load("pulsar", &gol::Reader::new())?.file.universe;
/// let identity = identify(&pulsar, None, &gol::Control::new())?;
/// let Identity::Periodic { measures: Some(measures), .. } = identity else { panic!() };
/// assert_eq!((measures.min_population, measures.max_population), (48, 72));
/// assert_eq!(format!("{:.1}", measures.heat()), "42.7");
/// # Ok::<(), gol::FileError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measures {
    /// The fewest cells in any phase.
    pub min_population: u64,
    /// The most.
    pub max_population: u64,
    /// The width of the box around all phases. For a spaceship, that of its widest phase.
    pub width: u64,
    /// The same for its height.
    pub height: u64,
    /// Its *mod*: the first generation at which it comes back, in any place and in any orientation
    /// that keeps the rule.
    pub modulus: u64,
    /// The symmetry of its cells, under a rule of two states whose neighbourhood is not hexagonal
    /// or lopsided.
    pub symmetry: Option<Symmetry>,
    /// Which of its cells change, unless it is a spaceship.
    pub activity: Option<Activity>,
    /// The rules in which it does just the same, among those that count neighbours as its own does.
    /// It has none under B0, or if it needs the edges of its grid.
    pub rules: Option<RuleRange>,
    /// The same among all isotropic rules, if its own is one.
    pub isotropic_rules: Option<RuleRange>,
    /// How many cells change, summed over one period.
    changes: u128,
    period: u64,
}

/// The cells of an oscillator or a still life that are ever alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Activity {
    /// How many change.
    pub rotor: u64,
    /// How many never do.
    pub stator: u64,
    /// How many of the rotor's have the pattern's own period, and no shorter one.
    pub full_period: u64,
}

impl Measures {
    /// The mean number of cells that change in a generation.
    pub fn heat(&self) -> f64 {
        self.changes as f64 / self.period as f64
    }
}

impl Activity {
    /// The share of the cells that are in the rotor.
    pub fn volatility(&self) -> f64 {
        self.rotor as f64 / (self.rotor + self.stator) as f64
    }

    /// The share that have the full period.
    pub fn strict_volatility(&self) -> f64 {
        self.full_period as f64 / (self.rotor + self.stator) as f64
    }
}

/// A periodic pattern, with what is known of it.
pub(crate) struct Subject<'a> {
    pub(crate) parts: Vec<Part>,
    pub(crate) motion: Motion,
    pub(crate) rule: &'a Rule,
    /// Whether no edge of its grid makes a difference to it.
    pub(crate) is_like_the_plane: bool,
    /// The orientations that keep the rule.
    pub(crate) orientations: Vec<Turn>,
    /// Its first phase.
    pub(crate) first: Phase,
    /// The ages at which it could be back in another orientation, in order, each with its phase
    /// then.
    pub(crate) later: Vec<(u64, Phase)>,
}

impl Subject<'_> {
    /// The ages for [`later`](Self::later): no orientation has to be repeated more than six times.
    pub(crate) fn turning_ages(period: u64) -> impl Iterator<Item = u64> {
        [6, 4, 3, 2]
            .into_iter()
            .filter(move |turns| period.is_multiple_of(*turns))
            .map(move |turns| period / turns)
    }

    /// `extent_of` gives the box around some cells, as they lie on the grid.
    pub(crate) fn measure(
        &self,
        extent_of: impl Fn(Vec<Coordinate>) -> Rectangle,
    ) -> Option<Measures> {
        let Self {
            parts,
            motion,
            rule,
            ..
        } = self;
        let [min_population, max_population] =
            populations::extremes(parts.iter().map(|part| &part.populations[..]))?;
        let periods = self.cell_periods();
        let (width, height) = match motion.moves() {
            true => self.largest_phase()?,
            false => Some(extent_of(periods.keys().copied().collect()))
                .map(|all| (all.width(), all.height()))?,
        };
        let count = |holds: &dyn Fn(u64) -> bool| {
            periods.values().filter(|&&period| holds(period)).count() as u64
        };
        let activity = Activity {
            rotor: count(&|period| period > 1),
            stator: count(&|period| period == 1),
            full_period: count(&|period| period > 1 && period == motion.period),
        };
        let is_square = match rule.range() {
            1 => self
                .orientations
                .iter()
                .all(|orientation| orientation.is_of_the_square()),
            _ => self.orientations.len() == 8,
        };
        let cells = Vec::from_iter(self.first.iter().map(|&(cell, _)| cell));
        let seen = |around: u16| {
            parts
                .iter()
                .any(|part| part.neighbourhoods[usize::from(around)])
        };
        let [rules, isotropic_rules] = if self.is_like_the_plane {
            rule_range::of(rule, seen)
        } else {
            [None, None]
        };
        let changes = parts
            .iter()
            .map(|part| u128::from(part.changes) * u128::from(motion.period / part.period()));
        Some(Measures {
            min_population,
            max_population,
            width,
            height,
            modulus: self.modulus(),
            symmetry: (rule.number_of_states() == 2 && is_square).then(|| Symmetry::of(&cells)),
            activity: (!motion.moves()).then_some(activity),
            rules,
            isotropic_rules,
            changes: changes.sum(),
            period: motion.period,
        })
    }

    /// Parts can use a cell in turn.
    fn cell_periods(&self) -> HashMap<Coordinate, u64> {
        let mut periods = HashMap::new();
        for &(cell, period) in self.parts.iter().flat_map(|part| &part.cell_periods) {
            let known = periods.entry(cell).or_insert(period);
            *known = num_integer::lcm(*known, period);
        }
        periods
    }

    fn largest_phase(&self) -> Option<(u64, u64)> {
        if u128::from(self.motion.period) * self.parts.len() as u128 > MAX_BOXES {
            return None;
        }
        let Motion { period, dx, dy } = self.motion;
        let extent = |part: &Part, age: u64| {
            let laps = (period / part.period()) as i64;
            let shift = moved(
                Coordinate::default(),
                Coordinate::new(dx / laps, dy / laps),
                (age / part.period()) as i64,
            );
            part.extents[(age % part.period()) as usize].shifted(shift)
        };
        let extents = (0..period).filter_map(|age| {
            self.parts
                .iter()
                .map(|part| extent(part, age))
                .reduce(Rectangle::union)
        });
        Some(extents.fold((0, 0), |(width, height), extent| {
            (extent.width().max(width), extent.height().max(height))
        }))
    }

    fn modulus(&self) -> u64 {
        let at_the_origin = |mut phase: Phase| {
            phase.sort_unstable();
            let first = phase.first().map(|&(cell, _)| cell).unwrap_or_default();
            Vec::from_iter(
                phase
                    .into_iter()
                    .map(|(cell, state)| (moved(cell, first, -1), state)),
            )
        };
        let turned = |turn: &Turn| {
            self.first
                .iter()
                .map(|&(cell, state)| (turn.of(cell), state))
                .collect()
        };
        let is_back = |later: &Phase| {
            let later = at_the_origin(later.clone());
            later.len() == self.first.len()
                && self
                    .orientations
                    .iter()
                    .any(|turn| at_the_origin(turned(turn)) == later)
        };
        self.later
            .iter()
            .find(|(_, later)| is_back(later))
            .map_or(self.motion.period, |&(age, _)| age)
    }
}

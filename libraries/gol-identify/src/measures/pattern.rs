//! Combines the data of a periodic pattern's independent parts into its [`Measures`].
//!
//! A *phase* is one of the shapes that a pattern takes during its period, and an *age* is a number
//! of generations since its first phase.

use gol::{Coordinate, Orientation, Rectangle, Rule};
use gol_objects::cells::scaled;
use gol_objects::grid_symmetry::GridSymmetry;
use hashbrown::HashMap;
use num_integer::lcm;

use super::modulus::{self, PhaseAtAge};
use super::part::PartStatistics;
use super::phase::{Phase, cells_of};
use super::populations;
use super::rule_range::RuleRanges;
use super::statistics::{Activity, Measures};
use crate::{Motion, Symmetry};

/// Finding the size of a spaceship takes one bounding box for each part in each generation of the
/// period. A spaceship that needs more boxes than this is not measured.
const MAX_BOUNDING_BOXES: u128 = 1 << 26;

/// A periodic pattern, with all the data that is needed to measure it.
pub(crate) struct PeriodicPattern<'a> {
    /// The independent parts of the pattern. The period of each divides that of the whole.
    pub(crate) parts: Vec<PartStatistics>,
    pub(crate) motion: Motion,
    pub(crate) rule: &'a Rule,
    /// Whether the pattern behaves on its grid as it would on the unbounded plane.
    pub(crate) is_unaffected_by_edges: bool,
    /// The rotations and reflections that leave the rule unchanged.
    pub(crate) rule_symmetries: Vec<GridSymmetry>,
    pub(crate) first_phase: Phase,
    /// The phases that could be the first phase in another orientation, in order of age.
    pub(crate) modulus_candidates: Vec<PhaseAtAge>,
}

impl PeriodicPattern<'_> {
    /// Computes the measures, or returns `None` if that would take too much work.
    ///
    /// `bounding_box_on_grid` gives the box around some cells, allowing for any joined edges.
    pub(crate) fn measure(
        &self,
        bounding_box_on_grid: impl Fn(&[Coordinate]) -> Rectangle,
    ) -> Option<Measures> {
        let part_populations = self.parts.iter().map(|part| part.populations.as_slice());
        let population = populations::extremes_of_sum(part_populations)?;

        let cell_periods = self.cell_periods();
        let (width, height) = if self.motion.moves() {
            self.max_phase_size()?
        } else {
            let cells_ever_alive: Vec<_> = cell_periods.keys().copied().collect();
            let bounds = bounding_box_on_grid(&cells_ever_alive);
            (bounds.width(), bounds.height())
        };

        let rule_ranges = self.rule_ranges();
        let modulus = modulus::find(
            &self.first_phase,
            &self.modulus_candidates,
            &self.rule_symmetries,
        );
        Some(Measures {
            min_population: population.min,
            max_population: population.max,
            width,
            height,
            modulus: modulus.unwrap_or(self.motion.period),
            symmetry: self.symmetry(),
            activity: self.activity(&cell_periods),
            rules: rule_ranges.counting,
            isotropic_rules: rule_ranges.isotropic,
            changes: self.changes_per_period(),
            period: self.motion.period,
        })
    }

    /// The period of each cell that is ever alive. The map is empty for a spaceship.
    fn cell_periods(&self) -> HashMap<Coordinate, u64> {
        let mut periods = HashMap::new();
        for part in &self.parts {
            for &(cell, period_in_part) in &part.cell_periods {
                // Two parts can use the same cell at different times.
                let period = periods.entry(cell).or_insert(period_in_part);
                *period = lcm(*period, period_in_part);
            }
        }
        periods
    }

    fn activity(&self, cell_periods: &HashMap<Coordinate, u64>) -> Option<Activity> {
        if self.motion.moves() {
            return None;
        }
        let mut activity = Activity {
            rotor: 0,
            stator: 0,
            full_period_cells: 0,
        };
        for &period in cell_periods.values() {
            if period == 1 {
                activity.stator += 1;
            } else {
                activity.rotor += 1;
                if period == self.motion.period {
                    activity.full_period_cells += 1;
                }
            }
        }
        Some(activity)
    }

    /// The symmetry of the first phase, if the rule has two states and a square neighbourhood.
    fn symmetry(&self) -> Option<Symmetry> {
        let has_square_neighbourhood = if self.rule.range() == 1 {
            // The neighbourhood is square unless the rule is hexagonal. Only a hexagonal rule has a
            // symmetry that a square lacks.
            self.rule_symmetries
                .iter()
                .all(|symmetry| symmetry.is_square())
        } else {
            // A larger neighbourhood must have all eight symmetries of the square.
            self.rule_symmetries.len() == Orientation::ALL.len()
        };
        if self.rule.number_of_states() == 2 && has_square_neighbourhood {
            Some(Symmetry::of(&cells_of(&self.first_phase)))
        } else {
            None
        }
    }

    /// The rules under which the pattern behaves as it does under its own.
    fn rule_ranges(&self) -> RuleRanges {
        if !self.is_unaffected_by_edges {
            return RuleRanges::default();
        }
        let occurs_in_pattern = |neighbourhood| {
            let index = usize::from(neighbourhood);
            self.parts.iter().any(|part| part.has_neighbourhood[index])
        };
        RuleRanges::find(self.rule, occurs_in_pattern)
    }

    /// The number of times that any cell changes state in one period of the whole pattern.
    fn changes_per_period(&self) -> u128 {
        let mut changes = 0;
        for part in &self.parts {
            let repetitions = self.motion.period / part.period();
            changes += u128::from(part.changes) * u128::from(repetitions);
        }
        changes
    }

    /// The greatest width and the greatest height of any phase of a spaceship, or `None` if finding
    /// them would take too much work.
    fn max_phase_size(&self) -> Option<(u64, u64)> {
        let box_count = u128::from(self.motion.period) * self.parts.len() as u128;
        if box_count > MAX_BOUNDING_BOXES {
            return None;
        }
        let mut max_width = 0;
        let mut max_height = 0;
        for age in 0..self.motion.period {
            let part_boxes = self
                .parts
                .iter()
                .map(|part| self.bounding_box_at(part, age));
            if let Some(bounds) = part_boxes.reduce(Rectangle::union) {
                max_width = max_width.max(bounds.width());
                max_height = max_height.max(bounds.height());
            }
        }
        Some((max_width, max_height))
    }

    /// The box around one part of a spaceship at `age`, which may be beyond the part's own period.
    fn bounding_box_at(&self, part: &PartStatistics, age: u64) -> Rectangle {
        let Motion { period, dx, dy } = self.motion;
        let repetitions = (period / part.period()) as i64;
        let shift_per_part_period = Coordinate::new(dx / repetitions, dy / repetitions);
        let completed_periods = (age / part.period()) as i64;
        let phase_index = (age % part.period()) as usize;
        part.bounding_boxes[phase_index].shifted(scaled(shift_per_part_period, completed_periods))
    }
}

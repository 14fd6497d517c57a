//! Collects the statistics of one independent part of a periodic pattern, in a single pass over its
//! phases.
//!
//! A *phase* is one of the shapes that the part takes during its period, and an *age* is a number
//! of generations since its first phase.

use gol::{Coordinate, Error, Rectangle};
use gol_objects::list_rule::for_each_neighbourhood;
use hashbrown::HashMap;
use num_integer::gcd;

use super::phase::{Phase, cells_of, for_each_change};
use super::rule_range::NEIGHBOURHOOD_COUNT;

/// What one part does during its own period.
pub(crate) struct PartStatistics {
    /// The population of each phase.
    pub(super) populations: Vec<u64>,
    /// The box around each phase. The list is empty unless the part moves.
    pub(super) bounding_boxes: Vec<Rectangle>,
    /// The number of times that any cell changes state.
    pub(super) changes: u64,
    /// Each cell that is ever alive, with the period of that cell. The list is empty if the part
    /// moves.
    pub(super) cell_periods: Vec<(Coordinate, u64)>,
    /// For each possible 3x3 neighbourhood, whether it occurs in some phase.
    pub(super) has_neighbourhood: [bool; NEIGHBOURHOOD_COUNT],
}

/// A change in the state of one cell.
struct Change {
    /// The last age at which the cell had its old state.
    age: u32,
    new_state: u8,
}

impl PartStatistics {
    /// Goes through the phases of a part.
    ///
    /// `phase_at` is called with each age in `0..=period`, in order. `bounding_box_on_grid` gives
    /// the box around some cells, which may wrap around the grid's joined edges.
    pub(crate) fn collect(
        period: u64,
        moves: bool,
        mut phase_at: impl FnMut(u64) -> Result<Phase, Error>,
        bounding_box_on_grid: impl Fn(&[Coordinate]) -> Rectangle,
    ) -> Result<Self, Error> {
        let mut part = Self::empty();
        let mut phase = phase_at(0)?;
        let mut changes_by_cell: HashMap<Coordinate, Vec<Change>> = HashMap::new();
        if !moves {
            // A cell that is always alive has no changes, but still needs an entry.
            changes_by_cell.extend(phase.iter().map(|&(cell, _)| (cell, Vec::new())));
        }

        for age in 0..period {
            let cells = cells_of(&phase);
            for_each_neighbourhood(&cells, |_, neighbourhood| {
                part.has_neighbourhood[usize::from(neighbourhood)] = true;
            });
            part.populations.push(cells.len() as u64);
            if moves {
                part.bounding_boxes.push(bounding_box_on_grid(&cells));
            }

            let next_phase = phase_at(age + 1)?;
            for_each_change(&phase, &next_phase, |cell, new_state| {
                part.changes += 1;
                if !moves {
                    let age = age as u32;
                    let changes = changes_by_cell.entry(cell).or_default();
                    changes.push(Change { age, new_state });
                }
            });
            phase = next_phase;
        }

        part.cell_periods = changes_by_cell
            .into_iter()
            .map(|(cell, changes)| (cell, period_of_cell(&changes, period)))
            .collect();
        Ok(part)
    }

    fn empty() -> Self {
        Self {
            populations: Vec::new(),
            bounding_boxes: Vec::new(),
            changes: 0,
            cell_periods: Vec::new(),
            has_neighbourhood: [false; NEIGHBOURHOOD_COUNT],
        }
    }

    pub(super) fn period(&self) -> u64 {
        self.populations.len() as u64
    }
}

/// The shortest period of a cell that makes `changes` during `part_period` generations.
fn period_of_cell(changes: &[Change], part_period: u64) -> u64 {
    // The cell goes through its own period a whole number of times within the part's period. That
    // number of repetitions divides both `part_period` and the number of changes. A cell with no
    // changes gets the period 1, since `gcd(0, part_period)` is `part_period`.
    let max_repetitions = gcd(changes.len() as u64, part_period);
    for repetitions in (1..=max_repetitions).rev() {
        if !max_repetitions.is_multiple_of(repetitions) {
            continue;
        }
        let period = part_period / repetitions;
        let changes_per_period = changes.len() / repetitions as usize;
        let one_period_later = &changes[changes_per_period..];
        let repeats = changes.iter().zip(one_period_later).all(|(change, later)| {
            later.age == change.age + period as u32 && later.new_state == change.new_state
        });
        if repeats {
            return period;
        }
    }
    part_period
}

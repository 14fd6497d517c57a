//! The kernel for Larger than Life, in which a cell counts all the alive cells within some
//! distance. That distance is called the *range*.
//!
//! Counting the neighbours one by one would be far too slow. So each generation first builds a
//! [table] of running sums. A cell's count then comes from a few entries of that table. The
//! [outline] of the neighbourhood says which entries.
//!
//! The counts here are *totals*, which include the cell itself.

mod advance;
mod outline;
mod sum;
mod table;

use std::ops::RangeInclusive;

use gol_core::{Error, LargerThanLife, Rule, StatePattern};

use crate::InstructionSet;
use outline::Outline;
use table::{STRIP_WIDTH, ZERO_ROWS};

/// A Larger than Life rule, ready to run on one instruction set.
#[derive(Clone, Debug)]
pub struct RangeKernel {
    instruction_set: InstructionSet,
    range: usize,
    outline: Outline,
    /// The rule for even generations, and the rule for odd generations.
    alive_totals: [AliveTotals; 2],
    highest_state: u8,
}

impl RangeKernel {
    /// The kernel for a Larger than Life rule.
    ///
    /// # Errors
    /// [`Error::UnsupportedRule`] for any other rule.
    pub fn new(rule: &Rule, instruction_set: InstructionSet) -> Result<Self, Error> {
        let Some(larger_than_life) = rule.as_larger_than_life() else {
            return Err(Error::UnsupportedRule(rule.clone()));
        };
        let outline = Outline::new(larger_than_life);
        // Under B0, empty space comes alive. Two alternating rules stand in for such a rule, so
        // that the stored background stays dead.
        let even_and_odd_rules = larger_than_life.without_b0();
        let alive_totals =
            even_and_odd_rules.map(|rule| AliveTotals::new(&rule, outline.cell_count));
        Ok(Self {
            instruction_set,
            range: larger_than_life.range().into(),
            outline,
            alive_totals,
            highest_state: (rule.number_of_states() - 1) as u8,
        })
    }

    /// Whether even and odd generations follow different rules. See
    /// [`Kernel::has_alternating_rules`](crate::Kernel::has_alternating_rules).
    pub fn has_alternating_rules(&self) -> bool {
        self.alive_totals[0] != self.alive_totals[1]
    }

    /// The number of layers that a [`StatePattern`] needs for this rule. A layer has one bit for
    /// each cell.
    pub fn layer_count(&self) -> usize {
        StatePattern::layers_for(self.highest_state)
    }

    /// How many cells past each side of a region the kernel reads in order to advance the region.
    /// This is the range, plus two cells because a count uses running sums from just outside the
    /// neighbourhood.
    pub fn margin(&self) -> usize {
        self.range + 2
    }

    /// Roughly how many bytes the kernel reads for each cell in a generation.
    pub fn bytes_read_per_cell(&self) -> usize {
        self.outline.entries_read_per_cell() * self.bytes_per_sum()
    }

    /// The bytes of working space that the kernel needs for a region of this size, where the size
    /// includes the [margin](Self::margin).
    pub fn scratch_bytes(&self, width: usize, height: usize) -> usize {
        let table_entries = width.next_multiple_of(STRIP_WIDTH) * (ZERO_ROWS + height);
        // The spare entries leave room to align the table.
        let spare_entries = 2 * STRIP_WIDTH;
        self.bytes_per_sum() * (table_entries + spare_entries)
    }

    /// The size of the smallest integer type that holds any total: 1, 2 or 4 bytes.
    fn bytes_per_sum(&self) -> usize {
        let bits = self.outline.cell_count.ilog2() as usize + 1;
        bits.div_ceil(8).next_power_of_two()
    }
}

/// The totals with which a cell is alive in the next generation.
#[derive(Clone, Debug, PartialEq, Eq)]
struct AliveTotals {
    /// The totals with which a dead cell is born.
    birth: Vec<RangeInclusive<u32>>,
    /// The totals with which an alive cell survives.
    survival: Vec<RangeInclusive<u32>>,
}

impl AliveTotals {
    fn new(rule: &LargerThanLife, max_total: u32) -> Self {
        let dead_centre = 0;
        let alive_centre = 1;
        Self {
            birth: totals_from_counts(rule.birth(), dead_centre, max_total),
            survival: totals_from_counts(rule.survival(), alive_centre, max_total),
        }
    }
}

/// Turns intervals of neighbour counts into intervals of totals, by adding the `centre` cell, which
/// is 0 or 1. Totals above `max_total` cannot occur, and are left out.
fn totals_from_counts(
    neighbour_counts: &[RangeInclusive<u32>],
    centre: u32,
    max_total: u32,
) -> Vec<RangeInclusive<u32>> {
    let mut totals = Vec::new();
    for counts in neighbour_counts {
        let lowest = counts.start() + centre;
        let highest = max_total.min(counts.end() + centre);
        if lowest <= highest {
            totals.push(lowest..=highest);
        }
    }
    totals
}

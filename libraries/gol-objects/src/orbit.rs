//! Finds the *orbit* of some cells: the generations that they go through, when left alone, until
//! they have their first shape again.
//!
//! Each of those generations is a *phase*, and their number is the *period*. A block has one phase
//! and a blinker has two. A glider has four, and is then one cell further along a diagonal.
//!
//! Work is counted in *cell updates*: one alive cell advanced by one generation.

use gol::{Coordinate, Error, Rectangle};

use crate::cells::{Cells, bounding_box, scaled, shifted};
use crate::list_rule::ListRule;

/// The phases that some cells go through, when left alone, until they repeat.
#[derive(Debug)]
pub struct Orbit {
    /// The cells of each generation of the first period.
    pub phases: Vec<Cells>,
    /// How far the cells move in one period.
    pub shift: Coordinate,
    /// Whether the first phase is in an even (0) or odd (1) generation. This matters only under a
    /// rule with B0 whose [background flashes](ListRule::is_background_flashed_on).
    pub first_parity: u64,
    /// The rectangle around all the phases.
    pub extent: Rectangle,
}

/// Why no orbit was found.
#[derive(Debug)]
pub enum OrbitError {
    /// The cells die out, grow too large, or fall into a cycle that does not include their first
    /// shape.
    Aperiodic,
    /// The search used up the cell updates that it was allowed.
    OutOfWork,
    /// The search was cancelled or reached the memory limit. The cells may or may not repeat.
    Stopped(Error),
}

impl Orbit {
    /// Runs the cells alone until they repeat.
    ///
    /// `cells` must be [sorted](crate::cells::sorted), or no orbit is found. They start in an even
    /// generation if `first_parity` is 0, and in an odd one if it is 1.
    ///
    /// `remaining_work` is a budget of cell updates, from which the population of each new phase is
    /// subtracted. Before a phase is stored, `check_memory` is given the total size of the phases
    /// in bytes, including the new phase. It can stop the search by returning an error.
    pub fn find(
        cells: &[Coordinate],
        first_parity: u64,
        rule: &ListRule,
        remaining_work: &mut u64,
        check_memory: impl Fn(usize) -> Result<(), Error>,
    ) -> Result<Self, OrbitError> {
        let growth_limit = GrowthLimit::for_first_phase(cells);
        let mut phases = vec![cells.to_vec()];
        let mut bytes = size_of_val(cells);
        loop {
            let last = phases.len() - 1;
            let next = rule.next(&phases[last], first_parity + last as u64);
            if let Some(shift) = shift_since_phase(0, &phases, &next, rule) {
                return Ok(Self {
                    extent: bounding_box(phases.iter().flatten().copied()),
                    phases,
                    shift,
                    first_parity,
                });
            }
            if next.is_empty()
                || growth_limit.is_exceeded_by(&next)
                || is_in_cycle_without_first_phase(&phases, &next, rule)
            {
                return Err(OrbitError::Aperiodic);
            }

            *remaining_work = remaining_work
                .checked_sub(next.len() as u64)
                .ok_or(OrbitError::OutOfWork)?;
            // The list of phases grows by doubling, so it may have two slots for each phase.
            bytes += next.capacity() * size_of::<Coordinate>() + 2 * size_of::<Cells>();
            check_memory(bytes).map_err(OrbitError::Stopped)?;
            phases.push(next);
        }
    }

    /// Like [`find`](Self::find), but with no check of memory. `cells` must be sorted.
    /// Returns `None` unless they repeat within `max_work` cell updates.
    pub fn find_within(
        cells: &[Coordinate],
        first_parity: u64,
        rule: &ListRule,
        max_work: u64,
    ) -> Option<Self> {
        let mut remaining_work = max_work;
        let allow_any_memory = |_bytes| Ok(());
        Self::find(
            cells,
            first_parity,
            rule,
            &mut remaining_work,
            allow_any_memory,
        )
        .ok()
    }

    /// 0 if the phase with this index falls in an even generation, and 1 if in an odd one.
    #[inline]
    pub(crate) fn parity_of(&self, phase: usize) -> u64 {
        (self.first_parity + phase as u64) % 2
    }

    /// The number of phases.
    #[inline]
    pub fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    /// Whether the cells are somewhere else after a period, as those of a spaceship are.
    pub fn moves(&self) -> bool {
        self.shift != Coordinate::default()
    }

    /// How far these cells move relative to `other`, in `self.period() * other.period()`
    /// generations.
    pub fn shift_relative_to(&self, other: &Self) -> Coordinate {
        Coordinate::new(
            self.shift.x * other.period() - other.shift.x * self.period(),
            self.shift.y * other.period() - other.shift.y * self.period(),
        )
    }

    /// A shift and the number of generations that it takes, in lowest terms. A spaceship that moves
    /// by (2, 0) in 4 generations gives (1, 0) and 2.
    pub fn velocity(&self) -> (Coordinate, i64) {
        let shift_divisor = num_integer::gcd(self.shift.x, self.shift.y);
        let divisor = num_integer::gcd(shift_divisor, self.period());
        let shift = Coordinate::new(self.shift.x / divisor, self.shift.y / divisor);
        (shift, self.period() / divisor)
    }

    /// The cells `age` generations after the first phase. A negative age is before it.
    #[inline]
    pub fn cells_at(&self, age: i64) -> impl Iterator<Item = Coordinate> {
        let whole_periods = age.div_euclid(self.period());
        self.phase_at(age)
            .iter()
            .map(move |&cell| shifted(cell, scaled(self.shift, whole_periods)))
    }

    /// The phase that the cells are in at this age. Unlike [`cells_at`](Self::cells_at), this
    /// leaves a spaceship where it was in its first period.
    #[inline]
    pub fn phase_at(&self, age: i64) -> &Cells {
        &self.phases[age.rem_euclid(self.period()) as usize]
    }
}

/// The size beyond which cells are assumed never to return to their first phase.
///
/// Each limit is a multiple of the first phase's size, plus an allowance for small objects. Higher
/// limits would waste work on cells that only grow, and lower ones would miss objects whose phases
/// differ greatly in size.
struct GrowthLimit {
    max_population: usize,
    max_span: i64,
}

impl GrowthLimit {
    fn for_first_phase(cells: &[Coordinate]) -> Self {
        Self {
            max_population: 8 * cells.len() + 256,
            max_span: 2 * span(cells) + 64,
        }
    }

    fn is_exceeded_by(&self, cells: &[Coordinate]) -> bool {
        cells.len() > self.max_population || span(cells) > self.max_span
    }
}

/// The greatest distance between two of the cells along either axis.
fn span(cells: &[Coordinate]) -> i64 {
    let bounds = bounding_box(cells.iter().copied());
    let horizontal = bounds.bottom_right.x - bounds.top_left.x;
    let vertical = bounds.bottom_right.y - bounds.top_left.y;
    horizontal.max(vertical)
}

/// Whether `next` shows that the cells are in a cycle that does not include their first phase.
///
/// This is Brent's method. `next` is compared with only one phase: the latest whose index is a
/// power of two. That finds any cycle, once the power is large enough.
fn is_in_cycle_without_first_phase(phases: &[Cells], next: &[Coordinate], rule: &ListRule) -> bool {
    // With 5 to 8 phases, for example, the index is 4. With only one phase, it is 0.
    let index = phases.len().next_power_of_two() / 2;
    shift_since_phase(index, phases, next, rule).is_some()
}

/// How far the cells have moved between `phases[index]` and `next`, the generation after the last
/// phase. Returns `None` unless both have the same shape and the same background.
fn shift_since_phase(
    index: usize,
    phases: &[Cells],
    next: &[Coordinate],
    rule: &ListRule,
) -> Option<Coordinate> {
    let generations_apart = (phases.len() - index) as u64;
    // Under some B0 rules the background, or empty space, flashes on and off. It is then the same
    // again only after an even number of generations.
    if rule.background_flashes && generations_apart % 2 == 1 {
        return None;
    }
    shift_between(&phases[index], next)
}

/// The shift that turns `earlier` into `later`, or `None` if they are empty or differ in shape.
/// Both must be sorted.
pub fn shift_between(earlier: &[Coordinate], later: &[Coordinate]) -> Option<Coordinate> {
    let from = earlier.first()?;
    let to = later.first()?;
    let shift = Coordinate::new(to.x - from.x, to.y - from.y);
    let shifted_cells = earlier.iter().map(|&cell| shifted(cell, shift));
    let is_same_shape = shifted_cells.eq(later.iter().copied());
    is_same_shape.then_some(shift)
}

//! Finds the *mod*, or modulus, of a periodic pattern: the first generation at which its shape
//! returns, perhaps moved, rotated or reflected.
//!
//! For example, a glider has period 4 and mod 2, since after two generations it is its own mirror
//! image.

use gol_objects::cells::relative_to;
use gol_objects::grid_symmetry::GridSymmetry;

use super::phase::Phase;

/// The shape of a whole pattern at one age, which is a number of generations since its first phase.
pub(crate) struct PhaseAtAge {
    pub(crate) age: u64,
    pub(crate) phase: Phase,
}

/// The values below `period` that the modulus can have, in increasing order.
///
/// On a square or a hexagonal grid, any rotation or reflection gets back to the start when it is
/// applied 2, 3, 4 or 6 times. So the period is the modulus times one of those numbers.
pub(crate) fn possible_moduli(period: u64) -> impl Iterator<Item = u64> {
    [6, 4, 3, 2]
        .into_iter()
        .filter(move |&repetitions| period.is_multiple_of(repetitions))
        .map(move |repetitions| period / repetitions)
}

/// The age of the earliest candidate that is a copy of `first_phase`, turned to any of the
/// `orientations`. Returns `None` if there is no such candidate, in which case the modulus is the
/// period.
pub(super) fn find(
    first_phase: &Phase,
    candidates: &[PhaseAtAge],
    orientations: &[GridSymmetry],
) -> Option<u64> {
    for candidate in candidates {
        if candidate.phase.len() != first_phase.len() {
            continue;
        }
        let shape = normalised(candidate.phase.clone());
        for &orientation in orientations {
            if normalised(reoriented(first_phase, orientation)) == shape {
                return Some(candidate.age);
            }
        }
    }
    None
}

/// Rotates or reflects the cells of `phase`. The result is not sorted.
fn reoriented(phase: &Phase, orientation: GridSymmetry) -> Phase {
    phase
        .iter()
        .map(|&(cell, state)| (orientation.apply(cell), state))
        .collect()
}

/// Sorts the cells and moves the first to the origin, so that equal shapes give equal lists.
fn normalised(mut phase: Phase) -> Phase {
    phase.sort_unstable();
    if let Some(&(first_cell, _)) = phase.first() {
        for (cell, _) in &mut phase {
            *cell = relative_to(*cell, first_cell);
        }
    }
    phase
}

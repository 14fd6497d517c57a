//! Finds the range of rules in which a pattern behaves exactly as it does in its own rule.
//!
//! A two-state rule gives the next state for each of the 512 possible 3x3 *neighbourhoods*. A
//! *family* of rules groups these into *classes*, and each rule of the family treats all the
//! neighbourhoods in a class alike. In the family of
//! Conway's rule, for example, "dead with three alive neighbours" is one class.
//!
//! A class that occurs in the pattern at any time must keep its next state, and any other class is
//! free. Making every free class dead gives the minimum rule, and making them all alive gives the
//! maximum rule.

use std::sync::LazyLock;

use gol::{CellState, Rule, RuleTable};
use gol_objects::grid_symmetry::GridSymmetry;

/// The number of possible neighbourhoods. Each is nine bits: three for each row, top row first.
pub(super) const NEIGHBOURHOOD_COUNT: usize = 512;
const EMPTY_NEIGHBOURHOOD: u16 = 0;

// These masks select cells of a neighbourhood.
const CENTRE: u16 = 0b000_010_000;
const MOORE_NEIGHBOURS: u16 = 0b111_101_111;
const HEXAGONAL_NEIGHBOURS: u16 = 0b110_101_011;
const VON_NEUMANN_NEIGHBOURS: u16 = 0b010_101_010;

/// The [`isotropic_class`] of each neighbourhood.
static ISOTROPIC_CLASSES: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let orientations = GridSymmetry::all_square();
    all_neighbourhoods()
        .map(|neighbourhood| isotropic_class(neighbourhood, &orientations))
        .collect()
});

/// The rules of one family from `min` to `max`. Each has all the births and survivals of `min`, and
/// may have any others that `max` has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleRange {
    /// The rule with the fewest births and survivals.
    pub min: Rule,
    /// The rule with the most births and survivals.
    pub max: Rule,
}

/// A pattern's range in two families. Each is `None` if the pattern's rule is not in that family,
/// or has B0.
#[derive(Default)]
pub(super) struct RuleRanges {
    /// The range among the rules that depend only on a cell's state and its number of alive
    /// neighbours.
    pub(super) counting: Option<RuleRange>,
    /// The range among the *isotropic* rules, which no rotation or reflection changes.
    pub(super) isotropic: Option<RuleRange>,
}

impl RuleRanges {
    /// Finds the ranges of a pattern under `rule`. `occurs` says whether a neighbourhood occurs in
    /// the pattern at any time.
    pub(super) fn find(rule: &Rule, occurs: impl Fn(u16) -> bool) -> Self {
        let Some(table) = rule.as_table() else {
            return Self::default();
        };
        // Under B0, empty space comes alive, and a pattern holds the cells that differ from empty
        // space. So `occurs` does not describe the true neighbourhoods.
        let has_births_in_empty_space = table.next(EMPTY_NEIGHBOURHOOD).is_alive();
        if has_births_in_empty_space {
            return Self::default();
        }

        // Every pattern has empty space around it.
        let occurring: Vec<u16> = all_neighbourhoods()
            .filter(|&neighbourhood| neighbourhood == EMPTY_NEIGHBOURHOOD || occurs(neighbourhood))
            .collect();
        let isotropic_class_of = |neighbourhood: u16| ISOTROPIC_CLASSES[usize::from(neighbourhood)];
        Self {
            counting: counting_range(&table, &occurring),
            isotropic: range_in_family(&table, &occurring, isotropic_class_of),
        }
    }
}

fn all_neighbourhoods() -> impl Iterator<Item = u16> {
    0..NEIGHBOURHOOD_COUNT as u16
}

/// The id of a neighbourhood's class: the smallest of the neighbourhood's rotations and
/// reflections.
fn isotropic_class(neighbourhood: u16, orientations: &[GridSymmetry]) -> u16 {
    orientations
        .iter()
        .map(|orientation| orientation.apply_to_neighbourhood(neighbourhood))
        .fold(neighbourhood, u16::min)
}

/// The id of a neighbourhood's class, made from the centre cell and the number of `neighbours` that
/// are alive.
fn counting_class(neighbourhood: u16, neighbours: u16) -> u16 {
    // The count is at most 8 and the centre's bit is 16, so the two do not overlap.
    let alive_neighbours = (neighbourhood & neighbours).count_ones() as u16;
    (neighbourhood & CENTRE) | alive_neighbours
}

/// The range among the rules that count neighbours. There is a family for each set of neighbours,
/// and this uses the first family that `table` belongs to.
fn counting_range(table: &RuleTable, occurring: &[u16]) -> Option<RuleRange> {
    for neighbours in [
        MOORE_NEIGHBOURS,
        HEXAGONAL_NEIGHBOURS,
        VON_NEUMANN_NEIGHBOURS,
    ] {
        let class_of = |neighbourhood| counting_class(neighbourhood, neighbours);
        if let Some(range) = range_in_family(table, occurring, class_of) {
            return Some(range);
        }
    }
    None
}

/// The range in the family that `class_of` defines, or `None` if `table` is not in that family.
/// `class_of` must give ids below [`NEIGHBOURHOOD_COUNT`].
fn range_in_family(
    table: &RuleTable,
    occurring: &[u16],
    class_of: impl Fn(u16) -> u16,
) -> Option<RuleRange> {
    let class_index = |neighbourhood| usize::from(class_of(neighbourhood));

    // The rule is in the family if it gives the same next state throughout each class.
    let mut next_state_of_class = [None; NEIGHBOURHOOD_COUNT];
    for neighbourhood in all_neighbourhoods() {
        let next_state = table.next(neighbourhood);
        let first_seen = next_state_of_class[class_index(neighbourhood)].get_or_insert(next_state);
        if *first_seen != next_state {
            return None;
        }
    }

    let mut class_occurs = [false; NEIGHBOURHOOD_COUNT];
    for &neighbourhood in occurring {
        class_occurs[class_index(neighbourhood)] = true;
    }
    let with_free_classes = |free_state: CellState| {
        RuleTable::from_fn(|neighbourhood| {
            if class_occurs[class_index(neighbourhood)] {
                table.next(neighbourhood)
            } else {
                free_state
            }
        })
    };
    Some(RuleRange {
        min: with_free_classes(CellState::Dead).into(),
        max: with_free_classes(CellState::Alive).into(),
    })
}

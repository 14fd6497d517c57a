//! The least and the greatest rule in which a pattern does just the same.
//!
//! A family of rules sorts the 512 neighbourhoods into classes that it cannot tell apart. A class
//! that occurs in some phase must do what it does now. Any other may do anything.

use std::sync::LazyLock;

use gol::{Rule, RuleTable};

use gol_objects::turn::Turn;

const CENTRE: u16 = 0b000_010_000;
/// The neighbours that a rule may count: Moore's, the hexagonal ones, and von Neumann's.
const COUNTED: [u16; 3] = [0b111_101_111, 0b110_101_011, 0b010_101_010];

/// The isotropic class of each neighbourhood: the least of its eight orientations.
static MIN_TURNED: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let turns = Turn::of_the_square();
    (0..512)
        .map(|around| {
            turns
                .iter()
                .map(|turn| turn.of_neighbourhood(around))
                .fold(around, u16::min)
        })
        .collect()
});

/// The rules of one family that have every birth and survival of `min`, and none that `max` lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleRange {
    /// The rule with the fewest.
    pub min: Rule,
    /// The rule with the most.
    pub max: Rule,
}

/// Among the rules that count neighbours, and among the isotropic ones. `seen` says which
/// neighbourhoods occur.
pub(super) fn of(rule: &Rule, seen: impl Fn(u16) -> bool) -> [Option<RuleRange>; 2] {
    let Some(table) = rule.as_table().filter(|table| !table.next(0).is_alive()) else {
        return [None, None];
    };
    let seen = Vec::from_iter((0..512).filter(|&around| around == 0 || seen(around)));
    let counting = |counted: u16| {
        range(&table, &seen, |around| {
            around & CENTRE | (around & counted).count_ones() as u16
        })
    };
    [
        COUNTED.into_iter().find_map(counting),
        range(&table, &seen, |around| MIN_TURNED[usize::from(around)]),
    ]
}

/// `None` if the table is not of the family. A class is a number below 512.
fn range(table: &RuleTable, seen: &[u16], class_of: impl Fn(u16) -> u16) -> Option<RuleRange> {
    let classes = Vec::from_iter((0..512).map(|around| usize::from(class_of(around))));
    let mut outcomes = [None; 512];
    let mut is_fixed = [false; 512];
    if !(0..512).zip(&classes).all(|(around, &class)| {
        *outcomes[class].get_or_insert(table.next(around)) == table.next(around)
    }) {
        return None;
    }
    seen.iter()
        .for_each(|&around| is_fixed[classes[usize::from(around)]] = true);
    let with_the_rest = |alive: bool| {
        RuleTable::from_fn(|around| {
            if is_fixed[classes[usize::from(around)]] {
                table.next(around)
            } else {
                alive.into()
            }
        })
    };
    Some(RuleRange {
        min: with_the_rest(false).into(),
        max: with_the_rest(true).into(),
    })
}

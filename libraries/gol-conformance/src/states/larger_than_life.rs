//! Random Larger than Life rules. Such a rule counts the alive cells in a neighbourhood that
//! reaches `range` cells each way. A cell is born if the count lies in one interval, and survives
//! if the count lies in another.
//!
//! There are two notations, which `docs/rules.md` describes. In both, `R` gives the range, `C` the
//! number of states, and `N` the shape of the neighbourhood:
//!
//! - The classic notation, as in `R2,C2,M1,S3..9,B4..6,NM`, has one interval for survival and one
//!   for birth. `M1` means that a cell counts itself.
//! - The HROT (higher-range outer-totalistic) notation, as in `R2,C2,S3-9,0-1,B4-6,8-8,NM`, has a
//!   list of intervals for each. A cell never counts itself.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::rule::{CENTRE, StateRule, next_decaying_state};
use crate::cases::random::choose;
use crate::oracle::{Cell, Region};

/// The symbols that can follow `N`. [`is_in_shape`] defines them.
const SHAPE_SYMBOLS: [char; 13] = [
    'M', 'N', 'C', '2', '+', 'X', '*', '#', 'B', 'D', 'H', 'A', '3',
];

// The lowest counts at which a random interval may start. Births on 0 are added separately.
const MIN_SURVIVAL_COUNT: usize = 0;
const MIN_BIRTH_COUNT: usize = 1;

/// An interval of counts of alive cells, such as the `3..9` in `S3..9`.
type Interval = RangeInclusive<usize>;

/// A random rule with the given range.
///
/// `variant` is any number. Consecutive variants take the shapes of [`SHAPE_SYMBOLS`] in turn.
/// Every fourth variant has B0: a cell with no alive neighbours is born. In half of the B0
/// variants, a cell whose neighbours are all alive survives. Empty space then stays alive instead
/// of flashing.
pub(crate) fn random_larger_than_life_rule(
    variant: usize,
    range: i64,
    random: &mut Rng,
) -> StateRule {
    let shape = SHAPE_SYMBOLS[variant % SHAPE_SYMBOLS.len()];
    let has_b0 = variant % 4 == 3;
    let surrounded_cell_survives = has_b0 && (variant / 4).is_multiple_of(2);

    let state_count = choose(&[2, 2, 3, 6, 256], random);
    let is_hrot = random.bool();
    let counts_itself = random.bool() && !is_hrot;

    let mut counted_offsets = neighbour_offsets(shape, range);
    let neighbour_count = counted_offsets.len();
    let interval_count = if is_hrot { 2 } else { 1 };
    let mut survival =
        random_intervals(interval_count, MIN_SURVIVAL_COUNT, neighbour_count, random);
    let mut birth = random_intervals(interval_count, MIN_BIRTH_COUNT, neighbour_count, random);
    if counts_itself {
        counted_offsets.push(CENTRE);
    }
    if has_b0 {
        let end = *birth[0].end();
        birth[0] = 0..=end;
    }
    if surrounded_cell_survives {
        // Under `M1`, this count includes the cell itself.
        let max_count = counted_offsets.len();
        let start = *survival[0].start();
        survival[0] = start..=max_count;
    }

    let counts_text = if is_hrot {
        intervals_text(&survival, &birth, "-")
    } else {
        let m_flag = u8::from(counts_itself);
        format!("M{m_flag},{}", intervals_text(&survival, &birth, ".."))
    };
    StateRule {
        text: format!("R{range},C{state_count},{counts_text},N{shape}"),
        state_count,
        range,
        next_state: Box::new(move |state_at| {
            let state = state_at(CENTRE);
            let count = counted_offsets
                .iter()
                .filter(|&&offset| state_at(offset) == 1)
                .count();
            let intervals = if state == 1 { &survival } else { &birth };
            let would_be_alive = intervals.iter().any(|interval| interval.contains(&count));
            next_decaying_state(state, would_be_alive, state_count)
        }),
    }
}

/// The offsets of a cell's neighbours. The cell itself is not among them.
fn neighbour_offsets(shape: char, range: i64) -> Vec<Cell> {
    let square = Region::new(-range..range + 1, -range..range + 1);
    square
        .cells_by_row()
        .filter(|&offset| offset != CENTRE && is_in_shape(offset, shape, range))
        .collect()
}

/// Whether an offset, which is within `range` along both axes, belongs to the shape.
fn is_in_shape((x, y): Cell, shape: char, range: i64) -> bool {
    let is_on_an_axis = x == 0 || y == 0;
    let is_on_a_diagonal = x.abs() == y.abs();
    match shape {
        // A square, and a diamond.
        'M' => true,
        'N' => x.abs() + y.abs() <= range,
        // Circles of radius `range` + ½, and of radius `range`.
        'C' => x * x + y * y <= range * (range + 1),
        '2' => x * x + y * y <= range * range,
        // An upright cross, a diagonal cross, and both.
        '+' => is_on_an_axis,
        'X' => is_on_a_diagonal,
        '*' => is_on_an_axis || is_on_a_diagonal,
        // The columns and rows next to the cell's own.
        '#' => x.abs() == 1 || y.abs() == 1,
        // The two colours of a chequerboard.
        'B' => (x + y) % 2 != 0,
        'D' => (x + y) % 2 == 0,
        // A hexagon that is sheared to fit the grid, its six rays, and three of those rays.
        'H' => (x - y).abs() <= range,
        'A' => is_on_an_axis || x == y,
        '3' => (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0),
        _ => unreachable!("{shape} is not in SHAPE_SYMBOLS"),
    }
}

/// Random intervals that start at `min_count` or above.
///
/// About 2/5 of a test's random cells are alive, so a much higher count would seldom occur. Each
/// interval therefore starts at no more than 2/5 of `neighbour_count`, and ends at no more than
/// half.
fn random_intervals(
    interval_count: usize,
    min_count: usize,
    neighbour_count: usize,
    random: &mut Rng,
) -> Vec<Interval> {
    let mut intervals = Vec::new();
    for _ in 0..interval_count {
        let max_start = min_count.max(neighbour_count * 2 / 5);
        let start = random.usize(min_count..=max_start);
        let max_end = start.max(neighbour_count / 2);
        let end = random.usize(start..=max_end);
        intervals.push(start..=end);
    }
    intervals
}

/// The part of a rule string that gives the intervals, such as `S3..9,B4..6`.
fn intervals_text(survival: &[Interval], birth: &[Interval], separator: &str) -> String {
    let survival = interval_list(survival, separator);
    let birth = interval_list(birth, separator);
    format!("S{survival},B{birth}")
}

/// The intervals as a rule string lists them. With the separator `-`, that is like `3-9,0-1`.
fn interval_list(intervals: &[Interval], separator: &str) -> String {
    let texts: Vec<_> = intervals
        .iter()
        .map(|interval| format!("{}{separator}{}", interval.start(), interval.end()))
        .collect();
    texts.join(",")
}

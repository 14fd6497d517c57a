//! Reduces a large neighbourhood to the few table entries that are needed to count its cells.
//!
//! In a table of running sums along some direction, the sum of any line of cells in that direction
//! is the difference of two entries. If the table is summed again in a second direction, the sum of
//! a parallelogram is four entries, whatever its size:
//!
//! ```text
//!   + . . . . -      In a table that is summed across and down, the
//!   . o o o o o      sum of the cells marked o is the two entries
//!   . o o o o o      marked +, minus the two marked -. The bottom
//!   - o o o o +      right + is itself one of the o cells.
//! ```
//!
//! To find those entries, give each cell of the shape a *weight* of 1, and subtract from every
//! weight the next weight in the direction of the sums. For one row, in a table summed across:
//!
//! ```text
//! weights        0  1  1  1  0
//! differences   -1  0  0 +1  0     the running sum at the last cell, minus that before the first
//! ```
//!
//! This is repeated for each direction in which the table is summed. The weights cancel inside the
//! shape, and along any edge that runs in one of the directions. Each weight that is left says how
//! many times to add the entry at its position.
//!
//! A round shape has no long straight edges, and so needs two entries for each column.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use gol_core::LargerThanLife;

/// A position relative to a cell: `x` columns to the right, and `y` rows down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Offset {
    pub(super) x: isize,
    pub(super) y: isize,
}

pub(super) const ACROSS: Offset = Offset { x: 1, y: 0 };
const DOWN: Offset = Offset { x: 0, y: 1 };
const TWO_DOWN: Offset = Offset { x: 0, y: 2 };
const DOWN_RIGHT: Offset = Offset { x: 1, y: 1 };
const DOWN_LEFT: Offset = Offset { x: -1, y: 1 };

/// The sets of directions in which a table can be summed. Each suits some shapes, and the cheapest
/// for a rule is found by trying them all.
const DIRECTION_SETS: [&[Offset]; 6] = [
    &[DOWN],
    &[TWO_DOWN],
    &[DOWN, ACROSS],
    &[DOWN_RIGHT, DOWN_LEFT],
    &[DOWN, ACROSS, DOWN_RIGHT],
    &[DOWN, ACROSS, DOWN_RIGHT, DOWN_LEFT],
];
/// An estimate of what it costs to sum a table in one direction, in entries read for each cell. A
/// higher value favours fewer directions, at the price of more entries in each count.
const COST_PER_DIRECTION: usize = 4;
/// A set of directions is abandoned if its first direction leaves too many non-zero weights: more
/// than this for each column of the neighbourhood, on average. That saves time on a large
/// chequerboard, where `DOWN` cancels nothing.
///
/// For every shape, either `DOWN` or `TWO_DOWN` stays within this limit:
///
/// - A shape that a rule string names, such as a circle, leaves only a few weights in a column.
/// - A shape that is spelt out cell by cell is at most 89 cells tall, as a rule string's length is
///   limited. Among three consecutive cells of a column, at least two have equal weights, and
///   either `DOWN` or `TWO_DOWN` cancels those two. So the better direction leaves at most about
///   two thirds of the 89 weights.
const MAX_WEIGHTS_PER_COLUMN: usize = 64;

/// A weight for each position. Positions that are left out have the weight 0.
type Weights = BTreeMap<Offset, i32>;

/// Two entries of the table, of which one is added to a count and the other subtracted.
#[derive(Clone, Copy, Debug)]
pub(super) struct EntryPair<T> {
    pub(super) added: T,
    pub(super) subtracted: T,
}

/// How to count a cell and its neighbours from a table of running sums.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    /// The directions in which the table must be summed.
    pub(super) directions: &'static [Offset],
    /// The entries that together give the count, as offsets from the cell.
    pub(super) entry_pairs: Vec<EntryPair<Offset>>,
    /// The number of cells that are counted, including the centre.
    pub(super) cell_count: u32,
}

impl Outline {
    /// The cheapest outline for a rule's neighbourhood.
    pub(super) fn new(rule: &LargerThanLife) -> Self {
        let neighbourhood = Neighbourhood::new(rule);
        let cheapest = DIRECTION_SETS
            .into_iter()
            .filter_map(|directions| Self::with_directions(&neighbourhood, directions))
            .min_by_key(Self::entries_read_per_cell);
        cheapest.expect("some set of directions stays within `MAX_WEIGHTS_PER_COLUMN`")
    }

    /// The outline for one set of directions, or `None` if that would need too many entries.
    fn with_directions(
        neighbourhood: &Neighbourhood,
        directions: &'static [Offset],
    ) -> Option<Self> {
        let mut weights = neighbourhood.first_differences(directions[0])?;
        for &direction in &directions[1..] {
            weights = differences(&weights, direction);
        }

        let mut added = Vec::new();
        let mut subtracted = Vec::new();
        for (offset, weight) in weights {
            let copies = repeat_n(offset, weight.unsigned_abs() as usize);
            if weight > 0 {
                added.extend(copies);
            } else {
                subtracted.extend(copies);
            }
        }
        // The weights add up to 0, so the two lists are equally long.
        let entry_pairs = added
            .into_iter()
            .zip(subtracted)
            .map(|(added, subtracted)| EntryPair { added, subtracted })
            .collect();
        Some(Self {
            directions,
            entry_pairs,
            cell_count: neighbourhood.cell_count,
        })
    }

    /// The cost of a generation, in table entries read for each cell.
    pub(super) fn entries_read_per_cell(&self) -> usize {
        2 * self.entry_pairs.len() + COST_PER_DIRECTION * self.directions.len()
    }
}

/// Subtracts from each weight the next weight in `direction`.
fn differences(weights: &Weights, direction: Offset) -> Weights {
    let mut differences = weights.clone();
    for (offset, weight) in weights {
        let previous = Offset {
            x: offset.x - direction.x,
            y: offset.y - direction.y,
        };
        *differences.entry(previous).or_default() -= weight;
    }
    differences
}

/// The cells that a rule counts, including the centre.
struct Neighbourhood {
    range: isize,
    /// The width and height of the square of cells that are within range.
    side: isize,
    /// Whether each cell of that square is counted, in reading order.
    is_counted: Vec<bool>,
    cell_count: u32,
}

impl Neighbourhood {
    fn new(rule: &LargerThanLife) -> Self {
        let range = rule.range() as isize;
        let side = 2 * range + 1;
        let mut is_counted = Vec::with_capacity((side * side) as usize);
        for y in -range..=range {
            for x in -range..=range {
                let is_centre = x == 0 && y == 0;
                is_counted.push(is_centre || rule.is_neighbour(x as i32, y as i32));
            }
        }
        let cell_count = is_counted.iter().filter(|&&counted| counted).count() as u32;
        Self {
            range,
            side,
            is_counted,
            cell_count,
        }
    }

    /// 1 for a cell that is counted, and 0 for any other.
    fn weight(&self, x: isize, y: isize) -> i32 {
        if x.abs() > self.range || y.abs() > self.range {
            return 0;
        }
        let index = (y + self.range) * self.side + (x + self.range);
        i32::from(self.is_counted[index as usize])
    }

    /// Does what [`differences`] does, for the first direction of a set. It reads `is_counted`
    /// directly, because a [`Weights`] map of the whole neighbourhood could have a million cells.
    ///
    /// Returns `None` if the result would exceed [`MAX_WEIGHTS_PER_COLUMN`].
    fn first_differences(&self, direction: Offset) -> Option<Weights> {
        let max_weights = MAX_WEIGHTS_PER_COLUMN * self.side as usize;
        let mut weights = Vec::new();
        // A position outside the square has a difference too, if the next position in `direction`
        // is inside. So the loops go past the square by the longest step of any direction: two
        // rows, and one column to either side.
        for y in -self.range - 2..=self.range {
            for x in -self.range - 1..=self.range + 1 {
                let difference = self.weight(x, y) - self.weight(x + direction.x, y + direction.y);
                if difference != 0 {
                    weights.push((Offset { x, y }, difference));
                }
            }
            if weights.len() > max_weights {
                return None;
            }
        }
        Some(weights.into_iter().collect())
    }
}

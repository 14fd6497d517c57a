//! A neighbourhood, reduced to the few places at which its outline turns.
//!
//! In a table of running sums along some direction, the sum of any line of cells that way is the
//! difference of two entries. Summed again in a second direction, a parallelogram is four entries,
//! whatever its size:
//!
//! ```text
//!   + . . . . -      Summed across and down, the cells marked o
//!   . o o o o o      are the two entries marked +, less the two
//!   . o o o o o      marked -. The last o lies under a +.
//!   - o o o o +
//! ```
//!
//! The entries that a shape needs are its *differences* along the same directions. A round shape
//! has no such directions, and costs two entries for each column.

use std::collections::BTreeMap;

use gol_core::LargerThanLife;

/// To the right, and down.
pub(super) type Offset = (isize, isize);

pub(super) const ACROSS: Offset = (1, 0);
/// The sets of directions that suit some shape. The cheapest is found by trying them.
const CHOICES: [&[Offset]; 6] = [
    &[(0, 1)],
    &[(0, 2)],
    &[(0, 1), ACROSS],
    &[(1, 1), (-1, 1)],
    &[(0, 1), ACROSS, (1, 1)],
    &[(0, 1), ACROSS, (1, 1), (-1, 1)],
];
/// What summing a table in one direction costs, in entries read.
const COST_OF_SUMMING: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub(super) directions: &'static [Offset],
    /// Pairs of entries, of which the second is taken from the first. Together they count the cell
    /// and its neighbours.
    pub(super) pairs: Vec<[Offset; 2]>,
    /// The cell and its neighbours.
    pub(super) cells: u32,
}

impl Outline {
    pub(super) fn of(rule: &LargerThanLife) -> Self {
        let range = rule.range() as isize;
        let side = 2 * range + 1;
        let is_counted =
            |at: isize| rule.is_neighbour((at % side - range) as i32, (at / side - range) as i32);
        let counted =
            Vec::from_iter((0..side * side).map(|at| is_counted(at) || at == side * side / 2));
        let weight = |(x, y): Offset| {
            i32::from(
                x.abs().max(y.abs()) <= range && counted[((y + range) * side + x + range) as usize],
            )
        };
        let cells = counted
            .iter()
            .map(|&is_counted| u32::from(is_counted))
            .sum();

        let mut best: Option<Self> = None;
        for directions in CHOICES {
            let (dx, dy) = directions[0];
            let places =
                (-range - 2..=range).flat_map(|y| (-range - 1..=range + 1).map(move |x| (x, y)));
            let first = places.map(|(x, y)| ((x, y), weight((x, y)) - weight((x + dx, y + dy))));
            // A chequered shape differs everywhere from the row below.
            let first = Vec::from_iter(
                first
                    .filter(|&(_, weight)| weight != 0)
                    .take(64 * side as usize + 1),
            );
            if first.len() > 64 * side as usize {
                continue;
            }
            let weights = directions[1..]
                .iter()
                .fold(BTreeMap::from_iter(first), differences);
            let with_sign = |sign: i32| {
                weights.iter().flat_map(move |(&at, weight)| {
                    std::iter::repeat_n(at, (sign * weight).max(0) as usize)
                })
            };
            let pairs = with_sign(1)
                .zip(with_sign(-1))
                .map(<[Offset; 2]>::from)
                .collect();
            best = best
                .into_iter()
                .chain([Self {
                    directions,
                    pairs,
                    cells,
                }])
                .min_by_key(Self::cost);
        }
        best.expect("a shape that is given cell by cell is less than 64 across, and the others have few edges")
    }

    /// In entries read for each cell.
    pub(super) fn cost(&self) -> usize {
        2 * self.pairs.len() + COST_OF_SUMMING * self.directions.len()
    }
}

fn differences(weights: BTreeMap<Offset, i32>, &(dx, dy): &Offset) -> BTreeMap<Offset, i32> {
    let mut differences = weights.clone();
    weights
        .iter()
        .for_each(|(&(x, y), weight)| *differences.entry((x - dx, y - dy)).or_default() -= weight);
    differences
}

//! Cuts a periodic cluster into *pieces*: groups of cells that always belong to the same object.
//!
//! A piece has cells in every phase. Two alive cells are in the same piece if they are neighbours
//! in one phase, or if one is a *parent* of the other. A cell's parents are the alive cells of its
//! 3x3 neighbourhood in the phase before.

use gol::Coordinate;

use crate::cells::{for_each_near_pair, scaled, shifted};
use crate::list_rule::ListRule;
use crate::orbit::Orbit;
use crate::union_find::UnionFind;

/// The pieces of an orbit, numbered from 0.
pub(super) struct Pieces {
    pub(super) count: usize,
    /// `piece_of_cell[phase][index]` is the piece that has the cell `orbit.phases[phase][index]`.
    pub(super) piece_of_cell: Vec<Vec<usize>>,
}

impl Pieces {
    pub(super) fn find(orbit: &Orbit, rule: &ListRule) -> Self {
        let mut sets = join_cells_of_each_piece(orbit, rule);

        // Each set of cell ids is one piece, and the lowest id in a set is its *root*. Every piece
        // has a cell in the first phase, whose ids are the lowest. So all the roots are there.
        let roots: Vec<usize> = (0..orbit.phases[0].len())
            .filter(|&id| sets.root(id) == id)
            .collect();

        // A piece's number is the position of its root among the roots.
        let mut piece_of_cell = Vec::with_capacity(orbit.phases.len());
        let mut first_id = 0;
        for cells in &orbit.phases {
            let pieces: Vec<usize> = (first_id..first_id + cells.len())
                .map(|id| sets.root(id))
                .map(|root| roots.partition_point(|&other| other < root))
                .collect();
            piece_of_cell.push(pieces);
            first_id += cells.len();
        }
        Self {
            count: roots.len(),
            piece_of_cell,
        }
    }
}

/// Makes a set of cell ids for each piece. The ids count through the cells of the first phase, then
/// through those of the second, and so on.
fn join_cells_of_each_piece(orbit: &Orbit, rule: &ListRule) -> UnionFind {
    let cell_count = orbit.phases.iter().map(Vec::len).sum();
    let mut sets = UnionFind::new(cell_count);
    let mut first_id = 0;
    for (phase, cells) in orbit.phases.iter().enumerate() {
        // Join the cells that are neighbours.
        for_each_near_pair(cells, 1, |a, b| {
            if rule.is_in_neighbourhood(cells[a], cells[b]) {
                sets.join(first_id + a, first_id + b);
            }
        });

        // Join each cell to its children in the next phase. After the last phase comes the first.
        // A spaceship has moved by then, so its last phase is shifted back to line up.
        let is_last_phase = phase + 1 == orbit.phases.len();
        let (next_phase, next_first_id, shift_back) = if is_last_phase {
            (0, 0, scaled(orbit.shift, -1))
        } else {
            (phase + 1, first_id + cells.len(), Coordinate::new(0, 0))
        };
        for (parent, &cell) in cells.iter().enumerate() {
            let centre = shifted(cell, shift_back);
            for child in indices_in_neighbourhood(centre, &orbit.phases[next_phase], rule) {
                sets.join(first_id + parent, next_first_id + child);
            }
        }
        first_id += cells.len();
    }
    sets
}

/// The index of each cell that is at `centre` or is its neighbour. `cells` must be sorted.
#[inline]
pub(super) fn indices_in_neighbourhood(
    centre: Coordinate,
    cells: &[Coordinate],
    rule: &ListRule,
) -> impl Iterator<Item = usize> {
    (centre.y - 1..=centre.y + 1).flat_map(move |y| {
        let leftmost = Coordinate::new(centre.x - 1, y);
        let rightmost = Coordinate::new(centre.x + 1, y);
        let start = cells.partition_point(|&cell| cell < leftmost);
        (start..cells.len())
            .take_while(move |&index| cells[index] <= rightmost)
            .filter(move |&index| rule.is_in_neighbourhood(centre, cells[index]))
    })
}

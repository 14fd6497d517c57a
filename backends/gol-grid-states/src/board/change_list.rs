//! [`ChangeList`]: a board for patterns in which only a few cells change, such as Langton's ant.
//!
//! A cell can change only if it or a neighbour changed in the generation before. The board keeps a
//! list of those *candidates*, and a generation touches nothing else.
//!
//! The states are stored in *patches* of 64x64 bytes. A patch owns its inner 62x62 cells, and its
//! outer ring is a copy of the cells around those. So a cell's neighbours can always be read from
//! its own patch. The board runs only on the infinite plane, under a rule that leaves empty space
//! empty.

use std::ops::Range;

use gol_core::{Canvas, Control, Coordinate, Error, Rectangle, StateBlock, StatePattern};
use gol_kernel::{GenerationSpan, StateKernel};
use hashbrown::HashMap;

use super::Board;
use crate::geometry::{BLOCK_SIDE, add, column_mask, displacement, for_each_tile_part};

/// The width and height of the cells that a patch owns.
const OWNED_SIDE: usize = BLOCK_SIDE - 2;
const CELLS_PER_PATCH: usize = BLOCK_SIDE * BLOCK_SIDE;
/// A step cannot be interrupted, so it must be too short for a pattern to grow far. It must also be
/// long enough that the engine's work between two steps is a small part of the time.
const MAX_GENERATIONS_PER_STEP: usize = 32;
/// About how long it takes to look up one candidate, and to make the changes that follow.
const NANOSECONDS_PER_CANDIDATE: u64 = 5;

/// The states of all the cells, and a list of the cells that may change next.
pub(crate) struct ChangeList {
    kernel: StateKernel,
    layer_count: usize,
    /// The shifts from a cell to the cells that depend on it, including itself.
    dependants: Vec<Coordinate>,
    /// The same shifts, as differences between indices into `states`.
    dependant_offsets: Vec<isize>,
    /// The rows of all the patches, one patch after another.
    states: Vec<u8>,
    /// The top left cell that each patch owns.
    corners: Vec<Coordinate>,
    patches_by_corner: HashMap<Coordinate, usize>,
    /// The cells that may change in the next generation, as indices into `states`. A cell may be
    /// listed more than once.
    candidates: Vec<usize>,
    /// Working space, for the index and the next state of each cell that changes.
    changes: Vec<(usize, u8)>,
    population: u64,
}

impl ChangeList {
    /// A board with no cells.
    pub(crate) fn new(kernel: StateKernel, layer_count: usize) -> Self {
        let dependants: Vec<Coordinate> = (-1..=1)
            .flat_map(|dy| (-1..=1).map(move |dx| Coordinate::new(dx, dy)))
            .filter(|shift| kernel.depends_on(-shift.x as isize, -shift.y as isize))
            .collect();
        let offset_of = |shift: &Coordinate| (shift.y * BLOCK_SIDE as i64 + shift.x) as isize;
        Self {
            kernel,
            layer_count,
            dependant_offsets: dependants.iter().map(offset_of).collect(),
            dependants,
            states: Vec::new(),
            corners: Vec::new(),
            patches_by_corner: HashMap::new(),
            candidates: Vec::new(),
            changes: Vec::new(),
            population: 0,
        }
    }

    /// Copies a row of states to the board, starting at `first_cell`. The board must still be empty
    /// there.
    pub(crate) fn add_row(&mut self, first_cell: Coordinate, row: &[u8]) {
        self.population += row.iter().filter(|&&state| state != 0).count() as u64;
        self.write_all_copies(first_cell, row);
    }

    /// Lists the cells that depend on `cell`, which has just changed.
    pub(crate) fn add_candidates_around(&mut self, cell: Coordinate) {
        // Most of the dependants share a patch, so the last one that was looked up is tried first.
        let mut patch = self.patch_at(corner_of_patch_with(cell));
        for position in 0..self.dependants.len() {
            let dependant = add(cell, self.dependants[position]);
            let corner = corner_of_patch_with(dependant);
            if corner != self.corners[patch] {
                patch = self.patch_at(corner);
            }
            self.candidates.push(self.index_of(dependant, patch));
        }
    }

    /// Writes a row of states to the patches that own them, and to the rings of any others.
    fn write_all_copies(&mut self, first_cell: Coordinate, row: &[u8]) {
        let last_cell = Coordinate::new(first_cell.x + row.len() as i64 - 1, first_cell.y);
        let cells = Rectangle::with_corners(first_cell, last_cell);
        for_each_tile_part(cells.grown(1), OWNED_SIDE, |corner, _| {
            let patch = self.patch_at(corner);
            // The patch stores its own columns, and one more on each side for its ring.
            let left = first_cell.x.max(corner.x - 1);
            let right = last_cell.x.min(corner.x + OWNED_SIDE as i64);
            let part = &row[(left - first_cell.x) as usize..=(right - first_cell.x) as usize];
            let start = self.index_of(Coordinate::new(left, first_cell.y), patch);
            self.states[start..start + part.len()].copy_from_slice(part);
        });
    }

    /// The number of the patch that starts at `corner`. If there is none, an empty one is added.
    /// A new patch's ring is empty too, since writing a cell there would have added the patch.
    fn patch_at(&mut self, corner: Coordinate) -> usize {
        *self.patches_by_corner.entry(corner).or_insert_with(|| {
            self.corners.push(corner);
            self.states.resize(self.corners.len() * CELLS_PER_PATCH, 0);
            self.corners.len() - 1
        })
    }

    /// Where `patch` stores `cell`, which it must own or have in its ring.
    #[inline]
    fn index_of(&self, cell: Coordinate, patch: usize) -> usize {
        let from_corner = displacement(self.corners[patch], cell);
        let column = (from_corner.x + 1) as usize;
        let row = (from_corner.y + 1) as usize;
        patch * CELLS_PER_PATCH + row * BLOCK_SIDE + column
    }

    fn advance_one_generation(&mut self) {
        let change_count = self.find_changes();
        self.candidates.clear();
        for position in 0..change_count {
            let (index, state) = self.changes[position];
            // A cell that was listed twice has been changed already.
            if self.states[index] != state {
                self.change_cell(index, state);
            }
        }
    }

    /// Writes the candidates that change to the start of `changes`, and returns their number.
    #[inline]
    fn find_changes(&mut self) -> usize {
        if self.changes.len() < self.candidates.len() {
            self.changes.resize(self.candidates.len(), (0, 0));
        }
        let mut change_count = 0;
        for &index in &self.candidates {
            let next_state = self.kernel.next_state_in_block(&self.states, index);
            // Every candidate is written, and one that does not change is then overwritten. An `if`
            // here would often be mispredicted.
            self.changes[change_count] = (index, next_state);
            change_count += usize::from(next_state != self.states[index]);
        }
        change_count
    }

    #[inline]
    fn change_cell(&mut self, index: usize, state: u8) {
        /// A cell in these rows and columns has no copy, and its dependants are in its own patch.
        const AWAY_FROM_RING: Range<usize> = 2..OWNED_SIDE;

        self.population += u64::from(state != 0);
        self.population -= u64::from(self.states[index] != 0);
        let column = index % BLOCK_SIDE;
        let row = index / BLOCK_SIDE % BLOCK_SIDE;
        if AWAY_FROM_RING.contains(&column) && AWAY_FROM_RING.contains(&row) {
            self.states[index] = state;
            let offsets = self.dependant_offsets.iter();
            self.candidates
                .extend(offsets.map(|&offset| index.wrapping_add_signed(offset)));
        } else {
            let from_corner = Coordinate::new(column as i64 - 1, row as i64 - 1);
            let cell = add(self.corners[index / CELLS_PER_PATCH], from_corner);
            self.write_all_copies(cell, &[state]);
            self.add_candidates_around(cell);
        }
    }
}

/// The corner of the patch that owns `cell`.
fn corner_of_patch_with(cell: Coordinate) -> Coordinate {
    Coordinate::from_fn(|axis| cell[axis] - cell[axis].rem_euclid(OWNED_SIDE as i64))
}

impl Board for ChangeList {
    fn longest_span(&self, max_generations: usize, _: bool) -> GenerationSpan {
        GenerationSpan::starting_even(max_generations.min(MAX_GENERATIONS_PER_STEP))
    }

    fn is_settled(&self, _: GenerationSpan) -> bool {
        self.candidates.is_empty()
    }

    fn prepare_step(&mut self, _: GenerationSpan, control: &Control) -> Result<(), Error> {
        // There must be room for a snapshot too.
        let snapshot_bytes = self.corners.len() * self.layer_count * Canvas::BYTES_PER_BLOCK;
        control.check_memory(self.bytes_used() + snapshot_bytes as u64)
    }

    fn step(&mut self, span: GenerationSpan, _: usize, _: &Control) -> Result<(), Error> {
        for _ in 0..span.generations() {
            self.advance_one_generation();
        }
        Ok(())
    }

    /// The candidates are all computed by one thread, so they count as one tile.
    fn awake_count(&self) -> usize {
        self.candidates.len().min(1)
    }

    fn step_nanoseconds(&self, span: GenerationSpan) -> u64 {
        let lookups = (self.candidates.len() + 1) * span.generations();
        lookups as u64 * NANOSECONDS_PER_CANDIDATE
    }

    fn layer_count(&self) -> usize {
        self.layer_count
    }

    fn for_each_strip(&self, layer: usize, action: &mut dyn FnMut(Coordinate, &[u64])) {
        let patches: &[StateBlock] = bytemuck::cast_slice(&self.states);
        let owned_columns = column_mask(1, OWNED_SIDE as i64);
        for (&corner, patch) in self.corners.iter().zip(patches) {
            let rows = StatePattern::block_of_layer(patch, layer);
            let without_ring = rows.map(|row| (row & owned_columns) >> 1);
            action(corner, &without_ring[1..=OWNED_SIDE]);
        }
    }

    fn population(&self) -> u64 {
        self.population
    }

    fn bytes_used(&self) -> u64 {
        let list_bytes = self.candidates.capacity() * size_of::<usize>()
            + self.changes.capacity() * size_of::<(usize, u8)>();
        (self.states.capacity() + list_bytes + StateKernel::CACHE_BYTES) as u64
    }
}

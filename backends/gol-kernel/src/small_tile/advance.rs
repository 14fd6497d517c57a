//! Advances tiles of 24x24 cells by up to four generations.
//!
//! Each tile is loaded into a [window](crate::window), together with a margin of four cells from
//! its eight neighbours. The window is advanced in SIMD registers, and its inner cells are then
//! written to an output tile.

use bytemuck::{Zeroable, cast};

use super::{SmallTile, tiles_that_see};
use crate::circuit::Circuit;
use crate::kernel::CircuitJob;
use crate::vector::{EightRows, Vector};
use crate::window::{
    FIRST_INNER_LANE, INNER_CELLS, LAST_INNER_LANE, REGISTERS, StoredWindow, Window,
};
use crate::{GenerationSpan, Kernel};

const MAX_GENERATIONS: usize = SmallTile::MAX_GENERATIONS;

/// A request to advance one tile, with room for the answer.
///
/// The tile and its eight neighbours are numbered in reading order:
///
/// ```text
/// 0 1 2
/// 3 4 5
/// 6 7 8
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileUpdate {
    /// The index of each of the nine tiles among the input tiles.
    pub input_indices: [u32; 9],
    /// The index of the output tile that the result overwrites.
    pub output_index: u32,
    /// The answer, which the kernel fills in. A cell has *changed* if the result differs there from
    /// the output tile that it overwrote. Bit `i` is set if tile `i` is within four cells of a
    /// changed cell, so bit 4 is set if any cell has changed.
    ///
    /// So if the output tile held an earlier generation, 0 means that the same cells have recurred.
    pub affected_slots: u16,
}

impl TileUpdate {
    /// A request to advance the tile `input_indices[4]`, and to write the result to output tile
    /// `output_index`.
    #[inline]
    pub fn new(input_indices: [u32; 9], output_index: u32) -> Self {
        Self {
            input_indices,
            output_index,
            affected_slots: 0,
        }
    }
}

impl Kernel {
    /// For each update, advances one of the `inputs` and writes the result to one of the `outputs`.
    ///
    /// ```
    /// use gol_kernel::{GenerationSpan, Kernel, SmallTile, TileUpdate};
    ///
    /// // Tile 1 holds a row of three cells. The empty tile 0 serves as all its neighbours.
    /// let mut inputs = [SmallTile::EMPTY; 2];
    /// let y = 10;
    /// inputs[1].toggle(y, 0b111 << 10);
    /// let output_index = 0;
    /// let mut updates = [TileUpdate::new([0, 0, 0, 0, 1, 0, 0, 0, 0], output_index)];
    /// let mut outputs = [SmallTile::EMPTY];
    /// let span = GenerationSpan::starting_even(1);
    ///
    /// Kernel::default().advance_small_tiles(&inputs, &mut updates, span, &mut outputs);
    ///
    /// // The row has become a column, far from the edges. So only the centre tile, 4, is affected.
    /// assert_eq!(outputs[0].rows()[9..12], [0b010 << 10; 3]);
    /// assert_eq!(updates[0].affected_slots, 1 << 4);
    /// ```
    ///
    /// # Panics
    /// If the span is more than [`SmallTile::MAX_GENERATIONS`], or an update has an index that is
    /// out of bounds.
    pub fn advance_small_tiles(
        &self,
        inputs: &[SmallTile],
        updates: &mut [TileUpdate],
        span: GenerationSpan,
        outputs: &mut [SmallTile],
    ) {
        assert!(span.generations() <= MAX_GENERATIONS);
        self.run(AdvanceTiles {
            inputs,
            updates,
            span,
            outputs,
        });
    }

    /// Does what [`advance_small_tiles`](Self::advance_small_tiles) does, and also counts the alive
    /// cells of each tile after each generation.
    ///
    /// Whenever `outputs[i]` is written, `populations[i]` gets that tile's population after each
    /// generation of the span, followed by zeroes.
    ///
    /// Returns, for each generation, how much the total of `populations` has grown in this call.
    ///
    /// # Panics
    /// If the span is more than [`SmallTile::MAX_GENERATIONS`], or an update has an index that is
    /// out of bounds.
    pub fn advance_small_tiles_counting(
        &self,
        inputs: &[SmallTile],
        updates: &mut [TileUpdate],
        span: GenerationSpan,
        outputs: &mut [SmallTile],
        populations: &mut [[u16; SmallTile::MAX_GENERATIONS]],
    ) -> [i64; SmallTile::MAX_GENERATIONS] {
        assert!(span.generations() <= MAX_GENERATIONS);
        self.run(AdvanceAndCountTiles {
            inputs,
            updates,
            span,
            outputs,
            populations,
        })
    }
}

/// The work of [`Kernel::advance_small_tiles`], compiled for each instruction set.
struct AdvanceTiles<'a> {
    inputs: &'a [SmallTile],
    updates: &'a mut [TileUpdate],
    span: GenerationSpan,
    outputs: &'a mut [SmallTile],
}

impl CircuitJob for AdvanceTiles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let mut scratch = Zeroable::zeroed();
        // Each generation of a tile must wait for the one before. Alternating between two tiles
        // gives the processor independent work to do meanwhile.
        let (pairs, remainder) = self.updates.as_chunks_mut::<2>();
        for [first_update, second_update] in pairs {
            let mut first = load_window::<V::EightRows>(self.inputs, first_update);
            let mut second = load_window::<V::EightRows>(self.inputs, second_update);
            for generation in 0..self.span.generations() {
                let circuit = self.span.rule_for(circuits, generation);
                circuit.tick_window(&mut first, &mut scratch);
                circuit.tick_window(&mut second, &mut scratch);
            }
            store_result(&first, first_update, self.outputs);
            store_result(&second, second_update, self.outputs);
        }
        for update in remainder {
            let mut window = load_window::<V::EightRows>(self.inputs, update);
            for generation in 0..self.span.generations() {
                let circuit = self.span.rule_for(circuits, generation);
                circuit.tick_window(&mut window, &mut scratch);
            }
            store_result(&window, update, self.outputs);
        }
    }
}

/// The work of [`Kernel::advance_small_tiles_counting`], compiled for each instruction set.
struct AdvanceAndCountTiles<'a> {
    inputs: &'a [SmallTile],
    updates: &'a mut [TileUpdate],
    span: GenerationSpan,
    outputs: &'a mut [SmallTile],
    populations: &'a mut [[u16; MAX_GENERATIONS]],
}

impl CircuitJob for AdvanceAndCountTiles<'_> {
    type Output = [i64; MAX_GENERATIONS];

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) -> Self::Output {
        let mut scratch = Zeroable::zeroed();
        let mut growth = [0; MAX_GENERATIONS];
        for update in self.updates {
            let mut window = load_window::<V::EightRows>(self.inputs, update);
            let mut counter = PopulationCounter::new();
            for generation in 0..self.span.generations() {
                let circuit = self.span.rule_for(circuits, generation);
                circuit.tick_window(&mut window, &mut scratch);
                counter.count(&window, generation);
            }
            store_result(&window, update, self.outputs);

            let populations = &mut self.populations[update.output_index as usize];
            for generation in 0..MAX_GENERATIONS {
                let population = counter.population(generation);
                growth[generation] += i64::from(population) - i64::from(populations[generation]);
                populations[generation] = population;
            }
        }
        growth
    }
}

/// The number of 64-bit words in one register of a window.
const WORDS_PER_REGISTER: usize = 4;

/// Counts the population of one tile in each of four generations.
///
/// Each word of a register has its own partial count. The four generations are packed into one
/// `u64`, 16 bits each, so that one addition of the partial counts serves all four generations.
struct PopulationCounter {
    partial_counts: [u64; WORDS_PER_REGISTER],
}

impl PopulationCounter {
    const BITS_PER_GENERATION: usize = 16;

    #[inline(always)]
    fn new() -> Self {
        Self {
            partial_counts: [0; WORDS_PER_REGISTER],
        }
    }

    /// Records the number of alive inner cells of `window` as the population of `generation`.
    #[inline(always)]
    fn count<R: EightRows>(&mut self, window: &Window<R>, generation: usize) {
        let mut counts = [0; WORDS_PER_REGISTER];
        for register in *window {
            let words: [u64; WORDS_PER_REGISTER] = cast(register & cast(INNER_CELLS));
            for i in 0..WORDS_PER_REGISTER {
                counts[i] += u64::from(words[i].count_ones());
            }
        }
        let partial_counts = &mut self.partial_counts;
        for i in 0..WORDS_PER_REGISTER {
            partial_counts[i] += counts[i] << (Self::BITS_PER_GENERATION * generation);
        }
    }

    #[inline(always)]
    fn population(&self, generation: usize) -> u16 {
        let [first, second, third, fourth] = self.partial_counts;
        let all_generations = first + second + third + fourth;
        (all_generations >> (Self::BITS_PER_GENERATION * generation)) as u16
    }
}

/// Loads the tile that an update names, with a margin from its eight neighbours.
#[inline(always)]
fn load_window<R: EightRows>(tiles: &[SmallTile], update: &TileUpdate) -> Window<R> {
    const TILE_WIDTH: u32 = SmallTile::SIDE as u32;

    let mut window = [R::splat(0); REGISTERS];
    // The columns of tiles are 0 in the west, 1 in the middle and 2 in the east.
    for column in 0..3 {
        let north = tile_at(tiles, update, column, 0);
        let middle = tile_at(tiles, update, column, 1);
        let south = tile_at(tiles, update, column, 2);
        for register in 0..REGISTERS {
            // The margins are the bottom four rows of `north`, and the top four rows of `south`.
            let top_margin = north[register][LAST_INNER_LANE];
            let bottom_margin = south[register][FIRST_INNER_LANE];
            let rows = cast::<_, R>(middle[register]).with_end_lanes(top_margin, bottom_margin);
            // Shifting a west or east tile by its width leaves only its four nearest columns of
            // cells, which land in the margin.
            window[register] = match column {
                0 => rows.shr_lanes(TILE_WIDTH),
                1 => window[register] | rows,
                _ => window[register] | rows.shl_lanes(TILE_WIDTH),
            };
        }
    }
    window
}

/// The cells of one of the 3x3 tiles that an update names.
#[inline(always)]
fn tile_at<'a>(
    tiles: &'a [SmallTile],
    update: &TileUpdate,
    column: usize,
    row: usize,
) -> &'a StoredWindow {
    let index = update.input_indices[3 * row + column];
    &tiles[index as usize].registers
}

/// Writes the inner cells of a window to the update's output tile, and fills in
/// `update.affected_slots`.
#[inline(always)]
fn store_result<R: EightRows>(
    window: &Window<R>,
    update: &mut TileUpdate,
    outputs: &mut [SmallTile],
) {
    let output = &mut outputs[update.output_index as usize];
    let inner_cells: R = cast(INNER_CELLS);
    let mut changed_cells = R::splat(0);
    for (register, stored) in output.registers.iter_mut().enumerate() {
        let old_cells: R = cast(*stored);
        let new_cells = window[register] & inner_cells;
        changed_cells = changed_cells | (new_cells ^ old_cells);
        *stored = cast(new_cells);
    }
    update.affected_slots = tiles_that_see(changed_cells);
}

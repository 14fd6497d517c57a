//! One step of a [board](super), which is four generations.
//!
//! The parts of the board that may change are covered with [windows](crate::window) of 32x32 cells.
//! Each window is loaded and advanced, which gives valid results for its *inner* 24x24 cells. The
//! changes to those cells decide which parts of the board the next step covers.
//!
//! Windows overlap, so no result is written back to the board until all of them have been loaded.

use std::mem;

use bytemuck::{Zeroable, cast, cast_slice, pod_read_unaligned};

use super::awake::ChangedLanes;
use super::layout::{
    BoardWords, WORDS_PER_QUARTER, WORDS_PER_STRIP, WindowPosition, load_rows, load_window,
};
use super::{AdvancedWindow, SoupBoard};
use crate::Kernel;
use crate::circuit::Circuit;
use crate::kernel::CircuitJob;
use crate::vector::{EightRows, Gates, Vector};
use crate::window::{
    EAST_COLUMNS, FIRST_INNER_LANE, INNER_CELLS, INNER_LANES, LAST_INNER_LANE, REGISTERS,
    WEST_COLUMNS, Window,
};

impl Kernel {
    /// Advances a board by up to `max_steps` steps of [`SoupBoard::GENERATIONS_PER_STEP`]
    /// generations, and returns the number of steps taken. The board must be in an even-numbered
    /// generation.
    ///
    /// This stops early once the board [is asleep](SoupBoard::is_asleep), or once its cells have
    /// come too near to its edge.
    #[must_use]
    pub fn advance_soup_board(&self, board: &mut SoupBoard, max_steps: u64) -> u64 {
        self.run(AdvanceBoard { board, max_steps })
    }
}

/// The work of [`Kernel::advance_soup_board`], compiled for each instruction set.
struct AdvanceBoard<'a> {
    board: &'a mut SoupBoard,
    max_steps: u64,
}

impl CircuitJob for AdvanceBoard<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) -> u64 {
        let Self { board, max_steps } = self;
        let mut scratch = Zeroable::zeroed();
        let mut steps_taken = 0;
        while steps_taken < max_steps && !board.is_asleep() && board.touched.has_room_for_step() {
            step::<V, C>(board, circuits, &mut scratch);
            steps_taken += 1;
        }
        steps_taken
    }
}

/// The number of windows that are advanced together: two on AVX-512, and otherwise one.
#[inline(always)]
const fn windows_per_batch<V: Vector>() -> usize {
    size_of::<V::WidestRows>() / size_of::<V::EightRows>()
}

/// Advances a board by one step.
///
/// Everything except writing back is in one loop, so that the processor can do the bookkeeping
/// while it waits for the SIMD instructions that compute the cells.
#[inline(always)]
fn step<V: Vector, C: Circuit>(
    board: &mut SoupBoard,
    circuits: &[C; 2],
    scratch: &mut C::Scratch<V::WidestRows>,
) {
    let batch_size = windows_per_batch::<V>();
    let words = &mut *board.words;
    let next_awake = &mut *board.next_awake;
    let mut window_count = 0;
    let mut positions = board.awake.drain_windows(&mut board.touched);
    while let Some(first) = positions.next() {
        if window_count + batch_size > board.windows.len() {
            grow_buffer(&mut board.windows);
        }
        let second = if batch_size == 2 {
            positions.next()
        } else {
            None
        };

        let mut batch = load_batch::<V>(words, first, second);
        // `circuits` is `[even, odd]`, and every step starts in an even generation.
        for generation in 0..SoupBoard::GENERATIONS_PER_STEP as usize {
            circuits[generation % 2].tick_window(&mut batch, scratch);
        }

        // Where `batch_size` is 1, `take` lets the compiler remove the second iteration.
        let batch_positions = [Some(first), second];
        for (index, position) in batch_positions.into_iter().enumerate().take(batch_size) {
            let Some(position) = position else { break };
            let window = window_of_batch::<V>(&batch, index);
            let changed = record_result(window, position, words, &mut board.windows[window_count]);
            next_awake.wake(position, changed);
            window_count += 1;
        }
    }

    board.window_count = window_count;
    for window in &board.windows[..window_count] {
        write_back(window, words);
    }
    mem::swap(&mut board.awake, &mut board.next_awake);
}

/// Loads one or two windows side by side into the widest registers. If the registers have room for
/// two windows and there is no second, the first is loaded twice.
#[inline(always)]
fn load_batch<V: Vector>(
    words: &BoardWords,
    first: WindowPosition,
    second: Option<WindowPosition>,
) -> Window<V::WidestRows> {
    let first_window = load_window::<V::EightRows>(words, first);
    let second_window = match second {
        Some(second) => load_window(words, second),
        None => first_window,
    };
    let mut batch = [V::WidestRows::splat(0); REGISTERS];
    for register in 0..REGISTERS {
        let both = [first_window[register], second_window[register]];
        batch[register] = pod_read_unaligned(cast_slice(&both[..windows_per_batch::<V>()]));
    }
    batch
}

/// Extracts one of the windows that [`load_batch`] put side by side.
#[inline(always)]
fn window_of_batch<V: Vector>(batch: &Window<V::WidestRows>, index: usize) -> Window<V::EightRows> {
    // If a batch has two windows, their registers alternate in this slice.
    let narrow_registers: &[V::EightRows] = cast_slice(batch);
    let mut window = [V::EightRows::splat(0); REGISTERS];
    for register in 0..REGISTERS {
        window[register] = narrow_registers[register * windows_per_batch::<V>() + index];
    }
    window
}

/// Saves the inner cells of an advanced window in `result`, and returns where they differ from the
/// cells that the board still has.
#[inline(always)]
fn record_result<R: EightRows>(
    window: Window<R>,
    position: WindowPosition,
    words: &BoardWords,
    result: &mut AdvancedWindow,
) -> ChangedLanes {
    const ALL_COLUMNS: u32 = u32::MAX;

    let inner_cells: R = cast(INNER_CELLS);
    // The board is stored in vertical *strips*. A strip has four *quarters*, one for each register.
    // The nearby words start in the strip to the west of the window, so skip that strip.
    let old_words = &position.nearby_words(words)[WORDS_PER_STRIP..];
    let mut differences = R::splat(0);
    for (register, cells) in result.cells.iter_mut().enumerate() {
        let old_cells: R = load_rows(old_words, register * WORDS_PER_QUARTER);
        let new_cells = window[register] & inner_cells;
        differences = differences | (new_cells ^ old_cells);
        *cells = cast(new_cells);
    }
    result.position = position;

    let changed_cells = differences & inner_cells;
    ChangedLanes {
        near_west_edge: changed_cells.lanes_with_any(WEST_COLUMNS),
        anywhere: changed_cells.lanes_with_any(ALL_COLUMNS),
        near_east_edge: changed_cells.lanes_with_any(EAST_COLUMNS),
    }
}

/// Copies the inner cells of an advanced window to the board.
#[inline(always)]
fn write_back(window: &AdvancedWindow, words: &mut BoardWords) {
    let destination = &mut words[window.position.own_start() + FIRST_INNER_LANE..];
    for register in 0..REGISTERS {
        let inner_rows = &window.cells[register][FIRST_INNER_LANE..=LAST_INNER_LANE];
        destination[register * WORDS_PER_QUARTER..][..INNER_LANES].copy_from_slice(inner_rows);
    }
}

/// Doubles the length of the buffer of windows, and adds a few more so that an empty buffer grows.
#[cold]
fn grow_buffer(windows: &mut Vec<AdvancedWindow>) {
    windows.resize(2 * windows.len() + 16, AdvancedWindow::default());
}

//! The part that is common to all circuits for rules that only count a cell's alive neighbours.
//!
//! These circuits work with the *total*: the number of alive cells among all nine, including the
//! centre. The total is the sum of three *subtotals*, one for each row (or each column) of the
//! neighbourhood. Three overlapping neighbourhoods share each subtotal, so it is computed only
//! once.
//!
//! A subtotal is from 0 to 3, and so has a *ones* bit and a *twos* bit:
//!
//! ```text
//! cells    subtotal   twos  ones
//! O O .       2        1     0
//! . O .       1        0     1
//! O O O       3        1     1
//! ```

use super::adder::full_adder;
use super::{Circuit, ThreeLines, west_centre_east};
use crate::vector::{Gates, RowVector};
use crate::window::{REGISTERS, Window};

/// A rule that finds a cell's next state from the three subtotals of its neighbourhood. Every such
/// rule is a [`Circuit`].
pub(crate) trait CountingRule: Copy {
    /// A copy of the rule for one sweep, which the compiler can keep in registers.
    /// [`Polynomial`](super::Polynomial) overrides this method, to remove some bounds checks.
    #[inline(always)]
    fn local_copy(&self) -> Self {
        *self
    }

    /// The next state of `cell`, given the ones bits and the twos bits of its three subtotals.
    ///
    /// `cell_functions` is working space, which only [`Polynomial`](super::Polynomial) uses.
    fn next_state<V: Gates>(
        self,
        ones: [V; 3],
        twos: [V; 3],
        cell: V,
        cell_functions: &mut CellFunctions<V>,
    ) -> V;
}

/// The values of the four Boolean functions of a cell: `[0, !cell, cell, 1]`. Each coefficient of a
/// [`Polynomial`](super::Polynomial) is one of these functions, and is stored as an index into this
/// table.
///
/// The index of a function is its truth table. Bit 0 of the index is the function's value for a
/// dead cell, and bit 1 is its value for an alive cell.
pub(crate) type CellFunctions<V> = [V; 4];

/// A table in which the two constant functions are filled in. The rule fills in the other two for
/// each cell.
#[inline(always)]
fn new_cell_functions<V: Gates>() -> CellFunctions<V> {
    let unset = V::splat(0);
    [V::splat(0), unset, unset, V::splat(u64::MAX)]
}

impl<T: CountingRule> Circuit for T {
    type Scratch<V: Gates> = ();

    #[inline(always)]
    fn sweep<V: Gates, L: ThreeLines<V>>(&self, lines: &mut L, _scratch: &mut ()) {
        let rule = self.local_copy();
        let mut cell_functions = new_cell_functions();

        let first_cells = lines.read(0);
        let second_cells = lines.read(1);
        // `previous`, `current` and `next` are the subtotals at three consecutive positions.
        let mut previous = full_adder(first_cells);
        let mut current = full_adder(second_cells);
        let mut centre = second_cells[1];
        // Counting the position that is read, and not the output, spares a bounds check on each
        // read.
        for next_position in 2..lines.output_count() + 2 {
            let next_cells = lines.read(next_position);
            let next = full_adder(next_cells);
            let ones = [previous.sum, current.sum, next.sum];
            let twos = [previous.carry, current.carry, next.carry];
            let output = rule.next_state(ones, twos, centre, &mut cell_functions);
            lines.write(next_position - 2, output);

            previous = current;
            current = next;
            centre = next_cells[1];
        }
    }

    #[inline(always)]
    fn tick_window<R: RowVector>(&self, window: &mut Window<R>, _scratch: &mut ()) {
        let rule = self.local_copy();
        // Subtotals of rows take a few gates fewer than subtotals of columns, but twice as many
        // moves between lanes. That is a gain only on AVX-512 and NEON.
        let is_avx512_or_neon = R::HAS_FAST_SELECT;
        if is_avx512_or_neon {
            tick_with_row_subtotals(rule, window);
        } else {
            tick_with_column_subtotals(rule, window);
        }
    }
}

/// Advances a window by adding each cell to its western and eastern neighbours first.
#[inline(always)]
fn tick_with_row_subtotals<R: RowVector>(rule: impl CountingRule, window: &mut Window<R>) {
    let mut cell_functions = new_cell_functions();
    let mut row_ones = [R::splat(0); REGISTERS];
    let mut row_twos = [R::splat(0); REGISTERS];
    for register in 0..REGISTERS {
        let subtotal = full_adder(west_centre_east(window[register]));
        row_ones[register] = subtotal.sum;
        row_twos[register] = subtotal.carry;
    }

    let ones = with_rows_above_and_below(row_ones);
    let twos = with_rows_above_and_below(row_twos);
    for register in 0..REGISTERS {
        let cell = window[register];
        window[register] =
            rule.next_state(ones[register], twos[register], cell, &mut cell_functions);
    }
}

/// Advances a window by adding each cell to its northern and southern neighbours first.
#[inline(always)]
fn tick_with_column_subtotals<R: RowVector>(rule: impl CountingRule, window: &mut Window<R>) {
    let mut cell_functions = new_cell_functions();
    let columns = with_rows_above_and_below(*window);
    let subtotals = [
        full_adder(columns[0]),
        full_adder(columns[1]),
        full_adder(columns[2]),
        full_adder(columns[3]),
    ];

    // Any order gives the same result. Registers 0 and 3 go first because the next generation
    // starts by moving their lanes, and the processor can begin that while it finishes 1 and 2.
    for register in [0, 3, 1, 2] {
        let ones = west_centre_east(subtotals[register].sum);
        let twos = west_centre_east(subtotals[register].carry);
        window[register] = rule.next_state(ones, twos, window[register], &mut cell_functions);
    }
}

/// Groups each register of a window with the rows above it and the rows below it.
///
/// A group is only ever added up, so its order does not matter. Groups 0 and 1 start with the same
/// two vectors, as do groups 2 and 3. That lets the compiler share the first gate of their adders.
#[inline(always)]
fn with_rows_above_and_below<R: RowVector>(window: Window<R>) -> [[R; 3]; REGISTERS] {
    let [rows0, rows1, rows2, rows3] = window;
    // Row `r` is in register `r % 4`, lane `r / 4` (see `crate::window`). So the rows above those
    // of register 0 are in register 3, one lane earlier.
    let above_rows0 = rows3.previous_lanes();
    let below_rows3 = rows0.next_lanes();
    [
        [rows0, rows1, above_rows0],
        [rows0, rows1, rows2],
        [rows2, rows3, rows1],
        [rows2, rows3, below_rows3],
    ]
}

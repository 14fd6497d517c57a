//! The circuit for any two-state rule on the 3x3 neighbourhood. It is built at run time.
//!
//! Fixed gates first compute some [signals](super::signals): one-bit facts about each
//! neighbourhood. A short list of [steps](super::step) is then interpreted. Each step updates one
//! running result, which starts as 0 and ends as the cell's next state.
//!
//! The steps read from *slots* in memory, which hold the signals and any saved results. The running
//! result stays in the processor's registers, so most steps write nothing to memory.

use gol_core::RuleTable;

use super::signals::{MAX_SIGNALS, Neighbourhood, SignalSet};
use super::step::{BATCH_SIZE, ProgramStep, Slots};
use super::synthesis::synthesise;
use super::{Circuit, ThreeLines, west_centre_east};
use crate::vector::{Gates, RowVector};
use crate::window::{REGISTERS, Window};

/// A rule as a list of steps, and the signals that the steps start from.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    signal_set: SignalSet,
    /// Bit `i` is set if some step reads signal `i`.
    needed_signals: u16,
    steps: Vec<ProgramStep>,
}

impl Program {
    /// Finds a program for a rule. The rule must not have B0 (birth with no alive neighbours),
    /// because every signal of an empty neighbourhood is 0, and no step makes a 1 from zeroes.
    pub(crate) fn new(table: &RuleTable) -> Self {
        for signal_set in [SignalSet::Isotropic, SignalSet::General] {
            if let Some(steps) = synthesise(table, signal_set) {
                return Self {
                    signal_set,
                    needed_signals: signals_read_by(&steps),
                    steps,
                };
            }
        }
        unreachable!("the general signals include all nine cells, which determine any rule")
    }

    pub(crate) fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// Computes the next states for a batch of `N` vectors. Only the first `count` are meaningful.
    ///
    /// `neighbourhood_at` is called once for each index in `0..count`, in order.
    #[inline(always)]
    fn run_batch<V: Gates, const N: usize>(
        &self,
        count: usize,
        slots: &mut Slots<V>,
        neighbourhood_at: impl FnMut(usize) -> Neighbourhood<V>,
    ) -> [V; N] {
        let count = count.min(N);
        // The arms differ only in a constant. That gives each signal set its own copy of the loop,
        // with no test of `signal_set` inside it.
        match self.signal_set {
            SignalSet::Isotropic => {
                self.compute_signals(SignalSet::Isotropic, count, slots, neighbourhood_at);
            }
            SignalSet::General => {
                self.compute_signals(SignalSet::General, count, slots, neighbourhood_at);
            }
        }

        let mut results = [V::splat(0); N];
        for step in &self.steps {
            step.run(&mut results, slots);
        }
        results
    }

    /// Fills the slots with the signals of `count` vectors of neighbourhoods.
    #[inline(always)]
    #[expect(
        clippy::needless_range_loop,
        reason = "`index` picks a vector within each slot, and not a slot"
    )]
    fn compute_signals<V: Gates>(
        &self,
        signal_set: SignalSet,
        count: usize,
        slots: &mut Slots<V>,
        mut neighbourhood_at: impl FnMut(usize) -> Neighbourhood<V>,
    ) {
        for index in 0..count {
            signal_set.compute(
                neighbourhood_at(index),
                self.needed_signals,
                #[inline(always)]
                |signal, value| slots[signal][index] = value,
            );
        }
    }
}

/// A mask in which bit `i` is set if some step reads signal `i`.
fn signals_read_by(steps: &[ProgramStep]) -> u16 {
    let mut signals = 0;
    for step in steps {
        for slot in [step.x, step.y] {
            let holds_signal = usize::from(slot) < MAX_SIGNALS;
            if holds_signal {
                signals |= 1 << slot;
            }
        }
    }
    signals
}

impl Circuit for Program {
    type Scratch<V: Gates> = Slots<V>;

    #[inline(always)]
    fn sweep<V: Gates, L: ThreeLines<V>>(&self, lines: &mut L, slots: &mut Slots<V>) {
        let mut batch_start = 0;
        let mut previous = lines.read(0);
        let mut current = lines.read(1);
        while batch_start < lines.output_count() {
            let count = BATCH_SIZE.min(lines.output_count() - batch_start);
            let results: [V; BATCH_SIZE] = self.run_batch(
                count,
                slots,
                #[inline(always)]
                |index| {
                    // Output `n` is computed from the positions `n`, `n + 1` and `n + 2`.
                    let next = lines.read(batch_start + index + 2);
                    let cells = [previous, current, next];
                    previous = current;
                    current = next;
                    // In a sweep to the east, each `read` gives a column of the neighbourhood.
                    if L::SWEEPS_EAST {
                        transpose(cells)
                    } else {
                        cells
                    }
                },
            );
            // The loop does not stop at `count`, because the compiler can unroll a fixed length.
            for (index, cells) in results.into_iter().enumerate() {
                if index < count {
                    lines.write(batch_start + index, cells);
                }
            }
            batch_start += BATCH_SIZE;
        }
    }

    #[inline(always)]
    fn tick_window<R: RowVector>(&self, window: &mut Window<R>, slots: &mut Slots<R>) {
        // The rows are dealt out to the four registers in turn. So the rows above those of the
        // first register are in the last register, one lane earlier. See `crate::window`.
        let above_first = window[3].previous_lanes();
        let below_last = window[0].next_lanes();
        let rows = [
            above_first,
            window[0],
            window[1],
            window[2],
            window[3],
            below_last,
        ];
        *window = self.run_batch(
            REGISTERS,
            slots,
            #[inline(always)]
            |register| {
                [
                    west_centre_east(rows[register]),
                    west_centre_east(rows[register + 1]),
                    west_centre_east(rows[register + 2]),
                ]
            },
        );
    }
}

/// Turns three columns of cells into three rows.
#[inline(always)]
fn transpose<V: Gates>([west, centre, east]: [[V; 3]; 3]) -> Neighbourhood<V> {
    [
        [west[0], centre[0], east[0]],
        [west[1], centre[1], east[1]],
        [west[2], centre[2], east[2]],
    ]
}

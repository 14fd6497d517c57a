//! The circuit for any other rule: fixed gates find some [`Signals`], and a short list of steps is
//! interpreted.
//!
//! The steps work on one result, which starts dead and stays in the processor's registers. Most
//! read two signals and store nothing.

use gol_core::RuleTable;

use super::signals::Signals;
use super::step::{BATCH, REGISTERS, Step};
use super::synthesis::synthesise;
use super::{Circuit, Strip, with_both_sides};
use crate::vector::{Gates, Rows};

#[derive(Clone, Debug)]
pub(crate) struct Program {
    signals: Signals,
    /// A bit for each signal that some step reads.
    needed: u16,
    steps: Vec<Step>,
}

impl Program {
    /// For a table without B0.
    pub(crate) fn new(table: &RuleTable) -> Self {
        let attempt = |signals| Some((signals, synthesise(table, signals)?));
        let found = attempt(Signals::Isotropic).or_else(|| attempt(Signals::Cells));
        let (signals, steps) = found.expect("the nine cells decide any rule");
        let read = steps.iter().flat_map(|step| [step.x, step.y]);
        Self {
            signals,
            needed: read.fold(0, |needed, register| {
                needed | 1u16.unbounded_shl(register.into())
            }),
            steps,
        }
    }

    pub(crate) fn steps(&self) -> usize {
        self.steps.len()
    }

    /// Finds the signals of `count` neighbourhoods, and the results of `N`.
    #[inline(always)]
    #[allow(clippy::needless_range_loop)] // `at` picks a vector within each register.
    fn run<V: Gates, const N: usize>(
        &self,
        count: usize,
        registers: &mut [[V; BATCH]; REGISTERS],
        mut neighbourhood: impl FnMut(usize) -> [[V; 3]; 3],
    ) -> [V; N] {
        // Each arm is compiled for its own signals.
        match self.signals {
            Signals::Isotropic => {
                for at in 0..count.min(N) {
                    Signals::Isotropic.find(
                        neighbourhood(at),
                        self.needed,
                        #[inline(always)]
                        |signal, value| registers[signal][at] = value,
                    );
                }
            }
            Signals::Cells => {
                for at in 0..count.min(N) {
                    Signals::Cells.find(
                        neighbourhood(at),
                        self.needed,
                        #[inline(always)]
                        |signal, value| registers[signal][at] = value,
                    );
                }
            }
        }
        let mut results = [V::splat(0); N];
        for step in &self.steps {
            step.run(&mut results, registers);
        }
        results
    }
}

impl Circuit for Program {
    type Registers<V: Gates> = [[V; BATCH]; REGISTERS];

    #[inline(always)]
    fn sweep<V: Gates, S: Strip<V>>(&self, strip: &mut S, registers: &mut Self::Registers<V>) {
        let mut start = 0;
        let mut behind = strip.across(0);
        let mut here = strip.across(1);
        while start < strip.len() {
            let count = BATCH.min(strip.len() - start);
            let results: [V; BATCH] = self.run(
                count,
                registers,
                #[inline(always)]
                |at| {
                    let [[a, b, c], [d, e, f], [g, h, i]] =
                        [behind, here, strip.across(start + at + 2)];
                    (behind, here) = (here, [g, h, i]);
                    if S::LINES_ARE_ROWS {
                        [[a, d, g], [b, e, h], [c, f, i]]
                    } else {
                        [[a, b, c], [d, e, f], [g, h, i]]
                    }
                },
            );
            for (at, cells) in results.into_iter().enumerate() {
                if at < count {
                    strip.put(start + at, cells);
                }
            }
            start += BATCH;
        }
    }

    #[inline(always)]
    fn tick_window<R: Rows>(&self, rows: &mut [R; 4], registers: &mut Self::Registers<R>) {
        let all = [
            rows[3].previous_lanes(),
            rows[0],
            rows[1],
            rows[2],
            rows[3],
            rows[0].next_lanes(),
        ];
        *rows = self.run(
            4,
            registers,
            #[inline(always)]
            |at| {
                [
                    with_both_sides(all[at]),
                    with_both_sides(all[at + 1]),
                    with_both_sides(all[at + 2]),
                ]
            },
        );
    }
}

//! The circuit for any other rule: fixed gates find some [`Signals`], and a short list of steps is interpreted.
//!
//! The steps work on one result, which starts dead and stays in the processor's registers. Most read two signals and
//! store nothing.

use gol_core::RuleTable;

use super::signals::{MOST_SIGNALS, Signals};
use super::synthesis::synthesise;
use super::{Circuit, Strip, with_both_sides};
use crate::vector::{Gates, Rows};

/// Each step works on this many vectors, so that fetching the step costs little.
const BATCH: usize = 8;
/// The signals, and a result set aside for each of them.
const REGISTERS: usize = 2 * MOST_SIGNALS;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    signals: Signals,
    /// A bit for each signal that some step reads.
    needed: u16,
    steps: Vec<Step>,
}

/// What to do, and the registers `x` and `y` to do it with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) gate: Gate,
    pub(super) x: u8,
    pub(super) y: u8,
}

/// Lists the gates once, for the type and for the interpreter. Each is one instruction on AVX-512, and two elsewhere.
macro_rules! step_gates {
    (|$result:ident, $x:ident, $y:ident| $($name:ident = $body:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Gate {
            $($name,)*
            /// Puts the result in `y`, and starts a new one.
            SetAside,
        }

        impl Step {
            #[inline(always)]
            fn run<V: Gates>(self, results: &mut [V], registers: &mut [[V; BATCH]; REGISTERS]) {
                let (x, y) = (usize::from(self.x) % REGISTERS, usize::from(self.y) % REGISTERS);
                match self.gate {
                    $(Gate::$name => for at in 0..results.len() {
                        let ($result, $x, $y) = (results[at], registers[x][at], registers[y][at]);
                        results[at] = $body;
                    })*
                    Gate::SetAside => for at in 0..results.len() {
                        registers[y][at] = std::mem::replace(&mut results[at], V::splat(0));
                    }
                }
            }
        }
    };
}

step_gates! { |result, x, y|
    SetBoth = result | (x & y);
    SetOnly = result | (x & !y);
    SetEither = result | (x | y);
    SetOne = result | (x ^ y);
    ClearBoth = result & !(x & y);
    ClearOnly = result & !(x & !y);
    ClearEither = result & !(x | y);
    ClearOne = result & !(x ^ y);
    KeepBoth = result & (x & y);
    KeepOnly = result & (x & !y);
    KeepEither = result & (x | y);
    KeepOne = result & (x ^ y);
    FlipBoth = result ^ (x & y);
    FlipOnly = result ^ (x & !y);
    FlipEither = result ^ (x | y);
    FlipOne = result ^ (x ^ y);
    Select = V::select(x, result, y);
}

impl Program {
    /// For a table without B0.
    pub(crate) fn new(table: &RuleTable) -> Self {
        let attempt = |signals| Some((signals, synthesise(table, signals)?));
        let found = attempt(Signals::Isotropic).or_else(|| attempt(Signals::Cells));
        let (signals, steps) = found.expect("the nine cells decide any rule");
        let read = steps.iter().flat_map(|step| [step.x, step.y]);
        Self { signals, needed: read.fold(0, |needed, register| needed | 1u16.unbounded_shl(register.into())), steps }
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
        let (mut start, mut behind, mut here) = (0, strip.across(0), strip.across(1));
        while start < strip.len() {
            let count = BATCH.min(strip.len() - start);
            let results: [V; BATCH] = self.run(
                count,
                registers,
                #[inline(always)]
                |at| {
                    let [[a, b, c], [d, e, f], [g, h, i]] = [behind, here, strip.across(start + at + 2)];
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
        let all = [rows[3].previous_lanes(), rows[0], rows[1], rows[2], rows[3], rows[0].next_lanes()];
        *rows = self.run(
            4,
            registers,
            #[inline(always)]
            |at| [with_both_sides(all[at]), with_both_sides(all[at + 1]), with_both_sides(all[at + 2])],
        );
    }
}

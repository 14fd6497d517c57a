//! One step of a program, and the gates that it can have.

use super::signals::MAX_SIGNALS;
use crate::vector::Gates;

/// Each step works on this many vectors, so that fetching the step costs little.
pub(super) const BATCH: usize = 8;
/// The signals, and a result set aside for each of them.
pub(super) const REGISTERS: usize = 2 * MAX_SIGNALS;

/// What to do, and the registers `x` and `y` to do it with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) gate: Gate,
    pub(super) x: u8,
    pub(super) y: u8,
}

/// Lists the gates once, for the type and for the interpreter. Each is one instruction on AVX-512,
/// and two elsewhere.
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
            pub(super) fn run<V: Gates>(self, results: &mut [V], registers: &mut [[V; BATCH]; REGISTERS]) {
                let x = usize::from(self.x) % REGISTERS;
                let y = usize::from(self.y) % REGISTERS;
                match self.gate {
                    $(Gate::$name => for at in 0..results.len() {
let $result = results[at];
let $x = registers[x][at];
let $y = registers[y][at];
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

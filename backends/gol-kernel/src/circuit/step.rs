//! The steps of a [`Program`](super::Program), and the interpreter that runs one step.
//!
//! A program has one accumulator, called the *result*, and some numbered *slots*. The first slots
//! hold the program's inputs, which are called [signals](super::signals). The other slots hold
//! results that were saved for later. A step combines the result with two slots, `x` and `y`.

use super::signals::MAX_SIGNALS;
use crate::vector::Gates;

/// The most vectors that a step works on at once. A larger batch spreads the cost of decoding the
/// step over more cells, but the batch's results must fit in the processor's registers.
pub(super) const BATCH_SIZE: usize = 8;
/// The first slot that holds a saved result. The slots before it hold the signals.
pub(super) const FIRST_SAVE_SLOT: usize = MAX_SIGNALS;
/// The number of slots. A program saves a result at each *split*, where it handles a signal's two
/// values separately (see [`super::synthesis`]). Nested splits use different signals, so a program
/// needs at most one save slot for each signal.
const SLOT_COUNT: usize = FIRST_SAVE_SLOT + MAX_SIGNALS;

/// A program's memory, indexed by slot and then by position in the batch.
pub(super) type Slots<V> = [[V; BATCH_SIZE]; SLOT_COUNT];

/// An operation, and the numbers of the two slots that it works on.
#[derive(Clone, Copy, Debug)]
pub(super) struct ProgramStep {
    pub(super) opcode: Opcode,
    pub(super) x: u8,
    pub(super) y: u8,
}

/// Defines [`Opcode`] and its interpreter from one list of `Name = new result;` lines. The list
/// starts by naming the three variables that its expressions use.
macro_rules! define_opcodes {
    (
        variables: $result:ident, $x:ident, $y:ident;
        $($name:ident = $new_result:expr;)*
    ) => {
        /// What a step does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Opcode {
            $($name,)*
            /// Stores the result in slot `y`, and resets the result to 0.
            Save,
        }

        impl ProgramStep {
            /// Applies the step to each result of a batch.
            #[inline(always)]
            pub(super) fn run<V: Gates>(self, results: &mut [V], slots: &mut Slots<V>) {
                // The slot numbers are in range. The `%` proves that to the compiler, which then
                // drops the bounds checks below.
                let x_slot = usize::from(self.x) % SLOT_COUNT;
                let y_slot = usize::from(self.y) % SLOT_COUNT;
                match self.opcode {
                    $(Opcode::$name => {
                        for index in 0..results.len() {
                            let $result = results[index];
                            let $x = slots[x_slot][index];
                            let $y = slots[y_slot][index];
                            results[index] = $new_result;
                        }
                    })*
                    Opcode::Save => {
                        for index in 0..results.len() {
                            slots[y_slot][index] = results[index];
                            results[index] = V::splat(0);
                        }
                    }
                }
            }
        }
    };
}

// On AVX-512, each opcode takes one instruction. On other instruction sets each takes two, apart
// from `Select`.
define_opcodes! {
    variables: result, x, y;

    SetWhereBoth = result | (x & y);
    SetWhereOnlyX = result | (x & !y);
    SetWhereEither = result | (x | y);
    SetWhereDifferent = result | (x ^ y);

    ClearWhereBoth = result & !(x & y);
    ClearWhereOnlyX = result & !(x & !y);
    ClearWhereEither = result & !(x | y);
    ClearWhereDifferent = result & !(x ^ y);

    KeepWhereBoth = result & (x & y);
    KeepWhereOnlyX = result & (x & !y);
    KeepWhereEither = result & (x | y);
    KeepWhereDifferent = result & (x ^ y);

    FlipWhereBoth = result ^ (x & y);
    FlipWhereOnlyX = result ^ (x & !y);
    FlipWhereEither = result ^ (x | y);
    FlipWhereDifferent = result ^ (x ^ y);

    // This keeps the result where `x` is set, and takes `y` elsewhere.
    Select = V::select(x, result, y);
}

//! The hand-tuned circuit for Conway's rule, B3/S23.
//!
//! Call the number of alive cells among all nine, including the centre, the *total*. A cell is
//! alive in the next generation if its total is 3, or if its total is 4 and it is alive already.
//!
//! The circuit is given the count of each row of the neighbourhood, as a ones bit and a twos bit
//! (see [`super::counting`]). Let `ones` be how many of the three ones bits are set, and `twos` how
//! many of the three twos bits are. Then the total is `ones + 2 * twos`.
//!
//! `ones` and `twos` are each from 0 to 3. Two facts identify such a count: whether it is *odd*,
//! and whether it is *mixed*, which means 1 or 2. The count's high bit would serve in place of
//! "mixed", but costs one more two-input gate. A total of 3 or 4 arises in four cases:
//!
//! | total | `ones` | `twos` | `ones` odd | `ones` mixed | `twos` odd | `twos` mixed |
//! |---|---|---|---|---|---|---|
//! | 3 | 3 | 0 | 1 | 0 | 0 | 0 |
//! | 3 | 1 | 1 | 1 | 1 | 1 | 1 |
//! | 4 | 2 | 1 | 0 | 1 | 1 | 1 |
//! | 4 | 0 | 2 | 0 | 0 | 0 | 1 |
//!
//! These are exactly the cases in which both of these conditions hold:
//!
//! 1. `twos` is mixed or `ones` is 3, but not both.
//! 2. `twos` is odd if and only if `ones` is mixed.

use super::counting::{CellFunctions, CountingRule};
use crate::vector::Gates;

/// B3/S23. It takes nine three-input gates or nineteen two-input gates, including the adder that
/// counts a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conway;

impl CountingRule for Conway {
    #[inline(always)]
    fn next_state<V: Gates>(
        self,
        ones: [V; 3],
        twos: [V; 3],
        cell: V,
        _cell_functions: &mut CellFunctions<V>,
    ) -> V {
        let ones_odd = V::parity(ones[0], ones[1], ones[2]);
        let ones_mixed = V::not_all_equal(ones[0], ones[1], ones[2]);
        let twos_odd = V::parity(twos[0], twos[1], twos[2]);
        let twos_mixed = V::not_all_equal(twos[0], twos[1], twos[2]);

        // This is `twos_mixed ^ (ones_odd & !ones_mixed)`. The bracket says that `ones` is 3.
        let first_condition = V::xor_and_not(twos_mixed, ones_odd, ones_mixed);
        // This is `first_condition & (twos_odd == ones_mixed)`, bit by bit.
        let total_is_3_or_4 = V::and_equal(first_condition, twos_odd, ones_mixed);

        // Of the totals 3 and 4, only 3 has an odd `ones`. So the next state is
        // `total_is_3_or_4 & (cell | ones_odd)`.
        V::and_or(total_is_3_or_4, cell, ones_odd)
    }
}

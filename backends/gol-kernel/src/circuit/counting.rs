//! Circuits for rules that count their neighbours.
//!
//! Each place's three cells are added once, to a ones bit and a twos bit, and three neighbourhoods
//! share that sum. So these circuits work with the total of all nine cells, the centre included.

use gol_core::CellState::{Alive, Dead};
use gol_core::LifeLike;

use super::{Circuit, Strip, with_both_sides};
use crate::vector::{Gates, Rows};

/// Decides a cell from the ones bits and the twos bits of the three sums around it.
pub(crate) trait Decide: Copy {
    /// A copy for one sweep, which the compiler can keep out of memory.
    #[inline(always)]
    fn at_hand(&self) -> Self {
        *self
    }
    /// `of_cell` is working space. Its first is always dead, and its last alive.
    fn decide<V: Gates>(self, ones: [V; 3], twos: [V; 3], cell: V, of_cell: &mut [V; 4]) -> V;
}

impl<D: Decide> Circuit for D {
    type Registers<V: Gates> = ();

    #[inline(always)]
    fn sweep<V: Gates, S: Strip<V>>(&self, strip: &mut S, (): &mut ()) {
        let rule = self.at_hand();
        let of_cell = &mut [V::splat(0), V::splat(0), V::splat(0), V::splat(u64::MAX)];
        let first = strip.across(0);
        let second = strip.across(1);
        let mut behind = full_adder(first);
        let mut here = full_adder(second);
        let mut cell = second[1];
        for output in 0..strip.len() {
            let cells = strip.across(output + 2);
            let ahead = full_adder(cells);
            strip.put(
                output,
                rule.decide(
                    [behind.0, here.0, ahead.0],
                    [behind.1, here.1, ahead.1],
                    cell,
                    of_cell,
                ),
            );
            (behind, here, cell) = (here, ahead, cells[1]);
        }
    }

    #[inline(always)]
    fn tick_window<R: Rows>(&self, rows: &mut [R; 4], (): &mut ()) {
        let rule = self.at_hand();
        let of_cell = &mut [R::splat(0), R::splat(0), R::splat(0), R::splat(u64::MAX)];
        if !R::HAS_SELECT {
            // Adding down first takes a few more gates, but half as many moves between lanes, which
            // are slower here.
            let [a, b, c, d] = in_threes(*rows);
            let sums = [full_adder(a), full_adder(b), full_adder(c), full_adder(d)];
            // The next generation starts by moving the first and the last, so they should be ready
            // early.
            for at in [0, 3, 1, 2] {
                rows[at] = rule.decide(
                    with_both_sides(sums[at].0),
                    with_both_sides(sums[at].1),
                    rows[at],
                    of_cell,
                );
            }
            return;
        }
        let mut ones = *rows;
        let mut twos = *rows;
        for at in 0..4 {
            (ones[at], twos[at]) = full_adder(with_both_sides(rows[at]));
        }
        let ones = in_threes(ones);
        let twos = in_threes(twos);
        for at in 0..4 {
            rows[at] = rule.decide(ones[at], twos[at], rows[at], of_cell);
        }
    }
}

/// For each register of a window, its own rows and those above and below. Two registers that start
/// with the same two share a gate.
#[inline(always)]
fn in_threes<R: Rows>([a, b, c, d]: [R; 4]) -> [[R; 3]; 4] {
    [
        [a, b, d.previous_lanes()],
        [a, b, c],
        [c, d, b],
        [c, d, a.next_lanes()],
    ]
}

#[inline(always)]
pub(super) fn full_adder<V: Gates>([a, b, c]: [V; 3]) -> (V, V) {
    (V::parity(a, b, c), V::majority(a, b, c))
}

/// From the lowest.
#[inline(always)]
fn bits_of_total<V: Gates>(ones: [V; 3], twos: [V; 3]) -> [V; 4] {
    let (one, carry) = full_adder(ones);
    let (low, high) = full_adder(twos);
    [
        one,
        carry ^ low,
        V::xor_and(high, carry, low),
        high & (carry & low),
    ]
}

/// B3/S23 in nine gates of three inputs, or nineteen of two: a cell is alive next if the total is
/// three, or if it is four and the cell is alive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conway;

impl Decide for Conway {
    /// A count from 0 to 3 is told by whether it is odd and whether its bits disagree (1 or 2),
    /// which is a gate cheaper than binary. With total = ones + 2 twos, the wanted cases are:
    ///
    /// | ones | twos | ones: odd, mixed | twos: odd, mixed |
    /// |---|---|---|---|
    /// | 3 | 0 | 1, 0 | 0, 0 |
    /// | 1 | 1 | 1, 1 | 1, 1 |
    /// | 2 | 1 | 0, 1 | 1, 1 |
    /// | 0 | 2 | 0, 0 | 0, 1 |
    #[inline(always)]
    fn decide<V: Gates>(self, [a, b, c]: [V; 3], [d, e, f]: [V; 3], cell: V, _: &mut [V; 4]) -> V {
        let ones_odd = V::parity(a, b, c);
        let ones_mixed = V::disagree(a, b, c);
        let twos_odd = V::parity(d, e, f);
        let twos_mixed = V::disagree(d, e, f);
        let three_or_four = V::and_same(
            V::xor_and_not(twos_mixed, ones_odd, ones_mixed),
            twos_odd,
            ones_mixed,
        );
        V::and_either(three_or_four, cell, ones_odd)
    }
}

/// Any Life-like rule, as a polynomial over GF(2) in the four bits of the total.
///
/// The totals 0 to 9 need ten terms, of which the first is 0 in a rule without B0. Each coefficient
/// is a function of the centre cell, and there are only four of those, so it can be fetched.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Polynomial {
    /// Term `t` multiplies the bits that are set in `t`. Bit 0 is its coefficient for a dead cell,
    /// bit 1 for an alive one.
    coefficients: [usize; 10],
}

impl Polynomial {
    pub(crate) fn new(rule: LifeLike) -> Self {
        let value = |total: u8| {
            rule.next(Dead, total) as u8 | ((rule.next(Alive, total.wrapping_sub(1)) as u8) << 1)
        };
        let coefficient = |term: u8| {
            (0..=term)
                .filter(|total| total & term == *total)
                .fold(0, |sum, t| sum ^ value(t))
        };
        Self {
            coefficients: std::array::from_fn(|term| coefficient(term as u8).into()),
        }
    }

    /// Where a multiplexer is one instruction, that is quicker than a fetch.
    #[inline(always)]
    fn coefficient<V: Gates>(&self, term: usize, of_cell: &[V; 4]) -> V {
        let dead = self.coefficients[term] as u64 & 1;
        let alive = self.coefficients[term] as u64 >> 1;
        match V::HAS_SELECT {
            // A total of 9 includes the cell.
            true if term == 9 => V::splat(alive.wrapping_neg()),
            true => V::select(
                of_cell[2],
                V::splat(alive.wrapping_neg()),
                V::splat(dead.wrapping_neg()),
            ),
            false => of_cell[self.coefficients[term]],
        }
    }
}

impl Decide for Polynomial {
    /// The mask changes nothing, but spares each fetch its check of the index.
    #[inline(always)]
    fn at_hand(&self) -> Self {
        let mut own = *self;
        own.coefficients
            .iter_mut()
            .for_each(|coefficient| *coefficient &= 3);
        own
    }
    #[inline(always)]
    fn decide<V: Gates>(self, ones: [V; 3], twos: [V; 3], cell: V, of_cell: &mut [V; 4]) -> V {
        (of_cell[1], of_cell[2]) = (!cell, cell);
        let [one, two, four, eight] = bits_of_total(ones, twos);
        let mut pairs = [one & self.coefficient(1, of_cell); 5];
        // Plain indices, which the compiler unrolls.
        #[allow(clippy::needless_range_loop)]
        for at in 1..5 {
            pairs[at] = V::xor_and(
                self.coefficient(2 * at, of_cell),
                one,
                self.coefficient(2 * at + 1, of_cell),
            );
        }
        let below_eight = V::xor_and(
            V::xor_and(pairs[0], two, pairs[1]),
            four,
            V::xor_and(pairs[2], two, pairs[3]),
        );
        V::xor_and(below_eight, eight, pairs[4])
    }
}

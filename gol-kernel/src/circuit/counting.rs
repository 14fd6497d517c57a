//! Circuits for rules that count their neighbours.
//!
//! Each place's three cells are added once, to a ones bit and a twos bit, and three neighbourhoods
//! share that sum. So these circuits work with the total of all nine cells, the centre included.

use gol_core::CellState::{Alive, Dead};
use gol_core::LifeLike;

use super::{Circuit, Strip};
use crate::vector::Vector;

/// Decides a cell from the ones bits and the twos bits of the three sums around it.
pub(crate) trait Decide {
    fn decide<V: Vector>(&self, ones: [V; 3], twos: [V; 3], cell: V) -> V;
}

impl<D: Decide> Circuit for D {
    #[inline(always)]
    fn sweep<V: Vector, S: Strip<V>>(&self, strip: &mut S, _: &mut Vec<V>) {
        let (first, second) = (strip.across(0), strip.across(1));
        let (mut behind, mut here, mut cell) = (full_adder(first), full_adder(second), second[1]);
        for output in 0..strip.len() {
            let cells = strip.across(output + 2);
            let ahead = full_adder(cells);
            strip.put(output, self.decide([behind.0, here.0, ahead.0], [behind.1, here.1, ahead.1], cell));
            (behind, here, cell) = (here, ahead, cells[1]);
        }
    }
}

#[inline(always)]
fn full_adder<V: Vector>([a, b, c]: [V; 3]) -> (V, V) {
    (V::parity(a, b, c), V::majority(a, b, c))
}

/// B3/S23 in nine gates of three inputs, or nineteen of two: a cell is alive next if the total is
/// three, or if it is four and the cell is alive.
#[derive(Clone, Debug)]
pub(crate) struct Conway;

impl Decide for Conway {
    /// A count from 0 to 3 is told by whether it is odd and whether its bits disagree (1 or 2), which
    /// is a gate cheaper than binary. With total = ones + 2 twos, the wanted cases are:
    ///
    /// | ones | twos | ones: odd, mixed | twos: odd, mixed |
    /// |---|---|---|---|
    /// | 3 | 0 | 1, 0 | 0, 0 |
    /// | 1 | 1 | 1, 1 | 1, 1 |
    /// | 2 | 1 | 0, 1 | 1, 1 |
    /// | 0 | 2 | 0, 0 | 0, 1 |
    #[inline(always)]
    fn decide<V: Vector>(&self, [a, b, c]: [V; 3], [d, e, f]: [V; 3], cell: V) -> V {
        let (ones_odd, ones_mixed) = (V::parity(a, b, c), V::disagree(a, b, c));
        let (twos_odd, twos_mixed) = (V::parity(d, e, f), V::disagree(d, e, f));
        let three_or_four = V::and_same(V::xor_and_not(twos_mixed, ones_odd, ones_mixed), twos_odd, ones_mixed);
        V::and_either(three_or_four, cell, ones_odd)
    }
}

/// Any Life-like rule, as a polynomial over GF(2) in the four bits of the total.
///
/// The totals 0 to 9 need ten terms. Each coefficient is a function of the centre cell, and there are
/// only four of those, so a coefficient is fetched and never computed.
#[derive(Clone, Debug)]
pub(crate) struct Polynomial {
    /// Term `t` multiplies the bits that are set in `t`. Bit 0 is its coefficient for a dead cell, bit 1 for an alive one.
    coefficients: [u8; 10],
}

impl Polynomial {
    pub(crate) fn new(rule: LifeLike) -> Self {
        let value = |total: u8| rule.next(Dead, total) as u8 | (rule.next(Alive, total.wrapping_sub(1)) as u8) << 1;
        let coefficient = |term: u8| (0..=term).filter(|total| total & term == *total).fold(0, |sum, t| sum ^ value(t));
        Self { coefficients: std::array::from_fn(|term| coefficient(term as u8)) }
    }
}

impl Decide for Polynomial {
    #[inline(always)]
    fn decide<V: Vector>(&self, ones: [V; 3], twos: [V; 3], cell: V) -> V {
        let ((one, carry), (low, high)) = (full_adder(ones), full_adder(twos));
        let (two, four, eight) = (carry ^ low, V::xor_and(high, carry, low), high & carry & low);
        let of_cell = [V::splat(0), !cell, cell, V::splat(u64::MAX)];
        let mut pairs = [cell; 5];
        for (pair, terms) in pairs.iter_mut().zip(self.coefficients.as_chunks::<2>().0) {
            *pair = V::xor_and(of_cell[usize::from(terms[0] & 3)], one, of_cell[usize::from(terms[1] & 3)]);
        }
        let below_eight = V::xor_and(V::xor_and(pairs[0], two, pairs[1]), four, V::xor_and(pairs[2], two, pairs[3]));
        V::xor_and(below_eight, eight, pairs[4])
    }
}

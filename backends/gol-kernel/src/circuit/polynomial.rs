//! The circuit for any Life-like rule: one that depends only on a cell and its number of alive
//! neighbours.
//!
//! Call the number of alive cells among all nine, including the centre, the *total*. It has four
//! bits: `one`, `two`, `four` and `eight`. Any Boolean function of those bits can be written as a
//! polynomial in which XOR is addition and AND is multiplication (its algebraic normal form):
//!
//! ```text
//! next state = c0 ^ (c1 & one) ^ (c2 & two) ^ (c3 & two & one) ^ (c4 & four) ^ ...
//! ```
//!
//! The binary digits of a term's number say which bits of the total are its factors. For example, 5
//! is 4 + 1, so term 5 is `c5 & four & one`. The total is at most 9, so every term after term 9
//! would always be 0.
//!
//! The next state also depends on the centre cell, so each coefficient is one of the four functions
//! of that cell: `0`, `!cell`, `cell` or `1`.
//!
//! A coefficient is stored as a truth table of two bits, which is also its index in
//! [`CellFunctions`].

use std::array;

use gol_core::CellState::{Alive, Dead};
use gol_core::LifeLike;

use super::adder::full_adder;
use super::counting::{CellFunctions, CountingRule};
use crate::vector::Gates;

/// The total of a neighbourhood in which every cell is alive.
const MAX_TOTAL: usize = 9;

/// The truth table of the function that is true only for a dead cell.
const IF_DEAD: usize = 0b01;
/// The truth table of the function that is true only for an alive cell.
const IF_ALIVE: usize = 0b10;

/// A Life-like rule without B0 (birth with no alive neighbours), as a polynomial.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Polynomial {
    /// The coefficient of each term, as a combination of [`IF_DEAD`] and [`IF_ALIVE`].
    coefficients: [usize; MAX_TOTAL + 1],
}

impl Polynomial {
    pub(crate) fn new(rule: LifeLike) -> Self {
        Self {
            coefficients: array::from_fn(|term| find_coefficient(rule, term as u8)),
        }
    }

    /// The value of a term's coefficient for each cell. `cell_functions` is `[0, !cell, cell, 1]`.
    #[inline(always)]
    fn coefficient<V: Gates>(&self, term: usize, cell_functions: &CellFunctions<V>) -> V {
        let truth_table = self.coefficients[term];
        if !V::HAS_FAST_SELECT {
            return cell_functions[truth_table];
        }

        // A select that takes one instruction is quicker than a load from `cell_functions`.
        let value_if_dead = splat_bit(truth_table & 1);
        let value_if_alive = splat_bit(truth_table >> 1);
        if term == MAX_TOTAL {
            // This term applies only if all nine cells are alive, including the centre.
            return value_if_alive;
        }
        let cell = cell_functions[IF_ALIVE];
        V::select(cell, value_if_alive, value_if_dead)
    }

    /// The sum of an even-numbered term and the term after it, without the factors that they share.
    /// For terms 4 and 5, which share `four`, this is `c4 ^ (c5 & one)`. In general,
    /// `xor_and(a, b, c)` is `a ^ (b & c)`.
    #[inline(always)]
    fn term_pair<V: Gates>(&self, term: usize, one: V, cell_functions: &CellFunctions<V>) -> V {
        let even_coefficient = self.coefficient(term, cell_functions);
        let odd_coefficient = self.coefficient(term + 1, cell_functions);
        V::xor_and(even_coefficient, one, odd_coefficient)
    }
}

impl CountingRule for Polynomial {
    #[inline(always)]
    fn local_copy(&self) -> Self {
        let mut copy = *self;
        // The mask changes no value. It shows the compiler that a coefficient is a valid index into
        // `CellFunctions`, which removes a bounds check from each load.
        for coefficient in &mut copy.coefficients {
            *coefficient &= IF_DEAD | IF_ALIVE;
        }
        copy
    }

    #[inline(always)]
    fn next_state<V: Gates>(
        self,
        ones: [V; 3],
        twos: [V; 3],
        cell: V,
        cell_functions: &mut CellFunctions<V>,
    ) -> V {
        cell_functions[IF_DEAD] = !cell;
        cell_functions[IF_ALIVE] = cell;
        let [one, two, four, eight] = bits_of_total(ones, twos);

        // Term 0 is left out, because its coefficient is 0 in a rule without B0.
        let terms_0_to_1 = one & self.coefficient(1, cell_functions);
        let terms_2_to_3 = self.term_pair(2, one, cell_functions);
        let terms_4_to_5 = self.term_pair(4, one, cell_functions);
        let terms_6_to_7 = self.term_pair(6, one, cell_functions);
        let terms_8_to_9 = self.term_pair(8, one, cell_functions);

        // As in Horner's method, a factor that several terms share is applied to their sum.
        let terms_0_to_3 = V::xor_and(terms_0_to_1, two, terms_2_to_3);
        let terms_4_to_7 = V::xor_and(terms_4_to_5, two, terms_6_to_7);
        let terms_0_to_7 = V::xor_and(terms_0_to_3, four, terms_4_to_7);
        V::xor_and(terms_0_to_7, eight, terms_8_to_9)
    }
}

/// The coefficient of a term. It is the XOR of the next states for every total whose bits are a
/// subset of the term's bits (the Möbius transform). For term 5, those totals are 0, 1, 4 and 5.
fn find_coefficient(rule: LifeLike, term: u8) -> usize {
    let mut coefficient = 0;
    for total in 0..=term {
        let is_subset = (total & term) == total;
        if !is_subset {
            continue;
        }
        if rule.next(Dead, total) == Alive {
            coefficient ^= IF_DEAD;
        }
        // An alive cell is part of its own total.
        if total > 0 && rule.next(Alive, total - 1) == Alive {
            coefficient ^= IF_ALIVE;
        }
    }
    coefficient
}

/// A vector of all zeroes if `bit` is 0, or of all ones if `bit` is 1.
#[inline(always)]
fn splat_bit<V: Gates>(bit: usize) -> V {
    V::splat((bit as u64).wrapping_neg())
}

/// Adds three bits that are each worth one and three bits that are each worth two. Returns the four
/// bits of the total, lowest first.
#[inline(always)]
fn bits_of_total<V: Gates>(ones: [V; 3], twos: [V; 3]) -> [V; 4] {
    let ones = full_adder(ones);
    let twos = full_adder(twos);
    // `ones.carry` and `twos.sum` are each worth two, and `twos.carry` is worth four.
    let one = ones.sum;
    let two = ones.carry ^ twos.sum;
    let four = V::xor_and(twos.carry, ones.carry, twos.sum);
    let eight = twos.carry & (ones.carry & twos.sum);
    [one, two, four, eight]
}

//! A rule as a list of cases, which is the form that [`super::synthesis`] works on.
//!
//! Synthesis turns a rule into a program of logic gates. The program's inputs are
//! [signals](super::signals): one-bit facts about a 3x3 neighbourhood, such as "the number of alive
//! neighbours is odd". All the neighbourhoods that have the same signals make up one *case*.

use std::array;
use std::collections::BTreeMap;

use bytemuck::cast;
use gol_core::RuleTable;

use super::signals::{Neighbourhood, SignalSet};
use crate::vector::Portable;

/// The number of possible 3x3 neighbourhoods. As in a [`RuleTable`], a neighbourhood's number has a
/// bit for each cell, in reading order from the high bit.
const NEIGHBOURHOODS: usize = 512;
/// The number of cells in a [`Portable`] vector.
const VECTOR_BITS: usize = 128;

/// One combination of signal values, and what the rule does with it.
#[derive(Clone, Copy)]
pub(super) struct Case {
    /// Bit `i` is the value of signal `i`.
    signals: u16,
    /// Whether the centre cell is alive in the next generation.
    pub(super) is_alive: bool,
}

impl Case {
    pub(super) fn has_signal(self, signal: usize) -> bool {
        (self.signals >> signal) & 1 == 1
    }
}

/// The cases of a rule. Returns `None` if the signals do not determine the rule, because two
/// neighbourhoods have the same signals and different next states.
pub(super) fn list_cases(table: &RuleTable, signal_set: SignalSet) -> Option<Vec<Case>> {
    let mut is_alive_by_signals = BTreeMap::new();
    for (neighbourhood, signals) in (0..).zip(signals_by_neighbourhood(signal_set)) {
        let is_alive = table.next(neighbourhood).is_alive();
        let first_answer = *is_alive_by_signals.entry(signals).or_insert(is_alive);
        if first_answer != is_alive {
            return None;
        }
    }
    let cases = is_alive_by_signals
        .into_iter()
        .map(|(signals, is_alive)| Case { signals, is_alive })
        .collect();
    Some(cases)
}

/// The signals of every neighbourhood. Bit `i` of an entry is the value of signal `i`.
fn signals_by_neighbourhood(signal_set: SignalSet) -> [u16; NEIGHBOURHOODS] {
    let all_signals = u16::MAX;
    let mut table = [0; NEIGHBOURHOODS];
    // The signals are computed for 128 neighbourhoods at once, one in each bit of a vector.
    for (chunk_index, entries) in table.chunks_mut(VECTOR_BITS).enumerate() {
        let cells = consecutive_neighbourhoods(chunk_index * VECTOR_BITS);
        signal_set.compute(cells, all_signals, |signal, values| {
            let values: u128 = cast(values);
            for (bit, entry) in entries.iter_mut().enumerate() {
                let value = (values >> bit) as u16 & 1;
                *entry |= value << signal;
            }
        });
    }
    table
}

/// A vector for each of the 3x3 cells. Bit `i` of a vector is that cell's value in neighbourhood
/// number `first + i`.
fn consecutive_neighbourhoods(first: usize) -> Neighbourhood<Portable> {
    array::from_fn(|y| {
        array::from_fn(|x| {
            let bit_of_cell = 8 - (3 * y + x);
            let mut vector = 0u128;
            for i in 0..VECTOR_BITS {
                let cell = ((first + i) >> bit_of_cell) & 1;
                vector |= (cell as u128) << i;
            }
            cast(vector)
        })
    })
}

/// A subset of a list of cases, with one bit for each case.
#[derive(Clone, Copy)]
pub(super) struct CaseSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> CaseSet<WORDS> {
    /// The set of those `cases` for which `predicate` is true.
    pub(super) fn matching(cases: &[Case], predicate: impl Fn(Case) -> bool) -> Self {
        let mut words = [0; WORDS];
        for (index, &case) in cases.iter().enumerate() {
            if predicate(case) {
                words[index / 64] |= 1 << (index % 64);
            }
        }
        Self(words)
    }

    #[inline]
    pub(super) fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(super) fn intersection(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & other.0[i]))
    }

    #[inline]
    pub(super) fn difference(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & !other.0[i]))
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] | other.0[i]))
    }

    #[inline]
    pub(super) fn symmetric_difference(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] ^ other.0[i]))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Moves the cells of a neighbourhood, which are numbered from 0 to 8. For each position,
    /// `sources` has the number of the cell that moves there.
    fn rearrange(neighbourhood: usize, sources: [[usize; 3]; 3]) -> usize {
        let mut rearranged = 0;
        for (destination, source) in sources.as_flattened().iter().enumerate() {
            let cell = (neighbourhood >> source) & 1;
            rearranged |= cell << destination;
        }
        rearranged
    }

    #[test]
    fn isotropic_signals_are_equal_exactly_for_rotations_and_reflections() {
        let signals = signals_by_neighbourhood(SignalSet::Isotropic);

        // Up to rotation and reflection there are 51 arrangements of eight neighbours, and the
        // centre can be dead or alive.
        assert_eq!(BTreeSet::from(signals).len(), 102);

        // Every rotation and reflection is a combination of these two reflections.
        for neighbourhood in 0..NEIGHBOURHOODS {
            let transposed = rearrange(neighbourhood, [[0, 3, 6], [1, 4, 7], [2, 5, 8]]);
            let mirrored = rearrange(neighbourhood, [[2, 1, 0], [5, 4, 3], [8, 7, 6]]);
            assert_eq!(signals[transposed], signals[neighbourhood]);
            assert_eq!(signals[mirrored], signals[neighbourhood]);
        }
    }
}

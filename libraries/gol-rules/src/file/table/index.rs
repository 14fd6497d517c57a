//! An index that rules out most rows of a rule table, 64 at a time, before any row is matched.
//!
//! A neighbourhood is described by a few [`Fact`]s, such as "the centre is in state 2" or "three
//! neighbours are in state 1". A row *allows* a fact if the row could match while that fact is
//! true. For every possible fact, the index has the set of rows that allow it, with one bit for
//! each row.
//!
//! Only the rows that allow all of a neighbourhood's facts can match it. These *candidates* are
//! found by an AND of the sets.
//!
//! [The parent module](super) defines a table's rows, their inputs, and its symmetry.

use std::iter;

use super::rows::{Row, StateList};
use super::symmetry::{Permutation, Symmetry};
use crate::cell::MAX_STATE_COUNT;

/// The rows are grouped into *blocks*, each with as many rows as a `u64` has bits.
const ROWS_PER_BLOCK: usize = 64;

/// The most permutations that a symmetry may have for its table to be indexed by position.
///
/// A limit of two covers `symmetries:none`, a single reflection and a half turn. With more
/// permutations, one input that accepts any state can land on almost any neighbour. Facts about
/// positions would then rule out few rows.
const MAX_PERMUTATIONS_FOR_POSITIONS: usize = 2;

/// Which facts describe a cell's neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum IndexKind {
    /// The state of each neighbour.
    ByPosition,
    /// The number of neighbours in each state, which no symmetry changes.
    ByCount,
}

/// A statement about a neighbourhood.
///
/// Slot 0 means "the centre is in `state`". The meaning of slot `1 + n` depends on the
/// [`IndexKind`]: either "neighbour `n` is in `state`", or "exactly `n` neighbours are in `state`".
#[derive(Clone, Copy)]
struct Fact {
    /// Which statement is made about `state`.
    slot: usize,
    state: u8,
}

impl Fact {
    /// The centre cell is in `state`.
    fn centre_is(state: u8) -> Self {
        Self { slot: 0, state }
    }

    /// The neighbour with this index is in `state`.
    fn neighbour_is(neighbour: usize, state: u8) -> Self {
        Self {
            slot: 1 + neighbour,
            state,
        }
    }

    /// Exactly `count` neighbours are in `state`.
    fn count_is(count: usize, state: u8) -> Self {
        Self {
            slot: 1 + count,
            state,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct RowIndex {
    kind: IndexKind,
    state_count: usize,
    /// Each block of 64 rows is stored as one word for each possible fact.
    words_per_block: usize,
    /// The words of each block in turn. A word has a bit for each row in its block.
    words: Vec<u64>,
}

impl RowIndex {
    /// Indexes `rows`. Each input of a row names one of the `lists`: the states that it accepts.
    pub(super) fn new(
        state_count: u16,
        neighbour_count: usize,
        symmetry: &Symmetry,
        lists: &[StateList],
        rows: &[Row],
    ) -> Self {
        let permutations = permutations_if_few(symmetry);
        let kind = match permutations {
            Some(_) => IndexKind::ByPosition,
            None => IndexKind::ByCount,
        };
        let mut index = Self::empty(kind, usize::from(state_count), neighbour_count, rows.len());

        let mut accepted_states: Vec<&[u8]> = Vec::new();
        for (row_number, row) in rows.iter().enumerate() {
            accepted_states.clear();
            for input in &row.inputs {
                accepted_states.push(&lists[input.list_index as usize].states);
            }
            let centre_states = accepted_states[0];
            let neighbour_states = &accepted_states[1..];

            for &state in centre_states {
                index.allow(row_number, Fact::centre_is(state));
            }
            match permutations {
                Some(permutations) => {
                    index.allow_positions(row_number, neighbour_states, permutations);
                }
                None => index.allow_counts(row_number, neighbour_states),
            }
        }
        index
    }

    /// An index in which no row allows any fact.
    fn empty(
        kind: IndexKind,
        state_count: usize,
        neighbour_count: usize,
        row_count: usize,
    ) -> Self {
        let neighbour_slots = match kind {
            IndexKind::ByPosition => neighbour_count,
            // A count is from 0 to `neighbour_count` inclusive.
            IndexKind::ByCount => neighbour_count + 1,
        };
        let slots_with_centre = 1 + neighbour_slots;
        let words_per_block = slots_with_centre * state_count;
        let block_count = row_count.div_ceil(ROWS_PER_BLOCK);
        Self {
            kind,
            state_count,
            words_per_block,
            words: vec![0; block_count * words_per_block],
        }
    }

    /// Records the states that a row allows for each neighbour, under any of the permutations.
    /// `neighbour_states` has a list of accepted states for each of the row's inputs after the
    /// centre.
    fn allow_positions(
        &mut self,
        row_number: usize,
        neighbour_states: &[&[u8]],
        permutations: &[Permutation],
    ) {
        let neighbour_count = neighbour_states.len();
        for permutation in permutations {
            for (neighbour, &input) in permutation[..neighbour_count].iter().enumerate() {
                for &state in neighbour_states[usize::from(input)] {
                    self.allow(row_number, Fact::neighbour_is(neighbour, state));
                }
            }
        }
    }

    /// Records how many neighbours in each state a row allows. `neighbour_states` has a list of
    /// accepted states for each of the row's inputs after the centre.
    fn allow_counts(&mut self, row_number: usize, neighbour_states: &[&[u8]]) {
        // A state must occur once for each input that accepts nothing else, and may occur once for
        // each input that accepts it.
        let mut min_counts = [0_u8; MAX_STATE_COUNT as usize];
        let mut max_counts = [0_u8; MAX_STATE_COUNT as usize];
        for &states in neighbour_states {
            if let &[only_state] = states {
                min_counts[usize::from(only_state)] += 1;
            }
            for &state in states {
                max_counts[usize::from(state)] += 1;
            }
        }
        for state in 0..self.state_count {
            for count in min_counts[state]..=max_counts[state] {
                self.allow(row_number, Fact::count_is(usize::from(count), state as u8));
            }
        }
    }

    /// Records that a row could match while `fact` is true.
    fn allow(&mut self, row_number: usize, fact: Fact) {
        let block_start = (row_number / ROWS_PER_BLOCK) * self.words_per_block;
        let word_index = block_start + self.offset_in_block(fact);
        self.words[word_index] |= 1 << (row_number % ROWS_PER_BLOCK);
    }

    #[inline]
    fn offset_in_block(&self, fact: Fact) -> usize {
        fact.slot * self.state_count + usize::from(fact.state)
    }

    /// The numbers of the rows that may match, in rising order. `cells` holds the state of a cell,
    /// and then the states of its neighbours.
    pub(super) fn candidate_rows(&self, cells: &[u8]) -> impl Iterator<Item = usize> {
        let facts = self.facts_about(cells);
        let blocks = self.words.chunks(self.words_per_block);
        blocks.enumerate().flat_map(move |(block_number, block)| {
            let first_row = block_number * ROWS_PER_BLOCK;
            let candidates = self.rows_allowing_all(block, &facts);
            set_bits(candidates).map(move |bit| first_row + bit)
        })
    }

    /// The facts that are true of a cell and its neighbours.
    fn facts_about(&self, cells: &[u8]) -> Vec<Fact> {
        let neighbours = &cells[1..];
        let mut facts = Vec::with_capacity(cells.len());
        facts.push(Fact::centre_is(cells[0]));
        match self.kind {
            IndexKind::ByPosition => {
                for (neighbour, &state) in neighbours.iter().enumerate() {
                    facts.push(Fact::neighbour_is(neighbour, state));
                }
            }
            IndexKind::ByCount => {
                // First the states that occur. Neighbours in the same state repeat a fact, which
                // does no harm.
                for &state in neighbours {
                    facts.push(Fact::count_is(count_in_state(neighbours, state), state));
                }
                // Then the states that no neighbour is in, to rule out the rows that need them.
                for state in 0..self.state_count {
                    let state = state as u8;
                    if count_in_state(neighbours, state) == 0 {
                        facts.push(Fact::count_is(0, state));
                    }
                }
            }
        }
        facts
    }

    /// The rows of one block that allow every fact, with a bit for each row.
    #[inline]
    fn rows_allowing_all(&self, block: &[u64], facts: &[Fact]) -> u64 {
        let mut candidates = u64::MAX;
        for &fact in facts {
            candidates &= block[self.offset_in_block(fact)];
            if candidates == 0 {
                break;
            }
        }
        candidates
    }
}

/// The permutations of a symmetry, if they are few enough for an index by position.
fn permutations_if_few(symmetry: &Symmetry) -> Option<&[Permutation]> {
    let Symmetry::Permutations(permutations) = symmetry else {
        return None;
    };
    let are_few = permutations.len() <= MAX_PERMUTATIONS_FOR_POSITIONS;
    are_few.then_some(permutations)
}

fn count_in_state(cells: &[u8], state: u8) -> usize {
    cells.iter().filter(|&&cell| cell == state).count()
}

/// The indices of the bits that are set in a word, from the lowest.
#[inline]
fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let lowest = word.trailing_zeros() as usize;
        word &= word - 1; // Clears the lowest bit that is set.
        Some(lowest)
    })
}

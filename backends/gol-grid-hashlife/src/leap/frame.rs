//! A call in progress: some squares of one size, on their way to their results.

use std::ops::Range;

use crate::store::{Branch, EMPTY, Id, Memos, PENDING, Step, Tables, UNKNOWN, places_where};

/// Squares in a batch: enough to keep the memory system busy, few enough that what they touch stays
/// cached.
pub(super) const BATCH: usize = 512;

/// Its ids are kept here, and not on the stack, so that the collector can renumber them.
#[derive(Debug, Default)]
pub(crate) struct Frame {
    /// The index of the squares' level.
    pub(crate) at: usize,
    pub(crate) step: Step,
    /// The results that the caller wants, as far as they are known.
    pub(crate) results: Vec<Id>,
    /// The squares whose results were not known, each after its place in `results`.
    pub(crate) missing: Vec<[Id; 2]>,
    /// Those of them that this call is to work out, once each. Their results are [`PENDING`] until
    /// it has.
    pub(crate) unknown: Vec<Id>,
    /// How many of those it has started on.
    pub(crate) started: usize,
}

impl Frame {
    pub(crate) fn bytes(&self) -> usize {
        (self.results.capacity() + 2 * self.missing.capacity() + self.unknown.capacity())
            * size_of::<Id>()
    }

    /// Looks up the [full](Step::Full) results of some squares, and takes on those that nobody has
    /// asked for before.
    #[inline]
    pub(super) fn ask(&mut self, asked: &[Id], squares: &[Branch], is_shared: bool) {
        self.results.clear();
        self.missing.clear();
        self.unknown.clear();
        self.results.extend(
            asked
                .iter()
                .map(|&square| squares[square as usize].result.get()),
        );
        for (results, first) in self.results.chunks(64).zip((0..).step_by(64)) {
            for place in places_where(results.iter().map(|&result| result >= PENDING)) {
                let square = asked[first + place];
                self.missing.push([(first + place) as Id, square]);
                if squares[square as usize].result.claim(is_shared) {
                    self.unknown.push(square);
                }
            }
        }
    }

    /// As [`ask`](Self::ask), for a [part](Step::Part) of a step.
    pub(super) fn ask_part(&mut self, asked: &[Id], span: u32, memos: &mut Memos) {
        let known = &mut memos.at(self.at).partial_results;
        self.results.clear();
        self.missing.clear();
        self.unknown.clear();
        for (&square, place) in asked.iter().zip(0..) {
            let claim = || {
                self.unknown.push(square);
                PENDING
            };
            let result = if square == EMPTY {
                EMPTY
            } else {
                *known.entry((square, span)).or_insert_with(claim)
            };
            self.missing
                .extend((result == PENDING).then_some([place, square]));
            self.results.push(result);
        }
    }

    /// Starts on at most so many more squares, and returns their places in `unknown`.
    #[inline]
    pub(super) fn next_batch(&mut self, most: usize) -> Range<usize> {
        let first = self.started;
        self.started = self.unknown.len().min(first + most);
        first..self.started
    }

    /// Forgets that results were pending, so that an interrupted leap leaves only true ones behind.
    pub(super) fn abandon(self, tables: &Tables, memos: &mut Memos) {
        for square in self.unknown {
            let result = &tables.branches(self.at)[square as usize].result;
            match self.step {
                Step::Part(span) => _ = memos.at(self.at).partial_results.remove(&(square, span)),
                _ if result.get() == PENDING => result.set(UNKNOWN),
                _ => {}
            }
        }
    }
}

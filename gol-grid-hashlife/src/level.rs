//! The squares of one size: what is known of their futures, and the call in progress on them.

use gol_core::BigUint;
use hashbrown::HashMap;

use crate::table::{Branch, EMPTY, Id, PENDING, Table, UNKNOWN};

/// How far a square is advanced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// Not at all: the result is its middle.
    #[default]
    Still,
    /// By a quarter of its width.
    Full,
    /// By what is left of the leap after taking out multiples of that. The number names that span.
    Part(u32),
}

/// The call in progress on one level. It is in the store, so that the collector can see it.
#[derive(Debug, Default)]
pub(crate) struct Frame {
    /// The squares to advance, which the call replaces by their results. Empty between calls.
    pub(crate) asked: Vec<Id>,
    pub(crate) step: Step,
    /// Those of them whose results were unknown, once each.
    pub(crate) unknown: Vec<Id>,
    /// Which share of the call's work the call below it stands for: its start and its size.
    pub(crate) share: (f32, f32),
}

/// How many of a square's columns or rows are past a dead edge: at its left, top, right and bottom.
pub(crate) type Overhang = [BigUint; 4];

/// What is kept for the squares of one size.
#[derive(Debug)]
pub(crate) struct Level {
    pub(crate) table: Table<Branch>,
    /// Results for fewer generations than the most, by square and [span](Step::Part).
    /// They are kept apart so that leaps of different lengths never overwrite each other's.
    pub(crate) partial_results: HashMap<(Id, u32), Id>,
    /// Results of squares that lie across a dead edge.
    pub(crate) walled_results: HashMap<(Id, Overhang, Step), Id>,
    pub(crate) frame: Frame,
}

impl Level {
    pub(crate) fn new() -> Self {
        Self {
            table: Table::new(),
            partial_results: HashMap::new(),
            walled_results: HashMap::new(),
            frame: Frame::default(),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let frame = (self.frame.asked.capacity() + self.frame.unknown.capacity()) * size_of::<Id>();
        let results = self.partial_results.allocation_size() + self.walled_results.allocation_size();
        size_of::<Self>() + self.table.bytes() + results + frame
    }

    /// To be called when the numbers of spans are about to be given out afresh.
    pub(crate) fn forget_spans(&mut self) {
        self.partial_results.clear();
        self.walled_results.clear();
    }

    /// Finds which of the squares asked for need working out, and returns how many do.
    #[inline]
    pub(crate) fn begin_call(&mut self, step: Step) -> usize {
        let Frame { asked, unknown, .. } = &mut self.frame;
        unknown.clear();
        if let Step::Part(span) = step {
            for &square in asked.iter().filter(|&&square| square != EMPTY) {
                self.partial_results.entry((square, span)).or_insert_with(|| {
                    unknown.push(square);
                    PENDING
                });
            }
        } else {
            // Whether a result is known is too irregular to predict, so this loop has no branch.
            let (squares, mut count) = (self.table.squares_mut(), 0);
            unknown.resize(asked.len(), EMPTY);
            for &square in asked.iter() {
                let result = &mut squares[square as usize].result;
                unknown[count] = square;
                count += usize::from(*result == UNKNOWN);
                *result = PENDING.min(*result);
            }
            unknown.truncate(count);
        }
        self.frame.step = step;
        self.frame.unknown.len()
    }

    #[inline]
    pub(crate) fn record(&mut self, batch: std::ops::Range<usize>, results: &[Id]) {
        let pairs = self.frame.unknown[batch].iter().zip(results);
        if let Step::Part(span) = self.frame.step {
            self.partial_results.extend(pairs.map(|(&square, &result)| ((square, span), result)));
        } else {
            let squares = self.table.squares_mut();
            pairs.for_each(|(&square, &result)| squares[square as usize].result = result);
        }
    }

    #[inline]
    pub(crate) fn end_call(&mut self) {
        self.frame.unknown.clear();
        if let Step::Part(span) = self.frame.step {
            for square in self.frame.asked.iter_mut().filter(|square| **square != EMPTY) {
                *square = self.partial_results[&(*square, span)];
            }
        } else {
            let squares = self.table.squares();
            self.frame.asked.iter_mut().for_each(|square| *square = squares[*square as usize].result);
        }
    }

    /// Forgets that results were pending, so that an interrupted leap leaves only true ones behind.
    pub(crate) fn abandon_call(&mut self) {
        for square in self.frame.unknown.drain(..) {
            let result = &mut self.table.squares_mut()[square as usize].result;
            match self.frame.step {
                Step::Part(span) => _ = self.partial_results.remove(&(square, span)),
                _ if *result == PENDING => *result = UNKNOWN,
                _ => {}
            }
        }
        self.frame.asked.clear();
    }
}

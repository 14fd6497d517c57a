//! Results that are not kept in the squares themselves. Only the thread that leads a leap uses
//! them.

use gol_core::BigUint;
use hashbrown::HashMap;

use super::Id;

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

/// How many of a square's columns or rows are past a dead edge: at its left, top, right and bottom.
pub(crate) type Overhang = [BigUint; 4];

/// For the squares of one size.
#[derive(Debug, Default)]
pub(crate) struct Memo {
    /// Results for fewer generations than the most, by square and [span](Step::Part).
    /// They are kept apart so that leaps of different lengths never overwrite each other's.
    pub(crate) partial_results: HashMap<(Id, u32), Id>,
    /// Results of squares that lie across a dead edge.
    pub(crate) walled_results: HashMap<(Id, Overhang, Step), Id>,
}

/// From the blocks up.
#[derive(Debug, Default)]
pub(crate) struct Memos(pub(crate) Vec<Memo>);

impl Memos {
    /// Those of the level at this index.
    pub(crate) fn at(&mut self, at: usize) -> &mut Memo {
        if self.0.len() <= at {
            self.0.resize_with(at + 1, Memo::default);
        }
        &mut self.0[at]
    }

    pub(crate) fn bytes(&self) -> usize {
        let bytes = |memo: &Memo| {
            memo.partial_results.allocation_size() + memo.walled_results.allocation_size()
        };
        size_of_val(&self.0[..]) + self.0.iter().map(bytes).sum::<usize>()
    }
}

//! The garbage collector's record of which table entries it keeps, and what their new ids will be.
//!
//! The entries that are *marked* are kept. They stay in order and close up the gaps, so an entry's
//! new id is the number of marked entries before it:
//!
//! ```text
//!   old id   0  1  2  3  4  5
//!   marked   x  .  .  x  x  .
//!   new id   0        1  2
//! ```

use super::id::{EMPTY, Id, UNKNOWN, is_known};
use super::levels::LEAF_LEVEL;
use super::tables::Tables;

const IDS_PER_WORD: usize = u64::BITS as usize;

/// The marks for one table.
pub(super) struct Marks {
    /// One bit for each id, which is set if the entry is marked.
    words: Vec<u64>,
    /// For each word, the number of marks in all earlier words. It is empty until marking is over.
    marks_before_word: Vec<Id>,
}

impl Marks {
    /// Marks for a table of `entry_count` entries. Only the empty square starts out marked.
    fn new(entry_count: usize) -> Self {
        let mut marks = Self {
            words: vec![0; entry_count.div_ceil(IDS_PER_WORD)],
            marks_before_word: Vec::new(),
        };
        marks.mark(EMPTY);
        marks
    }

    /// Marks an entry. Does nothing if `id` is the placeholder for a pending or unknown result.
    #[inline]
    pub(super) fn mark(&mut self, id: Id) {
        if is_known(id) {
            self.words[word_index(id)] |= bit_mask(id);
        }
    }

    #[inline]
    pub(super) fn is_marked(&self, id: Id) -> bool {
        self.words[word_index(id)] & bit_mask(id) != 0
    }

    /// A number that is greater than every id in the table.
    pub(super) fn id_limit(&self) -> Id {
        (self.words.len() * IDS_PER_WORD) as Id
    }

    /// The marked ids, in ascending order.
    pub(super) fn marked_ids(&self) -> impl Iterator<Item = Id> {
        (0..self.id_limit()).filter(|&id| self.is_marked(id))
    }

    fn assign_new_ids(&mut self) {
        self.marks_before_word = Vec::with_capacity(self.words.len());
        let mut total = 0;
        for word in &self.words {
            self.marks_before_word.push(total);
            total += word.count_ones();
        }
    }

    /// The id that a marked entry will have. [`StoreMarks::assign_new_ids`] must have been called.
    #[inline]
    pub(super) fn new_id(&self, id: Id) -> Id {
        let lower_bits = bit_mask(id) - 1;
        let earlier_marks_in_word = self.words[word_index(id)] & lower_bits;
        self.marks_before_word[word_index(id)] + earlier_marks_in_word.count_ones()
    }

    /// Like [`new_id`](Self::new_id), for the cached result of advancing a square.
    ///
    /// A result that is not marked becomes [`UNKNOWN`]. The placeholder for a pending or unknown
    /// result stays as it is.
    #[inline]
    pub(super) fn new_result_id(&self, result: Id) -> Id {
        if !is_known(result) {
            result
        } else if self.is_marked(result) {
            self.new_id(result)
        } else {
            UNKNOWN
        }
    }
}

#[inline(always)]
fn word_index(id: Id) -> usize {
    id as usize / IDS_PER_WORD
}

#[inline(always)]
fn bit_mask(id: Id) -> u64 {
    1 << (id as usize % IDS_PER_WORD)
}

/// The marks for all tables.
pub(super) struct StoreMarks {
    /// The marks for the squares of each level, starting with the leaves.
    squares: Vec<Marks>,
    /// The marks for [`Tables::glider_lanes`]. A *glider lane* is a strip of cells along which
    /// spaceships move.
    pub(super) glider_lanes: Marks,
}

impl StoreMarks {
    pub(super) fn new(tables: &Tables) -> Self {
        let mut squares = vec![Marks::new(tables.leaves.len())];
        squares.extend(tables.levels.iter().map(|table| Marks::new(table.len())));
        Self {
            squares,
            glider_lanes: Marks::new(tables.glider_lanes.len()),
        }
    }

    #[inline]
    pub(super) fn of_level(&self, level: u32) -> &Marks {
        &self.squares[(level - LEAF_LEVEL) as usize]
    }

    #[inline]
    pub(super) fn of_level_mut(&mut self, level: u32) -> &mut Marks {
        &mut self.squares[(level - LEAF_LEVEL) as usize]
    }

    /// Borrows the marks of every table that a branch of this level can point into.
    pub(super) fn for_branches_mut(&mut self, level: u32) -> BranchMarks<'_> {
        let position = (level - LEAF_LEVEL) as usize;
        let (below, this_and_above) = self.squares.split_at_mut(position);
        BranchMarks {
            same_level: &mut this_and_above[0],
            level_below: &mut below[position - 1],
            glider_lanes: &mut self.glider_lanes,
        }
    }

    /// Ends the marking. After this, [`Marks::new_id`] may be called.
    pub(super) fn assign_new_ids(&mut self) {
        for marks in &mut self.squares {
            marks.assign_new_ids();
        }
        self.glider_lanes.assign_new_ids();
    }
}

/// The marks of the three tables that a branch can point into.
pub(super) struct BranchMarks<'a> {
    /// The marks for the branch's own level. Only an [`Overlay`](crate::streams::Overlay) points
    /// into this table, because it is made of two squares of its own size.
    pub(super) same_level: &'a mut Marks,
    /// The marks for the branch's quadrants and results.
    pub(super) level_below: &'a mut Marks,
    /// The marks for the branch's record of its glider lanes.
    pub(super) glider_lanes: &'a mut Marks,
}

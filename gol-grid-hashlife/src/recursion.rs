//! The HashLife recursion, for any number of generations and on many squares at once.
//!
//! A square 4w across decides its middle, 2w across, for w generations. That is found in two halves:
//!
//! ```text
//!   . . . .
//!   . . . .     nine overlapping       . . .      four overlapping       . .
//!   . . . .     squares, advanced ->   . . .      squares, advanced ->   . .
//!   . . . .                            . . .
//! ```
//!
//! Done depth first, nearly every lookup waits for memory on its own. Here each call takes a batch of
//! squares of one level through each half together, so that many lookups wait at the same time.

use gol_core::{BigUint, Control, Error};
use gol_kernel::{Kernel, Leaf, Span};

use crate::level::{Frame, Level, Step};
use crate::store::{Store, index};
use crate::table::{EMPTY, Id, prefetch_square};

/// Squares in a batch: enough to keep the memory system busy, few enough that what they touch stays cached.
const BATCH: usize = 512;
/// Squares worked out between looks at the [`Control`]: about a millisecond.
const WORK_PER_CHECK: u64 = 1 << 12;

/// How far one leap goes.
pub(crate) struct Plan<'a> {
    pub(crate) start: &'a BigUint,
    pub(crate) generations: &'a BigUint,
    /// For each level, what is left of the leap there.
    pub(crate) rests: Vec<Step>,
    /// What is left for the blocks.
    pub(crate) last_span: Span,
}

impl Plan<'_> {
    /// The two halves of a step on the level at this index.
    pub(crate) fn halves(&self, at: usize, step: Step) -> (Step, Step) {
        match step {
            Step::Part(_) if self.generations.bit(at as u64 + 3) => (Step::Full, self.rests[at - 1]),
            Step::Part(_) => (Step::Still, self.rests[at - 1]),
            _ => (Step::Full, Step::Full),
        }
    }

    /// The generations of a step of the blocks.
    pub(crate) fn span(&self, step: Step) -> Span {
        if step == Step::Full { Span::new(16, false) } else { self.last_span }
    }
}

pub(crate) struct Recursion<'a> {
    pub(crate) store: &'a mut Store,
    pub(crate) kernel: &'a Kernel,
    control: &'a Control,
    pub(crate) plan: Plan<'a>,
    work: u64,
    next_check: u64,
    contents: Vec<[Id; 4]>,
    leaves: Vec<Leaf>,
    ids: Vec<Id>,
}

impl<'a> Recursion<'a> {
    pub(crate) fn new(store: &'a mut Store, kernel: &'a Kernel, control: &'a Control, plan: Plan<'a>) -> Self {
        let (contents, leaves, ids) = Default::default();
        Self { store, kernel, control, plan, work: 0, next_check: 0, contents, leaves, ids }
    }

    /// Replaces the root by the result that `advance` finds for it. Returns how many squares were worked out.
    pub(crate) fn replace_root(
        &mut self,
        advance: impl FnOnce(&mut Self, usize, Id, Step) -> Result<Id, Error>,
    ) -> Result<u64, Error> {
        let top = index(self.store.root_level);
        let outcome = advance(self, top, self.store.root, self.plan.rests[top]);
        self.store.levels.iter_mut().for_each(Level::abandon_call);
        self.store.held.clear();
        (self.store.root, self.store.root_level) = (outcome?, self.store.root_level - 1);
        Ok(self.work)
    }

    /// The result of one square, of the level at this index.
    pub(crate) fn advance_one(&mut self, at: usize, square: Id, step: Step) -> Result<Id, Error> {
        self.store.levels[at].frame.asked.push(square);
        self.advance(at, step)?;
        Ok(self.store.levels[at].frame.asked.remove(0))
    }

    /// Counts work on some squares, and now and then looks at the [`Control`].
    ///
    /// This is the only place where squares move. Every id in use must be held, or in a frame at `at` or above.
    #[inline]
    pub(crate) fn count_work(&mut self, at: usize, squares: usize) -> Result<(), Error> {
        self.work += (squares * if at == 0 { self.kernel.cost() } else { 1 }) as u64;
        if self.work >= self.next_check { self.check(at) } else { Ok(()) }
    }

    /// Replaces the squares asked for on a level by their results.
    fn advance(&mut self, at: usize, step: Step) -> Result<(), Error> {
        if step == Step::Still {
            return self.take_middles(at);
        }
        let unknown = self.store.levels[at].begin_call(step);
        for first in (0..unknown).step_by(BATCH) {
            let batch = first..unknown.min(first + BATCH);
            self.count_work(at, batch.len())?;
            if at == 0 {
                self.run_blocks(self.plan.span(step), |frame| &frame.unknown[batch.clone()])?;
            } else {
                self.run_branches(at, step, batch.clone())?;
            }
            self.store.levels[at].record(batch, &self.ids);
        }
        self.store.levels[at].end_call();
        Ok(())
    }

    /// Leaves the batch's results in `self.ids`.
    fn run_branches(&mut self, at: usize, step: Step, batch: std::ops::Range<usize>) -> Result<(), Error> {
        let (first_half, second_half) = self.plan.halves(at, step);
        let [below, level] = self.store.levels[at - 1..=at].as_mut_array().expect("they are two");
        let (squares, quadrants) = (level.table.squares(), below.table.squares());
        let whole = level.frame.unknown.len() as f32;
        let (done, share) = (batch.start as f32 / whole, batch.len() as f32 / whole);
        let halfway = if first_half == Step::Still {
            0.0
        } else if second_half == Step::Still {
            1.0
        } else {
            0.5
        };
        let (count, batch) = (batch.len(), &level.frame.unknown[batch]);

        // Of the nine squares, the corners exist already. They come first, and then the other five.
        let asked = &mut below.frame.asked;
        asked.clear();
        for &square in batch {
            let corners = squares[square as usize].quadrants;
            corners.iter().for_each(|&corner| prefetch_square(quadrants, corner));
            asked.extend(corners);
        }
        self.contents.clear();
        for corners in asked.as_chunks::<4>().0 {
            let [[_, b, e, f], [c, _, g, h], [i, j, _, n], [k, l, o, _]] =
                corners.map(|id| quadrants[id as usize].quadrants);
            self.contents.extend([[b, c, f, g], [e, f, i, j], [f, g, j, k], [g, h, k, l], [j, k, n, o]]);
        }
        asked.resize(9 * count, EMPTY);
        below.table.intern_all(&self.contents, &mut asked[4 * count..])?;
        level.frame.share = (done, share * halfway);
        self.advance(at - 1, first_half)?;

        let [below, level] = self.store.levels[at - 1..=at].as_mut_array().expect("they are two");
        let (corners, others) = below.frame.asked.split_at(4 * count);
        self.contents.clear();
        for (&[nw, ne, sw, se], &[n, w, centre, e, s]) in corners.as_chunks().0.iter().zip(others.as_chunks().0) {
            self.contents.extend([[nw, n, w, centre], [n, ne, centre, e], [w, centre, sw, s], [centre, e, s, se]]);
        }
        below.frame.asked.truncate(4 * count);
        below.table.intern_all(&self.contents, &mut below.frame.asked)?;
        level.frame.share = (done + share * halfway, share * (1.0 - halfway));
        self.advance(at - 1, second_half)?;

        let below = &mut self.store.levels[at - 1];
        self.ids.resize(count, EMPTY);
        below.table.intern_all(below.frame.asked.as_chunks().0, &mut self.ids)?;
        below.frame.asked.clear();
        Ok(())
    }

    /// Leaves the results of some blocks in `self.ids`.
    fn run_blocks(&mut self, span: Span, blocks: impl FnOnce(&Frame) -> &[Id]) -> Result<(), Error> {
        let Store { leaves, levels, .. } = &mut *self.store;
        let (blocks, squares, known) = (blocks(&levels[0].frame), levels[0].table.squares(), leaves.squares());
        for leaf in blocks.iter().flat_map(|&block| squares[block as usize].quadrants) {
            prefetch_square(known, leaf);
        }
        self.leaves.resize(self.leaves.len().max(blocks.len()), [0; 32]);
        for (&block, centre) in blocks.iter().zip(&mut self.leaves) {
            let quadrants = squares[block as usize].quadrants.map(|leaf| &known[leaf as usize]);
            self.kernel.advance_leaves(quadrants, span, centre);
        }
        self.ids.resize(blocks.len(), EMPTY);
        leaves.intern_all(&self.leaves[..blocks.len()], &mut self.ids)
    }

    fn take_middles(&mut self, at: usize) -> Result<(), Error> {
        if at == 0 {
            self.run_blocks(Span::new(0, false), |frame| &frame.asked)?;
            self.store.levels[0].frame.asked.copy_from_slice(&self.ids);
            return Ok(());
        }
        let [below, level] = self.store.levels[at - 1..=at].as_mut_array().expect("they are two");
        let (squares, quadrants) = (level.table.squares(), below.table.squares());
        self.contents.clear();
        self.contents.extend(level.frame.asked.iter().map(|&square| {
            let corners = squares[square as usize].quadrants;
            [0, 1, 2, 3].map(|corner| quadrants[corners[corner] as usize].quadrants[3 - corner])
        }));
        below.table.intern_all(&self.contents, &mut level.frame.asked)
    }

    #[cold]
    fn check(&mut self, at: usize) -> Result<(), Error> {
        let Self { store, control, plan: Plan { start, generations, .. }, .. } = self;
        self.next_check = self.work + WORK_PER_CHECK;
        control.check_cancelled()?;
        control.report(|| {
            let callers = &store.levels[at + 1..=index(store.root_level)];
            let done = callers.iter().fold(0.0, |below, level| level.frame.share.0 + level.frame.share.1 * below);
            *start + ((*generations * (done.min(1.0) * 65535.0) as u32) >> 16)
        });
        store.keep_within_limit(control)
    }
}

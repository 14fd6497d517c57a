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

use gol_core::{BigUint, Control, Error, Pattern};
use gol_kernel::{Kernel, Leaf, Span};
use hashbrown::HashMap;

use crate::store::{BLOCK_LEVEL, Level, Store, index};
use crate::table::{EMPTY, Id, PENDING, UNKNOWN, prefetch_square};

/// Squares in a batch: enough to keep the memory system busy, few enough that what they touch stays cached.
const BATCH: usize = 512;
/// Squares worked out between looks at the [`Control`]: about a millisecond.
const WORK_PER_CHECK: u64 = 1 << 12;
/// Deeper than this, the recursion gets a stack of its own.
const SHALLOW: u32 = 400;

/// How far a square is advanced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    share: (f32, f32),
}

impl Frame {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Level>() + (self.asked.capacity() + self.unknown.capacity()) * size_of::<Id>()
    }
}

/// Numbers for the spans of [`Step::Part`]: generations, and whether they start from an odd one.
pub(crate) type Spans = HashMap<(BigUint, bool), u32>;

/// One leap of the root.
pub(crate) struct Leap<'a> {
    pub(crate) store: &'a mut Store,
    pub(crate) kernel: &'a Kernel,
    pub(crate) control: &'a Control,
    pub(crate) start: &'a BigUint,
    pub(crate) generations: &'a BigUint,
}

struct Run<'a> {
    leap: Leap<'a>,
    /// For each level, what is left of the leap there.
    rests: Vec<Step>,
    /// What is left for the blocks.
    last_span: Span,
    work: u64,
    next_check: u64,
    contents: Vec<[Id; 4]>,
    leaves: Vec<Leaf>,
    ids: Vec<Id>,
}

impl Leap<'_> {
    /// Returns how many squares were worked out. On failure the root holds the cells that it held.
    ///
    /// If the kernel alternates, a leap from an odd generation must be of one generation.
    pub(crate) fn take(self, spans: &mut Spans) -> Result<u64, Error> {
        // The cells must lie in the middle quarter, and spread no further than the middle half.
        self.store.trim_root()?;
        let level = (self.store.root_level + 2).max(self.generations.bits() as u32 + 3);
        if level > Pattern::MAX_LEVEL + 1 {
            return Err(too_deep());
        }
        while self.store.root_level < level {
            self.store.pad_root()?;
        }
        let from_odd = self.kernel.alternates() && self.start.bit(0);
        let rest = |level: u32| self.generations & ((BigUint::from(1u32) << (level - 2)) - 1u32);
        let last_span = Span::new(usize::try_from(rest(BLOCK_LEVEL)).expect("it is below 16"), from_odd);
        let mut step = |rest: BigUint| {
            let fresh = spans.len() as u32;
            if rest == BigUint::ZERO {
                Step::Still
            } else {
                Step::Part(*spans.entry((rest, from_odd)).or_insert(fresh))
            }
        };
        let rests = (BLOCK_LEVEL..=level).map(|level| step(rest(level))).collect();
        let (contents, leaves, ids) = Default::default();
        let mut run = Run { leap: self, rests, last_span, work: 0, next_check: 0, contents, leaves, ids };
        if level <= SHALLOW {
            return run.root();
        }
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(64 << 20).spawn_scoped(scope, || run.root());
            let thread = thread.map_err(|error| Error::SizeLimit(format!("no stack for so deep a tree: {error}")))?;
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

pub(crate) fn too_deep() -> Error {
    Error::SizeLimit(format!(
        "that could take the pattern past 2^{} cells across, which is the limit",
        Pattern::MAX_LEVEL
    ))
}

impl Run<'_> {
    fn root(&mut self) -> Result<u64, Error> {
        let top = index(self.leap.store.root_level);
        let root = self.leap.store.root;
        self.leap.store.levels[top].frame.asked.push(root);
        let outcome = self.advance(top, self.rests[top]);
        let store = &mut *self.leap.store;
        if outcome.is_ok() {
            (store.root, store.root_level) = (store.levels[top].frame.asked[0], store.root_level - 1);
        }
        store.levels.iter_mut().for_each(Level::abandon_call);
        outcome.map(|()| self.work)
    }

    /// Replaces the squares asked for on a level by their results.
    fn advance(&mut self, at: usize, step: Step) -> Result<(), Error> {
        if step == Step::Still {
            return self.take_middles(at);
        }
        let unknown = self.leap.store.levels[at].begin_call(step);
        for first in (0..unknown).step_by(BATCH) {
            let batch = first..unknown.min(first + BATCH);
            self.work += (batch.len() * if at == 0 { self.leap.kernel.cost() } else { 1 }) as u64;
            if self.work >= self.next_check {
                self.check(at)?;
            }
            if at == 0 {
                let span = if step == Step::Full { Span::new(16, false) } else { self.last_span };
                self.run_blocks(span, |frame| &frame.unknown[batch.clone()])?;
            } else {
                self.run_branches(at, step, batch.clone())?;
            }
            self.leap.store.levels[at].record(batch, &self.ids);
        }
        self.leap.store.levels[at].end_call();
        Ok(())
    }

    /// Leaves the batch's results in `self.ids`.
    fn run_branches(&mut self, at: usize, step: Step, batch: std::ops::Range<usize>) -> Result<(), Error> {
        let (first_half, second_half) = match step {
            Step::Part(_) if self.leap.generations.bit(at as u64 + 3) => (Step::Full, self.rests[at - 1]),
            Step::Part(_) => (Step::Still, self.rests[at - 1]),
            _ => (Step::Full, Step::Full),
        };
        let [below, level] = self.leap.store.levels[at - 1..=at].as_mut_array().expect("they are two");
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

        let [below, level] = self.leap.store.levels[at - 1..=at].as_mut_array().expect("they are two");
        let (corners, others) = below.frame.asked.split_at(4 * count);
        self.contents.clear();
        for (&[nw, ne, sw, se], &[n, w, centre, e, s]) in corners.as_chunks().0.iter().zip(others.as_chunks().0) {
            self.contents.extend([[nw, n, w, centre], [n, ne, centre, e], [w, centre, sw, s], [centre, e, s, se]]);
        }
        below.frame.asked.truncate(4 * count);
        below.table.intern_all(&self.contents, &mut below.frame.asked)?;
        level.frame.share = (done + share * halfway, share * (1.0 - halfway));
        self.advance(at - 1, second_half)?;

        let below = &mut self.leap.store.levels[at - 1];
        self.ids.resize(count, EMPTY);
        below.table.intern_all(below.frame.asked.as_chunks().0, &mut self.ids)?;
        below.frame.asked.clear();
        Ok(())
    }

    /// Leaves the results of some blocks in `self.ids`.
    fn run_blocks(&mut self, span: Span, blocks: impl FnOnce(&Frame) -> &[Id]) -> Result<(), Error> {
        let Store { leaves, levels, .. } = &mut *self.leap.store;
        let (blocks, squares, known) = (blocks(&levels[0].frame), levels[0].table.squares(), leaves.squares());
        for leaf in blocks.iter().flat_map(|&block| squares[block as usize].quadrants) {
            prefetch_square(known, leaf);
        }
        self.leaves.resize(self.leaves.len().max(blocks.len()), [0; 32]);
        for (&block, centre) in blocks.iter().zip(&mut self.leaves) {
            let quadrants = squares[block as usize].quadrants.map(|leaf| &known[leaf as usize]);
            self.leap.kernel.advance_leaves(quadrants, span, centre);
        }
        self.ids.resize(blocks.len(), EMPTY);
        leaves.intern_all(&self.leaves[..blocks.len()], &mut self.ids)
    }

    fn take_middles(&mut self, at: usize) -> Result<(), Error> {
        if at == 0 {
            self.run_blocks(Span::new(0, false), |frame| &frame.asked)?;
            self.leap.store.levels[0].frame.asked.copy_from_slice(&self.ids);
            return Ok(());
        }
        let [below, level] = self.leap.store.levels[at - 1..=at].as_mut_array().expect("they are two");
        let (squares, quadrants) = (level.table.squares(), below.table.squares());
        self.contents.clear();
        self.contents.extend(level.frame.asked.iter().map(|&square| {
            let corners = squares[square as usize].quadrants;
            [0, 1, 2, 3].map(|corner| quadrants[corners[corner] as usize].quadrants[3 - corner])
        }));
        below.table.intern_all(&self.contents, &mut level.frame.asked)
    }

    /// The only place where squares move. Every id in use is then in a frame of level `at` or above.
    #[cold]
    fn check(&mut self, at: usize) -> Result<(), Error> {
        let Leap { store, control, start, generations, .. } = &mut self.leap;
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

impl Level {
    /// Finds which of the squares asked for need working out, and returns how many do.
    #[inline]
    fn begin_call(&mut self, step: Step) -> usize {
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
    fn record(&mut self, batch: std::ops::Range<usize>, results: &[Id]) {
        let pairs = self.frame.unknown[batch].iter().zip(results);
        if let Step::Part(span) = self.frame.step {
            self.partial_results.extend(pairs.map(|(&square, &result)| ((square, span), result)));
        } else {
            let squares = self.table.squares_mut();
            pairs.for_each(|(&square, &result)| squares[square as usize].result = result);
        }
    }

    #[inline]
    fn end_call(&mut self) {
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
    fn abandon_call(&mut self) {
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

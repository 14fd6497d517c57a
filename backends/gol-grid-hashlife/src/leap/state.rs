//! [`Recursion`]: the state of the HashLife recursion during one leap, and its periodic checks of
//! the limits.
//!
//! *Work* is measured in squares computed, and a `level_index` is the number of levels above the
//! 64x64 *blocks*.

use gol_core::{Control, Error};

use super::frame::Frame;
use super::plan::Plan;
use super::progress::Progress;
use super::stages::StageBuffers;
use crate::base_case::BaseCase;
use crate::store::{
    BLOCK_LEVEL_INDEX, Collector, HeldSquare, Id, Memos, Store, Tables, fail_if_collection_is_due,
    index_of_level,
};
use crate::streams::{SplitCache, StreamDetector};

/// The work between two checks for cancellation and for the memory limit. That much work takes
/// about a tenth of a millisecond, which lets a caller time a very short trial.
const WORK_PER_CHECK: u64 = 1 << 9;

/// Everything that the recursion uses.
pub(crate) struct Recursion<'a> {
    pub(crate) tables: &'a mut Tables,
    /// The cached results that are not stored in the squares themselves.
    pub(super) memos: &'a mut Memos,
    /// The store's root, which the garbage collector keeps and renumbers.
    root: &'a mut HeldSquare,
    /// Other squares that are in use, but belong to no call of the recursion.
    pub(super) held: Vec<HeldSquare>,
    pub(crate) base_case: &'a BaseCase,
    control: &'a Control,
    pub(super) plan: Plan<'a>,
    /// The first `depth` frames are the calls in progress, outermost first. The later frames are
    /// kept so that their memory can be reused.
    pub(super) frames: Vec<Frame>,
    pub(super) depth: usize,
    pub(super) buffers: StageBuffers,
    pub(super) progress: Progress,
    pub(crate) stream_detector: &'a mut StreamDetector,
    pub(crate) split_cache: SplitCache,
    /// The store's total work.
    work: &'a mut u64,
    /// The recursion is cancelled when `work` reaches this.
    work_limit: u64,
    /// If this is false, the recursion fails where it would have collected garbage.
    pub(super) may_collect_garbage: bool,
    /// The value of `work` at which the next check is due.
    next_check: u64,
}

impl<'a> Recursion<'a> {
    pub(super) fn new(
        store: &'a mut Store,
        base_case: &'a BaseCase,
        control: &'a Control,
        plan: Plan<'a>,
        work_limit: u64,
    ) -> Self {
        Self {
            progress: Progress::new(store.root.level),
            tables: &mut store.tables,
            memos: &mut store.memos,
            root: &mut store.root,
            held: Vec::new(),
            base_case,
            control,
            plan,
            frames: Vec::new(),
            depth: 0,
            buffers: StageBuffers::default(),
            stream_detector: &mut store.stream_detector,
            split_cache: SplitCache::default(),
            work: &mut store.work,
            work_limit,
            may_collect_garbage: true,
            next_check: 0,
        }
    }

    #[inline]
    pub(crate) fn root_level_index(&self) -> usize {
        index_of_level(self.root.level)
    }

    /// Replaces the store's root by its result, which is half as wide.
    pub(super) fn set_root_to_result(&mut self, result: Id) {
        self.root.id = result;
        self.root.level -= 1;
    }

    /// The frame that the next call will use. When that call returns, its results are in this
    /// frame.
    #[inline]
    pub(super) fn next_frame(&mut self) -> &mut Frame {
        if self.frames.len() == self.depth {
            self.frames.push(Frame::default());
        }
        &mut self.frames[self.depth]
    }

    /// Counts the work on `square_count` squares, and makes the periodic checks when they are due.
    ///
    /// This is the only place where the garbage collector can run. It renumbers the squares, so any
    /// id that is needed afterwards must be in a frame or in [`held`](Self::held).
    #[inline]
    pub(super) fn count_work(
        &mut self,
        level_index: usize,
        square_count: usize,
    ) -> Result<(), Error> {
        let work_per_square = if level_index == BLOCK_LEVEL_INDEX {
            self.base_case.work_per_block()
        } else {
            1
        };
        *self.work += (square_count * work_per_square) as u64;
        if *self.work >= self.next_check {
            self.report_and_check_limits()?;
        }
        Ok(())
    }

    #[cold]
    fn report_and_check_limits(&mut self) -> Result<(), Error> {
        self.next_check = *self.work + WORK_PER_CHECK;
        self.control
            .report(|| self.plan.generation_after(self.progress.fraction_done()));
        self.control.check_cancelled()?;
        if *self.work >= self.work_limit {
            return Err(Error::Cancelled);
        }
        let memory_check = fail_if_collection_is_due(self.bytes(), self.control);
        if memory_check.is_ok() || !self.may_collect_garbage {
            return memory_check;
        }

        // The frames that are kept only for reuse hold stale ids.
        self.frames.truncate(self.depth);
        let mut collector = Collector {
            tables: self.tables,
            memos: self.memos,
            root: self.root,
            held: &mut self.held,
            frames: &mut self.frames,
        };
        collector.keep_within_limit(self.control)
    }

    /// Counts the work on one square, and checks the limits if a check is due. It does no garbage
    /// collection (GC), so the caller may keep ids in local variables.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] if the collector needs to run. This also fails if the run must stop.
    #[inline]
    pub(crate) fn check_limits_without_gc(&mut self) -> Result<(), Error> {
        *self.work += 1;
        if self.work.is_multiple_of(WORK_PER_CHECK) {
            self.control.check_cancelled()?;
            fail_if_collection_is_due(self.bytes(), self.control)?;
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        let frame_bytes: usize = self.frames.iter().map(Frame::bytes).sum();
        self.tables.bytes() + self.memos.bytes() + self.split_cache.bytes() + frame_bytes
    }
}

/// An error, or a panic in the caller's progress callback, leaves calls unfinished. They must give
/// up their claims, so that the store can be used again.
impl Drop for Recursion<'_> {
    fn drop(&mut self) {
        for frame in &self.frames[..self.depth] {
            frame.abandon(self.tables, self.memos);
        }
    }
}

//! [`BoardRun`]: advances a board to a given generation, as a series of passes.
//!
//! A *board* is the rectangle of cells that is stored, and a *pass* advances all of it by up to 16
//! generations (see [`crate::pass`]). Between passes, the run checks for cancellation, enlarges the
//! board if needed, and reports its progress.

use gol_core::{BigUint, Control, Error};
use gol_kernel::{GenerationSpan, Kernel};

use crate::board::Board;
use crate::pass::SlabBuffers;

/// The number of cell updates between two reports of progress. That many take a few milliseconds.
const CELL_UPDATES_PER_REPORT: usize = 1 << 28;

/// A run of fewer cell updates than this is over in less time than it takes to wake the threads.
const MIN_CELL_UPDATES_FOR_THREADS: u64 = 1 << 23;

/// However small the board is, a generation costs about as much as updating this many cells.
const MIN_CELL_UPDATES_PER_GENERATION: usize = 1 << 16;

/// A run first checks whether all the cells have died after this many generations, then after twice
/// as many, and so on. A check costs as much as a few generations, so checks this rare add little
/// to the run. The exact value is not important.
const GENERATIONS_BEFORE_EXTINCTION_CHECK: u64 = 256;

/// The state of one call that advances an engine.
pub(crate) struct BoardRun<'a> {
    pub(crate) kernel: &'a Kernel,
    pub(crate) board: &'a mut Board,
    pub(crate) buffers: &'a mut Vec<SlabBuffers>,
    /// The generation that the board is in. It is updated after every pass.
    pub(crate) generation: &'a mut BigUint,
    /// The generation at which the run ends.
    pub(crate) end: &'a BigUint,
    /// If this is given, the population of each generation is appended to it.
    pub(crate) populations: Option<&'a mut Vec<BigUint>>,
}

impl BoardRun<'_> {
    pub(crate) fn run_to_end(mut self, control: &Control) -> Result<(), Error> {
        let mut extinction_checks = DoublingSchedule::new(GENERATIONS_BEFORE_EXTINCTION_CHECK);
        // When the board is enlarged, it may need a different number of threads. `run_passes` then
        // returns early, and this loop chooses the thread pool again.
        while *self.generation < *self.end {
            let layout = self.board.layout;
            let cell_updates = (self.end - &*self.generation) * layout.width * layout.height;
            let mut run_passes =
                |is_in_pool| self.run_passes(is_in_pool, &mut extinction_checks, control);
            if cell_updates >= MIN_CELL_UPDATES_FOR_THREADS.into() {
                layout.with_threads(control, run_passes)?;
            } else {
                run_passes(false)?;
            }
        }
        Ok(())
    }

    /// Runs passes until the end, or until the board has a different number of *slabs*, which are
    /// the parts that the threads share out. Entering a thread pool is slow, so one call runs many
    /// passes.
    fn run_passes(
        &mut self,
        is_in_pool: bool,
        extinction_checks: &mut DoublingSchedule,
        control: &Control,
    ) -> Result<(), Error> {
        let slab_count = self.board.layout.slab_count;
        let mut updates_since_report = 0;
        while *self.generation < *self.end && self.board.layout.slab_count == slab_count {
            control.check_cancelled()?;
            self.board.ensure_margin(control)?;
            let span = self.next_span();
            let populations = self.populations.as_deref_mut();
            self.board
                .run_pass(self.kernel, span, is_in_pool, self.buffers, populations);
            *self.generation += span.generations();

            // An empty board stays empty, so the rest of the run can be skipped, unless the caller
            // wants the population of every generation.
            if self.populations.is_none() {
                let is_check_due = extinction_checks.advance(span.generations() as u64);
                if is_check_due && self.board.is_empty() {
                    self.generation.clone_from(self.end);
                }
            }

            let area = self.board.layout.width * self.board.layout.height;
            let updates_per_generation = area.max(MIN_CELL_UPDATES_PER_GENERATION);
            updates_since_report += updates_per_generation * span.generations();
            if updates_since_report >= CELL_UPDATES_PER_REPORT || *self.generation == *self.end {
                updates_since_report = 0;
                control.report(|| self.generation.clone());
            }
        }
        Ok(())
    }

    /// The generations of the next pass.
    fn next_span(&self) -> GenerationSpan {
        let remaining = usize::try_from(self.end - &*self.generation).unwrap_or(usize::MAX);
        let longest_pass = self.board.layout.max_generations_per_pass();
        let generations = remaining.min(longest_pass);
        let starts_odd = self.generation.bit(0);
        GenerationSpan::new(generations, starts_odd)
    }
}

/// Schedules an event at some number of generations, then at twice that number, and so on.
struct DoublingSchedule {
    elapsed_generations: u64,
    next_event: u64,
}

impl DoublingSchedule {
    fn new(first_event: u64) -> Self {
        Self {
            elapsed_generations: 0,
            next_event: first_event,
        }
    }

    /// Counts some more generations, and returns whether the event is now due.
    fn advance(&mut self, generations: u64) -> bool {
        self.elapsed_generations += generations;
        let is_due = self.elapsed_generations >= self.next_event;
        if is_due {
            self.next_event *= 2;
        }
        is_due
    }
}

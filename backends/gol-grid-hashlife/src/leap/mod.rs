//! A *leap*: one advance of the whole universe, by any number of generations.
//!
//! A leap pads the root with empty space, plans how far the squares of each level are advanced, and
//! runs the HashLife [`recursion`] on the root. [`counting`] finds the population in each
//! generation of a leap. [`store`](crate::store) defines the terms for the quadtree.
//!
//! All the code in this module keeps to two invariants:
//!
//! - Collecting garbage renumbers the squares, and can happen in [`Recursion::count_work`]. An id
//!   that is needed after such a call must be in a [`Frame`] or in [`Recursion::held`], where the
//!   collector updates it.
//! - A square of 256x256 or more may be an [`Overlay`](crate::streams::Overlay), which stores two
//!   streams of spaceships in place of its quadrants. If a square might be an overlay, read its
//!   quadrants with `Tables::quadrants_of` or `Tables::list_quadrants`.

mod counting;
mod dead_edges;
mod frame;
mod plan;
mod progress;
mod recursion;
mod stages;
mod state;

use std::panic::resume_unwind;
use std::thread;

use gol_core::{BigUint, Control, Error, Pattern, Topology};

pub(crate) use frame::Frame;
pub(crate) use plan::PartialStepIds;
use plan::Plan;
pub(crate) use state::Recursion;

use crate::base_case::BaseCase;
use crate::store::{HeldSquare, History, Overhang, Store, index_of_level};

/// The recursion goes one call deeper for each level of the root. Above this level it runs on a new
/// thread with a stack of [`DEEP_STACK_BYTES`], since the caller's stack might overflow. A lower
/// limit would make more leaps pay for starting a thread.
const MAX_LEVEL_ON_CALLERS_STACK: u32 = 400;

/// The stack size for a deep recursion. It is twice the size that the deepest recursion needs.
///
/// A larger stack would not be free: `ulimit` counts the whole stack, whether or not it is used.
/// The size is the same for every depth, because glibc keeps a finished thread's stack allocated,
/// and stacks of many sizes would pile up.
const DEEP_STACK_BYTES: usize = if cfg!(debug_assertions) {
    24 << 20
} else {
    12 << 20
};

/// The inputs of one leap.
pub(crate) struct Leap<'a> {
    /// The store whose root is advanced.
    pub(crate) store: &'a mut Store,
    pub(crate) step_ids: &'a mut PartialStepIds,
    pub(crate) base_case: &'a BaseCase,
    pub(crate) control: &'a Control,
    /// The generation that the root is at.
    pub(crate) start_generation: &'a BigUint,
    /// The number of generations to advance by. This must be 1 if the rule
    /// [alternates](BaseCase::alternates) and `start_generation` is odd.
    pub(crate) generations: &'a BigUint,
    /// If the grid has *dead edges*, the leap keeps the cells beyond them dead. The caller must
    /// handle edges that are joined to each other.
    pub(crate) topology: Topology,
    /// The leap ends with [`Error::Cancelled`] if the store's [work](Store::work) reaches this.
    pub(crate) work_limit: u64,
}

impl Leap<'_> {
    /// Advances the root. On failure the root still holds the same cells.
    pub(crate) fn run(self) -> Result<(), Error> {
        let scale_log2 = self.base_case.scale_log2();
        let topology = self.topology;
        self.with_recursion(|recursion, root| {
            let level_index = index_of_level(root.level);
            let overhang = Overhang::of_root(root.level, scale_log2, topology);
            // At the root's level, the plan's partial step is the whole leap.
            let step = recursion.plan.partial_step(level_index);
            let result = recursion.advance_within_edges(level_index, root.id, &overhang, step)?;
            recursion.set_root_to_result(result);
            Ok(())
        })
    }

    /// The population in each generation of the leap. The root is not advanced.
    ///
    /// The leap's length must be a power of two, the grid must be the infinite plane, and the leap
    /// must start in an even generation if the rule alternates.
    ///
    /// This fails if garbage would have to be collected, or if a population is too large.
    pub(crate) fn count_populations(self) -> Result<History, Error> {
        let generations = usize::try_from(self.generations).expect("a counted leap is short");
        self.with_recursion(|recursion, root| {
            recursion.may_collect_garbage = false;
            recursion.history(index_of_level(root.level), root.id, generations)
        })
    }

    /// Prepares the root and the plan, and calls `recurse` with a new [`Recursion`] and the root.
    fn with_recursion<T: Send>(
        mut self,
        recurse: impl FnOnce(&mut Recursion<'_>, HeldSquare) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        self.resize_root()?;
        let root = self.store.root;
        let plan = Plan::new(
            self.start_generation,
            self.generations,
            self.base_case,
            root.level,
            self.step_ids,
        );
        let mut recursion = Recursion::new(
            self.store,
            self.base_case,
            self.control,
            plan,
            self.work_limit,
        );
        if root.level <= MAX_LEVEL_ON_CALLERS_STACK {
            recurse(&mut recursion, root)
        } else {
            on_deep_stack(|| recurse(&mut recursion, root))
        }
    }

    /// Makes the root just large enough for the leap.
    ///
    /// Advancing the root gives its *result*, which covers only its middle half. No cell may leave
    /// that half. So the cells start in the middle quarter, and the number of generations is less
    /// than an eighth of the root's width:
    ///
    /// ```text
    ///   |       1/4       |  1/8   |       1/4       |  1/8   |       1/4       |
    ///                              |<---- cells ---->|
    ///                     |<------------- result ------------>|
    /// ```
    fn resize_root(&mut self) -> Result<(), Error> {
        // With multi-state leaves, the tree is this many levels taller than the pattern needs.
        let scale_log2 = self.base_case.scale_log2();
        self.store.trim_root(scale_log2)?;
        // Two more levels make the root 4 times as wide as the cells.
        let level_for_cells = self.store.root.level + 2;
        // Three more levels make the root's width over 8 times the number of generations.
        let level_for_generations = self.generations.bits() as u32 + 3 + scale_log2;
        let root_level = level_for_cells.max(level_for_generations);
        let result_level = root_level - 1;
        if result_level > Pattern::MAX_LEVEL + scale_log2 {
            return Err(too_wide_error());
        }
        self.store.pad_root(root_level)
    }
}

/// Runs `task` on a new thread that has a stack of [`DEEP_STACK_BYTES`], and waits for it.
fn on_deep_stack<T: Send>(task: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(DEEP_STACK_BYTES);
        match builder.spawn_scoped(scope, task) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
            Err(error) => {
                let message =
                    format!("could not get enough stack for a pattern this wide: {error}");
                Err(Error::SizeLimit(message))
            }
        }
    })
}

/// The error for an advance that could make a pattern wider than a [`Pattern`] can be.
pub(crate) fn too_wide_error() -> Error {
    Error::SizeLimit(format!(
        "the pattern could grow past 2^{} cells across, which is the limit",
        Pattern::MAX_LEVEL
    ))
}

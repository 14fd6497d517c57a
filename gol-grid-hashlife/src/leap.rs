//! One leap of the whole universe: pads the root, plans how far each level goes, and starts the recursion.

use gol_core::{BigUint, Control, Error, Pattern, Topology};
use gol_kernel::{Kernel, Span};
use hashbrown::HashMap;

use crate::level::Step;
use crate::recursion::{Plan, Recursion};
use crate::store::{BLOCK_LEVEL, Store};
use crate::walls::Walls;

/// Deeper than this, the recursion gets a stack of its own.
const SHALLOW: u32 = 400;
/// Twice what the deepest recursion takes. It is no larger, because `ulimit` counts a stack whole, used or not. It is
/// always the same, because glibc keeps old stacks of other sizes.
const DEEP_STACK: usize = if cfg!(debug_assertions) { 24 << 20 } else { 12 << 20 };

/// Numbers for the spans of [`Step::Part`]: generations, and whether they start from an odd one.
pub(crate) type Spans = HashMap<(BigUint, bool), u32>;

/// One leap of the root.
pub(crate) struct Leap<'a> {
    pub(crate) store: &'a mut Store,
    pub(crate) kernel: &'a Kernel,
    pub(crate) control: &'a Control,
    pub(crate) start: &'a BigUint,
    pub(crate) generations: &'a BigUint,
    /// Cells stay dead past its dead edges. Its other edges are the caller's to see to.
    pub(crate) topology: Topology,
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
        let Self { store, kernel, control, start, generations, topology } = self;
        let walls = Walls::of_root(level, topology);
        let mut recursion = Recursion::new(store, kernel, control, Plan { start, generations, rests, last_span });
        let mut run =
            || recursion.replace_root(|recursion, at, root, step| recursion.advance_within(at, root, &walls, step));
        if level <= SHALLOW {
            return run();
        }
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(DEEP_STACK).spawn_scoped(scope, run);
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

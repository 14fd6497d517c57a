//! How far each level goes in one leap.

use gol_core::BigUint;
use gol_kernel::Span;
use hashbrown::HashMap;

use crate::store::{BLOCK_LEVEL, Step};

/// Numbers for the spans of [`Step::Part`]: generations, and whether they start from an odd one.
pub(crate) type Spans = HashMap<(BigUint, bool), u32>;

pub(crate) struct Plan<'a> {
    pub(super) start: &'a BigUint,
    pub(super) generations: &'a BigUint,
    /// See [`base`](crate::base).
    magnification: u32,
    /// For each level, what is left of the leap there.
    pub(super) rests: Vec<Step>,
    /// What is left for the blocks.
    last_span: Span,
}

impl<'a> Plan<'a> {
    /// For a root of this level.
    pub(super) fn new(
        start: &'a BigUint,
        generations: &'a BigUint,
        magnification: u32,
        from_odd: bool,
        level: u32,
        spans: &mut Spans,
    ) -> Self {
        let magnified = &(generations << magnification);
        let rest = |level: u32| magnified & ((BigUint::from(1u32) << (level - 2)) - 1u32);
        let last_span = Span::new(
            usize::try_from(rest(BLOCK_LEVEL)).expect("it is below 16"),
            from_odd,
        );
        let mut step = |rest: BigUint| {
            let fresh = spans.len() as u32;
            if rest == BigUint::ZERO {
                Step::Still
            } else {
                Step::Part(*spans.entry((rest, from_odd)).or_insert(fresh))
            }
        };
        let rests = (BLOCK_LEVEL..=level)
            .map(|level| step(rest(level)))
            .collect();
        Self {
            start,
            generations,
            magnification,
            rests,
            last_span,
        }
    }

    /// The two halves of a step on the level at this index.
    pub(super) fn halves(&self, at: usize, step: Step) -> (Step, Step) {
        match step {
            Step::Part(_)
                if self
                    .generations
                    .bit(at as u64 + 3 - u64::from(self.magnification)) =>
            {
                (Step::Full, self.rests[at - 1])
            }
            Step::Part(_) => (Step::Still, self.rests[at - 1]),
            _ => (Step::Full, Step::Full),
        }
    }

    /// The generations of a step of the blocks.
    pub(super) fn span(&self, step: Step) -> Span {
        match step {
            Step::Still => Span::new(0, false),
            Step::Full => Span::new(16, false),
            Step::Part(_) => self.last_span,
        }
    }
}

//! The generations that one call of a kernel runs.

/// A number of consecutive generations, and whether the first of them has an odd number.
///
/// Odd or even matters only if the rule has B0 (birth with no alive neighbours). Empty space can
/// then flash on and off, and a kernel applies different rules in even and odd generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GenerationSpan {
    generations: usize,
    starts_odd: bool,
}

impl GenerationSpan {
    /// A span that is `generations` long. `starts_odd` says whether the cells are in an
    /// odd-numbered generation before they are advanced.
    pub fn new(generations: usize, starts_odd: bool) -> Self {
        Self {
            generations,
            starts_odd,
        }
    }

    /// A span that is `generations` long, and starts from an even-numbered generation.
    #[inline]
    pub fn starting_even(generations: usize) -> Self {
        Self {
            generations,
            starts_odd: false,
        }
    }

    /// Whether the span starts from an odd-numbered generation.
    #[inline]
    pub fn starts_odd(self) -> bool {
        self.starts_odd
    }

    /// The number of generations in the span.
    pub fn generations(self) -> usize {
        self.generations
    }

    /// The span that starts `offset` generations into this one, and is `generations` long.
    #[inline(always)]
    pub(crate) fn subspan(self, offset: usize, generations: usize) -> Self {
        let is_offset_odd = offset % 2 == 1;
        Self {
            generations,
            starts_odd: self.starts_odd ^ is_offset_odd,
        }
    }

    /// Chooses, from an `[even, odd]` pair of rules, the rule that applies `offset` generations
    /// into the span.
    #[inline(always)]
    pub(crate) fn rule_for<R>(self, rules: &[R; 2], offset: usize) -> &R {
        let start_parity = usize::from(self.starts_odd);
        &rules[(start_parity + offset) % 2]
    }
}

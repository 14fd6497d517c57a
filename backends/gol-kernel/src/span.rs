//! `Span`: the generations that one call of a kernel runs.

/// A few generations in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    generations: usize,
    from_odd: bool,
}

impl Span {
    /// This many generations, starting from an odd-numbered one or an even. That matters only under
    /// B0.
    pub fn new(generations: usize, from_odd: bool) -> Self {
        Self {
            generations,
            from_odd,
        }
    }

    /// How many.
    pub fn generations(self) -> usize {
        self.generations
    }

    /// Some of its generations, after skipping the `first` few.
    #[inline(always)]
    pub(crate) fn part(self, first: usize, generations: usize) -> Self {
        Self {
            generations,
            from_odd: self.from_odd != (first % 2 == 1),
        }
    }

    #[inline(always)]
    pub(crate) fn circuit<C>(self, circuits: &[C; 2], generation: usize) -> &C {
        &circuits[(generation + usize::from(self.from_odd)) % 2]
    }
}

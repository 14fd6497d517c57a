//! HashLife's smallest step, in which four leaves decide the one in their middle. All above it is
//! the same for any rule.
//!
//! A leaf of two states is 32x32 bits. One of more states is 4x4 bytes: circuits and loops repeat
//! only in small pieces, and each cell costs a lookup. It stands in the tree as if it were 32x32,
//! so there every length, and every number of generations, is [`MAGNIFICATION`] bits longer than it
//! really is.

use std::array::from_fn;

use gol_core::{Coordinate, Error, Rectangle, Rule};
use gol_kernel::{InstructionSet, Kernel, Leaf, Span, StateKernel};

use crate::store::LeafWords;

pub(crate) const MAGNIFICATION: u32 = 3;

/// The states of a leaf, in rows from the top.
pub(crate) type StateLeaf = [[u8; 4]; 4];

#[derive(Debug)]
pub(crate) enum Base {
    TwoStates(Kernel),
    MoreStates(StateKernel),
}

impl Base {
    pub(crate) fn new(rule: &Rule, instruction_set: InstructionSet) -> Result<Self, Error> {
        if rule.fills_empty_space() {
            return Err(Error::UnsupportedRule(rule.clone()));
        }
        Kernel::new(rule, instruction_set)
            .map(Self::TwoStates)
            .or_else(|_| StateKernel::new(rule).map(Self::MoreStates))
    }

    pub(crate) fn two_states(&self) -> Option<&Kernel> {
        if let Self::TwoStates(kernel) = self {
            Some(kernel)
        } else {
            None
        }
    }

    pub(crate) fn magnification(&self) -> u32 {
        self.two_states().map_or(MAGNIFICATION, |_| 0)
    }

    pub(crate) fn alternates(&self) -> bool {
        self.two_states().is_some_and(Kernel::alternates)
    }

    /// As [`Kernel::cost`].
    #[inline]
    pub(crate) fn cost(&self) -> usize {
        self.two_states().map_or(1, Kernel::cost)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.two_states().map_or(StateKernel::BYTES, |_| 0)
    }

    /// Writes to `centres` what becomes of the middle of each four leaves.
    #[inline]
    pub(crate) fn advance_all(
        &self,
        squares: &[[LeafWords; 4]],
        span: Span,
        centres: &mut [LeafWords],
    ) {
        match self {
            Self::TwoStates(kernel) => {
                kernel.advance_all_leaves(
                    bytemuck::cast_slice(squares),
                    span,
                    bytemuck::cast_slice_mut(centres),
                );
            }
            Self::MoreStates(kernel) => {
                for (centre, leaves) in centres.iter_mut().zip(squares) {
                    *centre = advance_states(kernel, leaves, span, None);
                }
            }
        }
    }

    /// The same for one square, in which no cell comes alive that is not `inside`.
    pub(crate) fn advance_within(
        &self,
        leaves: &[LeafWords; 4],
        span: Span,
        inside: Rectangle,
    ) -> LeafWords {
        match self {
            Self::TwoStates(kernel) => {
                let mut cells = crate::store::block_of(&bytemuck::cast(*leaves));
                kernel.advance_block(&mut cells, span, inside);
                bytemuck::cast::<Leaf, _>(from_fn(|y| (cells[16 + y] >> 16) as u32))
            }
            Self::MoreStates(kernel) => {
                let real = |cell: Coordinate| {
                    Coordinate::new(cell.x >> MAGNIFICATION, cell.y >> MAGNIFICATION)
                };
                advance_states(
                    kernel,
                    leaves,
                    span,
                    Some(Rectangle::with_corners(
                        real(inside.top_left),
                        real(inside.bottom_right),
                    )),
                )
            }
        }
    }
}

#[inline]
fn advance_states(
    kernel: &StateKernel,
    leaves: &[LeafWords; 4],
    span: Span,
    inside: Option<Rectangle>,
) -> LeafWords {
    let leaves = leaves.each_ref().map(states_of);
    let mut cells: [[u8; 8]; 8] =
        from_fn(|y| bytemuck::cast([leaves[y / 4 * 2][y % 4], leaves[y / 4 * 2 + 1][y % 4]]));
    kernel.advance_square(&mut cells, span.generations() >> MAGNIFICATION, inside);
    words_of(from_fn(|y| from_fn(|x| cells[y + 2][x + 2])))
}

#[inline]
pub(crate) fn states_of(leaf: &LeafWords) -> StateLeaf {
    bytemuck::cast([leaf[0], leaf[1]])
}

#[inline]
pub(crate) fn words_of(leaf: StateLeaf) -> LeafWords {
    let mut words = [0; 16];
    words[..2].copy_from_slice(&bytemuck::cast::<_, [u64; 2]>(leaf));
    words
}

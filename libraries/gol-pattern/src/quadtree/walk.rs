//! Walks a quadtree from the root down, and lists its distinct squares.

use std::hash::Hash;

use hashbrown::HashMap;

use crate::block::BLOCK_LEVEL;
use crate::{Block, Control, Error};

type Quadrants<'a, S> = dyn Fn(u32, S) -> [Option<S>; 4] + 'a;

/// The four required methods of a [`Quadtree`](crate::Quadtree), from which its other methods are
/// worked out.
pub(crate) struct Tree<'a, S> {
    pub(super) level: u32,
    pub(super) root: Option<S>,
    pub(super) quadrants: Box<Quadrants<'a, S>>,
    pub(super) block: Box<dyn Fn(S) -> Block + 'a>,
}

/// A tree's distinct squares, level by level. Walking it needs no recursion, however deep the tree.
pub(crate) struct Outline<S> {
    /// From the root down. A quadrant is 0 if empty, or else its index on the next level plus one.
    pub(crate) branches: Vec<Vec<[u32; 4]>>,
    pub(crate) blocks: Vec<S>,
}

impl<S> Outline<S> {
    pub(crate) fn bytes(&self) -> usize {
        self.branches
            .iter()
            .map(|level| size_of_val(&level[..]))
            .sum::<usize>()
            + size_of_val(&self.blocks[..])
    }
}

impl<S: Copy + Eq + Hash> Tree<'_, S> {
    pub(crate) fn outline(&self, control: &Control) -> Result<Outline<S>, Error> {
        self.outline_within(|bytes| {
            control
                .check_cancelled()
                .and_then(|()| control.check_memory(bytes))
        })
    }

    /// With no limit: the outline is smaller than the tree, which is in memory already.
    pub(crate) fn whole_outline(&self) -> Outline<S> {
        self.outline_within(|_| Ok(())).expect("nothing limits it")
    }

    /// `allow` is told now and then how many bytes are about to be held.
    fn outline_within(
        &self,
        allow: impl Fn(usize) -> Result<(), Error>,
    ) -> Result<Outline<S>, Error> {
        /// Squares that are split between calls to `allow`.
        const BATCH: usize = 1 << 12;
        let mut squares = Vec::from_iter(self.root);
        let mut branches = Vec::new();
        let mut numbers = HashMap::new();
        let mut bytes = 0;
        for level in (BLOCK_LEVEL + 1..=self.level).rev() {
            if squares.len() >= 1 << 30 {
                return Err(Error::SizeLimit(
                    "the pattern has more than 2^30 distinct squares of one size".into(),
                ));
            }
            bytes += squares.len() * size_of::<[u32; 4]>();
            allow(bytes)?;
            let mut numbered = Vec::with_capacity(squares.len());
            let mut below = Vec::new();
            numbers.clear();
            for batch in squares.chunks(BATCH) {
                // At worst the table and the list have both just doubled.
                allow(bytes + (below.len() + 4 * batch.len()) * 6 * size_of::<(S, u32)>())?;
                let mut number = |quadrant: S| {
                    *numbers.entry(quadrant).or_insert_with(|| {
                        below.push(quadrant);
                        below.len() as u32
                    })
                };
                let quadrants = batch.iter().map(|&square| (self.quadrants)(level, square));
                numbered
                    .extend(quadrants.map(|quadrants| {
                        quadrants.map(|quadrant| quadrant.map_or(0, &mut number))
                    }));
            }
            branches.push(numbered);
            squares = below;
        }
        Ok(Outline {
            branches,
            blocks: squares,
        })
    }
}

/// The upper part of [`Pattern::fold`](crate::Pattern::fold): from the blocks' values to the
/// root's, through the numbered branches of each level, smallest first.
pub(crate) fn fold_up<'a, T, E: From<Error>>(
    mut values: Vec<T>,
    levels: impl Iterator<Item = &'a Vec<[u32; 4]>>,
    mut branch: impl FnMut(u32, [Option<&T>; 4]) -> Result<T, E>,
    control: &Control,
) -> Result<Option<T>, E> {
    for (squares, level) in levels.zip(BLOCK_LEVEL + 1..) {
        control.check_cancelled()?;
        let value = |quadrant: u32| quadrant.checked_sub(1).map(|index| &values[index as usize]);
        values = squares
            .iter()
            .map(|quadrants| branch(level, quadrants.map(value)))
            .collect::<Result<_, E>>()?;
    }
    Ok(values.pop())
}

/// The quadrants that are not empty, each after its column and row, 0 or 1.
pub(crate) fn placed<S>(
    quadrants: [Option<S>; 4],
) -> impl DoubleEndedIterator<Item = (i64, i64, S)> {
    quadrants
        .into_iter()
        .enumerate()
        .filter_map(|(at, quadrant)| Some((at as i64 & 1, at as i64 >> 1, quadrant?)))
}

//! Walks a quadtree from the root down, and lists its distinct squares.

use std::hash::Hash;

use hashbrown::HashMap;

use crate::exchange::block::BLOCK_LEVEL;
use crate::{Block, Control, Error};

type Quadrants<'a, S> = dyn Fn(u32, S) -> [Option<S>; 4] + 'a;

/// The four required methods of a [`Quadtree`](crate::Quadtree), from which its other methods are worked out.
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

impl<S: Copy + Eq + Hash> Tree<'_, S> {
    pub(crate) fn outline(&self, control: &Control) -> Result<Outline<S>, Error> {
        let mut squares = Vec::from_iter(self.root);
        let mut branches = Vec::new();
        let mut numbers = HashMap::new();
        let mut bytes = 0;
        for level in (BLOCK_LEVEL + 1..=self.level).rev() {
            control.check_cancelled()?;
            bytes += squares.len() * size_of::<[u32; 4]>();
            control.check_memory(bytes + squares.len() * 4 * size_of::<(S, u32)>())?;
            if squares.len() >= 1 << 30 {
                return Err(Error::SizeLimit("the pattern has more than 2^30 distinct squares of one size".into()));
            }
            let mut below = Vec::new();
            numbers.clear();
            let mut number = |quadrant: S| {
                *numbers.entry(quadrant).or_insert_with(|| {
                    below.push(quadrant);
                    below.len() as u32
                })
            };
            let numbered =
                |&square: &S| (self.quadrants)(level, square).map(|quadrant| quadrant.map_or(0, &mut number));
            branches.push(squares.iter().map(numbered).collect());
            squares = below;
        }
        Ok(Outline { branches, blocks: squares })
    }
}

/// The quadrants that are not empty, each after its column and row, 0 or 1.
pub(crate) fn placed<S>(quadrants: [Option<S>; 4]) -> impl DoubleEndedIterator<Item = (i64, i64, S)> {
    quadrants.into_iter().enumerate().filter_map(|(at, quadrant)| Some((at as i64 & 1, at as i64 >> 1, quadrant?)))
}

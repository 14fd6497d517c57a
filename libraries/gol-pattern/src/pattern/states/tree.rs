//! The layers of a `StatePattern` as one quadtree, whose blocks have states.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::super::padded::Padded;
use super::super::{Id, Pattern};
use crate::quadtree::{fold_up, tree_of};
use crate::{Block, Control, Error, Quadtree};

/// The states of a square of 64x64 cells, in rows from the top.
pub type StateBlock = [[u8; 64]; 64];

/// The occupied cells, and eight bits.
pub(super) const MAX_LAYERS: usize = 9;

/// A [`StatePattern`](crate::StatePattern) as one [`Quadtree`]. Its alive cells are the occupied
/// ones, and two squares are the same only if their states are.
#[derive(Clone, Debug)]
pub struct StateTree {
    /// With roots of one size.
    layers: Vec<Padded>,
}

type Square = [Id; MAX_LAYERS];

impl StateTree {
    pub(super) fn of<'a>(layers: impl Iterator<Item = &'a Pattern> + Clone) -> Self {
        let level = layers.clone().map(Pattern::level).max().unwrap_or_default();
        Self {
            layers: layers.map(|layer| Padded::new(layer, level)).collect(),
        }
    }

    /// The states of row `y` of a square of level 6.
    ///
    /// # Panics
    /// If `y` is 64 or more, and as [`Quadtree::block`].
    #[inline]
    pub fn row(&self, square: Square, y: usize) -> [u8; 64] {
        let mut eights = [0; 8];
        for (at, (layer, id)) in self.layers.iter().zip(square).enumerate() {
            for (states, cells) in eights.iter_mut().zip(layer.rows(id)[y].to_le_bytes()) {
                // Each byte of the copies keeps its own bit, which the sum carries to its top.
                let own = (u64::from(cells) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
                *states += (((own + 0x7F7F_7F7F_7F7F_7F7F) >> 7) & 0x0101_0101_0101_0101)
                    << at.saturating_sub(1);
            }
        }
        eights
            .map(u64::to_le_bytes)
            .as_flattened()
            .try_into()
            .expect("they are eight of eight")
    }

    /// The states of a square of level 6.
    ///
    /// # Panics
    /// As [`Quadtree::block`].
    pub fn states(&self, square: Square) -> StateBlock {
        std::array::from_fn(|y| self.row(square, y))
    }

    /// As [`Pattern::fold`](crate::Pattern::fold), from the states of the blocks.
    ///
    /// # Errors
    /// If cancelled, at the memory limit, or when a closure fails.
    pub fn fold_states<T, C, E: From<Error>>(
        &self,
        context: &mut C,
        block: impl Fn(&mut C, &StateBlock) -> Result<T, E>,
        branch: impl Fn(&mut C, u32, [Option<&T>; 4]) -> Result<T, E>,
        control: &Control,
    ) -> Result<Option<T>, E> {
        let outline = tree_of(self).outline(control)?;
        let blocks = outline
            .blocks
            .iter()
            .map(|&square| block(context, &self.states(square)));
        let values = blocks.collect::<Result<_, E>>()?;
        fold_up(
            values,
            outline.branches.iter().rev(),
            |level, quadrants| branch(context, level, quadrants),
            control,
        )
    }

    /// The highest number that the later layers spell, and whether they have a cell that the first
    /// lacks.
    pub(super) fn survey(&self, control: &Control) -> Result<(u8, bool), Error> {
        let mut highest = 0;
        let mut strays = 0;
        for square in tree_of(self).outline(control)?.blocks {
            let occupied = self.block(square);
            let mut leaders = [u64::MAX; 64];
            let mut own = 0;
            // From the top bit down, keep the cells that have it, if any of those kept so far do.
            for (bit, (layer, &id)) in self.layers[1..].iter().zip(&square[1..]).enumerate().rev() {
                let rows = layer.rows(id);
                strays |= rows
                    .iter()
                    .zip(occupied)
                    .fold(0, |all, (row, occupied)| all | row & !occupied);
                let kept: Block = std::array::from_fn(|y| leaders[y] & rows[y]);
                if kept != [0; 64] {
                    (leaders, own) = (kept, own | (1 << bit));
                }
            }
            highest = highest.max(own);
        }
        Ok((highest, strays != 0))
    }

    pub(super) fn populations(&self) -> BTreeMap<u8, BigUint> {
        let outline = tree_of(self).whole_outline();
        // How often each distinct square occurs, from the root down.
        let mut copies = vec![BigUint::from(1u32)];
        let sizes = outline
            .branches
            .iter()
            .skip(1)
            .map(Vec::len)
            .chain([outline.blocks.len()]);
        for (squares, size) in outline.branches.iter().zip(sizes) {
            let mut below = vec![BigUint::ZERO; size];
            for (quadrants, times) in squares.iter().zip(&copies) {
                quadrants
                    .iter()
                    .filter(|&&id| id != 0)
                    .for_each(|&id| below[id as usize - 1] += times);
            }
            copies = below;
        }
        let mut populations = BTreeMap::<u8, BigUint>::new();
        for (&square, times) in outline.blocks.iter().zip(&copies) {
            let mut count =
                |state, cells: u32| *populations.entry(state).or_default() += times * cells;
            self.split_by_state(square, 1, 1, &self.block(square), &mut count);
        }
        populations
    }

    /// Counts some cells of a block, whose layers before this one add up to `state`.
    fn split_by_state(
        &self,
        square: Square,
        layer: usize,
        state: u8,
        cells: &Block,
        count: &mut impl FnMut(u8, u32),
    ) {
        match self
            .layers
            .get(layer)
            .map(|pattern| pattern.rows(square[layer]))
        {
            _ if *cells == [0; 64] => {}
            None => count(state, cells.iter().map(|row| row.count_ones()).sum()),
            Some(rows) => {
                for (flip, value) in [(u64::MAX, 0), (0, 1 << (layer - 1))] {
                    let part = std::array::from_fn(|y| cells[y] & (rows[y] ^ flip));
                    self.split_by_state(square, layer + 1, state.wrapping_add(value), &part, count);
                }
            }
        }
    }
}

impl Quadtree for StateTree {
    type Square = Square;

    fn level(&self) -> u32 {
        self.layers[0].level()
    }

    fn root(&self) -> Option<Square> {
        let root = std::array::from_fn(|at| self.layers.get(at).map_or(0, Padded::root));
        Some(root).filter(|root| *root != [0; MAX_LAYERS])
    }

    fn quadrants(&self, level: u32, square: Square) -> [Option<Square>; 4] {
        let mut quadrants = [[0; MAX_LAYERS]; 4];
        for (at, layer) in self.layers.iter().enumerate() {
            quadrants
                .iter_mut()
                .zip(layer.parts(level, square[at]))
                .for_each(|(quadrant, id)| quadrant[at] = id);
        }
        quadrants.map(|quadrant| (quadrant != [0; MAX_LAYERS]).then_some(quadrant))
    }

    fn block(&self, square: Square) -> Block {
        *self.layers[0].rows(square[0])
    }
}

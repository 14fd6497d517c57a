//! `StatePattern`: cells in up to 256 states, as a few two-state patterns laid over each other.
//!
//! Those are its *layers*. The first has the occupied cells: those that are not in state 0. The
//! rest are the bits of `state - 1`, from the lowest.

mod raster;
mod tree;

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};

use tree::MAX_LAYERS;
pub use tree::{StateBlock, StateTree};

use super::{BYTES_PER_BLOCK, Canvas, Pattern};
use crate::quadtree::{Outline, tree_of};
use crate::{Block, Control, Coordinate, Error, Position, Quadtree, Raster, Rule, Viewport};

/// A finite set of cells, each in a state from 1 to 255. All other cells are in state 0.
///
/// As in a [`Pattern`], equal squares are stored once. With only state 1 it costs what a `Pattern`
/// does.
///
/// ```
/// use gol_pattern::{Control, Coordinate, StatePattern};
///
/// let cells = [(0, 2), (1, 1), (2, 3), (3, 3)].map(|(x, state)| (Coordinate::new(x, 0), state));
/// let wire = StatePattern::from_cells(cells, &Control::new())?;
/// assert_eq!(wire.occupied().to_string(), "OOOO\n");
/// assert_eq!(wire.at(&Coordinate::new(0, 0)), 2);
/// assert_eq!(wire.populations()[&3], 2u32.into());
/// # Ok::<(), gol_pattern::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StatePattern {
    occupied: Pattern,
    /// Each is within `occupied`, and the last is not empty.
    bits: Vec<Pattern>,
    /// Of `state - 1`.
    highest: u8,
}

impl StatePattern {
    /// The pattern with these cells in these states. A cell that is given twice must be given the
    /// same state.
    ///
    /// # Errors
    /// As [`Pattern::from_cells`].
    pub fn from_cells<P: Position>(
        cells: impl IntoIterator<Item = (P, u8)>,
        control: &Control,
    ) -> Result<Self, Error> {
        Self::drawn(control, |canvases| {
            cells.into_iter().try_for_each(|(cell, state)| {
                let mut layers = canvases
                    .iter_mut()
                    .enumerate()
                    .filter(|&(layer, _)| Self::is_in_layer(state, layer));
                layers.try_for_each(|(_, canvas)| canvas.draw_cell(&cell))
            })
        })
    }

    /// The pattern with these rows of states, from the top. The first state of the first row is at
    /// (0, 0).
    ///
    /// ```
    /// use gol_pattern::{Control, StatePattern};
    ///
    /// let glider = StatePattern::from_rows([[0, 1, 0], [0, 0, 1], [1, 1, 1]], &Control::new())?;
    /// assert_eq!(glider.occupied().to_string(), ".O.\n..O\nOOO\n");
    /// # Ok::<(), gol_pattern::Error>(())
    /// ```
    ///
    /// # Errors
    /// If cancelled, or at the memory limit.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl AsRef<[u8]>>,
        control: &Control,
    ) -> Result<Self, Error> {
        Self::drawn(control, |canvases| {
            for (row, y) in rows.into_iter().zip(0..) {
                control.check_cancelled()?;
                let (whole, rest) = row.as_ref().as_chunks::<64>();
                let last = std::array::from_fn(|x| rest.get(x).copied().unwrap_or(0));
                for (states, x) in whole.iter().chain([&last]).zip((0..).step_by(64)) {
                    let layers = Self::layers_for(states.iter().copied().fold(0, u8::max));
                    for (layer, canvas) in canvases[..layers].iter_mut().enumerate() {
                        canvas.draw(Coordinate::new(x, y), &[Self::row_of_layer(states, layer)])?;
                    }
                }
            }
            Ok(())
        })
    }

    /// `draw` is given a canvas for each layer.
    fn drawn(
        control: &Control,
        draw: impl FnOnce(&mut [Canvas]) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let bytes_each = control.memory_limit() / MAX_LAYERS as u64;
        let mut canvases = [(); MAX_LAYERS].map(|()| Canvas::new(&control.share(bytes_each)));
        draw(&mut canvases)?;
        Self::from_layers(
            canvases
                .into_iter()
                .map(Canvas::finish)
                .collect::<Result<Vec<_>, _>>()?,
            control,
        )
    }

    /// The pattern with these layers. A cell of a later layer is occupied even if the first lacks
    /// it.
    ///
    /// # Errors
    /// [`Error::SizeLimit`] for a state above 255, or if cancelled, or at the memory limit.
    pub fn from_layers(
        layers: impl IntoIterator<Item = Pattern>,
        control: &Control,
    ) -> Result<Self, Error> {
        let mut layers = layers.into_iter();
        let mut pattern = Self {
            occupied: layers.next().unwrap_or_default(),
            bits: layers.collect(),
            highest: 0,
        };
        while pattern.bits.pop_if(|layer| layer.is_empty()).is_some() {}
        if pattern.bits.is_empty() {
            return Ok(pattern);
        }
        let too_high =
            || Error::SizeLimit("a cell is in a state above 255, which is the limit".into());
        if pattern.bits.len() >= MAX_LAYERS {
            return Err(too_high());
        }
        let (highest, has_strays) = pattern.tree().survey(control)?;
        if has_strays {
            pattern.occupied = pattern
                .bits
                .iter()
                .try_fold(pattern.occupied, |all, more| all.union(more, control))?;
        }
        if highest == u8::MAX {
            Err(too_high())
        } else {
            Ok(Self { highest, ..pattern })
        }
    }

    /// Copies any quadtree, given the states of each of its blocks, in one step for each distinct
    /// square.
    ///
    /// # Errors
    /// As [`Pattern::from_quadtree`].
    pub fn from_quadtree<Q: Quadtree>(
        tree: &Q,
        states: impl Fn(Q::Square) -> StateBlock,
        control: &Control,
    ) -> Result<Self, Error> {
        let outline = tree_of(tree).outline(control)?;
        let count = outline.blocks.len();
        let mut layers = Vec::<Vec<Block>>::new();
        let mut highest = 0;
        for (at, &square) in outline.blocks.iter().enumerate() {
            control.check_cancelled()?;
            let states = states(square);
            highest = states
                .as_flattened()
                .iter()
                .fold(highest, |highest, &state| state.max(highest));
            while layers.len() < Self::layers_for(highest) {
                control.check_memory(
                    (layers.len() + 1) * (2 * outline.bytes() + count * BYTES_PER_BLOCK),
                )?;
                layers.push(vec![[0; 64]; count]);
            }
            for (layer, blocks) in layers.iter_mut().enumerate() {
                blocks[at] = states.each_ref().map(|row| Self::row_of_layer(row, layer));
            }
        }
        let outline = || Outline::<()> {
            branches: outline.branches.clone(),
            blocks: Vec::new(),
        };
        let mut layers = layers
            .into_iter()
            .map(|blocks| Pattern::from_outline(outline(), blocks, control));
        let occupied = layers.next().transpose()?.unwrap_or_default();
        Ok(Self {
            occupied,
            bits: layers.collect::<Result<_, _>>()?,
            highest: highest.saturating_sub(1),
        })
    }

    /// How many layers hold the states up to this one.
    pub fn layers_for(highest_state: u8) -> usize {
        1 + highest_state
            .saturating_sub(1)
            .checked_ilog2()
            .map_or(0, |bit| bit as usize + 1)
    }

    /// Whether a cell in this state is in this layer.
    #[inline]
    pub fn is_in_layer(state: u8, layer: usize) -> bool {
        state != 0 && (layer == 0 || (state - 1).unbounded_shr(layer as u32 - 1) & 1 == 1)
    }

    /// For backends: which of 64 cells are in this layer, low bit leftmost.
    #[inline]
    pub fn row_of_layer(states: &[u8; 64], layer: usize) -> u64 {
        let flags = match layer {
            0 => states.map(|state| state.min(1)),
            _ => states.map(|state| state.saturating_sub(1).unbounded_shr(layer as u32 - 1) & 1),
        };
        // The product gathers the low bit of each of eight bytes in its top byte.
        let packed = |eight: &[u8; 8]| {
            (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        };
        u64::from_le_bytes(std::array::from_fn(|at| packed(&flags.as_chunks().0[at])))
    }

    /// The cells that are not in state 0.
    pub fn occupied(&self) -> &Pattern {
        &self.occupied
    }

    /// The occupied cells, and then as many bits as the highest state needs.
    pub fn layers(&self) -> impl Iterator<Item = &Pattern> + Clone {
        std::iter::once(&self.occupied).chain(&self.bits)
    }

    /// Does the same to each layer. That is how the cells are moved, turned or cut.
    ///
    /// # Errors
    /// Those of `change` and of [`from_layers`](Self::from_layers).
    pub fn map_layers(
        &self,
        change: impl FnMut(&Pattern) -> Result<Pattern, Error>,
        control: &Control,
    ) -> Result<Self, Error> {
        let layers = self.layers().map(change).collect::<Result<Vec<_>, _>>()?;
        Self::from_layers(layers, control)
    }

    /// The same cells, `dx` to the right and `dy` down.
    ///
    /// # Errors
    /// As [`Pattern::shifted`].
    pub fn shifted(
        &self,
        dx: impl Into<BigInt>,
        dy: impl Into<BigInt>,
        control: &Control,
    ) -> Result<Self, Error> {
        let dx: BigInt = dx.into();
        let dy: BigInt = dy.into();
        self.map_layers(
            |layer| layer.shifted(dx.clone(), dy.clone(), control),
            control,
        )
    }

    /// The cells of both patterns. Where both have a cell, it is in `other`'s state.
    ///
    /// # Errors
    /// If cancelled, or the result would pass the memory limit.
    pub fn union(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        let empty = Pattern::default();
        let mut layers = vec![self.occupied.union(&other.occupied, control)?];
        for bit in 0..self.bits.len().max(other.bits.len()) {
            let [under, over] = [self, other].map(|cells| cells.bits.get(bit).unwrap_or(&empty));
            let uncovered = under.difference(&other.occupied, control)?;
            layers.push(uncovered.union(over, control)?);
        }
        Self::from_layers(layers, control)
    }

    /// The highest state that any cell is in.
    pub fn highest_state(&self) -> u8 {
        self.highest + u8::from(!self.occupied.is_empty())
    }

    /// The state of one cell.
    pub fn at(&self, cell: &impl Position) -> u8 {
        let values = [1].into_iter().chain((0..8).map(|bit| 1 << bit));
        self.layers()
            .zip(values)
            .filter(|(layer, _)| layer.at(cell).is_alive())
            .map(|(_, value)| value)
            .sum()
    }

    /// How many cells are in each state, leaving out state 0 and those with none.
    pub fn populations(&self) -> BTreeMap<u8, BigUint> {
        self.tree().populations()
    }

    /// The cells in odd states, which under a History or Super rule are the alive ones.
    ///
    /// # Errors
    /// If cancelled, or at the memory limit.
    pub fn odd_states(&self, control: &Control) -> Result<Pattern, Error> {
        // The second layer is the lowest bit of `state - 1`, so it has the even states.
        match self.layers().nth(1) {
            Some(even) => self.occupied().difference(even, control),
            None => Ok(self.occupied().clone()),
        }
    }

    /// Whether a cell is in state 6. Under a History or Super rule that is a wall, which kills the
    /// cells beside it.
    pub fn has_walls(&self) -> bool {
        self.highest_state() >= Rule::WALL && self.populations().contains_key(&Rule::WALL)
    }

    /// What the viewport shows.
    ///
    /// # Panics
    /// As [`Raster::new`].
    pub fn raster(&self, viewport: &Viewport) -> Raster {
        if self.bits.is_empty() {
            self.occupied.raster(viewport)
        } else {
            raster::of(&self.tree(), viewport)
        }
    }

    /// All the layers as one tree.
    pub fn tree(&self) -> StateTree {
        StateTree::of(self.layers())
    }

    /// The bytes that it holds. Its clones share them.
    pub fn memory_used(&self) -> u64 {
        self.layers().map(Pattern::memory_used).sum()
    }

    /// As [`Pattern::counted_in`].
    pub fn counted_in(&self, control: &Control) -> Control {
        self.uncounted_in(control)
            .with_memory_held(self.memory_used())
    }

    /// As [`Pattern::uncounted_in`].
    pub fn uncounted_in(&self, control: &Control) -> Control {
        self.layers().fold(control.clone(), |control, layer| {
            layer.uncounted_in(&control)
        })
    }
}

/// The alive cells are in state 1.
impl From<Pattern> for StatePattern {
    fn from(occupied: Pattern) -> Self {
        Self {
            occupied,
            bits: Vec::new(),
            highest: 0,
        }
    }
}

//! A region of a `StatePattern` as pixels at some scale, for drawing in colour.

use hashbrown::HashMap;

use super::StateTree;
use crate::block::BLOCK_LEVEL;
use crate::quadtree::{Seen, tree_of};
use crate::{Quadtree, Viewport};

type Square = <StateTree as Quadtree>::Square;

/// What a [`Viewport`] shows of a [`StatePattern`](crate::StatePattern).
///
/// A pixel has the lowest state under it but 0. In most rules that shows the alive cells rather than their trails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateRaster {
    viewport: Viewport,
    pixels: Vec<u8>,
}

impl StateRaster {
    pub(super) fn of(tree: &StateTree, viewport: &Viewport) -> Self {
        let (width, height) = (i128::from(viewport.width()), i128::from(viewport.height()));
        let (mut pixels, mut known) = (vec![0; (width * height) as usize], HashMap::new());
        let paint = |pixels: &mut [u8], x: i128, y: i128, state: &mut dyn FnMut() -> u8| {
            if (0..width).contains(&x) && (0..height).contains(&y) {
                let pixel = &mut pixels[(y * width + x) as usize];
                *pixel = lower(*pixel, state());
            }
        };
        tree_of(tree).look_through(viewport, |x, y, seen| match seen {
            Seen::Pixel(level, square) => paint(&mut pixels, x, y, &mut || lowest(tree, level, square, &mut known)),
            Seen::Block(square) if viewport.scale() == 0 => {
                let (left, right) = (x.clamp(0, width), (x + 64).clamp(0, width));
                for row in (y.max(0)..height.min(y + 64)).filter(|_| left < right) {
                    let states = &tree.row(square, (row - y) as usize)[(left - x) as usize..(right - x) as usize];
                    pixels[(row * width + left) as usize..][..states.len()].copy_from_slice(states);
                }
            }
            Seen::Block(square) => {
                for (row, dy) in tree.states(square).iter().zip(0..).filter(|(row, _)| **row != [0; 64]) {
                    for (cells, dx) in row.chunks(1 << viewport.scale()).zip(0..) {
                        let y = y + (dy >> viewport.scale());
                        paint(&mut pixels, x + dx, y, &mut || cells.iter().copied().fold(0, lower));
                    }
                }
            }
        });
        Self { viewport: viewport.clone(), pixels }
    }

    /// Where the pixels lie.
    pub fn viewport(&self) -> &Viewport {
        &self.viewport
    }

    /// The states of the pixels, from the top row down.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.pixels.chunks_exact(self.viewport.width().max(1) as usize)
    }

    /// The state of the pixel in column `x` and row `y`. Outside the raster it is 0.
    pub fn state(&self, x: u32, y: u32) -> u8 {
        self.rows().nth(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(0)
    }
}

/// The lower of two states, where 0 counts as the highest.
fn lower(one: u8, other: u8) -> u8 {
    one.wrapping_sub(1).min(other.wrapping_sub(1)).wrapping_add(1)
}

/// It has a stack of its own, because a tree can be thousands of levels deep.
fn lowest(tree: &StateTree, level: u32, square: Square, known: &mut HashMap<(u32, Square), u8>) -> u8 {
    let mut waiting = vec![(level, square)];
    while let Some(&(level, square)) = waiting.last().filter(|_| !known.contains_key(&(level, square))) {
        let state = if level == BLOCK_LEVEL {
            tree.states(square).as_flattened().iter().copied().fold(0, lower)
        } else {
            let quadrants = tree.quadrants(level, square).into_iter().flatten().map(|part| (level - 1, part));
            if let Some(unknown) = quadrants.clone().find(|part| !known.contains_key(part)) {
                waiting.push(unknown);
                continue;
            }
            quadrants.map(|part| known[&part]).fold(0, lower)
        };
        known.insert((level, square), state);
        waiting.pop();
    }
    known[&(level, square)]
}

//! A region of a `StatePattern` as pixels at some scale, for drawing in colour.

use hashbrown::HashMap;

use super::StateTree;
use crate::block::BLOCK_LEVEL;
use crate::quadtree::{Seen, tree_of};
use crate::{Quadtree, Raster, Viewport};

type Square = <StateTree as Quadtree>::Square;

pub(super) fn of(tree: &StateTree, viewport: &Viewport) -> Raster {
    let width = i128::from(viewport.width());
    let height = i128::from(viewport.height());
    let mut raster = Raster::new(viewport);
    let mut known = HashMap::new();
    tree_of(tree).look_through(viewport, |x, y, seen| match seen {
        Seen::Pixel(level, square) => raster.update(x, y, |pixel| {
            lower(pixel, lowest(tree, level, square, &mut known))
        }),
        Seen::Block(square) if viewport.scale() == 0 => {
            let left = x.clamp(0, width);
            let right = (x + 64).clamp(0, width);
            for row in (y.max(0)..height.min(y + 64)).filter(|_| left < right) {
                let states = &tree.row(square, (row - y) as usize)
                    [(left - x) as usize..(right - x) as usize];
                raster.pixels_mut()[(row * width + left) as usize..][..states.len()]
                    .copy_from_slice(states);
            }
        }
        Seen::Block(square) => {
            for (row, dy) in tree
                .states(square)
                .iter()
                .zip(0..)
                .filter(|(row, _)| **row != [0; 64])
            {
                for (cells, dx) in row.chunks(1 << viewport.scale()).zip(0..) {
                    let y = y + (dy >> viewport.scale());
                    raster.update(x + dx, y, |pixel| cells.iter().copied().fold(pixel, lower));
                }
            }
        }
    });
    raster
}

/// The lower of two states, where 0 counts as the highest.
fn lower(one: u8, other: u8) -> u8 {
    one.wrapping_sub(1)
        .min(other.wrapping_sub(1))
        .wrapping_add(1)
}

/// It has a stack of its own, because a tree can be thousands of levels deep.
fn lowest(
    tree: &StateTree,
    level: u32,
    square: Square,
    known: &mut HashMap<(u32, Square), u8>,
) -> u8 {
    let mut waiting = vec![(level, square)];
    while let Some(&(level, square)) = waiting
        .last()
        .filter(|_| !known.contains_key(&(level, square)))
    {
        let state = if level == BLOCK_LEVEL {
            tree.states(square)
                .as_flattened()
                .iter()
                .copied()
                .fold(0, lower)
        } else {
            let quadrants = tree
                .quadrants(level, square)
                .into_iter()
                .flatten()
                .map(|part| (level - 1, part));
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

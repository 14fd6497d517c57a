//! Tiles of layers of bits, for rules that are a two-state circuit and a little more.

use gol_core::{Rectangle, Rule};
use gol_kernel::{LayerKernel, Span};

use super::Kind;
use crate::view::{INTO_BLOCK, Rows, SIDE, View, around_bits};

pub(crate) struct Layered(pub(crate) LayerKernel);

impl Kind for Layered {
    type Tile = Box<[Rows]>;
    type Change = Self::Tile;

    fn layers(&self, _: &Rule) -> usize {
        self.0.layers()
    }

    fn alternates(&self) -> bool {
        self.0.alternates()
    }

    fn tile_bytes(&self) -> u64 {
        (self.0.layers() * size_of::<Rows>()) as u64
    }

    fn working_bytes(&self, _: usize) -> u64 {
        0
    }

    fn visit_cost(&self) -> u64 {
        1000
    }

    fn empty(&self) -> Self::Tile {
        vec![[0; SIDE]; self.0.layers()].into()
    }

    fn add(&self, tile: &mut Self::Tile, layer: usize, [x, y]: [usize; 2], rows: &[u64]) {
        tile[layer][y..]
            .iter_mut()
            .zip(rows)
            .for_each(|(cells, more)| *cells |= more << x);
    }

    fn for_each_piece(
        &self,
        tile: &Self::Tile,
        layer: usize,
        mut visit: impl FnMut([usize; 2], &[u64]),
    ) {
        visit([0, 0], &tile[layer]);
    }

    fn occupied(&self, tile: &Self::Tile) -> Option<Rectangle> {
        around_bits(&tile[0])
    }

    fn advance(&self, view: &View<'_, Self::Tile>, span: Span) -> Option<(Self::Tile, Rectangle)> {
        let mut blocks = vec![[0; 64]; self.0.layers()];
        blocks
            .iter_mut()
            .enumerate()
            .for_each(|(layer, block)| view.draw(|tile| &tile[layer], block));
        self.0
            .advance_block(&mut blocks, span, view.within_walls.shifted(INTO_BLOCK));
        let mut next = self.empty();
        let mut changed = [0; SIDE];
        for (layer, rows) in next.iter_mut().enumerate() {
            view.copy_middle(&blocks[layer], rows);
            let before = view.own.map_or(&[0; SIDE], |tile| &tile[layer]);
            (0..SIDE).for_each(|y| changed[y] |= rows[y] ^ before[y]);
        }
        Some((next, around_bits(&changed)?))
    }

    fn apply(&self, _: Option<Self::Tile>, next: Self::Tile) -> Option<Self::Tile> {
        (next[0] != [0; SIDE]).then_some(next)
    }
}

//! Takes a square apart by lane.

use gol_core::Error;
use gol_kernel::Leaf;

use super::lanes::Axis;
use super::overlay::Overlay;
use crate::leap::Worker;
use crate::store::{BLOCK_LEVEL, EMPTY, Id, Quadrants};

impl Worker<'_> {
    /// The cells of a square that are off these lanes, and those that are on them. An overlay
    /// within it keeps its own two layers.
    pub(super) fn split(
        &mut self,
        at: usize,
        square: Id,
        axis: Axis,
        backward: u64,
    ) -> Result<[Id; 2], Error> {
        let quadrants = self.tables.branches(at)[square as usize].quadrants();
        if let Some(overlay) = Overlay::of(quadrants) {
            return Ok(overlay.layers);
        }
        let mut contents = [Quadrants::default(); 2];
        for (quadrant, corner) in quadrants
            .into_iter()
            .zip(0..)
            .filter(|&(quadrant, _)| quadrant != EMPTY)
        {
            let backward = backward.rotate_right(axis.lane_at(
                BLOCK_LEVEL + at as u32 - 1,
                corner % 2,
                corner / 2,
            ));
            [
                contents[0].0[corner as usize],
                contents[1].0[corner as usize],
            ] = match at {
                0 => self.split_leaf(quadrant, axis, backward)?,
                _ => self.split_quadrant(at - 1, quadrant, axis, backward)?,
            };
        }
        let mut layers = [EMPTY; 2];
        self.tables.intern_branches(at, &contents, &mut layers)?;
        Ok(layers)
    }

    fn split_quadrant(
        &mut self,
        at: usize,
        square: Id,
        axis: Axis,
        backward: u64,
    ) -> Result<[Id; 2], Error> {
        if let Some(overlay) = Overlay::of(self.tables.branches(at)[square as usize].quadrants()) {
            return Ok(overlay.layers);
        }
        // Lanes that go one way prove that there is no overlay within.
        let lanes = self.lanes(at, square, axis)?;
        if !lanes.is_two_way() && lanes.occupied & backward == 0 {
            return Ok([square, EMPTY]);
        }
        if !lanes.is_two_way() && lanes.occupied & !backward == 0 {
            return Ok([EMPTY, square]);
        }
        if let Some(&layers) = self.lookout.splits.get(&(at, square, backward)) {
            return Ok(layers);
        }
        self.count_work_in_place()?;
        let layers = self.split(at, square, axis, backward)?;
        self.lookout.splits.insert((at, square, backward), layers);
        Ok(layers)
    }

    fn split_leaf(&mut self, leaf: Id, axis: Axis, backward: u64) -> Result<[Id; 2], Error> {
        let (mut layers, mut ids): ([Leaf; 2], _) = ([[0; 32]; 2], [EMPTY; 2]);
        for (mut row, y) in self.tables.leaf(leaf).into_iter().zip(0..) {
            while row != 0 {
                let x = row.trailing_zeros();
                layers[((backward >> axis.lane(x, y)) & 1) as usize][y as usize] |= 1 << x;
                row &= row - 1;
            }
        }
        self.tables
            .intern_leaves(&layers.map(bytemuck::cast), &mut ids)?;
        Ok(ids)
    }
}

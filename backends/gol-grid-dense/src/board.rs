//! The cells of a board: getting them in and out, and keeping the margin.

use std::borrow::Borrow;

use gol_core::{
    Block, Bounds, Canvas, Control, Coordinate, Edges, Error, Pattern, Position, Rectangle,
    Topology,
};
use gol_kernel::{Bands, InstructionSet};
use rayon::prelude::*;

use crate::layout::{Layout, MIN_ROOM};

#[derive(Debug)]
pub(crate) struct Board {
    pub(crate) layout: Layout,
    pub(crate) slabs: Vec<Bands>,
    /// For how many more generations the cells are sure to stay on the board.
    pub(crate) room: u64,
}

impl Board {
    /// As [`new`](Self::new), for cells from outside, which must be within the range.
    pub(crate) fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        instruction_set: InstructionSet,
        control: &Control,
    ) -> Result<Self, Error> {
        let board = Self::new(pattern, topology, instruction_set, control)?;
        pattern.require_range::<Coordinate>()?;
        Ok(board)
    }

    pub(crate) fn new(
        pattern: &Pattern,
        topology: Topology,
        instruction_set: InstructionSet,
        control: &Control,
    ) -> Result<Self, Error> {
        topology.require_fit(pattern)?;
        let layout = Layout::new(
            topology,
            pattern.bounds().as_ref(),
            instruction_set,
            control,
        )?;
        let mut board = Self::empty(layout)?;
        board.fill(|| pattern.blocks::<Coordinate>(), control)?;
        Ok(board)
    }

    fn empty(layout: Layout) -> Result<Self, Error> {
        let joined = layout.topology.left_and_right() == Edges::Joined;
        let bands = |_| {
            Bands::new(
                layout.instruction_set,
                layout.width,
                layout.band_height,
                layout.halo,
                joined,
            )
        };
        let slabs = (0..layout.slabs).map(bands).collect::<Result<_, _>>()?;
        Ok(Self {
            layout,
            slabs,
            room: if layout.topology.is_finite() {
                u64::MAX
            } else {
                0
            },
        })
    }

    /// Fills an empty board. Each slab goes through all the blocks, and takes the rows that are its
    /// own.
    fn fill<B: Borrow<Block>, I: Iterator<Item = (Coordinate, B)>>(
        &mut self,
        blocks: impl Fn() -> Result<I, Error> + Sync,
        control: &Control,
    ) -> Result<(), Error> {
        let layout = self.layout;
        let fill = |(slab, bands): (usize, &mut Bands)| {
            for (corner, block) in blocks()? {
                control.check_cancelled()?;
                for band in 0..layout.lanes() {
                    let top = corner.y - layout.corner.y - layout.top_of(slab, band) as i64;
                    let rows = top.max(0)..(top + 64).min(layout.band_height as i64);
                    if !rows.is_empty() {
                        let cells =
                            &block.borrow()[(rows.start - top) as usize..(rows.end - top) as usize];
                        bands.draw(
                            band,
                            rows.start as usize,
                            (corner.x - layout.corner.x) as isize,
                            cells,
                        );
                    }
                }
            }
            bands.arrange();
            Ok(())
        };
        layout.with_threads(control, |parallel| match parallel {
            true => self.slabs.par_iter_mut().enumerate().try_for_each(fill),
            false => self.slabs.iter_mut().enumerate().try_for_each(fill),
        })
    }

    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self {
            slabs: self
                .slabs
                .iter()
                .map(Bands::try_clone)
                .collect::<Result<_, _>>()?,
            ..*self
        })
    }

    #[inline]
    pub(crate) fn is_alive(&self, cell: Coordinate) -> bool {
        self.layout.offset_of(cell).is_some_and(|(x, y)| {
            let (slab, band, row) = self.layout.locate(y);
            self.slabs[slab].is_alive(band, row as isize, x)
        })
    }

    pub(crate) fn population(&self) -> u64 {
        self.by_row(
            &self
                .slabs
                .iter()
                .map(Bands::populations)
                .collect::<Vec<_>>(),
        )
        .sum()
    }

    /// From values for each row of each band of each slab, those for each row of the board.
    fn by_row<T: Copy>(
        &self,
        slabs: &[Vec<T>],
    ) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator {
        let places = (0..self.layout.height).map(|y| self.layout.locate(y));
        places.map(move |(slab, band, row)| slabs[slab][row * self.layout.lanes() + band])
    }

    /// The rectangle around the alive cells.
    fn extent(&self) -> Option<Rectangle> {
        let (columns, rows): (Vec<_>, Vec<_>) = self.slabs.iter().map(Bands::occupied).unzip();
        let top = self.by_row(&rows).position(|any| any)?;
        let bottom = self.by_row(&rows).rposition(|any| any)?;
        let words = || {
            (0..columns[0].len())
                .map(|word| (word, columns.iter().fold(0, |all, slab| all | slab[word])))
        };
        let left = words()
            .find(|&(_, cells)| cells != 0)
            .map(|(word, cells)| word * 64 + cells.trailing_zeros() as usize)?;
        let right = words()
            .rfind(|&(_, cells)| cells != 0)
            .map(|(word, cells)| word * 64 + cells.ilog2() as usize)?;
        let cell = |x: usize, y: usize| self.layout.cell_at(x as isize, y as isize);
        Some(Rectangle::with_corners(
            cell(left, top),
            cell(right, bottom),
        ))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.extent().is_none()
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.extent().map(Bounds::from)
    }

    /// Blocks that do not overlap and that hold every alive cell, each after the place of its first
    /// cell.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (Coordinate, Block)> {
        (0..self.layout.slabs).flat_map(|slab| self.blocks_of(slab))
    }

    fn blocks_of(&self, slab: usize) -> impl Iterator<Item = (Coordinate, Block)> {
        let layout = &self.layout;
        let bands = &self.slabs[slab];
        let length = layout.width.div_ceil(64) * layout.lanes();
        (0..layout.band_height).step_by(64).flat_map(move |start| {
            let count = (layout.band_height - start).min(64);
            let mut plain = vec![0; count * length];
            plain
                .chunks_mut(length)
                .zip(start..)
                .for_each(|(plain, row)| bands.read_plain(row, plain));
            (0..length).filter_map(move |at| {
                let word = at / layout.lanes();
                let band = at % layout.lanes();
                let top = layout.top_of(slab, band) + start;
                // Rows that an earlier band holds too have been seen.
                let seen = layout
                    .rows_shared(slab, band)
                    .saturating_sub(start)
                    .min(count);
                let mut block = [0; 64];
                block
                    .iter_mut()
                    .zip(seen..count)
                    .for_each(|(cells, row)| *cells = plain[row * length + at]);
                (block != [0; 64]).then(|| {
                    (
                        layout.cell_at(word as isize * 64, (top + seen) as isize),
                        block,
                    )
                })
            })
        })
    }

    pub(crate) fn to_pattern(&self, control: &Control) -> Result<Pattern, Error> {
        let mut canvas = Canvas::new(control);
        self.blocks()
            .try_for_each(|(corner, block)| canvas.draw(corner, &block))?;
        canvas.finish()
    }

    /// Sees that there is room for at least one pass, moving to a new board if need be.
    pub(crate) fn make_room(&mut self, control: &Control) -> Result<(), Error> {
        let Layout {
            topology,
            instruction_set,
            halo,
            ..
        } = self.layout;
        if self.room >= halo as u64 {
            return Ok(());
        }
        self.room = self.measure_room();
        if self.room < MIN_ROOM {
            let layout = Layout::new(topology, self.bounds().as_ref(), instruction_set, control)?;
            let unpacked = self.layout.bytes_to_unpack_a_slab()
                * control.threads().min(self.layout.slabs) as u128;
            control.check_memory(
                self.layout.bytes() + self.layout.bytes_of_a_copy() + unpacked + layout.bytes(),
            )?;
            let Layout {
                width,
                band_height,
                slabs,
                ..
            } = self.layout;
            let most_blocks = width.div_ceil(64) * band_height.div_ceil(64) * self.layout.lanes();
            let slabs = 0..slabs;
            let gather = |slab| {
                let mut blocks = Vec::with_capacity(most_blocks);
                blocks.extend(self.blocks_of(slab));
                blocks
            };
            let blocks: Vec<_> = self
                .layout
                .with_threads(control, |parallel| match parallel {
                    true => slabs.into_par_iter().map(gather).collect(),
                    false => slabs.map(gather).collect(),
                });
            let mut larger = Self::empty(layout)?;
            // Moving takes as long as a few passes, and to stop halfway would waste it.
            let control = &Control::new()
                .with_threads(control.threads())
                .with_memory_limit(u64::MAX);
            larger.fill(
                || {
                    Ok(blocks
                        .iter()
                        .flatten()
                        .map(|(corner, block)| (*corner, block)))
                },
                control,
            )?;
            *self = larger;
            self.room = self.measure_room();
        }
        Ok(())
    }

    /// The distance from the cells to the nearest edge of the board that is not an edge of the
    /// grid.
    fn measure_room(&self) -> u64 {
        let Layout {
            topology,
            corner,
            width,
            height,
            ..
        } = self.layout;
        let Some(Rectangle {
            top_left: first,
            bottom_right: last,
        }) = self.extent()
        else {
            return u64::MAX;
        };
        let end = corner
            .offset(width as i64 - 1, height as i64 - 1)
            .unwrap_or(corner);
        let across = topology
            .columns()
            .is_none()
            .then(|| (first.x - corner.x).min(end.x - last.x) as u64);
        let down = topology
            .rows()
            .is_none()
            .then(|| (first.y - corner.y).min(end.y - last.y) as u64);
        across.into_iter().chain(down).min().unwrap_or(u64::MAX)
    }
}

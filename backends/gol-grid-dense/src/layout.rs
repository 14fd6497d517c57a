//! Which part of the grid a board covers, and how its rows are shared among lanes and threads.

use std::ops::Range;

use gol_core::{BigInt, BigUint, Bounds, Canvas, Control, Coordinate, Error, Topology};
use gol_kernel::{Bands, InstructionSet};

/// A thread needs about this many cells to earn the cost of meeting the others after each pass.
const CELLS_PER_THREAD: usize = 1 << 19;
/// Cells in one thread's work before it can be interrupted.
const MAX_CELLS_PER_SLAB: usize = 1 << 30;
/// The bytes of cache that the rows in flight during a pass should keep within.
const CACHE: usize = 768 << 10;
const MAX_GENERATIONS_PER_PASS: usize = 16;
/// With less margin left than this, the pattern moves to a new board. It is enough for any pass.
pub(crate) const MIN_ROOM: u64 = MAX_GENERATIONS_PER_PASS as u64;
const MIN_MARGIN: u64 = 2 * MIN_ROOM;

/// The board is cut into bands of equal height. A slab is one band for each lane of a vector, and
/// is one thread's work. If the height does not divide evenly, the last bands overlap those before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) topology: Topology,
    pub(crate) instruction_set: InstructionSet,
    /// The top left cell.
    pub(crate) corner: Coordinate,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) slabs: usize,
    pub(crate) band_height: usize,
    /// Rows borrowed from above and below a band, and so the most generations in a pass.
    pub(crate) halo: usize,
}

impl Layout {
    /// A board for the whole of each finite axis, and for `bounds` and a margin on each infinite
    /// one.
    pub(crate) fn new(
        topology: Topology,
        bounds: Option<&Bounds>,
        instruction_set: InstructionSet,
        control: &Control,
    ) -> Result<Self, Error> {
        let (first, last) = match bounds {
            Some(bounds) => {
                control.check_memory(bounds.width() * bounds.height() / 8u32)?;
                // Cells may have drifted past the range since they were let in, but not by half of
                // it again.
                let drifted = |cell: &Coordinate<BigInt>| {
                    let small = |at| {
                        i64::try_from(at)
                            .ok()
                            .filter(|at| at.unsigned_abs() < 3 << 61)
                    };
                    small(&cell.x)
                        .zip(small(&cell.y))
                        .map(Coordinate::from)
                        .ok_or_else(|| Error::OutOfRange(cell.clone()))
                };
                (drifted(&bounds.top_left)?, drifted(&bounds.bottom_right)?)
            }
            None => Default::default(),
        };
        let columns = topology
            .columns()
            .unwrap_or_else(|| with_margin(first.x, last.x));
        let rows = topology
            .rows()
            .unwrap_or_else(|| with_margin(first.y, last.y));
        let width = columns.end.abs_diff(columns.start);
        let height = rows.end.abs_diff(rows.start);
        control.check_memory(BigUint::from(width) * height / 8u32)?;
        let too_large =
            || Error::SizeLimit("the board has more cells than this machine can number".into());
        let cells = width
            .checked_mul(height)
            .and_then(|cells| isize::try_from(cells).ok())
            .ok_or_else(too_large)?;
        let width = width as usize;
        let height = height as usize;
        let cells = cells as usize;
        let lanes = instruction_set.lanes();

        let threads = control
            .threads()
            .min(cells / CELLS_PER_THREAD)
            .min(height / (16 * lanes))
            .max(1);
        let slabs = cells
            .div_ceil(MAX_CELLS_PER_SLAB)
            .next_multiple_of(threads)
            .min(height.div_ceil(lanes));
        let band_height = height.div_ceil(slabs * lanes);
        // A deeper halo means fewer passes, but more rows computed twice.
        let in_cache = CACHE / (2 * width.div_ceil(8) * lanes);
        let deepest = if topology.is_skewed() {
            1
        } else {
            MAX_GENERATIONS_PER_PASS
        };
        let halo = (band_height / 16).min(in_cache.max(4)).clamp(1, deepest);

        let corner = Coordinate::new(columns.start, rows.start);
        let layout = Self {
            topology,
            instruction_set,
            corner,
            width,
            height,
            slabs,
            band_height,
            halo,
        };
        control.check_memory(layout.bytes() + layout.bytes_of_a_copy())?;
        Ok(layout)
    }

    /// A board of one slab starts no thread.
    pub(crate) fn with_threads<R: Send>(
        &self,
        control: &Control,
        work: impl FnOnce(bool) -> R + Send,
    ) -> R {
        gol_kernel::with_threads(if self.slabs > 1 { control.threads() } else { 1 }, work)
    }

    pub(crate) fn bytes(&self) -> u128 {
        // The halo counts twice, because it is gathered before it is written.
        Bands::bytes(
            self.instruction_set,
            self.width,
            self.band_height,
            2 * self.halo,
        ) * self.slabs as u128
    }

    /// What the cells take as a pattern, if the board is full, with the rows that are unpacked to
    /// make it.
    pub(crate) fn bytes_of_a_copy(&self) -> u128 {
        let blocks = self.width.div_ceil(64) as u128 * self.height.div_ceil(64) as u128;
        blocks * Canvas::BYTES_PER_BLOCK as u128 + self.bytes_to_unpack_a_slab()
    }

    /// A slab is read a block's height at a time.
    pub(crate) fn bytes_to_unpack_a_slab(&self) -> u128 {
        Bands::bytes(
            self.instruction_set,
            self.width,
            self.band_height.min(64),
            0,
        )
    }

    pub(crate) fn lanes(&self) -> usize {
        self.instruction_set.lanes()
    }

    /// The first row of the board in this band of this slab.
    #[inline]
    pub(crate) fn top_of(&self, slab: usize, band: usize) -> usize {
        ((slab * self.lanes() + band) * self.band_height).min(self.height - self.band_height)
    }

    /// How many of a band's first rows an earlier band speaks for.
    pub(crate) fn rows_shared(&self, slab: usize, band: usize) -> usize {
        (slab * self.lanes() + band) * self.band_height - self.top_of(slab, band)
    }

    /// The slab, band and row within the band that speak for a row of the board.
    #[inline]
    pub(crate) fn locate(&self, y: usize) -> (usize, usize, usize) {
        let slab = y / self.band_height / self.lanes();
        let band = y / self.band_height % self.lanes();
        (slab, band, y - self.top_of(slab, band))
    }

    /// A cell's column and row on the board, if it is there.
    pub(crate) fn offset_of(&self, cell: Coordinate) -> Option<(usize, usize)> {
        let from = |at: i64, start: i64, size| {
            usize::try_from(at.checked_sub(start)?)
                .ok()
                .filter(|&at| at < size)
        };
        from(cell.x, self.corner.x, self.width).zip(from(cell.y, self.corner.y, self.height))
    }

    pub(crate) fn cell_at(&self, x: isize, y: isize) -> Coordinate {
        Coordinate::new(self.corner.x + x as i64, self.corner.y + y as i64)
    }
}

/// A new board costs as much as dozens of generations, so the margin grows with the pattern.
fn with_margin(first: i64, last: i64) -> Range<i64> {
    let margin = MIN_MARGIN as i64 + (last.abs_diff(first) / 32) as i64;
    first - margin..last + 1 + margin
}

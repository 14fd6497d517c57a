//! Which part of the grid a board covers, and how it is cut into columns, bands and strips.
//!
//! A row is cut into *columns* of at most 112 cells, each kept in 128 bits. The eight spare bits on
//! each side take the neighbours' cells, so a column can run eight generations alone. The rows are
//! cut into *bands* that each fit one buffer, and a band into *strips*. One thread runs one strip
//! of one column.

use std::ops::Range;

use gol_core::{Bounds, Canvas, Control, Coordinate, Error, Position, Topology};

use crate::device::{Capacity, DRIVER_BYTES};

/// Cells borrowed on every side, and so the most generations in a pass.
pub(crate) const HALO: u32 = 8;
pub(crate) const WORD_BYTES: u64 = 16;
pub(crate) const WORKGROUP: u32 = 64;
/// Fours of cells in a column.
const MAX_FOURS: u32 = (128 - 2 * HALO) / 4;
/// Enough to fill the largest cards several times over.
const THREADS_WANTED: u32 = 1 << 17;
/// A strip runs twice the halo's rows more than it keeps, so shorter ones than this waste too much.
const SHORTEST_STRIP: u32 = 8;
const MIN_MARGIN: i64 = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) topology: Topology,
    /// The top left cell.
    pub(crate) corner: Coordinate,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) columns: u32,
    pub(crate) bands: u32,
    most_strips: u32,
}

/// One band, as the shaders' `Band` reads it.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Band {
    width: u32,
    columns: u32,
    fours: u32,
    wider_columns: u32,
    /// Rows in the buffer. With several bands, `HALO` of them at each end are copies of the
    /// neighbours'.
    pub(crate) rows: u32,
    pub(crate) first_own: u32,
    pub(crate) own_rows: u32,
    strip_height: u32,
    /// The row of the board that is the band's first own.
    pub(crate) top: u32,
    height: u32,
    padding: [u32; 2],
}

impl Band {
    pub(crate) fn workgroups(&self) -> u32 {
        (self.columns * self.own_rows.div_ceil(self.strip_height)).div_ceil(WORKGROUP)
    }
}

impl Layout {
    /// The whole of a finite grid, or else `bounds` and a margin.
    pub(crate) fn new(
        topology: Topology,
        bounds: Option<Bounds>,
        capacity: Capacity,
        control: &Control,
    ) -> Result<Self, Error> {
        let (first, last) = match &bounds {
            Some(bounds) => (
                Coordinate::from_big(&bounds.top_left)?,
                Coordinate::from_big(&bounds.bottom_right)?,
            ),
            None => Default::default(),
        };
        let too_large =
            || Error::SizeLimit("the board is too wide or too tall for the graphics device".into());
        let axis = |range: Option<Range<i64>>, first: i64, last: i64| {
            // A new board crosses the bus twice, so the margin grows with the pattern.
            let margin = MIN_MARGIN + (last.abs_diff(first) / 8) as i64;
            let range = range.unwrap_or(first - margin..last + 1 + margin);
            let length = i32::try_from(range.end.abs_diff(range.start))
                .ok()
                .filter(|&length| length < i32::MAX - 64);
            length
                .map(|length| (range.start, length as u32))
                .ok_or_else(too_large)
        };
        let (x, width) = axis(topology.columns(), first.x, last.x)?;
        let (y, height) = axis(topology.rows(), first.y, last.y)?;
        let columns = width.div_ceil(4 * MAX_FOURS);
        let row_bytes = u64::from(columns) * WORD_BYTES;
        let blocks = u128::from(width.div_ceil(64)) * u128::from(height.div_ceil(64));
        let board = u128::from(row_bytes) * u128::from(height);
        let copy = blocks * Canvas::BYTES_PER_BLOCK as u128;
        // The host packs the board, and keeps one copy of the cells while it reads back the next.
        let on_the_device = if capacity.shares_memory {
            2 * board + DRIVER_BYTES
        } else {
            DRIVER_BYTES
        };
        control.check_memory(board.max(copy) + copy + on_the_device)?;
        let most_rows = u32::try_from(capacity.band_bytes / row_bytes).unwrap_or(u32::MAX);
        let most_strips = capacity.workgroups.saturating_mul(WORKGROUP) / columns;
        // Each of several bands must have a halo's worth of rows to lend.
        if most_strips == 0 || most_rows < height.min(4 * HALO) {
            return Err(too_large());
        }
        let bands = if height <= most_rows {
            1
        } else {
            height.div_ceil(most_rows - 2 * HALO)
        };
        Ok(Self {
            topology,
            corner: Coordinate::new(x, y),
            width,
            height,
            columns,
            bands,
            most_strips,
        })
    }

    /// The most generations in a pass. A torus narrower than the halo cannot fill it.
    pub(crate) fn longest_pass(&self) -> u32 {
        if self.width < HALO { 1 } else { HALO }
    }

    pub(crate) fn row_bytes(&self) -> u64 {
        u64::from(self.columns) * WORD_BYTES
    }

    /// Columns hold whole fours of cells, shared evenly: the least in each, and how many hold one
    /// more.
    fn fours(&self) -> (u32, u32) {
        (
            self.width.div_ceil(4) / self.columns,
            self.width.div_ceil(4) % self.columns,
        )
    }

    /// The cells of a column.
    pub(crate) fn cells_of(&self, column: u32) -> Range<u32> {
        let (fours, wider) = self.fours();
        let start = |column: u32| (4 * (column * fours + column.min(wider))).min(self.width);
        start(column)..start(column + 1)
    }

    pub(crate) fn column_of(&self, x: u32) -> u32 {
        let (fours, wider) = self.fours();
        if x / 4 < wider * (fours + 1) {
            x / 4 / (fours + 1)
        } else {
            (x / 4 - wider) / fours
        }
    }

    pub(crate) fn band(&self, band: u32) -> Band {
        let top_of =
            |band: u32| (u64::from(self.height) * u64::from(band) / u64::from(self.bands)) as u32;
        let top = top_of(band);
        let own_rows = top_of(band + 1) - top_of(band);
        let (fours, wider_columns) = self.fours();
        let first_own = if self.bands > 1 { HALO } else { 0 };
        let strips = (THREADS_WANTED / self.columns).clamp(1, self.most_strips);
        let strip_height = own_rows
            .div_ceil(strips)
            .max(SHORTEST_STRIP)
            .next_multiple_of(2);
        let Self {
            width,
            height,
            columns,
            ..
        } = *self;
        let rows = own_rows + 2 * first_own;
        Band {
            width,
            columns,
            fours,
            wider_columns,
            rows,
            first_own,
            own_rows,
            strip_height,
            top,
            height,
            padding: [0; 2],
        }
    }
}

//! Which part of the grid a board covers, and how the board is divided among buffers and threads.
//!
//! ```text
//!                   column 0   column 1   column 2
//!                 +----------+----------+----------+
//! band 0  strip 0 | thread 0 | thread 1 | thread 2 |
//!         strip 1 | thread 3 | thread 4 | thread 5 |
//!                 +----------+----------+----------+
//! band 1  strip 0 | thread 0 | thread 1 | thread 2 |
//!         strip 1 | thread 3 | thread 4 | thread 5 |
//!                 +----------+----------+----------+
//! ```
//!
//! - A *column* is up to 112 cells wide. One row of one column is stored in a *word* of 128 bits.
//! - A *quad* is four adjacent cells of a row, one in each 32-bit component of a word (see
//!   [`transfer`](crate::transfer)). Every column but the last holds only whole quads.
//! - A *band* is a range of rows that fits in one of the device's buffers.
//! - A *strip* is a range of a band's rows. One thread runs one strip of one column.
//! - A *halo* is a border, eight cells thick, that is copied from the neighbouring column or band.
//!   A word has room for 112 cells and a halo at each end.
//! - A *pass* is one sweep over the board. The halos let it advance by up to eight generations with
//!   no communication between threads.

use std::ops::Range;

use gol_core::{Bounds, Canvas, Control, Coordinate, Error, Position, Topology};

use crate::device::{Capacity, DRIVER_BYTES};

/// The thickness of a halo in cells. `band.wgsl` has the same constant.
pub(crate) const HALO: u32 = 8;
/// A cell's influence travels one cell in each generation, so a halo lasts this many generations.
pub(crate) const MAX_GENERATIONS_PER_PASS: u32 = HALO;
/// The width and height, in cells, of the blocks in which a pattern is read and drawn.
pub(crate) const BLOCK_SIDE: u32 = 64;
pub(crate) const CELLS_PER_QUAD: u32 = 4;
/// The number of threads in a workgroup, which is the unit in which a device starts threads.
pub(crate) const WORKGROUP_SIZE: u32 = 64;

const WORD_BITS: u32 = 128;
const WORD_BYTES: u64 = 16;
const MAX_CELLS_PER_COLUMN: u32 = WORD_BITS - 2 * HALO;

/// The limit on a board's width and height. Coordinates then stay below `i32::MAX`, even those that
/// are up to a block past an edge.
const MAX_SIDE_CELLS: u32 = i32::MAX as u32 - BLOCK_SIDE - 1;

/// This is meant to be enough threads to keep the largest graphics cards busy several times over.
/// Fewer threads would leave part of a card idle. More would mean shorter strips, and so more work
/// on halos.
const TARGET_THREADS_PER_BAND: u32 = 1 << 17;

/// A thread also processes a halo of rows above its strip and another below. With shorter strips
/// than this, nearly all of the work would go on the halos.
const MIN_ROWS_PER_STRIP: u32 = 8;

/// The minimum number of empty cells on each side of a pattern on the unbounded plane. A smaller
/// margin is outgrown sooner, and a larger one means running more empty cells.
const MIN_MARGIN_CELLS: i64 = 64;

/// The margin gets one extra cell for each 8 cells of the pattern's width or height. A pattern that
/// outgrows its board must be copied to the host and back. That costs more for a larger pattern, so
/// a larger pattern gets more room.
const PATTERN_CELLS_PER_MARGIN_CELL: u64 = 8;

/// The position and size of a board, and the number of parts that it is cut into.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) topology: Topology,
    /// The position on the grid of the board's first cell.
    pub(crate) top_left: Coordinate,
    /// The number of cells in each row.
    pub(crate) width: u32,
    /// The number of rows.
    pub(crate) height: u32,
    /// The number of columns, each of which is one word wide and holds up to 112 cells of a row.
    pub(crate) column_count: u32,
    pub(crate) band_count: u32,
    /// With more strips than this, a band would need more threads than the device can start at
    /// once.
    max_strips_per_band: u32,
}

/// What the shaders need to know about one band. This must match `Band` in `band.wgsl`.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Band {
    board_width: u32,
    column_count: u32,
    min_quads_per_column: u32,
    /// The number of columns, starting from the left, that hold one quad more than the minimum.
    wider_column_count: u32,
    /// The rows in the band's buffer. If the board has several bands, these are the band's own rows
    /// with a halo above and below. Otherwise they are only its own rows.
    pub(crate) buffer_rows: u32,
    /// The row of the buffer at which the band's own rows start.
    pub(crate) first_own_row: u32,
    pub(crate) own_rows: u32,
    rows_per_strip: u32,
    /// The row of the board at which the band's own rows start.
    pub(crate) top: u32,
    board_height: u32,
    /// Rounds the size up to a multiple of 16 bytes, for use as a uniform buffer.
    padding: [u32; 2],
}

impl Band {
    /// The number of workgroups that are needed to run one thread for each strip of each column.
    pub(crate) fn workgroup_count(&self) -> u32 {
        let strip_count = self.own_rows.div_ceil(self.rows_per_strip);
        let thread_count = self.column_count * strip_count;
        thread_count.div_ceil(WORKGROUP_SIZE)
    }
}

impl Layout {
    /// Lays out a board that covers the whole of a finite grid. On an unbounded grid, the board
    /// covers the pattern's `bounds` and a margin.
    pub(crate) fn new(
        topology: Topology,
        bounds: Option<Bounds>,
        capacity: Capacity,
        control: &Control,
    ) -> Result<Self, Error> {
        // An empty pattern has no bounds, and gets a board around the origin.
        let mut first = Coordinate::new(0, 0);
        let mut last = Coordinate::new(0, 0);
        if let Some(bounds) = &bounds {
            first = Coordinate::from_big(&bounds.top_left)?;
            last = Coordinate::from_big(&bounds.bottom_right)?;
        }
        let x_range = topology.columns().unwrap_or(with_margin(first.x, last.x));
        let width = side_length(&x_range)?;
        let y_range = topology.rows().unwrap_or(with_margin(first.y, last.y));
        let height = side_length(&y_range)?;

        let column_count = width.div_ceil(MAX_CELLS_PER_COLUMN);
        let row_bytes = u64::from(column_count) * WORD_BYTES;
        control.check_memory(host_bytes_needed(width, height, row_bytes, capacity))?;

        let max_threads = capacity.max_workgroups.saturating_mul(WORKGROUP_SIZE);
        let max_strips_per_band = max_threads / column_count;
        if max_strips_per_band == 0 {
            return Err(too_large());
        }
        Ok(Self {
            topology,
            top_left: Coordinate::new(x_range.start, y_range.start),
            width,
            height,
            column_count,
            band_count: bands_needed(height, row_bytes, capacity)?,
            max_strips_per_band,
        })
    }

    /// The longest pass that this board allows.
    ///
    /// On a torus that is narrower than a halo, the neighbouring column has too few cells to fill
    /// the halo. Such a board advances by one generation at a time.
    pub(crate) fn max_generations_per_pass(&self) -> u32 {
        if self.width < HALO {
            1
        } else {
            MAX_GENERATIONS_PER_PASS
        }
    }

    /// A row is stored as one word for each column.
    pub(crate) fn words_per_row(&self) -> usize {
        self.column_count as usize
    }

    /// The size of one row of the board, in the device's memory.
    pub(crate) fn row_bytes(&self) -> u64 {
        u64::from(self.column_count) * WORD_BYTES
    }

    /// The number of quads in one row of the narrowest column. The quads are shared evenly.
    fn min_quads_per_column(&self) -> u32 {
        self.width.div_ceil(CELLS_PER_QUAD) / self.column_count
    }

    /// The number of columns, starting from the left, that hold one quad more than the minimum.
    fn wider_column_count(&self) -> u32 {
        self.width.div_ceil(CELLS_PER_QUAD) % self.column_count
    }

    /// The x coordinate on the board of a column's first cell.
    fn column_start(&self, column: u32) -> u32 {
        let wider_columns_before = column.min(self.wider_column_count());
        let quads_before = column * self.min_quads_per_column() + wider_columns_before;
        (CELLS_PER_QUAD * quads_before).min(self.width)
    }

    /// The x coordinates on the board of a column's cells.
    pub(crate) fn x_range_of(&self, column: u32) -> Range<u32> {
        self.column_start(column)..self.column_start(column + 1)
    }

    /// The column that holds the cells with this x coordinate on the board.
    pub(crate) fn column_containing(&self, x: u32) -> u32 {
        let quad = x / CELLS_PER_QUAD;
        let quads_per_wider_column = self.min_quads_per_column() + 1;
        let quads_in_wider_columns = self.wider_column_count() * quads_per_wider_column;
        if quad < quads_in_wider_columns {
            quad / quads_per_wider_column
        } else {
            let quads_past_wider_columns = quad - quads_in_wider_columns;
            self.wider_column_count() + quads_past_wider_columns / self.min_quads_per_column()
        }
    }

    /// The first row of a band. The rows are shared evenly among the bands.
    fn band_top(&self, index: u32) -> u32 {
        (u64::from(self.height) * u64::from(index) / u64::from(self.band_count)) as u32
    }

    /// Describes a band. Index 0 is at the top of the board.
    pub(crate) fn band(&self, index: u32) -> Band {
        let top = self.band_top(index);
        let own_rows = self.band_top(index + 1) - top;
        let halo_rows = if self.band_count > 1 { HALO } else { 0 };
        let wanted_strips = TARGET_THREADS_PER_BAND / self.column_count;
        let strip_count = wanted_strips.clamp(1, self.max_strips_per_band);
        // The number of rows is made even because `advance.wgsl` handles two rows at a time.
        let rows_per_strip = own_rows
            .div_ceil(strip_count)
            .max(MIN_ROWS_PER_STRIP)
            .next_multiple_of(2);
        Band {
            board_width: self.width,
            column_count: self.column_count,
            min_quads_per_column: self.min_quads_per_column(),
            wider_column_count: self.wider_column_count(),
            buffer_rows: own_rows + 2 * halo_rows,
            first_own_row: halo_rows,
            own_rows,
            rows_per_strip,
            top,
            board_height: self.height,
            padding: [0; 2],
        }
    }
}

fn too_large() -> Error {
    Error::SizeLimit("the board is too wide or too tall for the graphics device".into())
}

/// The coordinates from `first` to `last`, with room on both sides for a pattern to grow.
fn with_margin(first: i64, last: i64) -> Range<i64> {
    let extra_margin = last.abs_diff(first) / PATTERN_CELLS_PER_MARGIN_CELL;
    let margin = MIN_MARGIN_CELLS + extra_margin as i64;
    (first - margin)..(last + 1 + margin)
}

/// The number of cells in the range, or an error if a board cannot be that long.
fn side_length(range: &Range<i64>) -> Result<u32, Error> {
    match u32::try_from(range.end.abs_diff(range.start)) {
        Ok(length) if length <= MAX_SIDE_CELLS => Ok(length),
        _ => Err(too_large()),
    }
}

/// The most memory that the host needs at any time in order to run a board of this size.
fn host_bytes_needed(width: u32, height: u32, row_bytes: u64, capacity: Capacity) -> u128 {
    let board_bytes = u128::from(row_bytes) * u128::from(height);
    let blocks_across = u128::from(width.div_ceil(BLOCK_SIDE));
    let blocks_down = u128::from(height.div_ceil(BLOCK_SIDE));
    let pattern_bytes = blocks_across * blocks_down * Canvas::BYTES_PER_BLOCK as u128;

    // The host always keeps one pattern. While it sends the pattern, it also holds the board in the
    // device's format. While it reads the board back, it also holds the new pattern.
    let transfer_bytes = board_bytes.max(pattern_bytes);
    let mut bytes = pattern_bytes + transfer_bytes + DRIVER_BYTES;
    if capacity.shares_host_memory {
        // The device holds the current generation and the next.
        bytes += 2 * board_bytes;
    }
    bytes
}

/// The number of bands to cut a board into, so that each fits in a buffer together with its halos.
fn bands_needed(height: u32, row_bytes: u64, capacity: Capacity) -> Result<u32, Error> {
    let max_buffer_rows = u32::try_from(capacity.max_band_bytes / row_bytes).unwrap_or(u32::MAX);
    if height <= max_buffer_rows {
        return Ok(1);
    }
    // A buffer has a halo above the band's own rows, and another below.
    let max_own_rows = max_buffer_rows.saturating_sub(2 * HALO);
    // Sharing the rows evenly can leave a band with only half of the maximum. Even that band must
    // have enough rows to fill a neighbour's halo.
    let min_own_rows = max_own_rows / 2;
    if min_own_rows < HALO {
        return Err(too_large());
    }
    Ok(height.div_ceil(max_own_rows))
}

//! Chooses which part of the grid a board covers, and divides its rows among lanes and threads.
//!
//! A *board* is the rectangle of cells that is stored. It is cut into horizontal *bands* of equal
//! height. Each lane of a SIMD vector works on a different band. The bands that share a vector make
//! up a *slab*, which is one thread's unit of work. With two lanes, for example:
//!
//! ```text
//!   +------------------+
//!   |      band 0      |  slab 0
//!   |      band 1      |
//!   +------------------+
//!   |      band 0      |  slab 1
//!   |      band 1      |
//!   +------------------+
//! ```
//!
//! If the height does not divide evenly, the last bands are moved up so that they end with the
//! board, and so they overlap earlier bands. A row is *owned* by the first band that holds it.
//!
//! Each band also has a *halo*: copies of the rows just above and below it. With a halo that is `n`
//! rows deep, the band can run alone for `n` generations. One such run of every band is a *pass*.

use std::ops::Range;

use gol_core::{
    BigInt, BigUint, Bounds, Canvas, Control, Coordinate, Edges, Error, Rectangle, Topology,
};
use gol_kernel::{Bands, InstructionSet};

/// The width and height of a [`Block`](gol_core::Block), in cells. Each of its rows is one `u64`.
pub(crate) const BLOCK_SIDE: usize = 64;

const CELLS_PER_BYTE: u32 = 8;

/// The memory that [`crate::skewed_edges`] keeps for each cell past a skewed edge.
pub(crate) const BYTES_PER_SKEWED_EDGE_CELL: usize = 80;

/// A thread needs about this many cells, or waiting for the other threads after each pass costs
/// more than the thread saves.
const MIN_CELLS_PER_THREAD: usize = 512 * 1024;

/// A slab has at most about a billion cells, because the work on one slab cannot be interrupted.
const MAX_CELLS_PER_SLAB: usize = 1 << 30;

/// A band is at least this many times as tall as its halo is deep, if the board is tall enough. A
/// halo row repeats the work of another band, so halos must be a small part of the rows.
const BAND_ROWS_PER_HALO_ROW: usize = 16;

/// The rows that a pass is working on at one time should fit in this much of the processor's cache.
/// It is a rough figure. If it is too high, those rows are fetched from memory again and again. If
/// it is too low, a wide board takes more passes than it needs.
const CACHE_BYTES: usize = 768 * 1024;

/// A pass may run this many generations even if its rows do not fit in [`CACHE_BYTES`]. Each pass
/// reads the whole board from memory, so very short passes are slow too.
const GENERATIONS_REGARDLESS_OF_CACHE: usize = 4;

/// The longest pass, and so the greatest depth of a halo. A deeper halo means fewer passes over
/// memory, but more rows that are computed twice.
pub(crate) const MAX_GENERATIONS_PER_PASS: usize = 16;

/// The narrowest margin of a new board, in cells. A board is replaced when its margin is too narrow
/// for the longest pass, so a new board starts with twice that much.
const MIN_NEW_MARGIN: i64 = 2 * MAX_GENERATIONS_PER_PASS as i64;

/// A new board's margin is [`MIN_NEW_MARGIN`] plus the pattern's width or height divided by this. A
/// wider margin costs time in every generation. A narrower one means more moves to a new board,
/// each of which costs as much as dozens of generations.
const EXTRA_MARGIN_DIVISOR: u64 = 32;

/// A pattern gets no new board once one of its coordinates reaches this limit. Patterns are loaded
/// within ±2^62, but may then drift further. The limit is halfway from 2^62 to `i64::MAX`, which
/// leaves room to add a margin without overflow.
const COORDINATE_LIMIT: u64 = (1 << 62) + (1 << 61);

/// The position and size of a board, and how it is divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) topology: Topology,
    pub(crate) instruction_set: InstructionSet,
    /// The position of the board's top left cell on the grid.
    pub(crate) top_left: Coordinate,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) slab_count: usize,
    pub(crate) band_height: usize,
    /// The number of halo rows above a band, and also below it. This is the greatest number of
    /// generations in a pass.
    pub(crate) halo_depth: usize,
}

/// Where a row of the board is stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowLocation {
    pub(crate) slab: usize,
    /// The index of the band within its slab.
    pub(crate) band: usize,
    /// The index of the row within its band.
    pub(crate) row: usize,
}

impl Layout {
    /// Lays out a board for a pattern with these `bounds`, which are `None` if it is empty. Along a
    /// finite axis, the board covers the whole grid. Along an infinite axis, it covers the pattern
    /// and a margin.
    pub(crate) fn new(
        topology: Topology,
        bounds: Option<&Bounds>,
        instruction_set: InstructionSet,
        control: &Control,
    ) -> Result<Self, Error> {
        let pattern = pattern_rectangle(bounds, control)?;
        let columns = topology
            .columns()
            .unwrap_or_else(|| with_margin(pattern.top_left.x, pattern.bottom_right.x));
        let rows = topology
            .rows()
            .unwrap_or_else(|| with_margin(pattern.top_left.y, pattern.bottom_right.y));
        let (width, height) = checked_size(&columns, &rows, control)?;

        let lanes = instruction_set.lanes();
        let slab_count = choose_slab_count(width, height, lanes, control.threads());
        let band_height = height.div_ceil(slab_count * lanes);
        let layout = Self {
            topology,
            instruction_set,
            top_left: Coordinate::new(columns.start, rows.start),
            width,
            height,
            slab_count,
            band_height,
            halo_depth: choose_halo_depth(topology, width, band_height, lanes),
        };
        control.check_memory(layout.board_bytes() + layout.snapshot_bytes())?;
        Ok(layout)
    }

    /// Runs `work` in a thread pool, unless the board has only one slab. The argument of `work` is
    /// true if it is running in a pool.
    pub(crate) fn with_threads<R: Send>(
        &self,
        control: &Control,
        work: impl FnOnce(bool) -> R + Send,
    ) -> R {
        let threads = if self.slab_count > 1 {
            control.threads()
        } else {
            1
        };
        gol_kernel::with_threads(threads, work)
    }

    /// The memory that the board takes.
    pub(crate) fn board_bytes(&self) -> u128 {
        // Each halo row is stored twice: in its band, and in the buffer that carries it from the
        // neighbouring band.
        let doubled_halo_depth = 2 * self.halo_depth;
        let slab_bytes = Bands::bytes_needed(
            self.instruction_set,
            self.width,
            self.band_height,
            doubled_halo_depth,
        );
        slab_bytes * self.slab_count as u128 + self.skewed_edge_bytes()
    }

    fn skewed_edge_bytes(&self) -> u128 {
        let mut cell_count = 0;
        if self.topology.top_and_bottom() == Edges::Skewed {
            cell_count += 2 * self.width;
        }
        if self.topology.left_and_right() == Edges::Skewed {
            cell_count += 2 * self.height;
        }
        cell_count as u128 * BYTES_PER_SKEWED_EDGE_CELL as u128
    }

    /// The most memory that it takes to copy the board's cells into a pattern.
    pub(crate) fn snapshot_bytes(&self) -> u128 {
        let blocks_across = self.width.div_ceil(BLOCK_SIDE) as u128;
        let blocks_down = self.height.div_ceil(BLOCK_SIDE) as u128;
        let pattern_bytes = blocks_across * blocks_down * Canvas::BYTES_PER_BLOCK as u128;
        pattern_bytes + self.read_buffer_bytes()
    }

    /// The size of the buffer through which a slab is read, 64 rows of each band at a time.
    pub(crate) fn read_buffer_bytes(&self) -> u128 {
        let rows = self.band_height.min(BLOCK_SIDE);
        let halo_depth = 0;
        Bands::bytes_needed(self.instruction_set, self.width, rows, halo_depth)
    }

    /// The number of bands in a slab, which is the number of lanes in a SIMD vector.
    pub(crate) fn bands_per_slab(&self) -> usize {
        self.instruction_set.lanes()
    }

    /// The length of the longest pass. Each generation uses up one row of the halo.
    #[inline]
    pub(crate) fn max_generations_per_pass(&self) -> usize {
        self.halo_depth
    }

    /// The row of the board at which a band starts.
    #[inline]
    pub(crate) fn band_top(&self, slab: usize, band: usize) -> usize {
        // A band that would reach past the bottom of the board is moved up.
        let max_top = self.height - self.band_height;
        self.band_top_without_overlap(slab, band).min(max_top)
    }

    /// The first row that a band owns, counted from the band's top. The rows above that overlap an
    /// earlier band. If the band owns no rows, this is `band_height` or more.
    pub(crate) fn first_owned_row(&self, slab: usize, band: usize) -> usize {
        self.band_top_without_overlap(slab, band) - self.band_top(slab, band)
    }

    #[inline]
    fn band_top_without_overlap(&self, slab: usize, band: usize) -> usize {
        let bands_above = slab * self.bands_per_slab() + band;
        bands_above * self.band_height
    }

    /// Finds row `y` of the board in the band that owns it.
    #[inline]
    pub(crate) fn locate_row(&self, y: usize) -> RowLocation {
        let bands_above = y / self.band_height;
        let slab = bands_above / self.bands_per_slab();
        let band = bands_above % self.bands_per_slab();
        let row = y - self.band_top(slab, band);
        RowLocation { slab, band, row }
    }

    /// The column and row of the board that hold a cell of the grid, if the board covers the cell.
    #[inline]
    pub(crate) fn grid_to_board(&self, cell: Coordinate) -> Option<(usize, usize)> {
        let x = offset_within(cell.x, self.top_left.x, self.width)?;
        let y = offset_within(cell.y, self.top_left.y, self.height)?;
        Some((x, y))
    }

    /// The position on the grid of column `x` and row `y` of the board. They may be off the board.
    pub(crate) fn board_to_grid(&self, x: isize, y: isize) -> Coordinate {
        Coordinate::new(self.top_left.x + x as i64, self.top_left.y + y as i64)
    }
}

/// Returns `position - start`, if that is in `0..length`.
#[inline]
fn offset_within(position: i64, start: i64, length: usize) -> Option<usize> {
    let offset = position.checked_sub(start)?;
    let offset = usize::try_from(offset).ok()?;
    (offset < length).then_some(offset)
}

/// Converts a pattern's bounds to 64-bit coordinates, if they are neither too large nor too far out
/// for a board. An empty pattern counts as the single cell at the origin.
fn pattern_rectangle(bounds: Option<&Bounds>, control: &Control) -> Result<Rectangle, Error> {
    let Some(bounds) = bounds else {
        let origin = Coordinate::new(0, 0);
        return Ok(Rectangle::with_corners(origin, origin));
    };
    // This check comes first, so that a huge pattern is reported as too large, not as too far out.
    control.check_memory(bounds.width() * bounds.height() / CELLS_PER_BYTE)?;
    let top_left = within_coordinate_limit(&bounds.top_left)?;
    let bottom_right = within_coordinate_limit(&bounds.bottom_right)?;
    Ok(Rectangle::with_corners(top_left, bottom_right))
}

fn within_coordinate_limit(cell: &Coordinate<BigInt>) -> Result<Coordinate, Error> {
    if let Ok(x) = i64::try_from(&cell.x)
        && let Ok(y) = i64::try_from(&cell.y)
        && x.unsigned_abs() < COORDINATE_LIMIT
        && y.unsigned_abs() < COORDINATE_LIMIT
    {
        Ok(Coordinate::new(x, y))
    } else {
        Err(Error::OutOfRange(cell.clone()))
    }
}

/// The columns or rows from `first` to `last` inclusive, with a margin at each end.
fn with_margin(first: i64, last: i64) -> Range<i64> {
    let extra_margin = last.abs_diff(first) / EXTRA_MARGIN_DIVISOR;
    let margin = MIN_NEW_MARGIN + extra_margin as i64;
    let start = first - margin;
    let end = last + 1 + margin;
    start..end
}

/// The width and height of a board, if its cells fit in memory and can be counted in an `isize`.
fn checked_size(
    columns: &Range<i64>,
    rows: &Range<i64>,
    control: &Control,
) -> Result<(usize, usize), Error> {
    let width = columns.end.abs_diff(columns.start);
    let height = rows.end.abs_diff(rows.start);
    let cell_count = BigUint::from(width) * height;
    // The board may be much larger than the pattern, because it covers the whole of a finite axis.
    control.check_memory(&cell_count / CELLS_PER_BYTE)?;
    if isize::try_from(&cell_count).is_err() {
        return Err(Error::SizeLimit(
            "the board has more cells than this machine can address".into(),
        ));
    }
    Ok((width as usize, height as usize))
}

/// The fewest slabs that keep each slab within [`MAX_CELLS_PER_SLAB`]. The number is rounded up to
/// a multiple of the number of threads that the board can keep busy.
fn choose_slab_count(width: usize, height: usize, lanes: usize, max_threads: usize) -> usize {
    let cell_count = width * height;
    let threads_with_enough_cells = cell_count / MIN_CELLS_PER_THREAD;
    // A thread needs one slab, whose bands must each be tall enough for a halo of one row.
    let min_rows_per_thread = lanes * BAND_ROWS_PER_HALO_ROW;
    let threads_with_enough_rows = height / min_rows_per_thread;
    let useful_threads = max_threads
        .min(threads_with_enough_cells)
        .min(threads_with_enough_rows)
        .max(1);

    let min_slabs = cell_count.div_ceil(MAX_CELLS_PER_SLAB);
    // With this many slabs, each band has just one row.
    let max_slabs = height.div_ceil(lanes);
    min_slabs.next_multiple_of(useful_threads).min(max_slabs)
}

fn choose_halo_depth(topology: Topology, width: usize, band_height: usize, lanes: usize) -> usize {
    // Where edges are shifted or twisted as they join, only the first cell past an edge is defined.
    // So a pass can be only one generation long.
    if topology.is_skewed() {
        return 1;
    }
    // A pass computes all its generations in one sweep down the bands, each generation two rows
    // behind the one before. So two rows of every band are in use for each generation.
    let row_bytes = width.div_ceil(CELLS_PER_BYTE as usize);
    let bytes_per_generation = 2 * row_bytes * lanes;
    let generations_that_fit = CACHE_BYTES / bytes_per_generation;
    let max_for_cache = generations_that_fit.max(GENERATIONS_REGARDLESS_OF_CACHE);
    let max_for_band = band_height / BAND_ROWS_PER_HALO_ROW;
    max_for_band
        .min(max_for_cache)
        .clamp(1, MAX_GENERATIONS_PER_PASS)
}

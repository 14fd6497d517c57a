//! Tiles for Larger than Life rules, in which a cell counts the alive cells within some *range*.
//!
//! The tiles are large, and larger for a longer range. So a *visit*, which advances a tile by one
//! generation, computes only the rectangle of the tile that can change. It reads a [`Window`]: the
//! tile in the centre, and the nearest parts of the tiles around it.
//!
//! Cells are stored as [`RangeKernel`] takes them: in *strips* of 64 columns, in which each row has
//! one word for each *layer* of bits. [`strips`](super::strips) has a picture.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use gol_core::{Coordinate, LargerThanLife, Rectangle};
use gol_kernel::{GenerationSpan, RangeKernel};

use super::strips::{
    RowFragment, STRIP_WIDTH, alive_cells, bounding_box_in_strip, columns_in_strip,
    strips_overlapping, widened_to_strips,
};
use super::{TileChange, TileKind};
use crate::geometry::{bounding_box_of_bits, negate, union_of};
use crate::window::{Window, WindowPart};

/// A tile's side is about this many times the range. A visit also reads a margin that is about as
/// wide as the range. At this ratio, the margin has about half the area of the tile.
const RANGES_PER_SIDE: usize = 8;

/// The margin takes at least one whole strip, so a tile with a shorter side would waste much work.
const MIN_TILE_SIDE: usize = 256;

/// The kernel counts neighbours from a table of running sums, with an entry for each cell of the
/// tile. With a longer side, that table would be too large.
const MAX_TILE_SIDE: usize = 2048;

/// An estimate of how fast the kernel reads its table, for estimating the time of a visit.
const BYTES_READ_PER_NANOSECOND: usize = 200;

const CELLS_PER_BYTE: usize = 8;

pub(crate) struct LongRangeKind {
    kernel: RangeKernel,
    range: usize,
    /// The width and height of a tile, in cells. It is a whole number of strips.
    side: usize,
    /// The furthest that a cell can be born outside a rectangle around the alive cells. It is
    /// `None` if a cell can be born anywhere.
    max_birth_distance: Option<i64>,
    /// The kernel's scratch buffers that are not in use. Visits reuse them to save allocating.
    spare_buffers: Mutex<Vec<Vec<u32>>>,
}

pub(crate) struct LongRangeTile {
    /// The cells, in strips.
    words: Vec<u64>,
    /// The smallest rectangle around the cells that are not in state 0.
    occupied: Option<Rectangle>,
}

/// New contents for a part of a tile.
pub(crate) struct Patch {
    /// The cells that were computed.
    area: Rectangle,
    /// The new words for the rows of `area`, in each strip that it overlaps.
    words: Vec<u64>,
}

impl LongRangeKind {
    pub(crate) fn new(rule: &LargerThanLife, kernel: RangeKernel) -> Self {
        let range = usize::from(rule.range());
        let side = (RANGES_PER_SIDE * range)
            .next_multiple_of(STRIP_WIDTH as usize)
            .clamp(MIN_TILE_SIDE, MAX_TILE_SIDE);
        Self {
            kernel,
            range,
            side,
            max_birth_distance: max_birth_distance(rule),
            spare_buffers: Mutex::default(),
        }
    }

    fn lock_spare_buffers(&self) -> MutexGuard<'_, Vec<Vec<u32>>> {
        self.spare_buffers
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// The indices of a tile's words that hold the rows of `area` in one strip.
    fn word_indices(&self, strip: i64, area: Rectangle) -> Range<usize> {
        let start = self.word_index(strip, area.top_left.y);
        let end = self.word_index(strip, area.bottom_right.y + 1);
        start..end
    }

    /// The index of a tile's word for layer 0 of row `y` in one strip.
    fn word_index(&self, strip: i64, y: i64) -> usize {
        let earlier_rows = strip as usize * self.side + y as usize;
        earlier_rows * self.kernel.layer_count()
    }

    /// The number of words that the rows of `area` take in each strip.
    fn words_per_strip(&self, area: Rectangle) -> usize {
        area.height() as usize * self.kernel.layer_count()
    }

    /// The rectangle of the window's centre tile that can change, or `None` if no cell can.
    fn area_to_compute(&self, window: &Window<'_, LongRangeTile>) -> Option<Rectangle> {
        let Some(max_birth_distance) = self.max_birth_distance else {
            // A cell can be born anywhere, so the empty parts of the window cannot be left out.
            return Some(window.affected);
        };
        let occupied = union_of(window.parts.iter().map(occupied_area))?;
        occupied
            .grown(max_birth_distance)
            .intersection(window.affected)
    }

    /// The alive cells that the kernel needs in order to compute `area`. These are the cells of the
    /// strips that `area` overlaps, and of a margin. The result is in strips too, with only one
    /// layer.
    fn read_alive_cells(&self, window: &Window<'_, LongRangeTile>, area: Rectangle) -> Vec<u64> {
        let region = widened_to_strips(area).grown(self.kernel.margin() as i64);
        let strip_count = region.width().div_ceil(STRIP_WIDTH as u64);
        let mut output = vec![0; (strip_count * region.height()) as usize];
        for part in &window.parts {
            self.draw_alive_cells(part, region, &mut output);
        }
        output
    }

    /// Draws the alive cells of `part` on `output`, which covers the window's rectangle `region`.
    fn draw_alive_cells(
        &self,
        part: &WindowPart<'_, LongRangeTile>,
        region: Rectangle,
        output: &mut [u64],
    ) {
        let Some(area_in_window) = occupied_area(part).and_then(|area| area.intersection(region))
        else {
            return;
        };
        let area_in_tile = area_in_window.shifted(negate(part.tile_top_left));
        let output_height = region.height() as usize;
        let first_output_row = (area_in_window.top_left.y - region.top_left.y) as usize;

        for strip in strips_overlapping(area_in_tile) {
            let words = &part.tile.words[self.word_indices(strip, area_in_tile)];
            let columns = columns_in_strip(strip, area_in_tile);
            // A strip of the tile may straddle two strips of the output. Each of its rows is then
            // drawn in two fragments.
            let left_in_output = strip * STRIP_WIDTH + part.tile_top_left.x - region.top_left.x;
            for fragment in RowFragment::of_row_at(left_in_output) {
                if fragment.has_any_of(columns) {
                    let start = fragment.strip as usize * output_height + first_output_row;
                    self.draw_alive_rows(words, columns, fragment, &mut output[start..]);
                }
            }
        }
    }

    /// For each row in `words`, draws one fragment of its alive cells on a row of `output`. Only
    /// the cells in the mask `columns` are drawn.
    #[inline(always)]
    fn draw_alive_rows(
        &self,
        words: &[u64],
        columns: u64,
        fragment: RowFragment,
        output: &mut [u64],
    ) {
        let layer_count = self.kernel.layer_count();
        if layer_count == 1 {
            // With two states, each word is a row of alive cells, and this simpler loop is faster.
            for (output_row, alive) in output.iter_mut().zip(words) {
                *output_row |= fragment.cut_from(alive & columns);
            }
        } else {
            for (output_row, layers) in output.iter_mut().zip(words.chunks_exact(layer_count)) {
                *output_row |= fragment.cut_from(alive_cells(layers) & columns);
            }
        }
    }

    /// Copies the rows of `area` from each strip that it overlaps. `None` is an empty tile.
    fn read_words(&self, tile: Option<&LongRangeTile>, area: Rectangle) -> Vec<u64> {
        let words_per_strip = self.words_per_strip(area);
        let mut words = vec![0; words_per_strip * strips_overlapping(area).count()];
        if let Some(tile) = tile {
            let copies = words.chunks_exact_mut(words_per_strip);
            for (strip, copy) in strips_overlapping(area).zip(copies) {
                copy.copy_from_slice(&tile.words[self.word_indices(strip, area)]);
            }
        }
        words
    }

    /// Advances `words`, which hold the rows of `area`, by one generation.
    fn run_kernel(
        &self,
        words: &mut [u64],
        area: Rectangle,
        alive_cells: &[u64],
        span: GenerationSpan,
    ) {
        let mut buffer = self.lock_spare_buffers().pop().unwrap_or_default();
        let height = area.height() as usize;
        self.kernel
            .advance(words, height, alive_cells, span, &mut buffer);
        self.lock_spare_buffers().push(buffer);
    }

    /// The kernel computes whole strips, but its results are valid only within the patch's area.
    /// This restores the other columns of the patch from `old_words`. It returns the smallest
    /// rectangle around the cells that then differ, or `None` if none do.
    fn trim_patch(&self, patch: &mut Patch, mut old_words: Vec<u64>) -> Option<Rectangle> {
        let words_per_strip = self.words_per_strip(patch.area);
        let new_strips = patch.words.chunks_exact_mut(words_per_strip);
        let old_strips = old_words.chunks_exact_mut(words_per_strip);
        let layer_count = self.kernel.layer_count();
        let top = patch.area.top_left.y;

        let strips = strips_overlapping(patch.area).zip(new_strips.zip(old_strips));

        let mut changed_area = None;
        for (strip, (new_strip, old_strip)) in strips {
            let columns = columns_in_strip(strip, patch.area);
            for (new_word, old_word) in new_strip.iter_mut().zip(old_strip.iter_mut()) {
                // The changes that are within `columns`.
                let changed_cells = (*new_word ^ *old_word) & columns;
                // Apply only those changes to the old word, so the other columns keep their old
                // cells.
                *new_word = *old_word ^ changed_cells;
                // The old word is no longer needed, so it stores the changes, to save allocating.
                *old_word = changed_cells;
            }
            let changes = old_strip;
            let changed_in_strip = bounding_box_in_strip(changes, layer_count, strip, top);
            changed_area = union_of([changed_area, changed_in_strip]);
        }
        changed_area
    }

    /// The smallest rectangle around the tile's cells that are not in state 0, given that they all
    /// lie within `search_area`.
    fn find_occupied(&self, tile: &LongRangeTile, search_area: Rectangle) -> Option<Rectangle> {
        let occupied_by_strip = strips_overlapping(search_area).map(|strip| {
            let words = &tile.words[self.word_indices(strip, search_area)];
            bounding_box_in_strip(
                words,
                self.kernel.layer_count(),
                strip,
                search_area.top_left.y,
            )
        });
        union_of(occupied_by_strip)
    }
}

/// The furthest that a cell can be born outside a rectangle around the alive cells, or `None` if a
/// cell can be born with no alive neighbours.
///
/// A row of a neighbourhood has at most `2 * range + 1` cells. So a birth needs alive cells in some
/// minimum number of rows, `rows_needed`. A cell at distance `d` above or below the rectangle sees
/// at most `range + 1 - d` of the rectangle's rows. So a birth needs
/// `d <= range + 1 - rows_needed`. The same holds for columns, to the left and right.
fn max_birth_distance(rule: &LargerThanLife) -> Option<i64> {
    // A rule with B0 (birth with no alive neighbours) is run as two rules that take turns.
    // If `rule` has no B0, or has more than two states, the pair is just two copies of `rule`.
    let [even_rule, odd_rule] = rule.without_b0();
    let min_neighbours =
        min_neighbours_for_birth(&even_rule).min(min_neighbours_for_birth(&odd_rule));
    if min_neighbours == 0 {
        return None;
    }
    let range = u32::from(rule.range());
    let max_neighbours_per_row = 2 * range + 1;
    let rows_needed = min_neighbours.div_ceil(max_neighbours_per_row);
    Some((range + 1).saturating_sub(rows_needed).into())
}

/// The fewest alive neighbours with which a cell is born, or `u32::MAX` if no cell ever is.
fn min_neighbours_for_birth(rule: &LargerThanLife) -> u32 {
    match rule.birth().first() {
        Some(lowest_counts) => *lowest_counts.start(),
        None => u32::MAX,
    }
}

/// A rectangle around the cells of `part` that are not in state 0, as positions in the window.
fn occupied_area(part: &WindowPart<'_, LongRangeTile>) -> Option<Rectangle> {
    let occupied_in_tile = part.tile.occupied?;
    occupied_in_tile
        .shifted(part.tile_top_left)
        .intersection(part.cells)
}

impl TileKind for LongRangeKind {
    type Tile = LongRangeTile;
    type Update = Patch;

    const MAX_GENERATIONS_PER_STEP: usize = 1;

    fn side(&self) -> usize {
        self.side
    }

    fn reach(&self, _generations: usize) -> usize {
        self.range
    }

    fn alternates(&self) -> bool {
        self.kernel.has_alternating_rules()
    }

    fn tile_bytes(&self) -> u64 {
        let bytes_per_layer = self.side.pow(2) / CELLS_PER_BYTE;
        (bytes_per_layer * self.kernel.layer_count()) as u64
    }

    fn scratch_bytes(&self, threads: usize) -> u64 {
        let side_with_margins = self.side + 2 * self.kernel.margin();
        let alive_cells_bytes = side_with_margins.pow(2) / CELLS_PER_BYTE;
        let kernel_bytes = self
            .kernel
            .scratch_bytes(side_with_margins, side_with_margins);
        (threads * (alive_cells_bytes + kernel_bytes)) as u64
    }

    fn nanoseconds_per_visit(&self) -> u64 {
        let bytes_read_per_cell = self.kernel.bytes_read_per_cell();
        (self.side.pow(2) * bytes_read_per_cell / BYTES_READ_PER_NANOSECOND) as u64
    }

    fn empty_tile(&self) -> LongRangeTile {
        let word_count = self.tile_bytes() as usize / size_of::<u64>();
        LongRangeTile {
            words: vec![0; word_count],
            occupied: None,
        }
    }

    fn add_to_layer(
        &self,
        tile: &mut LongRangeTile,
        layer: usize,
        offset: Coordinate,
        rows: &[u64],
    ) {
        // The rows come from a pattern's blocks, which start at multiples of 64 columns. So they
        // line up with a strip.
        let start = self.word_index(offset.x / STRIP_WIDTH, offset.y) + layer;
        let words_of_layer = tile.words[start..]
            .iter_mut()
            .step_by(self.kernel.layer_count());
        for (word, row) in words_of_layer.zip(rows) {
            *word |= row;
        }
        let added_area = bounding_box_of_bits(rows).map(|area| area.shifted(offset));
        tile.occupied = union_of([tile.occupied, added_area]);
    }

    fn for_each_strip(
        &self,
        tile: &LongRangeTile,
        layer: usize,
        mut action: impl FnMut(Coordinate, &[u64]),
    ) {
        let Some(occupied) = tile.occupied else {
            return;
        };
        for strip in strips_overlapping(occupied) {
            let rows: Vec<u64> = tile.words[self.word_indices(strip, occupied)]
                .chunks_exact(self.kernel.layer_count())
                .map(|layers| layers[layer])
                .collect();
            let top_left = Coordinate::new(strip * STRIP_WIDTH, occupied.top_left.y);
            action(top_left, &rows);
        }
    }

    fn bounding_box(&self, tile: &LongRangeTile) -> Option<Rectangle> {
        tile.occupied
    }

    fn advance(
        &self,
        window: &Window<'_, LongRangeTile>,
        span: GenerationSpan,
    ) -> Option<TileChange<Patch>> {
        let area = self.area_to_compute(window)?;
        let alive_cells = self.read_alive_cells(window, area);
        let old_words = self.read_words(window.centre, area);

        let mut words = old_words.clone();
        self.run_kernel(&mut words, area, &alive_cells, span);
        let mut patch = Patch { area, words };
        let changed_area = self.trim_patch(&mut patch, old_words)?;
        Some(TileChange {
            update: patch,
            changed_area,
        })
    }

    fn apply(&self, tile: Option<LongRangeTile>, patch: Patch) -> Option<LongRangeTile> {
        let mut tile = tile.unwrap_or_else(|| self.empty_tile());
        let new_strips = patch.words.chunks_exact(self.words_per_strip(patch.area));
        for (strip, new_words) in strips_overlapping(patch.area).zip(new_strips) {
            tile.words[self.word_indices(strip, patch.area)].copy_from_slice(new_words);
        }

        let search_area = match tile.occupied {
            Some(previously_occupied) => previously_occupied.union(patch.area),
            None => patch.area,
        };
        tile.occupied = self.find_occupied(&tile, search_area);
        let is_empty = tile.occupied.is_none();
        if is_empty { None } else { Some(tile) }
    }
}

//! Draws the *soups*, or random patterns, of Catagolue, the online census of Life objects.
//!
//! A soup is identified by a *seed*, which is any text. The 256 bits of the seed's SHA-256 hash are
//! the soup's random cells, which is why Catagolue calls it a *hashsoup*. Its [`Symmetry`] says how
//! those cells are laid out, rotated and reflected.

use gol::{Control, Coordinate, Orientation, Pattern, Rule};
use gol_objects::cells::{PackedRows, pattern_of_rows, rows_of_cells, set_bits, sorted};
use sha2::{Digest, Sha256};

use super::Symmetry;
use super::definitions::{HALF_TURN_ABOUT_LEFT_EDGE, RandomCells, Transform};

/// The random cells come in 16 *strips*, each a horizontal line of this many cells.
const STRIP_LENGTH: usize = 16;
/// A symmetric soup lies within `-RADIUS..RADIUS` on both axes.
const RADIUS: i64 = 16;
/// The memory limit for building one soup, which is far more than any soup needs.
const MAX_SOUP_BYTES: u64 = 1 << 20;

/// The 256 random cells. In each strip, the lowest bit is the leftmost cell.
type Strips = [u16; 16];

impl Symmetry {
    /// Catagolue's soup for `seed`, which is any text. The soup's random cells are the bits of the
    /// seed's SHA-256 hash.
    pub fn hashsoup(self, seed: &str) -> Pattern {
        let is_mirrored = false;
        self.soup(seed, is_mirrored)
    }

    /// The soup for `seed` in Catagolue's census of `rule`.
    ///
    /// Catagolue's search program draws the mirror image of [`hashsoup`](Self::hashsoup). This
    /// method returns the mirror image only if mirroring matters under `rule`, and otherwise the
    /// plain hashsoup.
    pub fn hashsoup_for_rule(self, seed: &str, rule: &Rule) -> Pattern {
        self.soup(seed, self.needs_mirror(seed, rule))
    }

    /// Whether [`hashsoup_for_rule`](Self::hashsoup_for_rule) gives the mirror image.
    pub fn needs_mirror(self, seed: &str, rule: &Rule) -> bool {
        let mirrored_rule = rule.turned(self.mirror_orientation(seed));
        let rule_is_symmetric = mirrored_rule.as_ref() == Some(rule);
        !rule_is_symmetric
    }

    /// The [`hashsoup`](Self::hashsoup) for `seed`, or its mirror image.
    pub fn soup(self, seed: &str, is_mirrored: bool) -> Pattern {
        let mut rows = PackedRows::new();
        self.draw(seed, is_mirrored, &mut rows);
        let control = Control::new().with_memory_limit(MAX_SOUP_BYTES);
        pattern_of_rows(&rows, &control).expect("a soup is far smaller than the memory limit")
    }

    /// Writes the cells of [`soup`](Self::soup) into `rows`, which must be empty.
    pub fn draw(self, seed: &str, is_mirrored: bool, rows: &mut PackedRows) {
        self.draw_unmirrored(seed, rows);
        if is_mirrored {
            *rows = reoriented(rows, self.mirror_orientation(seed));
        }
    }

    /// The orientation that turns a hashsoup into the soup that Catagolue's search program draws.
    fn mirror_orientation(self, seed: &str) -> Orientation {
        if self.name() == "C2_2" && !self.turns_about_left_edge(seed) {
            // For these soups the program also swaps x and y. A flip and a swap make a quarter
            // turn.
            Orientation::ROTATE_90
        } else {
            Orientation::FLIP_X
        }
    }

    /// Whether this is Catagolue's special case. A `C2_2` soup is normally symmetric under a half
    /// turn about the top edge of its first cell. If the seed starts with `l_`, the left edge is
    /// used instead.
    fn turns_about_left_edge(self, seed: &str) -> bool {
        self.name() == "C2_2" && seed.starts_with("l_")
    }

    fn draw_unmirrored(self, seed: &str, rows: &mut PackedRows) {
        let definition = self.definition();
        let strips = random_strips(seed);
        if let RandomCells::Rectangle { width } = definition.random_cells
            && definition.transforms.is_empty()
        {
            draw_rectangle(&strips, width, rows);
            return;
        }

        let transforms: &[Transform] = if self.turns_about_left_edge(seed) {
            &[HALF_TURN_ABOUT_LEFT_EDGE]
        } else {
            definition.transforms
        };
        let cells = select_cells(&strips, definition.random_cells);
        draw_with_all_images(cells, transforms, rows);
    }
}

/// The bits of the seed's hash. The highest bit of the first byte is the first cell.
fn random_strips(seed: &str) -> Strips {
    let hash: [u8; 32] = Sha256::digest(seed).into();
    std::array::from_fn(|index| {
        let bytes = [hash[2 * index], hash[2 * index + 1]];
        u16::from_be_bytes(bytes).reverse_bits()
    })
}

/// Lays the strips end to end, and starts a new row after every `width` cells.
fn draw_rectangle(strips: &Strips, width: usize, rows: &mut PackedRows) {
    let placed_strips = strips.iter().enumerate().map(|(index, &strip)| {
        let cells_before = index * STRIP_LENGTH;
        let x = (cells_before % width) as i64;
        let y = (cells_before / width) as i64;
        (Coordinate::new(x, y), u64::from(strip))
    });
    rows.extend(placed_strips);
}

/// Stacks the strips into a 16x16 square, and returns the alive cells that the soup starts from.
fn select_cells(strips: &Strips, random_cells: RandomCells) -> Vec<(i64, i64)> {
    let mut cells = Vec::new();
    let uses_whole_square = matches!(random_cells, RandomCells::Rectangle { .. });
    for (y, &strip) in (0..).zip(strips) {
        for x in set_bits(strip.into()) {
            let is_in_upper_triangle = x >= y;
            let is_in_lower_triangle = x <= y;
            if uses_whole_square || is_in_upper_triangle {
                cells.push((x, y));
            }
            if is_in_lower_triangle && let RandomCells::BothTriangles(transform) = random_cells {
                cells.push(transform(x, y));
            }
        }
    }
    cells
}

/// Draws the `pending` cells, and every cell that some sequence of the transforms takes them to.
fn draw_with_all_images(
    mut pending: Vec<(i64, i64)>,
    transforms: &[Transform],
    rows: &mut PackedRows,
) {
    let mut bitmap = [0u64; 2 * RADIUS as usize];
    while let Some((x, y)) = pending.pop() {
        let row = &mut bitmap[(y + RADIUS) as usize];
        let bit = 1 << (x + RADIUS);
        let is_new = (*row & bit) == 0;
        if is_new {
            *row |= bit;
            pending.extend(transforms.iter().map(|transform| transform(x, y)));
        }
    }
    let row_starts = (-RADIUS..RADIUS).map(|y| Coordinate::new(-RADIUS, y));
    rows.extend(row_starts.zip(bitmap));
}

/// The same cells, rotated or reflected.
fn reoriented(rows: &PackedRows, orientation: Orientation) -> PackedRows {
    let mut cells = Vec::new();
    for &(start, bits) in rows {
        for offset in set_bits(bits) {
            let cell = Coordinate::new(start.x + offset, start.y);
            cells.push(orientation.apply(cell));
        }
    }
    rows_of_cells(&sorted(cells))
}

//! How each of the twenty kinds of *soup*, or random pattern, is built. The kinds and their names
//! are those of Catagolue, the online census of Life objects.
//!
//! A soup starts from a rectangle of 256 random cells, whose top left cell is (0, 0). Rotations and
//! reflections then copy those cells until the whole is symmetric.

/// A rotation or a reflection, as a function from a cell's `(x, y)` to its new `(x, y)`.
pub(super) type Transform = fn(i64, i64) -> (i64, i64);

// These rotations turn about the middle of the cell (0, 0), about the middle of one of its edges,
// or about its top left corner.
pub(super) const HALF_TURN_ABOUT_CELL: Transform = |x, y| (-x, -y);
const HALF_TURN_ABOUT_TOP_EDGE: Transform = |x, y| (-x, -1 - y);
pub(super) const HALF_TURN_ABOUT_LEFT_EDGE: Transform = |x, y| (-1 - x, -y);
const HALF_TURN_ABOUT_CORNER: Transform = |x, y| (-1 - x, -1 - y);
pub(super) const QUARTER_TURN_ABOUT_CELL: Transform = |x, y| (y, -x);
const QUARTER_TURN_ABOUT_CORNER: Transform = |x, y| (y, -1 - x);

// The mirror lines of these reflections run through the cell (0, 0), or along its left or top edge.
pub(super) const FLIP_X_ABOUT_CELL: Transform = |x, y| (-x, y);
const FLIP_X_ABOUT_EDGE: Transform = |x, y| (-1 - x, y);
pub(super) const FLIP_Y_ABOUT_CELL: Transform = |x, y| (x, -y);
const FLIP_Y_ABOUT_EDGE: Transform = |x, y| (x, -1 - y);
pub(super) const TRANSPOSE: Transform = |x, y| (y, x);
pub(super) const ANTI_TRANSPOSE: Transform = |x, y| (-y, -x);

/// Which of the 256 random cells a soup uses, and where it puts them.
#[derive(Clone, Copy)]
pub(super) enum RandomCells {
    /// All of the cells, in rows of `width` cells.
    Rectangle { width: usize },
    /// The cells of the 16x16 square that are on or above its main diagonal.
    UpperTriangle,
    /// Both triangles of that square, each including the diagonal. The upper triangle stays in
    /// place, and the lower triangle is moved by the transform.
    BothTriangles(Transform),
}

const SQUARE: RandomCells = RandomCells::Rectangle { width: 16 };

/// One kind of soup.
#[derive(Clone, Copy)]
pub(super) struct Definition {
    pub(super) name: &'static str,
    pub(super) random_cells: RandomCells,
    /// These are applied to the random cells, and to the results, until no new cell appears.
    pub(super) transforms: &'static [Transform],
}

const fn define(
    name: &'static str,
    random_cells: RandomCells,
    transforms: &'static [Transform],
) -> Definition {
    Definition {
        name,
        random_cells,
        transforms,
    }
}

/// Every kind of soup. The first is the default.
pub(super) const DEFINITIONS: [Definition; 20] = [
    define("C1", SQUARE, &[]),
    define("C2_1", SQUARE, &[HALF_TURN_ABOUT_CELL]),
    define("C2_2", SQUARE, &[HALF_TURN_ABOUT_TOP_EDGE]),
    define("C2_4", SQUARE, &[HALF_TURN_ABOUT_CORNER]),
    define("C4_1", SQUARE, &[QUARTER_TURN_ABOUT_CELL]),
    define("C4_4", SQUARE, &[QUARTER_TURN_ABOUT_CORNER]),
    define("D2_+1", SQUARE, &[FLIP_Y_ABOUT_CELL]),
    define("D2_+2", SQUARE, &[FLIP_Y_ABOUT_EDGE]),
    define("D2_x", RandomCells::UpperTriangle, &[TRANSPOSE]),
    define("D4_+1", SQUARE, &[FLIP_X_ABOUT_CELL, FLIP_Y_ABOUT_CELL]),
    define("D4_+2", SQUARE, &[FLIP_X_ABOUT_EDGE, FLIP_Y_ABOUT_CELL]),
    define("D4_+4", SQUARE, &[FLIP_X_ABOUT_EDGE, FLIP_Y_ABOUT_EDGE]),
    define(
        "D4_x1",
        RandomCells::BothTriangles(QUARTER_TURN_ABOUT_CELL),
        &[TRANSPOSE, HALF_TURN_ABOUT_CELL],
    ),
    define(
        "D4_x4",
        RandomCells::BothTriangles(QUARTER_TURN_ABOUT_CORNER),
        &[TRANSPOSE, HALF_TURN_ABOUT_CORNER],
    ),
    define(
        "D8_1",
        RandomCells::UpperTriangle,
        &[TRANSPOSE, QUARTER_TURN_ABOUT_CELL],
    ),
    define(
        "D8_4",
        RandomCells::UpperTriangle,
        &[TRANSPOSE, QUARTER_TURN_ABOUT_CORNER],
    ),
    define("8x32", RandomCells::Rectangle { width: 32 }, &[]),
    define("4x64", RandomCells::Rectangle { width: 64 }, &[]),
    define("2x128", RandomCells::Rectangle { width: 128 }, &[]),
    define("1x256", RandomCells::Rectangle { width: 256 }, &[]),
];

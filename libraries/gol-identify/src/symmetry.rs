//! Catagolue's twenty kinds of soup. Fifteen of their names also say how symmetric a pattern is.

use std::fmt;
use std::str::FromStr;

use gol::{Control, Coordinate, Orientation, Pattern, Rule};
use sha2::{Digest, Sha256};

use gol_objects::cells::{Rows, bounding_box, pattern_of_rows, rows_of_cells, set_bits, sorted};
use gol_objects::orbit::shift_between;

type Map = fn(i64, i64) -> (i64, i64);

/// Which of the 256 random cells a soup starts from.
#[derive(Clone, Copy)]
enum Start {
    /// All, in rows of this length.
    Rows(usize),
    /// Those of the 16x16 square on and above its diagonal.
    Triangle,
    /// Those, and the ones on and below it, after this map.
    Triangles(Map),
}

const SQUARE: Start = Start::Rows(16);
const TRANSPOSE: Map = |x, y| (y, x);
const HALF_TURN_ON_A_CELL: Map = |x, y| (-x, -y);
const HALF_TURN_ON_A_CORNER: Map = |x, y| (-1 - x, -1 - y);
const QUARTER_TURN_ON_A_CELL: Map = |x, y| (y, -x);
const QUARTER_TURN_ON_A_CORNER: Map = |x, y| (y, -1 - x);

/// A soup is its start, and all images of that under the maps.
const SYMMETRIES: [(&str, Start, &[Map]); 20] = [
    ("C1", SQUARE, &[]),
    ("C2_1", SQUARE, &[HALF_TURN_ON_A_CELL]),
    ("C2_2", SQUARE, &[|x, y| (-x, -1 - y)]),
    ("C2_4", SQUARE, &[HALF_TURN_ON_A_CORNER]),
    ("C4_1", SQUARE, &[QUARTER_TURN_ON_A_CELL]),
    ("C4_4", SQUARE, &[QUARTER_TURN_ON_A_CORNER]),
    ("D2_+1", SQUARE, &[|x, y| (x, -y)]),
    ("D2_+2", SQUARE, &[|x, y| (x, -1 - y)]),
    ("D2_x", Start::Triangle, &[TRANSPOSE]),
    ("D4_+1", SQUARE, &[|x, y| (-x, y), |x, y| (x, -y)]),
    ("D4_+2", SQUARE, &[|x, y| (-1 - x, y), |x, y| (x, -y)]),
    ("D4_+4", SQUARE, &[|x, y| (-1 - x, y), |x, y| (x, -1 - y)]),
    (
        "D4_x1",
        Start::Triangles(QUARTER_TURN_ON_A_CELL),
        &[TRANSPOSE, HALF_TURN_ON_A_CELL],
    ),
    (
        "D4_x4",
        Start::Triangles(QUARTER_TURN_ON_A_CORNER),
        &[TRANSPOSE, HALF_TURN_ON_A_CORNER],
    ),
    (
        "D8_1",
        Start::Triangle,
        &[TRANSPOSE, QUARTER_TURN_ON_A_CELL],
    ),
    (
        "D8_4",
        Start::Triangle,
        &[TRANSPOSE, QUARTER_TURN_ON_A_CORNER],
    ),
    ("8x32", Start::Rows(32), &[]),
    ("4x64", Start::Rows(64), &[]),
    ("2x128", Start::Rows(128), &[]),
    ("1x256", Start::Rows(256), &[]),
];

/// A kind of soup, by Catagolue's name for it. The default is `C1`: 16x16 random cells.
///
/// `C2` and `C4` stay the same after a half or a quarter turn. `D2`, `D4` and `D8` have one, two or
/// four mirror lines, which are upright (`+`) or diagonal (`x`). The last digit is how many cells
/// meet at the centre, or lie across the one mirror line. `8x32`, `4x64`, `2x128` and `1x256` are
/// plain rectangles.
///
/// ```
/// let symmetry: gol_identify::Symmetry = "D8_1".parse()?;
/// assert_eq!(symmetry.hashsoup("k_test0").population(), 520u32.into());
/// # Ok::<(), gol_identify::UnknownSymmetry>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Symmetry(usize);

impl Symmetry {
    /// All twenty.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SYMMETRIES.len()).map(Self)
    }

    /// Catagolue's soup for this seed, which is any text. Its random cells are the bits of the
    /// seed's SHA-256.
    pub fn hashsoup(self, seed: &str) -> Pattern {
        self.soup(seed, false)
    }

    /// The soup that Catagolue's census of this rule has for a seed. Its search program draws the
    /// mirror image of [`hashsoup`](Self::hashsoup), so where the rule can tell the two apart, this
    /// is that image.
    pub fn hashsoup_under(self, seed: &str, rule: &Rule) -> Pattern {
        self.soup(seed, self.needs_mirror(seed, rule))
    }

    /// Whether [`hashsoup_under`](Self::hashsoup_under) gives the mirror image.
    pub fn needs_mirror(self, seed: &str, rule: &Rule) -> bool {
        !rule
            .turned(self.mirror(seed))
            .is_some_and(|turned| turned == *rule)
    }

    /// How lifelib's soup lies to ours. For one symmetry it also swaps x and y, which makes a
    /// quarter turn.
    fn mirror(self, seed: &str) -> Orientation {
        if SYMMETRIES[self.0].0 == "C2_2" && !seed.starts_with("l_") {
            Orientation::ROTATE_90
        } else {
            Orientation::FLIP_X
        }
    }

    /// The [soup](Self::hashsoup) for a seed, or its mirror image.
    pub fn soup(self, seed: &str, is_mirrored: bool) -> Pattern {
        let mut rows = Rows::new();
        self.draw(seed, is_mirrored, &mut rows);
        pattern_of_rows(&rows, &Control::new().with_memory_limit(1 << 20))
            .expect("a soup is a few blocks")
    }

    /// As [`soup`](Self::soup), into a list that is empty at first.
    pub fn draw(self, seed: &str, is_mirrored: bool, rows: &mut Rows) {
        self.draw_upright(seed, rows);
        if is_mirrored {
            let mirror = self.mirror(seed);
            let mut cells = Vec::new();
            for &(start, row) in rows.iter() {
                cells.extend(
                    set_bits(row).map(|x| mirror.of(Coordinate::new(start.x + x, start.y))),
                );
            }
            *rows = rows_of_cells(&sorted(cells));
        }
    }

    fn draw_upright(self, seed: &str, rows: &mut Rows) {
        let (name, start, maps) = SYMMETRIES[self.0];
        let hash: [u8; 32] = Sha256::digest(seed).into();
        let pieces = hash
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| u16::from_be_bytes(bytes).reverse_bits())
            .zip(0..);
        if let (Start::Rows(width), []) = (start, maps) {
            let corner =
                |at: usize| Coordinate::new((16 * at % width) as i64, (16 * at / width) as i64);
            return rows.extend(pieces.map(|(cells, at)| (corner(at), cells.into())));
        }
        // Catagolue turns the soups of these seeds about another point.
        let maps: &[Map] = if name == "C2_2" && seed.starts_with("l_") {
            &[|x, y| (-1 - x, -y)]
        } else {
            maps
        };
        let mut pending = Vec::new();
        for (x, y) in pieces.flat_map(|(cells, y)| {
            (0..16)
                .filter(move |x| (cells >> x) & 1 == 1)
                .map(move |x| (x, y))
        }) {
            let y = y as i64;
            if x >= y || matches!(start, Start::Rows(_)) {
                pending.push((x, y));
            }
            if let (Start::Triangles(map), true) = (start, x <= y) {
                pending.push(map(x, y));
            }
        }
        let mut square = [0u64; 32];
        while let Some((x, y)) = pending.pop() {
            let row = &mut square[(y + 16) as usize];
            let cell = 1 << (x + 16);
            if *row & cell == 0 {
                *row |= cell;
                pending.extend(maps.iter().map(|map| map(x, y)));
            }
        }
        rows.extend(
            square
                .into_iter()
                .zip(-16..)
                .map(|(cells, y)| (Coordinate::new(-16, y), cells)),
        );
    }

    /// The greatest symmetry that some cells have, wherever they are and whichever way they face.
    pub(crate) fn of(cells: &[Coordinate]) -> Self {
        let extent = bounding_box(cells.iter().copied());
        let keeps = |map: Map| {
            let image = sorted(cells.iter().map(|cell| map(cell.x, cell.y).into()));
            cells.is_empty() || shift_between(cells, &image).is_some()
        };
        let [across, down] = [extent.width(), extent.height()].map(|length| 2 - length % 2);
        let mirrors_x = keeps(|x, y| (-x, y));
        let mirrors_y = keeps(|x, y| (x, -y));
        let has_diagonal = keeps(TRANSPOSE) || keeps(|x, y| (-y, -x));
        let centre = across * down;
        let name = match (keeps(QUARTER_TURN_ON_A_CELL), keeps(HALF_TURN_ON_A_CELL)) {
            (true, _) if mirrors_x => format!("D8_{centre}"),
            (true, _) => format!("C4_{centre}"),
            (_, true) if mirrors_x => format!("D4_+{centre}"),
            (_, true) if has_diagonal => format!("D4_x{centre}"),
            (_, true) => format!("C2_{centre}"),
            _ if mirrors_x => format!("D2_+{across}"),
            _ if mirrors_y => format!("D2_+{down}"),
            _ if has_diagonal => "D2_x".into(),
            _ => "C1".into(),
        };
        name.parse()
            .expect("what has a diagonal or a quarter turn is as wide as it is tall")
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(SYMMETRIES[self.0].0)
    }
}

impl fmt::Debug for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Takes any case, and `G` for `C` or `H` for `D`, which is how Catagolue names the same soups
/// searched on a GPU.
impl FromStr for Symmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let name = text
            .trim()
            .to_ascii_uppercase()
            .replace('G', "C")
            .replace('H', "D");
        let known = SYMMETRIES
            .iter()
            .position(|(known, ..)| known.eq_ignore_ascii_case(&name));
        known.map(Self).ok_or_else(|| UnknownSymmetry(text.into()))
    }
}

/// A name that is not that of a [`Symmetry`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no symmetry is named {0:?}: they are {names}", names = SYMMETRIES.map(|(name, ..)| name).join(", "))]
pub struct UnknownSymmetry(String);

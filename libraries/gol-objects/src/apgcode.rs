//! Writes apgcodes: the standard names that Catagolue, the online census, gives to objects.
//!
//! The glider's apgcode is `xq4_153`. The prefix says what kind of object it is: `xs` and the
//! population for a still life, `xp` and the period for an oscillator, or `xq` and the period for a
//! spaceship.
//!
//! The text after the underscore encodes the cells. They are cut into horizontal *strips*, five
//! cells high, with a `z` between one strip and the next. Each column of a strip is one digit in
//! base 32, in which the top cell is the lowest bit:
//!
//! ```text
//! O O O    the top row is worth 1,
//! . . O    the second row 2,
//! . O .    and the third row 4
//! 1 5 3
//! ```

use std::fmt::Display;

use gol::{Apgcode, Coordinate, Reader};

use crate::cells::{Cells, bounding_box, sorted};
use crate::list_rule::ListRule;
use crate::orbit::Orbit;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP_HEIGHT: usize = 5;
/// Catagolue's limit on the area of the bounding box, including a border of one cell.
const MAX_AREA: u64 = 40_000;
/// Catagolue's limit on the number of characters after the underscore.
const MAX_CHARACTERS: usize = 1280;
/// The most cells that a code can hold, since a character holds only one column of a strip.
const MAX_POPULATION: usize = STRIP_HEIGHT * MAX_CHARACTERS;

/// The apgcode of an object, given its *orbit*: the list of its phases.
///
/// Every phase is encoded in every orientation that leaves the rule unchanged. The shortest
/// encoding is chosen, and ties go to the first in ASCII order. If no phase is small enough to
/// encode, the code is that of an [`oversized`] object.
pub fn canonical(orbit: &Orbit, rule: &ListRule) -> String {
    let period = orbit.period() as u64;
    let population = orbit.phases[0].len();
    match best_encoding(orbit, rule) {
        Some(encoding) => {
            let kind = kind_and_number(period, orbit.moves(), population);
            format!("x{kind}_{encoding}")
        }
        None => oversized(period, orbit.moves(), population),
    }
}

/// The apgcode of an object that is too large to encode, such as `ov_p30` for an oscillator.
/// `population` may be a `usize` or a `BigUint`.
pub fn oversized(period: u64, moves: bool, population: impl Display) -> String {
    format!("ov_{}", kind_and_number(period, moves, population))
}

/// The cells that an apgcode encodes. Returns `None` if the code is invalid, or is of a kind that
/// holds no cells, such as `ov_p30`.
pub fn decode(apgcode: &str) -> Option<Cells> {
    if !Apgcode::parse(apgcode)?.has_cells {
        return None;
    }
    let loaded = Reader::new().read_bytes(apgcode).ok()?;
    let cells = loaded.file.universe.pattern().cells().ok()?;
    Some(sorted(cells))
}

/// The part of the prefix that describes the object, such as `q4` for the glider.
fn kind_and_number(period: u64, moves: bool, population: impl Display) -> String {
    if moves {
        format!("q{period}")
    } else if period == 1 {
        format!("s{population}")
    } else {
        format!("p{period}")
    }
}

/// The text after the underscore of the [`canonical`] code, or `None` if every phase is too large.
fn best_encoding(orbit: &Orbit, rule: &ListRule) -> Option<String> {
    let mut best: Option<String> = None;
    for (phase, cells) in orbit.phases.iter().enumerate() {
        // A code is read back as generation 0. So if the rule makes empty space flash on in odd
        // generations, no code can describe those phases.
        if rule.is_background_flashed_on(orbit.parity_of(phase)) || cells.len() > MAX_POPULATION {
            continue;
        }
        for symmetry in &rule.symmetries {
            let turned_cells = cells.iter().map(|&cell| symmetry.apply(cell));
            let max_characters = best.as_ref().map_or(MAX_CHARACTERS, String::len);
            let Some(encoding) = encode(turned_cells, max_characters) else {
                continue;
            };
            if best.as_ref().is_none_or(|best| is_better(&encoding, best)) {
                best = Some(encoding);
            }
        }
    }
    best
}

/// Whether `a` is shorter than `b`, or is equally long and earlier in ASCII order.
fn is_better(a: &str, b: &str) -> bool {
    (a.len(), a) < (b.len(), b)
}

/// Encodes one phase in one orientation. Returns `None` if its bounding box is too large, or if the
/// text would be longer than `max_characters`.
fn encode(
    cells: impl Iterator<Item = Coordinate> + Clone,
    max_characters: usize,
) -> Option<String> {
    let bounds = bounding_box(cells.clone());
    let area_with_border = (bounds.width() + 2).saturating_mul(bounds.height() + 2);
    if area_with_border > MAX_AREA {
        return None;
    }

    // Each byte is one column of one strip, and the strips follow each other from the top down.
    let width = bounds.width() as usize;
    let strip_count = (bounds.height() as usize).div_ceil(STRIP_HEIGHT);
    let mut columns = vec![0u8; width * strip_count];
    for cell in cells {
        let x = (cell.x - bounds.top_left.x) as usize;
        let y = (cell.y - bounds.top_left.y) as usize;
        let strip = y / STRIP_HEIGHT;
        let row_in_strip = y % STRIP_HEIGHT;
        columns[strip * width + x] |= 1 << row_in_strip;
    }
    // Each occupied column takes a character. So counting them often shows that the text would be
    // too long, without writing it.
    let occupied_columns = columns.iter().filter(|&&column| column != 0).count();
    if occupied_columns > max_characters {
        return None;
    }

    let mut text = String::with_capacity(2 * columns.len().min(max_characters));
    for strip in columns.chunks(width) {
        write_strip(strip, &mut text);
        text.push('z');
    }
    text.pop(); // The last strip has no `z` after it.
    (text.len() <= max_characters).then_some(text)
}

/// Appends the columns of one strip. Empty columns at its right end are left out.
fn write_strip(columns: &[u8], text: &mut String) {
    let mut gap = 0;
    for &column in columns {
        if column == 0 {
            gap += 1;
        } else {
            write_gap(gap, text);
            gap = 0;
            text.push(DIGITS[usize::from(column)].into());
        }
    }
}

/// Appends a gap of empty columns. Gaps of 1, 2 and 3 are written as `0`, `w` and `x`, and gaps of
/// 4 to 39 as `y0` to `yz`.
fn write_gap(mut empty_columns: usize, text: &mut String) {
    const MIN_LONG_GAP: usize = 4;
    const MAX_LONG_GAP: usize = 39;
    const SHORT_GAPS: [&str; MIN_LONG_GAP] = ["", "0", "w", "x"];

    while empty_columns >= MIN_LONG_GAP {
        let length = empty_columns.min(MAX_LONG_GAP);
        text.push('y');
        text.push(DIGITS[length - MIN_LONG_GAP].into());
        empty_columns -= length;
    }
    text.push_str(SHORT_GAPS[empty_columns]);
}

//! The runs of an RLE or MCell body.
//!
//! In a soup, whether the next byte is a digit, `b` or `o` cannot be predicted, and a parser that
//! branches on it is several times slower than one that does not. So eight bytes at a time are
//! looked up in a table, and only those with something rare among them are read item by item.

use gol_core::{Canvas, Coordinate};

use crate::FileError;
use crate::read::draft::Draft;
use crate::read::layers::Layers;
use crate::read::text::{Text, is_margin};

/// No body is wider or taller than this, so that places fit in 64 bits wherever it starts.
const LONGEST: u64 = 1 << 62;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Rle,
    /// Lines start with `#L`, and there is no `!`. With more than 24 colours, states have prefixes.
    MCell {
        has_prefixes: bool,
    },
}

pub(super) struct Body {
    pub(super) layers: Layers,
    /// The longest row and the number of rows, dead cells included.
    pub(super) size: (u64, u64),
    /// Dead cells included.
    pub(super) last_row_length: u64,
    /// Just after the `!`, if there is one.
    pub(super) end: Option<usize>,
}

/// For a byte and the one before it, the run that ends there: its cells above `LENGTH_BITS`, and
/// its length below. A count or a line end alone is a run of no cells, and the rest are `RARE`.
static RUNS: [u16; 1 << 16] = {
    let mut runs = [RARE; 1 << 16];
    let mut before = 0;
    while before < 256 {
        let is_count = (before as u8).is_ascii_digit();
        if before != b'0' as usize {
            let length = if is_count {
                before as u16 - b'0' as u16
            } else {
                1
            };
            runs[((b'b' as usize) << 8) | before] = length;
            runs[((b'o' as usize) << 8) | before] = (((1 << length) - 1) << LENGTH_BITS) | length;
        }
        let mut digit = b'0';
        while digit <= b'9' && !is_count {
            runs[((digit as usize) << 8) | before] = 0;
            runs[((b'\n' as usize) << 8) | before] = 0;
            digit += 1;
        }
        before += 1;
    }
    runs
};
const LENGTH_BITS: u32 = 6;
const RARE: u16 = 1 << 15;

/// Gathers runs into words that lie on the canvas's own lattice.
struct Pen {
    layers: Layers,
    left: i64,
    /// The first cell of `word`.
    place: Coordinate,
    word: u64,
    /// Cells of `word` that are behind the pen: fewer than 64.
    used: u32,
    size: (u64, u64),
    row: u64,
}

impl Pen {
    fn new(corner: Coordinate, layers: Layers) -> Self {
        let place = Coordinate::new(corner.x & !63, corner.y);
        let used = (corner.x & 63) as u32;
        Self {
            layers,
            left: corner.x,
            place,
            word: 0,
            used,
            size: (0, 0),
            row: 0,
        }
    }

    fn column(&self) -> u64 {
        (self.place.x + i64::from(self.used)).abs_diff(self.left)
    }

    /// Takes up to 64 cells.
    #[inline(always)]
    fn cells(&mut self, cells: u64, length: u32) -> Result<(), gol_core::Error> {
        let wide = u128::from(cells) << (self.used % 64);
        self.word |= wide as u64;
        self.used += length;
        if self.used >= 64 {
            self.flush()?;
            (self.word, self.used, self.place.x) =
                ((wide >> 64) as u64, self.used - 64, self.place.x + 64);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), gol_core::Error> {
        match std::mem::take(&mut self.word) {
            0 => Ok(()),
            word => self.layers.occupied.draw(self.place, &[word]),
        }
    }

    fn run(&mut self, state: u8, length: u64, draft: &Draft<'_>) -> Result<(), FileError> {
        if self.column() + length > LONGEST {
            return Err(FileError::invalid(
                "the run count is too large: a row holds at most 2^62 cells",
            ));
        }
        if state != 0 {
            if length > 64 {
                draft
                    .control
                    .check_memory(u128::from(length / 64) * Canvas::BYTES_PER_BLOCK as u128)?;
            }
            if state > 1 {
                self.layers.paint(
                    Coordinate::new(self.place.x + i64::from(self.used), self.place.y),
                    length,
                    state,
                )?;
            }
            (0..length / 64).try_for_each(|_| self.cells(u64::MAX, 64))?;
            return Ok(self.cells((1 << (length % 64)) - 1, (length % 64) as u32)?);
        }
        if length >= 64 {
            self.flush()?;
            self.place.x += (length & !63) as i64;
        }
        Ok(self.cells(0, (length % 64) as u32)?)
    }

    fn end_rows(&mut self, count: u64) -> Result<(), FileError> {
        self.flush()?;
        if self.row + count > LONGEST {
            return Err(FileError::invalid(
                "the run count is too large: there are at most 2^62 rows",
            ));
        }
        self.size = (
            self.size.0.max(self.column()),
            self.row + count.max(u64::from(self.column() > 0)),
        );
        self.row += count;
        (self.place, self.used) = (
            Coordinate::new(self.left & !63, self.place.y + count as i64),
            (self.left & 63) as u32,
        );
        Ok(())
    }

    /// Takes common runs from `at`, which must start an item, and returns where the next item
    /// starts.
    fn common_runs(&mut self, bytes: &[u8], mut at: usize) -> Result<usize, gol_core::Error> {
        while let Some(window) = bytes
            .get(at.wrapping_sub(1)..)
            .and_then(<[u8]>::first_chunk::<9>)
        {
            let mut cells = 0;
            let mut length = 0;
            let mut flags = 0;
            for pair in window.array_windows() {
                let run = RUNS[usize::from(u16::from_le_bytes(*pair))];
                cells |= u64::from(run >> LENGTH_BITS) << (length % 64);
                length += u32::from(run);
                flags |= run;
            }
            if flags & RARE != 0 {
                break;
            }
            self.cells(cells, length % 64)?;
            at += 8;
        }
        Ok(at - usize::from(at > 0 && bytes[at - 1].is_ascii_digit()))
    }
}

/// The letter that completes a state such as `pA`, and the bytes up to its end. A line may be
/// wrapped between the two.
fn letter_after_a_prefix(bytes: &[u8]) -> Option<(u8, usize)> {
    let mut rest = bytes;
    while let [b'#', b'L', after @ ..] | [b'\n' | b' ' | b'\t' | b'>', after @ ..] = rest {
        rest = after;
    }
    rest.first()
        .filter(|letter| (b'A'..=b'X').contains(letter))
        .map(|&letter| (letter, bytes.len() - rest.len() + 1))
}

/// Reads runs up to a `!` or the end of the text, with the first cell at `corner`.
pub(super) fn read(
    text: Text<'_>,
    dialect: Dialect,
    corner: Coordinate,
    draft: &mut Draft<'_>,
) -> Result<Body, FileError> {
    let bytes = text.as_bytes();
    let mut pen = Pen::new(
        corner,
        Layers::new(draft.setting.states_in_the_file(), draft.control),
    );
    let is_lettered = draft.setting.has_lettered_states();
    let mut at = 0;
    let mut slow_until = 1;
    let mut end = None;
    // The count being read, and where it starts.
    let mut count: Option<(u64, usize)> = None;
    // Where the first `B` is, and whether a `.` or an `A` was seen: together they are ambiguous.
    let mut capital_b = None;
    let mut lettered = false;
    while at < bytes.len() && end.is_none() {
        if at >= slow_until && count.is_none() && dialect == Dialect::Rle {
            at = pen
                .common_runs(bytes, at)
                .map_err(|error| FileError::from(error).at(text.offset + at))?;
            slow_until = at + 8;
        }
        let Some(&symbol) = bytes.get(at) else { break };
        let here = text.offset + at;
        let start = count.map_or(text.offset + at, |(_, start)| start);
        at += 1;
        let state = match symbol {
            b'0'..=b'9' => {
                let more = count
                    .map_or(0, |(count, _)| count)
                    .checked_mul(10)
                    .map(|tens| tens.saturating_add(u64::from(symbol - b'0')));
                let too_large = || {
                    FileError::invalid("the run count is too large: the limit is 2^62").at(start)
                };
                count = Some((
                    more.filter(|&count| count <= LONGEST)
                        .ok_or_else(too_large)?,
                    start,
                ));
                continue;
            }
            b'\n' | b' ' | b'\t' | b'\x0c' => continue,
            b'>' if text[..at]
                .trim_end_matches(|c| c != '\n' && is_margin(c))
                .ends_with('\n') =>
            {
                at = text.skip(at).trim_start_by(is_margin).offset - text.offset;
                continue;
            }
            b'#' => {
                let line = text.skip(at - 1).split_line().0;
                let has_cells = dialect != Dialect::Rle && line.after("#L").is_some();
                let starts_a_line = || {
                    text[..at - 1]
                        .rsplit('\n')
                        .next()
                        .is_some_and(|before| before.chars().all(is_margin))
                };
                if dialect != Dialect::Rle && !has_cells && !starts_a_line() {
                    return Err(text.unexpected(at - 1, "a count, a cell or the end of a row ($)"));
                }
                at += if has_cells { 1 } else { line.len() - 1 };
                if dialect == Dialect::Rle {
                    draft.marked_comment(line.trimmed())?;
                }
                slow_until = at + 1;
                continue;
            }
            b'!' => {
                (count, end) = (None, Some(here + 1));
                continue;
            }
            b'$' => None,
            // Under two states, B, O and X are cells typed in capitals.
            b'p'..=b'y'
                if let Some((letter, length)) = letter_after_a_prefix(&bytes[at..])
                    && (is_lettered || !b"BOX".contains(&letter)) =>
            {
                at += length;
                Some(u32::from(symbol - b'o') * 24 + u32::from(letter - b'A') + 1)
            }
            b'a'..=b'j'
                if dialect == (Dialect::MCell { has_prefixes: true })
                    && let Some((letter, length)) = letter_after_a_prefix(&bytes[at..]) =>
            {
                at += length;
                Some(u32::from(symbol - b'a' + 1) * 24 + u32::from(letter - b'A') + 1)
            }
            b'B' if !is_lettered && dialect == Dialect::Rle => {
                capital_b = capital_b.or(Some(here));
                Some(0)
            }
            b'O' | b'X' | b'Y' | b'Z' if !is_lettered && dialect == Dialect::Rle => Some(1),
            b'.' | b'A'..=b'X' => {
                lettered = true;
                Some(if symbol == b'.' {
                    0
                } else {
                    u32::from(symbol - b'A') + 1
                })
            }
            b'a' if dialect != Dialect::Rle => Some(1),
            b'b' if dialect == Dialect::Rle => Some(0),
            b'o'..=b'z' if dialect == Dialect::Rle => Some(1),
            _ => {
                return Err(text.unexpected(
                    at - 1,
                    "a count, a cell (b or o), the end of a row ($) or of the pattern (!)",
                ));
            }
        };
        let length = match count.take() {
            Some((0, _)) => {
                return Err(
                    FileError::invalid("a run count of 0 is ambiguous. Remove the run").at(start),
                );
            }
            count => count.map_or(1, |(count, _)| count),
        };
        let outcome = match state {
            Some(state) => pen.run(draft.cell_state(state, here)?, length, draft),
            None => pen.end_rows(length),
        };
        outcome.map_err(|error| error.at(start))?;
    }
    if let Some((_, start)) = count {
        return Err(FileError::invalid(
            "the pattern ends early, in the middle of a run. Copy it again",
        )
        .at(start));
    }
    if let Some(place) = capital_b.filter(|_| lettered) {
        draft.cell_state(2, place)?;
    }
    let last_row_length = pen.column();
    pen.end_rows(0)?;
    Ok(Body {
        layers: pen.layers,
        size: pen.size,
        last_row_length,
        end,
    })
}

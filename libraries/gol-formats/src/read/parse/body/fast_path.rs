//! Reads the most common runs of an RLE eight bytes at a time, without branching on each byte.
//!
//! A *run* is an optional count, and then `b` for dead cells or `o` for alive ones. In a random
//! pattern the processor cannot predict whether the next byte is a digit, `b` or `o`, and a parser
//! that branches on that is several times slower than one that does not.
//!
//! If a count has only one digit, then the whole run fits in two bytes. So each byte is looked up
//! in a table, together with the previous byte. The pair gives the run that ends at its second
//! byte:
//!
//! ```text
//! previous   byte   cells   length
//!    b        3               0      no run ends at a digit
//!    3        o     OOO       3
//!    o        b     .         1
//!    1        2     rare             a count of two digits
//!    o        $     rare             the end of a row
//! ```
//!
//! A *rare* pair is one that the table cannot handle. If any of the eight pairs is rare, all eight
//! bytes are left for the ordinary parser, which reads a symbol at a time.

use super::run_writer::RunWriter;

/// The number of bytes that are read at a time.
pub(super) const CHUNK_BYTES: usize = 8;

// An entry of the table describes one run. From the lowest bit, it has six bits for the length,
// nine bits for the cells, and the flag `RARE`.
const LENGTH_BITS: u32 = 6;
const LENGTH_MASK: u32 = (1 << LENGTH_BITS) - 1;
const RARE: u16 = 1 << 15;
const EMPTY_RUN: u16 = 0;

/// The number of different pairs of bytes.
const PAIR_COUNT: usize = 256 * 256;

/// The entry for each pair of bytes. The index is the pair, read as a little-endian `u16`.
static RUN_TABLE: [u16; PAIR_COUNT] = build_table();

const fn build_table() -> [u16; PAIR_COUNT] {
    // A pair that ends in any other byte is rare.
    const COMMON_SYMBOLS: &[u8] = b"bo0123456789\n";
    let mut table = [RARE; PAIR_COUNT];
    // A `const fn` cannot have `for` loops.
    let mut symbol_index = 0;
    while symbol_index < COMMON_SYMBOLS.len() {
        let symbol = COMMON_SYMBOLS[symbol_index];
        let mut previous = 0;
        while previous < 256 {
            let pair = [previous as u8, symbol];
            table[u16::from_le_bytes(pair) as usize] = table_entry(pair);
            previous += 1;
        }
        symbol_index += 1;
    }
    table
}

const fn table_entry(pair: [u8; 2]) -> u16 {
    match pair {
        // A 0 belongs to a count of several digits, or is an invalid count.
        [b'0', _] => RARE,
        [digit @ b'1'..=b'9', b'b'] => dead_run(digit - b'0'),
        [digit @ b'1'..=b'9', b'o'] => alive_run(digit - b'0'),
        // The count has a second digit, or a newline follows it.
        [b'1'..=b'9', _] => RARE,
        [_, b'b'] => dead_run(1),
        [_, b'o'] => alive_run(1),
        // The first digit of a count adds no cells yet, and a newline adds none.
        [_, b'0'..=b'9' | b'\n'] => EMPTY_RUN,
        _ => RARE,
    }
}

const fn dead_run(length: u8) -> u16 {
    length as u16
}

const fn alive_run(length: u8) -> u16 {
    let cells: u16 = (1 << length) - 1;
    (cells << LENGTH_BITS) | length as u16
}

/// Reads chunks of common runs from `index`, and returns the index at which the ordinary parser
/// should continue.
///
/// A run must start at `index`, and some byte that is not a digit must come just before it.
#[inline]
pub(super) fn read_common_runs(
    bytes: &[u8],
    mut index: usize,
    writer: &mut RunWriter,
) -> Result<usize, gol_core::Error> {
    // The window is a chunk and the byte before it.
    while let Some(rest) = bytes.get(index - 1..)
        && let Some(window) = rest.first_chunk::<{ 1 + CHUNK_BYTES }>()
    {
        let mut cells = 0;
        // The lowest six bits of `entry_sum` are the total length so far. Adding whole entries
        // saves masking each one. The total always fits in six bits: the longest chunk is
        // `o9o9o9oo` after a `9`, and has 37 cells.
        let mut entry_sum = 0;
        let mut flags = 0;
        for &pair in window.array_windows() {
            let entry = RUN_TABLE[usize::from(u16::from_le_bytes(pair))];
            let run_cells = u64::from(entry >> LENGTH_BITS);
            let length_so_far = entry_sum & LENGTH_MASK;
            cells |= run_cells << length_so_far;
            entry_sum += u32::from(entry);
            flags |= entry;
        }
        if flags & RARE != 0 {
            break;
        }
        writer.add_cells(cells, entry_sum & LENGTH_MASK)?;
        index += CHUNK_BYTES;
    }
    // If the last chunk ended with a count, step back so that the ordinary parser reads the count.
    if bytes[index - 1].is_ascii_digit() {
        index -= 1;
    }
    Ok(index)
}

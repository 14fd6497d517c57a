//! Finds a picture of cells that does not use the usual symbols, which are the `O` and `.` of the
//! plaintext format. These gliders are examples:
//!
//! ```text
//! .#.      010      -X-
//! ..#      001      --X
//! ###      111      XXX
//! ```
//!
//! The same symbols make banners and dividers in prose and comments, so a group of rows must show
//! some sign of being a picture. A *passage* is a part of a text between forum or HTML tags.

use std::ops::Range;

use crate::read::looks;
use crate::read::symbols::Symbols;
use crate::read::text::Text;

pub(super) struct Picture {
    pub(super) symbols: Symbols,
    /// Where the first group of the picture's rows lies, in bytes from the start of the file's
    /// text.
    pub(super) offsets: Range<usize>,
}

pub(super) fn find_picture(passage: Text<'_>) -> Option<Picture> {
    for symbols in candidate_symbols(passage) {
        if let Some(offsets) = find_rows(passage, symbols) {
            return Some(Picture { symbols, offsets });
        }
    }
    None
}

/// The unusual symbols that each line of a passage is drawn with, without repeats. If a line shows
/// no dead cell, its symbol for dead has to be guessed, and such guesses come last.
///
/// There are no candidates if any line is clearly RLE or plaintext. Such a line belongs to the real
/// pattern, and any rows of `#` may be just a banner above it.
fn candidate_symbols(passage: Text<'_>) -> Vec<Symbols> {
    let mut with_seen_dead = Vec::new();
    let mut with_assumed_dead = Vec::new();
    for line in passage.non_empty_lines() {
        // In the format Life 1.06, `0 1` is a cell's position, and not a dead and an alive cell.
        if looks::is_coordinate_pair(line) {
            continue;
        }
        let is_rle = !looks::is_comment(line) && looks::is_certainly_runs(line);
        if is_rle {
            return Vec::new();
        }
        let Some(mut symbols) = Symbols::of_row(line) else {
            continue;
        };
        let has_dead_symbol = !symbols.dead.is_empty();
        if symbols.are_usual() {
            if has_dead_symbol {
                // The line is plaintext, such as `.O.`.
                return Vec::new();
            }
        } else if has_dead_symbol {
            push_if_new(&mut with_seen_dead, symbols);
        } else {
            // The line shows no symbol for dead, so guess one.
            symbols.dead = if symbols.alive == "1" { "0" } else { "." };
            push_if_new(&mut with_assumed_dead, symbols);
        }
    }
    [with_seen_dead, with_assumed_dead].concat()
}

fn push_if_new(candidates: &mut Vec<Symbols>, symbols: Symbols) {
    if !candidates.contains(&symbols) {
        candidates.push(symbols);
    }
}

/// The offsets of the first group of rows that is a picture, and not a decoration.
fn find_rows(passage: Text<'_>, symbols: Symbols) -> Option<Range<usize>> {
    let passage_has_no_prose = passage
        .non_empty_lines()
        .all(|line| is_row(line, symbols) || is_certainly_a_comment(line, symbols));
    // The lines are untrimmed, because their indentation matters.
    let mut lines = passage
        .raw_lines()
        .filter(|line| !line.contents().is_empty());
    loop {
        let first_row = lines.find(|line| is_row(line.contents(), symbols))?;
        let mut group = RowGroup::new(first_row);
        for line in lines.by_ref() {
            if !is_row(line.contents(), symbols) {
                break;
            }
            group.add(line);
        }
        if group.is_picture(symbols, passage_has_no_prose) {
            return Some(first_row.offset..group.end_offset);
        }
    }
}

fn is_row(line: Text<'_>, symbols: Symbols) -> bool {
    symbols.is_row(line) && !line.starts_with('!')
}

/// A comment starts with `!` or `#`. But if `#` means alive, such a line may be a damaged row.
fn is_certainly_a_comment(line: Text<'_>, symbols: Symbols) -> bool {
    line.starts_with('!') || (line.starts_with('#') && !symbols.has_hash_for_alive())
}

/// What is known of some rows that have nothing but empty lines between them.
struct RowGroup<'a> {
    /// The first row, untrimmed.
    first_row: Text<'a>,
    end_offset: usize,
    row_count: usize,
    /// Whether any row shows a dead cell: as a symbol, as a space within the row, or by being
    /// indented differently from the first row.
    has_dead_cells: bool,
    /// Whether all rows have the same length.
    is_rectangle: bool,
}

impl<'a> RowGroup<'a> {
    fn new(first_row: Text<'a>) -> Self {
        Self {
            first_row,
            end_offset: first_row.end_offset(),
            row_count: 1,
            has_dead_cells: has_alive_and_dead_cells(first_row.contents()),
            is_rectangle: true,
        }
    }

    /// Adds an untrimmed row.
    fn add(&mut self, row: Text<'_>) {
        self.end_offset = row.end_offset();
        self.row_count += 1;
        let is_indented_differently = row.margin_length() != self.first_row.margin_length();
        if is_indented_differently || has_alive_and_dead_cells(row.contents()) {
            self.has_dead_cells = true;
        }
        if row.contents().len() != self.first_row.contents().len() {
            self.is_rectangle = false;
        }
    }

    fn is_picture(&self, symbols: Symbols, passage_has_no_prose: bool) -> bool {
        // The letter O usually means alive. It can mean dead only if all rows have the same length.
        if symbols.has_letter_o_for_dead() && !self.is_rectangle {
            return false;
        }
        if self.row_count == 1 {
            return passage_has_no_prose && self.first_row.contents().len() > 1;
        }
        // Among prose, rows with no dead cell are taken for a banner, unless they are made of `X`.
        passage_has_no_prose || self.has_dead_cells || symbols.has_letter_x_for_alive()
    }
}

fn has_alive_and_dead_cells(row: Text<'_>) -> bool {
    match Symbols::of_row(row) {
        Some(symbols) => !symbols.dead.is_empty() || row.contains(' '),
        None => false,
    }
}

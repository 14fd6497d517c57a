//! Looks for signs that the body of an RLE was cut short, or that words were read as cells.
//!
//! The *body* is made of *runs*, as in `b2o$2o$bo!`: `b` is a dead cell, `o` is an alive one, `$`
//! ends a row and `!` ends the pattern. The *header* above it, such as `x = 3, y = 3`, gives its
//! size. Real files may lack the header or the `!`.

use std::ops::RangeInclusive;

use memchr::{memchr2, memrchr};

use crate::FileError;
use crate::read::draft::{Draft, Size};
use crate::read::looks;
use crate::read::parse::body::Body;
use crate::read::recognise::FoundPattern;
use crate::read::text::Text;

/// The lengths that a line can have if its writer wrapped it. A writer starts a new line when the
/// next run would go past 70 characters, and a run can take up to 21.
const WRAPPED_LINE_LENGTHS: RangeInclusive<usize> = 50..=70;

/// Refuses a body with no `!` if the body is empty, or has fewer rows than its header says.
/// `body_text` starts at the first run.
pub(super) fn require_all_rows(
    body: &Body,
    header_size: Option<Size>,
    body_text: Text<'_>,
) -> Result<(), FileError> {
    let Some(Size { height, .. }) = header_size else {
        return Ok(());
    };
    let rows_read = body.size.height;
    let has_end_mark = body.end_offset.is_some();
    if !has_end_mark && (rows_read < height || body_text.is_empty()) {
        let cause = format!(
            "the pattern ends early, after {rows_read} of its {height} rows and with no \"!\". \
             Copy it again, or add the \"!\" if nothing is missing"
        );
        return Err(FileError::invalid(cause).at_offset(body_text.trimmed().end_offset()));
    }
    Ok(())
}

/// Checks the first and last lines of `runs`, which is the text that `body` was parsed from.
pub(super) fn check_runs(
    found: &FoundPattern<'_>,
    runs: Text<'_>,
    body: &Body,
    header_size: Option<Size>,
    draft: &mut Draft<'_>,
) -> Result<(), FileError> {
    if header_size.is_none() {
        warn_of_possible_title(runs, draft);
    }
    let fits_header_width = header_size.is_some_and(|size| body.size.width <= size.width);
    check_last_row_for_words(runs, fits_header_width, draft)?;

    let has_end_mark = body.end_offset.is_some();
    if !has_end_mark && stops_within_a_row(found, runs, body, header_size) {
        let cause = "the pattern ends early, with no \"!\": it was cut short. Copy it again, or \
                     add the \"!\" if nothing is missing";
        return Err(FileError::invalid(cause).at_offset(runs.trimmed().end_offset()));
    }
    Ok(())
}

/// Whether the runs seem to stop part-way through a row. Either their last line has no line end, or
/// that line looks as if it was wrapped while its row still had room.
fn stops_within_a_row(
    found: &FoundPattern<'_>,
    runs: Text<'_>,
    body: &Body,
    header_size: Option<Size>,
) -> bool {
    let last_line = runs
        .trimmed()
        .lines_from_the_end()
        .next()
        .unwrap_or_default();
    if found.is_end_of_file(last_line.end_offset()) {
        return true;
    }
    let row_has_room = header_size.is_some_and(|size| body.last_row_length < size.width);
    row_has_room && WRAPPED_LINE_LENGTHS.contains(&last_line.len())
}

/// The lines of a body, other than comments and empty lines.
fn lines_of_runs(text: Text<'_>) -> impl Iterator<Item = Text<'_>> {
    text.non_empty_lines().filter(|line| !line.starts_with('#'))
}

/// With no header, a title such as `2024` is read as runs. This warns if the first line is too
/// short to be the first of several wrapped lines.
fn warn_of_possible_title(runs: Text<'_>, draft: &mut Draft<'_>) {
    let mut lines = lines_of_runs(runs);
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else {
        return;
    };
    let is_less_than_half_as_long = 2 * first.len() < second.len();
    if is_less_than_half_as_long && !first.contains('$') {
        let quoted = first.quoted();
        draft.warn_of_guess(format!(
            "the first line, {quoted}, was read as cells and not as a title"
        ));
    }
}

/// Checks that no word below the pattern was added to its last row. Many words, such as `Bob`, are
/// valid runs.
///
/// The line on which the last row starts is *trusted*, and so are the lines above it. Any later
/// line is *doubtful*. Unless a doubtful line is surely cells, it is refused if it has a symbol
/// that the trusted lines lack. Otherwise it gets a warning, if it looks like a word and the body
/// has no `!`.
fn check_last_row_for_words(
    runs: Text<'_>,
    fits_header_width: bool,
    draft: &mut Draft<'_>,
) -> Result<(), FileError> {
    let last_row_index = memrchr(b'$', runs.as_bytes()).unwrap_or(0);
    let doubtful = runs.skip(last_row_index).after_first_line();
    let trusted = runs.up_to(doubtful.offset);

    let mut trusted_symbols = SymbolsInUse::new(trusted);
    let has_end_mark = runs.ends_with('!');
    for line in lines_of_runs(doubtful) {
        let may_be_a_name = !draft.rules.has_lettered_states() && looks::is_a_name(line);
        let may_be_an_extra_word = !fits_header_width && is_word(line);
        let is_surely_cells = has_end_mark && !may_be_a_name && !may_be_an_extra_word;
        // A body that was wrapped very narrowly may have no letter in its trusted part, and then
        // there is nothing to compare the line with.
        let needs_comparing = !is_surely_cells && trusted.contains(char::is_alphabetic);
        if needs_comparing && !trusted_symbols.include_all_in(line) {
            let quoted = line.quoted();
            return Err(line.error(format!(
                "{quoted} could be cells or words. Put a \"!\" after the last cell"
            )));
        }
        if !has_end_mark && is_word(line) {
            let quoted = line.quoted();
            draft.warn_of_guess(format!(
                "with no \"!\" before it, the line {quoted} was read as cells"
            ));
            break;
        }
    }
    Ok(())
}

/// Whether a line of valid runs could be a word: it has no counts, and at least three characters.
fn is_word(line: Text<'_>) -> bool {
    line.len() > 2 && !line.contains_digit()
}

/// The symbols for cells that a text uses. The text may be huge, so it is searched for a symbol
/// only when that symbol is asked about.
struct SymbolsInUse<'a> {
    text: Text<'a>,
    /// For each byte, whether a search has found it already.
    is_found: [bool; 256],
}

impl<'a> SymbolsInUse<'a> {
    fn new(text: Text<'a>) -> Self {
        Self {
            text,
            is_found: [false; 256],
        }
    }

    /// Whether every cell symbol in `line` is in use. A symbol counts as in use if the text has it
    /// or its [partner](partner_of).
    fn include_all_in(&mut self, line: Text<'_>) -> bool {
        for symbol in line.bytes() {
            let is_cell = symbol.is_ascii_alphabetic() || symbol == b'.';
            if !is_cell || self.is_found[usize::from(symbol)] {
                continue;
            }
            if memchr2(symbol, partner_of(symbol), self.text.as_bytes()).is_none() {
                return false;
            }
            self.is_found[usize::from(symbol)] = true;
        }
        true
    }
}

/// The symbols for dead and alive come in pairs, such as `b` and `o`. A text that uses one of a
/// pair can be expected to use its partner. Any other symbol is its own partner.
fn partner_of(symbol: u8) -> u8 {
    match symbol {
        b'b' => b'o',
        b'o' => b'b',
        b'B' => b'O',
        b'O' => b'B',
        b'.' => b'A',
        b'A' => b'.',
        other => other,
    }
}

//! Finds a picture that is drawn with other symbols than plaintext's, such as `#` and `.`, or 0 and
//! 1.

use std::ops::Range;

use crate::read::looks::{self, Runs};
use crate::read::symbols::Symbols;
use crate::read::text::Text;

/// Its symbols, and the stretch of rows that shows it to be a picture.
pub(super) fn with_other_symbols(passage: Text<'_>) -> Option<(Symbols, Range<usize>)> {
    let mut with_both = Vec::new();
    let mut with_one = Vec::new();
    for line in passage
        .lines()
        .filter(|&line| !line.is_empty() && !looks::is_pair(line))
    {
        let symbols = Symbols::of_row(line);
        // A banner of `#` can stand above any pattern, so one line of a usual kind rules the others
        // out.
        if symbols.is_some_and(|symbols| symbols.are_usual() && symbols.dead == ".")
            || (!looks::is_comment(line) && looks::runs(line) == Runs::Certain)
        {
            return None;
        }
        let (kinds, symbols) = match symbols.filter(|symbols| !symbols.are_usual()) {
            None => continue,
            // Its dead cells are blanks, or are in rows of their own.
            Some(
                symbols @ Symbols {
                    dead: "", alive, ..
                },
            ) => (
                &mut with_one,
                Symbols {
                    dead: if alive == "1" { "0" } else { "." },
                    ..symbols
                },
            ),
            Some(symbols) => (&mut with_both, symbols),
        };
        if !kinds.contains(&symbols) {
            kinds.push(symbols);
        }
    }
    with_both
        .into_iter()
        .chain(with_one)
        .find_map(|symbols| Some((symbols, rows(passage, symbols)?)))
}

/// The first stretch of rows that is a picture, and not an ornament of the prose or comments around
/// it.
fn rows(passage: Text<'_>, symbols: Symbols) -> Option<Range<usize>> {
    let is_row = |line: Text<'_>| symbols.is_row(line) && !line.starts_with('!');
    let is_remark = |line: Text<'_>| {
        symbols.is_comment(line) && (symbols.alive != "#" || line.starts_with('!'))
    };
    let is_alone = passage
        .lines()
        .all(|line| line.is_empty() || is_row(line) || is_remark(line));
    let mut lines = passage
        .raw_lines()
        .zip(passage.lines())
        .filter(|(_, line)| !line.is_empty());
    loop {
        let (first, first_row) = lines.find(|&(_, line)| is_row(line))?;
        let has_dead_cells = |row: Text<'_>| {
            Symbols::of_row(row).is_some_and(|own| !own.dead.is_empty() || row.contains(' '))
        };
        let mut end = first.end();
        let mut has_shape = has_dead_cells(first_row);
        let mut is_rectangle = true;
        for (raw, row) in lines.by_ref().take_while(|&(_, line)| is_row(line)) {
            has_shape |=
                has_dead_cells(row) || row.offset - raw.offset != first_row.offset - first.offset;
            (end, is_rectangle) = (raw.end(), is_rectangle && row.len() == first_row.len());
        }
        let has_rows = end > first.end();
        let is_picture = (is_alone && (has_rows || first_row.len() > 1))
            || (has_rows && (has_shape || symbols.alive == "xX"));
        // A nought is dead only where it fills out a rectangle.
        if is_picture && (is_rectangle || symbols.dead != "Oo") {
            return Some(first.offset..end);
        }
    }
}

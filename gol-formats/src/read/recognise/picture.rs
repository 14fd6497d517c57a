//! Finds a picture that is drawn with other symbols than plaintext's, such as `#` and `.`, or 0 and 1.

use crate::read::looks::{self, Runs};
use crate::read::symbols::Symbols;
use crate::read::text::Text;

/// Its symbols, and where its first row starts.
pub(super) fn with_other_symbols(passage: Text<'_>) -> Option<(Symbols, usize)> {
    let lines = || passage.lines().filter(|line| !line.is_empty());
    // A banner of `#` can stand above any pattern, so a pattern of a usual kind is looked for first.
    let is_usual = |line: Text<'_>| {
        let is_row = Symbols::of_row(line).is_some_and(|symbols| symbols.are_usual() && symbols.dead == ".");
        is_row || (!looks::is_comment(line) && looks::runs(line) == Runs::Certain)
    };
    if lines().any(is_usual)
        || lines().filter(|&line| !looks::is_comment(line)).take(40).all(looks::is_pair) && lines().any(looks::is_pair)
    {
        return None;
    }
    let candidates = || lines().filter_map(|line| Symbols::of_row(line).filter(|_| !looks::is_pair(line)));
    let mut tried = Vec::new();
    let with_both = candidates().filter(|symbols| !symbols.dead.is_empty());
    // With no row of both kinds, dead cells are blanks or are in rows of their own.
    let with_one = candidates().filter(|symbols| symbols.dead.is_empty()).map(|symbols| {
        let is_dead_row = |dead: &&str| *dead != "Oo" && lines().any(|line| line.is_mostly(dead, 100));
        Symbols { dead: Symbols::DEAD.into_iter().find(is_dead_row).unwrap_or_default(), ..symbols }
    });
    with_both.chain(with_one).filter(|symbols| !symbols.are_usual()).find_map(|symbols| {
        let is_new = !tried.contains(&symbols);
        tried.extend(is_new.then_some(symbols));
        Some((symbols, is_new.then(|| first_row(passage, symbols))??))
    })
}

/// Where the first stretch of rows starts that is a picture, and not an ornament of the prose or comments around it.
fn first_row(passage: Text<'_>, symbols: Symbols) -> Option<usize> {
    let is_remark = |line: Text<'_>| symbols.is_comment(line) && (symbols.alive != "#" || line.starts_with('!'));
    let is_alone = passage.lines().all(|line| line.is_empty() || symbols.is_row(line) || is_remark(line));
    let (mut start, mut rows, mut cells, mut has_shape) = (None, 0, 0, false);
    for (raw, line) in passage.raw_lines().zip(passage.lines()).filter(|(_, line)| !line.is_empty()) {
        if !symbols.is_row(line) || line.starts_with('!') {
            (start, rows, cells, has_shape) = (None, 0, 0, false);
            continue;
        }
        let first = *start.get_or_insert(raw);
        (rows, cells) = (rows + 1, cells + line.len());
        let is_indented_differently = line.offset - raw.offset != first.lines().next()?.offset - first.offset;
        has_shape |= is_indented_differently
            || Symbols::of_row(line).is_some_and(|own| !own.dead.is_empty() || line.contains(' '));
        if (is_alone && cells > 1) || (rows > 1 && (has_shape || symbols.alive == "xX")) {
            return Some(first.offset);
        }
    }
    None
}

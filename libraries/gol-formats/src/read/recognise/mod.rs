//! Finds the pattern in a text, among whatever was pasted with it, and names its format. It parses
//! nothing.

mod passages;
mod picture;

use super::looks::{self, MOSTLY, RUN_SYMBOLS, Runs, header_in, is_comment};
use super::symbols::Symbols;
use super::text::Text;
use crate::{FileError, Format};
use passages::passages;

const PICTURE_SYMBOLS: &str = ".Oo*";

pub(super) struct Found<'a> {
    pub(super) format: Format,
    /// For a picture.
    pub(super) symbols: Symbols,
    /// Comments, and perhaps a title.
    pub(super) above: Text<'a>,
    /// From the pattern's first line to its last. Only parsing shows where an RLE or an apgcode
    /// ends.
    pub(super) pattern: Text<'a>,
    /// Comments, and perhaps chatter.
    pub(super) below: Text<'a>,
    /// The text before and after the passage.
    pub(super) outside: [Text<'a>; 2],
}

impl Found<'_> {
    /// Whether nothing at all follows this place, not even a line end. A file that was cut short
    /// usually ends so.
    pub(super) fn is_end_of_file(&self, offset: usize) -> bool {
        offset == self.outside[1].end()
    }
}

/// A format, the symbols if it is a picture, and where its pattern starts.
type Start = (Format, Symbols, usize);

pub(super) fn recognise(whole: Text<'_>) -> Result<Found<'_>, FileError> {
    if whole.trimmed().is_empty() {
        return Err(FileError::invalid("the file is empty"));
    }
    // A line that only one format has decides. Failing that, the look of the lines does, but not on
    // a web page, where too much looks like something.
    let is_page = ["<!doctype", "<html", "<head", "<body", "<?xml"]
        .iter()
        .any(|start| whole.trimmed().after(start).is_some());
    let tests: &[fn(Text<'_>) -> Option<Start>] = if is_page {
        &[by_signature]
    } else {
        &[
            by_signature,
            by_symbols,
            by_look,
            by_header_in_comment,
            by_letters,
        ]
    };
    for test in tests {
        for passage in passages(whole) {
            let Some((format, symbols, start)) = test(passage) else {
                continue;
            };
            let (above, rest) = passage.split_at_offset(start);
            // A rule table may stand above an RLE that uses it.
            if is_in_a_program(above)
                || (format != Format::Rle && above.lines().any(looks::is_of_a_rule_table))
            {
                continue;
            }
            let (pattern, below) = rest.split_at_offset(end_of(format, symbols, rest));
            let outside = [
                whole.split_at_offset(passage.offset).0,
                whole.split_at_offset(passage.end()).1,
            ];
            return Ok(Found {
                format,
                symbols,
                above,
                pattern,
                below,
                outside,
            });
        }
    }
    if is_page {
        return Err(FileError::invalid(
            "this is a web page, not a pattern. The download may have failed: fetch the raw file, or paste the RLE",
        ));
    }
    if let Some(line) = whole.lines().find(|&line| looks::is_program(line)) {
        return Err(
            line.error("this is a script, not a pattern. Run it in Golly, and save what it makes")
        );
    }
    let first = whole
        .lines()
        .find(|line| !line.is_empty() && !is_comment(*line));
    Err(first.unwrap_or(whole).error(match first {
        None => "the file holds comments, but no pattern",
        Some(line) if looks::is_of_a_rule_table(line) => "this is a rule table, not a pattern",
        Some(line) if ["yl", "zz_", "ov_"].iter().any(|start| line.starts_with(start)) && line.contains('_') => {
            "this apgcode holds a hash, not cells: only those that start with xs, xp or xq can be read"
        }
        Some(_) => {
            "no pattern was found. Understood are RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell and apgcodes"
        }
    }))
}

/// The end of the last line of data. Whatever is not data before that is the parser's to refuse.
fn end_of(format: Format, symbols: Symbols, text: Text<'_>) -> usize {
    let is_data: &dyn Fn(&Text<'_>) -> bool = match format {
        Format::Rle | Format::Apgcode => return text.end(),
        Format::Plaintext => &|line| !symbols.is_comment(*line) && symbols.is_row(*line),
        Format::Life105 | Format::Life106 => &|line| {
            !is_comment(*line)
                && (looks::is_mostly_numbers(*line) || line.is_mostly(PICTURE_SYMBOLS, MOSTLY))
        },
        Format::MCell => &|line| line.after("#L").is_some() || line.is_mostly("0123456789.A$", 100),
        Format::Macrocell => &|line| looks::is_macrocell_node(*line),
    };
    text.lines_from_the_end()
        .find(is_data)
        .map_or(text.end(), Text::end)
}

fn by_signature(passage: Text<'_>) -> Option<Start> {
    for line in passage.lines() {
        if let Some(format) = looks::signature(line) {
            return Some((format, Symbols::USUAL, line.offset));
        } else if is_comment(line) {
            continue;
        } else if let Some(start) = header_in(passage, line) {
            return Some((Format::Rle, Symbols::USUAL, start));
        } else if line.contains('$') && looks::runs(line) == Runs::Certain {
            // A body with no header. Any header further down is another pattern's.
            return by_look(passage);
        }
    }
    None
}

/// Rows of other symbols are a picture, unless a pattern of a usual kind stands apart from them.
fn by_symbols(passage: Text<'_>) -> Option<Start> {
    let (symbols, rows) = picture::with_other_symbols(passage)?;
    let is_apart = |(format, _, start): Start| {
        let start = passage.split_at_offset(start).1.trimmed().offset;
        format == Format::Life106 || !rows.contains(&start)
    };
    (!by_look(passage).is_some_and(is_apart)).then_some((Format::Plaintext, symbols, rows.start))
}

/// Whether the text above a pattern is a program that holds it, and not a post that quotes one.
fn is_in_a_program(above: Text<'_>) -> bool {
    let is_code =
        |line: &Text<'_>| !line.is_empty() && !line.starts_with('#') && !line.starts_with("--");
    let opens_a_string = |line: Text<'_>| line.ends_with(['"', '\'', '[']) || line.contains("<<");
    above.lines().find(is_code).is_some_and(looks::is_program)
        || (above
            .lines_from_the_end()
            .find(is_code)
            .is_some_and(opens_a_string)
            && above.lines().any(looks::is_program))
}

/// When lines were joined, the header is inside a comment.
fn by_header_in_comment(passage: Text<'_>) -> Option<Start> {
    let mut joined = passage
        .lines()
        .filter(|line| line.starts_with('#') && line.contains('!'));
    joined
        .find_map(|line| header_in(passage, line))
        .map(|start| (Format::Rle, Symbols::USUAL, start))
}

/// Runs of many states look like prose in capitals, so with no header they count only if there is
/// nothing else.
fn by_letters(passage: Text<'_>) -> Option<Start> {
    let text = passage.trimmed();
    let is_runs = text.ends_with('!')
        && !text.contains(' ')
        && text.is_mostly(looks::LETTERED_RUN_SYMBOLS, 100);
    is_runs.then_some((Format::Rle, Symbols::USUAL, text.offset))
}

/// Where a body starts within a line of prose.
fn runs_after_prose(line: Text<'_>) -> Option<usize> {
    line.words()
        .last()
        .filter(|&word| looks::runs(word) == Runs::Certain)
        .map(|word| word.offset)
}

fn by_look(passage: Text<'_>) -> Option<Start> {
    let mut plaintext_from = None;
    let mut first_block = None;
    let mut has_title = false;
    for line in passage.lines().filter(|line| !line.is_empty()) {
        let (above, rest) = passage.split_at_offset(line.offset);
        if line.starts_with('!') {
            plaintext_from = Some(rest.split_line().1.offset);
        } else if line
            .after("#P")
            .is_some_and(|place| place.starts_with(' ') || looks::is_pair(place))
        {
            first_block = first_block.or(Some(line.offset));
        } else if let Some(format) = look_of(rest, plaintext_from.is_some(), has_title) {
            let line_start = passage.offset + above.rfind('\n').map_or(0, |end| end + 1);
            let (format, start) = match (format, first_block) {
                (Format::Plaintext, Some(start)) => (Format::Life105, start),
                (Format::Plaintext, None) => (format, plaintext_from.unwrap_or(line_start)),
                (Format::Rle, _) => {
                    let header = above.lines_from_the_end().find(|line| !line.is_empty());
                    let prose = line
                        .words()
                        .next()
                        .is_some_and(|word| !word.is_mostly(RUN_SYMBOLS, MOSTLY));
                    let start = header.and_then(|line| header_in(passage, line));
                    (
                        format,
                        start
                            .or(runs_after_prose(line).filter(|_| prose))
                            .unwrap_or(line.offset),
                    )
                }
                _ => (format, line.offset),
            };
            return Some((format, Symbols::USUAL, start));
        } else if let Some(start) = runs_after_prose(line).filter(|_| !line.starts_with('#')) {
            return Some((Format::Rle, Symbols::USUAL, start));
        } else if !line.starts_with('#') {
            (has_title, plaintext_from) = (true, plaintext_from.filter(|_| line.ends_with("@!")));
        }
    }
    None
}

/// What the paragraph that starts here looks like.
fn look_of(rest: Text<'_>, under_comments: bool, under_title: bool) -> Option<Format> {
    let line = rest.split_line().0.trimmed();
    let paragraph = || rest.lines().take(40).take_while(|line| !line.is_empty());
    let is_row = |row: &Text<'_>| row.is_mostly(PICTURE_SYMBOLS, MOSTLY);
    if line.starts_with('#') || (looks::is_a_name(line) && !line.is_mostly(PICTURE_SYMBOLS, 100)) {
        None
    } else if looks::is_apgcode(line) {
        Some(Format::Apgcode)
    } else if paragraph().all(looks::is_pair) {
        Some(Format::Life106)
    } else if looks::runs(line) >= Runs::Likely && is_body(paragraph(), under_comments) {
        Some(Format::Rle)
    } else if under_comments && Symbols::USUAL.is_row(line) {
        Some(Format::Plaintext)
    } else {
        // Prose has rows of stars and of dots too, so among prose a picture needs both.
        let rows = || paragraph().take_while(is_row);
        let is_alone = || !under_title && rest.lines().all(|row| row.is_empty() || is_row(&row));
        let has_both = rows().any(|row| row.contains(['O', 'o', '*']))
            && (rows().count() > 1 || line.contains('.'));
        (is_row(&line) && (has_both || rows().count() > 2 || is_alone()))
            .then_some(Format::Plaintext)
    }
}

/// Whether lines with no header above them are the body of an RLE, and not the rows of a picture.
fn is_body<'a>(lines: impl Iterator<Item = Text<'a>>, under_comments: bool) -> bool {
    let mut body = String::new();
    for line in lines.take_while(|line| !line.starts_with('!') || line.len() == 1) {
        body.extend(line.chars().take(200));
    }
    let body = body.split_inclusive('!').next().unwrap_or_default();
    let has_count = body.contains(|symbol: char| symbol.is_ascii_digit());
    let is_one_row = !under_comments && !body.contains('.') && (has_count || body.ends_with('!'));
    body.contains(['o', 'O', 'A'])
        && (body.contains('$') || (is_one_row && looks::runs(Text::new(body)) >= Runs::Likely))
}

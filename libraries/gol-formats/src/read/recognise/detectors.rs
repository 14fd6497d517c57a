//! The ways of finding where a pattern starts in a *passage*, which is a part of a text between
//! forum or HTML tags.
//!
//! A *signature* is the fixed first line of a format, such as `#Life 1.06`. An RLE has none, but
//! usually has a *header* such as `x = 3, y = 3` above its *runs*, such as `b2o$2o$bo!`.

use super::appearance::by_appearance;
use super::other_symbols;
use super::pattern_start::PatternStart;
use crate::Format;
use crate::read::looks::{self, LETTERED_RUN_SYMBOLS};
use crate::read::text::Text;

/// A function that looks for a pattern in a passage.
type Detector = fn(Text<'_>) -> Option<PatternStart>;

/// Every detector, the most reliable first.
pub(super) const ALL: &[Detector] = &[
    by_signature_or_header,
    by_other_symbols,
    by_appearance,
    by_header_in_comment,
    by_lettered_runs,
];

/// On a web page too many lines look like part of a pattern, so only the most reliable detector is
/// used.
pub(super) const FOR_WEB_PAGES: &[Detector] = &[by_signature_or_header];

/// Looks for a signature or an RLE header, either of which leaves no doubt about the format.
fn by_signature_or_header(passage: Text<'_>) -> Option<PatternStart> {
    for line in passage.lines() {
        if let Some(format) = looks::format_with_first_line(line) {
            return Some(PatternStart::new(format, line.offset));
        }
        if looks::is_comment(line) {
            continue;
        }
        if let Some(offset) = looks::find_rle_header(passage, line) {
            return Some(PatternStart::new(Format::Rle, offset));
        }
        if looks::is_certainly_runs(line) {
            // These runs have no header, so any header further down belongs to another pattern.
            return by_appearance(passage);
        }
    }
    None
}

/// Looks for a picture that is drawn in unusual symbols, such as `#` and `-`. Returns `None` if the
/// passage has an ordinary pattern elsewhere, so that [`by_appearance`] finds that pattern instead.
fn by_other_symbols(passage: Text<'_>) -> Option<PatternStart> {
    let picture = other_symbols::find_picture(passage)?;
    if let Some(usual) = by_appearance(passage) {
        let usual_offset = passage.starting_at(usual.offset).trimmed().offset;
        let is_elsewhere = !picture.offsets.contains(&usual_offset);
        // Pairs of numbers are Life 1.06, even if they could be a picture in 0 and 1.
        if is_elsewhere || usual.format == Format::Life106 {
            return None;
        }
    }
    Some(PatternStart {
        format: Format::Plaintext,
        symbols: picture.symbols,
        offset: picture.offsets.start,
    })
}

/// Looks for a whole RLE within a comment, which is where it ends up if a file's lines are joined.
fn by_header_in_comment(passage: Text<'_>) -> Option<PatternStart> {
    let offset = passage
        .lines()
        .filter(|line| line.starts_with('#') && line.contains('!'))
        .find_map(|line| looks::find_rle_header(passage, line))?;
    Some(PatternStart::new(Format::Rle, offset))
}

/// Looks for a headerless RLE whose states are written as letters, such as `ABC!`. That looks like
/// prose in capitals, so it counts only if the passage holds nothing else.
fn by_lettered_runs(passage: Text<'_>) -> Option<PatternStart> {
    let text = passage.trimmed();
    let is_runs =
        text.ends_with('!') && !text.contains(' ') && text.consists_of(LETTERED_RUN_SYMBOLS);
    is_runs.then_some(PatternStart::new(Format::Rle, text.offset))
}

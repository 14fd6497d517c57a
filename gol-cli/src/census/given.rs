//! The user's own soups, from standard input.

use std::io::{BufRead, BufReader, IsTerminal, Read};

use encoding_rs_io::DecodeReaderBytes;
use gol::{Control, Pattern, Reader, Rule};
use gol_census::{Census, CensusError};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::Lookup;

/// The most text for one soup.
const MAX_BYTES: u64 = 1 << 22;
/// What a soup takes at most while it is kept, for itself and for each row. The soups may have half
/// of the limit.
const BYTES_PER_SOUP: u64 = 64;
const BYTES_PER_ROW: u64 = 24;

/// A census of the soups on standard input, up to `most` of them.
pub(super) fn census(
    most: u64,
    rule: &Rule,
    lookup: &Lookup,
    control: &Control,
) -> Outcome<Census> {
    if std::io::stdin().is_terminal() {
        console::note("paste the soups, and then end the input");
    }
    let input = BufReader::new(DecodeReaderBytes::new(std::io::stdin().lock()));
    let reader = lookup.reader(control)?;
    let mut soups = Soups {
        input,
        lines: 0,
        rest: Vec::new(),
        bytes_kept: 0,
        rule,
        lookup,
        reader,
        control,
    };
    let mut failure = None;
    let read = std::iter::from_fn(|| {
        soups
            .next()
            .unwrap_or_else(|error| failure.replace(error).and(None))
    });
    let census = Census::from_patterns(read.take(most.try_into().unwrap_or(usize::MAX)));
    let census = failure.map_or(census.map_err(Failure::from), Err);
    match census.map_err(|failure| failure.about("standard input"))? {
        census if census.soups_wanted() == 0 && most > 0 => {
            Err("standard input has no soups".to_owned().into())
        }
        census => Ok(census),
    }
}

fn is_apgcode(text: &[u8]) -> bool {
    matches!(text, [b'x', b's' | b'p' | b'q', b'0'..=b'9', ..])
}

/// Whether what follows a `!` on its line is another soup, and not a comment.
fn starts_a_soup(rest: &[u8]) -> bool {
    let is_rle = rest
        .iter()
        .all(|byte| byte.is_ascii_digit() || b"bo$! ".contains(byte));
    let is_header = rest.starts_with(b"x =") || rest.starts_with(b"x=");
    (is_rle && (rest.contains(&b'!') || rest.contains(&b'$'))) || is_header || is_apgcode(rest)
}

struct Soups<'a, R> {
    input: R,
    /// How many have been read.
    lines: u64,
    /// What is left of the last.
    rest: Vec<u8>,
    bytes_kept: u64,
    rule: &'a Rule,
    lookup: &'a Lookup,
    reader: Reader,
    control: &'a Control,
}

impl<R: BufRead> Soups<'_, R> {
    /// Puts a line in `rest`, however it ends. Returns whether there was one.
    fn read_line(&mut self) -> Outcome<bool> {
        for byte in (&mut self.input).take(MAX_BYTES).bytes() {
            self.rest.push(byte?);
            if let Some(b'\n' | b'\r') = self.rest.last() {
                break;
            }
        }
        if self.rest.ends_with(b"\r") && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        self.lines += 1;
        Ok(!self.rest.is_empty())
    }

    /// The next soup's text, after the number of its first line. RLE ends at its `!`, and an
    /// apgcode with its line.
    fn next_text(&mut self) -> Outcome<Option<(u64, Vec<u8>)>> {
        let mut text = Vec::new();
        let mut first = None;
        let mut has_started = false;
        let endless = |first: Option<u64>| {
            Failure::from(format!(
                "the soup at line {} has no end",
                first.unwrap_or(1)
            ))
            .advising("give each soup as RLE that ends in !, or as an apgcode on a line of its own")
        };
        loop {
            if self.rest.is_empty() && !self.read_line()? {
                return if has_started {
                    Err(endless(first))
                } else {
                    Ok(None)
                };
            }
            let whole = std::mem::take(&mut self.rest);
            let line = whole
                .strip_prefix("\u{feff}".as_bytes())
                .unwrap_or(&whole)
                .trim_ascii();
            if line.is_empty() && first.is_none() {
                continue;
            }
            let number = *first.get_or_insert(self.lines);
            let is_apgcode = is_apgcode(line);
            let is_comment = line.starts_with(b"#");
            let is_header = line.starts_with(b"x") && line.contains(&b'=');
            if (has_started && (is_apgcode || is_header)) || text.len() as u64 >= MAX_BYTES {
                return Err(endless(first));
            }
            let end = line.iter().position(|&byte| byte == b'!' && !is_comment);
            let (own, rest) = line.split_at(end.map_or(line.len(), |at| at + 1));
            text.extend(own.iter().chain(b"\n"));
            self.rest = if starts_a_soup(rest.trim_ascii()) {
                rest.into()
            } else {
                Vec::new()
            };
            if is_apgcode || end.is_some() {
                return Ok(Some((number, text)));
            }
            has_started |= !is_comment && !line.is_empty();
        }
    }

    fn next(&mut self) -> Outcome<Option<Pattern>> {
        let Some((line, text)) = self.next_text()? else {
            return Ok(None);
        };
        let place = format!("the soup at line {line}");
        let mut loaded = self
            .reader
            .read_bytes(text)
            .map_err(|error| Failure::from(error).about(&place))?;
        if !loaded.names_a_rule {
            loaded.file.universe = loaded.file.universe.with_rule(self.rule.clone())?;
        }
        let loaded = gol::check_period(loaded);
        loaded
            .warnings
            .iter()
            .for_each(|warning| console::warn(format_args!("standard input: {place}: {warning}")));
        let cells = self
            .lookup
            .cells_to_search(loaded.file.universe, self.control)?;
        let soup = Census::soup_of(&cells, self.rule).map_err(|error| match error {
            CensusError::Mismatch { .. } => {
                Failure::from(error).advising("name the soups' rule with --rule")
            }
            _ => error.into(),
        });
        let soup = soup.map_err(|failure| failure.about(&place))?;
        let pieces = soup
            .bounds()
            .map(|all| all.height() * (all.width() / 64u32 + 1u32))
            .unwrap_or_default();
        let rows = u64::try_from(pieces.min(soup.population())).unwrap_or(0);
        self.bytes_kept = self
            .bytes_kept
            .saturating_add(BYTES_PER_SOUP + rows.min(1 << 20) * BYTES_PER_ROW);
        self.control.check_memory(2 * self.bytes_kept)?;
        Ok(Some(soup))
    }
}

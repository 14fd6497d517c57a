//! The lines of a rule file, and the words in them.

use crate::parse_error::quoted;

/// A line and its number, with no comment and no blanks around it. It is never empty.
pub(super) type Line<'a> = (usize, &'a str);

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let without_comments = text
        .lines()
        .map(|line| line.split('#').next().unwrap_or_default().trim());
    (1..)
        .zip(without_comments)
        .filter(|(_, line)| !line.is_empty())
}

/// The parts of a line between commas and blanks.
pub(super) fn entries(line: &str) -> impl Iterator<Item = &str> {
    line.split(|symbol: char| symbol == ',' || symbol.is_whitespace())
        .filter(|entry| !entry.is_empty())
}

/// What follows `name` and a `:` or `=`.
pub(super) fn setting<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(name.len())?;
    start
        .eq_ignore_ascii_case(name)
        .then_some(rest)?
        .trim_start()
        .strip_prefix([':', '='])
        .map(str::trim)
}

pub(super) fn number_of_states(text: &str) -> Result<u16, String> {
    let states = text
        .parse()
        .ok()
        .filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| format!("a rule has from 2 to 256 states, and not {}", quoted(text)))
}

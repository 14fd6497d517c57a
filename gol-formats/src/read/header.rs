//! The `x = 3, y = 3, rule = B3/S23` line of an RLE, however it was wrapped or joined.

use super::draft::StatedRule;
use super::text::{Text, is_margin};
use crate::FileError;

pub(super) const RLE_SYMBOLS: &str = "0123456789bo$!BO.A";

/// No rule is longer than this, with its grid. A MAP rule is the longest.
const LONGEST_RULE: usize = 160;

pub(super) struct Header<'a> {
    /// Only a hint: real files have it wrong.
    pub(super) size: (u64, u64),
    /// The rule, and where it starts.
    pub(super) rule: Option<(String, usize)>,
    pub(super) body: Text<'a>,
}

/// Where a header starts within a line of a passage.
pub(super) fn find(passage: Text<'_>, line: Text<'_>) -> Option<usize> {
    memchr::memchr2_iter(b'x', b'X', line.as_bytes()).find_map(|at| {
        let (_, rest) = field(passage.split_at_offset(line.offset + at).1, "x").map(digits)?;
        // A line that starts like a header is taken for one, so that a broken header is reported as that.
        let is_alone = at == 0 && rest.split_line().0.contains(", y =");
        // Within a line, it may be prose about a place. It is a header if a rule or runs follow.
        let is_followed = |(_, rest)| {
            let rest = skip_other_fields(rest).trim_start_by(is_separator);
            let mut lines = rest.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
            let is_runs = |line: Text<'_>| line.words().next().is_some_and(|word| word.is_mostly(RLE_SYMBOLS, 80));
            at == 0 || field(rest, "rule").is_some() || lines.next().is_some_and(is_runs)
        };
        (is_alone || field(rest, "y").map(digits).is_some_and(is_followed)).then_some(line.offset + at)
    })
}

/// The rule that a line names, if the line is what is left of a header, or is only a rule.
pub(super) fn stray_rule(line: Text<'_>) -> Option<Text<'_>> {
    let is_rule = |rule: &Text<'_>| StatedRule::parse(rule).is_ok();
    let Some(at) = line.to_ascii_lowercase().rfind("rule") else {
        return Some(line).filter(|line| line.starts_with(['B', 'b']) && line.contains('/') && is_rule(line));
    };
    // After a colon there may be prose. After an equals sign there is a rule, be it understood or not.
    field(line.skip(at), "rule").filter(|rule| line[at..].contains('=') || is_rule(rule))
}

fn is_separator(symbol: char) -> bool {
    is_margin(symbol) || symbol == ',' || symbol == ';'
}

/// What follows `name =`, with any comma before it and any line breaks within it.
fn field<'a>(text: Text<'a>, name: &str) -> Option<Text<'a>> {
    let start = text.trim_start_by(is_separator);
    let after_name = (0..name.len()).try_fold(start, |rest, at| rest.trim_start_by(is_margin).after(&name[at..=at]))?;
    let sign = after_name.trim_start_by(is_margin);
    Some(
        sign.after("=")
            .or(sign.after(":").filter(|_| name == "rule"))?
            .trim_start_by(|symbol| symbol == ' ' || symbol == '\t'),
    )
}

fn digits(text: Text<'_>) -> (Text<'_>, Text<'_>) {
    let text = text.trim_start_by(is_margin);
    text.split_at_offset(text.after("-").unwrap_or(text).trim_start_by(|symbol| symbol.is_ascii_digit()).offset)
}

/// Skips fields that some programs add, such as `, h = -3`.
fn skip_other_fields(mut text: Text<'_>) -> Text<'_> {
    while let Some(rest) = ["h", "v", "gen", "color", "fps", "skip"].iter().find_map(|name| field(text, name)) {
        text = rest.trim_start_by(|symbol| symbol.is_ascii_alphanumeric() || symbol == '-');
    }
    text
}

/// Every way to read the header. There is more than one only if the rule runs straight into the body.
pub(super) fn readings(text: Text<'_>) -> Result<Vec<Header<'_>>, FileError> {
    let size = |text: Text<'_>, name| {
        let broken = || text.error("the header should read like \"x = 3, y = 3, rule = B3/S23\"");
        let (number, rest) =
            field(text, name).map(digits).filter(|(number, _)| !number.is_empty()).ok_or_else(broken)?;
        Ok::<_, FileError>((number.parse().unwrap_or(0), rest.offset))
    };
    let (width, offset) = size(text, "x")?;
    let (height, offset) = size(text.split_at_offset(offset).1, "y")?;
    let rest = skip_other_fields(text.split_at_offset(offset).1);
    let header = |rule, body| {
        let body = skip_other_fields(body).trim_start_by(|symbol| symbol == ',' || symbol == ' ');
        Header { size: (width, height), rule, body }
    };
    let Some(rest) = field(rest, "rule").or_else(|| field(rest, "rules")) else { return Ok(vec![header(None, rest)]) };
    let with_rule_until = |end: usize| {
        let (rule, body) = rest.split_at_offset(end);
        header(Some((unwrapped(rule), rule.trim_start_by(is_margin).offset)).filter(|(rule, _)| !rule.is_empty()), body)
    };
    Ok(rule_ends(rest).into_iter().map(with_rule_until).collect())
}

fn unwrapped(rule: Text<'_>) -> String {
    rule.lines().map(Text::as_str).collect()
}

/// Where the rule at the start of a text can end.
fn rule_ends(text: Text<'_>) -> Vec<usize> {
    let window = text.slice(0..text.floor_char_boundary(LONGEST_RULE));
    let rule_until = |end: usize| StatedRule::parse(&unwrapped(window.split_at_offset(end).0)).ok();
    let line = window.split_line().0;
    let own = rule_until(line.end());

    // The line was wrapped if the rule goes on in what follows. Digits alone could as well be a run count.
    // They are one if they add nothing, or if the rule is Conway's without them. Otherwise both may be.
    let (mut ends, mut rule) = (Vec::from_iter(own.is_some().then_some(line.end())), own);
    let mut lines = window.split_line().1.lines().take_while(|next| !next.is_empty());
    let is_body = |line: &Text<'_>| line.contains(['$', '!']);
    let first_word = lines.clone().find(is_body).and_then(|line| line.words().next()).filter(|word| !is_body(word));
    for next in lines.by_ref().take_while(|next| !is_body(next)).chain(first_word) {
        let starts_a_run = next.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == 'b' || symbol == 'o');
        let longer = rule_until(next.end());
        if starts_a_run && rule.as_ref().is_some_and(|rule| rule.is_conway() || longer.as_ref() == Some(rule)) {
            break;
        }
        if let Some(longer) = longer {
            if longer.is_conway() || !next.is_mostly("0123456789", 100) {
                ends.clear();
            }
            ends.push(next.end());
            rule = Some(longer);
        }
    }
    if !ends.is_empty() {
        return ends;
    }
    // Otherwise the body, or another field, shares the line.
    let is_followed = |&end: &usize| {
        let rest = text.split_at_offset(end).1;
        skip_other_fields(rest).offset > end || {
            let rest = rest.split_line().0;
            let body = rest.slice(0..rest.find(['!', '#']).map_or(rest.len(), |end| end + 1));
            body.starts_with(" #") || body.is_mostly("0123456789bo$!BO.ACDEFxyz", 100)
        }
    };
    let word_ends = line.words().map(|word| word.end() - usize::from(word.ends_with(',')));
    let mut word_ends: Vec<usize> = word_ends.filter(is_followed).collect();
    if let Some(end) = word_ends.iter().rev().find(|&&end| rule_until(end).is_some()) {
        return vec![*end];
    }
    word_ends.truncate(1);
    let splits = line.char_indices().skip(1).map(|(at, _)| line.offset + at).filter(is_followed);
    let mut joined: Vec<usize> = splits.filter(|&end| line.contains(['$', '!']) && rule_until(end).is_some()).collect();
    // A digit that adds nothing to the rule is a run count.
    joined.dedup_by(|longer, shorter| *longer <= *shorter + 2 && rule_until(*longer) == rule_until(*shorter));
    [joined, word_ends, vec![line.end()]].into_iter().find(|ends| !ends.is_empty()).unwrap_or_default()
}

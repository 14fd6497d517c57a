//! The `x = 3, y = 3, rule = B3/S23` line of an RLE, however it was wrapped or joined.

use crate::FileError;
use crate::read::fields::{digits, field, skip_other_fields};
use crate::read::looks::LETTERED_RUN_SYMBOLS;
use crate::read::stated_rule::{LONGEST_RULE, StatedRule};
use crate::read::text::{Text, is_margin};

pub(super) struct Header<'a> {
    /// Only a hint: real files have it wrong.
    pub(super) size: (u64, u64),
    /// The rule, and where it starts.
    pub(super) rule: Option<(String, usize)>,
    pub(super) body: Text<'a>,
    /// Fields that other programs add, before the rule and after it.
    pub(super) other_fields: [Text<'a>; 2],
}

/// Every way to read the header. There is more than one only if the rule runs straight into the
/// body.
pub(super) fn readings(text: Text<'_>) -> Result<Vec<Header<'_>>, FileError> {
    let size = |text: Text<'_>, name| {
        let broken = || text.error("the header should read like \"x = 3, y = 3, rule = B3/S23\"");
        let (number, rest) = field(text, name)
            .map(digits)
            .filter(|(number, _)| !number.is_empty())
            .ok_or_else(broken)?;
        Ok::<_, FileError>((number.parse().unwrap_or(0), rest.offset))
    };
    let (width, offset) = size(text, "x")?;
    let (height, offset) = size(text.split_at_offset(offset).1, "y")?;
    let (before_rule, rest) = split_other_fields(text.split_at_offset(offset).1);
    let header = |rule, rest| {
        let (after_rule, body) = split_other_fields(rest);
        let body = body.trim_start_by(|symbol| symbol == ',' || symbol == ' ');
        Header {
            size: (width, height),
            rule,
            body,
            other_fields: [before_rule, after_rule],
        }
    };
    let Some(rest) = field(rest, "rule").or_else(|| field(rest, "rules")) else {
        return Ok(vec![header(None, rest)]);
    };
    let with_rule_until = |end: usize| {
        let (rule, body) = rest.split_at_offset(end);
        header(
            Some((unwrapped(rule), rule.trim_start_by(is_margin).offset))
                .filter(|(rule, _)| !rule.is_empty()),
            body,
        )
    };
    Ok(rule_ends(rest).into_iter().map(with_rule_until).collect())
}

fn split_other_fields(text: Text<'_>) -> (Text<'_>, Text<'_>) {
    text.split_at_offset(skip_other_fields(text).offset)
}

fn unwrapped(rule: Text<'_>) -> String {
    rule.lines().map(Text::as_str).collect()
}

/// Any word may be made of these letters, so it takes a blank before them, and the end of a row
/// among them.
fn is_of_many_states(body: Text<'_>) -> bool {
    body.starts_with([' ', ','])
        && body.contains(['$', '!'])
        && body.is_mostly(LETTERED_RUN_SYMBOLS, 100)
}

/// Where the rule at the start of a text can end.
fn rule_ends(text: Text<'_>) -> Vec<usize> {
    let window = text.slice(0..text.floor_char_boundary(LONGEST_RULE));
    let rule_until = |end: usize| StatedRule::parse(&unwrapped(window.split_at_offset(end).0)).ok();
    let line = window.split_line().0;
    if line.len() >= LONGEST_RULE - 3 && !line.contains(['$', '!']) {
        return vec![text.split_line().0.end()];
    }
    let own = rule_until(line.end());

    // The line was wrapped if the rule goes on in what follows. Digits alone could as well be a run
    // count. They are one if they add nothing, or if the rule is Conway's without them. Otherwise
    // both may be.
    let mut ends = Vec::from_iter(own.is_some().then_some(line.end()));
    let mut rule = own;
    let mut lines = window
        .split_line()
        .1
        .lines()
        .take_while(|next| !next.is_empty());
    let is_body = |line: &Text<'_>| line.contains(['$', '!']);
    let first_word = lines
        .clone()
        .find(is_body)
        .and_then(|line| line.words().next())
        .filter(|word| !is_body(word));
    for next in lines
        .by_ref()
        .take_while(|next| !is_body(next))
        .chain(first_word)
    {
        let starts_a_run = next
            .starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == 'b' || symbol == 'o');
        let longer = rule_until(next.end());
        if starts_a_run
            && rule.as_ref().is_some_and(|rule| {
                (rule.is_conway() && !line.contains(':')) || longer.as_ref() == Some(rule)
            })
        {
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
            body.starts_with(" #")
                || body.is_mostly("0123456789bo$!BO.ACDEFxyz", 100)
                || is_of_many_states(body)
        }
    };
    let word_ends = line
        .words()
        .map(|word| word.end() - usize::from(word.ends_with(',')));
    let mut word_ends: Vec<usize> = word_ends.filter(is_followed).collect();
    if let Some(end) = word_ends
        .iter()
        .rev()
        .find(|&&end| rule_until(end).is_some())
    {
        return vec![*end];
    }
    word_ends.truncate(1);
    let splits = line
        .char_indices()
        .skip(1)
        .map(|(at, _)| line.offset + at)
        .filter(is_followed);
    let mut joined: Vec<usize> = splits
        .filter(|&end| line.contains(['$', '!']) && rule_until(end).is_some())
        .collect();
    // A digit that adds nothing to the rule is a run count.
    joined.dedup_by(|longer, shorter| {
        *longer <= *shorter + 2 && rule_until(*longer) == rule_until(*shorter)
    });
    [joined, word_ends, vec![line.end()]]
        .into_iter()
        .find(|ends| !ends.is_empty())
        .unwrap_or_default()
}

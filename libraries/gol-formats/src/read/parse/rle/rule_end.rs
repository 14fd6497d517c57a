//! Finds where the rule in an RLE's header ends.
//!
//! The rule usually ends with its line, and the *body*, which has the cells, starts on the next.
//! But pasting a file may add line breaks or lose them:
//!
//! ```text
//! x = 2, y = 2, rule = B3/               The rule was wrapped.
//! S23
//! 2o$2o!
//!
//! x = 2, y = 2, rule = B3/S23 2o$2o!     The body is on the rule's line.
//!
//! x = 2, y = 2, rule = B3/S232o$2o!      The body was joined to the rule.
//! ```
//!
//! The body is made of *runs*, such as `2o` for two alive cells. A digit could belong either to the
//! rule or to the first run, so there may be more than one possible end. Each end is an *offset*,
//! in bytes from the start of the file's text.

use crate::read::built_in_rule::{BuiltInRule, MAX_RULE_STRING_BYTES};
use crate::read::fields::skip_extra_fields;
use crate::read::looks::LETTERED_RUN_SYMBOLS;
use crate::read::text::{DIGITS, Text};

/// A body on the same line as its rule is recognised by these characters. They are enough for runs
/// of dead and alive cells, and of the first few higher states.
const JOINED_BODY_SYMBOLS: &str = "0123456789bo$!BO.ACDEFxyz";

/// The offsets at which the rule may end, in a `text` that starts with the rule. The list is never
/// empty.
pub(super) fn possible_rule_ends(text: Text<'_>) -> Vec<usize> {
    // No rule is longer than this window, so the search need go no further.
    let window = text.slice(0..text.floor_char_boundary(MAX_RULE_STRING_BYTES));
    let line = window.first_line();
    // The window stops up to three bytes short, if it would otherwise split a character.
    let line_fills_window = line.len() >= MAX_RULE_STRING_BYTES - 3;
    if line_fills_window && !has_part_of_body(line) {
        // The whole line is taken for the rule, which will then be refused.
        return vec![text.first_line().end_offset()];
    }

    let ends = ends_at_line_breaks(window);
    if !ends.is_empty() {
        return ends;
    }

    // The body, a comment or another field shares the rule's line.
    let word_ends = ends_at_spaces(text, line);
    let ends_a_valid_rule = |&end: &usize| rule_up_to(text, end).is_some();
    if let Some(end) = word_ends.iter().copied().rfind(ends_a_valid_rule) {
        return vec![end];
    }
    let ends = ends_within_words(text, line);
    if !ends.is_empty() {
        return ends;
    }

    // The text does not start with a built-in rule. It may name a rule file, or be a mistake.
    match word_ends.first() {
        Some(&end) => vec![end],
        None => vec![line.end_offset()],
    }
}

/// Undoes the wrapping of a rule: its lines are trimmed, and joined with nothing between them.
pub(super) fn join_lines(rule: Text<'_>) -> String {
    rule.lines().map(Text::as_str).collect()
}

/// Parses a text as a built-in rule, up to an offset.
fn rule_up_to(text: Text<'_>, end: usize) -> Option<BuiltInRule> {
    BuiltInRule::parse(&join_lines(text.up_to(end))).ok()
}

/// Whether a text has a `$` or a `!`. These end a row and a pattern, and occur in no rule.
fn has_part_of_body(text: Text<'_>) -> bool {
    text.contains(['$', '!'])
}

/// The possible ends of a rule that takes up its whole first line, and may have been wrapped onto
/// further lines.
fn ends_at_line_breaks(window: Text<'_>) -> Vec<usize> {
    let first_line = window.first_line();
    let has_grid_suffix = first_line.contains(':');
    let mut ends = Vec::new();
    let mut rule_so_far = rule_up_to(window, first_line.end_offset());
    if rule_so_far.is_some() {
        ends.push(first_line.end_offset());
    }
    for piece in possible_continuations(window) {
        let longer_rule = rule_up_to(window, piece.end_offset());
        // A piece that starts like a run is taken for the body in two cases: the rule so far is
        // Conway's with no grid suffix such as `:T8,8`, or adding the piece does not change the
        // rule.
        if let Some(rule) = &rule_so_far
            && starts_like_a_run(piece)
        {
            let is_plain_conway = rule.is_conway() && !has_grid_suffix;
            let is_unchanged = longer_rule == rule_so_far;
            if is_plain_conway || is_unchanged {
                break;
            }
        }
        let Some(longer_rule) = longer_rule else {
            continue;
        };
        // The longer rule usually replaces the shorter ones. But a piece of only digits could also
        // be the count of a run, so then both stay possible, unless the longer rule is Conway's.
        let is_ambiguous = piece.consists_of(DIGITS) && !longer_rule.is_conway();
        if !is_ambiguous {
            ends.clear();
        }
        ends.push(piece.end_offset());
        rule_so_far = Some(longer_rule);
    }
    ends
}

/// The pieces of text below the first line that could continue the rule. Each line is a piece, up
/// to an empty line or the line on which the body starts. That line's first word is a piece too,
/// unless it has a `$` or a `!`.
fn possible_continuations(window: Text<'_>) -> Vec<Text<'_>> {
    let mut pieces = Vec::new();
    for line in window.after_first_line().lines() {
        if line.is_empty() {
            break;
        }
        if has_part_of_body(line) {
            if let Some(word) = line.first_word()
                && !has_part_of_body(word)
            {
                pieces.push(word);
            }
            break;
        }
        pieces.push(line);
    }
    pieces
}

fn starts_like_a_run(text: Text<'_>) -> bool {
    text.starts_with(|first| matches!(first, '0'..='9' | 'b' | 'o'))
}

/// The end of each word in `line` that comes before a field, a comment or a body.
fn ends_at_spaces(text: Text<'_>, line: Text<'_>) -> Vec<usize> {
    let mut ends = Vec::new();
    for word in line.words() {
        let mut end = word.end_offset();
        // A comma after the word separates fields, and is not part of the rule.
        if word.ends_with(',') {
            end -= 1;
        }
        if can_follow_a_rule(text.starting_at(end)) {
            ends.push(end);
        }
    }
    ends
}

/// Each offset in the line that has a valid rule before it, and a body after it.
fn ends_within_words(text: Text<'_>, line: Text<'_>) -> Vec<usize> {
    if !has_part_of_body(line) {
        return Vec::new();
    }
    let mut ends = Vec::new();
    for (index, _) in line.char_indices().skip(1) {
        let end = line.offset + index;
        if !can_follow_a_rule(text.starting_at(end)) {
            continue;
        }
        let Some(rule) = rule_up_to(text, end) else {
            continue;
        };
        // Extra digits that leave the rule unchanged are taken for the count of a run. For example,
        // `S232` means the same as `S23`, so its last 2 belongs to the body.
        const MAX_COUNT_DIGITS: usize = 2;
        if let Some(&previous_end) = ends.last()
            && end <= previous_end + MAX_COUNT_DIGITS
            && rule_up_to(text, previous_end) == Some(rule)
        {
            continue;
        }
        ends.push(end);
    }
    ends
}

/// Whether `text` starts with another field of the header, a comment, or a body.
fn can_follow_a_rule(text: Text<'_>) -> bool {
    let starts_with_field = skip_extra_fields(text).offset > text.offset;
    if starts_with_field || text.starts_with(" #") {
        return true;
    }
    // The text after a `!` or a `#` is ignored, as it may be anything.
    let line = text.first_line();
    let body = match line.find(['!', '#']) {
        Some(index) => line.slice(0..index + 1),
        None => line,
    };
    body.consists_of(JOINED_BODY_SYMBOLS) || is_body_with_many_states(body)
}

/// Whether `text` is a body that uses capital letters for states. A rule's name could be made of
/// the same letters. So the text counts only if it starts with a space or a comma, and has a `$` or
/// a `!`.
fn is_body_with_many_states(text: Text<'_>) -> bool {
    text.starts_with([' ', ',']) && has_part_of_body(text) && text.consists_of(LETTERED_RUN_SYMBOLS)
}

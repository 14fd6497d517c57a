//! Warns of lines that were not used, though they look like a rule, a position, a generation or
//! cells.
//!
//! A reader keeps what it does not understand as a comment. That could silently change a pattern,
//! for example if a row of cells were taken for a title. So each such line is checked here.

use gol_core::RuleString;

use super::built_in_rule::parse_plain_rule;
use super::looks;
use super::symbols::Symbols;
use super::text::Text;
use crate::Warning;

/// After the number of recorded lines passes this, further rules are ignored, since a file could
/// name any number of rules. Only one rule is ever reported, so a few are enough.
const MAX_RECORDED_LINES: usize = 16;
/// A longer line is not searched for a rule, so that huge lines are checked quickly.
const MAX_RULE_LINE_BYTES: usize = 400;

/// How a [`Warning::LineNotUsed`] describes a line of cells.
pub(super) const LOOKS_LIKE_CELLS: &str = "cells";

/// What an unused line seems to hold.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Unused {
    /// A line whose purpose is to state a rule. The rule is `None` if it is not understood.
    Rule(Option<RuleString>),
    /// A rule that is only mentioned, as in a comment or among other words. It matters only if the
    /// file states no rule. The rule is `None` if it is not understood.
    RuleMention(Option<RuleString>),
    Position,
    Generation,
    Cells,
    /// A whole pattern besides the one that was read.
    FurtherPattern,
}

struct UnusedLine {
    offset: usize,
    content: Unused,
}

/// The unused lines of one file. If several have the same content, only the first to be recorded is
/// kept.
#[derive(Default)]
pub(super) struct UnusedLines {
    lines: Vec<UnusedLine>,
}

impl UnusedLines {
    /// Records that a line was not used. `offset` counts bytes from the start of the file's text.
    pub(super) fn record(&mut self, offset: usize, content: Unused) {
        let is_rule = matches!(content, Unused::Rule(_) | Unused::RuleMention(_));
        if is_rule && self.lines.len() > MAX_RECORDED_LINES {
            return;
        }
        let is_new = self.lines.iter().all(|line| line.content != content);
        if is_new {
            self.lines.push(UnusedLine { offset, content });
        }
    }

    /// Checks a part of the file that the reader skips altogether. If that part holds a further
    /// pattern, it gets one record as a whole, and not one for each line.
    pub(super) fn check_ignored_text(&mut self, text: Text<'_>) {
        if text.lines().any(|line| looks::starts_a_pattern(text, line)) {
            self.record(text.offset, Unused::FurtherPattern);
            return;
        }
        for line in text.lines() {
            if line.starts_with('#') {
                self.check_hash_line(line);
            } else {
                self.check_prose(line);
            }
        }
    }

    /// Checks a line that has no comment mark, such as a title or a line of discussion.
    pub(super) fn check_prose(&mut self, line: Text<'_>) {
        if let Some(content) = content_of_prose(line) {
            self.record(line.offset, content);
        }
    }

    /// Checks a line that starts with `#`, and that the reader did not use as a setting.
    pub(super) fn check_hash_line(&mut self, line: Text<'_>) {
        if let Some(content) = content_of_hash_line(line) {
            self.record(line.offset, content);
            return;
        }
        // A line that is marked as a comment (C or D), a name (N) or an author (O) is meant as
        // words, and so is one with a space after the `#`. A small `o` does not count as a mark
        // here, since it may be an alive cell.
        let after_hash = line.skip(1);
        let is_marked_as_words =
            after_hash.starts_with(['C', 'c', 'D', 'd', 'N', 'n', 'O', ' ', '\t']);
        if !is_marked_as_words {
            self.check_prose(after_hash);
        }
    }

    /// Checks the text of a comment, without its mark.
    pub(super) fn check_comment(&mut self, comment: Text<'_>) {
        let comment = comment.trimmed();
        if let Some(mention) = rule_mentioned_in(comment, LineKind::Comment) {
            self.record(comment.offset, mention);
        }
    }

    /// One warning for each kind of content, about the first line of that kind.
    ///
    /// `file_rule` is the rule that the file was read under, or `None` if the caller chose the
    /// rule. `is_rule_stated` is false if the file states no rule, so that Conway's was assumed.
    pub(super) fn into_warnings(
        mut self,
        whole_text: Text<'_>,
        file_rule: Option<&RuleString>,
        is_rule_stated: bool,
    ) -> Vec<Warning> {
        self.lines.sort_by_key(|line| line.offset);
        let mut warnings = Vec::new();
        let mut reported = Vec::new();
        for UnusedLine { offset, content } in self.lines {
            let looks_like = match content {
                Unused::RuleMention(_) if is_rule_stated => continue,
                Unused::Rule(rule) | Unused::RuleMention(rule) => {
                    let would_change_the_rule = file_rule.is_some() && rule.as_ref() != file_rule;
                    if !would_change_the_rule {
                        continue;
                    }
                    "a rule"
                }
                Unused::Position => "a position",
                Unused::Generation => "a generation",
                Unused::Cells => LOOKS_LIKE_CELLS,
                Unused::FurtherPattern => {
                    warnings.push(Warning::FurtherPattern);
                    continue;
                }
            };
            if !reported.contains(&looks_like) {
                reported.push(looks_like);
                let line = whole_text.line_number(offset);
                warnings.push(Warning::LineNotUsed { line, looks_like });
            }
        }
        warnings
    }
}

fn content_of_prose(line: Text<'_>) -> Option<Unused> {
    if line.len() < MAX_RULE_LINE_BYTES
        && let Some(rule) = looks::stray_rule(line)
    {
        Some(Unused::Rule(parse_plain_rule(&rule)))
    } else if is_labelled_number(line, &["position", "pos", "offset", "CXRLE Pos"]) {
        Some(Unused::Position)
    } else if is_labelled_number(line, &["generation", "gen", "CXRLE Gen"]) {
        Some(Unused::Generation)
    } else if looks_like_cells(line) {
        Some(Unused::Cells)
    } else {
        rule_mentioned_in(line, LineKind::Prose)
    }
}

/// Whether a line is one of the labels and then only numbers and punctuation, as in
/// `Position: (5, -7)`.
fn is_labelled_number(line: Text<'_>, labels: &[&str]) -> bool {
    let Some(mut value) = line.strip_any_prefix_ignore_case(labels) else {
        return false;
    };
    // In Golly's line `CXRLE Pos=5,-7 Gen=77`, the position ends where the generation starts.
    if let Some(next_field) = value.find("Gen=") {
        value = value.slice(0..next_field);
    }
    value.consists_of("0123456789=:,()+-") && value.contains(char::is_numeric)
}

/// Whether a line looks like cells in any format.
fn looks_like_cells(line: Text<'_>) -> bool {
    has_rle_runs(line)
        || is_picture_row(line)
        || looks::is_apgcode(line)
        || starts_with_two_integers(line)
}

/// Whether a line holds the runs of an RLE, such as `2o$2o`, or is an RLE's last line, such as
/// `3o!`.
fn has_rle_runs(line: Text<'_>) -> bool {
    let is_last_line =
        line.ends_with("o!") && looks::is_probably_runs(line) && !looks::is_a_name(line);
    is_last_line || line.words().any(looks::is_certainly_runs)
}

/// Whether a line looks like a row of a picture, such as `.O.` or `OO`.
fn is_picture_row(line: Text<'_>) -> bool {
    let has_alive_and_dead = Symbols::of_row(line)
        .is_some_and(|symbols| !symbols.dead.is_empty() && !symbols.has_letter_o_for_dead());
    // This also finds a row that mixes several symbols for alive, such as `.X.O`.
    let has_dots_and_alive =
        line.consists_of(".xX1#@*Oo") && line.contains('.') && !line.consists_of(".");
    // Shorter lines, such as `1.` or `O`, are too common in prose.
    let is_mixed_row = line.len() > 2 && (has_alive_and_dead || has_dots_and_alive);
    let is_alive_row = line.len() > 1 && line.consists_of("O");
    is_mixed_row || is_alive_row
}

fn starts_with_two_integers(line: Text<'_>) -> bool {
    let mut words = line.words();
    match (words.next(), words.next()) {
        (Some(x), Some(y)) => looks::is_integer(x) && looks::is_integer(y),
        _ => false,
    }
}

/// Recognises a position (`#CXRLE`, `#P` or `#R`), a generation (`#G`), a rule (`#R`), or a row of
/// cells such as `#..#`.
fn content_of_hash_line(line: Text<'_>) -> Option<Unused> {
    let after_mark = |mark| line.strip_prefix_ignore_case(mark).map(Text::trimmed);
    let is_position = line.starts_with_ignore_case("#CXRLE")
        || after_mark("#P").is_some_and(starts_with_numbers)
        || after_mark("#R").is_some_and(looks::is_coordinate_pair);
    if is_position {
        Some(Unused::Position)
    } else if after_mark("#G").is_some_and(|value| value.consists_of("0123456789,")) {
        Some(Unused::Generation)
    } else if let Some(value) = after_mark("#R")
        && let Some(rule) = parse_plain_rule(&value)
    {
        Some(Unused::Rule(Some(rule)))
    } else if line.consists_of("#.") && line.contains('.') {
        Some(Unused::Cells)
    } else {
        None
    }
}

/// Whether the first two words, or the only word, look like numbers.
fn starts_with_numbers(text: Text<'_>) -> bool {
    let mut first_words = text.words().take(2);
    !text.is_blank() && first_words.all(|word| word.consists_of("0123456789,.+-"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    /// The line has no comment mark.
    Prose,
    Comment,
}

/// Finds a rule that follows a label such as `Rule:`, or is alone on its line. In prose, a rule
/// with a `B` is also found among other words.
fn rule_mentioned_in(line: Text<'_>, kind: LineKind) -> Option<Unused> {
    if line.len() > MAX_RULE_LINE_BYTES {
        return None;
    }
    if let Some(value) = looks::after_rule_label(line) {
        let rule = match words_in_rule_notation(value).find_map(parse_plain_rule) {
            Some(rule) => Some(rule),
            // The value may be a name, such as `HighLife`.
            None => parse_plain_rule(value.trim_end_matches('.')),
        };
        return Some(Unused::RuleMention(rule));
    }
    let is_only_word = line.words().count() == 1;
    for word in words_in_rule_notation(line) {
        let has_b = word.contains(['B', 'b']);
        let is_meant_as_rule = is_only_word || (kind == LineKind::Prose && has_b);
        // A date such as 12/3/24 is also a valid rule of the Generations family.
        let may_be_a_date = !has_b && word.matches('/').count() >= 2;
        if is_meant_as_rule
            && !may_be_a_date
            && let Some(rule) = parse_plain_rule(word)
        {
            return Some(Unused::RuleMention(Some(rule)));
        }
    }
    None
}

/// The words that are written like rules, without any punctuation around them.
fn words_in_rule_notation(text: Text<'_>) -> impl Iterator<Item = &str> {
    text.words()
        .map(|word| word.as_str().trim_matches(['(', ')', '.', ',', ';']))
        .filter(|word| looks::is_rule_notation(word))
}

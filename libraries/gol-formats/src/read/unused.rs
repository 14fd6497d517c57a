//! Notices the lines that were not used though they look like a rule, a position, a generation or
//! cells.

use gol_core::RuleString;

use super::looks::{self, Runs};
use super::stated_rule::StatedRule;
use super::symbols::Symbols;
use super::text::Text;
use crate::Warning;

/// No more lines than this are remembered. One of each kind is told.
const MAX_LINES: usize = 16;
/// A longer line is not looked at for a rule.
const LONGEST_SETTING: usize = 400;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Unused {
    /// `None` if it is not understood.
    Rule(Option<RuleString>),
    /// A rule in a comment, or among other words. It matters only if the file states none.
    Hint(Option<RuleString>),
    Position,
    Generation,
    Cells,
    Pattern,
}

/// Each with the offset of its first line.
#[derive(Default)]
pub(super) struct UnusedLines(Vec<(usize, Unused)>);

impl UnusedLines {
    pub(super) fn note(&mut self, offset: usize, unused: Unused) {
        let is_rule = matches!(unused, Unused::Rule(_) | Unused::Hint(_));
        if self.0.iter().all(|(_, known)| *known != unused)
            && !(is_rule && self.0.len() > MAX_LINES)
        {
            self.0.push((offset, unused));
        }
    }

    /// For text of which nothing is used or kept. A further pattern's lines are not told of one by
    /// one.
    pub(super) fn look_through(&mut self, text: Text<'_>) {
        if text.lines().any(|line| starts_a_pattern(text, line)) {
            return self.note(text.offset, Unused::Pattern);
        }
        for line in text.lines() {
            if line.starts_with('#') {
                self.look_at_marked(line);
            } else {
                self.look_at(line);
            }
        }
    }

    /// For a title or chatter.
    pub(super) fn look_at(&mut self, line: Text<'_>) {
        let is_number = |word: Text<'_>| word.parse::<i128>().is_ok();
        let is_labelled = |labels: &[&str]| {
            let value = labels.iter().find_map(|label| line.after(label));
            let value =
                value.map(|value| value.slice(0..value.find("Gen=").unwrap_or(value.len())));
            value.is_some_and(|value| {
                value.is_mostly("0123456789=:,()+-", 100) && value.contains(char::is_numeric)
            })
        };
        let is_row = |line: Text<'_>| {
            let has_both = Symbols::of_row(line)
                .is_some_and(|symbols| !symbols.dead.is_empty() && symbols.dead != "Oo");
            let is_mixed =
                line.is_mostly(".xX1#@*Oo", 100) && line.contains('.') && !line.is_mostly(".", 100);
            (line.len() > 2 && (has_both || is_mixed))
                || (line.len() > 1 && line.is_mostly("O", 100))
        };
        let unused = if let Some(rule) = Some(line)
            .filter(|line| line.len() < LONGEST_SETTING)
            .and_then(looks::stray_rule)
        {
            Unused::Rule(StatedRule::parse(&rule).ok().map(|rule| rule.plain))
        } else if is_labelled(&["position", "pos", "offset", "CXRLE Pos"]) {
            Unused::Position
        } else if is_labelled(&["generation", "gen", "CXRLE Gen"]) {
            Unused::Generation
        } else if line.words().any(|word| looks::runs(word) == Runs::Certain)
            || (looks::runs(line) >= Runs::Likely
                && line.ends_with("o!")
                && !looks::is_a_name(line))
            || is_row(line)
            || looks::is_apgcode(line)
            || line.words().take(2).filter(|&word| is_number(word)).count() == 2
        {
            Unused::Cells
        } else {
            return self.look_for_a_hint(line, true);
        };
        self.note(line.offset, unused);
    }

    /// For a `#` line that is taken as a comment. Those of a comment's own marks are only words.
    pub(super) fn look_at_marked(&mut self, line: Text<'_>) {
        let after = |mark| line.after(mark).map(Text::trimmed);
        let has_number = |rest: Text<'_>| {
            rest.words()
                .take(2)
                .filter(|word| word.is_mostly("0123456789,.+-", 100))
                .count()
                == rest.words().count().clamp(1, 2)
        };
        if after("#CXRLE")
            .or(after("#P").filter(|&rest| has_number(rest)))
            .is_some()
            || after("#R").is_some_and(looks::is_pair)
        {
            self.note(line.offset, Unused::Position);
        } else if after("#G").is_some_and(|rest| rest.is_mostly("0123456789,", 100)) {
            self.note(line.offset, Unused::Generation);
        } else if let Some(rule) = after("#R").and_then(|rule| StatedRule::parse(&rule).ok()) {
            self.note(line.offset, Unused::Rule(Some(rule.plain)));
        } else if line.is_mostly("#.", 100) && line.contains('.') {
            self.note(line.offset, Unused::Cells);
        } else if !line
            .skip(1)
            .starts_with(['C', 'c', 'D', 'd', 'N', 'n', 'O', ' ', '\t'])
        {
            self.look_at(line.skip(1));
        }
    }

    /// For the text of a comment.
    pub(super) fn look_at_comment(&mut self, text: Text<'_>) {
        self.look_for_a_hint(text.trimmed(), false);
    }

    /// A rule after a label, or alone on its line. If `among_words`, also one with a `B` anywhere
    /// in the line.
    fn look_for_a_hint(&mut self, line: Text<'_>, among_words: bool) {
        if line.len() > LONGEST_SETTING {
            return;
        }
        let labelled = looks::after_a_rule_label(line);
        let is_alone = line.words().count() == 1;
        let parsed = |rule: &str| StatedRule::parse(rule).ok().map(|rule| rule.plain);
        let words = labelled
            .unwrap_or(line)
            .words()
            .map(|word| word.as_str().trim_matches(['(', ')', '.', ',', ';']));
        let is_meant = |word: &&str| {
            labelled.is_some() || is_alone || (among_words && word.contains(['B', 'b']))
        };
        // A date has the shape of a Generations rule.
        let is_no_date = |word: &&str| {
            labelled.is_some() || word.contains(['B', 'b']) || word.matches('/').count() < 2
        };
        let rule = words
            .filter(|word| looks::has_a_rules_shape(word))
            .filter(is_meant)
            .filter(is_no_date)
            .find_map(parsed);
        if rule.is_some() || labelled.is_some() {
            self.note(
                line.offset,
                Unused::Hint(rule.or(labelled.and_then(|name| parsed(name.trim_end_matches('.'))))),
            );
        }
    }

    /// `rule` is the file's own, unless the caller has replaced it.
    pub(super) fn warnings(
        mut self,
        whole: Text<'_>,
        rule: Option<&RuleString>,
        is_stated: bool,
    ) -> Vec<Warning> {
        self.0.sort_by_key(|&(offset, _)| offset);
        let mut warnings = Vec::new();
        let mut told = Vec::new();
        for (offset, unused) in self.0 {
            let looks_like = match unused {
                Unused::Hint(_) if is_stated => continue,
                Unused::Rule(other) | Unused::Hint(other)
                    if rule.is_none() || other.as_ref() == rule =>
                {
                    continue;
                }
                Unused::Rule(_) | Unused::Hint(_) => "a rule",
                Unused::Position => "a position",
                Unused::Generation => "a generation",
                Unused::Cells => "cells",
                Unused::Pattern => {
                    warnings.push(Warning::FurtherPattern);
                    continue;
                }
            };
            if !told.contains(&looks_like) {
                told.push(looks_like);
                warnings.push(Warning::LineNotUsed {
                    line: whole.line_number(offset),
                    looks_like,
                });
            }
        }
        warnings
    }
}

pub(super) fn starts_a_pattern(text: Text<'_>, line: Text<'_>) -> bool {
    looks::signature(line).is_some()
        || (!line.starts_with('#') && looks::header_in(text, line).is_some())
}

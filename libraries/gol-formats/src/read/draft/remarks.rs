//! Collects a file's *remarks*: its name, its author and its comments.
//!
//! A comment usually starts with a *mark*, such as `#C` or `!`. Lines with no mark are *prose*, and
//! are kept as comments too. Prose above the pattern is called a *title*. Each line that is kept is
//! also checked by [`unused`](crate::read::unused), in case it was meant as part of the pattern.

use std::mem;

use super::Draft;
use crate::embedding::{END_MARK, START_MARK};
use crate::read::built_in_rule::is_built_in_rule;
use crate::read::looks;
use crate::read::text::Text;
use crate::read::unused::Unused;
use crate::{FileError, Format};

/// A rough estimate of the memory that a remark takes besides its text.
const OVERHEAD_BYTES_PER_REMARK: usize = 64;
/// Remarks may always take this much memory, whatever the limit.
const ALWAYS_ALLOWED_REMARK_BYTES: usize = 1 << 20;
/// Beyond [`ALWAYS_ALLOWED_REMARK_BYTES`], remarks may take a sixteenth of the memory limit. They
/// are kept for as long as the pattern is, so they must leave most of the memory for the cells.
const REMARK_SHARE_DIVISOR: usize = 16;

impl Draft<'_> {
    /// Keeps the titles as the first comments. If the file has not stated a rule, the rule is
    /// taken from the last title that names one.
    ///
    /// The titles are the lines of `above_pattern` for which `is_comment` is false.
    pub(in crate::read) fn read_titles(
        &mut self,
        above_pattern: Text<'_>,
        is_comment: impl Fn(Text<'_>) -> bool,
    ) -> Result<(), FileError> {
        let titles = above_pattern.lines().filter(|&line| !is_comment(line));
        let has_stated_rule = self.rule_offset.is_some();
        if !has_stated_rule && let Some(rule) = self.last_rule_among(titles.clone()) {
            self.set_rule(&rule, rule.offset)?;
        }
        // The comments that were kept already are set aside, so that the titles come first.
        let other_comments = mem::take(&mut self.file.comments);
        for title in titles {
            self.add_prose(title)?;
        }
        self.file.comments.extend(other_comments);
        Ok(())
    }

    fn last_rule_among<'t>(&self, titles: impl Iterator<Item = Text<'t>>) -> Option<Text<'t>> {
        // In an RLE file, a rule among the titles is probably what is left of a broken header. So
        // even an unknown rule is returned, which makes the caller report an error.
        let allows_unknown_rule = self.format == Format::Rle;
        titles
            .filter_map(looks::stray_rule)
            .filter(|rule| allows_unknown_rule || is_built_in_rule(rule))
            .last()
    }

    /// Keeps the text above or below the pattern as remarks. It stops where another pattern starts.
    /// Nothing in the text can set the rule, the position or the generation.
    pub(in crate::read) fn add_surrounding_text(
        &mut self,
        mut text: Text<'_>,
    ) -> Result<(), FileError> {
        let further_pattern = text
            .lines()
            .find(|&line| looks::starts_a_pattern(text, line));
        if let Some(first_line) = further_pattern {
            self.unused.record(text.offset, Unused::FurtherPattern);
            text = text.up_to(first_line.offset);
        }
        // A script for LifeViewer runs from `[[` to `]]`, and may take several lines.
        let mut is_in_script = false;
        for line in text.lines() {
            if line.starts_with("[[") {
                is_in_script = true;
            }
            if line.starts_with('#') {
                // The `#` lines above a further pattern belong to that pattern.
                if further_pattern.is_some() {
                    break;
                }
                self.add_hash_comment(line)?;
            } else if is_in_script {
                self.add_comment(line)?;
            } else {
                self.add_prose(line)?;
            }
            if line.ends_with("]]") {
                is_in_script = false;
            }
        }
        Ok(())
    }

    /// Keeps a line that has no mark as a comment, unless it is empty.
    pub(in crate::read) fn add_prose(&mut self, line: Text<'_>) -> Result<(), FileError> {
        if line.is_empty() {
            return Ok(());
        }
        self.unused.check_prose(line);
        let comment = self.copy_remark(&line)?;
        self.file.comments.push(comment);
        Ok(())
    }

    /// Keeps a line that starts with `#`. The first `#N` line is the name, the first `#O` line is
    /// the author, and any other is a comment.
    pub(in crate::read) fn add_hash_comment(&mut self, line: Text<'_>) -> Result<(), FileError> {
        // gol writes these two lines only to show that a file is complete.
        if [START_MARK, END_MARK].contains(&line.as_str()) {
            return Ok(());
        }
        self.unused.check_hash_line(line);

        let text = if let Some(name) = after_mark(line, "#N") {
            if name.is_empty() {
                return Ok(());
            }
            if self.file.name.is_none() {
                return self.set_name(name);
            }
            name
        } else if let Some(author) = after_mark(line, "#O") {
            if author.is_empty() {
                return Ok(());
            }
            if self.file.author.is_none() {
                return self.set_author(author);
            }
            author
        } else if let Some(comment) = after_mark(line, "#C").or(after_mark(line, "#D")) {
            comment
        } else {
            // The mark is a `#` alone.
            line.skip(1)
        };
        self.add_comment(text)
    }

    /// Keeps the text that follows a comment's mark. The first `Name: ...` is the name, the first
    /// `Author: ...` is the author, and any other is a comment.
    pub(in crate::read) fn add_labelled_comment(
        &mut self,
        text: Text<'_>,
    ) -> Result<(), FileError> {
        if self.file.name.is_none()
            && let Some(name) = text.strip_prefix_ignore_case("Name:")
        {
            return self.set_name(name);
        }
        if self.file.author.is_none()
            && let Some(author) = text.strip_prefix_ignore_case("Author:")
        {
            return self.set_author(author);
        }
        self.add_comment(text)
    }

    /// Keeps the text that follows a comment's mark. One leading space is dropped, and any further
    /// indentation is kept.
    pub(in crate::read) fn add_comment(&mut self, text: Text<'_>) -> Result<(), FileError> {
        self.unused.check_comment(text);
        let after_space = text.strip_prefix(' ').unwrap_or(&text);
        let comment = self.copy_remark(after_space.trim_end())?;
        self.file.comments.push(comment);
        Ok(())
    }

    fn set_name(&mut self, name: Text<'_>) -> Result<(), FileError> {
        self.file.name = Some(self.copy_remark(name.trim())?);
        Ok(())
    }

    fn set_author(&mut self, author: Text<'_>) -> Result<(), FileError> {
        self.file.author = Some(self.copy_remark(author.trim())?);
        Ok(())
    }

    /// Copies a remark. Fails if the remarks would then exceed their share of the memory limit.
    fn copy_remark(&mut self, text: &str) -> Result<String, FileError> {
        self.remark_bytes += text.len() + OVERHEAD_BYTES_PER_REMARK;
        let counted_bytes = self
            .remark_bytes
            .saturating_sub(ALWAYS_ALLOWED_REMARK_BYTES);
        // The remarks fit in a sixteenth of the limit if 16 times their size fits in the whole.
        let required_limit = counted_bytes.saturating_mul(REMARK_SHARE_DIVISOR);
        self.control.check_memory(required_limit)?;
        Ok(text.to_owned())
    }
}

/// What follows a mark such as `#N` at the start of a line. A lowercase mark counts only if it is a
/// word on its own, so `#n Glider` has the mark and `#nice` does not.
fn after_mark<'a>(line: Text<'a>, mark: &str) -> Option<Text<'a>> {
    let rest = line.strip_prefix_ignore_case(mark)?;
    let is_uppercase = line.starts_with(mark);
    let is_whole_word = rest.is_empty() || looks::has_space_after_mark(line);
    (is_uppercase || is_whole_word).then_some(rest)
}

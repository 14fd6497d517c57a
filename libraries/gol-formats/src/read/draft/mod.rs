//! [`Draft`]: all that is known of a file while it is being parsed, except for its cells.
//!
//! The parser of each format fills in a draft, which then becomes the reader's result. This file
//! keeps track of the rule, the position and the generation. The draft's other methods are in:
//!
//! - [`remarks`], for the name, the author and the comments;
//! - [`placement`], for where the cells go on the grid;
//! - [`finish`], for making the result.
//!
//! An *offset* counts bytes from the start of the file's text. Errors and warnings get their line
//! numbers from offsets.

mod finish;
mod placement;
mod remarks;

use gol_core::{BigInt, BigUint, Control, Coordinate};

use super::built_in_rule::parse_plain_rule;
use super::rule_choice::RuleChoice;
use super::unused::{Unused, UnusedLines};
use crate::{FileError, Format, PatternFile, Warning};
pub(super) use placement::Size;

pub(super) struct Draft<'a> {
    pub(super) format: Format,
    pub(super) control: &'a Control,
    /// Holds the name, the author and the comments. Its universe is empty until the draft is
    /// finished.
    pub(super) file: PatternFile,
    pub(super) unused: UnusedLines,
    pub(super) cxrle_progress: CxrleProgress,
    pub(super) rules: RuleChoice<'a>,
    /// Pairs of a state in the file and the state that it stands for. A state that is not listed
    /// stands for itself.
    pub(super) renumbered_states: &'static [(u32, u32)],
    /// The period that an apgcode states, such as the 4 in `xq4_153`.
    pub(super) stated_period: Option<u64>,
    /// Where the file states its rule, if it does.
    rule_offset: Option<usize>,
    /// The top left corner of the pattern, until a parser takes it.
    position: Option<Stated<Coordinate<BigInt>>>,
    generation: Option<Stated<BigUint>>,
    /// An estimate of the memory that the name, the author and the comments take.
    remark_bytes: usize,
    warnings: Vec<Warning>,
}

/// Whether the parser is before, in or after the first group of consecutive `#CXRLE` lines. Golly
/// writes these lines to give a position and a generation, and only the first group is obeyed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CxrleProgress {
    Before,
    Inside,
    /// Another kind of `#` line has followed the group.
    After,
}

/// A value, and where the file states it.
struct Stated<T> {
    value: T,
    offset: usize,
}

impl<'a> Draft<'a> {
    pub(super) fn new(format: Format, rules: RuleChoice<'a>, control: &'a Control) -> Self {
        Self {
            format,
            control,
            file: PatternFile::default(),
            unused: UnusedLines::default(),
            cxrle_progress: CxrleProgress::Before,
            rules,
            renumbered_states: &[],
            stated_period: None,
            rule_offset: None,
            position: None,
            generation: None,
            remark_bytes: 0,
            warnings: Vec::new(),
        }
    }

    /// A new draft with the same rule and nothing else, for a trial parse that must not change this
    /// one.
    pub(super) fn for_trial(&self) -> Self {
        Self::new(self.format, self.rules.clone(), self.control)
    }

    /// Sets the rule that the file states at an offset. If the file states two rules, the later one
    /// in the file wins, whatever the order of the calls.
    pub(super) fn set_rule(&mut self, rule_text: &str, offset: usize) -> Result<(), FileError> {
        if self.has_rule_after(offset) {
            // An overridden rule gets a warning only if it differs from the rule that wins. So it
            // is parsed for that comparison, which gives `None` unless it is a built-in rule.
            let overridden_rule = parse_plain_rule(rule_text);
            self.unused.record(offset, Unused::Rule(overridden_rule));
            return Ok(());
        }
        let previous_rule = self.rules.stated.rule_string.clone();
        if let Err(error) = self.rules.set_stated(rule_text) {
            // If the caller has given another rule, the file's rule need not be valid.
            if self.rules.replacement.is_some() {
                return Ok(());
            }
            return Err(error.at_offset(offset));
        }
        if let Some(previous_offset) = self.rule_offset {
            let overridden = Unused::Rule(Some(previous_rule));
            self.unused.record(previous_offset, overridden);
        }
        self.rule_offset = Some(offset);
        Ok(())
    }

    pub(super) fn has_rule_after(&self, offset: usize) -> bool {
        self.rule_offset
            .is_some_and(|rule_offset| rule_offset > offset)
    }

    /// Sets the position, in place of any that was set before.
    pub(super) fn set_position(&mut self, value: Coordinate<BigInt>, offset: usize) {
        if let Some(previous) = &self.position
            && previous.value != value
        {
            self.unused.record(previous.offset, Unused::Position);
        }
        self.position = Some(Stated { value, offset });
    }

    pub(super) fn set_position_if_absent(&mut self, value: Coordinate<BigInt>, offset: usize) {
        match &self.position {
            None => self.position = Some(Stated { value, offset }),
            Some(previous) if previous.value == value => {}
            Some(_) => self.unused.record(offset, Unused::Position),
        }
    }

    /// Takes the position out of the draft, for a parser that will use it. A position that is never
    /// taken is reported as unused.
    pub(super) fn take_position(&mut self) -> Option<Coordinate<BigInt>> {
        self.position.take().map(|position| position.value)
    }

    /// Sets the generation, in place of any that was set before.
    pub(super) fn set_generation(&mut self, value: BigUint, offset: usize) {
        if let Some(previous) = &self.generation
            && previous.value != value
        {
            self.unused.record(previous.offset, Unused::Generation);
        }
        self.generation = Some(Stated { value, offset });
    }

    /// Converts a state in the file to a state in the pattern, and checks that the rule has it.
    pub(super) fn cell_state(&self, file_state: u32, offset: usize) -> Result<u8, FileError> {
        let state = self.renumbered(file_state);
        let state_count = self.rules.file_state_count();
        // MCell colours the alive cells of a two-state rule by their age, and saves each colour as
        // a state. So every state above 0 means alive.
        let states_are_colours = self.format == Format::MCell && self.rules.file_has_two_states();
        if states_are_colours {
            return Ok(state.min(1) as u8);
        }
        if state >= state_count {
            return Err(unknown_state_error(state, state_count).at_offset(offset));
        }
        Ok(state as u8)
    }

    #[inline]
    fn renumbered(&self, file_state: u32) -> u32 {
        for &(from, to) in self.renumbered_states {
            if from == file_state {
                return to;
            }
        }
        file_state
    }

    /// Adds a warning, unless the draft has it already.
    pub(super) fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Warns that the file is ambiguous. `reading` says how it was read.
    pub(super) fn warn_of_guess(&mut self, reading: impl Into<String>) {
        self.warn(Warning::Guessed {
            reading: reading.into(),
        });
    }

    /// Warns that the file stops within a line of cells. If the format has no end marker, this is a
    /// sign of a file that was cut short.
    pub(super) fn warn_of_missing_line_end(&mut self) {
        self.warn(Warning::MayBeCutShort(
            "its last line has no line end".into(),
        ));
    }
}

fn unknown_state_error(state: u32, state_count: u32) -> FileError {
    let mut cause =
        format!("a cell is in state {state}, and the rule has only {state_count} states");
    if state_count == 2 {
        cause += ". If the pattern has more, as in LifeHistory, name its rule";
    }
    FileError::invalid(cause)
}

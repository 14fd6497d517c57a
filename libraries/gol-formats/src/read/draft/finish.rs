//! Makes the reader's result from a [`Draft`] and the parsed cells.

use std::mem;

use gol_core::{BigUint, RuleString, Setting, StatePattern, Universe};

use super::Draft;
use crate::read::loaded::Loaded;
use crate::read::text::Text;
use crate::read::unused::{LOOKS_LIKE_CELLS, Unused};
use crate::{FileError, Warning};

impl Draft<'_> {
    /// Makes the result. `whole_text` is the file's text, which gives warnings their line numbers.
    pub(in crate::read) fn finish(
        mut self,
        mut cells: StatePattern,
        whole_text: Text<'_>,
    ) -> Result<Loaded, FileError> {
        if self.rules.drops_markings() {
            cells = self.alive_cells_only(&cells)?;
        }
        let names_a_rule = self.rule_offset.is_some() || self.rules.replacement.is_some();
        if !names_a_rule {
            // Conway's rule is looked up by name, since the user may have a file of colours for it.
            self.rules.set_stated("B3/S23")?;
        }
        self.warn_of_unused_lines(whole_text);

        let rule = self.rules.chosen().clone();
        self.warnings.extend(rule.warning);
        let universe = self.universe(rule.rule_string, cells)?;
        Ok(Loaded {
            file: self.file.with_universe(universe),
            format: self.format,
            is_whole: !self.warnings.iter().any(reports_lost_cells),
            warnings: self.warnings,
            rule_path: rule.path,
            names_a_rule,
            stated_period: self.stated_period,
        })
    }

    /// Reduces a History or Super pattern to two states. Such a pattern has extra states, called
    /// *markings*, and its alive cells are those in odd states.
    fn alive_cells_only(&mut self, cells: &StatePattern) -> Result<StatePattern, FileError> {
        // A wall is a marking that kills its neighbours, so dropping it changes how the cells run.
        if cells.has_walls() {
            self.warn(Warning::WallsDropped);
        }
        Ok(cells.odd_states(self.control)?.into())
    }

    fn warn_of_unused_lines(&mut self, whole_text: Text<'_>) {
        // A parser takes the position out of the draft when it uses it, so one that is left is
        // unused.
        if let Some(position) = &self.position {
            self.unused.record(position.offset, Unused::Position);
        }
        let file_rule = match self.rules.replacement {
            Some(_) => None,
            None => Some(&self.rules.stated.rule_string),
        };
        let is_rule_stated = self.rule_offset.is_some();
        let unused = mem::take(&mut self.unused);
        let warnings = unused.into_warnings(whole_text, file_rule, is_rule_stated);
        self.warnings.extend(warnings);
    }

    /// Makes a universe of the cells, with the rule and the grid of `rule_string`. This fails if
    /// the cells do not suit them. If the rule is the file's own, the error points to where it is
    /// stated.
    fn universe(
        &self,
        rule_string: RuleString,
        cells: StatePattern,
    ) -> Result<Universe, FileError> {
        let generation = match &self.generation {
            Some(generation) => generation.value.clone(),
            None => BigUint::ZERO,
        };
        let setting = Setting {
            rule: rule_string.rule,
            topology: rule_string.topology,
            generation,
        };
        Universe::of(setting, cells).map_err(|error| match self.rule_offset {
            Some(offset) if self.rules.replacement.is_none() => {
                FileError::from(error).at_offset(offset)
            }
            _ => FileError::from(error),
        })
    }
}

/// Whether a warning says that the file holds cells which were not read.
fn reports_lost_cells(warning: &Warning) -> bool {
    match warning {
        Warning::LineNotUsed { looks_like, .. } => *looks_like == LOOKS_LIKE_CELLS,
        Warning::FurtherPattern | Warning::TimelineDropped => true,
        _ => false,
    }
}

//! Checks that a rule, or one of the caller's own patterns, is suitable for a [`Census`].
//!
//! A census runs its soups on the unbounded plane, under a rule that has two states and looks only
//! at a cell's nearest neighbours.

use gol::{Pattern, Reader, Rule, RuleString, Universe};

use crate::Census;
use crate::error::CensusError;

impl Census {
    /// Looks up a rule by name with `reader`, and checks that a census can be taken under it.
    ///
    /// A rule from a rule file is returned as a plain table of transitions, so that the saved
    /// census can be read without that file.
    ///
    /// # Errors
    /// If there is no such rule, or if it has a bounded grid, has more than two states, looks
    /// beyond the nearest neighbours, or [fills empty space](Rule::fills_empty_space).
    pub fn rule_named(name: &str, reader: &Reader) -> Result<Rule, CensusError> {
        let current_rule = None;
        let RuleString { rule, topology, .. } = reader
            .find_rule(name, current_rule)
            .map_err(CensusError::File)?;
        if !topology.is_unbounded() {
            let cause = format!("a census is on the plane, and not on the grid {topology}");
            return Err(CensusError::Unsuitable(cause));
        }
        let Some(table) = rule.as_table() else {
            let cause = if rule.fills_empty_space() {
                format!("a census needs empty space, and {rule} fills it")
            } else {
                format!(
                    "a census takes only rules of two states and range 1, and {rule} is not one"
                )
            };
            return Err(CensusError::Unsuitable(cause));
        };
        Ok(Rule::from(table))
    }

    /// Takes the cells of a universe, as a soup for [`from_patterns`](Self::from_patterns) in a
    /// census under `rule`.
    ///
    /// A universe under Conway's rule is accepted for any census, because a pattern file that names
    /// no rule is read as Conway's.
    ///
    /// # Errors
    /// If the cells would behave differently in the census. That is so if the universe has another
    /// rule, has a bounded grid, or is at a generation in which empty space is alive.
    pub fn soup_from_universe(universe: &Universe, rule: &Rule) -> Result<Pattern, CensusError> {
        let own_rule = universe.rule();
        if own_rule.number_of_states() > 2 {
            let cause =
                format!("it is under {own_rule}, and a census takes only rules of two states");
            return Err(CensusError::Unsuitable(cause));
        }

        let rules_behave_alike = own_rule.as_table() == rule.as_table();
        let is_under_conways_rule = *own_rule == Rule::default();
        if !rules_behave_alike && !is_under_conways_rule {
            return Err(CensusError::Mismatch {
                setting: "rule",
                ours: rule.to_string(),
                theirs: own_rule.to_string(),
            });
        }

        let topology = universe.topology();
        if !topology.is_unbounded() {
            let cause = format!("it is on the grid {topology}, and a census is on the plane");
            return Err(CensusError::Unsuitable(cause));
        }

        // A soup starts at generation 0. Some rules make empty space alive in odd generations.
        let is_at_odd_generation = universe.generation().bit(0);
        if is_at_odd_generation && rule.background_flashes() {
            let cause = format!(
                "it is at an odd generation, when empty space is alive under {rule}, \
                 and a soup must start with empty space dead"
            );
            return Err(CensusError::Unsuitable(cause));
        }
        Ok(universe.pattern().clone())
    }
}

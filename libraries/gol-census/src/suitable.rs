//! Which rules, and which of the caller's own soups, a census can be taken of.

use gol::{Pattern, Reader, Rule, RuleString, Universe};

use crate::Census;
use crate::error::{CensusError, require_same};

impl Census {
    /// The rule that a census takes for this name, as the reader finds it. A rule file's rule is
    /// given as its table, so that the census can be read without that file.
    ///
    /// # Errors
    /// If it names no rule, or one that has more than two states, has a longer range or fills empty
    /// space.
    pub fn rule_named(name: &str, reader: &Reader) -> Result<Rule, CensusError> {
        let RuleString { rule, topology, .. } =
            reader.find_rule(name, None).map_err(CensusError::File)?;
        if !topology.is_unbounded() {
            return Err(CensusError::Unsuitable(format!(
                "a census is on the plane, and not on the grid {topology}"
            )));
        }
        rule.as_table().map(Rule::from).ok_or_else(|| {
            CensusError::Unsuitable(if rule.fills_empty_space() {
                format!("a census needs empty space, and {rule} fills it")
            } else {
                format!(
                    "a census takes only rules of two states and range 1, and {rule} is not one"
                )
            })
        })
    }

    /// The cells of a pattern, as a soup for [`from_patterns`](Self::from_patterns) under this
    /// rule. One under Conway's rule, as is any that names none, suits every rule.
    ///
    /// # Errors
    /// If the census would not run it as it runs by itself: it has another rule, a bounded grid, or
    /// alive empty space.
    pub fn soup_of(seed: &Universe, rule: &Rule) -> Result<Pattern, CensusError> {
        if seed.rule().number_of_states() > 2 {
            let cause = format!(
                "it is under {}, and a census takes only rules of two states",
                seed.rule()
            );
            return Err(CensusError::Unsuitable(cause));
        }
        if seed.rule().as_table() != rule.as_table() && *seed.rule() != Rule::default() {
            require_same("rule", rule, seed.rule())?;
        }
        if !seed.topology().is_unbounded() {
            let cause = format!(
                "it is on the grid {}, and a census is on the plane",
                seed.topology()
            );
            return Err(CensusError::Unsuitable(cause));
        }
        if seed.generation().bit(0) && rule.background_flashes() {
            let cause = format!("it is at an odd generation, which under {rule} a soup cannot be");
            return Err(CensusError::Unsuitable(cause));
        }
        Ok(seed.pattern().clone())
    }
}

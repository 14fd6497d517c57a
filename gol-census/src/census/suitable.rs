//! Which rules, and which of the caller's own soups, a census can be taken of.

use gol::{Pattern, Reader, Rule, Universe};

use super::{Census, CensusError, require_same};

impl Census {
    /// The rule that a census takes for this name. A rule file's rule is given as its table, so that the census can be
    /// read without that file.
    ///
    /// # Errors
    /// If it names no rule, or one that has more than two states, has a longer range or fills empty space.
    #[doc(hidden)]
    pub fn rule_named(name: &str) -> Result<Rule, CensusError> {
        let rule = match name.parse() {
            Err(_) if !name.contains(':') => {
                let empty = Reader::new().with_rule_named(name).read_empty(None);
                empty.map(|empty| empty.file.universe.rule().clone())
            }
            rule => rule.map_err(Into::into),
        };
        let rule: Rule = rule.map_err(CensusError::File)?;
        rule.as_table().map(Rule::from).ok_or_else(|| {
            CensusError::Unsuitable(if rule.fills_empty_space() {
                format!("a census needs empty space, and {rule} fills it")
            } else {
                format!("a census takes only rules of two states and range 1, and {rule} is not one")
            })
        })
    }

    /// The cells of a pattern, as a soup for [`from_patterns`](Self::from_patterns) under this rule. One under Conway's
    /// rule, as is any that names none, suits every rule.
    ///
    /// # Errors
    /// If the census would not run it as it runs by itself: it has another rule, a bounded grid, or alive empty space.
    #[doc(hidden)]
    pub fn soup_of(seed: &Universe, rule: &Rule) -> Result<Pattern, CensusError> {
        if seed.rule().as_table() != rule.as_table() && *seed.rule() != Rule::default() {
            require_same("rule", rule, seed.rule())?;
        }
        if !seed.topology().is_unbounded() {
            let cause = format!("it is on the grid {}, and a census is on the plane", seed.topology());
            return Err(CensusError::Unsuitable(cause));
        }
        let as_counted = seed.clone().with_rule(rule.clone());
        if as_counted.background() != as_counted.with_generation(0u32).background() {
            let cause = format!("it is at an odd generation, which under {rule} a soup cannot be");
            return Err(CensusError::Unsuitable(cause));
        }
        Ok(seed.pattern().clone())
    }
}

//! The markings of a History or Super pattern: the states that say more than whether a cell is
//! alive.

use crate::{Control, Error, Rule, Universe};

impl Universe {
    /// Of a History or Super pattern, only the alive cells, under the plain rule. Any other is as
    /// it was.
    ///
    /// ```
    /// use gol_core::{Control, StatePattern, Universe};
    ///
    /// let control = &Control::new();
    /// let marked = StatePattern::from_rows([[1, 2, 3]], control)?;
    /// let alive = Universe::default().with_rule("LifeHistory".parse()?)?.with_states(marked)?.alive_cells(control)?;
    /// assert_eq!(alive, Universe::new("O.O".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If cancelled, or at the memory limit.
    pub fn alive_cells(&self, control: &Control) -> Result<Self, Error> {
        match self.rule().as_history() {
            Some(plain) => self
                .with_pattern(self.states().odd_states(control)?)?
                .with_rule(plain),
            None => Ok(self.clone()),
        }
    }

    /// The [alive cells](Self::alive_cells), if they evolve without the markings as they do with
    /// them. That is so unless there is a wall.
    ///
    /// # Errors
    /// As `alive_cells`.
    pub fn without_passive_markings(&self, control: &Control) -> Result<Self, Error> {
        let is_marked = self.rule().as_history().is_some();
        if is_marked && !self.states().has_walls() {
            self.alive_cells(control)
        } else {
            Ok(self.clone())
        }
    }

    /// The same cells under another rule. If that has two states, a History or Super pattern gives
    /// its alive cells.
    ///
    /// # Errors
    /// [`Error::StateNotInRule`], and those of [`alive_cells`](Self::alive_cells).
    pub fn under_rule(&self, rule: Rule, control: &Control) -> Result<Self, Error> {
        let cells = if rule.number_of_states() == 2 {
            self.alive_cells(control)?
        } else {
            self.clone()
        };
        cells.with_rule(rule)
    }
}

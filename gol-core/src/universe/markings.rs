//! The markings of a History or Super pattern.
//!
//! A rule such as LifeHistory behaves as a plain two-state rule, but has extra states that **mark**
//! cells. For example, state 2 marks a dead cell that was once alive. The odd states are alive
//! and the even ones are dead. Only one marking changes what happens: state 6 is a **wall**, which
//! kills the cells beside it.

use crate::{Control, Error, Rule, Universe};

impl Universe {
    /// This universe without its markings. A History or Super pattern keeps only its alive cells,
    /// and its rule becomes the plain two-state rule. A pattern under any other rule is returned
    /// unchanged, so a Generations pattern keeps its dying cells.
    ///
    /// ```
    /// use gol_core::{Control, StatePattern, Universe};
    ///
    /// let control = &Control::new();
    /// let marked = StatePattern::from_rows([[1, 2, 3]], control)?;
    /// let history = Universe::default().with_rule("LifeHistory".parse()?)?;
    /// let alive = history.with_states(marked)?.alive_cells(control)?;
    /// assert_eq!(alive, Universe::new("O.O".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If cancelled, or at the memory limit.
    pub fn alive_cells(&self, control: &Control) -> Result<Self, Error> {
        let Some(plain_rule) = self.rule().as_history() else {
            return Ok(self.clone());
        };
        let alive = self.states().odd_states(control)?;
        self.with_pattern(alive)?.with_rule(plain_rule)
    }

    /// Drops the markings, as [`alive_cells`](Self::alive_cells) does, if they have no effect on
    /// how the pattern evolves. A pattern with a wall in it is returned unchanged.
    ///
    /// # Errors
    /// As `alive_cells`.
    pub fn without_passive_markings(&self, control: &Control) -> Result<Self, Error> {
        let is_history_or_super = self.rule().as_history().is_some();
        if is_history_or_super && !self.states().has_walls() {
            self.alive_cells(control)
        } else {
            Ok(self.clone())
        }
    }

    /// Like [`with_rule`](Self::with_rule), but first drops the markings if the new rule has two
    /// states.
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

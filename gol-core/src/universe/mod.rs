//! A pattern together with its rule, its topology and its generation.

mod algebra;
mod markings;
#[cfg(feature = "serde")]
mod serialise;
mod setting;

use num_bigint::BigUint;

pub use setting::Setting;

use crate::{
    Backend, CellState, Control, Error, Pattern, Rule, RuleString, StatePattern, Topology,
};

/// A [`Pattern`] with all that is needed to run it: a rule, a topology and a generation.
///
/// The pattern always fits the topology. It holds the cells that differ from the
/// [background](Self::background), which are the alive ones unless the rule has **B0**: birth with
/// no alive neighbours. Under a rule of more than two states, the pattern holds the cells that are
/// not in state 0, and [`states`](Self::states) gives the state of each.
///
/// ```
/// use gol_core::Universe;
///
/// let universe = Universe::new("OOO".parse()?)
///     .with_rule("HighLife".parse()?)?
///     .with_topology(":T8,8".parse()?)?;
/// assert_eq!(universe.rule_string().to_string(), "B36/S23:T8,8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Universe {
    states: StatePattern,
    setting: Setting,
}

impl Universe {
    /// Generation 0 of Conway's rule, on the unbounded plane.
    pub fn new(pattern: Pattern) -> Self {
        Self {
            states: pattern.into(),
            ..Self::default()
        }
    }

    /// A universe with this setting and these cells. `cells` may be a [`Pattern`] or a
    /// [`StatePattern`].
    ///
    /// # Errors
    /// [`Error::DoesNotFit`] or [`Error::StateNotInRule`].
    pub fn of(setting: Setting, cells: impl Into<StatePattern>) -> Result<Self, Error> {
        let states = cells.into();
        setting.topology.require_fit(states.occupied())?;
        require_states(&states, &setting.rule)?;
        Ok(Self { states, setting })
    }

    /// A grid's cells and topology, at generation 0 of Conway's rule. This is how a grid is saved
    /// or serialised.
    ///
    /// ```
    /// use gol_core::{Backend, Universe};
    /// use gol_grid_set::SetGrid;
    ///
    /// let blinker = SetGrid::from_picture("OOO")?;
    /// assert_eq!(
    ///     Universe::from_grid(&blinker)?.to_grid::<SetGrid>()?,
    ///     blinker
    /// );
    /// # Ok::<(), gol_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`Backend::to_pattern`].
    pub fn from_grid(grid: &impl Backend) -> Result<Self, Error> {
        Self::new(grid.to_pattern(&Control::new())?).with_topology(grid.topology())
    }

    /// The cells and the topology, on any backend. A grid has no rule: see
    /// [`tick_under`](crate::tick_under). If empty space is alive, the grid's alive cells are those
    /// that differ from it.
    ///
    /// # Errors
    /// [`Error::StateNotInRule`] for a state above 1, and those of [`Backend::from_pattern`].
    pub fn to_grid<G: Backend>(&self) -> Result<G, Error> {
        // A grid has two states, as Conway's rule does.
        require_states(&self.states, &Rule::default())?;
        G::from_pattern(self.pattern(), self.setting.topology, &Control::new())
    }

    /// The same cells, in the same states, under another rule.
    ///
    /// # Errors
    /// [`Error::StateNotInRule`].
    pub fn with_rule(mut self, rule: Rule) -> Result<Self, Error> {
        require_states(&self.states, &rule)?;
        self.setting.rule = rule;
        Ok(self)
    }

    /// The same cells with another topology.
    ///
    /// # Errors
    /// [`Error::DoesNotFit`]: cells are never clipped.
    pub fn with_topology(self, topology: Topology) -> Result<Self, Error> {
        let setting = Setting {
            topology,
            ..self.setting
        };
        Self::of(setting, self.states)
    }

    /// The same cells with another generation number.
    #[must_use]
    pub fn with_generation(mut self, generation: impl Into<BigUint>) -> Self {
        self.setting.generation = generation.into();
        self
    }

    /// Other cells, all in state 1, with the same rule, topology and generation.
    ///
    /// # Errors
    /// [`Error::DoesNotFit`].
    pub fn with_pattern(&self, pattern: Pattern) -> Result<Self, Error> {
        self.with_states(pattern.into())
    }

    /// This universe with its cells replaced by a pattern that may have more than two states. The
    /// rule, topology and generation stay the same.
    ///
    /// ```
    /// use gol_core::{Control, Coordinate, StatePattern, Universe};
    ///
    /// let wire = StatePattern::from_cells([(Coordinate::new(0, 0), 3)], &Control::new())?;
    /// assert!(Universe::default().with_states(wire.clone()).is_err());
    /// assert!(
    ///     Universe::default()
    ///         .with_rule("WireWorld".parse()?)?
    ///         .with_states(wire)
    ///         .is_ok()
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::DoesNotFit`] or [`Error::StateNotInRule`].
    pub fn with_states(&self, states: StatePattern) -> Result<Self, Error> {
        Self::of(self.setting.clone(), states)
    }

    /// The cells that differ from the background.
    pub fn pattern(&self) -> &Pattern {
        self.states.occupied()
    }

    /// The cells that differ from the background, with their states.
    pub fn states(&self) -> &StatePattern {
        &self.states
    }

    /// The rule, the topology and the generation.
    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// How cells change.
    pub fn rule(&self) -> &Rule {
        &self.setting.rule
    }

    /// The shape of the grid.
    pub fn topology(&self) -> Topology {
        self.setting.topology
    }

    /// The rule and the topology, as pattern files name them.
    pub fn rule_string(&self) -> RuleString {
        RuleString::new(self.setting.rule.clone(), self.setting.topology)
    }

    /// The generation's number.
    pub fn generation(&self) -> &BigUint {
        &self.setting.generation
    }

    /// The state of the cells outside the pattern, by Golly's convention.
    ///
    /// The background is dead unless the rule has B0. Under B0, it depends on whether a cell
    /// survives when all its neighbours are alive. If so, the background is always alive. If not,
    /// the background is alive in odd generations.
    pub fn background(&self) -> CellState {
        let is_odd = self.setting.generation.bit(0);
        self.setting.rule.background(is_odd)
    }
}

/// Fails if a cell is in a state that the rule does not have.
fn require_states(cells: &StatePattern, rule: &Rule) -> Result<(), Error> {
    let state = cells.highest_state();
    if u16::from(state) >= rule.number_of_states() {
        return Err(Error::StateNotInRule {
            state,
            rule: rule.clone(),
        });
    }
    Ok(())
}

//! A pattern together with its rule, its topology and its generation.

mod algebra;
mod markings;
#[cfg(feature = "serde")]
mod serialise;

use num_bigint::BigUint;

use crate::{Backend, CellState, Control, Error, Pattern, Rule, RuleString, StatePattern, Topology};

/// A [`Pattern`] with all that is needed to run it: a rule, a topology and a generation.
///
/// The pattern always fits the topology. It holds the cells that differ from the
/// [background](Self::background), which under any rule without B0 are the alive ones. Under a rule of more
/// than two states it holds those that are not in state 0, and [`states`](Self::states) says which each is in.
///
/// ```
/// use gol_core::Universe;
///
/// let universe = Universe::new("OOO".parse()?).with_rule("HighLife".parse()?).with_topology(":T8,8".parse()?)?;
/// assert_eq!(universe.rule_string().to_string(), "B36/S23:T8,8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Universe {
    states: StatePattern,
    rule: Rule,
    topology: Topology,
    generation: BigUint,
}

impl Universe {
    /// Generation 0 of Conway's rule, on the unbounded plane.
    pub fn new(pattern: Pattern) -> Self {
        Self { states: pattern.into(), ..Self::default() }
    }

    /// A grid's cells and topology, at generation 0 of Conway's rule. This is how a grid is saved or serialised.
    ///
    /// ```
    /// use gol_core::{Backend, Universe};
    /// use gol_grid_set::SetGrid;
    ///
    /// let blinker = SetGrid::from_picture("OOO")?;
    /// assert_eq!(Universe::from_grid(&blinker)?.to_grid::<SetGrid>()?, blinker);
    /// # Ok::<(), gol_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`Backend::to_pattern`].
    pub fn from_grid(grid: &impl Backend) -> Result<Self, Error> {
        Self::new(grid.to_pattern(&Control::new())?).with_topology(grid.topology())
    }

    /// The cells and the topology, on any backend. A grid has no rule: see [`tick_under`](crate::tick_under).
    ///
    /// # Errors
    /// [`Error::StateNotInRule`] for a state above 1, and those of [`Backend::from_pattern`].
    pub fn to_grid<G: Backend>(&self) -> Result<G, Error> {
        self.require_states(&Rule::default())?;
        G::from_pattern(self.pattern(), self.topology, &Control::new())
    }

    /// The same cells under another rule. If it lacks a state that some cell is in, all the occupied cells are put in
    /// state 1. [`try_with_rule`](Self::try_with_rule) gives an error instead.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        let states = if self.require_states(&rule).is_ok() { self.states } else { self.pattern().clone().into() };
        Self { rule, states, ..self }
    }

    /// The same cells, in the same states, under another rule.
    ///
    /// # Errors
    /// [`Error::StateNotInRule`].
    pub fn try_with_rule(self, rule: Rule) -> Result<Self, Error> {
        self.require_states(&rule)?;
        Ok(Self { rule, ..self })
    }

    fn require_states(&self, rule: &Rule) -> Result<(), Error> {
        match self.states.highest_state() {
            state if u16::from(state) < rule.number_of_states() => Ok(()),
            state => Err(Error::StateNotInRule { state, rule: rule.clone() }),
        }
    }

    /// The same cells on another grid.
    ///
    /// # Errors
    /// [`Error::DoesNotFit`]: cells are never clipped.
    pub fn with_topology(self, topology: Topology) -> Result<Self, Error> {
        topology.require_fit(self.pattern())?;
        Ok(Self { topology, ..self })
    }

    /// The same cells with another generation number.
    #[must_use]
    pub fn with_generation(self, generation: impl Into<BigUint>) -> Self {
        Self { generation: generation.into(), ..self }
    }

    /// Other cells, all in state 1, with the same rule, topology and generation.
    ///
    /// # Errors
    /// [`Error::DoesNotFit`].
    pub fn with_pattern(&self, pattern: Pattern) -> Result<Self, Error> {
        self.with_states(pattern.into())
    }

    /// Other cells, in any states, with the same rule, topology and generation.
    ///
    /// ```
    /// use gol_core::{Control, Coordinate, StatePattern, Universe};
    ///
    /// let wire = StatePattern::from_cells([(Coordinate::new(0, 0), 3)], &Control::new())?;
    /// assert!(Universe::default().with_states(wire.clone()).is_err());
    /// assert!(Universe::default().with_rule("WireWorld".parse()?).with_states(wire).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::DoesNotFit`] or [`Error::StateNotInRule`].
    pub fn with_states(&self, states: StatePattern) -> Result<Self, Error> {
        self.topology.require_fit(states.occupied())?;
        let other = Self { states, ..self.clone() };
        other.require_states(&self.rule).map(|()| other)
    }

    /// The cells that differ from the background.
    pub fn pattern(&self) -> &Pattern {
        self.states.occupied()
    }

    /// The same cells, with their states.
    pub fn states(&self) -> &StatePattern {
        &self.states
    }

    /// How cells change.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The shape of the grid.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The rule and the topology, as pattern files name them.
    pub fn rule_string(&self) -> RuleString {
        RuleString::new(self.rule.clone(), self.topology)
    }

    /// The generation's number.
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// The state of the cells outside the pattern, by Golly's convention.
    ///
    /// It is dead unless the rule has B0. Then it is alive for ever if a full neighbourhood survives,
    /// and otherwise alive in odd generations.
    pub fn background(&self) -> CellState {
        self.rule.background(self.generation.bit(0))
    }

    pub(crate) fn set_generation(&mut self, generation: BigUint) {
        self.generation = generation;
    }
}

//! A pattern together with its rule, its topology and its generation.

use num_bigint::BigUint;

use crate::{Backend, CellState, Control, Error, Pattern, Rule, RuleString, Topology};

/// A [`Pattern`] with all that is needed to run it: a rule, a topology and a generation.
///
/// The pattern always fits the topology. It holds the cells that differ from the
/// [background](Self::background), which under any rule without B0 are the alive ones.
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
    pattern: Pattern,
    rule: Rule,
    topology: Topology,
    generation: BigUint,
}

impl Universe {
    /// Generation 0 of Conway's rule, on the unbounded plane.
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, ..Self::default() }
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
    /// Those of [`Backend::from_pattern`].
    pub fn to_grid<G: Backend>(&self) -> Result<G, Error> {
        G::from_pattern(&self.pattern, self.topology, &Control::new())
    }

    /// The same cells under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same cells on another grid.
    ///
    /// # Errors
    /// [`Error::DoesNotFit`]: cells are never clipped.
    pub fn with_topology(self, topology: Topology) -> Result<Self, Error> {
        topology.require_fit(&self.pattern)?;
        Ok(Self { topology, ..self })
    }

    /// The same cells with another generation number.
    #[must_use]
    pub fn with_generation(self, generation: impl Into<BigUint>) -> Self {
        Self { generation: generation.into(), ..self }
    }

    /// Other cells, with the same rule, topology and generation.
    ///
    /// # Errors
    /// [`Error::DoesNotFit`].
    pub fn with_pattern(&self, pattern: Pattern) -> Result<Self, Error> {
        self.topology.require_fit(&pattern)?;
        Ok(Self { pattern, ..self.clone() })
    }

    /// The cells that differ from the background.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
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

//! [`StateCase`]: one run of a rule that has more than two states, or that looks further than 3x3
//! cells. The engine must agree with the [oracle](crate::states), this crate's own slow and obvious
//! implementation of such rules.

use gol_core::{Control, Coordinate, Error, Rule, StatePattern, Universe};

use super::driver::Driver;
use super::oracle_cache;
use crate::Capability;
use crate::capability::{capability_for, is_allowed_refusal};
use crate::convert::to_topology;
use crate::fault::{CheckResult, Fault};
use crate::oracle::{Cells, Space};
use crate::require::{require_equal, require_same_cells};
use crate::states::{StateMap, StateRule, occupied_cells};

pub(super) struct StateCase {
    pub(super) rule: StateRule,
    pub(super) space: Space,
    /// The states of the cells at generation 0.
    pub(super) starting_states: StateMap,
    /// The engine advances by each of these numbers of generations, and is checked after each.
    pub(super) steps: [u64; 2],
    /// The capability that the rule needs.
    pub(super) capability: Capability,
}

impl StateCase {
    /// Runs the case on the engine and on the oracle, and compares the two after each step.
    /// `declared` lists the capabilities that the engine declares.
    pub(super) fn check(&self, driver: &mut Driver<'_>, declared: &[Capability]) -> CheckResult {
        let Self { rule, space, .. } = self;
        let universe = self.universe()?;
        // Use 1, 2 or 3 threads. The number of cells is random, so it serves as a random number.
        let threads = 1 + self.starting_states.len() % 3;
        driver.control = Control::new().with_threads(threads);

        let attempt = driver.try_load(&universe, &occupied_cells(&self.starting_states), space)?;
        // Any engine may refuse a rule under which cells appear all over empty space.
        if rule.fills_empty_space() && matches!(attempt, Err(Error::UnsupportedRule(_))) {
            return Ok(());
        }
        let needed = [capability_for(space), self.capability];
        if is_allowed_refusal(&attempt, &needed, declared) {
            return Ok(());
        }
        attempt?;

        let rule_on_one_line = rule.text.replace('\n', "; ");
        let mut expected = self.starting_states.clone();
        let mut generation = 0;
        for step in self.steps {
            driver.advance(step)?;
            expected =
                oracle_cache::run_states(&expected, rule, space, generation..generation + step);
            generation += step;

            let heading = format!("{rule_on_one_line}, at generation {generation}");
            let snapshot = driver.snapshot()?;
            let got = to_state_map(snapshot.states())?;
            driver.require_cells(&occupied_cells(&expected), &heading)?;
            require_same_states(&got, &expected, space, &heading)?;
            require_equal(
                snapshot.rule_string(),
                universe.rule_string(),
                "The snapshot's rule and topology",
            )?;
        }
        Ok(())
    }

    /// The case's rule, grid and cells, in the form that an engine loads.
    fn universe(&self) -> Result<Universe, Fault> {
        let text = &self.rule.text;
        let parsed = if self.rule.is_file() {
            Rule::from_rule_file("Random", text)
        } else {
            text.parse()
        };
        let empty = Universe::default()
            .with_rule(parsed.map_err(Fault::from_message)?)?
            .with_topology(to_topology(&self.space)?)?;
        let cells = self
            .starting_states
            .iter()
            .map(|(&cell, &state)| (Coordinate::from(cell), state));
        let states = StatePattern::from_cells(cells, &Control::new())?;
        Ok(empty.with_states(states)?)
    }
}

/// Reads the state of each cell out of the pattern's layers, each of which is a set of cells.
///
/// The first layer has every cell that is not in state 0. The others hold the bits of `state - 1`,
/// lowest first. So a cell's state is the sum of the values of the layers that have it. For
/// example, state 6 is 1 + 1 + 4, and is in the first, second and fourth layers.
fn to_state_map(pattern: &StatePattern) -> Result<StateMap, Error> {
    const LAYER_VALUES: [u8; 9] = [1, 1, 2, 4, 8, 16, 32, 64, 128];
    let mut states = StateMap::new();
    for (layer, value) in pattern.layers().zip(LAYER_VALUES) {
        for cell in layer.cells::<Coordinate>()? {
            *states.entry((cell.x, cell.y)).or_default() += value;
        }
    }
    Ok(states)
}

/// Requires each cell of `expected` to have the same state in `got`.
///
/// The pictures in a failure's report cannot show states. So they show the cells of only one state:
/// the state that the first wrong cell should have.
fn require_same_states(
    got: &StateMap,
    expected: &StateMap,
    space: &Space,
    heading: &str,
) -> CheckResult {
    let first_wrong = expected
        .iter()
        .find(|&(cell, state)| got.get(cell) != Some(state));
    let Some((_, &state)) = first_wrong else {
        return Ok(());
    };
    let earlier_generation = None;
    require_same_cells(
        &cells_in_state(got, state),
        &cells_in_state(expected, state),
        earlier_generation,
        space,
        &format!("{heading}: the cells in state {state}"),
    )
}

fn cells_in_state(states: &StateMap, wanted: u8) -> Cells {
    states
        .iter()
        .filter(|&(_, &state)| state == wanted)
        .map(|(&cell, _)| cell)
        .collect()
}

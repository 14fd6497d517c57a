//! Checks an engine against the [oracle](crate::states) on random rules that have more than two
//! states, or that look further than 3x3 cells. `docs/rules.md` describes these families of rules.

use std::ops::Range;

use fastrand::Rng;
use gol_core::{Control, Coordinate, Engine, Error, Rule, StatePattern, Universe};

use super::driver::{Driver, run_check};
use super::oracle_cache;
use crate::capability::{capability_for, is_allowed_refusal};
use crate::cases::random::{choose, random_space_with_soup};
use crate::convert::to_topology;
use crate::fault::{CheckResult, Fault};
use crate::oracle::{Cell, Cells, Region, Space, Surface};
use crate::require::{require_equal, require_same_cells};
use crate::states::{self, StateMap, StateRule, occupied_cells};
use crate::{Capability, Failure};

/// The indices of the last two cases of [`long_range`]. Their neighbourhoods have more than 2^8
/// cells and more than 2^16 cells, to catch an engine whose counts are too narrow.
const CASE_BEYOND_8_BITS: usize = 26;
const CASE_BEYOND_16_BITS: usize = 27;

/// Rules with many states give the oracle's cells on each kind of grid: random Generations, History
/// and Super rules, random rule tables and rule trees, and WireWorld. A case that needs an
/// undeclared capability may be refused instead.
pub fn many_states(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    // An engine that does not declare the capability gets just enough cases to see how it refuses.
    let is_declared = capabilities.contains(&Capability::ManyStates);
    let table_count = if is_declared {
        states::table_kind_count()
    } else {
        1
    };
    let other_rule_count = if is_declared { 44 } else { 5 };

    run_check("many_states", engine, |driver| {
        for index in 0..table_count + other_rule_count {
            let mut random = Rng::with_seed(index as u64);
            let rule = if index < table_count {
                states::random_table_rule(index, &mut random)
            } else {
                rule_other_than_a_table(index - table_count, &mut random)
            };
            let is_sparse = index.is_multiple_of(3);
            Case::with_many_states(rule, is_sparse, &mut random).check(driver, capabilities)?;
        }
        Ok(())
    })
}

/// Larger than Life rules give the oracle's cells, with each shape of neighbourhood and with two
/// states or more, on the unbounded plane, a torus and a bounded plane. A case that needs an
/// undeclared capability may be refused instead.
pub fn long_range(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    let is_declared = capabilities.contains(&Capability::LongRange);
    let last_case = if is_declared { CASE_BEYOND_16_BITS } else { 0 };
    run_check("long_range", engine, |driver| {
        for index in 0..=last_case {
            let mut random = Rng::with_seed(index as u64);
            Case::with_long_range(index, &mut random).check(driver, capabilities)?;
        }
        Ok(())
    })
}

/// Takes the families in turn as `index` grows. Two of the cases are WireWorld instead.
fn rule_other_than_a_table(index: usize, random: &mut Rng) -> StateRule {
    const WIRE_WORLD_INDICES: [usize; 2] = [20, 40];
    // Generations and History are listed twice, so that they get twice as many cases.
    let families = [
        states::random_generations_rule,
        states::random_history_rule,
        states::random_tree_rule,
        states::random_history_rule,
        states::random_generations_rule,
    ];
    if WIRE_WORLD_INDICES.contains(&index) {
        return states::wire_world();
    }
    let random_rule = families[index % families.len()];
    random_rule(random)
}

/// One run of one rule, which the engine and the oracle must agree on.
struct Case {
    rule: StateRule,
    space: Space,
    seed: StateMap,
    /// The engine advances by each of these numbers of generations, and is checked after each.
    steps: [u64; 2],
    /// The capability that the rule needs.
    capability: Capability,
}

impl Case {
    /// A random grid, covered with cells in random states. A sparse case keeps only small patches
    /// of them, so that an engine's tiles go idle and become active again.
    fn with_many_states(rule: StateRule, is_sparse: bool, random: &mut Rng) -> Self {
        let (mut space, mut cells) = random_space_with_soup(random);
        if rule.fills_empty_space() && !space.is_finite() {
            space = Space::new(Surface::Plane, 130, 110);
        }
        if is_sparse {
            cells.retain(|&cell| is_in_patch(cell));
        }

        // Half of the cases use only the states of History, since an engine may run a Super rule in
        // a faster way when it has no others.
        const HIGHEST_HISTORY_STATE: u8 = 6;
        let highest_state = if random.bool() {
            rule.highest_state()
        } else {
            rule.highest_state().min(HIGHEST_HISTORY_STATE)
        };
        let mut seed = StateMap::new();
        for cell in cells {
            let state = if random.bool() {
                1
            } else {
                random.u8(1..=highest_state)
            };
            seed.insert(cell, state);
        }

        Self {
            rule,
            space,
            seed,
            steps: [random.u64(1..4), random.u64(8..20)],
            capability: Capability::ManyStates,
        }
    }

    /// A Larger than Life rule, and a rectangle of random cells. As `index` grows, the cases take
    /// each kind of grid in turn.
    fn with_long_range(index: usize, random: &mut Rng) -> Self {
        const MAX_HEIGHT: i64 = 39;
        let (rule, sides) = long_range_rule_and_sides(index, random);
        let width = random.i64(sides.clone());
        let height = random.i64(sides.start..sides.end.min(MAX_HEIGHT + 1));
        let bounded_plane = Space::new(Surface::Plane, width, height);
        let space = match index % 3 {
            0 => Space::new(Surface::Torus, width, height),
            1 if !rule.fills_empty_space() => Space::UNBOUNDED,
            _ => bounded_plane,
        };

        let left = bounded_plane.left();
        let top = bounded_plane.top();
        let mut seed = StateMap::new();
        for cell in Region::new(left..left + width, top..top + height).cells_by_column() {
            // Half of the cells are empty, a third are alive, and a sixth are in any state but 0.
            let any_state = random.u8(1..=rule.highest_state());
            let state = choose(&[1, 1, any_state, 0, 0, 0], random);
            if state != 0 {
                seed.insert(cell, state);
            }
        }

        Self {
            rule,
            space,
            seed,
            steps: [1, 3],
            capability: Capability::LongRange,
        }
    }

    fn check(&self, driver: &mut Driver<'_>, declared: &[Capability]) -> CheckResult {
        let Self { rule, space, .. } = self;
        let universe = self.universe()?;
        // The number of cells serves as a random choice of 1, 2 or 3 threads.
        let threads = 1 + self.seed.len() % 3;
        driver.control = Control::new().with_threads(threads);

        let attempt = driver.try_load(&universe, &occupied_cells(&self.seed), space)?;
        // No engine has to run a rule that fills empty space.
        if rule.fills_empty_space() && matches!(attempt, Err(Error::UnsupportedRule(_))) {
            return Ok(());
        }
        if is_allowed_refusal(
            &attempt,
            &[capability_for(space), self.capability],
            declared,
        ) {
            return Ok(());
        }
        attempt?;

        let rule_on_one_line = rule.text.replace('\n', "; ");
        let mut expected = self.seed.clone();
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

    /// The case as an engine is given it.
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
            .seed
            .iter()
            .map(|(&cell, &state)| (Coordinate::from(cell), state));
        let states = StatePattern::from_cells(cells, &Control::new())?;
        Ok(empty.with_states(states)?)
    }
}

/// Whether a cell is in one of the 12x12 patches that repeat every 50 cells, from (-9, 0).
fn is_in_patch((x, y): Cell) -> bool {
    (x + 9).rem_euclid(50) < 12 && y.rem_euclid(50) < 12
}

/// The rule for a case of [`long_range`], and the lengths from which its grid's sides are drawn.
fn long_range_rule_and_sides(index: usize, random: &mut Rng) -> (StateRule, Range<i64>) {
    // This variant of the rule has a square neighbourhood, which is the largest.
    const SQUARE: usize = 0;
    match index {
        // The grids of these two are small, so that the oracle can finish.
        CASE_BEYOND_8_BITS => (
            states::random_larger_than_life_rule(SQUARE, 9, random),
            18..60,
        ),
        CASE_BEYOND_16_BITS => (
            states::random_larger_than_life_rule(SQUARE, 128, random),
            3..9,
        ),
        _ => {
            let range = random.i64(2..6);
            let rule = states::random_larger_than_life_rule(index, range, random);
            let is_wide = index % 4 == 1;
            let sides = if is_wide { 12..300 } else { 12..70 };
            (rule, sides)
        }
    }
}

/// Reads the state of each cell out of the pattern's layers. The first layer has every cell that is
/// not in state 0, and the others have the bits of `state - 1`, lowest first.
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

/// Requires each cell of `expected` to have the same state in `got`. A figure cannot show states,
/// so the report draws only the cells in the state that the first wrong cell should have.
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
    require_same_cells(
        &cells_in_state(got, state),
        &cells_in_state(expected, state),
        None,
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

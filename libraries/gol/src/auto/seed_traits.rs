//! Guesses from the *seed*, the pattern that was loaded, how well HashLife will do on it.
//!
//! HashLife does best on a *machine*: a pattern that was built from a few kinds of part. The other
//! backends are said to *step*, because they compute every generation. A *block* is a square of
//! 64x64 cells.

use gol_core::{Rule, Universe};

use super::candidates::has_two_state_3x3_rule;
use super::workload::approximate;

/// A seed is repetitive if each distinct block occurs more often than this, on average. Almost no
/// blocks are equal by chance, even among the remains of a random pattern.
const MIN_COPIES_PER_BLOCK: f64 = 3.0;
/// A seed with no more blocks than this never counts as repetitive. It is so cheap to step that
/// starting with a little stepping loses nothing.
const MIN_REPETITIVE_BLOCKS: f64 = 256.0;

/// Under a rule with two states, a seed with fewer blocks than this does not count as a machine. It
/// is so cheap to step that HashLife is often the slower.
const MIN_MACHINE_BLOCKS: f64 = 8.0;

/// A seed with fewer cells than this does not count as a machine. It may be a methuselah or an ant,
/// on which HashLife is slow.
const MIN_MACHINE_POPULATION: f64 = 100.0;
/// Under a rule with two states, a machine has at most this many cells in each of its blocks, on
/// average. That is a density of a tenth. A chaotic pattern that lasts is denser.
const MAX_MACHINE_CELLS_PER_BLOCK: f64 = 400.0;

/// HashLife's first step costs as much as stepping through this many generations.
const MIN_GENERATIONS_FOR_HASHLIFE: f64 = 16.0;
/// In a run of this many generations, HashLife beats stepping on nearly all of Golly's machines.
const LONG_RUN_GENERATIONS: f64 = 65_536.0;

/// What a seed looks like, before it has been run.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SeedTraits {
    /// Whether the seed looks as if it was built, and not random.
    pub(super) is_machine: bool,
    /// Whether the seed is large, and most of its blocks are copies of others.
    pub(super) is_repetitive: bool,
    pub(super) is_life_like: bool,
    /// A run of at least this many generations should start on HashLife, if there is such a number.
    pub(super) min_generations_for_hashlife: Option<f64>,
}

impl SeedTraits {
    pub(super) fn of(seed: &Universe, population: f64) -> Self {
        let block_count = approximate(&seed.pattern().block_count());
        let copies_per_block = block_count / seed.pattern().distinct_block_count() as f64;

        let is_repetitive =
            block_count > MIN_REPETITIVE_BLOCKS && copies_per_block > MIN_COPIES_PER_BLOCK;
        let has_enough_cells = population >= MIN_MACHINE_POPULATION;
        let is_machine_by_rule = has_enough_cells && is_rule_for_machines(seed.rule());
        let is_sparse = population < MAX_MACHINE_CELLS_PER_BLOCK * block_count;
        let has_enough_blocks = block_count >= MIN_MACHINE_BLOCKS;
        let is_machine_by_density =
            has_enough_cells && has_enough_blocks && is_sparse && has_two_state_3x3_rule(seed);

        let min_generations_for_hashlife = if is_repetitive {
            // Stepping computes every block, and HashLife only the distinct ones.
            Some(MIN_GENERATIONS_FOR_HASHLIFE * MIN_COPIES_PER_BLOCK / copies_per_block)
        } else if is_machine_by_rule {
            Some(MIN_GENERATIONS_FOR_HASHLIFE)
        } else if is_machine_by_density && block_count <= MIN_REPETITIVE_BLOCKS {
            // A larger sparse seed may be a thin soup, on which HashLife would lose much time.
            Some(LONG_RUN_GENERATIONS)
        } else {
            None
        };
        Self {
            is_machine: is_repetitive || is_machine_by_rule || is_machine_by_density,
            is_repetitive,
            is_life_like: seed.rule().as_life_like().is_some(),
            min_generations_for_hashlife,
        }
    }
}

/// Whether a large pattern under this rule is probably a machine, as it is under WireWorld. That is
/// assumed of most rules with more than two states.
///
/// The wires and tapes of a machine repeat in pieces far smaller than a block, so a count of equal
/// blocks would miss them. If the pattern is random after all, the trial soon shows that.
fn is_rule_for_machines(rule: &Rule) -> bool {
    let is_in_excluded_family = rule.as_generations().is_some()
        || rule.as_history().is_some()
        || rule.as_larger_than_life().is_some();
    rule.number_of_states() > 2 && !is_in_excluded_family
}

//! Checks an engine against the [oracle](crate::oracle) on random two-state rules, random grids and
//! random cells. `docs/rules.md` describes the families of rules and the kinds of grid.
//!
//! The oracle is this crate's own slow and obvious Life. A rule has **B0** if a cell with no alive
//! neighbours is born, so that empty space comes alive.

use std::iter::repeat_with;

use fastrand::Rng;
use gol_core::{Control, Engine};

use super::driver::{Driver, run_check, to_universe};
use super::oracle_cache;
use crate::broken_rule::describe_broken_rule;
use crate::capability::{capability_for, is_allowed_refusal};
use crate::cases::random::{case_generators, random_space_with_soup};
use crate::fault::{CheckResult, Fault};
use crate::oracle::{ALL_COUNTS, Cells, NEIGHBOURHOOD_COUNT, Neighbourhood, Rule, Space};
use crate::require::require_equal;
use crate::shrink::check_and_shrink;
use crate::{Capability, Failure};

/// Random two-state rules of each family, with and without B0, give the oracle's cells on each kind
/// of grid. A case that needs an undeclared capability may be refused instead.
pub fn rules_and_grids(
    engine: &mut dyn Engine,
    capabilities: &[Capability],
) -> Result<(), Failure> {
    // A fast engine has time for more cases, and for longer runs.
    let is_fast = capabilities.contains(&Capability::Fast);
    let case_count = if is_fast { 160 } else { 48 };
    let max_step = if is_fast { 35 } else { 3 };
    run_check("rules_and_grids", engine, |driver| {
        for mut random in case_generators(case_count, &Space::UNBOUNDED) {
            let (space, cells) = random_space_with_soup(&mut random);
            let setting = Setting {
                capabilities,
                space,
                rule: random_rule(&mut random),
                // With B0, empty space can differ between even and odd generations, so a case
                // may start in either.
                first_generation: random.u64(0..=1),
            };
            let steps = random_steps(max_step, &mut random);
            driver.control = Control::new().with_threads(random.usize(1..=3));
            setting.check_and_explain(driver, &cells, &steps)?;
        }
        Ok(())
    })
}

/// One or two numbers of generations to advance by, each from 1 to `max_step`.
fn random_steps(max_step: u64, random: &mut Rng) -> Vec<u64> {
    let count = usize::from(random.u8(1..=2));
    repeat_with(|| random.u64(1..=max_step))
        .take(count)
        .collect()
}

fn random_rule(random: &mut Rng) -> Rule {
    // The table has the next state for each 3x3 neighbourhood. About 3 in 10 are alive.
    let table: Vec<_> = repeat_with(|| random.u8(..10) < 3)
        .take(NEIGHBOURHOOD_COUNT)
        .collect();
    // These are sets of neighbour counts, with one bit for each count.
    let birth = random.u16(..=ALL_COUNTS);
    let survival = random.u16(..=ALL_COUNTS);
    // Of ten rules, two are Conway's, four are other Life-like rules, and one is of each other
    // kind.
    match random.u8(..10) {
        0 | 1 => Rule::conway(),
        2..6 => Rule::life_like(birth, survival),
        6 => Rule::counting(birth, survival, Neighbourhood::Hexagonal),
        7 => Rule::counting(birth, survival, Neighbourhood::VonNeumann),
        8 => Rule::isotropic(&table),
        _ => Rule::from_table(table),
    }
}

/// The parts of a case that stay the same while its cells are shrunk.
struct Setting<'a> {
    /// The capabilities that the engine declares.
    capabilities: &'a [Capability],
    space: Space,
    rule: Rule,
    first_generation: u64,
}

impl Setting<'_> {
    /// As [`check`](Self::check), but a failure is reduced to its simplest form.
    fn check_and_explain(
        &self,
        driver: &mut Driver<'_>,
        cells: &Cells,
        steps: &[u64],
    ) -> CheckResult {
        let Err(first_fault) = self.check(driver, cells, steps) else {
            return Ok(());
        };
        // The case has failed, so now the aim is a simple report. Each `?` returns one if its
        // attempt fails too. A single generation makes the simplest report, so that is tried first.
        let one_generation = [1];
        check_and_shrink(cells, &self.space, |cells| {
            self.check(driver, cells, &one_generation)
        })
        .map_err(|fault| self.add_broken_rule(fault))?;
        check_and_shrink(cells, &self.space, |cells| self.check(driver, cells, steps))?;
        // Neither attempt failed, so the fault cannot be repeated.
        Err(first_fault.with_finding("It went wrong once, and came out right when run again."))
    }

    /// Loads `cells`, advances by each number of generations in `steps`, and compares the engine
    /// with the oracle after each.
    fn check(&self, driver: &mut Driver<'_>, cells: &Cells, steps: &[u64]) -> CheckResult {
        let Self {
            space,
            rule,
            first_generation,
            ..
        } = self;
        let seed = to_universe(cells, rule, space)?.with_generation(*first_generation);
        let attempt = driver.try_load(&seed, cells, space)?;
        if is_allowed_refusal(&attempt, &self.needed_capabilities(), self.capabilities) {
            return Ok(());
        }
        attempt?;

        let mut expected = cells.clone();
        let mut generation = *first_generation;
        for &step in steps {
            driver.advance(step)?;
            expected = oracle_cache::run(&expected, rule, space, generation..generation + step);
            generation += step;
            let heading = format!("{rule}, from generation {first_generation} to {generation}");
            driver.require_cells(&expected, &heading)?;
        }

        let snapshot = driver.snapshot()?;
        let expected_rule = to_universe(&expected, rule, space)?.rule_string();
        require_equal(
            snapshot.rule_string(),
            expected_rule,
            "The snapshot's rule and topology",
        )?;
        require_equal(
            snapshot.generation(),
            &generation.into(),
            "The snapshot's generation",
        )
    }

    fn needed_capabilities(&self) -> Vec<Capability> {
        let mut needed = vec![capability_for(&self.space)];
        if !self.rule.is_life_like() {
            needed.push(Capability::AllRules);
        }
        needed
    }

    /// Adds a sentence about which birth or survival went wrong. `fault` must come from a run of
    /// one generation.
    ///
    /// The sentence quotes a count of alive neighbours, so it suits only a Life-like rule without
    /// B0.
    fn add_broken_rule(&self, fault: Fault) -> Fault {
        if !self.rule.is_life_like() || self.rule.has_b0() {
            return fault;
        }
        let Some(wrong_cell) = fault.focus() else {
            return fault;
        };
        let Some(before) = fault.cells_before() else {
            return fault;
        };
        let finding = describe_broken_rule(wrong_cell, before, &self.rule, &self.space);
        fault.with_finding(finding)
    }
}

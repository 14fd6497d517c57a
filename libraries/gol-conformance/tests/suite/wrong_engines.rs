//! Shows that each check in `gol_conformance::engine` can fail. An engine is given one flaw at a
//! time, and the check that is meant for that flaw must catch it and say what is wrong.

use gol_conformance::Capability::{self, AllRules, Fast, HugePopulations, Unbounded};
use gol_conformance::{Failure, engine, engine_conformance};
use gol_core::{
    BigUint, Control, Coordinate, Engine, Error, Pattern, Raster, Rule, Universe, Viewport,
};
use gol_grid_tile::TileEngine;

use crate::reports::assert_fails_saying;

/// What [`FlawedEngine`] can do when it has no flaw.
const CAPABILITIES: &[Capability] = &[Unbounded, AllRules, Fast];

/// A run counts as long above this many generations. So the check `escaping_ships`, with 1200
/// generations, has a long run. The R-pentomino in `known_patterns`, with 1103, does not.
const MAX_SHORT_RUN: u32 = 1150;

/// A way in which an engine can be wrong. To **overshoot** is to run one generation too many. An
/// **internal error** is an `Error::Backend`, which is never a proper way to refuse a universe.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    IgnoresTheRule,
    GivesInternalErrorForABoundedGrid,
    BlamesTheRuleForABoundedGrid,
    CountsOnlyTheLastPopulation,
    DrawsNothing,
    ForgetsItsCellsWhenOutOfRange,
    ForgetsItsCellsWhenOutOfMemory,
    GivesInternalErrorWhenOutOfMemory,
    AlwaysOvershoots,
    IgnoresCancellation,
    MissesCollisions,
    OvershootsInLongRuns,
    OvershootsOnThreeThreads,
}

/// An engine for the unbounded plane that is correct apart from its flaw, if it has one.
struct FlawedEngine {
    inner: TileEngine,
    flaw: Option<Flaw>,
}

impl FlawedEngine {
    fn flawless() -> Self {
        Self {
            inner: TileEngine::new(),
            flaw: None,
        }
    }

    fn with_flaw(flaw: Flaw) -> Self {
        Self {
            inner: TileEngine::new(),
            flaw: Some(flaw),
        }
    }

    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    /// Loads the universe, or gives the proper error.
    fn load_if_unbounded(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        universe.topology().require_unbounded()?;
        self.inner.load(universe, control)
    }

    /// Advances the left and right halves of the plane separately, so that their cells never
    /// collide.
    fn advance_each_half_alone(
        &mut self,
        generations: &BigUint,
        control: &Control,
    ) -> Result<(), Error> {
        let seed = self.inner.snapshot(control)?;
        let (left, right): (Vec<Coordinate>, Vec<Coordinate>) = seed
            .pattern()
            .cells::<Coordinate>()?
            .partition(|cell| cell.x < 0);

        let mut both_halves = Pattern::default();
        for cells in [left, right] {
            let half = seed.with_pattern(Pattern::from_cells(cells, control)?)?;
            self.inner.load(&half, control)?;
            self.inner.advance(generations, control)?;
            both_halves = both_halves.union(self.inner.snapshot(control)?.pattern(), control)?;
        }
        let result = seed
            .with_pattern(both_halves)?
            .with_generation(self.inner.generation());
        self.inner.load(&result, control)
    }
}

impl Engine for FlawedEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        let mut universe = universe.clone();
        if self.has(Flaw::IgnoresTheRule) {
            universe = universe.with_rule(Rule::default())?;
        }
        let Err(error) = self.load_if_unbounded(&universe, control) else {
            return Ok(());
        };
        // The other flaws in loading are wrong ways to refuse a universe.
        match (self.flaw, &error) {
            (Some(Flaw::GivesInternalErrorForABoundedGrid), Error::UnsupportedTopology(_))
            | (Some(Flaw::GivesInternalErrorWhenOutOfMemory), Error::MemoryLimit { .. }) => {
                Err(Error::Backend("out of order".into()))
            }
            (Some(Flaw::BlamesTheRuleForABoundedGrid), Error::UnsupportedTopology(_)) => {
                Err(Error::UnsupportedRule(universe.rule().clone()))
            }
            (Some(Flaw::ForgetsItsCellsWhenOutOfRange), Error::OutOfRange(_))
            | (Some(Flaw::ForgetsItsCellsWhenOutOfMemory), Error::MemoryLimit { .. }) => {
                self.inner = TileEngine::new();
                Err(error)
            }
            _ => Err(error),
        }
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        if self.has(Flaw::IgnoresCancellation) {
            return self.inner.advance(generations, &Control::new());
        }
        if self.has(Flaw::MissesCollisions) {
            return self.advance_each_half_alone(generations, control);
        }
        let overshoots = match self.flaw {
            Some(Flaw::AlwaysOvershoots) => true,
            Some(Flaw::OvershootsInLongRuns) => *generations > MAX_SHORT_RUN.into(),
            Some(Flaw::OvershootsOnThreeThreads) => control.threads() == 3,
            _ => false,
        };
        if overshoots {
            self.inner.advance(&(generations + 1u32), control)
        } else {
            self.inner.advance(generations, control)
        }
    }

    fn advance_counting(
        &mut self,
        generations: u64,
        populations: &mut Vec<BigUint>,
        control: &Control,
    ) -> Result<(), Error> {
        self.inner
            .advance_counting(generations, populations, control)?;
        if self.has(Flaw::CountsOnlyTheLastPopulation) {
            populations.fill(self.population(control)?);
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.inner.generation()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        self.inner.snapshot(control)
    }

    fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        if self.has(Flaw::DrawsNothing) {
            Ok(Raster::new(viewport))
        } else {
            self.inner.raster(viewport, control)
        }
    }
}

/// Asserts that `check` fails on an engine with `flaw`, and that its report contains `phrase`.
#[track_caller]
fn assert_catches(
    check: fn(&mut dyn Engine, &[Capability]) -> Result<(), Failure>,
    flaw: Flaw,
    phrase: &str,
) {
    let result = check(&mut FlawedEngine::with_flaw(flaw), CAPABILITIES);
    assert_fails_saying(result, phrase);
}

// With no flaw the engine passes the whole suite, so each failure below is caused by its flaw.
engine_conformance!(
    flawless,
    FlawedEngine::flawless(),
    [Unbounded, AllRules, Fast]
);

#[test]
fn ignoring_the_rule_is_caught() {
    // The suite shrinks a failing case before reporting it. This case starts at generation 1, and
    // shrinks to a run of a single generation.
    assert_catches(
        engine::rules_and_grids,
        Flaw::IgnoresTheRule,
        "from generation 1 to 2 (extra cells",
    );
}

#[test]
fn an_internal_error_for_a_bounded_grid_is_caught() {
    assert_catches(
        engine::rules_and_grids,
        Flaw::GivesInternalErrorForABoundedGrid,
        "unexpected error: out of order",
    );
}

#[test]
fn refusing_a_grid_with_the_wrong_error_is_caught() {
    assert_catches(
        engine::rules_and_grids,
        Flaw::BlamesTheRuleForABoundedGrid,
        "unexpected error: this backend does not run",
    );
}

#[test]
fn counting_only_the_last_population_is_caught() {
    assert_catches(
        engine::populations,
        Flaw::CountsOnlyTheLastPopulation,
        "The list from `advance_counting`",
    );
}

#[test]
fn a_blank_raster_is_caught() {
    // The failing case is shrunk to a single cell.
    assert_catches(
        engine::views,
        Flaw::DrawsNothing,
        "(extra cells: 0, missing cells: 1)",
    );
}

#[test]
fn losing_the_cells_on_refusing_a_far_pattern_is_caught() {
    assert_catches(
        engine::limits,
        Flaw::ForgetsItsCellsWhenOutOfRange,
        "after a refusal",
    );
}

#[test]
fn losing_the_cells_on_refusing_a_huge_pattern_is_caught() {
    assert_catches(
        engine::limits,
        Flaw::ForgetsItsCellsWhenOutOfMemory,
        "after a refusal",
    );
}

#[test]
fn an_internal_error_for_a_huge_pattern_is_caught() {
    assert_catches(
        engine::limits,
        Flaw::GivesInternalErrorWhenOutOfMemory,
        "unexpected error: out of order",
    );
}

#[test]
fn always_overshooting_is_caught() {
    // The check advances twice, so the engine is two generations ahead. The pentadecathlon is the
    // first of the patterns whose period does not divide 2.
    assert_catches(
        engine::known_patterns,
        Flaw::AlwaysOvershoots,
        "pentadecathlon",
    );
}

#[test]
fn ignoring_cancellation_is_caught() {
    assert_catches(
        engine::interruptions,
        Flaw::IgnoresCancellation,
        "stops when cancelled",
    );
}

#[test]
fn overshooting_only_in_long_runs_is_caught() {
    assert_catches(
        engine::escaping_ships,
        Flaw::OvershootsInLongRuns,
        "one long run",
    );
}

#[test]
fn missing_a_collision_is_caught() {
    // The check tries ever smaller gaps, and 7 is the first at which the gliders collide.
    assert_catches(
        engine::opposite_streams,
        Flaw::MissesCollisions,
        "Two streams of gliders, 7 cells apart",
    );
}

#[test]
fn overshooting_only_on_three_threads_is_caught() {
    assert_catches(
        engine::large_soups,
        Flaw::OvershootsOnThreeThreads,
        "on 3 threads",
    );
}

#[test]
fn a_false_claim_to_huge_populations_fails() {
    let result = engine::limits(&mut FlawedEngine::flawless(), &[Unbounded, HugePopulations]);
    assert_fails_saying(result, "of memory");
}

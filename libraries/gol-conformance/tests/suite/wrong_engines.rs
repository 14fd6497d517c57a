//! Each check of engines can fail: an engine that is wrong in one way is caught, and for that
//! reason.

use gol_conformance::Capability::{self, AllRules, Fast, HugePopulations, Unbounded};
use gol_conformance::{Failure, engine};
use gol_core::{
    BigUint, Control, Coordinate, Engine, Error, Pattern, Raster, Rule, Universe, Viewport,
};
use gol_grid_tile::TileEngine;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    IgnoresTheRule,
    CrashesOnABoundedGrid,
    BlamesTheRuleForABoundedGrid,
    CountsOnlyTheLast,
    DrawsNothing,
    ForgetsItsCellsWhenOutOfRange,
    ForgetsItsCellsWhenOutOfMemory,
    CrashesWhenOutOfMemory,
    GoesOneGenerationTooFar,
    IgnoresCancellation,
    MissesCollisions,
    SlipsInLongRuns,
    SlipsOnThreads,
}

/// An engine for the unbounded plane that is right but for its flaw, if it has one.
struct Flawed {
    inner: TileEngine,
    flaw: Option<Flaw>,
}

impl Flawed {
    fn new(flaw: Option<Flaw>) -> Self {
        Self {
            inner: TileEngine::new(),
            flaw,
        }
    }

    /// The cells left of the origin never meet those right of it.
    fn advance_each_half_alone(
        &mut self,
        generations: &BigUint,
        control: &Control,
    ) -> Result<(), Error> {
        let seed = self.inner.snapshot(control)?;
        let mut together = Pattern::default();
        for is_left in [true, false] {
            let half = seed
                .pattern()
                .cells::<Coordinate>()?
                .filter(|cell| (cell.x < 0) == is_left);
            self.inner.load(
                &seed.with_pattern(Pattern::from_cells(half, control)?)?,
                control,
            )?;
            self.inner.advance(generations, control)?;
            together = together.union(self.inner.snapshot(control)?.pattern(), control)?;
        }
        self.inner.load(
            &seed
                .with_pattern(together)?
                .with_generation(self.inner.generation()),
            control,
        )
    }
}

impl Engine for Flawed {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        let mut universe = universe.clone();
        if self.flaw == Some(Flaw::IgnoresTheRule) {
            universe = universe.with_rule(Rule::default())?;
        }
        let outcome = universe
            .topology()
            .require_unbounded()
            .and_then(|()| self.inner.load(&universe, control));
        match (self.flaw, &outcome) {
            (Some(Flaw::CrashesOnABoundedGrid), Err(Error::UnsupportedTopology(_)))
            | (Some(Flaw::CrashesWhenOutOfMemory), Err(Error::MemoryLimit { .. })) => {
                Err(Error::Backend("crashed".into()))
            }
            (Some(Flaw::BlamesTheRuleForABoundedGrid), Err(Error::UnsupportedTopology(_))) => {
                Err(Error::UnsupportedRule(universe.rule().clone()))
            }
            (Some(Flaw::ForgetsItsCellsWhenOutOfRange), Err(Error::OutOfRange(_)))
            | (Some(Flaw::ForgetsItsCellsWhenOutOfMemory), Err(Error::MemoryLimit { .. })) => {
                self.inner = TileEngine::new();
                outcome
            }
            _ => outcome,
        }
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let slips = match self.flaw {
            Some(Flaw::IgnoresCancellation) => {
                return self.inner.advance(generations, &Control::new());
            }
            Some(Flaw::MissesCollisions) => {
                return self.advance_each_half_alone(generations, control);
            }
            Some(Flaw::GoesOneGenerationTooFar) => true,
            Some(Flaw::SlipsInLongRuns) => *generations > 1150u32.into(),
            Some(Flaw::SlipsOnThreads) => control.threads() == 3,
            _ => false,
        };
        self.inner
            .advance(&(generations + u32::from(slips)), control)
    }

    fn advance_counting(
        &mut self,
        more: u64,
        populations: &mut Vec<BigUint>,
        control: &Control,
    ) -> Result<(), Error> {
        self.inner.advance_counting(more, populations, control)?;
        if self.flaw == Some(Flaw::CountsOnlyTheLast) {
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
        if self.flaw == Some(Flaw::DrawsNothing) {
            Ok(Raster::new(viewport))
        } else {
            self.inner.raster(viewport, control)
        }
    }
}

// With no flaw it passes, so each failure below is its flaw's doing.
gol_conformance::engine_conformance!(honest, Flawed::new(None), [Unbounded, AllRules, Fast]);

#[test]
fn each_wrong_engine_fails_its_check_for_its_reason() {
    type Check = fn(&mut dyn Engine, &[Capability]) -> Result<(), Failure>;
    let cases: [(Flaw, Check, &str); 13] = [
        (
            Flaw::IgnoresTheRule,
            engine::rules_and_grids,
            "from generation 1 to 2 (extra cells",
        ),
        (
            Flaw::CrashesOnABoundedGrid,
            engine::rules_and_grids,
            "unexpected error: crashed",
        ),
        (
            Flaw::BlamesTheRuleForABoundedGrid,
            engine::rules_and_grids,
            "unexpected error: this backend does not run",
        ),
        (
            Flaw::CountsOnlyTheLast,
            engine::populations,
            "The list from `advance_counting`",
        ),
        (
            Flaw::DrawsNothing,
            engine::views,
            "(extra cells: 0, missing cells: 1)",
        ),
        (
            Flaw::ForgetsItsCellsWhenOutOfRange,
            engine::limits,
            "after a refusal",
        ),
        (
            Flaw::ForgetsItsCellsWhenOutOfMemory,
            engine::limits,
            "after a refusal",
        ),
        (
            Flaw::CrashesWhenOutOfMemory,
            engine::limits,
            "unexpected error: crashed",
        ),
        (
            Flaw::GoesOneGenerationTooFar,
            engine::known_patterns,
            "pentadecathlon",
        ),
        (
            Flaw::IgnoresCancellation,
            engine::interruptions,
            "stops when cancelled",
        ),
        (
            Flaw::SlipsInLongRuns,
            engine::escaping_ships,
            "one long run",
        ),
        (
            Flaw::MissesCollisions,
            engine::opposite_streams,
            "Two streams of gliders, 7 cells apart",
        ),
        (Flaw::SlipsOnThreads, engine::large_soups, "on 3 threads"),
    ];
    for (flaw, check, reason) in cases {
        let outcome = check(&mut Flawed::new(Some(flaw)), &[Unbounded, AllRules, Fast]);
        assert!(
            outcome
                .as_ref()
                .is_err_and(|failure| failure.to_string().replace('\n', " ").contains(reason)),
            "{flaw:?}: {outcome:?}"
        );
    }
}

#[test]
fn a_false_claim_to_huge_populations_fails() {
    let outcome = engine::limits(&mut Flawed::new(None), &[Unbounded, HugePopulations]);
    assert!(outcome.is_err_and(|failure| failure.to_string().contains("of memory")));
}

//! Finds that a pattern on a bounded grid has come back, so that whole cycles can be skipped.
//!
//! This is Brent's method. One generation is kept, and replaced each time the run has doubled in length. Later
//! generations are compared with it now and then. On a torus a shifted copy counts too, so a lone spaceship need
//! not go all the way round.

use gol_core::{BigInt, BigUint, Control, Coordinate, Edges, Error, Topology, Universe};
use num_integer::Integer;

use super::holder::Holder;

/// The fewest generations between looks. Common periods divide it, and it keeps the parity that B0 needs.
const LEAST_STRIDE: u32 = 960;
/// A look costs as much as dozens of generations, so none is taken with fewer strides than this left to run.
/// The stride is also kept to this share of the run so far, so that HashLife's leaps can grow.
const STRIDES: u32 = 8;
/// The common spaceships move one cell in 2 or 4 generations.
const GENERATIONS_PER_CELL: u64 = 4;

pub(super) struct Cycles {
    topology: Topology,
    /// The generation that was loaded.
    start: BigUint,
    kept: Option<Kept>,
    found: Option<Cycle>,
}

struct Kept {
    universe: Universe,
    population: BigUint,
}

struct Cycle {
    /// A multiple of the period.
    generations: BigUint,
    shift: Coordinate<BigInt>,
}

impl Cycles {
    /// `None` for a grid that is infinite and has no joined edges. There HashLife's leaps have no limit.
    pub(super) fn new(seed: &Universe) -> Option<Self> {
        let topology = seed.topology();
        let cycles = Self { topology, start: seed.generation().clone(), kept: None, found: None };
        (topology.is_finite() || cycles.edges().contains(&Edges::Joined)).then_some(cycles)
    }

    pub(super) fn memory_used(&self) -> u64 {
        self.kept.as_ref().map_or(0, |kept| kept.universe.states().memory_used())
    }

    /// Lets go of the generation that is kept. Returns whether there was one.
    pub(super) fn forget(&mut self) -> bool {
        self.kept.take().is_some()
    }

    /// The next generation to [look](Self::look) at, if one is worth it before `end`.
    pub(super) fn next_look(&self, now: &BigUint, end: &BigUint) -> Option<BigUint> {
        let from = self.kept.as_ref().map_or(&self.start, |kept| kept.universe.generation());
        let longest_side = self.sides().max().unwrap_or(1);
        // Past the length of the grid, a longer stride would save nothing, and odd periods would take longer to find.
        let wanted = ((from - &self.start) / STRIDES).min(longest_side.into());
        let stride = BigUint::from(LEAST_STRIDE) << (wanted / LEAST_STRIDE).bits().saturating_sub(1);
        if self.found.is_some() || end - now < &stride * STRIDES {
            return None;
        }
        // A pattern with spaceships on it can come back only when they have gone round.
        let lap = self.lap();
        let laps = (&stride / &lap + 1u32) * lap;
        let next_multiple = |stride: BigUint| from + ((now - from) / &stride + 1u32) * stride;
        Some(next_multiple(stride).min(next_multiple(laps)))
    }

    /// Compares the current generation with the one that is kept.
    pub(super) fn look(&mut self, holder: &Holder, control: &Control) -> Result<(), Error> {
        let (now, population) = (holder.generation(), holder.population(control)?);
        if let Some(kept) = &self.kept {
            let then = kept.universe.generation();
            if kept.population == population
                && let Some(shift) = self.shift_from(&kept.universe, holder, control)?
            {
                (self.found, self.kept) = (Some(Cycle { generations: now - then, shift }), None);
                return Ok(());
            }
            if &now - then < then - &self.start {
                return Ok(());
            }
        }
        self.kept = None;
        self.kept = Some(Kept { universe: holder.snapshot(control)?, population });
        Ok(())
    }

    /// The last generation up to `end` that is whole cycles after the current one, if there is any.
    pub(super) fn skip(&self, holder: &Holder, end: &BigUint, control: &Control) -> Result<Option<Universe>, Error> {
        let Some(Cycle { generations, shift }) = &self.found else { return Ok(None) };
        let cycles = (end - holder.generation()) / generations;
        if cycles == BigUint::ZERO {
            return Ok(None);
        }
        let (now, times) = (holder.snapshot(control)?, BigInt::from(cycles.clone()));
        let later =
            now.shifted(&shift.x * &times, &shift.y * &times, &control.with_memory_held(now.states().memory_used()))?;
        Ok(Some(later.with_generation(now.generation() + cycles * generations)))
    }

    /// How far the cells have moved since `earlier`, if that is all that has happened to them.
    fn shift_from(
        &self,
        earlier: &Universe,
        holder: &Holder,
        control: &Control,
    ) -> Result<Option<Coordinate<BigInt>>, Error> {
        let (Some(then), Some(now)) = (earlier.pattern().bounds(), holder.bounds(control)?) else {
            return Ok(Some(Coordinate::default()));
        };
        let shift = Coordinate::new(&now.top_left.x - &then.top_left.x, &now.top_left.y - &then.top_left.y);
        let may_match = (now.width(), now.height()) == (then.width(), then.height())
            && (self.topology.is_the_same_everywhere() || shift == Coordinate::default());
        if !may_match {
            return Ok(None);
        }
        let control = &control.with_memory_held(earlier.states().memory_used());
        let now = holder.snapshot(control)?;
        let control = &control.with_memory_held(now.states().memory_used());
        let moved = earlier.states().shifted(shift.x.clone(), shift.y.clone(), control)?;
        Ok((moved == *now.states()).then_some(shift))
    }

    /// The generations in which common spaceships come home. Across a twisted edge they must go round twice.
    fn lap(&self) -> BigUint {
        let rounds = if self.topology.is_skewed() { 2u32 } else { 1 };
        BigUint::from(self.sides().fold(1, |all, side| all.lcm(&side))) * GENERATIONS_PER_CELL * rounds
    }

    fn sides(&self) -> impl Iterator<Item = u64> {
        [self.topology.columns(), self.topology.rows()]
            .into_iter()
            .flatten()
            .map(|range| range.end.abs_diff(range.start))
    }

    fn edges(&self) -> [Edges; 2] {
        [self.topology.left_and_right(), self.topology.top_and_bottom()]
    }
}

//! On a bounded grid, decides when to look for a cycle, and skips whole cycles once one is found.
//! On a torus a shifted copy counts too, so a lone spaceship need not go all the way round.

use gol_core::{Axis, BigInt, BigUint, Control, Edges, Error, Topology, Universe};
use num_integer::Integer;

use super::holder::Holder;
use crate::repeats::{Cycle, CycleWatch};

/// The fewest generations between looks. Common periods divide it, and it keeps the parity that B0
/// needs.
const MIN_STRIDE: u32 = 960;
/// A look costs as much as dozens of generations, so none is taken with fewer strides than this
/// left to run. The stride is also kept to this share of the run so far, so that HashLife's leaps
/// can grow.
const STRIDES: u32 = 8;
/// The common spaceships move one cell in 2 or 4 generations.
const GENERATIONS_PER_CELL: u64 = 4;

pub(super) struct Cycles {
    topology: Topology,
    /// The generation that was loaded.
    start: BigUint,
    watch: CycleWatch,
    found: Option<Cycle>,
}

impl Cycles {
    /// `None` for a grid that is infinite and has no joined edges. There HashLife's leaps have no
    /// limit.
    pub(super) fn new(seed: &Universe) -> Option<Self> {
        let topology = seed.topology();
        let start = seed.generation().clone();
        let has_joined_edges = Axis::BOTH
            .iter()
            .any(|&axis| topology.ends(axis) == Edges::Joined);
        let cycles = Self {
            topology,
            watch: CycleWatch::new(start.clone(), 1),
            start,
            found: None,
        };
        (topology.is_finite() || has_joined_edges).then_some(cycles)
    }

    pub(super) fn memory_used(&self) -> u64 {
        self.watch
            .kept()
            .map_or(0, |kept| kept.states().memory_used())
    }

    pub(super) fn counted_in(&self, control: &Control) -> Control {
        self.watch
            .kept()
            .map_or_else(|| control.clone(), |kept| kept.states().counted_in(control))
    }

    /// Lets go of the generation that is kept. Returns whether there was one.
    pub(super) fn forget(&mut self) -> bool {
        self.watch.forget()
    }

    /// The next generation to [look](Self::look) at, if one is worth it before `end`.
    pub(super) fn next_look(&self, now: &BigUint, end: &BigUint) -> Option<BigUint> {
        let from = self.watch.kept().map_or(&self.start, Universe::generation);
        let longest_side = self.sides().max().unwrap_or(1);
        // Past the length of the grid, a longer stride would save nothing, and odd periods would
        // take longer to find.
        let wanted = ((from - &self.start) / STRIDES).min(longest_side.into());
        let stride = BigUint::from(MIN_STRIDE) << (wanted / MIN_STRIDE).bits().saturating_sub(1);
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
        let control = &self.counted_in(control);
        let population = holder.population(control)?;
        self.found = self.watch.look(
            &holder.generation(),
            population,
            || holder.snapshot(control),
            control,
        )?;
        Ok(())
    }

    /// The last generation up to `end` that is whole cycles after the current one, if there is any.
    pub(super) fn skip(
        &self,
        holder: &Holder,
        end: &BigUint,
        control: &Control,
    ) -> Result<Option<Universe>, Error> {
        let Some(Cycle { generations, shift }) = &self.found else {
            return Ok(None);
        };
        let cycles = (end - holder.generation()) / generations;
        if cycles == BigUint::ZERO {
            return Ok(None);
        }
        let now = holder.snapshot(control)?;
        let times = BigInt::from(cycles.clone());
        let later = now.shifted(&shift.x * &times, &shift.y * &times, control)?;
        Ok(Some(
            later.with_generation(now.generation() + cycles * generations),
        ))
    }

    /// The generations in which common spaceships come home. Across a twisted edge they must go
    /// round twice.
    fn lap(&self) -> BigUint {
        let rounds = if self.topology.is_skewed() { 2u32 } else { 1 };
        BigUint::from(self.sides().fold(1, |all, side| all.lcm(&side)))
            * GENERATIONS_PER_CELL
            * rounds
    }

    fn sides(&self) -> impl Iterator<Item = u64> {
        [self.topology.columns(), self.topology.rows()]
            .into_iter()
            .flatten()
            .map(|range| range.end.abs_diff(range.start))
    }
}

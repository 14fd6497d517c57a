//! Runs a soup on tiles, until a [`ClusterFinder`] can show that it has settled.

use gol::engines::TileEngine;
use gol::{BigUint, Control, Engine, Error, Universe};
use gol_identify::{is_chaos, is_mess};
use gol_objects::cells::sorted;
use gol_objects::finder::ClusterFinder;

use super::ash::Ash;
use super::tries::Tries;

/// A soup is given up at this generation or population.
pub(super) const MAX_GENERATIONS: u64 = 120_000;
pub(super) const MAX_CELLS: u64 = 20_000;
/// Generations between counts of the population. All but a few objects have a period that divides
/// it.
const STRIDE: u64 = 24;

pub(super) enum Fate {
    Settles(Ash),
    /// It was given up as this.
    GoesOn(Universe),
    /// It spreads as chaos, which has no code.
    Explodes,
}

#[derive(Default)]
pub(super) struct ExactRunner {
    pub(super) engine: TileEngine,
}

impl ExactRunner {
    pub(super) fn run(
        &mut self,
        soup: &Universe,
        finder: &mut ClusterFinder,
        control: &Control,
    ) -> Result<Fate, Error> {
        self.engine.load(soup, control)?;
        let mut tries = Tries::default();
        for generation in (STRIDE..=MAX_GENERATIONS).step_by(STRIDE as usize) {
            self.engine.advance(&STRIDE.into(), control)?;
            let population = u64::try_from(self.engine.population(control)?).unwrap_or(u64::MAX);
            if population > MAX_CELLS {
                return self.too_large(generation, population, control);
            }
            if tries.is_due(generation, population) {
                let cells = sorted(self.engine.snapshot(control)?.pattern().cells()?);
                if let Some(ash) = tries.make(&cells, generation, finder, control)? {
                    return Ok(Fate::Settles(ash));
                }
            }
        }
        Ok(Fate::GoesOn(self.engine.snapshot(control)?))
    }

    /// Most soups that get this large are chaos, which tiles can show soonest: a mess that grows in
    /// area, so by more than two fifths in a quarter more time.
    fn too_large(
        &mut self,
        generation: u64,
        population: u64,
        control: &Control,
    ) -> Result<Fate, Error> {
        let reached = self.engine.snapshot(control)?;
        let mut before = BigUint::from(population);
        for _ in 0..4 {
            self.engine
                .advance(&generation.div_ceil(4).into(), control)?;
            let later = self.engine.snapshot(control)?.pattern().clone();
            if !is_mess(&later)? {
                break;
            }
            if later.population() * 5u32 > before * 7u32 || is_chaos(&later)? {
                return Ok(Fate::Explodes);
            }
            before = later.population();
        }
        Ok(Fate::GoesOn(reached))
    }
}

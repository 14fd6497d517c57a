//! Runs a soup on tiles, until `objects/ash.rs` can show that it has settled.

use gol::engines::TileEngine;
use gol::{Control, Engine, Error, Universe};

use super::Ash;
use super::tries::Tries;
use crate::objects::ash::ClusterFinder;
use crate::objects::cells::sorted;

/// A soup is given up at this generation or population.
pub(super) const MOST_GENERATIONS: u64 = 120_000;
pub(super) const MOST_CELLS: u64 = 20_000;
/// Generations between counts of the population. All but a few objects have a period that divides it.
const STRIDE: u64 = 24;

pub(super) enum Fate {
    Settles(Ash),
    /// It was given up as this.
    GoesOn(Universe),
}

#[derive(Default)]
pub(super) struct ExactRunner {
    engine: TileEngine,
}

impl ExactRunner {
    pub(super) fn run(&mut self, soup: &Universe, finder: &mut ClusterFinder, control: &Control) -> Result<Fate, Error> {
        self.engine.load(soup, control)?;
        let mut tries = Tries::default();
        for generation in (STRIDE..=MOST_GENERATIONS).step_by(STRIDE as usize) {
            self.engine.advance(&STRIDE.into(), control)?;
            let population = u64::try_from(self.engine.population(control)?).unwrap_or(u64::MAX);
            if population > MOST_CELLS {
                break;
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
}

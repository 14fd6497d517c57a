//! Measures a soup's *lifespan*: the first generation from which its population is periodic. That
//! is the definition used by Catagolue, the online census.
//!
//! Running a soup gives its [`Ash`], the objects that it settled into, and a generation by which it
//! had settled. The lifespan is found by running the soup again, and comparing its population in
//! each generation with that of the ash, run backwards. The lifespan is just after the last
//! difference.

use std::ops::Range;

use gol::{Control, Engine, Error, Pattern, Universe};
use gol_kernel::SoupBoard;
use gol_objects::cluster::cells_at;
use gol_objects::meetings::never_meet_if_rewound;

use super::SoupRunner;
use super::ash::Ash;

/// The search starts with this many generations, which end at `ash.settled_by`. More would mean
/// counting more populations, and fewer would mean running the soup from the start more often.
const FIRST_SEARCH_GENERATIONS: u64 = 96;

impl SoupRunner<'_> {
    /// Whether the current soup, which left this ash, may have a lifespan of `min_lifespan` or
    /// more. This is quicker than measuring the lifespan, but only an answer of `false` is certain.
    pub(super) fn may_have_lived_for(
        &mut self,
        min_lifespan: u64,
        ash: &Ash,
        control: &Control,
    ) -> Result<bool, Error> {
        if min_lifespan > ash.settled_by {
            return Ok(false);
        }
        if min_lifespan == 0 {
            return Ok(true);
        }
        let Some(clusters) = &ash.clusters else {
            // Without the objects' positions, the ash cannot be run backwards.
            return Ok(true);
        };

        // Run the ash backwards to a generation before `min_lifespan`. If the soup had exactly
        // those cells then, it had already settled.
        let generation = round_down_to_board_step(min_lifespan - 1);
        let generations_back = ash.settled_by - generation;
        if !never_meet_if_rewound(clusters, generations_back) {
            // Objects would collide on the way back, so their earlier cells are unknown.
            return Ok(true);
        }
        let cells_if_settled = cells_at(clusters, -(generations_back as i64));
        let rule = &self.finder.rule;
        let actual_cells = self.fast.cells_at(&self.soup, generation, rule, control)?;
        let had_settled = actual_cells == Some(cells_if_settled);
        Ok(!had_settled)
    }

    /// The lifespan of the current soup, which left this ash.
    pub(super) fn measure_lifespan(&mut self, ash: &Ash, control: &Control) -> Result<u64, Error> {
        // Search backwards, in ranges of generations that double in length.
        let mut end = ash.settled_by;
        let mut length = FIRST_SEARCH_GENERATIONS;
        while end > 0 {
            let start = round_down_to_board_step(end.saturating_sub(length));
            if let Some(generation) = self.last_population_mismatch(start..end, ash, control)? {
                // The population is periodic from the generation after the last mismatch.
                return Ok(generation + 1);
            }
            end = start;
            length *= 2;
        }
        Ok(0)
    }

    /// The last of these generations in which the current soup's population differs from the ash's.
    fn last_population_mismatch(
        &mut self,
        generations: Range<u64>,
        ash: &Ash,
        control: &Control,
    ) -> Result<Option<u64>, Error> {
        self.load_engine_at(generations.start, control)?;
        let engine = &mut self.engine;
        let mut last_mismatch = None;
        for generation in generations {
            if engine.population(control)? != ash.population_at(generation).into() {
                last_mismatch = Some(generation);
            }
            engine.advance(&1u32.into(), control)?;
        }
        Ok(last_mismatch)
    }

    /// Loads `self.engine` with the cells that the current soup has in this generation. The
    /// fast runner computes them if they fit on its board. Otherwise the engine runs the soup
    /// itself.
    fn load_engine_at(&mut self, generation: u64, control: &Control) -> Result<(), Error> {
        let rule = &self.finder.rule;
        if let Some(cells) = self.fast.cells_at(&self.soup, generation, rule, control)? {
            let pattern = Pattern::from_cells(cells, control)?;
            let universe = Universe::of(self.setting.clone(), pattern)?;
            return self.engine.load(&universe, control);
        }
        self.engine
            .load(&self.soup_as_universe(control)?, control)?;
        self.engine.advance(&generation.into(), control)
    }
}

/// The fast runner can stop only at multiples of [`SoupBoard::GENERATIONS_PER_STEP`] generations.
fn round_down_to_board_step(generation: u64) -> u64 {
    generation - generation % SoupBoard::GENERATIONS_PER_STEP
}

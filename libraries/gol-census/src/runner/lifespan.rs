//! A soup's lifespan, as Catagolue has it: the first generation from which its population is
//! periodic.

use gol::{Control, Engine, Error, Pattern, Universe};
use gol_kernel::Field;
use gol_objects::cluster::cells_at;
use gol_objects::meetings::never_meet_since;

use super::{Ash, SoupRunner};

/// How many generations are counted at first, back from that by which the soup had settled.
const FIRST_LOOK: u64 = 96;

impl SoupRunner<'_> {
    /// Whether the soup in hand, which left this ash, may have a lifespan of at least this.
    pub(super) fn may_have_lived(
        &mut self,
        lifespan: u64,
        ash: &Ash,
        control: &Control,
    ) -> Result<bool, Error> {
        let (Some(clusters), Some(before)) = (
            &ash.clusters,
            lifespan.checked_sub(1).filter(|&at| at < ash.settled_by),
        ) else {
            return Ok(ash.settled_by >= lifespan);
        };
        // It has not, if it was this ash already.
        let before = before / Field::STEP * Field::STEP;
        let back = ash.settled_by - before;
        let expected = cells_at(clusters, -(back as i64));
        Ok(!never_meet_since(clusters, back)
            || self
                .fast
                .cells_at(&self.soup, before, &self.finder.rule, control)?
                != Some(expected))
    }

    /// That of the soup in hand, which left this ash.
    pub(super) fn lifespan(&mut self, ash: &Ash, control: &Control) -> Result<u64, Error> {
        let mut end = ash.settled_by;
        let mut look = FIRST_LOOK;
        while end > 0 {
            let start = end.saturating_sub(look) / Field::STEP * Field::STEP;
            self.load_at(start, control)?;
            let engine = &mut self.exact.engine;
            let mut lifespan = None;
            for generation in start..end {
                if engine.population(control)? != ash.population_at(generation).into() {
                    lifespan = Some(generation + 1);
                }
                engine.advance(&1u32.into(), control)?;
            }
            if let Some(lifespan) = lifespan {
                return Ok(lifespan);
            }
            (end, look) = (start, 2 * look);
        }
        Ok(0)
    }

    /// Puts the soup in hand, at this generation, on the exact runner's tiles.
    fn load_at(&mut self, generation: u64, control: &Control) -> Result<(), Error> {
        if let Some(cells) =
            self.fast
                .cells_at(&self.soup, generation, &self.finder.rule, control)?
        {
            return self.exact.engine.load(
                &Universe::of(self.setting.clone(), Pattern::from_cells(cells, control)?)?,
                control,
            );
        }
        self.exact.engine.load(&self.seed(control)?, control)?;
        self.exact.engine.advance(&generation.into(), control)
    }
}

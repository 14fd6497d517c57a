//! A soup's lifespan, as Catagolue has it: the first generation from which its population is periodic.

use gol::{Control, Error, Pattern};
use gol_kernel::Field;

use super::{Ash, SoupRunner};
use crate::run::Run;

/// How many generations are counted at first, back from that by which the soup had settled.
const FIRST_LOOK: u64 = 96;

impl SoupRunner<'_> {
    /// That of the soup in hand, which left this ash.
    pub(super) fn lifespan(&mut self, ash: &Ash, control: &Control) -> Result<u64, Error> {
        let (mut end, mut look) = (ash.settled_by, FIRST_LOOK);
        while end > 0 {
            let start = end.saturating_sub(look) / Field::STEP * Field::STEP;
            let populations = self.run_from(start, control)?.populations(end - start, 1)?;
            let is_odd_one = |&at: &u64| populations[(at - start) as usize] != ash.population_at(at).into();
            if let Some(last) = (start..end).rfind(is_odd_one) {
                return Ok(last + 1);
            }
            (end, look) = (start, 4 * look);
        }
        Ok(0)
    }

    /// The soup in hand, at this generation.
    fn run_from<'a>(&mut self, generation: u64, control: &'a Control) -> Result<Run<'a>, Error> {
        if let Some(cells) = self.fast.cells_at(&self.soup, generation, &self.finder.rule, control)? {
            return Run::stepping(&self.setting.with_pattern(Pattern::from_cells(cells, control)?)?, control);
        }
        let mut run = Run::stepping(&self.seed(control)?, control)?;
        run.go_to(generation)?;
        Ok(run)
    }
}

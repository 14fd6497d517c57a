//! Runs one soup of a census, and adds what it leaves to a tally.
//!
//! The `fast` runner settles nearly every soup. What it gives up goes to the `exact` one, which is
//! also its oracle, and what that gives up is tried as a soup that grows. Every number in them that
//! decides which soups count as unsettled is part of the census file's version.

mod ash;
mod exact;
mod fast;
mod lifespan;
mod pieces;
mod ships;
#[cfg(test)]
mod tests;
mod tries;

use gol::{Control, Error, Rule, Setting, Universe};
use gol_identify::objects_of_growing_soup;
use gol_objects::cells::{Rows, pattern_of_rows};
use gol_objects::finder::ClusterFinder;
use gol_objects::list_rule::ListRule;

use crate::series::Series;
use crate::tally::{Record, Tally, Thresholds};
use ash::Ash;
use exact::{ExactRunner, Fate};
use fast::FastRunner;

/// Catagolue's least lifespan for a methuselah, population for a megasized soup, and lifespan for a
/// messless one.
const METHUSELAH: u64 = 25_000;
const MEGASIZED: u64 = 3000;
const MESSLESS: u64 = 500;

pub(crate) struct SoupRunner<'a> {
    series: &'a Series,
    setting: Setting,
    is_conway: bool,
    finder: ClusterFinder,
    fast: FastRunner,
    exact: ExactRunner,
    /// The soup in hand.
    soup: Rows,
}

impl<'a> SoupRunner<'a> {
    pub(crate) fn new(rule: &Rule, series: &'a Series) -> Result<Self, Error> {
        Ok(Self {
            series,
            setting: Setting {
                rule: rule.clone(),
                ..Setting::default()
            },
            is_conway: *rule == Rule::default(),
            finder: ClusterFinder::new(ListRule::new(rule)?),
            fast: FastRunner::new(rule)?,
            exact: ExactRunner::default(),
            soup: Rows::new(),
        })
    }

    /// Adds what the soup with this id leaves to the tally. After an error nothing is added.
    pub(crate) fn count(
        &mut self,
        id: u64,
        tally: &mut Tally,
        thresholds: Thresholds,
        control: &Control,
    ) -> Result<(), Error> {
        self.series.draw(id, &mut self.soup, control)?;
        let fate = match self.fast.run(&self.soup, &mut self.finder, control)? {
            Some(ash) => Fate::Settles(ash),
            None => self
                .exact
                .run(&self.seed(control)?, &mut self.finder, control)?,
        };
        match fate {
            Fate::Settles(ash) => self.count_ash(id, &ash, tally, thresholds, control)?,
            Fate::GoesOn(reached) => {
                match objects_of_growing_soup(&reached, &mut self.finder, control)? {
                    Some(objects) => objects
                        .iter()
                        .for_each(|(code, &count)| tally.objects.add(code, count, &[id])),
                    None => _ = tally.unsettled.insert(id),
                }
            }
            Fate::Explodes => _ = tally.unsettled.insert(id),
        }
        Ok(())
    }

    fn seed(&self, control: &Control) -> Result<Universe, Error> {
        Universe::of(self.setting.clone(), pattern_of_rows(&self.soup, control)?)
    }

    fn count_ash(
        &mut self,
        id: u64,
        ash: &Ash,
        tally: &mut Tally,
        thresholds: Thresholds,
        control: &Control,
    ) -> Result<(), Error> {
        let Thresholds {
            lifespan,
            population,
        } = tally.raise(thresholds);
        let lifespan = lifespan.min(if ash.shapes.is_empty() {
            MESSLESS
        } else {
            METHUSELAH
        });
        // Measuring takes longer than the soup did, so it is done only where it could matter.
        if ash.most_cells() >= population.min(MEGASIZED)
            || self.may_have_lived(lifespan, ash, control)?
        {
            let lifespan = self.lifespan(ash, control)?;
            let population = ash.population_at(lifespan);
            tally.consider(Record {
                soup: id,
                lifespan,
                population,
            });
            let codes = [
                (lifespan >= METHUSELAH).then(|| format!("methuselah_{}k", lifespan / 1000)),
                (population >= MEGASIZED).then(|| format!("megasized_{}h", population / 100)),
                (population == 0 && lifespan >= MESSLESS)
                    .then(|| format!("messless_{}h", lifespan / 100)),
            ];
            codes
                .iter()
                .flatten()
                .filter(|_| self.is_conway)
                .for_each(|code| tally.notable.add(code, 1, &[id]));
        }
        ash.apgcodes(&self.finder.rule)
            .for_each(|apgcode| tally.objects.add(apgcode, 1, &[id]));
        Ok(())
    }
}

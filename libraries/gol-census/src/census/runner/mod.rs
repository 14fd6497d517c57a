//! Runs one soup of a census, and adds what it leaves to a tally.
//!
//! The `fast` runner settles nearly every soup. What it gives up goes to the `exact` one, which is also its oracle,
//! and what that gives up is tried as `growing`. Every number in them that decides which soups count as unsettled is
//! part of the census file's version.

mod chaos;
mod exact;
mod fast;
mod growing;
mod lifespan;
mod pieces;
mod ships;
#[cfg(test)]
mod tests;
mod tries;

use std::rc::Rc;

use gol::{Control, Error, Rule, Setting, Universe};

use super::series::Series;
use super::tally::{Record, Tally, Thresholds};
use crate::objects::cells::{Rows, pattern_of_rows};
use crate::objects::cluster::{Cluster, PeriodicShape};
use crate::objects::finder::ClusterFinder;
use crate::objects::list_rule::ListRule;
use exact::{ExactRunner, Fate};
use fast::FastRunner;

/// Catagolue's least lifespan for a methuselah, population for a megasized soup, and lifespan for a messless one.
const METHUSELAH: u64 = 25_000;
const MEGASIZED: u64 = 3000;
const MESSLESS: u64 = 500;

/// What a soup settled into.
#[derive(Debug)]
struct Ash {
    /// Each, with a generation at which it was in its first phase.
    shapes: Vec<(Rc<PeriodicShape>, u64)>,
    /// A generation by which the soup had settled.
    settled_by: u64,
    /// Where its shapes were then, if it was found by a try. That can come long after it settled.
    clusters: Option<Vec<Cluster>>,
}

impl Ash {
    /// The soup is these clusters at this generation.
    fn of(clusters: Vec<Cluster>, generation: u64) -> Self {
        let shapes = clusters.iter().map(|one| (one.shape.clone(), generation)).collect();
        Self { shapes, settled_by: generation, clusters: Some(clusters) }
    }

    fn apgcodes<'a>(&'a self, rule: &'a ListRule) -> impl Iterator<Item = &'a String> {
        self.shapes.iter().flat_map(|(shape, _)| shape.apgcodes(rule))
    }

    /// Its shapes go round their phases before the soup settled, too.
    fn population_at(&self, generation: u64) -> u64 {
        self.shapes.iter().map(|(shape, first)| shape.orbit.phase(generation as i64 - *first as i64).len() as u64).sum()
    }

    /// No phase has more.
    fn most_cells(&self) -> u64 {
        self.shapes.iter().filter_map(|(shape, _)| shape.orbit.phases.iter().map(Vec::len).max()).sum::<usize>() as u64
    }
}

pub(super) struct SoupRunner<'a> {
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
    pub(super) fn new(rule: &Rule, series: &'a Series) -> Result<Self, Error> {
        Ok(Self {
            series,
            setting: Setting { rule: rule.clone(), ..Setting::default() },
            is_conway: *rule == Rule::default(),
            finder: ClusterFinder::new(ListRule::new(rule)?),
            fast: FastRunner::new(rule)?,
            exact: ExactRunner::default(),
            soup: Rows::new(),
        })
    }

    /// Adds what the soup with this id leaves to the tally. After an error nothing is added.
    pub(super) fn count(
        &mut self,
        id: u64,
        tally: &mut Tally,
        thresholds: Thresholds,
        control: &Control,
    ) -> Result<(), Error> {
        self.series.draw(id, &mut self.soup, control)?;
        let fate = match self.fast.run(&self.soup, &mut self.finder, control)? {
            Some(ash) => Fate::Settles(ash),
            None => self.exact.run(&self.seed(control)?, &mut self.finder, control)?,
        };
        match fate {
            Fate::Settles(ash) => self.count_ash(id, &ash, tally, thresholds, control)?,
            Fate::GoesOn(reached) => match growing::objects(&reached, &mut self.finder, control)? {
                Some(objects) => objects.iter().for_each(|(code, &count)| tally.objects.add(code, count, &[id])),
                None => _ = tally.unsettled.insert(id),
            },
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
        let Thresholds { lifespan, population } = tally.raise(thresholds);
        let lifespan = lifespan.min(if ash.shapes.is_empty() { MESSLESS } else { METHUSELAH });
        // Measuring takes longer than the soup did, so it is done only where it could matter.
        if ash.most_cells() >= population.min(MEGASIZED) || self.may_have_lived(lifespan, ash, control)? {
            let lifespan = self.lifespan(ash, control)?;
            let population = ash.population_at(lifespan);
            tally.consider(Record { soup: id, lifespan, population });
            let codes = [
                (lifespan >= METHUSELAH).then(|| format!("methuselah_{}k", lifespan / 1000)),
                (population >= MEGASIZED).then(|| format!("megasized_{}h", population / 100)),
                (population == 0 && lifespan >= MESSLESS).then(|| format!("messless_{}h", lifespan / 100)),
            ];
            codes.iter().flatten().filter(|_| self.is_conway).for_each(|code| tally.notable.add(code, 1, &[id]));
        }
        ash.apgcodes(&self.finder.rule).for_each(|apgcode| tally.objects.add(apgcode, 1, &[id]));
        Ok(())
    }
}

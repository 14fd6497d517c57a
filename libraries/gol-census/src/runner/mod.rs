//! Runs one soup of a census, and adds what it leaves to a [`Tally`].
//!
//! A soup has *settled* once it consists only of still lifes, oscillators and spaceships that will
//! never collide. Those objects are its *ash*. A soup passes through up to three stages:
//!
//! 1. The [`FastRunner`] finds the ash of nearly every soup.
//! 2. The [`exact`] runner takes any soup that the fast runner gives up on. It takes no shortcuts,
//!    so the tests also use it to check the fast runner.
//! 3. A soup that still has not settled may be growing in a regular way, as a glider gun does. If
//!    not, it is listed as unsettled.
//!
//! The limits in these modules decide which soups count as unsettled. So changing one of them calls
//! for a new version of the census file.

mod ash;
mod envelope_grid;
mod exact;
mod fast;
mod lifespan;
mod lifted_ships;
mod pieces;
mod settling;
mod ship;
#[cfg(test)]
mod tests;

use gol::engines::TileEngine;
use gol::{Control, Error, Rule, Setting, Universe};
use gol_identify::objects_of_growing_soup;
use gol_objects::cells::{PackedRows, pattern_of_rows};
use gol_objects::finder::ClusterFinder;
use gol_objects::list_rule::ListRule;

use crate::series::Series;
use crate::tally::{Counts, Record, RecordThresholds, Tally};
use ash::Ash;
use exact::SoupOutcome;
use fast::FastRunner;

/// Catagolue, the online census, calls a soup a *methuselah* if it takes this long to settle.
const MIN_METHUSELAH_LIFESPAN: u64 = 25_000;
/// Catagolue calls a soup *megasized* if it settles with this many cells.
const MIN_MEGASIZED_POPULATION: u64 = 3000;
/// Catagolue calls a soup *messless* if it lives this long, and then dies out completely.
const MIN_MESSLESS_LIFESPAN: u64 = 500;

/// Runs the soups of a series, one at a time. Each thread has its own runner.
pub(crate) struct SoupRunner<'a> {
    series: &'a Series,
    /// The census's rule, on the unbounded plane.
    setting: Setting,
    is_conways_rule: bool,
    finder: ClusterFinder,
    fast: FastRunner,
    /// Counts the populations that a soup's lifespan is measured from.
    engine: TileEngine,
    /// The starting cells of the current soup.
    soup: PackedRows,
}

impl<'a> SoupRunner<'a> {
    pub(crate) fn new(rule: &Rule, series: &'a Series) -> Result<Self, Error> {
        Ok(Self {
            series,
            setting: Setting {
                rule: rule.clone(),
                ..Setting::default()
            },
            is_conways_rule: *rule == Rule::default(),
            finder: ClusterFinder::new(ListRule::new(rule)?),
            fast: FastRunner::new(rule)?,
            engine: TileEngine::new(),
            soup: PackedRows::new(),
        })
    }

    /// Runs the soup that has this id, and adds its results to `tally`. After an error, nothing has
    /// been added.
    ///
    /// `thresholds` has the lifespan and the population that a soup needs to be a record, given the
    /// soups that were counted earlier.
    pub(crate) fn run_and_tally(
        &mut self,
        id: u64,
        tally: &mut Tally,
        thresholds: RecordThresholds,
        control: &Control,
    ) -> Result<(), Error> {
        // Replace the current soup's cells with those of soup `id`.
        self.series.draw(id, &mut self.soup, control)?;
        match self.run_current_soup(control)? {
            SoupOutcome::Settled(ash) => self.count_ash(id, &ash, tally, thresholds, control),
            SoupOutcome::StillActive(universe) => self.count_growth(id, &universe, tally, control),
            SoupOutcome::Chaotic => {
                tally.unsettled.insert(id);
                Ok(())
            }
        }
    }

    fn run_current_soup(&mut self, control: &Control) -> Result<SoupOutcome, Error> {
        if let Some(ash) = self.fast.run(&self.soup, &mut self.finder, control)? {
            return Ok(SoupOutcome::Settled(ash));
        }
        let soup = self.soup_as_universe(control)?;
        exact::run(&soup, &mut self.finder, control)
    }

    /// The current soup at generation 0, in the form that an engine loads.
    fn soup_as_universe(&self, control: &Control) -> Result<Universe, Error> {
        Universe::of(self.setting.clone(), pattern_of_rows(&self.soup, control)?)
    }

    /// Counts the objects of a soup that has settled. Also notes whether the soup is a record, or
    /// is *notable*: a methuselah, megasized or messless.
    fn count_ash(
        &mut self,
        id: u64,
        ash: &Ash,
        tally: &mut Tally,
        thresholds: RecordThresholds,
        control: &Control,
    ) -> Result<(), Error> {
        // To be a record, the soup must also beat the soups that are already in `tally`.
        let thresholds = thresholds.max(tally.record_thresholds());
        // Measuring the lifespan takes longer than running the soup did, so it is done only where
        // it could matter.
        if self.may_be_record_or_notable(ash, thresholds, control)? {
            let lifespan = self.measure_lifespan(ash, control)?;
            let record = Record {
                soup: id,
                lifespan,
                population: ash.population_at(lifespan),
            };
            tally.offer_record(record);
            if self.is_conways_rule {
                add_notable_codes(record, &mut tally.notable_soups);
            }
        }
        for apgcode in ash.apgcodes(&self.finder.rule) {
            tally.objects.add(apgcode, 1, &[id]);
        }
        Ok(())
    }

    /// Whether the current soup, which left this ash, may be large or long-lived enough to report.
    fn may_be_record_or_notable(
        &mut self,
        ash: &Ash,
        thresholds: RecordThresholds,
        control: &Control,
    ) -> Result<bool, Error> {
        // It is enough to be a record or to be notable, so the lower of the two bars applies.
        let min_population = thresholds.population.min(MIN_MEGASIZED_POPULATION);
        if ash.max_population() >= min_population {
            return Ok(true);
        }
        let has_died_out = ash.shapes.is_empty();
        let min_notable_lifespan = if has_died_out {
            MIN_MESSLESS_LIFESPAN
        } else {
            MIN_METHUSELAH_LIFESPAN
        };
        let min_lifespan = thresholds.lifespan.min(min_notable_lifespan);
        self.may_have_lived_for(min_lifespan, ash, control)
    }

    /// Counts the objects of a soup that has not settled, if it grows in a regular way. Otherwise
    /// the soup is listed as unsettled.
    fn count_growth(
        &mut self,
        id: u64,
        universe: &Universe,
        tally: &mut Tally,
        control: &Control,
    ) -> Result<(), Error> {
        if let Some(objects) = objects_of_growing_soup(universe, &mut self.finder, control)? {
            for (code, count) in objects {
                tally.objects.add(&code, count, &[id]);
            }
        } else {
            tally.unsettled.insert(id);
        }
        Ok(())
    }
}

/// Counts a notable soup under Catagolue's codes, such as `methuselah_25k`. In these codes, `k`
/// stands for thousands and `h` for hundreds.
fn add_notable_codes(record: Record, notable_soups: &mut Counts) {
    let mut add = |code: String| notable_soups.add(&code, 1, &[record.soup]);
    if record.lifespan >= MIN_METHUSELAH_LIFESPAN {
        add(format!("methuselah_{}k", record.lifespan / 1000));
    }
    if record.population >= MIN_MEGASIZED_POPULATION {
        add(format!("megasized_{}h", record.population / 100));
    }
    if record.population == 0 && record.lifespan >= MIN_MESSLESS_LIFESPAN {
        add(format!("messless_{}h", record.lifespan / 100));
    }
}

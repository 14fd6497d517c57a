//! Runs the soups of a [`Census`] that have not been counted yet, one shard after another.

use std::collections::{BTreeMap, BTreeSet};

use gol::{Control, Error};

use crate::census::Census;
use crate::series::Series;
use crate::tally::Tally;
use crate::workers::Workers;

impl Census {
    /// Runs the remaining soups, on as many threads as `control` allows. Progress is reported as
    /// the number of soups counted.
    ///
    /// A census file does not hold the soups that were given to
    /// [`from_patterns`](Self::from_patterns). To continue from such a file, call `from_patterns`
    /// again, then [`resume_from`](Self::resume_from), and then `run`.
    ///
    /// # Errors
    /// If cancelled, or at the memory limit. The soups counted so far are kept, and another call
    /// continues from there.
    pub fn run(&mut self, control: &Control) -> Result<(), Error> {
        let result = self.run_remaining_soups(control);
        if matches!(self.series, Series::Given { .. }) {
            self.update_given_rles();
        }
        result
    }

    fn run_remaining_soups(&mut self, control: &Control) -> Result<(), Error> {
        if !self.soups_to_rerun.is_empty() {
            self.rerun_soups_of_version_1(control)?;
        }
        self.run_shards(control)
    }

    /// Runs again the soups that a census file of version 1 listed as unsettled. That version did
    /// not recognise regular growth, such as a glider gun's, so some may now be counted.
    fn rerun_soups_of_version_1(&mut self, control: &Control) -> Result<(), Error> {
        let ids: Vec<u64> = self.soups_to_rerun.iter().copied().collect();
        let soup_id = |position| ids[position as usize];
        let ignore_progress = |_soups_counted| {};

        let positions = 0..ids.len() as u64;
        let workers = Workers::new(&self.rule, &self.series, positions, Tally::default());
        let result = workers.run(soup_id, ignore_progress, control);
        let (soups_rerun, tally) = workers.into_results();

        // An error may have stopped the workers before the end of the list.
        for id in &ids[..soups_rerun as usize] {
            self.soups_to_rerun.remove(id);
            self.tally.unsettled.remove(id);
        }
        // Merging puts back the soups that are still unsettled.
        self.tally.merge(&tally);
        result
    }

    fn run_shards(&mut self, control: &Control) -> Result<(), Error> {
        for (shard, soups_counted_before) in self.soups_counted_by_shard.clone() {
            let soups_in_other_shards = self.soups() - soups_counted_before;
            let soup_id = |position| self.series.soup_id(shard.soup_number(position));
            let report_progress = |soups_in_this_shard: u64| {
                control.report(|| (soups_in_other_shards + soups_in_this_shard).into());
            };

            let positions = soups_counted_before..shard.share_of(self.total_soups);
            let tally_so_far = std::mem::take(&mut self.tally);
            let workers = Workers::new(&self.rule, &self.series, positions, tally_so_far);
            let result = workers.run(soup_id, report_progress, control);
            let (soups_counted, tally) = workers.into_results();

            // What was counted is kept even if the workers were stopped by an error.
            self.tally = tally;
            self.soups_counted_by_shard.insert(shard, soups_counted);
            result?;
        }
        Ok(())
    }

    /// Updates `given_rles`, which holds the cells of some soups as run-length encoded (RLE) text.
    /// It keeps only the soups that the tally mentions: samples, record holders and unsettled
    /// soups.
    fn update_given_rles(&mut self) {
        let mentioned: BTreeSet<u64> = self.tally.mentioned_soups().collect();
        let mut rles = BTreeMap::new();
        for id in mentioned {
            let stored_rle = self.given_rles.remove(&id);
            if let Some(rle) = stored_rle.or_else(|| self.series.given_rle(id)) {
                rles.insert(id, rle);
            }
        }
        self.given_rles = rles;
    }
}

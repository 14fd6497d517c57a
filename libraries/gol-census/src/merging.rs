//! Combines one [`Census`] with another: resumes an earlier run, or merges the [shards](Shard) that
//! were run on different machines.

use std::borrow::Borrow;
use std::collections::BTreeSet;

use gol::{Control, Error};

use crate::census::Census;
use crate::error::{CensusError, require_same};
use crate::shard::Shard;
use crate::tally::TALLY_BYTES_ALWAYS_ALLOWED;

impl Census {
    /// Takes over the results of an earlier run of the same census, which may have been asked for
    /// fewer soups.
    ///
    /// # Errors
    /// [`CensusError::Mismatch`] if a setting differs, or if `earlier` has counted soups beyond the
    /// end of this census.
    pub fn resume_from(&mut self, earlier: Self) -> Result<(), CensusError> {
        // An earlier version of gol may have used the mirror images of these soups. The census must
        // continue with the kind of soups that it began with.
        let was_mirrored = earlier.series.is_mirrored();
        let series = self.series.clone().with_mirroring(was_mirrored);

        require_same("rule", &self.rule, &earlier.rule)?;
        series.require_same(&earlier.series, earlier.total_soups)?;
        require_same("shard", self.shard_names(), earlier.shard_names())?;
        let has_counted_too_many = earlier
            .soups_counted_by_shard
            .iter()
            .any(|(shard, &soups_counted)| soups_counted > shard.share_of(self.total_soups));
        if has_counted_too_many {
            return Err(CensusError::Mismatch {
                setting: "number of soups",
                ours: self.total_soups.to_string(),
                theirs: earlier.total_soups.to_string(),
            });
        }

        *self = Self {
            series,
            total_soups: self.total_soups,
            ..earlier
        };
        Ok(())
    }

    /// The shards that this census holds, such as "0/4 and 3/4".
    fn shard_names(&self) -> String {
        let names: Vec<String> = self
            .soups_counted_by_shard
            .keys()
            .map(Shard::to_string)
            .collect();
        names.join(" and ")
    }

    /// Adds the results of other shards of the same census.
    ///
    /// # Errors
    /// If a setting differs, or both censuses hold the same shard. Nothing is added in that case.
    pub fn merge(&mut self, other: &Self) -> Result<(), CensusError> {
        self.add_shards(other)?;
        self.remove_unmentioned_rles();
        Ok(())
    }

    /// [Merges](Self::merge) many censuses into this one, in time that is proportional to their
    /// total size.
    ///
    /// If a census cannot be merged, `convert_error` is called with the index of that census in
    /// `others`, and with the cause.
    ///
    /// # Errors
    /// If `others` yields an error, if a census cannot be merged, or at the memory limit.
    pub fn merge_all<C: Borrow<Self>, E: From<Error>>(
        mut self,
        others: impl IntoIterator<Item = Result<C, E>>,
        convert_error: impl Fn(usize, CensusError) -> E,
        control: &Control,
    ) -> Result<Self, E> {
        let mut bytes_upper_bound = self.tally.bytes();
        let mut rle_count_after_removal = self.given_rles.len();
        for (index, other) in others.into_iter().enumerate() {
            let other = other?;
            let other: &Self = other.borrow();
            self.add_shards(other)
                .map_err(|error| convert_error(index, error))?;

            // Measuring the merged tally means scanning all of it. Its size is at most the sum of
            // the parts' sizes, so the scan waits until that sum exceeds the memory limit.
            bytes_upper_bound += other.tally.bytes();
            if bytes_upper_bound as u64 > control.memory_left() {
                let bytes = self.tally.bytes();
                control.check_memory(bytes.saturating_sub(TALLY_BYTES_ALWAYS_ALLOWED))?;
                bytes_upper_bound = bytes;
            }

            // If the caller gave the soups, each shard brings some of them as RLE text. Removing
            // the unneeded texts also scans the whole tally, so it waits until the number of texts
            // has doubled.
            if self.given_rles.len() > 2 * rle_count_after_removal {
                self.remove_unmentioned_rles();
                rle_count_after_removal = self.given_rles.len();
            }
        }
        self.remove_unmentioned_rles();
        Ok(self)
    }

    /// Drops the RLE text of each soup that the tally no longer mentions, whether as a sample, as a
    /// record holder or as unsettled.
    fn remove_unmentioned_rles(&mut self) {
        let mentioned: BTreeSet<u64> = self.tally.mentioned_soups().collect();
        self.given_rles.retain(|id, _| mentioned.contains(id));
    }

    fn add_shards(&mut self, other: &Self) -> Result<(), CensusError> {
        self.require_mergeable(other)?;
        self.soups_counted_by_shard
            .extend(&other.soups_counted_by_shard);
        self.tally.merge(&other.tally);
        self.given_rles.extend(other.given_rles.clone());
        self.unmeasured_soups += other.unmeasured_soups;
        self.soups_to_rerun.extend(&other.soups_to_rerun);
        Ok(())
    }

    fn require_mergeable(&self, other: &Self) -> Result<(), CensusError> {
        self.require_same_rule_and_series(other)?;
        require_same("number of soups", self.total_soups, other.total_soups)?;
        require_same("number of shards", self.shard_count(), other.shard_count())?;
        for shard in other.soups_counted_by_shard.keys() {
            if self.soups_counted_by_shard.contains_key(shard) {
                return Err(CensusError::Overlap(*shard));
            }
        }
        for (code, count) in other.objects().chain(other.notable()) {
            let sum_overflows = self.count(code).checked_add(count).is_none();
            if sum_overflows {
                let cause = format!("its count of {code} is too large to be true");
                return Err(CensusError::Unreadable(cause.into()));
            }
        }
        Ok(())
    }

    fn require_same_rule_and_series(&self, other: &Self) -> Result<(), CensusError> {
        require_same("rule", &self.rule, &other.rule)?;
        self.series.require_same(&other.series, other.total_soups)
    }

    /// Whether this census has counted every soup that `other` has, under the same rule.
    pub fn includes(&self, other: &Self) -> bool {
        if other.soups() == 0 {
            return true;
        }
        if self.require_same_rule_and_series(other).is_err() {
            return false;
        }
        let first_uncounted_soup = self.first_uncounted_soup();
        other
            .soups_counted_by_shard
            .iter()
            .all(|(&shard, &their_count)| {
                if their_count <= self.soups_counted_in(shard) {
                    return true;
                }
                // The two censuses may be divided into shards differently. In that case it is
                // enough that `self` has counted every soup up to the last one that `other` counted
                // in this shard.
                let their_last_soup = shard.soup_number(their_count - 1);
                their_last_soup < first_uncounted_soup
            })
    }

    /// The number of the first soup that this census has not counted, across all shards.
    fn first_uncounted_soup(&self) -> u64 {
        self.all_shards()
            .map(|shard| shard.soup_number(self.soups_counted_in(shard)))
            .min()
            .unwrap_or(0)
    }

    /// How many soups of a shard this census has counted.
    fn soups_counted_in(&self, shard: Shard) -> u64 {
        self.soups_counted_by_shard
            .get(&shard)
            .copied()
            .unwrap_or(0)
    }
}

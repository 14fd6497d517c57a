//! Defines a [`Census`], the ways to set one up, and the ways to read its results.
//!
//! More methods of `Census` are in the modules `running`, `merging`, `file`, `saving`, `suitable`
//! and `table`.
//!
//! A *soup* is a patch of random cells. An *apgcode*, such as `xs4_33` for the block, is the name
//! that Catagolue gives to an object. Catagolue is the online census at
//! <https://catagolue.hatsya.com>.

use std::collections::{BTreeMap, BTreeSet};

use gol::{Control, FileError, Pattern, Rule};
use gol_identify::Symmetry;

use crate::error::CensusError;
use crate::series::{Recipe, Series, pack_given_soup};
use crate::shard::Shard;
use crate::tally::{Record, Tally};

/// A count of the objects that soups leave, finished or in progress.
///
/// The counts depend only on the rule and the soups: never on threads, shards, kernels or
/// interruptions. The results name a soup by a `u64`, its *id*, from which [`soup`](Self::soup)
/// makes its cells again.
///
/// ```
/// use gol_census::Census;
///
/// let mut census = Census::new(7, 100);
/// census.run(&gol::Control::new())?;
/// assert_eq!(census.soups(), 100);
///
/// let blocks = census.count("xs4_33");
/// let tubs = census.count("xs4_252");
/// assert!(blocks > tubs);
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(crate) rule: Rule,
    pub(crate) series: Series,
    /// The number of soups in the whole census, including those of shards that are run elsewhere.
    pub(crate) total_soups: u64,
    /// A large census can be divided into *shards*, which are run separately. The keys are the
    /// shards that are held here, and there is at least one. The value `n` means that the shard's
    /// first `n` soups have been counted.
    pub(crate) soups_counted_by_shard: BTreeMap<Shard, u64>,
    pub(crate) tally: Tally,
    /// The cells of each soup that the tally mentions, as run-length encoded (RLE) text, by id. It
    /// is empty unless the soups were *given*: supplied by the caller, and not generated.
    pub(crate) given_rles: BTreeMap<u64, String>,
    /// How many soups came from a file of version 1, which did not measure lifespans or
    /// populations.
    pub(crate) unmeasured_soups: u64,
    /// The ids of the soups that a file of version 1 listed as unsettled. That version did not
    /// recognise regular growth, so these soups are to be run again.
    pub(crate) soups_to_rerun: BTreeSet<u64>,
}

impl Census {
    /// A census of 16x16 soups, under Conway's rule, with none run yet. Soup number `n` has the
    /// random seed [`Soup::seed_in_series`](gol::Soup::seed_in_series)`(seed, n)`.
    pub fn new(seed: u64, soups: u64) -> Self {
        Self::from_series(Series::Seeded(seed), soups)
    }

    /// A census of Catagolue's soups, which are those of [`Symmetry::hashsoup_for_rule`].
    ///
    /// Each soup's seed is `root` followed by the soup's number: `k_test0`, `k_test1` and so on.
    ///
    /// ```
    /// use gol_census::{Census, Symmetry};
    ///
    /// let mut census = Census::from_root("k_test", Symmetry::default(), 1);
    /// census.run(&gol::Control::new())?;
    /// let objects: Vec<_> = census.objects().collect();
    /// assert_eq!(objects, [("xp2_7", 7), ("xs4_33", 1), ("xs6_696", 1)]);
    /// # Ok::<(), gol::Error>(())
    /// ```
    pub fn from_root(root: impl Into<String>, symmetry: Symmetry, soups: u64) -> Self {
        let series = Series::Hashed {
            root: root.into(),
            symmetry,
            is_mirrored: false,
        };
        Self::from_series(series, soups)
    }

    /// A census of the caller's own soups. They are all kept in memory, at 24 bytes for each row of
    /// up to 64 cells.
    ///
    /// # Errors
    /// [`CensusError::SoupTooLarge`] if a soup has more than 20,000 cells, or is more than 2^20
    /// cells across.
    pub fn from_patterns(soups: impl IntoIterator<Item = Pattern>) -> Result<Self, CensusError> {
        let mut packed_soups = Vec::new();
        for (soup, number) in soups.into_iter().zip(0..) {
            match pack_given_soup(&soup) {
                Ok(rows) => packed_soups.push(rows),
                Err(cause) => return Err(CensusError::SoupTooLarge { number, cause }),
            }
        }
        let total_soups = packed_soups.len() as u64;
        Ok(Self::from_series(Series::given(packed_soups), total_soups))
    }

    /// A census in a single shard, under Conway's rule, with no soups run yet.
    pub(crate) fn from_series(series: Series, total_soups: u64) -> Self {
        Self {
            rule: Rule::default(),
            series,
            total_soups,
            soups_counted_by_shard: BTreeMap::from([(Shard::default(), 0)]),
            tally: Tally::default(),
            given_rles: BTreeMap::new(),
            unmeasured_soups: 0,
            soups_to_rerun: BTreeSet::new(),
        }
    }

    /// A census of the same soups under another rule. Any results so far are discarded.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        let shards = self.soups_counted_by_shard.into_keys();
        let needs_mirror = self.series.needs_mirror(&rule);
        let series = self.series.with_mirroring(needs_mirror);
        Self {
            rule,
            soups_counted_by_shard: shards.map(|shard| (shard, 0)).collect(),
            ..Self::from_series(series, self.total_soups)
        }
    }

    /// A census of only one shard of the soups. Any results so far are discarded.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self {
            rule: self.rule,
            soups_counted_by_shard: BTreeMap::from([(shard, 0)]),
            ..Self::from_series(self.series, self.total_soups)
        }
    }

    /// The rule that the soups run under.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Whether the soups are drawn the same way round as Catagolue's.
    ///
    /// In gol 0.5 and earlier, a census [from a root](Self::from_root) drew the mirror images of
    /// Catagolue's soups. This is `false` only if such a version began the census, and the rule is
    /// not the same as its own mirror image.
    pub fn has_catagolues_layout(&self) -> bool {
        self.series.is_mirrored() == self.series.needs_mirror(&self.rule)
    }

    /// How many soups have been counted.
    pub fn soups(&self) -> u64 {
        self.soups_counted_by_shard.values().sum()
    }

    /// How many soups will have been counted when the shards that this census holds are finished.
    pub fn soups_when_finished(&self) -> u64 {
        self.soups_counted_by_shard
            .keys()
            .map(|shard| shard.share_of(self.total_soups))
            .sum()
    }

    /// The shards of the whole census that are absent or unfinished.
    pub fn missing_shards(&self) -> impl Iterator<Item = Shard> {
        self.all_shards()
            .filter(|shard| match self.soups_counted_by_shard.get(shard) {
                Some(&soups_counted) => soups_counted < shard.share_of(self.total_soups),
                None => true,
            })
    }

    /// Every shard of the whole census, whether or not this census holds it.
    pub(crate) fn all_shards(&self) -> impl Iterator<Item = Shard> {
        let count = self.shard_count();
        (0..count).map(move |index| Shard { index, count })
    }

    /// How many shards the whole census is divided into.
    pub(crate) fn shard_count(&self) -> u32 {
        let any_shard = self.soups_counted_by_shard.keys().next();
        any_shard.map_or(1, |shard| shard.count)
    }

    /// Each object's apgcode and count, the commonest first. The code of an object that grows for
    /// ever starts with `yl` or `zz_`.
    pub fn objects(&self) -> impl Iterator<Item = (&str, u64)> {
        self.tally.objects.commonest_first()
    }

    /// Each kind of notable soup and its count, the commonest first.
    ///
    /// Notable soups are counted only under Conway's rule. The kinds are named by Catagolue's
    /// codes:
    ///
    /// - `methuselah_25k` and above: the soup took that many thousand generations to settle.
    /// - `megasized_30h` and above: the soup settled with that many hundred cells.
    /// - `messless_5h` and above: the soup died out after that many hundred generations.
    pub fn notable(&self) -> impl Iterator<Item = (&str, u64)> {
        self.tally.notable_soups.commonest_first()
    }

    /// How many times an object, or a kind of [notable](Self::notable) soup, was found.
    pub fn count(&self, apgcode: &str) -> u64 {
        match self.tally.occurrences(apgcode) {
            Some(occurrences) => occurrences.count,
            None => 0,
        }
    }

    /// The ids of up to three soups that left this object, or that are of this notable kind.
    pub fn samples(&self, apgcode: &str) -> &[u64] {
        match self.tally.occurrences(apgcode) {
            Some(occurrences) => &occurrences.samples,
            None => &[],
        }
    }

    /// The ids of the soups whose objects are not counted. Such a soup did not settle within
    /// 120,000 generations and 20,000 cells, and was not found to grow in a regular way.
    pub fn unsettled(&self) -> impl ExactSizeIterator<Item = u64> {
        self.tally.unsettled.iter().copied()
    }

    /// The five soups that took longest to settle, the longest first.
    pub fn longest_lived(&self) -> &[Record] {
        &self.tally.longest_lived
    }

    /// The five soups that settled with the most cells, the largest first.
    pub fn largest(&self) -> &[Record] {
        &self.tally.largest
    }

    /// How many of the soups were counted by an early version of gol, which did not note the
    /// longest-lived, largest or notable soups.
    pub fn unmeasured(&self) -> u64 {
        self.unmeasured_soups
    }

    /// The cells of a soup that the results mention: a sample, an unsettled soup, or one of the
    /// longest-lived or largest.
    ///
    /// In a census made by [`new`](Self::new), a soup's id is its random seed. In any other, the id
    /// is the soup's number, counting from 0. A census made by
    /// [`from_patterns`](Self::from_patterns) returns `None` for a soup that its results do not
    /// mention.
    ///
    /// ```
    /// use gol_census::{Census, Symmetry};
    ///
    /// let census = Census::from_root("k_test", Symmetry::default(), 10);
    /// let soup = census.soup(7, &gol::Control::new())?;
    /// assert_eq!(soup, Some(Symmetry::default().hashsoup("k_test7")));
    /// # Ok::<(), gol::FileError>(())
    /// ```
    ///
    /// # Errors
    /// If the soup's cells came from a census file, and cannot be read.
    pub fn soup(&self, id: u64, control: &Control) -> Result<Option<Pattern>, FileError> {
        let Some(recipe) = self.recipe(id) else {
            return Ok(None);
        };
        Ok(Some(recipe.to_pattern(control)?))
    }

    /// The instructions for making a soup again, from which a command line can be written. Like
    /// [`soup`](Self::soup), this returns `None` if the caller supplied the soups and the results
    /// do not mention this one.
    pub fn recipe(&self, id: u64) -> Option<Recipe> {
        match &self.series {
            Series::Seeded(_) => Some(Recipe::Seed(id)),
            Series::Hashed {
                root,
                symmetry,
                is_mirrored,
            } => Some(Recipe::Hashsoup {
                seed: format!("{root}{id}"),
                symmetry: *symmetry,
                is_mirrored: *is_mirrored,
            }),
            Series::Given { .. } => self.given_rles.get(&id).cloned().map(Recipe::Rle),
        }
    }
}

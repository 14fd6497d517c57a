//! `Census`: runs many soups, on threads or split over machines, and counts the objects that they
//! leave.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet};

use gol::{Control, Error, Pattern, Rule};
use gol_identify::Symmetry;

use crate::error::{CensusError, require_same};
use crate::series::{self, Recipe, Series};
use crate::shard::Shard;
use crate::tally::{Record, Tally};
use crate::workers::Workers;

/// A count of the objects that soups leave, finished or in progress.
///
/// The counts depend only on the rule and the soups: never on threads, shards, kernels or
/// interruptions. Where a soup is named, it is by a `u64`, from which [`soup`](Self::soup) makes it
/// again.
///
/// ```
/// use gol_census::Census;
///
/// let mut census = Census::new(7, 100);
/// census.run(&gol::Control::new())?;
/// assert_eq!(census.soups(), 100);
/// assert!(census.count("xs4_33") > census.count("xs4_252"));
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(crate) rule: Rule,
    pub(crate) series: Series,
    /// Soups wanted, in all shards together.
    pub(crate) target: u64,
    /// Never empty. For each shard held, how many of its soups are counted. They are its first
    /// ones.
    pub(crate) shards: BTreeMap<Shard, u64>,
    pub(crate) tally: Tally,
    /// The RLE of each given soup that the tally names.
    pub(crate) given: BTreeMap<u64, String>,
    /// How many soups came from a file of version 1, which has no records.
    pub(crate) unmeasured: u64,
    /// The unsettled soups from such a file. They have yet to be tried as growing ones.
    pub(crate) untried: BTreeSet<u64>,
}

impl Census {
    /// A census of 16x16 soups, under Conway's rule, with none run yet. Soup number `n` has the
    /// random seed [`Soup::seed_in_series`](gol::Soup::seed_in_series)`(seed, n)`.
    pub fn new(seed: u64, soups: u64) -> Self {
        Self::of(Series::Seeded(seed), soups)
    }

    /// A census of Catagolue's soups. The seed of each is the root, followed by its number from 0.
    /// The soups are those of [`Symmetry::hashsoup_under`].
    ///
    /// ```
    /// use gol_census::{Census, Symmetry};
    ///
    /// let mut census = Census::from_root("k_test", Symmetry::default(), 1);
    /// census.run(&gol::Control::new())?;
    /// assert_eq!(Vec::from_iter(census.objects()), [("xp2_7", 7), ("xs4_33", 1), ("xs6_696", 1)]);
    /// # Ok::<(), gol::Error>(())
    /// ```
    pub fn from_root(root: impl Into<String>, symmetry: Symmetry, soups: u64) -> Self {
        Self::of(
            Series::Hashed {
                root: root.into(),
                symmetry,
                is_mirrored: false,
            },
            soups,
        )
    }

    /// A census of these soups. They are all kept in memory, at 24 bytes for each row of up to 64
    /// cells.
    ///
    /// # Errors
    /// [`CensusError::SoupTooLarge`] if one has more than 20,000 cells, or is more than 2^20
    /// across.
    pub fn from_patterns(soups: impl IntoIterator<Item = Pattern>) -> Result<Self, CensusError> {
        let rows_of = |(soup, number)| {
            series::rows_of(&soup).map_err(|cause| CensusError::SoupTooLarge { number, cause })
        };
        let soups: Vec<_> = soups
            .into_iter()
            .zip(0..)
            .map(rows_of)
            .collect::<Result<_, _>>()?;
        let count = soups.len() as u64;
        Ok(Self::of(Series::given(soups), count))
    }

    pub(crate) fn of(series: Series, target: u64) -> Self {
        let shards = [(Shard::default(), 0)].into();
        let (rule, tally, given, unmeasured, untried) = Default::default();
        Self {
            rule,
            series,
            target,
            shards,
            tally,
            given,
            unmeasured,
            untried,
        }
    }

    /// The same soups under another rule, with none run yet.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        let shards = self.shards.into_keys().map(|shard| (shard, 0)).collect();
        let needs_mirror = self.series.needs_mirror(&rule);
        Self {
            rule,
            shards,
            ..Self::of(self.series.with_mirror(needs_mirror), self.target)
        }
    }

    /// Only one shard of the soups, with none run yet.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self {
            rule: self.rule,
            shards: [(shard, 0)].into(),
            ..Self::of(self.series, self.target)
        }
    }

    /// Runs the soups that are left, on as many threads as the control allows. Progress is the
    /// number of soups counted.
    ///
    /// # Errors
    /// If cancelled, or at the memory limit. The soups counted so far are kept, and a further call
    /// goes on from there. A file does not hold soups that were given, so such a census goes on
    /// only by [`resume_from`](Self::resume_from).
    pub fn run(&mut self, control: &Control) -> Result<(), Error> {
        let outcome = self
            .run_untried(control)
            .and_then(|()| self.run_shards(control));
        if matches!(self.series, Series::Given { .. }) {
            let named = BTreeSet::from_iter(self.tally.soups_named()).into_iter();
            let rle = |soup| {
                Some((
                    soup,
                    self.given.remove(&soup).or_else(|| self.series.rle(soup))?,
                ))
            };
            self.given = named.filter_map(rle).collect();
        }
        outcome
    }

    fn run_untried(&mut self, control: &Control) -> Result<(), Error> {
        if self.untried.is_empty() {
            return Ok(());
        }
        let soups = Vec::from_iter(self.untried.iter().copied());
        let workers = Workers::new(0..soups.len() as u64, Tally::default());
        let outcome = workers.work(
            &self.rule,
            &self.series,
            |place| soups[place as usize],
            |_| {},
            control,
        );
        let (counted, tally) = workers.end();
        for soup in &soups[..counted as usize] {
            self.untried.remove(soup);
            self.tally.unsettled.remove(soup);
        }
        self.tally.absorb(&tally);
        outcome
    }

    fn run_shards(&mut self, control: &Control) -> Result<(), Error> {
        for (shard, done) in self.shards.clone() {
            let others = self.soups() - done;
            let workers = Workers::new(
                done..shard.share_of(self.target),
                std::mem::take(&mut self.tally),
            );
            let id_at = |place| self.series.id_at(shard.number_at(place));
            let report = |counted: u64| control.report(|| (others + counted).into());
            let outcome = workers.work(&self.rule, &self.series, id_at, report, control);
            let (counted, tally) = workers.end();
            self.tally = tally;
            self.shards.insert(shard, counted);
            outcome?;
        }
        Ok(())
    }

    /// Takes over the work of an earlier run of the same census, which may have been asked for
    /// fewer soups.
    ///
    /// # Errors
    /// [`CensusError::Mismatch`] if a setting differs, or `earlier` has soups that this census does
    /// not want.
    pub fn resume_from(&mut self, earlier: Self) -> Result<(), CensusError> {
        // A census goes on with the soups that it began with.
        let series = self
            .series
            .clone()
            .with_mirror(earlier.series.is_mirrored());
        require_same("rule", &self.rule, &earlier.rule)?;
        series.require_same(&earlier.series, earlier.target)?;
        let names = |census: &Self| {
            census
                .shards
                .keys()
                .map(Shard::to_string)
                .collect::<Vec<_>>()
                .join(" and ")
        };
        require_same("shard", names(self), names(&earlier))?;
        if earlier
            .shards
            .iter()
            .any(|(shard, &done)| done > shard.share_of(self.target))
        {
            require_same("number of soups", self.target, earlier.target)?;
        }
        *self = Self {
            series,
            target: self.target,
            ..earlier
        };
        Ok(())
    }

    /// Adds other shards of the same census.
    ///
    /// # Errors
    /// If a setting differs, or both hold the same shard. Nothing is then added.
    pub fn merge(&mut self, other: &Self) -> Result<(), CensusError> {
        self.add(other)?;
        self.forget_unnamed_soups();
        Ok(())
    }

    /// Adds many others, in time that is proportional to their total size. `blame` is told which
    /// one failed.
    ///
    /// # Errors
    /// The first among `others`, or one of [`merge`](Self::merge), or the memory limit.
    pub fn merge_all<C: Borrow<Self>, E: From<Error>>(
        mut self,
        others: impl IntoIterator<Item = Result<C, E>>,
        blame: impl Fn(usize, CensusError) -> E,
        control: &Control,
    ) -> Result<Self, E> {
        /// The counts of a census may take this much under any limit.
        const BYTES_ALWAYS_ALLOWED: usize = 4 << 20;
        let mut most_bytes = self.tally.bytes();
        let mut soups_last_kept = self.given.len();
        for (number, other) in others.into_iter().enumerate() {
            let other = other?;
            let other = other.borrow();
            self.add(other).map_err(|error| blame(number, error))?;
            // Measuring looks at the whole tally too. Until it might not fit, the sum of the parts
            // will do.
            most_bytes += other.tally.bytes();
            if most_bytes as u64 > control.memory_limit() {
                most_bytes = self.tally.bytes();
                control.check_memory(most_bytes.saturating_sub(BYTES_ALWAYS_ALLOWED))?;
            }
            // Forgetting looks at the whole tally, so it waits until there may be as much to forget
            // as to keep.
            if self.given.len() > 2 * soups_last_kept {
                self.forget_unnamed_soups();
                soups_last_kept = self.given.len();
            }
        }
        self.forget_unnamed_soups();
        Ok(self)
    }

    fn forget_unnamed_soups(&mut self) {
        let named = BTreeSet::from_iter(self.tally.soups_named());
        self.given.retain(|soup, _| named.contains(soup));
    }

    fn add(&mut self, other: &Self) -> Result<(), CensusError> {
        self.require_same_series(other)?;
        require_same("number of soups", self.target, other.target)?;
        require_same("number of shards", self.shard_count(), other.shard_count())?;
        if let Some(&shard) = other
            .shards
            .keys()
            .find(|shard| self.shards.contains_key(shard))
        {
            return Err(CensusError::Overlap(shard));
        }
        let mut counts = other.objects().chain(other.notable());
        if let Some((apgcode, _)) =
            counts.find(|&(code, count)| self.count(code).checked_add(count).is_none())
        {
            return Err(CensusError::Unreadable(
                format!("its count of {apgcode} is too large to be true").into(),
            ));
        }
        self.shards.extend(&other.shards);
        self.tally.absorb(&other.tally);
        self.given.extend(other.given.clone());
        self.unmeasured += other.unmeasured;
        self.untried.extend(&other.untried);
        Ok(())
    }

    /// Whether every soup that another census has counted is counted in this one, under the same
    /// rule.
    pub fn includes(&self, other: &Self) -> bool {
        let first_uncounted =
            |shard: Shard| shard.number_at(self.shards.get(&shard).copied().unwrap_or(0));
        let count = self.shard_count();
        let all_are_counted_below = (0..count)
            .map(|index| first_uncounted(Shard { index, count }))
            .min()
            .unwrap_or(0);
        let is_counted = |(shard, &done): (&Shard, &u64)| {
            done <= self.shards.get(shard).copied().unwrap_or(0)
                || shard.number_at(done - 1) < all_are_counted_below
        };
        other.soups() == 0
            || (self.require_same_series(other).is_ok() && other.shards.iter().all(is_counted))
    }

    /// False for a census with a root that was begun by gol 0.5 or earlier, under a rule that a
    /// mirror changes. Its soups are the mirror images of Catagolue's.
    pub fn has_catagolues_layout(&self) -> bool {
        self.series.is_mirrored() == self.series.needs_mirror(&self.rule)
    }

    fn require_same_series(&self, other: &Self) -> Result<(), CensusError> {
        require_same("rule", &self.rule, &other.rule)?;
        self.series.require_same(&other.series, other.target)
    }

    fn shard_count(&self) -> u32 {
        self.shards.keys().next().map_or(1, |shard| shard.count)
    }

    /// The rule that the soups run under.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// How many soups are counted.
    pub fn soups(&self) -> u64 {
        self.shards.values().sum()
    }

    /// How many will be, when the shards held are finished.
    pub fn soups_wanted(&self) -> u64 {
        self.shards
            .keys()
            .map(|shard| shard.share_of(self.target))
            .sum()
    }

    /// The shards of the whole census that are absent or unfinished.
    pub fn missing_shards(&self) -> impl Iterator<Item = Shard> {
        let all = (0..self.shard_count()).map(|index| Shard {
            index,
            count: self.shard_count(),
        });
        all.filter(|shard| {
            self.shards
                .get(shard)
                .is_none_or(|&done| done < shard.share_of(self.target))
        })
    }

    /// Each object's apgcode and count, the commonest first. One that grows has a code that starts
    /// with `yl` or `zz_`.
    pub fn objects(&self) -> impl Iterator<Item = (&str, u64)> {
        self.tally.objects.in_order()
    }

    /// The same for Catagolue's codes for whole soups, which only Conway's rule has:
    /// `methuselah_25k` and above for a lifespan in thousands, `megasized_30h` and above for a
    /// final population in hundreds, and `messless_5h` and above for the hundreds of generations
    /// after which a soup died out.
    pub fn notable(&self) -> impl Iterator<Item = (&str, u64)> {
        self.tally.notable.in_order()
    }

    /// How many of one object, or of one kind of notable soup, were found.
    pub fn count(&self, apgcode: &str) -> u64 {
        self.tally.entry(apgcode).map_or(0, |&(count, _)| count)
    }

    /// A few of the soups in which it was found.
    pub fn samples(&self, apgcode: &str) -> &[u64] {
        self.tally.entry(apgcode).map_or(&[], |(_, soups)| soups)
    }

    /// The soups that were not shown to settle within 120,000 generations and 20,000 cells, nor
    /// then to grow in a regular way. Their objects are not counted.
    pub fn unsettled(&self) -> impl ExactSizeIterator<Item = u64> {
        self.tally.unsettled.iter().copied()
    }

    /// The five soups that took longest to settle, from the longest.
    pub fn longest_lived(&self) -> &[Record] {
        &self.tally.longest
    }

    /// The five soups that settled with the most cells, from the largest.
    pub fn largest(&self) -> &[Record] {
        &self.tally.largest
    }

    /// How many of the soups were counted by a version that kept neither records nor notable soups.
    pub fn unmeasured(&self) -> u64 {
        self.unmeasured
    }

    /// The cells of a soup that this census names: a sample, an unsettled one, or one with a
    /// record.
    ///
    /// It is named by its random seed in a census from [`new`](Self::new), and otherwise by its
    /// number from 0. Of soups that were given, only those that are named are kept, and any other
    /// is `None`.
    ///
    /// ```
    /// use gol_census::{Census, Symmetry};
    ///
    /// let (census, control) = (Census::from_root("k_test", Symmetry::default(), 10), &gol::Control::new());
    /// assert_eq!(census.soup(7, control)?, Some(Symmetry::default().hashsoup("k_test7")));
    /// # Ok::<(), gol::FileError>(())
    /// ```
    ///
    /// # Errors
    /// If the census's file had cells for it that cannot be read.
    pub fn soup(&self, soup: u64, control: &Control) -> Result<Option<Pattern>, gol::FileError> {
        self.recipe(soup)
            .map(|recipe| recipe.to_pattern(control))
            .transpose()
    }

    /// How to make that soup, for the command that replays it.
    pub fn recipe(&self, soup: u64) -> Option<Recipe> {
        match &self.series {
            Series::Seeded(_) => Some(Recipe::Seed(soup)),
            &Series::Hashed {
                ref root,
                symmetry,
                is_mirrored,
            } => Some(Recipe::Hashsoup {
                seed: format!("{root}{soup}"),
                symmetry,
                is_mirrored,
            }),
            Series::Given { .. } => self.given.get(&soup).cloned().map(Recipe::Rle),
        }
    }
}

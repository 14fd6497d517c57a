//! `Census`: runs many random soups, on threads or split over machines, and counts the objects that they leave.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use gol::{Control, Error, Rule, Soup};

use crate::shift::Shift;
use crate::tally::Tally;

const MOST_SHARDS: u32 = 1 << 20;

/// One of several equal parts of a census: shard `I/N` has the soups whose number is `I` modulo `N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    /// Shard `index` of `count`, counting from 0.
    ///
    /// # Errors
    /// Unless `index < count <= 2^20`.
    pub fn new(index: u32, count: u32) -> Result<Self, CensusError> {
        (index < count && count <= MOST_SHARDS).then_some(Self { index, count }).ok_or(CensusError::InvalidShard)
    }

    /// How many of the first `soups` are this shard's.
    pub(crate) fn share_of(self, soups: u64) -> u64 {
        soups.saturating_sub(self.index.into()).div_ceil(self.count.into())
    }
}

/// The whole census: `0/1`.
impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = CensusError;

    fn from_str(text: &str) -> Result<Self, CensusError> {
        let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        numbers.map_or(Err(CensusError::InvalidShard), |(index, count)| Self::new(index, count))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// Why a census could not be set up, read or combined with another.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The text or the numbers are not a [`Shard`].
    #[error("a shard is I/N, with I from 0 to N - 1 and N at most 1048576, such as 0/4")]
    InvalidShard,
    /// Two censuses were taken with different settings.
    #[error("the {setting} is {theirs}, where {ours} was expected")]
    #[non_exhaustive]
    Mismatch {
        /// Which setting.
        setting: &'static str,
        /// Its value in the census that was being added to.
        ours: String,
        /// Its value in the other.
        theirs: String,
    },
    /// Two censuses hold the same shard.
    #[error("shard {0} would be counted twice: the files overlap")]
    Overlap(Shard),
    /// The bytes are not a census file that this version can read.
    #[error("this is not a census file that can be read: {0}")]
    Unreadable(#[source] Box<dyn std::error::Error + Send + Sync>),
}

/// A count of the objects that seeded 16x16 soups leave, finished or in progress.
///
/// Soup number `n` has the seed [`Soup::seed_in_series`]`(seed, n)`. The counts depend only on the
/// rule, the seed and the number of soups: never on threads, shards or interruptions.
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
    pub(crate) seed: u64,
    /// Soups wanted, in all shards together.
    pub(crate) target: u64,
    /// Never empty. For each shard held, how many of its soups are counted. They are its first ones.
    pub(crate) shards: BTreeMap<Shard, u64>,
    pub(crate) tally: Tally,
}

impl Census {
    /// A census of the first `soups` soups of a series, under Conway's rule, with none run yet.
    pub fn new(seed: u64, soups: u64) -> Self {
        Self {
            rule: Rule::default(),
            seed,
            target: soups,
            shards: [(Shard::default(), 0)].into(),
            tally: Tally::default(),
        }
    }

    /// The same soups under another rule, with none run yet.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        let shards = self.shards.into_keys().map(|shard| (shard, 0)).collect();
        Self { rule, shards, tally: Tally::default(), ..self }
    }

    /// Only one shard of the soups, with none run yet.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shards: [(shard, 0)].into(), tally: Tally::default(), ..self }
    }

    /// Runs the soups that are left, on as many threads as the control allows. Progress is the number of soups counted.
    ///
    /// # Errors
    /// If cancelled, or at the memory limit. The soups counted so far are kept, and a further call goes on from there.
    pub fn run(&mut self, control: &Control) -> Result<(), Error> {
        for (shard, done) in self.shards.clone() {
            let others = self.soups() - done;
            let seed_at =
                |place| Soup::seed_in_series(self.seed, place * u64::from(shard.count) + u64::from(shard.index));
            let shift = Shift::new(done..shard.share_of(self.target), std::mem::take(&mut self.tally));
            let outcome =
                shift.work(&self.rule, seed_at, |counted| control.report(|| (others + counted).into()), control);
            let (counted, tally) = shift.end();
            self.tally = tally;
            self.shards.insert(shard, counted);
            outcome?;
        }
        Ok(())
    }

    /// Takes over the work of an earlier run of the same census, which may have been asked for fewer soups.
    ///
    /// # Errors
    /// [`CensusError::Mismatch`] if a setting differs, or `earlier` has soups that this census does not want.
    pub fn resume_from(&mut self, earlier: Self) -> Result<(), CensusError> {
        self.require_same_series(&earlier)?;
        let names = |census: &Self| census.shards.keys().map(Shard::to_string).collect::<Vec<_>>().join(" and ");
        require_same("shard", names(self), names(&earlier))?;
        if earlier.shards.iter().any(|(shard, &done)| done > shard.share_of(self.target)) {
            require_same("number of soups", self.target, earlier.target)?;
        }
        (self.shards, self.tally) = (earlier.shards, earlier.tally);
        Ok(())
    }

    /// Adds other shards of the same census.
    ///
    /// # Errors
    /// If a setting differs, or both hold the same shard. Nothing is then added.
    pub fn merge(&mut self, other: &Self) -> Result<(), CensusError> {
        self.require_same_series(other)?;
        require_same("number of soups", self.target, other.target)?;
        require_same("number of shards", self.shard_count(), other.shard_count())?;
        if let Some(&shard) = other.shards.keys().find(|shard| self.shards.contains_key(shard)) {
            return Err(CensusError::Overlap(shard));
        }
        if let Some((apgcode, _)) = other.objects().find(|&(code, count)| self.count(code).checked_add(count).is_none())
        {
            return Err(CensusError::Unreadable(format!("its count of {apgcode} is too large to be true").into()));
        }
        self.shards.extend(&other.shards);
        self.tally.absorb(&other.tally);
        Ok(())
    }

    fn require_same_series(&self, other: &Self) -> Result<(), CensusError> {
        require_same("rule", &self.rule, &other.rule)?;
        require_same("seed", self.seed, other.seed)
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
        self.shards.keys().map(|shard| shard.share_of(self.target)).sum()
    }

    /// The shards of the whole census that are absent or unfinished.
    pub fn missing_shards(&self) -> impl Iterator<Item = Shard> {
        let all = (0..self.shard_count()).map(|index| Shard { index, count: self.shard_count() });
        all.filter(|shard| self.shards.get(shard).is_none_or(|&done| done < shard.share_of(self.target)))
    }

    /// Each object's apgcode and count, the commonest first.
    pub fn objects(&self) -> impl Iterator<Item = (&str, u64)> {
        let mut objects: Vec<_> =
            self.tally.objects.iter().map(|(apgcode, (count, _))| (apgcode.as_str(), *count)).collect();
        objects.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        objects.into_iter()
    }

    /// How many of one object were found.
    pub fn count(&self, apgcode: &str) -> u64 {
        self.tally.objects.get(apgcode).map_or(0, |&(count, _)| count)
    }

    /// The seeds of a few 16x16 [`Soup`]s that leave this object.
    pub fn samples(&self, apgcode: &str) -> &[u64] {
        self.tally.objects.get(apgcode).map_or(&[], |(_, seeds)| seeds)
    }

    /// The seeds of the soups that were not shown to settle within 120,000 generations and 20,000 cells.
    /// Their objects are not counted.
    pub fn unsettled(&self) -> impl ExactSizeIterator<Item = u64> {
        self.tally.unsettled.iter().copied()
    }
}

fn require_same<T: PartialEq + ToString>(setting: &'static str, ours: T, theirs: T) -> Result<(), CensusError> {
    if ours == theirs {
        Ok(())
    } else {
        Err(CensusError::Mismatch { setting, ours: ours.to_string(), theirs: theirs.to_string() })
    }
}

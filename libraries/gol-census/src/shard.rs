//! A [`Shard`] is one machine's share of the soups of a census.

use std::fmt;
use std::str::FromStr;

/// The message of [`InvalidShard`] quotes this limit.
const MAX_SHARDS: u32 = 1 << 20;

/// One of several equal parts of a census.
///
/// Shard `I/N` has the soups whose number is `I` modulo `N`. For example, shard `1/4` has the soups
/// 1, 5, 9 and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    /// Shard `index` of `count`, counting from 0.
    ///
    /// # Errors
    /// Fails unless `index < count <= 2^20`.
    pub fn new(index: u32, count: u32) -> Result<Self, InvalidShard> {
        if index < count && count <= MAX_SHARDS {
            Ok(Self { index, count })
        } else {
            Err(InvalidShard)
        }
    }

    /// Which of the parts this shard is, counting from 0.
    pub fn index(&self) -> u32 {
        self.index
    }

    /// How many parts the census is divided into.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Converts a soup's position within this shard to its number in the whole census.
    pub(crate) fn soup_number(self, position_in_shard: u64) -> u64 {
        position_in_shard
            .saturating_mul(self.count.into())
            .saturating_add(self.index.into())
    }

    /// How many soups this shard has, in a census of `total_soups`.
    pub(crate) fn share_of(self, total_soups: u64) -> u64 {
        // The shard's first soup is number `index`, and from there it has one soup in every
        // `count`.
        let soups_from_first_on = total_soups.saturating_sub(self.index.into());
        soups_from_first_on.div_ceil(self.count.into())
    }
}

/// The default shard is `0/1`, which is the whole census.
impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = InvalidShard;

    fn from_str(text: &str) -> Result<Self, InvalidShard> {
        let (index, count) = text.split_once('/').ok_or(InvalidShard)?;
        let index = index.parse().map_err(|_| InvalidShard)?;
        let count = count.parse().map_err(|_| InvalidShard)?;
        Self::new(index, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// The error for text, or a pair of numbers, that does not describe a [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N, with I from 0 to N - 1 and N at most 1048576, such as 0/4")]
pub struct InvalidShard;

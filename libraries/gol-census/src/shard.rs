//! `Shard`: one machine's share of the soups of a census.

use std::fmt;
use std::str::FromStr;

const MAX_SHARDS: u32 = 1 << 20;

/// One of several equal parts of a census: shard `I/N` has the soups whose number is `I` modulo
/// `N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    /// Which part it is, from 0.
    pub fn index(&self) -> u32 {
        self.index
    }

    /// How many parts there are.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Shard `index` of `count`, counting from 0.
    ///
    /// # Errors
    /// Unless `index < count <= 2^20`.
    pub fn new(index: u32, count: u32) -> Result<Self, InvalidShard> {
        (index < count && count <= MAX_SHARDS)
            .then_some(Self { index, count })
            .ok_or(InvalidShard)
    }

    /// The number, in the whole census, of this shard's soup at `place`.
    pub(crate) fn number_at(self, place: u64) -> u64 {
        place
            .saturating_mul(self.count.into())
            .saturating_add(self.index.into())
    }

    /// How many of the first `soups` are this shard's.
    pub(crate) fn share_of(self, soups: u64) -> u64 {
        soups
            .saturating_sub(self.index.into())
            .div_ceil(self.count.into())
    }
}

/// The whole census: `0/1`.
impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = InvalidShard;

    fn from_str(text: &str) -> Result<Self, InvalidShard> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        numbers.map_or(Err(InvalidShard), |(index, count)| Self::new(index, count))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// The text or the numbers are not a [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N, with I from 0 to N - 1 and N at most 1048576, such as 0/4")]
pub struct InvalidShard;

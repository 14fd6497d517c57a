//! The error type of this crate.

use crate::Shard;

/// Why a census could not be set up, read or combined with another.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// Two censuses were taken with different settings.
    #[error("the {setting} is {theirs}, where {ours} was expected")]
    #[non_exhaustive]
    Mismatch {
        /// The name of the setting that differs.
        setting: &'static str,
        /// The setting's value in the census that was being added to.
        ours: String,
        /// The setting's value in the other census.
        theirs: String,
    },
    /// Two censuses hold the same shard.
    #[error("shard {0} would be counted twice: the files overlap")]
    Overlap(Shard),
    /// One of the caller's own soups has too many cells, or is too wide or too high.
    #[error("soup {number} is too large: {cause}")]
    #[non_exhaustive]
    SoupTooLarge {
        /// The soup's position in the list, counting from 0.
        number: u64,
        /// A description of the limit that the soup exceeds.
        cause: String,
    },
    /// The bytes are not a census file that this version can read.
    #[error("this is not a census file that can be read: {0}")]
    Unreadable(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// A census cannot be taken of this rule, or of this soup. The text says why.
    #[error("{0}")]
    Unsuitable(String),
    /// A census file or a rule file could not be read or written.
    #[error("{0}")]
    File(#[source] gol::FileError),
}

/// Fails with a [`CensusError::Mismatch`] unless a setting has the same value in two censuses.
pub(crate) fn require_same<T: PartialEq + ToString>(
    setting: &'static str,
    ours: T,
    theirs: T,
) -> Result<(), CensusError> {
    if ours == theirs {
        Ok(())
    } else {
        Err(CensusError::Mismatch {
            setting,
            ours: ours.to_string(),
            theirs: theirs.to_string(),
        })
    }
}

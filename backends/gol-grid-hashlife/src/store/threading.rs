//! Whether the tables of squares are in use by one thread or by several.

/// How many threads may be using the tables. A single thread can write with plain stores, which
/// are cheaper than the compare-and-swap that multiple threads need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threading {
    Single,
    Multiple,
}

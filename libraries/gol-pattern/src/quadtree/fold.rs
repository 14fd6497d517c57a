//! Computes a value for the root of a quadtree from values for its blocks, one level at a time.
//!
//! A *block* is a square of 64x64 cells, and a *branch* is a larger square, stored as the ids of
//! its four quadrants. The tree is given as a list of branches for each level: see [`super::id`].
//! Each distinct square is visited once, however often it occurs in the tree.

use std::ops::AddAssign;

use num_bigint::BigUint;

use super::id::{Branch, EMPTY_ID, index_of, none_if_empty};
use crate::block::BLOCK_LEVEL;
use crate::{Control, Error};

/// Computes the root's value, or `None` if the tree is empty.
///
/// `block_values` has a value for each distinct block. `levels` has the branches of each level,
/// from just above the blocks up to the root. `combine` is given a square's level and the values of
/// its quadrants, and returns the square's value.
pub(crate) fn fold_levels<'a, T, E: From<Error>>(
    block_values: Vec<T>,
    levels: impl Iterator<Item = &'a Vec<Branch>>,
    mut combine: impl FnMut(u32, [Option<&T>; 4]) -> Result<T, E>,
    control: &Control,
) -> Result<Option<T>, E> {
    let mut values_below = block_values;
    for (branches, level) in levels.zip(BLOCK_LEVEL + 1..) {
        control.check_cancelled()?;
        let mut values = Vec::with_capacity(branches.len());
        for branch in branches {
            let value_of = |id| &values_below[index_of(id)];
            let quadrant_values = branch.map(|id| none_if_empty(id).map(value_of));
            values.push(combine(level, quadrant_values)?);
        }
        values_below = values;
    }
    // The last level has only the root.
    Ok(values_below.pop())
}

/// Adds up a count over all the blocks of a tree, including repeats.
///
/// `block_counts` has the count for each distinct block, which is at most 4,096, the number of its
/// cells. `levels` has the branches of each level, from just above the blocks up to the root.
pub(crate) fn sum_over_blocks_with_repeats<'a>(
    block_counts: impl Iterator<Item = u32>,
    mut levels: impl Iterator<Item = &'a Vec<Branch>>,
) -> BigUint {
    /// The sums of this many levels above the blocks fit in a `u128`, which is much faster than a
    /// big integer. The largest of those squares is 2^63 cells across, so it has 2^126 cells.
    const LEVELS_IN_U128: usize = 63 - BLOCK_LEVEL as usize;

    let mut small_sums: Vec<u128> = block_counts.map(u128::from).collect();
    for branches in levels.by_ref().take(LEVELS_IN_U128) {
        small_sums = sum_quadrants(branches, &small_sums);
    }
    let mut big_sums: Vec<BigUint> = small_sums.into_iter().map(BigUint::from).collect();
    for branches in levels {
        big_sums = sum_quadrants(branches, &big_sums);
    }
    // The last level has only the root, or nothing if the tree is empty.
    big_sums.pop().unwrap_or_default()
}

/// For each branch, the sum of the values of its quadrants. `values_below` has a value for each
/// square of the level below.
pub(crate) fn sum_quadrants<T>(branches: &[Branch], values_below: &[T]) -> Vec<T>
where
    T: Default + for<'a> AddAssign<&'a T>,
{
    let mut sums = Vec::with_capacity(branches.len());
    for branch in branches {
        let mut sum = T::default();
        for &id in branch {
            if id != EMPTY_ID {
                sum += &values_below[index_of(id)];
            }
        }
        sums.push(sum);
    }
    sums
}

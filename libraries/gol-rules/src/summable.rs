//! The `Summable` trait, which lets the same code add up neighbours that are numbers and count
//! neighbours that are alive.

use std::iter::Sum;

use crate::CellState;

/// A value that a cell can hold, and that can be added up over a cell's neighbours.
///
/// The sum of numbers is a number of the same type. The sum of [`CellState`]s is the number of them
/// that are alive.
pub trait Summable {
    /// The type of the sum.
    type Sum;

    /// The sum of a cell's neighbours, of which there are at most eight.
    fn sum_of<'a>(neighbours: impl Iterator<Item = &'a Self>) -> Self::Sum
    where
        Self: 'a;
}

impl<T: Clone + Sum> Summable for T {
    type Sum = T;

    fn sum_of<'a>(neighbours: impl Iterator<Item = &'a T>) -> T
    where
        T: 'a,
    {
        neighbours.cloned().sum()
    }
}

impl Summable for CellState {
    type Sum = u8;

    fn sum_of<'a>(neighbours: impl Iterator<Item = &'a Self>) -> u8 {
        neighbours
            .map(|cell| u8::from(cell.is_alive()))
            .fold(0, u8::saturating_add)
    }
}

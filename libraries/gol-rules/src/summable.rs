//! The `Summable` trait, which lets cells be added up as numbers are.

use std::iter::Sum;

use crate::CellState;

/// What a neighbourhood of values adds up to. Numbers give a number of their own type, and cells
/// give how many of them are alive.
pub trait Summable {
    /// The type of the sum.
    type Sum;

    /// The sum of a cell's neighbours, of which there are at most eight.
    fn sum_of<'a>(neighbours: impl Iterator<Item = &'a Self>) -> Self::Sum
    where
        Self: 'a;
}

impl<A: Clone + Sum> Summable for A {
    type Sum = A;

    fn sum_of<'a>(neighbours: impl Iterator<Item = &'a A>) -> A
    where
        A: 'a,
    {
        neighbours.cloned().sum()
    }
}

impl Summable for CellState {
    type Sum = u8;

    fn sum_of<'a>(neighbours: impl Iterator<Item = &'a Self>) -> u8 {
        neighbours.fold(0, |alive, cell| {
            alive.saturating_add(cell.is_alive().into())
        })
    }
}

//! The functional programmer's backend: a generation is a persistent linked list of its alive cells.
//!
//! Looking up one cell walks the list, so a tick done cell by cell would be quadratic. This grid
//! overrides [`Grid::apply_simultaneously`] to count every cell's neighbours in one sort.
//!
//! ```
//! use gol_core::{Backend, Coordinate, tick};
//! use gol_grid_list::ListGrid;
//!
//! let pair = ListGrid::from_picture("OO")?;
//! let blinker = pair.with_alive_cell(Coordinate::new(2, 0))?; // shares both cells of `pair`
//! assert_eq!(tick(&blinker).to_string(), "O\nO\nO\n");
//! assert_eq!(pair.to_string(), "OO\n");
//! # Ok::<(), gol_core::Error>(())
//! ```

mod list;

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};

use gol_core::{Backend, CellState, Coordinate, Error, Grid};

use crate::list::List;

/// The unbounded plane, as a list of alive cells with no repeats and in no order.
#[derive(Clone, Debug, Default)]
pub struct ListGrid {
    alive: List<Coordinate>,
}

impl ListGrid {
    /// This grid with one more cell alive. The two share every other cell.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] beyond ±2^62.
    pub fn with_alive_cell(&self, cell: Coordinate) -> Result<Self, Error> {
        let alive = self.alive.clone();
        Ok(Self { alive: if self.at(&cell).is_alive() { alive } else { alive.prepend(cell.within_range()?) } })
    }

    fn in_order(&self) -> Vec<Coordinate> {
        let mut cells: Vec<_> = self.alive_cells().collect();
        cells.sort_unstable();
        cells
    }
}

impl Grid for ListGrid {
    type Coordinate = Coordinate;

    fn at(&self, coordinate: &Coordinate) -> CellState {
        self.alive.iter().any(|cell| cell == coordinate).into()
    }

    fn number_of_alive_neighbours(&self, coordinate: &Coordinate) -> u8 {
        let distance = |cell: &Coordinate| cell.x.abs_diff(coordinate.x).max(cell.y.abs_diff(coordinate.y));
        self.alive.iter().filter(|cell| distance(cell) == 1).count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        let participating: BTreeSet<_> = self.alive.iter().flat_map(Coordinate::neighbourhood).collect();
        Self { alive: participating.into_iter().filter(|cell| next(cell).is_alive()).collect() }
    }

    /// Each alive cell leaves a note at its own place and at each neighbour's. Sorting brings the
    /// notes for one place together, and they tell all that the rules ask.
    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        let mut notes = Vec::with_capacity(9 * self.alive.iter().count());
        for cell in self.alive.iter() {
            notes.extend(cell.neighbourhood().map(|place| (place, place == *cell)));
        }
        notes.sort_unstable();
        let survivors = notes.chunk_by(|(one, _), (other, _)| one == other).filter_map(|notes| {
            let alive = notes.iter().any(|&(_, own)| own);
            rules(alive.into(), notes.len() as u8 - u8::from(alive)).is_alive().then_some(notes[0].0)
        });
        Self { alive: survivors.collect() }
    }
}

impl Backend for ListGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let distinct: BTreeSet<_> = cells.into_iter().map(Coordinate::within_range).collect::<Result<_, _>>()?;
        Ok(Self { alive: distinct.into_iter().collect() })
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.alive.iter().copied()
    }
}

impl PartialEq for ListGrid {
    fn eq(&self, other: &Self) -> bool {
        self.in_order() == other.in_order()
    }
}

impl Eq for ListGrid {}

impl Hash for ListGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.in_order().hash(state);
    }
}

impl fmt::Display for ListGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_version_shares_the_old_one_as_its_tail() -> Result<(), Error> {
        let old = ListGrid::from_picture("OO")?;
        let new = old.with_alive_cell(Coordinate::new(5, 5))?;
        assert!(old.alive.iter().zip(new.alive.iter().skip(1)).all(|(old, new)| std::ptr::eq(old, new)));
        assert_eq!(new, ListGrid::builder().alive(5, 5).picture("OO").build()?);
        assert_eq!(new.with_alive_cell(Coordinate::new(0, 0))?.alive_cells().count(), 3);
        assert!(old.with_alive_cell(Coordinate::new(i64::MAX, 0)).is_err());
        Ok(())
    }

    #[test]
    fn a_million_cells_compare_and_drop_without_recursion() -> Result<(), Error> {
        let row = || ListGrid::from_alive_cells((0..1_000_000).map(|x| Coordinate::new(x, 0)));
        let (one, other) = (row()?, row()?);
        assert!(one == other);
        let shared = one.clone();
        std::thread::scope(|threads| {
            threads.spawn(move || drop(one));
            threads.spawn(move || drop(shared));
        });
        Ok(())
    }
}

//! The ways in which the checks, and the experiments that explain a failure, question a grid.

use std::sync::Mutex;

use gol_core::CellState;

use super::erased::AnyBackend;
use super::sample::Sample;
use crate::oracle::{self, Cell, Cells, Rule, Space};

pub(super) fn by_counts(rule: &Rule) -> impl Fn(CellState, u8) -> CellState + Sync + Copy {
    move |cell, count| rule.lives(cell.is_alive(), count).into()
}

pub(super) const SIDES: [(&str, Cell); 4] = [
    ("left", (-1, 0)),
    ("right", (1, 0)),
    ("top", (0, -1)),
    ("bottom", (0, 1)),
];

pub(super) fn unchecked(backend: AnyBackend, cells: &Cells, space: &Space) -> Option<Sample> {
    Sample::attempt(backend, cells, space).ok()?.ok()
}

/// The cells that `map_participating_cells` asks about.
pub(super) fn visited(sample: &Sample) -> Option<Cells> {
    let asked = Mutex::new(Cells::new());
    let visit = |place| {
        asked
            .lock()
            .expect("no holder panics")
            .insert(sample.space.find(place).unwrap_or(place));
        false
    };
    sample.map(Cells::new(), &visit).ok()?;
    asked.into_inner().ok()
}

/// The cells that participate, and that it does not ask about.
pub(super) fn unvisited(sample: &Sample) -> Option<Cells> {
    Some(&oracle::participating(&sample.cells, &sample.space) - &visited(sample)?)
}

/// Such as "left, top and bottom".
pub(super) fn in_words(names: &[impl AsRef<str>]) -> String {
    match &Vec::from_iter(names.iter().map(AsRef::as_ref))[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}

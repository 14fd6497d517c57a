//! Says what a pattern is, and what is in it.

use gol::{BigUint, Finder};
use gol_cli::shared::{identity_in_json, identity_in_words, listed_matches};
use pyo3::prelude::*;

use crate::cells::Cells;
use crate::failure::{Failure, about};
use crate::numbers::Int;
use crate::work::{self, USUAL};

/// Its place, phase and orientation.
type Match = (Int, Int, u32, String);

/// The command's JSON, and its words.
#[pyfunction]
pub(crate) fn identify(py: Python<'_>, cells: &Cells, generations: Option<u64>) -> PyResult<(String, String)> {
    cells.with(py, move |file, control| {
        let identity = gol_census::identify(&file.universe, generations, control)?;
        Ok((
            identity_in_json(&identity, file.universe.rule()).to_string(),
            identity_in_words(&identity, &file.universe),
        ))
    })
}

#[pyfunction]
pub(crate) fn apgcode(py: Python<'_>, cells: &Cells) -> PyResult<Option<String>> {
    cells.with(py, |file, control| Ok(gol_census::apgcode(&file.universe, control)?))
}

/// How many matches there are, and at most `most` of them.
#[pyfunction]
pub(crate) fn find(
    py: Python<'_>,
    cells: &Cells,
    part: &Cells,
    any_orientation: bool,
    any_phase: bool,
    most: u64,
) -> PyResult<(Int, Vec<Match>)> {
    if part.0.universe.pattern().is_empty() {
        return Err(Failure::input("the part has no cell to look for").into());
    }
    let finder = Finder::new(part.0.universe.clone()).with_any_orientation(any_orientation).with_any_phase(any_phase);
    let file = cells.0.clone();
    work::brief(py, cells.is_small() && part.is_small() && most <= 1000, USUAL, move |control| {
        let all = finder.find_in(&file.universe, control)?;
        let count: BigUint = all.iter().map(|found| found.places.population()).sum();
        let listed = listed_matches(&all, most, control).map_err(about("the list of matches"))?.into_iter();
        let matches = listed.map(|(at, found)| (Int(at.x), Int(at.y), found.phase, found.orientation.to_string()));
        Ok((Int::of(count), matches.collect()))
    })
}

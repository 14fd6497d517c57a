//! Says what a pattern is, and what is in it.

use gol::{Finder, Topology};
use pyo3::prelude::*;

use crate::cells::Cells;
use crate::failure::{Failure, about};
use crate::numbers::Int;
use crate::work::{self, USUAL};

/// Its place, phase and orientation.
type Match = (Int, Int, u32, String);
/// The kind, the period, `dx`, `dy` and the apgcode.
type Periodic = (&'static str, u64, i64, i64, String);

/// The command's JSON, and its words.
#[pyfunction]
pub(crate) fn identify(
    py: Python<'_>,
    cells: &Cells,
    generations: Option<u64>,
) -> PyResult<(String, String)> {
    cells.with(py, move |file, control| {
        let identity = gol_identify::identify(&file.universe, generations, control)?;
        Ok((
            identity.to_json(file.universe.rule()).to_string(),
            identity.in_words(&file.universe),
        ))
    })
}

#[pyfunction]
pub(crate) fn identify_small(py: Python<'_>, cells: &Cells) -> PyResult<Option<Periodic>> {
    cells.with(py, |file, _| {
        let found = gol_identify::identify_small(&file.universe);
        Ok(found
            .map(|(motion, apgcode)| (motion.kind(), motion.period, motion.dx, motion.dy, apgcode)))
    })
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
    if part.file.universe.pattern().is_empty() {
        return Err(Failure::input("the part has no cell to look for").into());
    }
    let wanted = part.file.clone();
    let file = cells.file.clone();
    work::brief(
        py,
        cells.is_small() && part.is_small() && most <= 1000,
        USUAL,
        move |control| {
            let on_the_plane = wanted.universe.clone().with_topology(Topology::UNBOUNDED)?;
            let finder =
                Finder::new(on_the_plane.under_rule(file.universe.rule().clone(), control)?);
            let finder = finder
                .with_any_orientation(any_orientation)
                .with_any_phase(any_phase);
            let all = finder.find_in(&file.universe, control)?;
            let (count, listed) =
                gol::list_matches(&all, most, control).map_err(about("the list of matches"))?;
            let matches = listed.into_iter().map(|(at, found)| {
                (
                    Int(at.x),
                    Int(at.y),
                    found.phase,
                    found.orientation.to_string(),
                )
            });
            Ok((Int::of(count), matches.collect()))
        },
    )
}

//! Cells to and from NumPy's arrays. They cross as strips of plain bytes, so that Ctrl-C is heard
//! between strips, and nothing here depends on a version of NumPy.

use gol::{Coordinate, ErrorKind, Pattern, StatePattern, Viewport};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::cells::Cells;
use crate::failure::{Failure, Outcome, about};
use crate::numbers::Int;
use crate::work::{self, FEW_BYTES, USUAL};

/// For each cell that is listed: its place here, in the room to sort that, and in the array.
const BYTES_PER_PLACE: u32 = 48;

#[pyfunction]
pub(crate) fn require_memory(bytes: Int) -> Outcome {
    work::control(USUAL)
        .check_memory(bytes.count())
        .map_err(about("the array"))
}

/// Each strip has whole rows of states. The cells take the rule and the grid of `setting`.
#[pyfunction]
pub(crate) fn from_rows(
    py: Python<'_>,
    setting: &Cells,
    strips: Vec<PyBackedBytes>,
    width: usize,
    corner: (Int, Int),
) -> PyResult<Cells> {
    let setting = setting.clone();
    let (x, y) = corner;
    work::brief(py, are_few(&strips), USUAL, move |control| {
        let states =
            StatePattern::from_rows(strips.iter().flat_map(|strip| strip.chunks(width)), control)?;
        let moved = states.shifted(x.0.clone(), y.0.clone(), control)?;
        Ok(setting.with_universe(setting.file.universe.with_states(moved)?))
    })
}

/// Each strip has pairs of 64-bit integers.
#[pyfunction]
pub(crate) fn from_places(py: Python<'_>, strips: Vec<PyBackedBytes>) -> PyResult<Cells> {
    work::brief(py, are_few(&strips), USUAL, move |control| {
        let pairs = strips
            .iter()
            .flat_map(|strip| strip.chunks_exact(16).map(bytemuck::pod_read_unaligned));
        Ok(Cells::with_no_rule(Pattern::from_cells(
            pairs.map(|[x, y]: [i64; 2]| Coordinate::new(x, y)),
            control,
        )?))
    })
}

fn are_few(strips: &[PyBackedBytes]) -> bool {
    strips.iter().map(|strip| strip.len() as u64).sum::<u64>() <= FEW_BYTES
}

/// The states of a rectangle, in rows, unless all are 0.
#[pyfunction]
pub(crate) fn window(
    py: Python<'_>,
    cells: &Cells,
    corner: (Int, Int),
    size: (u32, u32),
) -> PyResult<Option<Vec<u8>>> {
    let viewport = Viewport::new(&Coordinate::new(corner.0.0, corner.1.0), 0, size.0, size.1);
    cells.with(py, move |file, _| {
        let raster = file.universe.states().raster(&viewport);
        let is_empty = raster.pixels().iter().fold(0, |any, state| any | state) == 0;
        Ok((!is_empty).then(|| raster.pixels().to_vec()))
    })
}

/// The places of a pattern's cells, in reading order.
#[pyclass(frozen, module = "gol._gol")]
pub(crate) struct Places(Vec<[i64; 2]>);

#[pyfunction]
pub(crate) fn places(py: Python<'_>, cells: &Cells) -> PyResult<Places> {
    cells.with(py, |file, control| {
        let pattern = file.universe.pattern();
        let mut places = Vec::new();
        control
            .check_memory(pattern.population() * BYTES_PER_PLACE)
            .map_err(about("the array"))?;
        let too_far = |_| {
            Failure::new(
                ErrorKind::Limit,
                "the pattern is too far out for an array of 64-bit integers",
            )
        };
        places.reserve_exact(pattern.population().try_into()?);
        for Coordinate { x, y } in pattern.cells::<Coordinate>().map_err(too_far)? {
            if places.len().is_multiple_of(1 << 12) {
                control.check_cancelled()?;
            }
            places.push([x, y]);
        }
        // Within a row they are in order already.
        places.sort_by_key(|&[_, y]| y);
        Ok(Places(places))
    })
}

#[pymethods]
impl Places {
    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn strip<'py>(&self, py: Python<'py>, start: usize, most: usize) -> Bound<'py, PyBytes> {
        let rest = self.0.get(start..).unwrap_or_default();
        PyBytes::new(py, bytemuck::cast_slice(&rest[..most.min(rest.len())]))
    }
}

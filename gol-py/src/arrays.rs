//! The Rust half of converting patterns to and from NumPy arrays. The other half is `_arrays.py`.
//!
//! Arrays pass between the two halves in chunks of plain bytes. That lets Python handle Ctrl-C
//! between chunks, and keeps this crate independent of NumPy's version.

use gol::{Control, Coordinate, ErrorKind, Pattern, StatePattern, Viewport};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::failure::{Context, Failure};
use crate::limits::ResourceLimits;
use crate::numbers::Integer;
use crate::pattern::NativePattern;
use crate::work::{self, MAX_SMALL_INPUT_BYTES};

/// A cell's `[x, y]`, laid out like one row of a two-column NumPy array of `int64`.
type CoordinateRow = [i64; 2];

/// The memory that is needed to list one cell. Its coordinates are held three times: in the
/// [`CoordinateList`], in the sort's scratch space, and in the NumPy array.
const BYTES_PER_LISTED_CELL: usize = 3 * size_of::<CoordinateRow>();

/// How many cells are listed between checks for cancellation. Checking more often would slow the
/// loop, and checking less often would delay Ctrl-C.
const CELLS_PER_CANCELLATION_CHECK: usize = 1 << 12;

/// Fails if an array of this many bytes would exceed the memory limit.
#[pyfunction]
pub(crate) fn check_array_memory(bytes: Integer) -> Result<(), Failure> {
    let control = ResourceLimits::PROCESS_WIDE.to_control();
    control
        .check_memory(bytes.into_unsigned())
        .context("the array")
}

/// Makes a pattern from rows of `width` cells. Each byte is the state of one cell, and each chunk
/// holds whole rows.
///
/// `template` is an empty pattern, which supplies the rule, the grid and the generation number.
#[pyfunction]
pub(crate) fn from_state_rows(
    py: Python<'_>,
    template: &NativePattern,
    chunks: Vec<PyBackedBytes>,
    width: usize,
    top_left: (Integer, Integer),
) -> PyResult<NativePattern> {
    let template = template.clone();
    let (x, y) = top_left;
    let x = x.into_signed();
    let y = y.into_signed();
    let is_small = total_bytes(&chunks) <= MAX_SMALL_INPUT_BYTES;
    work::run(py, is_small, ResourceLimits::PROCESS_WIDE, move |control| {
        let rows = chunks.iter().flat_map(|chunk| chunk.chunks(width));
        let states = StatePattern::from_rows(rows, control)?;
        let shifted = states.shifted(x.clone(), y.clone(), control)?;
        let universe = template.universe().with_states(shifted)?;
        Ok(template.with_universe(universe))
    })
}

/// Makes a pattern from its cells' coordinates. Each chunk holds whole [`CoordinateRow`]s.
#[pyfunction]
pub(crate) fn from_coordinates(
    py: Python<'_>,
    chunks: Vec<PyBackedBytes>,
) -> PyResult<NativePattern> {
    let is_small = total_bytes(&chunks) <= MAX_SMALL_INPUT_BYTES;
    work::run(py, is_small, ResourceLimits::PROCESS_WIDE, move |control| {
        let coordinates = chunks
            .iter()
            .flat_map(|chunk| chunk.chunks_exact(size_of::<CoordinateRow>()))
            .map(coordinate_from_bytes);
        let cells = Pattern::from_cells(coordinates, control)?;
        Ok(NativePattern::with_default_rule(cells))
    })
}

#[inline]
fn coordinate_from_bytes(bytes: &[u8]) -> Coordinate {
    let [x, y]: CoordinateRow = bytemuck::pod_read_unaligned(bytes);
    Coordinate::new(x, y)
}

fn total_bytes(chunks: &[PyBackedBytes]) -> u64 {
    chunks.iter().map(|chunk| chunk.len() as u64).sum()
}

/// The states of the cells in a rectangle, row by row. Returns `None` if they are all 0. Python's
/// array starts as zeros, so there is then nothing to copy.
#[pyfunction]
pub(crate) fn states_in_window(
    py: Python<'_>,
    pattern: &NativePattern,
    top_left: (Integer, Integer),
    width: u32,
    height: u32,
) -> PyResult<Option<Vec<u8>>> {
    let (x, y) = top_left;
    let top_left = Coordinate::new(x.into_signed(), y.into_signed());
    // At scale 0, each pixel of a viewport is exactly one cell.
    let scale = 0;
    let viewport = Viewport::new(&top_left, scale, width, height);
    pattern.run_job(py, move |file, _| {
        let raster = file.universe.states().raster(&viewport);
        let states = raster.pixels();
        if is_all_zero(states) {
            Ok(None)
        } else {
            Ok(Some(states.to_vec()))
        }
    })
}

fn is_all_zero(states: &[u8]) -> bool {
    // Unlike `all`, this loop has no early exit, so the compiler can vectorise it.
    let combined_bits = states.iter().fold(0, |bits, state| bits | state);
    combined_bits == 0
}

/// The coordinates of a pattern's cells, sorted by y and then by x. Python copies them in chunks.
#[pyclass(frozen, module = "gol._gol")]
pub(crate) struct CoordinateList {
    rows: Vec<CoordinateRow>,
}

#[pymethods]
impl CoordinateList {
    fn __len__(&self) -> usize {
        self.rows.len()
    }

    /// The bytes of up to `max_length` rows, beginning with the row at index `start`. The result is
    /// empty if `start` is past the end.
    fn chunk<'py>(&self, py: Python<'py>, start: usize, max_length: usize) -> Bound<'py, PyBytes> {
        let remaining = self.rows.get(start..).unwrap_or_default();
        let length = max_length.min(remaining.len());
        PyBytes::new(py, bytemuck::cast_slice(&remaining[..length]))
    }
}

/// Lists every cell that is not in state 0.
#[pyfunction]
pub(crate) fn list_coordinates(
    py: Python<'_>,
    pattern: &NativePattern,
) -> PyResult<CoordinateList> {
    pattern.run_job(py, |file, control| {
        let rows = sorted_coordinates(file.universe.pattern(), control)?;
        Ok(CoordinateList { rows })
    })
}

fn sorted_coordinates(pattern: &Pattern, control: &Control) -> Result<Vec<CoordinateRow>, Failure> {
    let bytes_needed = pattern.population() * BYTES_PER_LISTED_CELL;
    control.check_memory(bytes_needed).context("the array")?;

    let mut rows = Vec::with_capacity(pattern.population().try_into()?);
    let Ok(cells) = pattern.cells::<Coordinate>() else {
        let message = "a cell is too far from the origin for an array of 64-bit integers";
        return Err(Failure::new(ErrorKind::Limit, message));
    };
    for Coordinate { x, y } in cells {
        if rows.len().is_multiple_of(CELLS_PER_CANCELLATION_CHECK) {
            control.check_cancelled()?;
        }
        rows.push([x, y]);
    }
    // Cells with the same y are already in order of x, and this sort is stable.
    rows.sort_by_key(|&[_, y]| y);
    Ok(rows)
}

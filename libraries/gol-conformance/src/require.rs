//! The suite's assertions. They return a [`Fault`] instead of panicking, so that the case that
//! failed can be run again, shrunk and explained.

use std::fmt::{Debug, Display};

use gol_core::{BigInt, Control, Coordinate, Error, Pattern, Position, Quadtree, Viewport};

use crate::convert::{lit_pixels, to_cell};
use crate::fault::{CheckResult, Fault, FaultKind};
use crate::figure::Figure;
use crate::oracle::{Cells, Space, shifted};

/// A pattern may have too many cells to list. So a report's drawing, or *figure*, is made only from
/// the cells within this distance of the first difference. That is far more than a figure can show.
const FIGURE_RADIUS: u32 = 100;

/// Fails with `finding` unless `condition` holds.
pub(crate) fn require(condition: bool, finding: &str) -> CheckResult {
    if condition {
        Ok(())
    } else {
        Err(Fault::new(finding))
    }
}

/// Fails unless the two values are equal. `subject` says what they are, and begins the report.
pub(crate) fn require_equal<T>(got: T, expected: T, subject: impl Display) -> CheckResult
where
    T: PartialEq + Debug,
{
    if got == expected {
        return Ok(());
    }
    let finding = format!("{subject}: got {got:?}, expected {expected:?}.");
    Err(Fault::new(finding))
}

/// Fails with a figure unless the two sets of cells are equal. `heading` begins the report.
/// `before` is the earlier generation that the cells were computed from, if there is one.
pub(crate) fn require_same_cells(
    got: &Cells,
    expected: &Cells,
    before: Option<&Cells>,
    space: &Space,
    heading: &str,
) -> CheckResult {
    if got == expected {
        return Ok(());
    }
    let extra = got.difference(expected).count();
    let missing = expected.difference(got).count();
    let finding = format!("{heading} (extra cells: {extra}, missing cells: {missing}).");
    Err(Fault::new(finding)
        .with_kind(FaultKind::WrongCells)
        .with_figure(Figure::of_differences(space, before, expected, got)))
}

/// As [`require_same_cells`], for patterns that may be too large or too far away to list as
/// [`Cells`]. `prefix` begins the report, and must be empty or end with a space.
pub(crate) fn require_same_patterns(
    got: &Pattern,
    expected: &Pattern,
    prefix: &str,
) -> CheckResult {
    if got == expected {
        return Ok(());
    }
    let differences = got.symmetric_difference(expected, &Control::new())?;
    let first_difference: Coordinate<BigInt> = differences.cells()?.next().unwrap_or_default();

    let mut fault = Fault::new(format!(
        "{prefix}Alive cells: {} expected, {} got, {} in one but not the other.",
        expected.population(),
        got.population(),
        differences.population()
    ));
    if let Some(Coordinate { x: dx, y: dy }) = shift_between(expected, got)? {
        fault = fault.with_finding(format!(
            "The shape is right, but it is moved by ({dx}, {dy})."
        ));
    }

    // A figure's coordinates are `i64`s. If the first difference is too far away for those, it
    // becomes the figure's origin.
    let mut origin = Coordinate::default();
    if Coordinate::<i64>::from_big(&first_difference).is_err() {
        origin = first_difference.clone();
        fault = fault.with_finding(format!("The pictures count from {origin}."));
    }
    let cells_before = None;
    let figure = Figure::of_differences(
        &Space::UNBOUNDED,
        cells_before,
        &cells_near(expected, &first_difference, &origin),
        &cells_near(got, &first_difference, &origin),
    );
    Err(fault.with_figure(figure))
}

/// The offset that moves `from` exactly onto `to`, if there is such an offset.
fn shift_between(from: &Pattern, to: &Pattern) -> Result<Option<Coordinate<BigInt>>, Error> {
    let (Some(from_bounds), Some(to_bounds)) = (from.bounds(), to.bounds()) else {
        return Ok(None);
    };
    let dx = &to_bounds.top_left.x - &from_bounds.top_left.x;
    let dy = &to_bounds.top_left.y - &from_bounds.top_left.y;
    if from.shifted(dx.clone(), dy.clone(), &Control::new())? == *to {
        Ok(Some(Coordinate::new(dx, dy)))
    } else {
        Ok(None)
    }
}

/// The cells of `pattern` within [`FIGURE_RADIUS`] of `centre`, as offsets from `origin`.
fn cells_near(
    pattern: &Pattern,
    centre: &Coordinate<BigInt>,
    origin: &Coordinate<BigInt>,
) -> Cells {
    const ONE_PIXEL_PER_CELL: u32 = 0;
    let side = 2 * FIGURE_RADIUS;
    let corner = Coordinate::new(&centre.x - FIGURE_RADIUS, &centre.y - FIGURE_RADIUS);
    let raster = pattern.raster(&Viewport::new(&corner, ONE_PIXEL_PER_CELL, side, side));

    let corner_offset = Coordinate::new(&corner.x - &origin.x, &corner.y - &origin.y);
    shifted(&lit_pixels(&raster), to_cell(&corner_offset))
}

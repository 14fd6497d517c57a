//! What [`assert_grid_eq!`](crate::assert_grid_eq) calls. None of it is for use by name.

use gol_core::{
    Backend, BigInt, Control, Coordinate, Error, Pattern, Position, Quadtree, Viewport,
};

use crate::Failure;
use crate::cases::{cell, lit_pixels, moved};
use crate::fault::Fault;
use crate::figure::Figure;
use crate::oracle::Space;

/// The pictures take in cells this far from one that differs.
const REACH: u32 = 100;

pub trait GridCells {
    fn asserted_cells(&self) -> Result<Pattern, Error>;
}

impl<G: Backend> GridCells for G {
    fn asserted_cells(&self) -> Result<Pattern, Error> {
        self.to_pattern(&Control::new())
    }
}

/// A second trait, because for all that the compiler knows these types may yet become backends.
pub trait OtherCells {
    fn asserted_cells(&self) -> Result<Pattern, Error>;
}

impl OtherCells for str {
    fn asserted_cells(&self) -> Result<Pattern, Error> {
        self.parse()
    }
}

impl OtherCells for Pattern {
    fn asserted_cells(&self) -> Result<Pattern, Error> {
        Ok(self.clone())
    }
}

pub fn same_grids(
    got: Result<Pattern, Error>,
    expected: Result<Pattern, Error>,
) -> Result<(), Failure> {
    Ok(same_patterns(&got?, &expected?, "")?)
}

pub(crate) fn same_patterns(got: &Pattern, expected: &Pattern, what: &str) -> Result<(), Fault> {
    if got == expected {
        return Ok(());
    }
    let control = &Control::new();
    let differences = got.symmetric_difference(expected, control)?;
    let first: Coordinate<BigInt> = differences.cells()?.next().unwrap_or_default();
    let is_far = Coordinate::<i64>::from_big(&first).is_err();
    let origin = if is_far {
        first.clone()
    } else {
        Coordinate::default()
    };
    let corner = Coordinate::new(&first.x - REACH, &first.y - REACH);
    let (left, top) = cell(&Coordinate::new(
        &corner.x - &origin.x,
        &corner.y - &origin.y,
    ));
    let near = |pattern: &Pattern| {
        moved(
            &lit_pixels(&pattern.raster(&Viewport::new(&corner, 0, 2 * REACH, 2 * REACH))),
            (left, top),
        )
    };
    let mut fault = Fault::new(format!(
        "{what}Alive cells: {} expected, {} got, {} in one but not the other.",
        expected.population(),
        got.population(),
        differences.population()
    ));
    if let (Some(here), Some(there)) = (got.bounds(), expected.bounds()) {
        let dx = &here.top_left.x - &there.top_left.x;
        let dy = &here.top_left.y - &there.top_left.y;
        if expected.shifted(dx.clone(), dy.clone(), control)? == *got {
            fault = fault.saying(format!(
                "The shape is right, but it is moved by ({dx}, {dy})."
            ));
        }
    }
    if is_far {
        fault = fault.saying(format!("The pictures count from {origin}."));
    }
    Err(fault.showing_figure(Figure::comparing(
        &Space::UNBOUNDED,
        None,
        &near(expected),
        &near(got),
    )))
}

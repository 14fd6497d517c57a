//! What a backend declares that it can do, and what it may therefore refuse.

use gol_core::Error;

use crate::fault::Fault;
use crate::oracle::{Shape, Space};

/// What a backend says that it can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Capability {
    /// The unbounded plane, within ±2^62.
    Unbounded,
    /// The finite torus and the bounded plane.
    Finite,
    /// Cells beyond ±2^62.
    HugeCoordinates,
    /// Every other bounded grid: shifted, twisted, spherical, or infinite one way.
    AllGrids,
    /// For engines: every two-state rule, and not only the Life-like ones.
    AllRules,
    /// For engines: a million cells, and thousands of generations, in the time of a test.
    Fast,
    /// For engines: far more cells than memory could list, if they are copies of a few.
    HugePopulations,
    /// For engines: every rule of more than two states that looks no further than 3x3 cells, and
    /// leaves empty space empty.
    ManyStates,
    /// For engines: Larger than Life, on the grids that are declared and are not skewed.
    LongRange,
}

/// What a backend that is one board of fixed size declares, in place of [`Capability`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardShape {
    /// A board of this width and height, whose top left cell is (0, 0), with dead cells past its
    /// edges. `from_alive_cells` must refuse a cell outside it.
    Fixed(usize, usize),
    /// As [`Fixed`](Self::Fixed), but each edge is joined to the opposite one.
    Wrapping(usize, usize),
}

/// What must be declared for a grid to have to work.
pub(crate) fn needed_for(space: &Space) -> Capability {
    match (space.shape, space.width, space.height) {
        (_, 0, 0) => Capability::Unbounded,
        (Shape::Plane | Shape::Torus(0, 0), 1.., 1..) => Capability::Finite,
        _ => Capability::AllGrids,
    }
}

/// `Ok(None)` if the attempt needs a capability that is not declared, and was refused with an error
/// that says so.
pub(crate) fn unless_refused<T>(
    attempt: Result<T, Error>,
    needed: &[Capability],
    declared: &[Capability],
) -> Result<Option<T>, Fault> {
    let error = match attempt {
        Ok(done) => return Ok(Some(done)),
        Err(error) => error,
    };
    let is_refused_for = |lacking: &Capability| match (lacking, &error) {
        (_, error) if error.is_limit() => true,
        (
            Capability::AllRules | Capability::ManyStates | Capability::LongRange,
            Error::UnsupportedRule(_),
        )
        | (Capability::HugeCoordinates, Error::OutOfRange(_)) => true,
        (
            Capability::Unbounded | Capability::Finite | Capability::AllGrids,
            Error::UnsupportedTopology(_)
            | Error::NeedsFiniteGrid
            | Error::DoesNotFit { .. }
            | Error::OutOfRange(_),
        ) => true,
        _ => false,
    };
    if needed
        .iter()
        .filter(|needed| !declared.contains(needed))
        .any(is_refused_for)
    {
        Ok(None)
    } else {
        Err(error.into())
    }
}

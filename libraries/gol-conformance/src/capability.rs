//! The capabilities that a backend declares, and the cases that it may refuse without them.
//!
//! `docs/rules.md` describes the rules and the bounded grids that are named here.

use gol_core::Error;

use crate::oracle::{Space, Surface};

/// Something that a backend declares it can do. The suite requires each declared capability to
/// work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Capability {
    /// The unbounded plane, with coordinates within ±2^62.
    Unbounded,
    /// A torus or a bounded plane, of any finite size.
    Finite,
    /// Cells with coordinates beyond ±2^62.
    HugeCoordinates,
    /// Every bounded grid that `Finite` leaves out: a shifted torus, a Klein bottle, a
    /// cross-surface, a sphere, and a strip that is infinite along one axis.
    AllGrids,
    /// For engines: every two-state rule, and not only the Life-like ones such as `B36/S23`.
    AllRules,
    /// For engines: fast enough to run a million cells, or thousands of generations, in a test.
    Fast,
    /// For engines: patterns with far more cells than memory could list, provided that they are
    /// made of many copies of the same parts.
    HugePopulations,
    /// For engines: every rule of more than two states that looks no further than 3x3 cells, and
    /// leaves empty space empty.
    ManyStates,
    /// For engines: Larger than Life rules, which look further than 3x3 cells. They must run on the
    /// grids of `Unbounded` and `Finite`, if those are declared, but need not run on any other.
    LongRange,
}

/// The size and edges of a board. A backend whose size is fixed declares this in place of
/// [`Capability`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardShape {
    /// A board of this width and height, whose top left cell is (0, 0), with dead cells past its
    /// edges. `from_alive_cells` must refuse a cell outside it.
    Fixed(usize, usize),
    /// As [`Fixed`](Self::Fixed), but each edge is joined to the opposite one.
    Wrapping(usize, usize),
}

/// The capability that obliges a backend to run this grid.
pub(crate) fn capability_for(space: &Space) -> Capability {
    let is_plane_or_torus = matches!(space.surface, Surface::Plane | Surface::Torus);
    if space.width == Space::INFINITE && space.height == Space::INFINITE {
        Capability::Unbounded
    } else if space.is_finite() && is_plane_or_torus {
        Capability::Finite
    } else {
        Capability::AllGrids
    }
}

/// Whether `attempt` is an error that the backend is allowed to give. The case must need a
/// capability that the backend did not declare, and the error must suit that capability.
pub(crate) fn is_allowed_refusal<T>(
    attempt: &Result<T, Error>,
    needed: &[Capability],
    declared: &[Capability],
) -> bool {
    let Err(error) = attempt else {
        return false;
    };
    needed
        .iter()
        .filter(|capability| !declared.contains(capability))
        .any(|&lacking| is_refusal_for(lacking, error))
}

/// Whether `error` is a proper way to refuse a case that needs the `lacking` capability.
fn is_refusal_for(lacking: Capability, error: &Error) -> bool {
    // Reaching a limit, such as the memory limit, is a proper refusal whatever the capability.
    if error.is_limit() {
        return true;
    }
    match lacking {
        Capability::AllRules | Capability::ManyStates | Capability::LongRange => {
            matches!(error, Error::UnsupportedRule(_))
        }
        Capability::HugeCoordinates => matches!(error, Error::OutOfRange(_)),
        Capability::Unbounded | Capability::Finite | Capability::AllGrids => matches!(
            error,
            Error::UnsupportedTopology(_)
                | Error::NeedsFiniteGrid
                | Error::DoesNotFit { .. }
                | Error::OutOfRange(_)
        ),
        // These have no error of their own. The only proper refusal is a limit, as above.
        Capability::Fast | Capability::HugePopulations => false,
    }
}

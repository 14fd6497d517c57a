//! The checks behind [`conformance!`](crate::conformance). Each takes the backend's capabilities,
//! and returns the first [`Failure`] that it finds.

mod causes;
mod checks;
mod count_causes;
mod edge_causes;
mod equality;
mod erased;
mod explain;
mod far;
mod probes;
mod sample;

use gol_core::Backend;

use self::erased::AnyBackend;
use crate::fault::Outcome;
use crate::oracle::{Shape, Space};
use crate::watch::watched;
use crate::{BoardShape, Capability, Failure, cases};

/// The seconds that a call gets. A right one takes thousandths of that.
const PATIENCE: u32 = 3;

/// A backend, and what it says of itself: its capabilities, or else its one board.
#[derive(Clone)]
struct Declared {
    backend: AnyBackend,
    capabilities: Vec<Capability>,
    board: Option<Space>,
}

impl Declared {
    fn new<G: Backend + 'static>(capabilities: &[Capability]) -> Self {
        Self {
            backend: AnyBackend::of::<G>(),
            capabilities: capabilities.to_vec(),
            board: None,
        }
    }

    fn default_space(&self, side: i64) -> Space {
        self.board
            .unwrap_or_else(|| cases::default_space(&self.capabilities, side))
    }
}

fn run(name: &str, declared: Declared, check: fn(&Declared) -> Outcome) -> Result<(), Failure> {
    let outcome = watched(PATIENCE, move || Ok(check(&declared)?));
    outcome.map_err(|failure| Failure(format!("{failure}\n\n(from gol_conformance::grid::{name})")))
}

/// All of the checks, the simplest first, until one fails.
pub fn every_check<G: Backend + 'static>(capabilities: &[Capability]) -> Result<(), Failure> {
    in_order(&Declared::new::<G>(capabilities))
}

/// As [`every_check`], for a backend that is one board of fixed size. Any of its cells may
/// participate in a tick, even one with no alive neighbour, and it must refuse a cell outside it.
pub fn every_check_on_board<G: Backend + 'static>(board: BoardShape) -> Result<(), Failure> {
    let (shape, size) = match board {
        BoardShape::Fixed(width, height) => (Shape::Fixed, [width, height]),
        BoardShape::Wrapping(width, height) => (Shape::Wrapping, [width, height]),
    };
    let [Ok(width @ 1..), Ok(height @ 1..)] = size.map(i32::try_from) else {
        return Err(Failure(format!(
            "{board:?} is not a board: its sides must be from 1 to 2^31 - 1."
        )));
    };
    let board = Some(Space {
        shape,
        width: width.into(),
        height: height.into(),
    });
    in_order(&Declared {
        board,
        ..Declared::new::<G>(&[])
    })
}

/// Makes a public function of each check, and `in_order`, which runs them all.
macro_rules! public_checks {
    ($($(#[$doc:meta])+ $check:ident,)*) => {
        $($(#[$doc])+
        pub fn $check<G: Backend + 'static>(capabilities: &[Capability]) -> Result<(), Failure> {
            run(stringify!($check), Declared::new::<G>(capabilities), checks::$check)
        })*

        fn in_order(declared: &Declared) -> Result<(), Failure> {
            $(run(stringify!($check), declared.clone(), checks::$check)?;)*
            Ok(())
        }
    };
}

public_checks! {
    /// The four rules hold for each of the 512 neighbourhoods.
    four_rules,
    /// `at`, `number_of_alive_neighbours` and `tick` agree with the oracle.
    queries,
    /// Grids are values: ticking leaves them as they were, and `Eq` and `Hash` see only their
    /// cells.
    values,
    /// `map_participating_cells` follows closures that depend on position, for exactly the cells
    /// that participate.
    closures,
    /// The rules are never asked about more than eight neighbours, nor about a dead cell with none.
    questions,
    /// `apply_simultaneously` follows any Life-like rule, and equals its provided form.
    other_rules,
    /// Translating, rotating or reflecting a seed does the same to its future, across every likely
    /// seam.
    symmetries,
    /// Nothing wraps that should not: far cells run as they do at the origin or are refused, and
    /// any coordinate can be asked about.
    edges,
    /// Every kind of grid runs as the oracle does, or is refused. Cells that do not fit are never
    /// clipped.
    topologies,
    /// `after`, `population`, `bounds`, `is_alive`, `is_empty` and `to_pattern` are right,
    /// overridden or not.
    provided_methods,
    /// `set_cell` changes one cell of one grid, and leaves its clones alone.
    setting_cells,
    /// Still lifes, oscillators, spaceships and methuselahs do what is published of them. A slow
    /// backend follows each only for as many generations as it runs in ten seconds.
    known_patterns,
}

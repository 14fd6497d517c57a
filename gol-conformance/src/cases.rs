//! What the checks are tried on, and how they report.

use std::fmt::Debug;

use gol_core::{BigInt, Control, Coordinate, Error, Pattern, Position, Topology};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestRunner};

use crate::oracle::{Cell, Cells, Shape, Space};
use crate::{Capability, Failure};

pub(crate) type Outcome = Result<(), Failure>;

pub(crate) const GLIDER: &str = ".O. ..O OOO";
pub(crate) const R_PENTOMINO: &str = ".OO OO. .O.";
pub(crate) const DIEHARD: &str = "......O. OO...... .O...OOO";

/// Patterns that come back, with their published period and displacement.
pub(crate) const PERIODIC: [(&str, &str, u32, Cell); 8] = [
    ("block", "OO OO", 1, (0, 0)),
    ("beehive", ".OO. O..O .OO.", 1, (0, 0)),
    ("boat", "OO. O.O .O.", 1, (0, 0)),
    ("blinker", "OOO", 2, (0, 0)),
    ("toad", ".OOO OOO.", 2, (0, 0)),
    ("pentadecathlon", "..O....O.. OO.OOOO.OO ..O....O..", 15, (0, 0)),
    ("glider", GLIDER, 4, (1, 1)),
    ("lightweight spaceship", ".O..O O.... O...O OOOO.", 4, (-2, 0)),
];

/// Rows are separated by blanks.
pub(crate) fn drawn(picture: &str) -> Cells {
    let rows = picture.split(' ').zip(0..);
    rows.flat_map(|(row, y)| row.chars().zip(0..).filter(|&(cell, _)| cell == 'O').map(move |(_, x)| (x, y))).collect()
}

pub(crate) fn moved(cells: &Cells, (dx, dy): Cell) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

pub(crate) fn pattern(cells: &Cells) -> Result<Pattern, Error> {
    Pattern::from_cells(cells.iter().map(|&cell| Coordinate::from(cell)), &Control::new())
}

pub(crate) fn position<P: Position>(cell: Cell) -> Result<P, Error> {
    P::from_big(&Coordinate::from(cell).to_big())
}

pub(crate) fn cell(position: &impl Position) -> Cell {
    let clamped = |at: BigInt| i64::try_from(at).unwrap_or(i64::MAX);
    let Coordinate { x, y } = position.to_big();
    (clamped(x), clamped(y))
}

pub(crate) fn topology(space: &Space) -> Result<Topology, Failure> {
    space.suffix().parse().map_err(|error| Failure(format!("{error}")))
}

/// The unbounded plane for a backend that has it, and otherwise a torus of this size.
pub(crate) fn home(capabilities: &[Capability], side: i64) -> Space {
    let torus = Space { shape: Shape::Torus(0, 0), width: side, height: side };
    if capabilities.contains(&Capability::Unbounded) { Space::UNBOUNDED } else { torus }
}

/// What must be declared for a grid to have to work.
pub(crate) fn needed_for(space: &Space) -> Capability {
    match (space.shape, space.width, space.height) {
        (_, 0, 0) => Capability::Unbounded,
        (Shape::Plane | Shape::Torus(0, 0), 1.., 1..) => Capability::Finite,
        _ => Capability::AllGrids,
    }
}

/// Small random patterns, within 16 cells of the origin on either side.
pub(crate) fn soups() -> impl Strategy<Value = Cells> {
    let soup = (prop::collection::btree_set((0..10i64, 0..10i64), 0..50), -16..6i64, -16..6i64);
    soup.prop_map(|(cells, dx, dy)| moved(&cells, (dx, dy)))
}

/// Grids of every kind, with cells all over them. Sizes lie on both sides of the word sizes.
pub(crate) fn populated_spaces() -> impl Strategy<Value = (Space, Cells)> {
    let size = || prop_oneof![3 => 1..12i64, 1 => 30..35i64, 1 => 62..67i64, 1 => 110..135i64];
    let spaces = (0..14, size(), size(), -40..40i64).prop_map(|(kind, width, height, shift)| {
        let (shape, width, height) = match kind {
            0 | 1 => (Shape::Plane, 0, 0),
            2 | 3 => (Shape::Plane, width, height),
            4 | 5 => (Shape::Torus(0, 0), width, height),
            6 => {
                (if shift < 0 { Shape::Plane } else { Shape::Torus(0, 0) }, width * (shift & 1), height * (!shift & 1))
            }
            7 => (Shape::Torus(shift % width, 0), width, height),
            8 => (Shape::Torus(0, shift % height), width, height),
            9 => (Shape::KleinEnds(shift & !width & 1), width, height),
            10 => (Shape::KleinSides(shift & !height & 1), width, height),
            11 => (Shape::Cross, width, height),
            12 => (Shape::Sphere, width, width),
            _ => (Shape::Plane, 0, 0),
        };
        Space { shape, width, height }
    });
    (spaces, any::<u64>(), 1..4u64).prop_map(|(space, seed, density)| {
        let (columns, rows) = space.reach(&Cells::from([(-9, -52), (50, 5)]), 0);
        (space, scattered(columns, rows, seed, density))
    })
}

/// About `density` cells in eight are alive.
pub(crate) fn scattered(
    columns: std::ops::Range<i64>,
    rows: std::ops::Range<i64>,
    mut seed: u64,
    density: u64,
) -> Cells {
    let places = columns.flat_map(|x| rows.clone().map(move |y| (x, y)));
    let mut random = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        seed >> 61
    };
    places.filter(|_| random() < density).collect()
}

/// Tries a check on seeded random cases, and reports the simplest that fails.
pub(crate) fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl FnMut(S::Value) -> Outcome) -> Outcome {
    let config = Config {
        cases,
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let check = std::cell::RefCell::new(check);
    let outcome =
        TestRunner::new(config).run(&strategy, |case| check.borrow_mut()(case).map_err(|f| TestCaseError::fail(f.0)));
    outcome.map_err(|error| Failure(error.to_string().chars().take(4000).collect()))
}

pub(crate) fn require(holds: bool, what: &str) -> Outcome {
    if holds { Ok(()) } else { Err(Failure(format!("it does not hold that {what}"))) }
}

pub(crate) fn same<T: PartialEq + Debug>(found: T, expected: T, what: impl std::fmt::Display) -> Outcome {
    if found == expected { Ok(()) } else { Err(Failure(format!("{what}: found {found:?}, expected {expected:?}"))) }
}

pub(crate) fn same_cells(found: &Cells, expected: &Cells, what: impl std::fmt::Display) -> Outcome {
    let some = |one: &Cells, other: &Cells| Vec::from_iter(one.difference(other).take(8).copied());
    let (extra, missing) = (some(found, expected), some(expected, found));
    if found == expected { Ok(()) } else { Err(Failure(format!("{what}: extra cells {extra:?}, missing {missing:?}"))) }
}

/// `Ok(None)` if the attempt needs a capability that is not declared, and was refused with an error that says so.
pub(crate) fn unless_refused<T>(
    attempt: Result<T, Error>,
    needed: &[Capability],
    declared: &[Capability],
) -> Result<Option<T>, Failure> {
    let error = match attempt {
        Ok(done) => return Ok(Some(done)),
        Err(error) => error,
    };
    let is_refused_for = |lacking: &Capability| match (lacking, &error) {
        (_, error) if error.is_limit() => true,
        (Capability::AllRules, Error::UnsupportedRule(_)) | (Capability::HugeCoordinates, Error::OutOfRange(_)) => true,
        (
            Capability::Unbounded | Capability::Finite | Capability::AllGrids,
            Error::UnsupportedTopology(_) | Error::NeedsFiniteGrid | Error::DoesNotFit { .. } | Error::OutOfRange(_),
        ) => true,
        _ => false,
    };
    if needed.iter().filter(|needed| !declared.contains(needed)).any(is_refused_for) {
        Ok(None)
    } else {
        Err(error.into())
    }
}

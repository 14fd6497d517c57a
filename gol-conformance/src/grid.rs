//! The checks behind [`conformance!`](crate::conformance). Each takes the backend's capabilities, and
//! returns the first [`Failure`] that it finds.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering};

use gol_core::CellState::{Alive, Dead};
use gol_core::{
    Backend, BigInt, CellState, Control, Coordinate, Error, Pattern, Position, Topology, generations, tick,
};

use crate::cases::*;
use crate::oracle::{self, Cells, Rule, Shape, Space};
use crate::{Capability, Failure};

fn build<G: Backend>(cells: &Cells, space: &Space) -> Result<G, Failure> {
    Ok(G::from_pattern(&pattern(cells)?, topology(space)?, &Control::new())?)
}

/// Reads a grid both as a list and through `at`.
fn holds<G: Backend>(grid: &G, expected: &Cells, what: &str) -> Outcome {
    let listed: Cells = grid.alive_cells().map(|position| cell(&position)).collect();
    same_cells(&listed, expected, what)?;
    same(grid.alive_cells().count(), expected.len(), format!("{what}: cells listed"))?;
    for &(x, y) in expected.iter().step_by(1 + expected.len() / 50) {
        for place in [(x, y), (x + 1, y), (x - 1, y - 1)] {
            same(grid.at(&position(place)?).is_alive(), expected.contains(&place), format!("{what}: at {place:?}"))?;
        }
    }
    Ok(())
}

fn by_counts(birth: u16, survival: u16) -> impl Fn(CellState, u8) -> CellState + Sync + Copy {
    move |cell, count| ((if cell.is_alive() { survival } else { birth }) >> count & 1 == 1).into()
}

/// The four rules hold for each of the 512 neighbourhoods.
pub fn four_rules<G: Backend>(capabilities: &[Capability]) -> Result<(), Failure> {
    for bits in 0..512 {
        let cells: Cells = (0..9).filter(|at| bits >> at & 1 == 1).map(|at| (at % 3 - 1, at / 3 - 1)).collect();
        let alive = cells.contains(&(0, 0));
        let (rule, expected) = match cells.len() - usize::from(alive) {
            0 | 1 if alive => ("under-population", Dead),
            2 | 3 if alive => ("living on", Alive),
            _ if alive => ("over-population", Dead),
            3 => ("reproduction", Alive),
            _ => ("staying dead", Dead),
        };
        let next = tick(&build::<G>(&cells, &home(capabilities, 6))?);
        same(next.at(&position((0, 0))?), expected, format!("{rule} at (0, 0) among {cells:?}"))?;
    }
    Ok(())
}

/// Still lifes, oscillators, spaceships and methuselahs do what is published of them.
pub fn known_patterns<G: Backend>(capabilities: &[Capability]) -> Result<(), Failure> {
    for (name, picture, period, displacement) in PERIODIC {
        let later = generations(build::<G>(&drawn(picture), &home(capabilities, 40))?).nth(period as usize);
        holds(&later.expect("generations never end"), &moved(&drawn(picture), displacement), name)?;
    }
    let mut diehard = generations(build::<G>(&drawn(DIEHARD), &home(capabilities, 64))?).take(131);
    same(diehard.position(|grid| grid.alive_cells().count() == 0), Some(130), "diehard's end")?;
    if capabilities.contains(&Capability::Unbounded) {
        let settled = generations(build::<G>(&drawn(R_PENTOMINO), &Space::UNBOUNDED)?).nth(1103);
        same(settled.map(|grid| grid.alive_cells().count()), Some(116), "the R-pentomino's cells at 1103")?;
    }
    Ok(())
}

/// `at`, `number_of_alive_neighbours` and `tick` agree with the oracle.
pub fn queries<G: Backend>(capabilities: &[Capability]) -> Result<(), Failure> {
    let space = home(capabilities, 33);
    for_all(24, soups(), |cells| {
        let grid = build::<G>(&cells, &space)?;
        for place in
            cells.iter().flat_map(|&(x, y)| [(x, y), (x + 1, y), (x - 1, y + 1)]).filter(|&p| space.contains(p))
        {
            let count = grid.number_of_alive_neighbours(&position(place)?);
            same(count, space.alive_neighbours(&cells, place), format!("neighbours of {place:?}"))?;
        }
        let mut ticks = generations(grid).zip(0..6);
        ticks.try_for_each(|(grid, n)| holds(&grid, &oracle::run(&cells, &Rule::conway(), &space, 0..n), "after ticks"))
    })
}

/// `apply_simultaneously` follows any Life-like rule, and equals its provided form.
pub fn other_rules<G: Backend>(capabilities: &[Capability]) -> Result<(), Failure> {
    let space = home(capabilities, 33);
    for_all(48, (soups(), 0..256u16, 0..512u16), |(cells, birth, survival)| {
        let (grid, rules) = (build::<G>(&cells, &space)?, by_counts(birth << 1, survival));
        let expected = oracle::run(&cells, &Rule::counting(birth << 1, survival, ""), &space, 0..1);
        holds(&grid.apply_simultaneously(rules), &expected, "apply_simultaneously")?;
        let provided = grid.map_participating_cells(|c| rules(grid.at(c), grid.number_of_alive_neighbours(c)));
        holds(&provided, &expected, "cell by cell")
    })
}

/// `map_participating_cells` follows closures that depend on position, for exactly the cells that participate.
pub fn closures<G: Backend>(capabilities: &[Capability]) -> Result<(), Failure> {
    let space = home(capabilities, 33);
    for_all(24, soups(), |mut cells| {
        cells.insert((13, 13));
        let grid = build::<G>(&cells, &space)?;
        holds(&grid.map_participating_cells(|c| grid.at(c)), &cells, "the identity")?;
        let mut participating = oracle::run(&cells, &Rule::counting(0x1FE, 0x1FF, ""), &space, 0..1);
        holds(&grid.map_participating_cells(|_| Alive), &participating, "all alive")?;
        let striped = |(x, y): (i64, i64)| (x + 2 * y) % 3 == 0;
        participating.retain(|&place| striped(place));
        holds(&grid.map_participating_cells(|c| striped(cell(c)).into()), &participating, "stripes")
    })
}

/// The rules are never asked about a dead cell with no alive neighbour, nor about more than eight.
pub fn questions<G: Backend>(capabilities: &[Capability]) -> Result<(), Failure> {
    for_all(8, soups(), |cells| {
        let asked = AtomicBool::new(false);
        build::<G>(&cells, &home(capabilities, 33))?.apply_simultaneously(|cell, count| {
            asked.fetch_or((cell, count) == (Dead, 0) || count > 8, Ordering::Relaxed);
            cell
        });
        require(!asked.into_inner(), "the rules are asked only about cells that participate")
    })
}

/// Translating, rotating or reflecting a seed does the same to its future, across every likely seam.
pub fn symmetries<G: Backend>(capabilities: &[Capability]) -> Result<(), Failure> {
    let space = home(capabilities, 65);
    let seams = [0, 32, 48, 64, 96, 128, 1 << 16, 1 << 31, 1 << 32, 1 << 48, (1 << 62) - 32];
    let seam = || (proptest::sample::select(seams.to_vec()), proptest::sample::select(vec![-1, 1]));
    for_all(64, (soups(), 0..8, seam(), seam()), |(cells, turn, across, down)| {
        let limit = if space == Space::UNBOUNDED { i64::MAX } else { 11 };
        let place = |cells: &Cells| {
            let flip = |at: i64, bit: i32| if turn & bit == 0 { at } else { -at };
            let turned = cells.iter().map(|&(x, y)| if turn & 4 == 0 { (x, y) } else { (y, x) });
            let turned = turned.map(|(x, y)| (flip(x, 1), flip(y, 2))).collect();
            moved(&turned, (across.0 * across.1 % limit, down.0 * down.1 % limit))
        };
        let later = tick(&tick(&tick(&build::<G>(&place(&cells), &space)?)));
        holds(&later, &place(&oracle::run(&cells, &Rule::conway(), &space, 0..3)), "the moved pattern")
    })
}

/// Grids are values: ticking leaves them as they were, and `Eq` and `Hash` see only their cells.
pub fn values<G: Backend>(capabilities: &[Capability]) -> Result<(), Failure> {
    let (space, hasher) = (home(capabilities, 64), RandomState::new());
    let equal = |one: &G, other: &G| one == other && hasher.hash_one(one) == hasher.hash_one(other);
    for_all(24, soups(), |cells| {
        let grid = build::<G>(&cells, &space)?;
        let next = std::thread::scope(|threads| threads.spawn(|| tick(&grid.clone())).join());
        let next = next.map_err(|_| Failure("tick panicked".into()))?;
        let expected = oracle::run(&cells, &Rule::conway(), &space, 0..1);
        require(equal(&next, &tick(&grid)), "two ticks of one grid are equal")?;
        holds(&grid, &cells, "the old generation")?;
        require(equal(&next, &build(&expected, &space)?), "history does not show in Eq or Hash")?;
        same(next.to_pattern(&Control::new())?, pattern(&expected)?, "to_pattern")?;
        let more = cells.iter().copied().chain([(20, 20)]).collect();
        require(grid != build(&more, &space)?, "grids with different cells differ")?;
        if space == Space::UNBOUNDED {
            let repeated = cells.iter().rev().chain(&cells).map(|&place| position(place));
            let shuffled = G::from_alive_cells(repeated.collect::<Result<Vec<_>, _>>()?)?;
            require(equal(&grid, &shuffled), "order and repeats do not show in Eq or Hash")?;
        }
        Ok(())
    })
}

/// Nothing wraps: far cells run as they do at the origin or are refused, and any coordinate can be asked about.
pub fn edges<G: Backend>(capabilities: &[Capability]) -> Result<(), Failure> {
    let glider = build::<G>(&drawn(GLIDER), &home(capabilities, 8))?;
    let origin = position::<G::Coordinate>((0, 0))?;
    for (x, y) in [(i64::MAX, 1), (1, i64::MIN), (i64::MIN, i64::MAX), (1 << 32, 1), (1 + (1 << 32), 2 - (1 << 32))] {
        let far = origin.offset(x, y).ok_or(Failure("a coordinate cannot name an i64".into()))?;
        same((glider.at(&far), glider.number_of_alive_neighbours(&far)), (Dead, 0), format!("the cell {far:?}"))?;
    }
    let (control, two) = (Control::new(), BigInt::from(2));
    let (unbounded, huge) = (Capability::Unbounded, Capability::HugeCoordinates);
    let places =
        [(two.pow(62) - 2, unbounded), (-two.pow(62), unbounded), (two.pow(63) - 3, huge), (-two.pow(63), huge)];
    for (at, capability) in places.into_iter().chain([(BigInt::from(10).pow(100), huge)]) {
        let there = |by: i64| pattern(&moved(&drawn(GLIDER), (by, by)))?.translated(&at, &at, &control);
        let listed: Result<G, Error> = there(0)?.cells().and_then(G::from_alive_cells);
        for attempt in [G::from_pattern(&there(0)?, Topology::UNBOUNDED, &control), listed] {
            let Some(grid) = unless_refused(attempt, &[unbounded, capability], capabilities)? else { continue };
            let later = generations(grid).nth(16).map(|grid| Pattern::from_cells(grid.alive_cells(), &control));
            same(later.transpose()?, Some(there(4)?), format!("a glider from {}", Coordinate::new(&at, &at)))?;
        }
    }
    Ok(())
}

/// Every kind of grid runs as the oracle does, or is refused. Cells that do not fit are never clipped.
pub fn topologies<G: Backend>(capabilities: &[Capability]) -> Result<(), Failure> {
    let small = proptest::strategy::Strategy::prop_filter(populated_spaces(), "small", |(_, cells)| cells.len() < 600);
    for_all(96, small, |(space, cells)| {
        let attempt = G::from_pattern(&pattern(&cells)?, topology(&space)?, &Control::new());
        let Some(grid) = unless_refused(attempt, &[needed_for(&space)], capabilities)? else { return Ok(()) };
        let next = tick(&grid);
        holds(&tick(&next), &oracle::run(&cells, &Rule::conway(), &space, 0..2), "two ticks")?;
        let rules = by_counts(1 << 3, 1 << 2 | 1 << 3);
        let by_cell = grid.map_participating_cells(|c| rules(grid.at(c), grid.number_of_alive_neighbours(c)));
        require(by_cell == next, "a tick cell by cell is the same")?;
        same(next.topology(), topology(&space)?, "the topology after a tick")
    })?;
    let [torus, plane] = [Shape::Torus(0, 0), Shape::Plane].map(|shape| Space { shape, width: 5, height: 4 });
    for outside in [(-3, 0), (3, 0), (0, -3), (0, 2)] {
        require(build::<G>(&Cells::from([outside]), &torus).is_err(), "a cell outside the grid is refused")?;
    }
    match (build::<G>(&Cells::new(), &torus), build::<G>(&Cells::new(), &plane)) {
        (Ok(torus), Ok(plane)) => require(torus != plane, "grids of different shapes differ"),
        _ => Ok(()),
    }
}

//! The library as a whole, and what its tests share.

mod agreement;
mod algebra;
mod bounded_grids;
mod conventions;
mod find;
mod generic;
mod memory;
mod serde;
mod simulation;
mod until;

use std::collections::BTreeMap;

use fastrand::Rng;
use gol::{Control, Coordinate, Reader, RuleString, Simulation, StatePattern, Universe};

type Cells = BTreeMap<Coordinate, u8>;

fn cells_of(universe: &Universe) -> Cells {
    universe
        .pattern()
        .cells()
        .unwrap()
        .map(|cell| (cell, universe.states().at(&cell)))
        .collect()
}

fn setting(rule: &str) -> Universe {
    let RuleString { rule, topology, .. } = rule.parse().unwrap();
    Universe::default()
        .with_rule(rule)
        .unwrap()
        .with_topology(topology)
        .unwrap()
}

fn with_cells(setting: &Universe, cells: impl IntoIterator<Item = (Coordinate, u8)>) -> Universe {
    setting
        .with_states(StatePattern::from_cells(cells, &Control::new()).unwrap())
        .unwrap()
}

/// Cells in any of the rule's states, up to this far from the origin.
fn soup(setting: &Universe, reach: i64, random: &mut Rng) -> Universe {
    let places =
        (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Coordinate::new(x, y)));
    let highest = (setting.rule().number_of_states() - 1) as u8;
    let mut state = || [0, 0, 0, 1, random.u8(1..=highest)][random.usize(..5)];
    with_cells(
        setting,
        places
            .filter(|&place| setting.topology().contains(place))
            .map(|place| (place, state())),
    )
}

fn named(pattern: &str) -> Universe {
    gol::load(pattern, &Reader::new()).unwrap().file.universe
}

fn after(universe: &Universe, generations: u64) -> Universe {
    let mut simulation = Simulation::new(universe.clone()).unwrap();
    simulation.advance(generations).unwrap();
    simulation.into_file().unwrap().universe
}

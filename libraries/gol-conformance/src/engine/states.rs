//! The checks of rules that have more than two states, or a range of more than 1.

use std::ops::Range;

use fastrand::Rng;
use gol_core::{Control, Coordinate, Engine, Error, Rule, StatePattern, Universe};

use super::answers;
use super::driver::{Driver, run};
use crate::capability::{needed_for, unless_refused};
use crate::cases::{populated_space, topology};
use crate::fault::{Fault, Outcome, same, same_cells};
use crate::oracle::{Cells, Shape, Space};
use crate::states::{self, StateRule, States};
use crate::{Capability, Failure};

/// Random Generations, History and Super rules, tables of each symmetry, trees and WireWorld run on
/// each kind of grid as the oracle does, or are refused.
pub fn many_states(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    let families = [
        states::generations,
        states::history,
        states::tree,
        states::history,
        states::generations,
    ];
    // A table for each symmetry of each neighbourhood.
    let (tables, others) = if capabilities.contains(&Capability::ManyStates) {
        (21, 44)
    } else {
        (1, 5)
    };
    run("many_states", engine, |driver| {
        (0..tables + others).try_for_each(|number: usize| {
            let random = &mut Rng::with_seed(number as u64);
            let rule = match number.checked_sub(tables) {
                None => states::table(number, random),
                Some(20 | 40) => states::wire_world(random),
                Some(other) => families[other % families.len()](random),
            };
            let (mut space, places) = populated_space(random);
            if rule.fills_empty_space() && space.width * space.height == 0 {
                space = Space {
                    shape: Shape::Plane,
                    width: 130,
                    height: 110,
                };
            }
            // Some have few cells, so that tiles sleep and wake. Super has a faster way when it has
            // no labels.
            let highest = if random.bool() {
                rule.states - 1
            } else {
                6.min(rule.states - 1)
            } as u8;
            let places = places.into_iter().filter(|(x, y)| {
                !number.is_multiple_of(3) || (x + 9).rem_euclid(50).max(y.rem_euclid(50)) < 12
            });
            let cells = places
                .map(|cell| {
                    (
                        cell,
                        if random.bool() {
                            1
                        } else {
                            random.u8(1..=highest)
                        },
                    )
                })
                .collect();
            let steps = [random.u64(1..4), random.u64(8..20)];
            follow(
                driver,
                &Case {
                    rule,
                    space,
                    cells,
                    needed: Capability::ManyStates,
                },
                &steps,
                capabilities,
            )
        })
    })
}

/// Larger than Life rules of each shape, with and without decay, run on the plane, a torus and a
/// bounded plane as the oracle does, or are refused.
pub fn long_range(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    let cases = if capabilities.contains(&Capability::LongRange) {
        28
    } else {
        1
    };
    run("long_range", engine, |driver| {
        (0..cases).try_for_each(|number| {
            let random = &mut Rng::with_seed(number as u64);
            // In the last two, the counts pass 8 bits and then 16, on a grid that is small enough
            // for the oracle.
            let (shape, range, sides) = match number {
                26 => (0, 9, 18..60),
                27 => (0, 128, 3..9),
                _ => (
                    number,
                    random.i64(2..6),
                    12..if number % 4 == 1 { 300 } else { 70 },
                ),
            };
            let rule = states::larger_than_life(shape, range, random);
            let width = random.i64(sides.clone());
            let height = random.i64(sides.start..sides.end.min(40));
            let space = match number % 3 {
                1 if !rule.fills_empty_space() => Space::UNBOUNDED,
                0 => Space {
                    shape: Shape::Torus(0, 0),
                    width,
                    height,
                },
                _ => Space {
                    shape: Shape::Plane,
                    width,
                    height,
                },
            };
            let centred = |side: i64| -> Range<i64> { -(side / 2)..side - side / 2 };
            let places = centred(width).flat_map(|x| centred(height).map(move |y| (x, y)));
            let state = |cell| {
                Some((
                    cell,
                    [1, 1, random.u8(1..=(rule.states - 1) as u8), 0, 0, 0][random.usize(..6)],
                ))
            };
            let cells = places
                .filter_map(state)
                .filter(|&(_, state)| state != 0)
                .collect();
            follow(
                driver,
                &Case {
                    rule,
                    space,
                    cells,
                    needed: Capability::LongRange,
                },
                &[1, 3],
                capabilities,
            )
        })
    })
}

struct Case {
    rule: StateRule,
    space: Space,
    cells: States,
    needed: Capability,
}

fn follow(
    driver: &mut Driver<'_>,
    case: &Case,
    steps: &[u64],
    capabilities: &[Capability],
) -> Outcome {
    let Case {
        rule: StateRule { text, .. },
        space,
        cells,
        needed,
    } = case;
    let rule = if text.starts_with('@') {
        Rule::from_rule_file("Random", text)
    } else {
        text.parse()
    };
    let rule = rule.map_err(|error| Fault::new(format!("{error}")))?;
    let placed = cells
        .iter()
        .map(|(&cell, &state)| (Coordinate::from(cell), state));
    let empty = Universe::default()
        .with_rule(rule)?
        .with_topology(topology(space)?)?;
    let seed = empty.with_states(StatePattern::from_cells(placed, &Control::new())?)?;
    driver.control = Control::new().with_threads(1 + cells.len() % 3);
    let attempt = match driver.try_load(&seed, &cells.keys().copied().collect(), space)? {
        // No engine has to fill empty space.
        Err(Error::UnsupportedRule(_)) if case.rule.fills_empty_space() => return Ok(()),
        attempt => attempt,
    };
    if unless_refused(attempt, &[needed_for(space), *needed], capabilities)?.is_none() {
        return Ok(());
    }
    let mut expected = cells.clone();
    let mut generation = 0;
    for &step in steps {
        driver.advance(step)?;
        expected = answers::run_states(&expected, &case.rule, space, generation..generation + step);
        generation += step;
        let what = format!("{}, at generation {generation}", text.replace('\n', "; "));
        let snapshot = driver.snapshot()?;
        let mut got = States::new();
        for (layer, value) in snapshot
            .states()
            .layers()
            .zip([1, 1, 2, 4, 8, 16, 32, 64, 128])
        {
            layer
                .cells::<Coordinate>()?
                .for_each(|cell| *got.entry((cell.x, cell.y)).or_default() += value);
        }
        driver.holds(&expected.keys().copied().collect(), &what)?;
        if let Some((_, &state)) = expected
            .iter()
            .find(|&(cell, state)| got.get(cell) != Some(state))
        {
            let having = |all: &States| {
                Cells::from_iter(
                    all.iter()
                        .filter(|(_, own)| **own == state)
                        .map(|(&cell, _)| cell),
                )
            };
            same_cells(
                &having(&got),
                &having(&expected),
                None,
                space,
                format!("{what}: the cells in state {state}"),
            )?;
        }
        same(
            snapshot.rule_string(),
            seed.rule_string(),
            "The snapshot's rule and topology",
        )?;
    }
    Ok(())
}

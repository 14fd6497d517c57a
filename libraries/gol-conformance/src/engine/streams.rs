//! Streams of ships that run towards each other, and pass, graze or collide.

use std::sync::LazyLock;

use fastrand::Rng;
use gol_core::Engine;

use super::driver::run;
use crate::cases::{GLIDER, LIGHTWEIGHT, drawn, moved};
use crate::oracle::{self, Cell, Cells, Rule, Space};
use crate::{Capability, Failure};

const GENERATIONS: u64 = 640;
const SHIPS_IN_A_STREAM: usize = 4;

struct Encounter {
    what: String,
    seed: Cells,
    later: Cells,
}

/// A ship, its way, and the gaps between two opposite streams of it that pass wide, pass close, and
/// so on inwards. The third gap is the least at which they pass. At the fourth they graze, and at
/// the last they meet head on.
const KINDS: [(&str, &str, Cell, [i64; 5]); 2] = [
    ("gliders", GLIDER, (1, 1), [150, 30, 8, 7, 2]),
    ("spaceships", LIGHTWEIGHT, (-2, 0), [150, 30, 11, 10, 3]),
];

static ENCOUNTERS: LazyLock<Vec<Encounter>> = LazyLock::new(|| {
    let random = &mut Rng::with_seed(1);
    let rule = Rule::conway();
    let mut encounters = Vec::new();
    for (name, picture, (dx, dy), gaps) in KINDS {
        for gap in gaps {
            let mut stream = || {
                let mut cells = Cells::new();
                let mut behind = 50;
                for _ in 0..SHIPS_IN_A_STREAM {
                    behind += random.i64(8..24);
                    cells.extend(moved(&drawn(picture), (-behind * dx, -behind * dy)));
                }
                cells
            };
            let one = stream();
            let other = stream();
            // A quarter turn in every other case brings in the other two axes.
            let turned = |(x, y): Cell| {
                if encounters.len() % 2 == 0 {
                    (x, y)
                } else {
                    (-y, x)
                }
            };
            let seed: Cells = one
                .into_iter()
                .chain(other.into_iter().map(|(x, y)| (-x, gap - y)))
                .map(turned)
                .collect();
            let later = (0..GENERATIONS).fold(seed.clone(), |cells, _| {
                oracle::tick(&cells, &rule, &Space::UNBOUNDED)
            });
            encounters.push(Encounter {
                what: format!("Two streams of {name}, {gap} cells apart"),
                seed,
                later,
            });
        }
    }
    encounters
});

/// For [`Capability::Fast`] on the plane: two opposite streams of ships pass, graze and collide as
/// the oracle has it.
pub fn opposite_streams(
    engine: &mut dyn Engine,
    capabilities: &[Capability],
) -> Result<(), Failure> {
    if !(capabilities.contains(&Capability::Fast) && capabilities.contains(&Capability::Unbounded))
    {
        return Ok(());
    }
    run("opposite_streams", engine, |driver| {
        ENCOUNTERS
            .iter()
            .try_for_each(|Encounter { what, seed, later }| {
                driver.load(seed, &Space::UNBOUNDED)?;
                driver.advance(GENERATIONS)?;
                driver.holds(later, format!("{what}, at generation {GENERATIONS}"))
            })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_three_gaps_are_passed_and_the_last_two_are_not() {
        let have_passed = ENCOUNTERS
            .iter()
            .map(|encounter| encounter.later.len() == encounter.seed.len());
        assert_eq!(
            Vec::from_iter(have_passed),
            [true, true, true, false, false].repeat(KINDS.len())
        );
    }
}

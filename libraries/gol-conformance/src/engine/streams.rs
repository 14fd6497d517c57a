//! Checks two streams of spaceships that fly towards each other, and pass, graze or collide. A
//! **stream** is a line of ships that follow one another along the same path.

use std::sync::LazyLock;

use fastrand::Rng;
use gol_core::Engine;

use super::driver::run_check;
use crate::cases::known::{GLIDER, LIGHTWEIGHT_SPACESHIP, parse_picture};
use crate::oracle::{self, Cell, Cells, Space, shifted};
use crate::{Capability, Failure};

/// The length of each run. In this time a ship goes through 160 periods, so even the last ship of a
/// stream reaches the origin.
const GENERATIONS: u64 = 640;
const SHIPS_PER_STREAM: usize = 4;

struct ShipKind {
    plural_name: &'static str,
    picture: &'static str,
    /// How far the ship moves in one period.
    displacement: Cell,
    /// The sideways gaps to try between the two streams, in cells. They are, in order: two wide
    /// gaps, the smallest gap at which the streams pass, a graze, and a head-on collision.
    gaps: [i64; 5],
}

const SHIP_KINDS: [ShipKind; 2] = [
    ShipKind {
        plural_name: "gliders",
        picture: GLIDER,
        displacement: (1, 1),
        gaps: [150, 30, 8, 7, 2],
    },
    ShipKind {
        plural_name: "spaceships",
        picture: LIGHTWEIGHT_SPACESHIP,
        displacement: (-2, 0),
        gaps: [150, 30, 11, 10, 3],
    },
];

/// Two streams that fly towards each other.
struct Encounter {
    description: String,
    initial_cells: Cells,
    /// The cells after [`GENERATIONS`], according to the [`oracle`], this crate's own simple Life.
    expected: Cells,
}

/// An encounter for each gap of each kind of ship. The oracle is slow, so its results are computed
/// once and shared by all engines.
static ENCOUNTERS: LazyLock<Vec<Encounter>> = LazyLock::new(|| {
    let mut random = Rng::with_seed(1);
    let mut encounters = Vec::new();
    for ship in &SHIP_KINDS {
        for gap in ship.gaps {
            let mut cells = two_streams(ship, gap, &mut random);
            // Every second case is rotated by a quarter turn, so that ships fly in all directions.
            if encounters.len() % 2 == 1 {
                cells = cells.iter().map(|&(x, y)| (-y, x)).collect();
            }
            encounters.push(Encounter {
                description: format!("Two streams of {}, {gap} cells apart", ship.plural_name),
                expected: oracle::conway_after(&cells, &Space::UNBOUNDED, GENERATIONS),
                initial_cells: cells,
            });
        }
    }
    encounters
});

/// Two opposite streams. The second is rotated by 180 degrees about the origin, and then moved down
/// by `gap`.
fn two_streams(ship: &ShipKind, gap: i64, random: &mut Rng) -> Cells {
    let mut cells = stream_towards_origin(ship, random);
    let second = stream_towards_origin(ship, random);
    cells.extend(second.iter().map(|&(x, y)| (-x, gap - y)));
    cells
}

/// A stream that flies towards the origin. Its ships are spaced at random, from 8 to 23 periods
/// apart, and they all need more than 50 periods to arrive.
fn stream_towards_origin(ship: &ShipKind, random: &mut Rng) -> Cells {
    let (dx, dy) = ship.displacement;
    let mut cells = Cells::new();
    let mut periods_from_origin = 50;
    for _ in 0..SHIPS_PER_STREAM {
        periods_from_origin += random.i64(8..24);
        let position = (-periods_from_origin * dx, -periods_from_origin * dy);
        cells.extend(shifted(&parse_picture(ship.picture), position));
    }
    cells
}

/// For [`Capability::Fast`] on the unbounded plane: two opposite streams of ships give the right
/// cells, whether they pass, graze or collide.
pub fn opposite_streams(
    engine: &mut dyn Engine,
    capabilities: &[Capability],
) -> Result<(), Failure> {
    if !capabilities.contains(&Capability::Fast) || !capabilities.contains(&Capability::Unbounded) {
        return Ok(());
    }
    run_check("opposite_streams", engine, |driver| {
        for encounter in ENCOUNTERS.iter() {
            driver.load(&encounter.initial_cells, &Space::UNBOUNDED)?;
            driver.advance(GENERATIONS)?;
            let heading = format!("{}, at generation {GENERATIONS}", encounter.description);
            driver.require_cells(&encounter.expected, &heading)?;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_pass_at_the_first_three_gaps_and_collide_at_the_last_two() {
        // Streams that have passed each other still have all of their cells.
        let have_passed: Vec<_> = ENCOUNTERS
            .iter()
            .map(|encounter| encounter.expected.len() == encounter.initial_cells.len())
            .collect();
        let for_one_kind_of_ship = [true, true, true, false, false];
        assert_eq!(have_passed, for_one_kind_of_ship.repeat(SHIP_KINDS.len()));
    }
}

//! Checks the shortcuts that two backends take with spaceships, by comparing them with a backend
//! that does not take the same shortcut.
//!
//! - A *stream* is a line of spaceships that follow one another. When two streams pass in opposite
//!   directions, `hashlife` separates them and runs each on its own.
//! - When a spaceship is clear of everything else, `tile` takes it off the grid and moves it by
//!   arithmetic.
//!
//! Both shortcuts must end before the spaceships touch anything.

use fastrand::Rng;
use gol::engines::{DenseEngine, HashLifeEngine, TileEngine};
use gol::{Control, Coordinate, Engine, Error, Pattern, Universe};

use crate::support::{Interruptions, advance_with_interruptions};

/// A spaceship that moves by (`dx`, `dy`) in each period of four generations.
#[derive(Clone, Copy, Debug)]
struct Spaceship {
    picture: &'static str,
    dx: i64,
    dy: i64,
}

const GLIDER: Spaceship = Spaceship {
    picture: ".O.\n\
              ..O\n\
              OOO",
    dx: 1,
    dy: 1,
};

const LIGHTWEIGHT_SPACESHIP: Spaceship = Spaceship {
    picture: ".O..O\n\
              O....\n\
              O...O\n\
              OOOO.",
    dx: -2,
    dy: 0,
};

/// Whether a spaceship flies as it is drawn, or is rotated by 180 degrees to fly the opposite way.
#[derive(Clone, Copy)]
enum Heading {
    Forward,
    Reversed,
}

impl Spaceship {
    fn cells(self) -> Vec<Coordinate> {
        let pattern: Pattern = self.picture.parse().unwrap();
        pattern.cells().unwrap().collect()
    }

    /// The cells of a copy that will reach the point (0, `target_y`) after `periods` periods.
    fn approaching(self, target_y: i64, periods: i64, heading: Heading) -> Vec<Coordinate> {
        let mut cells = Vec::new();
        for cell in self.cells() {
            let x = cell.x - periods * self.dx;
            let y = cell.y - periods * self.dy;
            cells.push(match heading {
                Heading::Forward => Coordinate::new(x, target_y + y),
                Heading::Reversed => Coordinate::new(-x, target_y - y),
            });
        }
        cells
    }
}

/// Two to four parallel streams that fly in both directions, with up to two blocks in their way.
fn random_streams(random: &mut Rng) -> Result<Pattern, Error> {
    let ship = random.choice([GLIDER, LIGHTWEIGHT_SPACESHIP]).unwrap();
    let is_rotated = random.bool();
    // Each stream crosses the y axis within this distance of the origin.
    let spread = random.choice([12, 30, 80, 1200]).unwrap();

    let mut cells = Vec::new();
    let stream_count = random.usize(2..=4);
    let headings = [Heading::Forward, Heading::Reversed].into_iter().cycle();
    for heading in headings.take(stream_count) {
        let target_y = random.i64(-spread..spread);
        // A spaceship with a negative `periods_away` has already crossed the y axis.
        let mut periods_away = random.i64(-500..300);
        let ship_count = random.u8(1..25);
        for _ in 0..ship_count {
            periods_away += random.i64(7..70);
            cells.extend(ship.approaching(target_y, periods_away, heading));
        }
    }

    let block_count = random.u8(..3);
    for _ in 0..block_count {
        // The block is on a path that a stream might take.
        let periods_along_path = random.i64(-1000..1000);
        let target_y = random.i64(-spread..spread);
        let left = periods_along_path * ship.dx;
        let top = target_y + periods_along_path * ship.dy;
        for (x, y) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            cells.push(Coordinate::new(left + x, top + y));
        }
    }

    // Move the whole pattern, and perhaps rotate it by 90 degrees.
    let shift_x = random.i64(-512..512);
    let shift_y = random.i64(-512..512);
    let placed = cells.into_iter().map(|Coordinate { x, y }| {
        if is_rotated {
            Coordinate::new(shift_x - y, shift_y + x)
        } else {
            Coordinate::new(shift_x + x, shift_y + y)
        }
    });
    Pattern::from_cells(placed, &Control::new())
}

/// Loads `seed` into `engine`, and returns what it becomes after `generations`.
fn run_on(engine: &mut dyn Engine, seed: &Universe, generations: u32) -> Result<Universe, Error> {
    let control = Control::new();
    engine.load(seed, &control)?;
    engine.advance(&generations.into(), &control)?;
    engine.snapshot(&control)
}

/// Streams cover too large an area for `dense`, so the expected cells come from `tile`.
#[test]
fn hashlife_is_right_about_streams_that_pass_graze_and_collide() -> Result<(), Error> {
    // The empty string is the infinite plane, which is chosen three times in five.
    const TOPOLOGIES: [&str; 5] = ["", "", "", "P9000,9000", "T9000,9000"];

    let control = Control::new();
    let mut interruptions = Interruptions::default();
    // All the cases share one HashLife engine, which keeps its cache from one load to the next.
    let mut hashlife = HashLifeEngine::new();
    let mut tile = TileEngine::new();
    for case in 0..60 {
        let random = &mut Rng::with_seed(case);
        let topology = random.choice(TOPOLOGIES).unwrap().parse().unwrap();
        let seed = Universe::new(random_streams(random)?).with_topology(topology)?;
        tile.load(&seed, &control)?;
        hashlife.load(&seed, &control)?;
        for _ in 0..3 {
            tile.advance(&random.u32(1..3000).into(), &control)?;
            let expected = tile.snapshot(&control)?;
            let generation = expected.generation();
            if random.bool() {
                advance_with_interruptions(&mut hashlife, generation, random, &mut interruptions);
            } else {
                hashlife.advance(&(generation - hashlife.generation()), &control)?;
            }
            let actual = hashlife.snapshot(&control)?;
            assert!(actual == expected, "case {case}, at {generation}");
            let population = hashlife.population(&control)?;
            assert_eq!(population, expected.pattern().population(), "case {case}");
        }
    }
    // Some runs must have been cancelled, and some must have reached the memory limit.
    assert!(interruptions.has_both_kinds(), "{interruptions:?}");
    Ok(())
}

/// HashLife sorts spaceships by their paths into parallel lanes, 16 cells wide. It must notice a
/// collision even if the two spaceships are in different lanes. So each pair is tried at all 16
/// positions across a lane, and with two timings.
#[test]
fn hashlife_is_right_about_two_spaceships_that_barely_touch_or_miss() -> Result<(), Error> {
    let mut hashlife = HashLifeEngine::new();
    let mut tile = TileEngine::new();
    // A gap is the vertical distance between the paths of the two spaceships, in cells.
    for (ship, gaps) in [(GLIDER, 5..10), (LIGHTWEIGHT_SPACESHIP, 8..13)] {
        for gap in gaps {
            for delay in 0..2 {
                for y in 0..16 {
                    let mut cells = ship.approaching(y, 100, Heading::Forward);
                    cells.extend(ship.approaching(y + gap, 100 + delay, Heading::Reversed));
                    let seed = Universe::new(Pattern::from_cells(cells, &Control::new())?);

                    // The spaceships meet after 100 periods, which is 400 generations.
                    let actual = run_on(&mut hashlife, &seed, 512)?;
                    let expected = run_on(&mut tile, &seed, 512)?;
                    assert!(
                        actual == expected,
                        "{ship:?}: gap {gap}, delay {delay}, y {y}"
                    );
                }
            }
        }
    }
    Ok(())
}

/// The torus spans x from -120 to 119. A spaceship flies north near its right edge, and `tile`
/// takes it off the grid at once. A second one flies west across the left edge, comes in at the
/// right, and runs into the first.
#[test]
fn tile_notices_when_a_lone_spaceship_is_hit_from_across_an_edge() -> Result<(), Error> {
    let mut tile = TileEngine::new();
    let mut dense = DenseEngine::new();
    let ship = LIGHTWEIGHT_SPACESHIP.cells();
    let north_start_x = 111;
    for west_start_x in -117..-105 {
        for north_start_y in 2..10 {
            let flying_west = ship
                .iter()
                .map(|cell| Coordinate::new(west_start_x + cell.x, cell.y));
            // The same spaceship, rotated by 90 degrees.
            let flying_north = ship
                .iter()
                .map(|cell| Coordinate::new(north_start_x - cell.y, north_start_y + cell.x));
            let cells = Pattern::from_cells(flying_west.chain(flying_north), &Control::new())?;
            let seed = Universe::new(cells).with_topology("T240,240".parse().unwrap())?;

            let actual = run_on(&mut tile, &seed, 60)?;
            let expected = run_on(&mut dense, &seed, 60)?;
            assert!(
                actual == expected,
                "west_start_x {west_start_x}, north_start_y {north_start_y}"
            );
        }
    }
    Ok(())
}

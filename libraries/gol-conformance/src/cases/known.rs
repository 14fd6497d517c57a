//! Well-known patterns, with their published behaviour under Conway's rule.
//!
//! Each is written as a picture on one line. `O` is alive, `.` is dead, and a space ends a row.

use crate::oracle::{Cell, Cells};

pub(crate) const BLINKER: &str = "OOO";
pub(crate) const BLOCK: &str = "OO OO";
pub(crate) const GLIDER: &str = ".O. ..O OOO";
pub(crate) const LIGHTWEIGHT_SPACESHIP: &str = ".O..O O.... O...O OOOO.";

/// [`GLIDER`] moves one cell right and one cell down in this many generations.
pub(crate) const GLIDER_PERIOD: u64 = 4;

pub(crate) const R_PENTOMINO: &str = ".OO OO. .O.";
/// The generation at which the R-pentomino settles.
pub(crate) const R_PENTOMINO_LIFESPAN: u64 = 1103;
pub(crate) const R_PENTOMINO_FINAL_POPULATION: usize = 116;

pub(crate) const DIEHARD: &str = "......O. OO...... .O...OOO";
/// The first generation at which Diehard has no alive cells.
pub(crate) const DIEHARD_LIFESPAN: u64 = 130;
/// The side of a torus on which Diehard has room to run as it does on the plane.
pub(crate) const DIEHARD_TORUS_SIDE: i64 = 64;

/// A pattern that comes back to its own shape: a still life, an oscillator or a spaceship.
pub(crate) struct PeriodicPattern {
    pub(crate) name: &'static str,
    pub(crate) picture: &'static str,
    /// The number of generations after which the shape comes back.
    pub(crate) period: u64,
    /// How far the pattern moves in one period.
    pub(crate) displacement: Cell,
}

impl PeriodicPattern {
    const fn stationary(name: &'static str, picture: &'static str, period: u64) -> Self {
        Self {
            name,
            picture,
            period,
            displacement: (0, 0),
        }
    }
}

pub(crate) const PERIODIC_PATTERNS: [PeriodicPattern; 8] = [
    PeriodicPattern::stationary("block", BLOCK, 1),
    PeriodicPattern::stationary("beehive", ".OO. O..O .OO.", 1),
    PeriodicPattern::stationary("boat", "OO. O.O .O.", 1),
    PeriodicPattern::stationary("blinker", BLINKER, 2),
    PeriodicPattern::stationary("toad", ".OOO OOO.", 2),
    PeriodicPattern::stationary("pentadecathlon", "..O....O.. OO.OOOO.OO ..O....O..", 15),
    PeriodicPattern {
        name: "glider",
        picture: GLIDER,
        period: GLIDER_PERIOD,
        displacement: (1, 1),
    },
    PeriodicPattern {
        name: "lightweight spaceship",
        picture: LIGHTWEIGHT_SPACESHIP,
        period: 4,
        displacement: (-2, 0),
    },
];

/// The alive cells of a one-line picture, whose first symbol is at the origin.
pub(crate) fn parse_picture(picture: &str) -> Cells {
    let mut cells = Cells::new();
    for (y, row) in picture.split(' ').enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            if symbol == 'O' {
                cells.insert((x as i64, y as i64));
            }
        }
    }
    cells
}

//! What the checks are tried on: known patterns, seeded random ones, and the grids that they lie
//! on.

use std::ops::Range;

use fastrand::Rng;
use gol_core::{Control, Coordinate, Error, Pattern, Position, Raster, Topology};

use crate::Capability;
use crate::fault::Fault;
use crate::oracle::{Cell, Cells, Shape, Space};

pub(crate) const GLIDER: &str = ".O. ..O OOO";
pub(crate) const LIGHTWEIGHT: &str = ".O..O O.... O...O OOOO.";
pub(crate) const R_PENTOMINO: &str = ".OO OO. .O.";
pub(crate) const DIEHARD: &str = "......O. OO...... .O...OOO";

/// Patterns that come back, with their published period and displacement.
pub(crate) const PERIODIC: [(&str, &str, u32, Cell); 8] = [
    ("block", "OO OO", 1, (0, 0)),
    ("beehive", ".OO. O..O .OO.", 1, (0, 0)),
    ("boat", "OO. O.O .O.", 1, (0, 0)),
    ("blinker", "OOO", 2, (0, 0)),
    ("toad", ".OOO OOO.", 2, (0, 0)),
    (
        "pentadecathlon",
        "..O....O.. OO.OOOO.OO ..O....O..",
        15,
        (0, 0),
    ),
    ("glider", GLIDER, 4, (1, 1)),
    ("lightweight spaceship", LIGHTWEIGHT, 4, (-2, 0)),
];

/// Rows are separated by blanks.
pub(crate) fn drawn(picture: &str) -> Cells {
    let rows = picture.split(' ').zip(0..);
    rows.flat_map(|(row, y)| {
        row.chars()
            .zip(0..)
            .filter(|&(cell, _)| cell == 'O')
            .map(move |(_, x)| (x, y))
    })
    .collect()
}

pub(crate) fn moved(cells: &Cells, (dx, dy): Cell) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

pub(crate) fn pattern(cells: &Cells) -> Result<Pattern, Error> {
    Pattern::from_cells(
        cells.iter().map(|&cell| Coordinate::from(cell)),
        &Control::new(),
    )
}

pub(crate) fn cell(position: &impl Position) -> Cell {
    (
        position.x().unwrap_or(i64::MAX),
        position.y().unwrap_or(i64::MAX),
    )
}

pub(crate) fn lit_pixels(raster: &Raster) -> Cells {
    let rows = raster.rows().zip(0..);
    rows.flat_map(|(row, y)| {
        (0..)
            .zip(row)
            .filter(|(_, lit)| **lit != 0)
            .map(move |(x, _)| (x, y))
    })
    .collect()
}

pub(crate) fn topology(space: &Space) -> Result<Topology, Fault> {
    space
        .suffix()
        .parse()
        .map_err(|error| Fault::new(format!("{error}")))
}

/// The unbounded plane if the backend has that, or else a torus of this size.
pub(crate) fn default_space(capabilities: &[Capability], side: i64) -> Space {
    if capabilities.contains(&Capability::Unbounded) {
        Space::UNBOUNDED
    } else {
        Space {
            shape: Shape::Torus(0, 0),
            width: side,
            height: side,
        }
    }
}

/// A cell that is far from every edge, axis and likely seam, and is not its own mirror image in the
/// diagonal.
pub(crate) fn middle(space: &Space) -> Cell {
    let [columns, rows] = space.ends();
    let middle =
        |ends: Option<Range<i64>>, open| ends.map_or(open, |ends| (ends.start + ends.end) / 2);
    match (middle(columns, 20), middle(rows, 12)) {
        (x, y) if x == y && space.contains((x + 1, y)) => (x + 1, y),
        middle => middle,
    }
}

/// The cells, wrapped round onto the grid whether or not its edges are joined.
pub(crate) fn folded(cells: &Cells, space: &Space) -> Cells {
    let [columns, rows] = space.ends();
    let fold = |at: i64, ends: &Option<Range<i64>>| match ends {
        Some(ends) => ends.start + (at - ends.start).rem_euclid(ends.end - ends.start),
        None => at,
    };
    cells
        .iter()
        .map(|&(x, y)| (fold(x, &columns), fold(y, &rows)))
        .collect()
}

/// A picture, in the middle of the grid.
pub(crate) fn in_the_middle(picture: &str, space: &Space) -> Cells {
    folded(&moved(&drawn(picture), middle(space)), space)
}

/// A seeded source of chance for each of this many cases. A large board gets fewer, because each
/// costs more.
pub(crate) fn random_cases(count: u64, space: &Space) -> impl Iterator<Item = Rng> + use<> {
    let area = if space.is_board() {
        (space.width * space.height) as u64
    } else {
        1
    };
    (1..=(count * 4096 / area).clamp(2, count)).map(Rng::with_seed)
}

/// Up to about 50 cells in a square of ten: within 16 cells of the origin, or anywhere on a board
/// and across its edges.
pub(crate) fn soup(random: &mut Rng, space: &Space) -> Cells {
    let cells = (0..random.u8(..70))
        .map(|_| (random.i64(0..10), random.i64(0..10)))
        .collect();
    let mut start = |size: i64| {
        if space.is_board() {
            random.i64(-9..size)
        } else {
            random.i64(-16..6)
        }
    };
    folded(
        &moved(&cells, (start(space.width), start(space.height))),
        space,
    )
}

/// Soups across each edge of a finite grid, and then across the corners.
pub(crate) fn soups_on_edges(space: &Space) -> [Cells; 3] {
    let (columns, rows) = space.reach(&Cells::new(), 0);
    let (x, y) = middle(space);
    [
        (columns.start, y),
        (x, rows.start),
        (columns.start, rows.start),
    ]
    .map(|(x, y)| {
        folded(
            &scattered(x - 4..x + 4, y - 4..y + 4, &mut Rng::with_seed(1), 3),
            space,
        )
    })
}

/// A grid of any kind, with cells all over it. Sizes lie on both sides of the word sizes.
pub(crate) fn populated_space(random: &mut Rng) -> (Space, Cells) {
    let [width, height] = [(); 2].map(|()| {
        let sizes = [1..12, 1..12, 1..12, 30..35, 62..67, 110..135];
        let size = sizes[random.usize(..sizes.len())].clone();
        random.i64(size)
    });
    let shift = random.i64(-40..40);
    let (shape, width, height) = match random.u8(..14) {
        0..3 => (Shape::Plane, 0, 0),
        3 | 4 => (Shape::Plane, width, height),
        5 | 6 => (Shape::Torus(0, 0), width, height),
        7 => (
            if shift < 0 {
                Shape::Plane
            } else {
                Shape::Torus(0, 0)
            },
            width * (shift & 1),
            height * (!shift & 1),
        ),
        8 => (Shape::Torus(shift % width, 0), width, height),
        9 => (Shape::Torus(0, shift % height), width, height),
        10 => (Shape::KleinEnds(shift & !width & 1), width, height),
        11 => (Shape::KleinSides(shift & !height & 1), width, height),
        12 => (Shape::Cross, width, height),
        _ => (Shape::Sphere, width, width),
    };
    let space = Space {
        shape,
        width,
        height,
    };
    let (columns, rows) = space.reach(&Cells::from([(-9, -52), (50, 5)]), 0);
    let density = random.u8(1..4);
    (space, scattered(columns, rows, random, density))
}

/// About `density` cells in eight are alive.
pub(crate) fn scattered(
    columns: Range<i64>,
    rows: Range<i64>,
    random: &mut Rng,
    density: u8,
) -> Cells {
    columns
        .flat_map(|x| rows.clone().map(move |y| (x, y)))
        .filter(|_| random.u8(..8) < density)
        .collect()
}

//! Random cells and random grids. A **soup** is a patch of cells that are alive at random.
//!
//! A **board** is the grid of a backend that has only one fixed size. `docs/rules.md` describes the
//! other kinds of grid.
//!
//! Every generator is seeded, so the suite runs the same cases each time.

use std::ops::Range;

use fastrand::Rng;

use super::placement::middle;
use crate::oracle::{Cells, Region, Space, Surface, shifted};

/// One seeded generator for each of `max_cases` cases.
///
/// A tick of a board costs time for every cell, so a board larger than 64x64 gets fewer cases in
/// proportion to its area, though never fewer than two.
pub(crate) fn case_generators(max_cases: u64, space: &Space) -> impl Iterator<Item = Rng> + use<> {
    const MAX_AREA_FOR_ALL_CASES: u64 = 64 * 64;
    const MIN_CASES: u64 = 2;
    let mut cases = max_cases;
    if space.is_board() {
        let area = (space.width * space.height) as u64;
        cases = (max_cases * MAX_AREA_FOR_ALL_CASES / area).clamp(MIN_CASES, max_cases);
    }
    (1..=cases).map(Rng::with_seed)
}

/// A soup that fills `region`. Each cell is alive with a chance of `alive_in_eight` in eight.
pub(crate) fn soup_in(region: &Region, alive_in_eight: u8, random: &mut Rng) -> Cells {
    region
        .cells_by_column()
        .filter(|_| random.u8(..8) < alive_in_eight)
        .collect()
}

/// A soup of up to about 50 cells in a 10x10 square. On a board it lies anywhere, even across an
/// edge. On any other grid it lies within 16 cells of the origin.
pub(crate) fn small_soup(random: &mut Rng, space: &Space) -> Cells {
    const SIDE: i64 = 10;
    const MAX_DISTANCE_FROM_ORIGIN: i64 = 16;
    // The same cell may be picked several times, so 70 picks give about 50 different cells.
    let picks = random.u8(..70);
    let mut cells = Cells::new();
    for _ in 0..picks {
        cells.insert((random.i64(0..SIDE), random.i64(0..SIDE)));
    }

    let (lefts, tops) = if space.is_board() {
        // If the square starts at `min`, only its last column or last row is on the board.
        let min = -(SIDE - 1);
        (min..space.width, min..space.height)
    } else {
        let near_origin = -MAX_DISTANCE_FROM_ORIGIN..MAX_DISTANCE_FROM_ORIGIN - SIDE;
        (near_origin.clone(), near_origin)
    };
    let top_left = (random.i64(lefts), random.i64(tops));
    space.wrap_all(&shifted(&cells, top_left))
}

/// Three 8x8 soups that straddle the edges of a finite grid: the left and right edges, the top and
/// bottom edges, and all four corners.
pub(crate) fn soups_on_edges(space: &Space) -> [Cells; 3] {
    let (middle_x, middle_y) = middle(space);
    let centres = [
        (space.left(), middle_y),
        (middle_x, space.top()),
        (space.left(), space.top()),
    ];
    let alive_in_eight = 3;
    centres.map(|(x, y)| {
        let square = Region::new(x - 4..x + 4, y - 4..y + 4);
        let soup = soup_in(&square, alive_in_eight, &mut Rng::with_seed(1));
        space.wrap_all(&soup)
    })
}

/// A random grid, which is never a board, and a soup that covers it from edge to edge.
pub(crate) fn random_space_with_soup(random: &mut Rng) -> (Space, Cells) {
    // Along an axis that has no edges, the soup covers this range instead. Both ranges cross 0, and
    // neither ends at a multiple of 8.
    const UNBOUNDED_COLUMNS: Range<i64> = -9..51;
    const UNBOUNDED_ROWS: Range<i64> = -52..6;

    let space = random_space(random);
    let region = Region {
        columns: space.columns().unwrap_or(UNBOUNDED_COLUMNS),
        rows: space.rows().unwrap_or(UNBOUNDED_ROWS),
    };
    let alive_in_eight = random.u8(1..4);
    (space, soup_in(&region, alive_in_eight, random))
}

fn random_space(random: &mut Rng) -> Space {
    let width = random_side(random);
    let height = random_side(random);
    // A shifted torus moves a cell sideways by this much as it crosses an edge.
    let shift = random.i64(-40..40);
    // The other kinds of grid use the sign and the parity of `shift` as two coin tosses.
    let first_toss = shift < 0;
    let second_toss = shift % 2 != 0;
    // A Klein bottle is shifted only by 1, and only along a side of even length.
    let klein_shift = |side: i64| i64::from(second_toss && side % 2 == 0);
    let finite = |surface| Space::new(surface, width, height);

    // The unbounded plane has 3 chances in 14, the plain plane and torus have 2 each, and every
    // other kind has 1.
    match random.u8(..14) {
        0..3 => Space::UNBOUNDED,
        3 | 4 => finite(Surface::Plane),
        5 | 6 => finite(Surface::Torus),
        // A strip is infinite along one axis.
        7 => {
            let surface = if first_toss {
                Surface::Plane
            } else {
                Surface::Torus
            };
            if second_toss {
                Space::new(surface, width, Space::INFINITE)
            } else {
                Space::new(surface, Space::INFINITE, height)
            }
        }
        8 => finite(Surface::torus_shifted_by(shift % width, 0)),
        9 => finite(Surface::torus_shifted_by(0, shift % height)),
        10 => finite(Surface::KleinMirroringX {
            shift: klein_shift(width),
        }),
        11 => finite(Surface::KleinMirroringY {
            shift: klein_shift(height),
        }),
        12 => finite(Surface::Cross),
        _ => Space::new(Surface::Sphere, width, width),
    }
}

/// A random width or height. Half of the results are below 12. The others are near 32, 64 or 128,
/// where a row starts to need another machine word.
fn random_side(random: &mut Rng) -> i64 {
    let range = choose(&[1..12, 1..12, 1..12, 30..35, 62..67, 110..135], random);
    random.i64(range)
}

/// One of the options, all equally likely.
pub(crate) fn choose<T: Clone>(options: &[T], random: &mut Rng) -> T {
    options[random.usize(..options.len())].clone()
}

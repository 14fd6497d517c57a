//! Checks that a pattern runs correctly in any orientation and in any place, and above all across a
//! **seam**: a line where one of a backend's words or tiles ends and the next begins.
//!
//! The patterns are **soups**, which are patches of random cells. A **board** is the grid of a
//! backend that has only one fixed size.

use fastrand::Rng;

use crate::cases::placement::middle;
use crate::cases::random::{case_generators, choose, small_soup, soup_in};
use crate::fault::CheckResult;
use crate::grid::declared::DeclaredBackend;
use crate::grid::diagnosis::check_on_cells;
use crate::grid::erased::AnyBackend;
use crate::oracle::{Cell, Cells, Region, Space, shifted};

/// Distances from the origin at which a backend is likely to have a seam, or to overflow an
/// integer. The last is just inside the limit of the unbounded plane, with room for a soup.
const LIKELY_SEAMS: [i64; 11] = [
    0,
    32,
    48,
    64,
    96,
    128,
    1 << 16,
    1 << 31,
    1 << 32,
    1 << 48,
    (1 << 62) - 32,
];

const GENERATIONS_PER_RUN: u64 = 3;

/// Runs soups that are rotated, reflected, and moved onto likely seams.
pub(in crate::grid) fn orientations_and_seams(declared: &DeclaredBackend) -> CheckResult {
    // A row of this torus is one cell too long for a 64-bit word.
    const TORUS_SIDE: i64 = 65;
    let space = declared.own_space_or_torus(TORUS_SIDE);
    if space.is_board() {
        check_bands(declared.backend, &space)?;
    }
    // A board needs fewer cases, because the bands have already crossed all of its seams.
    let case_count = if space.is_board() { 16 } else { 64 };
    for mut random in case_generators(case_count, &space) {
        let soup = small_soup(&mut random, &space);
        let orientation = random.u8(..8);
        let oriented = soup.iter().map(|&cell| orient(cell, orientation)).collect();
        let offset = (random_seam(&mut random), random_seam(&mut random));
        check_run(declared.backend, &shifted(&oriented, offset), &space)?;
    }
    Ok(())
}

/// Runs soups that are bands, 6 cells thick, across the board's whole width or height, because a
/// board may have a seam anywhere. The bands lie first along its edges, and then through its
/// middle.
fn check_bands(backend: AnyBackend, board: &Space) -> CheckResult {
    const DENSITY_IN_EIGHTHS: u8 = 3;
    let mut random = Rng::with_seed(1);
    for (x, y) in [(0, 0), middle(board)] {
        let horizontal = Region::new(0..board.width, y - 3..y + 3);
        let vertical = Region::new(x - 3..x + 3, 0..board.height);
        for band in [horizontal, vertical] {
            let soup = soup_in(&band, DENSITY_IN_EIGHTHS, &mut random);
            check_run(backend, &soup, board)?;
        }
    }
    Ok(())
}

/// Applies one of the eight rotations and reflections, which the three bits of `orientation`
/// choose.
fn orient((mut x, mut y): Cell, orientation: u8) -> Cell {
    const MIRROR_X: u8 = 0b001;
    const MIRROR_Y: u8 = 0b010;
    const SWAP_AXES: u8 = 0b100;
    if orientation & SWAP_AXES != 0 {
        (x, y) = (y, x);
    }
    if orientation & MIRROR_X != 0 {
        x = -x;
    }
    if orientation & MIRROR_Y != 0 {
        y = -y;
    }
    (x, y)
}

/// The coordinate of a likely seam, on either side of the origin.
fn random_seam(random: &mut Rng) -> i64 {
    let distance = choose(&LIKELY_SEAMS, random);
    let sign = choose(&[-1, 1], random);
    sign * distance
}

/// Wraps the cells onto the grid, and compares their next few generations with the oracle's.
fn check_run(backend: AnyBackend, cells: &Cells, space: &Space) -> CheckResult {
    check_on_cells(backend, &space.wrap_all(cells), space, &|grid| {
        grid.verified_run(GENERATIONS_PER_RUN)?;
        Ok(())
    })
}

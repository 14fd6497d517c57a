//! Checks what an engine reports besides its cells: the population of each generation, and
//! **rasters**, which are pictures of part of the grid with one pixel for each square of cells.
//!
//! The cases are **soups**, which are small patches of random cells.

use gol_core::{BigUint, Coordinate, Engine, Viewport};

use super::driver::{Driver, run_check};
use super::oracle_cache;
use crate::cases::placement::unbounded_or_torus;
use crate::cases::random::{case_generators, small_soup};
use crate::convert::{lit_pixels, to_cell};
use crate::fault::CheckResult;
use crate::oracle::{Cell, Cells, Region, Rule, Space, shifted};
use crate::require::{require, require_equal, require_same_cells};
use crate::shrink::check_and_shrink;
use crate::{Capability, Failure};

/// The size of the rasters that are checked, in pixels. The sides differ, to catch an engine that
/// mixes them up.
const RASTER_WIDTH: u32 = 70;
const RASTER_HEIGHT: u32 = 90;

/// `advance_counting` gives the population of every generation, and ends with the right cells.
pub fn populations(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    const CASES: u64 = 4;
    const TORUS_SIDE: i64 = 64;
    let space = unbounded_or_torus(capabilities, TORUS_SIDE);
    run_check("populations", engine, |driver| {
        for mut random in case_generators(CASES, &space) {
            let mut cells = small_soup(&mut random, &space);
            driver.load(&cells, &space)?;
            let short_run = random.u64(..4);
            let long_run = random.u64(16..24);
            for generations in [short_run, long_run] {
                let mut expected = Vec::new();
                for _ in 0..generations {
                    let one_generation = 0..1;
                    cells = oracle_cache::run(&cells, &Rule::conway(), &space, one_generation);
                    expected.push(BigUint::from(cells.len()));
                }
                let got = driver.advance_counting(generations)?;
                require_equal(got, expected, "The list from `advance_counting`")?;
                driver.require_cells(&cells, "After `advance_counting`")?;
            }
        }
        Ok(())
    })
}

/// A raster lights exactly the pixels that cover an alive cell, at any scale.
pub fn views(engine: &mut dyn Engine, capabilities: &[Capability]) -> Result<(), Failure> {
    const CASES: u64 = 48;
    // Each case is a soup and a distant copy of it, so a viewport often misses one of the two.
    const COPY_OFFSET: Cell = (-50, 60);
    // The torus is large enough to hold both.
    const TORUS_SIDE: i64 = 160;
    let space = unbounded_or_torus(capabilities, TORUS_SIDE);
    run_check("views", engine, |driver| {
        for mut random in case_generators(CASES, &space) {
            let mut cells = small_soup(&mut random, &space);
            cells.extend(shifted(&cells, COPY_OFFSET));

            // A pixel is 2^scale cells wide. The viewport's top left corner is usually above the
            // cells and to their left.
            let scale = random.u32(..9);
            let x = random.i64(-100..10);
            let y = random.i64(-100..10);
            let corner = Coordinate::new(x.into(), y.into());
            let viewport = Viewport::new(&corner, scale, RASTER_WIDTH, RASTER_HEIGHT);
            // A viewport may move its corner to line up with its pixels, but by less than a pixel.
            require(
                pixel_of((x, y), &viewport) == (0, 0),
                "The first pixel does not cover the corner.",
            )?;

            check_and_shrink(&cells, &space, |cells| {
                check_raster(driver, cells, &space, &viewport)
            })?;
        }
        Ok(())
    })
}

fn check_raster(
    driver: &mut Driver<'_>,
    cells: &Cells,
    space: &Space,
    viewport: &Viewport,
) -> CheckResult {
    driver.load(cells, space)?;
    let raster = driver.query("raster", |engine, control| engine.raster(viewport, control))?;

    let all_pixels = Region::new(0..RASTER_WIDTH.into(), 0..RASTER_HEIGHT.into());
    let expected = cells
        .iter()
        .map(|&cell| pixel_of(cell, viewport))
        .filter(|&pixel| all_pixels.contains(pixel))
        .collect();
    let heading = format!(
        "The pixels of a raster from {:?}, at scale {}",
        to_cell(&viewport.corner()),
        viewport.scale()
    );
    let no_earlier_generation = None;
    require_same_cells(
        &lit_pixels(&raster),
        &expected,
        no_earlier_generation,
        &Space::UNBOUNDED,
        &heading,
    )
}

/// The column and row of the pixel that covers a cell. A pixel is 2^scale cells wide.
fn pixel_of((x, y): Cell, viewport: &Viewport) -> Cell {
    let (left, top) = to_cell(&viewport.corner());
    let scale = viewport.scale();
    ((x - left) >> scale, (y - top) >> scale)
}

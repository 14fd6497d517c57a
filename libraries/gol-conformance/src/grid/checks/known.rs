//! Checks a grid against the published behaviour of well-known patterns.

use std::cell::RefCell;

use crate::cases::known::{
    DIEHARD, DIEHARD_LIFESPAN, DIEHARD_TORUS_SIDE, PERIODIC_PATTERNS, R_PENTOMINO,
    R_PENTOMINO_FINAL_POPULATION, R_PENTOMINO_LIFESPAN,
};
use crate::cases::placement::picture_at_middle;
use crate::fault::CheckResult;
use crate::grid::declared::DeclaredBackend;
use crate::grid::diagnosis::check_on_cells;
use crate::grid::erased::AnyBackend;
use crate::oracle::{Cells, Space, shifted};
use crate::require::require;

/// Diehard is not run on a finite grid with more cells than this, because each of its 130 ticks
/// would cost time for every cell.
const MAX_AREA_FOR_DIEHARD: i64 = 256 * 256;

/// A pattern, and what is published about one of its later generations.
struct PublishedRun<'a> {
    name: &'a str,
    picture: &'a str,
    generations: u64,
    is_published_result: &'a dyn Fn(&Cells) -> bool,
}

/// Runs each periodic pattern for one period, and two long-lived patterns until they settle.
pub(in crate::grid) fn known_patterns(declared: &DeclaredBackend) -> CheckResult {
    let space = declared.own_space_or_torus(DIEHARD_TORUS_SIDE);
    for pattern in &PERIODIC_PATTERNS {
        let expected = shifted(
            &picture_at_middle(pattern.picture, &space),
            pattern.displacement,
        );
        let one_period = PublishedRun {
            name: pattern.name,
            picture: pattern.picture,
            generations: pattern.period,
            is_published_result: &|cells| *cells == expected,
        };
        one_period.check(declared.backend, &space)?;
    }
    if !space.is_finite() || space.width * space.height <= MAX_AREA_FOR_DIEHARD {
        let diehard = PublishedRun {
            name: "diehard",
            picture: DIEHARD,
            generations: DIEHARD_LIFESPAN,
            is_published_result: &Cells::is_empty,
        };
        diehard.check(declared.backend, &space)?;
    }
    // On any other grid, the R-pentomino's gliders would reach an edge.
    if space == Space::UNBOUNDED {
        let r_pentomino = PublishedRun {
            name: "R-pentomino",
            picture: R_PENTOMINO,
            generations: R_PENTOMINO_LIFESPAN,
            is_published_result: &|cells| cells.len() == R_PENTOMINO_FINAL_POPULATION,
        };
        r_pentomino.check(declared.backend, &space)?;
    }
    Ok(())
}

impl PublishedRun<'_> {
    /// Compares each generation with this crate's own slow and obvious Life. Also compares the last
    /// generation with the published result.
    fn check(&self, backend: AnyBackend, space: &Space) -> CheckResult {
        let seed = picture_at_middle(self.picture, space);
        let last_generation = RefCell::new(None);
        check_on_cells(backend, &seed, space, &|grid| {
            *last_generation.borrow_mut() = grid.verified_run(self.generations)?;
            Ok(())
        })?;

        // On a backend's own board of fixed size, the edges may be in the pattern's way. So the
        // published result does not apply.
        if space.is_board() {
            return Ok(());
        }
        // A slow backend may run out of time before the last generation. That is not a failure.
        let Some(cells) = last_generation.into_inner() else {
            return Ok(());
        };
        let finding = format!("The {} is not as published.", self.name);
        require((self.is_published_result)(&cells), &finding)
    }
}

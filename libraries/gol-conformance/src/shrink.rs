//! Shrinks a failing case: removes alive cells for as long as the check still fails in the same
//! way, so that the report shows only the cells that matter.

use std::time::{Duration, Instant};

use crate::fault::{CheckResult, Fault};
use crate::oracle::{Cells, Space};

/// Shrinking stops after this long, so that a slow backend gets its report too. A shorter time
/// would leave more cells in the report.
const MAX_SHRINK_TIME: Duration = Duration::from_secs(2);

/// Shrinking begins by cropping the case around the cell that came out wrong, to each of these
/// distances in turn. Cropping is cheap, and often removes nearly everything. A distance of 1 is
/// enough for a fault in a single tick.
const CROP_DISTANCES: [u64; 3] = [40, 4, 1];

/// Alive cells that make a check fail, and the fault that the check gave.
pub(crate) struct FailingCase {
    pub(crate) cells: Cells,
    pub(crate) fault: Fault,
}

/// Runs `check` on `cells`. If it fails, returns the fault of the smallest failing case found.
pub(crate) fn check_and_shrink(
    cells: &Cells,
    space: &Space,
    mut check: impl FnMut(&Cells) -> CheckResult,
) -> CheckResult {
    let Err(fault) = check(cells) else {
        return Ok(());
    };
    let cells = cells.clone();
    let smallest = shrink(FailingCase { cells, fault }, check);
    Err(smallest.fault.with_default_figure(&smallest.cells, space))
}

/// The smallest subset of the case's cells that was found to fail `check` in the same way.
pub(crate) fn shrink(case: FailingCase, check: impl FnMut(&Cells) -> CheckResult) -> FailingCase {
    let mut shrinker = Shrinker {
        smallest: case,
        check,
        started: Instant::now(),
    };
    shrinker.crop_around_wrong_cell();
    shrinker.remove_ever_shorter_chunks();
    shrinker.smallest
}

struct Shrinker<F> {
    /// The smallest failing case so far.
    smallest: FailingCase,
    check: F,
    started: Instant,
}

impl<F: FnMut(&Cells) -> CheckResult> Shrinker<F> {
    fn crop_around_wrong_cell(&mut self) {
        for distance in CROP_DISTANCES {
            let Some((wrong_x, wrong_y)) = self.smallest.fault.focus() else {
                return;
            };
            let mut nearby = self.smallest.cells.clone();
            nearby.retain(|(x, y)| x.abs_diff(wrong_x).max(y.abs_diff(wrong_y)) <= distance);
            self.accept_if_failing(nearby);
        }
    }

    /// Tries removing each half of the cells, then each quarter, and so on down to single cells.
    fn remove_ever_shorter_chunks(&mut self) {
        let mut chunk_length = self.smallest.cells.len().div_ceil(2);
        while chunk_length > 0 {
            let length_before = self.smallest.cells.len();
            self.remove_chunks(chunk_length);
            // Once a cell has gone, a cell that was tried before it may be removable too. So the
            // pass over single cells is repeated until it removes nothing.
            let repeat_pass = chunk_length == 1 && self.smallest.cells.len() < length_before;
            if !repeat_pass {
                chunk_length /= 2;
            }
        }
    }

    /// Tries removing each chunk of consecutive cells in turn.
    fn remove_chunks(&mut self, chunk_length: usize) {
        let mut start = 0;
        while start < self.smallest.cells.len() && self.has_time_left() {
            let before_chunk = self.smallest.cells.iter().take(start);
            let after_chunk = self.smallest.cells.iter().skip(start + chunk_length);
            let remaining = before_chunk.chain(after_chunk).copied().collect();
            let was_removed = self.accept_if_failing(remaining);
            // After a removal, the next chunk has moved up to `start`.
            if !was_removed {
                start += chunk_length;
            }
        }
    }

    /// Accepts `cells` as the new smallest case if they are fewer than before and still fail in the
    /// same way. Returns whether they were accepted.
    fn accept_if_failing(&mut self, cells: Cells) -> bool {
        if cells.len() >= self.smallest.cells.len() || !self.has_time_left() {
            return false;
        }
        match (self.check)(&cells) {
            Err(fault) if fault.kind == self.smallest.fault.kind => {
                self.smallest = FailingCase { cells, fault };
                true
            }
            _ => false,
        }
    }

    fn has_time_left(&self) -> bool {
        self.started.elapsed() < MAX_SHRINK_TIME
    }
}

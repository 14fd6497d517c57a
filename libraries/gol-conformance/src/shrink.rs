//! Cuts a failing case down to the fewest cells that fail in the same way.

use std::time::{Duration, Instant};

use crate::fault::{Fault, Outcome};
use crate::oracle::{Cells, Space};

/// After this long the case is shown as it stands, so that a slow backend gets its answer too.
const MAX_TIME: Duration = Duration::from_secs(2);

/// Tries a check, and if it fails reports the smallest case that does.
pub(crate) fn try_and_shrink(
    cells: &Cells,
    space: &Space,
    mut check: impl FnMut(&Cells) -> Outcome,
) -> Outcome {
    check(cells).map_err(|fault| {
        let (cells, fault) = shrink(cells.clone(), fault, check);
        fault.showing(&cells, space)
    })
}

/// Tries the cells near the wrong one, and then takes out ever shorter runs of cells, down to
/// single ones.
pub(crate) fn shrink(
    cells: Cells,
    fault: Fault,
    mut check: impl FnMut(&Cells) -> Outcome,
) -> (Cells, Fault) {
    let started = Instant::now();
    let mut case = (cells, fault);
    let mut cut_to = |case: &mut (Cells, Fault), fewer: Cells| {
        let is_worth_trying = fewer.len() < case.0.len() && started.elapsed() < MAX_TIME;
        let fault = is_worth_trying
            .then(|| check(&fewer).err())
            .flatten()
            .filter(|fault| fault.kind == case.1.kind);
        fault.map(|fault| *case = (fewer, fault)).is_some()
    };
    for reach in [40, 4, 1] {
        let Some((x, y)) = case.1.figure.as_ref().map(|figure| figure.focus) else {
            break;
        };
        let near = case
            .0
            .iter()
            .copied()
            .filter(|cell| cell.0.abs_diff(x).max(cell.1.abs_diff(y)) <= reach)
            .collect();
        cut_to(&mut case, near);
    }
    let mut run = case.0.len().div_ceil(2);
    while run > 0 {
        let mut start = 0;
        let size = case.0.len();
        while start < case.0.len() && started.elapsed() < MAX_TIME {
            let rest = case
                .0
                .iter()
                .take(start)
                .chain(case.0.iter().skip(start + run))
                .copied()
                .collect();
            if !cut_to(&mut case, rest) {
                start += run;
            }
        }
        // Taking one cell out may have freed another.
        run = if run == 1 && case.0.len() < size {
            1
        } else {
            run / 2
        };
    }
    case
}

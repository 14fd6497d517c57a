//! Turns a failed case into one short report: the fewest cells that show it, and its likely cause.

use super::erased::AnyBackend;
use super::sample::Sample;
use super::{causes, edge_causes};
use crate::cases::{folded, middle, moved, random_cases, soup};
use crate::fault::{Fault, Kind, Outcome};
use crate::oracle::{Cells, Space};
use crate::shrink::shrink;

/// On a smaller grid, the middle is too near the edges to tell them apart.
const MIN_SIDE: i64 = 8;

pub(super) fn on_soups(
    backend: AnyBackend,
    count: u64,
    space: &Space,
    check: &dyn Fn(Sample) -> Outcome,
) -> Outcome {
    random_cases(count, space)
        .try_for_each(|mut random| on_cells(backend, &soup(&mut random, space), space, check))
}

/// Tries a check on a new grid of these cells.
pub(super) fn on_cells(
    backend: AnyBackend,
    cells: &Cells,
    space: &Space,
    check: &dyn Fn(Sample) -> Outcome,
) -> Outcome {
    let check = |cells: &Cells| check(Sample::new(backend, cells, space)?);
    let Err(fault) = check(cells) else {
        return Ok(());
    };
    // One tick of a new grid is the simplest report, so it is told if it goes wrong too.
    let one_tick = |cells: &Cells| Sample::new(backend, cells, space)?.tick().map(drop);
    let before = fault
        .figure
        .as_ref()
        .and_then(|figure| figure.before.clone())
        .unwrap_or_else(|| cells.clone());
    Err(match one_tick(&before) {
        Err(fault) => explain(backend, before, fault, space, &one_tick),
        Ok(()) => explain(backend, cells.clone(), fault, space, &check),
    })
}

fn explain(
    backend: AnyBackend,
    cells: Cells,
    fault: Fault,
    space: &Space,
    check: &dyn Fn(&Cells) -> Outcome,
) -> Fault {
    let (cells, fault) = shrink(cells, fault, check);
    let fault = if cells.is_empty() {
        fault.saying("It happens even with no alive cell.")
    } else {
        fault
    };
    let fault = fault.showing(&cells, space);
    if fault.is_explained() || fault.kind == Kind::Other {
        return fault;
    }
    if space.wraps()
        && [space.width, space.height]
            .iter()
            .any(|side| (1..3).contains(side))
    {
        return fault
            .hinting("On so narrow a torus, one cell is another's neighbour more than once. Each time counts.");
    }
    if [space.width, space.height]
        .iter()
        .any(|side| (1..MIN_SIDE).contains(side))
    {
        let advice = "On a board of 8x8 or more, the suite can tell the edges from the middle, and so name a cause.";
        return if space.is_board() {
            fault.hinting(advice)
        } else {
            fault
        };
    }
    if let Some(cause) = causes::likely_cause(backend, space) {
        return fault.hinting(format!("Likely cause: {cause}"));
    }
    let (x, y) = middle(space);
    let (from_x, from_y) = cells.first().copied().unwrap_or_default();
    let is_right_at = |(dx, dy)| {
        check(&folded(
            &moved(&cells, (x - from_x + dx, y - from_y + dy)),
            space,
        ))
        .is_ok()
    };
    if [(0, 0), (-1, 1), (1, -1)].into_iter().all(is_right_at) {
        let wrong = fault
            .figure
            .as_ref()
            .map_or((from_x, from_y), |figure| figure.focus);
        return edge_causes::of_place(backend, &cells, wrong, space)
            .into_iter()
            .fold(fault, Fault::hinting);
    }
    if fault
        .figure
        .as_ref()
        .and_then(|figure| figure.before.as_ref())
        .is_some_and(|before| *before != cells)
    {
        return fault.hinting(
            "A new grid of the same cells ticks correctly, and this one came from earlier ticks. \
             Likely cause: something is left over from an earlier generation, such as old bounds or an old buffer.",
        );
    }
    // A board's tick visits its edges wherever the cells are, and on a small one the middle is near
    // them.
    edge_causes::survey(backend, space)
        .into_iter()
        .fold(fault, Fault::hinting)
}

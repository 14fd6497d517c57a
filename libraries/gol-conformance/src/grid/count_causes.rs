//! Experiments that tell the mistakes in `number_of_alive_neighbours` apart.

use super::erased::AnyBackend;
use super::probes::{in_words, unchecked};
use super::sample::Sample;
use crate::cases::{middle, moved};
use crate::oracle::{Cell, Cells, Space};

pub(super) fn counting(backend: AnyBackend, space: &Space) -> Option<String> {
    let [dead, alive] = [false, true].map(|is_alive| {
        Vec::from_iter((1..=8).map_while(|count| {
            ring(backend, is_alive, count, 0, space)?
                .count(middle(space))
                .ok()
        }))
    });
    let right = Vec::from_iter(1..=8);
    if alive == right && dead == Vec::from_iter(0..8) {
        let cause = "`number_of_alive_neighbours` is one short for a dead cell.";
        return Some(format!(
            "{cause} If it adds up all nine cells, take one off only when the middle one is alive."
        ));
    }
    offsets(backend, space).or_else(|| {
        let (state, counts) =
            [("a dead", dead), ("an alive", alive)].into_iter().find(|of| !right.starts_with(&of.1))?;
        let counts = in_words(&Vec::from_iter(counts.iter().map(u8::to_string)));
        Some(format!(
            "`number_of_alive_neighbours` adds up wrongly. As {state} cell is given 1, 2, 3 and more neighbours, it \
             says {counts}."
        ))
    })
}

/// The middle cell with this many alive neighbours, which are taken clockwise from the one at
/// `start`.
pub(super) fn ring(
    backend: AnyBackend,
    is_alive: bool,
    count: usize,
    start: usize,
    space: &Space,
) -> Option<Sample> {
    const RING: [Cell; 8] = [
        (-1, -1),
        (0, -1),
        (1, -1),
        (1, 0),
        (1, 1),
        (0, 1),
        (-1, 1),
        (-1, 0),
    ];
    let cells = RING
        .into_iter()
        .cycle()
        .skip(start)
        .take(count)
        .chain(is_alive.then_some((0, 0)));
    unchecked(backend, &moved(&cells.collect(), middle(space)), space)
}

/// Which single cells it counts.
fn offsets(backend: AnyBackend, space: &Space) -> Option<String> {
    let (x, y) = middle(space);
    let mut missed = Vec::new();
    let mut doubled = Vec::new();
    let mut strangers = Vec::new();
    for (dx, dy) in (-2..=2).flat_map(|dy| (-2..=2).map(move |dx| (dx, dy))) {
        let times = unchecked(backend, &Cells::from([(x + dx, y + dy)]), space)?
            .count((x, y))
            .ok()?;
        match (i64::abs(dx).max(i64::abs(dy)), times) {
            (1, 0) => missed.push((dx, dy)),
            (1, 2..) => doubled.push((dx, dy)),
            (0 | 2, 1..) => strangers.push((dx, dy)),
            _ => {}
        }
    }
    if strangers == [(0, 0)] && missed.is_empty() && doubled.is_empty() {
        return Some(
            "a cell counts itself among its neighbours. Leave out the offset (0, 0).".into(),
        );
    }
    let findings = [
        ("misses", &missed),
        ("counts more than once", &doubled),
        ("wrongly counts", &strangers),
    ];
    let findings = Vec::from_iter(
        findings
            .iter()
            .filter(|(_, offsets)| !offsets.is_empty())
            .map(|(verb, offsets)| {
                let plural = if offsets.len() == 1 { "" } else { "s" };
                let offsets = Vec::from_iter(offsets.iter().map(|offset| format!("{offset:?}")));
                format!(
                    "{verb} the cell{plural} at offset{plural} {}",
                    in_words(&offsets)
                )
            }),
    );
    let why = match missed[..] {
        [(-1, -1), (1, -1), (-1, 1), (1, 1)] => {
            " Those are the diagonals: a cell has eight neighbours, not four."
        }
        [(0, -1), (-1, 0), (1, 0), (0, 1)] => {
            " Those are in line with the cell: skip only where dx and dy are both 0."
        }
        [(1, -1), (1, 0), (-1, 1), (0, 1), (1, 1)]
        | [(1, -1), (1, 0), (1, 1)]
        | [(-1, 1), (0, 1), (1, 1)] => {
            " A range is off by one: `-1..1` stops at 0, and `-1..=1` is needed."
        }
        _ if missed.len() == 6 && strangers == [(0, 0)] => " One offset is added to both x and y.",
        _ if !doubled.is_empty() => " Look for a slip in the list of offsets.",
        _ => "",
    };
    (!findings.is_empty()).then(|| {
        format!(
            "`number_of_alive_neighbours` {}.{why}",
            findings.join(", and ")
        )
    })
}

//! Explains a fault that goes away when its cells are moved to the middle of the grid.

use super::erased::AnyBackend;
use super::probes::{SIDES, in_words, unchecked, unvisited};
use super::sample::Sample;
use crate::cases::{folded, middle};
use crate::fault::Kind;
use crate::oracle::{Cell, Cells, Space};

const NO_WRAP: &str =
    "`number_of_alive_neighbours` sees nothing past the edge, and should see the opposite edge";
const WRONG_TICK: &str = "a tick goes wrong, though the counts of neighbours are right";

/// `(x, y)` is a cell that came out wrong.
pub(super) fn of_place(
    backend: AnyBackend,
    cells: &Cells,
    (x, y): Cell,
    space: &Space,
) -> Vec<String> {
    let mut hints = survey(backend, space);
    if cells
        .iter()
        .any(|&(x, y)| !space.contains((x - 2, y - 2)) || !space.contains((x + 2, y + 2)))
    {
        hints.insert(
            0,
            "Wrong only at an edge: the same cells in the middle come out right.".into(),
        );
        return hints;
    }
    let least = cells
        .iter()
        .fold(x.min(y), |least, cell| least.min(cell.0).min(cell.1));
    let is_past_the_other_size = cells
        .iter()
        .chain([&(x, y)])
        .any(|&(x, y)| x >= space.height - 3 || y >= space.width - 3);
    let cause = match (least, x.unsigned_abs().max(y.unsigned_abs())) {
        _ if !hints.is_empty() && is_past_the_other_size => {
            "towards the end of the longer side. Likely cause: the width and the height are mixed up"
        }
        (_, 30_000..) => {
            "far from the origin. Likely cause: a coordinate is cut down to a smaller integer"
        }
        (..=1, _) if !space.is_board() => {
            "where x or y is negative or about to be. Likely cause: an unsigned integer, or `/` and `%` where \
             `div_euclid` and `rem_euclid` are needed"
        }
        _ => {
            "in some places. Likely cause: a seam, where one word or tile ends and the next begins"
        }
    };
    vec![format!(
        "The same cells at {:?} come out right. It is wrong only {cause}.",
        middle(space)
    )]
}

/// What is wrong at each edge of a finite grid, if anything is.
pub(super) fn survey(backend: AnyBackend, space: &Space) -> Vec<String> {
    if !space.is_plain() || space.width == 0 || space.height == 0 {
        return Vec::new();
    }
    let mut faults = SIDES.map(|(name, outwards)| (name, at_edge(backend, outwards, space)));
    // A tick at one edge also goes wrong when the fault is at the opposite one.
    if faults
        .iter()
        .any(|(_, fault)| fault.is_some_and(|fault| fault != WRONG_TICK))
    {
        faults
            .iter_mut()
            .for_each(|(_, fault)| _ = fault.take_if(|fault| *fault == WRONG_TICK));
    }
    let edges_with = |fault| {
        Vec::from_iter(
            faults
                .iter()
                .filter(|side| side.1 == fault)
                .map(|side| side.0),
        )
    };
    let mut hints = Vec::from_iter(faults.iter().filter_map(|&(name, fault)| {
        let edges = edges_with(fault);
        let fault = fault?;
        (edges[0] == name).then(|| format!("At the {}, {fault}.", in_words(&edges)))
    }));
    let right = edges_with(None);
    if !right.is_empty() && !edges_with(Some(NO_WRAP)).is_empty() {
        hints.push(format!(
            "It does wrap at the {}, so the wrap is asymmetric.",
            in_words(&right)
        ));
    }
    hints
}

/// What is wrong in the middle of one edge.
fn at_edge(backend: AnyBackend, (dx, dy): Cell, space: &Space) -> Option<&'static str> {
    let (columns, rows) = space.reach(&Cells::new(), 0);
    let (x, y) = middle(space);
    let x = [columns.start, x, columns.end - 1][(dx + 1) as usize];
    let y = [rows.start, y, rows.end - 1][(dy + 1) as usize];
    // Cells `out` steps outwards from the edge, and so on the opposite edge at 1, and `along` steps
    // along it.
    let place = |out: i64, along: i64| {
        (
            x + dx * out + dy.abs() * along,
            y + dy * out + dx.abs() * along,
        )
    };
    let line = |out: i64, reach: i64| {
        folded(
            &(-reach..=reach).map(|along| place(out, along)).collect(),
            space,
        )
    };

    let sample = match Sample::new(backend, &line(0, 1), space) {
        Ok(sample) => sample,
        Err(fault) if fault.kind == Kind::Panic => return Some("storing or reading a cell panics"),
        Err(_) => {
            return Some("a cell on the edge is refused, lost or misread: a bound is off by one");
        }
    };
    if sample.count((x, y)).is_err() {
        return Some(
            "counting neighbours panics: it steps off the grid, below 0 or past the last index",
        );
    }
    let count = |cells: Cells| unchecked(backend, &cells, space)?.count((x, y)).ok();
    let inwards = folded(
        &(2..space.width.max(space.height))
            .map(|steps| place(-steps, 0))
            .collect(),
        space,
    );
    let across = &inwards
        - &[line(1, 0), line(0, 0), line(-1, 0)]
            .into_iter()
            .flatten()
            .collect();
    let wrong_count = match (
        count(line(-1, 1))?,
        count(line(0, 1))?,
        count(line(1, 1))?,
        count(line(1, 3))?,
    ) {
        _ if count(Cells::new())? > 0 => Some("a place past the edge is counted as alive"),
        _ if count(across)? > 0 => Some(
            "it wraps to the wrong place: check which size goes with x and y, and use `rem_euclid`",
        ),
        (0, 0, ..) => Some("`number_of_alive_neighbours` gives 0 for a cell on the edge"),
        (_, 0, ..) => {
            Some("a cell on the edge is not counted as a neighbour: a bound is off by one")
        }
        (_, 3.., ..) => {
            Some("a place past the edge is clamped to the edge, so cells there are counted twice")
        }
        (4.., ..) => {
            Some("a place past the edge is mirrored back, so cells inside are counted twice")
        }
        (.., 2, 3) => Some(
            "it sees the opposite edge, shifted by one: an index such as y * width + x runs into the next row",
        ),
        (.., 0, _) if space.wraps() => Some(NO_WRAP),
        (.., 1.., _) if !space.wraps() => {
            Some("it wraps round to the opposite edge, and should see dead cells")
        }
        _ => None,
    };
    wrong_count.or_else(|| match unvisited(&sample) {
        None => Some("`map_participating_cells` panics: it steps off the grid"),
        Some(cells) if cells.contains(&(x, y)) => {
            Some("`map_participating_cells` never visits the cells on the edge: a loop's range is off by one")
        }
        Some(cells) if !cells.is_empty() => Some("`map_participating_cells` does not visit the cells across the edge"),
        Some(_) => sample.tick().err().map(|fault| match fault.figure {
            Some(figure) if !space.contains(figure.focus) => "cells are born past the edge, and kept there",
            _ => WRONG_TICK,
        }),
    })
}

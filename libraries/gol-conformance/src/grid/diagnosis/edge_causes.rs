//! Explains a fault that depends on where its cells are: at an edge of the grid, far from the
//! origin, or where one of the backend's words or tiles ends and the next begins.

use super::edge_experiments::{DOES_NOT_WRAP, Edge, Symptom, WRONG_TICK};
use super::probes::{SIDES, join_with_and};
use crate::cases::placement::middle;
use crate::grid::erased::AnyBackend;
use crate::oracle::{Cell, Cells, Space};

/// A wrong cell at least this far from the origin is blamed on the overflow of a narrow integer.
/// The distance is a little below 2^15, where an `i16` overflows.
const MIN_FAR_COORDINATE: u64 = 30_000;

/// An edge or an axis is suspected if an alive cell is within this distance of it. An alive cell
/// makes a backend visit the cell's neighbours, and then read their neighbours, two cells away.
const REACH: i64 = 2;

/// The hints for a test case that fails where it is, but passes when it is moved to the middle of
/// the grid. `cells` are its alive cells, and `wrong_cell` is the first cell that came out wrong.
pub(super) fn explain_position(
    backend: AnyBackend,
    cells: &Cells,
    wrong_cell: Cell,
    space: &Space,
) -> Vec<String> {
    let edge_hints = describe_edges(backend, space);
    let is_near_an_edge = |&(x, y): &Cell| {
        !space.contains((x - REACH, y - REACH)) || !space.contains((x + REACH, y + REACH))
    };
    if cells.iter().any(is_near_an_edge) {
        let summary = "Wrong only at an edge: the same cells in the middle come out right.";
        return [vec![summary.to_string()], edge_hints].concat();
    }

    let mut involved = cells.clone();
    involved.insert(wrong_cell);
    // A backend that mixes up the width and the height takes these for its last column and row.
    let swapped_last_column = space.height - 1;
    let swapped_last_row = space.width - 1;
    let is_near_swapped_edge =
        |&(x, y): &Cell| x >= swapped_last_column - REACH || y >= swapped_last_row - REACH;
    let is_nearly_negative = |&(x, y): &Cell| x < REACH || y < REACH;
    let (wrong_x, wrong_y) = wrong_cell;
    let is_far = wrong_x.unsigned_abs().max(wrong_y.unsigned_abs()) >= MIN_FAR_COORDINATE;

    let has_faulty_edge = !edge_hints.is_empty();
    let place_and_cause = if has_faulty_edge && involved.iter().any(is_near_swapped_edge) {
        "towards the end of the longer side. Likely cause: the width and the height are mixed up"
    } else if is_far {
        "far from the origin. Likely cause: a coordinate is cut down to a smaller integer"
    } else if !space.is_board() && involved.iter().any(is_nearly_negative) {
        "where x or y is negative or about to be. Likely cause: an unsigned integer, or `/` and \
         `%` where `div_euclid` and `rem_euclid` are needed"
    } else {
        "in some places. Likely cause: a seam, where one word or tile ends and the next begins"
    };
    let middle = middle(space);
    vec![format!(
        "The same cells at {middle:?} come out right. It is wrong only {place_and_cause}."
    )]
}

/// Tests each edge of a finite plane or torus, and returns a hint for each **symptom**, which is a
/// description of what goes wrong at an edge. Any other grid gets no hints.
pub(super) fn describe_edges(backend: AnyBackend, space: &Space) -> Vec<String> {
    if !space.has_simple_edges() || !space.is_finite() {
        return Vec::new();
    }
    let mut symptoms = SIDES.map(|(_, outwards)| Edge::new(outwards, backend, space).symptom());

    // `WRONG_TICK` is a vague symptom, which a mistake at the opposite edge can also cause. So it
    // is reported only if no edge has a more exact symptom.
    let has_exact_symptom = symptoms
        .iter()
        .flatten()
        .any(|&symptom| symptom != WRONG_TICK);
    for symptom in &mut symptoms {
        if has_exact_symptom && *symptom == Some(WRONG_TICK) {
            *symptom = None;
        }
    }

    // The edges that share a symptom share a hint.
    let mut hints = Vec::new();
    for &symptom in symptoms.iter().flatten() {
        let sides = sides_with(Some(symptom), &symptoms);
        let hint = format!("At the {}, {symptom}.", join_with_and(&sides));
        if !hints.contains(&hint) {
            hints.push(hint);
        }
    }
    let no_symptom = None;
    let correct_sides = sides_with(no_symptom, &symptoms);
    if symptoms.contains(&Some(DOES_NOT_WRAP)) && !correct_sides.is_empty() {
        let sides = join_with_and(&correct_sides);
        hints.push(format!(
            "It does wrap at the {sides}, so the wrap is asymmetric."
        ));
    }
    hints
}

/// The names of the sides whose symptom is `wanted`. `symptoms` is in the order of [`SIDES`].
fn sides_with(wanted: Option<Symptom>, symptoms: &[Option<Symptom>; 4]) -> Vec<&'static str> {
    let mut names = Vec::new();
    for ((name, _), &symptom) in SIDES.into_iter().zip(symptoms) {
        if symptom == wanted {
            names.push(name);
        }
    }
    names
}

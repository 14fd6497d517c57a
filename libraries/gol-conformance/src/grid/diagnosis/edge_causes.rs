//! Explains a fault that depends on where its cells are: at an edge of the grid, far from the
//! origin, or where one of the backend's words or tiles ends and the next begins.

use super::edge_experiments::{DOES_NOT_WRAP, Edge, Symptom, WRONG_TICK};
use super::probes::{SIDES, join_with_and};
use crate::cases::placement::middle;
use crate::grid::erased::AnyBackend;
use crate::oracle::{Cell, Cells, Space};

/// A coordinate of at least this size is taken to have overflowed a narrow integer. It is a round
/// number a little below 2^15.
const MIN_FAR_COORDINATE: u64 = 30_000;

/// The hints for `cells` that give a `wrong_cell` where they are, but run correctly in the middle
/// of the grid.
pub(super) fn explain_position(
    backend: AnyBackend,
    cells: &Cells,
    wrong_cell: Cell,
    space: &Space,
) -> Vec<String> {
    let edge_hints = describe_edges(backend, space);
    let is_near_an_edge =
        |&(x, y): &Cell| !space.contains((x - 2, y - 2)) || !space.contains((x + 2, y + 2));
    if cells.iter().any(is_near_an_edge) {
        let summary = "Wrong only at an edge: the same cells in the middle come out right.";
        return [vec![summary.to_string()], edge_hints].concat();
    }

    let mut involved = cells.clone();
    involved.insert(wrong_cell);
    // A backend that mixes up the two sizes has its right edge at x = height, or its bottom edge at
    // y = width.
    let is_near_swapped_edge = |&(x, y): &Cell| x >= space.height - 3 || y >= space.width - 3;
    let is_nearly_negative = |&(x, y): &Cell| x <= 1 || y <= 1;
    let (wrong_x, wrong_y) = wrong_cell;
    let is_far = wrong_x.unsigned_abs().max(wrong_y.unsigned_abs()) >= MIN_FAR_COORDINATE;

    let place_and_cause = if !edge_hints.is_empty() && involved.iter().any(is_near_swapped_edge) {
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

/// Tests each edge of a finite plane or torus, and returns a hint for each symptom that is found.
pub(super) fn describe_edges(backend: AnyBackend, space: &Space) -> Vec<String> {
    if !space.has_simple_edges() || !space.is_finite() {
        return Vec::new();
    }
    let mut symptoms = SIDES.map(|(_, outwards)| Edge::new(outwards, backend, space).symptom());

    // A mistake at one edge also spoils a tick at the opposite edge. So a wrong tick is reported
    // only if no edge has a more exact symptom.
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
    let correct_sides = sides_with(None, &symptoms);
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

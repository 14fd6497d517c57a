//! Splits a periodic cluster of cells into the objects that a census counts.
//!
//! A part of a cluster *stands alone* if it behaves by itself exactly as it does within the
//! cluster. The cluster is split into as many such parts as possible, and those are its objects. So
//! two blocks side by side are two objects. A pulsar is one object, because its quarters need each
//! other.
//!
//! There are three steps, each in its own module:
//!
//! 1. `pieces` cuts the cluster into *pieces*, the smallest parts that might stand alone.
//! 2. `contacts` finds the *contacts*: the dead cells that have neighbours in two or more pieces.
//!    These show whether a group of pieces stands alone.
//! 3. `grouping` finds the finest grouping of the pieces in which every group stands alone.

mod contacts;
mod grouping;
mod pieces;

use crate::cells::Cells;
use crate::list_rule::ListRule;
use crate::orbit::Orbit;
use contacts::{ContactsByPiece, find_contacts};
use grouping::group_into_objects;
use pieces::Pieces;

/// Splits a cluster into objects. `orbit` holds the cluster's phases, and the cells that are
/// returned are those of its first phase.
pub fn objects(orbit: &Orbit, rule: &ListRule) -> Vec<Cells> {
    let pieces = Pieces::find(orbit, rule);
    let (contacts, mut touching_pieces) = find_contacts(orbit, &pieces, rule);
    let contacts_by_piece = ContactsByPiece::new(&contacts, pieces.count, rule);

    // Two pieces are in the same set of `touching_pieces` if any of their cells share a neighbour.
    // Pieces in different sets have no contact in common, so each set can be grouped by itself.
    let mut groups = Vec::new();
    for set in touching_pieces.group(0..pieces.count) {
        groups.extend(group_into_objects(set, &contacts_by_piece));
    }

    let mut object_of_piece = vec![0; pieces.count];
    for (object, group) in groups.iter().enumerate() {
        for &piece in group {
            object_of_piece[piece] = object;
        }
    }
    let mut objects = vec![Cells::new(); groups.len()];
    let first_phase = &orbit.phases[0];
    let piece_of_cell = &pieces.piece_of_cell[0];
    for (&cell, &piece) in first_phase.iter().zip(piece_of_cell) {
        objects[object_of_piece[piece]].push(cell);
    }
    objects
}

/// Whether the orbit is a single piece, and so cannot be split, whatever lies beside it.
pub fn is_one_piece(orbit: &Orbit, rule: &ListRule) -> bool {
    Pieces::find(orbit, rule).count == 1
}

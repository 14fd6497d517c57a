//! Finds the *contacts* between the [pieces](super::pieces) of a cluster: the cells that have alive
//! neighbours in two or more pieces.
//!
//! A contact is dead, and is still dead in the next generation. If it were alive in either, the
//! pieces beside it would count as one piece. Contacts are the only cells at which removing a piece
//! could change what the others do. So a group of pieces *stands alone* if every contact stays dead
//! when the other pieces are removed.
//!
//! Each `x` below is a contact between two blocks. It stays dead beside either block alone, so the
//! blocks are two objects.
//!
//! ```text
//! . . x . .
//! O O x O O
//! O O x O O
//! . . x . .
//! ```

use std::collections::BTreeMap;

use gol::Coordinate;
use hashbrown::HashSet;

use super::pieces::{Pieces, indices_in_neighbourhood};
use crate::cells::{Cells, TOUCHING_DISTANCE, for_each_near_pair};
use crate::list_rule::ListRule;
use crate::neighbourhood::neighbourhood_bit;
use crate::orbit::Orbit;
use crate::union_find::UnionFind;

/// The neighbourhood of a contact in one phase. Where the contact is does not matter.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Contact {
    /// 0 in an even generation and 1 in an odd one, which some rules treat differently.
    parity: u64,
    /// Each piece that has cells next to the contact, with the
    /// [neighbourhood bits](crate::neighbourhood) of those cells.
    bits_by_piece: Vec<(usize, u16)>,
}

/// Finds the contacts in every phase, and the sets of pieces that touch.
///
/// Two pieces *touch* if they have cells that share a neighbour, as the two blocks above do.
pub(super) fn find_contacts(
    orbit: &Orbit,
    pieces: &Pieces,
    rule: &ListRule,
) -> (HashSet<Contact>, UnionFind) {
    let mut touching_pieces = UnionFind::new(pieces.count);
    let mut contacts = HashSet::new();
    for (phase, cells) in orbit.phases.iter().enumerate() {
        let piece_of_cell = &pieces.piece_of_cell[phase];
        let parity = orbit.parity_of(phase);

        let mut candidates = Cells::new();
        for_each_near_pair(cells, TOUCHING_DISTANCE, |a, b| {
            if piece_of_cell[a] != piece_of_cell[b] {
                touching_pieces.join(piece_of_cell[a], piece_of_cell[b]);
                candidates.extend(cells_next_to_both(cells[a], cells[b]));
            }
        });
        candidates.sort_unstable();
        candidates.dedup();

        for centre in candidates {
            let bits_by_piece = neighbours_by_piece(centre, cells, piece_of_cell, rule);
            // A hexagonal rule ignores two neighbours, so a candidate may turn out to be next to
            // only one piece.
            if bits_by_piece.len() > 1 {
                contacts.insert(Contact {
                    parity,
                    bits_by_piece: bits_by_piece.into_iter().collect(),
                });
            }
        }
    }
    (contacts, touching_pieces)
}

/// The cells that are in the 3x3 squares around both `a` and `b`.
fn cells_next_to_both(a: Coordinate, b: Coordinate) -> impl Iterator<Item = Coordinate> {
    a.neighbourhood()
        .filter(move |cell| (cell.x - b.x).abs() <= 1 && (cell.y - b.y).abs() <= 1)
}

/// For each piece that has cells next to `centre`, the neighbourhood bits of those cells.
fn neighbours_by_piece(
    centre: Coordinate,
    cells: &[Coordinate],
    piece_of_cell: &[usize],
    rule: &ListRule,
) -> BTreeMap<usize, u16> {
    let mut bits_by_piece = BTreeMap::new();
    for index in indices_in_neighbourhood(centre, cells, rule) {
        let offset = Coordinate::new(cells[index].x - centre.x, cells[index].y - centre.y);
        *bits_by_piece.entry(piece_of_cell[index]).or_default() |= neighbourhood_bit(offset);
    }
    bits_by_piece
}

/// The contacts of a cluster, arranged for testing which groups of pieces stand alone.
pub(super) struct ContactsByPiece<'a> {
    /// For each piece, the contacts that are next to it.
    contacts: Vec<Vec<&'a Contact>>,
    rule: &'a ListRule,
}

impl<'a> ContactsByPiece<'a> {
    pub(super) fn new(
        all_contacts: &'a HashSet<Contact>,
        piece_count: usize,
        rule: &'a ListRule,
    ) -> Self {
        let mut contacts = vec![Vec::new(); piece_count];
        for contact in all_contacts {
            for &(piece, _) in &contact.bits_by_piece {
                contacts[piece].push(contact);
            }
        }
        Self { contacts, rule }
    }

    /// Whether a group of pieces behaves the same when all other pieces are removed.
    #[inline]
    pub(super) fn stands_alone(&self, group: &[usize]) -> bool {
        let is_in_group = |piece| group.contains(&piece);
        group
            .iter()
            .all(|&piece| self.contacts_stay_dead(piece, is_in_group))
    }

    /// Whether every contact next to `piece` stays dead when some pieces are removed. `is_present`
    /// says which pieces remain, and need not include `piece` itself.
    pub(super) fn contacts_stay_dead(
        &self,
        piece: usize,
        is_present: impl Fn(usize) -> bool,
    ) -> bool {
        self.contacts[piece].iter().all(|contact| {
            let mut neighbourhood = 0;
            for &(neighbouring_piece, bits) in &contact.bits_by_piece {
                if is_present(neighbouring_piece) {
                    neighbourhood |= bits;
                }
            }
            !self.rule.is_alive_next(neighbourhood, contact.parity)
        })
    }
}

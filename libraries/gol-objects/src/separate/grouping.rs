//! Groups the [pieces](super::pieces) of a cluster into as many objects as possible.
//!
//! An object is a group of pieces that *stands alone*: it behaves the same when all the other
//! pieces are removed. Each piece is represented by its number.
//!
//! A [*contact*](super::contacts) is a dead cell between two or more pieces. Removing a piece can
//! disturb the others only by letting a contact come alive.

use hashbrown::HashSet;

use super::contacts::ContactsByPiece;

/// The most pieces for which every possible grouping is tried. The time that this takes grows
/// exponentially, but a lower limit would leave more clusters unsplit.
const MAX_PIECES_FOR_FULL_SEARCH: usize = 10;

/// A subset of a list of pieces, in which bit `n` is set if the piece at index `n` is a member.
type Subset = usize;

/// Splits `pieces`, which together stand alone, into groups that each stand alone.
///
/// Where there are too many pieces to try every grouping, single pieces are split off first. If too
/// many remain even then, they are counted as one object.
pub(super) fn group_into_objects(
    mut pieces: Vec<usize>,
    contacts: &ContactsByPiece<'_>,
) -> Vec<Vec<usize>> {
    let mut objects = Vec::new();
    if pieces.len() > MAX_PIECES_FOR_FULL_SEARCH {
        if pieces.iter().all(|&piece| contacts.stands_alone(&[piece])) {
            return pieces.iter().map(|&piece| vec![piece]).collect();
        }
        objects = split_off_single_pieces(&mut pieces, contacts);
    }
    if pieces.len() == 1 || pieces.len() > MAX_PIECES_FOR_FULL_SEARCH {
        objects.push(pieces);
    } else {
        for subset in finest_grouping(&pieces, contacts) {
            objects.push(members(subset, &pieces));
        }
    }
    objects
}

/// Removes pieces one at a time, until few enough are left for a full search. A piece is removed
/// only if it stands alone and the other pieces do not need it. Returns each removed piece as an
/// object of its own.
fn split_off_single_pieces(
    pieces: &mut Vec<usize>,
    contacts: &ContactsByPiece<'_>,
) -> Vec<Vec<usize>> {
    let mut objects = Vec::new();
    let mut removed = HashSet::new();
    for &piece in pieces.iter().rev() {
        if pieces.len() - removed.len() <= MAX_PIECES_FOR_FULL_SEARCH {
            break;
        }
        if !contacts.stands_alone(&[piece]) {
            continue;
        }
        let would_remain = |other| other != piece && !removed.contains(&other);
        let others_do_not_need_it = contacts.contacts_stay_dead(piece, would_remain);
        if others_do_not_need_it {
            removed.insert(piece);
            objects.push(vec![piece]);
        }
    }
    pieces.retain(|piece| !removed.contains(piece));
    objects
}

/// Finds the *finest* grouping of `pieces`, which is the one with the most groups. It works through
/// every subset, and reuses the answers for smaller subsets.
fn finest_grouping(pieces: &[usize], contacts: &ContactsByPiece<'_>) -> Vec<Subset> {
    let all_pieces: Subset = (1 << pieces.len()) - 1;

    // `finest[subset]` is the finest way to divide that subset into groups that stand alone, or
    // `None` if there is no way. Entry 0, for the empty subset, is never read.
    let mut finest: Vec<Option<Vec<Subset>>> = vec![None];
    for subset in 1..=all_pieces {
        let mut grouping = finest_split(subset, &finest);
        if grouping.is_none() && contacts.stands_alone(&members(subset, pieces)) {
            grouping = Some(vec![subset]);
        }
        finest.push(grouping);
    }
    finest[all_pieces]
        .take()
        .unwrap_or_else(|| vec![all_pieces])
}

/// The finest grouping of `subset` into two or more groups, given the `finest` grouping of each
/// smaller subset. It tries every way of cutting the subset in two.
fn finest_split(subset: Subset, finest: &[Option<Vec<Subset>>]) -> Option<Vec<Subset>> {
    let proper_parts = (1..subset).filter(|&part| (part & subset) == part);
    let groupings = proper_parts.filter_map(|part| {
        let rest = subset ^ part;
        let groups_of_part = finest[part].as_deref()?;
        let groups_of_rest = finest[rest].as_deref()?;
        Some([groups_of_part, groups_of_rest].concat())
    });
    groupings.max_by_key(Vec::len)
}

/// The pieces that are in a subset of `pieces`.
fn members(subset: Subset, pieces: &[usize]) -> Vec<usize> {
    (0..pieces.len())
        .filter(|index| (subset & (1 << index)) != 0)
        .map(|index| pieces[index])
        .collect()
}

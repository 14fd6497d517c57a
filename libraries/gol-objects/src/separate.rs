//! Splits a periodic cluster of cells into the objects that a census counts.
//!
//! They are as many parts as will each do alone just what it does in company. So a bi-block is two
//! blocks, but a pulsar, whose quarters need each other, is one object.
//!
//! A *piece* is cells that cannot be parted: neighbours in one phase, and a cell and its neighbours
//! in the phase before. So a cell that sees two pieces is dead next. It is a *contact*, and the
//! only place where taking a piece away could change what the others do. Some pieces stand alone if
//! every contact stays dead with only them.

use std::collections::BTreeMap;

use gol::Coordinate;
use hashbrown::HashSet;

use crate::cells::{Cells, TOUCHING, for_each_near_pair, moved};
use crate::list_rule::ListRule;
use crate::orbit::Orbit;
use crate::union_find::UnionFind;

/// With up to this many pieces, every way of grouping them is tried.
const MAX_PIECES: usize = 10;

/// A generation's last bit, and each piece that a cell sees then, with its part of the
/// neighbourhood.
type Contact = (u64, Vec<(usize, u16)>);

/// Each object's cells in the first phase.
pub fn objects(orbit: &Orbit, rule: &ListRule) -> Vec<Cells> {
    let (pieces, count) = pieces_of(orbit, rule);
    // Cells further apart than 2 share no neighbour, so such neighbourhoods can be split one at a
    // time.
    let mut neighbourhoods = UnionFind::new(count);
    let mut contacts = HashSet::<Contact>::new();
    for ((cells, pieces), generation) in orbit.phases.iter().zip(&pieces).zip(orbit.start..) {
        let mut centres = Cells::new();
        for_each_near_pair(cells, TOUCHING, |one, other| {
            if pieces[one] != pieces[other] {
                neighbourhoods.join(pieces[one], pieces[other]);
                centres.extend(
                    cells[one]
                        .neighbourhood()
                        .filter(|centre| is_next_to(*centre, cells[other])),
                );
            }
        });
        centres.sort_unstable();
        centres.dedup();
        for centre in centres {
            let mut seen = BTreeMap::new();
            for at in neighbours_among(centre, cells, rule) {
                *seen.entry(pieces[at]).or_default() |=
                    256 >> (3 * (cells[at].y - centre.y) + cells[at].x - centre.x + 4);
            }
            contacts.extend((seen.len() > 1).then(|| (generation % 2, Vec::from_iter(seen))));
        }
    }
    let mut contacts_of = vec![Vec::new(); count];
    contacts.iter().for_each(|contact| {
        contact
            .1
            .iter()
            .for_each(|&(piece, _)| contacts_of[piece].push(contact));
    });
    // Whether the contacts of some pieces stay dead, with only the pieces that `is_kept` says.
    let stay_dead = |of: &[usize], is_kept: &dyn Fn(usize) -> bool| {
        of.iter()
            .flat_map(|&piece| &contacts_of[piece])
            .all(|(generation, seen)| {
                let around = seen
                    .iter()
                    .filter(|&&(piece, _)| is_kept(piece))
                    .map(|&(_, cells)| cells)
                    .sum();
                !rule.is_alive_next(around, *generation)
            })
    };
    let groups = Vec::from_iter(
        neighbourhoods
            .gather(0..count)
            .into_iter()
            .flat_map(|near| regroup(near, &stay_dead)),
    );
    let mut object_of = vec![0; count];
    let mut objects = vec![Cells::new(); groups.len()];
    groups
        .iter()
        .enumerate()
        .for_each(|(object, group)| group.iter().for_each(|&piece| object_of[piece] = object));
    orbit.phases[0]
        .iter()
        .zip(&pieces[0])
        .for_each(|(&cell, &piece)| objects[object_of[piece]].push(cell));
    objects
}

/// Whether it cannot be split at all, whatever is beside it.
pub fn is_one_piece(orbit: &Orbit, rule: &ListRule) -> bool {
    pieces_of(orbit, rule).1 == 1
}

/// For each cell of each phase, the number of its piece, and how many pieces there are.
fn pieces_of(orbit: &Orbit, rule: &ListRule) -> (Vec<Vec<usize>>, usize) {
    let mut sets = UnionFind::new(orbit.phases.iter().map(Vec::len).sum());
    let mut first = 0;
    for (phase, cells) in orbit.phases.iter().enumerate() {
        let is_last = phase + 1 == orbit.phases.len();
        let (next, first_next, laps) = if is_last {
            (0, 0, -1)
        } else {
            (phase + 1, first + cells.len(), 0)
        };
        for_each_near_pair(cells, 1, |one, other| {
            if rule.can_see(cells[one], cells[other]) {
                sets.join(first + one, first + other);
            }
        });
        for (at, &cell) in cells.iter().enumerate() {
            for child in neighbours_among(moved(cell, orbit.shift, laps), &orbit.phases[next], rule)
            {
                sets.join(first + at, first_next + child);
            }
        }
        first += cells.len();
    }
    // Each cell has a parent, so each piece's leader is in the first phase.
    let leaders = Vec::from_iter((0..orbit.phases[0].len()).filter(|&at| sets.leader(at) == at));
    let mut numbers = (0..)
        .map(|at| sets.leader(at))
        .map(|leader| leaders.partition_point(|&other| other < leader));
    (
        orbit
            .phases
            .iter()
            .map(|cells| numbers.by_ref().take(cells.len()).collect())
            .collect(),
        leaders.len(),
    )
}

fn is_next_to(one: Coordinate, other: Coordinate) -> bool {
    (one.x - other.x).abs() <= 1 && (one.y - other.y).abs() <= 1
}

/// Where the cells of a neighbourhood are among some sorted cells.
fn neighbours_among(
    centre: Coordinate,
    cells: &[Coordinate],
    rule: &ListRule,
) -> impl Iterator<Item = usize> {
    (centre.y - 1..=centre.y + 1).flat_map(move |y| {
        let start = cells.partition_point(|&cell| cell < Coordinate::new(centre.x - 1, y));
        let row = (start..cells.len())
            .take_while(move |&at| cells[at] <= Coordinate::new(centre.x + 1, y));
        row.filter(move |&at| rule.can_see(centre, cells[at]))
    })
}

/// The most groups of pieces that each stand alone. All of them together do.
fn regroup(
    mut pieces: Vec<usize>,
    stay_dead: &impl Fn(&[usize], &dyn Fn(usize) -> bool) -> bool,
) -> Vec<Vec<usize>> {
    let stands_alone = |group: &[usize]| stay_dead(group, &|piece| group.contains(&piece));
    let mut objects = Vec::new();
    if pieces.len() > MAX_PIECES {
        if pieces.chunks(1).all(stands_alone) {
            return pieces.chunks(1).map(Vec::from).collect();
        }
        let mut taken = HashSet::new();
        for &piece in pieces.iter().rev() {
            let is_left = |other| other != piece && !taken.contains(&other);
            if pieces.len() - taken.len() > MAX_PIECES
                && stands_alone(&[piece])
                && stay_dead(&[piece], &is_left)
            {
                taken.insert(piece);
                objects.push(vec![piece]);
            }
        }
        pieces.retain(|piece| !taken.contains(piece));
    }
    if pieces.len() == 1 || pieces.len() > MAX_PIECES {
        objects.push(pieces);
        return objects;
    }
    let group_of = |set: usize| {
        Vec::from_iter(
            (0..pieces.len())
                .filter(|at| (set >> at) & 1 == 1)
                .map(|at| pieces[at]),
        )
    };
    // For each set of pieces, the finest grouping of it, if it has any.
    let mut finest: Vec<Option<Vec<usize>>> = vec![None];
    for set in 1..1usize << pieces.len() {
        let halves = (1..set).filter(|part| part & set == *part);
        let splits = halves.filter_map(|part| {
            Some([&finest[part].as_ref()?[..], finest[set ^ part].as_ref()?].concat())
        });
        finest.push(
            splits
                .max_by_key(Vec::len)
                .or_else(|| stands_alone(&group_of(set)).then(|| vec![set])),
        );
    }
    objects.extend(
        finest
            .pop()
            .flatten()
            .unwrap_or_else(|| vec![(1 << pieces.len()) - 1])
            .into_iter()
            .map(group_of),
    );
    objects
}

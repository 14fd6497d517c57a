//! Splits a periodic cluster of cells into the objects that a census counts.
//!
//! They are as many parts as will each do alone just what it does in company. So a bi-block is two blocks, but a
//! pulsar, whose quarters need each other, is one object.

use gol::Coordinate;

use super::cells::{Cells, for_each_near_pair, moved, sorted};
use super::list_rule::ListRule;
use super::orbit::Orbit;
use super::union_find::UnionFind;

/// With up to this many pieces, every way of grouping them is tried.
const MOST_PIECES: usize = 10;

/// Cells through a whole period, each with its phase.
type Trace = Vec<(usize, Coordinate)>;

/// Each object's cells in the first phase.
pub(crate) fn objects(orbit: &Orbit, rule: &ListRule) -> Vec<Cells> {
    let all = trace_of(orbit);
    let mut pieces = linked(orbit, &all, 1, rule.is_hexagonal());
    // Cells further apart than 2 share no neighbour, so such neighbourhoods can be split one at a time.
    let neighbourhoods =
        linked(orbit, &all, 2, false).gather(all.iter().enumerate().map(|(at, &cell)| (pieces.leader(at), cell)));
    let split = |mut cells: Vec<(usize, (usize, Coordinate))>| {
        cells.sort_by_key(|&(piece, _)| piece);
        let pieces =
            cells.chunk_by(|one, other| one.0 == other.0).map(|piece| piece.iter().map(|&(_, cell)| cell).collect());
        regroup(pieces.collect(), &|trace| stands_alone(trace, orbit, rule))
    };
    neighbourhoods.into_iter().flat_map(split).map(|object| phase_of(&object, 0)).collect()
}

/// Whether it cannot be split at all, whatever is beside it.
pub(crate) fn is_one_piece(orbit: &Orbit, rule: &ListRule) -> bool {
    let all = trace_of(orbit);
    let mut pieces = linked(orbit, &all, 1, rule.is_hexagonal());
    (0..all.len()).all(|at| pieces.leader(at) == 0)
}

fn trace_of(orbit: &Orbit) -> Trace {
    orbit.phases.iter().enumerate().flat_map(|(phase, cells)| cells.iter().map(move |&cell| (phase, cell))).collect()
}

/// Joins cells of one phase that are within `reach`, and each cell to its neighbourhood in the phase before.
fn linked(orbit: &Orbit, all: &Trace, reach: i64, is_hexagonal: bool) -> UnionFind {
    let is_link = |one: Coordinate, other: Coordinate| !is_hexagonal || (one.x - other.x) * (one.y - other.y) >= 0;
    let (mut sets, mut first) = (UnionFind::new(all.len()), 0);
    for (phase, cells) in orbit.phases.iter().enumerate() {
        for_each_near_pair(cells, reach, |one, other| {
            if is_link(cells[one], cells[other]) {
                sets.join(first + one, first + other);
            }
        });
        let (next, laps) = if phase + 1 == orbit.phases.len() { (0, -1) } else { (phase + 1, 0) };
        for (at, &cell) in cells.iter().enumerate() {
            let parent = moved(cell, orbit.shift, laps);
            let children = parent.neighbourhood().filter(|&child| is_link(parent, child));
            let children = children.filter_map(|child| all.binary_search(&(next, child)).ok());
            children.for_each(|child| _ = sets.join(first + at, child));
        }
        first += cells.len();
    }
    sets
}

fn phase_of(trace: &Trace, phase: usize) -> Cells {
    sorted(trace.iter().filter(|&&(own, _)| own == phase).map(|&(_, cell)| cell))
}

fn stands_alone(trace: &Trace, orbit: &Orbit, rule: &ListRule) -> bool {
    let mut phases = vec![Cells::new(); orbit.phases.len() + 1];
    trace.iter().for_each(|&(phase, cell)| phases[phase].push(cell));
    phases.iter_mut().for_each(|cells| cells.sort_unstable());
    phases[orbit.phases.len()] = phases[0].iter().map(|&cell| moved(cell, orbit.shift, 1)).collect();
    phases.windows(2).zip(orbit.start..).all(|(pair, generation)| rule.next(&pair[0], generation) == pair[1])
}

/// The most groups of pieces that each stand alone. All of them together do.
fn regroup(mut pieces: Vec<Trace>, stands_alone: &impl Fn(&Trace) -> bool) -> Vec<Trace> {
    let mut objects = Vec::new();
    if pieces.len() > MOST_PIECES {
        if pieces.iter().all(stands_alone) {
            return pieces;
        }
        for at in (0..pieces.len()).rev() {
            if pieces.len() > MOST_PIECES
                && stands_alone(&pieces[at])
                && stands_alone(&[&pieces[..at], &pieces[at + 1..]].concat().concat())
            {
                objects.push(pieces.remove(at));
            }
        }
    }
    if pieces.len() == 1 || pieces.len() > MOST_PIECES {
        objects.push(pieces.concat());
        return objects;
    }
    let trace_of_set = |set: usize| -> Trace {
        (0..pieces.len()).filter(|at| set >> at & 1 == 1).flat_map(|at| pieces[at].clone()).collect()
    };
    // For each set of pieces, the finest grouping of it, if it has any.
    let mut finest: Vec<Option<Vec<usize>>> = vec![None];
    for set in 1..1usize << pieces.len() {
        let halves = (1..set).filter(|part| part & set == *part);
        let splits =
            halves.filter_map(|part| Some([&finest[part].as_ref()?[..], finest[set ^ part].as_ref()?].concat()));
        finest.push(splits.max_by_key(Vec::len).or_else(|| stands_alone(&trace_of_set(set)).then(|| vec![set])));
    }
    objects.extend(finest.pop().flatten().unwrap_or_else(|| vec![(1 << pieces.len()) - 1]).into_iter().map(trace_of_set));
    objects
}

//! Whether two generations have the same cells up to a shift, and a hash that no shift changes.
//!
//! On the plane, the corners of the bounds give the shift. Cells that lie across a joined edge have no such corner. So
//! along that axis the cells in each line are counted, and the two rings of counts are turned until they agree.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use gol_core::{BigInt, Control, Coordinate, Error, Topology, Universe};

pub(super) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

pub(super) fn hash_of(universe: &Universe, control: &Control) -> Result<u64, Error> {
    if joined_lengths(universe.topology()) == [None; 2] {
        let cells = universe.clone().with_topology(Topology::UNBOUNDED)?.placed_at(0, 0, control)?;
        return Ok(hash((cells.states(), universe.background())));
    }
    let of_ring = |ring: Vec<Line>| {
        let pairs = ring.iter().zip(ring.iter().cycle().skip(1));
        pairs.fold(0u64, |sum, (line, next)| sum.wrapping_add(hash((line.look, next.look))))
    };
    Ok(hash((rings(universe, control)?.map(of_ring), universe.background())))
}

/// The shift that takes the cells of one generation to those of another, if there is any. Along a joined axis it is at
/// most half a lap.
pub(super) fn shift_between(
    earlier: &Universe,
    later: &Universe,
    control: &Control,
) -> Result<Option<Coordinate<BigInt>>, Error> {
    if earlier.background() != later.background() || earlier.pattern().population() != later.pattern().population() {
        return Ok(None);
    } else if earlier.states() == later.states() {
        return Ok(Some(Coordinate::default()));
    }
    let [then, now] = [earlier, later].map(|cells| cells.pattern().bounds().expect("they are not both empty"));
    let mut shifts = [&now.top_left.x - &then.top_left.x, &now.top_left.y - &then.top_left.y].map(|one| vec![one]);
    let (lengths, mut earlier) = (joined_lengths(earlier.topology()), earlier.clone());
    if lengths == [None; 2] {
        earlier = earlier.with_topology(Topology::UNBOUNDED)?;
    } else {
        let (before, after) = (rings(&earlier, control)?, rings(later, control)?);
        for (axis, length) in lengths.into_iter().enumerate().filter_map(|(axis, length)| Some((axis, length?))) {
            shifts[axis] = turns_between(&before[axis], &after[axis], length);
        }
    }
    for (dx, dy) in shifts[0].iter().flat_map(|dx| shifts[1].iter().map(move |dy| (dx, dy))) {
        if earlier.shifted(dx.clone(), dy.clone(), control)?.states() == later.states() {
            return Ok(Some(Coordinate::new(dx.clone(), dy.clone())));
        }
    }
    Ok(None)
}

fn joined_lengths(grid: Topology) -> [Option<i64>; 2] {
    [grid.columns(), grid.rows()]
        .map(|side| side.filter(|_| grid.is_the_same_everywhere()).map(|side| side.end - side.start))
}

/// A column or a row that has cells.
struct Line {
    place: i64,
    /// How many, and how far on the next such line is.
    look: (u64, i64),
}

/// The columns and the rows, in order. An axis that is not joined ends with a gap of 0.
fn rings(universe: &Universe, control: &Control) -> Result<[Vec<Line>; 2], Error> {
    let (mut columns, mut rows) = (BTreeMap::new(), BTreeMap::new());
    for (corner, block) in universe.pattern().blocks::<Coordinate>()? {
        control.check_cancelled()?;
        control.check_memory((columns.len() + rows.len()) * 64 * (8 + size_of::<Line>()))?;
        let (across, down) = (columns.entry(corner.x).or_insert([0; 64]), rows.entry(corner.y).or_insert([0; 64]));
        for cell in Coordinate::new(0, 0).cells_of(block) {
            across[cell.x as usize] += 1;
            down[cell.y as usize] += 1;
        }
    }
    let ring = |counts: BTreeMap<i64, [u64; 64]>, length: Option<i64>| {
        let lines = counts.into_iter().flat_map(|(first, counts)| (first..).zip(counts));
        let lines = Vec::from_iter(lines.filter(|&(_, cells)| cells > 0));
        let nexts = lines.iter().skip(1).map(|&(place, _)| Some(place));
        let nexts = nexts.chain([length.zip(lines.first()).map(|(length, (first, _))| first + length)]);
        let line = |(&(place, cells), next): (&(i64, u64), Option<i64>)| Line {
            place,
            look: (cells, next.map_or(0, |next| next.wrapping_sub(place))),
        };
        lines.iter().zip(nexts).map(line).collect()
    };
    let [width, height] = joined_lengths(universe.topology());
    Ok([ring(columns, width), ring(rows, height)])
}

/// The shifts after which one ring looks like the other, shortest first.
fn turns_between(before: &[Line], after: &[Line], length: i64) -> Vec<BigInt> {
    let agrees = |&start: &usize| {
        after[start..].iter().chain(&after[..start]).map(|line| line.look).eq(before.iter().map(|line| line.look))
    };
    let shift = |start: usize| (after[start].place - before[0].place + length / 2).rem_euclid(length) - length / 2;
    let mut shifts = Vec::from_iter((0..after.len()).filter(agrees).map(shift));
    shifts.sort_by_key(|shift| shift.abs());
    shifts.into_iter().map(BigInt::from).collect()
}

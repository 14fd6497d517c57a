//! Whether two generations have the same cells up to a shift, and a hash that no shift changes.
//!
//! On the plane, the corners of the bounds give the shift. Cells that lie across a joined edge have
//! no such corner. So along that axis the cells in each line are counted, and the two rings of
//! counts are turned until they agree.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use gol_core::{Axis, BigInt, Control, Coordinate, Error, Pattern, Universe};

pub(crate) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// It is the same for any two generations that have a [`shift_between`] them.
pub(crate) fn hash_of(universe: &Universe, control: &Control) -> Result<u64, Error> {
    if !has_joined_edges(universe) {
        let Coordinate { x, y } = corner_of(universe);
        return Ok(hash((
            universe.states().shifted(-x, -y, control)?,
            universe.background(),
        )));
    }
    let of_ring = |axis: Axis| {
        let ring = ring(universe, axis, control)?;
        let pairs = ring.iter().zip(ring.iter().cycle().skip(1));
        Ok::<_, Error>(pairs.fold(0u64, |sum, (line, next)| {
            sum.wrapping_add(hash((line.look, next.look)))
        }))
    };
    Ok(hash((
        of_ring(Axis::X)?,
        of_ring(Axis::Y)?,
        universe.background(),
    )))
}

/// The shift that takes the cells of one generation to those of another on the same grid, if there
/// is any.
///
/// Only a shift that changes nothing in their future counts, so there is none along an axis that
/// ends in a wall or a twist. On a torus, where several may do, this is the shortest in x and then
/// in y.
///
/// ```
/// use gol::{Control, Universe};
///
/// let control = &Control::new();
/// let pair = Universe::new("OO".parse()?).with_topology(":T8,8".parse()?)?;
/// let shift = gol::shift_between(&pair, &pair.shifted(3, 7, control)?, control)?;
/// assert_eq!(shift.unwrap().to_string(), "(3, -1)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If cancelled, or at a limit.
pub fn shift_between(
    earlier: &Universe,
    later: &Universe,
    control: &Control,
) -> Result<Option<Coordinate<BigInt>>, Error> {
    if earlier.background() != later.background()
        || earlier.pattern().population() != later.pattern().population()
    {
        return Ok(None);
    }
    if !has_joined_edges(earlier) || earlier.states() == later.states() {
        return shift_of_bounds(earlier, later, control);
    }
    let across = likely_shifts(earlier, later, Axis::X, control)?;
    let down = likely_shifts(earlier, later, Axis::Y, control)?;
    let one_cell: Coordinate = earlier
        .pattern()
        .cells()?
        .next()
        .expect("they are not both empty");
    let grid = earlier.topology();
    for &dx in &across {
        control.check_cancelled()?;
        for &dy in &down {
            // A diagonal line looks the same after any shift, as far as the counts can tell. One
            // cell rules out most.
            let landing = grid.wrapped(Coordinate::new(one_cell.x + dx, one_cell.y + dy));
            if later.pattern().at(&landing).is_alive()
                && earlier.shifted(dx, dy, control)?.states() == later.states()
            {
                return Ok(Some(Coordinate::new(dx.into(), dy.into())));
            }
        }
    }
    Ok(None)
}

/// As [`shift_between`], by the corners of the bounds alone. That is quick for a pattern of any
/// size, but on a torus it misses cells that lie across an edge.
pub(super) fn shift_of_bounds(
    earlier: &Universe,
    later: &Universe,
    control: &Control,
) -> Result<Option<Coordinate<BigInt>>, Error> {
    if earlier.background() != later.background() {
        return Ok(None);
    }
    if earlier.states() == later.states() {
        return Ok(Some(Coordinate::default()));
    }
    let size = |cells: &Pattern| {
        cells
            .bounds()
            .map(|bounds| (bounds.width(), bounds.height()))
    };
    if size(earlier.pattern()) != size(later.pattern()) {
        return Ok(None);
    }
    let then = corner_of(earlier);
    let now = corner_of(later);
    let shift = Coordinate::from_fn(|axis| &now[axis] - &then[axis]);
    let moved = earlier
        .states()
        .shifted(shift.x.clone(), shift.y.clone(), control)?;
    Ok((moved == *later.states()).then_some(shift))
}

/// The top left of the bounds, or 0 along an axis on which no shift counts.
fn corner_of(universe: &Universe) -> Coordinate<BigInt> {
    let corner = universe.pattern().bounds().unwrap_or_default().top_left;
    let grid = universe.topology();
    Coordinate::from_fn(|axis| {
        if grid.is_the_same_along(axis) {
            corner[axis].clone()
        } else {
            BigInt::ZERO
        }
    })
}

fn has_joined_edges(universe: &Universe) -> bool {
    Axis::BOTH
        .iter()
        .any(|&axis| universe.topology().circumference(axis).is_some())
}

/// The shifts along one axis after which the lines of cells have the same counts, shortest first.
fn likely_shifts(
    earlier: &Universe,
    later: &Universe,
    axis: Axis,
    control: &Control,
) -> Result<Vec<i64>, Error> {
    let before = ring(earlier, axis, control)?;
    let after = ring(later, axis, control)?;
    let Some(circumference) = earlier.topology().circumference(axis) else {
        return Ok(after[0]
            .place
            .checked_sub(before[0].place)
            .into_iter()
            .collect());
    };
    let mut shifts = turns_between(&before, &after, circumference);
    // An agar is made of copies of one tile, and no shift need be longer than half of that.
    let mut tiles: Vec<i64> = shifts
        .iter()
        .map(|shift| (shift - shifts[0]).abs())
        .collect();
    tiles.retain(|&tile| tile != 0 && circumference % tile == 0);
    tiles.sort_unstable();
    for tile in tiles {
        let step = Coordinate::from_fn(|other| if other == axis { tile } else { 0 });
        if earlier.shifted(step.x, step.y, control)? == *earlier {
            shifts.retain(|shift| 2 * shift.abs() <= tile);
            break;
        }
    }
    Ok(shifts)
}

/// A column or a row that has cells.
struct Line {
    place: i64,
    /// How many, weighted by their states, and how far on the next such line is.
    look: (u64, i64),
}

/// The columns or the rows that have cells, in order. An axis that is not joined ends with a gap of
/// 0.
fn ring(universe: &Universe, axis: Axis, control: &Control) -> Result<Vec<Line>, Error> {
    let mut counts = BTreeMap::<i64, [u64; 64]>::new();
    // Each layer has its own weight, so that lines which are equally full differ by their states.
    for (layer, weight) in universe
        .states()
        .layers()
        .zip((0..).map(|at| 1u64 << (3 * at)))
    {
        for (corner, block) in layer.blocks::<Coordinate>()? {
            control.check_cancelled()?;
            control.check_memory(counts.len() * 64 * (8 + size_of::<Line>()))?;
            let own = counts.entry(corner[axis]).or_insert([0; 64]);
            for cell in Coordinate::new(0, 0).cells_of(block) {
                own[cell[axis] as usize] += weight;
            }
        }
    }
    let lines = counts
        .into_iter()
        .flat_map(|(first, counts)| (first..).zip(counts));
    let lines: Vec<(i64, u64)> = lines.filter(|&(_, cells)| cells > 0).collect();
    let first_again = universe
        .topology()
        .circumference(axis)
        .zip(lines.first())
        .map(|(lap, (first, _))| first + lap);
    let nexts = lines
        .iter()
        .skip(1)
        .map(|&(place, _)| Some(place))
        .chain([first_again]);
    let line = |(&(place, cells), next): (&(i64, u64), Option<i64>)| Line {
        place,
        look: (cells, next.map_or(0, |next| next.wrapping_sub(place))),
    };
    Ok(lines.iter().zip(nexts).map(line).collect())
}

/// The shifts after which one ring looks like the other, shortest first.
fn turns_between(before: &[Line], after: &[Line], length: i64) -> Vec<i64> {
    let agrees = |&start: &usize| {
        after[start..]
            .iter()
            .chain(&after[..start])
            .map(|line| line.look)
            .eq(before.iter().map(|line| line.look))
    };
    let shift = |start: usize| {
        (after[start].place - before[0].place + length / 2).rem_euclid(length) - length / 2
    };
    let mut shifts = Vec::from_iter((0..after.len()).filter(agrees).map(shift));
    shifts.sort_by_key(|shift| shift.abs());
    shifts
}

#[cfg(test)]
mod tests {
    use gol_core::StatePattern;

    use super::*;

    /// A torus of wire, with the head of an electron at each of these cells.
    fn wire_with_heads(heads: &[(i64, i64)]) -> Universe {
        let places = (-10..10).flat_map(|y| (-10..10).map(move |x| (x, y)));
        let cells = places.map(|place| {
            (
                Coordinate::from(place),
                if heads.contains(&place) { 1 } else { 3 },
            )
        });
        let wire_world = Universe::default()
            .with_rule("WireWorld".parse().unwrap())
            .unwrap();
        let torus = wire_world.with_topology("T20,20".parse().unwrap()).unwrap();
        torus
            .with_states(StatePattern::from_cells(cells, &Control::new()).unwrap())
            .unwrap()
    }

    /// Otherwise every shift is tried, between every two generations.
    #[test]
    fn on_a_full_torus_the_states_rule_out_shifts() -> Result<(), Error> {
        let control = &Control::new();
        let pair = wire_with_heads(&[(0, 0), (1, 0)]);
        let moved = wire_with_heads(&[(3, 5), (4, 5)]);
        let wider = wire_with_heads(&[(0, 0), (2, 0)]);
        assert_eq!(likely_shifts(&pair, &moved, Axis::X, control)?, [3]);
        assert_eq!(hash_of(&pair, control)?, hash_of(&moved, control)?);
        assert_ne!(hash_of(&pair, control)?, hash_of(&wider, control)?);
        Ok(())
    }
}

//! Tells whether two generations have the same cells apart from a shift, and hashes cells in a way
//! that no shift changes.
//!
//! On the plane, the top left corners of the two bounding boxes give the only possible shift. A
//! torus wraps round along both axes, and a *tube* along one. There a pattern may lie across an
//! edge, and have no such corner. So the possible shifts come from the [*profiles*](super::profile)
//! of the two generations, which count the cells in each column and in each row.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use gol_core::{Axis, BigInt, BigUint, Control, Coordinate, Error, Universe};

use super::profile::{profile_of, rotations_between};

/// A hash with no random seed, so that equal values always have equal hashes.
pub(crate) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// A hash that is the same for any two generations for which [`shift_between`] finds a shift.
pub(crate) fn hash_ignoring_shift(universe: &Universe, control: &Control) -> Result<u64, Error> {
    // The background is the state of empty space, which some rules bring to life.
    let background = universe.background();
    if wraps_round(universe) {
        let columns_hash = hash_profile(universe, Axis::X, control)?;
        let rows_hash = hash_profile(universe, Axis::Y, control)?;
        Ok(hash((columns_hash, rows_hash, background)))
    } else {
        let Coordinate { x, y } = movable_corner(universe);
        let at_origin = universe.states().shifted(-x, -y, control)?;
        Ok(hash((at_origin, background)))
    }
}

/// Hashes each line (column or row) of a profile together with the next line, and adds up the
/// hashes. The last line is paired with the first, so rotating the profile does not change the sum.
fn hash_profile(universe: &Universe, axis: Axis, control: &Control) -> Result<u64, Error> {
    let lines = profile_of(universe, axis, control)?;
    let next_lines = lines.iter().cycle().skip(1);
    let mut sum = 0u64;
    for (line, next_line) in lines.iter().zip(next_lines) {
        sum = sum.wrapping_add(hash((line.signature, next_line.signature)));
    }
    Ok(sum)
}

/// The shift that turns the cells of one generation into those of another on the same grid, if
/// there is one.
///
/// A shift counts only if the shifted cells go on to behave as the original ones did. So there is
/// never a shift towards a dead edge, nor on a grid with [skewed](gol_core::Edges::Skewed) edges.
/// On a torus several shifts may work, and this returns the shortest in x, and then in y.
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
/// If the work is cancelled, or reaches a limit on memory or size.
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
    // If the cells are identical, or there are none, `shift_by_bounds` is enough even on a torus.
    let needs_profiles = wraps_round(earlier) && earlier.states() != later.states();
    if needs_profiles {
        shift_by_profiles(earlier, later, control)
    } else {
        shift_by_bounds(earlier, later, control)
    }
}

/// As [`shift_between`], but tries each shift that the profiles allow. The two generations must
/// have the same population, and must not be empty.
fn shift_by_profiles(
    earlier: &Universe,
    later: &Universe,
    control: &Control,
) -> Result<Option<Coordinate<BigInt>>, Error> {
    let x_shifts = possible_shifts(earlier, later, Axis::X, control)?;
    let y_shifts = possible_shifts(earlier, later, Axis::Y, control)?;
    let first_cell: Option<Coordinate> = earlier.pattern().cells()?.next();
    let probe = first_cell.expect("the population is not 0");
    let topology = earlier.topology();
    for &dx in &x_shifts {
        control.check_cancelled()?;
        for &dy in &y_shifts {
            // Profiles can allow very many shifts: those of a diagonal line allow all of them.
            // Testing one cell rules out most, and is far quicker than shifting the whole pattern.
            let shifted_probe = topology.wrapped(Coordinate::new(probe.x + dx, probe.y + dy));
            if later.pattern().at(&shifted_probe).is_alive()
                && earlier.shifted(dx, dy, control)?.states() == later.states()
            {
                return Ok(Some(Coordinate::new(dx.into(), dy.into())));
            }
        }
    }
    Ok(None)
}

/// As [`shift_between`], but tries only the shift between the corners of the bounding boxes. That
/// is quick for a pattern of any size, but misses a pattern that lies across the edge of a torus.
pub(super) fn shift_by_bounds(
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
    if width_and_height(earlier) != width_and_height(later) {
        return Ok(None);
    }
    let earlier_corner = movable_corner(earlier);
    let later_corner = movable_corner(later);
    let shift = Coordinate::from_fn(|axis| &later_corner[axis] - &earlier_corner[axis]);
    let shifted = earlier
        .states()
        .shifted(shift.x.clone(), shift.y.clone(), control)?;
    if shifted == *later.states() {
        Ok(Some(shift))
    } else {
        Ok(None)
    }
}

fn width_and_height(universe: &Universe) -> Option<(BigUint, BigUint)> {
    let bounds = universe.pattern().bounds()?;
    Some((bounds.width(), bounds.height()))
}

/// The top left corner of the bounding box, with 0 as the coordinate on any axis that allows no
/// shift. The difference between two such corners is then always a shift that the grid allows.
fn movable_corner(universe: &Universe) -> Coordinate<BigInt> {
    let corner = universe.pattern().bounds().unwrap_or_default().top_left;
    let topology = universe.topology();
    Coordinate::from_fn(|axis| {
        if topology.is_translation_invariant_along(axis) {
            corner[axis].clone()
        } else {
            BigInt::ZERO
        }
    })
}

/// Whether the grid is a plain torus or a tube.
fn wraps_round(universe: &Universe) -> bool {
    Axis::BOTH
        .iter()
        .any(|&axis| universe.topology().circumference(axis).is_some())
}

/// The shifts along one axis that the profiles of two generations allow. The shortest comes first.
fn possible_shifts(
    earlier: &Universe,
    later: &Universe,
    axis: Axis,
    control: &Control,
) -> Result<Vec<i64>, Error> {
    let before = profile_of(earlier, axis, control)?;
    let after = profile_of(later, axis, control)?;
    let Some(circumference) = earlier.topology().circumference(axis) else {
        // The axis does not wrap, so a shift must take the first line of one profile to the first
        // line of the other.
        return match after[0].position.checked_sub(before[0].position) {
            Some(shift) => Ok(vec![shift]),
            None => Ok(Vec::new()),
        };
    };
    let mut shifts = rotations_between(&before, &after, circumference);

    // The pattern may repeat in space, as wallpaper does. Shifts that differ by its period then
    // have the same effect, so only those of up to half a period each way need be tried.
    for period in possible_spatial_periods(&shifts, circumference) {
        let (dx, dy) = match axis {
            Axis::X => (period, 0),
            Axis::Y => (0, period),
        };
        if earlier.shifted(dx, dy, control)? == *earlier {
            shifts.retain(|shift| 2 * shift.abs() <= period);
            break;
        }
    }
    Ok(shifts)
}

/// The distances at which a pattern might repeat in space, with the shortest first. Such a distance
/// must divide the circumference. It must also be the difference between two of the `shifts` that
/// the profiles allow.
fn possible_spatial_periods(shifts: &[i64], circumference: i64) -> Vec<i64> {
    let mut periods: Vec<i64> = shifts
        .iter()
        .map(|shift| (shift - shifts[0]).abs())
        .filter(|&period| period != 0 && circumference % period == 0)
        .collect();
    periods.sort_unstable();
    periods
}

#[cfg(test)]
mod tests {
    use gol_core::StatePattern;

    use super::*;

    /// A WireWorld torus that is full of wire, with the head of an electron at each of `heads`.
    fn wire_with_heads(heads: &[(i64, i64)]) -> Universe {
        const HEAD: u8 = 1;
        const WIRE: u8 = 3;

        let mut cells = Vec::new();
        for y in -10..10 {
            for x in -10..10 {
                let state = if heads.contains(&(x, y)) { HEAD } else { WIRE };
                cells.push((Coordinate::new(x, y), state));
            }
        }
        let states = StatePattern::from_cells(cells, &Control::new()).unwrap();
        let wire_world = Universe::default()
            .with_rule("WireWorld".parse().unwrap())
            .unwrap();
        let torus = wire_world.with_topology("T20,20".parse().unwrap()).unwrap();
        torus.with_states(states).unwrap()
    }

    /// Every cell of this torus is occupied. If the profiles ignored states, all its lines would
    /// look alike, and every shift would have to be tried.
    #[test]
    fn on_a_full_torus_the_states_rule_out_shifts() -> Result<(), Error> {
        let control = &Control::new();
        let pair = wire_with_heads(&[(0, 0), (1, 0)]);
        let moved_pair = wire_with_heads(&[(3, 5), (4, 5)]);
        let wider_pair = wire_with_heads(&[(0, 0), (2, 0)]);
        assert_eq!(possible_shifts(&pair, &moved_pair, Axis::X, control)?, [3]);

        let pair_hash = hash_ignoring_shift(&pair, control)?;
        assert_eq!(pair_hash, hash_ignoring_shift(&moved_pair, control)?);
        assert_ne!(pair_hash, hash_ignoring_shift(&wider_pair, control)?);
        Ok(())
    }
}

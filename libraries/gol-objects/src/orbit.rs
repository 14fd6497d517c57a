//! An orbit: the phases that some cells go through, left alone, until they repeat. It has no place.

use gol::{Coordinate, Error, Rectangle};

use crate::cells::{Cells, bounding_box, moved};
use crate::list_rule::ListRule;

/// The phases that some cells go through, left alone, until they repeat.
///
/// It is found on a list of cells, since for one object an engine would cost more to load than to
/// run.
#[derive(Debug)]
pub struct Orbit {
    /// One for each generation of the period.
    pub phases: Vec<Cells>,
    /// How far it moves in a period.
    pub shift: Coordinate,
    /// The first phase's generation, as far as the rule can tell: 0 or 1.
    pub start: u64,
    /// The rectangle around all phases.
    pub extent: Rectangle,
}

/// Why no orbit was found.
#[derive(Debug)]
pub enum NoOrbit {
    /// The cells die, spread, or fall into a cycle that leaves them out.
    Changes,
    /// The work allowed ran out.
    OutOfWork,
    /// The search was cancelled, or met the memory limit. That says nothing of the cells.
    Stopped(Error),
}

impl Orbit {
    /// Runs the cells alone. Each cell of each generation is taken from `work`. `allow` is told how
    /// many bytes the phases take.
    pub fn find(
        cells: &[Coordinate],
        start: u64,
        rule: &ListRule,
        work: &mut u64,
        allow: impl Fn(usize) -> Result<(), Error>,
    ) -> Result<Self, NoOrbit> {
        let span = |cells: &[Coordinate]| {
            let Rectangle {
                top_left: first,
                bottom_right: last,
            } = bounding_box(cells.iter().copied());
            (last.x - first.x).max(last.y - first.y)
        };
        let widest = 2 * span(cells) + 64;
        let most_cells = 8 * cells.len() + 256;
        let mut phases = vec![cells.to_vec()];
        let mut bytes = size_of_val(cells);
        loop {
            let age = phases.len();
            let next = rule.next(&phases[age - 1], start + age as u64 - 1);
            let repeats = |earlier: usize| {
                shift_between(&phases[earlier], &next)
                    .filter(|_| !rule.is_odd((age - earlier) as u64))
            };
            if let Some(shift) = repeats(0) {
                return Ok(Self {
                    extent: bounding_box(phases.iter().flatten().copied()),
                    phases,
                    shift,
                    start,
                });
            }
            // Brent's method: a cycle that leaves the start out comes back to some power of two.
            if next.is_empty()
                || next.len() > most_cells
                || span(&next) > widest
                || repeats(age.next_power_of_two() / 2).is_some()
            {
                return Err(NoOrbit::Changes);
            }
            *work = work
                .checked_sub(next.len() as u64)
                .ok_or(NoOrbit::OutOfWork)?;
            bytes += next.capacity() * size_of::<Coordinate>() + 2 * size_of::<Cells>();
            allow(bytes).map_err(NoOrbit::Stopped)?;
            phases.push(next);
        }
    }

    /// The number of phases.
    #[inline]
    pub fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    /// Whether it is a spaceship.
    pub fn moves(&self) -> bool {
        self.shift != Coordinate::default()
    }

    /// How far it moves relative to `other`, in the product of their periods.
    pub fn shift_relative_to(&self, other: &Self) -> Coordinate {
        moved(
            moved(Coordinate::default(), self.shift, other.period()),
            other.shift,
            -self.period(),
        )
    }

    /// Its shift and its period, in lowest terms.
    pub fn velocity(&self) -> (Coordinate, i64) {
        let common = num_integer::gcd(num_integer::gcd(self.shift.x, self.shift.y), self.period());
        (
            Coordinate::new(self.shift.x / common, self.shift.y / common),
            self.period() / common,
        )
    }

    /// The cells some generations after the first phase, or before it.
    #[inline]
    pub fn at(&self, age: i64) -> impl Iterator<Item = Coordinate> {
        let laps = age.div_euclid(self.period());
        self.phase(age)
            .iter()
            .map(move |&cell| moved(cell, self.shift, laps))
    }

    /// Those cells, where they are in the first period.
    #[inline]
    pub fn phase(&self, age: i64) -> &Cells {
        &self.phases[age.rem_euclid(self.period()) as usize]
    }
}

/// How far `later` is from `earlier`, if they are the same shape.
pub fn shift_between(earlier: &[Coordinate], later: &[Coordinate]) -> Option<Coordinate> {
    let shift = moved(*later.first()?, *earlier.first()?, -1);
    earlier
        .iter()
        .map(|&cell| moved(cell, shift, 1))
        .eq(later.iter().copied())
        .then_some(shift)
}

//! Cells that, left alone, come back to their own shape.

use gol::Coordinate;

use crate::law::{Cells, Law, corners, plus};

#[derive(Debug)]
pub(crate) struct Orbit {
    /// One for each generation of the period.
    pub(crate) phases: Vec<Cells>,
    /// How far it moves in a period.
    pub(crate) shift: Coordinate,
    /// The first phase's generation, as far as the rule can tell: 0 or 1.
    pub(crate) start: u64,
    /// The top left and bottom right of all phases.
    pub(crate) corners: [Coordinate; 2],
}

/// Why no orbit was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lost {
    /// The cells die, spread, or fall into a cycle that leaves them out.
    Changes,
    /// The work allowed ran out.
    Unfinished,
}

impl Orbit {
    /// Runs the cells alone. Each cell of each generation is taken from `work`.
    pub(crate) fn find(cells: &[Coordinate], start: u64, law: &Law, work: &mut u64) -> Result<Self, Lost> {
        let span = |cells: &[Coordinate]| {
            let [first, last] = corners(cells.iter().copied());
            (last.x - first.x).max(last.y - first.y)
        };
        let (widest, most_cells) = (2 * span(cells) + 64, 8 * cells.len() + 256);
        let mut phases = vec![cells.to_vec()];
        loop {
            let age = phases.len();
            let next = law.next(&phases[age - 1], start + age as u64 - 1);
            let repeats =
                |earlier: usize| shift_between(&phases[earlier], &next).filter(|_| !law.is_odd((age - earlier) as u64));
            if let Some(shift) = repeats(0) {
                return Ok(Self { corners: corners(phases.iter().flatten().copied()), phases, shift, start });
            }
            // Brent's method: a cycle that leaves the start out comes back to some power of two.
            if next.is_empty()
                || next.len() > most_cells
                || span(&next) > widest
                || repeats(age.next_power_of_two() / 2).is_some()
            {
                return Err(Lost::Changes);
            }
            *work = work.checked_sub(next.len() as u64).ok_or(Lost::Unfinished)?;
            phases.push(next);
        }
    }

    pub(crate) fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    pub(crate) fn moves(&self) -> bool {
        self.shift != Coordinate::default()
    }

    /// The cells some generations after the first phase, or before it.
    pub(crate) fn at(&self, age: i64) -> impl Iterator<Item = Coordinate> {
        let (laps, phase) = (age.div_euclid(self.period()), age.rem_euclid(self.period()));
        self.phases[phase as usize].iter().map(move |&cell| plus(cell, self.shift, laps))
    }
}

/// How far `later` is from `earlier`, if they are the same shape.
fn shift_between(earlier: &[Coordinate], later: &[Coordinate]) -> Option<Coordinate> {
    let shift = plus(*later.first()?, *earlier.first()?, -1);
    earlier.iter().map(|&cell| plus(cell, shift, 1)).eq(later.iter().copied()).then_some(shift)
}

//! One walk round the phases of a part of a periodic pattern, noting all that its measures need.

use gol::{Coordinate, Error, Rectangle};
use hashbrown::HashMap;

use gol_objects::list_rule::for_each_neighbourhood;

/// The cells that are not empty, in reading order, each with its state.
pub(crate) type Phase = Vec<(Coordinate, u8)>;

pub(crate) struct Part {
    /// For each phase.
    pub(super) populations: Vec<u64>,
    pub(super) extents: Vec<Rectangle>,
    /// How many times a cell changes, in the whole period.
    pub(super) changes: u64,
    /// Each cell that is ever alive, with its own period. A part that moves has none.
    pub(super) cell_periods: Vec<(Coordinate, u64)>,
    /// Which of the 512 occur.
    pub(super) neighbourhoods: [bool; 512],
}

impl Part {
    /// `phase_at` is asked for each age from 0 to `period`, in order. `extent_of` gives the box
    /// around some cells.
    pub(crate) fn walk(
        period: u64,
        moves: bool,
        mut phase_at: impl FnMut(u64) -> Result<Phase, Error>,
        extent_of: impl Fn(Vec<Coordinate>) -> Rectangle,
    ) -> Result<Self, Error> {
        let (populations, extents, cell_periods) = Default::default();
        let mut part = Self {
            populations,
            extents,
            changes: 0,
            cell_periods,
            neighbourhoods: [false; 512],
        };
        let mut phase = phase_at(0)?;
        // For each cell, the ages after which it changes, with its new states.
        let mut histories = HashMap::<_, Vec<(u32, u8)>>::new();
        histories.extend(
            phase
                .iter()
                .filter(|_| !moves)
                .map(|&(cell, _)| (cell, Vec::new())),
        );
        for age in 0..period {
            let cells = Vec::from_iter(phase.iter().map(|&(cell, _)| cell));
            for_each_neighbourhood(&cells, |_, around| {
                part.neighbourhoods[usize::from(around)] = true;
            });
            part.populations.push(cells.len() as u64);
            part.extents.extend(moves.then(|| extent_of(cells)));
            let next = phase_at(age + 1)?;
            for_each_change(&phase, &next, |cell, state| {
                part.changes += 1;
                if !moves {
                    histories.entry(cell).or_default().push((age as u32, state));
                }
            });
            phase = next;
        }
        part.cell_periods = histories
            .into_iter()
            .map(|(cell, history)| (cell, period_of(&history, period)))
            .collect();
        Ok(part)
    }

    pub(super) fn period(&self) -> u64 {
        self.populations.len() as u64
    }
}

/// `visit` is given each cell whose state differs, and its state after.
fn for_each_change(before: &Phase, after: &Phase, mut visit: impl FnMut(Coordinate, u8)) {
    let mut before = before.iter().peekable();
    for &(cell, state) in after {
        while let Some(&(died, _)) = before.next_if(|(earlier, _)| *earlier < cell) {
            visit(died, 0);
        }
        if before
            .next_if(|(same, _)| *same == cell)
            .is_none_or(|&(_, was)| was != state)
        {
            visit(cell, state);
        }
    }
    before.for_each(|&(died, _)| visit(died, 0));
}

/// The least period of a cell that has these changes in `whole` generations.
fn period_of(history: &[(u32, u8)], whole: u64) -> u64 {
    let repeats = |&times: &u64| {
        let changes = history.len() / times as usize;
        let period = (whole / times) as u32;
        history
            .iter()
            .zip(&history[changes..])
            .all(|(&(age, state), &later)| later == (age + period, state))
    };
    let most = num_integer::gcd(history.len() as u64, whole);
    whole
        / (1..=most)
            .rev()
            .filter(|times| most.is_multiple_of(*times))
            .find(repeats)
            .unwrap_or(1)
}

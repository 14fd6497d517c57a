//! Splits a pattern into *parts* that each repeat, and that never meet. Any later generation can
//! then be had by arithmetic.
//!
//! A collection of oscillators repeats as a whole only after the least common multiple of their
//! periods, and spaceships that fly apart never repeat as a whole. But each part repeats at once.
//!
//! The search starts with the smallest parts that could be independent, and runs each on its own.
//! Two parts that would meet are merged, and the new part is run again. So the pieces of one
//! oscillator or spaceship end up together, and at worst the whole pattern becomes one part. On a
//! bounded grid, where parts could also meet across an edge, it is one part from the start.

mod areas;
mod part;
#[cfg(test)]
mod tests;

use gol_core::{BigUint, Control, Coordinate, Engine, Error, Rectangle, Universe};

use areas::{are_near, areas_around};
use part::Part;

/// A part must repeat within this many generations. The search keeps a rectangle for each of them.
const MAX_PERIOD: u64 = 1 << 16;
/// Each part is compared with every other, which would take too long with more parts than this.
const MAX_PARTS: usize = 1 << 13;
/// A part is first run for this many generations, and then for twice as many each time. A piece of
/// a larger object behaves wrongly on its own, so it must not run far before it is merged.
const FIRST_RUN_GENERATIONS: u64 = 8;

/// A pattern as parts that each repeat, and never meet.
pub(crate) struct RepeatingParts {
    /// The generation that was split.
    whole: Universe,
    parts: Vec<Part>,
}

impl RepeatingParts {
    /// Splits `whole`. Returns `None` if it cannot be split, or once `should_give_up` returns true.
    /// That function is given the number of parts so far that have a period above 4. The parts are
    /// run on `engine`.
    pub(crate) fn find(
        whole: Universe,
        engine: &mut dyn Engine,
        should_give_up: impl Fn(usize) -> bool,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let areas = if whole.topology().is_unbounded() {
            let cells: Vec<Coordinate> = whole.pattern().cells()?.collect();
            areas_around(cells, meeting_distance(&whole))
        } else if let Some(bounds) = whole.pattern().bounds() {
            vec![Rectangle::try_from(&bounds)?]
        } else {
            // Some rules make cells appear on an empty grid.
            return Ok(None);
        };
        if areas.len() > MAX_PARTS {
            return Ok(None);
        }
        let mut search = Self {
            parts: areas.into_iter().map(Part::new).collect(),
            whole,
        };

        let mut long_period_count = 0;
        while let Some(index) = search.next_to_run() {
            let part = &mut search.parts[index];
            let generations = FIRST_RUN_GENERATIONS.max(2 * part.generations_run());
            let is_time_up = || should_give_up(long_period_count);
            if generations > MAX_PERIOD || is_time_up() {
                return Ok(None);
            }
            part.run(&search.whole, generations, engine, is_time_up, control)?;
            let has_long_period = part.period().is_some_and(|period| period > 4);
            let has_merged = search.merge_with_first_met(index);
            long_period_count += usize::from(has_long_period && !has_merged);
            if search.next_to_run().is_none() {
                search.merge_any_that_meet();
            }
        }
        Ok(Some(search))
    }

    /// Of the parts that have not repeated, the one that has been run for the fewest generations.
    fn next_to_run(&self) -> Option<usize> {
        (0..self.parts.len())
            .filter(|&index| self.parts[index].period().is_none())
            .min_by_key(|&index| self.parts[index].generations_run())
    }

    /// Merges the part at `index` with the first part that it meets. Returns whether it did.
    ///
    /// Too little is known of a part beyond the generations that it has been run for. It may be a
    /// spaceship that gets out of the way, so a later meeting is left for a later call.
    fn merge_with_first_met(&mut self, index: usize) -> bool {
        let part = &self.parts[index];
        let distance = meeting_distance(&self.whole);
        let first_meeting = (0..self.parts.len())
            .filter(|&other| other != index)
            .filter_map(|other| Some((part.first_meeting(&self.parts[other], distance)?, other)))
            .min();
        match first_meeting {
            Some((generation, other))
                if part.is_known_at(generation) && self.parts[other].is_known_at(generation) =>
            {
                self.merge(part.area.union(self.parts[other].area));
                true
            }
            _ => false,
        }
    }

    /// Once every part has repeated, finds a meeting that was left for later, if there is one.
    /// Parts that stay in place can only meet at once, so only the moving ones need be checked.
    fn merge_any_that_meet(&mut self) {
        for index in 0..self.parts.len() {
            if self.parts[index].is_moving() && self.merge_with_first_met(index) {
                return;
            }
        }
    }

    /// Replaces all the parts in or near `area` by one new part.
    fn merge(&mut self, mut area: Rectangle) {
        let distance = meeting_distance(&self.whole);
        while let Some(index) = self
            .parts
            .iter()
            .position(|part| are_near(part.area, area, distance))
        {
            area = area.union(self.parts.swap_remove(index).area);
        }
        self.parts.push(Part::new(area));
    }

    pub(crate) fn len(&self) -> usize {
        self.parts.len()
    }

    /// The sum of the periods, which bounds the generations that [`at`](Self::at) has to run.
    pub(crate) fn total_period(&self) -> u64 {
        self.parts.iter().filter_map(Part::period).sum()
    }

    /// The pattern that was split, which is kept in memory.
    pub(crate) fn whole(&self) -> &Universe {
        &self.whole
    }

    /// The whole pattern at a later generation.
    pub(crate) fn at(
        &self,
        generation: &BigUint,
        engine: &mut dyn Engine,
        control: &Control,
    ) -> Result<Universe, Error> {
        self.union_at(&self.parts, generation, engine, control)
    }

    /// The union of `parts` at a generation. Halving the list keeps most of the unions small.
    fn union_at(
        &self,
        parts: &[Part],
        generation: &BigUint,
        engine: &mut dyn Engine,
        control: &Control,
    ) -> Result<Universe, Error> {
        match parts {
            [] => Ok(self.whole.clone().with_generation(generation.clone())),
            [part] => part.at(&self.whole, generation, engine, control),
            _ => {
                let (first_half, second_half) = parts.split_at(parts.len() / 2);
                let first = self.union_at(first_half, generation, engine, control)?;
                let second = self.union_at(second_half, generation, engine, control)?;
                first.union(&second, control)
            }
        }
    }
}

/// Two cells can affect each other's future if they are no further apart than this, because some
/// cell then has both in its neighbourhood.
fn meeting_distance(universe: &Universe) -> i64 {
    2 * i64::from(universe.rule().range())
}

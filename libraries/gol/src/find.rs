//! Searches a pattern for a part, in any orientation and phase.

use std::collections::HashSet;

use gol_core::{
    BigInt, BigUint, Control, Coordinate, Engine, Error, Orientation, Pattern, Quadtree,
    StatePattern, Topology, Universe,
};
use rayon::prelude::*;

use crate::engines::AutoEngine;

const LONGEST_PERIOD: u32 = 4096;

/// A search for the copies of one part, such as a glider.
///
/// A copy has every cell of the part in its state, and every dead cell that touches one. The search
/// takes one step for each distinct square of the pattern, so a million copies cost little more
/// than one.
///
/// ```
/// use gol::{BigUint, Control, Finder, Reader, Simulation};
///
/// let glider = gol::load("glider", &Reader::new())?.file.universe;
/// let mut gun = Simulation::open("gosper-gun")?;
/// gun.advance(30_000_000)?;
/// let finder = Finder::new(glider).with_any_orientation(true).with_any_phase(true);
/// let found = finder.find_in(&gun.snapshot()?.universe, &Control::new())?;
/// assert_eq!(found.iter().map(|found| found.places.population()).sum::<BigUint>(), 1_000_000u32.into());
/// # Ok::<(), gol::FileError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Finder {
    part: Universe,
    any_orientation: bool,
    any_phase: bool,
}

/// The copies of a part in one phase and one orientation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Matches {
    /// How many generations the part was run.
    pub phase: u32,
    /// How it was then turned.
    pub orientation: Orientation,
    /// A cell for each copy, at the top left of its bounds.
    pub places: Pattern,
}

impl Finder {
    /// A search for the part just as it is.
    pub fn new(part: Universe) -> Self {
        Self {
            part,
            any_orientation: false,
            any_phase: false,
        }
    }

    /// Whether to look for all eight rotations and reflections too, whatever the rule makes of
    /// them.
    pub fn with_any_orientation(self, any_orientation: bool) -> Self {
        Self {
            any_orientation,
            ..self
        }
    }

    /// Whether to look for each shape that the part has in its period, under the rule of the
    /// pattern that is searched. The period may be up to 4,096.
    pub fn with_any_phase(self, any_phase: bool) -> Self {
        Self { any_phase, ..self }
    }

    /// The copies in a pattern. Shapes that are the same are looked for once, so no cells count
    /// twice.
    ///
    /// # Errors
    /// [`Error::StateNotInRule`] if the pattern's rule lacks a state of the part.
    /// [`Error::NotPeriodic`] if any phase will do, and the part does not come back. Those of
    /// [`Universe::matches`].
    pub fn find_in(&self, pattern: &Universe, control: &Control) -> Result<Vec<Matches>, Error> {
        let part = self
            .part
            .clone()
            .with_topology(Topology::UNBOUNDED)?
            .with_rule(pattern.rule().clone())?;
        let shapes = self.shapes(&part, control)?;
        let control = &pattern.states().counted_in(control);
        let mut all = Vec::new();
        for batch in shapes.chunks(control.threads()) {
            let search = |(phase, orientation, shape): &(u32, Orientation, StatePattern),
                          control: &Control| {
                Ok(Matches {
                    phase: *phase,
                    orientation: *orientation,
                    places: pattern.matches(shape, control)?,
                })
            };
            let bytes_each = control.memory_limit() / batch.len() as u64;
            let together = gol_kernel::with_threads(batch.len(), |parallel| {
                parallel.then(|| {
                    batch
                        .par_iter()
                        .map(|shape| search(shape, &control.share(bytes_each)))
                        .collect::<Result<Vec<_>, Error>>()
                })
            });
            let found = match together {
                None | Some(Err(Error::MemoryLimit { .. })) => {
                    batch.iter().map(|shape| search(shape, control)).collect()
                }
                Some(found) => found,
            }?;
            all.extend(found.into_iter().filter(|found| !found.places.is_empty()));
        }
        Ok(all)
    }

    /// Each distinct shape to look for, after the first phase and orientation that give it.
    fn shapes(
        &self,
        part: &Universe,
        control: &Control,
    ) -> Result<Vec<(u32, Orientation, StatePattern)>, Error> {
        let period = if self.any_phase {
            period_of(part, control)?
        } else {
            1
        };
        let mut engine = AutoEngine::new();
        #[expect(
            clippy::mutable_key_type,
            reason = "the memory budget is no part of a pattern's hash"
        )]
        let mut seen = HashSet::new();
        let mut shapes = Vec::new();
        let mut cells = part.clone();
        for phase in 0..period {
            if phase == 1 {
                engine.load(part, control)?;
            }
            if phase > 0 {
                engine.advance(&1u32.into(), control)?;
                cells = engine.snapshot(control)?;
            }
            for &orientation in &Orientation::ALL[..if self.any_orientation { 8 } else { 1 }] {
                let turned = cells
                    .states()
                    .map_layers(|layer| layer.turned(orientation, control), control)?;
                let shape = cells
                    .with_states(turned)?
                    .placed_at(0, 0, control)?
                    .states()
                    .clone();
                if seen.insert(shape.clone()) {
                    shapes.push((phase, orientation, shape));
                }
            }
        }
        Ok(shapes)
    }
}

fn period_of(part: &Universe, control: &Control) -> Result<u32, Error> {
    let repeat = crate::first_repeat(part, LONGEST_PERIOD.into(), control)?;
    let period = repeat
        .filter(|repeat| repeat.start == *part.generation())
        .and_then(|repeat| repeat.period.try_into().ok());
    period.ok_or(Error::NotPeriodic(LONGEST_PERIOD.into()))
}

/// A match in the list, and its text.
const BYTES_PER_MATCH: u64 = 256;

/// Its place, and what was found there.
type Match<'a> = (Coordinate<BigInt>, &'a Matches);

/// How many matches there are, and at most `most` of them, in reading order.
///
/// # Errors
/// If the list would pass the memory limit.
pub fn list_matches<'a>(
    all: &'a [Matches],
    most: u64,
    control: &Control,
) -> Result<(BigUint, Vec<Match<'a>>), Error> {
    let count: BigUint = all.iter().map(|found| found.places.population()).sum();
    let listed = u64::try_from(&count).unwrap_or(u64::MAX).min(most);
    let digits = all
        .iter()
        .map(|found| u64::from(Quadtree::level(&found.places)))
        .max()
        .unwrap_or(0);
    control.check_memory(u128::from(listed) * u128::from(BYTES_PER_MATCH + digits))?;
    let mut matches: Vec<Match<'_>> = Vec::new();
    for found in all {
        matches.extend(
            found
                .places
                .cells()?
                .map(|place| (place, found))
                .take(listed as usize - matches.len()),
        );
    }
    matches.sort_by(|(one, _), (other, _)| one.cmp(other));
    Ok((count, matches))
}

//! Searches a pattern for the copies of a smaller one, which is called the *part*.
//!
//! The part may be looked for in any *orientation*, which is one of the eight rotations and
//! reflections, and in any *phase*, which is one of the generations of its period. Each distinct
//! shape that results is a *variant*, and is searched for separately.

use std::collections::HashSet;

use gol_core::{
    BigInt, BigUint, Control, Coordinate, Engine, Error, Orientation, Pattern, Quadtree,
    StatePattern, Topology, Universe,
};
use gol_kernel::with_threads;
use rayon::prelude::*;

use crate::engines::AutoEngine;
use crate::until::first_repeat;

/// The longest period that a part may have in a search for all its phases. The limit bounds the
/// time of a search, since each phase can add eight variants to search for.
const MAX_PERIOD: u32 = 4096;

/// A search for the copies of one part, such as a glider, in a larger pattern.
///
/// A copy matches if each cell of the part is in the right state, and every other cell that touches
/// one of those is dead. A pattern is stored as a quadtree in which equal squares are shared. Each
/// distinct square is examined only once, so a million copies cost little more than one.
///
/// ```
/// use gol::{BigUint, Control, Finder, Reader, Simulation};
///
/// let glider = gol::load("glider", &Reader::new())?.file.universe;
/// let mut gun = Simulation::open("gosper-gun")?;
/// gun.advance(30_000_000)?; // The gun makes a glider every 30 generations.
///
/// let finder = Finder::new(glider)
///     .with_any_orientation(true)
///     .with_any_phase(true);
/// let found = finder.find_in(&gun.snapshot()?.universe, &Control::new())?;
/// let count: BigUint = found
///     .iter()
///     .map(|matches| matches.positions.population())
///     .sum();
/// assert_eq!(count, 1_000_000u32.into());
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
    /// The number of generations that the part was run for.
    pub phase: u32,
    /// How the part was then rotated or reflected.
    pub orientation: Orientation,
    /// The positions of the copies. This has one cell for each copy, at the top left corner of the
    /// copy's bounding box.
    pub positions: Pattern,
}

/// The part in one phase and one orientation.
struct Variant {
    phase: u32,
    orientation: Orientation,
    /// The top left corner of these cells is at (0, 0).
    cells: StatePattern,
}

impl Variant {
    fn find_in(&self, pattern: &Universe, control: &Control) -> Result<Matches, Error> {
        Ok(Matches {
            phase: self.phase,
            orientation: self.orientation,
            positions: pattern.matches(&self.cells, control)?,
        })
    }
}

impl Finder {
    /// A search for `part` exactly as it is given.
    pub fn new(part: Universe) -> Self {
        Self {
            part,
            any_orientation: false,
            any_phase: false,
        }
    }

    /// Sets whether to look for all eight rotations and reflections of the part. They are all
    /// looked for even if the rule is not symmetric.
    pub fn with_any_orientation(self, any_orientation: bool) -> Self {
        Self {
            any_orientation,
            ..self
        }
    }

    /// Sets whether to look for every shape that the part takes during its period, which may be up
    /// to 4,096. The part is run under the larger pattern's rule.
    pub fn with_any_phase(self, any_phase: bool) -> Self {
        Self { any_phase, ..self }
    }

    /// Finds the copies of the part in `pattern`. If several phases or orientations have the same
    /// shape, only the first is looked for, so no copy is counted twice.
    ///
    /// # Errors
    /// - [`Error::StateNotInRule`] if the part has a state that the pattern's rule lacks.
    /// - [`Error::NotPeriodic`] if the search is for all phases, but the part is not periodic.
    /// - Any error from [`Universe::matches`].
    pub fn find_in(&self, pattern: &Universe, control: &Control) -> Result<Vec<Matches>, Error> {
        let part = self
            .part
            .clone()
            .with_topology(Topology::UNBOUNDED)?
            .with_rule(pattern.rule().clone())?;
        let variants = self.variants_of(&part, control)?;
        // The pattern stays in memory during the search, so it counts against the limit.
        let control = &control.counting(pattern.states());
        let mut found = Vec::new();
        for batch in variants.chunks(control.threads()) {
            for matches in find_batch(batch, pattern, control)? {
                if !matches.positions.is_empty() {
                    found.push(matches);
                }
            }
        }
        Ok(found)
    }

    /// The distinct shapes to look for, each with the first phase and orientation that produce it.
    fn variants_of(&self, part: &Universe, control: &Control) -> Result<Vec<Variant>, Error> {
        let phase_count = if self.any_phase {
            period_of(part, control)?
        } else {
            1
        };
        let orientations: &[Orientation] = if self.any_orientation {
            &Orientation::ALL
        } else {
            &[Orientation::UPRIGHT]
        };
        #[expect(
            clippy::mutable_key_type,
            reason = "a pattern refers to a mutable memory budget, but its hash ignores that"
        )]
        let mut seen_shapes = HashSet::new();
        let mut variants = Vec::new();
        let mut engine = AutoEngine::new();
        if phase_count > 1 {
            engine.load(part, control)?;
        }
        let mut part_in_phase = part.clone();
        for phase in 0..phase_count {
            if phase > 0 {
                engine.advance(&1u32.into(), control)?;
                part_in_phase = engine.snapshot(control)?;
            }
            for &orientation in orientations {
                let cells = turned_at_origin(&part_in_phase, orientation, control)?;
                let is_new = seen_shapes.insert(cells.clone());
                if is_new {
                    variants.push(Variant {
                        phase,
                        orientation,
                        cells,
                    });
                }
            }
        }
        Ok(variants)
    }
}

/// The cells of `part` in another orientation, with their top left corner at (0, 0).
fn turned_at_origin(
    part: &Universe,
    orientation: Orientation,
    control: &Control,
) -> Result<StatePattern, Error> {
    // `Universe::turned` would turn the rule too, and not every rule can be turned. So turn only
    // the cells, which are stored as layers of bits.
    let turned = part
        .states()
        .map_layers(|layer| layer.turned(orientation, control), control)?;
    let at_origin = part.with_states(turned)?.placed_at(0, 0, control)?;
    Ok(at_origin.states().clone())
}

/// Searches for each of `variants`, in parallel if there are threads and memory enough.
fn find_batch(
    variants: &[Variant],
    pattern: &Universe,
    control: &Control,
) -> Result<Vec<Matches>, Error> {
    let bytes_per_thread = control.memory_left() / variants.len() as u64;
    let parallel_outcome = with_threads(variants.len(), |has_threads| {
        if !has_threads {
            return None;
        }
        let outcome = variants
            .par_iter()
            .map(|variant| variant.find_in(pattern, &control.share(bytes_per_thread)))
            .collect();
        Some(outcome)
    });
    match parallel_outcome {
        // There were no threads, or some search needed more than its share of the memory. So the
        // searches run one at a time, and each may use all the memory.
        None | Some(Err(Error::MemoryLimit { .. })) => variants
            .iter()
            .map(|variant| variant.find_in(pattern, control))
            .collect(),
        Some(outcome) => outcome,
    }
}

/// The period of a part that repeats from its very first generation.
fn period_of(part: &Universe, control: &Control) -> Result<u32, Error> {
    if let Some(repeat) = first_repeat(part, MAX_PERIOD.into(), control)?
        && repeat.start == *part.generation()
        && let Ok(period) = u32::try_from(repeat.period)
    {
        Ok(period)
    } else {
        Err(Error::NotPeriodic(MAX_PERIOD.into()))
    }
}

/// An estimate of the memory for one entry of a list of matches, and for the text that shows it.
const BYTES_PER_MATCH: u64 = 256;

/// The position of one copy, and the [`Matches`] that give its phase and orientation.
type Match<'a> = (Coordinate<BigInt>, &'a Matches);

/// Returns the total number of copies in `found`, and a list of at most `max_listed` of them. The
/// list is in reading order: from top to bottom, and then from left to right.
///
/// # Errors
/// If the list would exceed the memory limit.
pub fn list_matches<'a>(
    found: &'a [Matches],
    max_listed: u64,
    control: &Control,
) -> Result<(BigUint, Vec<Match<'a>>), Error> {
    let total: BigUint = found
        .iter()
        .map(|matches| matches.positions.population())
        .sum();
    let list_length = u64::try_from(&total).unwrap_or(u64::MAX).min(max_listed);

    // Coordinates can be thousands of digits long. Their length in bits is the level of the
    // quadtree. One byte for each bit is enough to hold both x and y, as numbers and as decimal
    // text.
    let coordinate_bytes = found
        .iter()
        .map(|matches| u64::from(Quadtree::level(&matches.positions)))
        .max()
        .unwrap_or(0);
    let bytes_per_entry = BYTES_PER_MATCH + coordinate_bytes;
    control.check_memory(u128::from(list_length) * u128::from(bytes_per_entry))?;

    let mut list: Vec<Match<'_>> = Vec::new();
    for matches in found {
        let remaining = list_length as usize - list.len();
        let positions = matches.positions.cells()?.take(remaining);
        list.extend(positions.map(|position| (position, matches)));
    }
    list.sort_by(|(position, _), (other_position, _)| position.cmp(other_position));
    Ok((total, list))
}

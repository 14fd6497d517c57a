//! The backend that chooses for itself.
//!
//! | Where the pattern is | What runs it |
//! |---|---|
//! | on the plane | [`plane`] hands it between tiles, a dense board and HashLife, as [`policy`] advises |
//! | on a bounded grid, far from its edges | the same, for as long as no edge can be reached |
//! | otherwise | [`bounded`] keeps it on a dense board, and skips whole cycles |

mod bounded;
mod plane;
mod policy;

use std::fmt;
use std::sync::Arc;

use gol_core::{BigUint, Bounds, Control, Engine, Error, Pattern, Raster, Topology, Universe, Viewport};

use bounded::Bounded;
use plane::Plane;

/// The default backend. It runs the pattern a slice of time at once, measures, and hands it to whichever of
/// `tile`, `dense` and `hashlife` suits it now. The result never depends on the choice.
///
/// ```
/// use gol::engines::AutoEngine;
/// use gol::{Control, Simulation, Universe};
///
/// let engine = AutoEngine::new().with_observer(|switch| eprintln!("{switch}"));
/// let seed = Universe::new(".OO\nOO.\n.O.".parse()?);
/// let mut r_pentomino = Simulation::on(Box::new(engine), seed, Control::new())?;
/// r_pentomino.advance(1_000_000_000_000)?;
/// assert_eq!(r_pentomino.population()?, 116u32.into());
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct AutoEngine {
    topology: Topology,
    /// Holds the pattern until `bounded` does.
    plane: Plane,
    bounded: Option<Bounded>,
    observer: Observer,
}

/// The moment at which an [`AutoEngine`] gives the pattern to a backend.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Switch {
    /// The generation that was handed over.
    pub generation: BigUint,
    /// The backend's name.
    pub backend: &'static str,
    /// Why, in words. They may change between versions.
    pub reason: &'static str,
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "generation {}: {}, because {}", self.generation, self.backend, self.reason)
    }
}

type Callback = dyn Fn(&Switch) + Send + Sync;

#[derive(Clone, Default)]
struct Observer(Option<Arc<Callback>>);

impl Observer {
    fn tell(&self, generation: &BigUint, backend: &'static str, reason: &'static str) {
        self.0.iter().for_each(|observe| observe(&Switch { generation: generation.clone(), backend, reason }));
    }
}

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

/// A bounded grid this many times larger than the pattern's blocks is not worth a board.
const MOSTLY_EMPTY: u32 = 256;
/// A board of this many cells costs too little to avoid.
const SMALL_BOARD: u64 = 1 << 20;
/// Nearer to an edge than this, the plane has to stop too often.
const COMFORTABLE_ROOM: u64 = 64;

impl AutoEngine {
    /// An engine with nothing loaded.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `observe` at each switch.
    #[must_use]
    pub fn with_observer(self, observe: impl Fn(&Switch) + Send + Sync + 'static) -> Self {
        Self { observer: Observer(Some(Arc::new(observe))), ..self }
    }

    fn holder(&self) -> &dyn Engine {
        self.bounded.as_ref().map_or(self.plane.holder(), Bounded::holder)
    }

    /// Runs a bounded grid on the plane until `end`, or until it moves to a board.
    fn approach_edges(&mut self, end: &BigUint, control: &Control) -> Result<(), Error> {
        let mut refusal = None;
        while self.generation() < *end {
            let Some(bounds) = self.bounds(control)? else {
                return self.plane.advance_to(end, control, &self.observer);
            };
            let room = room(&bounds, self.topology);
            if refusal.is_none() && (room < COMFORTABLE_ROOM || self.suits_a_board(&bounds, control)?) {
                match Bounded::new(&self.snapshot(control)?, control, &self.observer) {
                    Ok(bounded) => {
                        (self.bounded, self.plane) = (Some(bounded), Plane::default());
                        return Ok(());
                    }
                    Err(error) if error.is_limit() || matches!(error, Error::OutOfRange(_)) => refusal = Some(error),
                    Err(error) => return Err(error),
                }
            }
            if let Some(refusal) = refusal.as_ref().filter(|_| room == 0) {
                return Err(Error::SizeLimit(format!(
                    "the pattern is at the edge of a grid too large to hold whole: {refusal}"
                )));
            }
            self.plane.advance_to(end.min(&(self.generation() + room)), control, &self.observer)?;
        }
        Ok(())
    }

    fn suits_a_board(&self, bounds: &Bounds, control: &Control) -> Result<bool, Error> {
        let length = |range: Option<std::ops::Range<i64>>, own| {
            range.map_or(own, |range| range.end.abs_diff(range.start).into())
        };
        let area = length(self.topology.columns(), bounds.width()) * length(self.topology.rows(), bounds.height());
        Ok(area <= SMALL_BOARD.into() || area <= self.population(control)? * 16u32 * MOSTLY_EMPTY)
    }
}

/// For how many generations the cells cannot tell the grid from the plane.
fn room(bounds: &Bounds, topology: Topology) -> u64 {
    let (first, last) = (bounds.top_left(), bounds.bottom_right());
    let axes = [(topology.columns(), &first.x, &last.x), (topology.rows(), &first.y, &last.y)];
    let gaps = axes
        .into_iter()
        .filter_map(|(range, first, last)| range.map(|range| (first - range.start).min(range.end - 1 - last)));
    gaps.min().and_then(|gap| u64::try_from(gap).ok()).unwrap_or(0)
}

impl Engine for AutoEngine {
    fn load(&mut self, universe: &Universe, _: &Control) -> Result<(), Error> {
        universe.rule().as_table().ok_or_else(|| Error::UnsupportedRule(universe.rule().clone()))?;
        self.plane = Plane::new(universe.clone().with_topology(Topology::UNBOUNDED)?);
        (self.topology, self.bounded) = (universe.topology(), None);
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let end = self.generation() + generations;
        if self.topology.is_unbounded() {
            return self.plane.advance_to(&end, control, &self.observer);
        }
        if self.bounded.is_none() {
            self.approach_edges(&end, control)?;
        }
        self.bounded.as_mut().map_or(Ok(()), |bounded| bounded.advance_to(&end, control, &self.observer))
    }

    fn generation(&self) -> BigUint {
        self.holder().generation()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        self.holder().snapshot(control)?.with_topology(self.topology)
    }

    fn population(&self, control: &Control) -> Result<BigUint, Error> {
        self.holder().population(control)
    }

    fn bounds(&self, control: &Control) -> Result<Option<Bounds>, Error> {
        self.holder().bounds(control)
    }

    fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        self.holder().raster(viewport, control)
    }
}

/// A universe that no backend holds yet. How far it is to run decides which will.
#[derive(Debug, Default)]
struct Waiting(Universe);

impl Engine for Waiting {
    fn load(&mut self, universe: &Universe, _: &Control) -> Result<(), Error> {
        self.0 = universe.clone();
        Ok(())
    }

    fn advance(&mut self, _: &BigUint, _: &Control) -> Result<(), Error> {
        Err(Error::SizeLimit("no backend can hold this pattern".into()))
    }

    fn generation(&self) -> BigUint {
        self.0.generation().clone()
    }

    fn snapshot(&self, _: &Control) -> Result<Universe, Error> {
        Ok(self.0.clone())
    }
}

/// The number of a pattern's blocks, near enough for an estimate.
fn blocks(pattern: &Pattern) -> f64 {
    roughly(&pattern.block_count())
}

fn roughly(number: &BigUint) -> f64 {
    num_traits::ToPrimitive::to_f64(number).unwrap_or(f64::MAX).min(1e300)
}

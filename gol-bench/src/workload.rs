//! The workloads that backends are compared on. A *workload* is a starting pattern (its *seed*), a
//! number of generations, and the result that a run must give.
//!
//! A *soup* is a rectangle of random cells. The other seeds are well-known patterns that are built
//! into `gol`.

use std::cell::OnceCell;

use gol::grids::{FocusedGrid, SetGrid};
use gol::{
    Backend, CellState, Control, Error, FileError, Pattern, Reader, Rectangle, Simulation,
    Topology, Universe,
};

use crate::bench_support::soup;

/// An [*envelope*](Workload::envelope) is the rectangle that a run stays in. It sets the size for a
/// backend that needs a finite grid. A run of more generations than this gets no envelope: finding
/// one takes a step for each generation, and such a run spreads too far for a finite grid anyway.
const MAX_GENERATIONS_FOR_ENVELOPE: u64 = 10_000;

/// A workload, which is one column in the table of results.
pub(crate) struct Workload {
    pub(crate) name: String,
    pub(crate) seed: Universe,
    pub(crate) generations: u64,
    pub(crate) final_population: u64,
    /// Whether this workload is a version of the previous one in the list, with at least ten times
    /// the work. A backend that was slow on the smaller version skips the larger.
    pub(crate) scales_up_previous: bool,
    cached_final_pattern: OnceCell<Pattern>,
    cached_envelope: OnceCell<Option<Rectangle>>,
}

fn built_in_pattern(name: &str) -> Result<Universe, FileError> {
    let loaded = gol::load(name, &Reader::new())?;
    Ok(loaded.file.universe)
}

impl Workload {
    fn new(name: &str, seed: Universe, generations: u64, final_population: u64) -> Self {
        Self {
            name: name.into(),
            seed,
            generations,
            final_population,
            scales_up_previous: false,
            cached_final_pattern: OnceCell::new(),
            cached_envelope: OnceCell::new(),
        }
    }

    /// A workload whose expected result is `final_grid`.
    fn ending_with(
        name: &str,
        seed: Universe,
        generations: u64,
        final_grid: &impl Backend,
    ) -> Result<Self, Error> {
        let final_pattern = final_grid.to_pattern(&Control::new())?;
        Ok(Self {
            cached_final_pattern: OnceCell::from(final_pattern),
            ..Self::new(name, seed, generations, final_grid.population())
        })
    }

    /// Marks this workload as a larger version of the previous one in the list.
    fn scaled_up(mut self) -> Self {
        self.scales_up_previous = true;
        self
    }

    /// The workloads of every comparison. Each final population is either a published figure or the
    /// result from Golly, the best-known Life program.
    pub(crate) fn standard() -> Result<Vec<Self>, FileError> {
        let glider = built_in_pattern("glider")?;
        let r_pentomino = built_in_pattern("r-pentomino")?;
        let gun = built_in_pattern("gosper-gun")?;
        let acorn = built_in_pattern("acorn")?;
        let acorn_on_torus = acorn.with_topology(Topology::torus(1000, 1000)?)?;
        Ok(vec![
            // The arguments are the name, the seed, the generations and the final population.
            Self::new("glider 100", glider, 100, 5),
            Self::new("r-pentomino 1103", r_pentomino, 1103, 116),
            Self::new("soup-64 100", soup(64, 64)?, 100, 765),
            Self::new("soup-256 100", soup(256, 256)?, 100, 7235).scaled_up(),
            Self::new("soup-1024 100", soup(1024, 1024)?, 100, 104_257).scaled_up(),
            Self::new("soup-64 5000", soup(64, 64)?, 5000, 477),
            Self::new("gun 300", gun.clone(), 300, 86),
            Self::new("gun 3000", gun.clone(), 3000, 536).scaled_up(),
            Self::new("gun 3e6", gun, 3_000_000, 500_036).scaled_up(),
            Self::new("acorn-torus 10000", acorn_on_torus, 10_000, 704),
        ])
    }

    /// A first check of a backend. It is so short that even a wrong backend should finish it.
    pub(crate) fn smoke_test() -> Result<Self, FileError> {
        let name = "the first ticks of a glider";
        let generations = 2;
        let final_population = 5;
        let glider = built_in_pattern("glider")?;
        Ok(Self::new(name, glider, generations, final_population))
    }

    /// A soup that fills a finite grid of this size. The expected result comes from
    /// [`FocusedGrid`], which applies the rules directly.
    pub(crate) fn filled_board(topology: Topology, width: u32, height: u32) -> Result<Self, Error> {
        let generations = 100;
        let shape = if topology.as_torus().is_some() {
            "torus"
        } else {
            "board"
        };
        let name = format!("{shape}-{width}x{height} {generations}");
        let seed = soup(width, height)?.with_topology(topology)?;
        let grid: FocusedGrid<CellState> = seed.to_grid()?;
        Self::ending_with(&name, seed, generations, &grid.after(generations))
    }

    /// One generation of the 64x64 soup, on which single calls of `at` and `tick` are timed.
    pub(crate) fn one_tick() -> Result<Self, Error> {
        let seed = soup(64, 64)?;
        let grid: SetGrid = seed.to_grid()?;
        Self::ending_with("tick", seed, 1, &gol::tick(&grid))
    }

    /// The cells that a run must end with.
    ///
    /// If the workload was made without them, the backend `auto` computes them on first use. A
    /// mistake in `auto` would still be noticed, because `contender.rs` checks every run's
    /// population against `final_population`, and every other backend must give the same cells.
    pub(crate) fn final_pattern(&self) -> Result<&Pattern, Error> {
        if let Some(pattern) = self.cached_final_pattern.get() {
            return Ok(pattern);
        }
        let mut simulation = Simulation::new(self.seed.clone())?;
        simulation.advance(self.generations)?;
        let pattern = simulation.snapshot()?.universe.pattern().clone();
        Ok(self.cached_final_pattern.get_or_init(|| pattern))
    }

    /// The rectangle that holds the alive cells of every generation of the run, with a border of
    /// one dead cell. Returns `None` if the run is very long, or is not on the unbounded plane.
    pub(crate) fn envelope(&self) -> Result<Option<Rectangle>, Error> {
        if self.generations > MAX_GENERATIONS_FOR_ENVELOPE || !self.seed.topology().is_unbounded() {
            return Ok(None);
        }
        if let Some(&envelope) = self.cached_envelope.get() {
            return Ok(envelope);
        }
        let mut simulation = Simulation::new(self.seed.clone())?;
        let mut bounding_boxes = Vec::new();
        for _ in 0..=self.generations {
            if let Some(bounds) = simulation.bounds()? {
                bounding_boxes.push(Rectangle::try_from(&bounds)?);
            }
            simulation.advance(1)?;
        }
        let union = bounding_boxes.into_iter().reduce(Rectangle::union);
        let envelope = union.map(|rectangle| rectangle.grown(1));
        Ok(*self.cached_envelope.get_or_init(|| envelope))
    }
}

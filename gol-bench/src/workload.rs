//! What the backends are raced on, and what each run must come to.

use std::cell::OnceCell;

use gol::grids::FocusedGrid;
use gol::{
    Backend, CellState, Control, Error, FileError, Pattern, Reader, Rectangle, Simulation,
    Topology, Universe,
};

use crate::bench_support::soup;

/// A longer run spreads too far for any finite grid, and is not followed to find out how far.
const LONGEST_FOLLOWED: u64 = 10_000;

pub(crate) struct Workload {
    pub(crate) name: String,
    pub(crate) seed: Universe,
    pub(crate) generations: u64,
    /// At the end.
    pub(crate) population: u64,
    /// Whether it is the workload before it, with many times the work.
    pub(crate) is_scaled_up: bool,
    end: OnceCell<Pattern>,
    envelope: OnceCell<Option<Rectangle>>,
}

fn built_in(name: &str) -> Result<Universe, FileError> {
    Ok(gol::load(name, &Reader::new())?.file.universe)
}

impl Workload {
    fn new(name: &str, seed: Universe, generations: u64, population: u64) -> Self {
        let name = name.into();
        let end = OnceCell::new();
        let envelope = OnceCell::new();
        Self {
            name,
            seed,
            generations,
            population,
            is_scaled_up: false,
            end,
            envelope,
        }
    }

    /// The populations are published, or Golly's.
    pub(crate) fn usual() -> Result<Vec<Self>, FileError> {
        let scaled_up = |workload| Self {
            is_scaled_up: true,
            ..workload
        };
        let on_a_torus = built_in("acorn")?.with_topology(Topology::torus(1000, 1000)?)?;
        Ok(vec![
            Self::new("glider 100", built_in("glider")?, 100, 5),
            Self::new("r-pentomino 1103", built_in("r-pentomino")?, 1103, 116),
            Self::new("soup-64 100", soup(64, 64)?, 100, 765),
            scaled_up(Self::new("soup-256 100", soup(256, 256)?, 100, 7235)),
            scaled_up(Self::new("soup-1024 100", soup(1024, 1024)?, 100, 104_257)),
            Self::new("soup-64 5000", soup(64, 64)?, 5000, 477),
            Self::new("gun 300", built_in("gosper-gun")?, 300, 86),
            scaled_up(Self::new("gun 3000", built_in("gosper-gun")?, 3000, 536)),
            scaled_up(Self::new(
                "gun 3e6",
                built_in("gosper-gun")?,
                3_000_000,
                500_036,
            )),
            Self::new("acorn-torus 10000", on_a_torus, 10_000, 704),
        ])
    }

    /// Too short for a wrong backend to get lost in.
    pub(crate) fn first_steps() -> Result<Self, FileError> {
        Ok(Self::new(
            "the first ticks of a glider",
            built_in("glider")?,
            2,
            5,
        ))
    }

    /// A soup that fills a finite grid. The transcribed `tick` gives its end.
    pub(crate) fn filling(topology: Topology, (width, height): (u32, u32)) -> Result<Self, Error> {
        let kind = if topology.as_torus().is_some() {
            "torus"
        } else {
            "board"
        };
        let seed = soup(width, height)?.with_topology(topology)?;
        let end = seed.to_grid::<FocusedGrid<CellState>>()?.after(100);
        let workload = Self::new(
            &format!("{kind}-{width}x{height} 100"),
            seed,
            100,
            end.population(),
        );
        Ok(Self {
            end: end.to_pattern(&Control::new())?.into(),
            ..workload
        })
    }

    /// One tick of the 64x64 soup.
    pub(crate) fn one_tick() -> Result<Self, Error> {
        let seed = soup(64, 64)?;
        let end = gol::tick(&seed.to_grid::<gol::grids::SetGrid>()?);
        Ok(Self {
            end: end.to_pattern(&Control::new())?.into(),
            ..Self::new("tick", seed, 1, end.population())
        })
    }

    /// The cells at the end. Unless they were given, they are `auto`'s: it is in the race too, so
    /// its population is checked, and every other backend must agree with it.
    pub(crate) fn end(&self) -> Result<&Pattern, Error> {
        if let Some(end) = self.end.get() {
            return Ok(end);
        }
        let mut simulation = Simulation::new(self.seed.clone())?;
        simulation.advance(self.generations)?;
        let end = simulation.snapshot()?.universe;
        Ok(self.end.get_or_init(|| end.pattern().clone()))
    }

    /// For a run on the plane: a rectangle that no alive cell ever touches the edge of.
    pub(crate) fn envelope(&self) -> Result<Option<Rectangle>, Error> {
        if self.generations > LONGEST_FOLLOWED || !self.seed.topology().is_unbounded() {
            return Ok(None);
        }
        if let Some(&envelope) = self.envelope.get() {
            return Ok(envelope);
        }
        let mut simulation = Simulation::new(self.seed.clone())?;
        let mut boxes = Vec::new();
        for _ in 0..=self.generations {
            boxes.extend(
                simulation
                    .bounds()?
                    .as_ref()
                    .map(Rectangle::try_from)
                    .transpose()?,
            );
            simulation.advance(1)?;
        }
        Ok(*self.envelope.get_or_init(|| {
            boxes
                .into_iter()
                .reduce(Rectangle::union)
                .map(|all| all.grown(1))
        }))
    }
}

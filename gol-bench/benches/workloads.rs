//! Every registered backend on the same workloads, ending with one table.
//!
//! `cargo bench`, or `cargo bench -- tile` for some of it.
#![allow(clippy::print_stdout)]

use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use gol::{Backend, Control, Coordinate, Error, GridVisitor, Position, Reader, Registered, Topology, Universe, tick};
use gol_bench::{Table, grid_of, soup};

/// A backend that needs longer than this for one run is skipped.
const PATIENCE: Duration = Duration::from_secs(1);

struct Workload {
    name: &'static str,
    seed: Universe,
    generations: u64,
    /// Published, or Golly's.
    population: u64,
    /// For a backend that needs a finite grid: the side of one whose edges the run never reaches.
    room: u32,
}

fn workloads() -> Result<[Workload; 8], gol::FileError> {
    let named = |name| gol::load(name, &Reader::new()).map(|loaded| loaded.file.universe);
    let new = |name, seed, generations, population, room| Workload { name, seed, generations, population, room };
    let torus = Topology::torus(1000, 1000).expect("the size is valid");
    Ok([
        new("glider 100", named("glider")?, 100, 5, 64),
        new("gun 300", named("gosper-gun")?, 300, 86, 200),
        new("gun 3e9", named("gosper-gun")?, 3_000_000_000, 500_000_036, 1_600_000_000),
        new("acorn-torus 10000", named("acorn")?.with_topology(torus)?, 10_000, 704, 1000),
        new("r-pentomino 1103", named("r-pentomino")?, 1103, 116, 600),
        new("soup-64 100", soup(64, 64)?, 100, 765, 160),
        new("soup-256 100", soup(256, 256)?, 100, 7235, 360),
        new("soup-1024 100", soup(1024, 1024)?, 100, 104_257, 1130),
    ])
}

impl Workload {
    /// Loads and runs on a new engine, so that HashLife remembers nothing from the run before.
    fn run(&self, backend: &Registered, control: &Control) -> Result<(), Error> {
        let mut engine = backend.engine();
        match engine.load(&self.seed, control) {
            Err(Error::NeedsFiniteGrid) => {
                let plane = Topology::bounded_plane(self.room, self.room).expect("the size is valid");
                engine.load(&self.seed.clone().with_topology(plane)?, control)?;
            }
            outcome => outcome?,
        }
        engine.advance(&self.generations.into(), control)?;
        assert_eq!(engine.population(control)?, self.population.into(), "{} on {}", self.name, backend.name());
        Ok(())
    }

    /// What the table says in place of a time, if the backend cannot be timed on this workload.
    fn excuse(&self, backend: &Registered) -> Result<Option<&'static str>, Error> {
        let started = Instant::now();
        let control = Control::new().with_stop_when(move || started.elapsed() > PATIENCE);
        match self.run(backend, &control) {
            Err(error) if matches!(error, Error::Cancelled) || error.is_limit() => Ok(Some("skipped")),
            Err(Error::UnsupportedTopology(_)) => Ok(Some("refused")),
            outcome => outcome.map(|()| None),
        }
    }
}

struct Bench {
    criterion: Criterion,
    /// By backend and workload.
    cells: HashMap<(&'static str, &'static str), String>,
}

impl Bench {
    /// Keeps the median of criterion's samples.
    fn measure(&mut self, backend: &'static str, workload: &'static str, work: impl Fn()) {
        let (mut group, mut samples) = (self.criterion.benchmark_group(workload), Vec::new());
        group.sampling_mode(SamplingMode::Flat).bench_function(backend, |bencher| {
            bencher.iter_custom(|runs| {
                let started = Instant::now();
                (0..runs).for_each(|_| work());
                samples.push(started.elapsed().div_f64(runs as f64));
                started.elapsed()
            });
        });
        samples.sort_unstable();
        if let Some(median) = samples.get(samples.len() / 2) {
            self.cells.insert((backend, workload), format!("{median:.1?}"));
        }
    }
}

impl GridVisitor for Bench {
    fn visit<G: Backend + 'static>(&mut self, name: &'static str) {
        let seed = soup(64, 64).expect("it is small");
        let (grid, reference): (G, gol::grids::SetGrid) = (grid_of(&seed), grid_of(&seed));
        let control = &Control::new();
        assert!(tick(&grid).to_pattern(control).ok() == tick(&reference).to_pattern(control).ok(), "tick on {name}");
        let centre = Coordinate::default();
        let cell = G::Coordinate::from_big(&centre).expect("it is in range");
        assert_eq!(grid.at(&cell), seed.pattern().at(&centre), "at on {name}");
        self.measure(name, "at", || _ = black_box(black_box(&grid).at(black_box(&cell))));
        self.measure(name, "tick", || _ = black_box(tick(black_box(&grid))));
    }
}

fn main() -> Result<(), gol::FileError> {
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let criterion = criterion.measurement_time(Duration::from_secs(1)).nresamples(2000).configure_from_args();
    let (mut bench, workloads) = (Bench { criterion, cells: HashMap::new() }, workloads()?);
    for (workload, backend) in workloads.iter().flat_map(|workload| gol::backends().iter().map(move |b| (workload, b)))
    {
        if let Some(excuse) = workload.excuse(backend)? {
            bench.cells.insert((backend.name(), workload.name), excuse.into());
        } else {
            let work = || workload.run(backend, &Control::new()).expect("it ran once already");
            bench.measure(backend.name(), workload.name, work);
        }
    }
    gol::visit_grids(&mut bench);

    let columns = Vec::from_iter(workloads.iter().map(|workload| workload.name).chain(["at", "tick"]));
    let mut table = Table::new(["backend"].iter().chain(&columns));
    for backend in gol::backends().iter().map(Registered::name) {
        let cells = columns.iter().map(|&column| bench.cells.get(&(backend, column)).map_or("-", String::as_str));
        table.add([backend].into_iter().chain(cells));
    }
    println!("A column is a pattern and its generations. `at` and `tick` are single calls on the 64x64 soup.");
    println!("skipped: over {PATIENCE:?} or the memory limit. refused: it has no torus.");
    println!("-: not a Grid, or not asked for.\n\n{table}");
    Ok(())
}

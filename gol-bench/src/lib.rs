//! What the benchmarks share: seeds, a stopwatch and tables.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use gol::{Backend, BigUint, Control, Engine, Error, Soup, Topology, Universe};

/// A soup of half alive cells, centred on the origin. Its seed is 1.
///
/// # Errors
/// At the memory limit.
pub fn soup(width: u32, height: u32) -> Result<Universe, Error> {
    let (control, [dx, dy]) = (&Control::new(), [width, height].map(|side| (-i64::from(side / 2)).into()));
    Ok(Universe::new(Soup::new(width, height).with_seed(1).to_pattern(control)?.translated(&dx, &dy, control)?))
}

/// The same soup, filling a torus.
///
/// # Errors
/// At the memory limit.
pub fn torus(width: u32, height: u32) -> Result<Universe, Box<dyn std::error::Error>> {
    Ok(soup(width, height)?.with_topology(Topology::torus(width, height)?)?)
}

/// A seed's cells on a grid: the unbounded plane if the backend has one, or else a plane with a dead border.
///
/// # Panics
/// If the seed is empty, or the backend can hold neither.
pub fn grid_of<G: Backend>(seed: &Universe) -> G {
    let (pattern, control) = (seed.pattern(), &Control::new());
    let grid = G::from_pattern(pattern, Topology::UNBOUNDED, control).or_else(|_| {
        let bounds = pattern.bounds().expect("the seed has cells");
        let plane = format!(":P{},{}", bounds.width() + 4u32, bounds.height() + 4u32);
        G::from_pattern(pattern, plane.parse().expect("the seed is small"), control)
    });
    grid.expect("the backend holds the seed")
}

/// Whether `cargo bench` is running, with no filter or with one that is part of this name.
pub fn is_wanted(name: &str) -> bool {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    std::env::args().any(|argument| argument == "--bench") && filter.is_none_or(|filter| name.contains(&filter))
}

/// Loads a seed and runs it. Returns the time of the run alone, and the population at its end.
///
/// # Errors
/// Those of the engine.
pub fn time_run(
    engine: &mut dyn Engine,
    seed: &Universe,
    generations: u64,
    control: &Control,
) -> Result<(Duration, BigUint), Error> {
    engine.load(seed, control)?;
    let started = Instant::now();
    engine.advance(&generations.into(), control)?;
    Ok((started.elapsed(), engine.population(control)?))
}

/// Rows of text, which display as a Markdown table.
#[derive(Clone, Debug)]
pub struct Table(Vec<Vec<String>>);

impl Table {
    /// A table with these headings.
    pub fn new(headings: impl IntoIterator<Item: ToString>) -> Self {
        let mut table = Self(Vec::new());
        table.add(headings);
        table
    }

    /// Adds a row, with a cell for each heading.
    pub fn add(&mut self, cells: impl IntoIterator<Item: ToString>) {
        self.0.push(cells.into_iter().map(|cell| cell.to_string()).collect());
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let rule: Vec<String> = (0..self.0[0].len()).map(|column| "-".repeat(width(column))).collect();
        for row in [&self.0[0], &rule].into_iter().chain(&self.0[1..]) {
            for (column, cell) in row.iter().enumerate() {
                let width = width(column);
                if column == 0 { write!(f, "| {cell:<width$} ") } else { write!(f, "| {cell:>width$} ") }?;
            }
            writeln!(f, "|")?;
        }
        Ok(())
    }
}

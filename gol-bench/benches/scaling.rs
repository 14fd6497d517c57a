//! Measures how the time and the memory for one generation grow when a grid has ten times as many
//! cells. A factor of 10 is linear growth, and 100 is quadratic.
//!
//! `cargo bench --bench scaling`
//!
//! The patterns are *soups*, which are squares of random cells.
#![expect(clippy::print_stdout, reason = "a benchmark prints its results")]

use std::alloc::System;
use std::hint::black_box;
use std::time::{Duration, Instant};

use gol::grids::SetGrid;
use gol::{Backend, Control, GridVisitor, Pattern, Topology, tick};
use gol_bench::{Table, is_wanted, soup};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

/// Counts the bytes that are allocated.
#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The side of a soup with about 20,000 alive cells.
const SMALL_SIDE: u32 = 200;
/// The side of a soup with about 200,000 alive cells. For a larger soup, some backends would get
/// their memory straight from the operating system, and [`ALLOCATOR`] would not count it.
const LARGE_SIDE: u32 = 632;

// A tick is repeated until both of these minimums are reached, and the fastest run is reported.
const MIN_RUN_COUNT: usize = 3;
const MIN_TOTAL_TIME: Duration = Duration::from_millis(300);

/// What one tick takes.
struct TickCost {
    time: Duration,
    bytes_allocated: usize,
}

/// A grid that holds the soup on the unbounded plane. If the backend does not support that, the
/// plane is bounded, with room for the soup to grow for one tick.
fn grid_with_soup<G: Backend>(soup: &Pattern, side: u32) -> G {
    let control = &Control::new();
    if let Ok(grid) = G::from_pattern(soup, Topology::UNBOUNDED, control) {
        return grid;
    }
    let margin = 2;
    let plane_side = side + 2 * margin;
    let plane = Topology::bounded_plane(plane_side, plane_side).expect("the plane is small");
    G::from_pattern(soup, plane, control).expect("the backend holds the soup")
}

/// The cells of the generation after `grid`.
fn next_pattern<G: Backend>(grid: &G) -> Pattern {
    let pattern = tick(grid).to_pattern(&Control::new());
    pattern.expect("the soup is small")
}

fn measure_one_tick<G: Backend>(grid: &G) -> TickCost {
    let allocations = Region::new(ALLOCATOR);
    let started = Instant::now();
    black_box(tick(grid));
    TickCost {
        time: started.elapsed(),
        bytes_allocated: allocations.change().bytes_allocated,
    }
}

/// Checks the backend's tick of a soup against `SetGrid`, and then measures that tick.
fn best_tick_cost<G: Backend>(name: &str, side: u32) -> TickCost {
    let start = soup(side, side).expect("the soup is small");
    let grid: G = grid_with_soup(start.pattern(), side);
    let actual = next_pattern(&grid);
    let expected = next_pattern(&grid_with_soup::<SetGrid>(start.pattern(), side));
    // This avoids `assert_eq!`, which would print both of these large patterns on a failure.
    assert!(actual == expected, "{name} is wrong");

    let started = Instant::now();
    let mut best = measure_one_tick(&grid);
    let mut run_count = 1;
    while run_count < MIN_RUN_COUNT || started.elapsed() < MIN_TOTAL_TIME {
        let cost = measure_one_tick(&grid);
        if cost.time < best.time {
            best = cost;
        }
        run_count += 1;
    }
    best
}

/// Adds a row to the table for each type of grid that it visits.
struct ScalingBenchmark {
    table: Table,
}

impl GridVisitor for ScalingBenchmark {
    fn visit<G: Backend + 'static>(&mut self, name: &'static str) {
        let small = best_tick_cost::<G>(name, SMALL_SIDE);
        let large = best_tick_cost::<G>(name, LARGE_SIDE);
        let time_ratio = large.time.div_duration_f64(small.time);
        let bytes_ratio = large.bytes_allocated as f64 / small.bytes_allocated as f64;
        self.table.add([
            name.into(),
            format!("{:.1?}", small.time),
            format!("{time_ratio:.1}"),
            format!("{bytes_ratio:.1}"),
        ]);
    }
}

const BENCHMARK_NAME: &str = "scaling";

fn main() {
    if !is_wanted(BENCHMARK_NAME) {
        return;
    }
    let table = Table::new([
        "backend",
        "tick, 20,000 cells",
        "time, x10 cells",
        "bytes, x10 cells",
    ]);
    let mut benchmark = ScalingBenchmark { table };
    gol::visit_grids(&mut benchmark);
    println!("{}", benchmark.table);
}

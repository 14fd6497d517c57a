//! What a tick costs with ten times the cells. Linear would be 10, and quadratic 100.
//!
//! `cargo bench --bench scaling`
#![allow(clippy::print_stdout)]

use std::alloc::System;
use std::hint::black_box;
use std::time::{Duration, Instant};

use gol::grids::SetGrid;
use gol::{Backend, Control, GridVisitor, Pattern, Topology, tick};
use gol_bench::{Table, is_wanted, soup};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Soups of about 20,000 and 200,000 cells. Larger boards are mapped from the system, where bytes
/// are not counted.
const SIDES: [u32; 2] = [200, 632];

/// A soup on the unbounded plane if the backend has one, or else on a plane with room for a tick.
fn grid_of<G: Backend>(soup: &Pattern, side: u32) -> G {
    let on = |topology| G::from_pattern(soup, topology, &Control::new());
    let plane = Topology::bounded_plane(side + 4, side + 4).expect("it is small");
    on(Topology::UNBOUNDED)
        .or_else(|_| on(plane))
        .expect("the backend holds the soup")
}

fn ticked<G: Backend>(grid: &G) -> Pattern {
    tick(grid).to_pattern(&Control::new()).expect("it is small")
}

struct Scaling(Table);

impl GridVisitor for Scaling {
    fn visit<G: Backend + 'static>(&mut self, name: &'static str) {
        let [(small_time, small_bytes), (large_time, large_bytes)] = SIDES.map(|side| {
            let seed = soup(side, side).expect("it is small");
            let grid: G = grid_of(seed.pattern(), side);
            assert!(
                ticked(&grid) == ticked(&grid_of::<SetGrid>(seed.pattern(), side)),
                "{name} is wrong"
            );
            let once = || {
                let region = Region::new(ALLOCATOR);
                let started = Instant::now();
                black_box(tick(&grid));
                (started.elapsed(), region.change().bytes_allocated)
            };
            let started = Instant::now();
            let runs =
                (0..).take_while(|&run| run < 3 || started.elapsed() < Duration::from_millis(300));
            runs.map(|_| once()).min().expect("there are three runs")
        });
        let time = large_time.div_duration_f64(small_time);
        let bytes = large_bytes as f64 / small_bytes as f64;
        self.0.add([
            name.into(),
            format!("{small_time:.1?}"),
            format!("{time:.1}"),
            format!("{bytes:.1}"),
        ]);
    }
}

fn main() {
    if is_wanted("scaling") {
        let mut scaling = Scaling(Table::new([
            "backend",
            "tick, 20,000 cells",
            "time, x10 cells",
            "bytes, x10 cells",
        ]));
        gol::visit_grids(&mut scaling);
        println!("{}", scaling.0);
    }
}

//! gol-engines torus|small|sync|parallel|stream|stream-parallel FILE GENERATIONS
//!
//! Prints the final population and the seconds spent stepping. gol_engines is GPL, so `install`
//! builds this as a program of its own, outside the workspace.

use std::sync::atomic::Ordering;
use std::time::Instant;

use gol_engines::*;

fn run<E: GoLEngine>(path: &str, generations: u64, mebibytes: u32, topology: Topology) -> ! {
    let mut engine = E::new(mebibytes);
    engine
        .load_pattern(&Pattern::from_file(path).unwrap(), topology)
        .unwrap();
    let started = Instant::now();
    for power in (0..64).filter(|power| generations >> power & 1 == 1) {
        if engine.update(power).is_err() {
            engine.run_gc();
            engine.update(power).unwrap();
        }
    }
    let stepping = started.elapsed().as_secs_f64();
    println!("{} {stepping}", engine.current_state().population());
    std::process::exit(0)
}

fn main() {
    let [_, engine, path, generations] = &Vec::from_iter(std::env::args())[..] else {
        std::process::exit(2)
    };
    let generations = generations.parse().unwrap();
    WORKER_THREADS.store(
        std::thread::available_parallelism().unwrap().get() as _,
        Ordering::Relaxed,
    );
    // `sync` and the parallel ones allocate their whole table at once, so a larger one would slow
    // them.
    match engine.as_str() {
        "torus" => run::<SIMDEngine>(path, generations, 1000, Topology::Torus),
        "small" => run::<HashLifeEngineSmall>(path, generations, 4000, Topology::Unbounded),
        "sync" => run::<HashLifeEngineSync>(path, generations, 400, Topology::Unbounded),
        "parallel" => run::<HashLifeEngineAsync>(path, generations, 400, Topology::Unbounded),
        "stream" => run::<StreamLifeEngineSmall>(path, generations, 4000, Topology::Unbounded),
        "stream-parallel" => {
            run::<StreamLifeEngineAsync>(path, generations, 900, Topology::Unbounded)
        }
        _ => std::process::exit(2),
    }
}

//! Runs a pattern on gol_engines, which is one of the Life libraries that `gol` is raced against.
//!
//! ```text
//! gol-engines torus|small|sync|parallel|stream|stream-parallel FILE GENERATIONS
//! ```
//!
//! It prints the final population, and the seconds spent advancing the pattern. The library is
//! under the GPL, so the script `install` builds this as a separate program, outside the workspace.

use std::sync::atomic::Ordering;
use std::time::Instant;
use std::{env, process, thread};

use gol_engines::Topology::{self, Torus, Unbounded};
use gol_engines::{
    GoLEngine, HashLifeEngineAsync, HashLifeEngineSmall, HashLifeEngineSync, Pattern, SIMDEngine,
    StreamLifeEngineAsync, StreamLifeEngineSmall, WORKER_THREADS,
};

const USAGE_ERROR: i32 = 2;

/// Runs the pattern and prints the result. It then exits, so that no time goes on freeing memory.
fn run<E: GoLEngine>(path: &str, generations: u64, memory_mib: u32, topology: Topology) -> ! {
    let mut engine = E::new(memory_mib);
    engine
        .load_pattern(&Pattern::from_file(path).unwrap(), topology)
        .unwrap();

    let started = Instant::now();
    // `update` advances by a power of two, so it is called once for each 1 bit of `generations`.
    for exponent in 0..u64::BITS {
        if generations & (1 << exponent) == 0 {
            continue;
        }
        if engine.update(exponent).is_err() {
            // The engine's memory is full. Collect the garbage, and try once more.
            engine.run_gc();
            engine.update(exponent).unwrap();
        }
    }
    let seconds = started.elapsed().as_secs_f64();
    println!("{} {seconds}", engine.current_state().population());
    process::exit(0)
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [engine, path, generations] = arguments.as_slice() else {
        process::exit(USAGE_ERROR)
    };
    let generations = generations.parse().unwrap();
    let thread_count = thread::available_parallelism().unwrap().get();
    WORKER_THREADS.store(thread_count as _, Ordering::Relaxed);

    // The numbers are memory limits in MiB. `sync` and the two parallel engines allocate their
    // whole hash table at the start, so a higher limit would slow them down.
    match engine.as_str() {
        "torus" => run::<SIMDEngine>(path, generations, 1000, Torus),
        "small" => run::<HashLifeEngineSmall>(path, generations, 4000, Unbounded),
        "sync" => run::<HashLifeEngineSync>(path, generations, 400, Unbounded),
        "parallel" => run::<HashLifeEngineAsync>(path, generations, 400, Unbounded),
        "stream" => run::<StreamLifeEngineSmall>(path, generations, 4000, Unbounded),
        "stream-parallel" => run::<StreamLifeEngineAsync>(path, generations, 900, Unbounded),
        _ => process::exit(USAGE_ERROR),
    }
}

//! Tests of the engine at the limits of a device, and when a device fails.
//!
//! The expected cells come from the dense backend. A topology is written as in Golly: `:T64,32` is
//! a torus of 64x32 cells, `:P64,32` is a bounded plane, and an empty string is the unbounded
//! plane.

use gol_core::{BigUint, Bounds, Control, Engine, Error, Soup, Universe};
use gol_grid_dense::DenseEngine;

use super::GpuEngine;
use crate::context::Context;
use crate::device::{Capacity, Device};

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

/// Everything that an engine reports at the end of a run.
#[derive(Debug, PartialEq)]
struct RunResult {
    snapshot: Universe,
    population: BigUint,
    bounds: Option<Bounds>,
}

/// A rectangle of random cells, centred on the origin.
fn soup(topology: &str, width: u32, height: u32) -> Universe {
    let control = &Control::new();
    let dx = -i64::from(width / 2);
    let dy = -i64::from(height / 2);
    let cells = Soup::new(width, height).to_pattern(control).unwrap();
    let centred = cells.shifted(dx, dy, control).unwrap();
    let topology = topology.parse().unwrap();
    Universe::new(centred).with_topology(topology).unwrap()
}

/// Loads the seed, advances it, and reads the result back.
fn run(engine: &mut dyn Engine, seed: &Universe, generations: u32) -> RunResult {
    let control = &Control::new();
    engine.load(seed, control).unwrap();
    engine.advance(&generations.into(), control).unwrap();
    RunResult {
        snapshot: engine.snapshot(control).unwrap(),
        population: engine.population(control).unwrap(),
        bounds: engine.bounds(control).unwrap(),
    }
}

/// An engine that treats its device as having these limits.
fn engine_with_capacity(capacity: Capacity) -> GpuEngine {
    let mut context = Context::open().unwrap();
    context.device.capacity = capacity;
    let engine = GpuEngine::new();
    engine.lock_state().context = Some(context);
    engine
}

fn device_of(engine: &mut GpuEngine) -> &Device {
    let state = engine.state.get_mut().unwrap();
    &state.context.as_ref().unwrap().device
}

/// A device with buffers of only 8 KiB, which can start only one workgroup of 64 threads at a time.
const TINY_DEVICE: Capacity = Capacity {
    max_band_bytes: 8 * KIB,
    max_workgroups: 1,
    shares_host_memory: true,
};

#[test]
fn a_board_past_the_buffer_and_workgroup_limits_is_cut_to_fit() {
    // The board needs several buffers. Its sides are odd, so that it does not divide evenly.
    let width = 1001;
    let height = 203;
    // One pass over the board runs up to 8 generations. This takes 17 full passes, and then 3
    // passes of one generation.
    let generations = 139;
    let mut engine = engine_with_capacity(TINY_DEVICE);
    for topology in [":T1001,203", ":P1001,203", ""] {
        let seed = soup(topology, width, height);
        let actual = run(&mut engine, &seed, generations);
        let expected = run(&mut DenseEngine::new(), &seed, generations);
        // On a failure, `assert_eq!` would print both of these large patterns.
        assert!(actual == expected, "{topology}");
    }
}

#[test]
fn a_board_whose_rows_are_too_long_for_the_device_is_refused() {
    // A thread covers up to 112 cells of a row, so a row of 9000 cells needs 81 threads. The device
    // can start only 64, and a board is never cut within a row.
    let mut engine = engine_with_capacity(TINY_DEVICE);
    let too_wide = soup(":T9000,99", 9, 9);
    let error = engine.load(&too_wide, &Control::new()).unwrap_err();
    assert!(error.is_limit());
}

#[test]
fn a_board_of_any_width_wraps_or_ends_at_the_correct_cell() {
    // The board is stored in columns of up to 112 cells. These widths are very small, or close to
    // one or two whole columns.
    let widths = (1..14).chain(109..118).chain(222..228);
    let height = 23;
    // This takes 2 full passes of 8 generations, and then 3 passes of one generation.
    let generations = 19;
    let mut engine = GpuEngine::new();
    for width in widths {
        for topology in [format!(":T{width},{height}"), format!(":P{width},{height}")] {
            let seed = soup(&topology, width, height);
            let actual = run(&mut engine, &seed, generations);
            let expected = run(&mut DenseEngine::new(), &seed, generations);
            assert_eq!(actual, expected, "{topology}");
        }
    }
}

#[test]
fn the_memory_limit_counts_more_than_the_packed_board() {
    // In the device's format, the board alone takes about 220 MiB, which is within the limit. The
    // driver and the host's copies of the cells take it over the limit.
    let seed = soup(":T40000,40000", 3, 3);
    let control = Control::new().with_memory_limit(256 * MIB);
    let result = GpuEngine::new().load(&seed, &control);
    assert!(matches!(result, Err(Error::MemoryLimit { .. })));
}

#[test]
fn commands_that_never_ran_do_not_advance_the_generation() {
    let mut engine = GpuEngine::new();
    let control = &Control::new();
    let generation_10 = run(&mut engine, &soup(":T64,64", 64, 64), 10).snapshot;

    // Imitate a driver that drops work. `dispatch` counts a workgroup of threads as started, but
    // `encoder` is never submitted, so the workgroup never finishes.
    let device = device_of(&mut engine);
    let descriptor = wgpu::CommandEncoderDescriptor::default();
    let mut encoder = device.handle.create_command_encoder(&descriptor);
    let mut commands = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
    let workgroup_count = 1;
    device.dispatch(&mut commands, workgroup_count);
    drop(commands);

    let error = engine.advance(&5u32.into(), control).unwrap_err();
    let message = error.to_string();
    assert!(message.contains("did not do all the work"), "{message}");
    assert_eq!(engine.generation(), 10u32.into());
    assert_eq!(engine.snapshot(control).unwrap(), generation_10);
}

#[test]
fn a_lost_device_leaves_the_generation_that_was_read_back() {
    let mut engine = GpuEngine::new();
    let control = &Control::new();
    let seed = soup(":T64,64", 64, 64);
    let generation_10 = run(&mut engine, &seed, 10).snapshot;

    // These five generations are never read back, so they are lost with the device.
    engine.advance(&5u32.into(), control).unwrap();
    device_of(&mut engine).handle.destroy();
    let result = engine.advance(&50u32.into(), control);
    assert!(matches!(result, Err(Error::Backend(_))));
    assert_eq!(engine.generation(), 10u32.into());
    assert_eq!(engine.snapshot(control).unwrap(), generation_10);

    // The next run opens a new device.
    engine.advance(&10u32.into(), control).unwrap();
    let generation_20 = run(&mut DenseEngine::new(), &seed, 20).snapshot;
    assert_eq!(engine.snapshot(control).unwrap(), generation_20);
}

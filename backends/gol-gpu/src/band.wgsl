// What both kernels know of the board. `layout.rs` explains columns, bands and strips.
//
// A word is 128 places in a row, of which place `p` is bit `p / 4` of lane `p % 4`. So a cell's
// left and right neighbours are the same bit of the lanes before and after, and a generation needs
// just two shifts. A column's cells start at place 8.

alias Word = vec4<u32>;

struct Band {
    width: u32,
    columns: u32,
    fours: u32,
    wider_columns: u32,
    rows: u32,
    first_own: u32,
    own_rows: u32,
    strip_height: u32,
    top: u32,
    height: u32,
}

@group(0) @binding(0) var<uniform> band: Band;
@group(0) @binding(1) var<storage, read> cells: array<Word>;
@group(0) @binding(3) var<storage, read_write> finished_workgroups: atomic<u32>;

const LANES = Word(0u, 1u, 2u, 3u);

fn start_of(column: u32) -> u32 {
    return min(4u * (column * band.fours + min(column, band.wider_columns)), band.width);
}

fn width_of(column: u32) -> u32 {
    return start_of(column + 1u) - start_of(column);
}

// Each kernel has its own `run`. `device.rs` explains the count.
@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) thread: vec3<u32>, @builtin(local_invocation_index) place: u32) {
    run(thread.x);
    workgroupBarrier();
    if place == 0u {
        atomicAdd(&finished_workgroups, 1u);
    }
}

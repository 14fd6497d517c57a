// The start of both shaders: how the board is stored, and the entry point. `shader.rs` defines
// `WORKGROUP_SIZE`, and appends `advance.wgsl` or `statistics.wgsl`, each of which defines `run`.
//
// The board is cut vertically into *columns* of up to 112 cells, and horizontally into *bands*.
// Each band has its own buffer, and is cut horizontally into *strips*. One thread handles one strip
// of one column. `layout.rs` has a diagram.
//
// One row of one column is stored in a `Word`, which has 128 *positions* for cells. The positions
// are dealt out in turn to the four components of the vector:
//
//                   bit 0  bit 1  bit 2  ...  bit 31
//     component x       0      4      8          124
//     component y       1      5      9          125
//     component z       2      6     10          126
//     component w       3      7     11          127
//
// So a cell's left and right neighbours are mostly the same bit of the previous and the next
// component. Finding all those neighbours in a word takes only two 32-bit shifts.
//
// A *quad* is the four cells that have the same bit number.

alias Word = vec4<u32>;

// A *halo* is room for a copy of the nearest cells of a neighbouring column. In order of position,
// a word holds the western halo, the column's own cells, and the eastern halo. Both halos are zero
// in memory, and a thread fills them as it reads.
//
// The number of positions in a halo. This must match `HALO` in `layout.rs`.
const HALO = 8u;
const CELLS_PER_QUAD = 4u;
const COMPONENT_INDICES = Word(0u, 1u, 2u, 3u);

// This must match `Band` in `layout.rs`.
struct Band {
    // The number of cells in each row of the board.
    board_width: u32,
    column_count: u32,
    min_quads_per_column: u32,
    // The number of columns, starting from the left, that hold one quad more than the minimum.
    wider_column_count: u32,
    // The rows in the buffer: the band's own, and any copies of the rows of neighbouring bands.
    buffer_rows: u32,
    // The row of the buffer at which the band's own rows start.
    first_own_row: u32,
    own_rows: u32,
    rows_per_strip: u32,
    // The row of the board at which the band's own rows start.
    top: u32,
    board_height: u32,
}

@group(0) @binding(0) var<uniform> band: Band;
// The band's current generation, row after row.
@group(0) @binding(1) var<storage, read> cells: array<Word>;
// The host compares this count with the number of workgroups that it started, to detect work that
// the driver dropped.
@group(0) @binding(3) var<storage, read_write> finished_workgroups: atomic<u32>;

// The x coordinate of the column's first cell.
fn column_start(column: u32) -> u32 {
    let wider_columns_before = min(column, band.wider_column_count);
    let quads_before = column * band.min_quads_per_column + wider_columns_before;
    // The last quad may be only partly on the board.
    return min(CELLS_PER_QUAD * quads_before, band.board_width);
}

// The number of cells in one row of the column.
fn column_width(column: u32) -> u32 {
    return column_start(column + 1u) - column_start(column);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(
    @builtin(global_invocation_id) thread: vec3<u32>,
    @builtin(local_invocation_index) index_in_workgroup: u32,
) {
    let column = thread.x % band.column_count;
    let strip = thread.x / band.column_count;
    run(column, strip * band.rows_per_strip);

    // Once all the threads of the workgroup have finished, one of them reports that.
    workgroupBarrier();
    if index_in_workgroup == 0u {
        atomicAdd(&finished_workgroups, 1u);
    }
}

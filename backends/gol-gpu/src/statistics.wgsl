// Counts the alive cells, and finds the smallest rectangle that holds them all. Each thread scans a
// *strip* of rows in one *column* of the board, and merges what it finds into `statistics`. One row
// of a column is a `Word` of four 32-bit components, where position `p` is bit `p / 4` of component
// `p % 4`. Read `band.wgsl` first: it comes before this file, and has a diagram.

// This must match `RawStatistics` in `board.rs`. The buffer starts as all zeros, which suits a
// maximum but not a minimum. So the left and top edges are stored with their bits inverted: the
// largest `~x` belongs to the smallest `x`.
struct Statistics {
    // The two halves of a 64-bit count.
    population_low: atomic<u32>,
    population_high: atomic<u32>,
    inverted_left: atomic<u32>,
    inverted_top: atomic<u32>,
    right: atomic<u32>,
    bottom: atomic<u32>,
}

@group(0) @binding(2) var<storage, read_write> statistics: Statistics;

fn max_component(values: Word) -> u32 {
    return max(max(values.x, values.y), max(values.z, values.w));
}

fn add_to_population(count: u32) {
    let previous_low = atomicAdd(&statistics.population_low, count);
    let new_low = previous_low + count; // This wraps round if it overflows.
    let has_overflowed = new_low < previous_low;
    if has_overflowed {
        atomicAdd(&statistics.population_high, 1u);
    }
}

// `occupied` has a 1 at each position of the column that is alive in any row.
fn update_left_and_right(column: u32, occupied: Word) {
    // Each of these vectors has an x coordinate for each component of `occupied`. A column's first
    // cell is at position `HALO`, and each bit of a component is four cells further right.
    //
    // In column 0, `x_of_bit_0` wraps below zero. The additions undo that, because no cell before
    // position `HALO` is alive.
    let x_of_bit_0 = COMPONENT_INDICES + column_start(column) - HALO;
    let leftmost = x_of_bit_0 + CELLS_PER_QUAD * firstTrailingBit(occupied);
    let rightmost = x_of_bit_0 + CELLS_PER_QUAD * firstLeadingBit(occupied);

    // A component with no alive cell contributes zero, which changes no maximum.
    let has_cells = occupied != Word(0u);
    atomicMax(&statistics.inverted_left, max_component(select(Word(0u), ~leftmost, has_cells)));
    atomicMax(&statistics.right, max_component(select(Word(0u), rightmost, has_cells)));
}

// `strip_top` is the strip's first row, counted from the band's first own row.
fn run(column: u32, strip_top: u32) {
    let strip_end = min(strip_top + band.rows_per_strip, band.own_rows);
    var counts = Word(0u);
    var occupied = Word(0u);
    var inverted_top = 0u;
    var bottom = 0u;
    for (var row = strip_top; row < strip_end; row++) {
        let word = cells[(band.first_own_row + row) * band.column_count + column];
        counts += countOneBits(word);
        occupied |= word;
        if any(word != Word(0u)) {
            let y = band.top + row;
            inverted_top = max(inverted_top, ~y);
            bottom = y;
        }
    }

    let count = counts.x + counts.y + counts.z + counts.w;
    if count == 0u {
        return;
    }
    add_to_population(count);
    update_left_and_right(column, occupied);
    atomicMax(&statistics.inverted_top, inverted_top);
    atomicMax(&statistics.bottom, bottom);
}

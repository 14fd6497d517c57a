// Advances one thread's piece of the board by `GENERATIONS` generations, without storing the
// generations in between. The piece is a *strip* of rows, in one *column* of up to 112 cells. One
// row of it is a `Word` of four 32-bit components, where position `p` is bit `p / 4` of component
// `p % 4`. Read `band.wgsl` first: it comes before this file, and has a diagram.
//
// The strip's rows pass, from the top down, through a pipeline with one *stage* for each
// generation. When a stage is given a row, it has seen all the neighbours of the row above, and
// returns the next generation of that row. With two stages:
//
//     row y of generation 0  ->  row y - 1 of generation 1  ->  row y - 2 of generation 2
//
// `shader.rs` generates these items, which depend on the rule, the board or the number of stages:
//
// - `GENERATIONS`. It is at most `HALO`, the number of cells copied from each adjacent column.
// - `HAS_DEAD_EDGES`, which is true on a bounded plane. Otherwise the board wraps round.
// - `CELLS_IN_PARTIAL_QUAD`, which is the board's width modulo 4. A *quad* is four adjacent cells.
// - `Stages`, a struct that has one `Stage` for each generation.
// - `run_stages`, which passes a row through `run_stage` for each of those stages.
// - `apply_rule`, which gives a row's next generation from the sums of three rows.

@group(0) @binding(2) var<storage, read_write> next_cells: array<Word>;

const ALL_BITS = ~0u;
// The halo before a column's first cell takes up the lowest bits of each component.
const HALO_BITS_PER_COMPONENT = HALO / CELLS_PER_QUAD;
const WEST_HALO_MASK = (1u << HALO_BITS_PER_COMPONENT) - 1u;

// A number from 0 to 3 for each position, as its two binary digits.
struct Sum {
    ones: Word,
    twos: Word,
}

// What a stage remembers of the last two rows that it was given. A row's `Sum` says, at each
// position, how many of three cells are alive: that cell, and its left and right neighbours.
struct Stage {
    sum_above: Sum,
    sum_middle: Sum,
    middle_row: Word,
}

// A full adder, for all 128 positions at once.
fn add(a: Word, b: Word, c: Word) -> Sum {
    let ones = a ^ b ^ c;
    let twos = (a & b) | (c & (a | b));
    return Sum(ones, twos);
}

// Has a 1 at each position that is not past the board's left or right edge.
var<private> on_board_mask: Word;

// Kills the cells of row `y` that are past a dead edge, since nothing may be born there. For a row
// above the board, `y` has wrapped round to a large number, so one comparison covers both ends.
fn clip_to_board(row: Word, y: u32) -> Word {
    if HAS_DEAD_EDGES {
        let row_mask = select(0u, ALL_BITS, y < band.board_height);
        return row & on_board_mask & Word(row_mask);
    }
    return row;
}

// Gives a stage its next row, and returns the next generation of the row above, which is row
// `output_y` of the board. `is_odd_stage` matters only to a rule that alternates each generation.
fn run_stage(stage: ptr<function, Stage>, row: Word, is_odd_stage: bool, output_y: u32) -> Word {
    // A cell's left neighbour is the same bit of the previous component. The first component has
    // none before it, so it uses the previous bit of the last. Right neighbours go the other way.
    let left_neighbours = Word(row.w << 1u, row.xyz);
    let right_neighbours = Word(row.yzw, row.x >> 1u);
    let sum_below = add(left_neighbours, row, right_neighbours);

    let old = *stage;
    *stage = Stage(old.sum_middle, sum_below, row);
    let next = apply_rule(old.sum_above, old.sum_middle, sum_below, old.middle_row, is_odd_stage);
    return clip_to_board(next, output_y);
}

// Component `i` of the result is component `(i + distance) % 4` of `word`.
fn rotate_components(word: Word, distance: u32) -> Word {
    switch distance % 4u {
        case 1u: { return word.yzwx; }
        case 2u: { return word.zwxy; }
        case 3u: { return word.wxyz; }
        default: { return word; }
    }
}

// The thread's own column and the two beside it. They wrap round at the board's edges.
var<private> west_column: u32;
var<private> own_column: u32;
var<private> east_column: u32;

// The number of bits by which to shift each component of a neighbouring column's word, so that its
// cells lie next to the thread's own.
var<private> west_shift: Word;
var<private> east_shift: Word;

// One row of the three columns.
struct RowWords {
    west: Word,
    own: Word,
    east: Word,
}

// Each row is read one step early, so that the wait for memory overlaps the work on the row before.
var<private> prefetched: RowWords;
// The index in `cells` of the start of the next row to read.
var<private> read_offset: u32;

fn prefetch_row() {
    prefetched = RowWords(
        cells[read_offset + west_column],
        cells[read_offset + own_column],
        cells[read_offset + east_column],
    );
    read_offset += band.column_count;

    // If the board is a single band, wrapping round the buffer joins its top to its bottom.
    // Otherwise the buffer has copies of the neighbouring bands' rows for that.
    let buffer_length = band.buffer_rows * band.column_count;
    read_offset = select(read_offset, 0u, read_offset == buffer_length);
}

// Returns the next row of the thread's column, with the neighbouring columns' cells on both sides.
// `y` is that row's number on the board.
fn next_row(y: u32) -> Word {
    // The neighbouring columns' cells must move sideways, to lie next to the thread's own. A move
    // by a multiple of four cells needs only a shift, but any other move also needs the components
    // to be rotated. Every column but the last is a multiple of four cells wide, so a rotation is
    // needed only where the last column meets the first. There, the western cells move left by the
    // last column's width, and the eastern cells move right by it. Modulo 4, that width is
    // `CELLS_IN_PARTIAL_QUAD`.
    let rotated_west = rotate_components(prefetched.west, CELLS_IN_PARTIAL_QUAD);
    let rotated_east = rotate_components(prefetched.east, CELLS_PER_QUAD - CELLS_IN_PARTIAL_QUAD);
    let is_first_column = own_column == 0u;
    let is_last_column = east_column == 0u;
    let west = select(prefetched.west, rotated_west, is_first_column);
    let east = select(prefetched.east, rotated_east, is_last_column);

    let row = (west >> west_shift) | prefetched.own | (east << east_shift);
    prefetch_row();
    return clip_to_board(row, y);
}

// Sets the private variables that depend on the thread's column. Returns a mask of the positions
// that hold the column's own cells.
fn set_up_column(column: u32) -> Word {
    west_column = (column + band.column_count - 1u) % band.column_count;
    own_column = column;
    east_column = (column + 1u) % band.column_count;

    // Cells are dealt out to the components in turn, so the first components may get one more. For
    // example, 10 cells are dealt as (3, 3, 2, 2).
    let own_cells_per_component = (column_width(column) + Word(3u, 2u, 1u, 0u)) / CELLS_PER_QUAD;

    // The east column's cells are shifted to higher bits, past the thread's own cells.
    east_shift = own_cells_per_component;
    // The west column's cells are shifted to lower bits, so that its last cells fill the halo.
    // Each component is shifted by its number of cells. If the west column ends in a partial quad,
    // `next_row` rotates its fuller components to the end, so 10 cells lie as (2, 2, 3, 3).
    west_shift = (column_width(west_column) + Word(0u, 1u, 2u, 3u)) / CELLS_PER_QUAD;

    let one_bit_per_own_cell = (Word(1u) << own_cells_per_component) - 1u;
    let own_mask = one_bit_per_own_cell << Word(HALO_BITS_PER_COMPONENT);
    let is_first_column = column == 0u;
    let is_last_column = east_column == 0u;
    let inside_left_edge = select(Word(ALL_BITS), Word(~WEST_HALO_MASK), is_first_column);
    let inside_right_edge = select(Word(ALL_BITS), own_mask | Word(WEST_HALO_MASK), is_last_column);
    on_board_mask = inside_left_edge & inside_right_edge;
    return own_mask;
}

// `strip_top` is the strip's first row, counted from the band's first own row.
fn run(column: u32, strip_top: u32) {
    // The last workgroup may have more threads than are needed.
    if strip_top >= band.own_rows {
        return;
    }
    let strip_height = min(band.rows_per_strip, band.own_rows - strip_top);
    let own_mask = set_up_column(column);

    // The result depends on `GENERATIONS` more rows above the strip, and as many below it.
    let rows_to_read = strip_height + 2u * GENERATIONS;
    let top_in_buffer = band.first_own_row + strip_top;
    // On a very short torus, going back that many rows wraps round the buffer more than once.
    let rows_back = GENERATIONS % band.buffer_rows;
    let first_row_to_read = (top_in_buffer + band.buffer_rows - rows_back) % band.buffer_rows;
    read_offset = first_row_to_read * band.column_count;
    prefetch_row();

    // Each iteration handles two rows, because each new sum can replace the older of a stage's two
    // sums. After two rows, `sum_above` and `sum_middle` are in the registers where they started,
    // so the compiled loop needs no copies.
    var stages: Stages;
    for (var rows_read = 0u; rows_read < rows_to_read; rows_read += 2u) {
        let input_y = band.top + strip_top + rows_read - GENERATIONS;
        // `output_row` counts from the top of the strip. Reading starts `GENERATIONS` rows above
        // the strip, and the output is a further `GENERATIONS` rows behind. Above the strip, the
        // subtraction wraps round to a large number, so the tests below fail.
        let output_row = rows_read - 2u * GENERATIONS;
        let output_index = (top_in_buffer + output_row) * band.column_count + column;

        let upper = run_stages(&stages, next_row(input_y), input_y);
        if output_row < strip_height {
            next_cells[output_index] = upper & own_mask;
        }
        let lower = run_stages(&stages, next_row(input_y + 1u), input_y + 1u);
        if output_row + 1u < strip_height {
            next_cells[output_index + band.column_count] = lower & own_mask;
        }
    }
}

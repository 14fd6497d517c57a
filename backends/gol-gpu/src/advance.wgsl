// Several generations of one strip of one column, held in registers.
//
// Rows stream downwards through one stage for each generation. A stage takes a row and gives back
// the next generation of the row above it. `shader.rs` writes the constants, `decide` and
// `run_stages`.

@group(0) @binding(2) var<storage, read_write> next_cells: array<Word>;

// The sums of three cells across, as a ones bit and a twos bit.
struct Sum {
    ones: Word,
    twos: Word,
}

struct Stage {
    above: Sum,
    middle: Sum,
    row: Word,
}

fn add(a: Word, b: Word, c: Word) -> Sum {
    return Sum(a ^ b ^ c, (a & b) | (c & (a | b)));
}

// Which places are on the board. Past a dead edge, nothing may be born.
var<private> on_board: Word;

fn within_edges(row: Word, y: u32) -> Word {
    if HAS_DEAD_EDGES {
        return row & on_board & Word(select(0u, ~0u, y < band.height));
    }
    return row;
}

// `y` is the row that comes out. Rows above the board have wrapped round to large numbers.
fn feed(stage: ptr<function, Stage>, row: Word, is_odd: bool, y: u32) -> Word {
    let below = add(Word(row.w << 1u, row.xyz), row, Word(row.yzw, row.x >> 1u));
    let before = *stage;
    *stage = Stage(before.middle, below, row);
    return within_edges(decide(before.above, before.middle, below, before.row, is_odd), y);
}

// Lane `l` takes lane `l + by`.
fn rotated(word: Word, by: u32) -> Word {
    switch by % 4u {
        case 1u: { return word.yzwx; }
        case 2u: { return word.zwxy; }
        case 3u: { return word.wxyz; }
        default: { return word; }
    }
}

// The west, own and east columns, and what it takes to put them side by side in one word.
var<private> columns: vec3<u32>;
var<private> west_shift: Word;
var<private> east_shift: Word;
// The row that is fetched ahead, so that memory is waited for while the row before it is worked on.
var<private> fetched: array<Word, 3>;
var<private> offset: u32;

// Offsets wrap round the buffer, which joins a lone band's top to its bottom.
fn fetch() {
    fetched = array(cells[offset + columns.x], cells[offset + columns.y], cells[offset + columns.z]);
    offset += band.columns;
    offset = select(offset, 0u, offset == band.rows * band.columns);
}

// Only the last column can end within a four, so only across the board's edge do lanes change
// places.
fn next_row(y: u32) -> Word {
    let west = select(fetched[0], rotated(fetched[0], ODD_CELLS), columns.y == 0u);
    let east = select(fetched[2], rotated(fetched[2], 4u - ODD_CELLS), columns.z == 0u);
    let row = (west >> west_shift) | fetched[1] | (east << east_shift);
    fetch();
    return within_edges(row, y);
}

fn run(thread: u32) {
    let column = thread % band.columns;
    let first = thread / band.columns * band.strip_height;
    if first >= band.own_rows {
        return;
    }
    columns = (column + band.columns + vec3(0u, 1u, 2u) - 1u) % band.columns;
    west_shift = (width_of(columns.x) + LANES) / 4u;
    east_shift = (width_of(column) + 3u - LANES) / 4u;
    let kept = ((Word(1u) << east_shift) - 1u) << Word(2u);
    on_board = select(Word(~0u), Word(~3u), column == 0u) & select(Word(~0u), kept | Word(3u), columns.z == 0u);
    offset = (band.first_own + first + band.rows - GENERATIONS % band.rows) % band.rows * band.columns;
    fetch();

    var stages: Stages;
    let height = min(band.strip_height, band.own_rows - first);
    // Two rows a turn, so that each stage's two sums swap roles and are never moved.
    for (var step = 0u; step < height + 2u * GENERATIONS; step += 2u) {
        let y = band.top + first + step - GENERATIONS;
        // Until the stages have filled, this wraps round to a large number, and nothing is written.
        let row = step - 2u * GENERATIONS;
        let place = (band.first_own + first + row) * band.columns + column;
        let upper = run_stages(&stages, next_row(y), y);
        if row < height {
            next_cells[place] = upper & kept;
        }
        let lower = run_stages(&stages, next_row(y + 1u), y + 1u);
        if row + 1u < height {
            next_cells[place + band.columns] = lower & kept;
        }
    }
}

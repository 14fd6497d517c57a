// The population, and the box around it.

// The extents are maxima, so that a cleared buffer is the starting point.
struct Survey {
    population_low: atomic<u32>,
    population_high: atomic<u32>,
    not_left: atomic<u32>,
    not_top: atomic<u32>,
    right: atomic<u32>,
    bottom: atomic<u32>,
}

@group(0) @binding(2) var<storage, read_write> survey: Survey;

fn highest(values: Word) -> u32 {
    return max(max(values.x, values.y), max(values.z, values.w));
}

fn run(thread: u32) {
    let column = thread % band.columns;
    let first = thread / band.columns * band.strip_height;
    var counts = Word();
    var seen = Word();
    var not_top = 0u;
    var bottom = 0u;
    for (var row = first; row < min(first + band.strip_height, band.own_rows); row++) {
        let word = cells[(band.first_own + row) * band.columns + column];
        counts += countOneBits(word);
        seen |= word;
        if any(word != Word()) {
            bottom = band.top + row;
            not_top = max(not_top, ~bottom);
        }
    }
    let count = dot(counts, Word(1u));
    if count == 0u {
        return;
    }
    if atomicAdd(&survey.population_low, count) + count < count {
        atomicAdd(&survey.population_high, 1u);
    }
    let origin = LANES + start_of(column) - 8u;
    atomicMax(&survey.not_left, highest(select(Word(), ~(origin + 4u * firstTrailingBit(seen)), seen != Word())));
    atomicMax(&survey.right, highest(select(Word(), origin + 4u * firstLeadingBit(seen), seen != Word())));
    atomicMax(&survey.not_top, not_top);
    atomicMax(&survey.bottom, bottom);
}

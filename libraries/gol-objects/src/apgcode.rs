//! Writes apgcodes: the canonical names that Catagolue, the online census, gives to objects.

use gol::{Apgcode, Coordinate, Reader};

use crate::cells::{Cells, bounding_box, moved, sorted};
use crate::list_rule::ListRule;
use crate::orbit::Orbit;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// Catagolue encodes a phase only if its box, with a border of one cell, has at most so many cells,
/// and its code at most so many characters.
const MAX_AREA: u64 = 40_000;
const MAX_CHARACTERS: usize = 1280;
/// A character is a column of this many cells.
const STRIP: usize = 5;

/// The shortest code of any phase in any orientation that keeps the rule, and of those the first in
/// ASCII order. Where the rule alternates, only even generations count, since a code is read as
/// generation 0.
pub fn canonical(orbit: &Orbit, rule: &ListRule) -> String {
    let phases = orbit
        .phases
        .iter()
        .zip(orbit.start..)
        .filter(|&(_, generation)| !rule.is_odd(generation));
    let mut best = None::<String>;
    for (cells, _) in phases.filter(|(cells, _)| cells.len() <= STRIP * MAX_CHARACTERS) {
        for turn in &rule.symmetries {
            let most = best.as_ref().map_or(MAX_CHARACTERS, String::len);
            let code = encode(cells.iter().map(|&cell| turn.of(cell)), most);
            best = best
                .into_iter()
                .chain(code)
                .min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        }
    }
    let period = orbit.period() as u64;
    let population = orbit.phases[0].len();
    match best {
        Some(code) => format!("x{}_{code}", kind(period, orbit.moves(), &population)),
        None => oversized(period, orbit.moves(), &population),
    }
}

/// For an object too large to encode.
pub fn oversized(period: u64, moves: bool, population: &impl ToString) -> String {
    format!("ov_{}", kind(period, moves, population))
}

/// The cells of a code, unless it is of a kind that does not hold them.
pub fn decode(apgcode: &str) -> Option<Cells> {
    if !Apgcode::parse(apgcode)?.has_cells {
        return None;
    }
    let loaded = Reader::new().read_bytes(apgcode).ok()?;
    Some(sorted(loaded.file.universe.pattern().cells().ok()?))
}

fn kind(period: u64, moves: bool, population: &impl ToString) -> String {
    match (period, moves) {
        (_, true) => format!("q{period}"),
        (1, _) => format!("s{}", population.to_string()),
        _ => format!("p{period}"),
    }
}

/// `None` if it would have more than `most` characters.
fn encode(cells: impl Iterator<Item = Coordinate> + Clone, most: usize) -> Option<String> {
    let extent = bounding_box(cells.clone());
    if (extent.width() + 2).saturating_mul(extent.height() + 2) > MAX_AREA {
        return None;
    }
    let width = extent.width() as usize;
    let mut columns = vec![0u8; width * (extent.height() as usize).div_ceil(STRIP)];
    for Coordinate { x, y } in cells.map(|cell| moved(cell, extent.top_left, -1)) {
        columns[y as usize / STRIP * width + x as usize] |= 1 << (y as usize % STRIP);
    }
    if columns.iter().filter(|&&column| column != 0).count() > most {
        return None;
    }
    let mut code = String::with_capacity(2 * columns.len().min(most));
    for strip in columns.chunks(width) {
        let mut gap = 0;
        for &column in strip {
            if column == 0 {
                gap += 1;
                continue;
            }
            while gap >= 4 {
                code.extend(['y', DIGITS[gap.min(39) - 4].into()]);
                gap -= gap.min(39);
            }
            code += ["", "0", "w", "x"][std::mem::take(&mut gap)];
            code.push(DIGITS[usize::from(column)].into());
        }
        code.push('z');
    }
    code.pop();
    Some(code).filter(|code| code.len() <= most)
}

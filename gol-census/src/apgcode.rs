//! Writes apgcodes: the canonical names that Catagolue, the online census, gives to objects.

use std::collections::BTreeMap;

use gol::Coordinate;

use crate::cells::bounding_box;
use crate::list_rule::ListRule;
use crate::orbit::Orbit;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The shortest code of any phase in any orientation that keeps the rule, and of those the first in ASCII
/// order. Where the rule alternates, only even generations count, since a code is read as generation 0.
pub(crate) fn canonical(orbit: &Orbit, rule: &ListRule) -> String {
    let phases = orbit.phases.iter().zip(orbit.start..).filter(|&(_, generation)| !rule.is_odd(generation));
    let codes = phases
        .flat_map(|(cells, _)| rule.symmetries.iter().map(|turn| encode(cells.iter().map(|&cell| turn.of(cell)))));
    let code = codes.min_by(|one, other| (one.len(), one).cmp(&(other.len(), other))).unwrap_or_default();
    format!("x{}_{code}", kind(orbit.period() as u64, orbit.moves(), &orbit.phases[0].len()))
}

/// For an object too large to encode.
pub(crate) fn oversized(period: u64, moves: bool, population: &impl ToString) -> String {
    format!("ov_{}", kind(period, moves, population))
}

fn kind(period: u64, moves: bool, population: &impl ToString) -> String {
    match (period, moves) {
        (_, true) => format!("q{period}"),
        (1, _) => format!("s{}", population.to_string()),
        _ => format!("p{period}"),
    }
}

fn encode(cells: impl Iterator<Item = Coordinate> + Clone) -> String {
    let first = bounding_box(cells.clone()).top_left;
    let mut columns: BTreeMap<(i64, i64), usize> = BTreeMap::new();
    for cell in cells {
        *columns.entry(((cell.y - first.y) / 5, cell.x - first.x)).or_default() |= 1 << ((cell.y - first.y) % 5);
    }
    let (mut code, mut place) = (String::new(), (0, 0));
    for ((strip, x), column) in columns {
        code.extend((place.0..strip).map(|_| 'z'));
        let mut gap = (x - if strip == place.0 { place.1 } else { 0 }) as usize;
        while gap >= 4 {
            code.extend(['y', DIGITS[gap.min(39) - 4].into()]);
            gap -= gap.min(39);
        }
        code += ["", "0", "w", "x"][gap];
        code.push(DIGITS[column].into());
        place = (strip, x + 1);
    }
    code
}

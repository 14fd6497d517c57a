//! Identities, against published figures.

mod growth;
mod identities;
mod measures;

use gol::{Control, Reader, Universe};
use gol_identify::{Identity, identify};

/// `pattern` is a name, an apgcode or RLE.
fn seed(pattern: &str, rule: &str) -> Universe {
    let reader = Reader::new().with_rule(rule.parse().unwrap());
    let loaded = if pattern.ends_with('!') {
        reader.read_bytes(pattern)
    } else {
        gol::load(pattern, &reader)
    };
    loaded.unwrap().file.universe
}

fn identity(pattern: &str, rule: &str, limit: u64) -> Identity {
    identify(&seed(pattern, rule), Some(limit), &Control::new()).unwrap()
}

/// Some patterns, each with its top left cell at a place, under Conway's rule.
fn placed(patterns: &[(&str, i64, i64)]) -> Universe {
    let control = &Control::new();
    let place = |&(pattern, x, y): &(&str, i64, i64)| {
        let cells = seed(pattern, "Life").pattern().clone();
        let corner = cells.bounds().unwrap().top_left.clone();
        cells.shifted(x - corner.x, y - corner.y, control).unwrap()
    };
    Universe::new(
        patterns
            .iter()
            .map(place)
            .reduce(|all, one| all.union(&one, control).unwrap())
            .unwrap(),
    )
}

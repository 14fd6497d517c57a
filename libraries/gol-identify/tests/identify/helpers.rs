//! Functions that load and identify the patterns of these tests.

use gol::{Control, Pattern, Reader, Universe};
use gol_identify::{Identity, identify};

/// Loads a pattern under `rule`. `pattern` is a name such as `glider`, an object's standard code
/// such as `xq4_153`, or run-length encoded cells such as `bo$2bo$3o!`.
pub(crate) fn load(pattern: &str, rule: &str) -> Universe {
    let reader = Reader::new().with_rule(rule.parse().unwrap());
    let is_run_length_encoded = pattern.ends_with('!');
    let loaded = if is_run_length_encoded {
        reader.read_bytes(pattern)
    } else {
        gol::load(pattern, &reader)
    };
    loaded.unwrap().file.universe
}

/// Identifies `universe` with the default limit on generations.
pub(crate) fn identity_of(universe: &Universe) -> Identity {
    identify(universe, None, &Control::new()).unwrap()
}

/// [Loads](load) a pattern, and identifies it within `max_generations`.
pub(crate) fn identity_within(pattern: &str, rule: &str, max_generations: u64) -> Identity {
    let universe = load(pattern, rule);
    identify(&universe, Some(max_generations), &Control::new()).unwrap()
}

/// Combines some patterns under Conway's rule. Each is given with the x and y of its top left
/// corner.
pub(crate) fn arrange(placements: &[(&str, i64, i64)]) -> Universe {
    let control = &Control::new();
    let mut combined = Pattern::default();
    for &(pattern, x, y) in placements {
        let cells = load(pattern, "Life").pattern().clone();
        let corner = cells.bounds().unwrap().top_left;
        let placed = cells.shifted(x - corner.x, y - corner.y, control).unwrap();
        combined = combined.union(&placed, control).unwrap();
    }
    Universe::new(combined)
}

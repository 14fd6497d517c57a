//! Says in words which rule of Life a wrong cell has broken.

use crate::oracle::{Cell, Cells, Rule, Space};

/// The sentence that follows a rule string such as B36/S23, for a reader who has not met one.
pub(crate) const NOTATION_HELP: &str =
    "B lists the counts of neighbours for a birth, and S those for survival.";

/// Describes how `cell` came out wrong in the generation after `before`. The rule must be
/// Life-like, which means that it depends only on a cell's state and its number of alive
/// neighbours.
pub(crate) fn describe_broken_rule(
    cell: Cell,
    before: &Cells,
    rule: &Rule,
    space: &Space,
) -> String {
    if !space.contains(cell) {
        return format!("{cell:?} came alive, though it is past the edge of the grid.");
    }
    let was_alive = before.contains(&cell);
    let count = space.alive_neighbours(before, cell);
    let should_be_alive = rule.is_alive_next_by_count(was_alive, count);

    let state = if was_alive { "alive" } else { "dead" };
    let plural = if count == 1 { "" } else { "s" };
    let (expected, got) = match (was_alive, should_be_alive) {
        (true, true) => ("live on", "died"),
        (true, false) => ("die", "lived on"),
        (false, true) => ("come alive", "stayed dead"),
        (false, false) => ("stay dead", "came alive"),
    };
    let details = format!(
        "{cell:?} was {state} with {count} alive neighbour{plural}, so it should {expected}. \
         It {got}."
    );

    if rule.name == Rule::conway().name {
        let name = conway_rule_name(was_alive, count);
        format!("Broken rule: {name}. {details}")
    } else {
        format!("Broken rule: {rule}. {details} {NOTATION_HELP}")
    }
}

/// The name of whichever of Conway's four rules decides a cell.
fn conway_rule_name(is_alive: bool, alive_neighbours: u8) -> &'static str {
    match (is_alive, alive_neighbours) {
        (true, ..2) => "under-population",
        (true, 2 | 3) => "survival",
        (true, _) => "over-population",
        (false, _) => "reproduction",
    }
}

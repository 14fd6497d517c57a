//! Turns a rule into a circuit: shader code that applies the rule to 128 cells at once, using only
//! bitwise operations.
//!
//! The code is in WGSL, and is the body of a function with these parameters:
//!
//! - `cell` has a 1 for each cell that is alive.
//! - `a`, `b` and `c` count the alive cells in the three rows of each cell's 3x3 neighbourhood.
//!   Each count is from 0 to 3, and is given as its binary digits, `ones` and `twos`.
//!
//! The *total* is `a + b + c`. It is from 0 to 9, because it includes the cell itself.

use gol_core::CellState::{Alive, Dead};
use gol_core::LifeLike;

/// The hand-tuned circuit for Conway's rule. A cell is alive next if the total is 3, or
/// if the total is 4 and the cell is alive.
///
/// The total is the number of `ones` digits that are set, plus twice the number of `twos` digits.
/// Two facts are enough to tell how many of three digits are set: whether an odd number are, and
/// whether the digits are mixed (not all equal). The total is 3 or 4 in just these cases:
///
/// ```text
/// ones set        twos set        total
/// 0               2 (mixed)       4
/// 1 (odd, mixed)  1 (odd, mixed)  3
/// 2 (mixed)       1 (odd, mixed)  4
/// 3 (odd)         0               3
/// ```
///
/// They are the cases in which `twos_odd` equals `ones_mixed`, and `twos_mixed` differs from
/// `all_ones_set`.
///
/// A shader compiler that merges two-input operations can reduce the circuit to seven gates of
/// three inputs each.
const CONWAY_BODY: &str = "
    let ones_odd = a.ones ^ b.ones ^ c.ones;
    let twos_odd = a.twos ^ b.twos ^ c.twos;
    let ones_mixed = (a.ones ^ b.ones) | (a.ones ^ c.ones);
    let twos_mixed = (a.twos ^ b.twos) | (a.twos ^ c.twos);
    let all_ones_set = ones_odd & ~ones_mixed;
    let total_is_3_or_4 = (twos_mixed ^ all_ones_set) & ~(twos_odd ^ ones_mixed);
    let alive_or_total_is_odd = cell | ones_odd;
    return total_is_3_or_4 & alive_or_total_is_odd;";

/// Adds `a`, `b` and `c`, which gives the four binary digits of the total. The function `add` is a
/// full adder: it counts the set bits among its three arguments, as the digits `ones` and `twos`.
const TOTAL_STATEMENTS: &str = "
    let sum_of_ones = add(a.ones, b.ones, c.ones);
    let sum_of_twos = add(a.twos, b.twos, c.twos);
    let carry = sum_of_ones.twos & sum_of_twos.ones;
    let total_ones = sum_of_ones.ones;
    let total_twos = sum_of_ones.twos ^ sum_of_twos.ones;
    let total_fours = sum_of_twos.twos ^ carry;
    let total_eights = sum_of_twos.twos & carry;";

/// The variables whose bits make an index into a rule's truth table, from the highest bit down.
const TABLE_INPUTS: [&str; 5] = [
    "total_eights",
    "total_fours",
    "total_twos",
    "total_ones",
    "cell",
];

/// The statements that return the next state of `cell`.
pub(crate) fn function_body(rule: LifeLike) -> String {
    if rule == LifeLike::conway() {
        return CONWAY_BODY.into();
    }
    let next_state = expression(&truth_table(rule), &TABLE_INPUTS);
    format!("{TOTAL_STATEMENTS} return {next_state};")
}

/// Whether a cell is alive next, for each combination of the [`TABLE_INPUTS`]. A combination that
/// cannot occur is `None`.
fn truth_table(rule: LifeLike) -> Vec<Option<bool>> {
    let mut table = Vec::new();
    // The total has four binary digits.
    for total in 0..16 {
        for cell in [Dead, Alive] {
            table.push(match (cell, total) {
                (Dead, 0..=8) => Some(rule.next(Dead, total).is_alive()),
                // The total includes the alive cell itself, which is not its own neighbour.
                (Alive, 1..=9) => Some(rule.next(Alive, total - 1).is_alive()),
                _ => None,
            });
        }
    }
    table
}

/// A bitwise expression of `inputs` that computes a truth table. An entry of `None` may get either
/// value.
///
/// The first input is the highest bit of the table's index, so it selects one half of the table.
/// Each half is then a truth table of the other inputs.
fn expression(table: &[Option<bool>], inputs: &[&str]) -> String {
    // A table that is never true, or never false, is a constant for all 128 cells.
    if !table.contains(&Some(true)) {
        return "Word(0u)".into();
    }
    if !table.contains(&Some(false)) {
        return "Word(~0u)".into();
    }
    let (input, other_inputs) = inputs
        .split_first()
        .expect("a table with two different entries has an input");
    let (table_if_clear, table_if_set) = table.split_at(table.len() / 2);
    if let Some(merged) = merge(table_if_clear, table_if_set) {
        // The result does not depend on this input.
        return expression(&merged, other_inputs);
    }
    let if_clear = expression(table_if_clear, other_inputs);
    let if_set = expression(table_if_set, other_inputs);
    format!("((~{input} & {if_clear}) | ({input} & {if_set}))")
}

/// One truth table that agrees with both of these, or `None` if they contradict each other.
fn merge(first: &[Option<bool>], second: &[Option<bool>]) -> Option<Vec<Option<bool>>> {
    let mut merged = Vec::new();
    for (&a, &b) in first.iter().zip(second) {
        let is_contradiction = a.is_some() && b.is_some() && a != b;
        if is_contradiction {
            return None;
        }
        merged.push(a.or(b));
    }
    Some(merged)
}

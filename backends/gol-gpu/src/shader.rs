//! The shaders' text: the fixed parts, and the parts that are written for a rule.

use gol_core::CellState::{Alive, Dead};
use gol_core::LifeLike;

use crate::layout::WORKGROUP;

/// All that one compiled kernel depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pass {
    pub(crate) generations: u32,
    /// For its first generation and its second, and so on in turn.
    pub(crate) rules: [LifeLike; 2],
    pub(crate) has_dead_edges: bool,
    /// The cells in a row past its last whole four.
    pub(crate) odd_cells: u32,
}

fn with_band(kernel: &str) -> String {
    format!(
        "const WORKGROUP = {WORKGROUP}u;\n{}{kernel}",
        include_str!("band.wgsl")
    )
}

pub(crate) fn survey() -> String {
    with_band(include_str!("survey.wgsl"))
}

pub(crate) fn advance(
    Pass {
        generations,
        rules,
        has_dead_edges,
        odd_cells,
    }: Pass,
) -> String {
    // The stages are named one by one: in an array, some drivers would keep them in memory.
    let each = |line: &dyn Fn(u32) -> String| (0..generations).map(line).collect::<String>();
    let fields = each(&|at| format!("s{at}: Stage, "));
    let feeds = each(&|at| {
        format!(
            "stage = (*stages).s{at}; row = feed(&stage, row, {}, y - {}u); (*stages).s{at} = stage;\n",
            at % 2 == 1,
            at + 1
        )
    });
    let [even, odd] = rules.map(circuit);
    with_band(&format!(
        "const GENERATIONS = {generations}u;
         const HAS_DEAD_EDGES = {has_dead_edges};
         const ODD_CELLS = {odd_cells}u;
         struct Stages {{ {fields} }}
         fn run_stages(stages: ptr<function, Stages>, first: Word, y: u32) -> Word {{
             var row = first;
             var stage: Stage;
             {feeds}
             return row;
         }}
         fn decide(a: Sum, b: Sum, c: Sum, cell: Word, is_odd: bool) -> Word {{
             if is_odd {{ {odd} }} else {{ {even} }}
         }}
         {}",
        include_str!("advance.wgsl")
    ))
}

/// Decides `cell` from the sums `a`, `b` and `c`, whose total includes it.
fn circuit(rule: LifeLike) -> String {
    if rule == LifeLike::conway() {
        // Seven gates of three inputs. A count from 0 to 3 is told by whether it is odd, and
        // whether its bits disagree.
        return "let ones_odd = a.ones ^ b.ones ^ c.ones;
                let twos_odd = a.twos ^ b.twos ^ c.twos;
                let ones_mixed = (a.ones ^ b.ones) | (a.ones ^ c.ones);
                let twos_mixed = (a.twos ^ b.twos) | (a.twos ^ c.twos);
                let three_or_four = (twos_mixed ^ (ones_odd & ~ones_mixed)) & ~(twos_odd ^ ones_mixed);
                return three_or_four & (cell | ones_odd);"
            .into();
    }
    let case = |case: u8| match (case / 2, case % 2 == 1) {
        (total @ 0..=8, false) => Some(rule.next(Dead, total).is_alive()),
        (total @ 1..=9, true) => Some(rule.next(Alive, total - 1).is_alive()),
        _ => None,
    };
    format!(
        "let ones = add(a.ones, b.ones, c.ones);
         let twos = add(a.twos, b.twos, c.twos);
         let carry = ones.twos & twos.ones;
         let two = ones.twos ^ twos.ones;
         let four = twos.twos ^ carry;
         let eight = twos.twos & carry;
         return {};",
        expression(
            &Vec::from_iter((0..32).map(case)),
            &["eight", "four", "two", "ones.ones", "cell"]
        )
    )
}

/// Splits a truth table on each input in turn, from its highest bit. Cases that cannot occur are
/// `None`.
fn expression(table: &[Option<bool>], inputs: &[&str]) -> String {
    match (
        table.contains(&Some(false)),
        table.contains(&Some(true)),
        inputs,
    ) {
        (true, true, [input, rest @ ..]) => {
            let (clear, set) = table.split_at(table.len() / 2);
            if clear
                .iter()
                .zip(set)
                .all(|(clear, set)| clear.zip(*set).is_none_or(|(clear, set)| clear == set))
            {
                return expression(
                    &Vec::from_iter(clear.iter().zip(set).map(|(clear, set)| clear.or(*set))),
                    rest,
                );
            }
            format!(
                "((~{input} & {}) | ({input} & {}))",
                expression(clear, rest),
                expression(set, rest)
            )
        }
        (_, true, _) => "Word(~0u)".into(),
        _ => "Word()".into(),
    }
}

//! The kernels that are tested, and a slow, simple way of advancing cells to compare them with.

use std::{array, env};

use gol_core::{CellState, Rule, RuleTable, Soup};
use gol_kernel::{GenerationSpan, InstructionSet, Kernel};

/// The width and height of a [`Board`], which is enough for 3x3 tiles of 24x24 cells.
pub(crate) const BOARD_SIDE: usize = 72;

/// 72x72 cells, as one number for each row from the top. The low bit is the leftmost cell.
pub(crate) type Board = [u128; BOARD_SIDE];

/// Every instruction set that this processor has, or only the one that `GOL_KERNEL` names.
pub(crate) fn instruction_sets() -> Vec<InstructionSet> {
    if env::var_os("GOL_KERNEL").is_some() {
        // `best` obeys `GOL_KERNEL`.
        vec![InstructionSet::best()]
    } else {
        InstructionSet::available().collect()
    }
}

/// A kernel for each test rule on each instruction set, together with the rule's table.
pub(crate) fn kernels() -> Vec<(Kernel, RuleTable)> {
    let mut kernels = Vec::new();
    for rule in rules() {
        for instruction_set in instruction_sets() {
            let kernel = Kernel::new(&rule, instruction_set).unwrap();
            kernels.push((kernel, rule.as_table().unwrap()));
        }
    }
    kernels
}

/// Rules that between them use every kind of circuit. In all of them, empty space stays empty.
fn rules() -> Vec<Rule> {
    let names = [
        // These depend only on the number of alive neighbours.
        "B3/S23",
        "B3678/S34678",
        "B148/S0258",
        "B1357/S02468",
        "B2468/S1357",
        "B12345678/S012345678",
        // These also depend on how the neighbours are arranged, up to rotation and reflection.
        "B2-a3i/S12k4",
        "B2ek3-ajny4ajqr5a/S02ack3ackny4aq5y",
        "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
        // This is on a hexagonal grid.
        "B2/S34H",
    ];
    let mut rules: Vec<Rule> = names.iter().map(|name| name.parse().unwrap()).collect();

    // The formula is arbitrary, and is meant only to have no symmetry.
    rules.push(rule_from_fn(|cells| {
        (u32::from(cells).pow(3) >> 5) % 3 == 0
    }));

    // Each cell copies its north-west neighbour, so the whole pattern moves.
    const NORTH_WEST: u16 = 1 << 8;
    rules.push(rule_from_fn(|cells| cells & NORTH_WEST != 0));

    // These rules are random. About one neighbourhood in `n` gives an alive cell.
    for n in 2..8 {
        let seed = n;
        rules.push(rule_from_fn(|cells| {
            random(seed, cells.into()).is_multiple_of(n)
        }));
    }
    rules
}

/// The rule in which a cell is alive next if its neighbourhood is not empty and `is_alive` accepts
/// it. A neighbourhood has a bit for each of its nine cells, in reading order from the high bit.
fn rule_from_fn(is_alive: impl Fn(u16) -> bool) -> Rule {
    let table = RuleTable::from_fn(|cells| CellState::from(cells != 0 && is_alive(cells)));
    Rule::from(table)
}

/// The number at position `index` in the pseudo-random sequence for `seed`.
fn random(seed: u64, index: u64) -> u64 {
    Soup::seed_in_series(seed, index)
}

/// A board on which about half the cells are alive.
pub(crate) fn random_board(seed: u64) -> Board {
    array::from_fn(|y| {
        let high = random(seed, y as u64);
        let low = random(seed, (BOARD_SIDE + y) as u64);
        (u128::from(high) << 64) | u128::from(low)
    })
}

/// A span that starts from an even generation.
pub(crate) fn span(generations: usize) -> GenerationSpan {
    GenerationSpan::starting_even(generations)
}

/// Advances a board one cell at a time. Each generation makes one more ring of cells at the border
/// invalid.
pub(crate) fn advance(mut board: Board, table: &RuleTable, generations: usize) -> Board {
    for _ in 0..generations {
        board = array::from_fn(|y| next_row(&board, table, y));
    }
    board
}

/// The next generation of row `y`. Cells on the border of the board always come out dead.
fn next_row(board: &Board, table: &RuleTable, y: usize) -> u128 {
    if y == 0 || y == BOARD_SIDE - 1 {
        return 0;
    }
    let mut row = 0;
    for x in 1..BOARD_SIDE - 1 {
        if table.next(neighbourhood(board, x, y)).is_alive() {
            row |= 1 << x;
        }
    }
    row
}

/// The 3x3 cells around (`x`, `y`), in reading order from the high bit.
fn neighbourhood(board: &Board, x: usize, y: usize) -> u16 {
    let mut cells = 0;
    for row in &board[y - 1..=y + 1] {
        for column in x - 1..=x + 1 {
            let cell = (row >> column) as u16 & 1;
            cells = (cells << 1) | cell;
        }
    }
    cells
}

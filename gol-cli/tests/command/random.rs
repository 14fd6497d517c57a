//! Makes repeatable random inputs for tests: numbers, two-state rules, and *soups*, which are
//! rectangles of random cells.
//!
//! A rule such as `B36/S23` lists the numbers of alive neighbours at which a cell is born (`B`) and
//! survives (`S`). `docs/rules.md` describes the other notations.

use std::ops::RangeInclusive;

use gol::{CellState, Rule, RuleTable, Soup};

use crate::support::TestFolder;

/// A series of random numbers, which is the same every time for the same seed.
pub(crate) struct Random {
    seed: u64,
    index: u64,
}

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, index: 0 }
    }

    pub(crate) fn next_u64(&mut self) -> u64 {
        let number = Soup::seed_in_series(self.seed, self.index);
        self.index += 1;
        number
    }

    /// A number in `0..limit`.
    pub(crate) fn below(&mut self, limit: u64) -> u64 {
        self.next_u64() % limit
    }

    /// An index in `0..length`.
    pub(crate) fn index_below(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// Returns `true` with a chance of one in `n`.
    pub(crate) fn one_in(&mut self, n: u64) -> bool {
        self.below(n) == 0
    }
}

#[derive(Clone, Copy)]
pub(crate) enum RuleFamily {
    /// Eight neighbours, of which only the count matters.
    LifeLike,
    /// Six neighbours.
    Hexagonal,
    /// Four neighbours.
    VonNeumann,
    /// Eight neighbours, whose arrangement matters too. A letter after a count names an
    /// arrangement.
    Isotropic,
    /// A table with an entry for each 3x3 square of cells.
    Map,
    /// A Life-like rule under which a cell with no alive neighbours is born.
    B0,
}

pub(crate) fn random_rule(family: RuleFamily, random: &mut Random) -> String {
    match family {
        RuleFamily::LifeLike => {
            let births = random_counts(4..=8, NO_LETTERS, random);
            let survivals = random_counts(0..=8, NO_LETTERS, random);
            format!("B3{births}/S{survivals}")
        }
        RuleFamily::Hexagonal => {
            let births = random_counts(3..=6, NO_LETTERS, random);
            let survivals = random_counts(0..=6, NO_LETTERS, random);
            format!("B2{births}/S{survivals}H")
        }
        RuleFamily::VonNeumann => {
            let births = random_counts(3..=4, NO_LETTERS, random);
            let survivals = random_counts(0..=4, NO_LETTERS, random);
            format!("B2{births}/S{survivals}V")
        }
        RuleFamily::Isotropic => {
            let births = random_counts(2..=8, ISOTROPIC_LETTERS, random);
            let survivals = random_counts(0..=8, ISOTROPIC_LETTERS, random);
            format!("B{births}/S{survivals}")
        }
        RuleFamily::Map => {
            let table = RuleTable::from_fn(|square| {
                // `square` has a bit for each of the nine cells. Empty space must stay empty.
                let is_empty = square == 0;
                CellState::from(!is_empty && random.one_in(3))
            });
            Rule::from(table).to_string()
        }
        RuleFamily::B0 => {
            let births = random_counts(1..=8, NO_LETTERS, random);
            let survivals = random_counts(0..=8, NO_LETTERS, random);
            format!("B0{births}/S{survivals}")
        }
    }
}

/// The letters that may follow every neighbour count from 2 to 6 in an isotropic rule.
const ISOTROPIC_LETTERS: &str = "cekain";
const NO_LETTERS: &str = "";

/// Picks about two fifths of `counts`, and writes them as in `"238"`. Unless `letters` is empty,
/// each count from 2 to 6 also gets a letter and perhaps a minus sign, as in `"2a3-k8"`.
fn random_counts(counts: RangeInclusive<u64>, letters: &str, random: &mut Random) -> String {
    let mut text = String::new();
    for count in counts {
        let is_included = random.below(5) < 2;
        let letter_index = random.index_below(ISOTROPIC_LETTERS.len());
        if !is_included {
            continue;
        }
        text += &count.to_string();
        if let Some(letter) = letters.chars().nth(letter_index)
            && (2..=6).contains(&count)
        {
            let sign = if random.one_in(2) { "" } else { "-" };
            text += &format!("{sign}{letter}");
        }
    }
    text
}

/// A rule suffix for each kind of grid. Each grid has room for the soup of [`write_soup`].
pub(crate) const GRIDS: [&str; 9] = [
    "",          // unbounded plane
    ":P30,21",   // plane with edges
    ":T30,21",   // torus
    ":T30+5,21", // torus, shifted
    ":K30*,21",  // Klein bottle
    ":C30,21",   // cross-surface
    ":S25",      // sphere
    ":T0,21",    // endless tube
    ":P30,0",    // endless strip
];

/// The RLE for one cell: `.` for state 0, `A` to `X` for 1 to 24, and `pA` to `pX` for 25 to 48.
fn rle_for_state(state: u8) -> String {
    match state {
        0 => ".".to_owned(),
        1..=24 => char::from(b'A' + (state - 1)).to_string(),
        _ => format!("p{}", char::from(b'A' + (state - 25))),
    }
}

/// Writes a soup to `seed.rle`. About half of its cells get state 0 or 1. The others get any of the
/// rule's states. Only the first 48 states are used, to stay within what [`rle_for_state`] can
/// write.
pub(crate) fn write_soup(folder: &TestFolder, rule: &str, state_count: u64, random: &mut Random) {
    const WIDTH: usize = 24;
    const HEIGHT: usize = 19;
    let mut rows = Vec::new();
    for _ in 0..HEIGHT {
        let mut row = String::new();
        for _ in 0..WIDTH {
            let state_limit = if random.one_in(2) {
                2
            } else {
                state_count.min(48)
            };
            row += &rle_for_state(random.below(state_limit) as u8);
        }
        rows.push(row);
    }
    let cells = rows.join("$\n");
    let rle = format!("x = {WIDTH}, y = {HEIGHT}, rule = {rule}\n{cells}!\n");
    folder.write("seed.rle", rle);
}

//! The oracle's two-state rules: a table of results, and the rule string that names the same rule.
//!
//! The table is indexed by a cell's 3x3 neighbourhood, packed into nine bits in reading order. The
//! top left cell is the highest bit:
//!
//! ```text
//! 8 7 6      .O.
//! 5 4 3      ..O  is 0b010_001_111
//! 2 1 0      OOO
//! ```
//!
//! A **set of counts** is a `u16` in which bit `n` stands for `n` alive neighbours. A rule string
//! such as `B36/S23` lists two such sets: the counts for a birth, and the counts for survival.
//! `docs/rules.md` describes the notations.

use std::fmt;

use super::cells::{Cell, OFFSETS_3X3};

/// How many different 3x3 neighbourhoods there are.
pub(crate) const NEIGHBOURHOOD_COUNT: usize = 512;

/// The set of every count of neighbours, from 0 to 8.
pub(crate) const ALL_COUNTS: u16 = 0b1_1111_1111;

/// The empty set of counts.
pub(crate) const NO_COUNTS: u16 = 0;

// Three particular neighbourhoods.
const ALL_DEAD: usize = 0b000_000_000;
const ONLY_CENTRE_ALIVE: usize = 0b000_010_000;
const ALL_ALIVE: usize = 0b111_111_111;

/// Packs a 3x3 neighbourhood into nine bits. `is_alive` is given each offset from the centre.
#[inline]
pub(crate) fn neighbourhood_bits(is_alive: impl Fn(Cell) -> bool) -> usize {
    let mut bits = 0;
    for &offset in &OFFSETS_3X3 {
        bits = (bits << 1) | usize::from(is_alive(offset));
    }
    bits
}

/// Which of the eight cells around a cell count as its neighbours. Elsewhere in this file, a
/// neighbourhood is the contents of the whole 3x3 square.
#[derive(Clone, Copy)]
pub(crate) enum Neighbourhood {
    /// All eight.
    Moore,
    /// All but the top right and the bottom left.
    Hexagonal,
    /// The four that share an edge with the cell.
    VonNeumann,
}

impl Neighbourhood {
    /// Whether the cell at this offset, within the 3x3 square, is a neighbour.
    pub(crate) fn contains(self, (dx, dy): Cell) -> bool {
        if (dx, dy) == (0, 0) {
            return false;
        }
        match self {
            Self::Moore => true,
            Self::Hexagonal => dx != -dy,
            Self::VonNeumann => dx == 0 || dy == 0,
        }
    }

    /// The letter that ends a rule string with this neighbourhood.
    fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}

/// A rule of two states that depends only on a cell's 3x3 neighbourhood.
#[derive(Clone)]
pub(crate) struct Rule {
    /// The rule string, which is what an engine is given.
    pub(crate) name: String,
    /// For each neighbourhood, whether its centre is alive in the next generation.
    table: Vec<bool>,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Rule {
    /// Conway's rule, B3/S23.
    pub(crate) fn conway() -> Self {
        let birth = 1 << 3;
        let survival = (1 << 2) | (1 << 3);
        Self::life_like(birth, survival)
    }

    /// A rule that counts all eight neighbours. `birth` and `survival` are sets of counts.
    pub(crate) fn life_like(birth: u16, survival: u16) -> Self {
        Self::counting(birth, survival, Neighbourhood::Moore)
    }

    /// A rule that counts the alive neighbours. `birth` and `survival` are sets of counts.
    pub(crate) fn counting(birth: u16, survival: u16, neighbourhood: Neighbourhood) -> Self {
        let neighbours_mask = neighbourhood_bits(|offset| neighbourhood.contains(offset));
        let mut table = Vec::new();
        for bits in 0..NEIGHBOURHOOD_COUNT {
            let is_alive = bits & ONLY_CENTRE_ALIVE != 0;
            let counts = if is_alive { survival } else { birth };
            let alive_neighbours = (bits & neighbours_mask).count_ones();
            table.push(has_count(counts, alive_neighbours));
        }

        let max_count = neighbours_mask.count_ones();
        let birth_digits = count_digits(birth, max_count);
        let survival_digits = count_digits(survival, max_count);
        let name = format!(
            "B{birth_digits}/S{survival_digits}{}",
            neighbourhood.suffix()
        );
        Self { name, table }
    }

    /// The rule that has this table of 512 results. Its name is `MAP`, followed by the table in
    /// base64.
    pub(crate) fn from_table(table: Vec<bool>) -> Self {
        let name = format!("MAP{}", base64(&table));
        Self { name, table }
    }

    /// An isotropic rule: one that treats all rotations and reflections of a neighbourhood alike.
    /// All eight orientations of a neighbourhood get the result that `table` has for the
    /// lowest-numbered one.
    pub(crate) fn isotropic(table: &[bool]) -> Self {
        let isotropic_table = (0..NEIGHBOURHOOD_COUNT)
            .map(|neighbourhood| table[canonical_orientation(neighbourhood)])
            .collect();
        Self::from_table(isotropic_table)
    }

    /// Whether the rule string is just `B…/S…`, with no suffix for another neighbourhood.
    pub(crate) fn is_life_like(&self) -> bool {
        self.name.starts_with('B') && !self.name.ends_with(['H', 'V'])
    }

    /// Whether the rule has B0: a dead cell with no alive neighbours is born.
    pub(crate) fn has_b0(&self) -> bool {
        self.table[ALL_DEAD]
    }

    /// Whether the centre of this neighbourhood is alive in the next generation.
    #[inline]
    pub(crate) fn is_alive_next(&self, neighbourhood: usize) -> bool {
        self.table[neighbourhood]
    }

    /// For a Life-like rule: whether a cell with this many alive neighbours is alive next.
    pub(crate) fn is_alive_next_by_count(&self, is_alive: bool, alive_neighbours: u8) -> bool {
        // Any neighbourhood with the right count will do. Entry `n` here has `n` alive neighbours.
        const WITH_DEAD_CENTRE: [usize; 9] = [
            0b000_000_000,
            0b000_000_001,
            0b000_000_011,
            0b000_000_111,
            0b000_001_111,
            0b000_101_111,
            0b001_101_111,
            0b011_101_111,
            0b111_101_111,
        ];
        // A faulty backend may count more than eight.
        let neighbours = WITH_DEAD_CENTRE[usize::from(alive_neighbours.min(8))];
        let centre = if is_alive {
            ONLY_CENTRE_ALIVE
        } else {
            ALL_DEAD
        };
        self.table[neighbours | centre]
    }

    /// Whether empty space is alive in this generation.
    ///
    /// Only B0 brings it alive. If a cell with eight alive neighbours survives, empty space is then
    /// alive in every generation. Otherwise it flashes, and is alive in odd generations only.
    pub(super) fn is_background_alive(&self, generation: u64) -> bool {
        let stays_alive = self.table[ALL_ALIVE];
        let is_odd = generation % 2 == 1;
        self.has_b0() && (stays_alive || is_odd)
    }
}

fn has_count(counts: u16, count: u32) -> bool {
    counts & (1 << count) != 0
}

/// A set of counts as a rule string lists it, such as `23`. Counts above `max_count` are left out.
fn count_digits(counts: u16, max_count: u32) -> String {
    (0..=max_count)
        .filter(|&count| has_count(counts, count))
        .map(|count| count.to_string())
        .collect()
}

/// Encodes six bits in each character, the first bit highest. A short last group is padded with
/// zeros.
fn base64(bits: &[bool]) -> String {
    const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut text = String::new();
    for chunk in bits.chunks(6) {
        let mut value = 0;
        for (index, &bit) in chunk.iter().enumerate() {
            value |= usize::from(bit) << (5 - index);
        }
        text.push(char::from(ALPHABET[value]));
    }
    text
}

/// Of a packed neighbourhood's eight rotations and reflections, the one that is the lowest number.
fn canonical_orientation(neighbourhood: usize) -> usize {
    // Each array says, for each bit of the result, which bit of the neighbourhood it comes from.
    const QUARTER_TURN: [usize; 9] = [6, 3, 0, 7, 4, 1, 8, 5, 2];
    const MIRROR: [usize; 9] = [2, 1, 0, 5, 4, 3, 8, 7, 6];
    let mut lowest = neighbourhood;
    for mut oriented in [neighbourhood, permute_bits(neighbourhood, MIRROR)] {
        for _ in 0..4 {
            lowest = lowest.min(oriented);
            oriented = permute_bits(oriented, QUARTER_TURN);
        }
    }
    lowest
}

/// Bit `n` of the result is bit `sources[n]` of `bits`.
fn permute_bits(bits: usize, sources: [usize; 9]) -> usize {
    let mut permuted = 0;
    for (target, source) in sources.into_iter().enumerate() {
        let bit = (bits >> source) & 1;
        permuted |= bit << target;
    }
    permuted
}

//! The inputs of a [`Program`](super::Program).
//!
//! A *signal* is a one-bit fact about a 3x3 neighbourhood, such as "the number of alive neighbours
//! is odd". Fixed gates compute the signals, and a program then combines them into the next state.
//! Every signal is 0 for an empty neighbourhood.
//!
//! The four neighbours that share a side with the centre cell are its *edges*, and the other four
//! are its *corners*:
//!
//! ```text
//! nw    north   ne
//! west  centre  east
//! sw    south   se
//! ```

use super::adder::full_adder;
use crate::vector::Gates;

/// The number of signals in the largest set.
pub(super) const MAX_SIGNALS: usize = 16;

/// The nine cells of a neighbourhood, indexed by row from the top and then by column from the left.
pub(super) type Neighbourhood<V> = [[V; 3]; 3];

/// A choice of signals. In both sets, signal 0 is the centre cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SignalSet {
    /// The signals for an *isotropic* rule: one that is unchanged by rotation and reflection. Two
    /// neighbourhoods have the same signals if and only if one is a rotation or reflection of the
    /// other, so a program has to handle 102 cases and not 512.
    Isotropic,
    /// The signals for any rule: the nine cells, and the counts that most rules depend on.
    General,
}

impl SignalSet {
    pub(super) fn signal_count(self) -> usize {
        match self {
            Self::Isotropic => 11,
            Self::General => MAX_SIGNALS,
        }
    }

    /// Calls `store` with the index and the value of each signal. Signal `i` may be left out if
    /// bit `i` of `needed` is 0.
    #[inline(always)]
    pub(super) fn compute<V: Gates>(
        self,
        cells: Neighbourhood<V>,
        needed: u16,
        mut store: impl FnMut(usize, V),
    ) {
        let centre = cells[1][1];
        store(0, centre);
        match self {
            Self::Isotropic => {
                compute_isotropic_counts(cells, &mut store);
                compute_isotropic_shapes(cells, needed, &mut store);
            }
            Self::General => compute_general(cells, &mut store),
        }
    }
}

/// Computes signals 1 to 15 of the general set.
#[inline(always)]
fn compute_general<V: Gates>(cells: Neighbourhood<V>, store: &mut impl FnMut(usize, V)) {
    let [[nw, north, ne], [west, _, east], [sw, south, se]] = cells;

    // Signals 1 to 3 are the bits of the number of alive neighbours on a hexagonal grid, where `ne`
    // and `sw` are not neighbours. Hexagonal rules depend on that number, and it comes free on the
    // way to counting all eight.
    let upper = full_adder([nw, north, west]);
    let lower = full_adder([east, south, se]);
    let hexagonal_one = upper.sum ^ lower.sum;
    let twos = full_adder([upper.carry, lower.carry, upper.sum & lower.sum]);
    let hexagonal_two = twos.sum;
    let hexagonal_four = twos.carry;
    store(1, hexagonal_one);
    store(2, hexagonal_two);
    store(3, hexagonal_four);

    // Signals 4 to 7 are the bits of the number of alive neighbours among all eight.
    let ones = full_adder([hexagonal_one, ne, sw]);
    let carry_into_four = hexagonal_two & ones.carry;
    store(4, ones.sum);
    store(5, hexagonal_two ^ ones.carry);
    store(6, hexagonal_four ^ carry_into_four);
    store(7, hexagonal_four & carry_into_four);

    // Signals 8 to 15 are the neighbours themselves.
    let neighbours = [nw, north, ne, west, east, sw, south, se];
    for (index, &neighbour) in neighbours.iter().enumerate() {
        store(8 + index, neighbour);
    }
}

/// Computes signals 1 to 7 of the isotropic set, which count the alive edges and corners.
#[inline(always)]
fn compute_isotropic_counts<V: Gates>(cells: Neighbourhood<V>, store: &mut impl FnMut(usize, V)) {
    let [[nw, north, ne], [west, _, east], [sw, south, se]] = cells;
    let edges = CountOfFour::new([north, south], [west, east]);
    let corners = CountOfFour::new([nw, se], [ne, sw]);

    // Signals 1 to 3 are the low three bits of the number of alive neighbours.
    let twos = full_adder([edges.two, corners.two, edges.one & corners.one]);
    store(1, edges.one ^ corners.one);
    store(2, twos.sum);
    store(3, V::parity(twos.carry, edges.four, corners.four));

    // Signals 4 and 5 are the low two bits of the number of alive edges.
    store(4, edges.one);
    store(5, edges.two);

    // Signal 6 is set if two opposite edges are alive. That includes the case of all four edges,
    // which is how 8 alive neighbours are told from 0.
    store(6, edges.exactly_one_pair | edges.four);

    // Signal 7 is the same for the corners. It can leave out the case of all four, and save a gate.
    store(7, corners.exactly_one_pair);
}

/// Computes signals 8 to 10 of the isotropic set, which tell how the alive edges lie relative to
/// the alive corners. Each signal is set if a shape occurs an odd number of times around the
/// centre, counting all its rotations and reflections. The dots may be dead or alive.
///
/// ```text
/// signal 8: O O O     signal 9: O O .     signal 10: O O .
///           . . .               O . .                . . .
///           . . .               . . .                . . .
/// ```
#[inline(always)]
fn compute_isotropic_shapes<V: Gates>(
    cells: Neighbourhood<V>,
    needed: u16,
    store: &mut impl FnMut(usize, V),
) {
    const SIGNALS_8_AND_9: u16 = (1 << 8) | (1 << 9);
    const SIGNAL_10: u16 = 1 << 10;

    let [[nw, north, ne], [west, _, east], [sw, south, se]] = cells;
    let east_and_ne = east & ne;
    let west_and_sw = west & sw;
    // An XOR of shapes is set if an odd number of them occur. Signal 8's shape is a whole side of
    // the 3x3 square. The two sides through `nw` give `(nw & west & sw) ^ (nw & north & ne)`, which
    // is `nw & ((west & sw) ^ (north & ne))`. The same goes for the two sides through `se`.
    //
    // Below, a *pair* is a corner and an edge next to it, such as `west & sw`.
    //
    // `xor_and(a, b, c)` is `a ^ (b & c)`, so `pairs_beside_nw` is `(west & sw) ^ (north & ne)`.
    let pairs_beside_nw = V::xor_and(west_and_sw, north, ne);
    let pairs_beside_se = V::xor_and(east_and_ne, south, sw);

    if needed & SIGNALS_8_AND_9 != 0 {
        let whole_sides_at_nw = nw & pairs_beside_nw;
        store(8, V::xor_and(whole_sides_at_nw, se, pairs_beside_se));

        // In the same way, `north` is factored out of two of signal 9's shapes, and `south` out of
        // the other two.
        let pairs_beside_north = V::xor_and(east_and_ne, west, nw);
        let pairs_beside_south = V::xor_and(west_and_sw, east, se);
        let northern_shapes = north & pairs_beside_north;
        store(9, V::xor_and(northern_shapes, south, pairs_beside_south));
    }
    if needed & SIGNAL_10 != 0 {
        // Signal 10's shape is a pair, and there are eight pairs. Each of the four values that are
        // XORed here covers two of them.
        let pairs_including_nw = nw & (north ^ west);
        let pairs_including_se = se & (south ^ east);
        let first_three = V::parity(pairs_beside_nw, pairs_beside_se, pairs_including_nw);
        store(10, first_three ^ pairs_including_se);
    }
}

/// The number of alive cells among the four edges, or among the four corners.
struct CountOfFour<V> {
    /// Bit 0 of the count.
    one: V,
    /// Bit 1 of the count.
    two: V,
    /// Bit 2 of the count.
    four: V,
    /// Set if exactly one of the two pairs of opposite cells has both its cells alive.
    exactly_one_pair: V,
}

impl<V: Gates> CountOfFour<V> {
    /// Counts two pairs of opposite cells.
    #[inline(always)]
    fn new([a, opposite_a]: [V; 2], [b, opposite_b]: [V; 2]) -> Self {
        let one_of_pair_a = a ^ opposite_a;
        let one_of_pair_b = b ^ opposite_b;
        let both_of_pair_a = a & opposite_a;
        let both_of_pair_b = b & opposite_b;
        let exactly_one_pair = both_of_pair_a ^ both_of_pair_b;
        Self {
            one: one_of_pair_a ^ one_of_pair_b,
            two: V::xor_and(exactly_one_pair, one_of_pair_a, one_of_pair_b),
            four: both_of_pair_a & both_of_pair_b,
            exactly_one_pair,
        }
    }
}

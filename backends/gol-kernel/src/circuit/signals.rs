//! The *signals* that a [`Program`](super::Program) starts from: facts about a neighbourhood, found
//! by fixed gates.

use super::counting::full_adder;
use crate::vector::Gates;

pub(super) const MAX_SIGNALS: usize = 16;

/// A set of signals. Each is dead in an empty neighbourhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signals {
    /// These tell apart any two neighbourhoods but rotations and reflections, so a rule has 102
    /// cases and not 512.
    Isotropic,
    /// The nine cells, and the counts that most rules depend on.
    Cells,
}

impl Signals {
    pub(super) fn len(self) -> usize {
        match self {
            Self::Isotropic => 11,
            Self::Cells => MAX_SIGNALS,
        }
    }

    /// Calls `put` with the number and the value of each signal. It may leave out those whose bit
    /// in `needed` is 0.
    #[inline(always)]
    pub(super) fn find<V: Gates>(
        self,
        cells: [[V; 3]; 3],
        needed: u16,
        mut put: impl FnMut(usize, V),
    ) {
        let [[nw, n, ne], [w, cell, e], [sw, s, se]] = cells;
        put(0, cell);
        if self == Self::Cells {
            // A hexagonal rule counts all but the north-east and the south-west.
            let (ones, twos) = full_adder([nw, n, w]);
            let (more_ones, more_twos) = full_adder([e, s, se]);
            let hexagonal_one = ones ^ more_ones;
            let (hexagonal_two, hexagonal_four) = full_adder([twos, more_twos, ones & more_ones]);
            let (one, carry) = full_adder([hexagonal_one, ne, sw]);
            let two = hexagonal_two ^ carry;
            let carry = hexagonal_two & carry;
            let counts = [
                hexagonal_one,
                hexagonal_two,
                hexagonal_four,
                one,
                two,
                hexagonal_four ^ carry,
                hexagonal_four & carry,
            ];
            let neighbours = [nw, n, ne, w, e, sw, s, se];
            for (at, &count) in counts.iter().enumerate() {
                put(1 + at, count);
            }
            for (at, &neighbour) in neighbours.iter().enumerate() {
                put(8 + at, neighbour);
            }
            return;
        }
        let edges = Four::new([n, s], [w, e]);
        let corners = Four::new([nw, se], [ne, sw]);
        let (two, carry) = full_adder([edges.two, corners.two, edges.one & corners.one]);
        put(1, edges.one ^ corners.one);
        put(2, two);
        put(3, V::parity(carry, edges.four, corners.four));
        put(4, edges.one);
        put(5, edges.two);
        put(6, edges.one_opposite_pair | edges.four);
        put(7, corners.one_opposite_pair);
        // The rest say how the edges lie to the corners. Each is the parity of how often a shape
        // occurs round the cell.
        let east = e & ne;
        let west = w & sw;
        let beside_nw = V::xor_and(west, n, ne);
        let beside_se = V::xor_and(east, s, sw);
        // A whole side; a corner with both its edges; a corner with one edge.
        if needed & (0b11 << 8) != 0 {
            put(8, V::xor_and(nw & beside_nw, se, beside_se));
            put(
                9,
                V::xor_and(n & V::xor_and(east, w, nw), s, V::xor_and(west, e, se)),
            );
        }
        if needed & (1 << 10) != 0 {
            put(
                10,
                V::parity(beside_nw, beside_se, nw & (n ^ w)) ^ (se & (s ^ e)),
            );
        }
    }
}

/// The count of the four edges, or of the four corners, in binary.
struct Four<V> {
    one: V,
    two: V,
    four: V,
    one_opposite_pair: V,
}

impl<V: Gates> Four<V> {
    #[inline(always)]
    fn new([a, opposite_a]: [V; 2], [b, opposite_b]: [V; 2]) -> Self {
        let one_a = a ^ opposite_a;
        let one_b = b ^ opposite_b;
        let both_a = a & opposite_a;
        let both_b = b & opposite_b;
        let one_opposite_pair = both_a ^ both_b;
        Self {
            one: one_a ^ one_b,
            two: V::xor_and(one_opposite_pair, one_a, one_b),
            four: both_a & both_b,
            one_opposite_pair,
        }
    }
}

//! Finds the rotations and reflections that leave a rule unchanged. Each is called a
//! [`GridSymmetry`].
//!
//! The square grid has eight symmetries, and the hexagonal grid has twelve. A hexagonal rule is run
//! on the square grid, by ignoring each cell's north-east and south-west neighbours.

use gol::{Coordinate, Orientation, Rule, RuleTable};

use crate::neighbourhood::{NEIGHBOURHOOD_COUNT, neighbourhood_bit};

/// A rotation or reflection of the square grid or of the hexagonal grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridSymmetry {
    /// How many times the hexagonal grid is first rotated by 120 degrees: 0, 1 or 2.
    hexagonal_rotations: u8,
    /// The orientation of the square grid that is applied afterwards.
    orientation: Orientation,
}

/// The orientations of the square grid that are also symmetries of the hexagonal grid. They keep
/// the two ignored neighbours at north-east and south-west.
const ORIENTATIONS_OF_BOTH_GRIDS: [Orientation; 4] = [
    Orientation::UPRIGHT,
    Orientation::ROTATE_180,
    Orientation::TRANSPOSE,
    Orientation::ANTI_TRANSPOSE,
];

impl GridSymmetry {
    /// The eight symmetries of the square grid.
    pub fn all_square() -> Vec<Self> {
        let to_symmetry = |orientation| Self {
            hexagonal_rotations: 0,
            orientation,
        };
        Orientation::ALL.into_iter().map(to_symmetry).collect()
    }

    /// The twelve symmetries of the hexagonal grid.
    fn all_hexagonal() -> Vec<Self> {
        let mut symmetries = Vec::with_capacity(12);
        for hexagonal_rotations in 0..3 {
            for orientation in ORIENTATIONS_OF_BOTH_GRIDS {
                symmetries.push(Self {
                    hexagonal_rotations,
                    orientation,
                });
            }
        }
        symmetries
    }

    /// The symmetries of the square grid that leave `rule` unchanged. This is the fallback for a
    /// rule that has no [`RuleTable`].
    pub fn square_symmetries_of_rule(rule: &Rule) -> Vec<Self> {
        let mut symmetries = Self::all_square();
        symmetries.retain(|symmetry| {
            let transformed_rule = rule.turned(symmetry.orientation);
            transformed_rule.as_ref() == Some(rule)
        });
        symmetries
    }

    /// The symmetries that leave a rule table unchanged, so that a transformed pattern behaves just
    /// like the original. There are up to eight, or up to twelve if the rule is hexagonal.
    pub(crate) fn symmetries_of_table(table: &RuleTable) -> Vec<Self> {
        let mut square_symmetries = Self::all_square();
        square_symmetries.retain(|symmetry| symmetry.preserves(table));
        // A quarter turn is not a symmetry of the hexagonal grid. So if it leaves the rule
        // unchanged, the rule is on the square grid.
        let has_quarter_turn = square_symmetries
            .iter()
            .any(|symmetry| symmetry.orientation == Orientation::ROTATE_90);
        if has_quarter_turn {
            return square_symmetries;
        }

        let mut hexagonal_symmetries = Self::all_hexagonal();
        hexagonal_symmetries.retain(|symmetry| symmetry.preserves(table));
        let is_hexagonal = hexagonal_symmetries
            .iter()
            .any(|symmetry| !symmetry.is_square());
        if is_hexagonal {
            hexagonal_symmetries
        } else {
            square_symmetries
        }
    }

    /// Whether this is one of the eight symmetries of the square grid.
    pub fn is_square(self) -> bool {
        self.hexagonal_rotations == 0
    }

    /// Whether every neighbourhood has the same next state after this symmetry as before it.
    fn preserves(self, table: &RuleTable) -> bool {
        // Work out once where the symmetry takes each of the nine bits. A transformed neighbourhood
        // is then the sum of the transformed bits of its alive cells.
        let transformed_bits: [u16; 9] =
            std::array::from_fn(|bit| self.apply_to_neighbourhood(1 << bit));
        (0..NEIGHBOURHOOD_COUNT).all(|neighbourhood| {
            let alive_bits = (0..9).filter(|bit| neighbourhood & (1 << bit) != 0);
            let transformed = alive_bits.map(|bit| transformed_bits[bit]).sum();
            table.next(neighbourhood) == table.next(transformed)
        })
    }

    /// Where this symmetry, about the origin, takes a cell.
    pub fn apply(self, mut cell: Coordinate) -> Coordinate {
        for _ in 0..self.hexagonal_rotations {
            // This takes east to south, south to north-west, and north-west to east.
            cell = Coordinate::new(-cell.y, cell.x - cell.y);
        }
        self.orientation.apply(cell)
    }

    /// Applies this symmetry to a 3x3 neighbourhood, which is given as its index in a
    /// [`RuleTable`].
    ///
    /// A rotation by 120 degrees takes the north-east and south-west cells out of the 3x3 square.
    /// Hexagonal rules ignore those two cells, so they are dropped.
    pub fn apply_to_neighbourhood(self, neighbourhood: u16) -> u16 {
        let mut transformed_neighbourhood = 0;
        for y in -1..=1 {
            for x in -1..=1 {
                let offset = Coordinate::new(x, y);
                if neighbourhood & neighbourhood_bit(offset) == 0 {
                    continue;
                }
                let transformed_offset = self.apply(offset);
                if transformed_offset.x.abs() <= 1 && transformed_offset.y.abs() <= 1 {
                    transformed_neighbourhood |= neighbourhood_bit(transformed_offset);
                }
            }
        }
        transformed_neighbourhood
    }
}

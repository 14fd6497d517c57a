//! Finds the rotations and reflections that leave a rule unchanged. Each is called a [`Turn`].
//!
//! The square grid has eight of them, and the hexagonal grid has twelve. A hexagonal rule is run on
//! the square grid, by ignoring each cell's north-east and south-west neighbours.

use gol::{Coordinate, Orientation, Rule, RuleTable};

use crate::neighbourhood::{NEIGHBOURHOOD_COUNT, neighbourhood_bit};

/// A rotation or reflection of the square grid or of the hexagonal grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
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

impl Turn {
    /// The eight turns of the square grid.
    pub fn of_the_square() -> Vec<Self> {
        let to_turn = |orientation| Self {
            hexagonal_rotations: 0,
            orientation,
        };
        Orientation::ALL.into_iter().map(to_turn).collect()
    }

    /// The twelve turns of the hexagonal grid.
    fn all_hexagonal() -> Vec<Self> {
        let mut turns = Vec::with_capacity(12);
        for hexagonal_rotations in 0..3 {
            for orientation in ORIENTATIONS_OF_BOTH_GRIDS {
                turns.push(Self {
                    hexagonal_rotations,
                    orientation,
                });
            }
        }
        turns
    }

    /// The turns of the square grid that leave `rule` unchanged. This is for rules that have no
    /// [`RuleTable`], and it does not look for hexagonal turns.
    pub fn keeping(rule: &Rule) -> Vec<Self> {
        let mut turns = Self::of_the_square();
        turns.retain(|turn| {
            let turned_rule = rule.turned(turn.orientation);
            turned_rule.as_ref() == Some(rule)
        });
        turns
    }

    /// The turns that leave a rule table unchanged, so that a turned pattern behaves just like the
    /// original. There are up to eight, or up to twelve if the rule is hexagonal.
    pub(crate) fn symmetries_of_table(table: &RuleTable) -> Vec<Self> {
        let mut square_turns = Self::of_the_square();
        square_turns.retain(|turn| turn.preserves(table));
        // The hexagonal grid has no quarter turn, so a rule that has one is on the square grid.
        let has_quarter_turn = square_turns
            .iter()
            .any(|turn| turn.orientation == Orientation::ROTATE_90);
        if has_quarter_turn {
            return square_turns;
        }

        let mut hexagonal_turns = Self::all_hexagonal();
        hexagonal_turns.retain(|turn| turn.preserves(table));
        let is_hexagonal = hexagonal_turns.iter().any(|turn| !turn.is_of_the_square());
        if is_hexagonal {
            hexagonal_turns
        } else {
            square_turns
        }
    }

    /// Whether this is one of the eight turns of the square grid.
    pub fn is_of_the_square(self) -> bool {
        self.hexagonal_rotations == 0
    }

    /// Whether every neighbourhood has the same next state after this turn as before it.
    fn preserves(self, table: &RuleTable) -> bool {
        // Work out once where the turn takes each of the nine bits. A turned neighbourhood is then
        // the sum of the turned bits of its alive cells.
        let turned_bits: [u16; 9] = std::array::from_fn(|bit| self.of_neighbourhood(1 << bit));
        (0..NEIGHBOURHOOD_COUNT).all(|neighbourhood| {
            let alive_bits = (0..9).filter(|bit| neighbourhood & (1 << bit) != 0);
            let turned = alive_bits.map(|bit| turned_bits[bit]).sum();
            table.next(neighbourhood) == table.next(turned)
        })
    }

    /// Where this turn, about the origin, takes a cell.
    pub fn of(self, mut cell: Coordinate) -> Coordinate {
        for _ in 0..self.hexagonal_rotations {
            // This takes east to south, south to north-west, and north-west to east.
            cell = Coordinate::new(-cell.y, cell.x - cell.y);
        }
        self.orientation.of(cell)
    }

    /// Turns a 3x3 neighbourhood, which is given as its index in a [`RuleTable`].
    ///
    /// A hexagonal turn can take a corner cell out of the 3x3 square. Such a cell is dropped.
    pub fn of_neighbourhood(self, neighbourhood: u16) -> u16 {
        let mut turned_neighbourhood = 0;
        for y in -1..=1 {
            for x in -1..=1 {
                let offset = Coordinate::new(x, y);
                if neighbourhood & neighbourhood_bit(offset) == 0 {
                    continue;
                }
                let turned_offset = self.of(offset);
                if turned_offset.x.abs() <= 1 && turned_offset.y.abs() <= 1 {
                    turned_neighbourhood |= neighbourhood_bit(turned_offset);
                }
            }
        }
        turned_neighbourhood
    }
}

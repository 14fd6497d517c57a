//! The turns that leave a rule as it is: the square's eight orientations, or the hexagon's twelve.

use gol::{Coordinate, Orientation, Rule, RuleTable};

/// An orientation of the square, after some thirds of a turn of the hexagonal grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    thirds: u8,
    orientation: Orientation,
}

/// A hexagonal rule's neighbours are all but north-east and south-west, and these keep that so.
const OF_BOTH: [Orientation; 4] = [
    Orientation::UPRIGHT,
    Orientation::ROTATE_180,
    Orientation::TRANSPOSE,
    Orientation::ANTI_TRANSPOSE,
];

impl Turn {
    /// All eight.
    pub fn of_the_square() -> Vec<Self> {
        Orientation::ALL
            .map(|orientation| Self {
                thirds: 0,
                orientation,
            })
            .into()
    }

    /// For a rule that has no table: those of the square that leave it as it is.
    pub fn keeping(rule: &Rule) -> Vec<Self> {
        let keeps = |turn: &Self| {
            rule.turned(turn.orientation)
                .is_some_and(|turned| turned == *rule)
        };
        Self::of_the_square().into_iter().filter(keeps).collect()
    }

    /// Those in which a pattern does just what it does in its own: up to eight, or twelve if the
    /// rule is hexagonal.
    pub fn preserving(table: &RuleTable) -> Vec<Self> {
        let kept =
            |all: Vec<Self>| Vec::from_iter(all.into_iter().filter(|turn| turn.preserves(table)));
        let square = kept(Self::of_the_square());
        if square
            .iter()
            .any(|turn| turn.orientation == Orientation::ROTATE_90)
        {
            return square;
        }
        let hexagonal = kept(
            (0..3)
                .flat_map(|thirds| {
                    OF_BOTH.map(|orientation| Self {
                        thirds,
                        orientation,
                    })
                })
                .collect(),
        );
        if hexagonal.iter().all(|turn| turn.is_of_the_square()) {
            square
        } else {
            hexagonal
        }
    }

    /// Whether it has no third of a turn in it.
    pub fn is_of_the_square(self) -> bool {
        self.thirds == 0
    }

    fn preserves(self, table: &RuleTable) -> bool {
        let places: [u16; 9] = std::array::from_fn(|bit| self.of_neighbourhood(1 << bit));
        let turned = |cells: u16| (0..9).map(|bit| ((cells >> bit) & 1) * places[bit]).sum();
        (0..512).all(|cells| table.next(cells) == table.next(turned(cells)))
    }

    /// Where it takes a cell.
    pub fn of(self, cell: Coordinate) -> Coordinate {
        self.orientation
            .of((0..self.thirds).fold(cell, |Coordinate { x, y }, _| Coordinate::new(-y, x - y)))
    }

    /// Turns an index of a [`RuleTable`]. A cell that a hexagonal turn takes out of the
    /// neighbourhood is dropped.
    pub fn of_neighbourhood(self, cells: u16) -> u16 {
        let places = (0..9)
            .filter(|at| cells & (256 >> at) != 0)
            .map(|at| Coordinate::new(at % 3 - 1, at / 3 - 1));
        let turned = places
            .map(|place| self.of(place))
            .filter(|place| place.x.abs() <= 1 && place.y.abs() <= 1);
        turned.map(|place| 256 >> (3 * place.y + place.x + 4)).sum()
    }
}

//! The rotations and reflections of the square and of the hexagon, and which of them leave a rule as it is.

use gol::{Coordinate, RuleTable};

/// A rotation or a reflection, as a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation([[i64; 2]; 2]);

impl Orientation {
    const UPRIGHT: Self = Self([[1, 0], [0, 1]]);
    const TRANSPOSED: Self = Self([[0, 1], [1, 0]]);
    const QUARTER_TURN: Self = Self([[0, -1], [1, 0]]);
    /// A hexagonal rule's neighbours are all but north-east and south-west. This takes each to the next.
    const SIXTH_OF_A_TURN: Self = Self([[1, -1], [1, 0]]);

    /// The eight of the square.
    pub(crate) fn of_the_square() -> Vec<Self> {
        Self::QUARTER_TURN.with_reflections(4)
    }

    /// Those in which a pattern does just what it does in its own: up to eight, or twelve if the rule is hexagonal.
    pub(crate) fn preserving(table: &RuleTable) -> Vec<Self> {
        let [square, hexagonal] = [Self::of_the_square(), Self::SIXTH_OF_A_TURN.with_reflections(6)]
            .map(|all| Vec::from_iter(all.into_iter().filter(|orientation| orientation.preserves(table))));
        let is_square = square.contains(&Self::QUARTER_TURN) || hexagonal.iter().all(|one| one.is_of_the_square());
        if is_square { square } else { hexagonal }
    }

    pub(crate) fn is_of_the_square(self) -> bool {
        self.0.as_flattened().iter().filter(|&&entry| entry != 0).count() == 2
    }

    /// The repeats of this turn, each also reflected.
    fn with_reflections(self, turns: usize) -> Vec<Self> {
        let turns = std::iter::successors(Some(Self::UPRIGHT), |turned| Some(turned.then(self))).take(turns);
        turns.flat_map(|turned| [turned, turned.then(Self::TRANSPOSED)]).collect()
    }

    fn then(self, next: Self) -> Self {
        let [first, second] = [(1, 0), (0, 1)].map(|step| next.of(self.of(step.into())));
        Self([[first.x, second.x], [first.y, second.y]])
    }

    fn preserves(self, table: &RuleTable) -> bool {
        (0..512).all(|cells| table.next(cells) == table.next(self.of_neighbourhood(cells)))
    }

    pub(crate) fn of(self, Coordinate { x, y }: Coordinate) -> Coordinate {
        let [x, y] = self.0.map(|[from_x, from_y]| from_x * x + from_y * y);
        Coordinate::new(x, y)
    }

    /// Turns an index of a [`RuleTable`]. A cell that a hexagonal turn takes out of the neighbourhood is dropped.
    pub(crate) fn of_neighbourhood(self, cells: u16) -> u16 {
        let places = (0..9).filter(|at| cells & 256 >> at != 0).map(|at| Coordinate::new(at % 3 - 1, at / 3 - 1));
        let turned = places.map(|place| self.of(place)).filter(|place| place.x.abs() <= 1 && place.y.abs() <= 1);
        turned.map(|place| 256 >> (3 * place.y + place.x + 4)).sum()
    }
}

//! A rule applied to a short list of cells. Objects are small, and an engine would cost more to load than to run.

use gol::{Coordinate, Error, Rule, RuleTable, Universe};

/// In reading order, with no repeats.
pub(crate) type Cells = Vec<Coordinate>;

/// A rotation or reflection of the square: swap the axes, then flip x, then flip y.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Orientation(u8);

impl Orientation {
    pub(crate) fn of(self, Coordinate { x, y }: Coordinate) -> Coordinate {
        let (x, y) = if self.0 & 1 == 0 { (x, y) } else { (y, x) };
        Coordinate::new(if self.0 & 2 == 0 { x } else { -x }, if self.0 & 4 == 0 { y } else { -y })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Law {
    /// From an even generation and from an odd one.
    tables: [RuleTable; 2],
    /// Whether the background changes each generation.
    alternates: bool,
    /// Those under which the rule stays the same.
    pub(crate) symmetries: Vec<Orientation>,
}

/// Each place in a neighbourhood, with its bit in a [`RuleTable`]'s index.
fn places() -> impl Iterator<Item = (Coordinate, u16)> {
    (0..9).map(|at| (Coordinate::new(at % 3 - 1, at / 3 - 1), 256 >> at))
}

impl Law {
    pub(crate) fn new(rule: &Rule) -> Result<Self, Error> {
        let table = rule.as_table().ok_or_else(|| Error::UnsupportedRule(rule.clone()))?;
        let preserves = |turn: &Orientation| {
            let bit = |place: Coordinate| 256 >> (3 * place.y + place.x + 4);
            let turned =
                |cells: u16| places().filter(|(_, own)| cells & own != 0).map(|(place, _)| bit(turn.of(place))).sum();
            (0..512).all(|cells| table.next(cells) == table.next(turned(cells)))
        };
        let even = Universe::default().with_rule(rule.clone());
        let alternates = even.background() != even.with_generation(1u32).background();
        Ok(Self {
            tables: table.without_b0(),
            alternates,
            symmetries: (0..8).map(Orientation).filter(preserves).collect(),
        })
    }

    /// Whether this generation has the second of two backgrounds, as under B0 it can. Cells repeat only
    /// between generations that agree in this.
    pub(crate) fn is_odd(&self, generation: u64) -> bool {
        generation % 2 == 1 && self.alternates
    }

    /// Slides a neighbourhood along each row that has participating cells.
    pub(crate) fn next(&self, mut cells: &[Coordinate], generation: u64) -> Cells {
        let (table, mut next) = (&self.tables[generation as usize % 2], Vec::with_capacity(cells.len() + 8));
        let mut y = i64::MIN;
        while let Some(first) = cells.first() {
            y = y.max(first.y - 1);
            let mut rest = cells;
            let mut rows = [y - 1, y, y + 1]
                .map(|y| rest.split_off(..rest.iter().take_while(|cell| cell.y == y).count()).unwrap_or_default());
            cells = &cells[rows[0].len()..];
            // `x` is the column that comes in at the right.
            let (mut x, mut around) = (0, 0);
            loop {
                around = around << 1 & 0b110_110_110;
                x = match rows.iter().filter_map(|row| row.first()).map(|cell| cell.x).min() {
                    _ if around != 0 => x + 1,
                    Some(nearest) => nearest,
                    None => break,
                };
                for (row, bit) in rows.iter_mut().zip([64, 8, 1]) {
                    let is_alive = row.first().is_some_and(|cell| cell.x == x);
                    (*row, around) = (&row[usize::from(is_alive)..], around | (bit * u16::from(is_alive)));
                }
                next.extend(table.next(around).is_alive().then_some(Coordinate::new(x - 1, y)));
            }
            y += 1;
        }
        next
    }
}

pub(crate) fn sorted(cells: impl IntoIterator<Item = Coordinate>) -> Cells {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable();
    cells.dedup();
    cells
}

pub(crate) fn plus(cell: Coordinate, by: Coordinate, times: i64) -> Coordinate {
    Coordinate::new(cell.x + by.x * times, cell.y + by.y * times)
}

/// The top left and bottom right of some cells.
pub(crate) fn corners(cells: impl IntoIterator<Item = Coordinate>) -> [Coordinate; 2] {
    let grow = |[first, last]: [Coordinate; 2], [cell, _]: [Coordinate; 2]| {
        [
            Coordinate::new(first.x.min(cell.x), first.y.min(cell.y)),
            Coordinate::new(last.x.max(cell.x), last.y.max(cell.y)),
        ]
    };
    cells.into_iter().map(|cell| [cell; 2]).reduce(grow).unwrap_or_default()
}

/// Sets that can be joined.
pub(crate) struct Groups(Vec<usize>);

impl Groups {
    pub(crate) fn new(members: usize) -> Self {
        Self((0..members).collect())
    }

    /// The member that stands for this one's set: its lowest.
    pub(crate) fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Returns whether they were apart.
    pub(crate) fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.leader(one), self.leader(other));
        self.0[one.max(other)] = one.min(other);
        one != other
    }

    /// One item for each member, gathered by set and otherwise in order.
    pub(crate) fn gather<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut sets: Vec<Vec<T>> = self.0.iter().map(|_| Vec::new()).collect();
        items.into_iter().enumerate().for_each(|(member, item)| sets[self.leader(member)].push(item));
        sets.retain(|set| !set.is_empty());
        sets
    }
}

/// Calls `visit` with the indices of each pair of cells that are at most `reach` apart on both axes.
pub(crate) fn for_each_near_pair(cells: &[Coordinate], reach: i64, mut visit: impl FnMut(usize, usize)) {
    for (one, cell) in cells.iter().enumerate() {
        let mut other = one + 1;
        while let Some(near) = cells.get(other).filter(|near| near.y <= cell.y + reach) {
            if (near.x - cell.x).abs() <= reach {
                visit(one, other);
            } else if cells.get(other + 8).is_some_and(|later| later.y == near.y) {
                // A long row: go straight to the next cell that could be near.
                let wanted = Coordinate::new(cell.x - reach, near.y + i64::from(near.x > cell.x));
                other += cells[other..].partition_point(|cell| *cell < wanted) - 1;
            }
            other += 1;
        }
    }
}

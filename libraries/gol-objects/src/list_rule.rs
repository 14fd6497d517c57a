//! `ListRule`: a rule in the form that steps a short list of cells, such as one object's, with no
//! engine.

use std::sync::OnceLock;

use gol::{Coordinate, Error, Rule, RuleTable};

use crate::cells::Cells;
use crate::turn::Turn;

/// Objects are small, and an engine would cost more to load than to run.
#[derive(Clone, Debug)]
pub struct ListRule {
    /// From an even generation and from an odd one.
    tables: [RuleTable; 2],
    /// Whether the background changes each generation.
    alternates: bool,
    /// The orientations in which the rule stays the same.
    pub symmetries: Vec<Turn>,
    /// Whether it keeps a third of a turn of the hexagonal grid.
    pub is_hexagonal: bool,
}

impl ListRule {
    /// Fails unless the rule has two states and looks only at the nearest neighbours.
    pub fn new(rule: &Rule) -> Result<Self, Error> {
        static CONWAY: OnceLock<ListRule> = OnceLock::new();
        if *rule == Rule::default() {
            return Ok(CONWAY
                .get_or_init(|| Self::of(rule).expect("it has a table"))
                .clone());
        }
        Self::of(rule)
    }

    fn of(rule: &Rule) -> Result<Self, Error> {
        let table = rule
            .as_table()
            .ok_or_else(|| Error::UnsupportedRule(rule.clone()))?;
        let alternates = rule.background_flashes();
        let symmetries = Turn::preserving(&table);
        let is_hexagonal = symmetries
            .iter()
            .any(|orientation| !orientation.is_of_the_square());
        Ok(Self {
            tables: table.without_b0(),
            alternates,
            symmetries,
            is_hexagonal,
        })
    }

    /// For two cells at most one apart. Under a hexagonal rule, north-east and south-west are not
    /// neighbours.
    pub(crate) fn can_see(&self, one: Coordinate, other: Coordinate) -> bool {
        !self.is_hexagonal || (one.x - other.x) * (one.y - other.y) >= 0
    }

    /// Whether the middle of a neighbourhood in this generation is alive in the next.
    pub(crate) fn is_alive_next(&self, neighbourhood: u16, generation: u64) -> bool {
        self.tables[generation as usize % 2]
            .next(neighbourhood)
            .is_alive()
    }

    /// Whether this generation has the second of two backgrounds, as under B0 it can. Cells repeat
    /// only between generations that agree in this.
    pub fn is_odd(&self, generation: u64) -> bool {
        generation % 2 == 1 && self.alternates
    }

    /// What the cells of this generation become.
    pub fn next(&self, cells: &[Coordinate], generation: u64) -> Cells {
        let table = &self.tables[generation as usize % 2];
        let mut next = Vec::with_capacity(cells.len() + 8);
        for_each_neighbourhood(cells, |cell, around| {
            if table.next(around).is_alive() {
                next.push(cell);
            }
        });
        next
    }
}

/// Slides a neighbourhood along each row that has participating cells. `visit` is given the cell in
/// the middle, and the neighbourhood's index in a [`RuleTable`].
#[inline]
pub fn for_each_neighbourhood(mut cells: &[Coordinate], mut visit: impl FnMut(Coordinate, u16)) {
    let mut y = i64::MIN;
    while let Some(first) = cells.first() {
        y = y.max(first.y - 1);
        let mut rest = cells;
        let mut rows = [y - 1, y, y + 1].map(|y| {
            rest.split_off(..rest.iter().take_while(|cell| cell.y == y).count())
                .unwrap_or_default()
        });
        cells = &cells[rows[0].len()..];
        // `x` is the column that comes in at the right.
        let mut x = 0;
        let mut around = 0;
        loop {
            around = (around << 1) & 0b110_110_110;
            x = match rows
                .iter()
                .filter_map(|row| row.first())
                .map(|cell| cell.x)
                .min()
            {
                _ if around != 0 => x + 1,
                Some(nearest) => nearest,
                None => break,
            };
            for (row, bit) in rows.iter_mut().zip([64, 8, 1]) {
                let is_alive = row.first().is_some_and(|cell| cell.x == x);
                (*row, around) = (
                    &row[usize::from(is_alive)..],
                    around | (bit * u16::from(is_alive)),
                );
            }
            visit(Coordinate::new(x - 1, y), around);
        }
        y += 1;
    }
}

//! Life the slow and obvious way. Nothing here uses `gol-core`, which it is there to check.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub(crate) type Cell = (i64, i64);
pub(crate) type Cells = BTreeSet<Cell>;

/// A rule's name, and whether the centre is alive next, for each 3x3 neighbourhood in reading
/// order.
#[derive(Clone)]
pub(crate) struct Rule {
    pub(crate) name: String,
    table: Vec<bool>,
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

impl Rule {
    pub(crate) fn conway() -> Self {
        Self::counting(1 << 3, (1 << 2) | (1 << 3), "")
    }

    /// Bit `n` of `birth` and `survival` is for `n` neighbours. `kind` is `H`, `V` or nothing.
    pub(crate) fn counting(birth: u16, survival: u16, kind: &str) -> Self {
        let counted: u16 = match kind {
            "H" => 0b110_101_011,
            "V" => 0b010_101_010,
            _ => 0b111_101_111,
        };
        let digits = |set: u16| {
            String::from_iter(
                (0..=counted.count_ones())
                    .filter(|n| (set >> n) & 1 == 1)
                    .map(|n| n.to_string()),
            )
        };
        let next = |cells: u16| {
            ((if cells & 16 == 0 { birth } else { survival }) >> (cells & counted).count_ones()) & 1
                == 1
        };
        Self {
            name: format!("B{}/S{}{kind}", digits(birth), digits(survival)),
            table: (0..512).map(next).collect(),
        }
    }

    pub(crate) fn map(table: Vec<bool>) -> Self {
        let alphabet: Vec<char> = ('A'..='Z')
            .chain('a'..='z')
            .chain('0'..='9')
            .chain(['+', '/'])
            .collect();
        let symbol = |bits: &[bool]| {
            alphabet[(0..6).fold(0, |n, at| 2 * n + usize::from(bits.get(at) == Some(&true)))]
        };
        Self {
            name: format!("MAP{}", String::from_iter(table.chunks(6).map(symbol))),
            table,
        }
    }

    /// Every rotation and reflection of a neighbourhood follows the entry of the least of them.
    pub(crate) fn isotropic(table: &[bool]) -> Self {
        let moved =
            |cells: usize, from: [usize; 9]| (0..9).map(|at| ((cells >> from[at]) & 1) << at).sum();
        let turns = |cells| {
            std::iter::successors(Some(cells), |&c| {
                Some(moved(c, [6, 3, 0, 7, 4, 1, 8, 5, 2]))
            })
            .take(4)
        };
        let least = |cells| {
            turns(cells)
                .chain(turns(moved(cells, [2, 1, 0, 5, 4, 3, 8, 7, 6])))
                .min()
        };
        Self::map(
            (0..512)
                .map(|cells| table[least(cells).unwrap_or(cells)])
                .collect(),
        )
    }

    pub(crate) fn is_life_like(&self) -> bool {
        self.name
            .ends_with(|last: char| last == 'S' || last.is_ascii_digit())
            && self.name.starts_with('B')
    }

    /// For a Life-like rule: whether a cell with this many alive neighbours is alive next.
    pub(crate) fn lives(&self, alive: bool, neighbours: u8) -> bool {
        let ring = (1usize << neighbours.min(8)) - 1;
        self.table[(ring >> 4 << 5) | (usize::from(alive) << 4) | (ring & 15)]
    }

    /// For a neighbourhood in reading order, whose first cell is the highest bit.
    pub(crate) fn decides(&self, cells: usize) -> bool {
        self.table[cells]
    }

    fn background(&self, generation: u64) -> bool {
        self.table[0] && (self.table[511] || generation % 2 == 1)
    }
}

/// A size of 0 is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Space {
    pub(crate) shape: Shape,
    pub(crate) width: i64,
    pub(crate) height: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Plane,
    /// With the shift on crossing the bottom, and that on crossing the right side.
    Torus(i64, i64),
    /// Twisted on crossing the top or bottom, and shifted by 0 or 1.
    KleinEnds(i64),
    KleinSides(i64),
    Cross,
    Sphere,
    /// A board whose top left cell is the origin, with dead cells past its edges.
    Fixed,
    /// The same board, as a torus.
    Wrapping,
}

impl Space {
    pub(crate) const UNBOUNDED: Self = Self {
        shape: Shape::Plane,
        width: 0,
        height: 0,
    };

    pub(crate) fn suffix(&self) -> String {
        let w = self.width;
        let h = self.height;
        let by = |shift: i64| {
            if shift == 0 {
                String::new()
            } else {
                format!("{shift:+}")
            }
        };
        match self.shape {
            Shape::Plane => format!(":P{w},{h}"),
            Shape::Torus(across, down) => format!(":T{w}{},{h}{}", by(across), by(down)),
            Shape::KleinEnds(shift) => format!(":K{w}*{},{h}", by(shift)),
            Shape::KleinSides(shift) => format!(":K{w},{h}*{}", by(shift)),
            Shape::Cross => format!(":C{w},{h}"),
            Shape::Sphere => format!(":S{w}"),
            Shape::Fixed | Shape::Wrapping => String::new(),
        }
    }

    pub(crate) fn is_board(&self) -> bool {
        matches!(self.shape, Shape::Fixed | Shape::Wrapping)
    }

    pub(crate) fn wraps(&self) -> bool {
        matches!(self.shape, Shape::Torus(0, 0) | Shape::Wrapping)
    }

    /// Whether each edge is dead, or joined straight to the opposite one.
    pub(crate) fn is_plain(&self) -> bool {
        self.wraps() || matches!(self.shape, Shape::Plane | Shape::Fixed)
    }

    /// The first column, given the width, or the first row, given the height.
    fn first(&self, size: i64) -> i64 {
        if self.is_board() { 0 } else { -(size / 2) }
    }

    /// The columns and the rows, where there is an end to them.
    pub(crate) fn ends(&self) -> [Option<Range<i64>>; 2] {
        [self.width, self.height]
            .map(|size| (size != 0).then(|| self.first(size)..self.first(size) + size))
    }

    pub(crate) fn contains(&self, (x, y): Cell) -> bool {
        let [columns, rows] = self.ends();
        columns.is_none_or(|columns| columns.contains(&x))
            && rows.is_none_or(|rows| rows.contains(&y))
    }

    /// The cell found at a place at most one step off the grid.
    pub(crate) fn find(&self, (x, y): Cell) -> Option<Cell> {
        let w = self.width;
        let h = self.height;
        let i = x - self.first(w);
        let j = y - self.first(h);
        let past = |at: i64, size: i64| if size == 0 { 0 } else { at.div_euclid(size) };
        let side = past(i, w);
        let end = past(j, h);
        let (i, j) = match self.shape {
            _ if side == 0 && end == 0 => return Some((x, y)),
            Shape::Plane | Shape::Fixed => return None,
            Shape::Wrapping => (i, j),
            Shape::Cross | Shape::Sphere if side != 0 && end != 0 => {
                (i.clamp(0, w - 1), j.clamp(0, h - 1))
            }
            Shape::Torus(across, down) => (i + end * across, j + side * down),
            Shape::KleinEnds(shift) => (if end == 0 { i } else { w - 1 - shift - i }, j),
            Shape::KleinSides(shift) => (i, if side == 0 { j } else { h - 1 - shift - j }),
            Shape::Cross if end != 0 => (w - 1 - i, j),
            Shape::Cross => (i, h - 1 - j),
            Shape::Sphere if end != 0 => (j.clamp(0, w - 1), i),
            Shape::Sphere => (j, i.clamp(0, w - 1)),
        };
        let wrap = |at: i64, size: i64| {
            if size == 0 {
                at
            } else {
                at.rem_euclid(size) + self.first(size)
            }
        };
        Some((wrap(i, w), wrap(j, h)))
    }

    pub(crate) fn alive_neighbours(&self, cells: &Cells, (x, y): Cell) -> u8 {
        let around = (0..9)
            .filter(|&at| at != 4)
            .filter_map(|at| self.find((x + at % 3 - 1, y + at / 3 - 1)));
        around.filter(|cell| cells.contains(cell)).count() as u8
    }

    /// The columns and rows that can matter within this many generations.
    pub(crate) fn reach(&self, cells: &Cells, generations: i64) -> (Range<i64>, Range<i64>) {
        let axis = |size: i64, of: fn(&Cell) -> i64| match size {
            0 => {
                cells.iter().map(of).min().unwrap_or(0) - generations
                    ..cells.iter().map(of).max().unwrap_or(0) + generations + 1
            }
            _ => self.first(size)..self.first(size) + size,
        };
        (
            axis(self.width, |cell| cell.0),
            axis(self.height, |cell| cell.1),
        )
    }
}

/// Takes the cells that differ from the background through a range of generations.
pub(crate) fn run(cells: &Cells, rule: &Rule, space: &Space, generations: Range<u64>) -> Cells {
    let (columns, rows) = space.reach(cells, (generations.end - generations.start) as i64);
    let places = || {
        rows.clone()
            .flat_map(|y| columns.clone().map(move |x| (x, y)))
    };
    let index = |(x, y): Cell| {
        ((y - rows.start) * (columns.end - columns.start) + x - columns.start) as usize
    };
    let on_board = |&(x, y): &Cell| columns.contains(&x) && rows.contains(&y);
    let mut differs = vec![false; places().count()];
    cells.iter().for_each(|&cell| differs[index(cell)] = true);
    for generation in generations {
        let background = rule.background(generation);
        let next_background = rule.background(generation + 1);
        let alive = |place: Cell| {
            let cell = if on_board(&place) {
                Some(place)
            } else {
                space.find(place).filter(on_board)
            };
            cell.is_some_and(|cell| differs[index(cell)]) != background
        };
        let neighbourhood = |(x, y): Cell| {
            (0..9).fold(0, |n, at| {
                2 * n + usize::from(alive((x + at % 3 - 1, y + at / 3 - 1)))
            })
        };
        differs = places()
            .map(|cell| rule.table[neighbourhood(cell)] != next_background)
            .collect();
    }
    places().filter(|&cell| differs[index(cell)]).collect()
}

/// One generation of a rule without B0. On a plain grid its cost follows the cells, however far
/// apart they are.
pub(crate) fn tick(cells: &Cells, rule: &Rule, space: &Space) -> Cells {
    if !space.is_plain() {
        return run(cells, rule, space, 0..1);
    }
    let mut neighbourhoods = BTreeMap::new();
    for &(x, y) in cells {
        for at in 0..9 {
            if let Some(seer) = space.find((x + at % 3 - 1, y + at / 3 - 1)) {
                *neighbourhoods.entry(seer).or_insert(0) |= 1usize << at;
            }
        }
    }
    neighbourhoods
        .into_iter()
        .filter(|&(_, seen)| rule.table[seen])
        .map(|(cell, _)| cell)
        .collect()
}

/// The cells that are alive or have an alive neighbour.
pub(crate) fn participating(cells: &Cells, space: &Space) -> Cells {
    tick(cells, &Rule::counting(0x1FE, 0x1FF, ""), space)
}

//! The oracle: Life computed the slow and obvious way, which gives the checks their expected cells.
//!
//! Nothing here uses `gol-core`, because the oracle is there to check that crate too. So the oracle
//! has its own types for a [`Cell`], a [`Rule`], and the grid that the cells lie on, a [`Space`].
//!
//! Under a rule with **B0**, a cell with no alive neighbours is born, so empty space comes alive.
//! The state of empty space is called the **background**, and a pattern is listed as the cells that
//! differ from the background. Without B0, those are simply the alive cells.

mod cells;
mod rule;
mod space;

use std::collections::BTreeMap;
use std::ops::Range;

pub(crate) use cells::{Cell, Cells, OFFSETS_3X3, Region, shifted};
pub(crate) use rule::{
    ALL_COUNTS, NEIGHBOURHOOD_COUNT, NO_COUNTS, Neighbourhood, Rule, neighbourhood_bits,
};
pub(crate) use space::{Space, Surface};

/// Advances `cells` from generation `generations.start` to generation `generations.end`.
///
/// This works for any rule on any grid. It computes every cell that the pattern could reach, so its
/// cost grows with the pattern's area.
pub(crate) fn run(cells: &Cells, rule: &Rule, space: &Space, generations: Range<u64>) -> Cells {
    let generation_count = (generations.end - generations.start) as i64;
    let region = space.reachable_region(cells, generation_count);
    let mut bitmap = Bitmap::new(region, cells);
    for generation in generations {
        bitmap = bitmap.next_generation(generation, rule, space);
    }
    bitmap.cells()
}

/// The next generation, under a rule without B0.
///
/// On a plane or an unshifted torus the cost depends only on the number of cells, however far apart
/// they are.
pub(crate) fn tick(cells: &Cells, rule: &Rule, space: &Space) -> Cells {
    // The code below assumes that a cell is to the right of its left neighbour, and so on. That may
    // be false across a shifted or mirrored edge.
    if !space.has_simple_edges() {
        return run(cells, rule, space, 0..1);
    }
    // A 3x3 neighbourhood is packed into nine bits, from bit 8 at the top left to bit 0 at the
    // bottom right. Each alive cell sets one bit in each of the nine neighbourhoods that it is in.
    // For example, offset 0 leads to the neighbour at (-1, -1). The cell is at the bottom right of
    // that neighbour's neighbourhood, so it sets bit 0 there.
    let mut neighbourhoods: BTreeMap<Cell, usize> = BTreeMap::new();
    for &(x, y) in cells {
        for (bit, (dx, dy)) in OFFSETS_3X3.into_iter().enumerate() {
            if let Some(centre) = space.resolve((x + dx, y + dy)) {
                *neighbourhoods.entry(centre).or_insert(0) |= 1 << bit;
            }
        }
    }
    neighbourhoods
        .into_iter()
        .filter(|&(_, neighbourhood)| rule.is_alive_next(neighbourhood))
        .map(|(centre, _)| centre)
        .collect()
}

/// As [`tick`], repeated `generations` times under Conway's rule.
pub(crate) fn conway_after(cells: &Cells, space: &Space, generations: u64) -> Cells {
    let conway = Rule::conway();
    let mut cells = cells.clone();
    for _ in 0..generations {
        cells = tick(&cells, &conway, space);
    }
    cells
}

/// The cells that **participate** in a tick: those that are alive or have an alive neighbour.
pub(crate) fn participating(cells: &Cells, space: &Space) -> Cells {
    // Exactly those cells are alive after one tick of the rule B12345678/S012345678. In a set of
    // counts, bit `n` stands for `n` alive neighbours.
    let one_or_more = ALL_COUNTS & !(1 << 0);
    tick(cells, &Rule::life_like(one_or_more, ALL_COUNTS), space)
}

/// A pattern stored as one flag for each cell of a region, row by row.
struct Bitmap {
    region: Region,
    differs_from_background: Vec<bool>,
}

impl Bitmap {
    fn new(region: Region, cells: &Cells) -> Self {
        let mut differs_from_background = vec![false; region.area()];
        for &cell in cells {
            differs_from_background[region.index_of(cell)] = true;
        }
        Self {
            region,
            differs_from_background,
        }
    }

    /// Whether the cell at `position` differs from the background. The position may be past an edge
    /// of the grid.
    #[inline]
    fn differs(&self, position: Cell, space: &Space) -> bool {
        if self.region.contains(position) {
            return self.differs_from_background[self.region.index_of(position)];
        }
        match space.resolve(position) {
            Some(cell) if self.region.contains(cell) => {
                self.differs_from_background[self.region.index_of(cell)]
            }
            _ => false,
        }
    }

    /// The bitmap of generation `generation + 1`, given that `self` is generation `generation`.
    fn next_generation(&self, generation: u64, rule: &Rule, space: &Space) -> Self {
        let is_background_alive = rule.is_background_alive(generation);
        let is_next_background_alive = rule.is_background_alive(generation + 1);
        // On a dead background, a cell that differs is alive. On an alive background, it is dead.
        let is_alive = |position| self.differs(position, space) != is_background_alive;

        let mut differs_from_background = Vec::with_capacity(self.region.area());
        for (x, y) in self.region.cells_by_row() {
            let neighbourhood = neighbourhood_bits(|(dx, dy)| is_alive((x + dx, y + dy)));
            let is_alive_next = rule.is_alive_next(neighbourhood);
            differs_from_background.push(is_alive_next != is_next_background_alive);
        }
        Self {
            region: self.region.clone(),
            differs_from_background,
        }
    }

    /// The cells that differ from the background.
    fn cells(&self) -> Cells {
        self.region
            .cells_by_row()
            .filter(|&cell| self.differs_from_background[self.region.index_of(cell)])
            .collect()
    }
}

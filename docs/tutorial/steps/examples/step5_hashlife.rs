//! Step 5: work out the future of each distinct square once, and remember it.
//!
//! The letters name the sixteenths of a square:
//!
//! ```text
//! a b c d
//! e f g h
//! i j k l
//! m n o p
//! ```

#![expect(
    clippy::min_ident_chars,
    clippy::many_single_char_names,
    reason = "the picture gives the letters their meaning"
)]

use std::collections::HashMap;

use gol_core::CellState::{Alive, Dead};
use gol_core::{Coordinate, Error, LifeLike};
use steps::{Algorithm, Area, Cells, Life, Quadtree, Square};

/// The squares, and what is known of their futures.
struct Futures {
    rule: LifeLike,
    tree: Quadtree,
    /// The future of each square after each number of generations. The key needs no width, because
    /// squares of different widths are never equal. Only `Square::Empty` fits every width, and it
    /// is never a key.
    known: HashMap<(Square, i128), Square>,
}

impl Futures {
    /// A square's *future*: its middle, which is half as wide, after `generations`.
    ///
    /// `generations` must be at most `width / 4`. The numbers are `i128`, because a width may not
    /// fit in an `i64`.
    fn future(&mut self, square: Square, width: i128, generations: i128) -> Square {
        if square == Square::Empty {
            return Square::Empty;
        }
        if let Some(&future) = self.known.get(&(square, generations)) {
            return future;
        }
        let future = if generations == 0 {
            self.middle(square)
        } else if width == 4 {
            self.tick_4x4(square) // Here `generations` can only be 1.
        } else {
            self.leap(square, width, generations)
        };
        self.known.insert((square, generations), future);
        future
    }

    /// The middle of a square, as it is now.
    fn middle(&mut self, square: Square) -> Square {
        let [_, [_, f, g, _], [_, j, k, _], _] = self.tree.sixteenths(square);
        self.tree.join([f, g, j, k])
    }

    /// The middle 2x2 cells of 4x4, one generation later. Here the sixteenths are single cells.
    fn tick_4x4(&mut self, square: Square) -> Square {
        let [[a, b, c, d], [e, f, g, h], [i, j, k, l], [m, n, o, p]] = self.tree.sixteenths(square);
        let next_f = self.next_cell(f, [a, b, c, e, g, i, j, k]);
        let next_g = self.next_cell(g, [b, c, d, f, h, j, k, l]);
        let next_j = self.next_cell(j, [e, f, g, i, k, m, n, o]);
        let next_k = self.next_cell(k, [f, g, h, j, l, n, o, p]);
        self.tree.join([next_f, next_g, next_j, next_k])
    }

    /// Asks the rules about one cell.
    fn next_cell(&self, cell: Square, neighbours: [Square; 8]) -> Square {
        let state = if cell == Square::AliveCell {
            Alive
        } else {
            Dead
        };
        let alive_neighbours = neighbours
            .iter()
            .filter(|&&neighbour| neighbour == Square::AliveCell)
            .count();
        match self.rule.next(state, alive_neighbours as u8) {
            Alive => Square::AliveCell,
            Dead => Square::Empty,
        }
    }

    /// The future of a larger square, in two legs. Each leg is made of the futures of squares that
    /// are half as wide.
    fn leap(&mut self, square: Square, width: i128, generations: i128) -> Square {
        let [[a, b, c, d], [e, f, g, h], [i, j, k, l], [m, n, o, p]] = self.tree.sixteenths(square);

        // A square of width `w` can be advanced by at most `w / 4` generations. The first leg
        // takes as many generations as it can, and the second takes the rest, which may be none.
        let half_width = width / 2;
        let first_leg = generations.min(half_width / 4);
        let second_leg = generations - first_leg;
        let mut advance = |quarters: [Square; 4], leg: i128| {
            let smaller = self.tree.join(quarters);
            self.future(smaller, half_width, leg)
        };

        // First leg: nine overlapping squares give a 3x3 of results. Second leg: each 2x2 of those
        // results is centred on f, g, j or k, so its future lies exactly on that sixteenth.
        let north_west = advance([a, b, e, f], first_leg);
        let north = advance([b, c, f, g], first_leg);
        let north_east = advance([c, d, g, h], first_leg);
        let west = advance([e, f, i, j], first_leg);
        let centre = advance([f, g, j, k], first_leg);
        let east = advance([g, h, k, l], first_leg);
        let south_west = advance([i, j, m, n], first_leg);
        let south = advance([j, k, n, o], first_leg);
        let south_east = advance([k, l, o, p], first_leg);

        let next_f = advance([north_west, north, west, centre], second_leg);
        let next_g = advance([north, north_east, centre, east], second_leg);
        let next_j = advance([west, centre, south_west, south], second_leg);
        let next_k = advance([centre, east, south, south_east], second_leg);
        self.tree.join([next_f, next_g, next_j, next_k])
    }
}

/// How wide a square centred on the origin must be for the cells to stay inside its middle. The
/// width is also more than four times `generations`, as `future` needs.
fn width_for(alive: &Cells, generations: i128) -> i128 {
    let furthest = alive
        .iter()
        .map(|cell| cell.x.abs().max(cell.y.abs()))
        .max()
        .unwrap_or(0);
    // A pattern grows by at most one cell a generation, and the middle reaches a quarter of the
    // width each way.
    let reach = i128::from(furthest) + generations;
    let mut width = 4;
    while width / 4 <= reach {
        width *= 2;
    }
    width
}

/// Puts all the cells in one square, and asks for its future.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HashLife;

impl Algorithm for HashLife {
    fn run(alive: &Cells, rule: LifeLike, generations: u64) -> Cells {
        let generations = i128::from(generations);
        let width = width_for(alive, generations);
        let mut futures = Futures {
            rule,
            tree: Quadtree::default(),
            known: HashMap::new(),
        };

        let before: Vec<Coordinate> = alive.iter().copied().collect();
        let whole = futures.tree.square_of(&before, Area::centred(width));
        let middle = futures.future(whole, width, generations);

        let mut after = Vec::new();
        futures
            .tree
            .list_cells(middle, Area::centred(width / 2), &mut after);
        after.into_iter().collect()
    }
}

/// `cargo run --release -p steps --example step5_hashlife`
pub fn main() -> Result<(), Error> {
    steps::run_r_pentomino::<Life<HashLife>>()?;
    steps::run_gun::<Life<HashLife>>()
}

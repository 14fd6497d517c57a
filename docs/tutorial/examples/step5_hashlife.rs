//! Step 5: work out the future of each distinct square once, and remember it.

use std::collections::HashMap;

use gol_core::{Error, LifeLike};
use tutorial::{ALIVE, CORNERS, Cells, EMPTY, Life, Method, Quadtree, Square};

type Futures = HashMap<(Square, u64), Square>;

/// The middle of a square after `time` generations, which are at most a quarter of its width.
fn future(tree: &mut Quadtree, known: &mut Futures, rule: LifeLike, square: Square, level: u32, time: u64) -> Square {
    if square == EMPTY {
        return EMPTY;
    } else if let Some(&future) = known.get(&(square, time)) {
        return future;
    }
    let parts = tree.sixteenths(square);
    let quarters = if time == 0 {
        CORNERS.map(|(x, y)| parts[y + 1][x + 1])
    } else if level == 2 {
        // The parts are cells, each 0 or 1, so the rule decides the middle four.
        CORNERS.map(|(x, y)| {
            let cell = parts[y + 1][x + 1];
            let neighbours = parts[y..y + 3].iter().flat_map(|row| &row[x..x + 3]).sum::<usize>() - cell;
            if rule.next((cell == ALIVE).into(), neighbours as u8).is_alive() { ALIVE } else { EMPTY }
        })
    } else {
        // Nine smaller squares go part of the way, and four that are made of their futures go the rest.
        let first = time.saturating_sub(1 << (level - 3));
        let mut smaller = |quarters, time| {
            let square = tree.join(quarters);
            future(tree, known, rule, square, level - 1, time)
        };
        let nine = [0, 1, 2].map(|y| [0, 1, 2].map(|x| smaller(CORNERS.map(|(dx, dy)| parts[y + dy][x + dx]), first)));
        CORNERS.map(|(x, y)| smaller(CORNERS.map(|(dx, dy)| nine[y + dy][x + dx]), time - first))
    };
    *known.entry((square, time)).or_insert(tree.join(quarters))
}

/// Puts the cells in a square so large that they stay in its middle, and asks for its future.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HashLife;

impl Method for HashLife {
    fn run(alive: &Cells, rule: LifeLike, generations: u64) -> Cells {
        let furthest = alive.iter().flat_map(|cell| [cell.x, cell.y]).map(i64::unsigned_abs).fold(1, u64::max);
        let level = furthest.saturating_add(generations).ilog2() + 3;
        let (mut tree, root) = Quadtree::of_cells(alive, level);
        let middle = future(&mut tree, &mut Futures::new(), rule, root, level, generations);
        tree.cells(middle, level - 1)
    }
}

#[cfg(test)]
gol_conformance::conformance!(Life<HashLife>, [Unbounded]);

/// `cargo run --release --example step5_hashlife`
pub fn main() -> Result<(), Error> {
    tutorial::run_r_pentomino::<Life<HashLife>>()
}

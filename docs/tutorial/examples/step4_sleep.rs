//! Step 4: let a tile sleep while everything around it is as it was two generations ago.

use std::collections::BTreeSet;

use gol_core::{Coordinate, Error, LifeLike};
use tutorial::bits::next_tile;
use tutorial::{Cells, Life, Method, Tiles, pack, unpack};

/// Works out only the tiles that have changed, and those around them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sleep;

impl Method for Sleep {
    fn run(alive: &Cells, rule: LifeLike, generations: u64) -> Cells {
        // Two generations are kept. The next is written over the older, so a tile that sleeps keeps what it had then.
        let (mut older, mut newer) = (Tiles::new(), pack(alive));
        let mut changed: Vec<Coordinate> = newer.keys().copied().collect();
        for generation in 0..generations {
            let awake: BTreeSet<Coordinate> = changed.iter().flat_map(Coordinate::neighbourhood).collect();
            changed.clear();
            for place in awake {
                let tile = next_tile(&newer, place, rule);
                let old = if tile == 0 { older.remove(&place) } else { older.insert(place, tile) };
                // The first time round, there is no older generation to compare with.
                if tile != old.unwrap_or(0) || generation == 0 {
                    changed.push(place);
                }
            }
            (older, newer) = (newer, older);
        }
        unpack(newer)
    }
}

#[cfg(test)]
gol_conformance::conformance!(Life<Sleep>, [Unbounded]);

/// `cargo run --release --example step4_sleep`
pub fn main() -> Result<(), Error> {
    tutorial::run_r_pentomino::<Life<Sleep>>()
}

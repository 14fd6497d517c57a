//! Step 4: let a tile sleep while everything around it is as it was two generations ago.

use std::collections::BTreeSet;

use gol_core::{Coordinate, Error, LifeLike};
use steps::bits::next_tile; // From step 3.
use steps::{Algorithm, Cells, Life, Tiles, pack, tile_at, unpack};

/// Works out only the tiles that have changed, and those around them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sleep;

impl Algorithm for Sleep {
    fn run(alive: &Cells, rule: LifeLike, generations: u64) -> Cells {
        let mut newer = pack(alive);
        // The generation before `newer`. Each tick overwrites it with the generation after `newer`,
        // and then swaps the two.
        let mut older = Tiles::new();
        // The places whose tile in `newer` is not what it was two generations before. At first,
        // that is every tile.
        let mut changed: Vec<Coordinate> = newer.keys().copied().collect();

        for generation in 0..generations {
            let awake: BTreeSet<Coordinate> =
                changed.iter().flat_map(Coordinate::neighbourhood).collect();
            changed.clear();
            for place in awake {
                let tile = next_tile(&newer, place, rule);
                // In the first tick `older` is not yet a real generation, so a match with it proves
                // nothing. A lone cell that died would match the empty `older`, sleep, and be back
                // a tick later.
                if generation == 0 || tile != tile_at(&older, place.x, place.y) {
                    changed.push(place);
                    set_tile(&mut older, place, tile);
                }
            }
            // A tile that slept is as it was two generations before, which `older` already has. So
            // `older` now holds the whole of the next generation, and the two change names.
            std::mem::swap(&mut older, &mut newer);
        }
        unpack(&newer)
    }
}

fn set_tile(tiles: &mut Tiles, place: Coordinate, tile: u64) {
    if tile == 0 {
        tiles.remove(&place);
    } else {
        tiles.insert(place, tile);
    }
}

/// `cargo run --release -p steps --example step4_sleep`
pub fn main() -> Result<(), Error> {
    steps::run_r_pentomino::<Life<Sleep>>()
}

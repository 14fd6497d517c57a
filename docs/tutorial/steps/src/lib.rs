//! What the steps of `docs/tutorial.md` share. Each step is both an example that can be run and a
//! module of this crate, so that later steps and the tests can use it.

// The examples refer to this crate as `steps`. This line makes that name work inside the crate too,
// where the same files are modules.
extern crate self as steps;

mod area;
mod life;
mod quadtree;
mod runs;
mod tiles;

#[path = "../examples/step0_rules.rs"]
pub mod rules;

#[path = "../examples/step1_set.rs"]
pub mod set;

#[path = "../examples/step2_counting.rs"]
pub mod counting;

#[path = "../examples/step3_bits.rs"]
pub mod bits;

#[path = "../examples/step4_sleep.rs"]
pub mod sleep;

#[path = "../examples/step5_hashlife.rs"]
pub mod hashlife;

pub use area::Area;
pub use life::{Algorithm, Cells, Life};
pub use quadtree::{Quadtree, Square};
pub use runs::{run_gun, run_r_pentomino};
pub use tiles::{Tiles, pack, tile_at, unpack};

//! Each step passes the same tests as the real backends.

mod page;

use gol_conformance::conformance;
use gol_core::{Backend, Error};
use steps::{Life, bits::Bits, counting::Counting, hashlife::HashLife, set::Set, sleep::Sleep};

#[test]
fn step0_takes_the_r_pentomino_to_its_published_population() -> Result<(), Error> {
    let mut grid = Set::from_picture(".OO\nOO.\n.O.")?;
    for _ in 0..1103 {
        grid = steps::rules::tick(&grid);
    }
    assert_eq!(grid.population(), 116);
    Ok(())
}

// Each line generates a module of tests, named `stepN`.
// `Life<A>` is step 1's `Set`, run by the algorithm `A`.
conformance!(step1: Set, [Unbounded]);
conformance!(step2: Life<Counting>, [Unbounded]);
conformance!(step3: Life<Bits>, [Unbounded]);
conformance!(step4: Life<Sleep>, [Unbounded]);
conformance!(step5: Life<HashLife>, [Unbounded]);

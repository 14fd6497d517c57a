//! Times the tutorial's steps 1 to 5 against the real backends: `cargo bench --bench steps`.

use steps::{Life, bits::Bits, counting::Counting, hashlife::HashLife, set::Set, sleep::Sleep};

// These are the five steps. `compare!` adds the real backends itself.
gol_bench::compare!(Set, Life<Counting>, Life<Bits>, Life<Sleep>, Life<HashLife>);

//! The five steps, beside the real backends: `cargo bench --bench steps`.

use tutorial::{Life, bits::Bits, counting::Counting, hashlife::HashLife, set::Set, sleep::Sleep};

gol_bench::compare!(Set, Life<Counting>, Life<Bits>, Life<Sleep>, Life<HashLife>);

//! Tests of whole censuses, through the public interface. This file has the shared helpers.

mod catagolue;
mod files;
mod given_soups;
mod shards;
mod soups;

use gol::Control;
use gol_census::Census;

/// The apgcodes, or standard names, of some objects.
const BLOCK: &str = "xs4_33";
const BLOCK_LAYING_SWITCH_ENGINE: &str = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";

/// One object that a census found.
#[derive(Debug, PartialEq)]
struct Finding<'a> {
    apgcode: &'a str,
    count: u64,
    /// The ids of a few soups that left the object.
    samples: &'a [u64],
}

/// The objects that a census found, the commonest first.
fn findings(census: &Census) -> Vec<Finding<'_>> {
    census
        .objects()
        .map(|(apgcode, count)| Finding {
            apgcode,
            count,
            samples: census.samples(apgcode),
        })
        .collect()
}

/// Runs a census to its end on one thread.
fn finished(census: Census) -> Census {
    finished_on_threads(census, 1)
}

/// Runs a census to its end. With 0 threads, it uses every core.
fn finished_on_threads(mut census: Census, threads: usize) -> Census {
    census.run(&Control::new().with_threads(threads)).unwrap();
    census
}

/// Limits a census to one shard, such as "1/2".
fn only_shard(census: Census, shard: &str) -> Census {
    census.with_shard(shard.parse().unwrap())
}

//! Finds a lifespan: once a pattern is known to be periodic, the first generation from which it was.

use gol::Error;

use super::replay::Replay;
use crate::objects::cells::sorted;
use crate::objects::cluster::Cluster;

/// The whole pattern comes back after `lap` generations from `known` on.
pub(super) fn of_cycle(replay: &mut Replay<'_>, known: u64, lap: u64) -> Result<u64, Error> {
    first_true(known, |age| {
        replay.go_to(age)?;
        let shape = replay.shape()?.pattern;
        replay.go_to(age + lap)?;
        Ok(replay.shape()?.pattern == shape)
    })
}

/// The current generation is these clusters. Run backwards, they say what a settled generation must be.
pub(super) fn of_clusters(replay: &mut Replay<'_>, clusters: &[Cluster]) -> Result<u64, Error> {
    let known = replay.age();
    let mut is_settled = |age: u64| {
        replay.go_to(age)?;
        let expected = sorted(clusters.iter().flat_map(|cluster| cluster.at(age as i64 - known as i64)));
        Ok(replay.population()? == expected.len().into() && replay.cells()? == Some(expected))
    };
    // Clusters run backwards can pass through each other, so one match does not imply the next.
    let first = first_true(known, &mut is_settled)?;
    (first..known).try_fold(first, |lifespan, age| Ok(if is_settled(age)? { lifespan } else { age + 1 }))
}

fn first_true(mut high: u64, mut holds: impl FnMut(u64) -> Result<bool, Error>) -> Result<u64, Error> {
    let mut low = 0;
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle)? { high = middle } else { low = middle + 1 }
    }
    Ok(high)
}

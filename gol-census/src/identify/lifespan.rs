//! The first generation from which a pattern is periodic, given a later one at which it is known to be.

use gol::Error;

use super::run::Run;
use crate::ash::Group;
use crate::law::sorted;

/// The whole pattern comes back after `lap` generations from `known` on.
pub(super) fn of_cycle(run: &mut Run<'_>, known: u64, lap: u64) -> Result<u64, Error> {
    first_true(known, |age| {
        run.go_to(age)?;
        let shape = run.shape()?.pattern;
        run.go_to(age + lap)?;
        Ok(run.shape()?.pattern == shape)
    })
}

/// The current generation is these groups. Run backwards, they say what a settled generation must be.
pub(super) fn of_groups(run: &mut Run<'_>, groups: &[Group]) -> Result<u64, Error> {
    let known = run.age();
    let mut is_settled = |age: u64| {
        run.go_to(age)?;
        let expected = sorted(groups.iter().flat_map(|group| group.at(age as i64 - known as i64)));
        Ok(run.population()? == expected.len().into() && run.cells()? == Some(expected))
    };
    // Groups run backwards can pass through each other, so one match does not imply the next.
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

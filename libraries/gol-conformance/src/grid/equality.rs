//! Checks that `Eq` and `Hash` see a grid's cells, and nothing else.

use std::hash::RandomState;
use std::{panic, thread};

use super::erased::AnyGrid;
use super::sample::Sample;
use crate::cases::{in_the_middle, middle};
use crate::fault::{Fault, Outcome, require};
use crate::oracle::{Cell, Rule};
use crate::watch::STACK;

/// `report` tells how the two grids came about, and what that suggests.
fn equal(one: &Sample, other: &Sample, report: [&str; 2]) -> Outcome {
    let hasher = RandomState::new();
    let fault = if !one.call("eq").make(|| one.grid.equals(&other.grid))? {
        "are not `==`"
    } else if one
        .call("hash")
        .make(|| one.grid.hash(&hasher) != other.grid.hash(&hasher))?
    {
        "have different hashes"
    } else {
        return Ok(());
    };
    let [how, cause] = report;
    let fault = Fault::new(format!("Two grids hold the same cells, but {fault}. {how}"));
    Err(fault
        .showing(&one.cells, &one.space)
        .hinting(format!("Likely cause: {cause}")))
}

pub(super) fn order_and_repeats_do_not_show(sample: &Sample) -> Outcome {
    let built = |cells: Vec<Cell>, how: &str| {
        let grid = sample
            .call("from_alive_cells")
            .make(|| (sample.backend.from_alive_cells)(&cells))??;
        let built = Sample {
            grid,
            cells: sample.cells.clone(),
            ..*sample
        };
        built
            .verify(
                None,
                &format!("A new grid that was given {how} does not list them"),
            )
            .map(|()| built)
    };
    let backwards = || sample.cells.iter().rev().copied();
    let order = "`Eq` or `Hash` sees the order in which the cells are kept. Keep them sorted, or in a `BTreeSet`.";
    equal(
        sample,
        &built(backwards().collect(), "its cells in another order")?,
        ["They were built from them in different orders.", order],
    )?;
    let repeats = "a forgotten `dedup`. The grid keeps each copy of a cell that it is given.";
    equal(
        sample,
        &built(backwards().chain(backwards()).collect(), "its cells twice")?,
        ["One was given each cell twice.", repeats],
    )
}

pub(super) fn history_does_not_show(sample: &Sample) -> Outcome {
    const CAUSE: &str = "`Eq` or `Hash` sees more than the cells: their order, a count of generations, or room that \
                         an earlier generation took up.";
    let on_another_thread = |grid: &AnyGrid| {
        let ticked = thread::scope(|scope| {
            let thread = thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, || grid.copy().tick());
            thread.expect("there is room for a thread").join()
        });
        ticked.unwrap_or_else(|panic| panic::resume_unwind(panic))
    };
    let next = sample.tick()?;
    sample.verify(None, "A tick changed the grid that it was given")?;
    let again = sample.step(sample.call("tick"), &Rule::conway(), &on_another_thread)?;
    equal(&next, &again, ["They are two ticks of one grid.", CAUSE])?;
    equal(
        &next,
        &Sample::new(next.backend, &next.cells, &next.space)?,
        ["One came from a tick, and one was built.", CAUSE],
    )
}

pub(super) fn one_cell_shows(sample: &Sample) -> Outcome {
    let other = Sample::new(
        sample.backend,
        &(&*sample.cells ^ &in_the_middle("O", &sample.space)),
        &sample.space,
    )?;
    let differ = sample
        .call("eq")
        .make(|| !sample.grid.equals(&other.grid))?;
    require(
        differ,
        &format!(
            "Two grids are `==`, though only one has {:?} alive.",
            middle(&sample.space)
        ),
    )
}

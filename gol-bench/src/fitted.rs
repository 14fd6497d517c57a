//! Fits a workload into the space that a backend has. A *workload* is a pattern and a number of
//! generations.
//!
//! Most workloads are on the unbounded plane. A finite backend can still run one, if the pattern is
//! moved to where it never touches an edge. That takes a board as large as the workload's
//! [envelope](Workload::envelope), which is the rectangle that holds every generation of the run.

use gol::{BigUint, Control, Coordinate, Pattern, Topology, Universe};

use crate::fixed_board::FixedBoard;
use crate::results::WhyNotTimed;
use crate::workload::Workload;

/// A workload in the position and topology in which one backend can run it.
pub(crate) struct FittedWorkload {
    pub(crate) seed: Universe,
    pub(crate) generations: u64,
    final_population: u64,
    final_pattern: Pattern,
}

impl FittedWorkload {
    /// For a backend that can take the workload as it is.
    pub(crate) fn unchanged(workload: &Workload) -> Result<Self, WhyNotTimed> {
        let origin = Coordinate::new(0, 0);
        Self::moved(workload, origin, origin, workload.seed.topology())
    }

    /// For a backend whose board has a fixed size.
    pub(crate) fn on_fixed_board(
        workload: &Workload,
        board: FixedBoard,
    ) -> Result<Self, WhyNotTimed> {
        let topology = workload.seed.topology();
        // Find the cell of the workload that must go to the top left corner of the board.
        let top_left = if topology == board.topology() {
            // The workload was made to fill a board like this one.
            top_left_of(topology)
        } else {
            let envelope = workload.envelope()?.ok_or(WhyNotTimed::Unfit)?;
            let is_too_wide = envelope.width() > board.bounds.width();
            let is_too_tall = envelope.height() > board.bounds.height();
            if is_too_wide || is_too_tall {
                return Err(WhyNotTimed::Unfit);
            }
            envelope.top_left
        };
        // A fixed board supplies its own edges, and accepts only the unbounded topology.
        Self::moved(
            workload,
            top_left,
            board.bounds.top_left,
            Topology::UNBOUNDED,
        )
    }

    /// For a backend that has finite grids of any size, but no unbounded plane.
    pub(crate) fn on_bounded_plane(workload: &Workload) -> Result<Self, WhyNotTimed> {
        let envelope = workload.envelope()?.ok_or(WhyNotTimed::Unfit)?;
        let plane = Topology::bounded_plane(envelope.width() as u32, envelope.height() as u32)
            .expect("only a short run has an envelope, so the envelope is small");
        Self::moved(workload, envelope.top_left, top_left_of(plane), plane)
    }

    /// Shifts the workload so that the cell at `from` goes to `to`, and gives it this topology.
    fn moved(
        workload: &Workload,
        from: Coordinate,
        to: Coordinate,
        topology: Topology,
    ) -> Result<Self, WhyNotTimed> {
        let control = &Control::new();
        let dx = to.x - from.x;
        let dy = to.y - from.y;
        let seed_pattern = workload.seed.pattern().shifted(dx, dy, control)?;
        Ok(Self {
            seed: Universe::new(seed_pattern).with_topology(topology)?,
            generations: workload.generations,
            final_population: workload.final_population,
            final_pattern: workload.final_pattern()?.shifted(dx, dy, control)?,
        })
    }

    /// Returns an error if `actual` is not the population that a run must end with.
    pub(crate) fn check_final_population(&self, actual: &BigUint) -> Result<(), WhyNotTimed> {
        let expected = self.final_population;
        if *actual != expected.into() {
            let explanation = format!("it ends with {actual} cells instead of {expected}");
            return Err(WhyNotTimed::Wrong(explanation));
        }
        Ok(())
    }

    /// Returns an error if `actual` is not the pattern that a run must end with.
    pub(crate) fn check_final_pattern(&self, actual: &Pattern) -> Result<(), WhyNotTimed> {
        if *actual != self.final_pattern {
            return Err(WhyNotTimed::Wrong("it ends with the wrong cells".into()));
        }
        Ok(())
    }
}

/// The top left cell of a finite grid.
fn top_left_of(topology: Topology) -> Coordinate {
    let x = topology.columns().map_or(0, |columns| columns.start);
    let y = topology.rows().map_or(0, |rows| rows.start);
    Coordinate::new(x, y)
}

//! A *contender* is one backend in a comparison. This file checks and times its runs of each
//! *workload*, which is a pattern and a number of generations.

use std::time::{Duration, Instant};

use gol::{Backend, Control, Engine, Error, Universe};

use crate::fitted::FittedWorkload;
use crate::fixed_board::FixedBoard;
use crate::grid_engine::{GridEngine, RunMode};
use crate::guard::{catch_panic, catch_panic_or_hang};
use crate::results::{MAX_RUN_TIME, WhyNotTimed};
use crate::single_call::{self, SingleCall};
use crate::timer::Routine;
use crate::workload::Workload;

/// A function that sets up the timing of one call of a grid's `at` or `tick`.
type PrepareSingleCall = fn(SingleCall, &FittedWorkload) -> Result<Routine<'static>, WhyNotTimed>;

/// A backend to be timed, which is either a grid or an engine. Both are run through the [`Engine`]
/// trait.
pub(crate) struct Contender {
    pub(crate) name: &'static str,
    /// `None` unless the backend is a grid whose size is fixed.
    pub(crate) fixed_board: Option<FixedBoard>,
    /// Makes the engine for one run. The mode says whether the run must be cancellable.
    new_engine: Box<dyn Fn(RunMode) -> Box<dyn Engine>>,
    /// `None` unless the backend is a grid.
    pub(crate) prepare_single_call: Option<PrepareSingleCall>,
    /// What the backend got wrong before the timing began. A disqualified backend is not run again,
    /// and gets the same failure as its result for every workload.
    disqualification: Option<WhyNotTimed>,
}

/// An engine that has finished a workload, and the time that it took.
struct FinishedRun {
    engine: Box<dyn Engine>,
    time: Duration,
}

impl Contender {
    pub(crate) fn from_engine(
        name: &'static str,
        new_engine: impl Fn() -> Box<dyn Engine> + 'static,
    ) -> Self {
        Self {
            name,
            fixed_board: None,
            // An engine can always be cancelled, so the mode makes no difference.
            new_engine: Box::new(move |_mode| new_engine()),
            prepare_single_call: None,
            disqualification: None,
        }
    }

    pub(crate) fn from_grid<G: Backend + 'static>(name: &'static str) -> Self {
        let mut contender = Self {
            name,
            fixed_board: None,
            new_engine: Box::new(|mode| Box::new(GridEngine::<G>::new(mode))),
            prepare_single_call: Some(single_call::prepare::<G>),
            disqualification: None,
        };
        let detect_board = || Ok(FixedBoard::detect::<G>());
        // If the detection hangs, the message names this in place of a workload.
        let task_name = "a grid of a few cells";
        match catch_panic_or_hang(name, task_name, detect_board) {
            Ok(board) => contender.fixed_board = board,
            Err(reason) => contender.disqualification = Some(reason),
        }
        contender
    }

    /// Runs a workload, and disqualifies the backend if the result is wrong.
    pub(crate) fn disqualify_if_wrong_on(&mut self, workload: &Workload) {
        if self.disqualification.is_some() {
            return;
        }
        let result = self.fit_and_run_guarded(workload, |fitted| self.check(&fitted));
        if let Err(WhyNotTimed::Wrong(explanation)) = result {
            let explanation = format!("in {}, {explanation}", workload.name);
            self.disqualification = Some(WhyNotTimed::Wrong(explanation));
        }
    }

    /// *Fits* the workload, which means moving it onto a grid that this backend can run, and passes
    /// it to `operation`. Catches a panic or a hang. The timed runs come later, and catch only
    /// panics.
    pub(crate) fn fit_and_run_guarded<T>(
        &self,
        workload: &Workload,
        operation: impl FnOnce(FittedWorkload) -> Result<T, WhyNotTimed>,
    ) -> Result<T, WhyNotTimed> {
        if let Some(reason) = &self.disqualification {
            return Err(reason.clone());
        }
        catch_panic_or_hang(self.name, &workload.name, || {
            let fitted = self.fit(workload)?;
            operation(fitted)
        })
    }

    fn fit(&self, workload: &Workload) -> Result<FittedWorkload, WhyNotTimed> {
        if let Some(board) = self.fixed_board {
            FittedWorkload::on_fixed_board(workload, board)
        } else if workload.seed.topology().is_unbounded() && self.needs_finite_grid() {
            FittedWorkload::on_bounded_plane(workload)
        } else {
            FittedWorkload::unchanged(workload)
        }
    }

    /// Whether the backend refuses the unbounded plane.
    fn needs_finite_grid(&self) -> bool {
        let mut engine = (self.new_engine)(RunMode::Uninterrupted);
        let result = engine.load(&Universe::default(), &Control::new());
        matches!(result, Err(Error::NeedsFiniteGrid))
    }

    /// Checks that the backend finishes the workload in time, and that every cell is correct.
    ///
    /// This takes two runs. The first can be cancelled, in case the backend is slow. The second is
    /// made in the same way as the runs that will be timed.
    pub(crate) fn check(&self, workload: &FittedWorkload) -> Result<(), WhyNotTimed> {
        let started = Instant::now();
        let with_deadline = Control::new().with_stop_when(move || started.elapsed() > MAX_RUN_TIME);
        let first = self.run(workload, RunMode::Cancellable, &with_deadline)?;
        workload.check_final_pattern(first.engine.snapshot(&Control::new())?.pattern())?;
        // The deadline is noticed only between steps, so a run can finish late without being
        // cancelled.
        if first.time > MAX_RUN_TIME {
            return Err(WhyNotTimed::OverLimit);
        }

        let second = self.run(workload, RunMode::Uninterrupted, &Control::new())?;
        workload.check_final_pattern(second.engine.snapshot(&Control::new())?.pattern())
    }

    /// A function for a timer to call. It runs the workload `run_count` times, and returns the
    /// total time.
    pub(crate) fn routine<'a>(&'a self, workload: &'a FittedWorkload) -> Routine<'a> {
        Box::new(|run_count| catch_panic(|| self.total_time(workload, run_count)))
    }

    fn total_time(
        &self,
        workload: &FittedWorkload,
        run_count: u64,
    ) -> Result<Duration, WhyNotTimed> {
        let mut total = Duration::ZERO;
        for _ in 0..run_count {
            let run = self.run(workload, RunMode::Uninterrupted, &Control::new())?;
            total += run.time;
        }
        Ok(total)
    }

    /// Loads and runs the workload on a new engine, so that nothing is cached from an earlier run.
    /// The final population is checked, outside the time that is measured.
    fn run(
        &self,
        workload: &FittedWorkload,
        mode: RunMode,
        control: &Control,
    ) -> Result<FinishedRun, WhyNotTimed> {
        let started = Instant::now();
        let mut engine = (self.new_engine)(mode);
        engine.load(&workload.seed, control)?;
        engine.advance(&workload.generations.into(), control)?;
        let time = started.elapsed();

        workload.check_final_population(&engine.population(&Control::new())?)?;
        Ok(FinishedRun { engine, time })
    }
}

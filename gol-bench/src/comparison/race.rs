//! Times every contender on every workload, which fills in the table of results.
//!
//! A *contender* is a backend that is being compared, and has one row of the table. A *workload* is
//! a pattern and a number of generations, and has one column.

use gol::{Backend, BigInt, FileError, GridVisitor};

use crate::baseline::Baseline;
use crate::contender::Contender;
use crate::results::{Column, Entry, MAX_RUN_TIME, Results, WhyNotTimed};
use crate::single_call::{self, SingleCall};
use crate::timer::Timer;
use crate::workload::Workload;

/// A board of fixed size is *small* if it has at most this many cells. Few of the standard
/// workloads fit on a small board, so it gets a workload of its own.
const MAX_CELLS_FOR_OWN_WORKLOAD: u64 = 512 * 512;

/// Times the user's backends, the built-in backends and the baselines, in that order. A baseline is
/// a plain Life with a hash map, for comparison.
pub(super) fn run(
    user_contenders: Vec<Contender>,
    timer: &mut impl Timer,
) -> Result<Results, FileError> {
    let user_backend_count = user_contenders.len();
    let mut contenders = user_contenders;
    contenders.extend(built_in_contenders());
    let workloads = workloads_for(&contenders)?;

    let smoke_test = Workload::smoke_test()?;
    for contender in &mut contenders {
        contender.disqualify_if_wrong_on(&smoke_test);
    }

    let mut workload_columns = Vec::new();
    for workload in &workloads {
        let column = workload_column(workload, workload_columns.last(), &contenders, timer);
        workload_columns.push(column);
    }
    workload_columns.retain(|column| !column.is_blank());

    let tick_workload = Workload::one_tick()?;
    let mut call_columns = Vec::new();
    for call in [SingleCall::At, SingleCall::Tick] {
        let column = single_call_column(call, &tick_workload, &contenders, timer);
        call_columns.push(column);
    }
    call_columns.retain(|column| !column.is_blank());

    Ok(Results {
        backends: contenders.iter().map(|contender| contender.name).collect(),
        user_backend_count,
        workloads: workload_columns,
        single_calls: call_columns,
    })
}

/// Every backend that is registered in `gol`, and then the two baselines.
fn built_in_contenders() -> Vec<Contender> {
    let mut contenders = Vec::new();
    for backend in gol::backends() {
        contenders.push(Contender::from_engine(backend.name(), || backend.engine()));
    }
    contenders.push(Contender::from_engine("baseline", || {
        Box::new(Baseline::<i64>::default())
    }));
    contenders.push(Contender::from_engine("baseline-bigint", || {
        Box::new(Baseline::<BigInt>::default())
    }));
    // Each built-in backend was added as an engine. Those that also have a grid type can be timed
    // on single calls.
    gol::visit_grids(&mut EnableSingleCalls {
        contenders: &mut contenders,
    });
    contenders
}

/// Visits each built-in backend that has a grid type, so that its `at` and `tick` get timed too.
struct EnableSingleCalls<'a> {
    contenders: &'a mut [Contender],
}

impl GridVisitor for EnableSingleCalls<'_> {
    fn visit<G: Backend + 'static>(&mut self, name: &'static str) {
        for contender in self.contenders.iter_mut() {
            if contender.name == name {
                contender.prepare_single_call = Some(single_call::prepare::<G>);
            }
        }
    }
}

/// The standard workloads, and a random pattern that fills each small board of fixed size.
fn workloads_for(contenders: &[Contender]) -> Result<Vec<Workload>, FileError> {
    let mut workloads = Workload::standard()?;
    for contender in contenders {
        let Some(board) = contender.fixed_board else {
            continue;
        };
        let topology = board.topology();
        let already_has_workload = workloads
            .iter()
            .any(|workload| workload.seed.topology() == topology);
        let cell_count = board.bounds.width() * board.bounds.height();
        if !already_has_workload && cell_count <= MAX_CELLS_FOR_OWN_WORKLOAD {
            let (width, height) = board.size();
            workloads.push(Workload::filled_board(topology, width, height)?);
        }
    }
    Ok(workloads)
}

/// Times every contender on one workload. `previous` is the column of the workload before it.
fn workload_column(
    workload: &Workload,
    previous: Option<&Column>,
    contenders: &[Contender],
    timer: &mut impl Timer,
) -> Column {
    let mut entries = Vec::new();
    for (row, contender) in contenders.iter().enumerate() {
        let is_sure_to_be_slow = workload.scales_up_previous
            && previous.is_some_and(|column| is_too_slow_to_scale_up(&column.entries[row]));
        entries.push(time_workload(
            workload,
            contender,
            is_sure_to_be_slow,
            timer,
        ));
    }
    Column {
        name: workload.name.clone(),
        entries,
    }
}

/// Whether a backend with this result is sure to be too slow for a scaled-up copy of the workload.
/// The copy has at least ten times the work, so a run that took over a quarter of the time limit
/// would then exceed it.
fn is_too_slow_to_scale_up(entry: &Entry) -> bool {
    match entry {
        Entry::Time(time) => *time > MAX_RUN_TIME / 4,
        Entry::NotTimed(reason) => *reason == WhyNotTimed::OverLimit,
        Entry::Blank => false,
    }
}

fn time_workload(
    workload: &Workload,
    contender: &Contender,
    is_sure_to_be_slow: bool,
    timer: &mut impl Timer,
) -> Entry {
    if !timer.may_be_selected(&workload.name, contender.name) {
        return Entry::Blank;
    }
    // `fit_and_run_guarded` first moves the workload to where the backend has room for it. Slowness
    // is tested after that, so a backend that has no room is reported as unfit, and not as slow.
    let checked = contender.fit_and_run_guarded(workload, |fitted| {
        // A grid cannot be interrupted within a tick, and one tick of a slow grid can take very
        // long. So a run that is sure to be slow is not even started.
        if is_sure_to_be_slow {
            return Err(WhyNotTimed::OverLimit);
        }
        contender.check(&fitted)?;
        Ok(fitted)
    });
    match checked {
        Ok(fitted) => timer.time(&workload.name, contender.name, &contender.routine(&fitted)),
        Err(reason) => Entry::NotTimed(reason),
    }
}

/// Times `call`, which is `at` or `tick`, on every contender that is a grid.
fn single_call_column(
    call: SingleCall,
    workload: &Workload,
    contenders: &[Contender],
    timer: &mut impl Timer,
) -> Column {
    let entries = contenders
        .iter()
        .map(|contender| time_single_call(call, workload, contender, timer));
    Column {
        name: call.name().into(),
        entries: entries.collect(),
    }
}

fn time_single_call(
    call: SingleCall,
    workload: &Workload,
    contender: &Contender,
    timer: &mut impl Timer,
) -> Entry {
    if !timer.may_be_selected(call.name(), contender.name) {
        return Entry::Blank;
    }
    let Some(prepare) = contender.prepare_single_call else {
        // The backend is only an engine, so it has no `at` or `tick`.
        return Entry::Blank;
    };
    match contender.fit_and_run_guarded(workload, |fitted| prepare(call, &fitted)) {
        Ok(routine) => timer.time(call.name(), contender.name, &routine),
        Err(reason) => Entry::NotTimed(reason),
    }
}

//! The race that `compare!` runs.
#![allow(clippy::print_stdout, clippy::print_stderr)]

use std::path::Path;
use std::process::ExitCode;
use std::{fmt, fs};

use gol::{Backend, BigInt, Engine, FileError, GridVisitor};

use crate::baseline::Baseline;
use crate::chart;
use crate::contender::{self, Contender};
use crate::results::{Column, Entry, NoTime, PATIENCE, Results};
use crate::timer::{Stopwatch, Timer};
use crate::workload::Workload;

/// A board of more cells than this has room for several of the usual workloads, and needs no soup
/// of its own.
const LARGEST_FILLED: u64 = 512 * 512;

/// The backends that a user named.
#[derive(Default)]
#[must_use]
pub struct Comparison(Vec<Contender>);

impl fmt::Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.0.iter().map(|contender| contender.name))
            .finish()
    }
}

impl Comparison {
    /// Adds a grid.
    pub fn grid<G: Backend + 'static>(mut self, name: &'static str) -> Self {
        self.0.push(Contender::of_grid::<G>(name));
        self
    }

    /// Adds an engine.
    pub fn engine<E: Engine + 'static>(mut self, name: &'static str, make: fn() -> E) -> Self {
        self.0
            .push(Contender::of_engine(name, move || Box::new(make())));
        self
    }

    /// Races them, prints the table, and saves the chart under this name.
    pub fn run(self, folder: &str, name: &str) -> ExitCode {
        let faults = self
            .race(&mut Stopwatch::from_arguments())
            .and_then(|results| {
                if results.workloads.is_empty() && results.calls.is_empty() {
                    println!(
                        "No workload or backend of `{name}` was asked for, so there is no table."
                    );
                    return Ok(Vec::new());
                }
                println!("\n{results}");
                let path = Path::new(folder).join(name).with_extension("svg");
                fs::create_dir_all(folder)?;
                gol::replace_file(&path, |file| {
                    file.write_all(chart::draw(&results)?.as_bytes())
                })?;
                println!("Chart: {}", path.display());
                Ok(results.faults())
            });
        let faults = faults.unwrap_or_else(|error| vec![error.to_string()]);
        faults.iter().for_each(|fault| eprintln!("error: {fault}"));
        if faults.is_empty() {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        }
    }

    fn race(self, timer: &mut impl Timer) -> Result<Results, FileError> {
        let named = self.0.len();
        let mut contenders = self.0;
        contenders.extend(
            gol::backends()
                .iter()
                .map(|backend| Contender::of_engine(backend.name(), || backend.engine())),
        );
        contenders.push(Contender::of_engine("baseline", || {
            Box::new(Baseline::<i64>::default())
        }));
        contenders.push(Contender::of_engine("baseline-bigint", || {
            Box::new(Baseline::<BigInt>::default())
        }));
        gol::visit_grids(&mut WithCalls(&mut contenders[named..]));
        let backends = contenders.iter().map(|contender| contender.name).collect();
        let workloads = workloads_for(&contenders)?;
        let first_steps = Workload::first_steps()?;
        for contender in &mut contenders {
            if let Err(NoTime::Wrong(why)) =
                contender.attempt(&first_steps, |task| contender.trial(&task))
            {
                contender
                    .flaw
                    .get_or_insert(NoTime::Wrong(format!("in {}, {why}", first_steps.name)));
            }
        }

        let mut columns: Vec<Column> = Vec::new();
        for workload in &workloads {
            let entries = contenders.iter().enumerate().map(|(row, contender)| {
                // One tick of a slow grid cannot be cut short, so it is not started on what is sure
                // to be too much.
                let smaller = columns
                    .last()
                    .filter(|_| workload.is_scaled_up)
                    .and_then(|last| last.entries[row].clone());
                let is_hopeless = smaller.is_some_and(|time| {
                    time.map_or_else(|miss| miss == NoTime::Slow, |time| time > PATIENCE / 4)
                });
                entry(timer, contender, workload, is_hopeless)
            });
            let entries = entries.collect();
            columns.push(Column {
                name: workload.name.clone(),
                entries,
            });
        }
        let mut calls = calls(timer, &contenders, &Workload::one_tick()?);
        for columns in [&mut columns, &mut calls] {
            columns.retain(|column| column.entries.iter().any(Option::is_some));
        }
        Ok(Results {
            backends,
            named,
            workloads: columns,
            calls,
        })
    }
}

/// The usual workloads, and a soup that fills each small board.
fn workloads_for(contenders: &[Contender]) -> Result<Vec<Workload>, FileError> {
    let mut workloads = Workload::usual()?;
    for board in contenders.iter().filter_map(|contender| contender.board) {
        let is_new = workloads
            .iter()
            .all(|workload| workload.seed.topology() != board.topology());
        if is_new && board.cells.width() * board.cells.height() <= LARGEST_FILLED {
            workloads.push(Workload::filling(board.topology(), board.size())?);
        }
    }
    Ok(workloads)
}

struct WithCalls<'a>(&'a mut [Contender]);

impl GridVisitor for WithCalls<'_> {
    fn visit<G: Backend + 'static>(&mut self, name: &'static str) {
        for contender in self.0.iter_mut().filter(|contender| contender.name == name) {
            contender.calls = Some(contender::calls::<G>);
        }
    }
}

fn entry(
    timer: &mut impl Timer,
    contender: &Contender,
    workload: &Workload,
    is_hopeless: bool,
) -> Entry {
    if !timer.may_want(&workload.name, contender.name) {
        return None;
    }
    let trial = |task| {
        if is_hopeless {
            Err(NoTime::Slow)
        } else {
            contender.trial(&task).map(|()| task)
        }
    };
    match contender.attempt(workload, trial) {
        Ok(task) => timer.time(&workload.name, contender.name, &contender.runs(&task)),
        Err(miss) => Some(Err(miss)),
    }
}

fn calls(timer: &mut impl Timer, contenders: &[Contender], one_tick: &Workload) -> Vec<Column> {
    let column = |(index, name): (usize, &str)| {
        let entries = contenders.iter().map(|contender| {
            let calls = contender
                .calls
                .filter(|_| timer.may_want(name, contender.name))?;
            match contender.attempt(one_tick, |task| calls(&task)) {
                Ok(runs) => timer.time(name, contender.name, &runs[index]),
                Err(miss) => Some(Err(miss)),
            }
        });
        Column {
            name: name.into(),
            entries: entries.collect(),
        }
    };
    ["at", "tick"].into_iter().enumerate().map(column).collect()
}

#[cfg(test)]
mod tests;

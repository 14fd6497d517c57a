//! The builder that [`compare!`](crate::compare) expands to. It collects the user's backends, has
//! them timed, and reports the results.
#![expect(
    clippy::print_stdout,
    clippy::print_stderr,
    reason = "a benchmark prints its results"
)]

mod race;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::process::ExitCode;
use std::{fmt, fs};

use gol::{Backend, Engine, FileError};

use crate::chart;
use crate::contender::Contender;
use crate::timer::CriterionTimer;

/// A list of the user's backends, to be compared with the built-in ones.
#[derive(Default)]
#[must_use]
pub struct Comparison {
    contenders: Vec<Contender>,
}

impl fmt::Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.contenders.iter().map(|contender| contender.name);
        f.debug_list().entries(names).finish()
    }
}

impl Comparison {
    /// Adds a grid, which the results show under this name.
    pub fn grid<G: Backend + 'static>(mut self, name: &'static str) -> Self {
        self.contenders.push(Contender::from_grid::<G>(name));
        self
    }

    /// Adds an engine, which the results show under this name. Each run calls `new_engine` once.
    pub fn engine<E: Engine + 'static>(
        mut self,
        name: &'static str,
        new_engine: fn() -> E,
    ) -> Self {
        let contender = Contender::from_engine(name, move || Box::new(new_engine()));
        self.contenders.push(contender);
        self
    }

    /// Times all the backends, prints the table, and saves the chart as `{folder}/{name}.svg`. The
    /// exit code is a failure if any result is wrong, or if an error occurs.
    pub fn run(self, folder: &str, name: &str) -> ExitCode {
        let errors = match self.run_and_report(folder, name) {
            Ok(wrong_result_messages) => wrong_result_messages,
            Err(error) => vec![error.to_string()],
        };
        for error in &errors {
            eprintln!("error: {error}");
        }
        if errors.is_empty() {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        }
    }

    /// Does the work of [`run`](Self::run), and returns a message for each backend that gave a
    /// wrong result.
    fn run_and_report(self, folder: &str, name: &str) -> Result<Vec<String>, FileError> {
        let mut timer = CriterionTimer::from_arguments();
        let results = race::run(self.contenders, &mut timer)?;
        if results.workloads.is_empty() && results.single_calls.is_empty() {
            println!("Nothing in the benchmark `{name}` was selected, so there is no table.");
            return Ok(Vec::new());
        }
        println!("\n{results}");

        let path = Path::new(folder).join(format!("{name}.svg"));
        fs::create_dir_all(folder)?;
        gol::replace_file(&path, |file| {
            let svg = chart::draw(&results)?;
            file.write_all(svg.as_bytes())
        })?;
        println!("Chart: {}", path.display());
        Ok(results.wrong_result_messages())
    }
}

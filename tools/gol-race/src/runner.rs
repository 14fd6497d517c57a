//! Gives each program its command line, and reads its results.
//!
//! A *runner* is one program with one choice of settings. It is written as `PROGRAM:VARIANT` or
//! `PROGRAM:VARIANT:SETTING`:
//!
//! | Program | Variant | Setting |
//! |---|---|---|
//! | `gol` | the number of threads, or `all` | |
//! | `golly` | the name of an algorithm | the generations in one step |
//! | a *wrapper*: a program in `peers/` | its first argument | the rule, in lifelib's spelling |

use serde_json::Value;

use crate::golly::{self, GollyRun};
use crate::programs::{AnyResult, Programs, TimedOutput};
use crate::rows::Row;

/// The cost of a run.
#[derive(Clone, Copy)]
pub(crate) struct Measurement {
    /// The time from the program's start to its exit.
    pub(crate) whole_seconds: f64,
    /// The time spent advancing the pattern, without starting up or loading.
    pub(crate) stepping_seconds: f64,
    pub(crate) peak_mib: f64,
}

/// The parts of a runner's name.
struct Runner<'a> {
    program: &'a str,
    variant: &'a str,
    setting: Option<&'a str>,
}

/// What a program says about its run.
struct Report {
    population: String,
    stepping_seconds: f64,
}

/// Whether a peer runs on one core. The name of every peer that uses more ends in `parallel`, as in
/// `gol-engines:stream-parallel`.
pub(crate) fn peer_uses_one_core(runner_name: &str) -> bool {
    !runner_name.ends_with("parallel")
}

/// Runs the workload in `row` once, and returns an error unless the final population is correct.
///
/// `input` is the path of the pattern file or, for a census, the text that seeds its soups.
pub(crate) fn measure(
    runner_name: &str,
    row: &Row,
    input: &str,
    programs: &Programs,
) -> AnyResult<Measurement> {
    let runner = Runner::parse(runner_name)?;
    let wrapper_path = format!("{}/{}", programs.peers_folder, runner.program);
    let command = match runner.program {
        "gol" => runner.gol_command(&programs.gol, row, input),
        "golly" => runner.golly_run(row.generations, input).command(),
        _ => runner.wrapper_command(&wrapper_path, row, input),
    };
    let TimedOutput { stdout, seconds } = programs.run_timed(&command)?;
    let peak_mib = programs.last_peak_mib()?;

    let last_line = stdout.lines().last().unwrap_or_default();
    let report = match runner.program {
        "gol" if row.is_census() => gol_census_report(last_line, seconds),
        "gol" => gol_run_report(last_line),
        "golly" => {
            let run = runner.golly_run(row.generations, input);
            golly_report(last_line, seconds, run, programs)
        }
        _ => wrapper_report(last_line),
    };
    let complaint = format!("{runner_name} gave {last_line:?} on {}", row.name);
    let report = report.map_err(|cause| format!("{complaint}: {cause}"))?;
    if report.population != row.population {
        return Err(complaint.into());
    }
    Ok(Measurement {
        whole_seconds: seconds,
        stepping_seconds: report.stepping_seconds,
        peak_mib,
    })
}

impl<'a> Runner<'a> {
    fn parse(name: &'a str) -> AnyResult<Self> {
        let (program, rest) = name.split_once(':').ok_or("a runner is PROGRAM:VARIANT")?;
        let (variant, setting) = match rest.split_once(':') {
            Some((variant, setting)) => (variant, Some(setting)),
            None => (rest, None),
        };
        Ok(Self {
            program,
            variant,
            setting,
        })
    }

    fn gol_command(&self, path: &'a str, row: &Row, input: &'a str) -> Vec<&'a str> {
        let mut command = vec![path];
        if row.is_census() {
            // A census's row has the number of soups in its column for generations.
            let soup_count = row.generations;
            command.extend(["census", "--root", input, "--soups", soup_count]);
        } else {
            command.extend(["run", input, "-g", row.generations, "--rule", row.rule]);
        }
        command.push("--json");
        let thread_count = self.variant;
        if thread_count != "all" {
            command.extend(["--threads", thread_count]);
        }
        command
    }

    fn golly_run(&self, generations: &'a str, input: &'a str) -> GollyRun<'a> {
        let algorithm = match self.variant {
            "LtL" => "Larger than Life",
            name => name,
        };
        // The algorithms that are not based on HashLife are fastest if the whole run is one step.
        let takes_one_step = matches!(self.variant, "QuickLife" | "LtL");
        GollyRun {
            algorithm,
            file: input,
            end: generations,
            step: if takes_one_step {
                Some(generations)
            } else {
                self.setting
            },
        }
    }

    fn wrapper_command(&self, path: &'a str, row: &Row, input: &'a str) -> Vec<&'a str> {
        let mut command = vec![path, self.variant, input, row.generations];
        if let Some(rule) = self.setting {
            command.push(rule);
        }
        command
    }
}

/// Reads the JSON of `gol census`. The total number of objects takes the place of the population.
///
/// A census loads nothing, so all of its time counts as stepping.
fn gol_census_report(line: &str, whole_seconds: f64) -> AnyResult<Report> {
    let json: Value = serde_json::from_str(line)?;
    let mut total: u64 = 0;
    if let Some(counts_by_object) = json["objects"].as_object() {
        // Each count is a string of digits.
        let counts = counts_by_object.values().filter_map(Value::as_str);
        total = counts.filter_map(|count| count.parse::<u64>().ok()).sum();
    }
    Ok(Report {
        population: total.to_string(),
        stepping_seconds: whole_seconds,
    })
}

/// Reads the JSON of `gol run`.
fn gol_run_report(line: &str) -> AnyResult<Report> {
    let json: Value = serde_json::from_str(line)?;
    let population = json["population"].as_str().ok_or("no population")?;
    let stepping_seconds = json["seconds"]["run"].as_f64().ok_or("no time")?;
    Ok(Report {
        population: population.into(),
        stepping_seconds,
    })
}

/// Reads Golly's last line.
///
/// Golly does not time its stepping. So this makes `run` again for zero generations, and subtracts
/// the time of that.
fn golly_report(
    line: &str,
    whole_seconds: f64,
    run: GollyRun<'_>,
    programs: &Programs,
) -> AnyResult<Report> {
    let load_only = GollyRun { end: "0", ..run };
    let loading_seconds = programs.run_timed(&load_only.command())?.seconds;
    Ok(Report {
        population: golly::population(line).ok_or("no population")?,
        stepping_seconds: whole_seconds - loading_seconds,
    })
}

/// Reads the line that a wrapper prints: the population, a space, and the seconds.
fn wrapper_report(line: &str) -> AnyResult<Report> {
    let (population, seconds) = line.split_once(' ').ok_or("no time")?;
    Ok(Report {
        population: population.into(),
        stepping_seconds: seconds.parse()?,
    })
}

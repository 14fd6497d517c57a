//! Times the backends on one core, with rules that have more than two states or that count
//! neighbours further than one cell away. `docs/rules.md` describes these rules.
//!
//! `cargo bench --bench states`
#![expect(clippy::print_stdout, reason = "a benchmark prints its results")]

use std::error::Error;

use gol::{Control, Reader, Soup, Universe};
use gol_bench::{Table, is_wanted, time_run};

const BACKENDS: [&str; 3] = ["auto", "states", "hashlife"];

/// Each time is the best of this many runs.
const RUN_COUNT: usize = 3;

/// A run of a soup, which is a square of random cells.
struct SoupCase {
    rule: &'static str,
    side: u32,
    generations: u64,
    /// The final population according to Golly, the best-known Life program.
    final_population: u32,
}

const SOUP_CASES: [SoupCase; 4] = [
    // A Generations rule with four states, in which a dying cell fades away.
    SoupCase {
        rule: "345/2/4",
        side: 128,
        generations: 200,
        final_population: 14_460,
    },
    // Conway's rule, with extra states that record where cells have been alive.
    SoupCase {
        rule: "LifeHistory",
        side: 128,
        generations: 1000,
        final_population: 26_425,
    },
    // Two Larger than Life rules, which count the cells up to five away: in a square, and in a
    // circle.
    SoupCase {
        rule: "R5,C0,M1,S34..58,B34..45,NM",
        side: 256,
        generations: 200,
        final_population: 3_333,
    },
    SoupCase {
        rule: "R5,C0,M1,S25..42,B25..33,NC",
        side: 256,
        generations: 200,
        final_population: 30_697,
    },
];

/// A circuit for the rule WireWorld, as a pattern file in the RLE format. It is a loop that sends
/// an electron down a long wire every eight generations.
const CLOCK_RLE: &str = "x = 1005, y = 3, rule = WireWorld\n.BAC$C3.1001C$.3C!";

/// One row of the table.
struct Workload {
    name: String,
    start: Universe,
    generations: u64,
    final_population: u32,
}

const BENCHMARK_NAME: &str = "states";

fn main() -> Result<(), Box<dyn Error>> {
    if !is_wanted(BENCHMARK_NAME) {
        return Ok(());
    }
    let control = &Control::new().with_threads(1);
    let mut headings = vec!["workload", "generations"];
    headings.extend(BACKENDS);
    let mut table = Table::new(headings);
    for workload in workloads(control)? {
        table.add(measure_row(&workload, control)?);
    }
    println!("{table}");
    Ok(())
}

fn workloads(control: &Control) -> Result<Vec<Workload>, Box<dyn Error>> {
    let mut workloads = vec![Workload {
        name: "WireWorld clock".into(),
        start: Reader::new().read_bytes(CLOCK_RLE)?.file.universe,
        generations: 100_000,
        // WireWorld never adds or removes a cell, and the three rows have 3 + 1002 + 3 cells.
        final_population: 1008,
    }];
    for case in SOUP_CASES {
        let soup = Soup::new(case.side, case.side).with_seed(1);
        let start = Universe::new(soup.to_pattern(control)?).with_rule(case.rule.parse()?)?;
        workloads.push(Workload {
            name: format!("{} soup-{}", case.rule, case.side),
            start,
            generations: case.generations,
            final_population: case.final_population,
        });
    }
    Ok(workloads)
}

/// Times each backend on a workload, checks the results, and returns its row of the table.
fn measure_row(workload: &Workload, control: &Control) -> Result<Vec<String>, gol::Error> {
    let name = &workload.name;
    let mut row = vec![name.clone(), workload.generations.to_string()];
    let mut snapshots = Vec::new();
    for backend_name in BACKENDS {
        let backend = gol::backend(backend_name).expect("every build has these backends");
        let mut times = Vec::new();
        for _ in 0..RUN_COUNT {
            // Each run has a new engine, so that nothing is cached from the run before.
            let mut engine = backend.engine();
            match time_run(&mut *engine, &workload.start, workload.generations, control) {
                Ok((time, _population)) => times.push(time),
                Err(gol::Error::UnsupportedRule(_)) => break,
                Err(error) => return Err(error),
            }
            snapshots.push(engine.snapshot(control)?);
        }
        row.push(match times.iter().min() {
            Some(time) => format!("{time:.1?}"),
            // The backend does not run this rule.
            None => "unfit".into(),
        });
    }

    let all_agree = snapshots.iter().all(|snapshot| *snapshot == snapshots[0]);
    assert!(all_agree, "the backends disagree on {name}");
    let population = snapshots[0].pattern().population();
    assert_eq!(population, workload.final_population.into(), "{name}");
    Ok(row)
}

//! The backends that run more states or a longer range, on one core.
//!
//! `cargo bench --bench states`
#![allow(clippy::print_stdout)]

use std::error::Error;

use gol::{Control, Reader, Soup, Universe};
use gol_bench::{Table, is_wanted, time_run};

/// A rule, the side of a soup with seed 1, generations, and the population that Golly gives.
const SOUPS: [(&str, u32, u64, u32); 4] = [
    ("345/2/4", 128, 200, 14_460),
    ("LifeHistory", 128, 1000, 26_425),
    ("R5,C0,M1,S34..58,B34..45,NM", 256, 200, 3_333),
    ("R5,C0,M1,S25..42,B25..33,NC", 256, 200, 30_697),
];
/// A loop that sends an electron down a wire every eight generations.
const CLOCK: &str = "x = 1005, y = 3, rule = WireWorld\n.BAC$C3.1001C$.3C!";

fn main() -> Result<(), Box<dyn Error>> {
    if !is_wanted("states") {
        return Ok(());
    }
    let control = &Control::new().with_threads(1);
    let mut cases = vec![(
        "WireWorld clock".to_owned(),
        Reader::new().read_bytes(CLOCK)?.file.universe,
        100_000,
        1008,
    )];
    for (rule, side, generations, population) in SOUPS {
        let seed = Universe::new(Soup::new(side, side).with_seed(1).to_pattern(control)?)
            .with_rule(rule.parse()?)?;
        cases.push((format!("{rule} soup-{side}"), seed, generations, population));
    }
    let backends = ["auto", "states", "hashlife"];
    let mut table = Table::new(["workload", "generations"].into_iter().chain(backends));
    for (name, seed, generations, population) in cases {
        let mut row = vec![name.clone(), generations.to_string()];
        let mut ends = Vec::new();
        for backend in backends.map(|name| gol::backend(name).expect("it is in every build")) {
            let mut times = Vec::new();
            // A new engine each time, so that nothing is remembered.
            for mut engine in [(); 3].map(|()| backend.engine()) {
                match time_run(&mut *engine, &seed, generations, control) {
                    Err(gol::Error::UnsupportedRule(_)) => break,
                    run => times.push(run?.0),
                }
                ends.push(engine.snapshot(control)?);
            }
            row.push(
                times
                    .iter()
                    .min()
                    .map_or("unfit".into(), |time| format!("{time:.1?}")),
            );
        }
        assert!(
            ends.iter().all(|end| *end == ends[0]),
            "the backends disagree on {name}"
        );
        assert_eq!(ends[0].pattern().population(), population.into(), "{name}");
        table.add(row);
    }
    println!("{table}");
    Ok(())
}

//! Crashes two gliders into each other in every way, and tabulates what they leave.
//!
//! `cargo run --release --example collisions`
#![allow(clippy::print_stdout)]

use std::collections::BTreeMap;

use gol::engines::TileEngine;
use gol::{Control, Engine, Error, Orientation, Reader, Simulation, Universe};
use gol_census::{Identity, common_name, identify};

/// The second glider is moved by up to this many cells each way.
const REACH: i64 = 8;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // It starts well back along its path, so that the two never start touching.
    let control = &Control::new();
    let first = gol::load("glider", &Reader::new())?
        .file
        .universe
        .shifted(-12, -12, control)?;
    let mut flight = Simulation::new(first.clone())?;
    let mut crashes = BTreeMap::new();
    for _phase in 0..4 {
        // From the side, and head on.
        for turn in [Orientation::FLIP_X, Orientation::ROTATE_180] {
            let second = flight.snapshot()?.universe.turned(turn, control)?;
            for (dx, dy) in (-REACH..=REACH).flat_map(|dx| (-REACH..=REACH).map(move |dy| (dx, dy)))
            {
                let pair = first.union(&second.shifted(dx, dy, control)?, control)?;
                crashes.extend(moment_of_impact(&pair, control)?);
            }
        }
        flight.advance(1)?;
    }
    let mut table = BTreeMap::<String, u32>::new();
    for crash in crashes.values() {
        *table.entry(what_is_left(crash, control)?).or_default() += 1;
    }
    println!("{} different collisions leave:", crashes.len());
    table
        .iter()
        .for_each(|(left, count)| println!("{count:4}  {left}"));
    Ok(())
}

/// The last generation with the ten cells of two gliders, unless they miss. It comes after a
/// picture that is the same in any place and orientation.
fn moment_of_impact(
    pair: &Universe,
    control: &Control,
) -> Result<Option<(String, Universe)>, Error> {
    let mut engine = TileEngine::new();
    let mut populations = Vec::new();
    engine.load(pair, control)?;
    engine.advance_counting(100, &mut populations, control)?;
    let Some(last) = populations.iter().position(|cells| *cells != 10u32.into()) else {
        return Ok(None);
    };
    engine.load(pair, control)?;
    engine.advance(&last.into(), control)?;
    let crash = engine.snapshot(control)?;
    let pictures = Orientation::ALL
        .iter()
        .map(|&turn| Ok(crash.pattern().turned(turn, control)?.to_string()));
    Ok(pictures
        .collect::<Result<Vec<_>, Error>>()?
        .into_iter()
        .min()
        .map(|picture| (picture, crash)))
}

fn what_is_left(crash: &Universe, control: &Control) -> Result<String, Error> {
    let objects = match identify(crash, None, control)? {
        Identity::Settles { objects, .. } | Identity::Periodic { objects, .. } => objects,
        Identity::Dies { .. } => return Ok("nothing".into()),
        _ => return Ok("something that has not settled".into()),
    };
    let named = |(code, count): (&String, &u64)| {
        format!(
            "{count} {}",
            common_name(code, crash.rule()).unwrap_or(code)
        )
    };
    Ok(Vec::from_iter(objects.iter().map(named)).join(", "))
}

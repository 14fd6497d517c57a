//! Crashes two gliders into each other in every way, and tabulates what they leave.
//!
//! `cargo run --release --example collisions`
#![expect(clippy::print_stdout, reason = "the table is the example's output")]

use std::collections::BTreeMap;

use gol::engines::TileEngine;
use gol::{BigUint, Control, Engine, Error, Orientation, Reader, Simulation, Universe};
use gol_census::{Identity, common_name, identify};

/// The second glider is moved by up to this many cells in each direction.
const MAX_OFFSET: i64 = 8;
const GLIDER_PERIOD: u32 = 4;
const CELLS_IN_TWO_GLIDERS: u32 = 10;
/// Two gliders that have not collided after this many generations have missed each other.
const MAX_GENERATIONS_TO_COLLIDE: u64 = 100;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let control = &Control::new();
    // The glider heads for the origin. It starts far enough away not to touch the second glider.
    let glider = gol::load("glider", &Reader::new())?.file.universe;
    let glider = glider.shifted(-12, -12, control)?;

    // Many starting positions lead to the same collision, so each collision is kept only once,
    // with its picture as the key.
    let mut collisions = BTreeMap::new();
    for pair in all_pairs(&glider, control)? {
        if let Some(collision) = moment_of_impact(&pair, control)? {
            collisions.insert(canonical_picture(&collision, control)?, collision);
        }
    }

    let mut counts: BTreeMap<String, u32> = BTreeMap::new();
    for collision in collisions.values() {
        let remains = describe_remains(collision, control)?;
        *counts.entry(remains).or_default() += 1;
    }
    println!("{} different collisions leave:", collisions.len());
    for (remains, count) in counts {
        println!("{count:4}  {remains}");
    }
    Ok(())
}

/// The first glider together with a second, in each phase, direction and position.
fn all_pairs(first: &Universe, control: &Control) -> Result<Vec<Universe>, Error> {
    let from_the_side = Orientation::FLIP_X;
    let head_on = Orientation::ROTATE_180;

    let mut pairs = Vec::new();
    let mut second_glider = Simulation::new(first.clone())?;
    for _phase in 0..GLIDER_PERIOD {
        for orientation in [from_the_side, head_on] {
            let second = second_glider
                .snapshot()?
                .universe
                .turned(orientation, control)?;
            for dx in -MAX_OFFSET..=MAX_OFFSET {
                for dy in -MAX_OFFSET..=MAX_OFFSET {
                    pairs.push(first.union(&second.shifted(dx, dy, control)?, control)?);
                }
            }
        }
        second_glider.advance(1)?;
    }
    Ok(pairs)
}

/// The two gliders just before their population first changes, or `None` if they miss each other.
fn moment_of_impact(pair: &Universe, control: &Control) -> Result<Option<Universe>, Error> {
    let mut engine = TileEngine::new();
    let mut populations = Vec::new();
    engine.load(pair, control)?;
    engine.advance_counting(MAX_GENERATIONS_TO_COLLIDE, &mut populations, control)?;

    // `populations[i]` belongs to generation `i + 1`. So if the first change is at index `i`, then
    // generation `i` is the last one before the change.
    let unchanged = BigUint::from(CELLS_IN_TWO_GLIDERS);
    let first_change = populations
        .iter()
        .position(|population| *population != unchanged);
    let Some(generation) = first_change else {
        return Ok(None);
    };
    engine.load(pair, control)?;
    engine.advance(&generation.into(), control)?;
    Ok(Some(engine.snapshot(control)?))
}

/// A picture of the cells that is the same wherever they are, and however they are turned.
fn canonical_picture(universe: &Universe, control: &Control) -> Result<String, Error> {
    let mut pictures = Vec::new();
    for orientation in Orientation::ALL {
        pictures.push(universe.pattern().turned(orientation, control)?.to_string());
    }
    Ok(pictures.into_iter().min().unwrap_or_default())
}

/// What a collision settles into, such as "1 blinker, 2 block".
fn describe_remains(collision: &Universe, control: &Control) -> Result<String, Error> {
    let default_generation_limit = None;
    let objects = match identify(collision, default_generation_limit, control)? {
        Identity::Settles { objects, .. } | Identity::Periodic { objects, .. } => objects,
        Identity::Dies { .. } => return Ok("nothing".into()),
        _ => return Ok("something that has not settled".into()),
    };
    let mut descriptions = Vec::new();
    for (apgcode, count) in &objects {
        let name = common_name(apgcode, collision.rule()).unwrap_or(apgcode);
        descriptions.push(format!("{count} {name}"));
    }
    Ok(descriptions.join(", "))
}

//! The checks behind [`engine_conformance!`](crate::engine_conformance). Each takes an engine and
//! its capabilities, and returns the first [`Failure`] that it finds.
//!
//! The expected cells come from the **oracle**, this crate's own slow and obvious Life.

mod cancellation;
mod driver;
mod escapes;
mod known;
mod long_range;
mod oracle_cache;
mod queries;
mod random_rules;
mod size_limits;
mod state_case;
mod states;
mod streams;
mod threads;

use gol_core::Engine;

pub use self::cancellation::interruptions;
pub use self::escapes::escaping_ships;
pub use self::known::known_patterns;
pub use self::long_range::long_range;
pub use self::queries::{populations, views};
pub use self::random_rules::rules_and_grids;
pub use self::size_limits::limits;
pub use self::states::many_states;
pub use self::streams::opposite_streams;
pub use self::threads::large_soups;
use crate::watchdog::run_with_timeout;
use crate::{Capability, Failure};

/// The time after which a call to an engine is reported as a hang. It is long because the first
/// call may have to find a GPU and compile code for it.
const SECONDS_PER_CALL: u32 = 20;

/// A check that has been given the capabilities, and still needs an engine.
type Check<'a> = dyn Fn(&mut dyn Engine) -> Result<(), Failure> + 'a;

/// Runs every check until one fails. This is what the macro calls.
///
/// `on_new_engines` runs one check on a newly made engine. If the macro has a `for` clause, it does
/// that once for each value in the clause.
#[doc(hidden)]
pub fn every_check(
    capabilities: &[Capability],
    on_new_engines: fn(&Check<'_>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let checks = [
        known_patterns,
        rules_and_grids,
        populations,
        views,
        interruptions,
        limits,
        large_soups,
        escaping_ships,
        opposite_streams,
        many_states,
        long_range,
    ];
    let capabilities = capabilities.to_vec();
    run_with_timeout(SECONDS_PER_CALL, move || {
        for check in checks {
            on_new_engines(&|engine| check(engine, &capabilities))?;
        }
        Ok(())
    })
}

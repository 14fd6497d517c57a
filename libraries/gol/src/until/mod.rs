//! Runs a pattern to the first generation at which a [`Condition`] holds.
//!
//! `search.rs` drives the run. `death.rs` and `population.rs` each check one kind of condition. The
//! module `repeats` does most of the work for [`Condition::Repeats`], and `walled.rs` adds what a
//! grid with dead or twisted edges needs.

mod condition;
mod death;
mod population;
mod search;
mod walled;

use gol_core::{Control, Error, Universe};

pub use condition::Condition;
pub(crate) use search::ConditionSearch;

use crate::engines::AutoEngine;
use crate::repeats::Repeat;
use crate::rewindable::Rewindable;

/// Finds the first generation that has the same cells as an earlier one, in the same place or
/// shifted. Returns `None` if there is none within `max_generations`.
///
/// ```
/// use gol::{Control, Universe};
///
/// let glider = Universe::new(".O.\n..O\nOOO".parse()?);
/// let repeat = gol::first_repeat(&glider, 100, &Control::new())?.unwrap();
/// assert_eq!(repeat.start, 0u32.into());
/// assert_eq!(repeat.period, 4u32.into());
/// assert_eq!(repeat.shift.to_string(), "(1, 1)");
/// # Ok::<(), gol::Error>(())
/// ```
///
/// # Errors
/// If the work is cancelled, or reaches a limit on memory or size.
pub fn first_repeat(
    seed: &Universe,
    max_generations: u64,
    control: &Control,
) -> Result<Option<Repeat>, Error> {
    let mut run = Rewindable::new(Box::new(AutoEngine::new()), seed, control)?;
    let mut search = ConditionSearch::new(&Condition::Repeats, seed);
    let end = seed.generation() + max_generations;
    let has_repeated = search.advance_to(&mut run, &end)?;
    if has_repeated {
        Ok(search.into_repeat())
    } else {
        Ok(None)
    }
}

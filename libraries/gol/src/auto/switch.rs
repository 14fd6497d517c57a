//! [`Switch`], the report that the `auto` backend makes when it moves the pattern to a backend.

use std::fmt;

use gol_core::BigUint;

/// A report that an [`AutoEngine`](crate::engines::AutoEngine) has loaded the pattern into a
/// backend, or has skipped ahead because the pattern repeats. See
/// [`with_observer`](crate::engines::AutoEngine::with_observer).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Switch {
    /// The generation at which the backend took over, or to which the run skipped.
    pub generation: BigUint,
    /// The backend's name. After a skip, it is the backend that had the pattern before.
    pub backend: &'static str,
    /// Why the backend was chosen, for a person to read. The wording may change between versions.
    pub reason: &'static str,
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "generation {}: {}, because {}",
            self.generation, self.backend, self.reason
        )
    }
}

/// A function that is called at each switch.
pub(super) type Observer = dyn Fn(&Switch) + Send + Sync;

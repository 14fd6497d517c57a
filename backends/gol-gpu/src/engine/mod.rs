//! The public engine. It guards its [`State`] with a lock, and recovers when the device fails.

mod state;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, MutexGuard, PoisonError};

use gol_core::{BigUint, Bounds, Control, Engine, Error, Universe};

use state::State;

/// An engine that runs a dense board on a graphics card.
///
/// No device is opened until something is loaded. If the device fails, the engine goes back to the
/// last generation that was loaded or [read back](Engine::snapshot), and its next run opens a new
/// device.
#[derive(Debug, Default)]
pub struct GpuEngine {
    /// The mutex lets methods that take `&self`, such as `snapshot`, change the state.
    state: Mutex<State>,
}

impl GpuEngine {
    /// An engine with nothing loaded.
    pub fn new() -> Self {
        Self::default()
    }

    fn lock_state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs an operation on the state. If the operation fails because of the device, this closes
    /// the device and rolls the state back.
    fn with_recovery<T>(
        &self,
        operation: impl FnOnce(&mut State) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut state = self.lock_state();
        let result = operation(&mut state);
        if let Err(error) = &result
            && (state.device_has_failed() || matches!(error, Error::Backend(_)))
        {
            state.close_device_and_roll_back();
        }
        result
    }
}

impl Engine for GpuEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        self.with_recovery(|state| state.load(universe, control))
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        self.with_recovery(|state| state.advance(generations, control))
    }

    fn generation(&self) -> BigUint {
        self.lock_state().generation().clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        self.with_recovery(|state| state.read_back(control))
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        self.with_recovery(State::population)
    }

    fn bounds(&self, _: &Control) -> Result<Option<Bounds>, Error> {
        self.with_recovery(State::bounds)
    }
}

//! [`Call`]: the guard around each call to a backend's method.
//!
//! The guard turns a panic into a [`Fault`] that names the method and draws the cells. It also
//! *publishes* the running call in a [`SharedCall`], so that the [watchdog](crate::watchdog) on
//! another thread can report a call that never returns.

use std::cell::OnceCell;
use std::sync::{Arc, Mutex};

use gol_core::Error;

use crate::fault::{Fault, FaultKind};
use crate::oracle::{Cell, Cells, Space};
use crate::panics;

/// The description of a call to a backend: all that a report needs if the call panics or hangs.
#[derive(Clone)]
pub(crate) struct Call {
    /// The name of the backend's method.
    pub(crate) method: &'static str,
    /// The cell that the method is asked about, if it takes a cell.
    asked_about: Option<Cell>,
    /// The alive cells that the backend was given.
    pub(crate) cells: Arc<Cells>,
    /// The size and edges of the grid that the cells are on.
    pub(crate) space: Space,
    /// How many generations the call runs. A longer run is allowed more time.
    pub(crate) generations: u64,
    /// The likely cause to report if the call does not return. With `None`, the usual hint is
    /// given.
    pub(crate) timeout_hint: Option<String>,
}

/// A call that has started and has not yet returned.
pub(crate) struct RunningCall {
    pub(crate) call: Call,
    /// How many times the watchdog has polled and found this call still running.
    pub(crate) polls: u32,
}

/// Where the thread that runs the checks shows its current call to the watchdog. It holds `None`
/// between calls.
pub(crate) type SharedCall = Arc<Mutex<Option<RunningCall>>>;

thread_local! {
    /// Where this thread publishes its calls. It is empty on a thread that has no watchdog.
    static SHARED_CALL: OnceCell<SharedCall> = const { OnceCell::new() };
}

/// From now on, each call that this thread makes is published in `shared` while it runs.
pub(crate) fn publish_calls_in(shared: SharedCall) {
    SHARED_CALL.with(|slot| {
        slot.get_or_init(|| shared);
    });
}

/// Tells this thread's watchdog, if it has one, which call is running.
fn publish(call: Option<Call>) {
    SHARED_CALL.with(|slot| {
        if let Some(shared) = slot.get() {
            let running = call.map(|call| RunningCall { call, polls: 0 });
            *shared
                .lock()
                .expect("no thread panics while it holds this lock") = running;
        }
    });
}

impl Call {
    pub(crate) fn new(method: &'static str, cells: &Arc<Cells>, space: &Space) -> Self {
        Self {
            method,
            asked_about: None,
            cells: Arc::clone(cells),
            space: *space,
            generations: 1,
            timeout_hint: None,
        }
    }

    pub(crate) fn asking_about(mut self, cell: Cell) -> Self {
        self.asked_about = Some(cell);
        self
    }

    pub(crate) fn for_generations(mut self, generations: u64) -> Self {
        self.generations = generations;
        self
    }

    pub(crate) fn with_timeout_hint(mut self, hint: impl Into<String>) -> Self {
        self.timeout_hint = Some(hint.into());
        self
    }

    /// Runs `action`, which calls the backend. The result is a fault only if `action` panics.
    pub(crate) fn run<T>(self, action: impl FnOnce() -> T) -> Result<T, Fault> {
        // `run_dyn` takes an `FnMut` that returns nothing. So the closure takes `action` out of one
        // `Option`, and leaves the result in another.
        let mut action = Some(action);
        let mut result = None;
        self.run_dyn(&mut || {
            let action = action.take().expect("the action is run only once");
            result = Some(action());
        })?;
        Ok(result.expect("the action has run"))
    }

    /// As [`run`](Self::run), for a method that must succeed: an error from it is a fault too.
    pub(crate) fn run_expecting_ok<T>(
        self,
        action: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Fault> {
        let result = self.run(action)?;
        result.map_err(Fault::from)
    }

    /// The body of [`run`](Self::run). It is not generic, so that it is compiled only once.
    fn run_dyn(self, action: &mut dyn FnMut()) -> Result<(), Fault> {
        publish(Some(self.clone()));
        let result = panics::catch_quietly(action);
        publish(None);
        result.map_err(|place_and_message| {
            let fault = self.fault(&format!("panicked{place_and_message}"));
            fault.with_kind(FaultKind::Panic)
        })
    }

    /// A fault that names the method and says what happened, as in "`tick` panicked."
    pub(crate) fn fault(&self, what_happened: &str) -> Fault {
        let method = self.method;
        let finding = match self.asked_about {
            Some(cell) => format!("`{method}`, asked about {cell:?}, {what_happened}."),
            None => format!("`{method}` {what_happened}."),
        };
        Fault::new(finding).with_default_figure(&self.cells, &self.space)
    }
}

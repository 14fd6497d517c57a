//! Keeps watch over each call to a backend, so that a panic or an endless loop becomes a fault with
//! a picture.

use std::cell::{Cell as Slot, OnceCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, Once};
use std::time::Duration;

use crate::Failure;
use crate::fault::{Fault, Kind};
use crate::oracle::{Cell, Cells, Space};

/// Time is counted in these, so that a machine that was suspended has not used a call's time up.
const POLL: Duration = Duration::from_millis(100);
/// A board may be an array, and unoptimised code copies it about on the stack.
pub(crate) const STACK: usize = 256 << 20;

/// A call to a backend.
#[derive(Clone)]
pub(crate) struct Call {
    pub(crate) method: &'static str,
    /// The cell that is asked about.
    pub(crate) about: Option<Cell>,
    pub(crate) cells: Arc<Cells>,
    pub(crate) space: Space,
    /// How many generations it is to run.
    pub(crate) generations: u64,
    /// What to say if it does not return.
    pub(crate) suspicion: Option<String>,
}

/// The call in progress, if any, and how many polls have seen it.
type Current = Arc<Mutex<Option<(Call, u32)>>>;

thread_local! {
    /// Set on a thread that is being watched.
    static CURRENT: OnceCell<Current> = const { OnceCell::new() };
    /// During a call, what the panic hook has to say.
    static PANIC: Slot<Option<String>> = const { Slot::new(None) };
}

impl Call {
    pub(crate) fn new(method: &'static str, cells: &Arc<Cells>, space: &Space) -> Self {
        Self {
            method,
            about: None,
            cells: cells.clone(),
            space: *space,
            generations: 1,
            suspicion: None,
        }
    }

    pub(crate) fn make<T>(self, call: impl FnOnce() -> T) -> Result<T, Fault> {
        let mut call = Some(call);
        let mut answer = None;
        self.watch(&mut || answer = call.take().map(|call| call()))?;
        Ok(answer.expect("the call was made"))
    }

    /// This is not generic, so that it is not compiled again for each call to each backend.
    fn watch(self, call: &mut dyn FnMut()) -> Result<(), Fault> {
        keep_panics_quiet();
        let announce = |call: Option<Self>| {
            let Some(current) = CURRENT.with(|current| current.get().cloned()) else {
                return;
            };
            *current.lock().expect("no holder panics") = call.map(|call| (call, 0));
        };
        announce(Some(self.clone()));
        PANIC.set(Some(String::new()));
        let outcome = panic::catch_unwind(AssertUnwindSafe(call));
        let report = PANIC.take().unwrap_or_default();
        announce(None);
        outcome.map_err(|_| {
            self.fault(&format!("panicked{report}"))
                .of_kind(Kind::Panic)
        })
    }

    fn fault(&self, what: &str) -> Fault {
        let about = self
            .about
            .map(|cell| format!(", asked about {cell:?},"))
            .unwrap_or_default();
        Fault::new(format!("`{}`{about} {what}.", self.method)).showing(&self.cells, &self.space)
    }

    /// The time that it gets for its size, besides what any call gets.
    fn allowance(&self) -> Duration {
        let generations = self.generations.max(1) as f64;
        let area = if self.space.is_board() {
            self.space.width * self.space.height
        } else {
            0
        };
        let for_cells = (generations * 0.005 * (self.cells.len() + 4) as f64).min(120.0);
        Duration::from_secs_f64(for_cells + generations * 20e-6 * area as f64)
    }
}

/// A case is tried many times as it is cut down, and each panic would print. Those outside a call
/// still do.
fn keep_panics_quiet() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if PANIC.try_with(Slot::take).ok().flatten().is_none() {
                return usual(panic);
            }
            let place = panic
                .location()
                .map(|place| format!(" at {place}"))
                .unwrap_or_default();
            let message = panic
                .payload_as_str()
                .unwrap_or("no message")
                .lines()
                .next()
                .unwrap_or_default();
            PANIC.set(Some(format!("{place}: {message:.200}")));
        }));
    });
}

/// Runs checks on a thread of their own. If a call takes more than `seconds`, that thread is
/// abandoned.
pub(crate) fn watched(
    seconds: u32,
    checks: impl FnOnce() -> Result<(), Failure> + Send + 'static,
) -> Result<(), Failure> {
    let seconds = std::env::var("GOL_PATIENCE").map_or(Ok(seconds), |text| {
        text.trim().parse().map_err(|_| {
            Failure(format!(
                "GOL_PATIENCE is {text:?}, and not a whole number of seconds"
            ))
        })
    })?;
    let current = Current::default();
    let (finished, ending) = mpsc::channel::<()>();
    let announced = current.clone();
    let thread = std::thread::Builder::new()
        .name("conformance".into())
        .stack_size(STACK)
        .spawn(move || {
            let _dropped_at_the_end = finished;
            CURRENT.with(|current| _ = current.set(announced));
            checks()
        });
    let thread = thread.map_err(|error| Failure(format!("no thread for the checks: {error}")))?;
    while ending.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
        let Some((call, polls)) = &mut *current.lock().expect("no holder panics") else {
            continue;
        };
        *polls += 1;
        if POLL * *polls > Duration::from_secs(seconds.into()) + call.allowance() {
            let fault = call.fault(&format!("did not return within {:.0?}", POLL * *polls));
            let suspicion = call
                .suspicion
                .as_deref()
                .unwrap_or("Likely cause: a loop that never ends.");
            let remedy =
                "If it is only slow, set GOL_PATIENCE to the seconds that a call may take.";
            return Err(fault.hinting(suspicion).hinting(remedy).into());
        }
    }
    thread
        .join()
        .unwrap_or_else(|panic| panic::resume_unwind(panic))
}

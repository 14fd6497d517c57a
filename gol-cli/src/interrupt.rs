//! Ctrl-C, and a scheduler's request to stop.
//!
//! Either ends the program at once, until a command has work worth keeping and asks to [`defer`] it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

static AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(crate) fn listen() -> std::io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, 130, AT_ONCE.clone())?;
        signal_hook::flag::register(signal, ASKED.clone())?;
    }
    Ok(())
}

/// From now on, a signal only cancels the control that this returns.
pub(crate) fn defer(control: gol::Control) -> gol::Control {
    AT_ONCE.store(false, Ordering::SeqCst);
    control.with_cancel_flag(ASKED.clone())
}

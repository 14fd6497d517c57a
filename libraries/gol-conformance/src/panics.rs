//! Catches a backend's panic without printing it.
//!
//! A failing case is run many times while the suite looks for a smaller one, and Rust's usual panic
//! hook would print a message each time. So this module installs a hook that records the message
//! instead, but only on a thread that is inside [`catch_quietly`]. All other panics are printed as
//! usual.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

/// A panic's message is cut to this many characters, so that the report stays short.
const MAX_MESSAGE_CHARS: usize = 200;

thread_local! {
    /// `Some` while this thread is inside [`catch_quietly`]. The text is empty until the hook
    /// replaces it with the description of a panic.
    static PANIC_DESCRIPTION: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `action`. If it panics, returns text that can follow the word "panicked", such as
/// ` at src/lib.rs:7:5: index out of bounds`. The text is empty if the panic began on another
/// thread.
pub(crate) fn catch_quietly(action: &mut dyn FnMut()) -> Result<(), String> {
    static INSTALL_HOOK: Once = Once::new();
    INSTALL_HOOK.call_once(install_hook);

    PANIC_DESCRIPTION.set(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(action));
    let description = PANIC_DESCRIPTION.take().unwrap_or_default();
    result.map_err(|_| description)
}

fn install_hook() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        // A `Cell` cannot lend its value, so the value is taken here and a new one is set below.
        // `try_with` fails on a thread that is ending and has already dropped the variable.
        let is_catching = matches!(PANIC_DESCRIPTION.try_with(Cell::take), Ok(Some(_)));
        if is_catching {
            PANIC_DESCRIPTION.set(Some(describe(info)));
        } else {
            usual_hook(info);
        }
    }));
}

/// Where the panic happened, and the first line of its message.
fn describe(info: &PanicHookInfo<'_>) -> String {
    let location = match info.location() {
        Some(location) => format!(" at {location}"),
        None => String::new(),
    };
    let message = info.payload_as_str().unwrap_or("no message");
    let first_line = message.lines().next().unwrap_or_default();
    format!("{location}: {first_line:.MAX_MESSAGE_CHARS$}")
}

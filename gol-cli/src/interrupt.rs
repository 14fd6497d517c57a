//! Handles the signals that ask the command to stop: Ctrl-C, SIGTERM, a hang-up, and the warnings
//! that job schedulers send.
//!
//! A thread waits for signals, so they are handled whatever the command is doing. Normally a signal
//! ends the process at once. But a command with work that is worth saving calls [`protect_work`].
//! A signal then only cancels the computation, so that the command can save what it has reached.
//! A second Ctrl-C or SIGTERM still ends the process at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use gol::Control;
use signal_hook::consts::SIGINT;

/// The code that shells use for a command which Ctrl-C has ended.
const INTERRUPTED_EXIT_CODE: i32 = 130;

/// Signals that are closer together than this count as one. The program `timeout` and some shells
/// send each signal twice: to the process, and again to its process group.
const DEBOUNCE_TIME: Duration = Duration::from_millis(50);

/// How long the user may be kept waiting after a signal. After this time, a command that is still
/// saving prints a note, and a command that is only waiting to print its report exits.
pub(crate) const GRACE_PERIOD: Duration = Duration::from_millis(400);

/// The threads here get small stacks, because every stack counts against `ulimit -v`.
const THREAD_STACK_BYTES: usize = 128 << 10;

// These two flags are in an `Arc` because `signal_hook` needs one in order to set them.
static ANY_SIGNAL_RECEIVED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CTRL_C_RECEIVED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

static STAGE: Mutex<Stage> = Mutex::new(Stage::Working(Protection::Off));

/// How far the command has got, which decides what a signal does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Working(Protection),
    /// A signal has come and the work has been saved. Only the final messages are left to print.
    Exiting,
}

/// Which signals the current work is protected from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Protection {
    /// Any signal ends the process at once.
    Off,
    /// Ctrl-C ends the process at once, but other signals do not. This is for work that the user
    /// could quickly do again.
    ExceptCtrlC,
    /// Only a second Ctrl-C or SIGTERM ends the process at once.
    Full,
}

/// Turns on [`Protection::Full`], until the returned guard is dropped.
pub(crate) fn protect_work() -> ProtectionGuard {
    *lock_stage() = Stage::Working(Protection::Full);
    ProtectionGuard(())
}

/// While this guard lives, a signal cancels the work instead of ending the process.
pub(crate) struct ProtectionGuard(());

#[expect(
    clippy::unused_self,
    reason = "taking the guard proves that the work is protected"
)]
impl ProtectionGuard {
    /// Returns `control`, changed so that a signal cancels the work which runs under it.
    pub(crate) fn cancel_on_signal(&self, control: Control) -> Control {
        control.with_stop_when(was_signalled)
    }

    /// Changes the protection, unless a signal has already come. After a signal the command is
    /// saving its work, and must stay protected until it has finished.
    pub(crate) fn set_protection(&self, protection: Protection) {
        let mut stage = lock_stage();
        if !was_signalled() {
            *stage = Stage::Working(protection);
        }
    }
}

impl Drop for ProtectionGuard {
    fn drop(&mut self) {
        let mut stage = lock_stage();
        if !was_signalled() {
            *stage = Stage::Working(Protection::Off);
            return;
        }
        // The final messages could block on a full pipe, so they get only the grace period.
        *stage = Stage::Exiting;
        after_grace_period(|| {
            if *lock_stage() == Stage::Exiting {
                exit_at_once();
            }
        });
    }
}

/// Whether any signal has come.
pub(crate) fn was_signalled() -> bool {
    ANY_SIGNAL_RECEIVED.load(Ordering::SeqCst)
}

/// Whether the command has work that it would save after a signal.
pub(crate) fn is_work_protected() -> bool {
    matches!(
        *lock_stage(),
        Stage::Working(Protection::ExceptCtrlC | Protection::Full)
    )
}

fn lock_stage() -> MutexGuard<'static, Stage> {
    STAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Signal {
    CtrlC,
    Terminate,
    /// A hang-up, or a scheduler's warning. These can come over and over by themselves, so a second
    /// one does not mean that the user has lost patience.
    #[cfg(unix)]
    Automatic,
}

/// Decides what each signal does. It runs on the thread that waits for signals.
struct SignalHandler {
    print_note: fn(&str),
    /// When the first Ctrl-C or SIGTERM came.
    first_stop_request: Option<Instant>,
}

impl SignalHandler {
    fn new(print_note: fn(&str)) -> Self {
        Self {
            print_note,
            first_stop_request: None,
        }
    }

    fn handle(&mut self, signal: Signal) {
        let is_stop_request = matches!(signal, Signal::CtrlC | Signal::Terminate);
        // A second request to stop means that the user will not wait for the work to be saved.
        if is_stop_request && let Some(first_request) = self.first_stop_request {
            let is_duplicate = first_request.elapsed() < DEBOUNCE_TIME;
            if is_duplicate {
                return;
            }
            exit_at_once();
        }

        let is_unprotected = match *lock_stage() {
            Stage::Working(Protection::Off) => true,
            Stage::Working(Protection::ExceptCtrlC) => signal == Signal::CtrlC,
            Stage::Working(Protection::Full) | Stage::Exiting => false,
        };
        if is_unprotected {
            exit_at_once();
        }

        if is_stop_request {
            self.first_stop_request = Some(Instant::now());
            let print_note = self.print_note;
            after_grace_period(move || {
                if is_work_protected() {
                    print_note("saving the work so far. Press Ctrl-C again to abandon it");
                }
            });
        }
    }
}

/// Starts the thread that waits for signals. It calls `print_note` to tell the user something.
#[cfg(unix)]
pub(crate) fn handle_signals(print_note: fn(&str)) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
    use signal_hook::flag;
    use signal_hook::iterator::Signals;

    use crate::nohup::is_hang_up_ignored;

    // A write past the file size limit, `ulimit -f`, raises SIGXFSZ, which would end the process.
    // If the signal is caught, the write fails with an ordinary error instead.
    let unused_flag = Arc::new(AtomicBool::new(false));
    flag::register(SIGXFSZ, unused_flag)?;

    // No signal is caught until the thread has started. So if the system refuses a thread, signals
    // keep their default action, which ends the process.
    let no_signals: [i32; 0] = [];
    let mut incoming = Signals::new(no_signals)?;
    let subscriptions = incoming.handle();
    let mut handler = SignalHandler::new(print_note);
    let spawned = small_thread().spawn(move || {
        for number in &mut incoming {
            let signal = match number {
                SIGINT => Signal::CtrlC,
                SIGTERM => Signal::Terminate,
                _ => Signal::Automatic,
            };
            handler.handle(signal);
        }
    });
    if spawned.is_err() {
        return Ok(());
    }

    // Job schedulers send SIGXCPU, SIGUSR1 or SIGUSR2 when a job nears its limits.
    let mut signal_numbers = vec![SIGINT, SIGTERM, SIGXCPU, SIGUSR1, SIGUSR2];
    if !is_hang_up_ignored() {
        signal_numbers.push(SIGHUP);
    }
    flag::register(SIGINT, Arc::clone(&CTRL_C_RECEIVED))?;
    for number in signal_numbers {
        flag::register(number, Arc::clone(&ANY_SIGNAL_RECEIVED))?;
        subscriptions.add_signal(number)?;
    }
    Ok(())
}

/// Starts the thread that waits for signals. It calls `print_note` to tell the user something.
///
/// Closing the console and Ctrl-Break both act as SIGTERM does on Unix. After the console has been
/// closed, Windows gives the process five seconds to finish.
#[cfg(windows)]
pub(crate) fn handle_signals(print_note: fn(&str)) -> io::Result<()> {
    use std::future::poll_fn;
    use std::task::Poll;

    use tokio::signal::windows;

    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let _runtime_context = runtime.enter();
    let mut ctrl_c = windows::ctrl_c()?;
    let mut close = windows::ctrl_close()?;
    let mut ctrl_break = windows::ctrl_break()?;
    let mut handler = SignalHandler::new(print_note);
    let handle_for_ever = poll_fn(move |context| -> Poll<()> {
        loop {
            let signal = if ctrl_c.poll_recv(context).is_ready() {
                Signal::CtrlC
            } else if close.poll_recv(context).is_ready()
                || ctrl_break.poll_recv(context).is_ready()
            {
                Signal::Terminate
            } else {
                return Poll::Pending;
            };
            ANY_SIGNAL_RECEIVED.store(true, Ordering::SeqCst);
            handler.handle(signal);
        }
    });
    small_thread().spawn(move || runtime.block_on(handle_for_ever))?;
    Ok(())
}

fn small_thread() -> thread::Builder {
    thread::Builder::new().stack_size(THREAD_STACK_BYTES)
}

/// Runs `action` after [`GRACE_PERIOD`]. It gets a thread of its own, so that a second signal is
/// still handled if `action` blocks.
fn after_grace_period(action: impl FnOnce() + Send + 'static) {
    let _ = small_thread().spawn(|| {
        thread::sleep(GRACE_PERIOD);
        action();
    });
}

/// Deletes any half-written files, and ends the process.
fn exit_at_once() -> ! {
    gol::abandon_saves();
    reraise_ctrl_c_if_received();
    signal_hook::low_level::exit(INTERRUPTED_EXIT_CODE)
}

/// If Ctrl-C was pressed, kills the process with SIGINT.
///
/// After Ctrl-C, a shell stops its loop or script only if the command has died of that signal. If
/// the command exits with a code, the shell assumes that it has dealt with the key, and carries on.
pub(crate) fn reraise_ctrl_c_if_received() {
    if cfg!(unix) && CTRL_C_RECEIVED.load(Ordering::SeqCst) {
        // If this fails, the exit code still shows that the command was interrupted.
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

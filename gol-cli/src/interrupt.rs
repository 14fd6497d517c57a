//! Ctrl-C, a hang-up, and a scheduler's request to stop.
//!
//! A thread waits for them, so they are answered whatever the command is doing. Each ends the
//! program at once, unless a command has said that it holds work worth [keeping](keep). That work
//! is then stopped and saved, and only a second Ctrl-C or SIGTERM abandons it.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use signal_hook::consts::SIGINT;

const EXIT_CODE: i32 = 130;
/// Signals closer together than this are one. `timeout` and shells send each to a process and again
/// to its group.
const DEBOUNCE: Duration = Duration::from_millis(50);
/// After a signal, the user hears something within this time, and no report waits longer for a
/// reader.
pub(crate) const GRACE_PERIOD: Duration = Duration::from_millis(400);

static ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CTRL_C_CAME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static STAGE: Mutex<Stage> = Mutex::new(Stage::Idle);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Nothing would be lost.
    Idle,
    Keeping(Worth),
    /// The work has been kept after a signal, and all that is left is to say so.
    Leaving,
}

/// What a piece of work is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Worth {
    /// It is soon done again, so Ctrl-C abandons it. The other signals do not.
    Little,
    Much,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Signal {
    CtrlC,
    Terminate,
    /// One that can come over and over, so that a second means no more than the first.
    #[cfg(unix)]
    Repeated,
}

/// It decides what each signal does.
struct Listener {
    say: fn(&str),
    told_to_stop_at: Option<Instant>,
}

impl Listener {
    fn hear(&mut self, signal: Signal) {
        let is_an_order = matches!(signal, Signal::CtrlC | Signal::Terminate);
        if is_an_order
            && self
                .told_to_stop_at
                .is_some_and(|then| then.elapsed() < DEBOUNCE)
        {
            return;
        }
        let is_over = match *stage() {
            Stage::Idle => true,
            Stage::Keeping(Worth::Little) if signal == Signal::CtrlC => true,
            _ => is_an_order && self.told_to_stop_at.is_some(),
        };
        if is_over {
            end_at_once();
        }
        if is_an_order {
            self.told_to_stop_at = Some(Instant::now());
            let say = self.say;
            after_the_grace_period(move || {
                if is_keeping() {
                    say("keeping what was reached. Ctrl-C again abandons it");
                }
            });
        }
    }
}

/// `say` tells the user something.
#[cfg(unix)]
pub(crate) fn listen(say: fn(&str)) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
    use signal_hook::flag::register;

    // With this signal caught, a write past `ulimit -f` is an ordinary error.
    register(SIGXFSZ, Arc::default())?;
    let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
    let handle = signals.handle();
    let mut listener = Listener {
        say,
        told_to_stop_at: None,
    };
    let waiting = small_thread().spawn(move || {
        for number in &mut signals {
            listener.hear(match number {
                SIGINT => Signal::CtrlC,
                SIGTERM => Signal::Terminate,
                _ => Signal::Repeated,
            });
        }
    });
    // If the system refuses a thread, signals end the program as they do any other.
    if waiting.is_err() {
        return Ok(());
    }
    // Schedulers send the last three when a job nears its limits.
    let mut numbers = vec![SIGINT, SIGTERM, SIGXCPU, SIGUSR1, SIGUSR2];
    if !is_under_nohup() {
        numbers.push(SIGHUP);
    }
    register(SIGINT, CTRL_C_CAME.clone())?;
    for number in numbers {
        register(number, ASKED.clone())?;
        handle.add_signal(number)?;
    }
    Ok(())
}

/// Closing the console and Ctrl-Break act as SIGTERM does. After the first, Windows allows five
/// seconds.
#[cfg(windows)]
pub(crate) fn listen(say: fn(&str)) -> std::io::Result<()> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let _entered = runtime.enter();
    let mut interrupts = ctrl_c()?;
    let mut closes = ctrl_close()?;
    let mut breaks = ctrl_break()?;
    let mut listener = Listener {
        say,
        told_to_stop_at: None,
    };
    let wait = std::future::poll_fn(move |context| {
        loop {
            let signal = if interrupts.poll_recv(context).is_ready() {
                Signal::CtrlC
            } else if closes.poll_recv(context).is_ready() || breaks.poll_recv(context).is_ready() {
                Signal::Terminate
            } else {
                return std::task::Poll::<()>::Pending;
            };
            ASKED.store(true, SeqCst);
            listener.hear(signal);
        }
    });
    small_thread()
        .spawn(move || runtime.block_on(wait))
        .map(drop)
}

fn small_thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(128 << 10)
}

/// On a thread of its own, so that a second signal is heard even if this blocks.
fn after_the_grace_period(act: impl FnOnce() + Send + 'static) {
    let _ = small_thread().spawn(|| {
        std::thread::sleep(GRACE_PERIOD);
        act();
    });
}

fn end_at_once() -> ! {
    gol::abandon_saves();
    die_if_ctrl_c_came();
    signal_hook::low_level::exit(EXIT_CODE)
}

/// Whether hang-ups are being ignored. Only Linux tells safe code. Elsewhere a child is asked,
/// which is needed only if standard error is off the terminal: `nohup` always takes it off.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::IsTerminal;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    match status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok())
    {
        Some(ignored) => (ignored >> (signal_hook::consts::SIGHUP - 1)) & 1 == 1,
        None => !std::io::stderr().is_terminal() && child_survives_a_hang_up(),
    }
}

/// A child inherits the signals that are ignored.
#[cfg(unix)]
fn child_survives_a_hang_up() -> bool {
    std::process::Command::new("/bin/sh")
        .args(["-c", "kill -HUP $$"])
        .status()
        .is_ok_and(|status| status.success())
}

/// A shell stops its loop or script after Ctrl-C only if the command has died of that signal. An
/// exit code tells it that the command has dealt with the key, and that it should go on.
pub(crate) fn die_if_ctrl_c_came() {
    if cfg!(unix) && CTRL_C_CAME.load(SeqCst) {
        // If that fails, the exit code still tells of the signal.
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

fn stage() -> MutexGuard<'static, Stage> {
    STAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether a signal has come.
pub(crate) fn was_signalled() -> bool {
    ASKED.load(SeqCst)
}

pub(crate) fn is_keeping() -> bool {
    matches!(*stage(), Stage::Keeping(_))
}

/// While the result lives, a signal does not end the program, but only cancels what is
/// [stoppable](SaveGuard::stoppable).
pub(crate) fn keep() -> SaveGuard {
    *stage() = Stage::Keeping(Worth::Much);
    SaveGuard(())
}

pub(crate) struct SaveGuard(());

impl SaveGuard {
    pub(crate) fn stoppable(&self, control: gol::Control) -> gol::Control {
        control.with_stop_when(was_signalled)
    }

    /// Says what the work is worth from now on. With `None`, any signal abandons it. But if one has
    /// come already, the work goes on being kept, since that is the answer to it.
    pub(crate) fn revalue(&self, worth: Option<Worth>) {
        let mut stage = stage();
        if !was_signalled() {
            *stage = worth.map_or(Stage::Idle, Stage::Keeping);
        }
    }
}

impl Drop for SaveGuard {
    fn drop(&mut self) {
        let mut current = stage();
        if !was_signalled() {
            *current = Stage::Idle;
            return;
        }
        *current = Stage::Leaving;
        after_the_grace_period(|| {
            if *stage() == Stage::Leaving {
                end_at_once();
            }
        });
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn a_child_tells_the_same_of_hang_ups_as_linux_does() {
        assert_eq!(super::child_survives_a_hang_up(), super::is_under_nohup());
    }
}

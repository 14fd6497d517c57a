//! Ctrl-C, a hang-up, and a scheduler's request to stop.
//!
//! A thread watches for them, so they are answered whatever the command is doing. Each ends the program at once,
//! unless a command has said that it holds work worth [keeping](keep). That work is then stopped and saved, and
//! only a second Ctrl-C or SIGTERM abandons it.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag::register;

const EXIT_CODE: i32 = 130;
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// Signals closer together than this are one. `timeout` and shells send each to a process and again to its group.
const DEBOUNCE: Duration = Duration::from_millis(50);
/// After a signal, the user hears something within this time, and no report waits longer for a reader.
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
    Leaving(Instant),
}

/// What a piece of work is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Worth {
    /// It is soon done again, so Ctrl-C abandons it. The other signals do not.
    Little,
    Much,
}

/// Which signals have come since the last look.
#[derive(Default)]
struct Signals {
    ctrl_c: Arc<AtomicBool>,
    terminate: Arc<AtomicBool>,
    /// These can come over and over, so a second means no more than the first.
    repeated: Arc<AtomicBool>,
}

pub(crate) fn listen(say: fn(&str)) -> std::io::Result<()> {
    let signals = Signals::default();
    #[allow(unused_mut, reason = "only Unix has more signals")]
    let mut flags = vec![(SIGINT, signals.ctrl_c.clone()), (SIGTERM, signals.terminate.clone())];
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
        // With this signal caught, a write past `ulimit -f` is an ordinary error.
        register(SIGXFSZ, Arc::default())?;
        // Schedulers send these when a job nears its limits.
        flags.extend([SIGXCPU, SIGUSR1, SIGUSR2].map(|signal| (signal, signals.repeated.clone())));
        flags.extend((!is_under_nohup()).then(|| (SIGHUP, signals.repeated.clone())));
    }
    #[cfg(windows)]
    listen_to_the_console(signals.terminate.clone())?;
    // If the system refuses a thread, signals end the program as they do any other.
    if std::thread::Builder::new().stack_size(128 << 10).spawn(move || watch(&signals, say)).is_ok() {
        register(SIGINT, CTRL_C_CAME.clone())?;
        for (signal, flag) in flags {
            register(signal, ASKED.clone())?;
            register(signal, flag)?;
        }
    }
    Ok(())
}

/// Closing the console and Ctrl-Break act as SIGTERM does. After the first, Windows allows five seconds.
#[cfg(windows)]
fn listen_to_the_console(terminate: Arc<AtomicBool>) -> std::io::Result<()> {
    use tokio::signal::windows::{ctrl_break, ctrl_close};
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let _entered = runtime.enter();
    let mut closes = ctrl_close()?;
    let mut breaks = ctrl_break()?;
    let listen = std::future::poll_fn(move |context| {
        while closes.poll_recv(context).is_ready() || breaks.poll_recv(context).is_ready() {
            ASKED.store(true, SeqCst);
            terminate.store(true, SeqCst);
        }
        std::task::Poll::<()>::Pending
    });
    std::thread::Builder::new().spawn(move || runtime.block_on(listen)).map(drop)
}

/// Whether hang-ups are being ignored. Only Linux tells safe code. Elsewhere a child is asked, which is needed only if
/// standard error is off the terminal: `nohup` always takes it off.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::IsTerminal;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    match status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok()) {
        Some(ignored) => ignored >> (signal_hook::consts::SIGHUP - 1) & 1 == 1,
        None => !std::io::stderr().is_terminal() && child_survives_a_hang_up(),
    }
}

/// A child inherits the signals that are ignored.
#[cfg(unix)]
fn child_survives_a_hang_up() -> bool {
    std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status().is_ok_and(|status| status.success())
}

/// A shell stops its loop or script after Ctrl-C only if the command has died of that signal. An exit code tells it
/// that the command has dealt with the key, and that it should go on.
pub(crate) fn die_if_ctrl_c_came() {
    if cfg!(unix) && CTRL_C_CAME.load(SeqCst) {
        // If that fails, the exit code still tells of the signal.
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

fn watch(signals: &Signals, say: fn(&str)) -> ! {
    let take = || [&signals.ctrl_c, &signals.terminate, &signals.repeated].map(|flag| flag.swap(false, SeqCst));
    let (mut was_told_to_stop, mut answer_at) = (false, None);
    loop {
        std::thread::sleep(POLL_INTERVAL);
        let ([ctrl_c, terminate, repeated], stage) = (take(), *stage());
        let is_over = match stage {
            Stage::Idle => ctrl_c || terminate || repeated,
            Stage::Keeping(Worth::Little) if ctrl_c => true,
            Stage::Leaving(since) if since.elapsed() > GRACE_PERIOD => true,
            _ => was_told_to_stop && (ctrl_c || terminate),
        };
        if is_over {
            gol::abandon_saves();
            die_if_ctrl_c_came();
            signal_hook::low_level::exit(EXIT_CODE);
        }
        if ctrl_c || terminate {
            (was_told_to_stop, answer_at) = (true, Some(Instant::now() + GRACE_PERIOD));
            std::thread::sleep(DEBOUNCE);
            take();
        }
        if answer_at.take_if(|due| Instant::now() > *due).is_some() && matches!(stage, Stage::Keeping(_)) {
            // This thread must stay free for a second signal, even if nobody reads standard error.
            let answer = move || say("keeping what was reached. Ctrl-C again abandons it");
            let _ = std::thread::Builder::new().stack_size(128 << 10).spawn(answer);
        }
    }
}

fn stage() -> MutexGuard<'static, Stage> {
    STAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether a signal has come.
pub(crate) fn was_signalled() -> bool {
    ASKED.load(SeqCst)
}

#[cfg(unix)]
pub(crate) fn is_keeping() -> bool {
    matches!(*stage(), Stage::Keeping(_))
}

/// While the result lives, a signal does not end the program, but only cancels what is [stoppable](Kept::stoppable).
pub(crate) fn keep() -> SaveGuard {
    *stage() = Stage::Keeping(Worth::Much);
    SaveGuard(())
}

pub(crate) struct SaveGuard(());

impl SaveGuard {
    pub(crate) fn stoppable(&self, control: gol::Control) -> gol::Control {
        control.with_stop_when(was_signalled)
    }

    /// Says what the work is worth from now on. With `None`, any signal abandons it. But if one has come already,
    /// the work goes on being kept, since that is the answer to it.
    pub(crate) fn revalue(&self, worth: Option<Worth>) {
        let mut stage = stage();
        if !was_signalled() {
            *stage = worth.map_or(Stage::Idle, Stage::Keeping);
        }
    }
}

impl Drop for SaveGuard {
    fn drop(&mut self) {
        let mut stage = stage();
        *stage = if was_signalled() { Stage::Leaving(Instant::now()) } else { Stage::Idle };
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn a_child_tells_the_same_of_hang_ups_as_linux_does() {
        assert_eq!(super::child_survives_a_hang_up(), super::is_under_nohup());
    }
}

//! Finds out whether the command should ignore a *hang-up* (SIGHUP), which is the signal that a
//! process gets when its terminal closes.

use std::fs;
use std::io::{self, IsTerminal};
use std::process::Command;

use signal_hook::consts::SIGHUP;

/// Whether the process was started with SIGHUP ignored, as it is by `nohup`.
pub(crate) fn is_hang_up_ignored() -> bool {
    if let Some(ignored_signals) = ignored_signals_on_linux() {
        let hang_up_bit = 1 << (SIGHUP - 1);
        return (ignored_signals & hang_up_bit) != 0;
    }
    // `nohup` redirects standard error away from a terminal.
    let may_be_under_nohup = !io::stderr().is_terminal();
    // Outside Linux, safe code can find out only by starting a child process.
    may_be_under_nohup && child_survives_hang_up()
}

/// The signals that the process ignores, as a mask in which bit `n - 1` stands for signal `n`.
/// Returns `None` on a system that has no `/proc/self/status`.
fn ignored_signals_on_linux() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let hex_mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(hex_mask.trim(), 16).ok()
}

/// Starts a shell that sends itself SIGHUP. A child ignores the signals that its parent ignores, so
/// the shell survives only if this process ignores SIGHUP.
fn child_survives_hang_up() -> bool {
    Command::new("/bin/sh")
        .args(["-c", "kill -HUP $$"])
        .status()
        .is_ok_and(|status| status.success())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_child_process_and_linux_agree_on_whether_hang_ups_are_ignored() {
        assert_eq!(child_survives_hang_up(), is_hang_up_ignored());
    }
}

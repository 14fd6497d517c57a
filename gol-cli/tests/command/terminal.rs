//! Tests of `gol view` on a pseudo-terminal, for which the test acts as the screen and keyboard.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;

use rustix::io::ioctl_fionbio;
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::support::{
    EXIT_BAD_INPUT, EXIT_INTERRUPTED, TestFolder, send_signal, wait_for_exit_code, wait_until,
};

/// The shell command that does nothing.
const NO_SETUP: &str = ":";

struct Terminal {
    /// The test's end of the pseudo-terminal. Reading gives what the viewer prints, and writing
    /// presses keys.
    pty: File,
    /// The path of the viewer's end.
    device_path: String,
    /// Everything that has been read from `pty`.
    printed: Vec<u8>,
}

impl Terminal {
    fn new() -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let pty = openpt(flags).unwrap();
        grantpt(&pty).unwrap();
        unlockpt(&pty).unwrap();
        let is_non_blocking = true;
        ioctl_fionbio(&pty, is_non_blocking).unwrap();
        let size = Winsize {
            ws_row: 24,
            ws_col: 80,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        tcsetwinsize(&pty, size).unwrap();
        Self {
            device_path: ptsname(&pty, Vec::new()).unwrap().into_string().unwrap(),
            pty: pty.into(),
            printed: Vec::new(),
        }
    }

    /// Runs a line of shell and then `gol view glider`, and waits until the viewer has drawn its
    /// status line. The viewer's standard error goes to the file `errors`.
    fn start_viewer(&mut self, folder: &TestFolder, shell_setup: &str) -> Child {
        let device = &self.device_path;
        let setup = format!("{shell_setup}; exec <{device} >{device} 2>errors");
        let mut command = folder.command_with_shell_setup(&setup, "view glider");
        let viewer = command.spawn().unwrap();
        self.wait_for_text("population");
        viewer
    }

    fn wait_for_text(&mut self, text: &str) {
        wait_until(|| {
            let mut buffer = [0; 256];
            // Reading fails while there is nothing to read.
            let count = self.pty.read(&mut buffer).unwrap_or(0);
            self.printed.extend(&buffer[..count]);
            String::from_utf8_lossy(&self.printed).contains(text)
        });
    }

    fn press(&mut self, keys: &str) {
        self.pty.write_all(keys.as_bytes()).unwrap();
    }
}

#[test]
fn the_viewer_ends_when_its_terminal_closes() {
    let folder = TestFolder::new();
    let mut terminal = Terminal::new();
    // With SIGHUP ignored, the viewer must notice by itself that the terminal has gone.
    let ignore_hang_ups = "trap '' HUP";
    let viewer = terminal.start_viewer(&folder, ignore_hang_ups);
    drop(terminal);
    assert_eq!(wait_for_exit_code(viewer), EXIT_BAD_INPUT);
    assert_eq!(folder.file_names(), ["errors"]);
}

#[test]
fn unsaved_edits_are_saved_when_a_signal_ends_the_viewer() {
    let folder = TestFolder::new();
    let mut terminal = Terminal::new();
    let viewer = terminal.start_viewer(&folder, NO_SETUP);
    // Move the cursor off the glider (`LL`), toggle a cell (`t`), and open the list of keys (`?`).
    // Once a word from that list appears, the edit has been made.
    terminal.press("LLt?");
    terminal.wait_for_text("identify");

    // SIGHUP would do as well as SIGTERM, except that it is ignored if the tests run under `nohup`.
    send_signal(&viewer, "TERM");
    assert_eq!(wait_for_exit_code(viewer), EXIT_INTERRUPTED);

    let names = folder.file_names();
    let rescued = names
        .iter()
        .find(|name| name.starts_with("gol-rescued-"))
        .unwrap();
    assert!(folder.read("errors").contains(rescued));
    let info = folder.run_json(&format!("info {rescued}"));
    // The file has the glider's five cells, and the one that was toggled.
    assert_eq!(info["population"], "6");
}

#[test]
fn the_message_of_a_save_just_before_quitting_is_printed_afterwards() {
    let folder = TestFolder::new();
    let mut terminal = Terminal::new();
    let viewer = terminal.start_viewer(&folder, NO_SETUP);
    // Step (`n`), save (`s`) as `h.cells`, and quit (`q`). The `.cells` format has no place for
    // the generation number, so the save gives a warning.
    terminal.press("nsh.cells\rq");
    assert_eq!(wait_for_exit_code(viewer), 0);
    let errors = folder.read("errors");
    assert!(errors.contains("h.cells"));
    assert!(errors.contains("no place for"));
}

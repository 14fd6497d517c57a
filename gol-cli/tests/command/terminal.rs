//! The viewer, on a real terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::{Desk, await_that, exit_code, signal};

struct Terminal {
    screen: File,
    shown: Vec<u8>,
}

impl Terminal {
    fn with_viewer(desk: &Desk, preparation: &str) -> (Self, Child) {
        let screen =
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
        rustix::io::ioctl_fionbio(&screen, true).unwrap();
        tcsetwinsize(
            &screen,
            Winsize {
                ws_row: 24,
                ws_col: 80,
                ws_xpixel: 0,
                ws_ypixel: 0,
            },
        )
        .unwrap();
        let name = ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
        let child = desk
            .in_shell(
                &format!("{preparation}; exec <{name} >{name} 2>errors"),
                "view glider",
            )
            .spawn();
        let mut terminal = Self {
            screen: screen.into(),
            shown: Vec::new(),
        };
        terminal.await_text("population");
        (terminal, child.unwrap())
    }

    fn await_text(&mut self, text: &str) {
        await_that(|| {
            let mut bytes = [0; 256];
            let count = self.screen.read(&mut bytes).unwrap_or(0);
            self.shown.extend(&bytes[..count]);
            String::from_utf8_lossy(&self.shown).contains(text)
        });
    }

    fn press(&mut self, keys: &str) {
        self.screen.write_all(keys.as_bytes()).unwrap();
    }
}

#[test]
fn the_viewer_ends_when_its_terminal_closes() {
    let desk = Desk::new();
    let (terminal, child) = Terminal::with_viewer(&desk, "trap '' HUP");
    drop(terminal);
    assert_eq!(
        (exit_code(child), desk.names()),
        (Some(1), vec!["errors".into()])
    );
}

#[test]
fn unsaved_edits_are_rescued_from_a_signal() {
    let desk = Desk::new();
    let (mut terminal, child) = Terminal::with_viewer(&desk, ":");
    terminal.press("LLt?");
    terminal.await_text("identify");
    // A hang-up acts the same, but this test may itself be under `nohup`.
    signal(&child, "TERM");
    assert_eq!(exit_code(child), Some(130));
    let rescued = desk
        .names()
        .into_iter()
        .find(|name| name.starts_with("gol-rescued-"))
        .unwrap();
    assert!(desk.read("errors").contains(&rescued));
    assert_eq!(desk.json(&format!("info {rescued}"))["population"], "6");
}

#[test]
fn the_message_of_a_last_save_is_shown_after_leaving() {
    let desk = Desk::new();
    let (mut terminal, child) = Terminal::with_viewer(&desk, ":");
    terminal.press("nsh.cells\rq");
    assert_eq!(exit_code(child), Some(0));
    assert!(
        desk.read("errors").contains("h.cells") && desk.read("errors").contains("no place for")
    );
}

//! The `gol` command, run as a user would.

mod building;
mod census;
mod contract;
mod golly;
mod golly_states;
mod identify;
mod long_runs;
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod pictures;
mod replacing;
#[cfg(unix)]
mod signals;
mod states;
#[cfg(unix)]
mod targets;
#[cfg(target_os = "linux")]
mod terminal;

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

/// An empty folder to run commands in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gol"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0);
        command
    }

    /// The command, after a line of shell such as a `ulimit`.
    #[cfg(unix)]
    fn in_shell(&self, preparation: &str, arguments: &str) -> Command {
        let mut command = Command::new("sh");
        command.args([
            "-ec",
            &format!("{preparation}; exec \"$0\" {arguments}"),
            env!("CARGO_BIN_EXE_gol"),
        ]);
        command.current_dir(&self.0);
        command
    }

    /// The files that are there, hidden ones too.
    fn names(&self) -> Vec<String> {
        self.0
            .path()
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect()
    }

    /// Whether a temporary file has something in it.
    #[cfg(unix)]
    fn is_saving(&self) -> bool {
        self.names().iter().any(|name| {
            name.starts_with('.') && self.path(name).metadata().is_ok_and(|file| file.len() > 0)
        })
    }

    /// The exit code, standard output and standard error.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        outcome(self.command(arguments).output().unwrap())
    }

    /// The same, with this on standard input.
    fn run_on(&self, arguments: &str, input: &str) -> (i32, String, String) {
        self.write("input", input);
        outcome(
            self.command(arguments)
                .stdin(std::fs::File::open(self.path("input")).unwrap())
                .output()
                .unwrap(),
        )
    }

    #[track_caller]
    fn text(&self, arguments: &str) -> String {
        let (code, output, errors) = self.run(arguments);
        assert_eq!(code, 0, "gol {arguments}: {errors}");
        output
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        let text = self.text(&format!("{arguments} --json"));
        assert_eq!(text.lines().count(), 1);
        serde_json::from_str(&text).unwrap()
    }
}

fn outcome(
    Output {
        status,
        stdout,
        stderr,
    }: Output,
) -> (i32, String, String) {
    (
        status.code().unwrap_or(-1),
        String::from_utf8(stdout).unwrap(),
        String::from_utf8(stderr).unwrap(),
    )
}

/// Gives up only after so long that the condition would never hold.
#[track_caller]
fn await_that(mut holds: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !holds() {
        assert!(started.elapsed().as_secs() < 120, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

#[cfg(unix)]
fn signal(child: &std::process::Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

/// As a shell shows it: 128 and its number for a death by a signal.
#[cfg(unix)]
fn exit_code(mut child: std::process::Child) -> Option<i32> {
    use std::os::unix::process::ExitStatusExt;
    await_that(|| child.try_wait().unwrap().is_some());
    let status = child.wait().unwrap();
    status.code().or(status.signal().map(|number| 128 + number))
}

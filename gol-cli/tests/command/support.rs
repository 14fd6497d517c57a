//! Helpers that run `gol` in a temporary folder, and check what it did.

use std::fs::{self, File};
#[cfg(unix)]
use std::io::{BufRead, BufReader, Read};
#[cfg(unix)]
use std::os::unix::{fs::PermissionsExt, process::ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// The path of the program under test.
pub(crate) const GOL: &str = env!("CARGO_BIN_EXE_gol");

/// The exit code for bad input, and for any failure that has no code of its own.
pub(crate) const EXIT_BAD_INPUT: i32 = 1;
/// The exit code for a wrong flag or argument.
pub(crate) const EXIT_BAD_USAGE: i32 = 2;
/// The exit code for reaching a limit on memory or size.
pub(crate) const EXIT_LIMIT: i32 = 3;
/// The exit code for being interrupted. It is the same whichever signal stopped `gol`.
#[cfg(unix)]
pub(crate) const EXIT_INTERRUPTED: i32 = 130;

/// A temporary folder to run commands in. It starts empty, and is deleted when it is dropped.
///
/// Unless a method uses a shell, it splits its `arguments` at white space, and quotes have no
/// special meaning.
pub(crate) struct TestFolder(TempDir);

impl TestFolder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The path of the folder itself.
    pub(crate) fn root(&self) -> &Path {
        self.0.path()
    }

    /// The path of a file in the folder.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn open(&self, name: &str) -> File {
        File::open(self.path(name)).unwrap()
    }

    /// The names of the files in the folder, including hidden files.
    pub(crate) fn file_names(&self) -> Vec<String> {
        let entries = self.root().read_dir().unwrap();
        entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect()
    }

    /// A command that runs any program in the folder.
    pub(crate) fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.root());
        command
    }

    /// A command that runs `gol` in the folder.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(GOL);
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs `gol`, which may fail.
    pub(crate) fn try_run(&self, arguments: &str) -> RunResult {
        run_to_end(&mut self.command(arguments))
    }

    /// Runs `gol`, which may fail, with `input` on its standard input.
    pub(crate) fn try_run_with_stdin(&self, arguments: &str, input: &str) -> RunResult {
        self.write("input", input);
        run_to_end(self.command(arguments).stdin(self.open("input")))
    }

    /// Runs `gol`, checks that it succeeds, and returns its standard output.
    #[track_caller]
    pub(crate) fn run(&self, arguments: &str) -> String {
        let result = self.try_run(arguments);
        result.assert_succeeded();
        result.stdout
    }

    /// Runs `gol` with `--json`, checks that it succeeds and prints one line, and parses that line.
    #[track_caller]
    pub(crate) fn run_json(&self, arguments: &str) -> Value {
        let stdout = self.run(&format!("{arguments} --json"));
        assert_eq!(stdout.lines().count(), 1);
        parse_json(&stdout)
    }

    /// The generation number of the pattern in a file.
    #[track_caller]
    pub(crate) fn generation_in(&self, name: &str) -> u64 {
        let info = self.run_json(&format!("info {name}"));
        info["generation"].as_str().unwrap().parse().unwrap()
    }
}

#[cfg(unix)]
impl TestFolder {
    /// A command that runs a line of shell, such as a `ulimit`, and then `gol` in the same process.
    pub(crate) fn command_with_shell_setup(&self, setup: &str, arguments: &str) -> Command {
        // `GOL` is passed to `sh` after the script, which makes it `$0`.
        let script = format!("{setup}; exec \"$0\" {arguments}");
        let mut command = self.program("sh");
        command.args(["-ec", &script, GOL]);
        command
    }

    /// Runs a shell script, in which `gol` is the program under test. The script stops at the first
    /// command that fails.
    pub(crate) fn try_run_script(&self, script: &str) -> RunResult {
        // `GOL` is passed to `sh` after the script, which makes it `$0`.
        let define_gol = r#"gol() { "$0" "$@"; }"#;
        let script = format!("{define_gol}\n{script}");
        run_to_end(self.program("sh").args(["-ec", &script, GOL]))
    }

    pub(crate) fn set_permissions(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), PermissionsExt::from_mode(mode)).unwrap();
    }

    /// Whether `gol` has begun to save. It writes to a hidden file, which it renames at the end.
    pub(crate) fn is_saving(&self) -> bool {
        let has_contents = |name: &str| self.path(name).metadata().is_ok_and(|file| file.len() > 0);
        let names = self.file_names();
        names
            .iter()
            .any(|name| name.starts_with('.') && has_contents(name))
    }
}

/// What a process printed, and how it ended.
#[derive(Debug)]
pub(crate) struct RunResult {
    /// The command line, for the message of a failed assertion.
    command: String,
    /// The exit code, or -1 if a signal ended the process.
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl RunResult {
    #[track_caller]
    pub(crate) fn assert_code(&self, code: i32) {
        assert_eq!(self.code, code, "{}: {}", self.command, self.stderr);
    }

    #[track_caller]
    pub(crate) fn assert_succeeded(&self) {
        self.assert_code(0);
    }

    #[track_caller]
    pub(crate) fn assert_stderr_contains(&self, text: &str) {
        assert!(self.stderr.contains(text), "no {text:?} in {self:#?}");
    }

    /// Checks the exit code, and that the error message contains `cause`.
    #[track_caller]
    pub(crate) fn assert_failed(&self, code: i32, cause: &str) {
        self.assert_code(code);
        self.assert_stderr_contains(cause);
    }

    #[track_caller]
    pub(crate) fn assert_stdout_is_empty(&self) {
        assert!(self.stdout.is_empty(), "{self:#?}");
    }
}

/// Runs any command, and waits for it to end.
pub(crate) fn run_to_end(command: &mut Command) -> RunResult {
    let output = command.output().unwrap();
    RunResult {
        command: format!("{command:?}"),
        code: output.status.code().unwrap_or(-1),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[track_caller]
pub(crate) fn parse_json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Polls a condition until it holds.
#[track_caller]
pub(crate) fn wait_until(mut condition: impl FnMut() -> bool) {
    // The timeout is far longer than any test should need, even on a busy machine.
    const TIMEOUT: Duration = Duration::from_secs(120);
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < TIMEOUT, "the condition never held");
        thread::sleep(Duration::from_millis(2));
    }
}

/// Ends a process at once, with no chance to save.
pub(crate) fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

/// Waits for a line from a process's pipe. Later output that was buffered in the same read is lost.
#[cfg(unix)]
pub(crate) fn wait_for_line(pipe: impl Read) -> String {
    let mut line = String::new();
    BufReader::new(pipe).read_line(&mut line).unwrap();
    line
}

/// Sends a signal, which is named as for `kill`: `INT`, `TERM` and so on.
#[cfg(unix)]
pub(crate) fn send_signal(child: &Child, signal: &str) {
    let script = format!("kill -{signal} {}", child.id());
    let status = Command::new("sh").args(["-c", &script]).status().unwrap();
    assert!(status.success());
}

/// Waits for a process to end, and returns its exit code. If a signal ended the process, the code
/// is 128 plus the signal's number, as in a shell.
#[cfg(unix)]
pub(crate) fn wait_for_exit_code(mut child: Child) -> i32 {
    wait_until(|| child.try_wait().unwrap().is_some());
    let status = child.wait().unwrap();
    match status.signal() {
        Some(number) => 128 + number,
        None => status.code().unwrap(),
    }
}

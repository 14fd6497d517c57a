//! Builds `gol`, installs the other Life programs, and runs a program while measuring it.

use std::error::Error;
use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;

/// Every error in the race ends up as a message.
pub(crate) type AnyResult<T> = Result<T, Box<dyn Error>>;

/// The folder of this crate's source.
pub(crate) const CRATE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// A program is stopped after this long, because one peer, the library gol_engines, sometimes
/// hangs in its parallel engines. The limit is several times as long as the slowest normal run.
const TIME_LIMIT_SECONDS: &str = "20";

/// The temporary file to which `/usr/bin/time` writes a program's peak memory, in KiB.
const PEAK_MEMORY_FILE: &str = "peak";

/// The locations of the programs in the race.
pub(crate) struct Programs {
    /// The path of the `gol` executable.
    pub(crate) gol: String,
    /// The folder of the programs that were built from `peers/`.
    pub(crate) peers_folder: String,
    temporary_folder: TempDir,
}

/// The result of a program that succeeded.
pub(crate) struct TimedOutput {
    pub(crate) stdout: String,
    /// The time from start to exit.
    pub(crate) seconds: f64,
}

impl Programs {
    /// Builds or installs any program that is missing or out of date.
    pub(crate) fn install() -> AnyResult<Self> {
        let manifest = format!("{CRATE_FOLDER}/../../gol-cli/Cargo.toml");
        let cargo_messages = stdout_of(&[
            env!("CARGO"),
            "build",
            "--release",
            "--message-format=json",
            "--manifest-path",
            &manifest,
        ])?;
        let install_script = format!("{CRATE_FOLDER}/peers/install");
        let peers_folder = stdout_of(&[&install_script])?.trim().to_owned();
        Ok(Self {
            gol: first_executable(&cargo_messages).ok_or("cargo built no executable")?,
            peers_folder,
            temporary_folder: tempfile::tempdir()?,
        })
    }

    /// The path of a file that is deleted at the end of the race.
    pub(crate) fn temporary_path(&self, name: &str) -> String {
        let path = self.temporary_folder.path().join(name);
        path.display().to_string()
    }

    /// Runs a command under the time limit, and records its peak memory.
    pub(crate) fn run_timed(&self, command: &[&str]) -> AnyResult<TimedOutput> {
        let started = Instant::now();
        let output = Command::new("/usr/bin/time")
            // `%M` is the format code for the peak memory.
            .args(["-f", "%M", "-o", &self.temporary_path(PEAK_MEMORY_FILE)])
            .args(["timeout", TIME_LIMIT_SECONDS])
            .args(command)
            .output()?;
        if !output.status.success() {
            let command = command.join(" ");
            let stderr = String::from_utf8_lossy(&output.stderr);
            let message = format!("{command} ended with {}. {}", output.status, stderr.trim());
            return Err(message.into());
        }
        Ok(TimedOutput {
            stdout: String::from_utf8(output.stdout)?,
            seconds: started.elapsed().as_secs_f64(),
        })
    }

    /// The peak memory of the last command that was given to [`run_timed`](Self::run_timed).
    pub(crate) fn last_peak_mib(&self) -> AnyResult<f64> {
        let text = fs::read_to_string(self.temporary_path(PEAK_MEMORY_FILE))?;
        let kib: f64 = text.trim().parse()?;
        Ok(kib / 1024.0)
    }
}

/// Runs a command, and returns its standard output. Its standard error is shown to the user.
pub(crate) fn stdout_of(command: &[&str]) -> AnyResult<String> {
    let program = command[0];
    let output = Command::new(program)
        .args(&command[1..])
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("{program}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{} failed", command.join(" ")).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs a command that is allowed to fail. Returns its standard output if it succeeds.
pub(crate) fn quiet_stdout_of(command: &[&str]) -> Option<String> {
    let output = Command::new(command[0]).args(&command[1..]).output().ok()?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    output.status.success().then(|| stdout.into_owned())
}

/// The path of the first executable that cargo reports. Each line of its output is a JSON message.
fn first_executable(cargo_messages: &str) -> Option<String> {
    for line in cargo_messages.lines() {
        if let Ok(message) = serde_json::from_str::<Value>(line)
            && let Some(path) = message["executable"].as_str()
        {
            return Some(path.to_owned());
        }
    }
    None
}

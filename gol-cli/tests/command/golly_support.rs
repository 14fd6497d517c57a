//! Helpers that find and run Golly, the Life program that `gol` is compared with. `bgolly` is its
//! command-line version.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Output;

use crate::support::TestFolder;

/// The folder of patterns that comes with Golly. Its default is where Debian installs it.
pub(crate) fn golly_patterns() -> PathBuf {
    match env::var_os("GOLLY_PATTERNS") {
        Some(path) => PathBuf::from(path),
        None => PathBuf::from("/usr/share/golly/Patterns"),
    }
}

/// Every file in a folder and in its subfolders.
pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.push(path);
        }
    }
    files
}

/// Runs `bgolly`, and returns its output whether or not it succeeds.
pub(crate) fn try_run_golly<'a>(
    folder: &TestFolder,
    arguments: impl IntoIterator<Item = &'a str>,
) -> Output {
    let output = folder.program("bgolly").args(arguments).output();
    output.expect("bgolly is installed")
}

/// Runs `bgolly`, checks that it succeeds, and returns its standard output.
pub(crate) fn run_golly(folder: &TestFolder, arguments: &str) -> String {
    let output = try_run_golly(folder, arguments.split_whitespace());
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "bgolly {arguments}: {stderr}");
    String::from_utf8_lossy(&output.stdout).into()
}

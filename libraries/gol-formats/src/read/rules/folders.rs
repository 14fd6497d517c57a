//! Finds the default folders in which to look for rule files: those in the environment variable
//! `GOL_RULES`, and those of the program Golly if it is installed.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Where Golly keeps the user's rules on Linux, macOS and Windows, within the home folder.
const GOLLY_USER_FOLDERS: [&str; 3] = [
    ".golly/Rules",
    "Library/Application Support/Golly/Rules",
    "AppData/Roaming/Golly/Rules",
];

/// Where packages put the rules that come with Golly.
const GOLLY_PACKAGE_FOLDERS: [&str; 3] = [
    "/usr/share/golly/Rules",
    "/usr/local/share/golly/Rules",
    "/Applications/Golly/Rules",
];

/// The folders in `GOL_RULES`, which are separated as in `PATH`.
pub(super) fn environment_folders() -> Vec<PathBuf> {
    let Some(list) = env::var_os("GOL_RULES") else {
        return Vec::new();
    };
    env::split_paths(&list)
        .filter(|folder| !folder.as_os_str().is_empty())
        .collect()
}

/// The folders in which Golly keeps the user's rules, if they exist. The result is cached, since
/// looking for them takes longer than reading a small pattern.
pub(super) fn golly_user_folders() -> &'static [PathBuf] {
    static FOLDERS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let Some(home) = env::home_dir() else {
            return Vec::new();
        };
        GOLLY_USER_FOLDERS
            .iter()
            .map(|folder| home.join(folder))
            .filter(|folder| folder.is_dir())
            .collect()
    });
    &FOLDERS
}

/// The folders that hold the rules that come with Golly, if they exist. Those of the Golly on the
/// `PATH` come first, and then [`GOLLY_PACKAGE_FOLDERS`].
pub(super) fn golly_bundled_folders() -> impl Iterator<Item = PathBuf> {
    let mut candidates = Vec::new();
    if let Some(program_folder) = golly_program_folder() {
        candidates.push(program_folder.join("Rules"));
        if let Some(install_prefix) = program_folder.parent() {
            candidates.push(install_prefix.join("share/golly/Rules"));
        }
    }
    candidates.extend(GOLLY_PACKAGE_FOLDERS.map(PathBuf::from));
    candidates.into_iter().filter(|folder| folder.is_dir())
}

/// Whether a path leads to one of [`golly_bundled_folders`], perhaps through links.
pub(super) fn is_golly_bundled_folder(folder: &Path) -> bool {
    let Ok(folder) = folder.canonicalize() else {
        return false;
    };
    golly_bundled_folders()
        .filter_map(|golly_folder| golly_folder.canonicalize().ok())
        .any(|golly_folder| golly_folder == folder)
}

/// The first folder on the `PATH` that has `bgolly`, which is Golly's command-line program.
fn golly_program_folder() -> Option<PathBuf> {
    let list = env::var_os("PATH")?;
    env::split_paths(&list)
        .find(|folder| folder.join("bgolly").is_file() || folder.join("bgolly.exe").is_file())
}

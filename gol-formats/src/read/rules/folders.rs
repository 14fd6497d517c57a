//! The folders of rule files that no caller names.

use std::env::{home_dir, split_paths, var_os};
use std::path::{Path, PathBuf};

/// Those in `GOL_RULES`, which are set apart as in `PATH`.
pub(super) fn in_the_environment() -> Vec<PathBuf> {
    let folders = var_os("GOL_RULES").map(|all| Vec::from_iter(split_paths(&all))).unwrap_or_default();
    folders.into_iter().filter(|folder| !folder.as_os_str().is_empty()).collect()
}

/// Where Golly keeps a user's own rules, and then those that it ships.
pub(super) fn of_golly() -> impl Iterator<Item = PathBuf> {
    let own = [".golly/Rules", "Library/Application Support/Golly/Rules", "AppData/Roaming/Golly/Rules"];
    let own = own.into_iter().filter_map(|folder| Some(home_dir()?.join(folder)));
    own.chain(shipped()).filter(|folder| folder.is_dir())
}

/// Whether a reader that is given no folders looks in this one, for a pattern in the folder `beside`.
pub(crate) fn is_always_searched(folder: &Path, beside: Option<&Path>) -> bool {
    is_among(folder, beside.map(PathBuf::from).into_iter().chain(in_the_environment()).chain(of_golly()))
}

pub(super) fn is_shipped_with_golly(folder: &Path) -> bool {
    is_among(folder, shipped())
}

fn is_among(folder: &Path, mut others: impl Iterator<Item = PathBuf>) -> bool {
    folder
        .canonicalize()
        .is_ok_and(|folder| others.any(|other| other.canonicalize().is_ok_and(|other| other == folder)))
}

/// Beside a Golly that is on the `PATH`, and where packages put it.
fn shipped() -> impl Iterator<Item = PathBuf> {
    let has_golly = |folder: &PathBuf| ["bgolly", "bgolly.exe"].iter().any(|program| folder.join(program).is_file());
    let programs = var_os("PATH").and_then(|all| split_paths(&all).find(has_golly));
    let beside = programs
        .into_iter()
        .flat_map(|folder| [Some(folder.join("Rules")), folder.parent().map(|top| top.join("share/golly/Rules"))]);
    let usual = ["/usr/share/golly/Rules", "/usr/local/share/golly/Rules", "/Applications/Golly/Rules"];
    beside.flatten().chain(usual.map(PathBuf::from))
}

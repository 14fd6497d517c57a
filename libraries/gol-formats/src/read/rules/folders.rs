//! The folders of rule files that no caller names.

use std::env::{home_dir, split_paths, var_os};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Those in `GOL_RULES`, which are set apart as in `PATH`.
pub(super) fn in_the_environment() -> Vec<PathBuf> {
    let folders = var_os("GOL_RULES")
        .map(|all| Vec::from_iter(split_paths(&all)))
        .unwrap_or_default();
    folders
        .into_iter()
        .filter(|folder| !folder.as_os_str().is_empty())
        .collect()
}

/// Where Golly keeps a user's own rules. Looking takes longer than reading a small pattern, so it
/// is done once.
pub(super) fn of_gollys_user() -> impl Iterator<Item = PathBuf> {
    static FOUND: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let own = [
            ".golly/Rules",
            "Library/Application Support/Golly/Rules",
            "AppData/Roaming/Golly/Rules",
        ];
        own.into_iter()
            .filter_map(|folder| Some(home_dir()?.join(folder)))
            .filter(|folder| folder.is_dir())
            .collect()
    });
    FOUND.iter().cloned()
}

pub(super) fn is_shipped_with_golly(folder: &Path) -> bool {
    let Ok(folder) = folder.canonicalize() else {
        return false;
    };
    shipped_with_golly().any(|shipped| {
        shipped
            .canonicalize()
            .is_ok_and(|shipped| shipped == folder)
    })
}

/// Beside a Golly that is on the `PATH`, and where packages put it.
pub(super) fn shipped_with_golly() -> impl Iterator<Item = PathBuf> {
    let has_golly = |folder: &PathBuf| {
        ["bgolly", "bgolly.exe"]
            .iter()
            .any(|program| folder.join(program).is_file())
    };
    let programs = var_os("PATH").and_then(|all| split_paths(&all).find(has_golly));
    let beside = programs.into_iter().flat_map(|folder| {
        [
            Some(folder.join("Rules")),
            folder.parent().map(|top| top.join("share/golly/Rules")),
        ]
    });
    let usual = [
        "/usr/share/golly/Rules",
        "/usr/local/share/golly/Rules",
        "/Applications/Golly/Rules",
    ];
    beside
        .flatten()
        .chain(usual.map(PathBuf::from))
        .filter(|folder| folder.is_dir())
}

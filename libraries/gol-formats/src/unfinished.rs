//! The list of this process's saves in progress.
//!
//! Each save writes to a temporary file, which it removes if it fails. A program that exits on a
//! signal runs no destructors, so it calls [`abandon_saves`] to remove the files on this list.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::{fs, io, mem, process};

use tempfile::NamedTempFile;

static UNFINISHED_SAVES: Mutex<UnfinishedSaves> = Mutex::new(UnfinishedSaves {
    temporary_paths: Vec::new(),
    is_abandoned: false,
});

pub(crate) struct UnfinishedSaves {
    temporary_paths: Vec<PathBuf>,
    /// True once [`abandon_saves`] has been called. No save may start after that.
    is_abandoned: bool,
}

/// Removes the temporary files of all saves in progress, and makes those saves and any later ones
/// fail. Call this if the program is about to exit without waiting for its saves.
///
/// This does nothing in a forked process if the parent saved a file before the fork, because the
/// list of saves then belongs to the parent.
pub fn abandon_saves() {
    let Some(mut saves) = lock_unless_forked() else {
        return;
    };
    saves.is_abandoned = true;
    let temporary_paths = mem::take(&mut saves.temporary_paths);
    drop(saves);

    for path in temporary_paths {
        // The file may be gone, if its save finished a moment ago.
        let _ = fs::remove_file(path);
    }
}

/// A temporary file's place on the list of saves in progress. Dropping it takes the file off the
/// list.
pub(crate) struct Registration {
    path: PathBuf,
}

impl Drop for Registration {
    fn drop(&mut self) {
        if let Some(mut saves) = lock_unless_forked() {
            saves.temporary_paths.retain(|path| *path != self.path);
        }
    }
}

/// Calls `create_file`, and adds the new file to the list. The list is locked meanwhile, so
/// [`abandon_saves`] cannot miss the file.
pub(crate) fn register(
    create_file: impl FnOnce() -> io::Result<NamedTempFile>,
) -> io::Result<(NamedTempFile, Registration)> {
    let lock = lock_unless_abandoned()?;
    let file = create_file()?;
    let path = file.path().to_owned();
    if let Some(mut saves) = lock {
        saves.temporary_paths.push(path.clone());
    }
    Ok((file, Registration { path }))
}

/// Locks the list, or fails if the saves have been abandoned. Returns `None` in a forked process.
pub(crate) fn lock_unless_abandoned() -> io::Result<Option<MutexGuard<'static, UnfinishedSaves>>> {
    match lock_unless_forked() {
        Some(saves) if saves.is_abandoned => Err(io::Error::other("saving was abandoned")),
        lock => Ok(lock),
    }
}

/// Locks the list, or returns `None` in a forked process. Such a process has a copy of its parent's
/// list, whose lock may be held by a thread that exists only in the parent.
fn lock_unless_forked() -> Option<MutexGuard<'static, UnfinishedSaves>> {
    if is_forked() {
        return None;
    }
    // A panic cannot leave the list half changed, so a poisoned lock is still usable.
    let saves = UNFINISHED_SAVES
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    Some(saves)
}

/// Whether this process was forked from another that had already used the list.
fn is_forked() -> bool {
    static FIRST_PROCESS_ID: OnceLock<u32> = OnceLock::new();
    // Only Unix can fork, and on WebAssembly `process::id` would panic.
    if !cfg!(unix) {
        return false;
    }
    let first_process_id = *FIRST_PROCESS_ID.get_or_init(process::id);
    process::id() != first_process_id
}

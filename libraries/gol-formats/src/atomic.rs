//! Writes a file whole or not at all, through a temporary file beside it.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use tempfile::NamedTempFile;

use crate::access;

/// The temporary files that are being written. `None` once they have been abandoned.
static UNFINISHED: Mutex<Option<Vec<PathBuf>>> = Mutex::new(Some(Vec::new()));

/// Writes a file whole or not at all: an error, a full disk or a kill leaves the old one as it was.
///
/// The contents go to a temporary file beside the target, which is then renamed. A link is
/// followed, even to a file that does not exist yet. A device, a pipe or a name such as
/// `/dev/stdout` cannot be replaced, so it is added to directly.
///
/// The owner, the permissions and on Linux the access control list are kept. Where a new file
/// cannot be given them, the whole temporary file is copied into the old one. If that is cut short,
/// the temporary file is left.
///
/// # Errors
/// Those of `write`, and of the file system.
pub fn replace_file<T, E: From<io::Error>>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let write_to = |file: &File| {
        let mut buffered = BufWriter::with_capacity(1 << 16, file);
        let value = write(&mut buffered)?;
        buffered.flush()?;
        Ok::<T, E>(value)
    };
    let Some(replacement) = Replacement::begin(path.as_ref())? else {
        return write_to(&OpenOptions::new().append(true).open(path)?);
    };
    let value = write_to(replacement.temporary.as_file())?;
    replacement.finish()?;
    Ok(value)
}

/// Whether replacing this file could lose anything. An empty file, a pipe and a device hold
/// nothing.
pub fn holds_something(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// Tries all that [`replace_file`] does before it writes, and changes nothing. Call it before long
/// work.
///
/// # Errors
/// If the name is not valid or is a folder's, its folder is missing, or either is protected. A
/// named pipe is not tried.
pub fn require_writable(path: impl AsRef<Path>) -> io::Result<()> {
    if Replacement::begin(path.as_ref())?.is_some() {
        return Ok(());
    }
    // Opening a named pipe waits for its reader, and closing it would tell the reader that all had
    // been written.
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_fifo(&fs::metadata(&path)?.file_type()) {
        return Ok(());
    }
    OpenOptions::new().append(true).open(path).map(drop)
}

/// Removes the temporary files of all saves in progress, and makes those saves and any later ones
/// fail. It is for a program that is about to exit without waiting for them. It does nothing in a
/// process that was forked from one that had saved.
pub fn abandon_saves() {
    for path in unfinished()
        .and_then(|mut listing| listing.take())
        .into_iter()
        .flatten()
    {
        // It may have been renamed a moment ago.
        let _ = fs::remove_file(path);
    }
}

/// `None` after a fork: the list is then the parent's, and one of its threads may have held the
/// lock.
fn unfinished() -> Option<MutexGuard<'static, Option<Vec<PathBuf>>>> {
    static OWNER: OnceLock<u32> = OnceLock::new();
    let is_forked = cfg!(unix) && *OWNER.get_or_init(std::process::id) != std::process::id();
    (!is_forked).then(|| UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner))
}

struct Replacement {
    temporary: NamedTempFile,
    target: PathBuf,
    old: Option<File>,
    _entry: Entry,
}

/// A temporary file's place in [`UNFINISHED`].
struct Entry(PathBuf);

impl Drop for Entry {
    fn drop(&mut self) {
        if let Some(Some(paths)) = unfinished().as_deref_mut() {
            paths.retain(|path| *path != self.0);
        }
    }
}

impl Replacement {
    /// `None` if the path is not of a file that can be replaced.
    fn begin(path: &Path) -> io::Result<Option<Self>> {
        let old = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(found?),
        };
        if old.as_ref().is_some_and(Metadata::is_dir)
            || path.to_string_lossy().ends_with(std::path::is_separator)
        {
            return Err(io::Error::new(
                ErrorKind::IsADirectory,
                "this is a folder. Name a file in it",
            ));
        }
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(None);
        }
        let Some(target) = past_links(path)? else {
            return Ok(None);
        };
        // Renaming needs no permission on the old file, so this is also what refuses a
        // write-protected one.
        let old = old
            .map(|_| OpenOptions::new().write(true).open(&target))
            .transpose()?;
        let mut listing = unfinished();
        let paths = listing
            .as_mut()
            .map(|listing| listing.as_mut().ok_or_else(abandoned))
            .transpose()?;
        let create = |path: &Path| access::create(path, old.as_ref());
        let temporary = tempfile::Builder::new()
            .prefix(".gol-")
            .suffix(".tmp")
            .make_in(folder_of(&target), create)?;
        if let Some(paths) = paths {
            paths.push(temporary.path().to_owned());
        }
        drop(listing);
        Ok(Some(Self {
            _entry: Entry(temporary.path().to_owned()),
            temporary,
            target,
            old,
        }))
    }

    fn finish(mut self) -> io::Result<()> {
        let without_its_access = self
            .old
            .take()
            .filter(|old| access::copy(old, self.temporary.as_file()).is_err());
        self.temporary.as_file().sync_all()?;
        if let Some(old) = without_its_access {
            return copy_into(old, self.temporary);
        }
        // Windows does not rename over a file that is open, so the old one has been closed.
        self.temporary
            .persist(self.target)
            .map_err(|failure| failure.error)?;
        Ok(())
    }
}

fn copy_into(mut old: File, mut temporary: NamedTempFile) -> io::Result<()> {
    // Holding this makes `abandon_saves` wait, so a signal cannot leave half a file.
    let listing = unfinished();
    if listing.as_deref().is_some_and(Option::is_none) {
        return Err(abandoned());
    }
    let mut copy = || {
        temporary.rewind()?;
        let length = io::copy(temporary.as_file_mut(), &mut old)?;
        old.set_len(length)?;
        old.sync_all()
    };
    copy().map_err(|error| {
        temporary.disable_cleanup(true);
        io::Error::other(format!(
            "{error}. What was to be saved is whole in {}",
            temporary.path().display()
        ))
    })
}

fn abandoned() -> io::Error {
    io::Error::other("saving was abandoned")
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Where a chain of links ends, whether or not a file is there. `None` if it passes through a name
/// for an open stream.
fn past_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut place = path.to_owned();
    loop {
        let folder = folder_of(&place);
        if !folder.is_dir() {
            return Err(io::Error::new(
                ErrorKind::NotFound,
                "its folder does not exist. Make that first",
            ));
        }
        let is_of_streams = |real: PathBuf| {
            real.ends_with("fd") && (real.starts_with("/proc") || real.starts_with("/dev"))
        };
        if fs::canonicalize(folder).is_ok_and(is_of_streams) {
            return Ok(None);
        }
        match fs::read_link(&place) {
            Ok(next) => place = folder.join(next),
            Err(_) => return Ok(Some(place)),
        }
    }
}

//! Writes a file whole or not at all.
//!
//! The contents go to a temporary file in the same folder, which is then renamed over the target.
//! A rename is atomic, so the target has either all of its old contents or all of the new ones.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
#[cfg(unix)]
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf, is_separator};

use tempfile::NamedTempFile;

use crate::access;
use crate::unfinished::{self, Registration};

/// The size of the buffer for writing a file. A smaller buffer would need more system calls, and a
/// larger one more memory.
const BUFFER_BYTES: usize = 64 << 10;

/// Writes a file whole or not at all. An error, a full disk or the death of the process leaves the
/// old file as it was.
///
/// `write` fills a temporary file beside the target, which is then renamed. A symbolic link is
/// followed, even to a file that does not exist yet. A device, a pipe or a name such as
/// `/dev/stdout` cannot be replaced, so `write` appends to it directly.
///
/// The file keeps its owner, its permissions and, on Linux, its access control list. If a new file
/// cannot be given those, the finished temporary file is copied into the old file instead. If that
/// copy fails part of the way, the temporary file is kept, and the error names it.
///
/// # Errors
/// If `write` fails, or the file system does.
pub fn replace_file<T, E: From<io::Error>>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let path = path.as_ref();
    let Some(replacement) = Replacement::begin(path)? else {
        let stream = open_for_appending(path)?;
        return write_buffered(&stream, write);
    };
    let value = write_buffered(replacement.temporary.as_file(), write)?;
    replacement.finish()?;
    Ok(value)
}

/// Whether replacing the file at `path` would lose any data. This is false for a missing file, an
/// empty file, a pipe and a device.
pub fn is_non_empty_file(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
}

/// Checks that [`replace_file`] could start writing to `path`, and changes nothing. Call this
/// before long work whose result is to be saved. A named pipe is not checked.
///
/// # Errors
/// If the path is not valid or names a folder, if the file's folder is missing, or if the file or
/// its folder is write-protected.
pub fn require_writable(path: impl AsRef<Path>) -> io::Result<()> {
    let path = path.as_ref();
    // Dropping a replacement removes its temporary file.
    let is_replaceable = Replacement::begin(path)?.is_some();
    if is_replaceable {
        return Ok(());
    }
    // Opening a named pipe would wait for its reader, and closing it again would tell the reader
    // that everything had been written.
    #[cfg(unix)]
    if fs::metadata(path)?.file_type().is_fifo() {
        return Ok(());
    }
    open_for_appending(path)?;
    Ok(())
}

fn open_for_appending(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}

fn write_buffered<T, E: From<io::Error>>(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let mut buffered = BufWriter::with_capacity(BUFFER_BYTES, file);
    let value = write(&mut buffered)?;
    buffered.flush()?;
    Ok(value)
}

/// A save in progress. Dropping it removes the temporary file, and leaves the target as it was.
struct Replacement {
    temporary: NamedTempFile,
    /// The path that the temporary file will be renamed to.
    target: PathBuf,
    /// The file that is already at `target`, opened for writing.
    old_file: Option<File>,
    /// Lets [`abandon_saves`](crate::abandon_saves) find the temporary file, until this is dropped.
    _registration: Registration,
}

impl Replacement {
    /// Creates the temporary file. Returns `None` if `path` names something that cannot be
    /// replaced, such as a device or a pipe.
    fn begin(path: &Path) -> io::Result<Option<Self>> {
        let old_metadata = match fs::metadata(path) {
            Ok(metadata) => Some(metadata),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let is_folder = old_metadata.as_ref().is_some_and(Metadata::is_dir);
        let ends_with_separator = path.to_string_lossy().ends_with(is_separator);
        if is_folder || ends_with_separator {
            let message = "this is a folder. Name a file in it";
            return Err(io::Error::new(ErrorKind::IsADirectory, message));
        }
        let is_special_file = old_metadata.as_ref().is_some_and(|old| !old.is_file());
        if is_special_file {
            return Ok(None);
        }
        let Some(target) = follow_links(path)? else {
            return Ok(None);
        };

        // A rename would replace even a write-protected file. So open the old file for writing
        // first, which fails if it is protected.
        let old_file = if old_metadata.is_some() {
            Some(OpenOptions::new().write(true).open(&target)?)
        } else {
            None
        };
        let (temporary, registration) =
            unfinished::register(|| create_temporary(&target, old_file.as_ref()))?;
        Ok(Some(Self {
            temporary,
            target,
            old_file,
            _registration: registration,
        }))
    }

    /// Puts the contents of the temporary file at the target path.
    fn finish(mut self) -> io::Result<()> {
        let temporary_file = self.temporary.as_file();
        // Windows cannot replace an open file. So the old file is moved out of `self`, and is
        // closed at the end of this block, before the rename.
        if let Some(old_file) = self.old_file.take() {
            let has_same_access = access::copy_access(&old_file, temporary_file).is_ok();
            if !has_same_access {
                // A rename would change who may use the file, so the old file is overwritten.
                // The temporary file is synced first, so that a crash leaves one whole copy.
                temporary_file.sync_all()?;
                return overwrite_in_place(old_file, self.temporary);
            }
        }
        // Without a sync, a crash soon after the rename could leave the target empty.
        temporary_file.sync_all()?;
        self.temporary
            .persist(self.target)
            .map_err(|failure| failure.error)?;
        Ok(())
    }
}

/// Creates an empty file with a random name, in the same folder as `target`.
fn create_temporary(target: &Path, old_file: Option<&File>) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".gol-")
        .suffix(".tmp")
        .make_in(folder_of(target), |path| {
            access::create_replacement(path, old_file)
        })
}

/// Copies the temporary file into the old file. If that fails, the temporary file is kept, since it
/// is then the only whole copy.
fn overwrite_in_place(mut old_file: File, mut temporary: NamedTempFile) -> io::Result<()> {
    // Holding this lock makes `abandon_saves` wait, so that a program which exits on a signal does
    // not leave half a file.
    let _lock = unfinished::lock_unless_abandoned()?;
    if let Err(error) = copy_contents(temporary.as_file_mut(), &mut old_file) {
        temporary.disable_cleanup(true);
        return Err(io::Error::other(format!(
            "{error}. A complete copy of the new contents is in {}",
            temporary.path().display()
        )));
    }
    Ok(())
}

fn copy_contents(source: &mut File, destination: &mut File) -> io::Result<()> {
    source.rewind()?;
    let length = io::copy(source, destination)?;
    // The old contents may have been longer than the new ones.
    destination.set_len(length)?;
    destination.sync_all()
}

/// The folder that contains `path`. For a bare file name this is `.`.
pub(crate) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Follows symbolic links to the final path, whether or not a file exists there. Returns `None` if
/// a link leads to an open file descriptor, as `/dev/stdout` does.
///
/// A cycle of links would make this loop for ever. The caller rules that out by first calling
/// `fs::metadata`, which fails on a cycle.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    loop {
        let folder = folder_of(&path);
        if !folder.is_dir() {
            let message = "its folder does not exist. Create the folder first";
            return Err(io::Error::new(ErrorKind::NotFound, message));
        }
        if lists_file_descriptors(folder) {
            return Ok(None);
        }
        let Ok(link_target) = fs::read_link(&path) else {
            // The path is not a link, or does not exist.
            return Ok(Some(path));
        };
        path = folder.join(link_target);
    }
}

/// Whether the entries of `folder` stand for open file descriptors, as in `/proc/self/fd` and
/// `/dev/fd`.
fn lists_file_descriptors(folder: &Path) -> bool {
    let Ok(folder) = fs::canonicalize(folder) else {
        return false;
    };
    let is_system_folder = folder.starts_with("/proc") || folder.starts_with("/dev");
    is_system_folder && folder.ends_with("fd")
}
